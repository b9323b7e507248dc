//! From JSON to a script.

use serde_json::Value;
use star_edit_chk::{Player, Scenario, UnitType, dialect};
use star_edit_triggers::json::lenient::quoted;
use star_edit_triggers::resolve;
use star_edit_triggers::{Alliance, Group, Score, SwitchState};

use super::fields::{Fields, Result, error, text_of, whole};
use super::{Expectation, MAX_STEPS, SCRIPT_VERSION, Script, Subject, Timed, When};
use crate::events::{Event, Place, Selection};
use crate::game::counters::Rows;
use crate::options::{FRAMES_PER_SECOND, Options, Speed};
use crate::program::Outcome;
use crate::world::MAX_UNITS;

const VERBS: &[&str] =
    &["move", "kill", "build", "gather", "spend", "rescue", "load", "unload", "ally", "leave", "skip", "setup"];
const SUBJECTS: &[&str] = &[
    "victory",
    "defeat",
    "draw",
    "none",
    "switch",
    "fired",
    "units",
    "deaths",
    "kills",
    "ore",
    "gas",
    "score",
    "countdown",
    "text",
];
/// An event with no time comes this long after the one before: two cycles, so that triggers see each.
const DEFAULT_GAP: u32 = 4 * FRAMES_PER_SECOND;
const PLAYER: &[&str] = &["player", "owner"];
const UNIT: &[&str] = &["unit", "units", "counter"];
const LOCATION: &[&str] = &["location", "in", "from"];

pub(super) fn script(json: &Value, scenario: &Scenario<'_>) -> Result<Script> {
    let mut script = Script::default();
    let steps = match json {
        Value::Array(steps) => steps.as_slice(),
        Value::Object(_)
            if ["version", "events", "steps", "script"].iter().any(|key| json.get(key).is_some())
                && json.get("do").is_none() =>
        {
            let fields = Fields::new(scenario, "script".to_owned(), json)?;
            script.setup = setup(&fields)?;
            let list = |value| Value::as_array(value).ok_or_else(|| format!("expected a list, got {}", quoted(value)));
            let steps =
                fields.required("events", "the list of steps", fields.get(&["events", "steps", "script"], list)?)?;
            fields.finish()?;
            steps.as_slice()
        }
        _ => std::slice::from_ref(json),
    };
    if steps.len() > MAX_STEPS {
        return Err(error("script", format!("has more than {MAX_STEPS} steps; split it")));
    }
    let mut previous = 0;
    for (step, value) in steps.iter().enumerate() {
        let fields = Fields::new(scenario, format!("script[{step}]"), value)?;
        if value.as_object().is_some_and(|object| object.keys().any(|key| dialect::same_name(key, "expect"))) {
            script.expectations.push(expectation(&fields, step, value)?);
        } else {
            let what = format!("one of {}; or `expect` for an assertion", VERBS.join(", "));
            match fields.required("do", &what, fields.word(&["do", "event", "type", "action"], VERBS)?)? {
                "setup" => script.setup = setup(&fields)?.or(&script.setup),
                verb => {
                    let frame = fields.time(&["at", "time", "seconds"])?.unwrap_or(previous + DEFAULT_GAP);
                    let event = event(&fields, verb)?;
                    script.events.push(Timed { step, frame, event, force: fields.flag(&["force"])?.unwrap_or(false) });
                    previous = frame;
                }
            }
        }
        fields.finish()?;
    }
    script.events.sort_by_key(|timed| timed.frame);
    Ok(script)
}

fn setup(fields: &Fields<'_>) -> Result<Options> {
    fields.get(&["version"], |value| match whole(value, 1, u32::MAX)? {
        ..=SCRIPT_VERSION => Ok(()),
        newer => {
            Err(format!("version {newer} is newer than this program, which reads up to {SCRIPT_VERSION}; update it"))
        }
    })?;
    let humans = fields.get(&["humans"], |value| {
        let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter();
        let player = |name| resolve::named::<Player>(&text_of(name).unwrap_or_else(|| quoted(name)));
        names.map(|name| player(name).map_err(|error| error.to_string())).collect()
    })?;
    Ok(Options {
        combat: false,
        humans: humans.unwrap_or_default(),
        speed: fields.word(&["speed"], &Speed::ALL.map(Speed::name))?.and_then(Speed::from_name),
        seed: fields.whole(&["seed"])?,
        until_seconds: None,
    })
}

