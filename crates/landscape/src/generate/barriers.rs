//! The ridges and rivers that keep the parts of the ordinary ground apart.

use super::claims::Claims;
use super::masks::nearest;
use crate::lattice::{Corner, Grid};
use crate::random::Random;
use crate::spot::Noise;
use crate::tables::Plain;
use crate::{LinkKind, Surroundings};

/// A closed line of corners, one thick, wherever the land of two parts meets. Each holds its terrain.
pub(super) fn lines(claims: &Claims<'_>, strain: f32, random: &mut Random) -> Grid<Option<Plain>> {
    let plan = claims.plan;
    let lattice = claims.lattice;
    let mut lines = Grid::new(lattice, None);
    let ground: Vec<usize> = (0..plan.nodes.len()).filter(|&node| plan.is_ground(node)).collect();
    if !ground.iter().any(|&a| ground.iter().any(|&b| claims.are_apart(a, b))) {
        return lines;
    }

    // A plateau counts for the ground that its ramp leads to, so that barriers go round both. But where that
    // ground lies behind a pass in open country, the plateau is a part of the wall around it.
    let host = |node: usize| {
        let ramps = plan.edges.iter().filter(|edge| edge.kind == LinkKind::Ramp && edge.ends.contains(&node));
        let mut ends = [node].into_iter().chain(ramps.flat_map(|edge| edge.ends));
        let has_pass = |end: usize| plan.edges.iter().any(|edge| edge.kind == LinkKind::Pass && edge.ends[0] == end);
        let is_wall = |end: usize| end != node && plan.surroundings == Surroundings::Open && has_pass(end);
        ends.find(|&end| plan.is_ground(end) && !plan.is_enclosed(end) && !is_wall(end))
    };
    let hosts: Vec<Option<usize>> = (0..plan.nodes.len()).map(host).collect();
    let meander = Noise::new(random, 14.0);
    let lands = nearest(lattice, |corner| hosts[claims.grid[corner].owner()?], |corner| 1.0 + 0.8 * meander.at(corner));
    let materials = Materials::new(claims, strain, random);

    let is_open_ground = |corner: Corner| match claims.grid[corner].owner() {
        Some(owner) => plan.is_ground(owner),
        None => claims.grid[corner].pinned.is_none(),
    };
    for corner in lattice.corners().filter(|&corner| claims.grid[corner].is_free()) {
        let here = lands[corner];
        // Of two corners that face each other, the one farther from its own region becomes the barrier.
        let faces = |other: &Corner| {
            let there = lands[*other];
            claims.are_apart(here.source, there.source)
                && is_open_ground(*other)
                && (here.distance, here.source) > (there.distance, there.source)
        };
        if let Some(other) = lattice.neighbours(corner).find(faces) {
            lines[corner] = Some(materials.between(claims, here.source, lands[other].source));
        }
    }
    lines
}

struct Materials {
    /// What parts are divided by that no link joins.
    usual: Plain,
    /// Whether a pass lies between cliffs even where the usual barrier is water. Where the two meet there may be a gap.
    mixes: bool,
}

impl Materials {
    fn new(claims: &Claims<'_>, strain: f32, random: &mut Random) -> Materials {
        let plan = claims.plan;
        let has = |kind| plan.edges.iter().any(|edge| edge.kind == kind);
        let needs_water = plan.surroundings == Surroundings::Water || has(LinkKind::Bridge) || has(LinkKind::Ford);
        // A ridge that touches two plateaus can join them, which water never does.
        let tries_water = !plan.theme.is_indoors && random.chance(0.6 * strain);
        let usual = if needs_water || tries_water { plan.theme.liquid } else { plan.theme.ridge };
        Materials { usual, mixes: !tries_water }
    }

    fn between(&self, claims: &Claims<'_>, a: usize, b: usize) -> Plain {
        let plan = claims.plan;
        let zones = [a, b].map(|node| plan.nodes[node].zone);
        let has = |kind: LinkKind| {
            let of_kind = plan.edges.iter().filter(|edge| edge.kind == kind);
            of_kind
                .map(|edge| edge.ends.map(|end| plan.nodes[end].zone))
                .any(|ends| ends == zones || ends == [zones[1], zones[0]])
        };
        let is_ridge = self.mixes && has(LinkKind::Pass) && !has(LinkKind::Bridge) && !has(LinkKind::Ford);
        if is_ridge { plan.theme.ridge } else { self.usual }
    }
}
