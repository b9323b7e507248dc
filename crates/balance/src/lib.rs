#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod army;
mod economy;
mod loss;
mod mission;
mod objectives;
mod plan;
mod players;
mod run;
mod skill;
mod towns;
mod verdict;
mod view;
mod warnings;
mod words;

pub use loss::{Loss, Wave};
pub use mission::Mission;
pub use players::{Players, Setup};
pub use run::{MAX_MINUTES, MAX_RUN_WORK, Run, Sample};
pub use skill::Skill;
pub use verdict::{Balance, CAVEAT, RUNS_PER_SKILL, Rating, Wins};
pub use warnings::Warning;
pub use words::{Names, on_the_clock};

/// Frames in a real minute at the Fastest speed.
const MINUTE: u32 = 60_000 / star_edit_triggers::clock::FRAME_MS;

/// A time in game seconds, as the playtest gives it.
fn seconds(frame: u32) -> f64 {
    f64::from(frame) / f64::from(star_edit_playtest::FRAMES_PER_SECOND)
}

/// What a type is worth in minerals and gas.
fn value(kind: star_edit_chk::UnitType) -> u32 {
    kind.combat().map_or(0, |facts| facts.value.into())
}
