//! AI scripts.

mod stock;

use std::fmt;

use star_edit_chk::SlotType;

/// An AI script, by its code of four bytes. Letter case matters, and the game ignores a code that it does not know.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AiScript(pub [u8; 4]);

impl AiScript {
    /// The 293 scripts that come with the game.
    pub fn stock() -> &'static [ScriptFacts] {
        stock::SCRIPTS
    }

    /// What is known about it, if it comes with the game.
    pub fn facts(self) -> Option<&'static ScriptFacts> {
        stock::SCRIPTS.iter().find(|facts| facts.script == self)
    }

    /// The code as text, if it is made of visible ASCII characters.
    pub fn code(&self) -> Option<&str> {
        str::from_utf8(&self.0).ok().filter(|code| code.bytes().all(|byte| byte.is_ascii_graphic()))
    }
}

/// Shows the name that editors use, or else the code.
impl fmt::Display for AiScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.facts().map(|facts| facts.name).or(self.code()) {
            Some(name) => f.pad(name),
            None => u32::from_le_bytes(self.0).fmt(f),
        }
    }
}

impl fmt::Debug for AiScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AiScript(\"{}\")", self.0.escape_ascii())
    }
}

/// A script as the game ships it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptFacts {
    /// Its code.
    pub script: AiScript,
    /// The name that editors show.
    pub name: &'static str,
    /// Other names in use.
    pub aliases: &'static [&'static str],
    /// What it is for.
    pub kind: ScriptKind,
    /// The players that it has an effect for.
    pub runs_for: RunsFor,
    /// It is meant to be run at a location.
    pub needs_location: bool,
    /// It came with Brood War.
    pub expansion: bool,
    /// Blizzard's editor offers it.
    pub in_staredit: bool,
}

/// What a script is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScriptKind {
    /// Plays a whole game from a town hall and workers.
    MeleeTown,
    /// Runs and attacks from a base that already stands.
    CampaignTown,
    /// Mines and keeps up an outlying base.
    AreaTown,
    /// Gives units an order.
    Command,
    /// Changes a stance, or makes the player rescuable.
    Diplomacy,
    /// Shares or withdraws vision.
    Vision,
    /// Written for one mission of the game's own campaigns.
    StockMission,
}

/// The players that a script has an effect for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RunsFor {
    /// Computers only.
    Computers,
    /// Computers and neutral players.
    ComputersAndNeutrals,
    /// Humans too.
    Anyone,
}

impl RunsFor {
    /// Whether a player in such a slot is among them.
    pub fn includes(self, slot: SlotType) -> bool {
        match slot {
            SlotType::COMPUTER | SlotType::COMPUTER_GAME => true,
            SlotType::NEUTRAL => self != Self::Computers,
            _ => self == Self::Anyone,
        }
    }
}

const LOCATION: u8 = 1;
const BROOD_WAR: u8 = 2;
const STAREDIT: u8 = 4;

const fn script(
    code: &[u8; 4],
    name: &'static str,
    kind: ScriptKind,
    runs_for: RunsFor,
    flags: u8,
    aliases: &'static [&'static str],
) -> ScriptFacts {
    ScriptFacts {
        script: AiScript(*code),
        name,
        aliases,
        kind,
        runs_for,
        needs_location: flags & LOCATION != 0,
        expansion: flags & BROOD_WAR != 0,
        in_staredit: flags & STAREDIT != 0,
    }
}
