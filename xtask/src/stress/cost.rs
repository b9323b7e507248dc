//! How the time of each call grows with the number of triggers. It is reported, never judged.

use std::fmt::Write;
use std::time::Instant;

use serde_json::{Value, json};

use super::{Trial, add_marked, marked_trigger, new_map};
use crate::Result;
use crate::client::{Client, Server};

const BATCH: u64 = 1000;

pub(super) fn run(trial: &Trial<'_>) -> Result<String> {
    let (sizes, adds): (&[u64], u64) = if trial.quick { (&[100, 1000], 50) } else { (&[1000, 10_000, 100_000], 1000) };
    let mut table =
        format!("milliseconds\n  triggers     build      save      open {adds:>5} adds    filter      lint  peak MiB");
    for &size in sizes {
        let (map, saved) = (format!("base{size}.scx"), format!("saved{size}.scx"));
        let Server { process, mut client } = Server::start(trial.binary, trial.folder)?;
        new_map(&mut client, &map, 128)?;
        let batch = |first: u64| {
            let triggers: Vec<_> = (first..size.min(first + BATCH)).map(marked_trigger).collect();
            json!({"map": map, "edits": [{"op": "insert", "triggers": triggers}]})
        };
        let build = time(&mut client, "sc_edit_triggers", (0..size).step_by(BATCH as usize).map(batch))?;
        let save = time(&mut client, "sc_save_map", [json!({"map": map, "output_name": saved})])?;
        let building_peak = process.peak_mib();
        drop(process);

        let Server { process, mut client } = Server::start(trial.binary, trial.folder)?;
        let open = time(&mut client, "sc_list_locations", [json!({"map": saved})])?;
        let add = time(&mut client, "sc_add_trigger", (0..adds).map(|mark| add_marked(&saved, size + mark)))?;
        let filter = time(&mut client, "sc_list_triggers", [json!({"map": saved, "type": "victory"})])?;
        let lint = time(&mut client, "sc_lint_map", [json!({"map": saved})])?;
        write!(table, "\n{size:>10}")?;
        [build, save, open, add, filter, lint].iter().try_for_each(|ms| write!(table, "{ms:>10.1}"))?;
        write!(table, "{:>10}", process.peak_mib().max(building_peak).map_or("?".into(), |peak| peak.to_string()))?;
    }
    Ok(table)
}

/// Milliseconds for all the calls.
fn time(client: &mut Client, tool: &str, calls: impl IntoIterator<Item = Value>) -> Result<f64> {
    let started = Instant::now();
    calls.into_iter().try_for_each(|arguments| client.call(tool, arguments).map(drop))?;
    Ok(started.elapsed().as_secs_f64() * 1000.0)
}
