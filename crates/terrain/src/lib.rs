//! Walkability, routes and pictures of StarCraft maps, without the game's files.

#![forbid(unsafe_code)]
