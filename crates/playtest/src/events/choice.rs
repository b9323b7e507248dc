//! Which units an event acts on.

use star_edit_chk::{Player, Point, UnitType};

use super::{Abilities, Place, Refusal, Selection};
use crate::game::Game;
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::world::census::hatches_into;
use crate::world::unit::{Slot, Unit};

/// Units that an event will act on, each with what its rule found.
pub(crate) type Chosen<T> = (Vec<(Slot, T)>, Option<Refusal>);

impl Selection {
    /// The units meant, in the order in which they are taken.
    pub(crate) fn candidates<'g>(&self, game: &'g Game<'_>, toward: Option<Point>) -> Vec<(Slot, &'g Unit)> {
        let owners = game.roster().members(self.player, game.first_human());
        let is_meant = |unit: &Unit| {
            owners.contains(unit.owner)
                && (unit.kind.counts_as(self.unit) || hatches_into(unit.kind, self.unit))
                && !matches!(self.place, Some(Place::Location(location)) if !unit.is_in(&game.world().locations[location]))
        };
        let mut found: Vec<_> = game.world().units.iter().filter(|(_, unit)| is_meant(unit)).collect();
        let near = if let Some(Place::Point(point)) = self.place { Some(point) } else { toward };
        found.sort_by_cached_key(|(_, unit)| (unit.hallucination, near.map(|near| near.distance(unit.position))));
        found
    }
}

impl Abilities<'_> {
    /// The first of `candidates` that `rule` accepts. With a count it is all or nothing.
    pub(crate) fn choose<T>(
        &self,
        candidates: Vec<(Slot, &Unit)>,
        count: Option<usize>,
        rule: impl Fn(&Unit) -> Result<T, Refusal>,
    ) -> Result<Chosen<T>, Refusal> {
        self.spend(self.game.world().units.scan_cost() + work::CANDIDATE * candidates.len() as u64);
        let mut refusal = None;
        let accepted = candidates.into_iter().filter_map(|(slot, unit)| {
            rule(unit).inspect_err(|why| refusal = refusal.or(Some(*why))).ok().map(|found| (slot, found))
        });
        let chosen: Vec<_> = accepted.take(count.unwrap_or(usize::MAX)).collect();
        match count {
            _ if chosen.is_empty() => Err(refusal.unwrap_or(Refusal::NoSuchUnit)),
            Some(count) if chosen.len() < count => Err(refusal.unwrap_or(Refusal::TooFewUnits)),
            Some(_) => Ok((chosen, None)),
            None => Ok((chosen, refusal)),
        }
    }

    pub(crate) fn movers(&self, units: Selection, to: Place, force: bool) -> Result<Chosen<Point>, Refusal> {
        let world = self.game.world();
        let goal = self.game.center_of(to);
        let mut candidates = units.candidates(self.game, Some(goal));
        if units.unit.is_class() && units.unit != UnitType::BUILDINGS && units.unit != UnitType::FACTORIES {
            candidates.retain(|(_, unit)| unit.kind.is_mobile());
        }
        if let Place::Location(location) = to {
            // Those who are there already come last, so that a count brings more.
            candidates.sort_by_key(|(_, unit)| unit.is_in(&world.locations[location]));
        }
        self.choose(candidates, units.count, |unit| {
            self.destination(unit, to).or_else(|why| force.then_some(goal).ok_or(why))
        })
    }

    pub(crate) fn victims(&self, units: Selection, by: Option<Player>, force: bool) -> Result<Chosen<Player>, Refusal> {
        let killers = by.map_or(self.game.roster().contenders(), PlayerSet::of);
        let mut candidates = units.candidates(self.game, None);
        if units.place.is_none_or(|place| matches!(place, Place::Location(_))) {
            // The armed come last, since they may have to kill the others.
            candidates.sort_by_key(|(_, unit)| (unit.hallucination, unit.kind.can_hit(false)));
        }
        let forced = by.filter(|_| force).or(force.then_some(self.game.first_human()));
        self.choose(candidates, units.count, |unit| self.killer(killers, unit).or_else(|why| forced.ok_or(why)))
    }

    pub(crate) fn captives(&self, units: Selection, by: Player, force: bool) -> Result<Chosen<()>, Refusal> {
        let roster = self.game.roster();
        if !roster.humans().contains(by) {
            return Err(Refusal::RescuerNotHuman);
        }
        let mut candidates = units.candidates(self.game, None);
        candidates.retain(|(_, unit)| roster.rescuable().contains(unit.owner) && !unit.is_carried());
        if candidates.is_empty() {
            return Err(Refusal::NoCaptive);
        }
        self.choose(candidates, units.count, |unit| match force || self.can_approach(by, unit.bounds, 48) {
            true => Ok(()),
            false => Err(Refusal::CaptiveOutOfReach),
        })
    }

    /// Whether `carrier` could take `passenger` in, room aside.
    pub(crate) fn can_board(&self, passenger: &Unit, carrier: &Unit) -> Result<(), Refusal> {
        if passenger.is_carried() || carrier.is_carried() || !carrier.completed {
            Err(Refusal::AlreadyCarried)
        } else if passenger.kind.is_power_up() && carrier.kind.is_worker() {
            self.destination(carrier, Place::Point(passenger.position)).map(drop)
        } else if passenger.owner != carrier.owner || passenger.flying || !passenger.kind.is_mobile() {
            Err(Refusal::CannotBoard)
        } else if carrier.kind == UnitType::TERRAN_BUNKER {
            self.destination(passenger, Place::Point(carrier.position)).map(drop)
        } else if carrier.kind.is_transport() && self.assets(carrier.owner).ferry {
            Ok(())
        } else {
            Err(Refusal::WrongCarrier)
        }
    }
}
