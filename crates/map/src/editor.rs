//! Transactions: the only way to change a map.

use std::ops::{Deref, Range};

use star_edit_chk::{IntoBytes, Section, StringId, SwitchId, Tag, TriggerList, TriggerRecord};

use crate::journal::Journal;
use crate::limits::{MAX_SCENARIO_BYTES, MAX_TRIGGERS};
use crate::patch::{Change, SectionState};
use crate::{Error, Map, Patch};

/// A map while [`Map::edit`] runs. It reads as the map with the changes so far.
#[derive(Debug)]
pub struct Editor<'a> {
    pub(crate) map: &'a mut Map,
    changes: Journal,
    notes: Vec<String>,
    pub(crate) notes_allocations: bool,
    pub(crate) handed_out: HandedOut,
}

/// What this edit was given and may not have put to use yet, so that it must not be reclaimed or given out again.
#[derive(Debug, Default)]
pub(crate) struct HandedOut {
    pub(crate) strings: Vec<StringId>,
    pub(crate) switches: Vec<SwitchId>,
    pub(crate) property_slots: Vec<u32>,
    pub(crate) units: Vec<star_edit_chk::UnitType>,
}

/// The outcome of an accepted edit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edited<T> {
    /// What the closure returned.
    pub value: T,
    /// What changed.
    pub patch: Patch,
    /// What the edit did on its own that the author should know, such as allocating a switch.
    pub notes: Vec<String>,
}

impl Map {
    /// Runs `edit` as one transaction: if it returns an error or panics, the map is left as it was. A map that has
    /// accepted an edit can always be saved.
    ///
    /// ```
    /// use star_edit_map::Map;
    /// use star_edit_map::chk::{Rect, Tileset};
    ///
    /// let mut map = Map::blank(Tileset::JUNGLE, 64, 64)?;
    /// let edited = map.edit(|editor| editor.add_location("Ford", Rect::new(320, 320, 448, 448)))?;
    /// assert_eq!(map.scenario().location_name(edited.value).as_deref(), Some("Ford"));
    ///
    /// map.apply(&edited.patch.inverse())?;
    /// assert!(map.scenario().location(edited.value).is_none());
    /// # Ok::<(), star_edit_map::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `edit`, [`Error::ReadOnly`], and [`Error::Limit`] if the scenario would grow too large.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Editor<'_>) -> Result<T, Error>) -> Result<Edited<T>, Error> {
        self.try_edit(edit)
    }

    /// As [`Self::edit`], with an error type of your own.
    ///
    /// # Errors
    /// The same.
    pub fn try_edit<T, E: From<Error>>(
        &mut self,
        edit: impl FnOnce(&mut Editor<'_>) -> Result<T, E>,
    ) -> Result<Edited<T>, E> {
        if let Some(reason) = self.read_only() {
            return Err(Error::ReadOnly(reason).into());
        }
        let mut editor = Editor {
            map: self,
            changes: Journal::new(),
            notes: Vec::new(),
            notes_allocations: true,
            handed_out: HandedOut::default(),
        };
        let value = edit(&mut editor)?;
        if !editor.changes.is_empty() {
            editor.raise_version_for_wide_strings()?;
            Error::check_limit("the scenario's size in bytes", editor.scenario.size_bound(), MAX_SCENARIO_BYTES)?;
        }
        let patch = Patch { changes: editor.changes.take() };
        Ok(Edited { value, patch, notes: std::mem::take(&mut editor.notes) })
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        if !self.changes.is_empty() {
            self.map.take_back(self.changes.take());
        }
    }
}

impl Deref for Editor<'_> {
    type Target = Map;

    fn deref(&self) -> &Map {
        self.map
    }
}

impl Editor<'_> {
    /// Adds a sentence to [`Edited::notes`], unless it is among the latest already.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.iter().rev().take(64).any(|earlier| *earlier == note) {
            self.notes.push(note);
        }
    }

    /// From here on, leaves no note for a switch or counter that is handed out. This suits a caller that makes many
    /// for its own use, such as a compiler.
    pub fn omit_allocation_notes(&mut self) {
        self.notes_allocations = false;
    }

    /// Replaces a range of the triggers or the briefing with `records`. An empty range inserts.
    ///
    /// # Errors
    /// If the range is outside the list, or the list would pass [`MAX_TRIGGERS`].
    pub fn splice_triggers(
        &mut self,
        list: TriggerList,
        range: Range<usize>,
        records: &[TriggerRecord],
    ) -> Result<(), Error> {
        let count = self.scenario.trigger_list(list).len();
        if range.start > range.end || range.end > count {
            return Err(Error::out_of_range("trigger range", format!("{range:?}"), format!("a part of 0..{count}")));
        }
        if records.len() > range.len() {
            Error::check_limit("the number of triggers", count - range.len() + records.len(), MAX_TRIGGERS)?;
        }
        self.splice_records(list.tag(), range, records);
        Ok(())
    }

    pub(crate) fn record(&mut self, change: Change) {
        self.map.perform(&change);
        self.changes.push(change, self.map);
    }

    fn set_state(&mut self, tag: Tag, after: SectionState) {
        let before = self.section_state(tag);
        if before != after {
            self.record(Change::State { tag, before, after });
        }
    }

    pub(crate) fn bytes(&self, tag: Tag) -> &[u8] {
        self.scenario.section(tag).unwrap_or_default()
    }

    /// Replaces bytes of a section; the range must lie inside it. A missing section counts as empty.
    pub(crate) fn splice(&mut self, tag: Tag, range: Range<usize>, after: &[u8]) {
        let before = &self.bytes(tag)[range.clone()];
        if before != after {
            let change = Change::Splice { tag, offset: range.start, before: before.to_vec(), after: after.to_vec() };
            self.set_state(tag, SectionState::Edited);
            self.record(change);
        }
    }

    /// As [`Self::splice`], with the range counted in records.
    pub(crate) fn splice_records<T>(&mut self, tag: Tag, range: Range<usize>, records: &[T])
    where
        [T]: IntoBytes + zerocopy::Immutable,
    {
        self.splice(tag, range.start * size_of::<T>()..range.end * size_of::<T>(), records.as_bytes());
    }

    /// Gives a section this content, recording only the stretch that differs.
    pub(crate) fn write(&mut self, tag: Tag, content: &[u8]) {
        let old = self.bytes(tag);
        let head = old.iter().zip(content).take_while(|(old, new)| old == new).count();
        let from_the_end = old[head..].iter().rev().zip(content[head..].iter().rev());
        let tail = from_the_end.take_while(|(old, new)| old == new).count();
        self.splice(tag, head..old.len() - tail, &content[head..content.len() - tail]);
    }

    /// Changes a section of fixed size, which starts as zeros if it is missing.
    pub(crate) fn update<S: Section + Copy + Default>(&mut self, change: impl FnOnce(&mut S)) {
        let mut section = self.scenario.get::<S>().copied().unwrap_or_default();
        change(&mut section);
        self.write(S::TAG, section.as_bytes());
    }

    /// Sets one byte of a section, which starts as `fresh` if it is missing.
    pub(crate) fn write_byte(&mut self, tag: Tag, index: usize, value: u8, fresh: &[u8]) {
        let mut section = self.scenario.section(tag).unwrap_or(fresh).to_vec();
        section[index] = value;
        self.write(tag, &section);
    }

    pub(crate) fn remove_section(&mut self, tag: Tag) {
        if self.scenario.section(tag).is_some() {
            self.set_state(tag, SectionState::Edited);
            self.write(tag, &[]);
            self.set_state(tag, SectionState::Removed);
        }
    }
}