fn count(fields: &Fields<'_>) -> Result<Option<usize>> {
    let read = |value: &Value| match value.as_str() {
        Some(word) if dialect::same_name(word, "all") => Ok(None),
        _ => whole(value, 1, MAX_UNITS as u32).map(|count| Some(count as usize)).map_err(|why| why + ", or \"all\""),
    };
    Ok(fields.get(&["count", "amount"], read)?.flatten())
}

fn unit(fields: &Fields<'_>) -> Result<Option<UnitType>> {
    match fields.name(UNIT, resolve::unit)? {
        Some(unit) if !unit.is_type() && !unit.is_class() => Err(fields.error("unit", "is no unit type or class")),
        unit => Ok(unit),
    }
}

fn group(fields: &Fields<'_>, keys: &'static [&'static str]) -> Result<Option<Group>> {
    fields.name(keys, resolve::group)
}

fn selection(fields: &Fields<'_>, owner: Option<Group>, place: &'static [&'static str]) -> Result<Selection> {
    let player =
        fields.required("player", "whose units, such as \"P2\" or \"Foes\"", group(fields, PLAYER)?.or(owner))?;
    let unit = unit(fields)?.unwrap_or(UnitType::ANY_UNIT);
    Ok(Selection { player, unit, place: fields.place(place)?, count: count(fields)? })
}

fn event(fields: &Fields<'_>, verb: &str) -> Result<Event> {
    let own = Some(Group::CURRENT_PLAYER);
    let a_type = |key: &str, unit: Option<UnitType>| {
        fields.required(key, "a unit type, such as \"Marine\"; a class will not do", unit.filter(|unit| unit.is_type()))
    };
    Ok(match verb {
        "move" => Event::Move {
            units: selection(fields, own, &["from"])?,
            to: fields.required(
                "to",
                "a location's name, or x and y",
                fields.place(&["to", "destination", "location"])?,
            )?,
        },
        "kill" => Event::Kill { units: selection(fields, None, LOCATION)?, by: fields.player(&["killer", "by"])? },
        "rescue" => Event::Rescue {
            units: selection(fields, Some(Group::ALL_PLAYERS), LOCATION)?,
            by: fields.player(&["rescuer", "by"])?,
        },
        "load" => {
            let is_item = unit(fields)?.is_some_and(UnitType::is_power_up);
            let units = selection(fields, if is_item { Some(Group::ALL_PLAYERS) } else { own }, LOCATION)?;
            Event::Load { units, into: a_type("into", fields.name(&["into"], resolve::unit)?)? }
        }
        "unload" => Event::Unload { units: selection(fields, own, LOCATION)? },
        "build" => Event::Build {
            player: fields.player(PLAYER)?,
            unit: a_type("unit", unit(fields)?)?,
            count: count(fields)?.unwrap_or(1),
            place: fields.place(&["location", "in", "to"])?,
            finished: fields.flag(&["finished"])?.unwrap_or(true),
        },
        "gather" | "spend" => {
            let (player, ore, gas) =
                (fields.player(PLAYER)?, fields.whole(&["ore", "minerals"])?, fields.whole(&["gas"])?);
            fields.required("ore", "an amount, as in \"ore\": 500; or `gas`", ore.or(gas))?;
            let (ore, gas) = (ore.unwrap_or(0), gas.unwrap_or(0));
            if verb == "gather" { Event::Gather { player, ore, gas } } else { Event::Spend { player, ore, gas } }
        }
        "ally" => Event::Ally {
            player: fields.player(PLAYER)?,
            with: fields.required("with", "a player or a force", group(fields, &["with"])?)?,
            status: fields.name(&["status"], |_, text| resolve::named(text))?.unwrap_or(Alliance::ALLIED_VICTORY),
        },
        "leave" => Event::Leave { player: fields.required("player", "the human who leaves", fields.player(PLAYER)?)? },
        _ => Event::Skip,
    })
}

fn expectation(fields: &Fields<'_>, step: usize, source: &Value) -> Result<Expectation> {
    let word = fields.required("expect", &SUBJECTS.join(", "), fields.word(&["expect"], SUBJECTS)?)?;
    let when = match (fields.time(&["at"])?, fields.time(&["by"])?) {
        (Some(_), Some(_)) => {
            return Err(fields.error("by", "give `at` (true just then) or `by` (true by then), not both"));
        }
        (Some(frame), None) => When::At(frame),
        (None, Some(frame)) => When::By(frame),
        (None, None) => When::End,
    };
    let player = || Ok::<_, crate::Error>(group(fields, PLAYER)?.unwrap_or(Group::CURRENT_PLAYER));
    let any_unit = || Ok::<_, crate::Error>(unit(fields)?.unwrap_or(UnitType::ANY_UNIT));
    let outcome = |outcome| Ok::<_, crate::Error>((Subject::Outcome(fields.player(PLAYER)?, outcome), Some((1, 1))));
    let (subject, fixed) = match word {
        "victory" => outcome(Outcome::Victory)?,
        "defeat" => outcome(Outcome::Defeat)?,
        "draw" => outcome(Outcome::Draw)?,
        "none" => outcome(Outcome::None)?,
        "switch" => {
            let switch = fields.required(
                "switch",
                "its name, or \"Switch 3\"",
                fields.name(&["switch", "name"], resolve::existing_switch)?,
            )?;
            let state = fields.get(&["state"], |value| {
                resolve::named(&text_of(value).unwrap_or_else(|| quoted(value))).map_err(|error| error.to_string())
            })?;
            let wanted = u32::from(state.unwrap_or(SwitchState::SET) == SwitchState::SET);
            (Subject::Switch(switch), Some((wanted, wanted)))
        }
        "text" => {
            let read = |value| text_of(value).filter(|text| !text.is_empty()).ok_or("expected some words".to_owned());
            let text = fields.required(
                "text",
                "words that the human must be shown",
                fields.get(&["text", "contains"], read)?,
            )?;
            (
                Subject::Text(star_edit_chk::text::plain(&star_edit_chk::text::unescape(&text)).to_lowercase()),
                Some((1, 1)),
            )
        }
        "fired" => {
            let trigger =
                fields.required("trigger", "its index, from 0", fields.whole(&["trigger", "index"])?)? as usize;
            match fields.scenario.triggers().len() {
                count if trigger < count => (Subject::Fired(trigger), None),
                count => return Err(fields.error("trigger", format!("the map has {count} triggers, counted from 0"))),
            }
        }
        "units" => {
            let units = Selection { player: player()?, unit: any_unit()?, place: fields.place(LOCATION)?, count: None };
            if matches!(units.place, Some(Place::Point(_))) {
                return Err(fields.error("location", "units are counted in a location, not at a point"));
            }
            (Subject::Units(units), None)
        }
        "deaths" => (Subject::Counter(Rows::deaths(any_unit()?), player()?), None),
        "kills" => (Subject::Counter(Rows::kills(any_unit()?), player()?), None),
        "ore" => (Subject::Counter(Rows::ORE, player()?), None),
        "gas" => (Subject::Counter(Rows::GAS, player()?), None),
        "score" => {
            let score = fields.name(&["score"], |_, text| resolve::named(text))?.unwrap_or(Score::TOTAL);
            (
                Subject::Counter(
                    Rows::score(score).ok_or_else(|| fields.error("score", "is no kind of score"))?,
                    player()?,
                ),
                None,
            )
        }
        _ => (Subject::Countdown, None),
    };
    let (min, max) = fixed.map_or_else(|| range(fields), Ok)?;
    Ok(Expectation { step, when, subject, min, max, source: source.to_string() })
}

/// At least 1, unless the step says otherwise.
fn range(fields: &Fields<'_>) -> Result<(u32, u32)> {
    match (fields.whole(&["at_least"])?, fields.whole(&["at_most"])?, fields.whole(&["exactly", "count", "amount"])?) {
        (None, None, None) => Ok((1, u32::MAX)),
        (None, None, Some(exactly)) => Ok((exactly, exactly)),
        (min, max, None) if min <= max || max.is_none() => Ok((min.unwrap_or(0), max.unwrap_or(u32::MAX))),
        _ => Err(fields.error("", "no number is all of that: give `exactly`, or `at_least` and a larger `at_most`")),
    }
}
