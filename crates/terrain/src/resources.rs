//! Laying out mineral lines and geysers.

use star_edit_chk::{Point, Rect, UnitType};

use crate::fit::RESOURCE_GAP;
use crate::geometry::{Direction, distance};
use crate::grid::{TILE, cell_of};
use crate::ground::Ground;
use crate::object::Shape;
use crate::terrain::Terrain;

/// The most mineral fields in one line.
pub const MAX_LINE_MINERALS: usize = 16;
/// The most geysers beside one line.
pub const MAX_LINE_GEYSERS: usize = 2;
const FIELD_LOOKS: [UnitType; 3] =
    [UnitType::MINERAL_FIELD_TYPE_1, UnitType::MINERAL_FIELD_TYPE_2, UnitType::MINERAL_FIELD_TYPE_3];

/// The resources that a base is to have. The default is that of a ladder map's main base: 8 fields and a geyser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResourceLine {
    /// Mineral fields, at most [`MAX_LINE_MINERALS`].
    pub minerals: usize,
    /// Geysers, at most [`MAX_LINE_GEYSERS`].
    pub geysers: usize,
    /// The side of the town hall for the minerals. By default it is the one facing away from the middle of the map, or
    /// the next that has room.
    pub side: Option<Direction>,
}

impl ResourceLine {
    /// So many mineral fields and geysers, on whichever side is best.
    pub fn new(minerals: usize, geysers: usize) -> ResourceLine {
        ResourceLine { minerals, geysers, side: None }
    }

    /// The same, with the minerals on this side of the town hall.
    #[must_use]
    pub fn on_side(self, side: Direction) -> ResourceLine {
        ResourceLine { side: Some(side), ..self }
    }
}

impl Default for ResourceLine {
    fn default() -> ResourceLine {
        ResourceLine::new(8, 1)
    }
}

impl Terrain {
    /// The types and positions of resources for a town hall at `hall`: an arc of mineral fields at the least distance that
    /// the game allows, with the geysers at its ends. All are on free, buildable ground in clear line of the hall.
    /// `None` if they do not fit, or if there are too many.
    pub fn resource_line(&self, hall: Point, line: ResourceLine) -> Option<Vec<(UnitType, Point)>> {
        self.tile_at(hall)?;
        if line.minerals > MAX_LINE_MINERALS || line.geysers > MAX_LINE_GEYSERS {
            return None;
        }
        let hall = Shape::of(UnitType::START_LOCATION).snapped(hall);
        if let Some(side) = line.side {
            return self.lay_out(hall, line, side);
        }
        let bounds = self.bounds();
        let outwards = Direction::between(Point { x: bounds.right / 2, y: bounds.bottom / 2 }, hall);
        [0, 1, -1, 2, -2, 3, -3, 4].into_iter().find_map(|turn| self.lay_out(hall, line, outwards.turned(turn)))
    }

    fn lay_out(&self, hall: Point, line: ResourceLine, side: Direction) -> Option<Vec<(UnitType, Point)>> {
        let mut placed: Vec<(UnitType, Point)> = Vec::new();
        let mut plots: Vec<Rect> = Vec::new();
        let mut take = |unit: UnitType, spots: &[Point]| {
            let shape = Shape::of(unit);
            let at = *spots.iter().find(|&&at| {
                let plot = shape.footprint(at);
                plots.iter().all(|&other| other.intersection(plot).is_none())
                    && self.is_vacant(plot)
                    && self.supports_shape(shape, at).is_ok()
                    && self.walk.is_clear_line(cell_of(hall), cell_of(at))
            })?;
            plots.push(shape.footprint(at));
            placed.push((unit, at));
            Some(())
        };
        let fields = spots_around(hall, FIELD_LOOKS[0], side, 0.0);
        for look in FIELD_LOOKS.into_iter().cycle().take(line.minerals) {
            take(look, &fields)?;
        }
        let flanks = if line.minerals == 0 { [0, 2] } else { [2, -2] };
        for turn in flanks.into_iter().take(line.geysers) {
            let flank = |turn| spots_around(hall, UnitType::VESPENE_GEYSER, side.turned(turn), 0.7);
            take(UnitType::VESPENE_GEYSER, &[flank(turn), flank(-turn)].concat())?;
        }
        Some(placed)
    }
}

/// Positions for a resource just outside the gap around a hall, best first: near to it, and towards `side`. `spread` is
/// the cosine of the widest angle allowed.
fn spots_around(hall: Point, unit: UnitType, side: Direction, spread: f64) -> Vec<Point> {
    let shape = Shape::of(unit);
    let keep_out = Shape::of(UnitType::START_LOCATION).footprint(hall).grown(RESOURCE_GAP);
    let mut spots = Vec::new();
    for (column, row) in (-9..=9).flat_map(|column| (-9..=9).map(move |row| (column, row))) {
        let at = shape.snapped(hall.offset(column * TILE, row * TILE));
        let plot = shape.footprint(at);
        if plot.intersection(keep_out).is_none() && plot.intersection(keep_out.grown(2 * TILE)).is_some() {
            let (reach, (x, y)) = (distance(hall, at), side.unit());
            let facing = (f64::from(at.x - hall.x) * x + f64::from(at.y - hall.y) * y) / reach;
            let second_row = plot.intersection(keep_out.grown(TILE)).is_none();
            // A field in the very corner would be walled in by its neighbours, and workers can use the gap.

            let in_corner = !plot.overlaps(Rect { left: i32::MIN, right: i32::MAX, ..keep_out })
                && !plot.overlaps(Rect { top: i32::MIN, bottom: i32::MAX, ..keep_out });
            if facing >= spread && !in_corner {
                spots.push(((reach / 4.0 - 200.0 * facing) as i32 + 170 * i32::from(second_row), at));
            }
        }
    }
    spots.sort_by_key(|&(cost, _)| cost);
    spots.into_iter().map(|(_, at)| at).collect()
}

impl Ground<'_> {
    /// The nearest spot, by ground distance, with room for a new town hall and its [resources](Terrain::resource_line).
    /// This is how a base is found on a map that has none.
    pub fn room_for_base(&self, line: ResourceLine, near: Point) -> Option<Point> {
        let (terrain, shape) = (self.terrain(), Shape::of(UnitType::START_LOCATION));
        let mining = terrain.mining_grounds();
        let possible = line.minerals <= MAX_LINE_MINERALS && line.geysers <= MAX_LINE_GEYSERS;
        self.spots_from(near).take_while(|_| possible).map(|spot| shape.snapped(spot)).find(|&hall| {
            let plot = shape.footprint(hall);
            terrain.is_vacant(plot.grown(TILE))
                && !mining.any(plot)
                && terrain.supports_shape(shape, hall).is_ok()
                && terrain.resource_line(hall, line).is_some()
        })
    }
}
