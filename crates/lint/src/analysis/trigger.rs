//! A trigger as the game will run it.

use star_edit_chk::{LocationId, Player, TriggerRecord, UnitType};
use star_edit_playtest::{Obstacle, PlayerSet};
use star_edit_triggers::clock::{FRAME_MS, FRAMES_PER_GAME_SECOND};
use star_edit_triggers::{Action, Condition, Entry, Group, MeleeRule, Statement, TriggerFlags};

use super::{Effects, Gift, Players, Quantity, Test, is_never, is_ranking, is_relative};
use crate::context::Context;

/// The frames in some game seconds.
pub(crate) fn frames_in(game_seconds: u32) -> u64 {
    u64::from(game_seconds) * u64::from(FRAMES_PER_GAME_SECOND)
}

#[derive(Clone, Debug)]
pub(crate) struct Trigger<'a> {
    pub(crate) index: usize,
    pub(crate) record: &'a TriggerRecord,
    pub(crate) flags: TriggerFlags,
    pub(crate) owners: Vec<Group>,
    pub(crate) runners: PlayerSet,
    /// The runners who get more than one copy.
    pub(crate) doubled: PlayerSet,
    /// Those that are enabled.
    pub(crate) conditions: Vec<Condition>,
    /// Those that are enabled.
    pub(crate) actions: Vec<Action>,
    /// The conditions that compare one number with a range.
    pub(crate) tests: Vec<Test>,
    /// It has a condition that is no such test and may be false: a ranking, or a look at bits or memory.
    pub(crate) opaque: bool,
    pub(crate) never: bool,
    pub(crate) preserved: bool,
    pub(crate) is_hyper: bool,
}

pub(super) fn enabled<T: Statement>(records: &[T::Record]) -> Vec<T> {
    records.iter().map(Entry::<T>::meaning_of).filter(|entry| !entry.disabled).map(|entry| entry.kind).collect()
}

impl<'a> Trigger<'a> {
    /// Reads a record, unless it is disabled.
    pub(crate) fn read(index: usize, record: &'a TriggerRecord, players: &Players) -> Option<Self> {
        let flags = TriggerFlags::from_bits_retain(record.flags.get());
        if flags.contains(TriggerFlags::DISABLED) {
            return None;
        }
        let conditions: Vec<Condition> = enabled(record.listed_conditions());
        let actions: Vec<Action> = enabled(record.listed_actions());
        // Few triggers have such a wait, which spares the rest a second reading.
        let is_hyper = actions.iter().any(|action| action.is_shortest_wait())
            && star_edit_triggers::Trigger::<Action>::meaning_of(record).is_hyper();
        let copies = players.runners(record);
        // One that is stored as running starts without a look at its conditions.
        let is_asked = !flags.contains(TriggerFlags::RUNNING);
        let tests: Vec<Test> =
            conditions.iter().filter(|_| is_asked).filter_map(|&condition| Test::of(condition)).collect();
        Some(Self {
            index,
            record,
            flags,
            owners: (0..).zip(record.owners).filter(|&(_, owns)| owns != 0).map(|(group, _)| Group(group)).collect(),
            runners: copies.iter().copied().collect(),
            doubled: copies.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect(),
            opaque: conditions.iter().filter(|&&condition| condition != Condition::Always).count() > tests.len(),
            never: is_asked && conditions.iter().any(|&condition| is_never(condition)),
            preserved: flags.contains(TriggerFlags::PRESERVED) || actions.contains(&Action::PreserveTrigger),
            is_hyper,
            conditions,
            actions,
            tests,
        })
    }

    /// Where one of the enabled conditions stands in the record.
    pub(crate) fn condition_slot(&self, position: usize) -> Option<usize> {
        (0..).zip(&self.record.conditions).filter(|(_, entry)| !entry.is_disabled()).map(|(slot, _)| slot).nth(position)
    }

    /// Where one of the enabled actions stands in a record.
    pub(crate) fn action_slot(record: &TriggerRecord, position: usize) -> Option<usize> {
        (0..).zip(&record.actions).filter(|(_, entry)| !entry.is_disabled()).map(|(slot, _)| slot).nth(position)
    }

    /// Whether somebody has a copy, and no condition is false by its nature.
    pub(crate) fn runs(&self) -> bool {
        !self.runners.is_empty() && !self.never
    }

