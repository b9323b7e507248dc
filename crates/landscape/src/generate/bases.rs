//! Mineral lines and start locations.

use star_edit_chk::{
    IntoBytes, PlacedUnit, Player, Point, Rect, Scenario, SlotType, TILE, Tag, UnitFields, UnitStates, UnitType,
};
use star_edit_terrain::{Direction, Object, ResourceLine, Terrain};

use super::claims::{Claims, Need};
use crate::lattice::Grid;
use crate::spot::Spot;
use crate::{Cause, LandError};

const MINERALS: u32 = 1500;
const GAS: u32 = 5000;
/// No mineral field is set back farther than this many pixels from its town hall.
const FARTHEST_FIELD: u32 = 236;
/// The least share of the 24 by 18 tiles around a town hall that can be built on.
const LEAST_BUILDABLE: f64 = 0.6;

/// Where a node's town hall stands.
pub(super) fn hall(claims: &Claims<'_>, node: usize) -> Point {
    UnitType::START_LOCATION.snap_to_grid(claims.hearts[node].pixel())
}

/// The corners behind the mineral lines on the ordinary ground. Minerals look placed with care when cliffs or water
/// stand behind them, and are then not open to attack from all sides.
pub(super) fn backdrops(claims: &mut Claims<'_>) -> Grid<bool> {
    let plan = claims.plan;
    let mut backdrops = Grid::new(claims.lattice, false);
    for (index, node) in plan.nodes.iter().enumerate() {
        // In a large region the yard is far from the rim.
        if node.has_base && plan.is_ground(index) && node.radius <= 20.0 {
            let side = Spot::step(quiet_sides(claims, index)[0]).unit();
            claims.back_onto_scenery(index, side).into_iter().for_each(|corner| backdrops[corner] = true);
        }
    }
    backdrops
}

/// Adds the resources of every base to the terrain.
pub(super) fn add_resources(claims: &Claims<'_>, terrain: &mut Terrain) -> Result<(), LandError> {
    let plan = claims.plan;
    for (index, node) in plan.nodes.iter().enumerate().filter(|(_, node)| node.has_base) {
        let hall = hall(claims, index);
        let line = if plan.homes.contains(&index) { ResourceLine::default() } else { ResourceLine::new(7, 1) };
        let has_room = terrain.supports(UnitType::START_LOCATION, hall).is_ok()
            && terrain.survey(Rect::centered(hall, 24 * TILE, 18 * TILE)).buildable >= LEAST_BUILDABLE;
        let found =
            quiet_sides(claims, index).into_iter().find_map(|side| terrain.resource_line(hall, line.on_side(side)));
        let Some(resources) = found.filter(|_| has_room) else {
            return Err(plan.error(node.wish, Cause::NoRoomForBase));
        };
        let mut resources: Vec<Object> =
            resources.into_iter().map(|(unit, position)| Object::new(unit, Player::PLAYER_12, position)).collect();
        stagger(&mut resources, hall, terrain);
        resources.into_iter().for_each(|resource| terrain.add_object(resource));
    }
    Ok(())
}

/// Sets every other mineral field one tile back where there is room, as mappers do. A straight line looks stamped.
fn stagger(resources: &mut [Object], hall: Point, terrain: &Terrain) {
    for index in 0..resources.len() {
        let Object { unit, owner, position, .. } = resources[index];
        let across = position.x - hall.x;
        let down = position.y - hall.y;
        // A field is two tiles wide and one high.
        let (place_in_line, back) = if across.abs() > 5 * TILE {
            (position.y / TILE, position.offset(across.signum() * TILE, 0))
        } else {
            (position.x / (2 * TILE), position.offset(0, down.signum() * TILE))
        };
        let moved = Object::new(unit, owner, back);
        let is_in_the_way = |other: &Object| other.position != position && other.bounds().overlaps(moved.bounds());
        if unit.is_mineral_field()
            && place_in_line % 2 == 1
            && back.distance(hall) <= FARTHEST_FIELD
            && terrain.fits(unit, back).is_ok()
            && !resources.iter().any(is_in_the_way)
        {
            resources[index] = moved;
        }
    }
}

/// The sides of a town hall, beginning with those farthest from the lanes that lead to it.
fn quiet_sides(claims: &Claims<'_>, node: usize) -> [Direction; 8] {
    let heart = claims.hearts[node];
    let lanes = claims.lattice.around(heart, 8).filter(|&(corner, _)| claims.grid[corner].need == Need::Lane);
    let mut headings: Vec<Spot> = lanes.map(|(corner, _)| (Spot::of(corner) - Spot::of(heart)).unit()).collect();
    headings.push((claims.plan.size * 0.5 - Spot::of(heart)).unit());
    let traffic = |side: Direction| {
        let toward = Spot::step(side).unit();
        let nearness = |heading: &Spot| (heading.dot(toward) + 1.0) * (heading.dot(toward) + 1.0);
        // A line to the north or south is twice as long, so its outer fields are far from the hall.
        let length = if toward.x == 0.0 { 0.5 } else { 0.0 };
        headings.iter().map(nearness).sum::<f32>() / headings.len() as f32 + length
    };
    let mut sides = Direction::ALL;
    sides.sort_by(|&a, &b| traffic(a).total_cmp(&traffic(b)));
    sides
}

/// Replaces the units of a blank scenario, and gives each home a player: the first human, the others computers.
pub(super) fn write_units(scenario: &mut Scenario<'_>, homes: &[Point], resources: &[Object]) {
    let starts = (0..).zip(homes).map(|(player, &at)| Object::new(UnitType::START_LOCATION, Player(player), at));
    let mut units = Vec::new();
    for (serial, object) in (1..).zip(starts.chain(resources.iter().copied())) {
        let mut unit = PlacedUnit::default();
        unit.serial.set(serial);
        unit.x.set(object.position.x as u16);
        unit.y.set(object.position.y as u16);
        unit.unit_type.set(object.unit.0);
        unit.properties.owner = object.owner.0;
        if object.unit.is_resource() {
            unit.properties.valid_states.set(UnitStates::INVINCIBLE.bits());
            unit.properties.valid_fields.set((UnitFields::HIT_POINTS | UnitFields::RESOURCES).bits());
            unit.properties.hit_points = 100;
            unit.properties.resources.set(if object.unit.is_mineral_field() { MINERALS } else { GAS });
        }
        units.push(unit);
    }
    *scenario.section_mut(Tag::UNIT) = units.as_bytes().to_vec();

    for player in 2..homes.len() {
        scenario.section_mut(Tag::OWNR)[player] = SlotType::COMPUTER.0;
        scenario.section_mut(Tag::IOWN)[player] = SlotType::COMPUTER.0;
        scenario.section_mut(Tag::FORC)[player] = 1;
    }
    if homes.len() < 2 {
        scenario.section_mut(Tag::OWNR)[1] = SlotType::INACTIVE.0;
        scenario.section_mut(Tag::IOWN)[1] = SlotType::INACTIVE.0;
    }
}
