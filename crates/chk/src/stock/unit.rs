//! Unit types and their stock facts.

use crate::{Point, Race, Rect, Weapon};

/// A unit type (0 to 227), or one of the classes that triggers accept in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitType(pub u16);

impl UnitType {
    /// The number of real unit types.
    pub const COUNT: usize = 228;

    /// Every real unit type, without the classes.
    pub fn types() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u16).map(Self)
    }

    /// Whether this is one real type, as opposed to a class or a number out of range.
    #[inline]
    pub fn is_type(self) -> bool {
        usize::from(self.0) < Self::COUNT
    }

    /// Whether this is Any unit, Men, Buildings or Factories.
    #[inline]
    pub fn is_class(self) -> bool {
        (Self::ANY_UNIT..=Self::FACTORIES).contains(&self)
    }

    /// Whether the type has all of these traits.
    #[inline]
    pub fn is(self, traits: UnitTraits) -> bool {
        self.facts().is_some_and(|facts| facts.traits.contains(traits))
    }

    /// Whether this is one of the three mineral fields.
    pub fn is_mineral_field(self) -> bool {
        (Self::MINERAL_FIELD_TYPE_1..=Self::MINERAL_FIELD_TYPE_3).contains(&self)
    }

    /// Whether this is a mineral field or a geyser.
    pub fn is_resource(self) -> bool {
        self.is_mineral_field() || self == Self::VESPENE_GEYSER
    }

    /// The collision box of such a unit standing at `center`. Right and bottom are the first pixels outside it.
    pub fn bounds_at(self, center: Point) -> Rect {
        let Extents { left, up, right, down } = self.facts().map(|facts| facts.extents).unwrap_or_default();
        Rect {
            left: center.x.saturating_sub(left.into()),
            top: center.y.saturating_sub(up.into()),
            right: center.x.saturating_add(i32::from(right) + 1),
            bottom: center.y.saturating_add(i32::from(down) + 1),
        }
    }

    /// The weapons whose damage a map activates by customising this type, its turret's included.
    pub fn weapons(self) -> impl Iterator<Item = Weapon> {
        let turret = self.facts().and_then(|facts| facts.turret?.facts());
        let mut weapons: Vec<Weapon> = (self.facts().into_iter().chain(turret))
            .flat_map(|facts| [facts.ground_weapon, facts.air_weapon])
            .flatten()
            .collect();
        weapons.sort_unstable();
        weapons.dedup();
        weapons.into_iter()
    }
}

bitflags::bitflags! {
    /// Yes-or-no facts about a unit type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct UnitTraits: u16 {
        /// Triggers count it among Men. Mines and critters are; larvae and eggs are not.
        const MEN = 1;
        /// Triggers count it among Buildings.
        const BUILDING = 1 << 1;
        /// Triggers count it among Factories.
        const FACTORY = 1 << 2;
        /// A hero.
        const HERO = 1 << 3;
        /// It flies.
        const FLYER = 1 << 4;
        /// It stays on the map when its owner's race is User Select.
        const NEUTRAL = 1 << 5;
        /// The turning upper part of another unit.
        const TURRET = 1 << 6;
        /// A Terran add-on.
        const ADDON = 1 << 7;
        /// Invincible by nature.
        const INVINCIBLE = 1 << 8;
        /// It came with Brood War.
        const EXPANSION = 1 << 9;
        /// It has shields.
        const SHIELDS = 1 << 10;
        /// The Create Unit action makes it.
        const CREATABLE = 1 << 11;
        /// It has a portrait.
        const PORTRAIT = 1 << 12;
        /// StarEdit offers its portrait in briefings.
        const BRIEFING = 1 << 13;
    }
}

/// How far a collision box reaches from the unit's position, in pixels. Its width is `left + right + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extents {
    /// Pixels to the left.
    pub left: u16,
    /// Pixels above.
    pub up: u16,
    /// Pixels to the right.
    pub right: u16,
    /// Pixels below.
    pub down: u16,
}

/// A unit type as the game ships it. A map can override life, costs and damage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitFacts {
    /// The name in capitals, such as `TERRAN_MARINE`.
    pub identifier: &'static str,
    /// The display name.
    pub name: &'static str,
    /// The name in TrigEdit text.
    pub editor_name: &'static str,
    /// Other names, the TrigEdit one included.
    pub aliases: &'static [&'static str],
    /// Zerg, Terran or Protoss; anything else is neutral.
    pub race: Race,
    /// Its yes-or-no facts.
    pub traits: UnitTraits,
    /// The collision box.
    pub extents: Extents,
    /// Width of the placement box in pixels.
    pub placement_width: u16,
    /// Height of the placement box in pixels.
    pub placement_height: u16,
    /// Whole hit points.
    pub hit_points: u32,
    /// Shield points, which count only with [`UnitTraits::SHIELDS`].
    pub shields: u16,
    /// Armour.
    pub armor: u8,
    /// Build time in frames.
    pub build_frames: u16,
    /// Mineral cost.
    pub minerals: u16,
    /// Gas cost.
    pub gas: u16,
    /// Supply that it takes, in halves.
    pub half_supply_used: u8,
    /// Supply that it provides, in halves.
    pub half_supply_given: u8,
    /// Score for completing one.
    pub build_score: u16,
    /// Score for destroying one.
    pub destroy_score: u16,
    /// Its weapon against ground units, or its turret's.
    pub ground_weapon: Option<Weapon>,
    /// Its weapon against flyers, or its turret's.
    pub air_weapon: Option<Weapon>,
    /// The type of its turret.
    pub turret: Option<UnitType>,
}
