//! Campaigns that live in the maps folder under a name.

use serde_json::{Value, json};
use star_edit_map::Map;
use star_edit_ops::{Contents, MAX_VERSIONS};

use crate::support::{MAP, Marks, Session, blank_map, names_in};

const BUILD: &str = "sc_build_campaign";
const READ: &str = "sc_read_campaign";
const EDIT: &str = "sc_edit_campaign";
const FIRST: &str = "saga/mission01.scx";

const SOURCE: &str =
    "# My saga\nmap = 'blank 48x48'\n\n[[mission]]\ntitle = 'One' # for now\narchetype = 'escort'\nbriefing = 'Go.'\n";

fn with_saga() -> Session {
    let session = Session::empty();
    session.ok(BUILD, json!({"name": "saga", "source": SOURCE}));
    session
}

fn replace(session: &Session, old: &str, new: &str) -> Value {
    session.ok(EDIT, json!({"campaign": "saga", "edits": [{"old": old, "new": new}]}))
}

fn rebuild(session: &Session) -> Value {
    session.ok(BUILD, json!({"campaign": "saga"}))
}

fn text(session: &Session) -> Value {
    session.ok(READ, json!({"campaign": "saga"}))["text"].take()
}

fn title(session: &Session, map: &str) -> Value {
    session.ok("sc_describe_map", json!({"map": map}))["title"].take()
}

#[test]
fn campaigns_levels_and_languages_live_side_by_side() {
    let session = with_saga();
    session.ok(BUILD, json!({"name": "Zweite Sage", "source": SOURCE.replace("One", "Other")}));
    let session = session.restart();
    assert_eq!(session.ok("sc_list_maps", json!({}))["campaigns"], json!(["Zweite Sage", "saga"]));
    assert_eq!(
        session.ok(READ, json!({}))["campaigns"][1],
        json!({"name": "saga", "title": "One", "missions": 1, "maps": 1})
    );

    let table = session.ok(READ, json!({"campaign": "saga", "language": "de"}))["text"].take();
    let table = table.as_str().unwrap().replace("\"One\" = \"\"", "\"One\" = \"Eins\"");
    session.ok(EDIT, json!({"campaign": "saga", "edits": {"language": "de", "new": table}}));
    let built = session.ok(BUILD, json!({"campaign": "SAGA", "language": "German", "difficulty": "hard"}));
    assert_eq!(built["missions"][0]["file"], "saga/de-hard/mission01.scx");
    assert!(built["findings"].to_string().contains("no translation of \\\"Go.\\\""), "{built}");

    let maps = [FIRST, "saga\\de-hard\\mission01.scx", "Zweite Sage/mission01.scx"];
    assert_eq!(maps.map(|map| title(&session, map)), ["One", "Eins", "Other"]);
    assert_eq!(title(&session, session.path(FIRST).to_str().unwrap()), "One");
    assert_eq!(names_in(session.folder.path()), [".star-edit", "Zweite Sage", "saga"]);
}

#[test]
fn a_failed_build_keeps_the_source_so_that_only_the_fix_is_sent() {
    for (wrong, right) in [("'escrot'", "'escort'"), ("'escort", "'escort'")] {
        let session = Session::empty();
        let refusal = session.refused(BUILD, json!({"name": "saga", "source": SOURCE.replace("'escort'", wrong)}));
        assert!(refusal.contains("the source is kept") && refusal.contains("campaign.toml:6:"), "{refusal}");
        let session = session.restart();
        assert_eq!(replace(&session, wrong, right)["changes"], json!(["changed campaign.toml:6"]));
        assert_eq!(rebuild(&session)["missions"][0]["file"], FIRST);
        assert_eq!(session.read("saga/campaign.toml"), SOURCE.as_bytes());
    }
}

#[test]
fn a_dry_run_keeps_nothing_and_another_source_needs_overwrite() {
    let session = Session::empty();
    assert_eq!(session.ok(BUILD, json!({"name": "saga", "source": SOURCE, "dry_run": true}))["written"], false);
    assert_eq!(names_in(session.folder.path()), [""; 0]);

    let session = with_saga();
    let other = SOURCE.replace("One", "Other");
    assert!(session.refused(BUILD, json!({"name": "Saga", "source": other})).contains("sc_edit_campaign"));
    assert_eq!(text(&session), SOURCE);
    session.ok(BUILD, json!({"name": "saga", "source": other, "overwrite": true}));
    assert_eq!(session.ok(READ, json!({"campaign": "saga", "version": 1}))["text"], SOURCE);

    session.ok(BUILD, json!({"source": SOURCE}));
    assert!(session.refused(BUILD, json!({"source": other})).contains("Give name"));
}

