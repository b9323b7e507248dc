//! `sc_reference`, and every example in it.

use serde_json::{Value, json};
use star_edit_ops::Contents;
use star_edit_triggers::json::EXAMPLE_LOCATIONS;

use crate::support::Session;

fn look_up(session: &Session, arguments: Value) -> Value {
    session.ok("sc_reference", arguments)
}

/// Follows `next_offset`, and checks that each page is small.
fn entries(session: &Session, topic: &Value) -> Vec<Value> {
    let (mut entries, mut offset) = (Vec::new(), json!(0));
    while !offset.is_null() {
        let page = look_up(session, json!({"topic": topic, "offset": offset}));
        assert!(format!("{page:#}").len() < 13 * 1024, "{topic}");
        entries.extend(page["entries"].as_array().unwrap().clone());
        offset = page["next_offset"].clone();
    }
    entries
}

fn markdown(session: &Session, topic: &str) -> String {
    let Ok(Contents::Text { text, .. }) = session.workspace.read_resource(&format!("star-edit://reference/{topic}"))
    else {
        panic!("{topic} is no resource")
    };
    text
}

fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

fn with_example_locations() -> Session {
    let session = Session::blank();
    for (name, place) in EXAMPLE_LOCATIONS.into_iter().zip(["6 tiles from P1 to P2", "6 tiles from P2 to P1"]) {
        session.ok("sc_create_location", json!({"name": name, "place": place}));
    }
    session
}

#[test]
fn every_topic_is_paged_and_is_a_resource() {
    let session = Session::empty();
    let topics = look_up(&session, json!({}))["topics"].as_array().unwrap().clone();
    assert_eq!(topics.len(), session.workspace.resources().len());
    for topic in topics {
        let (entries, page) =
            (entries(&session, &topic["topic"]), markdown(&session, topic["topic"].as_str().unwrap()));
        assert!(
            !entries.is_empty() && entries.iter().all(|entry| page.contains(entry["name"].as_str().unwrap())),
            "{topic}"
        );
    }
    assert_eq!([json!("AI scripts"), json!("Unit")].map(|topic| entries(&session, &topic).len()), [293, 232]);
    assert!(look_up(&session, json!({"topic": "guide"}))["next_offset"].is_null());
}

#[test]
fn the_example_of_every_type_is_accepted() {
    let session = with_example_locations();
    for (topic, key) in [("conditions", "conditions"), ("actions", "actions"), ("briefing_actions", "actions")] {
        let trigger = |entry: &Value| {
            let mut trigger = json!({"players": ["P1"], "actions": [{"type": "wait", "duration_ms": 500}]});
            if topic == "actions" {
                trigger["conditions"] = json!([]);
            }
            trigger[key] = json!([entry["example"]]);
            trigger
        };
        let triggers: Vec<Value> = entries(&session, &json!(topic)).iter().map(trigger).collect();
        session.ok(
            "sc_edit_triggers",
            json!({"briefing": topic == "briefing_actions", "edits": [{"op": "insert", "triggers": triggers}]}),
        );
    }
}

#[test]
fn the_example_of_every_player_unit_upgrade_tech_and_script_runs_without_an_error() {
    let session = with_example_locations();
    for topic in ["players", "units", "upgrades", "techs", "ai_scripts"] {
        let page = markdown(&session, topic);
        let examples: Vec<&str> =
            page.lines().filter_map(|line| line.strip_prefix("- example: `")?.strip_suffix('`')).collect();
        assert_eq!(examples.len(), entries(&session, &json!(topic)).len());
        for example in examples {
            let call: Value = serde_json::from_str(example).unwrap();
            let result = session.ok(call["tool"].as_str().unwrap(), call["arguments"].clone());
            assert!(
                result["warnings"].as_array().unwrap().iter().all(|finding| finding["severity"] != "error"),
                "{result}"
            );
            session.ok("sc_clear_triggers", json!({}));
        }
    }
}

