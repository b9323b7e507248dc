//! Strokes, decoration and replacement on maps made here.

use proptest::prelude::*;
use star_edit_chk::{Point, Rect, Scenario, Tag, Tileset};
use star_edit_landscape::{Brush, Canvas, MAX_POINTS, MAX_SPRITES, PaintError, Shape};
use star_edit_terrain::Terrain;

use crate::faults::{first_fault, needs_remastered};
use crate::support::{at, blank, brush, config, is_joined, tiles, written};

const JUNGLE: Tileset = Tileset::JUNGLE;

/// The editors' brush of some size at a diamond.
fn editor_brush(x: i32, y: i32, size: i32) -> Shape {
    let low = -((size - 1) / 2);
    let high = size / 2;
    let north = Point::new(64 * x, 32 * (y + 2 * low - 1) - 8);
    let east = Point::new(64 * (x + high - low + 1) + 16, 32 * (y + high + low));
    let south = Point::new(64 * x, 32 * (y + 2 * high + 1) + 8);
    let west = Point::new(64 * (x + low - high - 1) - 16, east.y);
    Shape::Outline(vec![north, east, south, west])
}

#[test]
fn one_stroke_gives_the_known_records_and_groups() {
    let scenario = blank(JUNGLE, 32, 32);
    let mut canvas = Canvas::new(&scenario);
    let change = canvas.paint(brush(JUNGLE, "high_dirt"), &editor_brush(3, 3, 1)).unwrap();
    let painted = written(&canvas, &scenario);

    let words = |x: usize, y: usize| painted.isom()[y * 17 + x].sides.map(|word| word.get());
    assert_eq!(words(3, 3), [0x28, 0x2A, 0x130, 0x132]);
    assert_eq!(words(2, 3), [0x144, 0x2C, 0x2E, 0x146]);
    let values = [(3, 1), (2, 2), (4, 2), (1, 3), (3, 3), (5, 3), (2, 4), (4, 4), (3, 5), (1, 1)];
    assert_eq!(values.map(|(x, y)| words(x, y)[0] >> 4), [21, 17, 18, 24, 2, 22, 20, 19, 23, 1]);
    let groups = [0, 1, 2, 3, 4, 5, 6].map(|y| [0, 1, 2, 3, 4, 5].map(|x| painted.tile(2 * x, y) >> 4));
    let expected = [
        [2, 2, 2, 2, 2, 2],
        [2, 2, 38, 42, 2, 2],
        [2, 56, 36, 40, 62, 2],
        [2, 58, 44, 50, 64, 2],
        [2, 60, 46, 52, 66, 2],
        [2, 2, 48, 54, 2, 2],
        [2, 2, 2, 2, 2, 2],
    ];
    assert_eq!(groups, expected);
    assert_eq!((change.tiles, change.area), (32, Some(Rect::new(64, 32, 320, 192))));
}

/// A map of terrain type 2 with every diamond written, as the known checksums have it.
fn filled_with_first_terrain(tileset: Tileset) -> Scenario<'static> {
    let scenario = blank(tileset, 64, 64);
    let mut canvas = Canvas::new(&scenario);
    let brushes: Vec<Brush> = Brush::all(tileset).collect();
    for brush in [brushes[1], brushes[0]] {
        canvas.paint(brush, &tiles(0, 0, 64, 64)).unwrap();
    }
    let mut scenario = written(&canvas, &scenario);
    let value = scenario.isom()[0].sides[0].get() & !15;
    for word in scenario.section_mut(Tag::ISOM).chunks_mut(2) {
        let tag = u16::from(word[0] & 15);
        word.copy_from_slice(&(value | tag).to_le_bytes());
    }
    scenario
}

