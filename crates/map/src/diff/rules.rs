//! The rules in effect for each unit type, weapon, upgrade and technology, whether stock or the map's own.

use std::fmt::Display;

use star_edit_chk::{Named, Player, Scenario, Tech, TechCost, UnitStats, UnitType, Upgrade, UpgradeCost, Weapon};

use super::facts::{Fact, quoted};

pub(super) fn all(scenario: &Scenario<'_>) -> Vec<Fact> {
    let (settings, availability) = (scenario.unit_settings(), scenario.unit_availability());
    let units = UnitType::types().map(|unit| {
        let UnitStats { hit_points_x256, shields, armor, build_frames, minerals, gas, .. } = settings.stats(unit);
        let mut lines = numbers([
            ("shields", shields),
            ("armor", armor.into()),
            ("build_frames", build_frames),
            ("minerals", minerals),
            ("gas", gas),
        ]);
        lines.insert(0, format!("hit_points: {}", f64::from(hit_points_x256) / 256.0));
        lines.extend(scenario.unit_name(unit).map(|name| format!("name: {}", quoted(&name))));
        lines.push(per_player("may build", |player| availability.allows(player, unit)));
        Fact::new(format_args!("unit type {unit}"), lines)
    });
    let weapons = Weapon::all().iter().map(|&weapon| {
        let damage = settings.weapon(weapon);
        // Heroes' weapons share their names with the common ones.
        Fact::new(
            format_args!("weapon {} ({weapon})", weapon.0),
            numbers([("damage", damage.damage), ("bonus", damage.bonus)]),
        )
    });

    let (costs, levels) = (scenario.upgrade_costs(), scenario.upgrade_levels());
    let upgrades = Upgrade::all().iter().map(|&upgrade| {
        let UpgradeCost { minerals, minerals_step, gas, gas_step, frames, frames_step } = costs.cost(upgrade);
        let mut lines = numbers([("minerals", minerals), ("gas", gas), ("frames", frames)]);
        lines.extend(numbers([("minerals_step", minerals_step), ("gas_step", gas_step), ("frames_step", frames_step)]));
        lines.push(per_player("starting level", |player| levels.start(player, upgrade)));
        lines.push(per_player("highest level", |player| levels.max(player, upgrade)));
        Fact::new(format_args!("upgrade {upgrade}"), lines)
    });

    let (costs, availability) = (scenario.tech_costs(), scenario.tech_availability());
    let techs = Tech::all().iter().map(|&tech| {
        let TechCost { minerals, gas, frames, energy } = costs.cost(tech);
        let mut lines = numbers([("minerals", minerals), ("gas", gas), ("frames", frames), ("energy", energy)]);
        lines.push(per_player("may research", |player| availability.allows(player, tech)));
        lines.push(per_player("researched", |player| availability.is_researched(player, tech)));
        Fact::new(format_args!("technology {tech}"), lines)
    });
    units.chain(weapons).chain(upgrades).chain(techs).collect()
}

fn numbers<const N: usize>(values: [(&str, u16); N]) -> Vec<String> {
    values.iter().map(|(key, value)| format!("{key}: {value}")).collect()
}

/// The value that most players have, and then the exceptions: `may build: true, P2 false`.
fn per_player<T: Display + PartialEq>(key: &str, value_of: impl Fn(Player) -> T) -> String {
    let values: Vec<T> = (0..12).map(Player).map(value_of).collect();
    let commonest =
        values.iter().max_by_key(|&value| values.iter().filter(|&other| other == value).count()).unwrap_or(&values[0]);
    let exceptions = (1..).zip(&values).filter(|(_, value)| *value != commonest);
    exceptions.fold(format!("{key}: {commonest}"), |line, (number, value)| format!("{line}, P{number} {value}"))
}
