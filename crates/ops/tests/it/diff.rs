//! Comparing maps by meaning.

use std::ops::ControlFlow;

use serde_json::{Value, json};
use star_edit_chk::{IntoBytes, Player, Point, Race, Rect, Tag, Tileset, TriggerList, UnitType};
use star_edit_map::{Editor, Error, Map, SaveOptions, Sound, SoundForm, Target, UnitChange};
use star_edit_ops::MAX_PAGE_BYTES;

use crate::support::Session;

const FORD: Rect = Rect::new(100, 100, 200, 200);

fn edited(mut map: Map, change: impl FnOnce(&mut Editor<'_>) -> Result<(), Error>) -> Map {
    map.edit(change).unwrap();
    map
}

fn blank() -> Map {
    Map::blank(Tileset::JUNGLE, 64, 64).unwrap()
}

fn message(text: &str) -> Value {
    json!({"players": ["PLAYER_1"], "conditions": [{"type": "elapsed_time", "comparator": ">=", "seconds": 5}], "actions": [{"type": "display_text", "text": text}]})
}

fn with_triggers(map: Map, triggers: impl IntoIterator<Item = Value>) -> Map {
    edited(map, |editor| {
        triggers.into_iter().try_for_each(|trigger| editor.add_json(TriggerList::Triggers, &trigger).map(drop))
    })
}

fn saying(texts: &str) -> Map {
    with_triggers(blank(), texts.split_whitespace().map(message))
}

/// The map after a change that no edit would make.
fn patched(map: &Map, tag: Tag, change: impl FnOnce(&mut Vec<u8>)) -> Map {
    let mut scenario = map.scenario().clone();
    change(scenario.section_mut(tag));
    Map::open(scenario.to_bytes().into_owned()).unwrap()
}

fn changes(old: &Map, new: &Map) -> Vec<Value> {
    let mut changes = Vec::new();
    star_edit_ops::diff(old, new, &[], |change| {
        changes.push(change);
        ControlFlow::Continue(())
    });
    changes
}

fn headlines(old: &Map, new: &Map) -> Vec<String> {
    changes(old, new)
        .iter()
        .map(|change| format!("{} {}", change["change"], change["what"]).replace(['"', '\\'], ""))
        .collect()
}

fn dump(map: &Map) -> String {
    let mut text = String::new();
    star_edit_ops::dump(map, |line| {
        text.extend([line, "\n"]);
        ControlFlow::Continue(())
    });
    text
}

fn session(old: &Map, new: &Map) -> Session {
    let file = |map: &Map| map.to_bytes(&SaveOptions::new()).unwrap().bytes;
    let session = Session::with_file(&file(new));
    session.write("old.scx", file(old));
    session
}

#[test]
fn each_edit_to_the_list_of_triggers_is_one_change() {
    let old = saying("a b c d e");
    for (new, expected) in [
        ("x a b c d e", "added trigger 0"),
        ("a b a c d e", "added trigger 2"),
        ("a b d e", "removed trigger 2"),
        ("a b x d e", "changed trigger 2"),
        ("b c d a e", "moved trigger 3"),
    ] {
        assert_eq!(headlines(&old, &saying(new)), [expected], "{new}");
    }
}

#[test]
fn a_changed_trigger_shows_only_the_lines_that_differ_even_behind_an_insertion() {
    let unrelated = json!({"players": ["PLAYER_2"], "conditions": [], "actions": [{"type": "victory"}]});
    let changes = changes(&saying("old"), &with_triggers(blank(), [unrelated, message("new")]));
    assert_eq!(changes[0]["change"], "added");
    assert_eq!((&changes[1]["index"], &changes[1]["old_index"], changes.len()), (&json!(1), &json!(0), 2));
    for (side, word) in [("before", "'old'"), ("after", "'new'")] {
        let [line] = &changes[1][side].as_array().unwrap()[..] else { panic!("{}", changes[1]) };
        assert!(line.as_str().unwrap().contains(word), "{line}");
    }
}

#[test]
fn the_order_in_which_a_map_was_made_has_no_meaning() {
    let make = |order: [usize; 2]| {
        let mut map = blank();
        for index in order {
            map = edited(map, |editor| {
                editor.intern(["one", "two"][index])?;
                editor.add_location(["Ford", "Hill"][index], FORD)?;
                editor.switch(["Gate", "Alarm"][index])?;
                editor
                    .place_unit(UnitType::TERRAN_MARINE, Player::PLAYER_1, Point { x: 300 + 50 * index as i32, y: 300 })
                    .map(drop)
            });
        }
        let actions = json!([{"type": "display_text", "text": "two"}, {"type": "center_view", "location": "Ford"}]);
        with_triggers(
            map,
            [
                json!({"players": ["P1"], "conditions": [{"type": "switch", "switch": "Gate", "state": "set"}], "actions": actions}),
            ],
        )
    };
    let (old, new) = (make([0, 1]), make([1, 0]));
    assert_ne!(old.scenario().triggers().as_bytes(), new.scenario().triggers().as_bytes());
    assert_eq!(headlines(&old, &new), [""; 0]);
}

#[test]
fn stray_bits_and_the_way_of_preserving_have_no_meaning() {
    const FIRST_ACTION: usize = 320;
    let mut trigger = message("a");
    trigger["preserve"] = false.into();
    let once = with_triggers(blank(), [trigger]);
    let stray = patched(&once, Tag::TRIG, |bytes| {
        bytes[FIRST_ACTION + 28] |= 0x10; // the editors' "a unit type is used"
        bytes[FIRST_ACTION + 24] = 9; // a unit type, which Display Text does not read
        bytes[FIRST_ACTION + 2 * 32 + 26] = 1; // a Victory behind the end of the list
    });
    assert_eq!(headlines(&once, &stray), [""; 0]);
    assert_eq!(dump(&once), dump(&stray));

    let by_action = patched(&once, Tag::TRIG, |bytes| bytes[FIRST_ACTION + 32 + 26] = 3);
    let by_flag = patched(&once, Tag::TRIG, |bytes| bytes[2368] = 4);
    let disabled = patched(&once, Tag::TRIG, |bytes| bytes[FIRST_ACTION + 28] |= 2);
    assert_eq!(headlines(&by_action, &by_flag), [""; 0]);
    assert_eq!([headlines(&once, &by_flag), headlines(&once, &disabled)], [["changed trigger 0"]; 2]);
}

#[test]
fn a_renamed_location_is_one_change_but_another_location_is_a_changed_trigger() {
    let places = edited(blank(), |editor| {
        ["Ford", "Hill"].into_iter().try_for_each(|name| editor.add_location(name, FORD).map(drop))
    });
    let looking_at = |name: &str| {
        with_triggers(
            places.clone(),
            [json!({"players": ["P1"], "conditions": [], "actions": [{"type": "center_view", "location": name}]})],
        )
    };
    let ford = places.locations_named("Ford").next().unwrap();
    let renamed = edited(looking_at("Ford"), |editor| editor.rename_location(ford, "Bridge"));
    assert_eq!(headlines(&looking_at("Ford"), &renamed), ["changed location Bridge"]);
    assert_eq!(headlines(&looking_at("Ford"), &looking_at("Hill")), ["changed trigger 0"]);
}

#[test]
fn every_part_of_a_map_is_compared_and_dumped() {
    let at = Point { x: 300, y: 300 };
    let old = edited(blank(), |editor| editor.place_unit(UnitType::TERRAN_MARINE, Player::PLAYER_1, at).map(drop));
    let marine = old.scenario().units().len() - 1;
    let wav = [
        &b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x11\x2B\0\0\x22\x56\0\0\x02\0\x10\0data\x02\0\0\0"[..],
        &[1, 0],
    ]
    .concat();
    let new = patched(&old, Tag::MTXM, |tiles| [65, 66, 131, 4000].into_iter().for_each(|tile| tiles[2 * tile] ^= 1));
    let new = edited(new, |editor| {
        editor.set_title("Ford")?;
        editor.set_unit_name(UnitType::TERRAN_MARINE, "Militia")?;
        editor.update_unit_availability(|table| table.default_buildable[1] = 0);
        editor.set_race(Player::PLAYER_2, Race::PROTOSS)?;
        editor.add_location("Ford", FORD)?;
        editor.switch("Gate")?;
        let mut change = UnitChange::default();
        change.position = Some(Point { x: 400, y: 300 });
        editor.change_unit(marine, &change)?;
        editor.set_explored(Player::PLAYER_1, Rect::new(0, 0, 64, 32), true)?;
        editor.add_sound("hi.wav", &Sound::new(wav, Target::default(), SoundForm::default()).unwrap())?;
        editor.add_json(
            TriggerList::Briefing,
            &json!({"players": ["P1"], "actions": [{"type": "wait", "duration_ms": 500}]}),
        )?;
        editor.add_json(TriggerList::Triggers, &message("Go")).map(drop)
    });
    let lines: Vec<String> = changes(&old, &new).iter().map(Value::to_string).collect();
    insta::assert_snapshot!("changes", lines.join("\n"));
    insta::assert_snapshot!("dump", dump(&new));
}

#[test]
fn without_another_map_the_tool_shows_the_unsaved_edits() {
    let session = Session::blank();
    assert_eq!(session.ok("sc_diff_maps", json!({}))["same"], true);
    session.ok("sc_add_trigger", message("Go"));
    let result = session.ok("sc_diff_maps", json!({}));
    assert_eq!(
        (&result["same"], &result["counts"], &result["total"]),
        (&json!(false), &json!({"triggers": 1}), &json!(1))
    );
    assert_eq!(session.ok("sc_diff_maps", json!({"sections": ["units"]}))["same"], true);
}

#[test]
fn many_changes_come_in_pages_and_long_lines_are_cut_where_they_differ() {
    let long = |end: &str| message(&format!("{}{end}", "word ".repeat(2000)));
    let new =
        with_triggers(blank(), [long("new")].into_iter().chain((0..500).map(|number| message(&number.to_string()))));
    let session = session(&with_triggers(blank(), [long("old")]), &new);
    let first = session.ok("sc_diff_maps", json!({"other": "old.scx", "limit": 100_000}));
    assert_eq!(first["total"], 501);
    assert!(format!("{first:#}").len() < MAX_PAGE_BYTES + 500);
    let line = first["changes"][0]["after"][0].as_str().unwrap();
    assert!(line.starts_with('…') && line.contains("word new") && line.len() < 300, "{line}");
    let second = session.ok("sc_diff_maps", json!({"other": "old.scx", "offset": first["next_offset"]}));
    assert_eq!(second["changes"][0]["index"], first["next_offset"]);
}

#[test]
fn a_missing_map_and_an_unknown_section_are_refused() {
    let session = Session::blank();
    assert!(session.refused("sc_diff_maps", json!({"other": "nowhere.scx"})).contains("nowhere.scx"));
    assert!(session.refused("sc_diff_maps", json!({"sections": ["trigers"]})).contains("triggers"));
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn one_trigger_put_into_a_real_mission_is_one_change_after_saving() {
    let folder = std::path::PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS is set"));
    for file in ["demon-lore.scx", "protected-1.scm", "zergling-round-up.scm", "control-2-korean.scx"] {
        let old = Map::open(std::fs::read(folder.join("maps").join(file)).unwrap()).unwrap();
        let middle = old.scenario().triggers().len() / 2;
        let session = Session::with_file(old.source());
        let edit = json!({"op": "insert", "index": middle, "triggers": [message("Go")]});
        session.ok("sc_edit_triggers", json!({"edits": [edit]}));
        assert_eq!(headlines(&old, &session.saved()), [format!("added trigger {middle}")], "{file}");
    }
}
