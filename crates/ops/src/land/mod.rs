//! What the tools for locations, units and terrain share.

mod boxes;
mod limits;
pub(crate) mod locations;
mod places;
mod room;
pub(crate) mod units;
mod warnings;

pub(crate) use self::boxes::{around, box_of, enclosing, off_the_map, on_the_map};
pub(crate) use self::limits::check_length;
pub use self::limits::{MAX_PLACEMENT_EDITS, MAX_PREVIEW_SIZE, MAX_PROBES, MAX_ROUTES};
pub(crate) use self::places::{Ends, Position, at, locate};
pub(crate) use self::room::{check_count, room_for, room_for_player, unit_type, walker_for};
pub(crate) use self::warnings::{ground_check, report_ground};
