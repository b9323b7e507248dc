//! Why an edit to the terrain was refused.

use star_edit_chk::{Point, TILE, Tileset};

use crate::{Brush, CROSSING_REACH, CrossingKind, Direction, MAX_POINTS};

/// Why a [`Canvas`](crate::Canvas) refused an edit. It is then as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaintError {
    /// The map has a side of 0 or above 256 tiles, or an odd width.
    #[error("terrain cannot be edited on a map of {0} x {1} tiles: each side must be 1 to 256, and the width even")]
    MapSize(u16, u16),
    /// `ISOM` or `TILE` is missing or has the wrong size.
    #[error(
        "the map has lost the editors' record of its terrain (the ISOM and TILE sections), as protected maps have, \
         so nothing can be painted on it; use an unprotected copy, or replace tiles by number"
    )]
    NoIsom,
    /// `ISOM` does not describe the tiles that the edit would change.
    #[error(
        "the tiles at {}, {} (tile {}, {}) are not those that the editors' record of the terrain (ISOM) calls for: \
         they were placed by hand or by a protector, and painting there would leave seams; \
         keep a few tiles clear of them, or replace tiles by number",
        .0.x, .0.y, .0.x / TILE, .0.y / TILE
    )]
    StaleIsom(Point),
    /// The brush belongs to another tileset than the map's.
    #[error("{brush} is a terrain of the {} tileset, and the map's is {map}", .brush.tileset())]
    WrongTileset {
        /// The brush.
        brush: Brush,
        /// The map's tileset.
        map: Tileset,
    },
    /// Nothing of the shape, or the point, is on the map.
    #[error("the area covers no tile of the map; positions are in pixels from the top left, 32 to a tile")]
    OffMap,
    /// A path or outline has too few or too many points.
    #[error("the shape has {count} points, and needs {least} to {MAX_POINTS}")]
    PointCount {
        /// How many it has.
        count: usize,
        /// How many it needs.
        least: usize,
    },
    /// A radius or width is below 0.
    #[error("a radius or width cannot be {0}; it is a number of pixels from 0 up")]
    NegativeSize(i32),
    /// A coordinate, radius or width is far beyond any map.
    #[error("{number} is far beyond any map; positions and sizes are in pixels, up to {most}")]
    TooLarge {
        /// The number.
        number: i32,
        /// The most that is taken.
        most: u32,
    },
    /// The tileset has no doodad of this kind.
    #[error("the {tileset} tileset has no {kind}; paint a strip of ground across the gap instead")]
    NoSuchCrossing {
        /// What was asked for.
        kind: CrossingKind,
        /// The map's tileset.
        tileset: Tileset,
    },
    /// No ramp faces this way.
    #[error(
        "no ramp here can face {0}: ramps lead down to the south-west or south-east, and in Remastered, \
         outside Installation, also to the north-west or north-east"
    )]
    Facing(Direction),
    /// There is no cliff, water or wall nearby with room for the crossing.
    #[error(
        "there is no room for a {kind} within {} tiles of {}, {}: it needs {}",
        CROSSING_REACH / TILE, .near.x, .near.y, .kind.needs()
    )]
    NoRoom {
        /// What was asked for.
        kind: CrossingKind,
        /// Where it was wanted.
        near: Point,
    },
    /// The tileset has no tile of this number.
    #[error("the {tileset} tileset has no tile {tile}")]
    UnknownTile {
        /// The number.
        tile: u16,
        /// The map's tileset.
        tileset: Tileset,
    },
    /// The tile has no picture in StarCraft 1.16.1.
    #[error("tile {0} exists only in Remastered; choose another, or make the map for Remastered")]
    RemasteredTile(u16),
}
