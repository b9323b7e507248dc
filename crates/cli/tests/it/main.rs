//! Tests that drive the real binary.

#![allow(dead_code)]

mod call;
mod conventions;
mod info;
mod lint;
mod mcp;
mod support;
