#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod analysis;
mod context;
mod finding;
mod ground;
mod linter;
mod manual;
mod rule;
mod rules;
mod run;
mod silence;
mod stranded;
mod wording;

pub use context::EDIT_LOOKAROUND;
pub use finding::{Finding, MapKind, Report, Severity};
pub use ground::GroundCheck;
pub use linter::{Linter, Sibling};
pub use manual::manual;
pub use rule::{Example, Rule};
pub use stranded::Stranded;