#[test]
fn the_mission_of_the_guide_has_no_findings_and_can_be_won_and_lost() {
    let session = Session::empty();
    for line in blocks(&markdown(&session, "guide"), "jsonl")[0].lines() {
        let call: Value = serde_json::from_str(line).unwrap();
        let result = session.ok(call["tool"].as_str().unwrap(), call["arguments"].clone());
        assert!(
            [&result["warnings"], &result["findings"]].iter().all(|list| list.as_array().is_none_or(Vec::is_empty)),
            "{result}"
        );
    }
    let search = session.ok("sc_playtest", json!({"map": "raid-1.scx", "search": true}));
    let endings =
        search["endings"].as_array().unwrap().iter().map(|ending| format!("{} {}", ending["kind"], ending["verdict"]));
    assert_eq!(endings.collect::<Vec<_>>(), [r#""victory" "reached""#, r#""defeat" "reached""#]);
}

#[test]
fn no_recipe_draws_a_finding() {
    let session = with_example_locations();
    let players = json!([{"player": "P3", "type": "COMPUTER"}, {"player": "P4", "type": "RESCUE_PASSIVE"}]);
    session.ok("sc_set_player_setup", json!({"players": players}));
    let place = |player, unit, place| json!({"op": "place", "player": player, "unit": unit, "place": place});
    let units = [
        place("P1", "marine", "Base"),
        place("P2", "Zerg Hatchery", "P2"),
        place("P2", "drone", "Pass"),
        place("P3", "marine", "Base"),
        place("P4", "marine", "center"),
    ];
    session.ok("sc_edit_units", json!({"edits": units}));
    let page = markdown(&session, "recipes");
    assert_eq!(blocks(&page, "json").len(), page.matches("\n## ").count());
    for recipe in blocks(&page, "json") {
        session.ok(
            "sc_edit_triggers",
            json!({"edits": [{"op": "insert", "triggers": serde_json::from_str::<Value>(recipe).unwrap()}]}),
        );
        let unfinished =
            ["no-victory", "no-defeat", "no-objectives", "next-scenario-missing", "ally-is-hostile", "random-start"];
        assert_eq!(session.ok("sc_lint_map", json!({"allow": unfinished}))["findings"], json!([]), "{recipe}");
        session.ok("sc_clear_triggers", json!({}));
    }
}

#[test]
fn a_query_finds_the_likeliest_entry_first() {
    let session = Session::empty();
    let first = |arguments| look_up(&session, arguments)["entries"][0]["name"].clone();
    for (query, name) in [
        ("Create Unit", "create_unit"),
        ("tank", "TERRAN_SIEGE_TANK_TANK_MODE"),
        ("zerglings", "ZERG_ZERGLING"),
        ("+Vi0", "Turn ON Shared Vision for Player 1"),
        ("-Vi0", "Turn OFF Shared Vision for Player 1"),
        ("stim", "STIM_PACKS"),
        ("reinforcements", "create_unit"),
        ("fires-every-cycle", "fires-every-cycle"),
        ("how do I teleport units", "move_unit"),
    ] {
        assert_eq!(first(json!({"query": query})), name);
    }
    assert_eq!(first(json!({"topic": "units", "query": 37})), "ZERG_ZERGLING");
    assert_eq!(first(json!({"topic": "set_switch"})), "set_switch");
    let raynors = look_up(&session, json!({"topic": "units", "query": "jim raynor", "limit": 1}));
    assert!(raynors["further"][0].as_str().unwrap().starts_with("JIM_RAYNOR"), "{raynors}");
}

#[test]
fn a_miss_is_answered_with_the_nearest_and_a_flood_is_refused() {
    let session = Session::empty();
    let missed = look_up(&session, json!({"topic": "units", "query": "hydralsk"}));
    assert!(missed["total"] == 0 && missed["nearest"].to_string().to_lowercase().contains("hydralisk"), "{missed}");
    assert!(session.refused("sc_reference", json!({"topic": "condtions"})).contains("\"conditions\""));
    assert!(session.refused("sc_reference", json!({"query": "x".repeat(201)})).contains("at most 200 bytes"));
}

#[test]
fn the_topics_for_a_campaign_come_whole_in_one_call() {
    let tool = star_edit_ops::tools().iter().find(|tool| tool.name() == "sc_reference").unwrap();
    let topics = tool.description().split('"').nth(1).unwrap();
    let result = Session::blank().ok("sc_reference", json!({"topic": topics}));
    let pages = result["pages"].as_array().unwrap();
    assert_eq!(pages.len(), 8);
    assert!(pages.iter().all(|page| page["next_offset"].is_null() && page["entries"][0].is_object()), "{result}");
}
