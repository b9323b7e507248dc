//! Opening a base map and making a mission's stage of it: version, triggers, slots, units and settings.

use star_edit_chk::text::unescape;
use star_edit_chk::{
    Color, Force, ForceFlags, LocationId, Named, Player, Point, SlotType, TILE, Tech, Tileset, TriggerList,
    TriggerRecord, UnitStates, UnitTraits, UnitType, Version,
};
use star_edit_map::{Editor, Map, UnitChange};
use star_edit_triggers::{Action, Comparison, Condition, Group, Trigger};

use crate::Files;
use crate::diagnostic::{Fault, Problem};
use crate::phrase::{after, forms, lookup};
use crate::plan::{Item, Plan, Role, SideId};
use crate::stage::Stage;
use crate::voices::Voices;

const DEFAULT_SIZE: (u16, u16) = (96, 96);

/// Opens what `map` names.
pub(crate) fn open(name: &str, files: &dyn Files) -> Result<Map, Fault> {
    let Some(words) =
        after(name, "blank").or(name.eq_ignore_ascii_case("blank").then_some("")).filter(|words| !words.contains('.'))
    else {
        return files.open_map(name).map_err(|error| {
            Fault::new(error).help("put the map file beside the campaign, or write map = \"blank jungle 96x96\"")
        });
    };
    let (tileset, size) = words.split_at(words.find(|letter: char| letter.is_ascii_digit()).unwrap_or(words.len()));
    let tileset = if tileset.trim().is_empty() { Tileset::BADLANDS } else { lookup(tileset.trim())? };
    let (width, height) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
    let (width, height) = match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => (width, height),
        _ if size.is_empty() => DEFAULT_SIZE,
        _ => {
            return Err(Fault::new(format!("`{size}` is not a size in tiles"))
                .help("write it like \"blank jungle 128x96\"")
                .about(size));
        }
    };
    let mut map = Map::blank(tileset, width, height)?;
    // Out of the very corners, so that a large base fits around each start.
    let (whole, inset) = (map.scenario().bounds(), |side: i32| (side * 16 / 100).max(10 * TILE));
    let (x, y) = (inset(whole.right), inset(whole.bottom));
    map.edit(|editor| {
        editor.set_start_location(Player::PLAYER_1, Point::new(x, y))?;
        editor.set_start_location(Player::PLAYER_2, Point::new(whole.right - x, whole.bottom - y))
    })?;
    Ok(map)
}

/// Whether a trigger is one of the three that editors put into every new map.
fn is_melee_rule(record: &TriggerRecord) -> bool {
    let trigger = Trigger::<Action>::meaning_of(record);
    let ([condition], [action]) = (trigger.conditions.as_slice(), trigger.actions.as_slice()) else { return false };
    match (condition.kind, action.kind) {
        (
            Condition::Command { player, unit, comparator: Comparison::AT_MOST, amount: 0 },
            Action::Defeat | Action::Victory,
        ) => unit.is_class() && [Group::CURRENT_PLAYER, Group::NON_ALLIED_VICTORY_PLAYERS].contains(&player),
        (
            Condition::ElapsedTime { seconds: 0, .. },
            Action::SetResources { player: Group::CURRENT_PLAYER, amount: 50, .. },
        ) => true,
        _ => false,
    }
}

