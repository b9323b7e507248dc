//! Tests that drive the real binary.

mod archive;
mod call;
mod campaign;
mod conventions;
mod diff;
mod doctor;
mod first_mission;
mod info;
mod lint;
mod manual;
mod mcp;
mod playtest;
mod preview;
mod support;
mod triggers;
