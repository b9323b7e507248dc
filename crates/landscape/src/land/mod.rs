//! The description of a map: its regions, and the links between them.

mod error;
mod link;
mod words;

use std::ops::RangeInclusive;

use star_edit_chk::Tileset;
use star_edit_terrain::Direction;

pub use self::error::{Cause, LandError, Wish};
pub use self::link::{Link, LinkKind};
pub use self::words::ParseError;
pub(crate) use self::words::{direction, one_of};
use crate::Landscape;

/// How many tiles each side of a generated map can have. The width must be even.
pub const LAND_SIDES: RangeInclusive<u16> = 64..=256;
/// How many tiles a region can be across.
pub const REGION_SIZES: RangeInclusive<u16> = 6..=256;
/// The most regions in one land.
pub const MAX_REGIONS: usize = 48;
/// The most links in one land.
pub const MAX_LINKS: usize = 96;
/// The most homes in one land: one for each player.
pub const MAX_HOMES: usize = 8;

/// What kind of map is wanted, whatever lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The tileset.
    pub tileset: Tileset,
    /// The width in tiles.
    pub width: u16,
    /// The height in tiles.
    pub height: u16,
    /// The same seed gives the same map, and another seed another one.
    pub seed: u64,
    /// Whether the map is for StarCraft 1.16.1, and so may use no tile that only Remastered has.
    pub classic: bool,
}

impl Setting {
    /// A map for Remastered, with seed 0.
    pub fn new(tileset: Tileset, width: u16, height: u16) -> Setting {
        Setting { tileset, width, height, seed: 0, classic: false }
    }
}

/// A map in words: regions, and the links between them.
///
/// Regions on the ordinary ground hang together. Where the links leave two parts of it unjoined, open ground joins them,
/// unless a [`LinkKind::None`] forbids that or the surroundings are water. Regions on other levels are reached only by
/// their links.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Land {
    /// The tileset, size and seed.
    pub setting: Setting,
    /// What lies between the regions. By default it is open country, and in Installation walls.
    pub surroundings: Option<Surroundings>,
    /// The regions, at most [`MAX_REGIONS`].
    pub regions: Vec<Region>,
    /// The links, at most [`MAX_LINKS`].
    pub links: Vec<Link>,
}

impl Land {
    /// A land with no regions yet.
    pub fn new(setting: Setting) -> Land {
        Land { setting, surroundings: None, regions: Vec::new(), links: Vec::new() }
    }

    /// Makes a map in which the description holds. The result has been walked: every link takes a Siege Tank, and with
    /// the ramps, passes, bridges and doors shut not even a Zergling gets from one part to another.
    ///
    /// # Errors
    /// If the description contradicts itself or does not fit. The error names the wish and says what would work.
    pub fn generate(&self) -> Result<Landscape, LandError> {
        crate::generate::described(self)
    }
}

/// A named part of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// Its name, by which links refer to it. Letter case, spaces and punctuation do not count.
    pub name: String,
    /// Where it is. Regions that would overlap move apart, but a small one may lie wholly within a large one, as
    /// an island in a lake, or a temple or a crater on a plateau.
    pub at: Position,
    /// About how many tiles it is across. One with a base is made at least 22.
    pub size: u16,
    /// How high it is. By default that follows from the terrain, or it is on the ordinary ground.
    pub level: Option<Level>,
    /// The editor name of its ground. `water` also stands for the tileset's tar, magma or space.
    pub terrain: Option<String>,
    /// Whether it has room to build, a mineral line and a geyser.
    pub base: bool,
    /// Whether a player starts here. If no region says so, the first ones with a base are the homes.
    pub home: bool,
}

impl Region {
    /// A region of ordinary ground.
    pub fn new(name: impl Into<String>, at: Position, size: u16) -> Region {
        Region { name: name.into(), at, size, level: None, terrain: None, base: false, home: false }
    }
}

/// Where a region is. As text it is `center`, `north-west`, `30%, 70%` or `tile 20, 40`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// The middle of the map.
    Center,
    /// A side or corner of the map.
    Side(Direction),
    /// So many hundredths of the width from the left, and of the height from the top.
    Percent(u8, u8),
    /// A column and a row.
    Tile(u16, u16),
}

/// How high a region is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The ordinary ground; in Installation the Substructure, below the Floor.
    Low,
    /// A plateau; in Installation the Floor.
    High,
}

/// What lies between the regions and away from the ways that join them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surroundings {
    /// Open country, with scattered heights and lakes.
    Open,
    /// Heights or walls, so that the ways are canyons or corridors.
    Cliffs,
    /// Water, so that regions without a link are islands.
    Water,
}
