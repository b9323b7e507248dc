//! A scenario made ready to be played.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use star_edit_battle::Field;
use star_edit_chk::Scenario;
use star_edit_terrain::Terrain;

use crate::events::Doors;
use crate::program::Program;
use crate::tech::Rulebook;
use crate::{Error, Game, MAX_SECONDS, Options, Report, Roster, Script};

/// How far a long run has come. The unit is of no meaning; `done` never falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is done.
    pub done: u64,
    /// The most that there is to do. A run may end long before.
    pub total: u64,
}

pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// A scenario with its triggers compiled and its terrain read. Make one per map; it plays any number of games, from any
/// number of threads.
#[derive(Clone, Debug)]
pub struct Simulator<'a> {
    pub(crate) scenario: &'a Scenario<'a>,
    pub(crate) terrain: Cow<'a, Terrain>,
    pub(crate) program: Program,
    pub(crate) rulebook: Rulebook,
    /// The ground for combat, once a game has needed it.
    pub(crate) field: OnceLock<Arc<Field>>,
    /// Worked out when an event first needs them.
    doors: OnceLock<Option<Doors>>,
}

impl<'a> Simulator<'a> {
    /// Prepares a scenario.
    pub fn new(scenario: &'a Scenario<'a>) -> Simulator<'a> {
        Simulator::prepare(scenario, Cow::Owned(Terrain::new(scenario)))
    }

    /// Prepares a scenario whose terrain has been read already.
    pub fn with_terrain(scenario: &'a Scenario<'a>, terrain: &'a Terrain) -> Simulator<'a> {
        Simulator::prepare(scenario, Cow::Borrowed(terrain))
    }

    fn prepare(scenario: &'a Scenario<'a>, terrain: Cow<'a, Terrain>) -> Simulator<'a> {
        Simulator {
            scenario,
            terrain,
            program: Program::new(scenario),
            rulebook: Rulebook::new(scenario),
            field: OnceLock::new(),
            doors: OnceLock::new(),
        }
    }

    /// `None` if the map has no door.
    pub(crate) fn doors(&self) -> Option<&Doors> {
        self.doors.get_or_init(|| Doors::of(&self.terrain)).as_ref()
    }

    /// A game before its first frame, in which nobody will do anything.
    ///
    /// # Errors
    /// If the map has no human slot, or the options do not fit it.
    pub fn start(&self, options: &Options) -> Result<Game<'_>, Error> {
        Ok(Game::new(self, &self.checked(options)?).with_combat_if_asked(options))
    }

    /// Plays a script, until the first human's end screen opens or the time is up.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn play(&self, script: &Script, options: &Options) -> Result<Report, Error> {
        self.play_watched(script, options, |_| ControlFlow::Continue(()))
    }

    /// As [`play`](Self::play), calling `watch` every few milliseconds.
    ///
    /// # Errors
    /// Also [`Error::Cancelled`], once `watch` breaks.
    pub fn play_watched(
        &self,
        script: &Script,
        options: &Options,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        let report = self.play_interruptible(script, options, watch)?;
        if report.interrupted { Err(Error::Cancelled) } else { Ok(report) }
    }

    /// As [`play_watched`](Self::play_watched), except that once `watch` breaks it reports the game as far as it has
    /// come, and sets [`Report::interrupted`]. This is how to keep a deadline.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn play_interruptible(
        &self,
        script: &Script,
        options: &Options,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        Ok(Report::of(&crate::play::run(self, script, options, &mut watch)?, options))
    }

    /// The options with at least one human, each once and in a slot of its own.
    pub(crate) fn checked(&self, options: &Options) -> Result<Options, Error> {
        let slots = Roster::human_slots(self.scenario);
        let first = slots.first().ok_or(Error::NoHumanSlot)?;
        if let Some(seconds) = options.until_seconds.filter(|&seconds| seconds > MAX_SECONDS) {
            return Err(Error::TooLong(seconds));
        }
        let mut humans = Vec::new();
        for &player in &options.humans {
            if !slots.contains(player) {
                return Err(Error::NotHuman {
                    player,
                    slot: self.scenario.slot_type(player),
                    open: slots.iter().collect(),
                });
            }
            if !humans.contains(&player) {
                humans.push(player);
            }
        }
        Ok(Options { humans: if humans.is_empty() { vec![first] } else { humans }, ..options.clone() })
    }
}
