//! The way round cliffs and buildings.
//!
//! A route is an A* search that runs backwards from its goal, and stops once it has reached the unit that asked. It is
//! kept, and goes on for the next unit with that goal, so a wave of sixty costs little more than one walker.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::sync::Arc;

use star_edit_chk::{Point, Rect};

use crate::field::{CELL, Clearance, Field, NODE, corner};
use crate::geometry::{distance, ring};

const KEPT_ROUTES: usize = 40;
/// A route that knows nothing of the latest buildings serves for this many frames.
const STALE_AFTER: u32 = 360;
/// Narrower walkers are routed as this size, since nodes would let them through thin walls.
const SMALLEST: u8 = 3;
/// How many nodes ahead a walker looks for a straight line.
const LOOK_AHEAD: usize = 12;
/// How far from a goal that cannot be reached the nearest ground is looked for, in nodes.
const GOAL_REACH: i32 = 96;

const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
/// A way through buildings is taken only if the way round is 200 tiles longer. The walker then stops at the wall.
const BREACH: u32 = 400 * STRAIGHT;
/// Each step among buildings costs this many times more, so that a breach is made where the wall is thin.
const AMONG_BUILDINGS: u32 = 6;

const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const AT_GOAL: u8 = 8;
const SETTLED: u8 = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Purpose {
    /// In nodes.
    goal: Rect,
    size: u8,
    area: u32,
}

#[derive(Clone, Default)]
struct Route {
    purpose: Purpose,
    /// The node of the first walker that asked, towards which the search leans.
    aim: (i32, i32),
    /// Whether the goal is out of reach, so that the route ends on the nearest ground.
    falls_short: bool,
    made: u32,
    used: u32,
    /// One more than the cost to the goal; 0 where the search has not been.
    costs: Vec<u32>,
    /// The step by which the search came to each node, and whether that is final.
    came_by: Vec<u8>,
    /// Nodes to visit, by estimated total cost and then by the estimate of what is left.
    open: BinaryHeap<Reverse<u64>>,
}

impl Route {
    fn offer(&mut self, node: usize, (x, y): (i32, i32), cost: u32, step: u8) {
        if self.costs[node] != 0 && (self.costs[node] <= cost || self.came_by[node] & SETTLED != 0) {
            return;
        }
        self.costs[node] = cost;
        self.came_by[node] = step;
        let dx = x.abs_diff(self.aim.0);
        let dy = y.abs_diff(self.aim.1);
        let left = dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT);
        self.open.push(Reverse(u64::from(cost + left) << 32 | u64::from(left.min(4095)) << 20 | node as u64));
    }

    /// Searches until the way from `wanted` is known, and returns how many nodes that took.
    fn settle(&mut self, wanted: usize, ground: &Clearance, built: &Clearance) -> u64 {
        let size = self.purpose.size;
        let stride = ground.stride() as isize;
        let mut visited = 0;
        while self.came_by[wanted] & SETTLED == 0 {
            let Some(Reverse(entry)) = self.open.pop() else { break };
            let node = (entry & 0xF_FFFF) as usize;
            if self.came_by[node] & SETTLED != 0 {
                continue;
            }
            self.came_by[node] |= SETTLED;
            visited += 1;
            let (x, y) = ground.place_of(node);
            let beside = |dx: i32, dy: i32| node.wrapping_add_signed(dy as isize * stride + dx as isize);
            let is_open = |node: usize| built.nodes[node] >= size;
            for (step, (dx, dy)) in (0..).zip(STEPS) {
                let next = beside(dx, dy);
                let is_diagonal = dx != 0 && dy != 0;
                if ground.nodes[next] < size || (is_diagonal && !(is_open(beside(dx, 0)) && is_open(beside(0, dy)))) {
                    continue;
                }
                let length = if is_diagonal { DIAGONAL } else { STRAIGHT };
                let cost = match (is_open(node), is_open(next)) {
                    (_, true) => length,
                    (true, false) => BREACH,
                    (false, false) => length * AMONG_BUILDINGS,
                };
                self.offer(next, (x + dx, y + dy), self.costs[node] + cost, step);
            }
        }
        visited
    }

    /// The next node on the way from a settled one.
    fn after(&self, node: usize, stride: usize) -> Option<usize> {
        let &(dx, dy) = STEPS.get(usize::from(self.came_by[node] & !SETTLED))?;
        Some(node.wrapping_add_signed(-(dy as isize) * stride as isize - dx as isize))
    }
}

