//! What each map editor's compiler takes, and what its text cannot carry.

use std::borrow::Cow;
use std::fmt;

use star_edit_chk::{TriggerList, TriggerRecord};

use crate::record::{self, Tail};
use crate::table::List;
use crate::{Action, Trigger, TriggerFlags};

/// A map editor that compiles TrigEdit text. Each spells colour codes in its own way, and shows the other's as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapEditor {
    /// Chkdraft, which reads `\x04`.
    Chkdraft,
    /// ScmDraft 2, which writes `\x004`.
    ScmDraft,
}

/// Something in a record that an editor's text does not bring across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// The trigger was stored in the middle of its actions.
    NextAction,
    /// A briefing record has other conditions than Mission Briefing.
    BriefingConditions,
    /// The trigger has flags, for which ScmDraft is not known to have a spelling.
    Flags,
    /// An entry has stray data or an unknown id, which only Chkdraft's `Custom(...)` can hold.
    RawEntry,
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NextAction => "the action at which it would resume is left out",
            Self::BriefingConditions => "its conditions are left out, and the editor will make it play",
            Self::Flags => "its flags are written as Chkdraft reads them, which ScmDraft may refuse",
            Self::RawEntry => "an entry with unusual data is written as Custom(...), which ScmDraft may refuse",
        })
    }
}

impl fmt::Display for MapEditor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Chkdraft => "Chkdraft",
            Self::ScmDraft => "ScmDraft",
        })
    }
}

impl MapEditor {
    /// What this editor would not get from the record's text. It is empty for anything that an editor made.
    pub fn losses(self, record: &TriggerRecord, list: TriggerList) -> Vec<Loss> {
        let mut losses = Vec::new();
        let tail = Tail::of(record);
        if tail.next_action != 0 && tail.flags & TriggerFlags::RUNNING.bits() != 0 {
            losses.push(Loss::NextAction);
        }
        if list == TriggerList::Briefing && !record::has_only_briefing_mark(record) {
            losses.push(Loss::BriefingConditions);
        }
        if self == Self::ScmDraft {
            if Tail::of(&self.adapted(record, list)).flags != 0 {
                losses.push(Loss::Flags);
            }
            if has_raw_entry(record, List::Conditions) || has_raw_entry(record, List::actions_of(list)) {
                losses.push(Loss::RawEntry);
            }
        }
        losses
    }

    /// The record without what this editor refuses.
    pub(super) fn adapted(self, record: &TriggerRecord, list: TriggerList) -> Cow<'_, TriggerRecord> {
        let mut record = Cow::Borrowed(record);
        if self == Self::ScmDraft
            && list == TriggerList::Triggers
            && let Some(with_action) = preserved_by_action(&record)
        {
            record = Cow::Owned(with_action);
        }
        let tail = Tail::of(&record);
        if tail.next_action != 0 {
            Tail { next_action: 0, ..tail }.write(record.to_mut());
        }
        record
    }
}

/// The trigger with a Preserve Trigger action in place of its flag, if it has that flag and room for the action.
fn preserved_by_action(record: &TriggerRecord) -> Option<TriggerRecord> {
    if Tail::of(record).flags & TriggerFlags::PRESERVED.bits() == 0 {
        return None;
    }
    let mut trigger = Trigger::<Action>::from_record(record);
    trigger.flags.remove(TriggerFlags::PRESERVED);
    if !trigger.is_preserved() {
        // It goes first, since the game does not read past an empty slot.
        trigger.actions.insert(0, Action::PreserveTrigger.into());
    }
    trigger.to_record().ok()
}

fn has_raw_entry(record: &TriggerRecord, list: List) -> bool {
    record::stored(record, list).any(|fields| !list.row_of(&fields).is_some_and(|row| row.is_exact(&fields)))
}
