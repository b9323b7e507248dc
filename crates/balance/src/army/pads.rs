//! Walking round beacons and other spots that set something off.

use star_edit_battle::distance;
use star_edit_chk::{Point, Rect, TILE};
use star_edit_terrain::Terrain;

use crate::view::towards;

/// A unit's centre keeps this far from a pad, and turns at a corner that is a little farther.
const BERTH: i32 = TILE;
const CORNER: i32 = 2 * TILE + TILE / 2;

fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    (1..=distance(from, to) / 16).map(move |step| towards(from, to, 16 * step))
}

/// Where a walker should turn on its way to `to`, if the straight line comes too near to a pad and there is a way round.
pub(super) fn detour(terrain: &Terrain, pads: &[Rect], from: Point, to: Point) -> Option<Point> {
    let crosses = |pad: Rect, from: Point, to: Point| line(from, to).any(|point| pad.contains(point));
    let ahead = pads.iter().filter(|pad| !pad.grown(BERTH / 2).contains(from) && crosses(pad.grown(BERTH), from, to));
    let pad = *ahead.min_by_key(|pad| distance(from, pad.center()))?;
    let Rect { left, top, right, bottom } = pad.grown(CORNER);
    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| Point::new(x, y));
    let is_open = |&corner: &Point| {
        distance(from, corner) > TILE
            && !crosses(pad.grown(BERTH / 2), from, corner)
            && line(from, corner).all(|point| terrain.is_walkable(point))
    };
    let rest =
        |corner: Point| distance(corner, to) + if crosses(pad.grown(BERTH), corner, to) { pad.width() } else { 0 };
    corners.into_iter().filter(is_open).min_by_key(|&corner| distance(from, corner) / 2 + rest(corner))
}
