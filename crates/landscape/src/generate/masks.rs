//! Distances, smoothing and connected patches on the lattice.

use crate::lattice::{Corner, Grid, Lattice};

/// The nearest source to a corner.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    /// In tiles.
    pub(super) distance: f32,
    pub(super) source: usize,
}

impl Default for Nearest {
    fn default() -> Nearest {
        Nearest { distance: 1000.0, source: 0 }
    }
}

/// For each corner, the nearest of those to which `source` gives a number. `stretch` is how long a tile counts there.
pub(super) fn nearest(
    lattice: Lattice,
    source: impl Fn(Corner) -> Option<usize>,
    stretch: impl Fn(Corner) -> f32,
) -> Grid<Nearest> {
    const EARLIER: [((i32, i32), f32); 4] = [((-2, 0), 4.0), ((-1, -1), 2.24), ((1, -1), 2.24), ((0, -2), 2.0)];
    let mut grid = Grid::from_fn(lattice, |corner| {
        source(corner).map_or(Nearest::default(), |source| Nearest { distance: 0.0, source })
    });
    let mut relax = |corner: Corner, sign: i32| {
        if grid[corner].distance == 0.0 {
            return;
        }
        let stretch = stretch(corner);
        for ((dx, dy), length) in EARLIER {
            let other = corner.offset((sign * dx, sign * dy));
            if lattice.contains(other) && grid[other].distance + length * stretch < grid[corner].distance {
                grid[corner] = Nearest { distance: grid[other].distance + length * stretch, ..grid[other] };
            }
        }
    };
    lattice.corners().for_each(|corner| relax(corner, 1));
    lattice.corners().rev().for_each(|corner| relax(corner, -1));
    grid
}

/// The distance in tiles from each corner to the nearest one for which `is_source` holds.
pub(super) fn distances(lattice: Lattice, is_source: impl Fn(Corner) -> bool) -> Grid<Nearest> {
    nearest(lattice, |corner| is_source(corner).then_some(0), |_| 1.0)
}

/// Keeps the corners that are part of a whole block of `side` by `side`. That removes the spurs and specks which no
/// editor's brush would leave.
pub(super) fn smoothed(lattice: Lattice, mask: &Grid<bool>, side: i32) -> Grid<bool> {
    let mut kept = Grid::new(lattice, false);
    for first in lattice.corners().filter(|&corner| mask[corner]) {
        // Blocks may hang over any edge of the map.
        let is_at_edge = !lattice.is_inland(first);
        for shift in if is_at_edge { &[(0, 0), (1, 0), (0, 1), (1, 1)][..] } else { &[(0, 0)] } {
            let origin = first.diagonal(shift.0 * (1 - side), shift.1 * (1 - side));
            let block = (0..side * side).map(|index| origin.diagonal(index / side, index % side));
            let on_map = block.filter(|&corner| lattice.contains(corner));
            if on_map.clone().all(|corner| mask[corner]) {
                on_map.for_each(|corner| kept[corner] = true);
            }
        }
    }
    kept
}

/// The connected patches of the corners for which `is_in` holds.
pub(super) fn patches(lattice: Lattice, is_in: impl Fn(Corner) -> bool) -> Vec<Vec<Corner>> {
    let mut is_left = Grid::from_fn(lattice, is_in);
    let mut patches = Vec::new();
    for first in lattice.corners() {
        if !std::mem::take(&mut is_left[first]) {
            continue;
        }
        let mut patch = vec![first];
        let mut done = 0;
        while let Some(&corner) = patch.get(done) {
            patch.extend(lattice.neighbours(corner).filter(|&next| std::mem::take(&mut is_left[next])));
            done += 1;
        }
        patches.push(patch);
    }
    patches
}
