//! Choosing whom to attack, and calling for help.

use star_edit_chk::{UnitTraits, UnitType};

use super::Battle;
use crate::geometry::{Heading, distance, dot, gap};
use crate::unit::{Order, States, Unit};

/// Those in a Bunker shoot and seek this much farther.
pub(super) const BUNKER_RANGE: i32 = 64;
/// A unit that is hit is helped by those this near on each axis.
const CALL_REACH: i32 = 96;
/// A unit under steady fire calls once in this many frames.
const CALL_INTERVAL: u32 = 4;
/// How many enemies of one class a unit chooses among.
const MOST_NOTICED: usize = 16;
/// How far an idle unit runs from what it cannot fight.
const FLIGHT: i32 = 192;

/// How much a unit wants to attack another; the first is the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    HitsBack,
    MannedBunker,
    Armed,
    Unarmed,
    Building,
    Egg,
}

impl Battle {
    pub(super) fn priority(&self, unit: &Unit, target: &Unit) -> Priority {
        if target.kind == UnitType::TERRAN_BUNKER && !target.passengers.is_empty() {
            return Priority::MannedBunker;
        }
        let is_armed = target.profile.is_armed() && !target.states.contains(States::UNFINISHED);
        if is_armed && !target.profile.is_worker && target.arm_against(unit).is_some() {
            Priority::HitsBack
        } else if is_armed {
            Priority::Armed
        } else if target.profile.is_building {
            Priority::Building
        } else if target.profile.speed > 0 {
            Priority::Unarmed
        } else {
            Priority::Egg
        }
    }

    /// Whether a unit could hurt another, wherever that is and whoever sees it.
    pub(super) fn can_attack(&self, unit: &Unit, target: &Unit) -> bool {
        let is_spared = unit.kind == UnitType::VULTURE_SPIDER_MINE && !sets_off_mines(target);
        let is_empty = unit.profile.hangar.is_some() && unit.hangar().0 == 0;
        target.is_vulnerable() && unit.arm_against(target).is_some() && !is_spared && !is_empty
    }

    pub(super) fn is_in_range(&self, unit: &Unit, target: &Unit) -> bool {
        let Some(arm) = unit.arm_against(target) else { return false };
        let gap = gap(unit.bounds, target.bounds);
        let range = arm.range + if unit.carrier.is_some() { BUNKER_RANGE } else { 0 };
        gap <= range && gap >= arm.attack.min_range.into()
    }

    /// The enemy that a unit would go for unbidden, among those within `seek`.
    pub(super) fn choose_target(&mut self, slot: usize, seek: i32) -> Option<usize> {
        let unit = &self.units[slot];
        let side = self.side_of(unit);
        let around = unit.bounds.grown(seek + 1);
        self.fighters.find(around, side.enemies, |_| true)?;

        let focus = u32::from(side.tactics.focus_percent);
        let enemies = side.enemies;
        let is_focused = focus > 0 && self.random.below(100) < focus;
        let is_idle_hangar = unit.profile.hangar.is_some() && unit.order == Order::Idle;
        let at_random = unit.profile.is_building || unit.carrier.is_some() || is_idle_hangar;
        let is_rooted = (!unit.is_mobile() && !unit.states.contains(States::BURROWED)) || unit.order == Order::Hold;
        let salt = if at_random { self.random.below(1 << 16) | 1 } else { 0 };
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        self.fighters.each(around, enemies, |entry| {
            let gap = gap(unit.bounds, entry.bounds);
            let target = &self.units[usize::from(entry.slot)];
            if gap > seek || !self.can_attack(unit, target) {
                return;
            }
            let is_too_close = unit.arm_against(target).is_some_and(|arm| gap < arm.attack.min_range.into());
            if is_too_close || (is_rooted && !self.is_in_range(unit, target)) {
                return;
            }
            // The lowest rank wins. Those who can be focused on come before all others.
            let rank = if is_focused && self.is_in_range(unit, target) {
                i32::MIN + target.life + target.shields
            } else if at_random {
                ((u32::from(entry.slot) + 1).wrapping_mul(salt).wrapping_mul(0x9E37_79B9) >> 16) as i32
            } else {
                distance(unit.position, target.position)
            };
            candidates.push((self.priority(unit, target), rank, entry.slot));
        });
        self.work += candidates.len() as u64 / 4;
        if !is_focused {
            self.keep_noticed(slot, &mut candidates);
        }
        let mut chosen = None;
        while let Some(best) = (0..candidates.len()).min_by_key(|&index| candidates[index]) {
            let target = usize::from(candidates.swap_remove(best).2);
            if self.sees(slot, target) {
                chosen = Some(target);
                break;
            }
        }
        self.candidates = candidates;
        chosen
    }

