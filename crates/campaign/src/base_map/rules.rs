//! What the player may build and knows already, and the names and statistics of the cast.

use star_edit_chk::text::unescape;
use star_edit_chk::{Player, UnitTraits, UnitType, Upgrade};
use star_edit_map::Editor;

use crate::diagnostic::{Fault, Problem};
use crate::plan::{Item, Plan, SideId};
use crate::stage::Stage;
use crate::wording::Wording;

pub(crate) fn set_rules(editor: &mut Editor<'_>, plan: &Plan, stage: &Stage<'_>) {
    for human in plan.names.sides.players(SideId::PLAYER) {
        for &item in &plan.forbidden {
            forbid(editor, human, item);
        }
        for &item in &plan.researched {
            grant(editor, human, item);
        }
        if stage.transports == Some(UnitType::ZERG_OVERLORD) {
            grant(editor, human, Item::Upgrade(Upgrade::VENTRAL_SACS, 1));
        }
    }
}

fn forbid(editor: &mut Editor<'_>, player: Player, item: Item) {
    match item {
        Item::Unit(unit) => editor.update_unit_availability(|table| table.set(player, unit, false)),
        Item::Tech(tech) => editor.update_tech_availability(|table| table.set(player, tech, false, false)),
        // Forbidding level 2 leaves level 1.
        Item::Upgrade(upgrade, level) => {
            editor.update_upgrade_levels(|table| table.set(player, upgrade, 0..=level.saturating_sub(1)));
        }
    }
}

fn grant(editor: &mut Editor<'_>, player: Player, item: Item) {
    match item {
        Item::Unit(_) => {}
        Item::Tech(tech) => editor.update_tech_availability(|table| table.set(player, tech, true, true)),
        Item::Upgrade(upgrade, level) => editor.update_upgrade_levels(|table| {
            let most = table.max(player, upgrade).max(level);
            table.set(player, upgrade, level..=most);
        }),
    }
}

pub(crate) fn name_units(editor: &mut Editor<'_>, plan: &Plan, wording: &Wording) -> Result<(), Problem> {
    let cast = &plan.names.cast;
    let types = cast.renamed.iter().map(|(&unit, name)| (unit, name));
    let members = cast.members.iter().filter_map(|member| Some((member.body?, &member.name)));
    for (unit, name) in types.chain(members) {
        for form in unit.forms() {
            editor
                .set_unit_name(form, &unescape(&wording.text(name, name.span)))
                .map_err(|error| Fault::from(error).at(name.span))?;
        }
    }
    for member in &cast.members {
        let Some(body) = member.body else { continue };
        // A second one could be built otherwise, and would answer to the name.
        if !body.is(UnitTraits::HERO) {
            for player in Player::slots() {
                forbid(editor, player, Item::Unit(body));
            }
        }
        let written = &member.written;
        for form in body.forms() {
            editor.update_unit_settings(|table| {
                let mut stats = table.stats(form);
                stats.hit_points_x256 = written.hp.as_ref().map_or(stats.hit_points_x256, |hp| hp.value * 256);
                stats.shields = written.shields.as_ref().map_or(stats.shields, |shields| shields.value as u16);
                stats.armor = written.armor.as_ref().map_or(stats.armor, |armor| armor.value as u8);
                table.set_stats(form, stats);
            });
        }
    }
    Ok(())
}
