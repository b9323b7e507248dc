//! Shorthands for the tests.

use std::path::Path;
use std::{env, fs};

use proptest::test_runner::{Config, RngSeed};
use star_edit_chk::{Point, Rect, Scenario, TILE, Tileset};
use star_edit_landscape::{Brush, Canvas, Shape};
use star_edit_terrain::{Terrain, Walker};

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() }
}

/// How many maps a sweep makes: `STAR_EDIT_SEEDS`, or else the usual number.
pub(crate) fn sweep_length(usual: usize) -> usize {
    env::var("STAR_EDIT_SEEDS").map_or(usual, |count| count.parse().expect("STAR_EDIT_SEEDS is a number"))
}

/// Leaves a map in `target/tmp/painted`, for checkers that share no code with this crate.
pub(crate) fn keep_for_checkers(name: &str, scenario: &Scenario<'_>) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("painted");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name).with_extension("chk"), scenario.to_bytes()).unwrap();
}

pub(crate) fn blank(tileset: Tileset, width: u16, height: u16) -> Scenario<'static> {
    Scenario::blank(tileset, width, height).unwrap()
}

pub(crate) fn brush(tileset: Tileset, name: &str) -> Brush {
    Brush::named(tileset, name).unwrap()
}

pub(crate) fn at(column: i32, row: i32) -> Point {
    Point::new(column * TILE, row * TILE)
}

pub(crate) fn tiles(left: i32, top: i32, right: i32, bottom: i32) -> Shape {
    Shape::Box(Rect::new(left * TILE, top * TILE, right * TILE, bottom * TILE))
}

pub(crate) fn written(canvas: &Canvas, scenario: &Scenario<'static>) -> Scenario<'static> {
    let mut scenario = scenario.clone();
    canvas.write_to(&mut scenario);
    scenario
}

pub(crate) fn tank() -> Walker {
    Walker::sized(32)
}

pub(crate) fn is_joined(scenario: &Scenario<'_>, a: Point, b: Point) -> bool {
    Terrain::new(scenario).ground(tank()).connected(a, b)
}
