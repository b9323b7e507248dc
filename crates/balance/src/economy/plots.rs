//! Where a building goes.

use star_edit_chk::{Point, TILE, UnitType, creep_reaches, pylon_reaches};
use star_edit_playtest::Controls;
use star_edit_terrain::Walker;

use crate::view::View;

/// How many tiles from where it is wanted a building may stand.
const REACH: i32 = 22;
/// The room left round a building, for the largest unit to pass.
const LANE: i32 = 44;
/// Buildings keep this far from resources, out of the workers' way.
const MINING_ROOM: i32 = 4 * TILE;

/// The nearest plot to `near` that leaves a lane round the building, has power or creep, and is out of the enemy's reach.
pub(super) fn find(controls: &Controls<'_, '_>, view: &View, kind: UnitType, near: Point) -> Option<Point> {
    let terrain = controls.game().terrain_at_start();
    let ground = terrain.ground(Walker::default());
    let area = ground.area_at(near);
    let has_add_on =
        matches!(kind, UnitType::TERRAN_FACTORY | UnitType::TERRAN_STARPORT | UnitType::TERRAN_SCIENCE_FACILITY);
    let is_supplied = |at: Point| {
        let mut own = view.own.iter().filter(|piece| piece.is_finished);
        if kind.needs_power() {
            own.any(|pylon| pylon.kind == UnitType::PROTOSS_PYLON && pylon_reaches(pylon.position, at))
        } else {
            !kind.needs_creep() || own.any(|source| source.kind.spreads_creep() && creep_reaches(source.position, at))
        }
    };
    let suits = |&at: &Point, lane: i32| {
        let mut room = kind.footprint_at(at);
        if has_add_on {
            room.right += 2 * TILE;
        }
        let around = room.grown(lane);
        terrain.supports(kind, at).is_ok()
            && controls.battle().is_vacant(room)
            && view.own.iter().all(|piece| !piece.is_building || !piece.kind.bounds_at(piece.position).overlaps(around))
            && view
                .resources
                .iter()
                .all(|field| !field.kind.bounds_at(field.position).overlaps(room.grown(lane + MINING_ROOM - LANE)))
            && is_supplied(at)
            && ground.area_at(at) == area
            && [
                (around.left, around.top),
                (around.right, around.top),
                (around.left, around.bottom),
                (around.right, around.bottom),
            ]
            .into_iter()
            .filter(|&(x, y)| terrain.is_walkable(Point::new(x, y)))
            .count()
                >= 3
            && view.danger(at, 9 * TILE) == 0
    };
    let rings = (0..=REACH).flat_map(|ring| {
        let rows = (-ring..=ring).flat_map(move |step| [(step, -ring), (step, ring), (-ring, step), (ring, step)]);
        rows.map(|(x, y)| kind.snap_to_grid(near.offset(x * TILE, y * TILE)))
    });
    // In a cramped base, a lane for infantry has to do.
    [LANE, LANE / 2].into_iter().find_map(|lane| rings.clone().find(|at| suits(at, lane)))
}
