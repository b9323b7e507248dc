use star_edit_chk::{Point, Rect, UnitType};
use star_edit_terrain::{MAX_GROUP, Misfit, Terrain, Walker, formation};

use crate::support::{MARINE, add, drawn, flat, tile, valley};

const BARRACKS: UnitType = UnitType::TERRAN_BARRACKS;

/// Places each in turn, so that they are also checked against each other.
fn assert_all_fit(terrain: &Terrain, unit: UnitType, spots: &[Point]) {
    let mut terrain = terrain.clone();
    for &at in spots {
        assert_eq!(terrain.fits(unit, at), Ok(()), "{unit} at {at:?}");
        add(&mut terrain, unit, at);
    }
}

#[test]
fn one_pixel_over_the_water_is_too_much() {
    let terrain = drawn(4, &[".~?"]);
    assert_eq!(terrain.fits(MARINE, Point::new(119, 64)), Ok(()));
    assert_eq!(terrain.fits(MARINE, Point::new(120, 64)), Err(Misfit::Unwalkable));
    assert_eq!(terrain.fits(MARINE, Point::new(7, 64)), Err(Misfit::OffMap));
    assert_eq!(terrain.fits(MARINE, Point::new(300, 64)), Err(Misfit::UnknownTile));
    assert_eq!(terrain.fits(UnitType::TERRAN_WRAITH, Point::new(200, 64)), Ok(()));
}

#[test]
fn a_ramp_takes_units_but_no_buildings() {
    let terrain = drawn(8, &["/"]);
    assert_eq!(terrain.fits(MARINE, Point::new(128, 112)), Ok(()));
    assert_eq!(terrain.fits(BARRACKS, Point::new(128, 112)), Err(Misfit::Unbuildable));
}

#[test]
fn only_a_refinery_may_stand_on_a_geyser() {
    let (mut terrain, at) = (flat(16), Point::new(256, 256));
    add(&mut terrain, UnitType::VESPENE_GEYSER, at);
    assert_eq!(terrain.fits(UnitType::ZERG_EXTRACTOR, at), Ok(()));
    assert_eq!(terrain.fits(MARINE, at).unwrap_err().to_string(), "it overlaps the Vespene Geyser at 256, 256");
    let ground = terrain.ground(Walker::default());
    assert_eq!(ground.room_for(UnitType::TERRAN_REFINERY, 1, tile(1, 1)), Some(vec![at]));
    assert_eq!(ground.room_for(UnitType::TERRAN_REFINERY, 2, tile(1, 1)), None);
}

#[test]
fn buildings_snap_to_whole_tiles_and_units_do_not() {
    let at = Point::new(1000, 1000);
    assert_eq!(BARRACKS.footprint_at(BARRACKS.snap_to_grid(at)), Rect::new(928, 960, 1056, 1056));
    assert_eq!(UnitType::MINERAL_FIELD_TYPE_2.snap_to_grid(at), Point::new(992, 1008));
    assert_eq!(MARINE.snap_to_grid(at), at);
}

#[test]
fn no_formation_overlaps_itself() {
    let terrain = flat(128);
    for unit in UnitType::types() {
        let spots = formation(unit, 9, Point::new(2048, 2048));
        assert_eq!(spots.len(), 9);
        assert_all_fit(&terrain, unit, &spots);
    }
}

#[test]
fn a_group_asked_for_in_a_lake_stands_together_on_the_shore() {
    let terrain = valley();
    let group = terrain.ground(Walker::default()).room_for(MARINE, 30, tile(33, 10)).unwrap();
    assert_all_fit(&terrain, MARINE, &group);
    assert!(group.len() == 30 && group.iter().all(|at| (800..1024).contains(&at.x)), "{group:?}");
}

#[test]
fn a_group_does_not_spill_over_a_cliff() {
    let terrain = drawn(1, &["^^^^#......"; 6]);
    let ground = terrain.ground(Walker::default());
    let group = ground.room_for(MARINE, 16, tile(3, 3)).unwrap();
    assert!(group.iter().all(|at| at.x < 128), "{group:?}");
    assert_eq!(ground.room_for(MARINE, 60, tile(3, 3)), None);
}

#[test]
fn buildings_leave_the_way_open() {
    let mut terrain = valley();
    let spots = terrain.ground(Walker::default()).room_for(BARRACKS, 8, tile(6, 17)).unwrap();
    assert_all_fit(&terrain, BARRACKS, &spots);
    spots.iter().for_each(|&at| add(&mut terrain, BARRACKS, at));
    assert_eq!(terrain.fits(UnitType::PROTOSS_NEXUS, Point::new(256, 240)), Ok(()), "the start is kept free");
    assert!(terrain.ground(Walker::of(UnitType::PROTOSS_DRAGOON).with_obstacles()).connected(tile(1, 1), tile(60, 2)));
}

#[test]
fn flyers_need_only_the_map() {
    let terrain = drawn(16, &["~"]);
    let ground = terrain.ground(Walker::default());
    assert_all_fit(
        &terrain,
        UnitType::ZERG_MUTALISK,
        &ground.room_for(UnitType::ZERG_MUTALISK, 12, tile(0, 0)).unwrap(),
    );
    assert_eq!(ground.room_for(MARINE, 1, tile(0, 0)), None);
}

#[test]
fn the_largest_group_fits_on_open_ground_and_one_more_is_refused() {
    let terrain = flat(128);
    let ground = terrain.ground(Walker::default());
    assert_eq!(ground.room_for(MARINE, MAX_GROUP, tile(64, 64)).map(|group| group.len()), Some(MAX_GROUP));
    assert_eq!(ground.room_for(MARINE, MAX_GROUP + 1, tile(64, 64)), None);
}

#[test]
fn a_clearing_is_walkable_throughout() {
    let terrain = valley();
    let ground = terrain.ground(Walker::default());
    let at = ground.clearing(256, 256, tile(6, 18)).unwrap();
    assert_eq!(terrain.survey(Rect::new(at.x - 128, at.y - 128, at.x + 128, at.y + 128)).walkable, 1.0);
    assert_eq!(ground.clearing(900, 900, tile(6, 18)), None);
}
