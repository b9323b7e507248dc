//! Where `start` and `enemy` lie on a map that does not say.

use star_edit_chk::Point;

use crate::grid::TILE;
use crate::ground::Ground;

/// Two homes closer than this would be one battlefield from the first second.
const LEAST_SEPARATION: u32 = 20 * TILE as u32;

impl Ground<'_> {
    /// The first start location from which another can be reached on foot, or else the first of all.
    pub fn first_start(&self) -> Option<Point> {
        let starts: Vec<Point> = self.terrain().starts().into_iter().map(|(_, start)| start).collect();
        let has_neighbour = |start: Point| starts.iter().any(|&other| other != start && self.connected(start, other));
        starts.iter().copied().find(|&start| has_neighbour(start)).or(starts.first().copied())
    }

    /// A home for the enemy of a player who lives at `home`. It is the first of these that lies
    /// [far enough away](Self::are_apart): the start location with the longest walk, the start location with minerals
    /// that is farthest by air, the base with the longest walk, the ground with the longest walk, and any start location.
    pub fn opposite_start(&self, home: Point) -> Option<Point> {
        let is_far = |spot: &Point| self.are_apart(home, *spot);
        let bases = self.bases_from(home);
        let start_on_foot = bases.iter().rfind(|(base, _)| base.start.is_some()).map(|(base, _)| base.hall);
        // Maps for scripted play often park a computer's start location on some scrap of ground.
        let start_by_air = |least_minerals: usize| {
            let starts = self.terrain().bases().iter().filter(|base| base.start.is_some());
            let halls = starts.filter(|base| base.minerals.len() >= least_minerals).map(|base| base.hall);
            halls.filter(|&hall| self.area_at(hall).is_some()).max_by_key(|&hall| hall.distance(home))
        };
        let base_on_foot = bases.last().map(|(base, _)| base.hall);
        let known = [start_on_foot, start_by_air(1), base_on_foot].into_iter().flatten().find(is_far);
        known.or_else(|| self.farthest_from(&[home]).filter(is_far)).or_else(|| start_by_air(0).filter(is_far))
    }

    /// Whether two points are far enough from each other to be the homes of two sides: 20 tiles, or a third of the width
    /// of a small map.
    pub fn are_apart(&self, a: Point, b: Point) -> bool {
        a.distance(b) >= LEAST_SEPARATION.min(self.terrain().bounds().right as u32 / 3)
    }
}
