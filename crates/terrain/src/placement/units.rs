//! Room for what does not stand on the grid of tiles: ground units, flyers and items.

use star_edit_chk::{Point, Rect};

use super::Room;
use crate::grid::{BitGrid, TILE, cell_of};
use crate::object::{Role, Shape};
use crate::room::{MAX_GROUP, lattice};
use crate::terrain::Terrain;

/// A group moves this far in order to stand in formation.
const FORMATION_WALK: u32 = 4 * TILE as u32;
/// A group spreads this far, and further if it is large, before any of it leaves the level.
const LEVEL_WALK: u32 = 14 * TILE as u32;

pub(super) fn camp(mut room: Room<'_>) -> Vec<Point> {
    if let Some(group) = in_formation(&room) {
        return group;
    }
    let mut group = Vec::new();
    let spread = room.request.count.isqrt() as u32 * TILE as u32;
    scatter(&mut room, &mut group, LEVEL_WALK + spread, true);
    scatter(&mut room, &mut group, u32::MAX, false);
    group
}

/// The whole group around the nearest centre that has room for it, with no wall between the centre and any of them.
fn in_formation(room: &Room<'_>) -> Option<Vec<Point>> {
    let count = room.request.count;
    // Half of the places around a centre may be lost to walls and other units.
    let steps = lattice(room.shape, if count == 1 { 1 } else { 2 * count + 4 });
    let centers = room.ground.walks_from(room.request.near).take_while(|&(_, walk)| walk <= FORMATION_WALK);
    for (center, _) in centers {
        let mut group = Vec::new();
        for (tried, step) in steps.iter().enumerate() {
            let at = center.offset(step.x, step.y);
            if room.is_free(room.shape.footprint(at))
                && room.is_on_level(at)
                && room.terrain.walk.is_clear_line(cell_of(center), cell_of(at))
            {
                group.push(at);
            }
            if group.len() == count {
                return Some(group);
            }
            if tried >= 3 * group.len() + 12 {
                break;
            }
        }
    }
    None
}

/// Adds units one at a time, each on the nearest free spot, until the group is whole or the walk gets too long.
fn scatter(room: &mut Room<'_>, group: &mut Vec<Point>, longest_walk: u32, keeps_level: bool) {
    for (at, walk) in room.ground.walks_from(room.request.near) {
        if group.len() == room.request.count || walk > longest_walk {
            break;
        }
        let body = room.shape.footprint(at);
        if room.is_free(body) && (!keeps_level || room.is_on_level(at)) {
            room.taken.fill(body, true);
            group.push(at);
        }
    }
}

/// Flyers take no room on the ground, but two on one spot look like one and cannot be told apart by a click.
pub(super) fn airspace(terrain: &Terrain, shape: Shape, count: usize, near: Point) -> Vec<Point> {
    let bounds = terrain.bounds();
    let (width, height) = shape.size();
    let center =
        Point::new(near.x.min(bounds.right - width).max(width), near.y.min(bounds.bottom - height).max(height));
    let mut taken = BitGrid::new(terrain.walk.width, terrain.walk.height);
    let mut others = 0;
    for flyer in terrain.objects().iter().filter(|object| Role::of(object.unit) == Role::Flyer) {
        taken.fill(flyer.bounds(), true);
        others += 1;
    }
    let is_free = |body: Rect| body.intersection(bounds) == Some(body) && !taken.any(body);
    // In a corner only a quarter of the lattice is on the map, and another flyer may cover several of its points.
    let steps = lattice(shape, 4 * (count + 4 * others.min(MAX_GROUP)) + 4);
    let spots = steps.into_iter().map(|step| center.offset(step.x, step.y));
    spots.filter(|&at| is_free(shape.footprint(at))).take(count).collect()
}
