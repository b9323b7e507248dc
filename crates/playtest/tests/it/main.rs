//! Small missions, played.

mod clock;
mod combat;
mod conditions;
mod corpus;
mod counting;
mod events;
mod hostile;
mod players;
mod proofs;
mod realism;
mod reports;
mod results;
mod screen;
mod scripts;
mod search;
mod search_options;
mod stage;
mod start;
mod stories;
mod unit_actions;
