//! Tests that drive the real binary.

mod archive;
mod call;
mod campaign;
mod conventions;
mod diff;
mod first_mission;
mod info;
mod lint;
mod manual;
mod mcp;
mod playtest;
mod preview;
mod support;
mod triggers;
