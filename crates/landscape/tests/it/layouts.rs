//! The eight layouts, across tilesets, sizes, homes and seeds.

use star_edit_chk::{Point, TILE, Tileset};
use star_edit_landscape::{Cause, Home, Landscape, Layout, LinkKind, Role, Setting};
use star_edit_terrain::Terrain;

use crate::promises::{check, place, require};
use crate::support::{keep_for_checkers, sweep_length, tank};

const OUTDOORS: [u8; 7] = [0, 1, 3, 4, 5, 6, 7];

fn homes(roles: &[(Role, bool)]) -> Vec<Home> {
    (1..).zip(roles).map(|(number, &(role, base))| Home::new(format!("home {number}"), role, base)).collect()
}

/// A layout, setting and homes for each number. The homes are as many as the docs promise room for.
fn case(number: u64) -> (Layout, Setting, Vec<Home>) {
    const SIZES: [(u16, u16); 13] = [
        (64, 64),
        (96, 96),
        (128, 128),
        (64, 96),
        (96, 64),
        (128, 96),
        (64, 64),
        (96, 96),
        (70, 131),
        (256, 64),
        (64, 256),
        (192, 128),
        (256, 256),
    ];
    let layout = Layout::ALL[number as usize % 8];
    let tileset = if layout == Layout::Installation { 2 } else { OUTDOORS[number as usize % 7] };
    let (width, height) = SIZES[number as usize % 13];
    let mut setting = Setting::new(Tileset(tileset), width, height);
    setting.seed = number;
    let most = match width.min(height) {
        ..96 => 3,
        96..128 => 5,
        _ => 8,
    };
    let mut bits = number.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 8;
    let mut roll = |sides: u64| {
        bits /= 7;
        bits % sides
    };
    let mut roles = vec![(Role::Player, roll(3) > 0)];
    for _ in 0..roll(most) {
        roles.push(([Role::Enemy, Role::Enemy, Role::Ally, Role::Neutral][roll(4) as usize], roll(3) > 0));
    }
    if roles.len() > 2 && number.is_multiple_of(5) {
        roles[1] = roles[0];
    }
    (layout, setting, homes(&roles))
}

/// The tiles within 18 of a town hall that are on its level and can be built on.
fn building_room(terrain: &Terrain, hall: Point) -> usize {
    let level = terrain.tile_at(hall).unwrap().level();
    let square = (-18..=18).flat_map(|row| (-18..=18).map(move |column| hall.offset(column * TILE, row * TILE)));
    let tiles = square.filter(|&point| point.distance(hall) <= 18 * 32).filter_map(|point| terrain.tile_at(point));
    tiles.filter(|tile| tile.level() == level && tile.is_buildable()).count()
}

/// What every map promises, and what makes it one of its layout.
fn check_layout(layout: Layout, homes: &[Home], landscape: &Landscape) -> Result<(), String> {
    let terrain = check(landscape)?;
    let ground = terrain.ground(tank().with_obstacles());
    let start = landscape.homes[0];
    let exit = place(landscape, "exit").ok_or("there is no exit")?;
    let middle = place(landscape, "middle").ok_or("there is no middle")?;
    for &other in landscape.homes[1..].iter().chain([&exit, &middle]) {
        let is_right = ground.connected(start, other) == (layout != Layout::Islands);
        require(is_right, || format!("the way to {other:?} is wrong"))?;
    }
    for (home, &hall) in homes.iter().zip(&landscape.homes).filter(|(home, _)| home.base) {
        let room = building_room(&terrain, hall);
        require(layout == Layout::Installation || room >= 250, || format!("{} has {room} tiles", home.name))?;
    }

    let links = &landscape.land.links;
    let count = |kinds: &[LinkKind]| links.iter().filter(|link| kinds.contains(&link.kind)).count();
    let ways_into = |name: &str| links.iter().filter(|link| link.from == name || link.to == name).count();
    let is_human = |name: &str| homes.iter().any(|home| home.name == name && home.role == Role::Player);
    let level = |point: Point| terrain.tile_at(point).unwrap().level();
    let (width, height) = landscape.scenario.dimensions();
    let is_in_character = match layout {
        Layout::Highlands => {
            homes.iter().zip(&landscape.homes).all(|(home, &at)| level(at) > level(exit) && ways_into(&home.name) == 1)
        }
        Layout::River => count(&[LinkKind::Bridge, LinkKind::Ford]) >= 1,
        Layout::Canyon => place(landscape, "overlook 1").is_some_and(|overlook| level(overlook) > level(start)),
        Layout::Fortress => {
            (2..=3).contains(&links.iter().filter(|link| is_human(&link.from) != is_human(&link.to)).count())
        }
        Layout::Trail => ground.route(start, exit).unwrap().length() > 32 * u32::from(width.max(height)),
        Layout::Arena => ways_into("middle") > homes.len(),
        Layout::Installation => count(&[LinkKind::Door]) >= 1 && count(&[LinkKind::Ramp]) >= 1,
        _ => true,
    };
    require(is_in_character, || "it is out of character".into())
}