#[test]
fn every_terrain_gives_the_known_checksums() {
    let known = [
        (0x884a_b323, 0xb695_4b9e),
        (0x6d8e_9b2d, 0xecd6_fda0),
        (0xc150_f6a0, 0x3cc1_f2e2),
        (0x4baf_4499, 0xc861_51a8),
        (0x06ab_c842, 0xb98f_dc56),
    ];
    for tileset in (0..8).map(Tileset) {
        let scenario = filled_with_first_terrain(tileset);
        let mut canvas = Canvas::new(&scenario);
        for (i, brush) in (0..).zip(Brush::all(tileset)) {
            canvas.paint(brush, &editor_brush(6 + 6 * (i % 4), 12 + 12 * (i / 4), 2 + i % 3)).unwrap();
        }
        let painted = written(&canvas, &scenario);
        let in_slot_0: Vec<u8> = painted.editor_tiles().iter().flat_map(|id| (id.get() & !15).to_le_bytes()).collect();
        let sums = (crc32fast::hash(painted.section(Tag::ISOM).unwrap()), crc32fast::hash(&in_slot_0));
        assert_eq!(sums, known[usize::from(tileset.0.min(4))], "{tileset}");
    }
}

#[test]
fn shapes_cover_what_they_say() {
    let scenario = blank(JUNGLE, 64, 64);
    let cases = [
        (tiles(0, 0, 20, 20), at(0, 0), at(26, 10)),
        (Shape::Box(Rect::new(2048, 2048, 1400, 1400)), at(63, 63), at(38, 50)),
        (Shape::Circle { center: at(32, 32), radius: 320 }, at(37, 36), at(42, 42)),
        (Shape::Path { points: vec![at(0, 10), at(30, 10), at(60, 50)], width: 256 }, at(45, 30), at(30, 30)),
        (Shape::Outline(vec![at(4, 4), at(60, 4), at(4, 60)]), at(20, 20), at(40, 40)),
    ];
    for (shape, inside, outside) in cases {
        let mut canvas = Canvas::new(&scenario);
        canvas.paint(brush(JUNGLE, "Water"), &shape).unwrap();
        let terrain = Terrain::new(&written(&canvas, &scenario));
        let names = [inside, outside].map(|point| terrain.tile_at(point).unwrap().name());
        assert_eq!(names, ["Water", "Dirt"], "{shape:?}");
    }
}

#[test]
fn the_thinnest_path_and_box_still_divide_the_map() {
    let scenario = blank(JUNGLE, 64, 64);
    for shape in [Shape::Path { points: vec![at(20, -1), at(41, 65)], width: 1 }, tiles(31, 0, 32, 64)] {
        let mut canvas = Canvas::new(&scenario);
        canvas.paint(brush(JUNGLE, "Water"), &shape).unwrap();
        assert!(!is_joined(&written(&canvas, &scenario), at(5, 30), at(58, 30)), "{shape:?}");
    }
}

#[test]
fn painting_what_is_there_changes_nothing() {
    let mut canvas = Canvas::new(&blank(JUNGLE, 64, 64));
    assert_eq!(canvas.paint(brush(JUNGLE, "Dirt"), &tiles(0, 0, 64, 64)).unwrap().area, None);
    assert!(canvas.sections().is_empty());
}

#[test]
fn bad_shapes_and_names_are_refused() {
    let mut canvas = Canvas::new(&blank(JUNGLE, 64, 64));
    let mut refusal = |shape: Shape| canvas.paint(brush(JUNGLE, "Mud"), &shape).unwrap_err();
    assert_eq!(refusal(tiles(70, 0, 80, 10)), PaintError::OffMap);
    assert_eq!(refusal(Shape::Outline(vec![at(1, 1); 2])), PaintError::PointCount { count: 2, least: 3 });
    assert!(matches!(refusal(Shape::Outline(vec![at(1, 1); MAX_POINTS + 1])), PaintError::PointCount { .. }));
    assert_eq!(refusal(Shape::Circle { center: at(1, 1), radius: -1 }), PaintError::NegativeSize(-1));
    assert!(matches!(refusal(Shape::Box(Rect::new(i32::MIN, 0, i32::MAX, 9))), PaintError::TooLarge { .. }));
    let magma = brush(Tileset::ASHWORLD, "Magma");
    assert!(matches!(canvas.paint(magma, &tiles(0, 0, 9, 9)), Err(PaintError::WrongTileset { .. })));
    let message = Brush::named(Tileset::DESERT, "water").unwrap_err().to_string();
    assert!(message.starts_with("the Desert tileset has no terrain called \"water\"; it has Dirt, High Dirt"));
}

