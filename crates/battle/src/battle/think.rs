//! What a unit does on a frame, and what it decides every few frames.

use star_edit_chk::{Point, UnitType, pylon_reaches};

use super::targets::{BUNKER_RANGE, Priority};
use super::walk::LARGEST_CROWD;
use super::{Battle, NEVER, THOUGHT};
use crate::geometry::{FINE, distance, dot};
use crate::unit::{Order, States};

/// An unarmed building has only its recovery to see to.
const DOZE: u32 = 64;
/// The frames between losing a target and looking for the next.
const AFTER_KILL: u32 = 3;
const SIEGE_FRAMES: u32 = 64;
const BURROW_FRAMES: u32 = 16;
/// How far a sieged tank shoots.
const SIEGE_RANGE: i32 = 384;
const STIM_FRAMES: u32 = 296;

impl Battle {
    /// Gives a unit its turn, and notes when it needs the next.
    pub(super) fn act(&mut self, slot: usize) {
        let frame = self.frame;
        if self.units[slot].busy_until > frame {
            self.wake[slot] = self.units[slot].busy_until;
            return;
        }
        if self.units[slot].next_thought <= frame {
            self.units[slot].next_thought = frame + THOUGHT;
            self.recover(slot);
            if self.units[slot].life <= 0 {
                self.kill(slot, None);
                return;
            }
            self.think(slot);
        }
        let unit = &self.units[slot];
        if unit.alive && unit.walk.waypoint.is_some() && unit.busy_until <= frame {
            self.walk(slot);
        }
        let unit = &self.units[slot];
        self.wake[slot] = match unit.walk.waypoint {
            _ if !unit.alive => NEVER,
            Some(_) => unit.busy_until,
            None => unit.next_thought.max(unit.busy_until),
        };
    }

    fn think(&mut self, slot: usize) {
        let unit = &self.units[slot];
        if unit.launcher.is_some() {
            return self.fly_sortie(slot);
        }
        let is_in_transport = unit.carrier.is_some_and(|id| self.units[id.index()].kind != UnitType::TERRAN_BUNKER);
        let is_inert = !unit.profile.is_armed() && unit.profile.speed == 0;
        if is_inert || is_in_transport || unit.states.intersects(States::DISABLED | States::UNFINISHED) {
            self.units[slot].next_thought = self.frame + DOZE;
            return;
        }
        match unit.order {
            Order::Move(to) => self.travel(slot, to),
            Order::Enter(carrier) => self.board(slot, carrier),
            Order::Repair(patient) => self.repair(slot, patient),
            Order::Attack(target) => match self.slot(target) {
                Some(target) if self.can_attack(unit, &self.units[target]) && self.sees(slot, target) => {
                    self.engage(slot, target);
                }
                _ => self.finish_order(slot),
            },
            Order::Idle | Order::Hold | Order::AttackMove(_) | Order::Patrol(..) => self.keep_watch(slot),
        }
    }

    /// Fights or heals if there is reason to, and otherwise goes on its way.
    fn keep_watch(&mut self, slot: usize) {
        if self.units[slot].kind == UnitType::TERRAN_MEDIC {
            if self.heal(slot) {
                return;
            }
        } else if self.units[slot].profile.is_armed() {
            if self.dig_in(slot) {
                return;
            }
            let had_target = self.units[slot].target.is_some();
            if let Some(target) = self.review_target(slot) {
                return self.engage(slot, target);
            }
            self.units[slot].is_firing = false;
            if had_target {
                return self.units[slot].stop();
            }
        }
        let unit = &mut self.units[slot];
        match unit.order {
            Order::AttackMove(to) | Order::Patrol(to, _) => self.travel(slot, to),
            _ => {
                unit.stop();
                unit.next_thought = unit.next_thought.max(unit.next_look);
            }
        }
    }

    /// Drops a target that is gone, and looks for a better one when it is time.
    fn review_target(&mut self, slot: usize) -> Option<usize> {
        let had_target = self.units[slot].target.is_some();
        let current = self.units[slot].target.and_then(|target| self.slot(target)).filter(|&target| {
            let unit = &self.units[slot];
            let enemy = &self.units[target];
            let can_follow = unit.is_mobile() && unit.order != Order::Hold;
            self.side_of(unit).enemies & enemy.side() != 0
                && self.can_attack(unit, enemy)
                && (can_follow || self.is_in_range(unit, enemy))
                && self.sees(slot, target)
        });
        let unit = &self.units[slot];
        let priority = current.map(|target| self.priority(unit, &self.units[target]));
        let is_chasing = current.is_some_and(|target| !self.is_in_range(unit, &self.units[target]));
        let is_content = priority == Some(Priority::HitsBack) && !is_chasing;
        if had_target && current.is_none() {
            let escaped = unit.target.and_then(|target| self.unit(target)).filter(|target| !target.is_hidden());
            let last_seen =
                escaped.filter(|target| self.can_attack(unit, target) && self.is_hostile(unit.owner, target.owner));
            let last_seen = last_seen.map(|target| target.position);
            let unit = &mut self.units[slot];
            // A unit with nowhere else to go follows one that has only run out of sight to where it was last seen.
            let has_arrived = match unit.order {
                Order::AttackMove(to) => distance(unit.position, to) <= LARGEST_CROWD,
                order => order == Order::Idle,
            };
            if let Some(spot) = last_seen.filter(|_| has_arrived && unit.is_mobile()) {
                unit.order = Order::AttackMove(spot);
            }
            // The old order has to end before a new target is looked for.
            unit.target = None;
            unit.next_thought = self.frame + AFTER_KILL;
            unit.next_look = self.frame;
            return None;
        }
        let mut target = current;
        if !is_content && (unit.next_look <= self.frame || is_chasing) {
            let seek = unit.profile.seek + if unit.carrier.is_some() { BUNKER_RANGE } else { 0 };
            self.units[slot].next_look = self.frame + 2 * THOUGHT;
            if let Some(found) = self.choose_target(slot, seek) {
                let new = self.priority(&self.units[slot], &self.units[found]);
                if priority.is_none_or(|old| new < old || new == Priority::HitsBack) {
                    target = Some(found);
                }
            }
        }
        let id = target.map(|target| self.units[target].id);
        let unit = &mut self.units[slot];
        unit.is_firing &= unit.target == id;
        unit.target = id;
        target
    }

