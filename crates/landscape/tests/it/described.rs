//! Lands that an author describes: what is made of them, and how they are refused.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use star_edit_chk::{Point, Tileset};
use star_edit_landscape::{
    Cause, Direction, Land, Landscape, Layout, Level, Link, LinkKind, MAX_REGIONS, Position, Region, Setting,
    Surroundings, Wish,
};
use star_edit_terrain::{Terrain, Walker};

use crate::faults::needs_remastered;
use crate::promises::{check, place};
use crate::support::{config, is_joined, sweep_length, tank};

/// Each region is written as `name; position; size`, followed by any of `base`, a level and a terrain.
fn land(tileset: Tileset, side: u16, regions: &[&str], links: &[&str]) -> Land {
    let mut land = Land::new(Setting::new(tileset, side, side));
    for text in regions {
        let words: Vec<&str> = text.split("; ").collect();
        let mut region = Region::new(words[0], words[1].parse().unwrap(), words[2].parse().unwrap());
        for &word in &words[3..] {
            match word.parse() {
                Ok(level) => region.level = Some(level),
                Err(_) if word == "base" => region.base = true,
                Err(_) => region.terrain = Some(word.to_owned()),
            }
        }
        land.regions.push(region);
    }
    land.links = links.iter().map(|link| link.parse().unwrap()).collect();
    land
}

fn made(land: &Land) -> Landscape {
    let landscape = land.generate().unwrap_or_else(|error| panic!("{:?}: {error}", land.setting));
    assert_eq!(check(&landscape).map(drop), Ok(()), "{:?}", land.setting);
    landscape
}

fn center(landscape: &Landscape, name: &str) -> Point {
    place(landscape, name).unwrap_or_else(|| panic!("no {name} in {:?}", landscape.places))
}

fn joined(landscape: &Landscape, a: &str, b: &str) -> bool {
    is_joined(&landscape.scenario, center(landscape, a), center(landscape, b))
}

fn hill_and_lake(tileset: Tileset) -> Land {
    let regions = ["start; center; 30; high; base", "lake; north-west; 20; water", "enemy; south; 22; base"];
    land(tileset, 96, &regions, &["ramp from start to south-west", "ramp from start to south-east"])
}

#[test]
fn a_hill_has_its_ramps_and_a_lake_its_place_in_every_outdoor_tileset() {
    for tileset in [0, 1, 3, 4, 5, 6, 7].map(Tileset) {
        let mut land = hill_and_lake(tileset);
        land.setting.seed = tileset.0.into();
        let landscape = made(&land);
        let terrain = Terrain::new(&landscape.scenario);
        let [start, lake, enemy, west, east] =
            ["start", "lake", "enemy", "start ramp", "start ramp 2"].map(|name| center(&landscape, name));
        let level = |point| terrain.tile_at(point).unwrap().level();
        assert_eq!(level(start), level(enemy) + 1);
        assert!(!terrain.is_walkable(lake) && lake.x < 900 && lake.y < 900, "{lake:?}");
        assert!(west.x < start.x && start.x < east.x && west.y > 1536 && east.y > 1536, "{west:?} {east:?}");
        assert!(joined(&landscape, "start", "enemy"));
        assert_eq!(landscape.homes, [start, enemy]);
        assert!(!needs_remastered(&landscape.scenario), "attested ramps are preferred");
    }
}

#[test]
fn a_seed_gives_one_map_and_another_seed_another() {
    let bytes = |seed| {
        let mut land = hill_and_lake(Tileset::JUNGLE);
        land.setting.seed = seed;
        land.generate().unwrap().scenario.tiles().iter().map(|tile| tile.get() >> 4).collect::<Vec<_>>()
    };
    assert_eq!(bytes(1), bytes(1));
    let differing = bytes(1).into_iter().zip(bytes(2)).filter(|(a, b)| a != b).count();
    assert!(differing > 96 * 96 / 2, "{differing}");
}

