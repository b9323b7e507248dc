//! Seeded sequences of calls, valid and not, checked against a model that knows only which states a map has had.
//!
//! `STAR_EDIT_SEQUENCES=1000 cargo test -p star-edit-ops model -- --nocapture` tries more of them, and
//! `STAR_EDIT_SEED` gives the first seed, so that each run can try others.

pub(crate) mod calls;
mod corpus;

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};
use star_edit_chk::Tag;
use star_edit_map::{Map, SaveOptions, Target};
use star_edit_ops::{ErrorKind, tools};

use self::calls::{good_calls, random_call};
use crate::support::{MAP, Session, names_in};

const SEQUENCES: u64 = 3;
const STEPS: usize = 60;
/// The first good calls make what the others refer to.
const SET_UP: usize = 6;

/// All that a map's file holds.
#[derive(Clone, PartialEq)]
struct Contents {
    scenario: Vec<u8>,
    sounds: Vec<(String, Option<Vec<u8>>)>,
}

impl Contents {
    fn of(map: &Map) -> Self {
        let sounds =
            map.sounds().into_iter().map(|sound| (sound.path.to_uppercase(), map.read_sound(&sound.path).ok()));
        Self { scenario: map.scenario().to_bytes().into_owned(), sounds: sounds.collect() }
    }
}

struct Model {
    session: Session,
    /// Each state since the map was loaded; those after `now` were undone.
    states: Vec<(Contents, Target)>,
    now: usize,
    revision: u64,
}

/// For each tool, how many calls were accepted and how many refused.
type Tally = BTreeMap<&'static str, [u32; 2]>;

impl Model {
    fn new(session: Session) -> Self {
        session.write("radio.wav", crate::sounds::wav());
        let mut model = Self { session, states: Vec::new(), now: 0, revision: 0 };
        model.states.push(model.observe());
        model
    }

    fn observe(&self) -> (Contents, Target) {
        let map = self.session.workspace.map(MAP).unwrap();
        (Contents::of(&map), map.target())
    }

    fn ask_revision(&self) -> u64 {
        self.session.ok("sc_list_locations", json!({"limit": 1}))["revision"].as_u64().unwrap()
    }

    fn files(&self) -> Vec<(String, Vec<u8>)> {
        let names = names_in(self.session.path("")).into_iter().filter(|name| name != ".star-edit");
        names.map(|name| (name.clone(), self.session.read(&name))).collect()
    }

    /// Makes a call, and gives its refusal if there was one. The error is the promise that it broke.
    fn step(&mut self, tool: &str, arguments: Value) -> Result<Option<String>, String> {
        let files = self.files();
        let outcome = self.session.call(tool, arguments);
        let (state, revision) = (self.observe(), self.ask_revision());
        let is_reading = tools().iter().any(|known| known.name() == tool && known.annotations().read_only);
        let refusal = outcome.as_ref().err().map(ToString::to_string);
        let result = match outcome {
            Err(error) if error.kind() == ErrorKind::Internal => return Err(error.to_string()),
            Err(_) => None,
            Ok(output) if output.to_text().contains("bug in Star-Edit") => return Err(output.to_text()),
            Ok(output) if output.to_text().len() > 100 << 10 => return Err("the result is too large".into()),
            Ok(output) => Some(output.json().cloned().unwrap_or_default()),
        };
        match result.as_ref().filter(|_| !is_reading) {
            None if revision != self.revision || self.files() != files => return Err("it changed something".into()),
            None => {}
            Some(result) => self.follow(tool, result, &state, revision)?,
        }
        if state != self.states[self.now] {
            return Err("the map is not in the state that the model expects".into());
        }
        self.revision = revision;
        Ok(refusal)
    }

    fn follow(&mut self, tool: &str, result: &Value, state: &(Contents, Target), revision: u64) -> Result<(), String> {
        let count = |key| result[key].as_u64().unwrap_or(0) as usize;
        let expect_same = |file: Vec<u8>| match Map::open(file) {
            Ok(reopened) if Contents::of(&reopened) == state.0 => Ok(()),
            _ => Err("the saved map does not reopen equal".to_owned()),
        };
        match tool {
            "sc_undo" => self.now = self.now + count("redone") - count("undone"),
            "sc_reset_map" => {
                (self.states, self.now) = (vec![state.clone()], 0);
                expect_same(self.session.read(MAP))?;
            }
            "sc_save_map" => expect_same(self.session.read(result["output"].as_str().unwrap()))?,
            _ if revision == self.revision => {}
            _ if revision != self.revision + 1 || result["revision"] != revision => {
                return Err("it is not one step".into());
            }
            _ => {
                self.now += 1;
                self.states.splice(self.now.., [state.clone()]);
                expect_same(
                    self.session.map().to_bytes(&SaveOptions::new()).map_err(|error| error.to_string())?.bytes,
                )?;
            }
        }
        Ok(())
    }

    /// Restarts, and expects the edits back from the draft if the file lacks them.
    fn restart(mut self) -> Self {
        // Saved edits have no draft, so make one that is not saved.
        let title = json!({"description": format!("Before restart {}", self.states.len())});
        self.step("sc_set_settings", title).unwrap();
        self.session = self.session.restart();
        if self.session.call("sc_undo", json!({"restore_draft": true})).is_err() {
            (self.states, self.now) = (vec![(self.states[self.now].0.clone(), Target::default())], 0);
        }
        assert!(self.observe() == self.states[self.now], "the draft does not give the map back");
        self.revision = self.ask_revision();
        self
    }
}

