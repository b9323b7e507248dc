//! From the start of an attack to where its shots land.

use star_edit_chk::{Effect, Player, Point, UnitType};

use super::Battle;
use crate::geometry::{Heading, distance, dot, gap, nearest_in};
use crate::grid::{EVERYONE, Players};
use crate::profile::Arm;
use crate::unit::{States, UnitId};

/// No shot is longer than this in the air or in the making.
const LONGEST_DELAY: usize = 64;
/// A unit can shoot at what is this many 256ths of a circle off its heading.
const ATTACK_ARC: i32 = 16;
/// A ground unit stands for this many frames after its shot.
const FOLLOW_THROUGH: u32 = 7;
/// Of 256 shots, so many miss on level ground and uphill.
const MISSES: u32 = 1;
const MISSES_UPHILL: u32 = 120;
const MISS_FALLS_SHORT: i32 = 30;
const FLAME_BURSTS: [i32; 3] = [24, 52, 80];
const BOUNCE_REACH: i32 = 96;
const BOUNCE_FLIGHT: u32 = 6;
const LINE_LENGTH: i32 = 212;
const LINE_SPEED: i32 = 19;
const ROCKET_SCATTER: u16 = 55;
const ROCKET_INTERVAL: u32 = 10;
const SPORE_REACH: i32 = 64;
const SPORE_FRAMES: u32 = 1200;
const MOST_SPORES: u8 = 9;

/// Who struck, and with what.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strike {
    pub(super) shooter: UnitId,
    pub(super) owner: Player,
    pub(super) kind: UnitType,
    pub(super) arm: Arm,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// It has not left the shooter, and never will if that dies.
    WindUp,
    /// It follows its target, and lands on `spot` if that dies.
    Homing { from: Point, spot: Point, flyer: bool },
    /// It lands on a spot, whoever is there.
    Falling { spot: Point, flyer: bool },
    /// It hurts its target alone.
    Direct,
    /// It has bounced off `previous`, and will do so this many more times.
    Bouncing { previous: UnitId, more: u8 },
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    strike: Strike,
    target: UnitId,
    stage: Stage,
}

/// The shots that are due on each of the coming frames.
#[derive(Clone, Debug)]
pub(super) struct Shots(Vec<Vec<Shot>>);

impl Default for Shots {
    fn default() -> Shots {
        Shots(vec![Vec::new(); LONGEST_DELAY])
    }
}

impl Battle {
    /// Turns to a target that is in range, and begins an attack if the weapon is ready.
    pub(super) fn attack(&mut self, slot: usize, target: usize) {
        let frame = self.frame;
        let Some(&arm) = self.units[slot].arm_against(&self.units[target]) else { return };
        let bearing = Heading::between(self.units[slot].position, self.units[target].position);
        let unit = &mut self.units[slot];
        let turn = (unit.heading.turn_to(bearing).abs() - ATTACK_ARC).max(0) / unit.profile.turn;
        let has_turret = unit.kind.facts().is_some_and(|facts| facts.turret.is_some());
        unit.heading = bearing;
        if !has_turret && unit.carrier.is_none() && unit.launcher.is_none() {
            unit.weapon_ready = unit.weapon_ready.max(frame + turn as u32);
        }
        if unit.weapon_ready > frame {
            unit.next_thought = unit.next_thought.min(unit.weapon_ready);
            return;
        }
        if unit.profile.hangar.is_some() {
            return self.launch(slot, target);
        }
        let mut period_x10 = match unit.kind.stimmed() {
            Some((_, period_x10)) if unit.stim_until > frame => period_x10.into(),
            _ => arm.period_x10,
        };
        if unit.spores_until > frame {
            period_x10 += u32::from(unit.spores) * (period_x10 / 8).max(30);
        }
        // The period is a mean, and each attack varies by a frame or so around it.
        let period = ((period_x10 + self.random.below(30)) / 10).max(2) - 1;
        let windup = u32::from(if unit.is_firing { arm.attack.windup } else { arm.attack.first_windup });
        unit.weapon_ready = frame + period;
        unit.next_thought = unit.next_thought.min(unit.weapon_ready);
        if !unit.is_flying() {
            unit.busy_until = (frame + windup + FOLLOW_THROUGH).min(unit.weapon_ready);
        }
        unit.is_firing = true;
        let shot = Shot { strike: self.strike(slot, arm), target: self.units[target].id, stage: Stage::WindUp };
        if arm.attack.effect == Effect::SplashAir && arm.attack.hits > 1 {
            for rocket in 0..u32::from(arm.attack.hits) {
                self.schedule(shot, windup + rocket / 2 * ROCKET_INTERVAL);
            }
        } else {
            self.schedule(shot, windup);
        }
    }

