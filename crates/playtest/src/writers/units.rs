//! How actions help to bring units somewhere, or to get rid of them.

use star_edit_chk::{Rect, UnitTraits, UnitType};

use super::{Benefit, Judge, Need};
use crate::costs::{action, event};
use crate::events::ARRIVAL;
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Loc, Target};
use crate::world::census::Probe;
use crate::world::unit::Unit;

/// A unit that is put down this near to a box reaches into it, in pixels.
const BODY: i32 = 8;

/// How a unit that is put down in a location stands to where it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landing {
    There,
    CanWalk,
    Stranded,
}

/// Whether an action on one type or class can touch what a condition on another counts.
fn overlap(acted_on: UnitType, wanted: UnitType) -> bool {
    if acted_on.is_class() { acted_on.shares_members(wanted) } else { acted_on.counts_as(wanted) }
}

/// The type or class that is a part of both.
fn narrower(acted_on: UnitType, wanted: UnitType) -> UnitType {
    if !wanted.is_class() || acted_on == UnitType::ANY_UNIT { wanted } else { acted_on }
}

impl Judge<'_> {
    pub(super) fn landing(&self, at: Loc, goal: Rect, unit: UnitType) -> Landing {
        if goal.grown(BODY).contains(self.game.world().locations[at].bounds.center()) {
            Landing::There
        } else if unit.is(UnitTraits::FLYER) || self.abilities.leads_to(at, goal) {
            Landing::CanWalk
        } else {
            Landing::Stranded
        }
    }

    /// Whether units that are created for `recipients` are those of `owners`, or can be rescued by them.
    pub(super) fn comes_to(&self, recipients: PlayerSet, owners: PlayerSet) -> bool {
        let roster = self.game.roster();
        recipients.meets(owners) || (recipients.meets(roster.rescuable()) && owners.meets(roster.humans()))
    }

    /// How the effect gives these players such a unit, wherever that is.
    fn supplies(&self, effect: Effect, owners: PlayerSet, wanted: UnitType, cost: u32) -> Option<Benefit> {
        match effect {
            Effect::Create { group, unit, .. } if overlap(unit, wanted) => {
                let is_for_anybody = unit.is_power_up() || unit.is_resource();
                let arrives = is_for_anybody || self.comes_to(self.members(group), owners);
                if arrives { Some(Benefit::costing(cost)) } else { None }
            }
            Effect::Give(target, to) if owners.contains(to.unwrap_or(self.runner)) && overlap(target.unit, wanted) => {
                let givers = self.members(target.group) - owners;
                let gift = Need::a_unit(narrower(target.unit, wanted), target.location, givers, self.game);
                if givers.is_empty() { None } else { Some(Benefit::costing(cost).requiring(gift)) }
            }
            _ => None,
        }
    }

    /// What is left to do for a unit that has landed so.
    fn rest_of_the_way(&self, landing: Landing, unit: UnitType) -> Option<u32> {
        let can_move = unit.is_class() || unit.is_mobile() || unit.is_power_up();
        let lure = if self.need.players.meets(self.game.roster().humans()) { 0 } else { event::LURE_ENEMY };
        match landing {
            Landing::There => Some(action::EXACT),
            Landing::CanWalk if can_move => Some(action::THEN_WALK + lure),
            _ => None,
        }
    }

    /// How the effect raises a count of units.
    pub(super) fn brings(&self, effect: Effect, probe: Probe) -> Option<Benefit> {
        let world = self.game.world();
        let owners = self.need.players;
        let has_some = world.owns_any(owners, probe.unit);
        let goal = probe.location.map(|location| world.locations[location].bounds);
        let aims_at_them =
            |target: Target| self.members(target.group).meets(owners) && overlap(target.unit, probe.unit);
        let at_the_source = |target: Target| {
            Need::a_unit(
                narrower(target.unit, probe.unit),
                target.location,
                self.members(target.group) & owners,
                self.game,
            )
        };
        match effect {
            Effect::Create { unit, location, .. } => {
                let supplied = self.supplies(effect, owners, probe.unit, action::EXACT)?;
                let Some(goal) = goal else { return Some(supplied) };
                match self.rest_of_the_way(self.landing(location, goal, unit), unit) {
                    Some(cost) => Some(Benefit::costing(cost)),
                    None if has_some => None,
                    None => Some(Benefit::costing(action::STRANDED)),
                }
            }
            Effect::Give(..) => self.supplies(effect, owners, probe.unit, action::HAND_OVER),
            Effect::Move(target, to) if aims_at_them(target) => {
                let rest = self.rest_of_the_way(self.landing(to, goal?, UnitType::MEN), probe.unit)?;
                Some(Benefit::costing(action::HANDLE_UNITS + rest).requiring(at_the_source(target)))
            }
            Effect::Order(target, to, _) if aims_at_them(target) => {
                let rest =
                    self.rest_of_the_way(self.landing(to, goal?.grown(ARRIVAL - BODY), UnitType::MEN), probe.unit)?;
                Some(Benefit::costing(action::HANDLE_UNITS + rest).requiring(at_the_source(target)))
            }
            Effect::MoveLocation(target, _) if aims_at_them(target) => {
                Some(Benefit::costing(action::LOCATION_TO_UNITS).requiring(at_the_source(target)))
            }
            Effect::MoveLocation(..) if has_some => Some(Benefit::costing(action::LOCATION_ELSEWHERE)),
            Effect::Ai(Ai::Rescuable, _) if world.owns_any(PlayerSet::of(self.runner), probe.unit) => {
                Some(Benefit::costing(action::HAND_OVER))
            }
            _ => None,
        }
    }

    /// The units that the need would have dead or gone.
    fn victims(&self) -> &[&Unit] {
        self.victims.get_or_init(|| {
            let world = self.game.world();
            let Some(victims) = self.need.victims(self.game) else { return Vec::new() };
            if !world.owns_any(victims.owners, victims.probe.unit) {
                return Vec::new();
            }
            self.game.charge(world.units.scan_cost());
            let is_counted = |unit: &Unit| victims.probe.sees(unit, &world.locations).contains(&true);
            self.game.units().filter(|unit| victims.owners.contains(unit.owner) && is_counted(unit)).collect()
        })
    }

    /// How an action gets at one of the victims that `accept` takes: as they stand, or once one has walked up.
    fn touches_victim(&self, target: Target, cost: u32, accept: impl Fn(&Unit) -> bool) -> Option<Benefit> {
        let owners = self.members(target.group);
        let victims = self.victims();
        if victims.is_empty() || !self.game.world().owns_any(owners, target.unit) {
            return None;
        }
        let mut elsewhere = None;
        for unit in victims {
            self.game.charge(1);
            if !owners.contains(unit.owner) || !unit.kind.acted_on_as(target.unit) || !accept(unit) {
                continue;
            }
            if target.location.is_none_or(|location| unit.is_in(&self.game.world().locations[location])) {
                return Some(Benefit::costing(cost));
            }
            elsewhere = elsewhere.or(Some(unit));
        }
        let unit = elsewhere?;
        let there = Need::a_unit(unit.kind, target.location, PlayerSet::of(unit.owner), self.game);
        Some(Benefit::costing(cost + action::FIRST_WALK).requiring(there))
    }

    /// How the effect lowers a count of units.
    pub(super) fn clears(&self, effect: Effect, probe: Probe) -> Option<Benefit> {
        let owners = self.need.players;
        let locations = &self.game.world().locations;
        let leads_out = |to: Loc| {
            probe.location.is_some_and(|from| !locations[from].bounds.contains(locations[to].bounds.center()))
        };
        match effect {
            Effect::Remove(target) => self.touches_victim(target, action::HANDLE_UNITS, |_| true),
            Effect::Give(target, to) if !owners.contains(to.unwrap_or(self.runner)) => {
                self.touches_victim(target, action::HANDLE_UNITS, |_| true)
            }
            Effect::Move(target, to) if leads_out(to) => self.touches_victim(target, action::HANDLE_UNITS, |_| true),
            Effect::Order(target, to, _) if leads_out(to) => self.touches_victim(target, action::STIR_UNITS, |_| true),
            Effect::Ai(Ai::EnterTransport, Some(location)) if probe.location.is_some() => {
                self.touches_victim(Target::own_men(location), action::STIR_UNITS, |unit| {
                    !unit.flying && !unit.is_carried()
                })
            }
            Effect::MoveLocation(..) => Some(Benefit::costing(action::SHIFT_LOCATION)),
            Effect::End(_) if self.runner != self.game.first_human() && owners.contains(self.runner) => {
                Some(Benefit::costing(action::DEFEAT_OWNER))
            }
            _ => self.exposes_victim(effect),
        }
    }

    fn exposes_victim(&self, effect: Effect) -> Option<Benefit> {
        match effect {
            Effect::Invincible(target, _) => self.touches_victim(target, action::OFFER_VICTIM, |unit| unit.invincible),
            Effect::Move(target, _) => self.touches_victim(target, action::DISPLACE_VICTIM, |_| true),
            _ => None,
        }
    }

    /// How the effect helps deaths, kills or a score to rise, other than by writing them.
    pub(super) fn offers_victim(&self, effect: Effect) -> Option<Benefit> {
        let victims = self.need.victims(self.game)?;
        // While there are victims that cannot be killed, more of them will hardly help.
        let cost = if self.victims().is_empty() { action::OFFER_VICTIM } else { action::DISPLACE_VICTIM };
        self.supplies(effect, victims.owners, victims.probe.unit, cost).or_else(|| self.exposes_victim(effect))
    }
}
