//! Pieces of messages.

pub(crate) use star_edit_chk::dialect::and_list as list;
use star_edit_chk::{LocationId, Point, Scenario, StringId, SwitchId, text};
use star_edit_playtest::PlayerSet;
use star_edit_triggers::clock::FRAME_MS;

use crate::context::Context;

const MOST_QUOTED_LETTERS: usize = 60;

/// `Player 1`, or `Players 1, 2 and 4`.
pub(crate) fn names(players: PlayerSet) -> String {
    let plural = if players.len() == 1 { "" } else { "s" };
    format!("Player{plural} {}", list(players.iter().map(|player| player.index() + 1)))
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn at(point: Point) -> String {
    format!("{}, {}", point.x, point.y)
}

/// How long some frames last at Fastest.
pub(crate) fn real_time(frames: u64) -> String {
    match frames.saturating_mul(FRAME_MS.into()) {
        ms @ ..10_000 => format!("{}.{} s", ms / 1000, ms % 1000 / 100),
        ms @ ..120_000 => format!("{} s", ms / 1000),
        ms @ ..7_200_000 => format!("{} min {} s", ms / 60_000, ms / 1000 % 60),
        ms @ ..172_800_000 => format!("{} hours", ms / 3_600_000),
        ms => format!("{} days", ms / 86_400_000),
    }
}

/// Words that may hold names from the map, on one line and without control codes.
pub(crate) fn one_line(words: &str) -> String {
    text::plain(words).trim().replace(char::is_control, " ")
}

/// The start of a text from the map.
fn quoted(text: &str) -> String {
    let text = one_line(text);
    let mut letters = text.chars();
    let start: String = letters.by_ref().take(MOST_QUOTED_LETTERS).collect();
    format!("\"{start}{}\"", if letters.next().is_some() { "..." } else { "" })
}

/// A location's name in quotes, or its number.
pub(crate) fn location_name(scenario: &Scenario<'_>, location: LocationId) -> String {
    scenario.location_name(location).map_or_else(|| location.0.to_string(), |name| quoted(&name))
}

impl Context<'_> {
    pub(crate) fn quote(&self, text: StringId) -> String {
        quoted(&self.scenario.decode(self.head(text).unwrap_or_default()))
    }

    pub(crate) fn place(&self, location: LocationId) -> String {
        match self.scenario.location_name(location) {
            Some(name) => quoted(&name),
            None => format!("location {}", location.0),
        }
    }

    pub(crate) fn switch(&self, switch: SwitchId) -> String {
        self.scenario
            .switch_name(switch)
            .map_or_else(|| switch.to_string(), |name| format!("the switch {}", quoted(&name)))
    }
}