#[test]
fn stale_or_missing_isom_is_refused_only_where_it_matters() {
    let mut scenario = blank(JUNGLE, 64, 64);
    let water = brush(JUNGLE, "Water");
    let mut canvas = Canvas::new(&scenario);
    assert_eq!(canvas.replace_tiles(&[(0x20, 0x60), (0x30, 0x70)], &tiles(10, 10, 14, 12)).unwrap().tiles, 8);
    let before = canvas.sections();
    assert_eq!(canvas.paint(water, &tiles(4, 4, 20, 20)), Err(PaintError::StaleIsom(at(10, 10))));
    assert!(matches!(canvas.ramp(at(12, 11), None), Err(PaintError::StaleIsom(_))));
    assert_eq!(canvas.sections(), before);
    assert!(canvas.paint(water, &tiles(30, 30, 50, 50)).is_ok());

    scenario.remove_section(Tag::ISOM);
    let mut canvas = Canvas::new(&scenario);
    assert_eq!(canvas.paint(water, &tiles(30, 30, 50, 50)), Err(PaintError::NoIsom));
    assert_eq!(canvas.replace_tiles(&[(0x20, 0x21)], &tiles(0, 0, 64, 64)).unwrap().tiles, 2048);
}

#[test]
fn classic_takes_no_remastered_tile() {
    let mut canvas = Canvas::new(&blank(JUNGLE, 64, 64)).classic(true);
    let all = tiles(0, 0, 64, 64);
    assert_eq!(canvas.replace_tiles(&[(0x20, 1578 * 16)], &all), Err(PaintError::RemasteredTile(1578 * 16)));
    assert!(matches!(canvas.replace_tiles(&[(0x20, 0x7FFF)], &all), Err(PaintError::UnknownTile { .. })));
    assert!(canvas.classic(false).replace_tiles(&[(0x20, 1578 * 16)], &all).is_ok());
}

#[test]
fn one_terrain_replaces_another() {
    let scenario = blank(JUNGLE, 64, 64);
    let mut canvas = Canvas::new(&scenario);
    canvas.paint(brush(JUNGLE, "Water"), &tiles(10, 10, 30, 30)).unwrap();
    canvas.replace_terrain(brush(JUNGLE, "Water"), brush(JUNGLE, "Mud"), &tiles(0, 0, 64, 64)).unwrap();
    let terrain = Terrain::new(&written(&canvas, &scenario));
    assert_eq!([at(20, 20), at(50, 50)].map(|point| terrain.tile_at(point).unwrap().name()), ["Mud", "Dirt"]);
}

#[test]
fn decoration_spares_starts_and_narrow_ways_and_goes_with_its_ground() {
    let scenario = blank(JUNGLE, 256, 256);
    let mut canvas = Canvas::new(&scenario);
    canvas.paint(brush(JUNGLE, "Water"), &tiles(0, 40, 256, 200)).unwrap();
    canvas.paint(brush(JUNGLE, "Dirt"), &tiles(120, 0, 130, 256)).unwrap();
    canvas.paint(brush(JUNGLE, "Jungle"), &tiles(0, 204, 256, 256)).unwrap();
    for _ in 0..8 {
        canvas.decorate(&tiles(0, 0, 256, 256), 100).unwrap();
    }
    let decorated = written(&canvas, &scenario);
    let terrain = Terrain::new(&decorated);
    let starts = terrain.starts();
    assert!(is_joined(&decorated, starts[0].1, starts[1].1));
    assert_eq!(terrain.survey(Rect::new(0, 0, 20 * 32, 19 * 32)).buildable, 1.0);
    assert_eq!(decorated.sprites().len(), MAX_SPRITES);

    let change = canvas.paint(brush(JUNGLE, "Mud"), &tiles(0, 0, 256, 256)).unwrap();
    let bare = written(&canvas, &scenario);
    assert_eq!(change.doodads_removed as usize, decorated.doodads().len());
    assert!(bare.doodads().is_empty() && bare.sprites().is_empty());
}

