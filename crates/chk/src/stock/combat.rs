//! How units see, move and fight. Distances are in pixels and times in frames.

use super::combat_table;
use crate::{UnitType, Upgrade, Weapon};

/// The size of a unit, which decides how much of a blow it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Size {
    Independent,
    Small,
    Medium,
    Large,
}

/// How a weapon's damage depends on its target's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum DamageType {
    Normal,
    Explosive,
    Concussive,
}

impl DamageType {
    /// How many quarters of a blow reach the life of a unit of this size. Shields take all of it.
    pub fn quarters_against(self, size: Size) -> u8 {
        match (self, size) {
            (_, Size::Independent) => 0,
            (DamageType::Concussive, Size::Large) => 1,
            (DamageType::Explosive, Size::Small) | (DamageType::Concussive, Size::Medium) => 2,
            (DamageType::Explosive, Size::Medium) => 3,
            _ => 4,
        }
    }
}

/// Whom a shot hurts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// The target alone.
    Single,
    /// Everything near the impact, the shooter's own side too.
    SplashAll,
    /// Everything near the impact but the shooter's own units.
    SplashEnemy,
    /// One flyer in full, and those around it in part.
    SplashAir,
    /// Whatever stands in three bursts ahead of the shooter.
    Flame,
    /// The target, and then two others for a third and a ninth.
    Bounce,
    /// Every enemy along a line.
    Line,
    /// The target, while spores settle on the flyers around it.
    Acid,
}

bitflags::bitflags! {
    /// What a unit is made of, and what keeps it going.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Body: u8 {
        /// A Medic can heal it, if it is on the ground and no building.
        const ORGANIC = 1;
        /// An SCV can repair it, if it is Terran.
        const MECHANICAL = 1 << 1;
        /// Its life grows back.
        const REGENERATES = 1 << 2;
    }
}

/// How a unit type sees and moves, and what it is worth in a fight. No map can change these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CombatFacts {
    /// Minerals and gas for one, with whatever it morphed from. A hero counts half its destroy score.
    pub value: u16,
    /// Its size.
    pub size: Size,
    /// What it is made of.
    pub body: Body,
    /// The upgrade of which each level adds 1 to its armour.
    pub armor_upgrade: Option<Upgrade>,
    /// How far it sees.
    pub sight: u16,
    /// How far it looks for a target unbidden.
    pub seek: u16,
    /// Pixels a frame, times 256.
    pub speed_x256: u16,
    /// Frames lost between standing and full speed.
    pub start_lag: u8,
    /// How far it turns in a frame, in 256ths of a circle.
    pub turn: u8,
    /// The upgrade that makes it faster.
    pub speed_upgrade: Option<Upgrade>,
    /// Its speed with that upgrade.
    pub upgraded_speed_x256: u16,
    /// The upgrade that lengthens its range and its seeking.
    pub range_upgrade: Option<Upgrade>,
    /// What that upgrade adds. A Goliath gains it against flyers only.
    pub range_bonus: u16,
    /// The room that it takes in a transport, which has 8, or a Bunker, which has 4. It is 0 if it cannot board.
    pub cargo_size: u8,
}

/// How a weapon strikes. A map can change only its damage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    /// How the target's size matters.
    pub damage_type: DamageType,
    /// The upgrade of which each level adds the weapon's bonus.
    pub upgrade: Option<Upgrade>,
    /// The smallest gap between the two collision boxes.
    pub min_range: u16,
    /// The largest gap.
    pub range: u16,
    /// Blows in one attack. Each has the full damage, and each is reduced by armour.
    pub hits: u8,
    /// Mean frames from one attack to the next, times 10.
    pub period_x10: u16,
    /// Frames from the start of the first attack to its shot.
    pub first_windup: u8,
    /// The same for later attacks.
    pub windup: u8,
    /// Frames from shot to damage at the shortest range.
    pub flight_near: u8,
    /// The same at the longest range.
    pub flight_far: u8,
    /// Whom a shot hurts.
    pub effect: Effect,
    /// How far splash does full, half and quarter damage.
    pub radii: [u8; 3],
    /// Whether a shot can miss, as nearly half do uphill.
    pub can_miss: bool,
}

impl UnitType {
    /// How the type fights, or `None` for what takes no part, such as a resource, a beacon or a door.
    pub fn combat(self) -> Option<&'static CombatFacts> {
        combat_table::unit(self)
    }

    /// The weapon with which the type hurts a flyer or a ground unit. A Carrier's is its Interceptors', and a Reaver's
    /// its Scarabs'.
    pub fn weapon_against(self, flyer: bool) -> Option<Weapon> {
        let bearer = self.hangar().map_or(self, |hangar| hangar.cargo);
        let facts = bearer.facts()?;
        if flyer { facts.air_weapon } else { facts.ground_weapon }
    }

    /// Under Stim Packs, the type's speed times 256 and the period of its attack times 10; `None` if it cannot use them.
    #[inline]
    pub fn stimmed(self) -> Option<(u16, u16)> {
        match self {
            Self::TERRAN_MARINE | Self::JIM_RAYNOR_MARINE => Some((1487, 90)),
            Self::TERRAN_FIREBAT | Self::GUI_MONTAG_FIREBAT => Some((1487, 116)),
            _ => None,
        }
    }
}

impl Weapon {
    /// How the weapon strikes, or `None` for a spell or a weapon that no unit bears.
    pub fn attack(self) -> Option<&'static Attack> {
        combat_table::weapon(self)
    }
}
