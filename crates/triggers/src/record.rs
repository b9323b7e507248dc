//! The parts of a trigger record, as plain numbers.

use star_edit_chk::TriggerRecord;
use zerocopy::IntoBytes;

use crate::field::{Field, Fields};
use crate::table::List;
use crate::{Group, MAX_ACTIONS, MAX_CONDITIONS};

const CONDITION_SIZE: usize = 20;
const ACTION_SIZE: usize = 32;
const ACTIONS_AT: usize = MAX_CONDITIONS * CONDITION_SIZE;
const FLAGS_AT: usize = ACTIONS_AT + MAX_ACTIONS * ACTION_SIZE;
const OWNERS_AT: usize = FLAGS_AT + 4;
const NEXT_ACTION_AT: usize = OWNERS_AT + OWNER_COUNT;
pub(crate) const OWNER_COUNT: usize = Group::LAST.0 as usize + 1;

/// What follows the two lists in a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tail {
    pub(crate) flags: u32,
    pub(crate) owners: [u8; OWNER_COUNT],
    pub(crate) next_action: u8,
}

impl Tail {
    pub(crate) fn of(record: &TriggerRecord) -> Self {
        let bytes = record.as_bytes();
        Self {
            flags: u32::from_le_bytes(std::array::from_fn(|i| bytes[FLAGS_AT + i])),
            owners: std::array::from_fn(|i| bytes[OWNERS_AT + i]),
            next_action: bytes[NEXT_ACTION_AT],
        }
    }

    pub(crate) fn write(&self, record: &mut TriggerRecord) {
        let bytes = record.as_mut_bytes();
        bytes[FLAGS_AT..OWNERS_AT].copy_from_slice(&self.flags.to_le_bytes());
        bytes[OWNERS_AT..NEXT_ACTION_AT].copy_from_slice(&self.owners);
        bytes[NEXT_ACTION_AT] = self.next_action;
    }

    pub(crate) fn groups(self) -> impl Iterator<Item = Group> {
        (0..).zip(self.owners).filter(|&(_, byte)| byte != 0).map(|(index, _)| Group(index))
    }
}

/// Where a list starts, and the size of its entries.
const fn place(list: List) -> (usize, usize) {
    match list {
        List::Conditions => (0, CONDITION_SIZE),
        List::Actions | List::BriefingActions => (ACTIONS_AT, ACTION_SIZE),
    }
}

pub(crate) fn slots_mut(record: &mut TriggerRecord, list: List) -> impl Iterator<Item = &mut [u8]> {
    let (start, size) = place(list);
    record.as_mut_bytes()[start..][..size * list.capacity()].chunks_exact_mut(size)
}

/// Stores an entry whose values are known to fit.
pub(crate) fn put(record: &mut TriggerRecord, list: List, index: usize, fields: &Fields) {
    if let Some(slot) = slots_mut(record, list).nth(index) {
        let _checked_when_read = fields.write(list.layout(), slot);
    }
}

/// Whether the conditions are just what a briefing record must have.
pub(crate) fn has_only_briefing_mark(record: &TriggerRecord) -> bool {
    let is_mark = |fields: Fields| {
        List::Conditions.row_of(&fields).is_some_and(|row| row.is_briefing_mark() && row.is_exact(&fields))
            && !fields.is_disabled()
    };
    stored(record, List::Conditions).map(is_mark).eq([true])
}

/// The slots up to the last that holds anything, which may lie behind the end of the list.
pub(crate) fn stored_slots(record: &TriggerRecord, list: List) -> impl Iterator<Item = &[u8]> {
    const EMPTY: [u8; FLAGS_AT] = [0; FLAGS_AT];
    let (start, size) = place(list);
    let bytes = &record.as_bytes()[start..][..size * list.capacity()];
    bytes.chunks_exact(size).enumerate().map_while(move |(index, slot)| {
        let rest = &bytes[index * size..];
        (*rest != EMPTY[..rest.len()]).then_some(slot)
    })
}

/// The content of [`stored_slots`].
pub(crate) fn stored(record: &TriggerRecord, list: List) -> impl Iterator<Item = Fields> {
    stored_slots(record, list).map(move |slot| Fields::read(list.layout(), slot))
}

/// The entries that the game reads.
pub(crate) fn live(record: &TriggerRecord, list: List) -> impl Iterator<Item = Fields> {
    stored(record, list).take_while(|fields| !fields.ends_list())
}

/// Whether this action makes its trigger run again.
pub(crate) fn preserves(action: &Fields) -> bool {
    action[Field::Id] == PRESERVE_TRIGGER && !action.is_disabled()
}

const PRESERVE_TRIGGER: u32 = 3;
