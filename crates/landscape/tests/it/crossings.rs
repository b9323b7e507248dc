//! Ramps, bridges and doors cut into painted terrain.

use star_edit_chk::{Point, Scenario, Tileset};
use star_edit_landscape::{Brush, Canvas, Change, CrossingKind, Direction, PaintError, Shape};
use star_edit_terrain::Terrain;

use crate::faults::{first_fault, needs_remastered};
use crate::support::{at, blank, brush, is_joined, tank, tiles, written};

/// A map of one terrain with a shape of another, decorated all over.
fn painted(tileset: Tileset, outer: &str, inner: &str, shape: &Shape) -> Scenario<'static> {
    let scenario = blank(tileset, 64, 64);
    let mut canvas = Canvas::new(&scenario);
    canvas.paint(brush(tileset, outer), &tiles(0, 0, 64, 64)).unwrap();
    canvas.paint(brush(tileset, inner), shape).unwrap();
    canvas.decorate(&tiles(0, 0, 64, 64), 50).unwrap();
    written(&canvas, &scenario)
}

/// Makes a crossing, and checks that it joins what was apart.
fn cross(scenario: &Scenario<'static>, cut: impl Fn(&mut Canvas) -> Result<Change, PaintError>) -> Scenario<'static> {
    let mut canvas = Canvas::new(scenario).classic(true);
    let crossing = cut(&mut canvas).unwrap_or_else(|error| panic!("{}: {error}", scenario.tileset())).crossing.unwrap();
    let after = written(&canvas, scenario);
    let [a, b] = crossing.ends;
    assert!(!is_joined(scenario, a, b) && is_joined(&after, a, b), "{} {crossing:?}", scenario.tileset());
    assert_eq!(first_fault(&after), Ok(()));
    assert!(!needs_remastered(&after));
    after
}

fn plateau() -> Shape {
    Shape::Circle { center: at(32, 28), radius: 15 * 32 }
}

#[test]
fn every_cliff_takes_a_classic_ramp_on_three_sides() {
    let cliffs = [
        (0, "Dirt", "High Dirt"),
        (0, "Asphalt", "Structure"),
        (1, "Platform", "High Platform"),
        (1, "Low Platform", "Platform"),
        (1, "Platform", "Elevated Catwalk"),
        (2, "Substructure", "Floor"),
        (3, "Lava", "High Shale"),
        (4, "Jungle", "High Jungle"),
        (4, "Jungle", "Temple"),
        (4, "High Jungle", "High Temple"),
        (5, "Dirt", "High Dirt"),
        (5, "Sand Dunes", "Compound"),
        (6, "Snow", "High Snow"),
        (6, "Ice", "Snow"),
        (7, "Dirt", "High Dirt"),
        (7, "Sunken Ground", "Crushed Rock"),
    ];
    for (tileset, low, high) in cliffs {
        let scenario = painted(Tileset(tileset), low, high, &plateau());
        for near in [at(17, 30), at(32, 43), at(47, 30)] {
            cross(&scenario, |canvas| canvas.ramp(near, None));
        }
    }
}

#[test]
fn only_remastered_ramps_face_north() {
    let scenario = painted(Tileset::JUNGLE, "Dirt", "High Dirt", &plateau());
    let north = Some(Direction::North);
    assert_eq!(Canvas::new(&scenario).classic(true).ramp(at(32, 13), north), Err(PaintError::Facing(Direction::North)));
    let mut canvas = Canvas::new(&scenario);
    let crossing = canvas.ramp(at(40, 15), north).unwrap().crossing.unwrap();
    assert_eq!(crossing.facing, Direction::NorthEast);
    assert!(needs_remastered(&written(&canvas, &scenario)));

    let mut canvas = Canvas::new(&scenario);
    canvas.ramp(at(40, 41), None).unwrap();
    assert!(!needs_remastered(&written(&canvas, &scenario)), "an attested ramp is preferred");
}

#[test]
fn bridges_cross_rivers_of_any_direction() {
    let liquids = [(0, "Dirt", "Water"), (1, "Platform", "Space"), (4, "Jungle", "Water"), (5, "Dirt", "Tar")];
    for (tileset, ground, liquid) in liquids.into_iter().chain([(6, "Snow", "Water"), (7, "Dirt", "Water")]) {
        for (ends, width) in [([at(0, 32), at(64, 32)], 4), ([at(32, 0), at(32, 64)], 12), ([at(0, 0), at(64, 64)], 8)]
        {
            let river = Shape::Path { points: ends.to_vec(), width: width * 32 };
            cross(&painted(Tileset(tileset), ground, liquid, &river), |canvas| canvas.bridge(at(32, 32)));
        }
    }
}

#[test]
fn a_door_blocks_until_it_is_open() {
    let scenario = painted(Tileset::INSTALLATION, "Floor", "Roof", &tiles(0, 28, 64, 34));
    for is_open in [true, false] {
        let after = cross(&scenario, |canvas| canvas.door(at(32, 31), is_open));
        assert_eq!(Terrain::new(&after).ground(tank().with_obstacles()).connected(at(32, 10), at(32, 50)), is_open);
    }
}

#[test]
fn a_crossing_needs_something_to_cross() {
    let near = at(32, 32);
    let mut canvas = Canvas::new(&blank(Tileset::ASHWORLD, 64, 64));
    assert_eq!(canvas.ramp(near, None), Err(PaintError::NoRoom { kind: CrossingKind::Ramp, near }));
    assert!(matches!(canvas.bridge(near), Err(PaintError::NoSuchCrossing { .. })));
    assert!(matches!(canvas.door(near, true), Err(PaintError::NoSuchCrossing { .. })));
    assert_eq!(canvas.ramp(Point::new(i32::MIN, i32::MAX), None), Err(PaintError::OffMap));
    assert!(canvas.sections().is_empty());
}

#[test]
fn a_second_ramp_spares_the_first_and_a_stroke_reports_it() {
    let scenario = painted(Tileset::JUNGLE, "Dirt", "High Dirt", &plateau());
    let mut canvas = Canvas::new(&scenario);
    let first = canvas.ramp(at(32, 43), None).unwrap().crossing.unwrap();
    assert!(canvas.ramp(first.center, None).unwrap().crossings_removed.is_empty());
    let dirt = Brush::all(Tileset::JUNGLE).next().unwrap();
    let change = canvas.paint(dirt, &tiles(0, 0, 64, 64)).unwrap();
    assert_eq!((change.crossings_removed.len(), change.crossings_removed[0]), (2, first.center));
}
