#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod allocate;
pub mod diff;
mod editor;
mod error;
mod journal;
pub mod limits;
mod locations;
mod map;
mod members;
mod overview;
mod patch;
mod patch_format;
mod players;
mod raw;
mod release;
mod save;
mod settings;
mod since_opened;
mod sound;
mod strings;
mod trigger;
mod units;
mod usage;
mod version;

pub use editor::{Edited, Editor};
pub use error::{Error, ErrorKind};
pub use map::{Map, Target};
pub use patch::Patch;
pub use save::{SaveOptions, Saved};
pub use sound::{EmbeddedSound, Sound, SoundError, SoundForm, SoundFormat, SoundInfo};
/// The scenario types that this crate's API uses.
pub use star_edit_chk as chk;
/// The archive types that this crate's errors and save options use.
pub use star_edit_mpq as mpq;
/// The trigger types that this crate's API uses.
pub use star_edit_triggers as triggers;
pub use trigger::{Line, MAX_BRIEFING_LINES, TriggerBatch, TriggerPart};
pub use units::UnitChange;