pub(crate) fn any_shape(side: i32) -> impl Strategy<Value = Shape> {
    let point = move || (-64..side * 32 + 64, -64..side * 32 + 64).prop_map(|(x, y)| Point::new(x, y));
    prop_oneof![
        (point(), 0..600, 0..600).prop_map(|(at, dx, dy)| Shape::Box(Rect::new(at.x, at.y, at.x + dx, at.y + dy))),
        (point(), 0..400).prop_map(|(center, radius)| Shape::Circle { center, radius }),
        (prop::collection::vec(point(), 2..5), 0..300).prop_map(|(points, width)| Shape::Path { points, width }),
        prop::collection::vec(point(), 3..7).prop_map(Shape::Outline),
    ]
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn random_edits_leave_no_fault(
        tileset in (0..8u8).prop_map(Tileset),
        (width, height) in (16..26u16, 32..52u16),
        is_classic: bool,
        edits in prop::collection::vec((0..10, any::<prop::sample::Index>(), any_shape(48), 0..32, 0..32), 1..24),
    ) {
        let mut scenario = blank(tileset, 2 * width, height);
        let mut canvas = Canvas::new(&scenario).classic(is_classic);
        let brushes: Vec<Brush> = Brush::all(tileset).collect();
        for (kind, brush, shape, column, row) in edits {
            let result = match kind {
                0 => canvas.decorate(&shape, 100),
                1 => canvas.ramp(at(column, row), None),
                2 => canvas.bridge(at(column, row)).or_else(|_| canvas.door(at(column, row), true)),
                _ => canvas.paint(*brush.get(&brushes), &shape),
            };
            prop_assert!(!matches!(result, Err(PaintError::StaleIsom(_))), "{result:?}");
            let before = scenario.clone();
            canvas.write_to(&mut scenario);
            let area = result.ok().and_then(|change| change.area).unwrap_or_default();
            for (index, (old, new)) in (0..).zip(before.tiles().iter().zip(scenario.tiles())) {
                let columns = 2 * i32::from(width);
                prop_assert!(old == new || area.contains(at(index % columns, index / columns)));
            }
            if kind == 3 {
                canvas = Canvas::new(&scenario).classic(is_classic);
            }
        }
        prop_assert_eq!(first_fault(&scenario), Ok(()));
        prop_assert!(!(is_classic && needs_remastered(&scenario)));
    }

    #[test]
    fn junk_sections_cause_no_panic(
        tag in prop::sample::select(vec![Tag::ISOM, Tag::TILE, Tag::MTXM, Tag::DD2, Tag::DIM, Tag::ERA]),
        junk in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..60),
        shape in any_shape(32),
    ) {
        let mut scenario = blank(JUNGLE, 32, 32);
        let mut canvas = Canvas::new(&scenario);
        canvas.paint(brush(JUNGLE, "High Dirt"), &tiles(8, 0, 32, 16)).unwrap();
        canvas.decorate(&tiles(0, 0, 32, 32), 100).unwrap();
        canvas.write_to(&mut scenario);
        let section = scenario.section_mut(tag);
        for (index, byte) in junk {
            *index.get_mut(section) = byte;
        }
        let mut canvas = Canvas::new(&scenario);
        let water = Brush::all(scenario.tileset()).nth(3).unwrap();
        if canvas.paint(water, &shape).is_err() {
            prop_assert!(canvas.sections().is_empty());
        }
        let _ = canvas.ramp(at(16, 16), None);
        let _ = canvas.decorate(&shape, 100);
        let _ = canvas.replace_tiles(&[(0x20, 0x21)], &shape);
    }
}
