//! Kills a busy server at random moments, and checks each time what a new one finds.

use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Trial, add_marked, disk_use, ensure, marks, new_map};
use crate::Result;
use crate::client::{Client, Server};

const BASE: &str = "base.scx";
const OUTPUT: &str = "mission.scx";

/// The marks of the triggers in the working copy and in the two files.
#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    working: Vec<u64>,
    base: Vec<u64>,
    output: Vec<u64>,
}

/// The call that was under way at the kill. It may have taken effect or not.
struct Interrupted {
    tool: &'static str,
    before: State,
    after: State,
}

pub(super) fn run(trial: &Trial<'_>) -> Result<String> {
    let kills = if trial.quick { 15 } else { 250 };
    let mut rng = Rng::with_seed(1);
    let mut server = Server::start(trial.binary, trial.folder)?;
    new_map(&mut server.client, BASE, 64)?;
    new_map(&mut server.client, OUTPUT, 64)?;
    let (mut state, mut calls, mut during) = (State::default(), 0, BTreeMap::new());
    for kill in 0..kills {
        let delay = Duration::from_micros(rng.u64(..if trial.quick { 200_000 } else { 50_000 }));
        let Server { mut process, mut client } = server;
        let interrupted = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(delay);
                process.kill();
            });
            work(&mut client, state, &mut calls, &mut rng)
        })?;
        *during.entry(interrupted.tool).or_insert(0) += 1;
        server = Server::start(trial.binary, trial.folder)?;
        state = recover(&mut server.client, &interrupted).map_err(|error| format!("after kill {kill}: {error}"))?;
    }
    let kib = disk_use(trial.folder)? / 1024;
    Ok(format!("{kills} of {kills} survived, among {calls} calls; interrupted {during:?}; the folder holds {kib} KiB"))
}

/// Edits, undoes and saves until the server is gone.
fn work(client: &mut Client, mut state: State, calls: &mut u64, rng: &mut Rng) -> Result<Interrupted> {
    let mut before_last_edit = None;
    loop {
        *calls += 1;
        let mut after = state.clone();
        let save = |name| ("sc_save_map", json!({"map": BASE, "output_name": name, "overwrite": true}));
        let (tool, arguments): (_, Value) = match (rng.u8(..40), before_last_edit.take()) {
            (0, _) => {
                after.base.clone_from(&state.working);
                save(BASE)
            }
            (1, _) => {
                after.output.clone_from(&state.working);
                save(OUTPUT)
            }
            (2..6, Some(earlier)) => {
                after.working = earlier;
                ("sc_undo", json!({"map": BASE}))
            }
            _ if state.working.len() > rng.usize(..80) => {
                let index = rng.usize(..state.working.len());
                before_last_edit = Some(state.working.clone());
                after.working.remove(index);
                ("sc_remove_trigger", json!({"map": BASE, "index": index}))
            }
            _ => {
                before_last_edit = Some(state.working.clone());
                after.working.push(*calls);
                ("sc_add_trigger", add_marked(BASE, *calls))
            }
        };
        match client.try_call(tool, arguments) {
            Ok(answer) => state = answer.map(|_| after)?,
            Err(_) => return Ok(Interrupted { tool, before: state, after }),
        }
    }
}

fn recover(client: &mut Client, Interrupted { before, after, .. }: &Interrupted) -> Result<State> {
    let listed = client.call("sc_list_maps", json!({}))?;
    ensure(listed["maps"] == json!([BASE, OUTPUT]), || format!("the folder lists {}", listed["maps"]))?;
    let (base, output) = (marks(client, BASE)?, marks(client, OUTPUT)?);
    let offered = client.call("sc_list_locations", json!({"map": BASE}))?.get("draft").is_some();
    let restored = client.try_call("sc_undo", json!({"map": BASE, "restore_draft": true}))?;
    let found = State { working: marks(client, BASE)?, base, output };
    ensure(found == *before || found == *after, || {
        format!("found {found:?}, not {before:?}; restoring: {restored:?}")
    })?;
    // An edit that was never acknowledged need not be offered.
    let is_safe = |working: &Vec<u64>| [&found.base, &found.output].contains(&working);
    ensure(offered || is_safe(&before.working) || is_safe(&found.working), || "unsaved edits were not offered".into())?;
    Ok(found)
}