/// The buildings on a field, and the routes that have been asked for lately.
#[derive(Clone)]
pub(crate) struct Routes {
    field: Arc<Field>,
    /// How many obstacles touch each cell.
    obstacles: Vec<u8>,
    /// The room that the terrain and the obstacles leave.
    built: Clearance,
    changed: u32,
    kept: Vec<Route>,
    /// The nodes searched so far.
    pub(crate) work: u64,
}

impl Routes {
    pub(crate) fn new(field: Arc<Field>) -> Routes {
        let cells = field.bounds().right / CELL * (field.bounds().bottom / CELL);
        let built = field.clearance.clone();
        Routes { field, obstacles: vec![0; cells as usize], built, changed: 0, kept: Vec::new(), work: 0 }
    }

    /// Adds an obstacle for a `change` of 1, and takes it away for -1.
    pub(crate) fn obstruct(&mut self, rect: Rect, change: i8, frame: u32) {
        let map = self.field.bounds();
        let columns = rect.left.max(0) / CELL..(rect.right.min(map.right) + CELL - 1) / CELL;
        let rows = rect.top.max(0) / CELL..(rect.bottom.min(map.bottom) + CELL - 1) / CELL;
        let index = |x: i32, y: i32| (y * (map.right / CELL) + x) as usize;
        for y in rows.clone() {
            for x in columns.clone() {
                self.obstacles[index(x, y)] = self.obstacles[index(x, y)].wrapping_add_signed(change);
            }
        }
        self.built.measure(columns, rows, |x, y| self.obstacles[index(x, y)] == 0 && self.field.clearance.at(x, y) > 0);
        self.changed = frame;
    }

    /// Whether a walker can go straight from `from` towards `to` until it is inside `goal`.
    fn is_clear(&self, from: Point, to: Point, goal: Rect, size: u8) -> bool {
        let samples = (to.x - from.x).abs().max((to.y - from.y).abs()) / CELL + 1;
        let dx = ((to.x - from.x) << 8) / samples;
        let dy = ((to.y - from.y) << 8) / samples;
        // A walker may stand closer to a building than whole cells allow, so its first steps ask the terrain alone.
        (1..=samples)
            .map(|sample| (sample, Point::new(from.x + ((dx * sample) >> 8), from.y + ((dy * sample) >> 8))))
            .take_while(|&(_, point)| !goal.contains(point))
            .all(|(sample, point)| if sample <= 1 { &self.field.clearance } else { &self.built }.admits(point, size))
    }

    /// The node that a walker belongs to, clear of buildings if one nearby is.
    fn footing(&self, position: Point, size: u8) -> Option<usize> {
        let corner = corner(position, size);
        let nodes = (0..=2).flat_map(ring).map(|(dx, dy)| self.built.node(corner.x / NODE + dx, corner.y / NODE + dy));
        let open = nodes.clone().take(9).find(|&node| self.built.nodes[node] >= size);
        open.or_else(|| nodes.clone().find(|&node| self.field.clearance.nodes[node] >= size))
    }

    /// The number of the area in which a walker at `position` is, by terrain alone.
    pub(crate) fn area(&self, position: Point, size: u8) -> Option<u32> {
        let size = size.max(SMALLEST);
        Some(self.field.areas(size)[self.footing(position, size)?])
    }

