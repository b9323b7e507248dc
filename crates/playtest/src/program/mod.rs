//! Triggers in the form that is quickest to run: what the game would do with each record, decided once.

mod compile;

use star_edit_chk::{Player, UnitType};
use star_edit_triggers::{AiScript, Alliance, Order};

use crate::game::counters::{Change, Rows};
use crate::roster::GroupId;
use crate::world::census::Probes;

/// A location's number, from 1.
pub(crate) type Loc = u8;

/// A number that a condition reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Quantity {
    /// Always 0: what Never, and any condition that cannot hold, reads.
    Nothing,
    Switch(u8),
    Elapsed,
    Countdown,
    Counter(Rows),
    /// A count of the census. At most reads another tally than the other comparisons.
    Units {
        probe: u16,
        at_most: bool,
    },
    Opponents,
    /// The game's memory, which an EUD condition reads.
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rank {
    Most,
    Least,
}

/// A condition: the sum of a quantity over a group lies in a range, or the running player has the most or least of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) quantity: Quantity,
    pub(crate) group: GroupId,
    pub(crate) min: u32,
    pub(crate) max: u32,
    pub(crate) rank: Option<Rank>,
    /// The condition's place in the record.
    pub(crate) slot: u8,
}

/// The units that an action is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) group: GroupId,
    pub(crate) unit: UnitType,
    /// `None` is the whole map.
    pub(crate) location: Option<Loc>,
    pub(crate) limit: usize,
}

impl Target {
    pub(crate) fn own_men(location: Loc) -> Target {
        Target { group: GroupId::CURRENT, unit: UnitType::MEN, location: Some(location), limit: usize::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flip {
    On,
    Off,
    Toggle,
    Random,
}

/// How the game ends for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The player wins.
    Victory,
    /// The player loses.
    Defeat,
    /// Nobody wins.
    Draw,
    /// The game goes on.
    #[default]
    None,
}

impl Outcome {
    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        ["victory", "defeat", "draw", "none"][self as usize]
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stat {
    HitPoints,
    Shields,
    Energy,
    Resources,
    Hangar,
}

/// The AI scripts that change something that triggers can see, and the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ai {
    Enemy,
    Ally,
    Rescuable,
    /// Boarding a bunker or a transport, or leaving one; any player may run these.
    EnterBunker,
    EnterTransport,
    ExitTransport,
    /// The runner gets or loses the sight of a player.
    Vision(Player, bool),
    /// The few others that run for any player.
    Harmless,
    /// A town, an attack or anything else that only a computer can run.
    Other(AiScript),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    End(Outcome),
    Preserve,
    Wait(u32),
    Transmission(u32),
    Portrait(u32),
    CenterView,
    /// Text, a sound or a ping: something that only the running player perceives.
    Show,
    Pause(bool),
    PauseCountdown(bool),
    Unskippable(bool),
    Objectives,
    Leaderboard,
    NextScenario,
    Switch(u8, Flip),
    Countdown(Change),
    Counter(Rows, GroupId, Change),
    Alliance(GroupId, Alliance),
    Ai(Ai, Option<Loc>),
    Create {
        group: GroupId,
        unit: UnitType,
        count: u8,
        location: Loc,
        properties: u32,
    },
    Remove(Target),
    Move(Target, Loc),
    Order(Target, Loc, Order),
    MoveLocation(Target, Loc),
    /// The recipient is the running player if absent.
    Give(Target, Option<Player>),
    Invincible(Target, Flip),
    Doodad(Target, Flip),
    Modify(Target, Stat, u32),
    /// An action with no bearing on the simulation.
    Cosmetic,
    /// An action that the game passes over, and why.
    Void(&'static str),
    /// An EUD write.
    Memory,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) effect: Effect,
    /// The action's place in the record.
    pub(crate) slot: u8,
}

/// One trigger, without its disabled entries and comments.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) tests: Box<[Test]>,
    pub(crate) steps: Box<[Step]>,
    pub(crate) flags: u8,
    /// The step at which a trigger that is stored as running resumes.
    pub(crate) resume: u8,
    /// The steps whose wait is stored as begun, as bits.
    pub(crate) begun: u64,
    /// The groups that own it, as bits.
    pub(crate) owners: u32,
    pub(crate) has_unknown_ids: bool,
}

/// The trigger flags.
pub(crate) mod flag {
    pub(crate) const RUNNING: u8 = 0x01;
    pub(crate) const FALSE_WIN: u8 = 0x02;
    pub(crate) const PRESERVED: u8 = 0x04;
    pub(crate) const SPENT: u8 = 0x08;
    pub(crate) const SKIPPING: u8 = 0x10;
    pub(crate) const PAUSED_GAME: u8 = 0x20;
    pub(crate) const UNSKIPPABLE: u8 = 0x40;
}

impl Rule {
    pub(crate) fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.steps.iter().map(|step| &step.effect)
    }

    pub(crate) fn is_preserved(&self) -> bool {
        self.flags & flag::PRESERVED != 0 || self.effects().any(|effect| *effect == Effect::Preserve)
    }

    pub(crate) fn can_wait(&self) -> bool {
        self.effects().any(|effect| matches!(effect, Effect::Wait(_) | Effect::Transmission(_) | Effect::CenterView))
    }

    pub(crate) fn uses_memory(&self) -> bool {
        self.tests.iter().any(|test| test.quantity == Quantity::Memory)
            || self.effects().any(|effect| *effect == Effect::Memory)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) rules: Vec<Rule>,
    pub(crate) probes: Probes,
}
