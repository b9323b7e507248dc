use star_edit_chk::{IntoBytes, Named, Player, Point, Rect, Scenario, Sprite, Tag, Tileset, UnitType};
use star_edit_terrain::{Kind, Terrain, Tile, Walker};

use crate::support::{add, drawn, flat, tile, valley};

#[test]
fn every_tileset_has_open_ground_and_knows_where_its_table_ends() {
    for &tileset in Tileset::all() {
        let terrain = Terrain::new(&Scenario::blank(tileset, 64, 64).unwrap());
        let plain = terrain.tile_at(tile(20, 20)).unwrap();
        assert_eq!((plain.kind(), plain.walk_mask()), (Kind::Ground, 0xFFFF), "{tileset}");
        assert_eq!(plain.is_buildable(), tileset != Tileset::INSTALLATION, "{tileset}");
        assert_eq!(Tile::of(tileset, 0).kind(), Kind::Empty);
        assert_eq!(Tile::of(tileset, 0x7FF0).kind(), Kind::Unknown);
    }
}

#[test]
fn the_creep_bit_is_not_part_of_a_tile_id() {
    assert_eq!(Tile::of(Tileset::JUNGLE, 0x8041).name(), "High Dirt");
}

#[test]
fn walk_cells_count_from_the_top_left_of_a_tile() {
    let terrain = Terrain::from_tiles(Tileset::JUNGLE, 1, 3, [22480]);
    let open: Vec<_> = (0..16)
        .map(|cell| (cell % 4, cell / 4))
        .filter(|&(x, y)| terrain.is_walkable(Point::new(x * 8, y * 8)))
        .collect();
    assert_eq!(open, [(0, 0), (1, 0), (0, 1)]);
}

#[test]
fn the_bottom_edge_is_closed() {
    let terrain = Terrain::new(&Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap());
    let open = |column, row| terrain.is_walkable(tile(column, row));
    assert_eq!(
        [open(30, 63), open(4, 62), open(5, 62), open(58, 62), open(59, 62), open(0, 61)],
        [false, false, true, true, false, true]
    );
    assert!(!terrain.tile_at(tile(30, 63)).unwrap().is_buildable());
}

#[test]
fn a_survey_sums_up_the_part_of_a_box_that_is_on_the_map() {
    let survey = drawn(1, &["..^~?", "..^~?"]).survey(Rect::new(-500, -500, 160, 64));
    assert_eq!((survey.walkable, survey.buildable, survey.unknown_tiles), (0.6, 0.6, 2));
    assert_eq!((survey.levels, survey.terrain), (vec![0, 1], Some("Dirt")));
    assert_eq!(flat(8).survey(Rect::new(900, 0, 999, 99)).terrain, None);
}

#[test]
fn a_plateau_is_reached_only_by_a_ramp() {
    let terrain = valley();
    let ground = terrain.ground(Walker::default());
    let starts = |at| ground.area_at(at).map(|area| ground.starts_in(area));
    assert_eq!(starts(tile(2, 2)), Some(vec![Player(0), Player(1)]));
    assert_eq!(starts(tile(58, 32)), Some(vec![]));
    assert_eq!(starts(tile(35, 5)), None);
    assert_eq!(starts(Point::new(-1, 5)), None);
}

#[test]
fn a_gap_of_one_tile_takes_a_dragoon_but_no_ultralisk() {
    let terrain = drawn(1, &["...#...", ".......", "...#..."]);
    let passes = |unit| terrain.ground(Walker::of(unit)).connected(tile(1, 1), tile(5, 1));
    assert!(passes(UnitType::PROTOSS_DRAGOON) && !passes(UnitType::ZERG_ULTRALISK));
}

#[test]
fn obstacles_count_only_when_asked_for_and_while_they_are_there() {
    let mut terrain = drawn(1, &[".....##.....", "............", ".....##....."]);
    let passes = |terrain: &Terrain, walker| terrain.ground(walker).connected(tile(1, 1), tile(10, 1));
    let careful = Walker::default().with_obstacles();
    add(&mut terrain, UnitType::ZERG_ULTRALISK, Point::new(192, 48));
    assert!(passes(&terrain, careful), "a unit can step aside");
    add(&mut terrain, UnitType::MINERAL_FIELD_TYPE_1, Point::new(192, 48));
    assert!(passes(&terrain, Walker::default()) && !passes(&terrain, careful));
    terrain.retain_objects(|object| !object.is_obstacle());
    assert!(passes(&terrain, careful));
}

