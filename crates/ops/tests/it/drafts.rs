//! Undo, and edits that outlast the process.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use star_edit_ops::{MAX_DRAFTS, MAX_LOADED_MAPS, MAX_UNDO_STEPS};

use crate::support::{MAP, Marks, Session, marked, names_in};

const DRAFTS: &str = ".star-edit/drafts/base.scx";

fn edited(marks: impl IntoIterator<Item = u32>) -> Session {
    let session = Session::blank();
    marks.into_iter().for_each(|mark| drop(session.workspace.mark(MAP, mark)));
    session
}

fn is_draft_offered(session: &Session) -> bool {
    session.ok("sc_list_triggers", json!({})).get("draft").is_some()
}

fn restore(session: &Session) -> Value {
    session.ok("sc_undo", json!({"restore_draft": true}))
}

fn only_draft(session: &Session) -> PathBuf {
    let [name] = &names_in(session.path(DRAFTS))[..] else { panic!("there is not exactly one draft") };
    session.path(DRAFTS).join(name)
}

/// Uses so many other maps that [`MAP`] leaves memory.
fn evict(session: &Session) {
    let resident = std::sync::Arc::downgrade(&session.workspace.map(MAP).unwrap());
    use_other_maps(session);
    assert!(resident.upgrade().is_none(), "the map is still in memory");
}

fn use_other_maps(session: &Session) {
    for other in (0..MAX_LOADED_MAPS).map(|number| format!("other{number}.scx")) {
        session.write(&other, session.read(MAP));
        session.workspace.map(&other).unwrap();
    }
}

#[test]
fn undo_and_redo_step_through_the_exact_bytes() {
    let session = Session::blank();
    let states = [1, 2, 3].map(|mark| {
        let before = session.bytes();
        session.workspace.mark(MAP, mark);
        before
    });
    let undone = session.ok("sc_undo", json!({"steps": 2}));
    assert_eq!([&undone["undone"], &undone["can_undo"], &undone["can_redo"], &undone["revision"]], [2, 1, 2, 4]);
    assert_eq!(session.bytes(), states[1]);
    session.ok("sc_undo", json!({"redo": true}));
    assert_eq!(session.bytes(), states[2]);

    session.workspace.mark(MAP, 4);
    assert!(session.refused("sc_undo", json!({"redo": true})).contains("nothing to redo"));
    assert_eq!(session.ok("sc_undo", json!({"steps": 99}))["undone"], 3);
    assert_eq!(session.bytes(), states[0]);
    assert!(session.refused("sc_undo", json!({})).contains("nothing to undo"));
    session.refused("sc_undo", json!({"steps": 0}));
    session.refused("sc_undo", json!({"redo": true, "restore_draft": true}));
}

#[test]
fn a_call_that_changes_nothing_is_no_step() {
    let session = Session::blank();
    assert_eq!(session.ok("sc_clear_triggers", json!({}))["revision"], 0);
    session.refused("sc_undo", json!({}));
    assert_eq!(names_in(session.path("")), [MAP]);
}

#[test]
fn the_history_has_a_cap() {
    let session = edited(0..MAX_UNDO_STEPS as u32 + 2);
    assert_eq!(session.ok("sc_undo", json!({"steps": 5000}))["undone"], MAX_UNDO_STEPS);
    assert_eq!(session.workspace.marks(MAP), [0, 1]);
}

#[test]
fn a_call_that_is_sent_again_is_caught_by_its_revision() {
    let session = edited([1, 2]);
    let remove = json!({"index": 0, "expected_revision": 2});
    session.ok("sc_remove_trigger", remove.clone());
    assert!(session.refused("sc_remove_trigger", remove).starts_with("expected_revision: the map is at revision 3"));
}

#[test]
fn after_a_restart_the_file_opens_and_the_draft_is_offered() {
    let session = edited([1, 2, 3]);
    session.ok("sc_undo", json!({}));
    let session = session.restart();
    assert!(session.workspace.marks(MAP).is_empty() && is_draft_offered(&session));
    assert!(restore(&session).get("draft").is_none());
    assert_eq!(session.workspace.marks(MAP), [1, 2]);
    session.ok("sc_undo", json!({"redo": true}));

    let session = session.restart();
    assert_eq!(restore(&session)["can_undo"], 3);
    assert_eq!(session.workspace.marks(MAP), [1, 2, 3]);
}

#[test]
fn edits_that_were_saved_undone_or_reset_leave_no_draft() {
    for (tool, arguments) in
        [("sc_save_map", json!({"output_name": "m"})), ("sc_undo", json!({})), ("sc_reset_map", json!({}))]
    {
        let session = edited([1]);
        session.ok(tool, arguments);
        let session = session.restart();
        assert!(!is_draft_offered(&session) && names_in(session.path(DRAFTS)).is_empty(), "{tool}");
        assert!(session.refused("sc_undo", json!({"restore_draft": true})).contains("no draft"));
    }
}

#[test]
fn a_different_edit_in_the_place_of_a_saved_one_is_unsaved() {
    let session = edited([1]);
    session.ok("sc_save_map", json!({"output_name": MAP, "overwrite": true}));
    session.ok("sc_undo", json!({}));
    session.workspace.mark(MAP, 2);
    let session = session.restart();
    assert!(is_draft_offered(&session) && restore(&session).get("conflict").is_none());
    assert_eq!(session.workspace.marks(MAP), [2]);
}

#[test]
fn new_edits_and_an_old_draft_never_cost_each_other() {
    let session = edited([1]).restart();
    assert!(session.workspace.mark(MAP, 2)["draft"].is_string());
    for expected in [[1], [2], [1]] {
        assert!(restore(&session)["draft"].is_string());
        assert_eq!(session.workspace.marks(MAP), expected);
    }
}

