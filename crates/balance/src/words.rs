//! What sentences about a game call its units, places and times.

use star_edit_chk::{Point, UnitType};
use star_edit_playtest::FRAMES_PER_SECOND;
use star_edit_triggers::clock::FRAME_MS;

use crate::loss::Wave;

/// The names that an author knows things by. `Display` uses the game's own, which are the defaults.
pub trait Names {
    /// Such as "Terran Marine".
    fn unit(&self, unit: UnitType) -> String {
        unit.to_string()
    }

    /// The name of a place near this pixel, if there is one.
    fn place(&self, _position: Point) -> Option<String> {
        None
    }

    /// Such as "the wave of trigger 7".
    fn wave(&self, wave: &Wave) -> String {
        format!("the wave of trigger {}", wave.trigger)
    }
}

pub(crate) struct StockNames;

impl Names for StockNames {}

/// A time in game seconds, as the minutes and seconds that a player's watch shows at the Fastest speed: `7:05`.
pub fn on_the_clock(seconds: f64) -> String {
    let frames = (seconds * f64::from(FRAMES_PER_SECOND)) as u64;
    let real = frames.saturating_mul(FRAME_MS.into()) / 1000;
    format!("{}:{:02}", real / 60, real % 60)
}
