//! `sc_edit_triggers`, `sc_list_triggers` and `sc_set_briefing`.

use serde_json::{Value, json};
use star_edit_ops::{Import, MAX_TRIGGER_EDITS};

use crate::add_trigger::{doing, with_locations};
use crate::support::{MAP, Session};

const EDIT: &str = "sc_edit_triggers";
const LIST: &str = "sc_list_triggers";

fn labelled(labels: &str) -> Value {
    labels.chars().map(|label| doing(json!([{"type": "comment", "text": label}]))).collect()
}

fn with_labels(labels: &str) -> Session {
    let session = Session::blank();
    session.ok(EDIT, json!({"edits": [{"op": "insert", "triggers": labelled(labels)}]}));
    session
}

/// Follows `next_offset` to the end, and gives each page.
pub(crate) fn pages(session: &Session, mut arguments: Value) -> Vec<Value> {
    let mut pages = vec![session.ok(LIST, arguments.clone())];
    while let Some(next) = pages.last().unwrap().get("next_offset") {
        arguments["offset"] = next.clone();
        pages.push(session.ok(LIST, arguments.clone()));
    }
    pages
}

pub(crate) fn listed(session: &Session, arguments: Value) -> Vec<Value> {
    pages(session, arguments).iter().flat_map(|page| page["triggers"].as_array().unwrap().clone()).collect()
}

fn labels(session: &Session) -> String {
    listed(session, json!({"format": "json"}))
        .iter()
        .map(|trigger| trigger["actions"][0]["text"].as_str().unwrap())
        .collect()
}

#[test]
fn edits_apply_in_order() {
    let text = "Trigger(P1){ Actions: Comment(\"x\"); }";
    for (edits, expected) in [
        (json!([{"op": "insert", "text": text}]), "abcdex"),
        (json!([{"op": "insert", "index": 0, "triggers": labelled("xy")}]), "xyabcde"),
        (json!([{"op": "replace", "index": 1, "triggers": labelled("xy")}]), "axycde"),
        (json!([{"op": "replace", "index": 1, "count": 3, "text": text}]), "axe"),
        (json!([{"op": "move", "index": 0, "count": 2, "to": 3}]), "cdeab"),
        (json!([{"op": "move", "index": 4, "to": 0}]), "eabcd"),
        (json!([{"op": "remove", "index": 0, "count": 2}, {"op": "remove", "index": 1}]), "ce"),
    ] {
        let session = with_labels("abcde");
        assert_eq!(session.ok(EDIT, json!({"edits": edits}))["trigger_count"], expected.len());
        assert_eq!(labels(&session), expected);
        session.ok("sc_undo", json!({}));
        assert_eq!(labels(&session), "abcde");
    }
}

#[test]
fn one_bad_edit_refuses_the_whole_batch() {
    let session = with_labels("ab");
    let good = json!({"op": "replace", "index": 0, "text": "Trigger(P1){ Actions: Set Switch(\"new\", set); Comment(\"new text\"); }"});
    let bad_entry = json!([doing(json!([{"type": "wait"}])), doing(json!([{"type": "victry"}]))]);
    for (edit, expected) in [
        (json!({"op": "remove"}), "edits[1].index: this key is required"),
        (json!({"op": "remove", "index": 1, "count": 2}), "edits[1].count: from index 1 on there are only 1"),
        (json!({"op": "remove", "index": 0, "count": 0}), "edits[1].count"),
        (json!({"op": "remove", "index": 0, "action": 0}), "edits[1].action: \"remove\" does not take this key"),
        (json!({"op": "insert", "index": 3, "triggers": []}), "edits[1].index: use 0 to 2"),
        (json!({"op": "insert"}), "give either triggers or text"),
        (json!({"op": "insert", "triggers": bad_entry}), "\ntriggers[1].actions[0].type: unknown action \"victry\""),
        (json!({"op": "insert", "text": "Trigger(P1){\nActions: Wait(); }"}), "edits[1].text: line 2, column 10"),
        (json!({"op": "insert", "index": 0, "text": "Briefing(P1){}"}), "briefing: true"),
        (
            json!({"op": "move", "index": 0, "to": 2}),
            "edits[1].to: give the index that the first has afterwards, from 0 to 1",
        ),
        (json!({"op": "disable", "index": 1, "action": 1}), "edits[1].action: the trigger has 1 actions"),
        (json!({"op": "hyper", "player": "P7"}), "need an owner who is in the game"),
        (json!({"op": "remov", "index": 0}), "did you mean \"remove\""),
    ] {
        let message = session.refused(EDIT, json!({"edits": [good, edit]}));
        assert!(message.contains(expected), "{message}");
    }
    assert!(session.refused(EDIT, json!({"edits": [good], "expected_revision": 99})).contains("revision"));
    assert!(
        session
            .refused(EDIT, json!({"edits": vec![json!({"op": "hyper"}); MAX_TRIGGER_EDITS + 1]}))
            .contains("at most")
    );
}

