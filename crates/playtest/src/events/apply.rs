//! Carrying out an event.

use star_edit_chk::{Player, Point, UnitTraits, UnitType};

use super::means::Means;
use super::{Event, Place, Refusal, Selection, distance};
use crate::game::Game;
use crate::game::counters::{Change, Rows};
use crate::kinds;
use crate::player_set::PlayerSet;
use crate::program::Outcome;
use crate::world::unit::{Slot, Unit};

/// How many units an event reached, and why it left out others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Applied {
    pub(crate) units: Option<usize>,
    pub(crate) left_out: Option<Refusal>,
}

/// Units that an event will act on, each with what its rule found.
pub(crate) type Chosen<T> = (Vec<(Slot, T)>, Option<Refusal>);

const NO_UNIT: Refusal = "no such unit is there";
const MOST_PASSENGERS: u8 = 8;

impl Selection {
    /// The units meant, in the order in which they are taken.
    pub(crate) fn candidates<'g>(&self, game: &'g Game<'_>, toward: Option<Point>) -> Vec<(Slot, &'g Unit)> {
        let owners = game.roster.members(self.player, game.hero);
        let is_meant = |unit: &Unit| {
            owners.contains(unit.owner)
                && (kinds::counts_as(unit.kind, self.unit) || kinds::hatches_into(unit.kind, self.unit))
                && !matches!(self.place, Some(Place::Location(location)) if !unit.is_in(&game.world.locations[location]))
        };
        let mut found: Vec<_> = game.world.units.iter().filter(|(_, unit)| is_meant(unit)).collect();
        let near = if let Some(Place::Point(point)) = self.place { Some(point) } else { toward };
        found.sort_by_cached_key(|(_, unit)| (unit.hallucination, near.map(|near| distance(near, unit.position))));
        found
    }
}

impl Means<'_> {
    /// The first of `candidates` that `rule` accepts. With a count it is all or nothing.
    fn choose<T>(
        &self,
        candidates: Vec<(Slot, &Unit)>,
        count: Option<usize>,
        rule: impl Fn(&Unit) -> Result<T, Refusal>,
    ) -> Result<Chosen<T>, Refusal> {
        self.spend(self.game.world.units.scan_cost() + 10 * candidates.len() as u64);
        let mut refusal = None;
        let accepted = candidates.into_iter().filter_map(|(slot, unit)| {
            rule(unit).inspect_err(|why| refusal = refusal.or(Some(*why))).ok().map(|found| (slot, found))
        });
        let chosen: Vec<_> = accepted.take(count.unwrap_or(usize::MAX)).collect();
        match count {
            _ if chosen.is_empty() => Err(refusal.unwrap_or(NO_UNIT)),
            Some(count) if chosen.len() < count => Err(refusal.unwrap_or("there are not that many such units")),
            Some(_) => Ok((chosen, None)),
            None => Ok((chosen, refusal)),
        }
    }

    pub(crate) fn movers(&self, units: Selection, to: Place, force: bool) -> Result<Chosen<Point>, Refusal> {
        let world = &self.game.world;
        let goal = self.game.center_of(to);
        let mut candidates = units.candidates(self.game, Some(goal));
        if units.unit.is_class() && units.unit != UnitType::BUILDINGS && units.unit != UnitType::FACTORIES {
            candidates.retain(|(_, unit)| kinds::is_mobile(unit.kind));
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
        let killers = by.map_or(self.game.roster.contenders(), PlayerSet::of);
        let mut candidates = units.candidates(self.game, None);
        if units.place.is_none_or(|place| matches!(place, Place::Location(_))) {
            // The armed come last, since they may have to kill the others.
            candidates.sort_by_key(|(_, unit)| (unit.hallucination, kinds::can_hit(unit.kind, false)));
        }
        let forced = by.filter(|_| force).or(force.then_some(self.game.hero));
        self.choose(candidates, units.count, |unit| self.killer(killers, unit).or_else(|why| forced.ok_or(why)))
    }

    pub(crate) fn captives(&self, units: Selection, by: Player, force: bool) -> Result<Chosen<()>, Refusal> {
        let roster = &self.game.roster;
        if !roster.humans().contains(by) {
            return Err("only a human in the game rescues");
        }
        let mut candidates = units.candidates(self.game, None);
        candidates.retain(|(_, unit)| roster.rescuable().contains(unit.owner) && !unit.is_carried());
        if candidates.is_empty() {
            return Err("no rescuable player has such a unit there");
        }
        self.choose(candidates, units.count, |unit| match force || self.can_approach(by, unit.bounds, 48) {
            true => Ok(()),
            false => Err("the rescuer has no unit that can get to it"),
        })
    }

    /// Whether `carrier` could take `passenger` in, room aside.
    pub(crate) fn can_board(&self, passenger: &Unit, carrier: &Unit) -> Result<(), Refusal> {
        if passenger.is_carried() || carrier.is_carried() || !carrier.completed {
            Err("it is being carried already")
        } else if kinds::is_power_up(passenger.kind) && kinds::is_worker(carrier.kind) {
            self.destination(carrier, Place::Point(passenger.position)).map(drop)
        } else if passenger.owner != carrier.owner || passenger.flying || !kinds::is_mobile(passenger.kind) {
            Err("only a player's own ground units board")
        } else if carrier.kind == UnitType::TERRAN_BUNKER {
            self.destination(passenger, Place::Point(carrier.position)).map(drop)
        } else if kinds::is_transport(carrier.kind) && self.assets(carrier.owner).ferry {
            Ok(())
        } else {
            Err("that type carries no such unit")
        }
    }
}