    pub(super) fn strike(&self, slot: usize, arm: Arm) -> Strike {
        let unit = &self.units[slot];
        let damage = if unit.states.contains(States::HALLUCINATION) { 0 } else { arm.damage };
        // A Scarab is gone once it bursts, so its victims go for the Reaver.
        let scarab_launcher = unit.launcher.filter(|_| unit.kind == UnitType::PROTOSS_SCARAB);
        let shooter = scarab_launcher.unwrap_or(unit.id);
        let kind = unit.launcher.and_then(|launcher| self.unit(launcher)).map_or(unit.kind, |launcher| launcher.kind);
        Strike { shooter, owner: unit.owner, kind, arm: Arm { damage, ..arm } }
    }

    fn schedule(&mut self, shot: Shot, delay: u32) {
        self.shots.0[(self.frame + delay) as usize % LONGEST_DELAY].push(shot);
    }

    /// Shots land after every unit has had its turn, so that none gains by coming first.
    pub(super) fn land_shots(&mut self) {
        let now = self.frame as usize % LONGEST_DELAY;
        let mut index = 0;
        while let Some(&shot) = self.shots.0[now].get(index) {
            self.resolve(shot);
            index += 1;
        }
        self.work += index as u64;
        self.shots.0[now].clear();
    }

    fn resolve(&mut self, shot: Shot) {
        let target = self.slot(shot.target);
        match (shot.stage, target) {
            (Stage::WindUp, Some(target)) => self.release(shot, target),
            (Stage::Homing { from, .. }, Some(target)) => {
                let victim = &self.units[target];
                let edge = nearest_in(victim.bounds, from);
                let spot = Point::new(edge.x.midpoint(victim.position.x), edge.y.midpoint(victim.position.y));
                self.burst(shot.strike, Some(target), spot, victim.is_flying());
            }
            (Stage::Homing { spot, flyer, .. }, None) => self.burst(shot.strike, None, spot, flyer),
            (Stage::Falling { spot, flyer }, _) => self.splash(shot.strike, target, spot, flyer),
            (Stage::Direct, Some(target)) => self.hit(target, shot.strike, 1),
            (Stage::Bouncing { previous, more }, Some(target)) => {
                self.bounce(shot.strike, target, previous, more);
                self.hit(target, shot.strike, 1);
            }
            (_, None) => {}
        }
    }

    /// The shot leaves the shooter.
    fn release(&mut self, shot: Shot, target: usize) {
        let Some(shooter) = self.slot(shot.strike.shooter) else { return };
        let Arm { attack, range, .. } = shot.strike.arm;
        let (unit, victim) = (&self.units[shooter], &self.units[target]);
        let (from, spot, flyer) = (unit.position, victim.position, victim.is_flying());
        let bearing = Heading::between(from, spot);
        let (near, far) = (i32::from(attack.flight_near), i32::from(attack.flight_far));
        let flight = (near + (far - near) * gap(unit.bounds, victim.bounds).min(range) / range.max(1)) as u32;
        let is_uphill = !flyer && !unit.is_flying() && self.field.level(spot) > self.field.level(from);
        let misses = attack.can_miss && self.random.below(256) < if is_uphill { MISSES_UPHILL } else { MISSES };
        let falling = |spot| Shot { stage: Stage::Falling { spot, flyer }, ..shot };
        match attack.effect {
            _ if shot.strike.kind.is_suicidal() => {
                self.kill(shooter, None);
                let spot = if attack.effect == Effect::Single { spot } else { from };
                self.burst(shot.strike, Some(target), spot, flyer);
            }
            Effect::Flame => {
                for reach in FLAME_BURSTS {
                    self.schedule(falling(bearing.ahead(from, reach)), flight);
                }
            }
            Effect::Line => self.send_spines(shot, from, bearing),
            Effect::SplashAir if attack.hits > 1 => {
                let scatter = Point::new(self.random.within(ROCKET_SCATTER), self.random.within(ROCKET_SCATTER));
                self.schedule(falling(Point::new(spot.x + scatter.x, spot.y + scatter.y)), flight);
            }
            Effect::SplashAll | Effect::SplashEnemy if misses => {
                self.schedule(falling(bearing.ahead(spot, -MISS_FALLS_SHORT)), flight);
            }
            _ if misses => self.alarm(target, shot.strike),
            _ => self.schedule(Shot { stage: Stage::Homing { from, spot, flyer }, ..shot }, flight),
        }
    }

