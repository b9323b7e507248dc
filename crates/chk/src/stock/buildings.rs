//! What buildings need in order to work: power, creep, a parent for an add-on, and enough life not to burn down.

use crate::{Point, Race, TILE, UnitTraits, UnitType, UnitType as U};

/// A Terran building with this percentage of its life, or less, burns until it is destroyed or repaired.
pub const BURNING_PERCENT: u8 = 33;

/// The life that a burning building loses in a frame, in 256ths of a hit point.
pub const BURN_RATE: u32 = 20;

/// How many soldiers a Bunker holds. A placed Bunker starts empty.
pub const BUNKER_CAPACITY: u8 = 4;

/// Whether a Pylon powers a building, given the centres of the two.
pub fn pylon_reaches(pylon: Point, building: Point) -> bool {
    /// How many tiles the field reaches sideways, in each row of tiles from the Pylon's own.
    const COLUMNS: [u64; 5] = [8, 8, 7, 6, 3];
    let across = i64::from(building.x) - i64::from(pylon.x);
    let down = i64::from(building.y) - i64::from(pylon.y);
    if across.abs() >= 256 || down.abs() >= 160 {
        return false;
    }
    // The game mirrors the field about a point between two pixels, so that it reaches a pixel further left and up.
    let tiles = |offset: i64| (offset.unsigned_abs() - u64::from(offset < 0)) / 32;
    tiles(across) < COLUMNS[tiles(down) as usize]
}

/// Whether the creep of a building that [spreads it](UnitType::spreads_creep) can reach a point, where the ground
/// takes creep. It fills an ellipse of 640 by 400 pixels.
pub fn creep_reaches(source: Point, point: Point) -> bool {
    const HALF_WIDTH: u128 = 320;
    const HALF_HEIGHT: u128 = 200;
    let across = u128::from(source.x.abs_diff(point.x));
    let down = u128::from(source.y.abs_diff(point.y));
    (across * HALF_HEIGHT).pow(2) + (down * HALF_WIDTH).pow(2) <= (HALF_WIDTH * HALF_HEIGHT).pow(2)
}

impl UnitType {
    /// Whether the type does nothing unless a Pylon of its owner [reaches](pylon_reaches) it.
    pub fn needs_power(self) -> bool {
        let is_protoss_building = (U::PROTOSS_NEXUS..=U::PROTOSS_SHIELD_BATTERY).contains(&self);
        is_protoss_building
            && !matches!(self, U::PROTOSS_NEXUS | U::PROTOSS_PYLON | U::PROTOSS_ASSIMILATOR | U::STASIS_CELL_PRISON)
    }

    /// Whether the type can be built only on creep. One that is placed in the editor brings the creep under it.
    pub fn needs_creep(self) -> bool {
        (U::ZERG_NYDUS_CANAL..=U::ZERG_SUNKEN_COLONY).contains(&self)
    }

    /// Whether the type [spreads creep](creep_reaches) around itself.
    pub fn spreads_creep(self) -> bool {
        matches!(self, U::ZERG_HATCHERY | U::ZERG_LAIR | U::ZERG_HIVE)
            || matches!(self, U::ZERG_CREEP_COLONY | U::ZERG_SUNKEN_COLONY | U::ZERG_SPORE_COLONY)
    }

    /// Whether the type burns when it is badly damaged, as all Terran buildings do.
    pub fn can_burn(self) -> bool {
        self.is(UnitTraits::BUILDING) && self.facts().is_some_and(|facts| facts.race == Race::TERRAN)
    }

    /// Whether a unit of this type burns down by itself at this percentage of its life.
    pub fn burns_at(self, life_percent: u8) -> bool {
        self.can_burn() && life_percent <= BURNING_PERCENT
    }

    /// The building that this add-on attaches to.
    pub fn add_on_parent(self) -> Option<UnitType> {
        if !self.is(UnitTraits::ADDON) {
            return None;
        }
        self.recipe().map(|recipe| recipe.maker)
    }

    /// The centre of this add-on when it is attached to a parent whose centre is `parent`.
    pub fn add_on_position(self, parent: Point) -> Option<Point> {
        self.add_on_parent()?;
        Some(parent.offset(3 * TILE, TILE / 2))
    }
}
