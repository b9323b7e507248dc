//! Connected areas, found by joining the runs of free cells in neighbouring rows.

use std::ops::Range;

use star_edit_chk::Rect;

use crate::grid::{BitGrid, CELL, Cell};

/// A stretch of ground within which a unit can walk anywhere, and which it cannot leave.
///
/// Two areas are equal only if they are the same area. Compare areas of one [`Ground`](crate::Ground) only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Area {
    id: u32,
    cells: u32,
}

impl Area {
    /// The ground on which the unit's centre can be, in tiles, rounded up. Shores and cliffs are lined with slivers of
    /// a tile or two that lead nowhere.
    pub fn tiles(self) -> u32 {
        self.cells.div_ceil(16)
    }
}

#[derive(Clone)]
struct Run {
    columns: Range<i32>,
    /// While labelling, an earlier run of the same area (or the run itself); afterwards the id of the area.
    label: u32,
}

#[derive(Clone)]
pub(crate) struct Areas {
    runs: Vec<Run>,
    /// Where each row's runs start, and one more entry for the end.
    rows: Vec<usize>,
    sizes: Vec<u32>,
}

fn root(runs: &mut [Run], mut run: usize) -> usize {
    while runs[run].label as usize != run {
        runs[run].label = runs[runs[run].label as usize].label;
        run = runs[run].label as usize;
    }
    run
}

impl Areas {
    pub(crate) fn of(free: &BitGrid) -> Areas {
        let (mut runs, mut rows) = (Vec::new(), vec![0]);
        let mut above = 0;
        for y in 0..free.height {
            let first = runs.len();
            free.for_each_run(y, |columns| runs.push(Run { columns, label: runs.len() as u32 }));
            let mut below = first;
            while above < first && below < runs.len() {
                let (upper, lower) = (runs[above].columns.clone(), runs[below].columns.clone());
                if upper.start < lower.end && lower.start < upper.end {
                    let (a, b) = (root(&mut runs, above), root(&mut runs, below));
                    runs[a.max(b)].label = a.min(b) as u32;
                }
                if upper.end < lower.end { above += 1 } else { below += 1 }
            }
            above = first;
            rows.push(runs.len());
        }
        let mut sizes = Vec::new();
        for index in 0..runs.len() {
            let earlier = runs[index].label as usize;
            runs[index].label = if earlier == index {
                sizes.push(0);
                sizes.len() as u32 - 1
            } else {
                runs[earlier].label
            };
            sizes[runs[index].label as usize] += runs[index].columns.len() as u32;
        }
        Areas { runs, rows, sizes }
    }

    fn row(&self, y: i32) -> &[Run] {
        match usize::try_from(y).ok().and_then(|y| self.rows.get(y..y + 2)) {
            Some(&[from, to]) => &self.runs[from..to],
            _ => &[],
        }
    }

    fn area(&self, id: u32) -> Area {
        Area { id, cells: self.sizes[id as usize] }
    }

    pub(crate) fn at(&self, (x, y): Cell) -> Option<Area> {
        let row = self.row(y);
        let run = row.get(row.partition_point(|run| run.columns.end <= x))?;
        run.columns.contains(&x).then(|| self.area(run.label))
    }

    /// The areas with a cell in these columns and rows, largest first.
    pub(crate) fn within(&self, columns: Range<i32>, rows: Range<i32>) -> Vec<Area> {
        let mut found: Vec<Area> = Vec::new();
        for y in rows.start.max(0)..rows.end.min(self.rows.len() as i32) {
            for run in self.row(y) {
                let inside = run.columns.start.max(columns.start) < run.columns.end.min(columns.end);
                if inside && found.last().is_none_or(|last| last.id != run.label) {
                    found.push(self.area(run.label));
                }
            }
        }
        found.sort_unstable_by_key(|area| (u32::MAX - area.cells, area.id));
        found.dedup();
        found
    }

    /// Each run of cells as a box in pixels, with its area.
    pub(crate) fn strips(&self) -> impl Iterator<Item = (Rect, Area)> {
        (0..self.rows.len() as i32).flat_map(move |y| {
            self.row(y).iter().map(move |run| {
                let (left, right) = (run.columns.start * CELL, run.columns.end * CELL);
                (Rect { left, top: y * CELL, right, bottom: (y + 1) * CELL }, self.area(run.label))
            })
        })
    }
}
