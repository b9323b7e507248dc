//! Carrying out an event.

use star_edit_chk::{Player, Point, Rect, UnitTraits, UnitType};

use super::Game;
use super::counters::{Change, Rows};
use crate::events::{Abilities, Applied, Attack, Event, Place, Refusal, Selection};
use crate::player_set::PlayerSet;
use crate::program::Outcome;
use crate::world::unit::Slot;

pub(super) const MOST_PASSENGERS: u8 = 8;

impl Game<'_> {
    pub(crate) fn bounds_of(&self, place: Place) -> Rect {
        match place {
            Place::Location(location) => self.world.locations[location].bounds,
            Place::Point(point) => Rect::centered(point, 2, 2),
        }
    }

    pub(crate) fn center_of(&self, place: Place) -> Point {
        match place {
            Place::Location(location) => self.world.locations[location].bounds.center(),
            Place::Point(point) => point,
        }
    }

    /// Carries out an event if play could bring it about, or regardless if `force` is set. A refused event changes
    /// nothing.
    pub(crate) fn apply(&mut self, event: Event, force: bool) -> Result<Applied, Refusal> {
        let first_human = self.first_human;
        match event {
            Event::Move { units, to } => return self.move_units(units, to, force),
            Event::Kill { units, by } => return self.kill_units(units, by, force),
            Event::Rescue { units, by } => return self.rescue_units(units, by.unwrap_or(first_human), force),
            Event::Load { units, into } => return self.load_units(units, into),
            Event::Unload { units } => return self.unload_units(units),
            Event::Build { player, unit, count, place, finished } => {
                self.build(player.unwrap_or(first_human), unit, count, place, finished, force)?;
            }
            Event::Gather { player, ore, gas } => self.gather(player.unwrap_or(first_human), ore, gas, force)?,
            Event::Spend { player, ore, gas } => self.spend(player.unwrap_or(first_human), ore, gas, force)?,
            Event::Ally { .. } | Event::Leave { .. } if !self.multiplayer => return Err(Refusal::OnlyInMultiplayer),
            Event::Ally { player, with, status } => {
                let player = player.unwrap_or(first_human);
                self.require_human(player)?;
                self.roster.set_stance(player, self.roster.members(with, player) & PlayerSet::SLOTS, status);
            }
            Event::Leave { player } if player == first_human => return Err(Refusal::FirstHumanStays),
            Event::Leave { player } => {
                self.require_human(player)?;
                self.decide(player, Outcome::Defeat, Vec::new());
            }
            Event::Skip if self.multiplayer => return Err(Refusal::SkipInMultiplayer),
            Event::Skip => {
                if !self.skip_scene() {
                    return Err(Refusal::NothingToSkip);
                }
            }
        }
        Ok(Applied::default())
    }

    fn require_human(&self, player: Player) -> Result<(), Refusal> {
        if self.roster.humans().contains(player) { Ok(()) } else { Err(Refusal::NotHuman) }
    }

    fn move_units(&mut self, units: Selection, to: Place, force: bool) -> Result<Applied, Refusal> {
        let movers = Abilities::new(self).movers(units, to, force)?;
        for &(slot, spot) in &movers.units {
            self.send(slot, spot);
        }
        Ok(Applied { units: Some(movers.units.len()), left_out: movers.left_out })
    }

    pub(super) fn walk(&mut self, slot: Slot, spot: Point) {
        if let Some(unit) = self.world.units.get(slot) {
            self.world.put(slot, spot, unit.flying || unit.kind.can_lift_off());
        }
    }

    fn rescue_units(&mut self, units: Selection, by: Player, force: bool) -> Result<Applied, Refusal> {
        let captives = Abilities::new(self).captives(units, by, force)?;
        for &(slot, ()) in &captives.units {
            self.rescue(slot, by);
        }
        Ok(Applied { units: Some(captives.units.len()), left_out: captives.left_out })
    }

    fn kill_units(&mut self, units: Selection, by: Option<Player>, force: bool) -> Result<Applied, Refusal> {
        let victims = Abilities::new(self).victims(units, by, force)?;
        let with_bombers: PlayerSet =
            self.units().filter(|unit| unit.kind.is_suicidal()).map(|unit| unit.owner).collect();
        let mut left_out = victims.left_out;
        let mut dead = 0;
        for (slot, killer) in victims.units {
            let Some(&victim) = self.world.units.get(slot) else { continue };
            // The units that would do it may be dead by now: killed by this event, or blown up in it.
            let may_lose_units = killer == victim.owner || with_bombers.contains(killer);
            if may_lose_units && !force {
                match Abilities::new(self).can_kill(killer, &victim) {
                    Ok(attack) => self.take_losses(attack),
                    Err(refusal) => {
                        left_out = Some(refusal);
                        continue;
                    }
                }
            }
            self.kill(slot, Some(killer));
            dead += 1;
        }
        Ok(Applied { units: Some(dead), left_out })
    }

    fn take_losses(&mut self, attack: Attack) {
        let Some((kind, count)) = attack.losses else { return };
        let bombers = self.world.units.iter().filter(|(_, unit)| unit.owner == attack.killer && unit.kind == kind);
        let slots: Vec<Slot> = bombers.map(|(slot, _)| slot).take(count).collect();
        for slot in slots {
            self.kill(slot, None);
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
    fn load_units(&mut self, units: Selection, into: UnitType) -> Result<Applied, Refusal> {
        let seats = if into.is_worker() { 1 } else { MOST_PASSENGERS };
        let abilities = Abilities::new(self);
        let humans = self.roster.humans();
        let carriers = self.world.units.iter().filter(|(_, unit)| unit.kind == into && humans.contains(unit.owner));
        let mut carriers: Vec<_> = carriers.map(|(slot, unit)| (slot, *unit)).collect();
        let passengers = abilities.choose(units.candidates(self, None), units.count, |passenger| {
            let mut refusal = Refusal::NoCarrier;
            for (slot, carrier) in carriers.iter_mut().filter(|(_, carrier)| carrier.cargo < seats) {
                match abilities.can_board(passenger, carrier) {
                    Ok(()) => {
                        carrier.cargo += 1;
                        return Ok((*slot, passenger.position));
                    }
                    Err(why) => refusal = why,
                }
            }
            Err(refusal)
        })?;
        for &(passenger, (carrier, at)) in &passengers.units {
            if into.is_worker() {
                self.walk(carrier, at);
            }
            self.world.load(passenger, carrier);
        }
        Ok(Applied { units: Some(passengers.units.len()), left_out: None })
    }

    fn unload_units(&mut self, units: Selection) -> Result<Applied, Refusal> {
        let mut carriers = units.candidates(self, None);
        carriers.retain(|(_, unit)| unit.cargo > 0 && unit.kind.hangar().is_none());
        let slots: Vec<Slot> = carriers.iter().map(|&(slot, _)| slot).take(units.count.unwrap_or(usize::MAX)).collect();
        let unloaded: usize = slots.into_iter().map(|slot| self.unload(slot)).sum();
        if unloaded == 0 {
            return Err(Refusal::NothingToUnload);
        }
        Ok(Applied { units: Some(unloaded), left_out: None })
    }
}
