//! Several threads on one workspace, and several workspaces on one folder.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use serde_json::json;
use star_edit_map::Map;
use star_edit_ops::{Config, Context, ErrorKind, MAX_LOADED_MAPS, Workspace};

use crate::support::{MAP, Marks, Session, marked, marks_in, names_in};

#[test]
fn no_edit_is_lost_among_threads_while_maps_are_evicted() {
    let session = Session::blank();
    let names: Vec<_> = (0..MAX_LOADED_MAPS + 3).map(|number| format!("{number}.scx")).collect();
    names.iter().for_each(|name| session.write(name, session.read(MAP)));
    thread::scope(|scope| {
        for thread in 0..4 {
            let (names, workspace) = (&names, &session.workspace);
            let turns = names.iter().cycle().skip(thread * 2).take(names.len() * 2);
            scope.spawn(move || turns.for_each(|name| drop(workspace.mark(name, thread as u32))));
        }
    });
    for name in &names {
        let mut marks = session.workspace.marks(name);
        marks.sort_unstable();
        assert_eq!(marks, [0, 0, 1, 1, 2, 2, 3, 3]);
    }
}

#[test]
fn an_edit_under_way_holds_up_no_other_map_and_can_be_withdrawn() {
    let session = Session::blank();
    session.write("other.scx", session.read(MAP));
    let ((paused, is_paused), (resume, resumed)) = (mpsc::channel(), mpsc::channel::<()>());
    let (has_begun, resumed) = (AtomicBool::new(false), Mutex::new(resumed));
    // The first poll comes before the call begins, and the second while it holds its map.
    let context = Context::new().cancel_when(move || {
        has_begun.swap(true, Ordering::Relaxed) && paused.send(()).is_ok() && resumed.lock().unwrap().recv().is_err()
    });
    thread::scope(|scope| {
        let slow = scope.spawn(|| session.workspace.call("sc_add_trigger", marked(MAP, 1), &context));
        is_paused.recv().unwrap();
        session.workspace.mark("other.scx", 2);
        drop(resume);
        assert_eq!(slow.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    });
    assert!(session.workspace.marks(MAP).is_empty());
}

#[test]
fn a_panic_in_the_middle_of_a_call_costs_only_that_call() {
    let session = Session::blank();
    session.workspace.mark(MAP, 1);
    for (tool, arguments) in
        [("sc_add_trigger", marked(MAP, 2)), ("sc_save_map", json!({"map": MAP, "output_name": "m"}))]
    {
        let has_begun = AtomicBool::new(false);
        let context = Context::new().cancel_when(move || {
            has_begun.swap(true, Ordering::Relaxed) && std::panic::resume_unwind(Box::new("on purpose"))
        });
        let error = session.workspace.call(tool, arguments, &context).unwrap_err();
        assert!(error.kind() == ErrorKind::Internal && error.to_string().ends_with("on purpose"));
        assert_eq!(session.workspace.marks(MAP), [1]);
    }
}

#[test]
fn a_draft_belongs_to_its_workspace_until_that_ends() {
    let session = Session::blank();
    let other = Workspace::new(Config::new(session.path("")));
    other.mark(MAP, 1);
    assert!(session.workspace.mark(MAP, 2).get("draft").is_none());
    session.refused("sc_undo", json!({"restore_draft": true}));
    session.ok("sc_reset_map", json!({}));
    other.mark(MAP, 3);
    drop(other);
    session.ok("sc_undo", json!({"restore_draft": true}));
    assert_eq!(session.workspace.marks(MAP), [1, 3]);
}

#[test]
fn of_workspaces_that_save_under_one_name_each_is_kept_or_refused() {
    for overwrite in [false, true] {
        let session = Session::blank();
        let save = |mark| {
            let workspace = Workspace::new(Config::new(session.path("")));
            workspace.mark(MAP, mark);
            let arguments = json!({"map": MAP, "output_name": "m.scx", "overwrite": overwrite});
            workspace.call("sc_save_map", arguments, &Context::new()).ok().map(|_| mark)
        };
        let acknowledged: Vec<_> = thread::scope(|scope| {
            [0, 1, 2, 3]
                .map(|mark| scope.spawn(move || save(mark)))
                .into_iter()
                .filter_map(|thread| thread.join().unwrap())
                .collect()
        });
        assert_eq!(acknowledged.len(), if overwrite { 4 } else { 1 });

        let backups = names_in(session.path(".star-edit/backups/m.scx"));
        let files = backups.iter().map(|name| format!(".star-edit/backups/m.scx/{name}")).chain(["m.scx".to_owned()]);
        let mut kept: Vec<_> = files.flat_map(|name| marks_in(&Map::open(session.read(&name)).unwrap())).collect();
        kept.sort_unstable();
        assert_eq!(kept, acknowledged);
    }
}