#[test]
fn edits_apply_all_or_none() {
    let session = with_saga();
    let good = json!({"old": "Go.", "new": "Run."});
    for (bad, expected) in [
        (
            json!({"old": "title = 'Onne'", "new": ""}),
            "edits[1]: \"title = 'Onne'\" is not in the source; the nearest line",
        ),
        (json!({"old": "'One'", "new": "'One"}), "would break the file: campaign.toml:5:"),
        (json!({"op": "remove", "mission": 7}), "edits[1].mission: there is no mission \"7\""),
        (json!({"new": "title = 'X'"}), "op add with new"),
        (json!({"old": "One"}), "edits[1].new"),
    ] {
        let refusal = session.refused(EDIT, json!({"campaign": "saga", "edits": [good, bad]}));
        assert!(refusal.contains(expected), "{refusal}");
    }
    assert!(session.refused(EDIT, json!({"campaign": "sag", "edits": [good]})).contains("did you mean \"saga\"?"));
    assert!(
        session
            .refused(EDIT, json!({"campaign": "saga", "edits": [good], "expected_version": 9}))
            .contains("at version 1")
    );
    assert_eq!(text(&session), SOURCE);

    let edited = replace(&session, "briefing", "breifing");
    assert!(edited["findings"][0]["help"].as_str().unwrap().contains("`briefing`"), "{edited}");
    assert_eq!(replace(&session, " # for now", "")["version"], 3);
}

#[test]
fn missions_come_and_go_with_their_maps() {
    let session = with_saga();
    let added = json!({"op": "add", "mission": "One", "new": "title = 'Zero'\narchetype = 'escort'"});
    assert_eq!(
        session.ok(EDIT, json!({"campaign": "saga", "edits": [added]}))["missions"],
        json!(["1: Zero", "2: One"])
    );
    assert!(SOURCE.ends_with(session.ok(READ, json!({"campaign": "saga", "mission": 2}))["text"].as_str().unwrap()));
    rebuild(&session);
    assert_eq!(title(&session, "saga/mission02.scx"), "One");

    session.ok(EDIT, json!({"campaign": "saga", "edits": [{"op": "remove", "mission": 1}]}));
    assert_eq!(rebuild(&session).get("notes"), None);
    assert_eq!(text(&session), SOURCE);
    assert!(session.call("sc_describe_map", json!({"map": "saga/mission02.scx"})).is_err());
}

#[test]
fn every_state_is_a_version_even_one_from_a_text_editor() {
    let session = with_saga();
    let by_hand = SOURCE.replace("Go.", "Walk.").replace('\n', "\r\n");
    session.write("saga/campaign.toml", &by_hand);
    assert_eq!(replace(&session, "'One' # for now\narchetype", "'Uno'\narchetype")["version"], 3);
    assert_eq!(session.read("saga/campaign.toml"), by_hand.replace("'One' # for now", "'Uno'").as_bytes());

    std::fs::remove_dir_all(session.path("saga")).unwrap();
    session.ok(EDIT, json!({"campaign": "saga", "restore": 2}));
    assert_eq!(text(&session), SOURCE.replace("Go.", "Walk."));
    assert_eq!(rebuild(&session)["missions"][0]["file"], FIRST);

    for _ in 0..MAX_VERSIONS {
        replace(&session, "# My", "# My own");
    }
    assert!(session.refused(READ, json!({"campaign": "saga", "version": 2})).contains("those that are kept: 1, 6, 7"));
    assert_eq!(session.ok(READ, json!({"campaign": "saga", "version": 1}))["text"], SOURCE);
}

#[test]
fn a_rebuild_tells_of_hand_edits_and_shows_the_new_map() {
    let session = with_saga();
    session.workspace.mark(FIRST, 7777);
    session.ok("sc_save_map", json!({"map": FIRST, "output_name": FIRST, "overwrite": true}));
    let saved = session.read(FIRST);
    session.workspace.mark(FIRST, 8888);

    replace(&session, "One", "Uno");
    let notes = rebuild(&session)["notes"].to_string();
    assert!(notes.contains("edited by hand") && notes.contains("restore_draft"), "{notes}");
    assert_eq!(title(&session, FIRST), "Uno");
    assert!(!session.workspace.marks(FIRST).contains(&7777));
    assert!(session.read("saga/mission01-edited.scx") == saved);

    replace(&session, "Uno", "Eins");
    assert_eq!(rebuild(&session).get("notes"), None);
    let session = session.restart();
    session.ok("sc_undo", json!({"map": FIRST, "restore_draft": true}));
    assert!(session.workspace.marks(FIRST).ends_with(&[7777, 8888]));
    session.ok("sc_undo", json!({"map": FIRST, "restore_backup": true}));
    assert_eq!(title(&session, FIRST), "Uno");
}

