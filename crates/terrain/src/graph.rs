//! The graph that distances are measured on.
//!
//! A node is a connected set of free cells within one tile. Nearly every tile has one node or none, so a search visits a
//! sixteenth of what a search over cells would, yet two nodes are connected exactly when their cells are.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::grid::{BitGrid, CELL, Cell};

const LEFT_COLUMN: u16 = 0x1111;
const RIGHT_COLUMN: u16 = 0x8888;
/// The cells of a tile, from its middle outwards.
const BY_CENTRALITY: [i32; 16] = [5, 6, 9, 10, 1, 4, 2, 8, 7, 13, 11, 14, 0, 3, 12, 15];
/// Costs count in this fraction of a pixel.
const COST_PER_PIXEL: u32 = 4;

#[derive(Clone)]
struct Node {
    mask: u16,
    /// The cell that stands for the node.
    cell: Cell,
}

#[derive(Clone)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    /// Where each tile's nodes start, and one more entry for the end.
    first: Vec<u32>,
    /// The free cells of each tile.
    masks: Vec<u16>,
    columns: i32,
    rows: i32,
}

/// The cells of `free` that are connected to its lowest one.
fn first_part(free: u16) -> u16 {
    let mut part = if free == u16::MAX { free } else { free & free.wrapping_neg() };
    loop {
        let grown = (part | part << 4 | part >> 4 | (part & !RIGHT_COLUMN) << 1 | (part & !LEFT_COLUMN) >> 1) & free;
        if grown == part {
            return part;
        }
        part = grown;
    }
}

fn cost(a: Cell, b: Cell) -> u32 {
    let squared = (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2);
    ((squared as f32).sqrt() * (CELL as u32 * COST_PER_PIXEL) as f32) as u32
}

impl Graph {
    pub(crate) fn of(free: &BitGrid) -> Graph {
        let (columns, rows) = (free.width / 4, free.height / 4);
        let mut graph = Graph { nodes: Vec::new(), first: vec![0], masks: Vec::new(), columns, rows };
        for row in 0..rows {
            for column in 0..columns {
                let mut left = free.tile(column as usize, row as usize);
                graph.masks.push(left);
                while left != 0 {
                    let mask = first_part(left);
                    left &= !mask;
                    let bit = BY_CENTRALITY.into_iter().find(|bit| mask >> bit & 1 != 0).unwrap_or(0);
                    graph.nodes.push(Node { mask, cell: (column * 4 + bit % 4, row * 4 + bit / 4) });
                }
                graph.first.push(graph.nodes.len() as u32);
            }
        }
        graph
    }

    pub(crate) fn cell(&self, node: usize) -> Cell {
        self.nodes[node].cell
    }

    pub(crate) fn node_at(&self, (x, y): Cell) -> Option<usize> {
        let mut found = None;
        self.for_each_holding(x >> 2, y >> 2, 1 << ((y & 3) * 4 + (x & 3)), &mut |node| found = Some(node));
        found
    }

    /// Visits the nodes of a tile that hold any of `cells`.
    #[inline]
    fn for_each_holding(&self, column: i32, row: i32, cells: u16, visit: &mut impl FnMut(usize)) {
        if column >= 0 && column < self.columns && row >= 0 && row < self.rows {
            let tile = (row * self.columns + column) as usize;
            for node in self.first[tile] as usize..self.first[tile + 1] as usize {
                if self.nodes[node].mask & cells != 0 {
                    visit(node);
                }
            }
        }
    }

    #[inline]
    fn for_each_neighbour(&self, node: usize, mut visit: impl FnMut(usize)) {
        let Node { mask, cell } = self.nodes[node];
        let (column, row) = (cell.0 >> 2, cell.1 >> 2);
        self.for_each_holding(column - 1, row, (mask & LEFT_COLUMN) << 3, &mut visit);
        self.for_each_holding(column + 1, row, (mask & RIGHT_COLUMN) >> 3, &mut visit);
        self.for_each_holding(column, row - 1, mask << 12, &mut visit);
        self.for_each_holding(column, row + 1, mask >> 12, &mut visit);
        // A diagonal step needs all four cells around the corner. Flipping a cell's number by 3 mirrors it left to
        // right, and by 12 top to bottom.
        for (dx, dy, corner) in [(-1, -1, 0), (1, -1, 3), (-1, 1, 12), (1, 1, 15)] {
            let (x, y) = (column + dx, row + dy);
            if mask >> corner & 1 != 0
                && (x >= 0 && x < self.columns && y >= 0 && y < self.rows)
                && self.masks[(row * self.columns + x) as usize] >> (corner ^ 3) & 1 != 0
                && self.masks[(y * self.columns + column) as usize] >> (corner ^ 12) & 1 != 0
            {
                self.for_each_holding(x, y, 1 << (corner ^ 15), &mut visit);
            }
        }
    }

