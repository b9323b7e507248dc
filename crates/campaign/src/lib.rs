#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod base_map;
mod branches;
mod build;
mod bundle;
mod campaign;
mod checks;
mod compile;
mod diagnostic;
mod editing;
mod edition;
mod fairness;
mod files;
mod format;
pub mod land;
mod logic;
mod lower;
pub mod manual;
mod outcome;
mod own_triggers;
mod phrase;
mod plan;
mod report;
mod source;
mod stage;
mod syntax;
mod trial;
mod triggering;
mod voices;
mod wording;

pub use build::{BuildError, Options};
pub use bundle::BundleError;
pub use campaign::{Campaign, FORMAT_VERSION};
pub use diagnostic::{Diagnostic, Error, Position, Severity};
pub use editing::{CAMPAIGN_FILE, EditError, Scope, SourceFiles, WrittenMission};
pub use fairness::Ratings;
pub use files::Files;
pub use outcome::{Build, Ending, Link, Mission};
pub use plan::{Archetype, UnknownArchetype};
pub use star_edit_balance::{Balance, Rating};
pub use star_edit_map::{Map, Target};
pub use star_edit_playtest::{Outcome, Verdict};
pub use voices::{Recording, SpokenLine};
pub use wording::{Language, UnknownLanguage};

/// What a campaign may hold. Anything larger is refused with a message.
pub mod limits {
    pub use crate::campaign::{MAX_MISSIONS, MAX_SOURCE_BYTES};
    pub use crate::format::value::MAX_ITEMS;
    pub use crate::lower::MAX_OPTIONAL_GOALS;
    pub use crate::phrase::{MAX_NUMBER, MAX_PHRASE_BYTES, MAX_SECONDS};
    pub use crate::plan::{MAX_BOSS_STAGES, MAX_CAST, MAX_HUMANS, MAX_PARTS, MAX_RANDOM_BRANCHES};
    pub use crate::stage::{MAX_MANNED_BUNKERS, MAX_PLACE_CHAIN, MAX_UNITS};
}
