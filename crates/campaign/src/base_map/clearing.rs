//! Taking out of a base map what belongs to its former life.

use star_edit_chk::dialect::and_list;
use star_edit_chk::{
    Force, LocationId, Named, Player, Scenario, SlotType, Tech, TechAvailability, TechCosts, TriggerList,
    TriggerRecord, UnitAvailability, UnitSettings, UnitType, Upgrade, UpgradeCosts, UpgradeLevels, Version,
};
use star_edit_map::Editor;
use star_edit_triggers::{Action, Trigger};

use crate::diagnostic::Fault;

use crate::plan::Plan;
use crate::voices::Voices;

/// What a mission keeps of its base map.
#[derive(Clone, Copy)]
pub(crate) struct Keep {
    /// The triggers, with the sounds, locations and briefing that they may use.
    pub triggers: bool,
    /// Whether the author has asked for the triggers, as opposed to their staying by default.
    pub is_asked_for: bool,
    /// Unit names and statistics, costs, and what can be built. `None` leaves it to the map: see [`clear`].
    pub settings: Option<bool>,
}

/// Clears the map for a mission, and returns notes on what went or stayed without the author's word.
///
/// Settings go with the triggers that they were made for. A map that has no triggers at all was prepared as a base map,
/// so its settings stay.
pub(crate) fn clear(editor: &mut Editor<'_>, plan: &Plan, keep: Keep, voices: &Voices) -> Result<Vec<Fault>, Fault> {
    let version = editor.scenario().version();
    if version != Version::BROOD_WAR && version != Version::REMASTERED {
        editor.set_version(if version.is_remastered() { Version::REMASTERED } else { Version::BROOD_WAR })?;
    }
    editor.ensure_anywhere()?;
    if editor.locations_named("Anywhere").next().is_none() {
        editor.rename_location(LocationId::ANYWHERE, "Anywhere")?;
    }
    editor.set_location_bounds(LocationId::ANYWHERE, editor.scenario().bounds())?;

    let keeps_settings = keep.settings.unwrap_or(keep.triggers || editor.scenario().triggers().is_empty());
    let mut notes = Vec::new();
    if keep.settings.is_none() && !keep.triggers {
        notes.extend(settings_note(editor.scenario(), plan, keeps_settings));
    }
    if !keeps_settings {
        reset_settings(editor);
    }
    notes.extend(clear_triggers(editor, keep, voices)?);

    // Text that is about to be replaced must not tie a classic mission to its code page.
    editor.set_title("")?;
    editor.set_description("")?;
    if !keep.triggers {
        editor.splice_triggers(TriggerList::Briefing, 0..editor.scenario().briefings().len(), &[])?;
        for &force in Force::all() {
            editor.set_force_name(force, "")?;
        }
    }
    close_spare_slots(editor, plan)?;
    Ok(notes)
}

fn clear_triggers(editor: &mut Editor<'_>, keep: Keep, voices: &Voices) -> Result<Option<Fault>, Fault> {
    let is_own = |record: &&TriggerRecord| Trigger::<Action>::meaning_of(record).melee_rule().is_none();
    let all = editor.scenario().triggers();
    let count = all.len();
    let own: Vec<TriggerRecord> = all.iter().filter(is_own).copied().collect();
    editor.splice_triggers(TriggerList::Triggers, 0..count, if keep.triggers { &own } else { &[] })?;
    if !keep.triggers {
        for sound in editor.sounds().iter().filter(|sound| !voices.uses(&sound.path)) {
            editor.remove_sound(&sound.path)?;
        }
    }
    if own.is_empty() || keep.is_asked_for {
        return Ok(None);
    }
    Ok(Some(if keep.triggers {
        Fault::new(format!("{} triggers of the map were kept, and run beside the mission's", own.len()))
            .help("keep_triggers = false drops them, with the map's sounds and settings")
    } else {
        Fault::new(format!("{} triggers of the base map were left out", own.len()))
            .help("keep_triggers = true keeps them")
    }))
}

fn reset_settings(editor: &mut Editor<'_>) {
    editor.update_unit_settings(|table| UnitType::types().for_each(|unit| table.reset(unit)));
    editor.update_upgrade_costs(|table| *table = UpgradeCosts::stock());
    editor.update_tech_costs(|table| *table = TechCosts::stock());
    editor.update_unit_availability(|table| *table = UnitAvailability::stock());
    editor.update_upgrade_levels(|table| *table = UpgradeLevels::stock());
    editor.update_tech_availability(|table| *table = TechAvailability::stock());
}

