//! Answers on real maps. The counts and probes were worked out by a separate program from the same tables; on Fighting
//! Spirit the walkable cells also equal a recording from the game.

use std::path::PathBuf;

use star_edit_chk::{Point, Scenario, UnitType};
use star_edit_mpq::{Archive, SCENARIO};
use star_edit_terrain::{Role, Terrain, Walker};

use crate::support::tile;

fn path(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the corpus folder")).join(file)
}

fn scenario(file: &str) -> Scenario<'static> {
    let bytes = std::fs::read(path(file)).unwrap();
    Scenario::parse(if file.ends_with(".chk") {
        bytes
    } else {
        Archive::open(&bytes).unwrap().read(SCENARIO, 1 << 26).unwrap()
    })
}

fn terrain(file: &str) -> Terrain {
    Terrain::new(&scenario(file))
}

/// The maps and scenarios, or those with one trait.
fn files(wanted: Option<&str>) -> Vec<String> {
    let manifest: serde_json::Value = serde_json::from_slice(&std::fs::read(path("manifest.json")).unwrap()).unwrap();
    let entries = manifest["files"].as_array().unwrap().iter().filter(|it| it["kind"] == "map" || it["kind"] == "chk");
    let chosen = entries.filter(|it| wanted.is_none_or(|name| it["traits"].as_array().unwrap().contains(&name.into())));
    let files: Vec<String> = chosen.map(|it| it["file"].as_str().unwrap().to_owned()).collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn counts_and_connections_are_as_expected() {
    for (file, cells, tiles, starts, sharing) in [
        ("maps/lost-temple.scm", 182_972, 9_872, 4, 4),
        ("maps/protected-3.scx", 88_516, 5_098, 5, 1),
        ("chk/utf8-strx.chk", 198_197, 7_842, 4, 4),
        ("maps/fighting-spirit.scx", 195_605, 8_758, 4, 4),
    ] {
        let terrain = terrain(file);
        let survey = terrain.survey(terrain.bounds());
        assert_eq!(
            (survey.walkable * 512.0 * 512.0, survey.buildable * 128.0 * 128.0),
            (cells.into(), tiles.into()),
            "{file}"
        );
        for ground in [16, 32].map(|size| terrain.ground(Walker::sized(size))) {
            let shared = |&(_, start): &(_, Point)| ground.starts_in(ground.area_at(start).unwrap()).len();
            assert_eq!(terrain.starts().iter().map(shared).collect::<Vec<_>>(), vec![sharing; starts], "{file}");
        }
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn probes_of_the_lost_temple() {
    let terrain = terrain("maps/lost-temple.scm");
    let ground = terrain.ground(Walker::sized(16));
    let reached = |at| ground.area_at(at).is_some_and(|area| !ground.starts_in(area).is_empty());
    for (column, row, expected) in [
        (62, 7, ("High Dirt", 1, 0xFFFF, true, true)),
        (64, 48, ("Dirt / Jungle", 0, 0xFFFF, true, true)),
        (82, 20, ("Doodad", 1, 0xFFFF, false, true)),
        (86, 110, ("High Dirt", 1, 0xFFFF, true, false)),
        (10, 8, ("Raised Jungle", 0, 0xFFFF, true, false)),
        (30, 30, ("Water", 0, 0, false, false)),
        (86, 12, ("Dirt / High Dirt", 1, 0, false, false)),
        (64, 63, ("Doodad", 0, 0x0013, false, false)),
        (64, 127, ("Dirt", 0, 0, false, false)),
    ] {
        let (at, found) = (tile(column, row), terrain.tile_at(tile(column, row)).unwrap());
        let stands = terrain.is_walkable(at) && reached(at);
        assert_eq!((found.name(), found.level(), found.walk_mask(), found.is_buildable(), stands), expected);
    }
    assert!(terrain.tile_at(tile(82, 20)).unwrap().is_ramp());
    let geysers = terrain.objects().iter().filter(|object| object.unit == UnitType::VESPENE_GEYSER);
    let mut on_islands: Vec<Point> = geysers.map(|geyser| geyser.position).filter(|&at| !reached(at)).collect();
    on_islands.sort();
    assert_eq!(on_islands, [Point::new(320, 64), Point::new(3840, 3936)]);
    assert_eq!(terrain.bases().len(), 14);
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn on_ladder_maps_every_start_is_buildable_and_connected() {
    for file in files(Some("ladder")) {
        let terrain = terrain(&file);
        let starts = terrain.starts();
        assert!(starts.len() >= 2, "{file}");
        for &(player, start) in &starts {
            assert_eq!(terrain.fits(UnitType::PROTOSS_NEXUS, start), Ok(()), "{file}, {player}");
            for size in [16, 24, 32, 40] {
                assert!(terrain.ground(Walker::sized(size)).connected(starts[0].1, start), "{file}, {player}, {size}");
            }
            let careful = terrain.ground(Walker::default().with_obstacles());
            assert!(careful.connected(starts[0].1, start), "{file}, {player}, with obstacles");
        }
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn on_ladder_maps_the_resources_alone_tell_where_the_mappers_put_the_starts() {
    for file in files(Some("ladder")) {
        let mut terrain = terrain(&file);
        let starts = terrain.starts();
        terrain.retain_objects(|object| Role::of(object.unit) != Role::Start);
        for (_, start) in starts {
            assert!(terrain.bases().iter().any(|base| base.hall == start), "{file}, {start:?}");
        }
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn every_map_is_described_and_drawn() {
    for file in files(None) {
        let scenario = scenario(&file);
        let terrain = Terrain::new(&scenario);
        assert!(terrain.overview().concat().len() < 2000, "{file}");
        #[cfg(feature = "picture")]
        {
            let image = star_edit_terrain::Picture::new(&scenario, &terrain).render();
            assert!(image.width.max(image.height) <= 1024 && image.png.len() < 700_000, "{file}");
        }
    }
}
