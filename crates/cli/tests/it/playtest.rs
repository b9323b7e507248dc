use serde_json::json;

use crate::support::Sandbox;

const WIN: &str =
    "[\r\n{\"at\": 9, \"do\": \"kill\", \"player\": \"P2\", \"note\": \"Größe\"},\r\n{\"expect\": \"victory\"}]";

fn mission(victory: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let text = format!(
        r#"Trigger("P1"){{ Conditions: Always(); Actions: Create Unit("P1", "Marine", 1, "Anywhere"); Create Unit("P2", "Drone", 1, "Anywhere"); }}
        Trigger("P1"){{ Conditions: {victory}; Actions: Victory(); }}
        Trigger("P1"){{ Conditions: Never(); Actions: Defeat(); }}"#
    );
    sandbox.edit("a.scx", "sc_edit_triggers", &json!({"edits": [{"op": "insert", "text": text}]}));
    sandbox
}

fn winnable() -> Sandbox {
    mission(r#"Command("P2", "Men", At most, 0)"#)
}

#[test]
fn a_script_passes_however_its_file_was_saved() {
    let sandbox = winnable();
    let utf_16 = format!("\u{feff}{WIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let western = WIN.chars().map(|letter| letter as u8).collect();
    for bytes in [WIN.into(), format!("\u{feff}{WIN}").into_bytes(), utf_16, western] {
        sandbox.write("win.json", bytes);
        let run = sandbox.run(&["playtest", "a.scx", "--script", "win.json"]).ok();
        assert!(
            run.stdout.contains("victory by trigger 1") && run.stdout.contains("1 of 1 assertions held"),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn a_script_that_fails_is_status_1_and_one_that_cannot_be_read_is_2() {
    let sandbox = mission(r#"Opponents("P1", At most, 0)"#);
    sandbox.write("win.json", WIN);
    let run = sandbox.run(&["playtest", "a.scx", "--script", "win.json"]).exits(1);
    assert!(run.stdout.contains("is false: it is 1") && run.stdout.contains("problem: script[1]"), "{}", run.stdout);
    sandbox.write("win.json", "[{");
    sandbox.run(&["playtest", "a.scx", "--script", "win.json"]).fails_with("not JSON");
}

#[test]
fn a_search_fails_without_a_victory_and_strictly_without_every_ending() {
    let sandbox = winnable();
    assert!(sandbox.run(&["playtest", "a.scx", "--search"]).ok().stdout.contains("Player 1 kills all Men of Player 2"));
    let strict = sandbox.run(&["playtest", "a.scx", "--search", "--strict", "--json"]).exits(1);
    assert_eq!(strict.json()["endings"][1]["verdict"], "unreachable");
    assert!(mission("Never()").run(&["playtest", "a.scx", "--search"]).exits(1).stdout.contains("cannot be won"));
}

#[test]
fn an_eud_map_is_not_called_unwinnable() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.run(&["playtest", "--search", "a.scx"]).exits(1);
    let text = r#"Trigger("P1"){Conditions: Always(); Actions: MemoryAddr(0x58D700, Set To, 3);}"#;
    sandbox.edit("a.scx", "sc_edit_triggers", &serde_json::json!({"edits": [{"op": "insert", "text": text}]}));
    assert!(sandbox.run(&["playtest", "--search", "a.scx"]).ok().stdout.contains("EUD is not simulated"));
}
