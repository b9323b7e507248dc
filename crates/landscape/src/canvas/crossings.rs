//! Cutting a ramp, bridge or door into the terrain that is there.

use std::fmt;

use star_edit_chk::{Point, Rect, TILE, UnitType};
use star_edit_terrain::{Direction, Terrain, Walker};

use super::{Canvas, Change, PaintError};
use crate::lattice::Corner;
use crate::tables::{DoodadKind, Plain, Site};

/// A ramp, bridge or door is made within this many pixels of where it is wanted, along each axis.
pub const CROSSING_REACH: i32 = 12 * TILE;
/// An approach is carried on for at most this many rows of corners to reach open ground.
const LONGEST_APPROACH: i32 = 6;
/// So many of the best positions are painted and walked before the search gives up.
const TRIALS: usize = 24;

// What speaks against a position, in tiles of distance from where the crossing is wanted.
const COST_OF_NEW_BLEND: f32 = 0.1;
const COST_OF_MOVED_BORDER: f32 = 1.0;
const COST_OF_UNATTESTED: f32 = 8.0;
const COST_OF_STOPPING_AN_ULTRALISK: f32 = 4.0;

/// A way across a cliff, water or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CrossingKind {
    /// A ramp or stairs between two levels.
    Ramp,
    /// A bridge over water, tar or space.
    Bridge,
    /// A door in one of Installation's walls.
    Door,
}

impl CrossingKind {
    pub(super) fn needs(self) -> &'static str {
        match self {
            CrossingKind::Ramp => {
                "a cliff with open ground above and below it and no other ramp beside it; \
                 classic ramps fit only a plateau's southern, eastern and western sides"
            }
            CrossingKind::Bridge => {
                "water about 4 to 12 tiles wide, with open ground on both banks and no other bridge beside it"
            }
            CrossingKind::Door => "a wall with open floor on both sides and no other door beside it",
        }
    }
}

impl fmt::Display for CrossingKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            CrossingKind::Ramp => "ramp",
            CrossingKind::Bridge => "bridge",
            CrossingKind::Door => "door",
        })
    }
}

/// A ramp, bridge or door that was made. A Siege Tank gets across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// What it is.
    pub kind: CrossingKind,
    /// Its middle, in pixels.
    pub center: Point,
    /// The box of its tiles.
    pub bounds: Rect,
    /// The way down a ramp, or one of the two ways across a bridge or through a door.
    pub facing: Direction,
    /// Open ground at its two ends. The top of a ramp comes first.
    pub ends: [Point; 2],
}

struct Candidate {
    cost: f32,
    site: &'static Site,
    origin: Corner,
    /// For each end, the corners to be opened, and where they meet the ground that is there.
    approaches: [(Vec<Corner>, Corner); 2],
}

/// The widest of the units that every way must admit.
pub(crate) fn siege_tank() -> Walker {
    Walker::of(UnitType::TERRAN_SIEGE_TANK_TANK_MODE)
}

impl Canvas {
    /// Cuts a ramp into the cliff nearest to a point, straightening the cliff as far as the ramp needs. `facing` is the
    /// way down; a direction such as south allows both diagonals beside it.
    ///
    /// # Errors
    /// If there is no room within [`CROSSING_REACH`], no ramp faces that way, or `ISOM` is gone or stale there.
    pub fn ramp(&mut self, near: Point, facing: Option<Direction>) -> Result<Change, PaintError> {
        self.cut(CrossingKind::Ramp, near, facing, false)
    }

    /// Builds a bridge over the water nearest to a point. Bridges have a fixed span, so the banks are moved to meet it.
    ///
    /// # Errors
    /// If the tileset has no bridge, there is no room within [`CROSSING_REACH`], or `ISOM` is gone or stale there.
    pub fn bridge(&mut self, near: Point) -> Result<Change, PaintError> {
        self.cut(CrossingKind::Bridge, near, None, false)
    }

    /// Sets a door into the wall nearest to a point. A door that is not open blocks the way until a trigger opens it.
    ///
    /// # Errors
    /// Outside Installation, if there is no room within [`CROSSING_REACH`], or if `ISOM` is gone or stale there.
    pub fn door(&mut self, near: Point, is_open: bool) -> Result<Change, PaintError> {
        self.cut(CrossingKind::Door, near, None, is_open)
    }

