//! Analysis and preview of a 256 × 256 map: `cargo bench -p star-edit-terrain`.
//!
//! The map is made up here. Set `STAR_EDIT_BENCH_CHK` to the path of a scenario file to measure that instead.

use std::sync::LazyLock;

use divan::{Bencher, black_box};
use star_edit_chk::{IntoBytes, Location, PlacedUnit, Point, Rect, Scenario, Tag, Tileset, UnitType};
use star_edit_terrain::{Object, Picture, Place, ResourceLine, Terrain, Walker};

static SCENARIO: LazyLock<Scenario<'static>> = LazyLock::new(|| match std::env::var_os("STAR_EDIT_BENCH_CHK") {
    Some(path) => Scenario::parse(std::fs::read(path).expect("STAR_EDIT_BENCH_CHK names a readable file")),
    None => lakeland(),
});

/// Winding lakes and scattered rocks, with 25 bases, 500 units and 200 locations.
fn lakeland() -> Scenario<'static> {
    let mut scenario = Scenario::blank(Tileset::JUNGLE, 256, 256).expect("a valid size");
    let tile = |index: u32| {
        let (x, y) = (f64::from(index % 256), f64::from(index / 256));
        let depth = (x / 11.0 + (y / 17.0).sin() * 2.0).sin() * (y / 9.0).sin();
        let is_rock = index.wrapping_mul(2_654_435_761) >> 26 == 0;
        let in_corner = x.max(y) < 20.0 || x.min(y) > 235.0;
        u16::to_le_bytes(if in_corner {
            0x20
        } else if depth > 0.4 {
            0x60
        } else if is_rock {
            22480
        } else {
            0x20
        })
    };
    *scenario.section_mut(Tag::MTXM) = (0..256 * 256).flat_map(tile).collect();
    let mut terrain = Terrain::new(&scenario);
    for base in 0..25 {
        let (near, line) = (Point::new(base % 5 * 1600 + 800, base / 5 * 1600 + 800), ResourceLine::default());
        let ground = terrain.ground(Walker::default());
        let hall = ground.room_for_base(line, near).expect("room for a base");
        let army = ground.room_for(UnitType::TERRAN_MARINE, 20, hall).expect("room for an army");
        let resources = terrain.resource_line(hall, line).expect("room for resources");
        for (unit, at) in army.into_iter().map(|at| (UnitType::TERRAN_MARINE, at)).chain(resources) {
            let (x, y) = ((at.x as u16).into(), (at.y as u16).into());
            let placed = PlacedUnit { x, y, unit_type: unit.0.into(), ..PlacedUnit::default() };
            scenario.section_mut(Tag::UNIT).extend(placed.as_bytes());
            terrain.add_object(Object::from(&placed));
        }
    }
    for slot in 0..200 {
        let (x, y) = (slot * 1237 % 7900, slot * 3571 % 7900);
        let mut location = Location { name: 1.into(), ..Location::default() };
        location.set_bounds(Rect::new(x, y, x + 160, y + 160));
        scenario.section_mut(Tag::MRGN)[slot as usize * 20..][..20].copy_from_slice(location.as_bytes());
    }
    scenario
}

fn ends(terrain: &Terrain) -> (Point, Point) {
    let starts = terrain.starts();
    (starts[0].1, starts[starts.len() - 1].1)
}

/// From the scenario to whether two starts are connected, by terrain and with obstacles.
#[divan::bench]
fn connectivity(bencher: Bencher) {
    let scenario = &*SCENARIO;
    bencher.bench(|| {
        let terrain = Terrain::new(black_box(scenario));
        let (from, to) = ends(&terrain);
        [Walker::default(), Walker::default().with_obstacles()].map(|walker| terrain.ground(walker).connected(from, to))
    });
}

/// From the scenario to areas, every base by ground distance, and a route across the map with its narrow points.
#[divan::bench]
fn analysis(bencher: Bencher) {
    let scenario = &*SCENARIO;
    bencher.bench(|| {
        let terrain = Terrain::new(black_box(scenario));
        let ((from, to), ground) = (ends(&terrain), terrain.ground(Walker::default().with_obstacles()));
        (ground.bases_from(from).len(), ground.route(from, to).map(|route| ground.narrows(&route)))
    });
}

/// One description on a terrain that has been asked before.
#[divan::bench(args = ["base 3 of P1", "40% from P1 to P2", "farthest from P1 and P2", "north-east"])]
fn place(bencher: Bencher, text: &str) {
    let (terrain, place): (_, Place) = (Terrain::new(&SCENARIO), text.parse().expect("a description"));
    bencher.bench(|| terrain.ground(Walker::default()).locate(black_box(&place), &|_| None));
}

/// From the scenario to the PNG file.
#[divan::bench(sample_count = 30)]
fn preview(bencher: Bencher) {
    let scenario = &*SCENARIO;
    bencher.bench(|| Picture::new(black_box(scenario), &Terrain::new(scenario)).render());
}

/// The yardstick: the finished pixels of the preview, encoded with the `png` crate's defaults.
#[divan::bench(sample_count = 30)]
fn plain_png_encoding(bencher: Bencher) {
    let image = Picture::new(&SCENARIO, &Terrain::new(&SCENARIO)).render();
    let mut pixels = vec![0; (image.width * image.height * 3) as usize];
    let mut reader = png::Decoder::new(std::io::Cursor::new(&image.png)).read_info().expect("a PNG");
    reader.next_frame(&mut pixels).expect("its pixels");
    bencher.bench(|| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(black_box(&pixels))).expect("memory");
        bytes
    });
}

fn main() {
    divan::main();
}
