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

fn run(call: &Call, request: Request) -> Result<Value> {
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

fn step(call: &Call, entry: &Entry, copy: &mut WorkingCopy, kind: ChangeKind, steps: usize) -> Result<Value> {
    let (verb, key) = if kind == ChangeKind::Undo { ("undo", "undone") } else { ("redo", "redone") };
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
    let tools: Vec<_> = change.steps.iter().take(STEPS_NAMED).map(|step| &step.tool).collect();
    let taken = change.steps.len();
    let mut result = json!({"ok": true, "map": entry.label(), key: taken, "calls": tools});
    copy.commit(entry, change, call.workspace)?;
    if taken < steps {
        add_notes(&mut result, [format!("There were only {taken} steps to {verb}.")]);
    }
    Ok(with_counts(result, copy))
}

/// Works on a map whose file may be damaged or gone, since that is when a way back is needed.
fn restore(
    call: &Call,
    request: &Request,
    work: impl FnOnce(&Entry, &mut WorkingCopy) -> Result<Value>,
) -> Result<Value> {
    if call.files().names_are_paths() {
        return Err(Error::invalid("drafts and backups are kept only in a maps folder"));
    }
    let entry = call.workspace.find_map(&request.map);
    let entry =
        entry.or_else(|missing| call.files().assume(&request.map).ok().filter(Entry::has_state).ok_or(missing))?;
    call.lock_map(&entry, |copy| {
        copy.check_revision(request.expected_revision)?;
        work(&entry, copy).map(|result| with_counts(result, copy))
    })
}

fn restore_draft(call: &Call, entry: &Entry, copy: &mut WorkingCopy, nth: usize) -> Result<Value> {
    let whole = copy.restore(entry, nth, call.workspace)?;
    let mut result = json!({"ok": true, "map": entry.label(), "restored": "draft"});
    if !whole {
        let note = "The draft ends in an edit that was cut short or damaged. All edits before it are back.";
        add_notes(&mut result, [note.to_owned()]);
    }
    Ok(result)
}

fn restore_backup(call: &Call, entry: &Entry, copy: &mut WorkingCopy, nth: usize) -> Result<Value> {
    let backup = entry.backup(nth)?;
    let bytes = backup.read(MAX_FILE_BYTES)?;
    open_map(&backup, bytes.clone())?;
    let written = call.files().write(entry, &bytes, true)?;
    copy.forget(entry, call.workspace);
    copy.load(entry, bytes, call.workspace)?;
    let mut result = json!({"ok": true, "map": entry.label(), "restored": "backup"});
    super::save_map::report_replacement(&mut result, entry, &written, false);
    Ok(result)
}

fn with_counts(mut result: Value, copy: &mut WorkingCopy) -> Value {
    let loaded = copy.loaded();
    result["trigger_count"] = loaded.map.scenario().triggers().len().into();
    result["can_undo"] = loaded.history.available(ChangeKind::Undo).into();
    result["can_redo"] = loaded.history.available(ChangeKind::Redo).into();
    result
}