    /// The game goes through the enemies from west to east, and notices only so many of each class.
    fn keep_noticed(&mut self, slot: usize, candidates: &mut Vec<(Priority, i32, u16)>) {
        if candidates.len() <= MOST_NOTICED {
            return;
        }
        candidates.sort_unstable_by_key(|&(priority, _, target)| {
            (priority, self.units[usize::from(target)].bounds.left, target)
        });
        let mut noticed = 0;
        candidates.retain(|&(_, _, target)| {
            let is_noticed = noticed < MOST_NOTICED && self.sees(slot, target.into());
            noticed += usize::from(is_noticed);
            is_noticed
        });
    }

    /// A unit was hit. It and its neighbours go for the attacker, or it runs.
    pub(super) fn raise_alarm(&mut self, victim: usize, attacker: usize) {
        if self.side_of(&self.units[victim]).enemies & self.units[attacker].side() == 0 {
            return;
        }
        self.reveal(attacker, victim);
        if self.units[victim].next_call > self.frame && self.units[victim].life > 0 {
            return;
        }
        self.units[victim].next_call = self.frame + CALL_INTERVAL;
        let unit = &self.units[victim];
        // A blow brings up whatever is burrowed, but for those who fight from there.
        if unit.states.contains(States::BURROWED)
            && unit.kind.can_burrow()
            && unit.kind != UnitType::ZERG_LURKER
            && unit.kind != UnitType::VULTURE_SPIDER_MINE
        {
            self.toggle_burrow(victim);
        }
        let unit = &self.units[victim];
        let mut helpers = std::mem::take(&mut self.nearby);
        helpers.clear();
        self.fighters.each(dot(unit.position).grown(CALL_REACH), unit.side(), |entry| helpers.push(entry.slot.into()));
        self.work += helpers.len() as u64 / 4;
        for &helper in &helpers {
            if !self.answer(helper, attacker) && helper == victim {
                self.flee(victim, attacker);
            }
        }
        self.nearby = helpers;
    }

    /// Returns whether the unit is one that can fight this attacker.
    fn answer(&mut self, slot: usize, attacker: usize) -> bool {
        let unit = &self.units[slot];
        let enemy = &self.units[attacker];
        let is_own_master = matches!(unit.order, Order::Idle | Order::AttackMove(_) | Order::Patrol(..));
        if unit.profile.is_worker || unit.launcher.is_some() || !self.can_attack(unit, enemy) {
            return false;
        }
        if !is_own_master || !unit.is_mobile() || unit.target == Some(enemy.id) {
            return true;
        }
        if let Some(current) = unit.target.and_then(|target| self.unit(target)) {
            let (old, new) = (self.priority(unit, current), self.priority(unit, enemy));
            let is_nearer = gap(unit.bounds, enemy.bounds) < gap(unit.bounds, current.bounds);
            let ends_chase = new == Priority::HitsBack && is_nearer && !self.is_in_range(unit, current);
            if new >= old && !ends_chase {
                return true;
            }
        }
        if !self.sees(slot, attacker) {
            return false;
        }
        self.units[slot].target = Some(self.units[attacker].id);
        self.rouse(slot, self.frame + 2);
        true
    }

    fn flee(&mut self, slot: usize, attacker: usize) {
        let unit = &self.units[slot];
        if unit.is_idle() && unit.is_mobile() && unit.launcher.is_none() && unit.kind != UnitType::TERRAN_MEDIC {
            let away = Heading::between(self.units[attacker].position, unit.position);
            self.order(unit.id, Order::Move(away.ahead(unit.position, FLIGHT)));
        }
    }
}

/// Buildings and whatever hovers do not.
fn sets_off_mines(unit: &Unit) -> bool {
    let hovers = unit.profile.is_worker
        || matches!(unit.kind, UnitType::TERRAN_VULTURE | UnitType::JIM_RAYNOR_VULTURE | UnitType::VULTURE_SPIDER_MINE)
        || matches!(
            unit.kind,
            UnitType::PROTOSS_ARCHON | UnitType::PROTOSS_DARK_ARCHON | UnitType::TASSADAR_ZERATUL_ARCHON
        );
    unit.kind.is(UnitTraits::MEN) && !hovers
}
