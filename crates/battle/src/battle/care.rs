//! Recovery, burning, healing and repair. Rates are in 256ths of a point a frame.

use star_edit_chk::{BURN_RATE, BURNING_PERCENT, Body, Race, UnitType};

use super::{Battle, THOUGHT};
use crate::geometry::{distance, gap};
use crate::unit::{Order, States, Unit, UnitId};

const REGENERATION: i32 = 4;
const SHIELD_RECHARGE: i32 = 7;
const ENERGY_RECHARGE: i32 = 8;
const CLOAK_DRAIN: i32 = 10;
const HEALING: i32 = 200;
/// Healing is applied for this many frames at a time.
const HEALING_FRAMES: u32 = 4;
const HEALING_GAP: i32 = 30;
const MEDIC_SEEK: i32 = 160;
const REPAIR_GAP: i32 = 12;

impl Battle {
    /// Applies what time has done to a unit since it was last looked at.
    pub(super) fn recover(&mut self, slot: usize) {
        let unit = &mut self.units[slot];
        let frames = (self.frame - unit.recovered_at).min(1 << 20) as i32;
        unit.recovered_at = self.frame;
        if unit.life < unit.profile.life {
            if unit.profile.body.contains(Body::REGENERATES) {
                unit.life = (unit.life + frames * REGENERATION).min(unit.profile.life);
            } else if is_burning(unit) {
                unit.life -= frames * BURN_RATE as i32;
            }
        }
        unit.shields = (unit.shields + frames * SHIELD_RECHARGE).min(unit.profile.shields);
        if unit.states.contains(States::CLOAKED) && !unit.kind.is_always_cloaked() {
            unit.energy = (unit.energy - frames * CLOAK_DRAIN).max(0);
            unit.states.set(States::CLOAKED, unit.energy > 0);
        } else {
            unit.energy = (unit.energy + frames * ENERGY_RECHARGE).min(unit.profile.energy);
        }
    }

    /// A thought of a Medic. Returns whether it has a patient.
    pub(super) fn heal(&mut self, slot: usize) -> bool {
        let medic = &self.units[slot];
        let is_patient = |unit: &Unit| {
            let is_flesh = unit.profile.body.contains(Body::ORGANIC) && !unit.profile.is_building && !unit.is_flying();
            let is_free = unit.tended_until <= self.frame || medic.target == Some(unit.id);
            unit.life < unit.profile.life && is_flesh && is_free && unit.id != medic.id && unit.carrier.is_none()
        };
        let can_walk = medic.is_mobile() && medic.order != Order::Hold;
        let is_at_hand = |unit: &&Unit| gap(medic.bounds, unit.bounds) <= HEALING_GAP;
        let mut patient = medic.target.and_then(|id| self.unit(id)).filter(|unit| is_patient(unit)).filter(is_at_hand);
        if patient.is_none() && medic.carrier.is_none() {
            let side = self.side_of(medic);
            let reach = if can_walk { MEDIC_SEEK } else { HEALING_GAP };
            self.fighters.each(medic.bounds.grown(reach), side.eyes & !side.enemies, |entry| {
                let unit = &self.units[usize::from(entry.slot)];
                let is_nearer =
                    |best: &Unit| distance(medic.position, unit.position) < distance(medic.position, best.position);
                if is_patient(unit) && patient.is_none_or(is_nearer) {
                    patient = Some(unit);
                }
            });
        }
        let patient = patient.map(|patient| (patient.id, is_at_hand(&patient)));
        let is_new = self.units[slot].target != patient.map(|(id, _)| id);
        self.units[slot].target = patient.map(|(id, _)| id);
        let Some((patient, is_at_hand)) = patient else { return false };
        if !is_at_hand {
            return self.chase(slot, patient.index());
        }
        self.units[slot].stop();
        if is_new {
            // She takes one thought to turn to a new patient.
            return true;
        }
        let wanted = self.units[patient.index()].profile.life - self.units[patient.index()].life;
        let healed = (HEALING_FRAMES as i32 * HEALING).min(wanted).min(self.units[slot].energy * 2);
        self.units[slot].energy -= healed / 2;
        self.units[slot].next_thought = self.frame + HEALING_FRAMES;
        self.units[patient.index()].life += healed;
        self.units[patient.index()].tended_until = self.frame + HEALING_FRAMES + 1;
        true
    }

    /// A thought of a unit that was told to repair another.
    pub(super) fn repair(&mut self, slot: usize, patient: UnitId) {
        let needs_it = |unit: &&Unit| {
            unit.life < unit.profile.life && unit.profile.body.contains(Body::MECHANICAL) && is_terran(unit)
        };
        let worker = &self.units[slot];
        let Some(patient) = self.unit(patient).filter(needs_it).filter(|_| worker.kind == UnitType::TERRAN_SCV) else {
            return self.finish_order(slot);
        };
        let is_at_hand = gap(worker.bounds, patient.bounds) <= REPAIR_GAP;
        let patient = patient.id;
        self.units[slot].target = Some(patient);
        if is_at_hand {
            self.units[slot].stop();
            let unit = &mut self.units[patient.index()];
            let restored =
                i64::from(unit.profile.life) * 9 * i64::from(THOUGHT) / 10 / i64::from(unit.profile.build_frames);
            unit.life = (i64::from(unit.life) + restored).min(unit.profile.life.into()) as i32;
        } else if !self.chase(slot, patient.index()) {
            self.finish_order(slot);
        }
    }
}

fn is_terran(unit: &Unit) -> bool {
    unit.kind.facts().is_some_and(|facts| facts.race == Race::TERRAN)
}

fn is_burning(unit: &Unit) -> bool {
    let is_low = i64::from(unit.life) * 100 / i64::from(unit.profile.life) <= BURNING_PERCENT.into();
    is_low && unit.kind.can_burn() && !unit.states.intersects(States::INVINCIBLE | States::UNFINISHED)
}
