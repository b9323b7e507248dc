//! Where a created or teleported unit ends up.

use std::sync::LazyLock;

use star_edit_chk::{Point, Rect, UnitType};
use star_edit_terrain::Role;

use super::World;
use super::unit::Slot;

const STEP: i32 = 8;
/// Steps each way from the centre: a unit is put at most 128 pixels aside.
const REACH: i32 = 16;
const SIDE: usize = 2 * REACH as usize + 1;

/// Every offset in steps, nearest first.
static OFFSETS: LazyLock<Vec<(i32, i32)>> = LazyLock::new(|| {
    let mut offsets: Vec<_> = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y))).collect();
    offsets.sort_by_key(|&(x, y)| x * x + y * y);
    offsets
});

/// The spots around a point for units of one type, handed out nearest first.
pub(crate) struct Site {
    kind: UnitType,
    center: Point,
    /// A bit for each spot at which the unit would overlap another.
    taken: [u64; SIDE],
    tried: usize,
}

impl Site {
    /// `mover` is a unit that is not in its own way.
    pub(crate) fn new(world: &World<'_>, kind: UnitType, center: Point, mover: Option<Slot>) -> Site {
        let map = world.terrain.bounds();
        let center = Point::new(center.x.min(map.right - 1).max(0), center.y.min(map.bottom - 1).max(0));
        let center = kind.snap_to_grid(center);
        let mut site = Site { kind, center, taken: [0; SIDE], tried: 0 };
        if !site.goes_anywhere() {
            let (body, far) = (kind.bounds_at(center), REACH * STEP);
            let around = Rect::new(body.left - far, body.top - far, body.right + far, body.bottom + far);
            let replaces = |other: UnitType| other == UnitType::VESPENE_GEYSER && Role::of(kind) == Role::Refinery;
            for (slot, unit) in world.units.iter() {
                if unit.bounds.overlaps(around) && unit.takes_room() && Some(slot) != mover && !replaces(unit.kind) {
                    site.block(unit.bounds);
                }
            }
        }
        site
    }

    pub(crate) fn center(&self) -> Point {
        self.center
    }

    fn goes_anywhere(&self) -> bool {
        matches!(Role::of(self.kind), Role::Flyer | Role::Fixture)
    }

    fn block(&mut self, other: Rect) {
        let body = self.kind.bounds_at(self.center);
        // The steps strictly between the two at which the boxes only touch.
        let steps = |low: i32, high: i32| {
            ((low.div_euclid(STEP) + 1).max(-REACH) + REACH)..=((high - 1).div_euclid(STEP).min(REACH) + REACH)
        };
        let columns = steps(other.left - body.right, other.right - body.left);
        if !columns.is_empty() {
            let bits = (2u64 << columns.end()) - (1 << columns.start());
            steps(other.top - body.bottom, other.bottom - body.top).for_each(|row| self.taken[row as usize] |= bits);
        }
    }

    /// The nearest free spot. A building has only the one in the middle.
    pub(crate) fn take(&mut self, world: &World<'_>) -> Option<Point> {
        if self.goes_anywhere() {
            return Some(self.center);
        }
        let spots = if self.kind.is_on_grid() { 1 } else { OFFSETS.len() };
        while self.tried < spots {
            let (x, y) = OFFSETS[self.tried];
            self.tried += 1;
            let spot = Point::new(self.center.x + x * STEP, self.center.y + y * STEP);
            if self.taken[(y + REACH) as usize] >> (x + REACH) & 1 == 0
                && world.terrain.supports(self.kind, spot).is_ok()
            {
                self.block(self.kind.bounds_at(spot));
                return Some(spot);
            }
        }
        None
    }

    /// The work done so far, in steps of about one condition.
    pub(crate) fn cost(&self, world: &World<'_>) -> u64 {
        world.units.scan_cost() + self.tried as u64
    }
}
