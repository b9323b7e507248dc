//! Moving units into a location, and out of it.

use star_edit_chk::{LocationId, Point, Rect, UnitType};

use super::{Proposal, Proposer, just, selection};
use crate::costs::event;
use crate::events::{ARRIVAL, Event, Place, sample_points};
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::program::Loc;
use crate::world::census::Probe;
use crate::world::unit::{Slot, Unit};

/// How far outside a location a unit that leaves it may stop, in pixels.
const WITHDRAWAL_GAPS: [i32; 3] = [48, 112, 240];
/// How many spots of a location are compared for the one that fewest others cover.
const SPOTS_COMPARED: usize = 32;

impl<'a> Proposer<'a> {
    fn cost_of_sending(&self, unit: &Unit, goal: Rect) -> u32 {
        if self.game.roster().humans().contains(unit.owner) {
            return event::MOVE_OWN_UNIT + u32::from(unit.owner != self.game.first_human());
        }
        match unit.ordered_to {
            Some(target) if goal.grown(ARRIVAL).contains(target) => event::ARRIVE_AS_ORDERED,
            Some(_) => event::DIVERT_ENEMY,
            None => event::LURE_ENEMY,
        }
    }

    /// The units that would count in a location and are not there, the best to send first.
    pub(super) fn outsiders(&self, wanted: UnitType, location: Loc) -> Vec<(Slot, &'a Unit)> {
        let goal = self.game.world().locations[location].bounds;
        let mut outsiders: Vec<_> =
            self.units(self.need.players, wanted).filter(|(_, unit)| !self.is_inside(unit, location)).collect();
        self.game.charge(work::CANDIDATE * outsiders.len() as u64);
        outsiders.sort_by_cached_key(|&(slot, unit)| {
            let is_needed = self.preferences.manned.iter().any(|&post| self.is_inside(unit, post));
            let is_a_building = !unit.kind.is_mobile();
            let is_another = Some(slot) != self.preferences.last_mover;
            (
                is_needed,
                self.cost_of_sending(unit, goal),
                is_a_building,
                is_another,
                unit.position.distance(goal.center()),
            )
        });
        outsiders
    }

    pub(super) fn send(&self, probe: Probe) -> Option<Proposal> {
        let location = probe.location?;
        let to = Place::location(location);
        let goal = self.game.bounds_of(to);
        let wanted = self.need.gap() as usize;
        let outsiders = self.outsiders(probe.unit, location);
        let mut able = outsiders.iter().filter(|(_, unit)| self.abilities.destination(unit, to).is_ok());
        let &(slot, unit) = able.next()?;
        let mut cost = self.cost_of_sending(unit, goal);
        // Units that were ordered there together arrive together, unless the condition has an upper limit.
        let come_together =
            cost == event::ARRIVE_AS_ORDERED && self.need.max == u32::MAX && !self.preferences.is_estimate;
        let mut others: Vec<&Unit> = Vec::new();
        for &(_, other) in able {
            if others.len() + 1 >= wanted && !(come_together && other.ordered_to == unit.ordered_to) {
                break;
            }
            others.push(other);
        }
        if others.len() + 1 < wanted {
            cost += event::TOO_FEW_UNITS;
        }
        let fellows = others.iter().filter(|other| other.owner == unit.owner && other.kind == unit.kind).count();
        let mut count = 1 + fellows;
        if self.need.min > 1 || count > 1 {
            let mut space = self.abilities.space_in(LocationId(location.into()), unit.owner);
            count = (0..count).take_while(|_| space.admit(unit).is_ok()).count();
        }
        if count == 0 {
            return None;
        }
        let mut units = selection(unit.owner, unit.kind, None, Some(count));
        if !self.preferences.is_estimate {
            let by_default = self.abilities.movers(units, to, false).ok()?;
            if by_default.units.iter().all(|&(mover, _)| mover != slot) {
                units.place = Some(Place::Point(unit.position));
            }
        }
        let proposal = Proposal::new(Event::Move { units, to }, cost);
        Some(Proposal { distance: unit.position.distance(goal.center()), mover: Some(slot), ..proposal })
    }

    /// Sends a unit to the part of a location that fewest other locations cover, for when its centre is a trap.
    pub(super) fn send_aside(&self, probe: Probe) -> Option<Proposal> {
        let location = probe.location?;
        let to_the_center = self.send(probe)?;
        if self.preferences.is_estimate {
            return Some(to_the_center);
        }
        let world = self.game.world();
        let unit = world.units.get(to_the_center.mover?)?;
        let points = sample_points(world.locations[location].bounds, world.terrain.bounds());
        let spread = points.iter().copied().step_by(points.len().div_ceil(SPOTS_COMPARED).max(1));
        let spots = spread.filter(|&spot| {
            self.is_inside(&world.standing(*unit, spot), location)
                && self.abilities.destination(unit, Place::Point(spot)).is_ok()
        });
        let spot = spots.min_by_key(|&spot| self.locations_at(unit, spot))?;
        Some(Proposal { event: Event::Move { units: just(unit), to: Place::Point(spot) }, ..to_the_center })
    }

