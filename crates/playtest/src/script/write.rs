//! From events to JSON.

use serde_json::{Value, json};
use star_edit_chk::{Named, Player, Scenario};
use star_edit_triggers::resolve;

use super::SCRIPT_VERSION;
use crate::events::{Event, Place, Selection, TimedEvent};
use crate::options::{FRAMES_PER_SECOND, Options, seconds};
use crate::program::Outcome;

fn time(frame: u32) -> Value {
    if frame.is_multiple_of(FRAMES_PER_SECOND) { json!(frame / FRAMES_PER_SECOND) } else { json!(seconds(frame)) }
}

fn place(scenario: &Scenario<'_>, place: Place) -> Value {
    match place {
        Place::Point(point) => json!({"x": point.x, "y": point.y}),
        Place::Location(id) => {
            let name = scenario.location_name(id).map(|name| star_edit_chk::text::escape(&name).into_owned());
            let is_unique = |name: &String| resolve::location(scenario, name).is_ok_and(|found| found == id);
            json!(name.filter(is_unique).unwrap_or_else(|| format!("#{}", id.0)))
        }
    }
}

fn player(player: Option<Player>) -> Value {
    json!(player.and_then(Named::identifier))
}

fn event(scenario: &Scenario<'_>, frame: u32, event: Event) -> Value {
    let on_units = |verb: &str, units: Selection, key: &str| {
        let at = units.place.map(|at| place(scenario, at));
        json!({"do": verb, "player": units.player.identifier(), "unit": units.unit.name(), "count": units.count, key: at})
    };
    let with = |mut step: Value, key: &str, value: Value| {
        step[key] = value;
        step
    };
    let amounts = |verb: &str, who, ore: u32, gas: u32| json!({"do": verb, "player": player(who), "ore": (ore > 0).then_some(ore), "gas": (gas > 0).then_some(gas)});
    let body = match event {
        Event::Move { units, to } => with(on_units("move", units, "from"), "to", place(scenario, to)),
        Event::Kill { units, by } => with(on_units("kill", units, "location"), "killer", player(by)),
        Event::Rescue { units, by } => with(on_units("rescue", units, "location"), "rescuer", player(by)),
        Event::Load { units, into } => with(on_units("load", units, "location"), "into", json!(into.name())),
        Event::Unload { units } => on_units("unload", units, "location"),
        Event::Build { player: who, unit, count, place: at, finished } => json!({
            "do": "build", "player": player(who), "unit": unit.name(), "count": count,
            "location": at.map(|at| place(scenario, at)), "finished": (!finished).then_some(false),
        }),
        Event::Gather { player, ore, gas } => amounts("gather", player, ore, gas),
        Event::Spend { player, ore, gas } => amounts("spend", player, ore, gas),
        Event::Ally { player: who, with, status } => {
            json!({"do": "ally", "player": player(who), "with": with.identifier(), "status": status.identifier()})
        }
        Event::Leave { player: who } => json!({"do": "leave", "player": player(Some(who))}),
        Event::Skip => json!({"do": "skip"}),
    };
    let keys = body.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    std::iter::once(("at", time(frame))).chain(keys.map(|(key, value)| (key.as_str(), value.clone()))).collect()
}

/// A whole script: its setup, its events, and the outcome that it must have by `deadline`.
pub(crate) fn steps(
    scenario: &Scenario<'_>,
    setup: &Options,
    events: &[TimedEvent],
    ending: Option<(Outcome, u32)>,
) -> Vec<Value> {
    let humans: Vec<Value> = setup.humans.iter().map(|&human| player(Some(human))).collect();
    let mut first = json!({"do": "setup", "version": SCRIPT_VERSION, "humans": humans});
    if let Some(speed) = setup.speed {
        first["speed"] = speed.name().into();
    }
    if let Some(seed) = setup.seed {
        first["seed"] = seed.into();
    }
    let last = ending.map(|(outcome, deadline)| json!({"by": time(deadline), "expect": outcome.name()}));
    std::iter::once(first)
        .chain(events.iter().map(|timed| event(scenario, timed.frame, timed.event)))
        .chain(last)
        .collect()
}
