//! Which corners of the lattice belong to which region, before any terrain is painted.

use super::arrange::Disc;
use super::plan::Plan;
use crate::lattice::{Corner, Grid, Lattice};
use crate::random::Random;
use crate::spot::{Noise, Spot};
use crate::tables::Plain;
use crate::{Cause, LandError, LinkKind, Surroundings};

/// A region must keep this share of the corners that it would have by itself.
const LEAST_SHARE: f32 = 0.45;

/// What a corner is needed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// It can be given up.
    #[default]
    None,
    /// Units walk here.
    Lane,
    /// A town hall and its minerals stand here.
    Yard,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Claim {
    owner: Option<u8>,
    pub(super) need: Need,
    /// The exact terrain that a ramp, pass, bridge or door needs here.
    pub(super) pinned: Option<Plain>,
}

impl Claim {
    #[inline]
    pub(super) fn owner(self) -> Option<usize> {
        self.owner.map(usize::from)
    }

    #[inline]
    pub(super) fn is_free(self) -> bool {
        self.owner.is_none() && self.pinned.is_none()
    }
}

/// What stands against giving a corner to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conflict {
    None,
    /// Another region would have to give way.
    Soft,
    /// This node needs the place.
    Hard(usize),
}

pub(super) struct Claims<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) lattice: Lattice,
    pub(super) discs: Vec<Disc>,
    pub(super) grid: Grid<Claim>,
    /// For each node, the corner that its lanes lead to. A town hall stands there.
    pub(super) hearts: Vec<Corner>,
    /// For each pair of nodes, the least number of steps between their corners.
    clearances: Vec<Vec<i32>>,
    /// For each node, the largest of its clearances.
    reaches: Vec<i32>,
    /// For each node, how many corners its outline holds.
    areas: Vec<usize>,
}

