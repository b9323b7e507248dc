//! Warnings about ground that will not work.

use crate::prelude::*;

/// A call warns about the ground this many times at most.
const WARNINGS_SHOWN: usize = 12;

/// Warnings about ground that will not work, in the shape of lint's findings.
#[derive(Default)]
pub(crate) struct GroundWarnings {
    found: Vec<Warning>,
    left_out: usize,
}

impl GroundWarnings {
    pub(crate) fn add(&mut self, message: String, help: String) {
        if self.found.len() < WARNINGS_SHOWN {
            self.found.push(Warning::of_call("unsuitable-ground", message, help));
        } else {
            self.left_out += 1;
        }
    }

    /// Whether more warnings would be shown, and so are worth the search for their advice.
    pub(crate) fn has_room(&self) -> bool {
        self.found.len() < WARNINGS_SHOWN
    }

    /// Puts them into the result of the edit.
    pub(crate) fn attach(self, edit: &mut Edit<'_, '_>) {
        if self.left_out > 0 {
            edit.note(format!("{} more warnings about the ground are left out.", self.left_out));
        }
        for warning in self.found {
            edit.warn(warning);
        }
    }
}
