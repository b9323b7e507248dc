//! Finds authoring mistakes in StarCraft missions.

#![forbid(unsafe_code)]
