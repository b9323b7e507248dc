#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod battle;
mod field;
mod geometry;
mod grid;
mod profile;
mod random;
mod routes;
mod skirmish;
mod unit;

pub use battle::{Battle, Death, Killer, MAX_UNITS, Tactics};
pub use field::Field;
pub use geometry::{distance, gap};
pub use random::Random;
pub use skirmish::{Arena, Army, MAX_ARMY, MAX_RUNS, SideSummary, Site, Skirmish, SkirmishError, Summary};
pub use unit::{Order, States, Unit, UnitId};
