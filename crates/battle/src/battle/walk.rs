//! Walking and flying. Routes lead round the terrain and buildings; round each other, units feel their way.

use star_edit_chk::{Point, Rect, UnitType};

use super::Battle;
use super::hangar::SCARAB_BURST;
use crate::geometry::{FINE, Heading, distance, dot, gap, nearest_in};
use crate::grid::EVERYONE;
use crate::unit::{Unit, UnitId};

/// A unit that has come no nearer to its destination in this many frames takes a crowd there for having arrived.
const PATIENCE: u32 = 48;
/// The radius of that crowd, and how it grows in a second without progress.
const CROWD: i32 = 64;
const CROWD_GROWTH: i32 = 16;
pub(super) const LARGEST_CROWD: i32 = 384;
/// An eighth of a circle. Detours keep to the eight directions, so that boxes slide along each other.
const EIGHTH: i32 = 32;
/// No way is followed ahead for more than this many pixels.
const LONGEST_LOOK: i32 = 1 << 15;
/// How often a unit waits for one that walks ahead of it, before it goes round.
const MOST_WAITS: u8 = 3;
/// After this many steps along an edge, a unit pauses and starts afresh.
const LONGEST_DETOUR: u8 = 40;

/// What stops a step.
#[derive(Clone, Copy)]
enum Blocker {
    Terrain,
    Unit(usize),
}

impl Battle {
    /// Points a unit at its destination, and returns false once it is as near as it will get.
    pub(super) fn head_for(&mut self, slot: usize, to: Point) -> bool {
        let unit = &mut self.units[slot];
        let left = distance(unit.position, to);
        if left + 8 < unit.walk.nearest {
            unit.walk.nearest = left;
            unit.walk.nearest_at = self.frame;
        }
        let waited = self.frame - unit.walk.nearest_at;
        let crowd = (CROWD + (waited / 24) as i32 * CROWD_GROWTH).min(LARGEST_CROWD);
        let is_crowded_out = waited >= PATIENCE && left <= crowd && unit.walk.detour > 0;
        left > 4 && !is_crowded_out && self.steer(slot, to, dot(to))
    }

    /// Points a unit at another, and returns false if it can get no nearer.
    pub(super) fn chase(&mut self, slot: usize, target: usize) -> bool {
        let target = &self.units[target];
        let goal = if target.is_obstacle() { target.bounds.grown(28) } else { dot(target.position) };
        self.steer(slot, target.position, goal)
    }

    /// The point that lies so many pixels along a unit's way to `goal`, or the end of that way if it is shorter.
    pub fn point_ahead(&mut self, id: UnitId, goal: Point, pixels: i32) -> Option<Point> {
        let unit = self.unit(id)?;
        let is_flying = unit.is_flying();
        let size = unit.profile.cells;
        let goal = nearest_in(self.field.bounds(), goal);
        let mut point = unit.position;
        let mut left = pixels.min(LONGEST_LOOK);
        while left > 0 && point != goal {
            let next =
                if is_flying { Some(goal) } else { self.routes.waypoint(point, goal, dot(goal), size, self.frame) };
            let Some(next) = next else { break };
            let leg = distance(point, next);
            point = if leg > left { Heading::between(point, next).ahead(point, left) } else { next };
            left -= leg.max(8);
        }
        Some(point)
    }

    fn steer(&mut self, slot: usize, to: Point, goal: Rect) -> bool {
        let unit = &mut self.units[slot];
        let waypoint = match unit.is_flying() {
            true => Some(to),
            false => self.routes.waypoint(unit.position, to, goal, unit.profile.cells, self.frame),
        };
        let Some(waypoint) = waypoint else { return false };
        if unit.walk.waypoint.is_none() {
            let turn = unit.heading.turn_to(Heading::between(unit.position, waypoint)).abs() / unit.profile.turn;
            // A flyer never quite stops, so only walkers lose time in getting up to speed.
            let lag = if unit.is_flying() { 0 } else { unit.profile.start_lag };
            unit.busy_until = self.frame + lag + turn as u32;
            unit.walk.detour = 0;
        }
        unit.walk.waypoint = Some(waypoint);
        unit.is_firing = false;
        true
    }

