//! The record of an edit, which can be applied again or taken back.

use std::ops::Range;

use star_edit_chk::{IntoBytes, Tag, TriggerRecord};
use zerocopy::FromBytes;

use crate::members::MemberEdit;
use crate::{Error, Map, Target};

/// Where a section's content comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SectionState {
    Original,
    Edited,
    Removed,
}

/// One reversible step. A section leaves [`SectionState::Edited`] only with its original content or with none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    State { tag: Tag, before: SectionState, after: SectionState },
    Splice { tag: Tag, offset: usize, before: Vec<u8>, after: Vec<u8> },
    Member { key: Vec<u8>, before: Option<MemberEdit>, after: Option<MemberEdit> },
    Target { before: Option<Target>, after: Option<Target> },
}

impl Change {
    pub(crate) fn reversed(mut self) -> Self {
        match &mut self {
            Self::State { before, after, .. } => std::mem::swap(before, after),
            Self::Splice { before, after, .. } => std::mem::swap(before, after),
            Self::Member { before, after, .. } => std::mem::swap(before, after),
            Self::Target { before, after } => std::mem::swap(before, after),
        }
        self
    }

    pub(crate) fn tag(&self) -> Option<Tag> {
        match self {
            Self::State { tag, .. } | Self::Splice { tag, .. } => Some(*tag),
            Self::Member { .. } | Self::Target { .. } => None,
        }
    }
}

/// What an edit changed, about as large as the change itself. It serves for undo, redo and crash recovery.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub(crate) changes: Vec<Change>,
}

impl Patch {
    /// Whether the edit changed nothing.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The patch that takes this one back, to the very bytes.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { changes: self.changes.iter().rev().cloned().map(Change::reversed).collect() }
    }

    /// About how many bytes of memory it holds.
    pub fn memory_size(&self) -> usize {
        let member = |edit: &Option<MemberEdit>| edit.as_ref().and_then(MemberEdit::data).map_or(0, |data| data.len());
        let content = self.changes.iter().map(|change| match change {
            Change::Splice { before, after, .. } => before.len() + after.len(),
            Change::Member { before, after, .. } => member(before) + member(after),
            Change::State { .. } | Change::Target { .. } => 0,
        });
        size_of_val(&self.changes[..]) + content.sum::<usize>()
    }

    /// Whether it changes this section.
    pub fn touches(&self, tag: Tag) -> bool {
        self.changes.iter().any(|change| change.tag() == Some(tag))
    }

    /// Whether it adds or removes a sound.
    pub fn touches_sounds(&self) -> bool {
        self.changes.iter().any(|change| matches!(change, Change::Member { .. }))
    }

    /// The records of a section that it wrote, as ascending ranges of the indices that they have afterwards. `T` is the
    /// record's type, such as [`TriggerRecord`].
    pub fn written_records<T: IntoBytes>(&self, section: Tag) -> Vec<Range<usize>> {
        let mut written: Vec<Range<usize>> = Vec::new();
        for change in self.changes.iter().filter(|change| change.tag() == Some(section)) {
            let Change::Splice { offset, before, after, .. } = change else { continue };
            let (old_end, new_end) = (offset + before.len(), offset + after.len());
            let first = written.partition_point(|range| range.end < *offset);
            let last = written.partition_point(|range| range.start <= old_end);
            let joined = written[first..last].iter().fold(*offset..new_end, |joined, range| {
                joined.start.min(range.start)..joined.end.max(range.end.saturating_sub(old_end) + new_end)
            });
            if new_end != old_end {
                for later in &mut written[last..] {
                    *later = later.start - old_end + new_end..later.end - old_end + new_end;
                }
            }
            written.splice(first..last, Some(joined).filter(|joined| !joined.is_empty()));
        }
        let size = size_of::<T>().max(1);
        let mut records: Vec<Range<usize>> =
            written.iter().map(|bytes| bytes.start / size..bytes.end.div_ceil(size)).collect();
        records.dedup_by(|later, earlier| {
            let meets = later.start <= earlier.end;
            earlier.end = if meets { later.end } else { earlier.end };
            meets
        });
        records
    }
}

