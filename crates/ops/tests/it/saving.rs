//! Saving, resetting, and files that change under a working copy.

use std::fs;

use serde_json::{Value, json};
use star_edit_chk::{Tag, Version};
use star_edit_map::Map;
use star_edit_ops::MAX_BACKUPS;

use crate::support::{MAP, Marks, Session, blank_map, keys, marks_in, names_in};

fn save(session: &Session, name: &str) -> Value {
    session.ok("sc_save_map", json!({"output_name": name, "overwrite": true}))
}

fn marks_on_disk(session: &Session, name: &str) -> Vec<u32> {
    marks_in(&Map::open(session.read(name)).unwrap())
}

#[test]
fn saving_writes_a_new_file_and_keeps_the_working_copy() {
    let session = Session::blank();
    let base = session.read(MAP);
    session.workspace.mark(MAP, 1);
    let saved = session.ok("sc_save_map", json!({"output_name": "x.txt"}));
    assert_eq!(keys(&saved)[..6], ["ok", "output", "path", "embedded_wavs", "triggers", "locations"]);
    assert_eq!(
        [&saved["output"], &saved["triggers"], &saved["locations"]],
        [&json!("x.txt.scx"), &json!(1), &json!(1)]
    );
    assert_eq!(saved["path"], session.path("x.txt.scx").to_str().unwrap());
    assert!(saved["lint"]["errors"].is_u64(), "{saved}");
    assert_eq!((marks_on_disk(&session, "x.txt.scx"), session.workspace.marks(MAP)), (vec![1], vec![1]));
    assert_eq!(session.read(MAP), base);
    assert!(session.refused("sc_save_map", json!({"output_name": "x.txt"})).contains("overwrite"));

    let reset = session.ok("sc_reset_map", json!({}));
    assert_eq!(reset, json!({"ok": true, "map": MAP, "triggers": 0, "locations": 1, "revision": 2}));
}

#[test]
fn an_extension_that_disagrees_with_the_version_is_warned_of() {
    let original = Session::with_scenario(|scenario| *scenario.section_mut(Tag::VER) = vec![59, 0]);
    for (session, version, fitting, other) in
        [(Session::blank(), Version::BROOD_WAR, "a.scx", "a.scm"), (original, Version::ORIGINAL, "a.SCM", "a.scx")]
    {
        assert_eq!(save(&session, fitting)["warnings"], json!([]));
        assert_eq!(save(&session, other)["warnings"][0]["rule"], "extension-mismatch");
        assert_eq!(Map::open(session.read(other)).unwrap().scenario().version(), version);
    }
}

#[test]
fn a_release_is_smaller_and_never_counts_as_saving_the_edits() {
    let session = Session::blank();
    session.workspace.mark(MAP, 1);
    session.ok("sc_save_map", json!({"output_name": MAP, "overwrite": true, "release": true}));
    let release = Map::open(session.read(MAP)).unwrap();
    assert!(session.read(MAP).len() < blank_map(64, 64).len() && release.scenario().section(Tag::ISOM).is_none());
    assert_eq!(marks_in(&release), [1]);

    let session = session.restart();
    assert!(session.ok("sc_undo", json!({"restore_draft": true})).get("conflict").is_none());
    assert!(session.map().scenario().section(Tag::ISOM).is_some());
}

#[test]
fn replacing_the_base_is_said_and_can_be_taken_back() {
    let session = Session::blank();
    let original = session.read(MAP);
    session.workspace.mark(MAP, 1);
    let saved = save(&session, MAP);
    assert!(saved["notes"][0].as_str().unwrap().starts_with("The base map \"base.scx\" was replaced"));
    assert_eq!(fs::read(saved["backup"].as_str().unwrap()).unwrap(), original);
    session.ok("sc_undo", json!({}));
    assert!(session.workspace.marks(MAP).is_empty());

    let session = session.restart();
    session.ok("sc_undo", json!({"restore_backup": true}));
    assert_eq!(session.read(MAP), original);
    session.ok("sc_undo", json!({"restore_backup": true}));
    assert_eq!(session.workspace.marks(MAP), [1]);
}

