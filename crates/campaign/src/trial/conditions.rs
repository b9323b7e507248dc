//! A false condition about units or resources, in the names that the mission uses.

use std::collections::BTreeMap;

use star_edit_chk::dialect::and_list;
use star_edit_chk::{LocationId, UnitTraits, UnitType};
use star_edit_playtest::Refusal;
use star_edit_triggers::{Comparison, Condition, Group, Resource};

use super::Verdicts;
use super::causes::{Explanation, FalseCondition};
use crate::plan::SideId;

const PROVIDE_MEANS: &str = "give the side that has to do it the units for that, or change the condition";

impl Verdicts<'_> {
    /// `None` for a condition on a clock or a variable.
    pub(super) fn unmet_in_the_world(&self, unmet: &FalseCondition, refusal: Option<Refusal>) -> Option<Explanation> {
        let count = unmet.actual.map(|count| format!("{count} ")).unwrap_or_default();
        let (mut reason, subject) = match unmet.condition {
            Condition::Command { player, unit, comparator: Comparison::AT_MOST, .. } => {
                let left = format!("{} is left with {count}{}", self.side(player), self.units(unit));
                if let Some(kept) = self.inherited(player, unit).filter(|_| unit.is_class()) {
                    let remedy =
                        "remove those from the base map or give them to another slot, or name the units that count";
                    let refusal = refusal.map(|refusal| format!(" ({refusal})")).unwrap_or_default();
                    return Some(Explanation::new(
                        format!("{left}{refusal}; the base map itself gives it {kept}"),
                        remedy,
                    ));
                }
                (left, unit)
            }
            Condition::Command { player, unit, amount, .. } => {
                (format!("{} never has {amount} {}", self.side(player), self.units(unit)), unit)
            }
            Condition::Bring { player, unit, location, comparator, amount } => {
                let units = format!("{} of {}", self.units(unit), self.side(player));
                let place = self.place(location);
                let reason = match (comparator, amount) {
                    (Comparison::AT_MOST, _) => format!("{units} never get away from {place}"),
                    (_, 1) => format!("no {units} can get to {place}"),
                    _ => format!("{amount} {units} cannot be at {place} together"),
                };
                (reason, unit)
            }
            Condition::Deaths { player, unit, amount, .. } if self.is_in_play(unit) => {
                (format!("{} never loses {amount} {}", self.side(player), self.units(unit)), unit)
            }
            Condition::Kill { player, unit, amount, .. } => {
                (format!("{} never kills {amount} {}", self.side(player), self.units(unit)), unit)
            }
            Condition::Accumulate { player, amount, resource, .. } => {
                let resource = if resource == Resource::GAS { "gas" } else { "minerals" };
                (format!("{} never has {amount} {resource}", self.side(player)), UnitType::ANY_UNIT)
            }
            _ => return None,
        };
        if subject.is(UnitTraits::INVINCIBLE) && !matches!(unmet.condition, Condition::Bring { .. }) {
            reason += ", because that type is invincible by nature and stays so even after `make ... vulnerable`";
            return Some(Explanation::new(
                reason,
                "use another type, or let a scene `kill` it when the player has done enough",
            ));
        }
        if let Some(refusal) = refusal.filter(|refusal| !matches!(refusal, Refusal::NoSuchUnit | Refusal::TooFewUnits))
        {
            reason += &format!(" ({refusal})");
        }
        Some(Explanation::new(reason, remedy_for(refusal)))
    }

    /// The death counters of all other types are the mission's clocks and variables.
    fn is_in_play(&self, unit: UnitType) -> bool {
        let mut arrivals = crate::stage::arrivals(&self.trial.compiled.plan);
        unit.is_class()
            || unit.ordinary_form().recipe().is_some()
            || self.trial.terrain.objects().iter().any(|object| object.unit == unit)
            || arrivals.any(|squad| squad.unit == unit)
    }

    fn side(&self, group: Group) -> String {
        let sides = &self.trial.compiled.plan.names.sides;
        let side = sides.ids().find(|&side| sides[side].active && sides.group(side) == group);
        self.trial.side_in_words(side.unwrap_or(SideId::PLAYER))
    }

    fn units(&self, unit: UnitType) -> String {
        match unit {
            UnitType::BUILDINGS | UnitType::FACTORIES => "buildings".to_owned(),
            UnitType::MEN | UnitType::ANY_UNIT => "units".to_owned(),
            _ => self.trial.compiled.plan.names.cast.name_of(unit),
        }
    }

    fn place(&self, location: LocationId) -> String {
        let name = self.trial.map.scenario().location_name(location).unwrap_or_default();
        match self.trial.compiled.plan.names.places.mentioned(&name) {
            Some(_) => format!("`{name}`"),
            None => "the spot".to_owned(),
        }
    }

    /// Units that the base map brought along are the ones that an author does not think of.
    fn inherited(&self, group: Group, class: UnitType) -> Option<String> {
        const MOST_TYPES: usize = 4;
        let sides = &self.trial.compiled.plan.names.sides;
        let mut counts: BTreeMap<UnitType, usize> = BTreeMap::new();
        for object in self.trial.compiled.inherited.iter().filter(|object| object.unit.counts_as(class)) {
            if sides.of_player(object.owner).is_some_and(|side| sides.group(side) == group) {
                *counts.entry(object.unit).or_default() += 1;
            }
        }
        let mut kinds: Vec<String> =
            counts.iter().map(|(&unit, count)| format!("{count} {}", self.units(unit))).collect();
        if kinds.len() > MOST_TYPES {
            kinds.splice(MOST_TYPES.., ["more".to_owned()]);
        }
        if kinds.is_empty() { None } else { Some(and_list(kinds)) }
    }
}

fn remedy_for(refusal: Option<Refusal>) -> &'static str {
    match refusal {
        Some(Refusal::Invincible) => "take away `invincible`, or add a scene with `make ... vulnerable`",
        Some(Refusal::NoDetector) => "give the attacker a detector, such as a science vessel, overlord or observer",
        Some(Refusal::NoRoute | Refusal::OutOfRange | Refusal::CaptiveOutOfReach) => {
            "choose a place that can be reached on foot, or give a transport or flyers"
        }
        Some(Refusal::ClosedDoor) => "add a scene that opens the door",
        Some(Refusal::CannotMine | Refusal::NoRefinery | Refusal::TooFewMinerals | Refusal::CannotPay) => {
            "give the player a `base` or more `resources`, or ask for less"
        }
        Some(Refusal::LocationFull) => "give the place a larger `size`, or ask for fewer units",
        Some(Refusal::Forbidden) => "look at `allow` and `forbid`",
        _ => PROVIDE_MEANS,
    }
}
