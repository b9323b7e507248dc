//! Trigger and briefing records as raw fields. What a field means depends on the entry's type.

use crate::{Scenario, Tag, U16, U32};

const ENTRY_DISABLED: u8 = 2;

layout! {
    /// A condition.
    ConditionRecord[20] {
        /// A location, counted from 1; or the bit mask of a masked memory read.
        location: U32,
        /// A player group, or an offset into memory.
        player: U32,
        /// The number to compare with.
        amount: U32,
        /// A unit type or class.
        unit: U16,
        /// A comparison or switch state.
        comparison: u8,
        /// The type of condition.
        id: u8,
        /// A resource, score type or switch.
        subject: u8,
        /// Entry flags; 2 is disabled.
        flags: u8,
        /// `0x4353` if `location` is a bit mask.
        mask: U16,
    }

    /// An action, in a trigger or a briefing.
    ActionRecord[32] {
        /// A location, counted from 1; or the bit mask of a masked memory write.
        location: U32,
        /// String id of the text.
        text: U32,
        /// String id of the sound's path.
        sound: U32,
        /// Milliseconds, or game seconds for the countdown.
        time: U32,
        /// A player group, a briefing slot, or an offset into memory.
        player: U32,
        /// An amount, second player, second location, switch, property slot or script.
        argument: U32,
        /// A unit type or class, resource, score type or alliance status.
        kind: U16,
        /// The type of action.
        id: u8,
        /// A unit count, modifier, state or order.
        modifier: u8,
        /// Entry flags; 2 is disabled and 4 is always display.
        flags: u8,
        /// Not read.
        padding: u8,
        /// `0x4353` if `location` is a bit mask.
        mask: U16,
    }

    /// A trigger or a part of the briefing.
    TriggerRecord[2400] {
        /// All sixteen condition slots.
        conditions: [ConditionRecord; 16],
        /// All sixty-four action slots.
        actions: [ActionRecord; 64],
        /// Trigger flags; 4 is preserved and 8 is disabled.
        flags: U32,
        /// For each player group, non-zero if it owns the trigger.
        owners: [u8; 27],
        /// The next action of a running trigger.
        next_action: u8,
    }
}

fn with_disabled(flags: u8, disabled: bool) -> u8 {
    if disabled { flags | ENTRY_DISABLED } else { flags & !ENTRY_DISABLED }
}

impl ConditionRecord {
    /// Whether the game passes over it.
    pub fn is_disabled(&self) -> bool {
        self.flags & ENTRY_DISABLED != 0
    }

    /// Disables or enables it, and keeps its other flags.
    pub fn set_disabled(&mut self, disabled: bool) {
        self.flags = with_disabled(self.flags, disabled);
    }
}

impl ActionRecord {
    /// Whether the game passes over it.
    pub fn is_disabled(&self) -> bool {
        self.flags & ENTRY_DISABLED != 0
    }

    /// Disables or enables it, and keeps its other flags.
    pub fn set_disabled(&mut self, disabled: bool) {
        self.flags = with_disabled(self.flags, disabled);
    }
}

impl TriggerRecord {
    /// The conditions that the game reaches: those before the first empty slot that is not disabled.
    pub fn listed_conditions(&self) -> &[ConditionRecord] {
        let end = self.conditions.iter().position(|entry| entry.id == 0 && !entry.is_disabled());
        &self.conditions[..end.unwrap_or(self.conditions.len())]
    }

    /// The actions that the game reaches: those before the first empty slot that is not disabled.
    pub fn listed_actions(&self) -> &[ActionRecord] {
        let end = self.actions.iter().position(|entry| entry.id == 0 && !entry.is_disabled());
        &self.actions[..end.unwrap_or(self.actions.len())]
    }
}

/// One of the two lists of [`TriggerRecord`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TriggerList {
    /// The triggers that run during the game.
    Triggers,
    /// The mission briefing.
    Briefing,
}

impl TriggerList {
    /// The section that holds the list.
    pub fn tag(self) -> Tag {
        match self {
            Self::Triggers => Tag::TRIG,
            Self::Briefing => Tag::MBRF,
        }
    }
}

impl Scenario<'_> {
    /// The records of either list, in the order that they run.
    pub fn trigger_list(&self, list: TriggerList) -> &[TriggerRecord] {
        self.records(list.tag())
    }

    /// The triggers.
    pub fn triggers(&self) -> &[TriggerRecord] {
        self.trigger_list(TriggerList::Triggers)
    }

    /// The records of the briefing.
    pub fn briefings(&self) -> &[TriggerRecord] {
        self.trigger_list(TriggerList::Briefing)
    }
}
