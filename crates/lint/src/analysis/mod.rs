//! What the rules know about triggers: who tests and changes what, and what the author probably expects.
//!
//! What can ever happen is not worked out here. That is the proof's job; see `Context::proof`.

mod briefing;
mod diplomacy;
mod entries;
mod holdings;
mod hypers;
mod logic;
mod melee;
mod opening;
mod players;
mod quantity;
mod repetition;
mod support;
mod trigger;
mod units;

pub(crate) use briefing::{Briefing, Step};
pub(crate) use entries::{
    Arguments, Creation, Effects, Gift, is_never, is_ranking, moved_locations, next_scenarios, writes_memory,
};
pub(crate) use logic::Logic;
pub(crate) use melee::kind_of;
pub(crate) use opening::{FIRST_CYCLE_FRAME, Opening, play_opening};
pub(crate) use players::{Players, is_beyond_slots, is_relative};
pub(crate) use quantity::{Change, Quantity, Test};
pub(crate) use repetition::Repetition;
pub(crate) use support::Support;
pub(crate) use trigger::{Trigger, frames_in};
pub(crate) use units::{can_kill, first_and_rest, is_fighter, is_invincible, tally};
