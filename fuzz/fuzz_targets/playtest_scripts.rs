//! Any text as a playtest script, which is played if it can be read.

#![no_main]

use std::sync::LazyLock;

use star_edit_chk::Scenario;
use star_edit_playtest::{Options, Script, Simulator};

const STEPS: [&str; 20] = [
    r#"{"at": 3, "do": "move", "unit": "Marine", "count": 1, "from": "Base", "to": "Brücke"}"#,
    r#"{"at": 1.5, "do": "move", "player": "P1", "to": {"x": 640, "y": 320}, "force": true}"#,
    r#"{"at": 6, "do": "kill", "player": "P2", "unit": "Men", "count": 2, "killer": "P1"}"#,
    r#"{"at": 2, "do": "build", "unit": "Bunker", "count": 2, "location": "Base", "finished": false}"#,
    r#"{"at": 2, "do": "gather", "ore": 100}, {"at": 4, "do": "spend", "gas": 10}"#,
    r#"{"at": 2, "do": "rescue", "player": "P2", "rescuer": "P1"}"#,
    r#"{"at": 1, "do": "build", "unit": "Dropship"}, {"at": 2, "do": "load", "into": "Dropship"}, {"at": 3, "do": "unload"}"#,
    r#"{"at": 2, "do": "ally", "with": "P2", "status": "ally"}"#,
    r#"{"at": 2, "do": "leave", "player": "P1"}"#,
    r#"{"at": 2, "do": "skip", "note": "Esc"}"#,
    r#"{"do": "setup", "version": 1, "humans": ["P1"], "speed": "Normal", "seed": 4}"#,
    r#"{"expect": "victory", "player": "P1"}"#,
    r#"{"by": 4, "expect": "switch", "switch": "Gate", "state": "cleared"}"#,
    r#"{"at": 4, "expect": "text", "text": "across"}"#,
    r#"{"expect": "fired", "trigger": 0, "at_least": 1}"#,
    r#"{"expect": "units", "player": "Foes", "unit": "Any unit", "location": "Base", "exactly": 1}"#,
    r#"{"expect": "deaths", "unit": "Zergling", "at_most": 1}, {"expect": "kills", "exactly": 0}"#,
    r#"{"expect": "ore", "at_least": 5}"#,
    r#"{"expect": "score", "score": "Kills", "at_least": 5}"#,
    r#"{"expect": "countdown", "exactly": 0}"#,
];

static SCENARIO: LazyLock<Scenario<'static>> = LazyLock::new(|| {
    let mut map = star_edit_fuzz::MAP.clone();
    let text = r#"Trigger("Player 1"){ Conditions: Bring("Player 1", "Men", "Brücke", At least, 1);
        Actions: Display Text Message(Always Display, "We are across."); Set Switch("Gate", set); Wait(2000); Victory(); }"#;
    map.edit(|editor| editor.add_trigedit(text)).unwrap();
    map.scenario().clone()
});

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("playtest_scripts", STEPS.map(|step| format!("[{step}]"))), |file: &[u8]| {
    let Ok(script) = Script::parse(&String::from_utf8_lossy(file), &SCENARIO) else { return };
    _ = Simulator::new(&SCENARIO).play(&script, &Options::default().until(30));
});
