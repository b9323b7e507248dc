//! Turns StarCraft: Brood War maps into missions and campaigns, over MCP or at a terminal.

#![forbid(unsafe_code)]

fn main() {}
