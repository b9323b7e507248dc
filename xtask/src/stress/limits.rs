//! Input past the limits, sent to a server that the system ends if it takes much memory or time.

use std::fs::{self, File};
use std::process::Command;

use serde_json::json;

use super::{Trial, add_marked, ensure, marks, new_map};
use crate::Result;
use crate::client::Server;

const MAP: &str = "base.scx";
const MEMORY_MIB: u32 = 400;

pub(super) fn run(trial: &Trial<'_>) -> Result<String> {
    if !cfg!(target_os = "linux") {
        return Ok("skipped: it needs Linux's ulimit -d".into());
    }
    let seconds = if trial.quick { 20 } else { 5 };
    let caps = [format!("-d {}", MEMORY_MIB * 1024), format!("-t {seconds}")];
    let mut server = Server::start_limited(trial.binary, trial.folder, &caps.each_ref().map(String::as_str))?;
    let client = &mut server.client;
    new_map(client, MAP, 64)?;
    client.call("sc_add_trigger", add_marked(MAP, 1))?;

    // These take no room on the disk.
    for name in ["huge.scx", "huge.wav", "huge.toml"] {
        File::create(trial.folder.join(name))?.set_len(8 << 30)?;
    }
    fs::write(trial.folder.join("bomb.scx"), bomb()?)?;
    let deep = (0..60).fold(json!([]), |inner, _| json!([inner]));
    let with_action = |action| json!({"map": MAP, "players": ["P1"], "conditions": [], "actions": [action]});
    let place = json!({"op": "place", "unit": "Terran Marine", "player": "P1", "x": 900, "y": 900, "count": u32::MAX});
    let calls = [
        ("sc_describe_map", json!({"map": "huge.scx"}), "MiB"),
        ("sc_describe_map", json!({"map": "bomb.scx"}), "limit"),
        ("sc_embed_wav", json!({"map": MAP, "wav_filename": "huge.wav"}), "MiB"),
        ("sc_build_campaign", json!({"campaign": "huge.toml"}), "MiB"),
        ("sc_build_campaign", json!({"source": format!("a = {}", "[".repeat(100_000))}), ""),
        ("sc_new_from_template", json!({"template": "blank", "output_name": "b", "width": 60_000}), "256"),
        ("sc_edit_triggers", json!({"map": MAP, "edits": vec![json!({}); 100_001]}), "100000"),
        ("sc_edit_triggers", json!({"map": MAP, "edits": deep}), "nest"),
        ("sc_edit_triggers", json!({"map": MAP, "edits": [{"op": "remove", "index": 0, "count": u32::MAX}]}), ""),
        ("sc_add_trigger", with_action(json!({"type": "display_text", "text": "x".repeat(2 << 20)})), "limit"),
        ("sc_add_trigger", with_action(json!({"type": "center_view", "location": "x".repeat(2 << 20)})), "location"),
        ("sc_edit_units", json!({"map": MAP, "edits": [place]}), "count"),
        ("sc_playtest", json!({"map": MAP, "until_seconds": 1_000_000_000}), "until_seconds"),
    ];
    for (tool, arguments, cause) in &calls {
        let message = client.refusal(tool, arguments.clone()).map_err(|error| format!("{tool}: {error}"))?;
        ensure(message.contains(cause) && message.len() < 8 << 10, || format!("{tool} said {message:.300}"))?;
    }
    ensure(marks(client, MAP)? == [1], || "a refused call changed the map".into())?;
    endless_export_is_refused(trial)?;
    Ok(format!(
        "{} calls refused in words, within {MEMORY_MIB} MiB and {seconds} s of processor time in all",
        calls.len()
    ))
}

/// 200 triggers whose actions all show one long string, and so spell out 384 MB.
fn endless_export_is_refused(trial: &Trial<'_>) -> Result {
    let strings = [&[1, 0, 4, 0][..], &[b'x'; 30_000], &[0]].concat();
    let mut display_text = [0; 32];
    (display_text[4], display_text[26]) = (1, 9);
    let trigger = [&[0; 320][..], &display_text.repeat(64), &[0; 32]].concat();
    fs::write(trial.folder.join("wordy.chk"), scenario(&strings, &trigger.repeat(200))?)?;
    let export = ["triggers", "export", "wordy.chk", "--out", "wordy.txt"];
    let output = Command::new(trial.binary).args(export).current_dir(trial.folder).output()?;
    let message = String::from_utf8_lossy(&output.stderr);
    let refused = !output.status.success() && message.contains("256 MiB") && !trial.folder.join("wordy.txt").exists();
    ensure(refused, || format!("the export of wordy.chk said {message:.300}"))
}

/// A scenario of 64 KB whose strings all overlap, and so spell out 512 MB.
fn bomb() -> Result<Vec<u8>> {
    const COUNT: u16 = 16_000;
    let offsets = (2 + 2 * COUNT).to_le_bytes().repeat(COUNT.into());
    scenario(&[&COUNT.to_le_bytes()[..], &offsets, &[b'x'; 32_000], &[0]].concat(), &[])
}

fn scenario(strings: &[u8], triggers: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let sections = [(b"VER ", &[205, 0][..]), (b"DIM ", &[64, 0, 64, 0]), (b"STR ", strings), (b"TRIG", triggers)];
    for (tag, content) in sections {
        bytes.extend([tag, &u32::try_from(content.len())?.to_le_bytes(), content].concat());
    }
    Ok(bytes)
}
