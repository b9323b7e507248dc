//! Where on the grid of tiles a building stands.

use crate::{Point, Rect, TILE, UnitTraits, UnitType};

impl UnitType {
    /// Whether it covers whole tiles, as buildings, resources and start locations do.
    pub fn is_on_grid(self) -> bool {
        self.is(UnitTraits::BUILDING) || self.is_resource() || self == Self::START_LOCATION
    }

    /// The tiles that it covers with its centre at `center`, or the collision box of a type that is not on the grid.
    pub fn footprint_at(self, center: Point) -> Rect {
        let Some(facts) = self.facts().filter(|_| self.is_on_grid()) else { return self.bounds_at(center) };
        let (across, down) = (i32::from(facts.placement_width / 2), i32::from(facts.placement_height / 2));
        let Point { x, y } = center;
        Rect::new(x.saturating_sub(across), y.saturating_sub(down), x.saturating_add(across), y.saturating_add(down))
    }

    /// The position nearest to `center` at which it covers whole tiles; `center` itself if it is not on the grid.
    pub fn snap_to_grid(self, center: Point) -> Point {
        if !self.is_on_grid() {
            return center;
        }
        let corner = self.footprint_at(center);
        let shift = |edge: i32| TILE / 2 - 1 - (edge.rem_euclid(TILE) + TILE / 2 - 1) % TILE;
        Point::new(center.x.saturating_add(shift(corner.left)), center.y.saturating_add(shift(corner.top)))
    }
}
