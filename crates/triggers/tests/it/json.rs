//! What JSON input means, and how it is refused.

use serde_json::{Value, json};
use star_edit_chk::{LocationId, StringId, SwitchId, TriggerList, TriggerRecord, UnitFields, UnitStates, UnitType};
use star_edit_triggers::table::{self, List};
use star_edit_triggers::{Action, BriefingAction, Comparison, Condition, Entry, Group, Modifier, Printer, clock, json};

use crate::support::{Notebook, SOUND_MS, from_json, holding, id, scenario};

fn record(list: List, entry: &Value) -> TriggerRecord {
    let (list, trigger) = holding(list, entry);
    from_json(&scenario(), list, &trigger)
}

fn action(entry: Value) -> Action {
    Entry::from_record(&record(List::Actions, &entry).actions[0]).kind
}

#[test]
fn times_are_converted_between_the_clocks() {
    let elapsed = record(List::Conditions, &json!({"type": "elapsed_time", "real_seconds": 60})).conditions[0];
    assert_eq!(Entry::from_record(&elapsed), Condition::elapsed_time(Comparison::AT_LEAST, 89).into());
    assert_eq!(action(json!({"type": "wait", "real_seconds": "1.5"})), Action::wait(1500));
    assert_eq!(action(json!({"type": "wait", "game_seconds": 10})), Action::wait(6720));
    let countdown = action(json!({"type": "set_countdown_timer", "game_seconds": 10}));
    assert_eq!(countdown, Action::set_countdown_timer(Modifier::SET_TO, 10));
}

#[test]
fn a_missing_length_comes_from_the_sound_or_the_text() {
    let reading = clock::reading_ms("Hello");
    let (text, sound, none) = (id("Hello"), id("a.wav"), StringId::NONE);
    for (more, (modifier, operand, path, length)) in [
        (json!({}), (Modifier::SET_TO, reading, none, 0)),
        (json!({"wav_path": "a.wav"}), (Modifier::SET_TO, SOUND_MS, sound, SOUND_MS)),
        (json!({"wav_path": "Base"}), (Modifier::SET_TO, reading, id("Base"), 0)),
        (json!({"wav_path": "a.wav", "duration_ms": 9}), (Modifier::SET_TO, 9, sound, SOUND_MS)),
        (json!({"wav_path": "a.wav", "modifier": "ADD", "duration_ms": 9}), (Modifier::ADD, 9, sound, SOUND_MS)),
        (json!({"modifier": "ADD"}), (Modifier::ADD, 0, none, reading)),
    ] {
        let mut entry = json!({"type": "transmission", "unit": 0, "text": "Hello"});
        entry.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let expected =
            Action::transmission(true, text, UnitType(0), LocationId::ANYWHERE, modifier, operand, path, length);
        assert_eq!(action(entry), expected, "{more}");
    }
    assert_eq!(action(json!({"type": "play_wav", "wav_path": "a.wav"})), Action::play_wav(sound, SOUND_MS));
    let briefed =
        record(List::BriefingActions, &json!({"type": "transmission", "slot": 0, "text": "Hello"})).actions[0];
    assert_eq!(
        Entry::from_record(&briefed),
        BriefingAction::transmission(text, 0, Modifier::SET_TO, reading, none, reading).into()
    );
}

#[test]
fn reading_time_grows_with_the_words_and_not_the_colours() {
    assert_eq!(clock::reading_ms("Go."), 2500);
    assert_eq!(clock::reading_ms(&"\x04a".repeat(100)), 7000);
    assert_eq!(clock::reading_ms(&"안".repeat(100)), 19_000);
}

