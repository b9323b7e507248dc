//! What a building needs around it in order to work: a Pylon, creep, or the building that it attaches to.

use std::fmt;

use star_edit_chk::{Player, Point, Rect, TILE, UnitType, creep_reaches, pylon_reaches};

use crate::object::Object;
use crate::terrain::Terrain;

/// What a building is missing where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// No Pylon of its owner reaches it, so it does nothing.
    Power,
    /// Some of its tiles have no creep. A placed building brings its own, but none can be built or created there.
    Creep,
    /// It is an add-on, and no building of this type stands where it would attach.
    Parent(UnitType),
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Need::Power => f.write_str("a Pylon's power"),
            Need::Creep => f.write_str("creep"),
            Need::Parent(parent) => write!(f, "a {parent} to attach to"),
        }
    }
}

/// The buildings on a map that could meet the need of one type of building.
pub(crate) struct Support<'a> {
    terrain: &'a Terrain,
    unit: UnitType,
    need: Need,
    sources: Vec<Point>,
}

impl<'a> Support<'a> {
    /// `None` for a type that needs nothing.
    pub(crate) fn of(terrain: &'a Terrain, unit: UnitType, owner: Player) -> Option<Support<'a>> {
        let need = if unit.needs_power() {
            Need::Power
        } else if unit.needs_creep() {
            Need::Creep
        } else {
            Need::Parent(unit.add_on_parent()?)
        };
        let provides = |object: &&Object| match need {
            Need::Power => object.unit == UnitType::PROTOSS_PYLON && object.owner == owner,
            // Creep belongs to nobody.
            Need::Creep => object.unit.spreads_creep(),
            Need::Parent(parent) => object.unit == parent && object.owner == owner && !object.passable,
        };
        let sources = terrain.objects().iter().filter(provides).map(|object| object.position).collect();
        Some(Support { terrain, unit, need, sources })
    }

    /// The centres of the buildings that meet the need.
    pub(crate) fn sources(&self) -> &[Point] {
        &self.sources
    }

    /// Whether the need is met for a building whose centre is `at`.
    pub(crate) fn reaches(&self, at: Point) -> bool {
        let mut sources = self.sources.iter().copied();
        match self.need {
            Need::Power => sources.any(|pylon| pylon_reaches(pylon, at)),
            Need::Creep => tile_centers(self.unit.footprint_at(at)).all(|tile| self.has_creep(tile)),
            Need::Parent(_) => sources.any(|parent| self.unit.add_on_position(parent) == Some(at)),
        }
    }

    /// Creep spreads over buildable ground only, and so never from one level to another.
    fn has_creep(&self, point: Point) -> bool {
        let Some(tile) = self.terrain.tile_at(point) else { return false };
        let is_level_with = |source: Point| self.terrain.tile_at(source).is_some_and(|it| it.level() == tile.level());
        let is_spread = || self.sources.iter().any(|&source| creep_reaches(source, point) && is_level_with(source));
        tile.is_creep() || (tile.is_buildable() && is_spread())
    }
}

fn tile_centers(plot: Rect) -> impl Iterator<Item = Point> {
    let steps = |from: i32, to: i32| (from.saturating_add(TILE / 2)..to).step_by(TILE as usize);
    steps(plot.top, plot.bottom).flat_map(move |y| steps(plot.left, plot.right).map(move |x| Point::new(x, y)))
}

impl Terrain {
    /// What a building would be missing at its position, given the objects on the map. `None` if it would work there,
    /// and for anything that is not a building. Creep that it would spread itself does not count.
    pub fn lacks(&self, building: &Object) -> Option<Need> {
        let mut support = Support::of(self, building.unit, building.owner)?;
        support.sources.retain(|&source| source != building.position);
        if support.reaches(building.position) { None } else { Some(support.need) }
    }
}
