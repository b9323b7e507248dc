//! Generating maps and painting on them: `cargo bench -p star-edit-landscape`.

use divan::Bencher;
use star_edit_chk::{Point, Scenario, TILE, Tileset};
use star_edit_landscape::{Brush, Canvas, Home, Layout, Role, Setting, Shape};

fn main() {
    divan::main();
}

/// A map for four sides, with another seed each time, so that attempts which fail count too.
fn generate(bencher: Bencher<'_, '_>, layout: Layout, side: u16) {
    let roles = [Role::Player, Role::Enemy, Role::Enemy, Role::Ally];
    let homes: Vec<Home> = (1..).zip(roles).map(|(number, role)| Home::new(format!("P{number}"), role, true)).collect();
    let mut setting = Setting::new(layout.default_tileset(), side, side);
    bencher.bench_local(|| {
        setting.seed += 1;
        layout.generate(&setting, &homes).expect("four homes fit")
    });
}

#[divan::bench(args = Layout::ALL, sample_count = 20)]
fn generate_128(bencher: Bencher<'_, '_>, layout: Layout) {
    generate(bencher, layout, 128);
}

#[divan::bench(args = Layout::ALL, sample_count = 20)]
fn generate_256(bencher: Bencher<'_, '_>, layout: Layout) {
    generate(bencher, layout, 256);
}

fn blank() -> Scenario<'static> {
    Scenario::blank(Tileset::JUNGLE, 256, 256).expect("a valid size")
}

#[divan::bench]
fn read_256(bencher: Bencher<'_, '_>) {
    let scenario = blank();
    bencher.bench(|| Canvas::new(&scenario));
}

/// A disc of so many tiles' radius. Each has four times the area of the one before.
#[divan::bench(args = [8, 16, 32, 64, 128], sample_count = 20)]
fn stroke(bencher: Bencher<'_, '_>, radius: i32) {
    let canvas = Canvas::new(&blank());
    let brush = Brush::named(Tileset::JUNGLE, "High Jungle").expect("Jungle has it");
    let disc = Shape::Circle { center: Point::new(128 * TILE, 128 * TILE), radius: radius * TILE };
    bencher.with_inputs(|| canvas.clone()).bench_refs(|canvas| canvas.paint(brush, &disc));
}