    fn cut(
        &mut self,
        kind: CrossingKind,
        near: Point,
        facing: Option<Direction>,
        is_open: bool,
    ) -> Result<Change, PaintError> {
        self.check_isom()?;
        if !self.has_tile((near.x.div_euclid(TILE), near.y.div_euclid(TILE))) {
            return Err(PaintError::OffMap);
        }
        let middle = self.field.lattice.nearest(near);
        let mut candidates = Vec::new();
        for site in self.sites(kind, facing)? {
            let doodad = &self.tables.doodads[site.doodad];
            let origins = site.origins_around(doodad, self.field.lattice, middle, CROSSING_REACH / TILE);
            candidates.extend(origins.into_iter().filter_map(|origin| self.weigh(site, origin, near)));
        }
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));

        let mut refusal = None;
        for candidate in candidates.iter().take(TRIALS) {
            let mut trial = self.clone();
            match trial.build(candidate, is_open) {
                Ok(Some(change)) => {
                    *self = trial;
                    return Ok(change);
                }
                Ok(None) => {}
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        // A stale record shows no cliff where the user sees one, and that is then the reason to give.
        let here = [(self.field.corners[middle], vec![middle])];
        let refusal = refusal.or_else(|| self.stroke(&here, &mut Change::default()).err());
        Err(refusal.unwrap_or(PaintError::NoRoom { kind, near }))
    }

    fn sites(&self, kind: CrossingKind, facing: Option<Direction>) -> Result<Vec<&'static Site>, PaintError> {
        let tables = self.tables;
        let is_allowed = |site: &Site| !(self.is_classic && tables.doodads[site.doodad].needs_remastered);
        let mut sites: Vec<&Site> = tables.sites.iter().filter(|site| site.kind == kind && is_allowed(site)).collect();
        if sites.is_empty() {
            return Err(PaintError::NoSuchCrossing { kind, tileset: tables.tileset });
        }
        let Some(facing) = facing else { return Ok(sites) };
        sites.retain(|site| matches!((site.facing as i32 - facing as i32).rem_euclid(8), 0 | 1 | 7));
        if sites.is_empty() { Err(PaintError::Facing(facing)) } else { Ok(sites) }
    }

    /// What it would cost to put a site at `origin`; `None` if the border that it crosses is not there.
    fn weigh(&self, site: &'static Site, origin: Corner, near: Point) -> Option<Candidate> {
        let terrains = &self.tables.terrains;
        let doodad = &self.tables.doodads[site.doodad];
        let center = doodad.bounds_at((2 * origin.x, origin.y)).center();
        let mut cost = center.distance(near) as f32 / TILE as f32;
        if !doodad.is_attested {
            cost += COST_OF_UNATTESTED;
        }
        if site.passage < 5 {
            cost += COST_OF_STOPPING_AN_ULTRALISK;
        }

        // What is crossed is the top of a ramp, or the middle of a bridge or door.
        let foot = terrains.stratum(site.ends[1].terrain);
        let mut crossed = 0;
        let mut found = 0;
        for &(offset, wanted) in &site.corners {
            let corner = origin.offset(offset);
            if !self.field.lattice.contains(corner) {
                continue;
            }
            let is_right_stratum = self.field.stratum(corner) == terrains.stratum(wanted);
            if self.field.corners[corner] != wanted {
                cost += if is_right_stratum { COST_OF_NEW_BLEND } else { COST_OF_MOVED_BORDER };
            }
            if terrains.stratum(wanted) != foot {
                crossed += 1;
                found += i32::from(is_right_stratum);
            }
        }
        if 4 * found < crossed {
            return None;
        }
        let approaches = [self.approach(site, 0, origin)?, self.approach(site, 1, origin)?];
        cost += approaches.iter().map(|(corners, _)| corners.len() as f32 * COST_OF_MOVED_BORDER).sum::<f32>();
        Some(Candidate { cost, site, origin, approaches })
    }

    /// The corners to be opened between one end of a site and the ground that is there, and where they meet it.
    fn approach(&self, site: &Site, end: usize, origin: Corner) -> Option<(Vec<Corner>, Corner)> {
        let end = &site.ends[end];
        let lattice = self.field.lattice;
        let stratum = self.tables.terrains.stratum(end.terrain);
        let is_open = |corner: Corner| lattice.contains(corner) && self.field.stratum(corner) == stratum;
        let mut corners: Vec<Corner> = end.landing.iter().map(|&offset| origin.offset(offset)).collect();
        let mut exit = origin.offset(end.exit);
        for _ in 0..=LONGEST_APPROACH {
            if !lattice.has_diamond(exit.x, exit.y) {
                return None;
            }
            if is_open(exit) && lattice.neighbours(exit).filter(|&corner| is_open(corner)).count() >= 6 {
                corners.extend(lattice.neighbours(exit));
                corners.retain(|&corner| lattice.contains(corner) && !is_open(corner));
                corners.sort_unstable();
                corners.dedup();
                return Some((corners, exit));
            }
            corners.extend(lattice.neighbours(exit));
            exit = exit.offset(end.outwards);
        }
        None
    }

    /// Paints a site and places its doodad. `None` means that it does not work there, and the canvas is spoilt.
    fn build(&mut self, candidate: &Candidate, is_open: bool) -> Result<Option<Change>, PaintError> {
        let Candidate { site, origin, approaches, .. } = candidate;
        let mut coats: Vec<(Plain, Vec<Corner>)> =
            site.ends.iter().zip(approaches).map(|(end, (corners, _))| (end.terrain, corners.clone())).collect();
        let on_map = site.corners.iter().filter(|&&(offset, _)| self.field.lattice.contains(origin.offset(offset)));
        coats.extend(on_map.map(|&(offset, terrain)| (terrain, vec![origin.offset(offset)])));
        let mut change = Change::default();
        self.stroke(&coats, &mut change)?;

        let ends = [approaches[0].1.pixel(), approaches[1].1.pixel()];
        let doodad = &self.tables.doodads[site.doodad];
        let bounds = doodad.bounds_at((2 * origin.x, origin.y));
        let around = |at: Point| Rect::centered(at, 4 * TILE, 4 * TILE);
        let way = bounds.union(around(ends[0])).union(around(ends[1]));
        let is_crossing_here = self
            .doodads
            .iter()
            .filter_map(|record| self.placement(record))
            .any(|(other, at)| matches!(other.kind, DoodadKind::Crossing(_)) && other.bounds_at(at).overlaps(way));
        if is_crossing_here || !change.crossings_removed.is_empty() {
            return Ok(None);
        }
        self.remove_doodads_on(|(column, row)| way.contains(Point::new(column * TILE, row * TILE)), &mut change);
        change.crossing = self.place_crossing(site, *origin, ends, is_open, &mut change);
        Ok((change.crossing.is_some() && self.joins(ends)).then_some(change))
    }

    /// Places the doodad of a site that has been painted.
    pub(crate) fn place_crossing(
        &mut self,
        site: &Site,
        origin: Corner,
        ends: [Point; 2],
        is_open: bool,
        change: &mut Change,
    ) -> Option<Crossing> {
        let doodad = &self.tables.doodads[site.doodad];
        let top_left = (2 * origin.x, origin.y);
        if !self.fits(doodad, top_left) {
            return None;
        }
        self.place(doodad, top_left, is_open, change);
        let bounds = doodad.bounds_at(top_left);
        Some(Crossing { kind: site.kind, center: bounds.center(), bounds, facing: site.facing, ends })
    }

    /// Whether a Siege Tank gets from one point to the other without leaving their neighbourhood.
    pub(crate) fn joins(&self, [a, b]: [Point; 2]) -> bool {
        const MARGIN: i32 = 6;
        let columns = (a.x.min(b.x) / TILE - MARGIN).max(0)..(a.x.max(b.x) / TILE + MARGIN).min(self.width);
        let rows = (a.y.min(b.y) / TILE - MARGIN).max(0)..(a.y.max(b.y) / TILE + MARGIN).min(self.height);
        let ids = rows.clone().flat_map(|row| columns.clone().map(move |column| self.tiles[self.index((column, row))]));
        let terrain = Terrain::from_tiles(self.tables.tileset, columns.len() as u16, rows.len() as u16, ids);
        let inside = |point: Point| Point::new(point.x - columns.start * TILE, point.y - rows.start * TILE);
        terrain.ground(siege_tank()).connected(inside(a), inside(b))
    }
}