/// Says how the map's settings differ from the game's own for the mission's sides, if they do.
fn settings_note(scenario: &Scenario<'_>, plan: &Plan, are_kept: bool) -> Option<Fault> {
    let players: Vec<Player> = Player::slots().filter(|&player| plan.names.sides.of_player(player).is_some()).collect();

    let settings = scenario.unit_settings();
    let availability = scenario.unit_availability();
    let units = UnitType::types().filter(|&unit| {
        let is_barred = unit.recipe().is_some() && players.iter().any(|&player| !availability.allows(player, unit));
        is_barred || settings.stats(unit) != UnitSettings::stock().stats(unit)
    });

    let levels = scenario.upgrade_levels();
    let stock_levels = UpgradeLevels::stock();
    let upgrades = Upgrade::all().iter().copied().filter(|&upgrade| {
        let range = |table: &UpgradeLevels, player| (table.start(player, upgrade), table.max(player, upgrade));
        let differs = players.iter().any(|&player| range(&levels, player) != range(&stock_levels, player));
        let is_repriced = scenario.upgrade_costs().cost(upgrade) != UpgradeCosts::stock().cost(upgrade);
        upgrade.researched_at().is_some() && (differs || is_repriced)
    });

    let known = scenario.tech_availability();
    let stock_known = TechAvailability::stock();
    let techs = Tech::all().iter().copied().filter(|&tech| {
        let state = |table: &TechAvailability, player| (table.allows(player, tech), table.is_researched(player, tech));
        let differs = players.iter().any(|&player| state(&known, player) != state(&stock_known, player));
        let is_repriced = scenario.tech_costs().cost(tech) != TechCosts::stock().cost(tech);
        tech.researched_at().is_some() && (differs || is_repriced)
    });

    let mut changes = Vec::new();
    for (count, one, many) in [
        (units.count(), "unit type", "unit types"),
        (upgrades.count(), "upgrade", "upgrades"),
        (techs.count(), "ability", "abilities"),
    ] {
        if count > 0 {
            changes.push(format!("{count} {}", if count == 1 { one } else { many }));
        }
    }
    if changes.is_empty() {
        return None;
    }
    let changes = and_list(changes);
    Some(if are_kept {
        Fault::new(format!("the base map's own names and settings for {changes} hold in this mission"))
            .help("keep_settings = false brings back the game's own")
    } else {
        Fault::new(format!("the base map's own names and settings for {changes} were left out"))
            .help("keep_settings = true keeps them")
    })
}

/// Closes the slots that no side has, unless a computer has units there, and removes the units of closed slots.
fn close_spare_slots(editor: &mut Editor<'_>, plan: &Plan) -> Result<(), Fault> {
    let mut closed = Vec::new();
    for player in Player::slots().filter(|&player| plan.names.sides.of_player(player).is_none()) {
        let scenario = editor.scenario();
        let owns_units =
            scenario.units().iter().any(|unit| unit.owner() == player && unit.kind() != UnitType::START_LOCATION);
        if !owns_units || [SlotType::HUMAN, SlotType::INACTIVE].contains(&scenario.slot_type(player)) {
            editor.set_slot_type(player, SlotType::INACTIVE)?;
            closed.push(player);
        }
    }
    let mut orphans = Vec::new();
    for (index, unit) in editor.scenario().units().iter().enumerate() {
        // Start locations stay until the places have been found from them.
        let is_orphan = closed.contains(&unit.owner()) && unit.kind() != UnitType::START_LOCATION;
        if is_orphan || !unit.kind().is_type() {
            orphans.push(index);
        }
    }
    Ok(editor.remove_units(orphans)?)
}

/// Frees the locations that nothing can use any more. `keep_named` keeps all that have a name.
pub(crate) fn drop_locations(editor: &mut Editor<'_>, plan: &Plan, keep_named: bool) -> Result<(), Fault> {
    let is_wanted =
        |name: &str| (keep_named && !name.is_empty()) || plan.names.places.iter().any(|(_, place)| place.name == name);
    let scenario = editor.scenario();
    let ids = scenario.locations().map(|(id, _)| id).filter(|&id| id != LocationId::ANYWHERE);
    let unwanted: Vec<_> = ids.filter(|&id| !scenario.location_name(id).is_some_and(|name| is_wanted(&name))).collect();
    for id in unwanted {
        editor.remove_location(id)?;
    }
    Ok(())
}
