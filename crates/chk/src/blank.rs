//! A flat, empty, playable map.

use zerocopy::IntoBytes;

use crate::write::push_chunk;
use crate::{
    Forces, Location, PlacedUnit, Rect, STANDARD_VCOD, Scenario, StringFormat, TILE, Tag, TechAvailability, TechCosts,
    Tileset, U16, UnitAvailability, UnitSettings, UnitType, UpgradeCosts, UpgradeLevels, Version,
};

/// The sizes in tiles that a blank map can have. Editors offer 64, 96, 128, 192 and 256.
pub const BLANK_SIZES: std::ops::RangeInclusive<u16> = 32..=256;

/// Why a blank map cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlankError {
    /// A side is out of range, or the width is odd.
    #[error(
        "a map cannot be {0} x {1} tiles: each side must be 32 to 256 and the width even; \
         the usual sizes are 64, 96, 128, 192 and 256"
    )]
    Size(u16, u16),
    /// There are only eight tilesets.
    #[error("there is no tileset {}; they are numbered 0 to 7", .0.0)]
    Tileset(Tileset),
}

/// For each tileset, the brush value of its plain ground and the left tile of that ground's pair.
const GROUND: [(u16, u16); 8] =
    [(0x10, 0x20), (0x20, 0x40), (0x20, 0x60), (0x20, 0x20), (0x10, 0x20), (0x10, 0x20), (0x10, 0x20), (0x10, 0x20)];

const STRINGS: [&str; 7] =
    ["Untitled Scenario", "Destroy all enemy buildings.", "Anywhere", "Force 1", "Force 2", "Force 3", "Force 4"];

fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

fn start_location(player: u8, column: u16, row: u16) -> PlacedUnit {
    let mut start = PlacedUnit::default();
    start.serial.set(u32::from(player) + 1);
    start.x.set(column * 32 + 64);
    start.y.set(row * 32 + 48);
    start.unit_type.set(UnitType::START_LOCATION.0);
    start.properties.owner = player;
    start
}

impl Scenario<'static> {
    /// A Brood War map of plain ground, with a human Player 1 starting near the top left corner and a computer
    /// Player 2 near the bottom right. It has no units and no triggers.
    ///
    /// # Errors
    /// If a side is outside [`BLANK_SIZES`], the width is odd, or the tileset is unknown.
    pub fn blank(tileset: Tileset, width: u16, height: u16) -> Result<Self, BlankError> {
        let &(brush, tile) = GROUND.get(usize::from(tileset.0)).ok_or(BlankError::Tileset(tileset))?;
        if !BLANK_SIZES.contains(&width) || !BLANK_SIZES.contains(&height) || width % 2 == 1 {
            return Err(BlankError::Size(width, height));
        }
        let (columns, rows) = (usize::from(width), usize::from(height));
        let tiles = words([tile, tile + 16]).repeat(columns * rows / 2);
        let slots = [6, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let starts = [start_location(0, 8, 8), start_location(1, width - 12, height - 12)];
        let mut strings = STRINGS.map(str::as_bytes).to_vec();
        strings.resize(1024, &[]);
        let strings = StringFormat::Narrow.build(&strings).expect("seven short strings fit");
        let mut locations = [Location::default(); 255];
        locations[63].set_bounds(Rect::new(0, 0, i32::from(width) * TILE, i32::from(height) * TILE));
        locations[63].name.set(3);
        let forces = Forces { members: [0, 1, 0, 0, 0, 0, 0, 0], names: [4, 5, 6, 7].map(U16::new), flags: [0x0E; 4] };

        let mut file = Vec::new();
        let mut push = |tag, payload: &[u8]| push_chunk(&mut file, tag, payload);
        push(Tag::TYPE, b"RAWB");
        push(Tag::VER, &words([Version::BROOD_WAR.0]));
        push(Tag::IVE2, &words([11]));
        push(Tag::VCOD, STANDARD_VCOD);
        push(Tag::IOWN, &slots);
        push(Tag::OWNR, &slots);
        push(Tag::ERA, &words([tileset.0.into()]));
        push(Tag::DIM, &words([width, height]));
        push(Tag::SIDE, &[1, 0, 2, 1, 0, 2, 1, 0, 7, 7, 7, 4]);
        push(Tag::MTXM, &tiles);
        push(Tag::PUNI, UnitAvailability::stock().as_bytes());
        push(Tag::UNIT, starts.as_bytes());
        push(Tag::ISOM, &words([brush; 4]).repeat((columns / 2 + 1) * (rows + 1)));
        push(Tag::TILE, &tiles);
        push(Tag::DD2, &[]);
        push(Tag::THG2, &[]);
        push(Tag::MASK, &vec![0xFF; columns * rows]);
        push(Tag::STR, &strings);
        push(Tag::UPRP, &[0; 1280]);
        push(Tag::UPUS, &[0; 64]);
        push(Tag::MRGN, locations.as_bytes());
        push(Tag::TRIG, &[]);
        push(Tag::MBRF, &[]);
        push(Tag::SPRP, &words([1, 2]));
        push(Tag::FORC, forces.as_bytes());
        push(Tag::WAV, &[0; 2048]);
        push(Tag::SWNM, &[0; 1024]);
        push(Tag::COLR, &[0, 1, 2, 3, 4, 5, 6, 7]);
        push(Tag::PUPX, UpgradeLevels::stock().as_bytes());
        push(Tag::PTEX, TechAvailability::stock().as_bytes());
        push(Tag::UNIX, UnitSettings::stock().as_bytes());
        push(Tag::UPGX, UpgradeCosts::stock().as_bytes());
        push(Tag::TECX, TechCosts::stock().as_bytes());
        Ok(Self::parse(file))
    }
}
