//! What each player may build, research and upgrade.

use std::collections::BTreeMap;

use star_edit_chk::{Named, Player, Tech, TechAvailability, UnitType, Upgrade, UpgradeLevels};
use star_edit_map::Map;
use star_edit_triggers::resolve;

use super::{players_named, units};
use crate::prelude::*;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct AvailabilityEntry {
    /// Or a force; default everyone
    player: Option<Name>,
    units: Option<OneOrMany<Name>>,
    techs: Option<OneOrMany<Name>>,
    upgrades: Option<OneOrMany<Name>>,
    allowed: Option<bool>,
    /// Techs known from the start
    researched: Option<bool>,
    max_level: Option<u8>,
    start_level: Option<u8>,
}

/// One value of a table: each player's own row and the default row.
type Column<'t, const N: usize> = (&'t mut [[u8; N]; 12], &'t mut [u8; N], Option<u8>);

/// Gives one id new values for some players or for all. "Use default" covers all columns at once, so a player who
/// leaves the default first takes over its values.
fn assign<const N: usize>(
    columns: &mut [Column<'_, N>],
    use_default: &mut [[u8; N]; 12],
    players: Option<&[Player]>,
    id: usize,
) {
    for (own, default, value) in columns {
        for row in (0..12).filter(|&row| players.is_none_or(|players| players.contains(&Player(row as u8)))) {
            let uses_default = use_default[row][id] != 0;
            if players.is_some() || !uses_default {
                own[row][id] = value.unwrap_or(if uses_default { default[id] } else { own[row][id] });
            }
        }
        default[id] = value.filter(|_| players.is_none()).unwrap_or(default[id]);
    }
    players.into_iter().flatten().for_each(|player| use_default[player.index()][id] = 0);
}

fn resolve_all<T>(names: Option<&OneOrMany<Name>>, field: &str, resolve: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let names = names.map_or(&[][..], |names| names);
    names.iter().enumerate().map(|(index, name)| resolve(name).at(format_args!("{field}[{index}]"))).collect()
}

pub(crate) fn apply(edit: &mut Edit, entry: &AvailabilityEntry) -> Result<()> {
    let players = players_named(edit.scenario(), entry.player.as_ref())?;
    let players = players.as_deref();
    let units = resolve_all(entry.units.as_ref(), "units", |name| units::one_type(edit, name))?;
    let techs: Vec<Tech> = resolve_all(entry.techs.as_ref(), "techs", |name| resolve::named(name).at(""))?;
    let upgrades: Vec<Upgrade> = resolve_all(entry.upgrades.as_ref(), "upgrades", |name| resolve::named(name).at(""))?;
    let (allowed, researched) = (entry.allowed.map(u8::from), entry.researched.map(u8::from));
    let has_levels = entry.max_level.or(entry.start_level).is_some();
    let problem = match () {
        () if units.is_empty() && techs.is_empty() && upgrades.is_empty() => Some("name some units, techs or upgrades"),
        () if !units.is_empty() && allowed.is_none() => Some("units need allowed: true or false"),
        () if !techs.is_empty() && allowed.or(researched).is_none() => Some("techs need allowed or researched"),
        () if !upgrades.is_empty() && allowed.is_none() && !has_levels => {
            Some("upgrades need allowed, max_level or start_level")
        }
        () if techs.is_empty() && researched.is_some() => Some("researched is for techs; upgrades have start_level"),
        () if upgrades.is_empty() && has_levels => Some("max_level and start_level are for upgrades"),
        () => None,
    };
    problem.map_or(Ok(()), |problem| Err(Error::invalid(problem)))?;

    for unit in units {
        edit.update_unit_availability(|table| {
            let columns = &mut [(&mut table.buildable, &mut table.default_buildable, allowed)];
            assign(columns, &mut table.use_default, players, unit.0.into());
        });
    }
    for tech in techs {
        edit.update_tech_availability(|table| {
            // Whoever knows a technology from the start is meant to be able to use it.
            let columns = &mut [
                (
                    &mut table.available,
                    &mut table.default_available,
                    allowed.or(researched.filter(|&known| known == 1)),
                ),
                (&mut table.researched, &mut table.default_researched, researched),
            ];
            assign(columns, &mut table.use_default, players, tech.0.into());
        });
    }
    for upgrade in upgrades {
        let stock = upgrade.facts().map_or(0, |facts| facts.max_level);
        let max_level = entry.max_level.or(allowed.map(|allowed| allowed * stock));
        edit.update_upgrade_levels(|table| {
            let columns = &mut [
                (&mut table.max_level, &mut table.default_max_level, max_level),
                (&mut table.start_level, &mut table.default_start_level, entry.start_level),
            ];
            assign(columns, &mut table.use_default, players, upgrade.0.into());
        });
    }
    Ok(())
}

/// The units, techs or upgrades of one player, or of all, that differ from stock in the same way.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Restriction {
    Units { player: &'static str, units: Vec<String>, allowed: bool },
    Techs { player: &'static str, techs: Vec<String>, allowed: bool, researched: bool },
    Upgrades { player: &'static str, upgrades: Vec<String>, max_level: u8, start_level: u8 },
}

/// Rows for what differs from `stock`: first where all eight players agree, then player by player.
fn differences<T: Copy + ToString, V: Ord + Copy>(
    ids: impl Iterator<Item = T>,
    stock: impl Fn(T) -> V,
    value: impl Fn(Player, T) -> V,
    row: impl Fn(&'static str, Vec<String>, V) -> Restriction,
) -> Vec<Restriction> {
    let mut groups = BTreeMap::<(Option<Player>, V), Vec<String>>::new();
    for id in ids {
        let first = value(Player::PLAYER_1, id);
        let values: Vec<(Option<Player>, V)> = match Player::slots().all(|player| value(player, id) == first) {
            true => vec![(None, first)],
            false => Player::slots().map(|player| (Some(player), value(player, id))).collect(),
        };
        for group in values.into_iter().filter(|(_, value)| *value != stock(id)) {
            groups.entry(group).or_default().push(id.to_string());
        }
    }
    let mut rows = Vec::new();
    for ((player, value), names) in groups {
        rows.push(row(player.and_then(Named::identifier).unwrap_or("ALL_PLAYERS"), names, value));
    }
    rows
}

pub(crate) fn restrictions(map: &Map) -> Vec<Restriction> {
    let units = map.scenario().unit_availability();
    let mut rows = differences(
        UnitType::types(),
        |_| true,
        |player, id| units.allows(player, id),
        |player, units, allowed| Restriction::Units { player, units, allowed },
    );

    let techs = map.scenario().tech_availability();
    let stock_techs = TechAvailability::stock();
    let tech = |table: &TechAvailability, player, id| (table.allows(player, id), table.is_researched(player, id));
    rows.extend(differences(
        Tech::all().iter().copied(),
        |id| tech(&stock_techs, Player::PLAYER_1, id),
        |player, id| tech(&techs, player, id),
        |player, techs, (allowed, researched)| Restriction::Techs { player, techs, allowed, researched },
    ));

    let levels = map.scenario().upgrade_levels();
    let stock_levels = UpgradeLevels::stock();
    let level = |table: &UpgradeLevels, player, id| (table.max(player, id), table.start(player, id));
    rows.extend(differences(
        Upgrade::all().iter().copied(),
        |id| level(&stock_levels, Player::PLAYER_1, id),
        |player, id| level(&levels, player, id),
        |player, upgrades, (max_level, start_level)| Restriction::Upgrades { player, upgrades, max_level, start_level },
    ));
    rows
}
