//! Many edits of one list of triggers, in time that grows with the edits plus the list, not with their product.
//!
//! An insertion shifts every later record, and a record has 2,400 bytes. A batch does just that until it has shifted
//! too many. From then on it stores the records in any order, keeps their true order in a list of small ids, and
//! sorts them once at the end.

use std::ops::Range;

use star_edit_chk::{Player, TriggerList, TriggerRecord};
use star_edit_triggers::TriggerFlags;
use star_edit_triggers::input::Draft;

use crate::{Editor, Error, Map};

/// A batch shifts this many records, and as many as the list has, before it lets their stored order go.
const MOST_SHIFTED: usize = 50_000;

/// What [`TriggerBatch::set_enabled`] switches on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TriggerPart {
    /// The trigger itself. In a briefing, which ignores that flag, it is all of the record's actions.
    Whole,
    /// The condition at this index.
    Condition(usize),
    /// The action at this index.
    Action(usize),
}

/// Edits of the triggers or the briefing. Each index counts in the list as the edits so far have left it.
#[derive(Debug)]
pub struct TriggerBatch<'e, 'm> {
    editor: &'e mut Editor<'m>,
    list: TriggerList,
    shifted: usize,
    /// `None` while the records are stored in their true order.
    order: Option<Order>,
}

/// Where each record is stored. A record keeps its id wherever it goes.
#[derive(Debug)]
struct Order {
    id_by_index: Vec<u32>,
    id_by_slot: Vec<u32>,
    slot_by_id: Vec<usize>,
}

impl Order {
    fn new(count: usize) -> Self {
        let ids: Vec<u32> = (0..count as u32).collect();
        Self { id_by_index: ids.clone(), id_by_slot: ids, slot_by_id: (0..count).collect() }
    }

    fn slot(&self, index: usize) -> usize {
        self.slot_by_id[self.id_by_index[index] as usize]
    }

    fn swap_slots(&mut self, one: usize, other: usize) {
        self.id_by_slot.swap(one, other);
        self.slot_by_id[self.id_by_slot[one] as usize] = one;
        self.slot_by_id[self.id_by_slot[other] as usize] = other;
    }

    /// Records that `range`, which was stored last, has given way to `count` new records stored there.
    fn replace_last(&mut self, range: Range<usize>, count: usize) {
        let first_slot = self.id_by_slot.len() - range.len();
        let first_id = self.slot_by_id.len() as u32;
        let ids = first_id..first_id + count as u32;
        self.slot_by_id.extend(first_slot..first_slot + count);
        self.id_by_slot.splice(first_slot.., ids.clone());
        self.id_by_index.splice(range, ids);
    }
}

impl<'m> Editor<'m> {
    /// Runs `edits` on the triggers or the briefing. For thousands of insertions or moves this is far quicker than
    /// [`Self::splice_triggers`].
    ///
    /// # Errors
    /// Those of `edits`.
    pub fn edit_triggers<T, E>(
        &mut self,
        list: TriggerList,
        edits: impl FnOnce(&mut TriggerBatch<'_, 'm>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut batch = TriggerBatch { editor: self, list, shifted: 0, order: None };
        let result = edits(&mut batch);
        batch.restore_order();
        result
    }
}

impl TriggerBatch<'_, '_> {
    /// The map, to look names up in. Its own list of these triggers may be out of order until the batch ends.
    pub fn map(&self) -> &Map {
        self.editor
    }

    /// As [`Editor::note`].
    pub fn note(&mut self, note: impl Into<String>) {
        self.editor.note(note);
    }

    /// How many records the list has.
    pub fn count(&self) -> usize {
        self.stored().len()
    }

    /// The record at `index`.
    pub fn record(&self, index: usize) -> Option<&TriggerRecord> {
        if index >= self.count() {
            return None;
        }
        Some(&self.stored()[self.slot(index)])
    }

    /// As [`Editor::splice_draft`]. A draft for the other list goes there, and `range` then counts in that list.
    ///
    /// # Errors
    /// The same.
    pub fn splice_draft(&mut self, range: Range<usize>, draft: Draft) -> Result<Range<usize>, Error> {
        if draft.list() != self.list {
            return self.editor.splice_draft(range, draft);
        }
        self.splice(range, |editor, slots| editor.splice_draft(slots, draft).map(drop))
    }

    /// Removes the records in `range`.
    ///
    /// # Errors
    /// If it is outside the list.
    pub fn remove(&mut self, range: Range<usize>) -> Result<(), Error> {
        let list = self.list;
        self.splice(range, |editor, slots| editor.splice_triggers(list, slots, &[])).map(drop)
    }

    /// As [`Editor::add_hyper_triggers`], and returns the indices of those that were added.
    ///
    /// # Errors
    /// The same.
    pub fn add_hyper_triggers(&mut self, owner: Option<Player>) -> Result<Range<usize>, Error> {
        let end = self.count();
        self.splice(end..end, |editor, _| editor.add_hyper_triggers(owner).map(drop))
    }

