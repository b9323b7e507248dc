//! Bases: clusters of resources, each with the spot for its town hall.

use std::collections::{BTreeSet, BinaryHeap};

use star_edit_chk::{Player, Point, Rect, UnitType};

use crate::geometry::gap;
use crate::grid::{BitGrid, TILE, spans};
use crate::ground::{Ground, Walker};
use crate::object::{Object, Role, Shape};
use crate::terrain::Terrain;

/// A town hall serves the resources within this distance of its edge.
const MINING_RANGE: i32 = 8 * TILE;
/// Mineral fields that hold less are there to block a path.
const LEAST_MINERALS: u32 = 50;
/// A geyser counts as this many mineral fields, both in placing the hall and in whether a cluster is a base.
const GEYSER_WEIGHT: i32 = 3;
/// The weight from which a cluster is a base.
const LEAST_WEIGHT: i32 = 4;
/// Bases are made from the first this many resources: all the units that the game can hold.
const MAX_RESOURCES: usize = 3400;

/// A start location, or a cluster of resources worth a town hall.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Base {
    /// The centre of the town hall.
    pub hall: Point,
    /// The player who starts here.
    pub start: Option<Player>,
    /// The centres of its mineral fields.
    pub minerals: Vec<Point>,
    /// The centres of its geysers and refineries.
    pub geysers: Vec<Point>,
}

pub(crate) fn is_worth_mining(object: &Object) -> bool {
    match Role::of(object.unit) {
        Role::Minerals => object.resources.is_none_or(|amount| amount >= LEAST_MINERALS),
        role => role.is_resource(),
    }
}

struct Resource {
    position: Point,
    plot: Rect,
    weight: i32,
}

/// How good each tile is as the top left corner of a town hall.
struct Sites<'a> {
    terrain: &'a Terrain,
    hall: Shape,
    allowed: Vec<bool>,
    scores: Vec<i32>,
    unclaimed: Vec<Resource>,
}

