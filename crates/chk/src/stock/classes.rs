//! Which units a trigger means, and the sorts of things that the game treats alike.

use crate::{UnitTraits, UnitType, UnitType as U};

/// The most units that a game holds at once. Turrets count, and so do the units in a hangar.
pub const MAX_UNITS: usize = 1700;

impl UnitType {
    /// Whether a condition on `wanted`, a type or a class, counts a unit of this type. For a condition, Any unit means
    /// Men and Buildings only.
    #[inline]
    pub fn counts_as(self, wanted: UnitType) -> bool {
        if wanted == U::ANY_UNIT {
            return self.counts_as(U::MEN) || self.counts_as(U::BUILDINGS);
        }
        self.acted_on_as(wanted) && !self.is(UnitTraits::TURRET)
    }

    /// Whether an action on `wanted`, a type or a class, reaches a unit of this type. For an action, Any unit means
    /// everything, resources and beacons included.
    #[inline]
    pub fn acted_on_as(self, wanted: UnitType) -> bool {
        match wanted {
            U::ANY_UNIT => true,
            U::MEN => self.is(UnitTraits::MEN),
            U::BUILDINGS => self.is(UnitTraits::BUILDING),
            U::FACTORIES => self.is(UnitTraits::FACTORY),
            _ => self == wanted,
        }
    }

    /// Whether two types or classes, as actions mean them, have a member in common.
    #[inline]
    pub fn shares_members(self, other: UnitType) -> bool {
        match (self.is_class(), other.is_class()) {
            // Every Factory is a Building, and no Building is among Men.
            (true, true) => self == U::ANY_UNIT || other == U::ANY_UNIT || (self == U::MEN) == (other == U::MEN),
            (true, false) => other.acted_on_as(self),
            (false, _) => self.acted_on_as(other),
        }
    }

    /// Whether conditions and actions can find the type in a location.
    #[inline]
    pub fn is_locatable(self) -> bool {
        !matches!(self, U::MAP_REVEALER | U::SCANNER_SWEEP)
    }

    /// Whether this is an egg or a cocoon, which the game takes for an unfinished one of Men.
    #[inline]
    pub fn is_egg(self) -> bool {
        matches!(self, U::ZERG_EGG | U::LURKER_EGG | U::MUTALISK_GUARDIAN_COCOON)
    }

    /// Whether the type mines and builds.
    #[inline]
    pub fn is_worker(self) -> bool {
        matches!(self, U::TERRAN_SCV | U::ZERG_DRONE | U::PROTOSS_PROBE)
    }

    /// Whether workers deliver to it: a Command Center, Hatchery, Lair, Hive or Nexus.
    #[inline]
    pub fn is_town_hall(self) -> bool {
        matches!(self, U::TERRAN_COMMAND_CENTER | U::ZERG_HATCHERY | U::ZERG_LAIR | U::ZERG_HIVE | U::PROTOSS_NEXUS)
    }

    /// Whether it takes the place of a geyser: a Refinery, Extractor or Assimilator.
    #[inline]
    pub fn is_refinery(self) -> bool {
        matches!(self, U::TERRAN_REFINERY | U::ZERG_EXTRACTOR | U::PROTOSS_ASSIMILATOR)
    }

    /// Whether this is one of the four doors of an installation.
    #[inline]
    pub fn is_door(self) -> bool {
        (U::LEFT_UPPER_LEVEL_DOOR..=U::RIGHT_PIT_DOOR).contains(&self)
    }

    /// Whether this is a gun that is set in a floor or a wall.
    #[inline]
    pub fn is_trap(self) -> bool {
        self == U::FLOOR_MISSILE_TRAP || (U::FLOOR_GUN_TRAP..=U::RIGHT_WALL_FLAME_TRAP).contains(&self)
    }

    /// Whether this is a door, a trap or the Floor Hatch, which Set Doodad State opens and closes.
    #[inline]
    pub fn is_door_or_trap(self) -> bool {
        self.is_door() || self.is_trap() || self == U::FLOOR_HATCH
    }

    /// Whether this is a beacon or a flag beacon.
    pub fn is_beacon(self) -> bool {
        (U::ZERG_BEACON..=U::PROTOSS_FLAG_BEACON).contains(&self)
    }

    /// Whether this is an item that a worker can pick up.
    #[inline]
    pub fn is_power_up(self) -> bool {
        matches!(self, U::URAJ_CRYSTAL | U::KHALIS_CRYSTAL)
            || (U::FLAG..=U::TERRAN_VESPENE_GAS_TANK_TYPE_2).contains(&self)
    }

    /// Whether this is one of the wild animals.
    pub fn is_critter(self) -> bool {
        self.is(UnitTraits::MEN | UnitTraits::NEUTRAL | UnitTraits::CREATABLE)
    }

    /// Whether another unit lays, stores or launches it: a mine, nuke, Interceptor or Scarab.
    #[inline]
    pub fn is_ammunition(self) -> bool {
        matches!(self, U::VULTURE_SPIDER_MINE | U::NUCLEAR_MISSILE | U::PROTOSS_INTERCEPTOR | U::PROTOSS_SCARAB)
    }
}
