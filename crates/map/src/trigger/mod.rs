//! Adding triggers to a map: as typed values, as JSON or as TrigEdit text.

mod batch;
mod briefing;
mod host;
mod hyper;

use std::ops::Range;

pub use batch::{TriggerBatch, TriggerPart};
pub use briefing::{Line, MAX_BRIEFING_LINES};
use host::EditorHost;
use star_edit_chk::{ActionRecord, TriggerList, TriggerRecord};
use star_edit_triggers::input::Draft;
use star_edit_triggers::table::List;
use star_edit_triggers::{Action, BriefingAction, Condition, Printer, Statement, Trigger, trigedit};

use crate::{Editor, Error, Map, Target};

impl Map {
    /// Writes this map's triggers or briefing as summaries, JSON or TrigEdit text, with its counters by name.
    pub fn printer(&self, list: TriggerList) -> Printer<'_> {
        Printer::new(self.scenario(), list).with_counters(self.counters())
    }
}

impl Editor<'_> {
    /// Appends a trigger or a [briefing record](star_edit_triggers::Briefing), and returns its index. Its strings,
    /// switches, counters and property slots come from [`Self::intern`], [`Self::switch`], [`Self::counter`] and
    /// [`Self::property_slot`]. Ids are stored as given, as EUD triggers need; `star-edit-lint` finds those that name
    /// nothing.
    ///
    /// # Errors
    /// If it has too many entries, a value does not fit, the list is full, or the target cannot run its EUD entries.
    pub fn add_trigger<A: Statement<Record = ActionRecord>>(&mut self, trigger: &Trigger<A>) -> Result<usize, Error> {
        let list = if A::LIST == List::BriefingActions { TriggerList::Briefing } else { TriggerList::Triggers };
        let Range { start, end } = self.end_of(list);
        self.splice_for_target(list, start..end, &[trigger.to_record()?])?;
        Ok(start)
    }

    /// Appends what a TrigEdit text holds, and returns the indices of the new triggers. Its briefing blocks go to the
    /// end of the briefing.
    ///
    /// # Errors
    /// [`Error::Input`] with every problem of the text, or those of [`Self::splice_draft`].
    pub fn add_trigedit(&mut self, text: &str) -> Result<Range<usize>, Error> {
        let document = trigedit::read(self.scenario(), text)?;
        let added = self.splice_draft(self.end_of(TriggerList::Triggers), document.triggers)?;
        self.splice_draft(self.end_of(TriggerList::Briefing), document.briefing)?;
        Ok(added)
    }

    /// Appends a trigger or an array of them, in the form of [`star_edit_triggers::json`], and returns their indices.
    ///
    /// # Errors
    /// [`Error::Input`] with every problem of the value, or those of [`Self::splice_draft`].
    #[cfg(feature = "serde")]
    pub fn add_json(&mut self, list: TriggerList, value: &serde_json::Value) -> Result<Range<usize>, Error> {
        let draft = star_edit_triggers::json::read(self.scenario(), list, value)?;
        self.splice_draft(self.end_of(list), draft)
    }

    /// Replaces a range of the draft's list with its records, and returns their indices. An empty range inserts.
    /// A record that comes back unchanged keeps its bytes.
    ///
    /// # Errors
    /// If the range is outside the list, the map has no room for a string, switch, counter or property slot, or the
    /// target cannot run an EUD entry.
    pub fn splice_draft(&mut self, range: Range<usize>, draft: Draft) -> Result<Range<usize>, Error> {
        let (list, start) = (draft.list(), range.start);
        let old = self.scenario().trigger_list(list).get(range.clone()).unwrap_or_default().to_vec();
        // Taking the old records out first frees what only they used. An EUD map must not seem ordinary meanwhile.
        let range =
            if self.is_eud() { range } else { self.splice_triggers(list, range, &[]).map(|()| start..start)? };
        for note in draft.notes() {
            self.note(note.to_string());
        }
        let linked = draft.link(&mut EditorHost(self));
        let mut records = linked.map_err(|error| Error::At { place: error.place, cause: Box::new(error.cause) })?;
        keep_unchanged(list, records.iter_mut().zip(&old));
        keep_unchanged(list, records.iter_mut().rev().zip(old.iter().rev()));
        self.splice_for_target(list, range, &records)?;
        Ok(start..start + records.len())
    }

    fn splice_for_target(
        &mut self,
        list: TriggerList,
        range: Range<usize>,
        records: &[TriggerRecord],
    ) -> Result<(), Error> {
        let is_classic = self.target() == Target::Classic && list == TriggerList::Triggers;
        if is_classic && records.iter().any(needs_remastered) && !self.usage().writes_memory() {
            return Err(Error::NeedsRemastered("a trigger writes to memory or has a bit mask (EUD)".into()));
        }
        self.splice_triggers(list, range, records)
    }

    fn end_of(&self, list: TriggerList) -> Range<usize> {
        let count = self.scenario().trigger_list(list).len();
        count..count
    }
}

fn needs_remastered(record: &TriggerRecord) -> bool {
    let Trigger { conditions, actions, .. } = Trigger::<Action>::meaning_of(record);
    let is_masked = |kind| match kind {
        Condition::Memory { mask, .. } => mask != u32::MAX,
        _ => matches!(kind, Condition::MaskedDeaths { .. }),
    };
    conditions.iter().any(|entry| is_masked(entry.kind))
        || actions.iter().any(|entry| matches!(entry.kind, Action::SetMaskedDeaths { .. } | Action::SetMemory { .. }))
}

/// Text and JSON do not carry the entry flags that only editors read, so an equal record takes them back.
fn keep_unchanged<'a>(list: TriggerList, pairs: impl Iterator<Item = (&'a mut TriggerRecord, &'a TriggerRecord)>) {
    fn equal<A: Statement<Record = ActionRecord>>(new: &TriggerRecord, old: &TriggerRecord) -> bool {
        Trigger::<A>::from_record(new) == Trigger::from_record(old)
    }
    let equal = if list == TriggerList::Briefing { equal::<BriefingAction> } else { equal::<Action> };
    for (new, old) in pairs {
        if new != old && equal(new, old) {
            *new = *old;
        }
    }
}