impl<'a> Sites<'a> {
    fn new(terrain: &'a Terrain, mining: &BitGrid) -> Sites<'a> {
        let count = (terrain.columns * terrain.rows) as usize;
        let hall = Shape::of(UnitType::START_LOCATION);
        let mut sites =
            Sites { terrain, hall, allowed: vec![true; count], scores: vec![0; count], unclaimed: Vec::new() };
        let mut seen = BTreeSet::new();
        let worthwhile = terrain.objects().iter().filter(|object| is_worth_mining(object)).take(MAX_RESOURCES);
        for object in worthwhile {
            let shape = Shape::of(object.unit);
            // A refinery on a geyser is one resource.
            if shape.role == Role::Minerals || seen.insert((object.position.x, object.position.y)) {
                let weight = if shape.role == Role::Minerals { 1 } else { GEYSER_WEIGHT };
                let resource = Resource { position: object.position, plot: shape.footprint(object.position), weight };
                sites.score(&resource, 1);
                sites.unclaimed.push(resource);
            }
        }
        for site in (0..count).filter(|&site| sites.scores[site] > 0) {
            let at = sites.center(site);
            sites.allowed[site] = !mining.any(hall.footprint(at)) && terrain.supports_shape(hall, at).is_ok();
        }
        sites
    }

    fn center(&self, site: usize) -> Point {
        let (column, row) = (site as i32 % self.terrain.columns, site as i32 / self.terrain.columns);
        Point { x: column * TILE + self.hall.size().0 / 2, y: row * TILE + self.hall.size().1 / 2 }
    }

    /// The sites at which a hall would touch `rect`.
    fn touching(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = spans(rect, TILE);
        let (width, height) = (self.terrain.columns, self.terrain.rows);
        let columns = (columns.start - self.hall.size().0 / TILE + 1).max(0)..columns.end.min(width);
        let rows = (rows.start - self.hall.size().1 / TILE + 1).max(0)..rows.end.min(height);
        rows.flat_map(move |row| columns.clone().map(move |column| (row * width + column) as usize))
    }

    /// What a resource is worth to a hall at `at`: the nearer the more, and nothing across a cliff.
    fn worth(&self, resource: &Resource, at: Point) -> i32 {
        let level = |point| self.terrain.tile_at(point).map(|tile| tile.level());
        if level(at) != level(resource.position) {
            return 0;
        }
        let slack = MINING_RANGE - gap(self.hall.footprint(at), resource.plot);
        // Among sites as near by their edges, the one that faces the resource squarely wins.
        let squareness = 2 * MINING_RANGE - crate::geometry::distance(at, resource.position) as i32;
        if slack > 0 { resource.weight * (2 * slack + squareness) } else { 0 }
    }

    fn score(&mut self, resource: &Resource, sign: i32) {
        for site in self.touching(resource.plot.grown(MINING_RANGE)) {
            self.scores[site] += sign * self.worth(resource, self.center(site));
        }
    }

    /// Takes the best site that is left. Scores only fall, so an entry that is out of date is queued again.
    fn best(&self, queue: &mut BinaryHeap<(i32, usize)>) -> Option<Point> {
        loop {
            let (score, site) = queue.pop()?;
            if self.allowed[site] && self.scores[site] == score {
                return Some(self.center(site));
            } else if self.allowed[site] && self.scores[site] > 0 {
                queue.push((self.scores[site], site));
            }
        }
    }

    /// Gives a hall the resources that it serves. Returns the base and their weight.
    fn claim(&mut self, hall: Point, start: Option<Player>) -> (Base, i32) {
        let (near, rest): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.unclaimed).into_iter().partition(|resource| self.worth(resource, hall) > 0);
        self.unclaimed = rest;
        let ground = self.terrain.ground(Walker::sized(1));
        let (mut base, mut weight) = (Base { hall, start, minerals: Vec::new(), geysers: Vec::new() }, 0);
        for resource in near {
            if ground.area_at(resource.position).is_none() || ground.connected(hall, resource.position) {
                self.score(&resource, -1);
                weight += resource.weight;
                if resource.weight == 1 { &mut base.minerals } else { &mut base.geysers }.push(resource.position);
            } else {
                self.unclaimed.push(resource);
            }
        }
        for site in self.touching(self.hall.footprint(hall)) {
            self.allowed[site] = false;
        }
        (base, weight)
    }
}

impl Terrain {
    /// The bases: first every start location, with or without resources, then the other clusters from the richest down.
    pub fn bases(&self) -> &[Base] {
        self.bases.get_or_init(|| {
            let mut sites = Sites::new(self, &self.mining_grounds());
            let mut bases: Vec<Base> =
                self.starts().into_iter().map(|(player, start)| sites.claim(start, Some(player)).0).collect();
            let mut queue = sites.scores.iter().copied().zip(0..).filter(|&(score, _)| score > 0).collect();
            while let Some(hall) = sites.best(&mut queue) {
                let (base, weight) = sites.claim(hall, None);
                if weight >= LEAST_WEIGHT {
                    bases.push(base);
                }
            }
            bases
        })
    }
}

impl<'a> Ground<'a> {
    /// The [bases](Terrain::bases) that the walker can reach from a point, nearest first, each with its ground distance
    /// in pixels. From a start location, the first is that player's main base and the second usually its natural
    /// expansion.
    pub fn bases_from(&self, from: Point) -> Vec<(&'a Base, u32)> {
        let Some(from) = self.footing(from) else { return Vec::new() };
        let mut search = self.graph().search([from]);
        let measure = |base: &'a Base| Some((base, self.route_by(&mut search, from, base.hall)?.length()));
        let mut bases: Vec<_> = self.terrain().bases().iter().filter_map(measure).collect();
        bases.sort_by_key(|&(_, distance)| distance);
        bases
    }
}
