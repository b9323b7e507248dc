//! Campaigns are compiled from text, and the maps are then read back and played.

mod archetypes;
mod branches;
mod building;
mod corpus;
mod documents;
mod editing;
mod episode;
mod fairness;
mod faults;
mod land;
mod languages;
mod logic;
mod party;
mod pieces;
mod placement;
mod places;
mod play;
mod programs;
mod random;
mod robustness;
mod seats;
mod stage;
mod support;
mod trial;
mod variables;
mod voices;
