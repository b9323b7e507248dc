#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod brush;
mod canvas;
mod field;
mod lattice;
mod random;
mod shape;
mod tables;

pub use brush::{Brush, UnknownTerrain};
pub use canvas::{CROSSING_REACH, Canvas, Change, Crossing, CrossingKind, MAX_SPRITES, PaintError};
pub use shape::{MAX_POINTS, Shape};
pub use star_edit_terrain::Direction;
