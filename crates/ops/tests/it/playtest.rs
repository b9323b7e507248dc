//! `sc_playtest`, and its pages in the manual.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Session;

const MISSION: &str = r#"
Trigger("P1"){ Conditions: Always(); Actions: Create Unit("P1", "Marine", 4, "Anywhere"); Create Unit("P2", "Zergling", 2, "Anywhere"); }
Trigger("P1"){ Conditions: Command("P2", "Men", At most, 0); Actions: Victory(); }
Trigger("P1"){ Conditions: Command("P1", "Men", At most, 0); Actions: Defeat(); }"#;

fn with_triggers(text: &str) -> Session {
    let session = Session::blank();
    session.ok("sc_edit_triggers", json!({"edits": [{"op": "insert", "text": text}]}));
    session
}

#[test]
fn a_script_gives_an_outcome_a_timeline_and_what_never_fired() {
    let result =
        with_triggers(MISSION).ok("sc_playtest", json!({"script": [{"at": 10, "do": "kill", "player": "P2"}]}));
    assert_eq!(
        (&result["outcome"], &result["decided_by"], &result["passed"]),
        (&json!("victory"), &json!(1), &json!(true))
    );
    let victory = &result["timeline"][3];
    assert_eq!(
        ["frame", "player", "trigger", "action"].map(|key| &victory[key]),
        [&json!(188), &json!("PLAYER_1"), &json!(1), &json!("victory")]
    );
    assert_eq!((&result["never_fired"][0]["trigger"], &result["never_fired"][0]["actual"]), (&json!(2), &json!(4)));
    assert!(result["assumptions"][0].as_str().unwrap().contains("no combat"));
}

#[test]
fn the_script_of_each_ending_replays_as_it_is() {
    let session = with_triggers(MISSION);
    let result = session.ok("sc_playtest", json!({"search": true}));
    assert_eq!((&result["reached"], &result["idle"]["outcome"]), (&json!(2), &json!("none")));
    for ending in result["endings"].as_array().unwrap() {
        let script = &ending["script"];
        for script in [script.clone(), script.to_string().into(), json!({"version": 1, "events": script})] {
            let replay = session.ok("sc_playtest", json!({"script": script}));
            assert_eq!((&replay["outcome"], &replay["passed"]), (&ending["kind"], &json!(true)));
        }
    }
}

#[test]
fn results_stay_small_and_the_timeline_is_paged() {
    let noisy = r#"Trigger("P1"){ Conditions: Always(); Actions: Display Text Message(Always Display, "Hello"); }
        Trigger("P1"){ Conditions: Never(); Actions: Victory(); }"#;
    let session = with_triggers(&noisy.repeat(300));
    let first = session.ok("sc_playtest", json!({}));
    assert!(format!("{first:#}").len() < 20 * 1024);
    assert_eq!((&first["total"], &first["never_fired_total"]), (&json!(300), &json!(300)));
    let next = session.ok("sc_playtest", json!({"offset": first["next_offset"]}));
    assert_eq!(next["timeline"][0]["trigger"], 2 * first["next_offset"].as_u64().unwrap());
    let one = session.ok("sc_playtest", json!({"why_not": [598, 599]}));
    assert_eq!((&one["total"], &one["why_not"][1]["reason"]), (&json!(1), &json!("Never() is never true")));
}

#[test]
fn wrong_arguments_name_their_place() {
    let session = with_triggers(MISSION);
    for (arguments, message) in [
        (json!({"script": [{"do": "kill", "player": "P2", "unit": "Zerglin"}]}), "script[0].unit"),
        (json!({"until_seconds": 86_401}), "until_seconds"),
        (json!({"humans": "P2"}), "not a Human slot"),
        (json!({"speed": "warp"}), "speed: \"warp\" is no speed"),
        (json!({"why_not": 3}), "why_not: there is no trigger 3"),
        (json!({"search": true, "script": [{"do": "skip"}]}), "writes its own scripts"),
    ] {
        let refusal = session.refused("sc_playtest", arguments);
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn the_manuals_example_says_what_the_manual_quotes() {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/playtest.md")).unwrap();
    let blocks =
        |language: &'static str| page.split(language).skip(1).map(|rest| rest.split("```").next().unwrap().trim());
    let session = Session::empty();
    let run = |line: &str| {
        let call: Value = serde_json::from_str(line).unwrap();
        session.ok(call["tool"].as_str().unwrap(), call["arguments"].clone())
    };
    let results: Vec<Value> = blocks("```jsonl").flat_map(str::lines).map(run).collect();
    let said = [&results[2]["endings"][0]["reason"], &results[3]["never_fired"][0]["reason"]];
    assert_eq!(said.map(|reason| reason.as_str().unwrap())[..], blocks("```text").collect::<Vec<_>>());
}

#[test]
fn the_page_on_scripts_is_the_guide() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference/playtest-scripts.md");
    let head = "# Playtest scripts\n\n<!-- Generated: UPDATE_DOCS=1 cargo test -p star-edit-ops playtest -->\n\n";
    let page = format!("{head}{}", star_edit_playtest::SCRIPT_GUIDE);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap().replace("\r\n", "\n"), page, "run with UPDATE_DOCS=1");
}

#[test]
fn a_script_may_ask_for_a_counter_by_its_name() {
    let session = with_triggers(MISSION);
    let count = json!({"type": "set_deaths", "player": "P1", "counter": "Quest", "amount": 3});
    session.ok("sc_add_trigger", json!({"players": ["P1"], "conditions": [], "actions": [count]}));
    for (amount, passed) in [(3, true), (4, false)] {
        let script = json!([{"at": 10, "expect": "deaths", "counter": "Quest", "exactly": amount}]);
        assert_eq!(session.ok("sc_playtest", json!({"script": script}))["passed"], passed);
    }
}

#[test]
fn a_playtest_that_is_out_of_time_answers_with_what_it_has() {
    // Random switches keep a day of play from settling into a loop that could be skipped.
    let tosses = r#"Set Switch("Coin", randomize);"#.repeat(60);
    let busy = format!(r#"Trigger("All players"){{ Conditions: Always(); Actions: {tosses} Preserve Trigger(); }}"#);
    let session = with_triggers(&format!("{MISSION}{}", busy.repeat(20)));
    let context = star_edit_ops::Context::new().answer_by(std::time::Instant::now());
    for search in [false, true] {
        let arguments = json!({"map": crate::support::MAP, "until_seconds": 86_400, "search": search});
        let answer = session.workspace.answer("sc_playtest", arguments, &context).unwrap();
        assert_eq!(answer.output.json().unwrap()["interrupted"], true);
        assert!(answer.notes[0].contains("time for an answer ran out"), "{:?}", answer.notes);
    }
}
