use star_edit_chk::{Player, Point, Rect, UnitType};
use star_edit_terrain::{Direction, MAX_LINE_GEYSERS, MAX_LINE_MINERALS, Object, ResourceLine, Terrain, Walker};

use crate::support::{add, flat, tile, valley};

fn found_base(terrain: &mut Terrain, hall: Point, line: ResourceLine) -> Vec<(UnitType, Point)> {
    let resources = terrain.resource_line(hall, line).unwrap();
    for &(unit, at) in &resources {
        assert_eq!((terrain.fits(unit, at), unit.snap_to_grid(at)), (Ok(()), at));
        add(terrain, unit, at);
    }
    resources
}

#[test]
fn a_mineral_line_lies_on_its_side_just_outside_the_gap_and_is_found_as_a_base() {
    let hall = Point::new(512, 496);
    let keep_out = Rect::new(448 - 96, 448 - 96, 576 + 96, 544 + 96);
    for side in Direction::ALL {
        let mut terrain = flat(32);
        let resources = found_base(&mut terrain, hall, ResourceLine::default().on_side(side));
        assert!(resources.iter().all(|&(unit, at)| !unit.footprint_at(at).overlaps(keep_out)));
        let (x, y) = resources[..8].iter().fold((0, 0), |(x, y), (_, at)| (x + at.x, y + at.y));
        assert_eq!(Direction::between(hall, Point::new(x / 8, y / 8)), side);
        let bases: Vec<_> =
            terrain.bases().iter().map(|base| (base.hall, base.minerals.len(), base.geysers.len())).collect();
        assert_eq!(bases, [(hall, 8, 1)], "{side}");
    }
}

#[test]
fn the_largest_line_fits_on_every_side_and_a_larger_one_is_refused() {
    for side in Direction::ALL {
        let line = ResourceLine::new(MAX_LINE_MINERALS, MAX_LINE_GEYSERS).on_side(side);
        assert_eq!(found_base(&mut flat(32), tile(16, 16), line).len(), 18);
    }
    assert_eq!(flat(32).resource_line(tile(16, 16), ResourceLine::new(MAX_LINE_MINERALS + 1, 0)), None);
}

#[test]
fn a_line_turns_away_from_the_edge_unless_its_side_is_given() {
    let (terrain, hall) = (flat(32), Point::new(64, 496));
    assert!(terrain.resource_line(hall, ResourceLine::default()).is_some());
    assert_eq!(terrain.resource_line(hall, ResourceLine::default().on_side(Direction::West)), None);
}

#[test]
fn bases_are_ordered_by_the_walk_and_not_by_the_straight_line() {
    let mut terrain = valley();
    let (behind_cliff, by_ramp, unreachable) = (Point::new(832, 240), Point::new(352, 944), Point::new(1952, 1040));
    found_base(&mut terrain, behind_cliff, ResourceLine::new(6, 0).on_side(Direction::North));
    found_base(&mut terrain, by_ramp, ResourceLine::new(7, 1).on_side(Direction::West));
    found_base(&mut terrain, unreachable, ResourceLine::new(5, 0).on_side(Direction::West));
    assert_eq!(terrain.bases().len(), 5);
    let bases = terrain.ground(Walker::default()).bases_from(Point::new(256, 240));
    let order: Vec<_> = bases.iter().map(|(base, _)| (base.start, base.minerals.len())).collect();
    assert_eq!(order, [(Some(Player(0)), 0), (None, 7), (None, 6), (Some(Player(1)), 0)]);
}

#[test]
fn a_wall_of_nearly_empty_fields_is_no_base() {
    let mut terrain = flat(32);
    for row in 10..18 {
        let mut field = Object::new(UnitType::MINERAL_FIELD_TYPE_1, Player::PLAYER_12, Point::new(512, row * 32 + 16));
        field.resources = Some(8);
        terrain.add_object(field);
    }
    assert_eq!(terrain.bases(), []);
}

#[test]
fn room_for_a_new_base_is_found_from_a_lake() {
    let mut terrain = valley();
    let hall = terrain.ground(Walker::default()).room_for_base(ResourceLine::default(), tile(37, 10)).unwrap();
    found_base(&mut terrain, hall, ResourceLine::default());
    assert_eq!(terrain.fits(UnitType::ZERG_HATCHERY, hall), Ok(()));
}
