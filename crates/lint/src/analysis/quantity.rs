//! The numbers that conditions read and actions change.

use star_edit_chk::{LocationId, SwitchId, UnitType};
use star_edit_triggers::{Action, Comparison, Condition, Group, Modifier, Resource, Score, SwitchAction, SwitchState};

use super::Effects;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quantity {
    /// 1 if it is set.
    Switch(SwitchId),
    Elapsed,
    Countdown,
    Deaths(UnitType),
    Kills(UnitType),
    Stock(Resource),
    Score(Score),
    /// In a location, or on the whole map.
    Units(UnitType, Option<LocationId>),
    Opponents,
}

/// The group of a quantity that all players share.
const SHARED: Group = Group::ALL_PLAYERS;

impl Quantity {
    /// Whether triggers use it to remember things.
    pub(crate) fn is_variable(self) -> bool {
        matches!(self, Self::Switch(_) | Self::Deaths(_) | Self::Countdown)
    }

    /// Whether a change to this one can show in `read`.
    fn feeds(self, read: Self) -> bool {
        match (self, read) {
            (Self::Units(changed, _), Self::Units(counted, _)) => changed.shares_members(counted),
            (Self::Deaths(UnitType::MEN | UnitType::BUILDINGS), Self::Deaths(UnitType::ANY_UNIT)) => true,
            (Self::Stock(a), Self::Stock(b)) => a == b || a == Resource::ORE_AND_GAS || b == Resource::ORE_AND_GAS,
            (Self::Score(_), Self::Score(_)) => true,
            _ => self == read,
        }
    }
}

/// A condition that holds when a group's quantity lies in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Test {
    pub(crate) quantity: Quantity,
    pub(crate) group: Group,
    pub(crate) min: u32,
    pub(crate) max: u32,
}

impl Test {
    pub(crate) fn of(condition: Condition) -> Option<Self> {
        let (quantity, group, comparator, amount) = match condition {
            Condition::Switch { switch, state: SwitchState::SET } => {
                (Quantity::Switch(switch), SHARED, Comparison::AT_LEAST, 1)
            }
            Condition::Switch { switch, state: SwitchState::CLEARED } => {
                (Quantity::Switch(switch), SHARED, Comparison::AT_MOST, 0)
            }
            Condition::ElapsedTime { comparator, seconds } => (Quantity::Elapsed, SHARED, comparator, seconds),
            Condition::CountdownTimer { comparator, seconds } => (Quantity::Countdown, SHARED, comparator, seconds),
            Condition::Deaths { player, unit, comparator, amount } => {
                (Quantity::Deaths(unit), player, comparator, amount)
            }
            Condition::Kill { player, unit, comparator, amount } => (Quantity::Kills(unit), player, comparator, amount),
            Condition::Accumulate { player, comparator, amount, resource } => {
                (Quantity::Stock(resource), player, comparator, amount)
            }
            Condition::Score { player, score, comparator, amount } => {
                (Quantity::Score(score), player, comparator, amount)
            }
            Condition::Command { player, unit, comparator, amount } => {
                (Quantity::Units(unit, None), player, comparator, amount)
            }
            Condition::Bring { player, unit, location, comparator, amount } => {
                (Quantity::Units(unit, Some(location)), player, comparator, amount)
            }
            Condition::Opponents { player, comparator, amount } => (Quantity::Opponents, player, comparator, amount),
            _ => return None,
        };
        let (min, max) = match comparator {
            Comparison::AT_LEAST => (amount, u32::MAX),
            Comparison::AT_MOST => (0, amount),
            Comparison::EXACTLY => (amount, amount),
            _ => return None,
        };
        Some(Self { quantity, group, min, max })
    }

    pub(crate) fn units(&self) -> Option<(UnitType, Option<LocationId>)> {
        let Quantity::Units(unit, place) = self.quantity else { return None };
        Some((unit, place))
    }

    fn reads_as(&self, other: &Test) -> bool {
        (self.quantity, self.group) == (other.quantity, other.group)
    }

