//! The promises of `docs/safety.md`, tried on the real binary.

mod cost;
mod disk;
mod kills;
mod limits;
mod memory;

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::{Value, json};

use crate::Result;
use crate::client::Client;

/// What every trial gets: the binary, an empty maps folder, and whether to keep it short.
struct Trial<'a> {
    binary: &'a Path,
    folder: &'a Path,
    quick: bool,
}

/// A trial fails if a promise is broken, and otherwise says what it measured.
type Run = fn(&Trial<'_>) -> Result<String>;

const TRIALS: [(&str, Run); 5] =
    [("kills", kills::run), ("disk", disk::run), ("limits", limits::run), ("memory", memory::run), ("cost", cost::run)];

const USAGE: &str = "usage: cargo xtask stress BINARY [--quick] [kills] [disk] [limits] [memory] [cost]";

pub(crate) fn run(arguments: &[String]) -> Result {
    let (flags, words): (Vec<_>, Vec<_>) = arguments.iter().map(String::as_str).partition(|word| *word == "--quick");
    let (binary, chosen) = words.split_first().ok_or(USAGE)?;
    if !chosen.iter().all(|word| TRIALS.iter().any(|(name, _)| name == word)) {
        return Err(USAGE.into());
    }
    let binary = PathBuf::from(binary).canonicalize().map_err(|error| format!("{binary}: {error}"))?;
    for (name, run) in TRIALS.iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(name)) {
        let (folder, started) = (tempfile::tempdir()?, Instant::now());
        let report = run(&Trial { binary: &binary, folder: folder.path(), quick: !flags.is_empty() });
        let report = report.map_err(|error| format!("{name}: {error}"))?;
        println!("{name} ({:.1} s): {report}", started.elapsed().as_secs_f64());
    }
    Ok(())
}

fn ensure(holds: bool, broken: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(broken().into()) }
}

fn new_map(client: &mut Client, name: &str, side: u16) -> Result<Value> {
    client
        .call("sc_new_from_template", json!({"template": "blank", "output_name": name, "width": side, "height": side}))
}

/// A trigger that [`marks`] can tell from the others.
fn marked_trigger(mark: u64) -> Value {
    json!({
        "players": ["P1"],
        "conditions": [{"type": "elapsed_time", "seconds": mark}],
        "actions": [{"type": "set_resources", "player": "P1", "resource": "ore", "modifier": "add", "amount": 1}],
        "preserve": false,
    })
}

/// The arguments that add it to `map`.
fn add_marked(map: &str, mark: u64) -> Value {
    let mut arguments = marked_trigger(mark);
    arguments["map"] = map.into();
    arguments
}

/// The marks of a map's triggers, in order.
fn marks(client: &mut Client, map: &str) -> Result<Vec<u64>> {
    let mut marks = Vec::new();
    loop {
        let arguments = json!({"map": map, "format": "json", "offset": marks.len(), "limit": 1000});
        let page = client.call("sc_list_triggers", arguments)?;
        for trigger in page["triggers"].as_array().ok_or("no triggers are listed")? {
            marks.push(trigger["conditions"][0]["seconds"].as_u64().ok_or("a trigger has no mark")?);
        }
        if page["next_offset"].is_null() {
            return Ok(marks);
        }
    }
}

/// The bytes of all files below `folder`.
fn disk_use(folder: &Path) -> Result<u64> {
    let mut bytes = 0;
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        bytes += if entry.file_type()?.is_dir() { disk_use(&entry.path())? } else { entry.metadata()?.len() };
    }
    Ok(bytes)
}
