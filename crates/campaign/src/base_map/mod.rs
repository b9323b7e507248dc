//! Opening or making a base map, and changing it into a mission's: all but the triggers.

mod clearing;
mod rules;
mod seats;
mod source;
mod units;

pub(crate) use self::clearing::{Keep, clear, drop_locations};
pub(crate) use self::rules::{name_units, set_rules};
pub(crate) use self::seats::seat_sides;
pub(crate) use self::source::open;
pub(crate) use self::units::place_units;
