//! The rules of a fight, one at a time, and what holds for any battle.

mod any_calls;
mod rules;
mod skirmish;
mod stage;
mod walking;
