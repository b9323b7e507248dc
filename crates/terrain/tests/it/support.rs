//! Small Jungle maps drawn in letters.

use star_edit_chk::{Player, Point, Tileset, UnitType};
use star_edit_terrain::{Object, Terrain};

pub(crate) const MARINE: UnitType = UnitType::TERRAN_MARINE;

pub(crate) fn tile_id(letter: char) -> u16 {
    match letter {
        '.' => 0x20,   // Dirt
        '^' => 0x40,   // High Dirt
        '~' => 0x60,   // Water
        '#' => 1033,   // a cliff
        '/' => 17300,  // a ramp
        '?' => 0x7FF0, // past the end of the tileset
        other => panic!("no tile is drawn as {other}"),
    }
}

/// Each letter is a square of `scale` tiles. Two rows of water are added below, to take the closed bottom edge.
pub(crate) fn drawn(scale: usize, rows: &[&str]) -> Terrain {
    let width = rows[0].len() * scale;
    let row =
        |row: &&str| row.chars().flat_map(|letter| vec![tile_id(letter); scale]).collect::<Vec<_>>().repeat(scale);
    let ids = rows.iter().flat_map(row).chain(vec![tile_id('~'); 2 * width]);
    Terrain::from_tiles(Tileset::JUNGLE, width as u16, (rows.len() * scale + 2) as u16, ids)
}

pub(crate) fn flat(side: usize) -> Terrain {
    drawn(side, &["."])
}

/// The middle of a tile.
pub(crate) fn tile(column: i32, row: i32) -> Point {
    Point::new(column * 32 + 16, row * 32 + 16)
}

pub(crate) fn add(terrain: &mut Terrain, unit: UnitType, at: Point) {
    terrain.add_object(Object::new(unit, Player::PLAYER_12, at));
}

pub(crate) fn add_start(terrain: &mut Terrain, player: u8, at: Point) {
    terrain.add_object(Object::new(UnitType::START_LOCATION, Player(player), at));
}

/// 64 × 36 tiles. P1 is on a plateau in the north-west with one ramp; P2 is in the east, behind a lake; a plateau in the
/// south-east has no ramp.
pub(crate) fn valley() -> Terrain {
    let mut terrain = drawn(
        4,
        &[
            "^^^^#...~~......",
            "^^^^#...~~......",
            "^^^^#...~~......",
            "^^^^#...~~......",
            "#/###...~~......",
            "........~~......",
            "............####",
            "............#^^^",
            "............#^^^",
        ],
    );
    add_start(&mut terrain, 0, Point::new(256, 240));
    add_start(&mut terrain, 1, Point::new(1792, 240));
    terrain
}
