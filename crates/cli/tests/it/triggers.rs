//! `triggers export` and `triggers import`.

use crate::support::Sandbox;

const TEXT: &str = "\
Trigger(\"Player 1\"){
Conditions:
\tSwitch(\"Tür offen\", set);

Actions:
\tDisplay Text Message(Always Display, \"<04>Grüße für später\");
}

Briefing(\"All players\"){
\tMission Objectives(\"Hold.\");
}
";

#[test]
fn text_in_any_encoding_is_imported_and_exported_again() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let windows = TEXT.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let western = windows.chars().map(|character| character as u8).collect();
    for bytes in [TEXT.into(), format!("\u{FEFF}{windows}").into_bytes(), utf16, western] {
        sandbox.write("t.txt", bytes);
        let result = sandbox.run(&["triggers", "import", "a.scx", "t.txt", "--out", "b.scx", "--json"]).ok().json();
        assert_eq!((&result["trigger_count"], &result["briefing_count"]), (&1.into(), &1.into()));
        assert_eq!(sandbox.run(&["triggers", "export", "b.scx"]).ok().stdout, TEXT);
    }
    sandbox.run(&["triggers", "import", "b.scx", "t.txt", "--in-place", "--append"]).ok();
    sandbox.run(&["triggers", "export", "b.scx", "--out", "twice.txt"]).ok();
    assert_eq!(String::from_utf8(sandbox.read("twice.txt")).unwrap().matches("Conditions:").count(), 2);
}

#[test]
fn nothing_is_written_unless_it_is_asked_for_and_correct() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.write("good.txt", TEXT);
    sandbox.write("bad.txt", TEXT.replace("set)", "sett)").replace("Objectives", "Objective"));
    let before = sandbox.read("a.scx");
    sandbox.run(&["triggers", "import", "a.scx", "good.txt"]).fails_with("--in-place");
    sandbox.run(&["triggers", "import", "a.scx", "good.txt", "--check"]).ok();
    let refused = sandbox.run(&["triggers", "import", "a.scx", "bad.txt", "--in-place"]);
    refused.fails_with("bad.txt: line 3, column 22").fails_with("line 10, column 2");
    sandbox.run(&["triggers", "export", "a.scx", "--out", "a.scx"]).fails_with("the map itself");
    assert!(sandbox.read("a.scx") == before);
}

#[test]
fn a_text_without_triggers_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.write("empty.txt", "// nothing yet");
    sandbox.run(&["triggers", "import", "a.scx", "empty.txt", "--out", "b.scx"]).fails_with("no Trigger or Briefing");
    assert!(!sandbox.path("b.scx").exists());
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overridden() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.write("t.txt", b"Trigger(\"P1\"){Conditions: Always(); Actions: Comment(\"\xAFo\xB3nierze\");}");
    let import = ["triggers", "import", "a.scx", "t.txt", "--in-place"];
    assert!(sandbox.run(&import).ok().stderr.contains("--encoding"));
    assert_eq!(sandbox.run(&[&import[..], &["--encoding", "cp1250"]].concat()).ok().stderr, "");
    assert!(sandbox.run(&["triggers", "export", "a.scx"]).ok().stdout.contains("Żołnierze"));
}

#[test]
fn an_editor_gets_one_list_at_a_time_in_its_own_spelling() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.write("t.txt", TEXT);
    sandbox.run(&["triggers", "import", "a.scx", "t.txt", "--in-place"]).ok();
    let triggers = sandbox.run(&["triggers", "export", "a.scx", "--editor", "chkdraft"]).ok();
    assert!(triggers.stdout.contains(r"\x04Gr") && !triggers.stdout.contains("Hold."), "{}", triggers.stdout);
    assert!(triggers.stderr.contains("--briefing"));
    let briefing = sandbox.run(&["triggers", "export", "a.scx", "--editor", "ScmDraft", "--briefing"]).ok();
    assert!(briefing.stdout.contains("Hold.") && !briefing.stdout.contains("Trigger("), "{}", briefing.stdout);
}