    /// Shoots at a target, or gets nearer.
    fn engage(&mut self, slot: usize, target: usize) {
        self.units[slot].target = Some(self.units[target].id);
        self.units[slot].walk.nearest = i32::MAX;
        let unit = &self.units[slot];
        let is_lurker = unit.kind == UnitType::ZERG_LURKER;
        let is_burrowed = unit.states.contains(States::BURROWED);
        let may_dig = self.side_of(unit).tactics.ambush || unit.kind == UnitType::VULTURE_SPIDER_MINE;
        if is_burrowed != is_lurker {
            if may_dig {
                self.toggle_burrow(slot);
            } else {
                self.units[slot].target = None;
                if let Order::AttackMove(to) | Order::Patrol(to, _) = self.units[slot].order {
                    self.travel(slot, to);
                }
            }
            return;
        }
        self.use_stim(slot);
        if self.is_in_range(&self.units[slot], &self.units[target]) {
            self.units[slot].stop();
            if self.is_powered(slot) {
                self.attack(slot, target);
            }
        } else if !self.units[slot].is_mobile() || !self.chase(slot, target) {
            self.units[slot].target = None;
            self.units[slot].stop();
            if let Order::Attack(_) = self.units[slot].order {
                self.finish_order(slot);
            }
        }
    }

    fn use_stim(&mut self, slot: usize) {
        let wants_to = self.side_of(&self.units[slot]).tactics.stim;
        let unit = &mut self.units[slot];
        let is_fit = unit.life > 20 * FINE && unit.carrier.is_none() && unit.stim_until <= self.frame;
        if wants_to && is_fit && unit.kind.stimmed().is_some() {
            unit.life -= 10 * FINE;
            unit.stim_until = self.frame + STIM_FRAMES;
        }
    }

    fn is_powered(&self, slot: usize) -> bool {
        let unit = &self.units[slot];
        if !unit.kind.needs_power() || unit.states.contains(States::SELF_POWERED) {
            return true;
        }
        let pylon = self.fighters.find(dot(unit.position).grown(256), unit.side(), |entry| {
            let pylon = &self.units[usize::from(entry.slot)];
            let is_near = pylon_reaches(pylon.position, unit.position);
            pylon.kind == UnitType::PROTOSS_PYLON && !pylon.states.contains(States::UNFINISHED) && is_near
        });
        pylon.is_some()
    }

    /// What a tank turns into, if its owner has tanks siege.
    fn other_mode(&self, slot: usize) -> Option<UnitType> {
        let unit = &self.units[slot];
        if self.side_of(unit).tactics.siege { unit.kind.other_mode() } else { None }
    }

    /// Sieges a tank that has an enemy at a good distance, and returns whether it did.
    fn dig_in(&mut self, slot: usize) -> bool {
        let unit = &self.units[slot];
        let Some(sieged) = self.other_mode(slot).filter(|_| unit.profile.speed > 0) else { return false };
        if unit.next_look > self.frame || unit.carrier.is_some() {
            return false;
        }
        let Some(target) = self.choose_target(slot, SIEGE_RANGE) else { return false };
        if crate::gap(self.units[slot].bounds, self.units[target].bounds) < SIEGE_RANGE / 2 {
            return false;
        }
        self.transform(slot, sieged);
        self.units[slot].busy_until = self.frame + SIEGE_FRAMES;
        true
    }

    pub(super) fn toggle_burrow(&mut self, slot: usize) {
        let frame = self.frame;
        self.relink(slot, |unit| {
            unit.states.toggle(States::BURROWED);
            unit.busy_until = frame + BURROW_FRAMES;
            unit.stop();
        });
    }

    /// A thought of a unit on its way to a point.
    fn travel(&mut self, slot: usize, to: Point) {
        let unit = &self.units[slot];
        if unit.states.contains(States::BURROWED) && unit.kind != UnitType::VULTURE_SPIDER_MINE {
            return self.toggle_burrow(slot);
        }
        if let Some(mobile) = self.other_mode(slot).filter(|_| unit.profile.speed == 0) {
            // It stays sieged for a while after its last shot.
            if unit.weapon_ready + SIEGE_FRAMES <= self.frame && unit.busy_until + SIEGE_FRAMES <= self.frame {
                self.transform(slot, mobile);
                self.units[slot].busy_until = self.frame + SIEGE_FRAMES;
            }
            return;
        }
        if !unit.is_mobile() || !self.head_for(slot, to) {
            self.finish_order(slot);
        }
    }

    pub(super) fn finish_order(&mut self, slot: usize) {
        let unit = &mut self.units[slot];
        unit.order = match unit.order {
            Order::Patrol(reached, next) => Order::Patrol(next, reached),
            _ => Order::Idle,
        };
        unit.target = None;
        unit.walk.nearest = i32::MAX;
        unit.stop();
    }
}
