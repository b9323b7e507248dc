//! The crate through its public API.

mod corpus;
mod editors;
#[cfg(feature = "serde")]
mod json;
#[cfg(feature = "serde")]
mod layout;
mod names;
#[cfg(feature = "serde")]
mod reference;
mod round_trip;
mod support;
mod trigedit;
mod typed;
