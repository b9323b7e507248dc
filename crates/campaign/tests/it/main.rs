//! Campaigns are compiled from text, and the maps are then read back and played.

mod archetypes;
mod branches;
mod building;
mod corpus;
mod documents;
mod episode;
mod faults;
mod placement;
mod places;
mod play;
mod robustness;
mod stage;
mod support;
