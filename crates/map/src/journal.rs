//! Keeps the record of an edit in proportion to the map, however often the edit rewrites the same bytes.

use star_edit_chk::Tag;

use crate::Map;
use crate::patch::{Change, SectionState};

/// Smaller records are left as they are, since they say exactly what was written.
const FIRST_MERGE_BYTES: usize = 8 << 20;
/// A section's splices are merged once they hold this many times its size. The merged one holds twice at most.
const MOST_COPIES: usize = 4;

/// The changes of an edit under way.
#[derive(Debug)]
pub(crate) struct Journal {
    changes: Vec<Change>,
    bytes: usize,
    merge_at: usize,
}

impl Journal {
    pub(crate) fn new() -> Self {
        Self { changes: Vec::new(), bytes: 0, merge_at: FIRST_MERGE_BYTES }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub(crate) fn take(&mut self) -> Vec<Change> {
        std::mem::replace(self, Self::new()).changes
    }

    /// Adds a change that `map` has already undergone.
    pub(crate) fn push(&mut self, change: Change, map: &Map) {
        self.bytes += spliced_bytes(&change);
        let tag = change.tag();
        self.changes.push(change);
        if let Some(tag) = tag.filter(|_| self.bytes > self.merge_at) {
            self.merge(tag, map.scenario().section(tag).unwrap_or_default());
            self.bytes = self.changes.iter().map(spliced_bytes).sum();
            self.merge_at = FIRST_MERGE_BYTES.max(2 * self.bytes);
        }
    }

    /// Replaces the splices of a section, which now holds `content`, with one that has the same effect.
    fn merge(&mut self, tag: Tag, content: &[u8]) {
        let is_splice = |change: &Change| change.tag() == Some(tag) && matches!(change, Change::Splice { .. });
        let is_removal = |change: &Change| {
            change.tag() == Some(tag) && matches!(change, Change::State { after, .. } if *after != SectionState::Edited)
        };
        let splices: Vec<&Change> = self.changes.iter().filter(|change| is_splice(change)).collect();
        let bytes: usize = splices.iter().copied().map(spliced_bytes).sum();
        // A removal relies on what the section held at that moment, so no splice may move across it.
        if splices.len() < 2 || bytes < MOST_COPIES * content.len() || self.changes.iter().any(is_removal) {
            return;
        }
        let mut original = content.to_vec();
        for splice in splices.into_iter().rev() {
            if let Change::Splice { offset, before, after, .. } = splice {
                original.splice(*offset..offset + after.len(), before.iter().copied());
            }
        }
        self.changes.retain(|change| !is_splice(change));
        self.changes.push(Change::Splice { tag, offset: 0, before: original, after: content.to_vec() });
    }
}

fn spliced_bytes(change: &Change) -> usize {
    match change {
        Change::Splice { before, after, .. } => before.len() + after.len(),
        Change::State { .. } | Change::Member { .. } | Change::Target { .. } => 0,
    }
}
