//! Rounds of opening, editing and saving over many maps.

use serde_json::json;

use super::{Trial, add_marked, disk_use, ensure, marks, new_map};
use crate::Result;
use crate::client::Server;

const MOST_MIB: u64 = 150;

pub(super) fn run(trial: &Trial<'_>) -> Result<String> {
    let (rounds, maps) = if trial.quick { (32, 16) } else { (1000, 50) };
    let Server { process, mut client } = Server::start(trial.binary, trial.folder)?;
    let name = |round: u64| format!("base{}.scx", round % maps);
    (0..maps).try_for_each(|map| new_map(&mut client, &name(map), 256).map(drop))?;
    for round in 0..rounds {
        let map = name(round);
        client.call("sc_describe_map", json!({"map": map}))?;
        client.call("sc_add_trigger", add_marked(&map, round))?;
        client.call("sc_save_map", json!({"map": map, "output_name": format!("saved-{map}"), "overwrite": true}))?;
    }
    // The bases were never saved over, so their edits outlasted eviction only through their drafts.
    for map in 0..maps {
        let expected: Vec<u64> = (map..rounds).step_by(maps as usize).collect();
        ensure(marks(&mut client, &name(map))? == expected, || format!("{} lost edits", name(map)))?;
    }
    let Some(peak) = process.peak_mib() else { return Ok("no edit was lost; this system tells no peak".into()) };
    ensure(peak < MOST_MIB, || format!("the peak of {peak} MiB is not under {MOST_MIB}"))?;
    let disk = disk_use(trial.folder)? >> 20;
    Ok(format!("{peak} MiB at the peak of {rounds} rounds over {maps} maps of 256 x 256; {disk} MiB on disk"))
}