impl<'a> Claims<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, discs: Vec<Disc>, random: &mut Random) -> Result<Claims<'a>, LandError> {
        let lattice = Lattice::of_map(plan.land.setting.width, plan.land.setting.height);
        let nodes = 0..plan.nodes.len();
        let clearances: Vec<Vec<i32>> =
            nodes.clone().map(|a| nodes.clone().map(|b| clearance(plan, a, b)).collect()).collect();
        let mut claims = Claims {
            plan,
            lattice,
            discs,
            grid: Grid::new(lattice, Claim::default()),
            hearts: Vec::new(),
            reaches: clearances.iter().map(|row| row.iter().copied().fold(1, i32::max)).collect(),
            clearances,
            areas: Vec::new(),
        };
        let mut depths = Grid::new(lattice, f32::MAX);
        for node in nodes.clone() {
            claims.draw_outline(node, &mut depths, random);
        }
        for node in nodes {
            claims.reserve_heart(node)?;
        }
        Ok(claims)
    }

    #[inline]
    pub(super) fn are_apart(&self, a: usize, b: usize) -> bool {
        self.clearances[a][b] > 0
    }

    /// What stands against giving a node the corners within `margin` steps of one.
    pub(super) fn conflict(&self, corner: Corner, node: usize, margin: i32) -> Conflict {
        let clearances = &self.clearances[node];
        let mut worst = Conflict::None;
        for (near, steps) in self.lattice.around(corner, self.reaches[node] - 1 + margin) {
            let claim = self.grid[near];
            match claim.owner() {
                Some(other) if clearances[other] > 0 && steps - margin < clearances[other] => {
                    if claim.need != Need::None {
                        return Conflict::Hard(other);
                    }
                    // A region does not mind what lies within it.
                    if !self.plan.lies_in(node, other) {
                        worst = Conflict::Soft;
                    }
                }
                None if claim.pinned.is_some() && steps <= margin => return Conflict::Hard(node),
                _ => {}
            }
        }
        worst
    }

    /// Gives a corner to a node, unless it is needed already.
    pub(super) fn take(&mut self, corner: Corner, node: usize, need: Need) {
        if !self.lattice.contains(corner) {
            return;
        }
        let claim = &mut self.grid[corner];
        if claim.need == Need::None && claim.pinned.is_none() {
            claim.owner = Some(node as u8);
        }
        claim.need = claim.need.max(need);
    }

    /// Keeps a corner for what a gate crosses, which belongs to neither side.
    pub(super) fn disown(&mut self, corner: Corner) {
        self.grid[corner].owner = None;
    }

    /// Claims an irregular disc, or indoors a room. Where two overlap, a corner goes to the one that it is deeper in.
    fn draw_outline(&mut self, node: usize, depths: &mut Grid<f32>, random: &mut Random) {
        let plan = self.plan;
        let Disc { center, radius } = self.discs[node];
        let noise = Noise::new(random, 0.55 * radius + 4.0);
        let stretch = if plan.theme.is_indoors { random.between(0.75, 1.33) } else { random.between(0.95, 1.25) };
        // A region that holds others needs a rim all round them.
        let roughness = if plan.nodes.iter().any(|other| other.parent == Some(node)) { 0.2 } else { 0.55 };
        // A strip between a region and the edge of the map would be of no use, so the region reaches out to it.
        let reaches_out =
            plan.surroundings == Surroundings::Open && plan.nodes[node].parent.is_none() && plan.is_walkable(node);
        let squeeze = |offset: f32, center: f32, side: f32| {
            let to_edge = if offset < 0.0 { center } else { side - center };
            if reaches_out && to_edge < radius + 6.0 {
                offset * 0.55 * radius / to_edge.max(0.55 * radius)
            } else {
                offset
            }
        };
        let nesting = std::iter::successors(plan.nodes[node].parent, |&parent| plan.nodes[parent].parent).count();

        let mut area = 0;
        for (corner, _) in self.lattice.around(self.lattice.nearest(center.pixel()), (0.9 * radius) as i32 + 5) {
            let sample = if plan.theme.is_built && !plan.theme.is_indoors { block_of(corner, 2) } else { corner };
            let offset = Spot::of(sample) - center;
            let depth = if plan.theme.is_indoors {
                let (a, b) = offset.diagonals();
                (a.abs() * stretch).max(b.abs() / stretch) / (0.44 * radius)
            } else {
                let x = squeeze(offset.x, center.x, plan.size.x) / stretch;
                let y = squeeze(offset.y, center.y, plan.size.y) * stretch;
                Spot::new(x, y).length() / (radius * (1.0 + roughness * noise.at(sample)))
            };
            if depth <= 1.0 {
                area += 1;
                if depth - (nesting as f32) < depths[corner] {
                    depths[corner] = depth - nesting as f32;
                    self.take(corner, node, Need::None);
                }
            }
        }
        self.areas.push(area);
    }

    /// Sets aside the middle of a region, or the yard of its base.
    fn reserve_heart(&mut self, node: usize) -> Result<(), LandError> {
        let heart = self.lattice.nearest(self.heart_spot(node).pixel());
        self.hearts.push(heart);
        let has_base = self.plan.nodes[node].has_base;
        let is_needed = |&(corner, steps): &(Corner, i32)| {
            let offset = Spot::of(corner) - Spot::of(heart);
            let is_in_yard = offset.x.abs() <= 10.0 && offset.y.abs() <= 7.0 && offset.x.abs() + offset.y.abs() <= 14.0;
            if has_base { is_in_yard } else { steps <= 1 }
        };
        let needed: Vec<Corner> = self.lattice.around(heart, 6).filter(is_needed).map(|(corner, _)| corner).collect();
        for corner in needed {
            if let Conflict::Hard(other) = self.conflict(corner, node, 0) {
                return Err(self.plan.clash([node, other], Cause::Crowded));
            }
            self.take(corner, node, if has_base { Need::Yard } else { Need::Lane });
        }
        Ok(())
    }

    fn heart_spot(&self, node: usize) -> Spot {
        let plan = self.plan;
        let Disc { center, radius } = self.discs[node];
        let is_child = |&other: &usize| plan.nodes[other].parent == Some(node) && self.are_apart(node, other);
        let children: Vec<Disc> = (0..plan.nodes.len()).filter(is_child).map(|child| self.discs[child]).collect();
        if !children.is_empty() {
            let room = |spot: Spot| {
                let to_children = children.iter().map(|child| spot.distance(child.center) - child.radius);
                // Classic ramps lead down to the south.
                to_children.fold(radius - spot.distance(center), f32::min) + 0.05 * (spot.y - center.y)
            };
            let spots = self.lattice.around(self.lattice.nearest(center.pixel()), radius as i32 / 2);
            let on_map = spots.map(|(corner, _)| Spot::of(corner).inside(plan.size, Spot::new(8.0, 8.0)));
            return on_map.max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or(center);
        }
        if !plan.nodes[node].has_base {
            return center;
        }
        // A town hall stands towards the back, which leaves room to build between it and the way in.
        let ways = plan.edges.iter().filter(|edge| edge.kind != LinkKind::None && edge.ends.contains(&node));
        let ends = ways.flat_map(|edge| edge.ends).filter(|&end| end != node);
        let inwards = (plan.size * 0.5 - center) * (2.0 / plan.size.x.min(plan.size.y));
        let front = ends.fold(inwards, |sum, end| sum + (self.discs[end].center - center).unit());
        let back = front * (-(0.8 * (radius - 10.0)).min(8.0) / front.length().max(1.0));
        (center + back).inside(plan.size - Spot::new(0.0, 2.0), Spot::new(10.0, 8.0))
    }

    /// Gives up the ground behind a mineral line, which scenery then shelters. Returns the corners there.
    pub(super) fn back_onto_scenery(&mut self, node: usize, side: Spot) -> Vec<Corner> {
        let heart = Spot::of(self.hearts[node]);
        let is_behind = |&corner: &Corner| {
            let offset = Spot::of(corner) - heart;
            offset.length() < 19.0 && offset.unit().dot(side) > 0.35
        };
        let around = self.lattice.around(self.hearts[node], 11).map(|(corner, _)| corner);
        let behind: Vec<Corner> = around.filter(is_behind).collect();
        for &corner in &behind {
            if self.grid[corner].owner() == Some(node) && self.grid[corner].need == Need::None {
                self.disown(corner);
            }
        }
        behind
    }

    /// Gives up the corners that are too near to another region. A plateau or lake wins over the ground beside it.
    pub(super) fn trim(&mut self) -> Result<(), LandError> {
        let plan = self.plan;
        let mut kept = vec![0; plan.nodes.len()];
        let mut lost_to = vec![None; plan.nodes.len()];
        for corner in self.lattice.corners() {
            let Some(node) = self.grid[corner].owner() else { continue };
            let wins = |(near, steps): (Corner, i32)| {
                let other = self.grid[near].owner().filter(|&other| steps < self.clearances[node][other])?;
                let is_stronger = plan.is_ground(node) || !plan.is_ground(other) || plan.lies_in(other, node);
                let outranks = !plan.lies_in(node, other) && is_stronger;
                (self.grid[near].need != Need::None || outranks).then_some(other)
            };
            let is_loose = self.grid[corner].need == Need::None;
            match self.lattice.around(corner, self.reaches[node] - 1).filter(|_| is_loose).find_map(wins) {
                Some(other) => {
                    lost_to[node] = Some(other);
                    self.grid[corner].owner = None;
                }
                None => kept[node] += 1,
            }
        }
        for node in 0..plan.land.regions.len() {
            let has_children = plan.nodes.iter().any(|other| other.parent == Some(node));
            let is_too_small = !has_children && (kept[node] as f32) < LEAST_SHARE * self.areas[node] as f32;
            if let Some(other) = lost_to[node].filter(|_| is_too_small) {
                return Err(plan.clash([node, other], Cause::Crowded));
            }
        }
        Ok(())
    }
}

