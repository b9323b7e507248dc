//! Choosing the place of each ramp, pass, ford, bridge and door.

use super::claims::{Claims, Conflict, Need};
use super::plan::Edge;
use crate::lattice::{Corner, NEIGHBOUR_STEPS};
use crate::random::Random;
use crate::spot::Spot;
use crate::tables::{Plain, Site};
use crate::{CrossingKind, LinkKind};

/// A gate is looked for at least this many tiles around its best place.
const SEARCH_TILES: f32 = 14.0;
/// Gates between the same two regions start this many tiles from each other.
const TWIN_SPACING: f32 = 20.0;

// What speaks against a position, in tiles of distance from the best place.
const COST_OF_FOREIGN_CORNER: f32 = 0.5;
const COST_OF_UNATTESTED: f32 = 8.0;
const COST_OF_STOPPING_AN_ULTRALISK: f32 = 6.0;

/// A narrow way between two nodes.
#[derive(Clone)]
pub(super) struct Gate {
    /// Its index among the plan's edges.
    pub(super) edge: usize,
    pub(super) form: Form,
    /// The corners at its two ends from which lanes lead on, in the order of the edge's ends.
    pub(super) exits: [Corner; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A doodad with its top left at `origin`. It is turned if its first end leads to the edge's second.
    Doodad { site: &'static Site, origin: Corner, is_turned: bool },
    /// A gap in a ridge or river, crossed in steps of `step`.
    Gap { middle: Corner, step: (i32, i32) },
}

/// One corner of a gate.
struct Piece {
    corner: Corner,
    /// The end of the edge that it belongs to; `None` for what is crossed.
    end: Option<usize>,
    pinned: Option<Plain>,
}

impl Gate {
    pub(super) fn center(&self) -> Spot {
        (Spot::of(self.exits[0]) + Spot::of(self.exits[1])) * 0.5
    }

    /// The corners of a gap that lie between its two sides.
    pub(super) fn throat(&self, claims: &Claims<'_>) -> Vec<Corner> {
        let Form::Gap { middle, step } = self.form else { return Vec::new() };
        let is_beside = |a: Corner, b: Corner| (a.x - b.x).abs() + (a.y - b.y).abs() <= 2;
        let spine = [middle.offset((-step.0, -step.1)), middle, middle.offset(step)];
        let near = claims.lattice.around(middle, 2).map(|(corner, _)| corner);
        near.filter(|&corner| spine.iter().any(|&other| is_beside(corner, other)))
            .filter(|&corner| !self.exits.iter().any(|&exit| is_beside(corner, exit)))
            .collect()
    }

    fn pieces(&self, claims: &Claims<'_>) -> Vec<Piece> {
        let plan = claims.plan;
        let terrains = &plan.theme.tables.terrains;
        let strata = plan.edges[self.edge].ends.map(|end| plan.nodes[end].stratum);
        let throat = self.throat(claims).into_iter();
        let mut pieces: Vec<Piece> =
            throat.map(|corner| Piece { corner, end: None, pinned: Some(strata[0]) }).collect();
        if let Form::Doodad { site, origin, is_turned } = self.form {
            let forwards = site.ends[1].outwards;
            let along = |corner: Corner| corner.x * forwards.0 + corner.y * forwards.1;
            let twice_halfway = along(self.exits[0]) + along(self.exits[1]);
            for &(offset, terrain) in &site.corners {
                let corner = origin.offset(offset);
                let end = match strata.map(|stratum| stratum == terrains.stratum(terrain)) {
                    [true, true] => Some(usize::from((2 * along(corner) > twice_halfway) != is_turned)),
                    is_on => is_on.iter().position(|&is_on| is_on),
                };
                pieces.push(Piece { corner, end, pinned: Some(terrain) });
            }
            for (index, end) in site.ends.iter().enumerate() {
                let corners = end.landing.iter().map(|&offset| origin.offset(offset));
                let end = Some(index ^ usize::from(is_turned));
                pieces.extend(corners.map(|corner| Piece { corner, end, pinned: None }));
            }
        }
        for (end, &exit) in self.exits.iter().enumerate() {
            let corners = claims.lattice.around(exit, 1);
            pieces.extend(corners.map(|(corner, _)| Piece { corner, end: Some(end), pinned: None }));
        }
        pieces.retain(|piece| claims.lattice.contains(piece.corner));
        pieces
    }
}

/// Finds room for the gate of an edge, and claims it. `slack` is how many tiles of chance go into the choice.
pub(super) fn place(claims: &mut Claims<'_>, edge: usize, slack: f32, random: &mut Random) -> Option<Gate> {
    let ends = claims.plan.edges[edge].ends;
    let target = best_place(claims, edge);
    let mut candidates: Vec<(f32, Gate)> = Vec::new();
    for gate in positions(claims, edge, target) {
        candidates.push((cost(claims, &gate, target) + random.between(0.0, slack), gate));
    }
    candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.exits.cmp(&b.1.exits)));
    let (_, gate) = candidates.into_iter().find(|(_, gate)| has_room(claims, gate))?;

    let pieces = gate.pieces(claims);
    for piece in &pieces {
        match piece.end {
            Some(end) => claims.take(piece.corner, ends[end], Need::Lane),
            None => claims.disown(piece.corner),
        }
        let claim = &mut claims.grid[piece.corner];
        claim.pinned = claim.pinned.or(piece.pinned);
    }
    Some(gate)
}

