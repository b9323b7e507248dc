//! StarCraft triggers as typed values, JSON and TrigEdit text.

#![forbid(unsafe_code)]