#[test]
fn disabling_and_enabling_touch_one_bit() {
    let session = with_labels("ab");
    session.ok("sc_set_briefing", json!({"objectives": "Win."}));
    let before = session.bytes();
    for (mut edit, briefing, detail) in [
        (json!({"index": 0}), false, "trigger: disabled"),
        (json!({"index": 0, "condition": 0}), false, "conditions[0]: disabled"),
        (json!({"index": 0, "action": 0}), false, "actions[0]: disabled"),
        (json!({"index": 0}), true, "actions[0]: disabled"),
    ] {
        edit["op"] = json!("disable");
        session.ok(EDIT, json!({"edits": [edit], "briefing": briefing}));
        assert_eq!(listed(&session, json!({"briefing": briefing}))[0]["details"], json!([detail]));
        assert_eq!(before.iter().zip(session.bytes()).map(|(old, new)| (old ^ new).count_ones()).sum::<u32>(), 1);
        edit["op"] = json!("enable");
        session.ok(EDIT, json!({"edits": [edit], "briefing": briefing}));
        assert!(session.bytes() == before);
    }
}

#[test]
fn hyper_triggers_are_one_request() {
    let result = Session::blank().ok(EDIT, json!({"edits": [{"op": "hyper"}]}));
    assert_eq!(result["applied"], json!([{"op": "hyper", "index": 0, "count": 4}]));
    assert!(result["notes"][0].as_str().unwrap().starts_with("Player 2 runs the hyper triggers"));
}

#[test]
fn filters_combine() {
    let session = with_locations();
    let text = r#"
        Trigger(P1){ Conditions: Switch("gate", set); Actions: Display Text Message(Always Display, "<04>He<03>llo"); }
        Trigger("All players"){ Conditions: Bring(P1, marine, "A", At least, 1); Actions: Set Switch("gate", set); }
        Trigger(P2){ Actions: Order(P2, Men, "B", "A", move); Play WAV("hello.wav", 0); }"#;
    session.ok(EDIT, json!({"edits": [{"op": "insert", "text": text}]}));
    for (filter, expected) in [
        (json!({"player": "P1"}), &[0, 1][..]),
        (json!({"player": "ALL_PLAYERS"}), &[1]),
        (json!({"type": "Set Switch"}), &[1]),
        (json!({"location": "A"}), &[1, 2]),
        (json!({"switch": "Gate"}), &[0, 1]),
        (json!({"unit": "men"}), &[2]),
        (json!({"text": "HELLO"}), &[0, 2]),
        (json!({"text": "hello", "player": 1}), &[2]),
        (json!({"briefing": true}), &[]),
    ] {
        let found: Vec<Value> =
            listed(&session, filter.clone()).iter().map(|trigger| trigger["index"].clone()).collect();
        assert_eq!(found, expected, "{filter}");
    }
    for (filter, expected) in [
        (json!({"switch": "gat"}), "switch: unknown switch \"gat\"; did you mean \"gate\"?"),
        (json!({"type": "brng"}), "did you mean \"bring\""),
        (json!({"location": "C"}), "location: unknown location"),
        (json!({"format": "xml"}), "summary, json, trigedit"),
    ] {
        let message = session.refused(LIST, filter);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn many_triggers_come_in_small_pages_that_can_be_sent_back() {
    let labels_sent = "abcdefghij".repeat(30);
    let session = with_labels(&labels_sent);
    let pages = pages(&session, json!({"format": "trigedit"}));
    assert!(pages.len() > 2 && pages.iter().all(|page| page["total"] == 300 && format!("{page:#}").len() < 8 * 1024));
    assert!(format!("{:#}", session.ok("sc_describe_map", json!({}))).len() < 12 * 1024);
    let copy = Session::blank();
    copy.ok(
        EDIT,
        json!({"edits": pages.iter().map(|page| json!({"op": "insert", "text": page["text"]})).collect::<Value>()}),
    );
    assert_eq!(labels(&copy), labels_sent);
    assert_eq!(session.ok(LIST, json!({"offset": 298, "limit": 1}))["triggers"][0]["index"], 298);
}

#[test]
fn a_briefing_is_made_from_objectives_and_lines() {
    let session = Session::blank();
    let lines = json!([{"speaker": "marine", "text": "<04>Listen."}, {"text": "Later.", "duration_ms": 900}]);
    let result = session.ok("sc_set_briefing", json!({"objectives": ["Hold.", "Live."], "lines": lines}));
    assert_eq!(
        result["lines"],
        json!([{"speaker": "Terran Marine", "duration_ms": 2500}, {"speaker": null, "duration_ms": 900}])
    );
    insta::assert_snapshot!(session.workspace.export_triggers(MAP).unwrap());
    for (arguments, expected) in [
        (json!({}), "give objectives, lines or both"),
        (json!({"lines": [{"speaker": "marin", "text": "a"}]}), "lines[0].speaker: unknown unit"),
        (json!({"lines": [{"speaker": "Men", "text": "a"}]}), "lines[0].speaker: Men has no portrait"),
        (json!({"lines": [{"speaker": 0}]}), "lines[0]: a line needs a text"),
        (json!({"objectives": "a<00>"}), "objectives: the text has a NUL"),
    ] {
        let message = session.refused("sc_set_briefing", arguments);
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(session.ok("sc_clear_triggers", json!({"briefing": true}))["removed"], 3);
}

#[test]
fn an_import_replaces_only_the_lists_that_its_text_has() {
    let session = with_labels("ab");
    let import = |text: &str, how| session.workspace.import_triggers(MAP, text, how).unwrap();
    assert_eq!(import("Briefing(P1){ Wait(1); }", Import::Replace)["trigger_count"], 2);
    assert_eq!(import("Trigger(P1){ Actions: Comment(\"c\"); }", Import::Append)["briefing_count"], 1);
    let (before, text) = (session.bytes(), session.workspace.export_triggers(MAP).unwrap());
    assert_eq!(import(&text, Import::Replace)["triggers_read"], 3);
    assert!(session.bytes() == before);
}