    pub(crate) fn implies(&self, other: &Test) -> bool {
        self.reads_as(other) && other.min <= self.min && self.max <= other.max
    }

    pub(crate) fn excludes(&self, other: &Test) -> bool {
        self.reads_as(other) && (self.max < other.min || other.max < self.min)
    }

    fn admits(&self, value: u32) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    To(u32),
    Up,
    Down,
    Either,
    /// Units change their place and not their number.
    Elsewhere,
}

/// What an action does to a group's quantity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) quantity: Quantity,
    pub(crate) group: Group,
    pub(crate) shift: Shift,
}

impl Change {
    pub(super) fn of(action: Action) -> [Option<Self>; 2] {
        let change = |quantity, group, shift| Some(Self { quantity, group, shift });
        let units = |unit, group, shift| change(Quantity::Units(unit, None), group, shift);
        let number = |quantity, group, modifier, amount| match (modifier, amount) {
            (Modifier::SET_TO, _) => change(quantity, group, Shift::To(amount)),
            (Modifier::ADD, 1..=0x7FFF_FFFF) => change(quantity, group, Shift::Up),
            // Adding wraps around, which is a way to subtract.
            (Modifier::ADD, 1..) => change(quantity, group, Shift::Either),
            (Modifier::SUBTRACT, 1..) => change(quantity, group, Shift::Down),
            _ => None,
        };
        let only = match action {
            Action::GiveUnits { player, target_player, unit, .. } => {
                return [units(unit, player, Shift::Down), units(unit, target_player, Shift::Up)];
            }
            Action::SetSwitch { switch, state: SwitchAction::SET } => {
                change(Quantity::Switch(switch), SHARED, Shift::To(1))
            }
            Action::SetSwitch { switch, state: SwitchAction::CLEAR } => {
                change(Quantity::Switch(switch), SHARED, Shift::To(0))
            }
            Action::SetSwitch { switch, .. } => change(Quantity::Switch(switch), SHARED, Shift::Either),
            Action::SetCountdownTimer { modifier, seconds } => number(Quantity::Countdown, SHARED, modifier, seconds),
            Action::SetDeaths { player, unit, modifier, amount } => {
                number(Quantity::Deaths(unit), player, modifier, amount)
            }
            Action::SetMaskedDeaths { player, unit, .. } => change(Quantity::Deaths(unit), player, Shift::Either),
            Action::SetResources { player, modifier, amount, resource } => {
                number(Quantity::Stock(resource), player, modifier, amount)
            }
            Action::SetScore { player, modifier, amount, score } => {
                number(Quantity::Score(score), player, modifier, amount)
            }
            Action::CreateUnit { player, unit, .. } | Action::CreateUnitWithProperties { player, unit, .. } => {
                units(unit, player, Shift::Up)
            }
            Action::MoveUnit { player, unit, .. } | Action::Order { player, unit, .. } => {
                units(unit, player, Shift::Elsewhere)
            }
            _ => action.removal().and_then(|(player, unit, _)| units(unit, player, Shift::Down)),
        };
        [only, None]
    }

    pub(crate) fn adds_units(&self) -> bool {
        matches!(self.quantity, Quantity::Units(..)) && self.shift == Shift::Up
    }

    /// Whether it can make the test false, if their groups have a member in common.
    pub(crate) fn can_break(&self, test: &Test) -> bool {
        self.quantity.feeds(test.quantity)
            && match self.shift {
                Shift::To(value) => {
                    !test.admits(value) || self.quantity != test.quantity || self.group != test.group && test.min > 0
                }
                Shift::Up => test.max < u32::MAX,
                Shift::Down => test.min > 0,
                Shift::Either => true,
                Shift::Elsewhere => matches!(test.quantity, Quantity::Units(_, Some(_))),
            }
    }

    /// Whether the test is sure to hold afterwards.
    pub(crate) fn satisfies(&self, test: &Test) -> bool {
        (self.quantity, self.group) == (test.quantity, test.group)
            && matches!(self.shift, Shift::To(value) if test.admits(value))
    }
}