#[test]
fn a_ramp_to_the_north_is_made_in_both_games() {
    for classic in [true, false] {
        let regions = ["start; center; 34; high; base", "enemy; north; 22; base"];
        let mut land = land(Tileset::BADLANDS, 128, &regions, &["ramp from start to north-east"]);
        land.setting.classic = classic;
        let landscape = made(&land);
        let ramp = center(&landscape, "start ramp");
        assert!(ramp.x > 2048 && ramp.y < 2048 && joined(&landscape, "start", "enemy"), "{ramp:?}");
    }
}

#[test]
fn a_temple_stands_on_a_plateau() {
    let regions = ["camp; south-west; 24; base", "plateau; center; 60; high", "shrine; center; 18; high temple"];
    let links = ["ramp from plateau to camp", "steps: stairs from shrine to plateau"];
    let landscape = made(&land(Tileset::JUNGLE, 128, &regions, &links));
    let terrain = Terrain::new(&landscape.scenario);
    let levels = ["camp", "plateau", "shrine"].map(|name| terrain.tile_at(center(&landscape, name)).unwrap().level());
    assert_eq!(levels, [0, 1, 2]);
    assert!(joined(&landscape, "camp", "steps"));
}

#[test]
fn an_island_lies_in_its_lake_and_a_crater_in_its_plateau() {
    let lake = ["camp; south-west; 22; base", "lake; center; 52; water", "inner; center; 16"];
    let plateau = ["camp; south-west; 22; base", "rim; center; 56; high", "inner; center; 20"];
    let cases: [(u8, _, &[&str]); 6] = [
        (4, lake, &[]),
        (0, lake, &["bridge from camp to inner"]),
        (6, lake, &["bridge from inner to east"]),
        (3, lake, &["ford from inner to camp"]),
        (7, plateau, &["ramp from rim to camp"]),
        (5, plateau, &["ramp from rim to camp", "ramp from rim to inner"]),
    ];
    for (tileset, regions, links) in cases {
        let mut land = land(Tileset(tileset), 96, &regions, links);
        land.setting.classic = true;
        let landscape = made(&land);
        let inner = center(&landscape, "inner");
        assert!(inner.distance(Point::new(1536, 1536)) < 400, "{links:?}: {inner:?}");
        assert_eq!(joined(&landscape, "camp", "inner"), links.iter().any(|link| link.contains("inner")), "{links:?}");
    }
}

#[test]
fn every_outdoor_link_holds_beside_the_others() {
    let regions = [
        "town; west; 26; base; jungle",
        "farm; center; 22; mud",
        "fort; east; 26; base",
        "cove; north; 18",
        "hermit; south; 16",
        "hill; south-west; 20; high",
    ];
    let links = [
        "bridge from town to farm",
        "pass from fort to farm",
        "ford between cove and farm",
        "none between hermit and farm",
        "ramp from town to hill",
    ];
    for surroundings in [Surroundings::Open, Surroundings::Cliffs, Surroundings::Water] {
        let mut land = land(Tileset::JUNGLE, 128, &regions, &links);
        land.surroundings = Some(surroundings);
        let landscape = made(&land);
        assert!(joined(&landscape, "hill", "fort") && !joined(&landscape, "hermit", "town"));
        let terrain = Terrain::new(&landscape.scenario);
        assert_eq!(
            ["town", "farm"].map(|name| terrain.tile_at(center(&landscape, name)).unwrap().name()),
            ["Jungle", "Mud"]
        );
    }
}

#[test]
fn a_closed_door_blocks_and_an_open_one_does_not() {
    let regions = ["dock; west; 18", "hall; center; 24", "vault; east; 16", "cellar; south; 16; low"];
    let links = ["door from dock to hall", "closed door from vault to hall", "stairs from hall to cellar"];
    let landscape = made(&land(Tileset::INSTALLATION, 96, &regions, &links));
    let terrain = Terrain::new(&landscape.scenario);
    let reaches = |walker: Walker, name| terrain.ground(walker).connected(landscape.homes[0], center(&landscape, name));
    assert!(reaches(tank().with_obstacles(), "cellar") && reaches(tank(), "vault"));
    assert!(!reaches(Walker::sized(16).with_obstacles(), "vault"));
    let door = center(&landscape, "vault door");
    assert!(landscape.scenario.sprites().iter().any(|sprite| sprite.position() == door && !sprite.is_disabled()));
}

