//! Carrying out an event.

use star_edit_chk::{Player, Point, UnitTraits, UnitType};

use crate::events::{Abilities, Applied, Event, Place, Refusal, Selection};
use crate::game::Game;
use crate::game::counters::{Change, Rows};
use crate::player_set::PlayerSet;
use crate::program::Outcome;
use crate::world::unit::Slot;

const MOST_PASSENGERS: u8 = 8;

impl Game<'_> {
    pub(crate) fn center_of(&self, place: Place) -> Point {
        match place {
            Place::Location(location) => self.world.locations[location].bounds.center(),
            Place::Point(point) => point,
        }
    }

    /// Asks the rules of play about the game as it stands.
    pub(super) fn consult<T>(&self, question: impl FnOnce(&Abilities<'_>) -> T) -> T {
        question(&Abilities::new(self))
    }

    /// Carries out an event if play could bring it about, or regardless if `force` is set. A refused event changes
    /// nothing.
    pub(crate) fn apply(&mut self, event: Event, force: bool) -> Result<Applied, Refusal> {
        let first_human = self.first_human;
        let human = |game: &Game<'_>, player: Option<Player>| match player.unwrap_or(first_human) {
            player if game.roster.humans().contains(player) => Ok(player),
            _ => Err(Refusal::NotHuman),
        };
        let reached = |count: usize, left_out| Applied { units: Some(count), left_out };
        match event {
            Event::Move { units, to } => {
                let (movers, left_out) = self.consult(|abilities| abilities.movers(units, to, force))?;
                movers.iter().for_each(|&(slot, spot)| self.send(slot, spot));
                return Ok(reached(movers.len(), left_out));
            }
            Event::Kill { units, by } => {
                let (victims, mut left_out) = self.consult(|abilities| abilities.victims(units, by, force))?;
                let mut dead = 0;
                for (slot, killer) in victims {
                    let Some(&victim) = self.world.units.get(slot) else { continue };
                    // The units that would do it may be among the dead by now.
                    let armed = force
                        || killer != victim.owner
                        || self.consult(|abilities| abilities.can_kill(killer, &victim)).is_ok();
                    if armed {
                        self.kill(slot, Some(killer));
                        dead += 1;
                    } else {
                        left_out = Some(Refusal::LastArmedUnit);
                    }
                }
                return Ok(reached(dead, left_out));
            }
            Event::Rescue { units, by } => {
                let by = by.unwrap_or(first_human);
                let (captives, left_out) = self.consult(|abilities| abilities.captives(units, by, force))?;
                captives.iter().for_each(|&(slot, ())| self.rescue(slot, by));
                return Ok(reached(captives.len(), left_out));
            }
            Event::Load { units, into } => return self.embark(units, into).map(|count| reached(count, None)),
            Event::Unload { units } => {
                let carriers = units.candidates(self, None).into_iter().filter(|(_, unit)| unit.cargo > 0);
                let carriers = carriers.filter(|(_, unit)| self.world.rulebook.hangar(unit.owner, unit.kind).is_none());
                let slots: Vec<Slot> = carriers.map(|(slot, _)| slot).take(units.count.unwrap_or(usize::MAX)).collect();
                return match slots.into_iter().map(|slot| self.unload(slot)).sum() {
                    0 => Err(Refusal::NothingToUnload),
                    count => Ok(reached(count, None)),
                };
            }
            Event::Build { player, unit, count, place, finished } => {
                self.build(player.unwrap_or(first_human), unit, count, place, finished, force)?;
            }
            Event::Gather { player, ore, gas } => self.gather(player.unwrap_or(first_human), ore, gas, force)?,
            Event::Spend { player, ore, gas } => self.spend(player.unwrap_or(first_human), ore, gas, force)?,
            Event::Ally { .. } | Event::Leave { .. } if !self.multiplayer => {
                return Err(Refusal::OnlyInMultiplayer);
            }
            Event::Ally { player, with, status } => {
                let player = human(self, player)?;
                self.roster.set_stance(player, self.roster.members(with, player) & PlayerSet::SLOTS, status);
            }
            Event::Leave { player } if player == first_human => {
                return Err(Refusal::FirstHumanStays);
            }
            Event::Leave { player } => self.decide(human(self, Some(player))?, Outcome::Defeat, Vec::new()),
            Event::Skip if self.multiplayer => return Err(Refusal::SkipInMultiplayer),
            Event::Skip if !self.skip_scene() => return Err(Refusal::NothingToSkip),
            Event::Skip => {}
        }
        Ok(Applied::default())
    }

    pub(super) fn walk(&mut self, slot: Slot, spot: Point) {
        if let Some(unit) = self.world.units.get(slot) {
            self.world.put(slot, spot, unit.flying || unit.kind.can_lift_off());
        }
    }

    /// Death by damage, the only kind that is counted. The kill goes to `killer` if that is another player in the game.
    pub(crate) fn kill(&mut self, slot: Slot, killer: Option<Player>) {
        let killer = killer.filter(|&killer| self.roster.active().contains(killer));
        let counters = &mut self.counters;
        self.world.remove(slot, &mut |unit| {
            if unit.hallucination {
                return;
            }
            let credited = killer.filter(|&killer| killer != unit.owner);
            for wanted in [unit.kind, UnitType::MEN, UnitType::BUILDINGS, UnitType::FACTORIES] {
                if !unit.kind.acted_on_as(wanted) {
                    continue;
                }
                counters.change(Rows::deaths(wanted), unit.owner, Change::add(1));
                if let Some(killer) = credited {
                    counters.change(Rows::kills(wanted), killer, Change::add(1));
                }
            }
            if let (Some(killer), Some(facts)) = (credited, unit.kind.facts()) {
                let rows = Rows::destroyed(unit.kind.is(UnitTraits::BUILDING));
                counters.change(rows, killer, Change::add(facts.destroy_score.into()));
            }
        });
    }

    /// Passengers go to a transport or bunker; a worker goes to an item.
    fn embark(&mut self, units: Selection, into: UnitType) -> Result<usize, Refusal> {
        let room = if into.is_worker() { 1 } else { MOST_PASSENGERS };
        let pairs = self.consult(|abilities| {
            let humans = abilities.game.roster.humans();
            let carriers =
                abilities.game.world.units.iter().filter(|(_, unit)| unit.kind == into && humans.contains(unit.owner));
            let carriers: Vec<_> =
                carriers.map(|(slot, unit)| (slot, unit, std::cell::Cell::new(unit.cargo))).collect();
            abilities.choose(units.candidates(abilities.game, None), units.count, |passenger| {
                let mut refusal = Refusal::NoCarrier;
                for (slot, carrier, load) in carriers.iter().filter(|(_, _, load)| load.get() < room) {
                    match abilities.can_board(passenger, carrier) {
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
            if into.is_worker() {
                self.walk(carrier, at);
            }
            self.world.load(passenger, carrier);
        }
        Ok(pairs.len())
    }
}