/// The first 56 cases hold every layout in every tileset.
#[test]
fn every_layout_is_made_in_every_tileset() {
    let mut failures = Vec::new();
    for number in 0..sweep_length(56) as u64 {
        let (layout, setting, homes) = case(number);
        let result = layout.generate(&setting, &homes).map_err(|error| error.to_string());
        if let Ok(landscape) = &result {
            keep_for_checkers(&format!("{number}-{layout}"), &landscape.scenario);
        }
        if let Err(fault) = result.and_then(|landscape| check_layout(layout, &homes, &landscape)) {
            let bases = homes.iter().filter(|home| home.base).count();
            failures.push(format!("{layout} {setting:?}, {} homes, {bases} bases: {fault}", homes.len()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn what_cannot_be_laid_out_is_refused_with_a_way_forward() {
    let crowd = homes(&[(Role::Enemy, true); 8]);
    let error = Layout::Islands.generate(&Setting::new(Tileset::JUNGLE, 64, 64), &crowd).unwrap_err();
    let &Cause::TooManyHomes { side, .. } = error.cause() else { panic!("{error}") };
    assert!(Layout::Islands.generate(&Setting::new(Tileset::JUNGLE, side, side), &crowd).is_ok());

    let cause = |layout: Layout, tileset, homes: &[Home]| {
        layout.generate(&Setting::new(tileset, 64, 64), homes).unwrap_err().cause().clone()
    };
    assert!(matches!(cause(Layout::River, Tileset::INSTALLATION, &crowd), Cause::LayoutTileset(..)));
    assert!(matches!(cause(Layout::River, Tileset::ICE, &[]), Cause::Count { .. }));
    assert!(matches!(cause(Layout::River, Tileset::ICE, &[crowd[0].clone(), crowd[0].clone()]), Cause::HomeName(_)));
}

#[test]
fn humans_start_nearer_to_each_other_than_to_the_enemy() {
    let homes = homes(&[(Role::Player, true), (Role::Enemy, true), (Role::Player, true), (Role::Player, true)]);
    for layout in Layout::ALL {
        let landscape = layout.generate(&Setting::new(layout.default_tileset(), 128, 128), &homes).unwrap();
        let [first, enemy, second, _] = landscape.homes[..] else { panic!("{layout}") };
        assert_eq!(check_layout(layout, &homes, &landscape), Ok(()), "{layout}");
        assert!(first.distance(second) < first.distance(enemy), "{layout}: {:?}", landscape.homes);
    }
}

#[test]
fn a_home_keeps_a_name_that_the_layout_would_use() {
    let homes = [Home::new("Middle", Role::Player, false), Home::new("exit", Role::Enemy, false)];
    let landscape = Layout::Trail.generate(&Setting::new(Tileset::DESERT, 64, 64), &homes).unwrap();
    assert_eq!(["middle", "exit"].map(|name| place(&landscape, name).unwrap())[..], landscape.homes);
    assert!(place(&landscape, "exit 2").is_some());
}
