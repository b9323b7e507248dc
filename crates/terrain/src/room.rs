//! Finding room for units, buildings and locations.

use star_edit_chk::{Point, Race, Rect, UnitType};

use crate::fit::RESOURCE_GAP;
use crate::geometry::{centered, distance, grown, offset, overlap};
use crate::grid::{BitGrid, CELL, TILE, cell_of};
use crate::ground::Ground;
use crate::object::{Role, Shape};
use crate::terrain::Terrain;

/// The largest group that room is looked for: all the units that the classic game can hold.
pub const MAX_GROUP: usize = 1700;

/// Positions for `count` units side by side around `center`, from the middle outwards, with no regard for the ground.
/// Buildings stand on the grid, a tile apart. At most [`MAX_GROUP`] positions are given.
pub fn formation(unit: UnitType, count: usize, center: Point) -> Vec<Point> {
    let shape = Shape::of(unit);
    let center = shape.snapped(center);
    lattice(shape, count.min(MAX_GROUP)).into_iter().map(|step| offset(center, step.x, step.y)).collect()
}

/// The `count` points nearest to 0, 0 of a lattice on which units of this shape do not touch.
fn lattice(shape: Shape, count: usize) -> Vec<Point> {
    let (width, height) = shape.size();
    let gap = if shape.role.is_on_grid() { TILE } else { CELL };
    let reach = (count as i32).isqrt() + 1;
    let column = |x: i32| (-reach..=reach).map(move |y| Point { x: x * (width + gap), y: y * (height + gap) });
    let mut points: Vec<Point> = (-reach..=reach).flat_map(column).collect();
    points.sort_by_key(|point| (point.x * point.x + point.y * point.y, point.y.abs(), -point.x, -point.y));
    points.truncate(count);
    points
}

