//! Tests of the terrain crate.

mod bases;
mod corpus;
mod ground;
#[cfg(feature = "picture")]
mod picture;
mod places;
mod properties;
mod room;
mod support;
