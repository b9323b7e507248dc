//! Tests of the landscape crate.

mod corpus;
mod crossings;
mod faults;
mod painting;
mod support;
