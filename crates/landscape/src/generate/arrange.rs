//! Finding the middle of each region: near to where it is wanted, on the map, and clear of the others.

use super::plan::{LEAST_BASE_RADIUS, Plan};
use crate::random::Random;
use crate::spot::Spot;
use crate::{Cause, LandError, LinkKind, Surroundings};

const ROUNDS: usize = 30;
/// A region may be pushed this share of the map's longer side from where it was wanted.
const FARTHEST_PUSH: f32 = 0.25;
/// Two regions that must stay apart may overlap by this share of their radii, which they then lose.
const MOST_OVERLAP: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Disc {
    pub(super) center: Spot,
    pub(super) radius: f32,
}

/// `strain` grows from 0 to 1 as attempts fail. It makes regions smaller and lets them stray farther.
pub(super) fn arrange(plan: &Plan<'_>, strain: f32, random: &mut Random) -> Result<Vec<Disc>, LandError> {
    let count = plan.nodes.len();
    let mut discs = Vec::new();
    for node in &plan.nodes {
        let least = if node.has_base { LEAST_BASE_RADIUS } else { 0.0 };
        let radius = (node.radius * (1.0 - 0.15 * strain)).max(least);
        discs.push(Disc { center: node.wanted.jittered(1.5 + 4.0 * strain, random), radius });
    }
    let mut spacings = Vec::new();
    for a in 0..count {
        spacings.extend((0..a).map(|b| (a, b, spacing(plan, &discs, a, b))).filter(|&(_, _, least)| least > 0.0));
    }

    let mut pushed_by = vec![None; count];
    for _ in 0..ROUNDS {
        for (index, node) in plan.nodes.iter().enumerate() {
            if let Some((region, side)) = node.outlet_of {
                let reach = spacing(plan, &discs, index, region).max(discs[region].radius + 4.0);
                discs[index].center = discs[region].center + Spot::step(side).unit() * reach;
            } else if let Some(parent) = node.parent {
                discs[index].center = discs[parent].center + (node.wanted - plan.nodes[parent].wanted);
            }
            discs[index].center = on_map(plan, index, discs[index]);
        }
        for &(a, b, least) in &spacings {
            let between = discs[a].center - discs[b].center;
            let overlap = least - between.length();
            if overlap > 0.0 {
                // The smaller one gives way more.
                let share = discs[b].radius / (discs[a].radius + discs[b].radius);
                discs[a].center = discs[a].center + between.unit() * (overlap * share);
                discs[b].center = discs[b].center - between.unit() * (overlap * (1.0 - share));
                pushed_by[a] = Some(b);
                pushed_by[b] = Some(a);
            }
        }
    }

    for (index, node) in plan.nodes.iter().enumerate() {
        discs[index].center = on_map(plan, index, discs[index]);
        let wanted = on_map(plan, index, Disc { center: node.wanted, ..discs[index] });
        let is_astray = discs[index].center.distance(wanted) > FARTHEST_PUSH * plan.size.x.max(plan.size.y);
        if let Some(other) = pushed_by[index].filter(|_| is_astray && node.outlet_of.is_none()) {
            return Err(plan.clash([index, other], Cause::Crowded));
        }
    }
    for (a, b, _) in spacings {
        let touching = discs[a].radius + discs[b].radius;
        if plan.are_apart(a, b) && discs[a].center.distance(discs[b].center) < (1.0 - MOST_OVERLAP) * touching {
            return Err(plan.clash([a, b], Cause::Crowded));
        }
    }
    Ok(discs)
}

fn on_map(plan: &Plan<'_>, node: usize, disc: Disc) -> Spot {
    let share = if plan.surroundings == Surroundings::Water { 0.95 } else { 0.75 };
    let least = if plan.nodes[node].has_base { Spot::new(11.0, 9.0) } else { Spot::new(5.0, 4.0) };
    let margin = Spot::new(least.x.max(share * disc.radius), least.y.max(share * disc.radius));
    // The game closes the bottom row, and its console hides a few more.
    disc.center.inside(plan.size - Spot::new(0.0, 2.0), margin)
}

/// The least distance between the middles of two nodes.
fn spacing(plan: &Plan<'_>, discs: &[Disc], a: usize, b: usize) -> f32 {
    let touching = discs[a].radius + discs[b].radius;
    let has_link = |kind| plan.edges_between(a, b).any(|edge| edge.kind == kind);
    if plan.lies_in(a, b) || plan.lies_in(b, a) {
        0.0
    } else if !plan.are_apart(a, b) {
        match (plan.nodes[a].has_base, plan.nodes[b].has_base) {
            (true, true) => (0.75 * touching).max(2.0 * LEAST_BASE_RADIUS),
            _ if [a, b].iter().any(|&node| plan.nodes[node].outlet_of.is_some()) => 0.0,
            _ => 0.7 * touching,
        }
    } else if has_link(LinkKind::Bridge) {
        touching + 10.0
    } else if plan.is_ground(a) != plan.is_ground(b) {
        touching + if has_link(LinkKind::Ramp) { 4.0 } else { 1.0 }
    } else {
        touching + 6.0
    }
}
