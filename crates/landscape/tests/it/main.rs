//! Tests of the landscape crate.

mod corpus;
mod crossings;
mod described;
mod faults;
mod layouts;
mod painting;
mod promises;
mod support;
