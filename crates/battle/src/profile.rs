//! What a unit type is for one player: the stock facts, with the map's settings and the player's upgrades.

use star_edit_chk::{Attack, Body, Size, UnitSettings, UnitTraits, UnitType, Upgrade};
use star_edit_terrain::Role;

use crate::field::{CELL, LARGEST};
use crate::geometry::FINE;

/// A player's level of each upgrade.
pub(crate) type Levels = [u8; 61];

/// Life above this is cut, so that sums of it cannot overflow. It is four million points.
const MOST_LIFE: u32 = 1 << 30;
/// A building detects this far, whatever its sight.
const BUILDING_DETECTION: i32 = 224;
/// A Carrier or Reaver attacks from this far.
const HANGAR_RANGE: i32 = 256;
const ADRENAL_PERIOD_X10: u32 = 58;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub(crate) attack: &'static Attack,
    /// Of one blow, in 256ths.
    pub(crate) damage: i32,
    pub(crate) range: i32,
    pub(crate) period_x10: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    /// Whether it takes part in fights at all. The rest are at most in the way.
    pub(crate) fights: bool,
    pub(crate) role: Role,
    pub(crate) is_building: bool,
    pub(crate) is_worker: bool,
    pub(crate) body: Body,
    pub(crate) size: Size,
    /// The cells that it needs each way.
    pub(crate) cells: u8,
    pub(crate) life: i32,
    pub(crate) shields: i32,
    pub(crate) energy: i32,
    pub(crate) armor: i32,
    pub(crate) shield_armor: i32,
    pub(crate) build_frames: i32,
    pub(crate) value: u32,
    pub(crate) sight: i32,
    /// How far it detects; 0 if it does not.
    pub(crate) detection: i32,
    pub(crate) seek: i32,
    pub(crate) speed: i32,
    pub(crate) start_lag: u32,
    pub(crate) turn: i32,
    /// Its weapons against ground units and against flyers.
    pub(crate) arms: [Option<Arm>; 2],
    /// What it launches in place of shots, and how many it holds.
    pub(crate) hangar: Option<(UnitType, u8)>,
}

impl Profile {
    pub(crate) fn new(kind: UnitType, settings: &UnitSettings, levels: &Levels) -> Profile {
        let level = |upgrade: Option<Upgrade>| upgrade.map_or(0, |upgrade| i32::from(levels[usize::from(upgrade.0)]));
        let has = |upgrade: Upgrade| level(Some(upgrade)) > 0;
        let stats = settings.stats(kind);
        let bounds = kind.bounds_at(Default::default());
        let is_hero = kind.is(UnitTraits::HERO);
        let mut profile = Profile {
            fights: false,
            role: Role::of(kind),
            is_building: kind.is(UnitTraits::BUILDING),
            is_worker: kind.is_worker(),
            body: Body::empty(),
            size: Size::Independent,
            cells: ((bounds.width().max(bounds.height()) + CELL - 1) / CELL).min(LARGEST.into()) as u8,
            life: stats.hit_points_x256.clamp(1, MOST_LIFE) as i32,
            shields: if kind.is(UnitTraits::SHIELDS) { i32::from(stats.shields) * FINE } else { 0 },
            energy: FINE
                * if is_hero || (kind == UnitType::TERRAN_MEDIC && has(Upgrade::CADUCEUS_REACTOR)) { 250 } else { 200 },
            armor: i32::from(stats.armor) * FINE,
            shield_armor: level(Some(Upgrade::PROTOSS_PLASMA_SHIELDS)) * FINE,
            build_frames: i32::from(stats.build_frames).max(1),
            value: 0,
            sight: 0,
            detection: 0,
            seek: 0,
            speed: 0,
            start_lag: 0,
            turn: 128,
            arms: [None; 2],
            hangar: None,
        };
        let Some(facts) = kind.combat() else { return profile };
        profile.fights = true;
        profile.body = facts.body;
        profile.size = facts.size;
        profile.value = facts.value.into();
        profile.sight = facts.sight.into();
        profile.start_lag = facts.start_lag.into();
        profile.armor += level(facts.armor_upgrade) * FINE;
        if kind == UnitType::TORRASQUE_ULTRALISK
            || (kind == UnitType::ZERG_ULTRALISK && has(Upgrade::CHITINOUS_PLATING))
        {
            profile.armor += 2 * FINE;
        }
        if kind.is_detector() {
            profile.detection = if profile.is_building { BUILDING_DETECTION } else { profile.sight };
        }
        profile.speed =
            if level(facts.speed_upgrade) > 0 { facts.upgraded_speed_x256 } else { facts.speed_x256 }.into();
        if facts.turn > 0 {
            profile.turn = facts.turn.into();
        }
        profile.hangar = kind
            .hangar()
            .map(|hangar| (hangar.cargo, if has(hangar.upgrade) { hangar.upgraded_capacity } else { hangar.capacity }));
        let upgraded_range = if level(facts.range_upgrade) > 0 { i32::from(facts.range_bonus) } else { 0 };
        profile.seek = i32::from(facts.seek) + upgraded_range;
        profile.arms = [false, true].map(|flyer| {
            let weapon = kind.weapon_against(flyer)?;
            let attack = weapon.attack()?;
            let damage = settings.weapon(weapon);
            let points = i32::from(damage.damage) + i32::from(damage.bonus) * level(attack.upgrade);
            let bonus = match kind {
                UnitType::TERRAN_GOLIATH if !flyer => 0,
                UnitType::FENIX_DRAGOON => 64,
                UnitType::ALAN_SCHEZAR_GOLIATH if flyer => 96,
                _ => upgraded_range,
            };
            let is_frenzied = kind == UnitType::ZERG_ZERGLING && has(Upgrade::ADRENAL_GLANDS);
            Some(Arm {
                attack,
                damage: points.min(MOST_LIFE as i32 / FINE / 4) * FINE,
                range: if profile.hangar.is_some() { HANGAR_RANGE } else { i32::from(attack.range) + bonus },
                period_x10: if is_frenzied { ADRENAL_PERIOD_X10 } else { attack.period_x10.into() },
            })
        });
        profile
    }

    pub(crate) fn is_armed(&self) -> bool {
        self.arms[0].is_some() || self.arms[1].is_some()
    }
}
