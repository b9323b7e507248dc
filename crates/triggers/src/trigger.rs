//! A whole trigger as a typed value.

use bitflags::bitflags;
use star_edit_chk::{ActionRecord, TriggerRecord};
use zerocopy::{FromZeros, IntoBytes};

use crate::record::{self, Tail};
use crate::table::{List, Value};
use crate::{Action, BriefingAction, Condition, Entry, Group, Statement};

/// The most conditions that a trigger holds.
pub const MAX_CONDITIONS: usize = 16;
/// The most actions that a trigger holds.
pub const MAX_ACTIONS: usize = 64;

bitflags! {
    /// The state of a trigger when the map starts. Unnamed bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct TriggerFlags: u32 {
        /// Its conditions are not tested, and it resumes at [`Trigger::next_action`].
        const RUNNING = 0x01;
        /// Running it counts as a win without an end screen, which defeats everybody else.
        const SILENT_WIN = 0x02;
        /// It runs again and again, as with a Preserve Trigger action.
        const PRESERVED = 0x04;
        /// It never runs. Briefings ignore this.
        const DISABLED = 0x08;
        /// The player is skipping it with Esc.
        const SKIPPING = 0x10;
        /// It has paused the game.
        const PAUSED_GAME = 0x20;
        /// Esc may not skip it.
        const UNSKIPPABLE = 0x40;
        const _ = !0;
    }
}

/// Why a typed value has no record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// A list is too long.
    #[error("{count} {}s, but a trigger holds at most {}; split it in two", .list.noun(), .list.capacity())]
    #[non_exhaustive]
    TooMany {
        /// Which list.
        list: List,
        /// Its length.
        count: usize,
    },
    /// A value does not fit its field.
    #[error("{argument} is {value}, but can be at most {max}")]
    #[non_exhaustive]
    TooLarge {
        /// The argument's key.
        argument: &'static str,
        /// Its value.
        value: u32,
        /// The largest that fits.
        max: u32,
    },
}

/// A trigger: when all conditions hold, the actions run, once for each player that an owner stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger<A = Action> {
    /// Whose trigger it is.
    pub owners: Vec<Group>,
    /// At most [`MAX_CONDITIONS`]. An empty list holds.
    pub conditions: Vec<Entry<Condition>>,
    /// At most [`MAX_ACTIONS`].
    pub actions: Vec<Entry<A>>,
    /// Its state when the map starts.
    pub flags: TriggerFlags,
    /// Where a [running](TriggerFlags::RUNNING) trigger resumes; normally 0.
    pub next_action: u8,
    /// Owner bytes above 1, in which some editors keep data.
    odd_owners: [u8; record::OWNER_COUNT],
}

/// A record of the briefing.
pub type Briefing = Trigger<BriefingAction>;

impl Trigger {
    /// A trigger with no conditions and no actions, which runs once.
    pub fn new(owners: impl IntoIterator<Item = impl Into<Group>>) -> Self {
        Self::owned_by(owners)
    }

    /// Adds a condition.
    #[must_use]
    pub fn when(mut self, condition: impl Into<Entry<Condition>>) -> Self {
        self.conditions.push(condition.into());
        self
    }

    /// Makes it run again and again: by a Preserve Trigger action, which all editors show, or by its flag if no
    /// action is free. Call it after adding the actions.
    #[must_use]
    pub fn preserved(mut self) -> Self {
        match (self.is_preserved(), self.actions.len() < MAX_ACTIONS) {
            (true, _) => {}
            (false, true) => self.actions.push(Action::PreserveTrigger.into()),
            (false, false) => self.flags |= TriggerFlags::PRESERVED,
        }
        self
    }

    /// Whether it runs again and again, by its flag or by an action.
    pub fn is_preserved(&self) -> bool {
        let mut live = self.actions.iter().map(Entry::fields).take_while(|action| !action.ends_list());
        self.flags.contains(TriggerFlags::PRESERVED) || live.any(|action| record::preserves(&action))
    }
}

impl Briefing {
    /// A briefing record with no actions.
    pub fn briefing(owners: impl IntoIterator<Item = impl Into<Group>>) -> Self {
        Self { conditions: vec![Condition::MissionBriefing.into()], ..Self::owned_by(owners) }
    }
}