    fn speed(&self, unit: &Unit) -> i32 {
        match unit.kind.stimmed() {
            Some((speed, _)) if unit.stim_until > self.frame => speed.into(),
            _ => unit.profile.speed,
        }
    }

    /// One frame's step towards the waypoint.
    pub(super) fn walk(&mut self, slot: usize) {
        let unit = &self.units[slot];
        let Some(waypoint) = unit.walk.waypoint else { return };
        if self.has_caught_up(unit) {
            self.units[slot].next_thought = self.frame + 1;
            return;
        }
        let speed = self.speed(unit);
        let left = distance(unit.position, waypoint) * FINE;
        let direct = Heading::between(unit.position, waypoint);
        if left <= speed {
            self.units[slot].next_thought = self.frame + 1;
        }
        let unit = &self.units[slot];
        if unit.is_flying() {
            return self.advance(slot, direct, speed.min(left));
        }
        if unit.walk.side != 0 {
            return self.follow_edge(slot, direct, speed);
        }
        match self.blocker(unit, direct, speed.min(left)) {
            None => {
                self.units[slot].walk.waits = 0;
                self.advance(slot, direct, speed.min(left));
            }
            Some(blocker) => self.meet(slot, blocker, direct, speed),
        }
    }

    fn has_caught_up(&self, unit: &Unit) -> bool {
        let Some(target) = unit.target.and_then(|target| self.unit(target)) else { return false };
        match unit.kind {
            UnitType::PROTOSS_INTERCEPTOR => false,
            UnitType::PROTOSS_SCARAB => gap(unit.bounds, target.bounds) <= SCARAB_BURST,
            _ => self.is_in_range(unit, target),
        }
    }

    fn blocker(&self, unit: &Unit, heading: Heading, length: i32) -> Option<Blocker> {
        let exact = heading.ahead(unit.exact, length);
        let position = Point::new(exact.x >> 8, exact.y >> 8);
        if !self.field.clearance.admits(position, unit.profile.cells) {
            return Some(Blocker::Terrain);
        }
        let bounds = shifted(unit, position);
        // Units that already overlap, as placed ones may, pass through each other until they are apart.
        let body = self.bodies.find(bounds, EVERYONE, |entry| !entry.bounds.overlaps(unit.bounds));
        body.map(|entry| Blocker::Unit(entry.slot.into()))
    }

    /// The straight way is blocked: the unit closes up, waits, or begins a detour.
    fn meet(&mut self, slot: usize, blocker: Blocker, direct: Heading, speed: i32) {
        let unit = &self.units[slot];
        if matches!(blocker, Blocker::Unit(other) if unit.target == Some(self.units[other].id)) {
            let mut shorter = [speed / 2, speed / 4, FINE].into_iter();
            if let Some(length) = shorter.find(|&length| self.blocker(unit, direct, length).is_none()) {
                return self.advance(slot, direct, length);
            }
        }
        if let Blocker::Unit(other) = blocker {
            let other = &self.units[other];
            let is_leaving = other.walk.waypoint.is_some() && direct.turn_to(other.heading).abs() < 2 * EIGHTH;
            if is_leaving && unit.walk.waits < MOST_WAITS {
                let unit = &mut self.units[slot];
                unit.walk.waits += 1;
                unit.busy_until = self.frame + 2;
                return;
            }
        }
        let left = self.opening(unit, direct, -1, speed);
        let right = self.opening(unit, direct, 1, speed);
        let turn = |heading: Option<Heading>| heading.map_or(256, |heading| direct.turn_to(heading).abs());
        let mut side = if turn(left) < turn(right) { -1 } else { 1 };
        // Where both ways are about as open, it passes on the side to which it is already offset.
        if let Blocker::Unit(other) = blocker
            && (turn(left) - turn(right)).abs() < EIGHTH + EIGHTH / 4
        {
            let bearing = direct.turn_to(Heading::between(unit.position, self.units[other].position));
            side = if bearing > 0 { -1 } else { 1 };
        }
        // A detour that led nowhere is tried the other way round, now and then.
        if unit.walk.detour >= LONGEST_DETOUR && self.random.below(2) == 0 {
            side = -side;
        }
        let Some(heading) = (if side < 0 { left } else { right }) else { return self.give_way(slot) };
        let unit = &mut self.units[slot];
        unit.walk.side = side;
        unit.walk.detour = 1;
        unit.walk.waits = 0;
        self.advance(slot, heading, speed);
    }

