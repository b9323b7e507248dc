//! Giving a map without resources the bases of a two-player map, so that descriptions mean something on it.

use star_edit_chk::{Player, Point, TILE};
use star_edit_terrain::ResourceLine;

use super::{Stage, tiles};
use crate::plan::Size;
use crate::source::Span;

/// Where a bare map gets its expansions, in percent of its size.
const EXPANSIONS: [(i32, i32); 4] = [(50, 14), (50, 86), (14, 68), (86, 32)];
/// On a map with a shorter side than this, expansions would leave no room to fight.
const LEAST_SIDE_FOR_EXPANSIONS: i32 = 64 * TILE;
/// A main base and two expansions.
const BASES_FOR_EACH_HOME: usize = 3;
/// Where a stand-in for a natural expansion is looked for, in tiles from its home.
const NATURAL_OFFSETS: [(i32, i32); 8] =
    [(18, 0), (13, 13), (0, 18), (-13, 13), (-18, 0), (-13, -13), (0, -18), (13, -13)];
const LEAST_NATURAL_DISTANCE: u32 = tiles(14);

impl Stage<'_> {
    /// Lays out resources if the map has none and was not generated. Returns open spots that stand in for the bases which
    /// such a map, or a generated one, is short of.
    pub(super) fn furnish(&mut self, span: Span) -> Vec<Point> {
        if self.plan.names.places.land.is_some() {
            let naturals = self.terrain.starts().into_iter().filter_map(|(_, start)| self.natural_stand_in(start));
            return self.stand_ins(naturals.collect());
        }
        if self.terrain.objects().iter().any(|object| object.unit.is_resource()) {
            return Vec::new();
        }
        for (_, start) in self.terrain.starts() {
            self.lay_resources(start, ResourceLine::default(), span);
        }
        let map = self.terrain.bounds();
        if map.right.min(map.bottom) >= LEAST_SIDE_FOR_EXPANSIONS {
            for (x, y) in EXPANSIONS {
                let near = Point::new(map.right * x / 100, map.bottom * y / 100);
                if let Some(hall) = self.ground().room_for_base(ResourceLine::default(), near) {
                    self.lay_resources(hall, ResourceLine::default(), span);
                }
            }
        }
        self.stand_ins(Vec::new())
    }

    /// An open spot beside a home whose second base would otherwise be somebody else's home, as around a fortress.
    fn natural_stand_in(&self, home: Point) -> Option<Point> {
        let ground = self.ground();
        let bases = ground.bases_from(home);
        let &(_, to_other_home) = bases.get(1).filter(|(base, _)| base.start.is_some())?;
        let starts = self.terrain.starts();
        let room = |spot: Point| starts.iter().map(|&(_, start)| start.distance(spot)).min().unwrap_or(0);
        let to_others = |spot: Point| {
            let others = starts.iter().filter(|&&(_, start)| start != home);
            others.map(|&(_, start)| start.distance(spot)).min()
        };
        let around = NATURAL_OFFSETS.iter().map(|&(across, down)| home.offset(across * TILE, down * TILE));
        let mut spots: Vec<Point> = around.filter(|&spot| self.terrain.is_walkable(spot)).collect();
        spots.retain(|&spot| room(spot) >= LEAST_NATURAL_DISTANCE);
        spots.retain(|&spot| ground.route(home, spot).is_some_and(|route| route.length() < to_other_home));
        spots.into_iter().max_by_key(|&spot| to_others(spot)).and_then(|spot| ground.arrival_point(spot))
    }

    /// Adds the spots that make up the bases of the first two homes, each as far from all the others as can be.
    fn stand_ins(&self, mut stand_ins: Vec<Point>) -> Vec<Point> {
        let ground = self.ground();
        let starts: Vec<Point> = self.terrain.starts().into_iter().map(|(_, start)| start).collect();
        for &start in &starts {
            let neighbours = starts.iter().filter(|&&other| ground.connected(start, other)).count();
            let halls = self.terrain.bases().iter().map(|base| base.hall).chain(stand_ins.clone());
            let mut known: Vec<Point> = halls.filter(|&hall| ground.connected(start, hall)).collect();
            while known.len() < BASES_FOR_EACH_HOME * neighbours.min(2) {
                let Some(spot) = ground.farthest_from(&known) else { break };
                known.push(spot);
                stand_ins.push(spot);
            }
        }
        stand_ins
    }

    /// Where nobody mines, the resources have served their purpose once the places are found.
    pub(super) fn remove_idle_furnishings(&mut self) {
        if !self.placed.is_empty() && self.plan.towns.iter().all(|town| town.size == Size::None) {
            self.placed.clear();
            self.terrain.retain_objects(|object| !object.unit.is_resource());
        }
    }

    pub(super) fn lay_resources(&mut self, hall: Point, line: ResourceLine, span: Span) {
        for (unit, at) in self.terrain.resource_line(hall, line).unwrap_or_default() {
            self.add(unit, Player::PLAYER_12, at, span);
        }
    }
}