/// Takes out what belongs to the map's former life. Returns how many triggers of its own were dropped.
pub(crate) fn clear(
    editor: &mut Editor<'_>,
    plan: &Plan,
    keep_triggers: bool,
    voices: &Voices,
) -> Result<usize, Fault> {
    match editor.scenario().version() {
        Version::BROOD_WAR | Version::REMASTERED => {}
        version => {
            editor.set_version(if version.is_remastered() { Version::REMASTERED } else { Version::BROOD_WAR })?
        }
    }
    editor.ensure_anywhere()?;
    if editor.locations_named("Anywhere").next().is_none() {
        editor.rename_location(LocationId::ANYWHERE, "Anywhere")?;
    }
    editor.set_location_bounds(LocationId::ANYWHERE, editor.scenario().bounds())?;

    let count = editor.scenario().triggers().len();
    let own: Vec<_> = editor.scenario().triggers().iter().filter(|record| !is_melee_rule(record)).copied().collect();
    editor.splice_triggers(TriggerList::Triggers, 0..count, if keep_triggers { &own } else { &[] })?;
    for sound in editor.sounds().iter().filter(|sound| !keep_triggers && !voices.uses(&sound.path)) {
        editor.remove_sound(&sound.path)?;
    }

    // Text that is about to be replaced must not tie a classic mission to its code page.
    editor.set_title("")?;
    editor.set_description("")?;
    if !keep_triggers {
        editor.splice_triggers(TriggerList::Briefing, 0..editor.scenario().briefings().len(), &[])?;
        Force::all().iter().try_for_each(|&force| editor.set_force_name(force, ""))?;
    }

    let sides = &plan.names.sides;
    for player in Player::slots().filter(|&player| sides.of_player(player).is_none()) {
        let owns_units = editor
            .scenario()
            .units()
            .iter()
            .any(|unit| unit.owner() == player && unit.kind() != UnitType::START_LOCATION);
        if editor.scenario().slot_type(player) == SlotType::HUMAN || !owns_units {
            editor.set_slot_type(player, SlotType::INACTIVE)?;
        }
    }
    let is_idle = |player: Player| {
        player.index() < 8
            && sides.of_player(player).is_none()
            && editor.scenario().slot_type(player) == SlotType::INACTIVE
    };
    // Start locations stay until the places have been found from them.
    let units = editor.scenario().units().iter().enumerate();
    let orphans = units
        .filter(|(_, unit)| !unit.kind().is_type() || is_idle(unit.owner()) && unit.kind() != UnitType::START_LOCATION);
    editor.remove_units(orphans.map(|(index, _)| index).collect::<Vec<_>>())?;
    Ok(if keep_triggers { 0 } else { own.len() })
}

/// Frees the locations that nothing can use any more.
pub(crate) fn drop_locations(editor: &mut Editor<'_>, plan: &Plan, keep_named: bool) -> Result<(), Fault> {
    let is_wanted =
        |name: &str| keep_named && !name.is_empty() || plan.names.places.iter().any(|(_, place)| place.name == name);
    let ids = editor.scenario().locations().map(|(id, _)| id).filter(|&id| id != LocationId::ANYWHERE);
    let unwanted: Vec<_> =
        ids.filter(|&id| !editor.scenario().location_name(id).is_some_and(|name| is_wanted(&name))).collect();
    unwanted.into_iter().try_for_each(|id| Ok(editor.remove_location(id)?))
}

pub(crate) fn seat_sides(editor: &mut Editor<'_>, plan: &Plan, stage: &Stage<'_>) -> Result<(), Fault> {
    let sides = &plan.names.sides;
    let mut colors: Vec<Color> = sides.ids().filter_map(|side| sides[side].color).collect();
    let mut forces = Vec::new();
    for id in sides.playing() {
        let (side, player) = (&sides[id], sides.player(id));
        editor.set_slot_type(
            player,
            match side.role {
                Role::Human => SlotType::HUMAN,
                Role::Captive => SlotType::RESCUE_PASSIVE,
                _ => SlotType::COMPUTER,
            },
        )?;
        editor.set_race(player, sides.race(id))?;
        editor.set_force(player, side.force())?;
        let unused = || (player.0..12).chain(0..player.0).map(Color).find(|color| !colors.contains(color));
        let color = side.color.or_else(unused).unwrap_or_default();
        editor.set_color(player, color)?;
        colors.push(color);
        if !forces.contains(&side.force()) {
            forces.push(side.force());
            editor.set_force_name(side.force(), &side.title())?;
            editor.set_force_flags(side.force(), ForceFlags::empty())?;
        }
    }
    let is_spare = |player: Player| {
        player.index() >= 8
            || editor.scenario().slot_type(player) == SlotType::INACTIVE
            || sides.of_player(player).is_some()
    };
    let starts = editor
        .scenario()
        .units()
        .iter()
        .enumerate()
        .filter(|(_, unit)| unit.kind() == UnitType::START_LOCATION && is_spare(unit.owner()));
    editor.remove_units(starts.map(|(index, _)| index).collect::<Vec<_>>())?;
    for side in sides.playing() {
        let (home, map) = (stage.home(side), editor.scenario().bounds());
        let inside = Point::new(home.x.clamp(64, map.right - 64), home.y.clamp(48, map.bottom - 112));
        editor.set_start_location(sides.player(side), inside)?;
    }
    Ok(())
}

