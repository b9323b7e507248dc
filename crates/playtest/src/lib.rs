//! Runs a StarCraft map's triggers as the game does, and searches for its endings.

#![forbid(unsafe_code)]
