//! Whether one condition may ever hold.

use star_edit_chk::{Player, UnitSet, UnitTraits, UnitType};
use star_edit_terrain::{Role, Walker};
use star_edit_triggers::Group;

use super::bounds::{UNBOUNDED, may_mean};
use super::{Obstacle, Possibilities};
use crate::game::counters::{Meaning, Rows};
use crate::player_set::PlayerSet;
use crate::program::{Quantity, Test};
use crate::roster::GroupId;
use crate::world::census::Probe;
use crate::world::unit::Unit;

/// The smallest walker and a wider box leave room for whatever squeezes through in the game.
const SMALLEST_WALKER: u32 = 8;
const LOCATION_MARGIN: i32 = 48;

fn may_reach(test: &Test, ceiling: u64) -> Result<(), Obstacle> {
    if u64::from(test.min) <= ceiling { Ok(()) } else { Err(Obstacle::Ceiling(ceiling)) }
}

impl Possibilities<'_> {
    pub(super) fn check(&self, test: &Test, runner: Player) -> Result<(), Obstacle> {
        if test.rank.is_some() || test.group == GroupId::NONE {
            return Ok(());
        }
        let players = may_mean(&self.start, test.group, runner);
        match test.quantity {
            Quantity::Nothing => Err(Obstacle::Never),
            Quantity::Switch(switch) if test.min > 0 && !self.bounds.may_set[usize::from(switch)] => {
                Err(Obstacle::NeverSet)
            }
            Quantity::Switch(_) | Quantity::Elapsed | Quantity::Memory => Ok(()),
            Quantity::Countdown => may_reach(test, self.bounds.countdown.value()),
            Quantity::Counter(_) if test.min == 0 => Ok(()),
            Quantity::Counter(rows) => self.check_counter(test, rows, players),
            Quantity::Units { probe, at_most } => {
                let probe = self.start.simulator().program.probes.get(probe);
                if test.min > 0 {
                    let types = self.bounds.types(players, probe.unit);
                    let most: u64 = types.map(|kind| self.bounds.numbers[usize::from(kind.0)]).sum();
                    if most == 0 {
                        return Err(Obstacle::NoSuchUnit);
                    }
                    may_reach(test, most)?;
                    self.may_enter(probe, players)?;
                }
                self.may_shrink(probe, at_most, self.always_mean(test.group, runner), test.max)
            }
            Quantity::Opponents => self.check_opponents(test, players, runner),
        }
    }

    fn check_counter(&self, test: &Test, rows: Rows, players: PlayerSet) -> Result<(), Obstacle> {
        let written = self.bounds.written(rows, players);
        if may_reach(test, written).is_ok() {
            return Ok(());
        }
        let ceiling = written + self.earned(rows, players);
        let has_victims = |meaning| {
            self.victims(meaning, players)
                .is_some_and(|(owners, unit)| self.bounds.types(owners, unit).next().is_some())
        };
        if ceiling == 0 && rows.meanings().any(has_victims) {
            return Err(Obstacle::Immortal);
        }
        may_reach(test, ceiling)
    }

    /// The condition adds up the opponents of a group's members, so those of one human who is sure to be there are the
    /// least that it can find.
    fn check_opponents(&self, test: &Test, players: PlayerSet, runner: Player) -> Result<(), Obstacle> {
        let roster = self.start.roster();
        let is_there = |&human: &Player| human == runner || roster.humans().len() == 1;
        let human = (players & roster.humans()).iter().find(is_there);
        let Some(human) = human.filter(|_| !test.group.follows_alliances()) else { return Ok(()) };
        let staying = roster.computers() - self.bounds.may_go - self.bounds.may_ally;
        let lasting = roster.opponents(human) & staying;
        if lasting.len() as u32 > test.max { Err(Obstacle::Opponents(lasting)) } else { Ok(()) }
    }

    /// The computers that are in a group for the whole game.
    fn always_mean(&self, group: GroupId, runner: Player) -> PlayerSet {
        let lasting = (self.start.roster().group(group, runner) & self.start.roster().computers()) - self.bounds.may_go;
        match group.follows_alliances() {
            false => lasting,
            true if Some(group) == GroupId::new(Group::NON_ALLIED_VICTORY_PLAYERS) => lasting - self.bounds.may_ally,
            true => PlayerSet::EMPTY,
        }
    }

    /// Whose deaths, of which type, a row counts.
    fn victims(&self, meaning: Meaning, players: PlayerSet) -> Option<(PlayerSet, UnitType)> {
        match meaning {
            Meaning::Deaths(unit) => Some((players, unit)),
            Meaning::Kills(unit) if players.len() == 1 => Some((PlayerSet::EVERYONE - players, unit)),
            Meaning::Kills(unit) => Some((PlayerSet::EVERYONE, unit)),
            _ => None,
        }
    }

    /// The most that play can add to a counter.
    fn earned(&self, rows: Rows, players: PlayerSet) -> u64 {
        let by_row = rows.meanings().map(|meaning| match (meaning, self.victims(meaning, players)) {
            (_, Some((owners, unit))) => {
                let mortal = self.bounds.types(owners, unit).filter(|&kind| self.may_die(kind));
                mortal.map(|kind| self.bounds.numbers[usize::from(kind.0)]).sum()
            }
            (Meaning::Custom, _) => 0,
            // What is refunded for a cancelled order may come after a trigger has reset the stock.
            (Meaning::Ore | Meaning::Gas, _) => {
                let earns = |kind: UnitType| {
                    kind.is_worker() || kind.is(UnitTraits::BUILDING) || self.bounds.appearing.contains(kind)
                };
                if self.bounds.types(players, UnitType::ANY_UNIT).any(earns) { UNBOUNDED } else { 0 }
            }
            _ => UNBOUNDED,
        });
        by_row.sum()
    }

    /// Whether a unit of the type may die in a way that counts. One that a trigger kills or removes does not.
    fn may_die(&self, kind: UnitType) -> bool {
        let may_appear_mortal = self.bounds.appearing.contains(kind) && !kind.is(UnitTraits::INVINCIBLE);
        may_appear_mortal || self.bounds.placed_mortal.contains(kind) || !self.keeps_invincible_units(kind)
    }

    /// Whether play can do nothing to an invincible unit of the type. A passenger dies with its transport all the same.
    fn keeps_invincible_units(&self, kind: UnitType) -> bool {
        let may_board = Role::of(kind) == Role::Walker && self.bounds.may_go_with(kind, UnitType::is_transport);
        let is_used_up = kind.is_resource() || kind.is_power_up() || kind.can_vanish();
        let morphs = kind.morphs_into().next().is_some();
        !(self.bounds.vulnerable.contains(kind) || may_board || is_used_up || morphs)
    }

    /// Whether a placed unit is there for the whole game.
    fn is_permanent(&self, unit: &Unit) -> bool {
        unit.invincible && !self.bounds.removed.contains(unit.kind) && self.keeps_invincible_units(unit.kind)
    }

    fn may_shrink(&self, probe: Probe, at_most: bool, owners: PlayerSet, max: u32) -> Result<(), Obstacle> {
        let world = self.start.world();
        if max == u32::MAX || !world.owns_any(owners, probe.unit) {
            return Ok(());
        }
        let stays_put = |unit: &Unit| {
            let is_rooted = !unit.kind.is_mobile() && !unit.kind.can_lift_off();
            probe.location.is_none_or(|location| {
                is_rooted
                    && !self.bounds.teleported.contains(unit.kind)
                    && !self.bounds.moved_locations[usize::from(location)]
            })
        };
        let counted = self.start.units().filter(|unit| unit.invincible && owners.contains(unit.owner));
        let counted = counted.filter(|unit| probe.sees(unit, &world.locations)[usize::from(at_most)]);
        let lasting = counted.filter(|unit| self.is_permanent(unit) && stays_put(unit)).count();
        if lasting as u32 > max { Err(Obstacle::Indestructible(lasting)) } else { Ok(()) }
    }

    /// Only placed ground units, whose owners have nothing that could lift them over a gap, are ever held to be stranded.
    fn may_enter(&self, probe: Probe, players: PlayerSet) -> Result<(), Obstacle> {
        let bounds = &self.bounds;
        let world = self.start.world();
        let Some(location) = probe.location else { return Ok(()) };
        let region = world.locations[location];
        if region.elevations.is_empty() || !probe.unit.is_locatable() {
            return Err(Obstacle::BlindLocation);
        }
        let is_free = |kind: UnitType| {
            Role::of(kind) != Role::Walker
                || bounds.appearing.contains(kind)
                || bounds.teleported.contains(kind)
                || bounds.may_go_with(kind, |other| other.is_transport() || other.is_teleporter())
        };
        if bounds.moved_locations[usize::from(location)]
            || region.bounds.is_inverted()
            || bounds.types(players, probe.unit).any(is_free)
        {
            return Ok(());
        }
        let ground = world.terrain.ground(Walker::sized(SMALLEST_WALKER));
        let areas = ground.areas_touching(region.bounds.grown(LOCATION_MARGIN));
        let kinds: UnitSet = bounds.types(players, probe.unit).collect();
        let mut walkers = self.start.units().filter(|unit| kinds.contains(unit.kind));
        let arrives = walkers.any(|unit| ground.area_at(unit.position).is_none_or(|area| areas.contains(&area)));
        if arrives { Ok(()) } else { Err(Obstacle::NoWayThere) }
    }
}
