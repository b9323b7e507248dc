//! Walking the finished tiles, to see that the description holds.

use star_edit_chk::{Point, Rect, TILE, UnitType};
use star_edit_terrain::{Area, Terrain, Walker};

use super::claims::Claims;
use super::gates::Gate;
use crate::canvas::siege_tank;
use crate::lattice::{Corner, Grid};
use crate::tables::Plain;
use crate::{Canvas, Cause, Crossing, LandError, LinkKind};

/// With every gate shut, each zone must hang together and be cut off from all others.
pub(super) fn zones(
    claims: &Claims<'_>,
    lines: &Grid<Option<Plain>>,
    gates: &[Gate],
    crossings: &[Option<Crossing>],
    canvas: &Canvas,
) -> Result<(), LandError> {
    let plan = claims.plan;
    let setting = plan.land.setting;
    let (tiles, ground) = canvas.layers();
    let mut shut = tiles.to_vec();
    let map = Rect::new(0, 0, i32::from(setting.width) * TILE, i32::from(setting.height) * TILE);
    let indices = |rect: Rect| {
        let rect = rect.intersection(map).unwrap_or_default();
        let columns = rect.left / TILE..rect.right / TILE;
        let starts = (rect.top / TILE..rect.bottom / TILE).map(|row| row * i32::from(setting.width));
        starts.flat_map(move |start| columns.clone().map(move |column| (start + column) as usize))
    };
    for crossing in crossings.iter().flatten() {
        indices(crossing.bounds).for_each(|index| shut[index] = ground[index]);
    }
    for corner in gates.iter().flat_map(|gate| gate.throat(claims)) {
        let jambs = claims.lattice.neighbours(corner).filter(|&next| lines[next].is_some());
        for plug in jambs.chain([corner]) {
            indices(Rect::centered(plug.pixel(), 4 * TILE, 2 * TILE)).for_each(|index| shut[index] = 0);
        }
    }

    let terrain = Terrain::from_tiles(setting.tileset, setting.width, setting.height, shut);
    let smallest = terrain.ground(Walker::of(UnitType::ZERG_ZERGLING));
    let mut seen: Vec<(Area, usize)> = Vec::new();
    for node in (0..plan.nodes.len()).filter(|&node| plan.is_walkable(node)) {
        let Some(area) = smallest.area_at(claims.hearts[node].pixel()) else {
            return Err(plan.error(plan.nodes[node].wish, Cause::NoRoomForLink));
        };
        let is_intruder = |&&(other_area, other): &&(Area, usize)| {
            other_area == area && plan.nodes[other].zone != plan.nodes[node].zone
        };
        if let Some(&(_, other)) = seen.iter().find(is_intruder) {
            return Err(plan.clash([node, other], Cause::BackDoor));
        }
        seen.push((area, node));
    }
    for edge in plan.edges.iter().filter(|edge| edge.kind == LinkKind::Open) {
        let [from, to] = edge.ends.map(|end| claims.hearts[end].pixel());
        if !terrain.ground(siege_tank()).connected(from, to) {
            return Err(plan.blocked(edge));
        }
    }
    Ok(())
}

/// With the minerals in place, a Siege Tank must get through each gate and along each link.
pub(super) fn ways(claims: &Claims<'_>, gates: &[Gate], canvas: &Canvas, terrain: &Terrain) -> Result<(), LandError> {
    let plan = claims.plan;
    let ground = terrain.ground(siege_tank().with_obstacles());
    let heart = |node: usize| -> Point { claims.hearts[node].pixel() };
    for gate in gates {
        let edge = &plan.edges[gate.edge];
        let exits = gate.exits.map(Corner::pixel);
        if !canvas.joins(exits) || !ground.connected(exits[0], heart(edge.ends[0])) {
            return Err(plan.blocked(edge));
        }
    }
    let mut ways = plan.edges.iter().filter(|edge| edge.kind != LinkKind::None);
    match ways.find(|edge| !ground.connected(heart(edge.ends[0]), heart(edge.ends[1]))) {
        Some(edge) => Err(plan.blocked(edge)),
        None => Ok(()),
    }
}
