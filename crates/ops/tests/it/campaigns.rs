use serde_json::{Value, json};
use star_edit_map::Map;

use crate::support::{MAP, Session, blank_map, names_in};

const BUILD: &str = "sc_build_campaign";
const APPLY: &str = "sc_apply_mission";

fn escort(title: &str, map: &str) -> String {
    format!("[[mission]]\ntitle = '{title}'\nmap = '{map}'\narchetype = 'escort'\nbriefing = 'Go.'\n")
}

fn verdicts(mission: &Value) -> Vec<(&str, &str)> {
    let endings = mission["endings"].as_array().unwrap().iter();
    endings.map(|ending| (ending["kind"].as_str().unwrap(), ending["verdict"].as_str().unwrap())).collect()
}

#[test]
fn the_example_in_the_description_builds_in_one_call() {
    let description = star_edit_ops::tools().iter().find(|tool| tool.name() == BUILD).unwrap().description();
    let source: Vec<_> = description.lines().filter(|line| line.contains(" = ") || line.starts_with('[')).collect();
    let session = Session::empty();
    let result = session.ok(BUILD, json!({"source": source.join("\n")}));
    assert_eq!((&result["errors"], &result["warnings"]), (&json!(0), &json!(0)));
    assert_eq!(verdicts(&result["missions"][0]), [("victory", "reached"), ("defeat", "reached")]);
    assert_eq!(session.ok("sc_describe_map", json!({"map": result["missions"][0]["file"]}))["title"], "Dusk");
    assert!(session.read(result["report"].as_str().unwrap()).starts_with(b"<!DOCTYPE html>"));
}

#[test]
fn earlier_output_goes_only_to_a_good_build_that_may_overwrite() {
    let session = Session::blank();
    let two = |first: &str, second_map: &str| escort(first, MAP) + &escort("Two", second_map);
    assert_eq!(session.ok(BUILD, json!({"source": two("Dry", MAP), "dry_run": true}))["written"], false);
    assert_eq!(names_in(session.folder.path()).iter().filter(|name| name.starts_with("mission")).count(), 0);

    session.ok(BUILD, json!({"source": two("Old", MAP)}));
    let files = || ["mission01.scx", "mission02.scx", "campaign-report.html", MAP].map(|name| session.read(name));
    let before = files();
    assert!(session.refused(BUILD, json!({"source": two("New", MAP)})).contains("overwrite"));
    assert!(
        session
            .refused(BUILD, json!({"source": two("New", "bsae.scx"), "overwrite": true}))
            .contains("source:8:7: error")
    );
    assert!(
        session
            .refused(BUILD, json!({"source": two("New", "mission01.scx"), "overwrite": true}))
            .contains("already holds")
    );
    assert!(files() == before);

    let result = session.ok(BUILD, json!({"source": escort("New", MAP), "overwrite": true}));
    assert_eq!(session.ok("sc_describe_map", json!({"map": "mission01.scx"}))["title"], "New");
    assert!(result["notes"][0].as_str().unwrap().starts_with("mission02.scx is left"));
    assert!(session.read(MAP) == before[3]);
}

#[test]
fn a_base_map_is_never_replaced_and_is_taken_with_its_unsaved_edits() {
    let session = Session::blank();
    session.write("mission01.scx", blank_map(64, 64));
    assert!(
        session
            .refused(BUILD, json!({"source": escort("A", "mission01.scx"), "overwrite": true}))
            .contains("would be replaced")
    );

    session.ok("sc_create_location", json!({"name": "Dock", "center_x": 900, "center_y": 500}));
    session.ok(BUILD, json!({"source": escort("A", MAP) + "destination = 'Dock'", "overwrite": true}));
    assert_eq!(Map::open(session.read("mission01.scx")).unwrap().locations_named("Dock").count(), 1);
}

#[test]
fn a_campaign_folder_is_read_in_any_case_and_cannot_lead_outside() {
    let session = Session::blank();
    std::fs::create_dir(session.path("Saga")).unwrap();
    session.write("Saga/Campaign.TOML", "mission = ['ONE.toml']");
    session.write("Saga/one.toml", "title = 'One'\narchetype = 'escort'\nmap = 'BASE.SCX'");
    assert_eq!(session.ok(BUILD, json!({"campaign": "saga"}))["missions"][0]["title"], "One");

    let outside = Session::blank();
    let name = outside.folder.path().file_name().unwrap().to_str().unwrap();
    for path in [outside.path(MAP).to_str().unwrap(), &format!("../{name}/{MAP}")] {
        assert!(session.refused(BUILD, json!({"source": escort("A", path), "dry_run": true})).contains("source:3:7"));
    }
    assert!(session.refused(BUILD, json!({})).contains("either source"));
    assert!(session.refused(BUILD, json!({"campaign": "saga", "difficulty": "brutal"})).contains("easy, normal, hard"));
}

#[test]
fn a_mission_is_applied_as_one_edit_that_keeps_what_the_map_has() {
    let session = Session::blank();
    session.ok("sc_create_location", json!({"name": "Dock", "center_x": 900, "center_y": 500}));
    let greeting = json!({"type": "display_text", "text": "Hello"});
    session
        .ok("sc_add_trigger", json!({"players": ["P1"], "conditions": [], "actions": [greeting], "preserve": false}));
    let before = session.bytes();
    let mission = |destination: &str| json!({"mission": format!("title = 'Run'\narchetype = 'escort'\ndestination = '{destination}'")});
    assert!(session.refused(APPLY, mission("Dcok")).contains("did you mean `Dock`?"));
    assert!(session.refused(APPLY, json!({"mission": escort("A", MAP).repeat(2)})).contains("this text has 2"));

    let result = session.ok(APPLY, mission("Dock"));
    assert_eq!(verdicts(&result), [("victory", "reached"), ("defeat", "reached")]);
    assert_eq!(result["warnings"], json!([]));
    assert!(session.ok("sc_list_triggers", json!({"limit": 1})).to_string().contains("Hello"));
    assert!(session.refused(APPLY, mission("Dock")).contains("already holds"));
    session.ok("sc_undo", json!({}));
    assert!(session.bytes() == before);
}

#[test]
fn prompts_carry_the_wishes_and_the_format() {
    let session = Session::empty();
    let prompt = |name, arguments: Value| session.workspace.prompt(name, arguments.as_object().unwrap());
    let text = prompt("campaign", json!({"missions": "3", "story": "Pirates", "map": "a.scx"})).unwrap();
    assert!(
        ["of 3 missions", "Pirates", "map = \"a.scx\"", "[[mission]]", "## puzzle", "The arc"]
            .iter()
            .all(|part| text.contains(part))
    );
    assert!(prompt("mission", json!({"archetype": "Hero Only"})).unwrap().contains("archetype = \"hero_only\""));
    assert!(prompt("mission", json!({"archetype": "survvie"})).unwrap_err().to_string().contains("`survive`"));
    assert!(prompt("campaign", json!({"missions": "0"})).is_err());
}