fn best_place(claims: &Claims<'_>, index: usize) -> Spot {
    let plan = claims.plan;
    let edge = &plan.edges[index];
    // A ramp is cut into whichever region is not the ground around.
    let is_reversed = plan.lies_in(edge.ends[1], edge.ends[0])
        || plan.is_enclosed(edge.ends[1])
        || edge.kind == LinkKind::Ramp && plan.is_ground(edge.ends[0]);
    let [first, second] = if is_reversed { [edge.ends[1], edge.ends[0]] } else { edge.ends };
    let from = claims.discs[first];
    let to = claims.discs[second];
    let toward = if plan.lies_in(first, second) { Spot::of(claims.hearts[second]) } else { to.center };
    let heading = (toward - from.center).unit();

    let is_twin = |other: &&Edge| other.ends == edge.ends || other.ends == [edge.ends[1], edge.ends[0]];
    let twins = plan.edges.iter().filter(is_twin).count() as f32;
    let earlier = plan.edges[..index].iter().filter(is_twin).count() as f32;
    let side = if first < second { 1.0 } else { -1.0 };
    let aside = heading.sideways() * (side * TWIN_SPACING * (earlier - (twins - 1.0) / 2.0));
    let at_rim = from.center + (heading * from.radius + aside).unit() * from.radius;
    if edge.kind == LinkKind::Ramp {
        return at_rim;
    }
    if plan.is_enclosed(first) {
        return at_rim + heading * 4.0;
    }
    let gap = from.center.distance(to.center) - from.radius - to.radius;
    let halfway = from.center + heading * (from.radius + gap / 2.0) + aside;
    let owner = claims.grid[claims.lattice.nearest(halfway.pixel())].owner();
    if owner.is_none_or(|owner| edge.ends.contains(&owner)) { halfway } else { at_rim + heading * 4.0 }
}

fn positions(claims: &Claims<'_>, index: usize, target: Spot) -> Vec<Gate> {
    let plan = claims.plan;
    let edge = &plan.edges[index];
    let lattice = claims.lattice;
    let near = lattice.nearest(target.pixel());
    let kind = match edge.kind {
        LinkKind::Ramp => CrossingKind::Ramp,
        LinkKind::Bridge => CrossingKind::Bridge,
        LinkKind::Door | LinkKind::ClosedDoor => CrossingKind::Door,
        _ => {
            let mut gates = Vec::new();
            for (middle, _) in lattice.around(near, SEARCH_TILES as i32 / 3) {
                for step in NEIGHBOUR_STEPS {
                    let exits = [-2, 2].map(|steps| middle.offset((steps * step.0, steps * step.1)));
                    if exits.iter().all(|&exit| lattice.is_inland(exit)) {
                        gates.push(Gate { edge: index, form: Form::Gap { middle, step }, exits });
                    }
                }
            }
            return gates;
        }
    };
    // A classic ramp fits only some sides of a plateau, which may be far from the best place.
    let rim = if kind == CrossingKind::Ramp { claims.discs[edge.ends[0]].radius.min(20.0) + 4.0 } else { 0.0 };
    let turns: &[bool] = if kind == CrossingKind::Ramp { &[false] } else { &[false, true] };
    let mut gates = Vec::new();
    for site in plan.sites(kind, edge.ends.map(|end| plan.nodes[end].stratum)) {
        let doodad = &plan.theme.tables.doodads[site.doodad];
        for origin in site.origins_around(doodad, lattice, near, SEARCH_TILES.max(rim) as i32) {
            for &is_turned in turns {
                let exits = [is_turned, !is_turned].map(|end| origin.offset(site.ends[usize::from(end)].exit));
                gates.push(Gate { edge: index, form: Form::Doodad { site, origin, is_turned }, exits });
            }
        }
    }
    gates
}

fn cost(claims: &Claims<'_>, gate: &Gate, target: Spot) -> f32 {
    let plan = claims.plan;
    let ends = plan.edges[gate.edge].ends;
    let mut cost = gate.center().distance(target);
    for (exit, end) in gate.exits.into_iter().zip(ends) {
        // A gate should point the way that units are going.
        let goal = claims.discs[end].center;
        cost += 0.9 * (Spot::of(exit).distance(goal) - gate.center().distance(goal));
        if claims.grid[exit].owner().is_some_and(|owner| claims.are_apart(owner, end)) {
            cost += 12.0 * COST_OF_FOREIGN_CORNER;
        }
    }
    let Form::Doodad { site, origin, .. } = gate.form else { return cost };
    let tables = plan.theme.tables;
    if !tables.doodads[site.doodad].is_attested {
        cost += COST_OF_UNATTESTED;
    }
    if site.passage < 5 {
        cost += COST_OF_STOPPING_AN_ULTRALISK;
    }
    for &(offset, terrain) in site.corners.iter().filter(|_| site.kind == CrossingKind::Ramp) {
        let corner = origin.offset(offset);
        let owner = claims.lattice.contains(corner).then(|| claims.grid[corner].owner()).flatten();
        if owner.map_or(plan.theme.ground, |owner| plan.nodes[owner].stratum) != tables.terrains.stratum(terrain) {
            cost += COST_OF_FOREIGN_CORNER;
        }
    }
    cost
}

fn has_room(claims: &Claims<'_>, gate: &Gate) -> bool {
    let ends = claims.plan.edges[gate.edge].ends;
    let is_taken = |corner: Corner, end: usize| matches!(claims.conflict(corner, ends[end], 0), Conflict::Hard(_));
    if is_taken(gate.exits[0], 0) || is_taken(gate.exits[1], 1) {
        return false;
    }
    gate.pieces(claims).iter().all(|piece| {
        let need = claims.grid[piece.corner].need;
        let is_by_other_gate =
            || claims.lattice.around(piece.corner, 1).any(|(near, _)| claims.grid[near].pinned.is_some());
        if piece.pinned.is_some() && (need == Need::Yard || is_by_other_gate()) {
            return false;
        }
        match piece.end {
            Some(end) => !is_taken(piece.corner, end),
            None => need == Need::None,
        }
    })
}