    /// Starts a search from the nodes that hold these cells.
    pub(crate) fn search(&self, sources: impl IntoIterator<Item = Cell>) -> Search<'_> {
        let count = self.nodes.len();
        let mut search =
            Search { graph: self, costs: vec![u32::MAX; count], previous: vec![0; count], queue: BinaryHeap::new() };
        for node in sources.into_iter().filter_map(|cell| self.node_at(cell)) {
            if search.costs[node] != 0 {
                (search.costs[node], search.previous[node]) = (0, node as u32);
                search.queue.push(Reverse(node as u64));
            }
        }
        search
    }
}

/// Dijkstra's search, as an iterator over the nodes from the nearest outwards. It does only the work that is asked for.
pub(crate) struct Search<'a> {
    graph: &'a Graph,
    costs: Vec<u32>,
    previous: Vec<u32>,
    /// Cost in the upper half, node in the lower.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Iterator for Search<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        loop {
            let Reverse(entry) = self.queue.pop()?;
            let (so_far, node) = ((entry >> 32) as u32, entry as u32 as usize);
            if so_far == self.costs[node] {
                let graph = self.graph;
                graph.for_each_neighbour(node, |next| {
                    if self.costs[next] > so_far {
                        let total = so_far + cost(graph.cell(node), graph.cell(next));
                        if total < self.costs[next] {
                            (self.costs[next], self.previous[next]) = (total, node as u32);
                            self.queue.push(Reverse(u64::from(total) << 32 | next as u64));
                        }
                    }
                });
                return Some(node);
            }
        }
    }
}

impl Search<'_> {
    /// The walk in pixels to a node that the search has given.
    pub(crate) fn walk_to(&self, node: usize) -> u32 {
        self.costs[node] / COST_PER_PIXEL
    }

    /// Searches on until the shortest way to `to` is known, and gives cells along it from `from`, the cell that the
    /// search started at. Each is in clear line of the next.
    pub(crate) fn path(&mut self, free: &BitGrid, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let mut node = self.graph.node_at(to)?;
        while self.queue.peek().is_some_and(|&Reverse(entry)| (entry >> 32) < u64::from(self.costs[node])) {
            self.next();
        }
        if self.costs[node] == u32::MAX {
            return None;
        }
        let mut stops = vec![to, self.graph.cell(node)];
        while self.previous[node] as usize != node {
            node = self.previous[node] as usize;
            stops.push(self.graph.cell(node));
        }
        let mut path = vec![from];
        for &stop in stops.iter().rev() {
            let last = path[path.len() - 1];
            if free.is_clear_line(last, stop) {
                path.push(stop);
            } else {
                path.extend(detour(free, last, stop));
            }
        }
        Some(path)
    }
}

/// The steps from one cell to another that is connected to it within the same or neighbouring tiles.
fn detour(free: &BitGrid, from: Cell, to: Cell) -> Vec<Cell> {
    let corner = (from.0.min(to.0) & !3, from.1.min(to.1) & !3);
    let slot = |(x, y): Cell| {
        let (x, y) = (x - corner.0, y - corner.1);
        ((0..8).contains(&x) && (0..8).contains(&y)).then_some((y * 8 + x) as usize)
    };
    let mut onward: [Option<Cell>; 64] = [None; 64];
    let mut queue = VecDeque::from([to]);
    while let Some((x, y)) = queue.pop_front() {
        for cell in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            if let Some(slot) = slot(cell).filter(|&slot| cell != to && free.get(cell) && onward[slot].is_none()) {
                onward[slot] = Some((x, y));
                queue.push_back(cell);
            }
        }
    }
    std::iter::successors(Some(from), |&cell| onward[slot(cell)?]).skip(1).collect()
}
