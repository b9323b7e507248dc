//! Whether one unit or building can stand at one point.

use star_edit_chk::{Point, UnitType};

use crate::grid::TILE;
use crate::object::{Object, Role, Shape};
use crate::terrain::Terrain;
use crate::tileset::Kind;

/// The game lets no town hall be built closer than this to a resource.
pub(crate) const RESOURCE_GAP: i32 = 3 * TILE;

/// Why something cannot stand at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// Some of it would be outside the map.
    #[error("it reaches over the edge of the map")]
    OffMap,
    /// It would touch a tile that the tables do not know.
    #[error("it touches a tile that is not in the terrain tables, so nothing is known about the ground")]
    UnknownTile,
    /// It would touch unwalkable terrain. The game deletes a ground unit that is placed so.
    #[error("it touches unwalkable terrain")]
    Unwalkable,
    /// The terrain allows no building. The game leaves a placed building there, but nobody could build it.
    #[error("the terrain does not allow building")]
    Unbuildable,
    /// It would overlap this object. The game moves a placed unit aside.
    #[error("it overlaps the {} at {}, {}", .0.unit, .0.position.x, .0.position.y)]
    Occupied(Object),
}

impl Terrain {
    /// Whether the terrain takes a unit with its centre at `at`, whatever else stands there.
    ///
    /// A ground unit needs walkable ground under its whole box, a building buildable tiles, and a flyer only the map.
    /// Creep and pylon power are not looked at.
    pub fn supports(&self, unit: UnitType, at: Point) -> Result<(), Misfit> {
        self.supports_shape(Shape::of(unit), at)
    }

    pub(crate) fn supports_shape(&self, shape: Shape, at: Point) -> Result<(), Misfit> {
        let rect = shape.footprint(at);
        let set_in_place = matches!(shape.role, Role::Flyer | Role::Fixture | Role::Barrier);
        if set_in_place {
            return self.tile_at(at).map(drop).ok_or(Misfit::OffMap);
        }
        if rect.intersection(self.bounds()) != Some(rect) {
            Err(Misfit::OffMap)
        } else if !self.walk.all(rect) {
            let unknown = self.tiles_in(rect).any(|tile| tile.kind() == Kind::Unknown);
            Err(if unknown { Misfit::UnknownTile } else { Misfit::Unwalkable })
        } else if shape.role.is_on_grid() && !self.tiles_in(rect).all(|tile| tile.is_buildable()) {
            Err(Misfit::Unbuildable)
        } else {
            Ok(())
        }
    }

    /// As [`supports`](Self::supports), and the unit also overlaps no solid object. A refinery may stand on a geyser,
    /// and a start location under anything but a resource.
    pub fn fits(&self, unit: UnitType, at: Point) -> Result<(), Misfit> {
        let shape = Shape::of(unit);
        self.supports_shape(shape, at)?;
        let body = unit.bounds_at(at);
        if matches!(shape.role, Role::Flyer | Role::Fixture) || !self.occupied().any(body.grown(TILE)) {
            return Ok(());
        }
        let in_the_way = |object: &&Object| {
            object.bounds().intersection(body).is_some()
                && object.takes_room()
                && match (shape.role, Role::of(object.unit)) {
                    (Role::Refinery, Role::Geyser) => object.position != at,
                    (Role::Start, other) => other.is_resource(),
                    _ => true,
                }
        };
        self.objects().iter().find(in_the_way).map_or(Ok(()), |object| Err(Misfit::Occupied(*object)))
    }
}