#[test]
fn the_host_is_asked_for_new_names_and_told_what_is_taken() {
    let trigger = json!({"players": ["P1"], "conditions": [{"type": "switch", "switch": "Switch 9"}], "actions": [
        {"type": "set_switch", "switch": " alarm "},
        {"type": "set_deaths", "counter": "waves", "modifier": "+"},
        {"type": "create_unit_with_properties", "player": 1, "unit": 37, "location": 3,
         "properties": {"hit_points": "50", "burrowed": true, "cloaked": false}},
    ]});
    let mut host = Notebook::default();
    let records = json::read(&scenario(), TriggerList::Triggers, &trigger).unwrap().link(&mut host).unwrap();
    assert_eq!(host.names, ["alarm", "waves"]);
    assert_eq!(host.reserved, [table::Value::Unit(UnitType(37)), table::Value::Switch(SwitchId(8))]);
    let properties = host.properties[0];
    assert_eq!((properties.active_fields(), properties.hit_points), (UnitFields::HIT_POINTS, 50));
    assert_eq!(properties.active_states(), UnitStates::BURROWED);
    let counted = Action::set_deaths(Group::PLAYER_1, UnitType(179), Modifier::ADD, 1);
    assert_eq!(Entry::from_record(&records[0].actions[1]), counted.into());
}

#[test]
fn odd_values_travel_in_raw_beside_the_meaning() {
    let mut record =
        record(List::Actions, &json!({"type": "kill_unit_at_location", "player": 0, "unit": 0, "location": 9}));
    record.actions[0].player.set(256);
    record.actions[0].time.set(5);
    let expected = json!({"type": "kill_unit_at_location", "unit": "TERRAN_MARINE", "amount": 1, "location": "#9",
                          "raw": {"time": 5, "player": 256}});
    assert_eq!(Printer::new(&scenario(), TriggerList::Triggers).json(&record)["actions"][0], expected);
}

#[test]
fn summaries_quote_as_python_does() {
    let scenario = scenario();
    for (text, quoted) in [
        ("it's", r#""it's""#),
        ("it's \"both\" \u{a0}\u{200b}", r#"'it\'s "both" \xa0\u200b'"#),
        ("\x01\x33 and \x13centred\r\n\ttab", r"'\x013 and \x13centred\r\n\ttab'"),
        ("안녕 \u{9b}31m \u{2028} \x7f", r"'안녕 \x9b31m \u2028 \x7f'"),
        ("ends in \\", r"'ends in \\'"),
    ] {
        let record = record(List::Actions, &json!({"type": "display_text", "text": text}));
        let summary = Printer::new(&scenario, TriggerList::Triggers).summary(&record);
        assert_eq!(summary.actions, [format!("DisplayTextMessage text={quoted}")]);
    }
}

#[test]
fn all_mistakes_come_at_once_with_their_paths() {
    let triggers = json!([
        {"players": ["P13", null], "presrve": false, "conditions": [
            {"type": "bring", "player": "P1", "unit": "Zerglng", "location": "Twin", "comparator": ">"},
            {"type": "victory"}, {"seconds": 5}, "always",
            {"type": "elapsed_time", "seconds": 5, "real_seconds": 5},
        ], "actions": [
            {"type": "create_unit", "player": 0, "unit": 0, "location": 200, "count": 9, "amount": 300},
            {"type": "set_deaths", "player": 0, "unit": 0, "modifer": "ADD", "amount": -1},
            {"type": "set_switch", "switch": "a", "modifier": "CLEAR"},
            {"type": "wait", "seconds": 5},
            {"type": "wait", "duration_ms": 500.5, "disabled": "perhaps"},
            {"type": "comment", "text": "a\u{0}b", "raw": {"tmie": 1, "id": 256}},
            {"type": "create_unit_with_properties", "player": 0, "unit": 0, "location": 3, "properties": {"hitpoints": 5}},
        ]},
        {"players": [], "actions": [], "preserve": false},
        {"players": [0], "conditions": [], "actions": [], "preserve": false},
    ]);
    insta::assert_snapshot!(json::read(&scenario(), TriggerList::Triggers, &triggers).unwrap_err());
}
