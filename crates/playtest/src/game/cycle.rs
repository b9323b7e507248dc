//! One trigger cycle, and the results that it settles.

use star_edit_chk::{Player, Rect, UnitType};

use super::actions::Flow;
use super::{Decision, Game};
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::program::{Outcome, Rule, flag};
use crate::world::unit::{Slot, Unit};

/// How near a human's unit must come to a rescuable one, on both axes.
const RESCUE_RANGE: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pending {
    Result(Outcome),
    /// Trigger flag 0x02: the others lose as if this player had won.
    FalseWin,
}

impl Game<'_> {
    pub(super) fn run_cycle(&mut self) {
        // Units meet before the first cycle too: stock missions test for captives who start beside the player.
        self.rescue_by_touch();
        self.cycles += 1;
        self.charge(work::CYCLE);
        self.world.census.drop_snapshot();
        for player in self.roster.active().iter() {
            if self.runs_triggers(player) {
                self.run_copies(player);
            }
        }
        if !self.endings.is_empty() || self.pending != [None; 8] {
            self.settle();
        }
    }

    fn run_copies(&mut self, player: Player) {
        let rules = &self.simulator.program.rules;
        let mut live = std::mem::take(&mut self.live[player.index()]);
        let mut any_spent = false;
        self.charge(live.len() as u64);
        for &copy in &live {
            let copy = copy as usize;
            let rule = &rules[self.copies[copy].trigger as usize];
            if !self.copies[copy].is(flag::RUNNING) {
                if !rule.tests.iter().all(|test| self.holds(test, player)) {
                    continue;
                }
                let instance = &mut self.copies[copy];
                instance.flags |= flag::RUNNING;
                instance.position = 0;
                instance.first_run = if instance.runs == 0 { self.clock.frame } else { instance.first_run };
                instance.runs += 1;
            }
            self.run_actions(copy, rule, player);
            any_spent |= self.copies[copy].is(flag::SPENT);
        }
        if any_spent {
            live.retain(|&copy| !self.copies[copy as usize].is(flag::SPENT));
        }
        self.live[player.index()] = live;
    }

    fn run_actions(&mut self, copy: usize, rule: &Rule, player: Player) {
        if self.copies[copy].is(flag::FALSE_WIN) && self.roster.contenders().contains(player) {
            let pending = &mut self.pending[player.index()];
            if *pending != Some(Pending::Result(Outcome::Victory)) {
                *pending = Some(Pending::FalseWin);
            }
        }
        for (position, step) in rule.steps.iter().enumerate().skip(self.copies[copy].position.into()) {
            self.copies[copy].position = position as u8;
            self.charge(work::ACTION);
            let failure = match self.act(copy, player, step) {
                Flow::Blocked => return,
                Flow::Silent => continue,
                Flow::Began => {
                    self.note(copy, position, None);
                    return;
                }
                Flow::Done => None,
                Flow::Failed(why) | Flow::Doubtful(why) => Some(why),
            };
            self.note(copy, position, failure);
        }
        let instance = &mut self.copies[copy];
        if instance.is(flag::PAUSED_GAME) {
            self.clock.paused = false;
        }
        instance.flags &= !(flag::RUNNING | flag::SKIPPING | flag::UNSKIPPABLE | flag::PAUSED_GAME);
        if !instance.is(flag::PRESERVED) {
            instance.flags |= flag::SPENT;
        }
    }

    fn note(&mut self, copy: usize, step: usize, failure: Option<&'static str>) {
        if let Some(journal) = &mut self.journal {
            journal.record(copy, step, self.clock.frame, failure);
        }
    }

    /// Victory, Defeat or Draw.
    pub(super) fn end(&mut self, copy: usize, player: Player, outcome: Outcome) -> Flow {
        let pending = &mut self.pending[player.index()];
        if outcome != Outcome::Victory && matches!(pending, Some(Pending::FalseWin | Pending::Result(Outcome::Victory)))
        {
            return Flow::Blocked;
        }
        self.clock.restart_end_screen();
        self.last_ending = Some(copy);
        if !self.roster.contenders().contains(player) {
            return Flow::Failed("a rescuable or neutral player can neither win nor lose");
        }
        *pending = Some(Pending::Result(outcome));
        self.endings.push((copy, outcome));
        Flow::Done
    }

    fn settle(&mut self) {
        let (pending, causes) = (std::mem::take(&mut self.pending), std::mem::take(&mut self.endings));
        let winners = self.starters.filter(|player| {
            pending[player.index()].is_some_and(|pending| pending != Pending::Result(Outcome::Defeat))
        });
        for player in self.roster.contenders().iter() {
            let outcome = match pending[player.index()] {
                Some(Pending::FalseWin) => continue,
                Some(_) if winners == self.starters => Outcome::Draw,
                Some(Pending::Result(outcome)) => outcome,
                None if winners.is_empty() => continue,
                None => Outcome::Defeat,
            };
            if self.result(player) == Outcome::None {
                self.decide(player, outcome, causes.clone());
            }
        }
    }

    pub(crate) fn decide(&mut self, player: Player, outcome: Outcome, causes: Vec<(usize, Outcome)>) {
        self.decisions[player.index()] = Decision { outcome, frame: self.clock.frame, causes };
        if outcome == Outcome::Defeat {
            self.roster.remove(player);
            self.world.give_all(player, Player::PLAYER_12);
        }
    }

    /// Esc: the first human's running triggers skip their waits and messages.
    pub(crate) fn skip_scene(&mut self) -> bool {
        let first_human = self.first_human;
        let skippable = |copy: &&mut super::Instance| {
            copy.player == first_human && copy.is(flag::RUNNING) && !copy.is(flag::UNSKIPPABLE | flag::SPENT)
        };
        let (mut skipped, mut was_waiting) = (false, false);
        for copy in self.copies.iter_mut().filter(skippable) {
            copy.flags |= flag::SKIPPING;
            skipped = true;
            was_waiting |= copy.is_waiting();
        }
        if was_waiting {
            self.clock.end_wait(first_human);
        }
        skipped
    }

    fn rescue_by_touch(&mut self) {
        let (humans, rescuable) = (self.roster.humans(), self.roster.rescuable());
        while self.world.owns_any(rescuable, UnitType::ANY_UNIT) {
            let Some(slot) = self.world.rescue_queue.pop() else { return };
            let Some(&unit) = self.world.units.get(slot).filter(|unit| (humans | rescuable).contains(unit.owner))
            else {
                continue;
            };
            self.charge(self.world.units.scan_cost());
            if humans.contains(unit.owner) {
                let touched = self.world.units.iter().filter(|(_, other)| touches(&unit, other, rescuable));
                for slot in touched.map(|(slot, _)| slot).collect::<Vec<_>>() {
                    self.rescue(slot, unit.owner);
                }
            } else {
                let near = self.units().find(|other| humans.contains(other.owner) && touches(other, &unit, rescuable));
                if let Some(rescuer) = near.map(|other| other.owner) {
                    self.rescue(slot, rescuer);
                }
            }
        }
        self.world.rescue_queue.clear();
    }

    /// A finished town hall brings everything that its owner has.
    pub(crate) fn rescue(&mut self, slot: Slot, rescuer: Player) {
        match self.world.units.get(slot).filter(|unit| self.roster.rescuable().contains(unit.owner)) {
            Some(unit) if unit.kind.is_town_hall() && unit.completed => self.world.give_all(unit.owner, rescuer),
            Some(_) => self.world.give(slot, rescuer),
            None => {}
        }
    }
}

fn touches(rescuer: &Unit, captive: &Unit, rescuable: PlayerSet) -> bool {
    let (x, y) = (captive.position.x, captive.position.y);
    rescuable.contains(captive.owner)
        && rescuer.bounds.overlaps(Rect::new(x - RESCUE_RANGE, y - RESCUE_RANGE, x + RESCUE_RANGE, y + RESCUE_RANGE))
        && !(rescuer.elevation.is_empty() || rescuer.is_carried() || captive.is_carried())
}
