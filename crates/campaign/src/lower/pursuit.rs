//! Waves that attack a base. An order leads to one spot, and a computer's units stop there. So once the middle of a base is
//! razed they are sent at what still stands, or a Supply Depot in a corner would win the mission.

use star_edit_chk::{Player, UnitType};
use star_edit_triggers::Order;

use super::Lowerer;
use super::areas::AreaKey;
use crate::logic::{Area, Check, Effect, Quantity, Selection};
use crate::plan::{PLACE_TILES, Role, SideId, Wave, place_key};

/// The side of the square around a home within which attackers are sent on.
const BASE_TILES: u32 = 36;
/// The locations that are left to the rest of the mission. A map with fewer to spare does without these rules.
const OTHER_LOCATIONS: usize = 32;

impl Lowerer<'_> {
    pub(super) fn attacks_home(&self, wave: &Wave) -> bool {
        let names = &self.plan.names;
        let is_hostile = wave.squads.first().is_some_and(|squad| names.sides[squad.side].role == Role::Enemy);
        is_hostile && place_key(&names.places[wave.to].name) == "start"
    }

    fn attacks_base(&self, wave: &Wave) -> bool {
        let scenario = self.input.map.scenario();
        let taken = scenario.locations().count() + self.areas.len();
        let has_room = taken + OTHER_LOCATIONS < scenario.version().location_slots();
        has_room && self.attacks_home(wave) && self.plan.has_town(SideId::PLAYER)
    }

    /// Where the units go that a wave has for one of the humans.
    pub(super) fn target_for(&mut self, wave: &Wave, human: Player) -> Area {
        if human == Player::PLAYER_1 || !self.attacks_base(wave) {
            return self.place(wave.to);
        }
        let home = self.stage.home_of(SideId::PLAYER, human);
        self.shared_square(AreaKey::HomeOf(human), &format!("Home of {human}"), home, PLACE_TILES, wave.span)
    }

    /// Adds a rule for each human's base, which runs under these checks.
    pub(super) fn pursue(&mut self, wave: &Wave, label: &str, checks: &[Check]) {
        if !self.attacks_base(wave) {
            return;
        }
        let party = self.party();
        let mut attackers = Vec::new();
        for squad in wave.squads.iter().chain(&wave.growth).chain(&wave.per_human) {
            let attacker = (self.group(squad.side), squad.unit);
            if !attackers.contains(&attacker) {
                attackers.push(attacker);
            }
        }
        for human in self.plan.names.sides.players(SideId::PLAYER) {
            let home = self.stage.home_of(SideId::PLAYER, human);
            let middle = self.target_for(wave, human);
            let prey = self.shared_square(AreaKey::Prey, "Next building", home, PLACE_TILES, wave.span);
            let name = format!("Base of {human}");
            let base = self.shared_square(AreaKey::BaseOf(human), &name, home, BASE_TILES, wave.span);
            let is_razed = Quantity::UnitsAt(party, UnitType::BUILDINGS, middle).at_most(0);
            let has_more = Quantity::Units(party, UnitType::BUILDINGS).at_least(1);
            let mut effects = vec![Effect::Follow(prey, Selection::all(party, UnitType::BUILDINGS, Area::Anywhere))];
            for &(owner, unit) in &attackers {
                effects.push(Effect::Order(Selection::all(owner, unit, base), Order::ATTACK, prey));
            }
            let checks = [checks, &[is_razed, has_more]].concat();
            self.program.rule(&format!("{label}, onward"), wave.span, checks, effects).repeating().plumbing();
        }
    }
}
