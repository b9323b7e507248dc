//! `diff` and `dump`.

use serde_json::json;

use crate::support::Sandbox;

/// `new.scx` is `old.scx` with one trigger.
fn two_maps() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.blank("old.scx");
    sandbox.write("new.scx", sandbox.read("old.scx"));
    let actions = json!([{"type": "display_text", "text": "Go<1B>[2J"}]);
    sandbox.edit("new.scx", "sc_add_trigger", &json!({"players": ["P1"], "conditions": [], "actions": actions}));
    sandbox
}

#[test]
fn the_exit_status_says_whether_maps_differ() {
    let sandbox = two_maps();
    assert_eq!(sandbox.run(&["diff", "old.scx", "old.scx"]).ok().stdout, "");
    sandbox.run(&["diff", "old.scx", "new.scx", "--only", "units,terrain"]).ok();
    let shown = sandbox.run(&["diff", "old.scx", "new.scx"]).exits(1).stdout;
    assert!(shown.starts_with("triggers: added trigger 0\n  + for Player 1") && !shown.contains('\x1B'), "{shown}");
    let changes = sandbox.run(&["diff", "--json", "new.scx", "old.scx"]).exits(1).json_lines();
    assert_eq!((changes.len(), &changes[0]["change"]), (1, &json!("removed")));
    sandbox.run(&["diff", "old.scx", "gone.scx"]).fails_with("gone.scx");
}

#[test]
fn a_dump_does_not_depend_on_the_file_name_and_grows_by_what_was_added() {
    let sandbox = two_maps();
    // Git passes a temporary copy under a name of its own.
    sandbox.write("git-blob-x1", sandbox.read("new.scx"));
    let [old, new, copy] = ["old.scx", "new.scx", "git-blob-x1"].map(|file| sandbox.run(&["dump", file]).ok().stdout);
    assert_eq!(new, copy);
    assert_eq!(new.strip_prefix(&old).unwrap().lines().count(), 2);
}
