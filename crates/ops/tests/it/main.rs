//! The tools, tested through the public API.

mod registry;
mod support;
