//! Two armies, fought to the end several times.

mod run;
mod site;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use star_edit_chk::{UnitSettings, UnitType, Upgrade};

use self::run::Run;
pub use self::site::{Arena, Site};

/// The most units in one army of a skirmish.
pub const MAX_ARMY: u32 = 400;
/// The most runs of one skirmish.
pub const MAX_RUNS: u32 = 100;

/// One side of a skirmish. Its Bunkers hold four Marines, its hangars are full and its Lurkers are burrowed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Army {
    /// Types and counts, from the front rank to the rear.
    pub units: Vec<(UnitType, u32)>,
    /// Upgrades and their levels.
    pub upgrades: Vec<(Upgrade, u8)>,
    /// Whether its Marines and Firebats use Stim Packs.
    pub stim: bool,
}

impl Army {
    /// An army without upgrades.
    pub fn new(units: impl IntoIterator<Item = (UnitType, u32)>) -> Army {
        Army { units: units.into_iter().collect(), ..Army::default() }
    }

    /// Whether the army can be fought with.
    ///
    /// # Errors
    /// If it is empty or too large, or lists something that takes no part in fights.
    pub fn check(&self) -> Result<(), SkirmishError> {
        let is_ammunition = |kind| matches!(kind, UnitType::PROTOSS_INTERCEPTOR | UnitType::PROTOSS_SCARAB);
        if let Some(&(kind, _)) = self.units.iter().find(|&&(kind, _)| kind.combat().is_none() || is_ammunition(kind)) {
            return Err(SkirmishError::NoFighter(kind));
        }
        match self.units.iter().map(|&(_, count)| u64::from(count)).sum() {
            0 => Err(SkirmishError::EmptyArmy),
            count if count > MAX_ARMY.into() => Err(SkirmishError::LargeArmy(count)),
            _ => Ok(()),
        }
    }
}

/// Why a skirmish cannot be fought.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SkirmishError {
    /// An army has no units.
    #[error("an army has no units; give each side at least one")]
    EmptyArmy,
    /// An army has this many units, which is more than [`MAX_ARMY`].
    #[error("an army has {0} units, and the most is {MAX_ARMY}")]
    LargeArmy(u64),
    /// An army lists something that takes no part in fights.
    #[error("{0} takes no part in fights on its own; list units and buildings that can be attacked")]
    NoFighter(UnitType),
    /// The number of runs is 0 or more than [`MAX_RUNS`].
    #[error("{0} runs were asked for; choose from 1 to {MAX_RUNS}")]
    Runs(u32),
    /// The ground around an army's front cannot hold it.
    #[error("there is no room for a {0} within 24 tiles of its place; choose open ground or a smaller army")]
    NoRoom(UnitType),
    /// The watcher stopped it.
    #[error("the battle was cancelled")]
    Cancelled,
}

/// A fight between two armies, as between players who attack-move and look away.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skirmish {
    /// The army that marches on the other.
    pub attacker: Army,
    /// The army that waits for it.
    pub defender: Army,
    /// Where they fight.
    pub site: Site,
    /// Whether the defender marches too. Otherwise it is idle, and so is drawn into the fight piecemeal.
    pub defender_advances: bool,
    /// The statistics of the units: the stock ones, or a map's own.
    pub settings: UnitSettings,
}

/// How one side fared over all runs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SideSummary {
    /// The runs in which only this side had units left.
    pub wins: u32,
    /// The mean share of its value that was left, from 0 to 1. A unit counts by its remaining life and shields.
    pub left: f64,
    /// The mean number of survivors of each type that ever survived.
    pub survivors: Vec<(UnitType, f64)>,
}

/// What came of the runs of a skirmish.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How the attacker fared.
    pub attacker: SideSummary,
    /// How the defender fared.
    pub defender: SideSummary,
    /// The runs that left both sides alive, or neither.
    pub draws: u32,
    /// The median length of a run in frames.
    pub frames: u32,
}

impl Skirmish {
    /// A skirmish with stock units, in which the defender waits.
    pub fn new(attacker: Army, defender: Army, site: Site) -> Skirmish {
        Skirmish { attacker, defender, site, defender_advances: false, settings: UnitSettings::stock() }
    }

    /// Fights it `runs` times, each with a slightly different start.
    ///
    /// # Errors
    /// If an army is empty, too large or has no room, or the number of runs is out of range.
    pub fn simulate(&self, runs: u32, seed: u32) -> Result<Summary, SkirmishError> {
        self.simulate_watched(runs, seed, |_| ControlFlow::Continue(()))
    }

    /// As [`simulate`](Self::simulate), telling `watch` before each run how many are done.
    ///
    /// # Errors
    /// Also [`SkirmishError::Cancelled`], once `watch` breaks.
    pub fn simulate_watched(
        &self,
        runs: u32,
        seed: u32,
        mut watch: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<Summary, SkirmishError> {
        self.attacker.check()?;
        self.defender.check()?;
        if !(1..=MAX_RUNS).contains(&runs) {
            return Err(SkirmishError::Runs(runs));
        }
        let mut sides = [SideSummary::default(), SideSummary::default()];
        let mut survivors = [BTreeMap::new(), BTreeMap::new()];
        let mut lengths = Vec::new();
        for index in 0..runs {
            if watch(index).is_break() {
                return Err(SkirmishError::Cancelled);
            }
            let mut run = Run::new(self, u64::from(seed) << 32 | u64::from(index))?;
            lengths.push(run.fight());
            let stands = [0, 1].map(|side| run.units(side).next().is_some());
            for (side, summary) in sides.iter_mut().enumerate() {
                summary.wins += u32::from(stands[side] && !stands[1 - side]);
                summary.left += run.worth(side) as f64 / run.starting_worth[side].max(1) as f64;
                for unit in run.units(side) {
                    *survivors[side].entry(unit.kind()).or_insert(0) += 1;
                }
            }
        }
        for (summary, survivors) in sides.iter_mut().zip(survivors) {
            let mean = |(kind, count): (UnitType, u32)| (kind, f64::from(count) / f64::from(runs));
            summary.left /= f64::from(runs);
            summary.survivors = survivors.into_iter().map(mean).collect();
        }
        lengths.sort_unstable();
        let [attacker, defender] = sides;
        let draws = runs - attacker.wins - defender.wins;
        Ok(Summary { attacker, defender, draws, frames: lengths[lengths.len() / 2] })
    }
}