    /// A shot arrives at its target, or at the spot where that died.
    pub(super) fn burst(&mut self, strike: Strike, target: Option<usize>, spot: Point, flyer: bool) {
        match (strike.arm.attack.effect, target) {
            (Effect::SplashAll | Effect::SplashEnemy | Effect::SplashAir, _) => {
                self.splash(strike, target, spot, flyer)
            }
            (_, None) => {}
            (effect, Some(target)) => {
                match effect {
                    Effect::Bounce => self.bounce(strike, target, self.units[target].id, 2),
                    Effect::Acid => self.spread_spores(strike, spot),
                    _ => {}
                }
                for _ in 0..strike.arm.attack.hits {
                    self.hit(target, strike, 1);
                }
            }
        }
    }

    /// The vulnerable units of these owners within `reach` of a spot, in the air or on the ground.
    fn caught(&self, spot: Point, reach: i32, owners: Players, flyer: Option<bool>) -> Vec<usize> {
        let mut caught = Vec::new();
        self.fighters.each(dot(spot).grown(reach + 1), owners, |entry| {
            let unit = &self.units[usize::from(entry.slot)];
            let is_on_layer = flyer.is_none_or(|flyer| flyer == unit.is_flying());
            if is_on_layer && unit.is_vulnerable() && gap(dot(spot), entry.bounds) <= reach {
                caught.push(usize::from(entry.slot));
            }
        });
        caught
    }

    fn splash(&mut self, strike: Strike, target: Option<usize>, spot: Point, flyer: bool) {
        let attack = strike.arm.attack;
        let [inner, middle, outer] = attack.radii.map(i32::from);
        let owners = if attack.effect == Effect::SplashAll { EVERYONE } else { !(1 << strike.owner.0) };
        let caught = self.caught(spot, outer, owners, Some(flyer));
        let is_in_air = attack.effect == Effect::SplashAir;
        let in_full = match target.filter(|&target| gap(dot(spot), self.units[target].bounds) <= inner) {
            None if is_in_air => caught.get(self.random.below(caught.len() as u32) as usize).copied(),
            target => target,
        };
        for slot in caught {
            let unit = &self.units[slot];
            let gap = gap(dot(spot), unit.bounds);
            let divisor = match gap {
                _ if unit.id == strike.shooter => continue,
                _ if is_in_air && in_full == Some(slot) => 1,
                _ if is_in_air && target == Some(slot) => continue,
                _ if is_in_air && unit.kind == UnitType::PROTOSS_INTERCEPTOR => continue,
                _ if !is_in_air && gap <= inner => 1,
                _ if unit.states.contains(States::BURROWED) => continue,
                _ if gap <= middle => 2,
                _ => 4,
            };
            self.hit(slot, strike, divisor);
        }
    }

    fn bounce(&mut self, strike: Strike, from: usize, previous: UnitId, more: u8) {
        if more == 0 {
            return;
        }
        let (id, spot) = (self.units[from].id, self.units[from].position);
        let mut others = self.caught(spot, BOUNCE_REACH, self.sides[strike.owner.index()].enemies, None);
        others.retain(|&other| other != from && self.units[other].id != previous && !self.units[other].is_hidden());
        if let Some(next) = others.into_iter().min_by_key(|&other| distance(spot, self.units[other].position)) {
            let strike = Strike { arm: Arm { damage: strike.arm.damage / 3, ..strike.arm }, ..strike };
            let stage = Stage::Bouncing { previous: id, more: more - 1 };
            self.schedule(Shot { strike, target: self.units[next].id, stage }, BOUNCE_FLIGHT);
        }
    }

    fn send_spines(&mut self, shot: Shot, from: Point, bearing: Heading) {
        let reach = i32::from(shot.strike.arm.attack.radii[0]);
        let mut struck = Vec::new();
        for delay in 1..=LINE_LENGTH / LINE_SPEED {
            let spot = bearing.ahead(from, delay * LINE_SPEED);
            for slot in self.caught(spot, reach, !(1 << shot.strike.owner.0), Some(false)) {
                if !struck.contains(&slot) {
                    struck.push(slot);
                    self.schedule(Shot { target: self.units[slot].id, stage: Stage::Direct, ..shot }, delay as u32);
                }
            }
        }
    }

    fn spread_spores(&mut self, strike: Strike, spot: Point) {
        for slot in self.caught(spot, SPORE_REACH, !(1 << strike.owner.0), Some(true)) {
            let unit = &mut self.units[slot];
            unit.spores = if unit.spores_until > self.frame { MOST_SPORES.min(unit.spores + 1) } else { 1 };
            unit.spores_until = self.frame + SPORE_FRAMES;
        }
    }
}
