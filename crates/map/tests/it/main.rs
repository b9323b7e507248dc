//! The map crate through its public API.

mod batches;
mod corpus;
mod editing;
mod overview;
mod settings;
mod sounds;
mod strings;
mod support;
mod trigger_corpus;
mod triggers;
mod units;
