//! `call`, with one tool and with a script.

use serde_json::json;

use crate::support::{Run, Sandbox};

const SCRIPT: &str = r#"# A map with one location
{"tool": "sc_new_from_template", "arguments": {"template": "blank", "output_name": "a.scx", "overwrite": true}}
{"tool": "sc_create_location", "arguments": {"map": "a.scx", "name": "Brücke", "center_x": 500, "center_y": 500}}
{"tool": "sc_save_map", "arguments": {"map": "a.scx", "output_name": "b.scx", "overwrite": true}}
"#;

fn locations(sandbox: &Sandbox, map: &str) -> String {
    sandbox.run(&["call", "sc_list_locations", &format!("map={map}")]).ok().json()["locations"].to_string()
}

#[test]
fn arguments_are_json_or_pairs() {
    let sandbox = Sandbox::new();
    ["a.scx", "b.scx", "c.scx"].iter().for_each(|name| sandbox.write(name, ""));
    for words in [&[r#"{"offset": 1, "limit": 1}"#][..], &["offset=1", "limit=1"], &[r#"{"offset": 1}"#, "limit=1"]] {
        assert_eq!(sandbox.run(&[&["call", "list-maps"], words].concat()).ok().json()["maps"], json!(["b.scx"]));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.run(&["call", "sc_list_map"]).fails_with("sc_list_maps");
    sandbox.run(&["call", "sc_list_maps", "limit=many"]).fails_with("sc_list_maps: limit");
    sandbox.run(&["call", "sc_list_maps", "{limit: 1}"]).fails_with("KEY=VALUE");
    sandbox.run(&["call", "sc_list_maps", "--save", "a"]).fails_with("names a map");
    sandbox.run(&["call", "--script", "absent.jsonl"]).fails_with("absent.jsonl");
    let refused = sandbox.run(&["call", "sc_list_maps", "limit=many", "--json"]).exits(2);
    assert!(refused.json()["error"].as_str().unwrap().contains("limit"));
}

#[test]
fn an_edit_is_saved_or_the_user_is_told() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let edit = ["call", "sc_create_location", "map=a.scx", "name=Gate", "center_x=500", "center_y=500"];
    assert!(sandbox.run(&edit).ok().stderr.contains("edits to a.scx are not saved"));
    assert!(!locations(&sandbox, "a.scx").contains("Gate"));
    assert!(!sandbox.run(&[&edit[..], &["--save", "a.scx"]].concat()).ok().stderr.contains("not saved"));
    assert!(locations(&sandbox, "a.scx").contains("Gate"));
}

#[test]
fn a_script_gives_the_same_map_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let report = Run::of(&mut sandbox.command(&["call", "--script", "-"]), SCRIPT.as_bytes()).ok();
    assert!(report.stdout.trim_end().ends_with("b.scx"), "{report:?}");
    assert!(locations(&sandbox, "b.scx").contains("Brücke"));
    let expected = sandbox.read("b.scx");

    let notepad = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
    let utf_16 = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252 = SCRIPT.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    for saved in [notepad.into_bytes(), utf_16, windows_1252] {
        sandbox.write("b.scx", "");
        sandbox.write("script.jsonl", saved);
        sandbox.run(&["call", "--script", "script.jsonl"]).ok();
        assert!(sandbox.read("b.scx") == expected);
    }
}

#[test]
fn a_script_with_a_slip_runs_none_of_its_calls() {
    let sandbox = Sandbox::new();
    for (last_line, complaint) in
        [("{\"tool\": ", "line 5: this is not JSON"), (r#"{"tool": "x"}"#, "line 5: there is no tool")]
    {
        sandbox.write("script.jsonl", format!("{SCRIPT}{last_line}"));
        sandbox.run(&["call", "--script", "script.jsonl"]).fails_with(complaint);
        assert!(!sandbox.path("a.scx").exists());
    }
}

#[test]
fn a_script_stops_at_the_first_refusal() {
    let sandbox = Sandbox::new();
    sandbox.write("script.jsonl", SCRIPT.replace("center_x", "centre_x"));
    let run = sandbox.run(&["call", "--script", "script.jsonl", "--json"]).fails_with("script.jsonl: line 3: ");
    let [made, refused] = &run.json_lines()[..] else { panic!("{run:?}") };
    assert_eq!((&made["line"], &made["result"]["map"]), (&json!(2), &json!("a.scx")));
    assert!(refused["error"].as_str().unwrap().contains("center_x"));
    assert!(!sandbox.path("b.scx").exists());
}

#[test]
fn a_script_runs_to_its_end_when_nobody_reads_its_output() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(sandbox.command(&["call", "--script", "-"]).stdout(writer), SCRIPT.as_bytes()).ok();
    assert!(sandbox.path("b.scx").exists());
}

#[test]
fn a_picture_goes_to_a_file_unless_writing_is_forbidden() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let preview = ["call", "sc_preview_map", "map=a.scx", "size=400", "--image", "a.png"];
    sandbox.run(&[&preview[..], &["--read-only"]].concat()).fails_with("--read-only");
    assert!(sandbox.run(&preview).ok().json()["caption"].is_string());
    assert!(sandbox.read("a.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_tool_is_shown_with_its_arguments() {
    let shown = Sandbox::new().run(&["tools", "sc_create_location"]).ok().stdout;
    assert!(shown.contains("\n  map (string, required)"), "{shown}");
}

#[test]
fn a_script_with_unsaved_edits_is_given_only_the_advice_that_works() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.write("s.jsonl", r#"{"tool": "sc_set_settings", "arguments": {"map": "a.scx", "title": "Dusk"}}"#);
    let advice = sandbox.run(&["call", "--script", "s.jsonl"]).ok().stderr;
    assert!(advice.contains("sc_save_map") && !advice.contains("--save"), "{advice}");
}
