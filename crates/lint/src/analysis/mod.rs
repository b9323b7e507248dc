//! What the rules know about triggers, worked out without playing them.

mod briefing;
mod diplomacy;
mod entries;
mod holdings;
mod hypers;
mod logic;
mod melee;
mod players;
mod quantity;
mod repetition;
mod simulated;
mod trigger;
mod units;

pub(crate) use briefing::{Briefing, Step};
pub(crate) use entries::{
    Arguments, Creation, Effects, Gift, is_never, is_ranking, moved_locations, next_scenarios, writes_memory,
};
pub(crate) use logic::Logic;
pub(crate) use melee::kind_of;
pub(crate) use players::{Players, is_beyond_slots, is_relative};
pub(crate) use quantity::{Change, Quantity, Test};
pub(crate) use repetition::Repetition;
pub(crate) use simulated::{FIRST_CYCLE_FRAME, Opening, Simulated};
pub(crate) use trigger::{CYCLE_FRAMES, FRAME_MS, Trigger};
pub(crate) use units::{grown, is_critter, is_fighter, later_forms, tally, walks};
