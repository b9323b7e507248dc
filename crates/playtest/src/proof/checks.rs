//! Whether one condition may ever hold.

use star_edit_chk::{Player, UnitSet, UnitTraits, UnitType};
use star_edit_terrain::{Role, Walker};
use star_edit_triggers::{Group, Modifier};

use super::Possibilities;
use super::outlook::{UNBOUNDED, may_mean};
use crate::game::counters::{Change, Meaning, Rows};
use crate::player_set::PlayerSet;
use crate::program::{Effect, Flip, Quantity, Test, flag};
use crate::roster::GroupId;
use crate::world::census::Probe;
use crate::world::unit::Unit;

/// Why a condition can never hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Never,
    NeverSet,
    /// The number cannot pass this.
    Ceiling(u64),
    NoSuchUnit,
    /// Every unit whose death would count is invincible.
    Immortal,
    /// The location cannot hold such a unit.
    BlindLocation,
    NoWayThere,
    /// This many units that nothing can remove always count.
    Indestructible(usize),
    /// These computers are opponents for good.
    Opponents(PlayerSet),
}

impl Possibilities<'_> {
    pub(super) fn check(&self, test: &Test, runner: Player) -> Result<(), Obstacle> {
        if test.rank.is_some() || test.group == GroupId::NONE {
            return Ok(());
        }
        let players = may_mean(&self.start, test.group, runner);
        let within = |ceiling: u64| (u64::from(test.min) <= ceiling).then_some(()).ok_or(Obstacle::Ceiling(ceiling));
        match test.quantity {
            Quantity::Nothing => Err(Obstacle::Never),
            Quantity::Switch(switch) if test.min > 0 && !self.outlook.may_set[usize::from(switch)] => {
                Err(Obstacle::NeverSet)
            }
            Quantity::Switch(_) | Quantity::Elapsed | Quantity::Memory => Ok(()),
            Quantity::Countdown => within(self.outlook.countdown.value()),
            Quantity::Counter(_) if test.min == 0 => Ok(()),
            Quantity::Counter(rows) => {
                let ceiling = self.outlook.written(rows, players) + self.earned(rows, players);
                let is_immortal = |meaning| {
                    self.victims(meaning, players)
                        .is_some_and(|(owners, unit)| self.outlook.types(owners, unit).next().is_some())
                };
                within(ceiling).map_err(|why| {
                    if ceiling == 0 && rows.meanings().any(is_immortal) { Obstacle::Immortal } else { why }
                })
            }
            Quantity::Units { probe, at_most } => {
                let probe = self.start.simulator().program.probes.get(probe);
                if test.min > 0 {
                    match self
                        .outlook
                        .types(players, probe.unit)
                        .map(|kind| self.outlook.numbers[usize::from(kind.0)])
                        .sum()
                    {
                        0 => return Err(Obstacle::NoSuchUnit),
                        number => within(number)?,
                    }
                    self.may_enter(probe, players)?;
                }
                self.may_shrink(probe, at_most, self.always_mean(test.group, runner), test.max)
            }
            Quantity::Opponents => {
                let (humans, subject) = (self.start.roster().humans(), players.first().filter(|_| players.len() == 1));
                let is_there = |&player: &Player| player == runner || humans == PlayerSet::of(player);
                let subject = subject
                    .filter(is_there)
                    .filter(|&player| humans.contains(player) && !test.group.follows_alliances());
                let fixed = self.start.roster().computers() - self.outlook.may_go - self.outlook.may_ally;
                let lasting = subject.map_or(PlayerSet::EMPTY, |player| self.start.roster().opponents(player) & fixed);
                if lasting.len() as u32 > test.max { Err(Obstacle::Opponents(lasting)) } else { Ok(()) }
            }
        }
    }

    /// The computers that are in a group for the whole game.
    fn always_mean(&self, group: GroupId, runner: Player) -> PlayerSet {
        let lasting =
            (self.start.roster().group(group, runner) & self.start.roster().computers()) - self.outlook.may_go;
        match group.follows_alliances() {
            false => lasting,
            true if Some(group) == GroupId::new(Group::NON_ALLIED_VICTORY_PLAYERS) => lasting - self.outlook.may_ally,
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
                let mortal = self.outlook.types(owners, unit).filter(|&kind| self.may_die(kind));
                mortal.map(|kind| self.outlook.numbers[usize::from(kind.0)]).sum()
            }
            (Meaning::Custom, _) => 0,
            // What is refunded for a cancelled order may come after a trigger has reset the stock.
            (Meaning::Ore | Meaning::Gas, _) => {
                let earns = |kind: UnitType| {
                    kind.is_worker() || kind.is(UnitTraits::BUILDING) || self.outlook.appearing.contains(kind)
                };
                if self.outlook.types(players, UnitType::ANY_UNIT).any(earns) { UNBOUNDED } else { 0 }
            }
            _ => UNBOUNDED,
        });
        by_row.sum()
    }

    fn may_die(&self, kind: UnitType) -> bool {
        self.outlook.appearing.contains(kind)
            || self.start.units().any(|unit| unit.kind == kind && !self.is_permanent(unit))
    }

    /// Whether a placed unit is there for the whole game. A passenger dies with its transport, invincible or not.
    fn is_permanent(&self, unit: &Unit) -> bool {
        let may_board =
            Role::of(unit.kind) == Role::Walker && self.outlook.may_go_with(unit.kind, UnitType::is_transport);
        let is_used_up = unit.kind.is_resource() || unit.kind.is_power_up() || unit.kind.can_vanish();
        unit.invincible
            && !self.outlook.exposed.contains(unit.kind)
            && unit.kind.morphs_into().next().is_none()
            && !may_board
            && !is_used_up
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
                    && !self.outlook.teleported.contains(unit.kind)
                    && !self.outlook.moved_locations[usize::from(location)]
            })
        };
        let counted = self.start.units().filter(|unit| unit.invincible && owners.contains(unit.owner));
        let counted = counted.filter(|unit| probe.sees(unit, &world.locations)[usize::from(at_most)]);
        let lasting = counted.filter(|unit| self.is_permanent(unit) && stays_put(unit)).count();
        if lasting as u32 > max { Err(Obstacle::Indestructible(lasting)) } else { Ok(()) }
    }

    /// Only placed ground units, whose owners have nothing that could lift them over a gap, are ever held to be stranded.
    fn may_enter(&self, probe: Probe, players: PlayerSet) -> Result<(), Obstacle> {
        let (outlook, world) = (&self.outlook, self.start.world());
        let Some(location) = probe.location else { return Ok(()) };
        let region = world.locations[location];
        if region.elevations.is_empty() || !probe.unit.is_locatable() {
            return Err(Obstacle::BlindLocation);
        }
        let is_free = |kind: UnitType| {
            Role::of(kind) != Role::Walker
                || outlook.appearing.contains(kind)
                || outlook.teleported.contains(kind)
                || outlook.may_go_with(kind, |other| other.is_transport() || other.is_teleporter())
        };
        if outlook.moved_locations[usize::from(location)]
            || region.bounds.is_inverted()
            || outlook.types(players, probe.unit).any(is_free)
        {
            return Ok(());
        }
        // The smallest walker and a wider box leave room for whatever squeezes through in the game.
        let ground = world.terrain.ground(Walker::sized(8));
        let areas = ground.areas_touching(region.bounds.grown(48));
        let kinds: UnitSet = outlook.types(players, probe.unit).collect();
        let mut walkers = self.start.units().filter(|unit| kinds.contains(unit.kind));
        let arrives = walkers.any(|unit| ground.area_at(unit.position).is_none_or(|area| areas.contains(&area)));
        if arrives { Ok(()) } else { Err(Obstacle::NoWayThere) }
    }

    /// Whether a preserved Victory, once it has run, must run on every cycle and so hold off the end screen for ever.
    pub(crate) fn repeats_for_ever(&self, trigger: usize) -> bool {
        let rule = &self.start.simulator().program.rules[trigger];
        let humans = self.start.roster().humans();
        let Some((copy, _)) = self.start.copies_of(trigger).find(|(_, copy)| humans == PlayerSet::of(copy.player))
        else {
            return false;
        };
        self.conclusive
            && rule.is_preserved()
            && !rule.can_wait()
            && !self.effects().any(|(_, effect)| matches!(effect, Effect::Pause(true)))
            && self.start.copies_of(trigger).count() == 1
            && rule.tests.iter().all(|test| test.rank.is_none() && self.stays_true(test, copy))
    }

    /// The effects of all copies that may run.
    fn effects(&self) -> impl Iterator<Item = (usize, Effect)> {
        let copies = (0..self.possible.len()).filter(|&copy| self.possible[copy]);
        copies.flat_map(|copy| self.start.rule(copy).effects().map(move |effect| (copy, *effect)))
    }

    /// Whether a condition of the lone human's `winner` stays true after the win, when all computers are defeated.
    fn stays_true(&self, test: &Test, winner: usize) -> bool {
        let (hero, computers) = (self.start.copies()[winner].player, self.start.roster().computers());
        let is_over_by_then = |copy: usize| {
            let (rule, instance) = (self.start.rule(copy), self.start.copies()[copy]);
            copy < winner
                && rule.tests.is_empty()
                && !rule.is_preserved()
                && !rule.can_wait()
                && !instance.is(flag::RUNNING)
        };
        let others_win = self.effects().any(|(copy, effect)| {
            computers.contains(self.start.copies()[copy].player)
                && matches!(effect, Effect::End(outcome) if outcome != crate::Outcome::Defeat)
        });
        let never = |undoes: &dyn Fn(Effect) -> bool| {
            !self.effects().any(|(copy, effect)| undoes(effect) && !is_over_by_then(copy))
        };
        let (only_more, only_less) = (test.max == u32::MAX, test.min == 0);
        let players = may_mean(&self.start, test.group, hero);
        match test.quantity {
            Quantity::Elapsed => only_more,
            Quantity::Switch(switch) => {
                let keeps = if test.min == 1 { Flip::On } else { Flip::Off };
                never(&|effect| matches!(effect, Effect::Switch(other, flip) if other == switch && flip != keeps))
            }
            Quantity::Countdown => only_less && never(&|effect| matches!(effect, Effect::Countdown(_))),
            Quantity::Counter(rows) => {
                let is_tally = rows.meanings().all(|meaning| !matches!(meaning, Meaning::Ore | Meaning::Gas));
                let lowers = |effect| matches!(effect, Effect::Counter(other, _, Change(how, _)) if other.overlaps(rows) && how != Modifier::ADD);
                only_more && is_tally && test.group.is_one_player() && never(&lowers)
            }
            Quantity::Opponents => only_less && !others_win,
            Quantity::Units { .. } => {
                let adds = |effect| matches!(effect, Effect::Create { .. } | Effect::Give(..));
                only_less
                    && !others_win
                    && (players - computers).is_empty()
                    && (!test.group.is_one_player() || never(&adds))
            }
            Quantity::Nothing | Quantity::Memory => false,
        }
    }
}