/// The first corner of the block of `side` by `side` corners that a corner is in. Shapes that are sampled there have
/// long straight edges.
pub(super) fn block_of(corner: Corner, side: i32) -> Corner {
    let south_east = (corner.y + corner.x - 1) / 2;
    let south_west = (corner.y - corner.x - 1) / 2;
    corner.diagonal(side / 2 - south_east.rem_euclid(side), side / 2 - south_west.rem_euclid(side))
}

/// The least number of steps between the corners of two nodes, so that the borders between them fit.
fn clearance(plan: &Plan<'_>, a: usize, b: usize) -> i32 {
    let terrains = &plan.theme.tables.terrains;
    let [first, second] = [a, b].map(|node| plan.nodes[node].stratum);
    // How far the rims around a stratum reach before the ordinary ground begins.
    let rims = |stratum: Plain| {
        let ladder = terrains.ladder(stratum, plan.theme.ground);
        ladder.iter().filter(|&&step| terrains.stratum(step) != plan.theme.ground).count() as i32
    };
    if a == b || !plan.are_apart(a, b) || (first == second && !plan.is_walkable(a)) {
        0
    } else if first == second && (plan.is_ground(a) || plan.nodes[a].parent.is_some_and(|it| plan.lies_in(b, it))) {
        2
    } else if plan.is_ground(a) || plan.is_ground(b) {
        rims(first) + rims(second)
    } else if lies_on(plan, a, b) || lies_on(plan, b, a) {
        1
    } else {
        (rims(first) + rims(second)).max(terrains.ladder(first, second).len() as i32 - 1)
    }
}

/// Whether a node lies in a region of the other's zone.
fn lies_on(plan: &Plan<'_>, inner: usize, outer: usize) -> bool {
    plan.nodes[inner].parent.is_some_and(|parent| plan.nodes[parent].zone == plan.nodes[outer].zone)
}
