use serde_json::json;

use crate::support::Sandbox;

/// `broken.scx` cannot be won, and `loose.scx` has warnings only.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.blank("broken.scx");
    sandbox.blank("loose.scx");
    let victory = json!({"players": ["P1"], "preserve": false, "conditions": [{"type": "elapsed_time", "seconds": 90}], "actions": [{"type": "victory"}]});
    sandbox.edit("loose.scx", "sc_add_trigger", &victory);
    sandbox
}

#[test]
fn errors_fail_and_warnings_do_only_when_strict() {
    let sandbox = sandbox();
    let run = sandbox.run(&["lint", "broken.scx"]).exits(1);
    assert!(
        run.stdout.starts_with("broken.scx: 1 error, 2 warnings\nerror[no-victory]: the mission cannot be won"),
        "{}",
        run.stdout
    );
    sandbox.run(&["lint", "loose.scx"]).ok();
    sandbox.run(&["lint", "--strict", "loose.scx"]).exits(1);
    sandbox.run(&["lint", "--strict", "--allow", "no-defeat,no-objectives", "loose.scx"]).ok();
    sandbox.run(&["lint", "--kind", "MELEE", "broken.scx"]).ok();
}

#[test]
fn many_files_give_a_line_each_and_a_bad_one_does_not_stop_the_rest() {
    let sandbox = sandbox();
    sandbox.write("junk.scx", "no map");
    let lines = sandbox
        .run(&["lint", "--json", "--severity", "error", "broken.scx", "junk.scx", "loose.scx"])
        .exits(2)
        .json_lines();
    assert_eq!(lines[0]["findings"][0]["rule"], "no-victory");
    assert!(lines[1]["error"].is_string());
    assert_eq!(
        (&lines[2]["file"], &lines[2]["warnings"], &lines[2]["findings"]),
        (&json!("loose.scx"), &json!(2), &json!([]))
    );
}

#[test]
fn a_misspelt_rule_is_refused_with_the_nearest() {
    sandbox().run(&["lint", "--rule", "no-victry", "broken.scx"]).fails_with("no-victory");
}