    /// How many locations would find the unit at a spot.
    fn locations_at(&self, unit: &Unit, spot: Point) -> usize {
        self.game.charge(work::AREAS_IN_BOX);
        let standing = self.game.world().standing(*unit, spot);
        (1..=Loc::MAX).filter(|&location| self.is_inside(&standing, location)).count()
    }

    /// The items that a human could have brought to meet the need, whoever owns them now.
    pub(super) fn items(&self, probe: Probe) -> impl Iterator<Item = (Slot, &'a Unit)> + use<'a> {
        let can_be_carried = probe.unit.is_power_up() && self.humans().next().is_some();
        self.units(if can_be_carried { PlayerSet::EVERYONE } else { PlayerSet::EMPTY }, probe.unit)
    }

    pub(super) fn free_workers(&self) -> impl Iterator<Item = (Slot, &'a Unit)> + use<'a> {
        self.units(self.humans().collect(), UnitType::MEN).filter(|(_, unit)| unit.kind.is_worker() && unit.cargo == 0)
    }

    /// Takes an item there: first a worker fetches it.
    pub(super) fn carry(&self, probe: Probe) -> Option<Proposal> {
        self.items(probe).find_map(|(_, item)| match item.carrier {
            Some(carrier) => self.deliver(self.game.world().units.get(carrier)?, probe.location?),
            None => self.fetch(item),
        })
    }

    /// Brings passengers there along with their transport.
    pub(super) fn ferry(&self, probe: Probe) -> Option<Proposal> {
        let location = probe.location?;
        let carriers = self.units(self.need.players, probe.unit).filter_map(|(_, passenger)| passenger.carrier);
        let mut transports = carriers.filter_map(|slot| self.game.world().units.get(slot));
        transports.find_map(|transport| self.deliver(transport, location))
    }

    fn fetch(&self, item: &Unit) -> Option<Proposal> {
        let (_, worker) = self.free_workers().find(|(_, worker)| self.abilities.can_board(item, worker).is_ok())?;
        let proposal = Proposal::new(Event::Load { units: just(item), into: worker.kind }, event::PICK_UP_ITEM);
        Some(Proposal { distance: worker.position.distance(item.position), ..proposal })
    }

    fn deliver(&self, carrier: &Unit, location: Loc) -> Option<Proposal> {
        if self.is_inside(carrier, location) {
            return None;
        }
        let to = Place::location(location);
        let spot = self.abilities.destination(carrier, to).ok()?;
        let cost = self.cost_of_sending(carrier, self.game.bounds_of(to));
        let proposal = Proposal::new(Event::Move { units: just(carrier), to }, cost);
        Some(Proposal { distance: carrier.position.distance(spot), ..proposal })
    }

    /// Walks units out of a location, to a spot that as few other locations cover as can be found.
    pub(super) fn withdraw(&self, probe: Probe) -> Option<Proposal> {
        let location = probe.location?;
        let bounds = self.game.world().locations[location].bounds;
        let mut inside = self.units(self.need.players, probe.unit).map(|(_, unit)| unit);
        let unit = inside.find(|unit| unit.kind.is_mobile() && self.is_inside(unit, location))?;
        let Point { x, y } = unit.position;
        let around = WITHDRAWAL_GAPS.into_iter().flat_map(|gap| {
            let Rect { left, top, right, bottom } = bounds.grown(gap);
            [(left, y), (right, y), (x, top), (x, bottom), (left, top), (right, top), (left, bottom), (right, bottom)]
        });
        let around = around.map(|(x, y)| Point::new(x, y));
        // A unit that is under an Order leaves by going where it was sent.
        let sent_to =
            unit.ordered_to.filter(|&spot| !self.is_inside(&self.game.world().standing(*unit, spot), location));
        let can_go = |spot: &Point| self.abilities.destination(unit, Place::Point(*spot)).is_ok();
        let (spot, cost) = match sent_to.filter(can_go) {
            Some(spot) => (spot, event::ARRIVE_AS_ORDERED),
            None => {
                let mut spots = around.filter(can_go);
                let spot = if self.preferences.is_estimate {
                    spots.next()?
                } else {
                    spots.min_by_key(|&spot| self.locations_at(unit, spot))?
                };
                (
                    spot,
                    if self.game.roster().humans().contains(unit.owner) { event::WITHDRAW } else { event::LURE_ENEMY },
                )
            }
        };
        let count = if self.need.max > 0 { Some(1) } else { None };
        let units = selection(unit.owner, unit.kind, Some(location), count);
        let proposal = Proposal::new(Event::Move { units, to: Place::Point(spot) }, cost);
        Some(Proposal { distance: unit.position.distance(spot), ..proposal })
    }
}
