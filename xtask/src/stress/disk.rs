//! Writes that the system cuts short, as it does on a full disk.

use std::fs;

use serde_json::json;

use super::{Trial, add_marked, ensure, marks, new_map};
use crate::Result;
use crate::client::Server;

const MAP: &str = "base.scx";

pub(super) fn run(trial: &Trial<'_>) -> Result<String> {
    if !cfg!(unix) {
        return Ok("skipped: it needs ulimit".into());
    }
    new_map(&mut Server::start(trial.binary, trial.folder)?.client, MAP, 64)?;
    let original = fs::read(trial.folder.join(MAP))?;

    // No file may grow past one block.
    let mut server = Server::start_limited(trial.binary, trial.folder, &["-f 1"])?;
    let client = &mut server.client;
    let refusals = [
        client.refusal("sc_save_map", json!({"map": MAP, "output_name": MAP, "overwrite": true}))?,
        client.refusal("sc_save_map", json!({"map": MAP, "output_name": "new.scx"}))?,
        client.refusal("sc_new_from_template", json!({"template": "blank", "output_name": MAP, "overwrite": true}))?,
        client.refusal("sc_add_trigger", add_marked(MAP, 1))?,
    ];
    ensure(refusals.iter().all(|message| message.contains("no room")), || format!("{refusals:?}"))?;
    ensure(marks(client, MAP)?.is_empty(), || "a refused edit was kept".into())?;
    ensure(fs::read(trial.folder.join(MAP))? == original, || "a refused save changed the file".into())?;
    let mut names = fs::read_dir(trial.folder)?.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>>>()?;
    names.retain(|name| name != ".star-edit");
    ensure(names == [MAP], || format!("the folder holds {names:?}"))?;

    // Now the draft runs out of room in the middle of an edit.
    server = Server::start_limited(trial.binary, trial.folder, &["-f 200"])?;
    let mut acknowledged = Vec::new();
    for mark in 0..10_000 {
        match server.client.try_call("sc_add_trigger", add_marked(MAP, mark))? {
            Ok(_) => acknowledged.push(mark),
            Err(_) => break,
        }
    }
    ensure((1..10_000).contains(&acknowledged.len()), || format!("{} edits fitted", acknowledged.len()))?;
    ensure(marks(&mut server.client, MAP)? == acknowledged, || "the refused edit was kept".into())?;
    drop(server);
    let mut server = Server::start(trial.binary, trial.folder)?;
    server.client.call("sc_undo", json!({"map": MAP, "restore_draft": true}))?;
    ensure(marks(&mut server.client, MAP)? == acknowledged, || "acknowledged edits were lost".into())?;
    Ok(format!(
        "{} refused writes left the file whole and no litter; a draft that ran out of room kept its {} edits",
        refusals.len(),
        acknowledged.len()
    ))
}