impl Game<'_> {
    pub(crate) fn center_of(&self, place: Place) -> Point {
        match place {
            Place::Location(location) => self.world.locations[location].bounds.center(),
            Place::Point(point) => point,
        }
    }

    /// Asks the rules of play, and counts the work.
    pub(super) fn consult<T>(&mut self, question: impl FnOnce(&Means<'_>) -> T) -> T {
        let means = Means::new(self);
        let (answer, work) = (question(&means), means.work());
        self.world.census.work += work;
        answer
    }

    /// Carries out an event if play could bring it about, or regardless if `force` is set. A refused event changes
    /// nothing.
    pub(crate) fn apply(&mut self, event: Event, force: bool) -> Result<Applied, Refusal> {
        let hero = self.hero;
        let human = |game: &Game<'_>, player: Option<Player>| match player.unwrap_or(hero) {
            player if game.roster.humans().contains(player) => Ok(player),
            _ => Err("that player is not a human in the game"),
        };
        let reached = |count: usize, left_out| Applied { units: Some(count), left_out };
        match event {
            Event::Move { units, to } => {
                let (movers, left_out) = self.consult(|means| means.movers(units, to, force))?;
                movers.iter().for_each(|&(slot, spot)| self.walk(slot, spot));
                return Ok(reached(movers.len(), left_out));
            }
            Event::Kill { units, by } => {
                let (victims, mut left_out) = self.consult(|means| means.victims(units, by, force))?;
                let mut dead = 0;
                for (slot, killer) in victims {
                    let Some(&victim) = self.world.units.get(slot) else { continue };
                    // The units that would do it may be among the dead by now.
                    let armed = force
                        || killer != victim.owner
                        || self.consult(|means| means.can_kill(killer, &victim)).is_ok();
                    if armed {
                        self.kill(slot, killer);
                        dead += 1;
                    } else {
                        left_out = Some("its owner has no other unit that could kill it");
                    }
                }
                return Ok(reached(dead, left_out));
            }
            Event::Rescue { units, by } => {
                let by = by.unwrap_or(hero);
                let (captives, left_out) = self.consult(|means| means.captives(units, by, force))?;
                captives.iter().for_each(|&(slot, ())| self.rescue(slot, by));
                return Ok(reached(captives.len(), left_out));
            }
            Event::Load { units, into } => return self.embark(units, into).map(|count| reached(count, None)),
            Event::Unload { units } => {
                let carriers = units.candidates(self, None).into_iter().filter(|(_, unit)| unit.cargo > 0);
                let carriers = carriers.filter(|(_, unit)| self.world.rulebook.hangar(unit.owner, unit.kind).is_none());
                let slots: Vec<Slot> = carriers.map(|(slot, _)| slot).take(units.count.unwrap_or(usize::MAX)).collect();
                return match slots.into_iter().map(|slot| self.unload(slot)).sum() {
                    0 => Err("no such unit has a passenger and room to put it down"),
                    count => Ok(reached(count, None)),
                };
            }
            Event::Build { player, unit, count, place, finished } => {
                self.build(player.unwrap_or(hero), unit, count, place, finished, force)?;
            }
            Event::Gather { player, ore, gas } => self.gather(player.unwrap_or(hero), ore, gas, force)?,
            Event::Spend { player, ore, gas } => self.spend(player.unwrap_or(hero), ore, gas, force)?,
            Event::Ally { .. } | Event::Leave { .. } if !self.multiplayer => {
                return Err("that happens only in multiplayer: name two or more humans");
            }
            Event::Ally { player, with, status } => {
                let player = human(self, player)?;
                self.roster.set_stance(player, self.roster.members(with, player) & PlayerSet::SLOTS, status);
            }
            Event::Leave { player } if player == hero => {
                return Err("the game is followed for the first human, who stays");
            }
            Event::Leave { player } => self.decide(human(self, Some(player))?, Outcome::Defeat, Vec::new()),
            Event::Skip if self.multiplayer => return Err("Esc skips nothing in multiplayer"),
            Event::Skip if !self.skip_scene() => return Err("no trigger that Esc may skip is running for the human"),
            Event::Skip => {}
        }
        Ok(Applied::default())
    }

    pub(super) fn walk(&mut self, slot: Slot, spot: Point) {
        if let Some(unit) = self.world.units.get(slot) {
            self.world.put(slot, spot, unit.flying || kinds::can_lift_off(unit.kind));
        }
    }

    /// Death by damage, the only kind that is counted.
    fn kill(&mut self, slot: Slot, killer: Player) {
        let (counters, credited) = (&mut self.counters, self.roster.active().contains(killer));
        self.world.remove(slot, &mut |unit| {
            if unit.hallucination {
                return;
            }
            let scores = credited && killer != unit.owner;
            for wanted in [unit.kind, UnitType::MEN, UnitType::BUILDINGS, UnitType::FACTORIES] {
                if kinds::matches(unit.kind, wanted) {
                    counters.change(Rows::deaths(wanted), unit.owner, Change::add(1));
                    counters.change(Rows::kills(wanted), killer, Change::add(scores.into()));
                }
            }
            if let Some(facts) = unit.kind.facts().filter(|_| scores) {
                let rows = Rows::destroyed(unit.kind.is(UnitTraits::BUILDING));
                counters.change(rows, killer, Change::add(facts.destroy_score.into()));
            }
        });
    }

    /// Passengers go to a transport or bunker; a worker goes to an item.
    fn embark(&mut self, units: Selection, into: UnitType) -> Result<usize, Refusal> {
        let room = if kinds::is_worker(into) { 1 } else { MOST_PASSENGERS };
        let pairs = self.consult(|means| {
            let humans = means.game.roster.humans();
            let carriers =
                means.game.world.units.iter().filter(|(_, unit)| unit.kind == into && humans.contains(unit.owner));
            let carriers: Vec<_> =
                carriers.map(|(slot, unit)| (slot, unit, std::cell::Cell::new(unit.cargo))).collect();
            means.choose(units.candidates(means.game, None), units.count, |passenger| {
                let mut refusal = "no human has such a carrier with room";
                for (slot, carrier, load) in carriers.iter().filter(|(_, _, load)| load.get() < room) {
                    match means.can_board(passenger, carrier) {
                        Ok(()) => {
                            load.set(load.get() + 1);
                            return Ok((*slot, passenger.position));
                        }
                        Err(why) => refusal = why,
                    }
                }
                Err(refusal)
            })
        });
        let (pairs, _) = pairs?;
        for &(passenger, (carrier, at)) in &pairs {
            if kinds::is_worker(into) {
                self.walk(carrier, at);
            }
            self.world.load(passenger, carrier);
        }
        Ok(pairs.len())
    }
}
