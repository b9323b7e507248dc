//! Formations, and the short ways to ask for room.

use star_edit_chk::{Point, Rect, UnitType};

use crate::fit::RESOURCE_GAP;
use crate::grid::{BitGrid, CELL, TILE};
use crate::ground::Ground;
use crate::object::Shape;
use crate::placement::Placement;
use crate::terrain::Terrain;

/// The largest group that room is looked for: all the units that the classic game can hold.
pub const MAX_GROUP: usize = star_edit_chk::MAX_UNITS;

/// Positions for `count` units side by side around `center`, from the middle outwards, with no regard for the ground.
/// Buildings stand on the grid, a tile apart. At most [`MAX_GROUP`] positions are given.
pub fn formation(unit: UnitType, count: usize, center: Point) -> Vec<Point> {
    let shape = Shape::of(unit);
    let center = shape.snapped(center);
    lattice(shape, count.min(MAX_GROUP)).into_iter().map(|step| center.offset(step.x, step.y)).collect()
}

/// The `count` points nearest to 0, 0 of a lattice on which units of this shape do not touch.
pub(crate) fn lattice(shape: Shape, count: usize) -> Vec<Point> {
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
    /// Positions for `count` units of one type, as near to `near` as the ground allows; each [fits](Terrain::fits).
    /// This is [`find_room`](Self::find_room) for a request with no further wishes.
    pub fn room_for(&self, unit: UnitType, count: usize, near: Point) -> Option<Vec<Point>> {
        self.find_room(&Placement::new(unit, count, near))
    }

    /// The centre of the nearest box of this size, by ground distance, that is walkable throughout and has no building,
    /// resource or unit in it.
    pub fn clearing(&self, width: i32, height: i32, near: Point) -> Option<Point> {
        let is_clear = |&spot: &Point| self.terrain().is_vacant(Rect::centered(spot, width.max(1), height.max(1)));
        self.spots_from(near).find(is_clear)
    }
}

impl Terrain {
    pub(crate) fn is_vacant(&self, rect: Rect) -> bool {
        self.walk.all(rect) && !self.occupied().any(rect)
    }

    pub(crate) fn is_start(&self, at: Point) -> bool {
        self.starts().iter().any(|&(_, start)| start == at)
    }

    /// The cells that are too near to a resource for a town hall.
    pub(crate) fn mining_grounds(&self) -> BitGrid {
        let mut grid = BitGrid::new(self.walk.width, self.walk.height);
        for object in self.objects().iter().filter(|object| crate::bases::is_worth_mining(object)) {
            grid.fill(Shape::of(object.unit).footprint(object.position).grown(RESOURCE_GAP), true);
        }
        grid
    }
}
