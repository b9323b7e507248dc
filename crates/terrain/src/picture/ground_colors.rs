//! A colour for each terrain, chosen by eye to recall the minimap. None is measured from the game's artwork.
//!
//! Within a tileset, higher ground is always lighter, so that levels can be told apart whatever the terrain.

use star_edit_chk::Tileset;

const BADLANDS: &[(&str, u32)] = &[
    ("Dirt", 0x7d6a50),
    ("Mud", 0x655440),
    ("Grass", 0x62743f),
    ("Asphalt", 0x606266),
    ("Rocky Ground", 0x77706a),
    ("High Dirt", 0xb59f78),
    ("High Grass", 0x94aa62),
    ("Structure", 0x9ca3aa),
];

const SPACE_PLATFORM: &[(&str, u32)] = &[
    ("Low Platform", 0x4b535e),
    ("Rusty Pit", 0x6a4c3a),
    ("Platform", 0x868f9a),
    ("Dark Platform", 0x6f7784),
    ("Plating", 0x94948a),
    ("Solar Array", 0x6a83b0),
    ("High Platform", 0xbcc5cf),
    ("High Plating", 0xcbc9ba),
    ("Elevated Catwalk", 0xcdb996),
];

const INSTALLATION: &[(&str, u32)] = &[
    ("Substructure", 0x55524d),
    ("Substructure Plating", 0x4d5a62),
    ("Substructure Panels", 0x64583f),
    ("Floor", 0x8f8d84),
    ("Plating", 0x8296a3),
    ("Roof", 0xc2c4c4),
];

const ASHWORLD: &[(&str, u32)] = &[
    ("Dirt", 0x67605d),
    ("Lava", 0x7d5443),
    ("Shale", 0x52555c),
    ("Broken Rock", 0x5a4c46),
    ("High Dirt", 0xa39a93),
    ("High Lava", 0xba8a70),
    ("High Shale", 0x8c919b),
];

const JUNGLE: &[(&str, u32)] = &[
    ("Dirt", 0x77664a),
    ("Mud", 0x5f503b),
    ("Jungle", 0x486b38),
    ("Raised Jungle", 0x355a30),
    ("Ruins", 0x68755c),
    ("Rocky Ground", 0x726d62),
    ("High Dirt", 0xb09c72),
    ("High Jungle", 0x7ea55c),
    ("High Raised Jungle", 0x649652),
    ("High Ruins", 0x9fae8c),
    ("Temple", 0xa9a898),
    ("High Temple", 0xd8d6c2),
];

const DESERT: &[(&str, u32)] = &[
    ("Dirt", 0x926a48),
    ("Dried Mud", 0x7a563e),
    ("Sand Dunes", 0xa3824c),
    ("Sandy Sunken Pit", 0x87703f),
    ("Crags", 0x80705a),
    ("Rocky Ground", 0x7c6252),
    ("High Dirt", 0xcaa078),
    ("High Sand Dunes", 0xdcbb7c),
    ("High Sandy Sunken Pit", 0xc0a868),
    ("High Crags", 0xb9a78c),
    ("Compound", 0xb5aca0),
    ("High Compound", 0xe8e0d2),
];

const ICE: &[(&str, u32)] = &[
    ("Snow", 0x93a3b0),
    ("Moguls", 0x8493a8),
    ("Ice", 0x6fa0b8),
    ("Rocky Snow", 0x80868d),
    ("Dirt", 0x7b7064),
    ("Grass", 0x667a60),
    ("High Snow", 0xd3dee6),
    ("High Dirt", 0xbaac9a),
    ("High Grass", 0x9fb695),
    ("Outpost", 0xaab0b6),
    ("High Outpost", 0xeceef0),
];

const TWILIGHT: &[(&str, u32)] = &[
    ("Dirt", 0x5d5a7c),
    ("Mud", 0x4b4664),
    ("Crushed Rock", 0x546a80),
    ("Sunken Ground", 0x42566a),
    ("Flagstones", 0x74707a),
    ("Crevices", 0x654e6c),
    ("High Dirt", 0x9892ba),
    ("High Crushed Rock", 0x8ca4bc),
    ("High Sunken Ground", 0x7691a8),
    ("High Flagstones", 0xada8b2),
    ("Basilica", 0xb0a48c),
    ("High Basilica", 0xe0d6bc),
];

/// Each terrain that can be walked on, by its editor name.
pub(super) fn of(tileset: Tileset) -> &'static [(&'static str, u32)] {
    match tileset {
        Tileset::BADLANDS => BADLANDS,
        Tileset::SPACE_PLATFORM => SPACE_PLATFORM,
        Tileset::INSTALLATION => INSTALLATION,
        Tileset::ASHWORLD => ASHWORLD,
        Tileset::DESERT => DESERT,
        Tileset::ICE => ICE,
        Tileset::TWILIGHT => TWILIGHT,
        _ => JUNGLE,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use star_edit_chk::Named;

    use super::*;
    use crate::{Kind, Tile};

    fn lightness(color: u32) -> u32 {
        let [_, red, green, blue] = color.to_be_bytes().map(u32::from);
        3 * red + 6 * green + blue
    }

    #[test]
    fn every_ground_has_a_colour_and_higher_is_lighter() {
        for &tileset in Tileset::all() {
            let mut levels = BTreeMap::new();
            for tile in (0..0x8000).step_by(16).map(|id| Tile::of(tileset, id)) {
                if tile.kind() == Kind::Ground && !tile.name().contains(" / ") {
                    levels.entry(tile.name()).or_insert(tile.level());
                }
            }
            let colors = of(tileset);
            assert_eq!(colors.len(), levels.len(), "{tileset}");
            for &(low, low_color) in colors {
                for &(high, high_color) in colors.iter().filter(|(name, _)| levels[name] > levels[low]) {
                    assert!(lightness(high_color) > lightness(low_color), "{tileset}: {high} and {low}");
                }
            }
        }
    }
}