#[test]
fn a_reset_stops_the_offer_but_keeps_the_draft() {
    let session = edited([1]).restart();
    assert!(session.ok("sc_reset_map", json!({})).get("draft").is_none());
    let session = session.restart();
    assert!(!is_draft_offered(&session));
    restore(&session);
    assert_eq!(session.workspace.marks(MAP), [1]);
    assert!(is_draft_offered(&session.restart()), "restored edits are unsaved again");
}

#[test]
fn a_map_that_is_made_anew_keeps_its_edits_as_a_draft() {
    let session = edited([1]);
    session.ok("sc_new_from_template", json!({"template": "blank", "output_name": MAP, "overwrite": true}));
    assert!(session.workspace.marks(MAP).is_empty());
    assert!(restore(&session)["conflict"].is_string());
    assert_eq!((session.workspace.marks(MAP), session.map().scenario().dimensions()), (vec![1], (64, 64)));
}

#[test]
fn only_the_latest_drafts_are_kept() {
    let mut session = Session::blank();
    for mark in 0..9 {
        session.workspace.mark(MAP, mark);
        session = session.restart();
    }
    assert_eq!(names_in(session.path(DRAFTS)).len(), MAX_DRAFTS + 1);
    session.ok("sc_undo", json!({"restore_draft": true, "steps": 3}));
    assert_eq!(session.workspace.marks(MAP), [6]);
}

#[test]
fn a_draft_cut_or_damaged_anywhere_gives_a_prefix_and_never_blocks_the_map() {
    let mut session = edited([1, 2, 3]).restart();
    let path = only_draft(&session);
    let whole = fs::read(&path).unwrap();
    let mut restored_counts = std::collections::BTreeSet::new();
    for at in (0..40).step_by(3).chain((40..whole.len()).step_by(whole.len() / 25)) {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x55;
        for damaged in [&whole[..at], &flipped] {
            fs::remove_dir_all(session.path(DRAFTS)).unwrap();
            session.write(path.to_str().unwrap(), damaged);
            assert!(session.workspace.marks(MAP).is_empty());
            _ = session.call("sc_undo", json!({"restore_draft": true}));
            let mut marks = session.workspace.marks(MAP);
            assert!([1, 2, 3].starts_with(&marks));
            restored_counts.insert(marks.len());

            session.workspace.mark(MAP, 9);
            marks.push(9);
            session = session.restart();
            restore(&session);
            assert_eq!(session.workspace.marks(MAP), marks, "an edit after damage at {at} was lost");
            session = session.restart();
        }
    }
    assert_eq!(restored_counts.len(), 4);
}

#[test]
fn a_draft_of_a_later_format_is_named_and_left_alone() {
    let session = edited([1]).restart();
    let path = only_draft(&session);
    let mut bytes = fs::read(&path).unwrap();
    bytes[8] = 2;
    fs::write(&path, &bytes).unwrap();
    assert!(session.refused("sc_undo", json!({"restore_draft": true})).contains("it has format 2"));
    session.workspace.mark(MAP, 2);
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_draft_stays_bounded_however_long_the_editing() {
    let session =
        Session::with_scenario(|scenario| *scenario.section_mut(star_edit_chk::Tag::TRIG) = vec![0; 2400 * 1000]);
    session.workspace.mark(MAP, 1);
    session.ok("sc_clear_triggers", json!({}));
    for step in 0..19 {
        session.ok("sc_undo", json!({"redo": step % 2 == 1}));
    }
    assert!(fs::metadata(only_draft(&session)).unwrap().len() < 20 << 20, "48 MB of changes were written");
    let before = session.bytes();
    let session = session.restart();
    restore(&session);
    assert!(session.bytes() == before);
}

#[test]
fn an_edit_that_cannot_be_drafted_is_refused_and_reads_go_on() {
    let session = Session::blank();
    session.write(".star-edit", "a file where the folder belongs");
    assert!(session.refused("sc_add_trigger", marked(MAP, 1)).contains("The edit was not made"));
    assert_eq!(session.ok("sc_list_triggers", json!({}))["revision"], 0);
}

#[test]
fn eviction_keeps_edits_history_and_revision() {
    let session = edited([1, 2]);
    evict(&session);
    assert_eq!(session.ok("sc_undo", json!({}))["revision"], 3);
    evict(&session);
    assert_eq!(session.workspace.marks(MAP), [1]);
}

#[test]
fn deleting_the_drafts_of_a_running_workspace_loses_nothing_in_memory() {
    let session = edited([1]);
    fs::remove_dir_all(session.path(".star-edit")).unwrap();
    use_other_maps(&session);
    session.workspace.mark(MAP, 2);
    evict(&session);
    assert_eq!(session.workspace.marks(MAP), [1, 2]);

    evict(&session);
    fs::remove_dir_all(session.path(".star-edit")).unwrap();
    assert!(session.refused("sc_list_triggers", json!({})).contains("sc_reset_map"));
    assert_eq!(session.ok("sc_reset_map", json!({}))["triggers"], 0);
}

#[test]
fn a_save_that_was_killed_before_its_draft_heard_of_it_is_no_conflict() {
    let session = Session::blank();
    session.workspace.mark(MAP, 1);
    session.write(MAP, session.map().to_bytes(&star_edit_map::SaveOptions::new()).unwrap().bytes);
    let session = session.restart();
    assert_eq!(session.ok("sc_undo", json!({"restore_draft": true})).get("conflict"), None);
    session.workspace.mark(MAP, 2);
    session.ok("sc_save_map", json!({"output_name": MAP, "overwrite": true}));
}