impl Map {
    /// Makes the changes of `patch`, all or none. The map must have the content that the patch was made from, and may
    /// have been saved and opened again since.
    ///
    /// # Errors
    /// [`Error::Patch`] if it has other content.
    pub fn apply(&mut self, patch: &Patch) -> Result<(), Error> {
        let unedited: Vec<Tag> =
            patch.changes.iter().filter_map(Change::tag).filter(|&tag| !self.scenario.is_edited(tag)).collect();
        let (members, target) = (self.members.clone(), self.chosen_target);
        for (done, change) in patch.changes.iter().enumerate() {
            if !self.fits(change) {
                self.take_back(patch.changes[..done].to_vec());
                unedited.into_iter().for_each(|tag| self.scenario.revert_section(tag));
                (self.members, self.chosen_target) = (members, target);
                return Err(Error::Patch("the map is not as it was when the change was made"));
            }
            self.perform(change);
        }
        if patch.touches(Tag::STR) || patch.touches(Tag::STRX) {
            self.scenario.set_code_page(None);
        }
        Ok(())
    }

    pub(crate) fn take_back(&mut self, changes: Vec<Change>) {
        changes.into_iter().rev().for_each(|change| self.perform(&change.reversed()));
        self.scenario.set_code_page(None);
    }

    pub(crate) fn section_state(&self, tag: Tag) -> SectionState {
        match (self.scenario.is_edited(tag), self.scenario.section(tag)) {
            (false, _) => SectionState::Original,
            (true, Some(_)) => SectionState::Edited,
            (true, None) => SectionState::Removed,
        }
    }

    fn fits(&self, change: &Change) -> bool {
        let content = |tag| self.scenario.section(tag).unwrap_or_default();
        match change {
            Change::State { tag, after: SectionState::Removed, .. } => content(*tag).is_empty(),
            Change::Splice { tag, offset, before, .. } => {
                content(*tag).get(*offset..).is_some_and(|rest| rest.starts_with(before))
            }
            Change::State { .. } | Change::Member { .. } | Change::Target { .. } => true,
        }
    }

    /// Goes back to the parsed bytes, unless the map was saved and opened since and they hold something else.
    fn revert_if_unchanged(&mut self, tag: Tag) {
        let original = self.scenario.original_section(tag).unwrap_or_default();
        if self.scenario.section(tag).unwrap_or_default() == original {
            self.scenario.revert_section(tag);
        }
    }

    /// Makes a change that fits, and keeps the caches true.
    pub(crate) fn perform(&mut self, change: &Change) {
        if matches!(change.tag(), Some(Tag::STR | Tag::STRX | Tag::VER | Tag::SECP)) {
            self.string_index = None;
        }
        if change.tag() == Some(Tag::SECP) {
            self.scenario.set_code_page(None);
        }
        match change {
            Change::State { tag, after: SectionState::Original, .. } => self.revert_if_unchanged(*tag),
            Change::State { tag, after: SectionState::Removed, .. } => self.scenario.remove_section(*tag),
            Change::State { tag, .. } => _ = self.scenario.section_mut(*tag),
            Change::Splice { tag, offset, before, after } => {
                let section = self.scenario.section_mut(*tag);
                let (old_length, tail) = (section.len(), offset + before.len());
                let new_length = old_length - before.len() + after.len();
                section.resize(old_length.max(new_length), 0);
                if new_length != old_length {
                    section.copy_within(tail..old_length, offset + after.len());
                }
                section[*offset..][..after.len()].copy_from_slice(after);
                section.truncate(new_length);
                if *tag == Tag::TRIG {
                    self.recount(*offset, before, after);
                }
            }
            Change::Member { key, after, .. } => self.members.set(key, after.as_ref()),
            Change::Target { after, .. } => self.chosen_target = *after,
        }
    }

    fn recount(&mut self, offset: usize, before: &[u8], after: &[u8]) {
        let records = |bytes| <[TriggerRecord]>::ref_from_bytes(bytes).ok();
        match (self.usage.get_mut(), records(before).zip(records(after))) {
            (Some(usage), Some((before, after))) if offset.is_multiple_of(size_of::<TriggerRecord>()) => {
                usage.count(before, -1);
                usage.count(after, 1);
            }
            _ => _ = self.usage.take(),
        }
    }
}