    /// Where a walker should head next to come to `to`, for which it is enough to get inside `goal`. It is `None` if the
    /// walker is as near as it can get.
    pub(crate) fn waypoint(&mut self, from: Point, to: Point, goal: Rect, size: u8, frame: u32) -> Option<Point> {
        if self.is_clear(from, to, goal, size) {
            return Some(to);
        }
        let routed = size.max(SMALLEST);
        let Some(start) = self.footing(from, routed) else { return Some(to) };
        let area = self.field.areas(routed)[start];
        let index = self.route(Purpose { goal: nodes_under(goal, routed), size: routed, area }, start, frame);
        self.work += self.kept[index].settle(start, &self.field.clearance, &self.built);
        let route = &self.kept[index];
        if route.came_by[start] & SETTLED == 0 {
            return None;
        }
        let mut ahead = [start; LOOK_AHEAD];
        let mut last = start;
        for node in &mut ahead {
            last = route.after(last, self.built.stride()).unwrap_or(last);
            *node = last;
        }
        if ahead[0] == start {
            return if route.falls_short { None } else { Some(to) };
        }
        let spot = |step: usize| self.built.spot_in(ahead[step], routed);
        let mut farthest_first = [LOOK_AHEAD - 1, 7, 4, 2, 1].into_iter().map(spot);
        let in_sight = farthest_first.find(|&spot| self.is_clear(from, spot, Rect::default(), size));
        Some(in_sight.unwrap_or_else(|| spot(usize::from(distance(from, spot(0)) < CELL))))
    }

    /// The index of the route for this purpose, which is begun if there is none.
    fn route(&mut self, purpose: Purpose, start: usize, frame: u32) -> usize {
        let known = self.kept.iter().position(|route| route.purpose == purpose);
        if let Some(index) = known {
            let route = &mut self.kept[index];
            if route.made > self.changed || frame < route.made + STALE_AFTER {
                route.used = frame;
                return index;
            }
        }
        let oldest = (0..self.kept.len()).min_by_key(|&index| self.kept[index].used);
        let spare = oldest.filter(|&index| self.kept.len() == KEPT_ROUTES || self.kept[index].used + 48 < frame);
        let index = known.or(spare).unwrap_or_else(|| {
            self.kept.push(Route::default());
            self.kept.len() - 1
        });
        let ground = &self.field.clearance;
        let route = &mut self.kept[index];
        route.purpose = purpose;
        route.aim = ground.place_of(start);
        route.made = frame;
        route.used = frame;
        route.open.clear();
        route.costs.clear();
        route.costs.resize(ground.nodes.len(), 0);
        route.came_by.clear();
        route.came_by.resize(ground.nodes.len(), 0);
        self.work += ground.nodes.len() as u64 / 256;

        let areas = self.field.areas(purpose.size);
        let is_reachable = |&(x, y): &(i32, i32)| areas[ground.node(x, y)] == purpose.area;
        let goal = purpose.goal;
        let inside = (goal.top..goal.bottom).flat_map(|y| (goal.left..goal.right).map(move |x| (x, y)));
        for (x, y) in inside.filter(is_reachable) {
            route.offer(ground.node(x, y), (x, y), 1, AT_GOAL);
        }
        route.falls_short = route.open.is_empty();
        if route.falls_short {
            let center = goal.center();
            let mut around = (1..GOAL_REACH).flat_map(ring).map(|(dx, dy)| (center.x + dx, center.y + dy));
            if let Some((x, y)) = around.find(is_reachable) {
                route.offer(ground.node(x, y), (x, y), 1, AT_GOAL);
            }
        }
        index
    }
}

/// The nodes of the walkers whose centre is in `rect`, widened to whole tiles so that nearby goals share a route.
fn nodes_under(rect: Rect, size: u8) -> Rect {
    let first = corner(Point::new(rect.left, rect.top), size);
    let last = corner(Point::new(rect.right - 1, rect.bottom - 1), size);
    Rect::new((first.x / NODE) & !1, (first.y / NODE) & !1, ((last.x / NODE) | 1) + 1, ((last.y / NODE) | 1) + 1)
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").field("kept", &self.kept.len()).finish_non_exhaustive()
    }
}
