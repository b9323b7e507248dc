//! Why the obvious event for a need is not open, and what players would have to get first.

use star_edit_chk::{LocationId, Player, UnitType};

use super::Proposer;
use crate::events::{Place, Refusal, supply_provider};
use crate::game::counters::Rows;
use crate::player_set::PlayerSet;
use crate::program::{Loc, Quantity};
use crate::world::census::Probe;
use crate::world::unit::{Slot, Unit};
use crate::writers::{Destination, Means, Need, Subject, Victims, is_useful};

/// What stands in the way of an event.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Obstacle {
    pub(in crate::search) refusal: Option<Refusal>,
    /// Each of these might remove it.
    pub(in crate::search) remedies: Vec<Need>,
}

impl Obstacle {
    fn add(&mut self, refusal: Refusal, remedy: Option<Need>) {
        self.refusal = self.refusal.or(Some(refusal));
        self.remedies.extend(remedy);
    }
}

impl Proposer<'_> {
    pub(in crate::search) fn obstacle(&self) -> Obstacle {
        let mut obstacle = Obstacle::default();
        match (self.need.subject, self.need.victims(self.game)) {
            (_, Some(victims)) => self.in_the_way_of_killing(victims, &mut obstacle),
            (Subject::Units { probe, .. }, None) => {
                if let Some(location) = probe.location {
                    self.in_the_way_of_moving(probe.unit, location, &mut obstacle);
                }
                self.in_the_way_of_carrying(probe, &mut obstacle);
                self.in_the_way_of_rescuing(probe.unit, &mut obstacle);
                self.in_the_way_of_building(|kind| kind.counts_as(probe.unit), probe.unit, &mut obstacle);
                let has_some = self.game.world().owns_any(self.need.players, probe.unit);
                obstacle.add(if has_some { Refusal::NoMoreCanBeBuilt } else { Refusal::NoSuchUnit }, None);
            }
            (Subject::Number(Quantity::Counter(rows)), None) => self.in_the_way_of_trading(rows, &mut obstacle),
            (Subject::Means(means), None) => {
                if let Some(human) = self.humans().next() {
                    let is_wanted = |kind| is_useful(self.abilities, means, human, kind);
                    self.in_the_way_of_building(is_wanted, UnitType::ANY_UNIT, &mut obstacle);
                }
            }
            (Subject::Number(_), None) => {}
        }
        obstacle
    }

    fn in_the_way_of_killing(&self, victims: Victims, obstacle: &mut Obstacle) {
        let mut all = self.owners_of(victims).flat_map(|owner| self.victims_of(owner, victims)).peekable();
        if all.peek().is_none() {
            obstacle.add(Refusal::NoSuchUnit, None);
            return;
        }
        let Some((slot, victim)) = all.find(|(_, victim)| !victim.invincible) else {
            obstacle.add(Refusal::Invincible, None);
            return;
        };
        match self.abilities.attack_on(victim, victims.killers) {
            Ok(_) => {}
            Err(Refusal::NoDetector) => {
                obstacle.add(Refusal::NoDetector, Some(Need::means(Means::Detector(slot), victims.killers)))
            }
            Err(refusal) => obstacle.add(refusal, Some(Need::means(Means::Weapon(slot), victims.killers))),
        }
    }

    /// Notes what keeps a unit from a place.
    fn note_route(&self, (slot, unit): (Slot, &Unit), to: Place, destination: Destination, obstacle: &mut Obstacle) {
        match self.abilities.destination(unit, to) {
            Ok(_) => {}
            Err(refusal @ (Refusal::NoRoute | Refusal::ClosedDoor)) => {
                obstacle.add(refusal, Some(Need::means(Means::Passage(slot, destination), PlayerSet::of(unit.owner))));
            }
            Err(refusal) => obstacle.add(refusal, None),
        }
    }

    fn in_the_way_of_moving(&self, wanted: UnitType, location: Loc, obstacle: &mut Obstacle) {
        let Some(&(slot, unit)) = self.outsiders(wanted, location).first() else { return };
        self.note_route((slot, unit), Place::location(location), Destination::Location(location), obstacle);
        if let Err(refusal) = self.abilities.space_in(LocationId(location.into()), unit.owner).admit(unit) {
            obstacle.add(refusal, None);
        }
    }

    fn in_the_way_of_carrying(&self, probe: Probe, obstacle: &mut Obstacle) {
        let Some((slot, item)) = self.items(probe).next() else { return };
        let carrier = item.carrier.and_then(|slot| Some((slot, self.game.world().units.get(slot)?)));
        if let (Some(carrier), Some(location)) = (carrier, probe.location) {
            self.note_route(carrier, Place::location(location), Destination::Location(location), obstacle);
        } else if let Some(worker) = self.free_workers().next() {
            self.note_route(worker, Place::Point(item.position), Destination::Unit(slot), obstacle);
        } else {
            let humans: PlayerSet = self.humans().collect();
            let workers = UnitType::types().filter(|kind| kind.is_worker());
            obstacle.remedies.extend(workers.map(|worker| Need::a_unit(worker, None, humans, self.game)));
        }
    }

    fn in_the_way_of_rescuing(&self, wanted: UnitType, obstacle: &mut Obstacle) {
        let Some(rescuer) = self.humans().next() else { return };
        let Some((captive, _)) = self.units(self.game.roster().rescuable(), wanted).next() else { return };
        let rescuer = PlayerSet::of(rescuer);
        let remedy = match self.units(rescuer, UnitType::MEN).find(|(_, unit)| unit.kind.is_mobile()) {
            Some((slot, _)) => Need::means(Means::Passage(slot, Destination::Unit(captive)), rescuer),
            None => Need::a_unit(UnitType::MEN, None, rescuer, self.game),
        };
        obstacle.add(Refusal::CaptiveOutOfReach, Some(remedy));
    }

    /// Looks at the cheapest type that `is_wanted` accepts and that only money or supply keeps a human from. If there is
    /// none, it looks at what the type `named` is made with.
    fn in_the_way_of_building(&self, is_wanted: impl Fn(UnitType) -> bool, named: UnitType, obstacle: &mut Obstacle) {
        let Some(human) = self.humans().next() else { return };
        let rulebook = self.game.world().rulebook;
        let assets = self.abilities.assets(human);
        let on_offer = rulebook.purchasable(human, assets.owned);
        let lacking = on_offer.iter().filter(|&kind| is_wanted(kind) && !assets.buildable.contains(kind));
        let kind = lacking.min_by_key(|&kind| rulebook.settings.stats(kind).minerals).unwrap_or(named);
        let Some(recipe) = kind.recipe().filter(|recipe| rulebook.allows(human, recipe)) else { return };
        if assets.buildable.contains(kind) {
            return;
        }
        let refusal = self.abilities.why_not_buildable(human, recipe);
        let remedy = match refusal {
            Refusal::CannotPay => self.price_of(kind, human),
            Refusal::NoSupply => supply_provider(kind).map(|provider| {
                let some = Need::a_unit(provider, None, PlayerSet::of(human), self.game);
                Need { min: some.value + 1, ..some }
            }),
            _ => {
                let missing =
                    [&recipe.maker].into_iter().chain(recipe.needs).find(|&&need| !assets.obtainable.contains(need));
                missing.map(|&need| Need::a_unit(need, None, PlayerSet::of(human), self.game))
            }
        };
        if refusal == Refusal::MissingPrerequisite {
            // Most types could be built by somebody, so this says less than that there is no such unit.
            obstacle.remedies.extend(remedy);
        } else {
            obstacle.add(refusal, remedy);
        }
    }

    /// The ore or gas that the human lacks for a unit.
    fn price_of(&self, kind: UnitType, human: Player) -> Option<Need> {
        let price = self.game.world().rulebook.settings.stats(kind);
        let needs = [(Rows::ORE, price.minerals), (Rows::GAS, price.gas)].map(|(resource, amount)| {
            Need::at_least(amount.into(), Subject::Number(Quantity::Counter(resource)), PlayerSet::of(human), self.game)
        });
        needs.into_iter().find(|need| !need.is_met())
    }

    fn in_the_way_of_trading(&self, rows: Rows, obstacle: &mut Obstacle) {
        let Some(human) = self.humans().next() else { return };
        let Some(resource) = [Rows::ORE, Rows::GAS].into_iter().find(|resource| resource.overlaps(rows)) else {
            return;
        };
        let gap = self.need.gap();
        if !self.need.wants_more() {
            obstacle
                .add(self.abilities.least_expense(human, resource, gap).err().unwrap_or(Refusal::NoSuchPrice), None);
            return;
        }
        let mined =
            if resource == Rows::ORE { self.abilities.mine(human, gap, 0) } else { self.abilities.mine(human, 0, gap) };
        match mined {
            Ok(_) => {}
            Err(Refusal::CannotMine) => {
                obstacle.add(Refusal::CannotMine, Some(Need::means(Means::Workers, PlayerSet::of(human))))
            }
            Err(refusal) => obstacle.add(refusal, None),
        }
    }
}
