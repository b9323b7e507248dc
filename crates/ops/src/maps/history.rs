//! Undo and redo.

use std::collections::VecDeque;

use star_edit_map::{Map, Patch};

use crate::Result;

/// How many edits of one map can be undone.
pub const MAX_UNDO_STEPS: usize = 1000;

/// How many bytes one map's undo history may hold. The last edit can be undone whatever its size.
pub const MAX_UNDO_BYTES: usize = 32 << 20;

/// What one call changed.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) tool: String,
    pub(crate) patch: Patch,
}

impl Step {
    fn inverse(&self) -> Self {
        Self { tool: self.tool.clone(), patch: self.patch.inverse() }
    }
}

/// The numbers are those in a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChangeKind {
    Edit = 0,
    Undo = 1,
    Redo = 2,
}

/// Patches to apply in order, all or none.
#[derive(Debug)]
pub(crate) struct Change {
    pub(crate) kind: ChangeKind,
    pub(crate) steps: Vec<Step>,
}

impl Change {
    pub(crate) fn apply(&self, map: &mut Map) -> Result<()> {
        for (done, step) in self.steps.iter().enumerate() {
            if let Err(error) = map.apply(&step.patch) {
                revert(&self.steps[..done], map);
                return Err(error.into());
            }
        }
        Ok(())
    }

    pub(crate) fn revert(&self, map: &mut Map) {
        revert(&self.steps, map);
    }
}

fn revert(steps: &[Step], map: &mut Map) {
    for step in steps.iter().rev() {
        map.apply(&step.patch.inverse()).expect("the inverse of the last patch fits");
    }
}

/// The steps that were taken, and those that were taken back. In both lists the next to use is the last.
#[derive(Debug, Default)]
pub(crate) struct History {
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
    bytes: usize,
}

impl History {
    pub(crate) fn available(&self, kind: ChangeKind) -> usize {
        self.source(kind).len()
    }

    fn source(&self, kind: ChangeKind) -> &VecDeque<Step> {
        if kind == ChangeKind::Undo { &self.done } else { &self.undone }
    }

    /// The patch of the step that would be undone next.
    pub(crate) fn latest(&self) -> Option<&Patch> {
        self.done.back().map(|step| &step.patch)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The change that undoes or redoes up to `steps` steps.
    pub(crate) fn plan(&self, kind: ChangeKind, steps: usize) -> Change {
        Change { kind, steps: self.source(kind).iter().rev().take(steps).map(Step::inverse).collect() }
    }

    /// Notes a change that was applied.
    pub(crate) fn record(&mut self, change: Change) {
        let size = |step: Step| step.patch.memory_size();
        for step in change.steps {
            self.bytes += step.patch.memory_size();
            // A draft that was rewritten may undo steps that it no longer holds.
            self.bytes -= match change.kind {
                ChangeKind::Edit => self.undone.drain(..).map(size).sum(),
                ChangeKind::Undo => self.done.pop_back().map_or(0, size),
                ChangeKind::Redo => self.undone.pop_back().map_or(0, size),
            };
            if change.kind == ChangeKind::Undo { &mut self.undone } else { &mut self.done }.push_back(step);
        }
        while self.done.len() > MAX_UNDO_STEPS || (self.bytes > MAX_UNDO_BYTES && self.done.len() > 1) {
            self.bytes -= self.done.pop_front().map_or(0, size);
        }
    }
}
