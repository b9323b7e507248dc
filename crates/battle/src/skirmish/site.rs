//! Where a skirmish is fought, and how the armies form up.

use std::sync::{Arc, OnceLock};

use star_edit_chk::{Point, Rect, UnitTraits, UnitType};
use star_edit_terrain::Terrain;

use crate::field::Field;

/// The width of a formation.
const FRONTAGE: i32 = 288;

/// Bare ground of 96 by 64 tiles. The attacker stands in the west and the defender 16 tiles east of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arena {
    /// Nothing lies between them.
    #[default]
    Open,
    /// The defender stands just behind a gap of three tiles in a wall.
    Choke,
    /// The defender stands on high ground, just behind a ramp two tiles wide.
    Ramp,
}

/// The ground of a skirmish, and where each army's front stands.
#[derive(Clone, Debug)]
pub struct Site {
    pub(super) field: Arc<Field>,
    /// The attacker's, then the defender's.
    pub(super) fronts: [Point; 2],
    /// Buildings, resources and doors, which only stand in the way.
    pub(super) obstacles: Vec<(UnitType, Point)>,
}

impl Site {
    /// One of the arenas.
    pub fn arena(arena: Arena) -> Site {
        static FIELDS: [OnceLock<Arc<Field>>; 3] = [const { OnceLock::new() }; 3];
        let (gap, west) = match arena {
            Arena::Open => (0..2048, 1280),
            Arena::Choke => (992..1088, 1120),
            Arena::Ramp => (992..1056, 1120),
        };
        let is_walkable = |point: Point| !(1472..1600).contains(&point.x) || gap.contains(&point.y);
        let level = |point: Point| u8::from(arena == Arena::Ramp && point.x >= 1536);
        let field = || Arc::new(Field::drawn(Rect::new(0, 0, 3072, 2048), is_walkable, level));
        Site {
            field: Arc::clone(FIELDS[arena as usize].get_or_init(field)),
            fronts: [Point::new(west, 1024), Point::new(west + 512, 1024)],
            obstacles: Vec::new(),
        }
    }

    /// Two places on a map. Its buildings, resources and closed doors are in the way, and its units are left out.
    pub fn on_map(terrain: &Terrain, attacker: Point, defender: Point) -> Site {
        let obstacles = terrain.objects().iter().filter(|object| object.is_obstacle());
        Site {
            field: Arc::new(Field::new(terrain)),
            fronts: [attacker, defender].map(|front| crate::geometry::nearest_in(terrain.bounds(), front)),
            obstacles: obstacles.map(|object| (object.unit, object.position)).collect(),
        }
    }

    /// The ground, for a [`Battle`](crate::Battle) of one's own.
    pub fn field(&self) -> Arc<Field> {
        Arc::clone(&self.field)
    }

    /// Where each unit of a side stands: the groups one behind another, and flyers apart from the same front.
    pub(super) fn formation(&self, side: usize, groups: &[(UnitType, u32)]) -> Vec<(UnitType, Point)> {
        let front = self.fronts[side];
        let enemy = self.fronts[1 - side];
        let faces_sideways = (enemy.x - front.x).abs() >= (enemy.y - front.y).abs();
        let mut depths = [0; 2];
        let mut spots = Vec::new();
        for &(kind, count) in groups {
            let bounds = kind.bounds_at(front);
            let pitch = bounds.width().max(bounds.height()) + if kind.is(UnitTraits::BUILDING) { 32 } else { 12 };
            let depth = &mut depths[usize::from(kind.is(UnitTraits::FLYER))];
            let mut left = count as i32;
            while left > 0 {
                let abreast = left.min((FRONTAGE / pitch).max(1));
                let back = *depth + pitch / 2;
                for index in 0..abreast {
                    let across = ((2 * index - (abreast - 1)) * pitch).div_euclid(2);
                    let spot = match faces_sideways {
                        true => Point::new(front.x + if enemy.x > front.x { -back } else { back }, front.y + across),
                        false => Point::new(front.x + across, front.y + if enemy.y > front.y { -back } else { back }),
                    };
                    spots.push((kind, spot));
                }
                *depth += pitch;
                left -= abreast;
            }
        }
        spots
    }
}
