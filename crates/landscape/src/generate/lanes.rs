//! Finding a lane from one corner to another, around the regions that it must not touch.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::claims::{Claims, Conflict, Need};
use crate::lattice::{Corner, Grid, NEIGHBOUR_STEPS};
use crate::spot::{Noise, Spot};

// Costs are in sixteenths of a tile of easy ground.
const TILE_COST: f32 = 16.0;
const COST_OF_CUTTING_A_REGION: u32 = 300;
const COST_OF_A_CORRIDOR_TURNING: u32 = 60;

/// Claims a lane three corners wide. Each corner goes to the nearer of `owners`, which are the nodes at its two ends.
/// Returns its middle, or `None` if there is no way.
pub(super) fn lay(claims: &mut Claims<'_>, ends: [Corner; 2], owners: [usize; 2], hills: Noise) -> Option<Corner> {
    let owner_at = |corner: Corner| {
        let [first, second] = ends.map(|end| Spot::of(end).distance(Spot::of(corner)));
        owners[usize::from(second < first)]
    };
    let path = search(claims, ends, &owner_at, hills)?;
    // Cliffs take a bite from both sides of a ridge, so a lane up there is given shoulders.
    let has_shoulders = !claims.plan.is_ground(owners[0]) && !claims.plan.theme.is_indoors;
    for &corner in &path {
        for (near, steps) in claims.lattice.around(corner, 2) {
            if steps <= 1 {
                claims.take(near, owner_at(corner), Need::Lane);
            } else if has_shoulders && claims.grid[near].is_free() {
                claims.take(near, owner_at(corner), Need::None);
            }
        }
    }
    Some(path[path.len() / 2])
}

/// An A* search. Outdoors the lane winds around the `hills`; indoors it runs straight along the diagonals.
fn search(
    claims: &Claims<'_>,
    [from, to]: [Corner; 2],
    owner_at: &impl Fn(Corner) -> usize,
    hills: Noise,
) -> Option<Vec<Corner>> {
    let lattice = claims.lattice;
    let is_indoors = claims.plan.theme.is_indoors;
    let steps = &NEIGHBOUR_STEPS[..if is_indoors { 4 } else { 8 }];
    let mut costs = Grid::new(lattice, u32::MAX);
    let mut arrivals: Grid<Option<(i32, i32)>> = Grid::new(lattice, None);
    let mut conflicts: Grid<Option<Conflict>> = Grid::new(lattice, None);
    let estimate = |corner: Corner| (TILE_COST * Spot::of(corner).distance(Spot::of(to))) as u32;
    let mut queue = BinaryHeap::from([Reverse((estimate(from), from))]);
    costs[from] = 0;

    while let Some(Reverse((total, corner))) = queue.pop() {
        if corner == to {
            let back = |&corner: &Corner| arrivals[corner].map(|(dx, dy)| corner.offset((-dx, -dy)));
            return Some(std::iter::successors(Some(to), back).collect());
        }
        if total > costs[corner] + estimate(corner) {
            continue;
        }
        for &step in steps {
            let next = corner.offset(step);
            if !lattice.is_inland(next) && next != to {
                continue;
            }
            let penalty = match conflicts[next].get_or_insert_with(|| claims.conflict(next, owner_at(next), 1)) {
                Conflict::Hard(_) => continue,
                Conflict::Soft => COST_OF_CUTTING_A_REGION,
                Conflict::None if is_indoors && arrivals[corner] != Some(step) => COST_OF_A_CORRIDOR_TURNING,
                Conflict::None => 0,
            };
            // Lanes that go the same way share their road.
            let is_trodden = claims.grid[next].need == Need::Lane;
            let slope = if is_indoors || is_trodden { 1.0 } else { 1.0 + (0.8 + 5.0 * hills.at(next)).max(0.0) };
            let cost = costs[corner] + penalty + (TILE_COST * slope * Spot::of(next).distance(Spot::of(corner))) as u32;
            if cost < costs[next] {
                costs[next] = cost;
                arrivals[next] = Some(step);
                queue.push(Reverse((cost + estimate(next), next)));
            }
        }
    }
    None
}
