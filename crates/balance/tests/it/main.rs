//! Small missions, played and rated.

mod corpus;
mod family;
mod players;
mod stage;
mod verdict;
