//! A map as the bytes that it was opened from, and one patch.

use star_edit_chk::Tag;

use crate::patch::{Change, SectionState};
use crate::{Map, Patch};

impl Map {
    /// The bytes that it was opened from. For a blank map, its bare scenario.
    pub fn source(&self) -> &[u8] {
        self.members.file().unwrap_or(self.scenario.source())
    }

    /// All edits so far as one patch. Applied to a map opened from [`source`](Self::source), it gives one that equals
    /// this and takes the same later patches.
    pub fn patch_since_opened(&self) -> Patch {
        let mut changes = Vec::new();
        for tag in Tag::known().filter(|&tag| self.scenario.is_edited(tag)) {
            let (before, after) = (self.scenario.original_section(tag).unwrap_or_default(), self.scenario.section(tag));
            changes.push(Change::State { tag, before: SectionState::Original, after: SectionState::Edited });
            let offset = before.iter().zip(after.unwrap_or_default()).take_while(|(old, new)| old == new).count();
            let rest = |bytes: &[u8]| bytes[offset..].to_vec();
            changes.push(Change::Splice { tag, offset, before: rest(before), after: rest(after.unwrap_or_default()) });
            if after.is_none() {
                changes.push(Change::State { tag, before: SectionState::Edited, after: SectionState::Removed });
            }
        }
        for (key, edit) in &self.members.edits {
            changes.push(Change::Member { key: key.clone(), before: None, after: Some(edit.clone()) });
        }
        changes.extend(self.chosen_target.map(|target| Change::Target { before: None, after: Some(target) }));
        Patch { changes }
    }
}
