//! Tests of the linter through its public API.

mod agreement;
mod corpus;
mod edits;
mod examples;
mod hostile;
mod runs;
mod stage;
