//! Forces, colours and fog.

use std::collections::BTreeMap;

use star_edit_chk::text::{escape, unescape};
use star_edit_chk::{Force, ForceFlags, Named, Player};
use star_edit_map::Map;
use star_edit_triggers::resolve;

use super::players_named;
use crate::prelude::*;
use crate::tools::shown::Identifier;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ForceEntry {
    force: Name,
    #[schemars(extend("x-keep-empty" = true))]
    name: Option<String>,
    allied: Option<bool>,
    allied_victory: Option<bool>,
    shared_vision: Option<bool>,
    random_start: Option<bool>,
}

pub(crate) fn apply_force(edit: &mut Edit, entry: &ForceEntry) -> Result<()> {
    let force = resolve::force(edit.scenario(), &entry.force).at("force")?;
    let mut flags = edit.scenario().force_flags(force);
    let wanted = [
        (ForceFlags::ALLIED, entry.allied),
        (ForceFlags::ALLIED_VICTORY, entry.allied_victory),
        (ForceFlags::SHARED_VISION, entry.shared_vision),
        (ForceFlags::RANDOM_START, entry.random_start),
    ];
    wanted.into_iter().for_each(|(flag, on)| flags.set(flag, on.unwrap_or(flags.contains(flag))));
    edit.set_force_flags(force, flags).at("force")?;
    entry.name.as_ref().map_or(Ok(()), |name| edit.set_force_name(force, &unescape(name)).at("name"))
}

#[derive(Serialize)]
pub(crate) struct ForceRow {
    force: Identifier<Force>,
    name: String,
    allied: bool,
    allied_victory: bool,
    shared_vision: bool,
    random_start: bool,
}

pub(crate) fn forces(map: &Map) -> Vec<ForceRow> {
    let describe = |&force: &Force| {
        let flags = map.scenario().force_flags(force);
        ForceRow {
            force: Identifier(force),
            name: escape(&map.scenario().force_name(force).unwrap_or_default()).into_owned(),
            allied: flags.contains(ForceFlags::ALLIED),
            allied_victory: flags.contains(ForceFlags::ALLIED_VICTORY),
            shared_vision: flags.contains(ForceFlags::SHARED_VISION),
            random_start: flags.contains(ForceFlags::RANDOM_START),
        }
    };
    Force::all().iter().map(describe).collect()
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ColorEntry {
    player: Name,
    /// A name such as Red, or #RRGGBB
    color: Name,
}

pub(crate) fn apply_color(edit: &mut Edit, entry: &ColorEntry) -> Result<()> {
    let player = resolve::named(&entry.player).at("player")?;
    let Some(digits) = entry.color.trim().strip_prefix('#') else {
        let color = resolve::named(&entry.color).at("color")?;
        let is_unchanged = edit.scenario().color(player) == color && edit.scenario().custom_color(player).is_none();
        return if is_unchanged { Ok(()) } else { Ok(edit.set_color(player, color)?) };
    };
    let is_rgb = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_rgb);
    let [_, rgb @ ..] = rgb.ok_or("after # come six hexadecimal digits, as in #FF8000").at("color")?.to_be_bytes();
    Ok(edit.set_custom_color(player, rgb)?)
}

#[derive(Serialize)]
pub(crate) struct ColorRow {
    player: Identifier<Player>,
    color: String,
}

pub(crate) fn colors(map: &Map) -> Vec<ColorRow> {
    let color = |player| match map.scenario().custom_color(player) {
        Some([red, green, blue]) => format!("#{red:02X}{green:02X}{blue:02X}"),
        None => map.scenario().color(player).to_string(),
    };
    Player::slots().map(|player| ColorRow { player: Identifier(player), color: color(player) }).collect()
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct FogEntry {
    player: Option<Name>,
    /// Default: the whole map
    location: Option<Name>,
    explored: bool,
}

pub(crate) fn apply_fog(edit: &mut Edit, entry: &FogEntry) -> Result<()> {
    let scenario = edit.scenario();
    let location = entry.location.as_ref().map(|name| resolve::location(scenario, name)).transpose().at("location")?;
    let area = location.and_then(|id| scenario.location(id)).map_or(scenario.bounds(), |location| location.bounds());
    let players = players_named(scenario, entry.player.as_ref())?.unwrap_or_else(|| Player::slots().collect());
    edit.set_explored_for(&players, area, entry.explored).at("player")
}

/// How many tiles each player starts with explored, for those who have any.
pub(crate) fn explored_tiles(map: &Map) -> BTreeMap<&'static str, usize> {
    let (width, height) = map.scenario().dimensions();
    let tiles = || map.scenario().fog().iter().take(usize::from(width) * usize::from(height));
    let counts = Player::slots().map(|player| (player, tiles().filter(|&&tile| tile & 1 << player.0 == 0).count()));
    counts
        .filter(|(_, count)| *count > 0)
        .map(|(player, count)| (player.identifier().unwrap_or_default(), count))
        .collect()
}