#[test]
fn refusals_name_the_wish_and_what_would_work() {
    type Texts<'a> = &'a [&'a str];
    let two = ["a; west; 20", "b; east; 20"];
    let cases: [(u8, Texts<'_>, Texts<'_>, Wish, &str); 15] = [
        (4, &two, &["ramp from a to b"], Wish::Link(0), "both ends are on Dirt; give one of them another level"),
        (4, &["a; west; 20; high", two[1]], &["pass from a to b"], Wish::Link(0), "make the link a ramp"),
        (3, &two, &["bridge from a to b"], Wish::Link(0), "Ashworld tileset has no bridge on Dirt; a ford would work"),
        (4, &two, &["door from a to b"], Wish::Link(0), "a pass would work"),
        (4, &two, &["open from a to c"], Wish::Link(0), "there is no region \"c\"; a link leads from one of a and b"),
        (4, &two, &["open from a to A"], Wish::Link(0), "it ends where it starts"),
        (
            4,
            &two,
            &["pass from a to b", "none from b to a"],
            Wish::Link(1),
            "contradicts the link \"pass from a to b\"",
        ),
        (4, &[two[0], "b; east; 20; water"], &["bridge from a to b"], Wish::Link(0), "nobody can walk on the Water"),
        (4, &[two[0], "b; east; 20; high temple"], &["ramp from a to b"], Wish::Link(0), "larger region of High Dirt"),
        (4, &["a; west; 20; ruins; base"], &[], Wish::Region(0), "nothing can be built on Ruins"),
        (4, &["a; west; 20; lava"], &[], Wish::Region(0), "no terrain called \"lava\"; it has Dirt"),
        (4, &[two[0], "A; east; 20"], &[], Wish::Region(1), "its name is empty or taken"),
        (4, &["a; center; 50; high", "b; center; 12; water"], &[], Wish::Region(1), "cannot lie within the High Dirt"),
        (4, &["a; west; 600"], &[], Wish::Region(0), "in tiles across, here from 6 to 64"),
        (4, &["a; center; 60; high", "b; center; 60; water"], &[], Wish::Region(1), "no room for it beside \"a\""),
    ];
    for (tileset, regions, links, wish, advice) in cases {
        let error = land(Tileset(tileset), 64, regions, links).generate().map(drop).expect_err(advice);
        assert!(error.wish() == wish && error.to_string().contains(advice), "{:?}: {error}", error.wish());
    }
}

#[test]
fn limits_are_refused_at_once() {
    let mut land = hill_and_lake(Tileset::JUNGLE);
    land.setting.width = 62;
    assert_eq!(land.generate().unwrap_err().cause(), &Cause::MapSize(62, 96));
    land.setting.width = 96;
    land.regions = vec![land.regions[0].clone(); MAX_REGIONS + 1];
    assert_eq!(land.generate().unwrap_err().to_string(), "a land cannot have 49 regions; it takes 1 to 48");
}

#[test]
fn words_are_read_as_people_type_them() {
    let link: Link = "  North Gate:  A  Locked Door  BETWEEN old town AND the keep ".parse().unwrap();
    assert_eq!(link.to_string(), "North Gate: closed door from old town to the keep");
    assert_eq!(link.to_string().parse(), Ok(link));
    let positions =
        ["Centre", "NORTH west", "ne", " 30 %,70% ", "Tile 20,40"].map(|text| text.parse::<Position>().unwrap());
    assert_eq!(positions.map(|at| at.to_string()), ["center", "north-west", "north-east", "30%, 70%", "tile 20, 40"]);
    assert_eq!(" Highlands".parse(), Ok(Layout::Highlands));

    let message = "tunnel from a to b".parse::<Link>().unwrap_err().to_string();
    assert!(message.starts_with("\"tunnel\" is not a kind of link; write open, pass, ford, ramp"), "{message}");
    for text in ["", "ramp", "ramp from a", "ramp from to b", "from a to b", "ramp from a to"] {
        assert!(text.parse::<Link>().is_err(), "{text}");
    }
    assert!("300, 700".parse::<Position>().is_err() && "130%, 5%".parse::<Position>().is_err());
}

/// Regions in different ninths of the map, with links that suit their levels between those that lie side by side.
fn any_land() -> impl Strategy<Value = Land> {
    let region = (12..30u16, 0..10, prop::bool::weighted(0.35));
    let ninths = prop::sample::subsequence((0..9).collect::<Vec<i32>>(), 2..8).prop_shuffle();
    let kinds = prop::collection::vec(0..9, 81);
    let setting = (0..8u8, prop::sample::select(&[96, 128][..]), any::<u64>(), any::<bool>(), 0..5usize);
    (setting, ninths, prop::collection::vec(region, 9), kinds).prop_map(|(setting, ninths, regions, kinds)| {
        let (tileset, side, seed, classic, surroundings) = setting;
        let is_indoors = tileset == 2;
        let mut land = Land::new(Setting::new(Tileset(tileset), side, side));
        land.setting.seed = seed;
        land.setting.classic = classic;
        land.surroundings =
            [Surroundings::Cliffs, Surroundings::Water].get(surroundings).copied().filter(|_| !is_indoors);
        for (&ninth, (size, level, base)) in ninths.iter().zip(regions) {
            let side = [7, 0, 1, 6, 8, 2, 5, 4, 3][ninth as usize];
            let at = Direction::ALL.get(side).map_or(Position::Center, |&side| Position::Side(side));
            let mut region = Region::new(format!("r{ninth}"), at, size);
            region.level = (level < 3).then_some(if is_indoors { Level::Low } else { Level::High });
            region.terrain = (level == 3 && !is_indoors).then(|| "water".to_owned());
            region.base = base && !is_indoors && region.terrain.is_none();
            land.regions.push(region);
        }
        for (a, from) in ninths.iter().zip(&land.regions) {
            for (b, to) in ninths.iter().zip(&land.regions).filter(|&(b, _)| b - a == 3 || b - a == 1 && b % 3 > 0) {
                let kind = match kinds[(9 * a + b) as usize] {
                    _ if from.terrain.is_some() || to.terrain.is_some() => continue,
                    0 => continue,
                    1 => LinkKind::None,
                    _ if from.level != to.level => LinkKind::Ramp,
                    2..5 => LinkKind::Open,
                    7 | 8 if is_indoors => LinkKind::Door,
                    7 if from.level.is_none() && tileset != 3 => LinkKind::Bridge,
                    8 if from.level.is_none() => LinkKind::Ford,
                    _ => LinkKind::Pass,
                };
                land.links.push(Link::new(kind, &from.name, &to.name));
            }
        }
        land
    })
}

/// Nearly all must be made, and each that is made must hold.
#[test]
fn random_descriptions_hold() {
    let count = sweep_length(20);
    let mut runner = TestRunner::new(config(1));
    let mut refusals = Vec::new();
    for _ in 0..count {
        let land = any_land().new_tree(&mut runner).unwrap().current();
        match land.generate() {
            Ok(landscape) => assert_eq!(check(&landscape).map(drop), Ok(()), "{land:?}"),
            Err(error) => {
                assert_ne!(error.wish(), Wish::Setting, "{error}");
                refusals.push(format!("{error}: {land:?}"));
            }
        }
    }
    assert!(refusals.len() <= count / 100, "{} refused:\n{}", refusals.len(), refusals.join("\n"));
}
