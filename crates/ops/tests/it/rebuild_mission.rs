//! A real mission's story, made again through the tools.

use serde_json::{Value, json};

use crate::edit_triggers::listed;
use crate::support::Session;

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn a_mission_is_rebuilt_on_a_stripped_map_without_a_difference_in_meaning() {
    let folder = std::path::PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS is set"));
    let session = Session::with_file(&std::fs::read(folder.join("chk/campaign-terran-03.chk")).unwrap());
    let [triggers, briefing] =
        [false, true].map(|briefing| listed(&session, json!({"format": "json", "briefing": briefing})));
    let story = json!([triggers, briefing]).to_string();
    assert!(story.contains("\"transmission\"") && story.contains("\"show_portrait\""));
    assert!(!story.contains("\"raw\""), "everything is said in named keys");

    for briefing in [false, true] {
        session.ok("sc_clear_triggers", json!({"briefing": briefing}));
    }
    session.ok("sc_save_map", json!({"output_name": "stripped.scx"}));
    let differences =
        || session.ok("sc_diff_maps", json!({"map": "stripped.scx", "other": crate::support::MAP}))["total"].clone();
    session.ok("sc_reset_map", json!({}));
    assert_eq!(differences(), triggers.len() + briefing.len());

    for mut trigger in triggers {
        trigger["map"] = json!("stripped.scx");
        session.ok("sc_add_trigger", trigger);
    }
    let edits = json!([{"op": "insert", "triggers": Value::from(briefing)}]);
    session.ok("sc_edit_triggers", json!({"map": "stripped.scx", "briefing": true, "edits": edits}));
    session.ok("sc_save_map", json!({"map": "stripped.scx", "output_name": "stripped.scx", "overwrite": true}));
    session.ok("sc_reset_map", json!({"map": "stripped.scx"}));
    assert_eq!(differences(), 0);
}
