#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod brush;
mod canvas;
mod field;
mod generate;
mod land;
mod lattice;
mod layout;
mod random;
mod shape;
mod spot;
mod tables;
mod theme;

pub use brush::{Brush, UnknownTerrain};
pub use canvas::{CROSSING_REACH, Canvas, Change, Crossing, CrossingKind, MAX_SPRITES, PaintError};
pub use generate::{Landscape, Place, PlaceKind};
pub use land::{
    Cause, LAND_SIDES, Land, LandError, Level, Link, LinkKind, MAX_HOMES, MAX_LINKS, MAX_REGIONS, ParseError, Position,
    REGION_SIZES, Region, Setting, Surroundings, Wish,
};
pub use layout::{Home, Layout, Role};
pub use shape::{MAX_POINTS, Shape};
pub use star_edit_terrain::Direction;