#[test]
fn a_start_under_its_town_hall_still_reaches_the_map() {
    let mut terrain = valley();
    add(&mut terrain, UnitType::TERRAN_COMMAND_CENTER, Point::new(256, 240));
    assert!(terrain.ground(Walker::default().with_obstacles()).connected(Point::new(256, 240), tile(30, 30)));
}

#[test]
fn a_door_placed_as_a_sprite_is_an_obstacle_until_it_is_disabled() {
    for (flags, closed) in [(0x2000, Some(true)), (0xA000, Some(false)), (0x1000, None)] {
        let mut scenario = Scenario::blank(Tileset::INSTALLATION, 64, 64).unwrap();
        let door = Sprite { id: 205.into(), x: 500.into(), y: 500.into(), flags: flags.into(), ..Sprite::default() };
        scenario.section_mut(Tag::THG2).extend(door.as_bytes());
        let terrain = Terrain::new(&scenario);
        assert_eq!(terrain.objects().get(2).map(|door| door.is_obstacle()), closed);
    }
}

#[test]
fn a_box_across_a_cliff_touches_both_areas() {
    let terrain = valley();
    let ground = terrain.ground(Walker::default());
    let (low, high) = (ground.area_at(tile(45, 32)).unwrap(), ground.area_at(tile(58, 32)).unwrap());
    assert_eq!(ground.areas_touching(Rect::new(1535, 1000, 1665, 1040)), [low, high]);
    assert_eq!(ground.areas_touching(Rect::new(1536, 1000, 1664, 1040)), []);
}

#[test]
fn on_open_ground_a_route_is_a_straight_line() {
    let terrain = flat(64);
    let route = terrain.ground(Walker::sized(16)).route(Point::new(96, 96), Point::new(1296, 592)).unwrap();
    assert_eq!((route.points().len(), route.length()), (2, 1298));
    assert_eq!([0.0, 0.5, 1.0, 7.0].map(|share| route.point_at(share).x), [96, 696, 1296, 1296]);
    assert_eq!(terrain.ground(Walker::sized(16)).narrows(&route), []);
}

#[test]
fn a_route_goes_down_the_ramp_and_round_the_lake() {
    let terrain = valley();
    let ground = terrain.ground(Walker::sized(16));
    let route = ground.route(Point::new(256, 240), Point::new(1792, 240)).unwrap();
    // By the corners of the ramp and the lake: 272 + 136 + 786 + 272 + 736.
    assert!((2190..2260).contains(&route.length()), "{route:?}");
    let ramp = ground.narrows(&route)[0];
    assert_eq!((ramp.width, ramp.ramp, ramp.center.x), (128, true, 192));
    assert_eq!(ground.route(tile(2, 2), tile(58, 32)), None);
}

#[test]
fn the_farthest_spot_is_by_walking_and_has_room() {
    let terrain = valley();
    let ground = terrain.ground(Walker::default());
    let far = ground.farthest_from(&[Point::new(1792, 240)]).unwrap();
    assert!(far.x < 512 && far.y < 128, "the back of the plateau, not {far:?}");
    assert_eq!(terrain.survey(Rect::new(far.x - 80, far.y - 80, far.x + 80, far.y + 80)).walkable, 1.0);
    assert_eq!(ground.farthest_from(&[]), None);
}

#[test]
fn the_overview_tells_of_starts_routes_and_plateaus() {
    let text = valley().overview().join("\n");
    for fact in ["P1 at (256, 240) in the north-west, level 1", "P2 68 tiles, narrowest 128 px", "no start reaches: 1"]
    {
        assert!(text.contains(fact), "{fact} is missing from:\n{text}");
    }
}

#[test]
fn threads_can_share_one_terrain() {
    let terrain = valley();
    let length = || terrain.ground(Walker::default()).route(tile(2, 2), tile(60, 2)).unwrap().length();
    std::thread::scope(|scope| assert_eq!(scope.spawn(length).join().unwrap(), length()));
}

#[test]
fn a_tile_section_may_end_early_and_in_half_a_tile() {
    let mut scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap();
    scenario.section_mut(Tag::MTXM).truncate(2 * 66 + 1);
    let terrain = Terrain::new(&scenario);
    assert_eq!([1, 2, 3].map(|column| terrain.tile_at(tile(column, 1)).unwrap().name()), ["Dirt", "Dirt", "Empty"]);
}
