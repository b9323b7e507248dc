//! A set of unit types.

use std::fmt;

use crate::UnitType;

/// A set of real unit types, cheap to copy. Classes and numbers out of range are never members.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct UnitSet([u64; 4]);

impl UnitSet {
    /// The set with no member.
    pub const EMPTY: UnitSet = UnitSet([0; 4]);

    /// Whether the type is a member.
    #[inline]
    pub fn contains(&self, unit: UnitType) -> bool {
        unit.is_type() && self.0[usize::from(unit.0 / 64)] & (1 << (unit.0 % 64)) != 0
    }

    /// Adds a type.
    #[inline]
    pub fn insert(&mut self, unit: UnitType) {
        if unit.is_type() {
            self.0[usize::from(unit.0 / 64)] |= 1 << (unit.0 % 64);
        }
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        *self == UnitSet::EMPTY
    }

    /// The members of either set.
    #[must_use]
    pub fn union(self, other: UnitSet) -> UnitSet {
        UnitSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// The members of both sets.
    #[must_use]
    pub fn intersection(self, other: UnitSet) -> UnitSet {
        UnitSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The members, in the order of their numbers.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = UnitType> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let word = rest.iter().position(|&bits| bits != 0)?;
            let bit = rest[word].trailing_zeros();
            rest[word] &= !(1 << bit);
            Some(UnitType(word as u16 * 64 + bit as u16))
        })
    }
}

impl Extend<UnitType> for UnitSet {
    fn extend<I: IntoIterator<Item = UnitType>>(&mut self, units: I) {
        for unit in units {
            self.insert(unit);
        }
    }
}

impl FromIterator<UnitType> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitType>>(units: I) -> UnitSet {
        let mut set = UnitSet::EMPTY;
        set.extend(units);
        set
    }
}

impl fmt::Debug for UnitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
