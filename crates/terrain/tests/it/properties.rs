//! The fast searches against plain ones over single cells, and everything against junk.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use star_edit_chk::{Point, Rect, Scenario, Tag, Tileset, UnitType};
use star_edit_terrain::{Place, ResourceLine, Terrain, Tile, Walker, formation};

use crate::support::valley;

const SIDE: u16 = 18;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() }
}

/// Open ground strewn with partly blocked tiles.
fn rubble() -> impl Strategy<Value = Terrain> {
    let partial = (0..0x8000).filter(|&id| !matches!(Tile::of(Tileset::JUNGLE, id).walk_mask(), 0 | 0xFFFF));
    let id = prop_oneof![Just(0x20), proptest::sample::select(partial.collect::<Vec<u16>>())];
    proptest::collection::vec(id, usize::from(SIDE * SIDE))
        .prop_map(|ids| Terrain::from_tiles(Tileset::JUNGLE, SIDE, SIDE, ids))
}

fn is_free(terrain: &Terrain, size: i32, (x, y): (i32, i32)) -> bool {
    (0..size * size).all(|cell| terrain.is_walkable(Point::new((x + cell % size) * 8, (y + cell / size) * 8)))
}

/// Distances in hundredths of a cell, by straight and diagonal steps.
fn plain_distances(terrain: &Terrain, size: i32, from: (i32, i32)) -> BTreeMap<(i32, i32), u32> {
    let (mut settled, mut queue) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, from))]));
    while let Some(Reverse((cost, (x, y)))) = queue.pop() {
        if *settled.entry((x, y)).or_insert(u32::MAX) != u32::MAX {
            continue;
        }
        settled.insert((x, y), cost);
        for (dx, dy) in (0..9).map(|step| (step % 3 - 1, step / 3 - 1)) {
            let next = (x + dx, y + dy);
            if !settled.contains_key(&next)
                && [next, (x + dx, y), (x, y + dy)].iter().all(|&cell| is_free(terrain, size, cell))
            {
                queue.push(Reverse((cost + if dx * dy == 0 { 100 } else { 141 }, next)));
            }
        }
    }
    settled
}

fn any_point() -> impl Strategy<Value = Point> {
    let coordinate = || prop_oneof![-50..1100, Just(i32::MIN), Just(i32::MAX), any::<i32>()];
    (coordinate(), coordinate()).prop_map(|(x, y)| Point::new(x, y))
}

/// A blank scenario whose size, tiles, units and locations are junk.
fn junk() -> impl Strategy<Value = Scenario<'static>> {
    let bytes = |most| proptest::collection::vec(prop_oneof![0..3u8, any::<u8>()], 0..most);
    let side = || prop_oneof![0..3u16, 3..34u16, Just(u16::MAX)];
    (side(), 0..34u16, bytes(300), bytes(2000), bytes(400)).prop_map(|(width, height, tiles, units, locations)| {
        let mut scenario = Scenario::blank(Tileset::JUNGLE, 32, 32).unwrap();
        *scenario.section_mut(Tag::DIM) = [width.to_le_bytes(), height.to_le_bytes()].concat();
        scenario.section_mut(Tag::MTXM)[..tiles.len()].copy_from_slice(&tiles);
        scenario.section_mut(Tag::MRGN)[..locations.len()].copy_from_slice(&locations);
        scenario.section_mut(Tag::UNIT).extend(&units[..units.len() / 36 * 36]);
        scenario.section_mut(Tag::THG2).extend(&units[..units.len() / 10 * 10]);
        scenario
    })
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn areas_and_routes_agree_with_a_search_over_cells(terrain in rubble(), size in 1..=4, seed in 0..4000usize) {
        let side = i32::from(SIDE) * 4;
        let free: Vec<_> = (0..side * side).map(|cell| (cell % side, cell / side)).filter(|&cell| is_free(&terrain, size, cell)).collect();
        let center = |(x, y): (i32, i32)| Point::new(x * 8 + size * 4, y * 8 + size * 4);
        let from = free[seed % free.len()];
        let (expected, ground) = (plain_distances(&terrain, size, from), terrain.ground(Walker::sized(size as u32 * 8)));
        prop_assert_eq!(ground.area_at(center(from)).unwrap().tiles() as usize, expected.len().div_ceil(16));
        for &to in free.iter().step_by(23) {
            let route = ground.route(center(from), center(to));
            prop_assert_eq!(route.is_some(), expected.contains_key(&to));
            let Some(route) = route else { continue };
            let (length, plain) = (f64::from(route.length()), f64::from(expected[&to]) * 0.08);
            prop_assert!(length >= plain * 0.88 - 8.0 && length <= plain * 1.1 + 48.0, "{} against {}", length, plain);
            prop_assert!(route.points().iter().all(|at| is_free(&terrain, size, (at.x / 8 - size / 2, at.y / 8 - size / 2))));
        }
    }

    #[test]
    fn junk_maps_and_wild_arguments_get_sound_answers(scenario in junk(), a in any_point(), b in any_point(), unit in 0..240u16) {
        let (terrain, unit, rect) = (Terrain::new(&scenario), UnitType(unit), Rect::new(a.x, a.y, b.x, b.y));
        let ground = terrain.ground(Walker::of(unit).with_obstacles());
        prop_assert!((0.0..=1.0).contains(&terrain.survey(rect).walkable));
        prop_assert_eq!(ground.route(a, b).is_some(), ground.connected(a, b));
        prop_assert!(ground.room_for(unit, 3, a).into_iter().flatten().all(|at| terrain.tile_at(at).is_some()));
        prop_assert!(ground.bases_from(a).is_sorted_by_key(|&(_, distance)| distance));
        prop_assert!(!terrain.overview().is_empty());
        let _ = (terrain.fits(unit, a), unit.footprint_at(unit.snap_to_grid(a)), formation(unit, 5, a), ground.areas_touching(rect));
        let _ = (ground.clearing(b.x, b.y, a), ground.farthest_from(&[a, b]), ground.room_for_base(ResourceLine::default(), a));
        #[cfg(feature = "picture")]
        {
            let picture = star_edit_terrain::Picture::new(&scenario, &terrain).size(0).region(rect).mark(a, "here");
            let image = picture.layer(star_edit_terrain::Layer::UnitNames, true).render();
            prop_assert!(image.width <= 400 && image.height <= 400);
        }
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_words_give_a_point_on_the_map_or_an_error(
        text in "((base|choke|tile|start|near|the|farthest|halfway|from|to|of|and|P1|P2|north|tiles|2|65535|50%|9,9|é|\\(|\\)|\"|') ?){0,9}"
    ) {
        let terrain = valley();
        if let Ok(Ok(point)) = text.parse::<Place>().map(|place| terrain.ground(Walker::default()).locate(&place, &|_| None)) {
            prop_assert!(terrain.bounds().contains(point));
        }
    }
}