impl Ground<'_> {
    /// Positions for `count` units of one type, as near to `near` as the ground allows: each [fits](Terrain::fits), and
    /// all can be reached on foot from `near`, or from the ground nearest to it. `None` if there is no such room.
    ///
    /// Units stand together with no wall between them. A building takes `near` itself if it fits there; any other keeps a
    /// tile of walkable ground around it and stays out of mineral lines, so that it blocks no passage. Refineries go on
    /// the nearest geysers. Nothing is added to the terrain: see [`Terrain::add_object`].
    pub fn room_for(&self, unit: UnitType, count: usize, near: Point) -> Option<Vec<Point>> {
        let shape = Shape::of(unit);
        let found = match shape.role {
            _ if count == 0 || count > MAX_GROUP => Vec::new(),
            Role::Flyer => self.terrain().airspace(shape, count, near),
            Role::Refinery => self.geysers(count, near),
            role if role.is_on_grid() => self.plots(unit, count, near),
            _ => self.camp(shape, count, near)?,
        };
        (found.len() == count).then_some(found)
    }

    /// The centre of the nearest box of this size, by ground distance, that is walkable throughout and has no building,
    /// resource or unit in it.
    pub fn clearing(&self, width: i32, height: i32, near: Point) -> Option<Point> {
        self.spots_from(near).find(|&spot| self.terrain().is_vacant(centered(spot, width.max(1), height.max(1))))
    }

    fn camp(&self, shape: Shape, count: usize, near: Point) -> Option<Vec<Point>> {
        let terrain = self.terrain();
        // Half of the places around a centre may be lost to walls and other units.
        let steps = lattice(shape, if count == 1 { 1 } else { 2 * count + 4 });
        // A large group looks much the same from the next tile, and trying it is dear.
        let stride = 1 + count / 16;
        self.spots_from(near).step_by(stride).find_map(|center| {
            let mut group = Vec::new();
            for (tried, step) in steps.iter().enumerate() {
                let at = offset(center, step.x, step.y);
                if terrain.is_vacant(shape.footprint(at)) && terrain.walk.is_clear_line(cell_of(center), cell_of(at)) {
                    group.push(at);
                }
                if group.len() == count {
                    return Some(group);
                }
                if tried >= 3 * group.len() + 12 {
                    break;
                }
            }
            None
        })
    }

    fn plots(&self, unit: UnitType, count: usize, near: Point) -> Vec<Point> {
        let (terrain, shape) = (self.terrain(), Shape::of(unit));
        let mut taken = terrain.occupied().clone();
        let mining = terrain.mining_grounds();
        let mut found = Vec::new();
        let exact = shape.snapped(near);
        let creep_allows = |plot: Rect| is_zerg(unit) || !terrain.tiles_in(plot).any(|tile| tile.is_creep());
        let plot = shape.footprint(exact);
        let hall_too_close = shape.role == Role::TownHall && mining.any(plot) && !terrain.is_start(exact);
        if terrain.fits(unit, exact).is_ok() && creep_allows(plot) && !hall_too_close {
            taken.fill(plot, true);
            found.push(exact);
        }
        for base in terrain.bases().iter().filter(|_| !matches!(shape.role, Role::TownHall | Role::Start)) {
            taken.fill(Shape::of(UnitType::START_LOCATION).footprint(base.hall), true);
        }
        let mut spots = self.spots_from(near);
        while found.len() < count {
            let Some(at) = spots.next().map(|spot| shape.snapped(spot)) else { break };
            let (plot, yard) = (shape.footprint(at), grown(shape.footprint(at), TILE));
            let clear = !taken.any(yard) && !mining.any(plot) && terrain.walk.all(yard);
            if clear && terrain.supports_shape(shape, at).is_ok() && creep_allows(plot) {
                taken.fill(plot, true);
                found.push(at);
            }
        }
        found
    }

    fn geysers(&self, count: usize, near: Point) -> Vec<Point> {
        let objects = self.terrain().objects();
        let positions = |role| objects.iter().filter(move |object| Role::of(object.unit) == role).map(|it| it.position);
        let built: std::collections::BTreeSet<(i32, i32)> = positions(Role::Refinery).map(|at| (at.x, at.y)).collect();
        let area = self.nearest_ground(near, None).and_then(|start| self.area_at(start));
        let mut free: Vec<Point> =
            positions(Role::Geyser).filter(|&at| !built.contains(&(at.x, at.y)) && self.area_at(at) == area).collect();
        free.sort_by_key(|&at| (distance(at, near) as u32, at.x, at.y));
        free.dedup();
        free.truncate(count);
        free
    }
}

fn is_zerg(unit: UnitType) -> bool {
    unit.facts().is_some_and(|facts| facts.race == Race::ZERG)
}

impl Terrain {
    pub(crate) fn is_vacant(&self, rect: Rect) -> bool {
        self.walk.all(rect) && !self.occupied().any(rect)
    }

    fn is_start(&self, at: Point) -> bool {
        self.starts().iter().any(|&(_, start)| start == at)
    }

    /// The cells that are too near to a resource for a town hall.
    pub(crate) fn mining_grounds(&self) -> BitGrid {
        let mut grid = BitGrid::new(self.walk.width, self.walk.height);
        for object in self.objects().iter().filter(|object| crate::bases::is_worth_mining(object)) {
            grid.fill(grown(Shape::of(object.unit).footprint(object.position), RESOURCE_GAP), true);
        }
        grid
    }

    fn airspace(&self, shape: Shape, count: usize, near: Point) -> Vec<Point> {
        let (bounds, (width, height)) = (self.bounds(), shape.size());
        let center =
            Point { x: near.x.min(bounds.right - width).max(width), y: near.y.min(bounds.bottom - height).max(height) };
        // In a corner only a quarter of the lattice is on the map.
        let spots = lattice(shape, 4 * count + 4).into_iter().map(|step| offset(center, step.x, step.y));
        spots.filter(|&at| overlap(shape.footprint(at), bounds) == Some(shape.footprint(at))).take(count).collect()
    }
}
