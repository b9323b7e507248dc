//! Compiles campaign descriptions into chained, playtested StarCraft missions.

#![forbid(unsafe_code)]