    /// Moves the records in `range`, so that the first has the index `to` afterwards.
    ///
    /// # Errors
    /// If they would not all be inside the list, before or after.
    pub fn relocate(&mut self, range: Range<usize>, to: usize) -> Result<(), Error> {
        self.check(&range)?;
        self.check(&(to..to.saturating_add(range.len())))?;
        if to == range.start {
            return Ok(());
        }
        self.charge(range.start.min(to));
        if let Some(order) = &mut self.order {
            let moved: Vec<u32> = order.id_by_index.drain(range).collect();
            order.id_by_index.splice(to..to, moved);
        } else {
            let moved = self.stored()[range.clone()].to_vec();
            self.editor.splice_records::<TriggerRecord>(self.list.tag(), range, &[]);
            self.editor.splice_records(self.list.tag(), to..to, &moved);
        }
        Ok(())
    }

    /// Enables or disables a record, or one of its entries.
    ///
    /// # Errors
    /// If there is no such record or entry.
    pub fn set_enabled(&mut self, index: usize, part: TriggerPart, enabled: bool) -> Result<(), Error> {
        self.check(&(index..index.saturating_add(1)))?;
        let slot = self.slot(index);
        let mut record = self.stored()[slot];
        let conditions = record.listed_conditions().len();
        let actions = record.listed_actions().len();
        // An empty slot is left alone, since enabling it would end its list there.
        match part {
            TriggerPart::Condition(condition) if condition >= conditions => {
                return Err(Error::out_of_range("the condition", condition, format!("less than {conditions}")));
            }
            TriggerPart::Action(action) if action >= actions => {
                return Err(Error::out_of_range("the action", action, format!("less than {actions}")));
            }
            TriggerPart::Condition(condition) if record.conditions[condition].id == 0 => {}
            TriggerPart::Condition(condition) => record.conditions[condition].set_disabled(!enabled),
            TriggerPart::Action(action) if record.actions[action].id == 0 => {}
            TriggerPart::Action(action) => record.actions[action].set_disabled(!enabled),
            TriggerPart::Whole if self.list == TriggerList::Briefing => {
                for action in record.actions[..actions].iter_mut().filter(|action| action.id != 0) {
                    action.set_disabled(!enabled);
                }
            }
            TriggerPart::Whole => {
                let mut flags = TriggerFlags::from_bits_retain(record.flags.get());
                flags.set(TriggerFlags::DISABLED, !enabled);
                record.flags.set(flags.bits());
            }
        }
        self.store(slot, record);
        Ok(())
    }

    fn stored(&self) -> &[TriggerRecord] {
        self.editor.scenario().trigger_list(self.list)
    }

    fn store(&mut self, slot: usize, record: TriggerRecord) {
        self.editor.splice_records(self.list.tag(), slot..slot + 1, &[record]);
    }

    fn slot(&self, index: usize) -> usize {
        self.order.as_ref().map_or(index, |order| order.slot(index))
    }

    fn check(&self, range: &Range<usize>) -> Result<(), Error> {
        let count = self.count();
        if range.start > range.end || range.end > count {
            return Err(Error::out_of_range("trigger range", format!("{range:?}"), format!("a part of 0..{count}")));
        }
        Ok(())
    }

    /// Counts the cost of shifting every record from `first` on, and stops shifting if there has been too much of it.
    fn charge(&mut self, first: usize) {
        if self.order.is_some() {
            return;
        }
        if self.shifted > MOST_SHIFTED + self.count() {
            self.order = Some(Order::new(self.count()));
        }
        self.shifted += self.count() - first;
    }

    /// Has `replace` exchange the stored records of `range` for others, and returns the indices of those.
    fn splice(
        &mut self,
        range: Range<usize>,
        replace: impl FnOnce(&mut Editor<'_>, Range<usize>) -> Result<(), Error>,
    ) -> Result<Range<usize>, Error> {
        self.check(&range)?;
        self.charge(range.end);
        let others = self.count() - range.len();
        let slots = self.store_last(range.clone());
        let result = replace(self.editor, slots);
        // Even a failure may have taken the old records out.
        let count = self.count() - others;
        if let Some(order) = &mut self.order {
            order.replace_last(range.clone(), count);
        }
        result.map(|()| range.start..range.start + count)
    }

    /// Once the stored order is free, swaps the records of `range` to the end, where nothing lies behind them.
    /// Returns their slots.
    fn store_last(&mut self, range: Range<usize>) -> Range<usize> {
        let Some(mut order) = self.order.take() else { return range };
        let last = self.count() - range.len()..self.count();
        for (index, target) in range.zip(last.clone()) {
            let slot = order.slot(index);
            let displaced = self.stored()[target];
            self.store(target, self.stored()[slot]);
            self.store(slot, displaced);
            order.swap_slots(slot, target);
        }
        self.order = Some(order);
        last
    }

    fn restore_order(&mut self) {
        let Some(order) = self.order.take() else { return };
        let is_misplaced = |index: &usize| order.slot(*index) != *index;
        let Some(first) = (0..self.count()).find(is_misplaced) else { return };
        let last = (first..self.count()).rfind(is_misplaced).unwrap_or(first);
        let sorted: Vec<TriggerRecord> = (first..=last).map(|index| self.stored()[order.slot(index)]).collect();
        self.editor.splice_records(self.list.tag(), first..last + 1, &sorted);
    }
}