/// Runs a sequence, then undoes all of it.
fn run_sequence(session: Session, seed: u64, steps: usize, tally: &mut Tally) {
    let (mut model, mut rng) = (Model::new(session), Rng::with_seed(seed));
    good_calls().take(SET_UP).for_each(|(tool, arguments)| _ = model.step(tool, arguments).unwrap());
    for step in 0..steps {
        let (tool, arguments) = random_call(&mut rng);
        let refusal = model.step(tool, arguments.clone());
        let refusal = refusal.unwrap_or_else(|broken| {
            panic!("seed {seed}, step {step}, {tool} {:.600}: {broken}", arguments.to_string())
        });
        tally.entry(tool).or_default()[usize::from(refusal.is_some())] += 1;
        if rng.u8(..25) == 0 {
            model = model.restart();
        }
    }
    model.step("sc_undo", json!({"steps": 1000})).unwrap();
    assert_eq!(model.now, 0, "seed {seed}: not every step could be undone");
}

fn starting_map(seed: u64) -> Session {
    match seed % 3 {
        0 => Session::blank(),
        1 => Session::with_scenario(|scenario| {
            *scenario.section_mut(Tag::VER) = vec![59, 0];
            scenario.section_mut(Tag::MRGN).truncate(64 * 20);
        }),
        _ => Session::with_scenario(|scenario| {
            for tag in [Tag::TRIG, Tag::MBRF, Tag::WAV, Tag::SWNM, Tag::UPUS, Tag::MASK] {
                scenario.remove_section(tag);
            }
        }),
    }
}

#[test]
fn random_calls_keep_every_promise() {
    let setting = |name, default| std::env::var(name).map_or(default, |number| number.parse().unwrap());
    let sequences = setting("STAR_EDIT_SEQUENCES", SEQUENCES);
    let first_seed = setting("STAR_EDIT_SEED", 0);
    let mut tally = Tally::new();
    for seed in first_seed..first_seed + sequences {
        run_sequence(starting_map(seed), seed, STEPS, &mut tally);
    }
    let [accepted, refused] = [0, 1].map(|side| tally.values().map(|counts| counts[side]).sum::<u32>());
    eprintln!("{sequences} sequences: {accepted} calls accepted, {refused} refused. {tally:?}");
    assert!(accepted > refused / 2 && refused > accepted / 10, "the calls no longer try both sides");
}

#[test]
fn the_good_calls_cover_every_tool_and_are_accepted_in_order() {
    let mut model = Model::new(Session::blank());
    for (tool, arguments) in good_calls() {
        assert_eq!(model.step(tool, arguments.clone()), Ok(None), "{tool} {arguments}");
    }
    // The model follows a map, and these two work on a campaign's source.
    for tool in tools().iter().filter(|tool| !["sc_read_campaign", "sc_edit_campaign"].contains(&tool.name())) {
        assert!(good_calls().any(|(name, _)| name == tool.name()), "calls.jsonl lacks {}", tool.name());
    }
}

/// The JSON pointers of the texts and numbers in `value`.
fn scalars(value: &Value, pointer: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| scalars(field, &format!("{pointer}/{key}"))).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, item)| scalars(item, &format!("{pointer}/{index}"))).collect()
        }
        Value::String(_) | Value::Number(_) => vec![pointer.to_owned()],
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}

/// Chance seldom breaks the last value of a long call, where there is most to roll back. This breaks each in turn.
#[test]
fn a_fault_in_any_value_of_any_edit_leaves_the_map_as_it_was() {
    let mut model = Model::new(Session::blank());
    let mut refused_late = std::collections::BTreeSet::new();
    for (tool, arguments) in good_calls() {
        let is_edit = tools().iter().any(|known| known.name() == tool && !known.annotations().read_only);
        let keeps_history = ["sc_undo", "sc_save_map", "sc_reset_map"].contains(&tool);
        for pointer in scalars(&arguments, "").into_iter().filter(|_| is_edit && !keeps_history) {
            let mut broken = arguments.clone();
            let value = broken.pointer_mut(&pointer).unwrap();
            // Both have the right type, so it is the tool that refuses them, part of the way through its work.
            *value = if value.is_string() { json!("no such\0thing") } else { json!(60_000) };
            let before = model.now;
            let refusal =
                model.step(tool, broken.clone()).unwrap_or_else(|promise| panic!("{tool} {broken}: {promise}"));
            if model.now > before {
                model.step("sc_undo", json!({})).unwrap();
            } else if refusal.is_some() && pointer.split('/').nth(2).is_some_and(|index| index != "0") {
                refused_late.insert(tool);
            }
        }
        assert_eq!(model.step(tool, arguments.clone()), Ok(None), "{tool} {arguments}");
    }
    for tool in ["sc_edit_triggers", "sc_edit_locations", "sc_edit_units"] {
        assert!(refused_late.contains(tool), "no call of {tool} failed after an edit that had worked");
    }
}
