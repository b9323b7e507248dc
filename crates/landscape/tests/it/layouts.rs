//! The eight layouts, across tilesets, sizes, homes and seeds.

use star_edit_chk::Tileset;
use star_edit_landscape::{Home, Layout, Role, Setting};

use crate::promises::check;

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
    (layout, setting, homes(&roles))
}

fn sweep(numbers: std::ops::Range<u64>) {
    let mut failures = Vec::new();
    for number in numbers {
        let (layout, setting, homes) = case(number);
        let result = layout.generate(&setting, &homes).map_err(|error| error.to_string());
        if let Err(fault) = result.and_then(|landscape| check(&landscape)) {
            let bases = homes.iter().filter(|home| home.base).count();
            failures.push(format!("{layout} {setting:?}, {} homes, {bases} bases: {fault}", homes.len()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_layout_is_made_in_every_tileset() {
    sweep(0..56);
}

#[test]
#[ignore = "takes a while"]
fn a_thousand_seeds_are_made_and_hold() {
    std::thread::scope(|scope| {
        scope.spawn(|| sweep(56..556));
        sweep(556..1056);
    });
}
