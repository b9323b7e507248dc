//! Unit statistics and names.

use star_edit_chk::text::{escape, unescape};
use star_edit_chk::{UnitSettings, UnitTraits, UnitType, Weapon};
use star_edit_map::Map;
use star_edit_triggers::resolve;

use super::set;
use crate::prelude::*;

/// The game keeps 256ths of a hit point in a signed 32-bit number.
const MOST_HIT_POINTS: u32 = i32::MAX as u32 / 256;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct UnitEntry {
    unit: Name,
    #[schemars(extend("x-keep-empty" = true))]
    name: Option<String>,
    hit_points: Option<u32>,
    shields: Option<u16>,
    armor: Option<u8>,
    build_frames: Option<u16>,
    minerals: Option<u16>,
    gas: Option<u16>,
    damage: Option<u16>,
    /// Per upgrade level
    damage_bonus: Option<u16>,
    air_damage: Option<u16>,
    air_damage_bonus: Option<u16>,
    /// Back to stock first
    reset: Option<bool>,
}

pub(crate) fn one_type(map: &Map, name: &str) -> Result<UnitType> {
    let unit = resolve::unit(map.scenario(), name).map_err(Error::invalid)?;
    if unit.is_type() {
        Ok(unit)
    } else {
        Err(Error::invalid(format!("{unit} is not one unit type; name a single type")))
    }
}

/// The weapon that `damage` means, and a different one against flyers if the type has two.
fn weapons(unit: UnitType) -> (Option<Weapon>, Option<Weapon>) {
    let (ground, air) = unit.facts().map(|facts| (facts.ground_weapon, facts.air_weapon)).unwrap_or_default();
    (ground.or(air), air)
}

pub(crate) fn apply(edit: &mut Edit, entry: &UnitEntry) -> Result<()> {
    let unit = one_type(edit, &entry.unit).at("unit")?;
    if entry.reset == Some(true) {
        edit.update_unit_settings(|table| table.reset(unit));
    }
    let before = edit.scenario().unit_settings().stats(unit);
    let mut stats = before;
    // What was read is rounded up, so sending it back must not lose the fraction.
    if let Some(points) = entry.hit_points.filter(|&points| points != stats.hit_points_x256.div_ceil(256)) {
        if !(1..=MOST_HIT_POINTS).contains(&points) {
            return Err(Error::invalid(format!("{points} will not do: use 1 to {MOST_HIT_POINTS}")).at("hit_points"));
        }
        stats.hit_points_x256 = points * 256;
    }
    set(&mut stats.shields, entry.shields);
    set(&mut stats.armor, entry.armor);
    set(&mut stats.build_frames, entry.build_frames);
    set(&mut stats.minerals, entry.minerals);
    set(&mut stats.gas, entry.gas);
    if stats != before {
        edit.update_unit_settings(|table| table.set_stats(unit, stats));
    }
    if stats.shields != before.shields && !unit.is(UnitTraits::SHIELDS) {
        edit.note(format!("{unit} has no shields in the game, so that value does nothing."));
    }
    let (main, air) = weapons(unit);
    arm(edit, unit, main, entry.damage, entry.damage_bonus).at("damage")?;
    arm(edit, unit, air, entry.air_damage, entry.air_damage_bonus).at("air_damage")?;
    entry.name.as_ref().map_or(Ok(()), |name| edit.set_unit_name(unit, &unescape(name)).at("name"))
}

fn arm(edit: &mut Edit, unit: UnitType, weapon: Option<Weapon>, damage: Option<u16>, bonus: Option<u16>) -> Result<()> {
    if damage.is_none() && bonus.is_none() {
        return Ok(());
    }
    let advice = "for a Carrier, Reaver or Bunker, change what it holds";
    let weapon = weapon.ok_or_else(|| Error::invalid(format!("{unit} has no such weapon; {advice}")))?;
    let before = edit.scenario().unit_settings().weapon(weapon);
    let mut wanted = before;
    set(&mut wanted.damage, damage);
    set(&mut wanted.bonus, bonus);
    if wanted == before {
        return Ok(());
    }
    edit.update_unit_settings(|table| {
        table.set_stats(unit, table.stats(unit));
        table.set_weapon(weapon, wanted);
    });
    let shares = |other: &UnitType| other.is(UnitTraits::CREATABLE) && other.weapons().any(|theirs| theirs == weapon);
    let others: Vec<String> =
        UnitType::types().filter(|other| *other != unit && shares(other)).map(|o| o.to_string()).collect();
    if !others.is_empty() {
        edit.note(format!("{unit} shares its weapon with {}, whose damage changed too.", others.join(", ")));
    }
    Ok(())
}

#[derive(Serialize)]
pub(crate) struct UnitRow {
    unit: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    hit_points: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    shields: Option<u16>,
    armor: u8,
    build_frames: u16,
    minerals: u16,
    gas: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    damage_bonus: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    air_damage: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    air_damage_bonus: Option<u16>,
}

pub(crate) fn describe(map: &Map, table: &UnitSettings, unit: UnitType) -> UnitRow {
    let stats = table.stats(unit);
    let (main, air) = weapons(unit);
    let air = air.filter(|_| air != main).map(|weapon| table.weapon(weapon));
    let main = main.map(|weapon| table.weapon(weapon));
    UnitRow {
        unit: unit.to_string(),
        name: map.unit_name(unit).map(|name| escape(&name).into_owned()),
        hit_points: stats.hit_points_x256.div_ceil(256),
        shields: unit.is(UnitTraits::SHIELDS).then_some(stats.shields),
        armor: stats.armor,
        build_frames: stats.build_frames,
        minerals: stats.minerals,
        gas: stats.gas,
        damage: main.map(|weapon| weapon.damage),
        damage_bonus: main.map(|weapon| weapon.bonus),
        air_damage: air.map(|weapon| weapon.damage),
        air_damage_bonus: air.map(|weapon| weapon.bonus),
    }
}

pub(crate) fn customised(map: &Map) -> Vec<UnitRow> {
    let table = map.scenario().unit_settings();
    UnitType::types().filter(|&unit| table.is_customised(unit)).map(|unit| describe(map, &table, unit)).collect()
}
