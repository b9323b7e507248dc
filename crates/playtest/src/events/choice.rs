//! Which units an event acts on.

use star_edit_chk::{Player, Point, UnitType};

use super::routes::Space;
use super::{Abilities, Place, Refusal, Selection};
use crate::game::Game;
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::world::census::hatches_into;
use crate::world::unit::{Slot, Unit};

/// How near a rescuer must be able to get, in pixels.
const RESCUE_APPROACH: i32 = 48;

/// The units that an event will act on.
pub(crate) struct Chosen<T> {
    /// Each with what its rule found, such as where it will stand.
    pub(crate) units: Vec<(Slot, T)>,
    /// Why the first of the others was left out.
    pub(crate) left_out: Option<Refusal>,
}

impl Selection {
    /// The units meant, in the order in which they are taken.
    pub(crate) fn candidates<'g>(&self, game: &'g Game<'_>, toward: Option<Point>) -> Vec<(Slot, &'g Unit)> {
        let owners = game.roster().members(self.player, game.first_human());
        let is_meant = |unit: &Unit| {
            let is_there = match self.place {
                Some(Place::Location(location)) => unit.is_in(&game.world().locations[location]),
                _ => true,
            };
            owners.contains(unit.owner)
                && (unit.kind.counts_as(self.unit) || hatches_into(unit.kind, self.unit))
                && is_there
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
        mut rule: impl FnMut(&Unit) -> Result<T, Refusal>,
    ) -> Result<Chosen<T>, Refusal> {
        self.game.charge(self.game.world().units.scan_cost() + work::CANDIDATE * candidates.len() as u64);
        let mut units = Vec::new();
        let mut left_out = None;
        for (slot, unit) in candidates {
            match rule(unit) {
                Ok(found) => units.push((slot, found)),
                Err(refusal) => left_out = left_out.or(Some(refusal)),
            }
            if Some(units.len()) == count {
                return Ok(Chosen { units, left_out: None });
            }
        }
        if units.is_empty() {
            Err(left_out.unwrap_or(Refusal::NoSuchUnit))
        } else if count.is_some() {
            Err(left_out.unwrap_or(Refusal::TooFewUnits))
        } else {
            Ok(Chosen { units, left_out })
        }
    }

    /// The units that go, each with the spot at which it will stand.
    pub(crate) fn movers(&self, units: Selection, to: Place, force: bool) -> Result<Chosen<Point>, Refusal> {
        let locations = &self.game.world().locations;
        let goal = self.game.center_of(to);
        let mut candidates = units.candidates(self.game, Some(goal));
        if matches!(units.unit, UnitType::ANY_UNIT | UnitType::MEN) {
            candidates.retain(|(_, unit)| unit.kind.is_mobile());
        }
        if let Place::Location(location) = to {
            // Those who are there already come last, so that a count brings more.
            candidates.sort_by_key(|(_, unit)| unit.is_in(&locations[location]));
        }
        let mut spaces: [Option<Space>; 12] = [None; 12];
        let mut arrive = |unit: &Unit| {
            let spot = self.destination(unit, to)?;
            if let Place::Location(location) = to
                && !unit.is_in(&locations[location])
            {
                spaces[unit.owner.index()].get_or_insert_with(|| self.space_in(location, unit.owner)).admit(unit)?;
            }
            Ok(spot)
        };
        self.choose(candidates, units.count, |unit| match arrive(unit) {
            Err(_) if force => Ok(goal),
            arrival => arrival,
        })
    }

    /// The units that die, each with its killer.
    pub(crate) fn victims(&self, units: Selection, by: Option<Player>, force: bool) -> Result<Chosen<Player>, Refusal> {
        let killers = by.map_or(self.game.roster().contenders(), PlayerSet::of);
        let mut candidates = units.candidates(self.game, None);
        if !matches!(units.place, Some(Place::Point(_))) {
            // The armed come last, since they may have to kill the others.
            candidates.sort_by_key(|(_, unit)| (unit.hallucination, unit.kind.can_hit(false)));
        }
        self.choose(candidates, units.count, |unit| match self.attack_on(unit, killers) {
            Ok(attack) => Ok(attack.killer),
            Err(_) if force => Ok(by.unwrap_or(self.game.first_human())),
            Err(refusal) => Err(refusal),
        })
    }

    /// The units that are rescued.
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
        self.choose(candidates, units.count, |unit| {
            if force || self.can_rescue(by, unit) { Ok(()) } else { Err(Refusal::CaptiveOutOfReach) }
        })
    }

    pub(crate) fn can_rescue(&self, rescuer: Player, captive: &Unit) -> bool {
        self.can_approach(rescuer, captive.bounds, RESCUE_APPROACH)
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
        } else if carrier.kind.is_transport() && self.assets(carrier.owner).has_transport {
            Ok(())
        } else {
            Err(Refusal::WrongCarrier)
        }
    }
}
