#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod combat;
mod costs;
mod error;
mod events;
pub mod facts;
mod game;
mod meter;
mod options;
mod play;
mod player_set;
mod program;
mod proof;
mod report;
mod roster;
mod script;
mod search;
mod simulator;
mod starts;
mod tech;
mod words;
mod world;
mod writers;

pub use combat::{Casualty, Controls, Fight, Losses, Origin, StartedScript};
pub use error::Error;
pub use events::{Event, Place, Refusal, Selection, TimedEvent};
pub use game::Game;
pub use options::{FRAMES_PER_SECOND, MAX_SECONDS, Options, Speed};
pub use play::MAX_PLAY_WORK;
pub use player_set::PlayerSet;
pub use program::Outcome;
pub use proof::{DeadCondition, Obstacle, Possibilities};
pub use report::{Assertion, BriefingLine, FinalState, PlayerState, Report, TimelineEntry, WhyNot};
pub use roster::Roster;
pub use script::{MAX_STEPS, SCRIPT_GUIDE, SCRIPT_VERSION, Script};
pub use search::{Cause, DEFAULT_SEARCH_WORK, Ending, Idle, Milestone, Search, SearchOptions, Unmet, Verdict};
pub use simulator::{Progress, Simulator};
pub use starts::Start;
pub use world::MAX_UNITS;
pub use world::unit::Unit;
