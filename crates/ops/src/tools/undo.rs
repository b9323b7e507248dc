use std::sync::Arc;

use crate::folder::{Entry, MAX_FILE_BYTES};
use crate::maps::{ChangeKind, MAX_UNDO_STEPS, WorkingCopy, open_map};
use crate::prelude::*;

/// How many of the steps a result names.
const STEPS_NAMED: usize = 20;

pub(super) fn tool() -> Tool {
    let description = "Takes back a map's last edits, one step per call that changed it; redo repeats them. \
                       restore_draft brings back edits left unsaved before a restart. restore_backup puts back the \
                       file that a save replaced.";
    Tool::new("sc_undo", "Undo, redo, restore", Effect::Removes, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    /// Default 1. In a restore: which one, 1 being the newest
    #[schemars(range(min = 1))]
    steps: Option<usize>,
    redo: Option<bool>,
    restore_draft: Option<bool>,
    restore_backup: Option<bool>,
    expected_revision: Option<u64>,
}

#[derive(Serialize)]
struct Outcome {
    ok: bool,
    map: String,
    #[serde(flatten)]
    done: Done,
    trigger_count: usize,
    can_undo: usize,
    can_redo: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Done {
    Undo {
        undone: usize,
        calls: Vec<String>,
    },
    Redo {
        redone: usize,
        calls: Vec<String>,
    },
    Restore {
        restored: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        backup: Option<String>,
    },
}

impl Outcome {
    fn reply(entry: &Entry, copy: &mut WorkingCopy, done: Done) -> Reply<Self> {
        let loaded = copy.loaded();
        Reply::new(Self {
            ok: true,
            map: entry.label().to_owned(),
            done,
            trigger_count: loaded.map.scenario().triggers().len(),
            can_undo: loaded.history.available(ChangeKind::Undo),
            can_redo: loaded.history.available(ChangeKind::Redo),
        })
    }
}

fn run(call: &Call, request: Request) -> Result<Reply<Outcome>> {
    let steps = request.steps.unwrap_or(1);
    let step = |kind| {
        call.with_map(&request.map, request.expected_revision, |entry, copy| step(call, entry, copy, kind, steps))
    };
    match [request.redo, request.restore_draft, request.restore_backup].map(Option::unwrap_or_default) {
        [false, false, false] => step(ChangeKind::Undo),
        [true, false, false] => step(ChangeKind::Redo),
        [false, true, false] => restore(call, &request, |entry, copy| restore_draft(call, entry, copy, steps)),
        [false, false, true] => restore(call, &request, |entry, copy| restore_backup(call, entry, copy, steps)),
        _ => Err(Error::invalid("give only one of redo, restore_draft and restore_backup")),
    }
}

fn step(call: &Call, entry: &Entry, copy: &mut WorkingCopy, kind: ChangeKind, steps: usize) -> Result<Reply<Outcome>> {
    let verb = if kind == ChangeKind::Undo { "undo" } else { "redo" };
    let waiting_drafts = copy.waiting_drafts;
    let loaded = copy.loaded();
    let change = loaded.history.plan(kind, steps);
    if change.steps.is_empty() {
        let hint = match (kind, waiting_drafts) {
            (ChangeKind::Undo, 0) => {
                format!("only edits since it was loaded can be, the last {MAX_UNDO_STEPS} at most")
            }
            (ChangeKind::Undo, _) => "restore_draft brings back the edits from before the restart".to_owned(),
            _ => "only steps undone since the last edit can be".to_owned(),
        };
        return Err(Error::not_found(format!("there is nothing to {verb} in {:?}; {hint}", entry.label())));
    }
    change.apply(Arc::make_mut(&mut loaded.map))?;
    let calls = change.steps.iter().take(STEPS_NAMED).map(|step| step.tool.clone()).collect();
    let taken = change.steps.len();
    copy.commit(entry, change, call.workspace)?;
    let done = match kind {
        ChangeKind::Undo => Done::Undo { undone: taken, calls },
        _ => Done::Redo { redone: taken, calls },
    };
    let mut reply = Outcome::reply(entry, copy, done);
    if taken < steps {
        reply.note(format!("There were only {taken} steps to {verb}."));
    }
    Ok(reply)
}

/// Works on a map whose file may be damaged or gone, since that is when a way back is needed.
fn restore(
    call: &Call,
    request: &Request,
    work: impl FnOnce(&Entry, &mut WorkingCopy) -> Result<Reply<Outcome>>,
) -> Result<Reply<Outcome>> {
    if call.files().names_are_paths() {
        return Err(Error::invalid("drafts and backups are kept only in a maps folder"));
    }
    let entry = call.workspace.find_map(&request.map);
    let entry =
        entry.or_else(|missing| call.files().assume(&request.map).ok().filter(Entry::has_state).ok_or(missing))?;
    call.lock_map(&entry, |copy| {
        copy.check_revision(request.expected_revision)?;
        work(&entry, copy)
    })
}

fn restore_draft(call: &Call, entry: &Entry, copy: &mut WorkingCopy, nth: usize) -> Result<Reply<Outcome>> {
    let whole = copy.restore(entry, nth, call.workspace)?;
    let mut reply = Outcome::reply(entry, copy, Done::Restore { restored: "draft", backup: None });
    if !whole {
        reply.note("The draft ends in an edit that was cut short or damaged. All edits before it are back.");
    }
    Ok(reply)
}

fn restore_backup(call: &Call, entry: &Entry, copy: &mut WorkingCopy, nth: usize) -> Result<Reply<Outcome>> {
    let backup = entry.backup(nth)?;
    let bytes = backup.read(MAX_FILE_BYTES)?;
    open_map(&backup, bytes.clone())?;
    let written = call.files().write(entry, &bytes, true)?;
    copy.forget(entry, call.workspace);
    copy.load(entry, bytes, call.workspace)?;
    let mut reply = Outcome::reply(entry, copy, Done::Restore { restored: "backup", backup: written.backup_path() });
    reply.add_notes(super::save_map::replacement_note(entry, &written, false));
    Ok(reply)
}