#[test]
fn the_first_and_the_latest_replaced_files_are_kept() {
    let session = Session::blank();
    for mark in 0..10 {
        session.workspace.mark(MAP, mark);
        save(&session, MAP);
    }
    let folder = session.path(".star-edit/backups/base.scx");
    let mut kept: Vec<_> = names_in(&folder)
        .iter()
        .map(|name| Map::open(fs::read(folder.join(name)).unwrap()))
        .map(|map| marks_in(&map.unwrap()).len())
        .collect();
    kept.sort_unstable();
    assert_eq!(kept, [0, 5, 6, 7, 8, 9]);

    fs::remove_file(session.path(MAP)).unwrap();
    let session = session.restart();
    assert!(session.refused("sc_undo", json!({"restore_backup": true, "steps": 7})).contains("only 6"));
    session.ok("sc_undo", json!({"restore_backup": true, "steps": MAX_BACKUPS}));
    assert!(marks_on_disk(&session, MAP).is_empty());
}

#[test]
fn an_unedited_copy_follows_its_file() {
    let session = Session::blank();
    for count in 1..4 {
        session.workspace.mark(MAP, 5);
        save(&session, "m.scx");
        assert_eq!(session.workspace.marks("m.scx").len(), count);
    }
    session.workspace.mark("m.scx", 6);
    let revision = session.ok("sc_undo", json!({"map": "m.scx"}))["revision"].clone();
    session.write("m.scx", blank_map(96, 96));
    assert_eq!(session.workspace.map("m.scx").unwrap().scenario().dimensions(), (96, 96));
    assert!(session.refused("sc_undo", json!({"map": "m.scx", "expected_revision": revision})).contains("revision"));

    fs::remove_file(session.path("m.scx")).unwrap();
    assert!(session.refused("sc_undo", json!({"map": "m.scx"})).contains("Available: [\"base.scx\"]"));
}

#[test]
fn an_edited_copy_whose_file_changed_is_in_conflict() {
    let session = Session::blank();
    session.workspace.mark(MAP, 1);
    session.write(MAP, session.read(MAP));
    assert!(session.workspace.mark(MAP, 2).get("conflict").is_none(), "the same bytes are no change");

    let theirs = blank_map(96, 96);
    session.write(MAP, &theirs);
    assert!(session.ok("sc_list_triggers", json!({}))["conflict"].is_string());
    assert!(session.refused("sc_save_map", json!({"output_name": MAP, "overwrite": true})).contains("changed on disk"));
    save(&session, "ours.scx");
    assert_eq!((marks_on_disk(&session, "ours.scx"), session.read(MAP)), (vec![1, 2], theirs));
    assert!(session.ok("sc_reset_map", json!({})).get("conflict").is_none());
    assert_eq!(session.map().scenario().dimensions(), (96, 96));
}

#[test]
fn edits_outlast_the_deletion_of_their_file() {
    let session = Session::blank();
    session.workspace.mark(MAP, 1);
    fs::remove_file(session.path(MAP)).unwrap();
    session.refused("sc_reset_map", json!({}));
    let session = session.restart();
    session.ok("sc_undo", json!({"restore_draft": true}));
    save(&session, MAP);
    assert_eq!(marks_on_disk(&session, MAP), [1]);
}

#[test]
fn a_failed_save_leaves_the_target_and_no_litter() {
    let session = Session::blank();
    session.write("old.scx", "precious");
    // With a file in the way of the backups, the save fails at its last step.
    session.write(".star-edit/backups", "");
    session.refused("sc_save_map", json!({"output_name": "old.scx", "overwrite": true}));
    assert_eq!(session.read("old.scx"), b"precious");
    assert_eq!(names_in(session.path("")), [".star-edit", MAP, "old.scx"]);
}

#[test]
fn a_save_removes_what_a_killed_one_left_long_ago() {
    let session = Session::blank();
    fs::File::create(session.path(".star-edit-old.tmp")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    session.write(".star-edit-in-use.tmp", "");
    save(&session, "new.scx");
    assert_eq!(names_in(session.path("")), [".star-edit", ".star-edit-in-use.tmp", MAP, "new.scx"]);
}

#[test]
fn write_protection_counts_as_it_does_for_any_program() {
    let session = Session::blank();
    let mut permissions = fs::metadata(session.path(MAP)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(session.path(MAP), permissions.clone()).unwrap();
    let is_superuser = fs::OpenOptions::new().write(true).open(session.path(MAP)).is_ok();
    let saved = session.call("sc_save_map", json!({"output_name": MAP, "overwrite": true}));
    assert_eq!(saved.is_err_and(|error| error.to_string().contains("write-protected")), !is_superuser);
    assert_eq!(fs::metadata(session.path(MAP)).unwrap().permissions(), permissions);
}