    /// The first of the eight directions that is free, turning from `from` to one side.
    fn opening(&self, unit: &Unit, from: Heading, side: i8, speed: i32) -> Option<Heading> {
        let before = if side > 0 { from.0 } else { from.0.wrapping_add(EIGHTH as u8 - 1) };
        let before = Heading(before & !(EIGHTH as u8 - 1));
        let mut headings = (1..=6).map(|step| before.turned(step * EIGHTH * i32::from(side)));
        headings.find(|&heading| self.blocker(unit, heading, speed).is_none())
    }

    /// Keeps what is in the way at one hand, until the unit can turn straight to its waypoint again.
    fn follow_edge(&mut self, slot: usize, direct: Heading, speed: i32) {
        let unit = &self.units[slot];
        let side = unit.walk.side;
        let deviation = (direct.turn_to(unit.heading) * i32::from(side) + EIGHTH).rem_euclid(256) - EIGHTH;
        let may_turn_back = deviation <= 3 * EIGHTH;
        if may_turn_back && self.blocker(unit, direct, speed).is_none() {
            self.units[slot].walk.side = 0;
            return self.advance(slot, direct, speed);
        }
        let from = if may_turn_back { direct } else { unit.heading.turned(-3 * EIGHTH * i32::from(side)) };
        match self.opening(unit, from, side, speed).filter(|_| unit.walk.detour < LONGEST_DETOUR) {
            Some(heading) => {
                let turn = unit.heading.turn_to(heading).abs() / unit.profile.turn;
                self.units[slot].walk.detour += 1;
                self.units[slot].busy_until = self.frame + 1 + turn as u32;
                self.advance(slot, heading, speed);
            }
            None => self.give_way(slot),
        }
        self.work += 2;
    }

    /// A unit that is hemmed in stands still for a moment.
    fn give_way(&mut self, slot: usize) {
        let pause = 2 + self.random.below(24);
        let unit = &mut self.units[slot];
        unit.walk.side = 0;
        unit.walk.detour = unit.walk.detour.max(1);
        unit.busy_until = self.frame + pause;
    }

    fn advance(&mut self, slot: usize, heading: Heading, length: i32) {
        let unit = &mut self.units[slot];
        let entry = unit.entry();
        unit.heading = heading;
        unit.exact = heading.ahead(unit.exact, length);
        let position = nearest_in(self.field.bounds(), Point::new(unit.exact.x >> 8, unit.exact.y >> 8));
        unit.bounds = shifted(unit, position);
        unit.position = position;
        if unit.is_solid() {
            self.bodies.shift(entry, unit.bounds);
        }
        self.fighters.shift(entry, unit.bounds);
        if !unit.passengers.is_empty() {
            self.carry_passengers(slot);
        }
    }
}

/// The box that a unit would have at `position`.
fn shifted(unit: &Unit, position: Point) -> Rect {
    let dx = position.x - unit.position.x;
    let dy = position.y - unit.position.y;
    Rect::new(unit.bounds.left + dx, unit.bounds.top + dy, unit.bounds.right + dx, unit.bounds.bottom + dy)
}
