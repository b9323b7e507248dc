//! Tests of the landscape crate.

mod corpus;
mod crossings;
mod faults;
mod layouts;
mod painting;
mod promises;
mod support;
