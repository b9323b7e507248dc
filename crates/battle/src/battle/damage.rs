//! What one blow does.

use star_edit_chk::UnitType;

use super::weapons::Strike;
use super::{Battle, Death, Killer, THOUGHT};
use crate::geometry::FINE;
use crate::unit::States;

/// No armour brings a blow below half a point.
const LEAST_DAMAGE: i32 = FINE / 2;

impl Battle {
    /// Deals one blow, divided for splash.
    pub(super) fn hit(&mut self, slot: usize, strike: Strike, divisor: i32) {
        if !self.units[slot].is_vulnerable() {
            return;
        }
        self.recover(slot);
        let unit = &mut self.units[slot];
        unit.last_hit = Some(self.frame);
        if strike.arm.damage > 0 {
            let mut damage = strike.arm.damage / divisor;
            if unit.states.contains(States::HALLUCINATION) {
                damage *= 2;
            }
            if unit.spores_until > self.frame {
                damage += i32::from(unit.spores) * FINE;
            }
            let mut absorbed = 0;
            if unit.shields >= FINE {
                damage = (damage - unit.profile.shield_armor).max(LEAST_DAMAGE);
                absorbed = damage.min(unit.shields);
                unit.shields -= absorbed;
            }
            let quarters = i32::from(strike.arm.attack.damage_type.quarters_against(unit.profile.size));
            let wound = (damage - absorbed - unit.profile.armor).max(0) / 4 * quarters;
            unit.life -= if absorbed == 0 { wound.max(LEAST_DAMAGE) } else { wound };
        }
        self.alarm(slot, strike);
        if self.units[slot].life <= 0 {
            self.kill(slot, Some(Killer { id: strike.shooter, kind: strike.kind, owner: strike.owner }));
        } else {
            self.rouse(slot, self.frame + THOUGHT);
        }
    }

    pub(super) fn alarm(&mut self, victim: usize, strike: Strike) {
        if let Some(shooter) = self.unit(strike.shooter) {
            // Those who are shot at from a Bunker go for the Bunker.
            self.raise_alarm(victim, shooter.carrier.unwrap_or(shooter.id).index());
        }
    }

    /// A Bunker's crew gets out unhurt, and a transport's passengers die with it.
    pub(super) fn kill(&mut self, slot: usize, killer: Option<Killer>) {
        if self.units[slot].kind != UnitType::TERRAN_BUNKER {
            for passenger in self.units[slot].passengers.clone() {
                self.kill(passenger.index(), killer);
            }
        }
        let unit = &self.units[slot];
        if unit.launcher.is_none() {
            let (id, kind, owner, position) = (unit.id, unit.kind, unit.owner, unit.position);
            self.deaths.push(Death { id, kind, owner, position, frame: self.frame, killer });
        }
        self.remove(self.units[slot].id);
    }
}
