//! Tests that drive the real binary.

#![allow(dead_code)]

mod archive;
mod diff;
mod call;
mod conventions;
mod first_mission;
mod campaign;
mod info;
mod lint;
mod manual;
mod mcp;
mod preview;
mod support;
mod triggers;
