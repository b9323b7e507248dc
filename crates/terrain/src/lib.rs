#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod areas;
mod bases;
mod fit;
mod geometry;
mod graph;
mod grid;
mod ground;
mod object;
mod overview;
#[cfg(feature = "picture")]
mod picture;
mod place;
mod placement;
mod resources;
mod room;
mod route;
mod support;
mod terrain;
mod tileset;

pub use areas::Area;
pub use bases::Base;
pub use fit::Misfit;
pub use geometry::Direction;
pub use ground::{Ground, Walker};
pub use object::{Object, Role};
#[cfg(feature = "picture")]
pub use picture::{Image, Layer, PICTURE_SIZES, Picture};
pub use place::{MAX_PLACE_BYTES, Place, PlaceError, PlaceNames};
pub use placement::Placement;
pub use resources::{MAX_LINE_GEYSERS, MAX_LINE_MINERALS, ResourceLine};
pub use room::{MAX_GROUP, formation};
pub use route::{Narrow, Route};
pub use support::Need;
pub use terrain::{MAX_SIDE, Survey, Terrain};
pub use tileset::{Kind, Tile};
