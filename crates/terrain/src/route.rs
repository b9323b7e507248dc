//! Routes over the ground, and the narrow points on them.

use star_edit_chk::Point;

use crate::Ground;
use crate::geometry::distance;
use crate::graph::Search;
use crate::grid::{BitGrid, CELL, Cell, TILE, cell_of, line};

/// A passage is narrow up to this width in pixels.
const NARROW: i32 = 10 * TILE;
/// Narrow points closer together than this along a route count as one.
const NARROW_SPACING: u32 = 10 * TILE as u32;
/// The directions in which a passage is measured.
const CHORDS: [(i32, i32); 8] = [(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (-1, 2), (-1, 1), (-2, 1)];

/// A way over the ground, within a few percent of the shortest. The game's own pathfinder may choose another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    points: Vec<Point>,
    /// Pixels from the start to each point.
    marks: Vec<u32>,
}

/// A place where a route squeezes between two walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Narrow {
    /// The middle of the passage.
    pub center: Point,
    /// From wall to wall, in pixels.
    pub width: u32,
    /// Pixels from the start of the route.
    pub distance: u32,
    /// Whether the route changes level here.
    pub ramp: bool,
}

impl Route {
    fn through(points: Vec<Point>) -> Route {
        let mut total = 0.0;
        let mut marks = vec![0];
        for leg in points.windows(2) {
            total += distance(leg[0], leg[1]);
            marks.push(total.round() as u32);
        }
        Route { points, marks }
    }

    /// The corners, from start to end, joined by straight lines. There is at least one.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The ground distance in pixels.
    pub fn length(&self) -> u32 {
        self.marks[self.marks.len() - 1]
    }

    /// The point this many pixels from the start, or the end if the route is shorter.
    pub fn point_after(&self, pixels: u32) -> Point {
        let leg = self.marks.partition_point(|&mark| mark <= pixels) - 1;
        let (from, Some(to)) = (self.points[leg], self.points.get(leg + 1)) else { return self.points[leg] };
        let (done, length) = ((pixels - self.marks[leg]) as i32, (self.marks[leg + 1] - self.marks[leg]) as i32);
        Point { x: from.x + (to.x - from.x) * done / length, y: from.y + (to.y - from.y) * done / length }
    }

    /// The point part of the way along: 0.0 is the start and 1.0 the end.
    pub fn point_at(&self, fraction: f64) -> Point {
        self.point_after((f64::from(self.length()) * fraction).round() as u32)
    }
}

/// Drops the stops that a straight line can skip. Each stop of `path` is in clear line of the next.
fn pull_taut(free: &BitGrid, path: &[Cell]) -> Vec<Cell> {
    let mut taut = vec![path[0]];
    let mut anchor = 0;
    while anchor + 1 < path.len() {
        let visible = |ahead: usize| ahead == 1 || free.is_clear_line(path[anchor], path[anchor + ahead]);
        // Come nearer in big steps until a stop is in sight, then bisect for where the sight ends.
        let (mut seen, mut hidden) = (path.len() - 1 - anchor, path.len() - anchor);
        while !visible(seen) {
            (seen, hidden) = (seen - 1 - seen / 8, seen);
        }
        while seen + 1 < hidden {
            let middle = seen.midpoint(hidden);
            if visible(middle) { seen = middle } else { hidden = middle }
        }
        anchor += seen;
        taut.push(path[anchor]);
    }
    taut
}

/// Every cell along the path, from its end to its start.
fn retraced(path: &[Cell]) -> Vec<Cell> {
    let onward = path.windows(2).flat_map(|leg| line(leg[0], leg[1]).skip(1));
    let mut cells: Vec<Cell> = std::iter::once(path[0]).chain(onward).collect();
    cells.reverse();
    cells
}

impl Ground<'_> {
    /// A route between two points, if they are [connected](Self::connected). Its ends are the nearest spots where the
    /// walker can stand.
    pub fn route(&self, from: Point, to: Point) -> Option<Route> {
        let from = self.footing(from)?;
        self.route_by(&mut self.graph().search([from]), from, to)
    }

    pub(crate) fn route_by(&self, search: &mut Search<'_>, from: Cell, to: Point) -> Option<Route> {
        let (free, to) = (self.free(), self.footing(to)?);
        if self.areas().at(from) != self.areas().at(to) {
            return None;
        }
        let mut corners = pull_taut(free, &search.path(free, from, to)?);
        // That pass can turn only at the middles of tiles and overshoots corners. One back and one forth cut them.
        for _ in 0..2 {
            corners = pull_taut(free, &retraced(&corners));
        }
        Some(Route::through(corners.into_iter().map(|cell| self.center_of(cell)).collect()))
    }

    /// The passages of at most ten tiles' width on a route, in the order in which they are met. Only terrain makes a
    /// wall, and a lone rock or tree does not.
    pub fn narrows(&self, route: &Route) -> Vec<Narrow> {
        let mut measured: Vec<Narrow> =
            (0..route.length()).step_by(2 * CELL as usize).filter_map(|pixels| self.passage(route, pixels)).collect();
        measured.sort_by_key(|narrow| narrow.width);
        let mut kept = std::collections::BTreeMap::new();
        for narrow in measured {
            let nearby = narrow.distance.saturating_sub(NARROW_SPACING)..narrow.distance + NARROW_SPACING;
            if kept.range(nearby).next().is_none() {
                kept.insert(narrow.distance, narrow);
            }
        }
        kept.into_values().collect()
    }

    /// The shortest line from wall to wall that the route crosses at this distance, if it is narrow.
    fn passage(&self, route: &Route, pixels: u32) -> Option<Narrow> {
        let open = self.terrain().open_ground();
        let around = |reach: u32| (route.point_after(pixels.saturating_sub(reach)), route.point_after(pixels + reach));
        let (here, (behind, ahead)) = (route.point_after(pixels), around(2 * TILE as u32));
        let wall = |dx: i32, dy: i32| {
            let (from, reach) = (cell_of(here), NARROW / CELL);
            let (x, y) = line(from, (from.0 + dx * reach, from.1 + dy * reach)).find(|&cell| !open.get(cell))?;
            Some(Point { x: x * CELL + CELL / 2, y: y * CELL + CELL / 2 })
        };
        let crossed = |&(dx, dy): &(i32, i32)| {
            let side = |point: Point| (point.x - here.x) * dy - (point.y - here.y) * dx;
            let least = TILE * dx.abs().max(dy.abs());
            side(behind).signum() != side(ahead).signum() && side(behind).abs().min(side(ahead).abs()) >= least
        };
        let chords = CHORDS.into_iter().filter(crossed).filter_map(|(dx, dy)| Some((wall(dx, dy)?, wall(-dx, -dy)?)));
        let (width, a, b) = chords.map(|(a, b)| (distance(a, b) as i32 - CELL, a, b)).min_by_key(|chord| chord.0)?;
        let level = |point| self.terrain().tile_at(point).map(|tile| tile.level());
        let (before, after) = around(5 * TILE as u32);
        let middle = Point { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
        (1..=NARROW).contains(&width).then(|| Narrow {
            center: if self.connected(middle, here) { middle } else { here },
            width: width as u32,
            distance: pixels,
            ramp: level(before) != level(after),
        })
    }
}