#[test]
fn the_zip_and_the_report_are_resources_and_the_zip_stays_current() {
    let session = with_saga();
    let built = session.ok(BUILD, json!({"campaign": "saga", "bundle": true}));
    assert_eq!(built["bundle"], "saga/saga.zip");
    let first = session.read("saga/saga.zip");
    replace(&session, "One", "Uno");
    rebuild(&session);

    session.write("saga/private.zip", "PK");
    let listed: Vec<_> = session.workspace.resources().into_iter().map(|resource| resource.uri).collect();
    assert!(
        !listed.concat().contains("private") && listed.contains(&"star-edit://maps/saga%2Fmission01.scx".to_owned())
    );
    let [report, bundle] = [0, 1].map(|index| built["resources"][index].as_str().unwrap().to_owned());
    assert!(listed.contains(&report) && listed.contains(&bundle));
    assert!(
        matches!(session.workspace.read_resource(&report), Ok(Contents::Text { text, .. }) if text.contains("Uno"))
    );
    let Ok(Contents::Bytes { bytes, .. }) = session.workspace.read_resource(&bundle) else { panic!() };
    assert!(bytes != first && bytes == session.read("saga/saga.zip"));
}

#[test]
fn a_folder_made_by_hand_builds_into_the_maps_folder_until_it_is_named() {
    let session = Session::empty();
    session.write("saga/campaign.toml", "mission = ['parts/one.toml']");
    session.write("saga/parts/one.toml", "title = 'One'\narchetype = 'escort'\nmap = 'base.scx'\ndestination = 'Dock'");
    session.write("saga/base.scx", blank_map(64, 64));
    session.ok("sc_create_location", json!({"map": "saga/base.scx", "name": "Dock", "center_x": 900, "center_y": 500}));
    assert_eq!(replace(&session, "One", "Uno")["changes"], json!(["changed parts/one.toml:1"]));
    assert_eq!(rebuild(&session)["missions"][0]["file"], "mission01.scx");
    session.ok(BUILD, json!({"name": "saga"}));
    assert_eq!(rebuild(&session)["missions"][0]["file"], FIRST);
    assert_eq!(Map::open(session.read(FIRST)).unwrap().scenario().title(), "Uno");
}

#[test]
fn names_that_would_leave_the_folder_are_refused() {
    let outer = Session::blank();
    std::fs::create_dir(outer.path("maps")).unwrap();
    let maps = outer.path("maps");
    let session = outer.restart_with(|_| star_edit_ops::Config::new(&maps));
    let refusal = |tool, arguments| session.call(tool, arguments).unwrap_err().to_string();
    let absolute = session.path("escape");
    for name in ["..", "../escape", "..\\escape", absolute.to_str().unwrap(), ".star-edit", "CON", "a:b", "templates"] {
        assert!(refusal(BUILD, json!({"name": name, "source": SOURCE})).starts_with("name: "), "{name}");
        assert!(refusal(READ, json!({"campaign": name})).starts_with("campaign: "), "{name}");
    }
    assert_eq!(names_in(&maps), [""; 0]);

    session.ok(BUILD, json!({"name": "saga", "source": SOURCE}));
    for file in ["../../x.toml", "..\\x.toml", "/x.toml", "run.bat", "campaign.star-edit"] {
        assert!(
            refusal(EDIT, json!({"campaign": "saga", "edits": {"file": file, "new": ""}})).contains("cannot be a file")
        );
    }
    assert!(refusal("sc_describe_map", json!({"map": format!("saga/../../{MAP}")})).contains("leads out"));
    assert!(refusal("sc_save_map", json!({"map": FIRST, "output_name": "saga/../../x.scx"})).contains("leads out"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(session.folder.path(), maps.join("link")).unwrap();
        assert!(refusal(BUILD, json!({"name": "link", "source": SOURCE})).contains("leads out"));
    }
    assert_eq!(names_in(session.folder.path()), [MAP, "maps"]);
}
