#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod address;
pub mod builders;
pub mod clock;
mod field;
mod idioms;
pub mod input;
#[cfg(feature = "serde")]
pub mod json;
mod print;
mod record;
pub mod resolve;
mod script;
mod statement;
pub mod table;
pub mod trigedit;
mod trigger;
mod values;

pub use address::Address;
pub use idioms::MeleeRule;
pub use print::{Printer, Summary};
pub use script::{AiScript, RunsFor, ScriptFacts, ScriptKind};
pub use statement::{Entry, Statement};
pub use table::{Action, BriefingAction, Condition};
pub use trigger::{Briefing, EncodeError, MAX_ACTIONS, MAX_CONDITIONS, Trigger, TriggerFlags};
pub use values::{Alliance, Comparison, Group, Modifier, Order, Resource, Score, State, SwitchAction, SwitchState};