pub(crate) fn place_units(editor: &mut Editor<'_>, stage: &Stage<'_>) -> Result<(), Problem> {
    for run in stage.placed.chunk_by(|a, b| {
        (a.object.unit, a.object.owner, a.group, a.span) == (b.object.unit, b.object.owner, b.group, b.span)
    }) {
        let (first, mut state) = (run[0].object, UnitChange::default());
        if let Some(group) = stage.group_of(&run[0]) {
            state.hit_points = group.hp;
            state.set.set(UnitStates::INVINCIBLE, group.invincible);
            state.set.set(UnitStates::BURROWED, group.burrowed);
            if group.burrowed {
                editor.update_tech_availability(|table| table.set(first.owner, Tech::BURROWING, true, true));
            }
        }
        let positions: Vec<_> = run.iter().map(|placed| placed.object.position).collect();
        editor
            .place_units(first.unit, first.owner, &positions, &state)
            .map_err(|error| Fault::from(error).at(run[0].span))?;
    }
    Ok(())
}

pub(crate) fn set_rules(editor: &mut Editor<'_>, plan: &Plan) {
    let human = plan.names.sides.player(SideId::PLAYER);
    let rules = plan.forbidden.iter().map(|item| (item, false)).chain(plan.researched.iter().map(|item| (item, true)));
    for (&item, is_given) in rules {
        match item {
            Item::Unit(unit) => bar(editor, [human], unit),
            Item::Tech(tech) => editor.update_tech_availability(|table| table.set(human, tech, is_given, is_given)),
            Item::Upgrade(upgrade, level) => editor.update_upgrade_levels(|table| {
                // Forbidding level 2 leaves level 1.
                let levels =
                    if is_given { level..=table.max(human, upgrade).max(level) } else { 0..=level.saturating_sub(1) };
                table.set(human, upgrade, levels);
            }),
        }
    }
}

fn bar(editor: &mut Editor<'_>, players: impl IntoIterator<Item = Player>, unit: UnitType) {
    editor.update_unit_availability(|table| players.into_iter().for_each(|player| table.set(player, unit, false)));
}

pub(crate) fn name_units(editor: &mut Editor<'_>, plan: &Plan) -> Result<(), Problem> {
    let cast = &plan.names.cast;
    let members = cast.members.iter().filter_map(|member| Some((member.body?, &member.name)));
    for (unit, name) in cast.renamed.iter().map(|(&unit, name)| (unit, name)).chain(members) {
        forms(unit)
            .into_iter()
            .try_for_each(|form| editor.set_unit_name(form, &unescape(name)))
            .map_err(|error| Fault::from(error).at(name.span))?;
    }
    for (member, body) in cast.members.iter().filter_map(|member| Some((&member.written, member.body?))) {
        // A second one could be built otherwise, and would answer to the name.
        if !body.is(UnitTraits::HERO) {
            bar(editor, Player::slots(), body);
        }
        for form in forms(body) {
            editor.update_unit_settings(|table| {
                let mut stats = table.stats(form);
                stats.hit_points_x256 = member.hp.as_ref().map_or(stats.hit_points_x256, |hp| hp.value * 256);
                stats.shields = member.shields.as_ref().map_or(stats.shields, |shields| shields.value as u16);
                stats.armor = member.armor.as_ref().map_or(stats.armor, |armor| armor.value as u8);
                table.set_stats(form, stats);
            });
        }
    }
    Ok(())
}