impl<A: Statement<Record = ActionRecord>> Trigger<A> {
    fn owned_by(owners: impl IntoIterator<Item = impl Into<Group>>) -> Self {
        Self {
            owners: owners.into_iter().map(Into::into).collect(),
            conditions: Vec::new(),
            actions: Vec::new(),
            flags: TriggerFlags::empty(),
            next_action: 0,
            odd_owners: [0; record::OWNER_COUNT],
        }
    }

    /// Adds an action.
    #[must_use]
    pub fn then(mut self, action: impl Into<Entry<A>>) -> Self {
        self.actions.push(action.into());
        self
    }

    /// The value of every argument of every entry, disabled ones included: all that the trigger refers to.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let conditions = self.conditions.iter().flat_map(|entry| entry.kind.args());
        conditions.chain(self.actions.iter().flat_map(|entry| entry.kind.args())).map(|(_, value)| value)
    }

    /// Reads a record so that it can be written again: nothing is lost but the entry flags that only editors read.
    /// Entries with stray data stay raw, and so does whatever lies behind the end of a list.
    pub fn from_record(record: &TriggerRecord) -> Self {
        Self::with_lists(record, keep_all(record), keep_all(record))
    }

    /// Reads a record as the game does: each list stops at its end, and stray data is ignored. Entries keep their
    /// positions. Those that are still raw have an unknown id, or are disabled.
    pub fn meaning_of(record: &TriggerRecord) -> Self {
        Self::with_lists(record, keep_meaning(record), keep_meaning(record))
    }

    fn with_lists(record: &TriggerRecord, conditions: Vec<Entry<Condition>>, actions: Vec<Entry<A>>) -> Self {
        let tail = Tail::of(record);
        Self {
            owners: tail.groups().collect(),
            conditions,
            actions,
            flags: TriggerFlags::from_bits_retain(tail.flags),
            next_action: tail.next_action,
            odd_owners: tail.owners.map(|byte| if byte > 1 { byte } else { 0 }),
        }
    }

    /// The form in the file.
    ///
    /// # Errors
    /// If a list is too long, or a value is too large for its field.
    pub fn to_record(&self) -> Result<TriggerRecord, EncodeError> {
        let mut record = TriggerRecord::new_zeroed();
        write_list(&mut record, &self.conditions)?;
        write_list(&mut record, &self.actions)?;
        let mut tail = Tail { flags: self.flags.bits(), next_action: self.next_action, ..Tail::default() };
        for &Group(value) in &self.owners {
            if value > Group::LAST.0 {
                return Err(EncodeError::TooLarge { argument: "owner", value, max: Group::LAST.0 });
            }
            tail.owners[value as usize] = self.odd_owners[value as usize].max(1);
        }
        tail.write(&mut record);
        Ok(record)
    }
}

fn entry_records<T: Statement>(record: &TriggerRecord) -> impl Iterator<Item = T::Record> {
    record::stored_slots(record, T::LIST).filter_map(|slot| zerocopy::FromBytes::read_from_bytes(slot).ok())
}

fn keep_all<T: Statement>(record: &TriggerRecord) -> Vec<Entry<T>> {
    let live = record::live(record, T::LIST).count();
    let read = |(index, slot)| match Entry::from_record(&slot) {
        entry if index < live => entry,
        entry => Entry { kind: T::raw(slot), ..entry },
    };
    entry_records::<T>(record).enumerate().map(read).collect()
}

fn keep_meaning<T: Statement>(record: &TriggerRecord) -> Vec<Entry<T>> {
    let live = record::live(record, T::LIST).count();
    entry_records::<T>(record).take(live).map(|slot| Entry::meaning_of(&slot)).collect()
}

fn write_list<T: Statement>(record: &mut TriggerRecord, entries: &[Entry<T>]) -> Result<(), EncodeError> {
    if entries.len() > T::LIST.capacity() {
        return Err(EncodeError::TooMany { list: T::LIST, count: entries.len() });
    }
    for (slot, entry) in record::slots_mut(record, T::LIST).zip(entries) {
        slot.copy_from_slice(entry.to_record()?.as_bytes());
    }
    Ok(())
}
