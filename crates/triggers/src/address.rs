//! EUD addresses: game memory reached through a death counter that is out of range.

use std::fmt;

use star_edit_chk::{Player, UnitType};

use crate::Group;

const DEATH_TABLE: u32 = 0x0058_A364;
const PLAYERS: u32 = 12;
const UNIT_TYPES: u32 = 228;
const LAST_UNIT_CLASS: u32 = 232;

/// The address of four bytes of the game's memory, as laid out in version 1.16.1. Always a multiple of 4.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(u32);

impl Address {
    /// Returns `None` unless `address` is a multiple of 4.
    pub const fn new(address: u32) -> Option<Self> {
        if address.is_multiple_of(4) { Some(Self(address)) } else { None }
    }

    pub(crate) const fn containing(byte: u32) -> Self {
        Self(byte & !3)
    }

    /// The address that lies `index` words after the start of the death table, which mappers call an EPD.
    pub const fn from_index(index: u32) -> Self {
        Self(DEATH_TABLE.wrapping_add(index.wrapping_mul(4)))
    }

    /// The address as a number.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The ordinary death counter at this address, if it is inside the death table.
    pub fn death_counter(self) -> Option<(Player, UnitType)> {
        let index = self.index();
        (index < PLAYERS * UNIT_TYPES).then_some((Player((index % PLAYERS) as u8), UnitType((index / PLAYERS) as u16)))
    }

    /// Addresses below the table give a negative index, as editors write it.
    fn index(self) -> u32 {
        (self.0.wrapping_sub(DEATH_TABLE).cast_signed() / 4).cast_unsigned()
    }

    /// Whether these player and unit fields name an address. With a group such as Current Player they never do,
    /// since the address then depends on who runs the trigger.
    pub(crate) fn is_meant_by(player: u32, unit: u32) -> bool {
        player > Group::LAST.0 || (player < PLAYERS && unit > LAST_UNIT_CLASS)
    }

    /// The address that a deaths entry with these player and unit fields reads or writes.
    pub fn from_fields(player: u32, unit: u32) -> Self {
        Self::from_index(player.wrapping_add(unit.wrapping_mul(PLAYERS)))
    }

    /// The player and unit fields. Indices 12 to 26 would be read as groups, so the unit has to carry them.
    pub(crate) fn to_fields(self) -> (u32, u32) {
        let index = self.index();
        if index <= Group::LAST.0 { (index % PLAYERS, index / PLAYERS) } else { (index, 0) }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:08X}", self.0)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Address({self})")
    }
}
