//! An event in words.

use star_edit_chk::{Player, Scenario, UnitType};
use star_edit_triggers::Group;

use super::{Event, Place, Selection};
use crate::words;

impl Event {
    /// The event in words, such as `move 1 Terran Marine of Player 1 to "Exit"`.
    ///
    /// `name_of` gives the name of a character where a unit type stands for one. A character is named without a number.
    pub fn describe(
        &self,
        scenario: &Scenario<'_>,
        first_human: Player,
        name_of: &dyn Fn(UnitType) -> Option<String>,
    ) -> String {
        let at = |place| match place {
            Place::Location(location) => words::location(scenario, location),
            Place::Point(point) => format!("{}, {}", point.x, point.y),
        };
        let some = |units: Selection| {
            let which = name_of(units.unit).unwrap_or_else(|| match units.count {
                Some(count) => format!("{count} {}", units.unit),
                None => format!("all {}", units.unit),
            });
            let owner = if units.player == Group::CURRENT_PLAYER { first_human.into() } else { units.player };
            match units.place {
                Some(place @ Place::Location(_)) => format!("{which} of {owner} in {}", at(place)),
                _ => format!("{which} of {owner}"),
            }
        };
        let type_name = |unit: UnitType| name_of(unit).unwrap_or_else(|| unit.to_string());
        let who = |player: Option<Player>| player.unwrap_or(first_human);
        match *self {
            Event::Move { units, to } => format!("move {} to {}", some(units), at(to)),
            Event::Kill { units, by: None } => format!("kill {}", some(units)),
            Event::Kill { units, by: Some(killer) } => format!("{killer} kills {}", some(units)),
            Event::Rescue { units, by } => format!("{} rescues {}", who(by), some(units)),
            Event::Load { units, into } => format!("load {} into {}", some(units), type_name(into)),
            Event::Unload { units } => format!("unload {}", some(units)),
            Event::Build { player, unit, count, place, finished } => {
                let verb = if finished { "builds" } else { "begins" };
                let site = place.map(|place| format!(" at {}", at(place))).unwrap_or_default();
                format!("{} {verb} {count} {}{site}", who(player), type_name(unit))
            }
            Event::Gather { player, ore, gas } => format!("{} gathers {}", who(player), amounts(ore, gas)),
            Event::Spend { player, ore, gas } => format!("{} spends {}", who(player), amounts(ore, gas)),
            Event::Ally { player, with, status } => format!("{} sets {with} to {status}", who(player)),
            Event::Leave { player } => format!("{player} leaves"),
            Event::Skip => format!("{first_human} presses Esc"),
        }
    }
}

fn amounts(ore: u32, gas: u32) -> String {
    match (ore, gas) {
        (_, 0) => format!("{ore} ore"),
        (0, _) => format!("{gas} gas"),
        _ => format!("{ore} ore and {gas} gas"),
    }
}