    pub(crate) fn has(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    pub(crate) fn ending(&self) -> Option<Action> {
        self.actions.iter().copied().find(|action| action.is_ending())
    }

    /// Whether it does nothing, as the headings that authors put between their triggers.
    pub(crate) fn is_label(&self) -> bool {
        self.actions.iter().all(|action| matches!(action, Action::Comment { .. } | Action::PreserveTrigger))
    }

    /// Whether its conditions can hold for one runner and not for another.
    pub(crate) fn is_personal(&self) -> bool {
        let is_personal = |&condition: &Condition| match condition {
            Condition::MaskedDeaths { player, .. } => is_relative(player),
            _ => is_ranking(condition),
        };
        self.tests.iter().any(|test| is_relative(test.group))
            || (self.opaque && self.conditions.iter().any(is_personal))
    }

    /// The game second from which it fires, if it waits for nothing else.
    pub(crate) fn start_time(&self) -> Option<u32> {
        let is_clock = |test: &Test| test.quantity == Quantity::Elapsed && test.max == u32::MAX;
        (!self.opaque && self.tests.iter().all(is_clock))
            .then(|| self.tests.iter().map(|test| test.min).max().unwrap_or(0))
    }

    /// Whether it runs once, in the first cycle, and is done.
    pub(crate) fn is_setup(&self) -> bool {
        !self.preserved && self.start_time() == Some(0) && self.waiting_frames(true) == 0
    }

    /// The frames that its waits take at Fastest, when nothing gets in their way.
    pub(crate) fn waiting_frames(&self, is_human: bool) -> u32 {
        let frames = self
            .actions
            .iter()
            .filter_map(|action| action.delay_ms(is_human))
            .map(|ms| ms.div_ceil(FRAME_MS).max(1) + 1);
        frames.fold(0, u32::saturating_add)
    }

    /// Whether an action that holds up only humans stands before `goal`.
    pub(crate) fn holds_humans_before(&self, goal: Action) -> bool {
        let mut before = self.actions.iter().take_while(|&&action| action != goal);
        before.any(|action| action.delay_ms(true) != action.delay_ms(false))
    }

    /// Whether it is a hyper trigger, or one of those that take turns at the same job by passing a switch or counter.
    pub(crate) fn hastens_cycles(&self) -> bool {
        let is_part_of_relay = |action: &Action| {
            action.is_shortest_wait()
                || matches!(action, Action::SetSwitch { .. } | Action::SetDeaths { .. })
                || matches!(action, Action::Comment { .. } | Action::PreserveTrigger)
        };
        let is_relay = self.preserved && self.waiting_frames(false) > 0 && self.actions.iter().all(is_part_of_relay);
        is_relay || (self.is_hyper && self.start_time().is_some())
    }

    /// Whether it is the editor's own: everybody who has no building is defeated.
    pub(crate) fn is_melee_defeat(&self) -> bool {
        self.owners == [Group::ALL_PLAYERS]
            && self.actions == [Action::Defeat]
            && MeleeRule::of(&self.conditions, Action::Defeat).is_some()
    }

    /// Whether it creates units in the way of the game's first editor, which stored neither a count nor the flag for a
    /// unit argument.
    pub(crate) fn creates_the_old_way(&self) -> bool {
        const USES_UNIT: u8 = 0x10;
        self.record
            .listed_actions()
            .iter()
            .any(|action| matches!(action.id, 11 | 44) && action.modifier == 0 && action.flags & USES_UNIT == 0)
    }

    /// Whether it kills or removes units of this type.
    pub(crate) fn removes(&self, unit: UnitType) -> bool {
        self.actions.iter().filter_map(|action| action.removal()).any(|(_, removed, _)| unit.shares_members(removed))
    }

    /// The first action that hands out something to keep. Units that it destroys again are explosions.
    pub(crate) fn gift(&self) -> Option<(Action, Gift)> {
        let lasts = |action: &&Action| action.creation().is_none_or(|made| !self.removes(made.unit));
        self.actions.iter().filter(lasts).find_map(|&action| Some((action, Gift::of(action)?)))
    }

    /// Whether the conditions of the two cannot hold together.
    pub(crate) fn excludes(&self, other: &Trigger) -> bool {
        self.tests.iter().any(|test| other.tests.iter().any(|theirs| test.excludes(theirs)))
    }
}

impl Context<'_> {
    /// Whether the game goes wrong if this trigger, or the given action of it, does nothing.
    ///
    /// That is so where a human's ending is lost, and in a map for one human wherever units, resources, switches or
    /// counters are concerned. Maps for several humans carry spare copies for each slot, and are played with them.
    pub(crate) fn is_needed_for_play(&self, trigger: &Trigger, action: Option<Action>) -> bool {
        if action.is_some_and(Effects::is_perceived) {
            return false;
        }
        let has_one_human = self.players.humans.len() == 1;
        let is_needed = match trigger.ending() {
            Some(_) if self.is_for_humans(trigger) => true,
            // A side that outlives its army costs nothing, unless a Victory waits for it, which has a rule of its own.
            Some(Action::Defeat) if !trigger.runners.is_empty() => false,
            _ => has_one_human && trigger.actions.iter().any(|action| action.changes_play()),
        };
        is_needed && !(action.is_some() && self.waits_for_absent_units(trigger))
    }

    /// Whether the trigger waits for units that its players can never have, or for more than a game holds, so that its
    /// actions are never tried. Protectors park their junk so.
    pub(crate) fn waits_for_absent_units(&self, trigger: &Trigger) -> bool {
        trigger.conditions.iter().any(|&condition| {
            let Some(test) = Test::of(condition).filter(|test| test.min > 0 && test.units().is_some()) else {
                return false;
            };
            test.min as usize > star_edit_chk::MAX_UNITS
                || self.obstacle(trigger, condition, trigger.runners) == Some(Obstacle::NoSuchUnit)
        })
    }

    /// If the condition belongs to a human's Victory and waits for units to be gone from the whole map: the test, the
    /// units, and that human.
    pub(crate) fn wipe_out_goal(&self, trigger: &Trigger, condition: Condition) -> Option<(Test, UnitType, Player)> {
        let test = Test::of(condition).filter(|test| test.max == 0 && trigger.has(Action::Victory))?;
        let (unit, None | Some(LocationId::ANYWHERE)) = test.units()? else { return None };
        Some((test, unit, (trigger.runners & self.players.humans).first()?))
    }
}
