//! Carriers and their Interceptors, Reavers and their Scarabs.

use star_edit_chk::UnitType;

use super::{Battle, THOUGHT};
use crate::geometry::{Heading, distance, gap, nearest_in};
use crate::unit::States;

/// A Scarab bursts once it is this near its target, and fizzles after this many frames.
pub(super) const SCARAB_BURST: i32 = 10;
const SCARAB_FRAMES: u32 = 90;
/// The frames that a Scarab takes to come out.
const SCARAB_START: u32 = 14;
/// Interceptors give up a target that is this far from their Carrier.
const LEASH: i32 = 384;
/// How far an Interceptor flies past its target.
const SWEEP: i32 = 128;
const DOCKING: i32 = 32;

impl Battle {
    /// Sends an Interceptor or a Scarab at a target, if one is in the hangar.
    pub(super) fn launch(&mut self, slot: usize, target: usize) {
        let unit = &self.units[slot];
        let (Some((kind, _)), Some(arm)) = (unit.profile.hangar, unit.profile.arms[0]) else { return };
        if unit.stowed == 0 {
            return;
        }
        let (launcher, heading) = (unit.id, unit.heading);
        let is_scarab = kind == UnitType::PROTOSS_SCARAB;
        let Some(id) = self.add(kind, unit.owner, unit.position) else { return };
        let target = self.units[target].id;
        let unit = &mut self.units[slot];
        unit.stowed -= 1;
        unit.launched += u8::from(!is_scarab);
        unit.weapon_ready = self.frame + if is_scarab { arm.period_x10 / 10 } else { THOUGHT };
        let states = unit.states & States::HALLUCINATION;
        let launched = &mut self.units[id.index()];
        launched.states |= states;
        launched.launcher = Some(launcher);
        launched.target = Some(target);
        launched.heading = heading;
        launched.next_thought = self.frame + if is_scarab { SCARAB_START } else { THOUGHT };
    }

    /// A thought of an Interceptor or a Scarab.
    pub(super) fn fly_sortie(&mut self, slot: usize) {
        if self.units[slot].kind == UnitType::PROTOSS_SCARAB {
            self.guide_scarab(slot);
        } else {
            self.guide_interceptor(slot);
        }
    }

    fn guide_scarab(&mut self, slot: usize) {
        let scarab = &self.units[slot];
        let id = scarab.id;
        let target =
            scarab.target.and_then(|target| self.unit(target)).filter(|_| self.frame <= scarab.born + SCARAB_FRAMES);
        let (Some(target), Some(arm)) = (target, scarab.profile.arms[0]) else { return self.remove(id) };
        if gap(scarab.bounds, target.bounds) > SCARAB_BURST {
            self.chase(slot, target.id.index());
            self.units[slot].next_thought = self.frame + 3;
            return;
        }
        // The target is at the rim of the inner ring, so most of the splash falls in front of it.
        let edge = nearest_in(target.bounds, scarab.position);
        let spot = Heading::between(edge, scarab.position).ahead(edge, arm.attack.radii[0].into());
        self.burst(self.strike(slot, arm), None, spot, false);
        self.remove(id);
    }

    fn guide_interceptor(&mut self, slot: usize) {
        let unit = &self.units[slot];
        let Some(carrier) = unit.launcher.and_then(|launcher| self.unit(launcher)) else { return self.remove(unit.id) };
        let is_worn = unit.shields < unit.profile.shields / 4;
        let target = carrier.target.and_then(|target| self.unit(target));
        let target = target.filter(|target| !is_worn && gap(carrier.bounds, target.bounds) <= LEASH);
        let Some(target) = target else {
            let (home, carrier) = (carrier.position, carrier.id.index());
            if distance(unit.position, home) <= DOCKING {
                self.remove(unit.id);
                self.units[carrier].stowed += 1;
            } else {
                self.units[slot].walk.waypoint = Some(home);
            }
            return;
        };
        let (spot, target) = (target.position, target.id.index());
        if unit.weapon_ready > self.frame {
            // It sweeps past its target, and comes round again for the next shot.
            if unit.walk.waypoint.is_none_or(|waypoint| distance(unit.position, waypoint) < DOCKING) {
                let turn = Heading::between(unit.position, spot).turned(self.random.within(48));
                self.units[slot].walk.waypoint = Some(nearest_in(self.field.bounds(), turn.ahead(spot, SWEEP)));
            }
            self.units[slot].next_thought = self.units[slot].next_thought.min(self.units[slot].weapon_ready);
        } else if self.is_in_range(unit, &self.units[target]) {
            self.attack(slot, target);
        } else {
            self.units[slot].walk.waypoint = Some(spot);
            self.units[slot].next_thought = self.frame + 2;
        }
    }
}
