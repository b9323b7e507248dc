//! One bit per walk cell of 8 × 8 pixels, so that whole rows are worked on a word at a time.

use std::ops::Range;

pub(crate) use star_edit_chk::TILE;
use star_edit_chk::{Point, Rect};

/// Pixels along the side of a walk cell.
pub(crate) const CELL: i32 = 8;

/// Column and row of a walk cell.
pub(crate) type Cell = (i32, i32);

pub(crate) fn cell_of(point: Point) -> Cell {
    (point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

/// The columns and rows of the squares of side `side` that `rect` touches. Its right and bottom edges are outside it.
pub(crate) fn spans(rect: Rect, side: i32) -> (Range<i32>, Range<i32>) {
    let span = |from: i32, to: i32| from.div_euclid(side)..to.saturating_sub(1).div_euclid(side) + 1;
    (span(rect.left, rect.right), span(rect.top, rect.bottom))
}

/// The cells on the way from one cell to another, both included, each sharing a side with the one before.
pub(crate) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (across, down) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    let step = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    let mut error = across - down;
    std::iter::successors(Some(from), move |&(x, y)| {
        if (x, y) == to {
            None
        } else if error > 0 {
            error -= 2 * down;
            Some((x + step.0, y))
        } else {
            error += 2 * across;
            Some((x, y + step.1))
        }
    })
}

#[derive(Clone)]
pub(crate) struct BitGrid {
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// Words per row. The bits past `width` are clear, and there is always at least one of them.
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    pub(crate) fn new(width: i32, height: i32) -> BitGrid {
        let stride = width as usize / 64 + 1;
        BitGrid { width, height, stride, words: vec![0; stride * height as usize] }
    }

    /// Cells outside the grid are clear.
    #[inline]
    pub(crate) fn get(&self, (x, y): Cell) -> bool {
        (x as u32) < self.width as u32
            && (y as u32) < self.height as u32
            && self.words[y as usize * self.stride + x as usize / 64] >> (x % 64) & 1 != 0
    }

    /// Sets the cells of a tile from a mask laid out as [`crate::Tile::walk_mask`].
    pub(crate) fn set_tile(&mut self, column: usize, row: usize, mask: u16) {
        for y in 0..4 {
            self.words[(row * 4 + y) * self.stride + column / 16] |=
                u64::from(mask >> (4 * y) & 15) << (column % 16 * 4);
        }
    }

    pub(crate) fn tile(&self, column: usize, row: usize) -> u16 {
        let nibble =
            |y: usize| (self.words[(row * 4 + y) * self.stride + column / 16] >> (column % 16 * 4) & 15) as u16;
        nibble(0) | nibble(1) << 4 | nibble(2) << 8 | nibble(3) << 12
    }

    /// The words that hold the cells which `rect` (in pixels) touches inside the grid, each with the mask of those cells.
    fn masks(&self, rect: Rect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (columns, rows) = spans(rect, CELL);
        let (from, to) = (columns.start.clamp(0, self.width) as usize, columns.end.clamp(0, self.width) as usize);
        let words = if from < to { from / 64..to.div_ceil(64) } else { 0..0 };
        let stride = self.stride;
        (rows.start.max(0)..rows.end.min(self.height)).flat_map(move |y| {
            words.clone().map(move |word| {
                let (low, high) = (from.saturating_sub(word * 64), (to - word * 64).min(64));
                (y as usize * stride + word, u64::MAX >> (64 - (high - low)) << low)
            })
        })
    }

    pub(crate) fn fill(&mut self, rect: Rect, value: bool) {
        for (word, mask) in self.masks(rect) {
            self.words[word] = if value { self.words[word] | mask } else { self.words[word] & !mask };
        }
    }

    /// Whether `rect` lies inside the grid and touches set cells only.
    pub(crate) fn all(&self, rect: Rect) -> bool {
        rect.left >= 0
            && rect.top >= 0
            && rect.right <= self.width * CELL
            && rect.bottom <= self.height * CELL
            && self.masks(rect).all(|(word, mask)| self.words[word] & mask == mask)
    }

    pub(crate) fn any(&self, rect: Rect) -> bool {
        self.masks(rect).any(|(word, mask)| self.words[word] & mask != 0)
    }

    pub(crate) fn count(&self, rect: Rect) -> u32 {
        self.masks(rect).map(|(word, mask)| (self.words[word] & mask).count_ones()).sum()
    }

    pub(crate) fn is_clear_line(&self, from: Cell, to: Cell) -> bool {
        line(from, to).all(|cell| self.get(cell))
    }

    /// Keeps the cells that are the top left corner of a set square of `size` cells.
    pub(crate) fn erode(&mut self, size: i32) {
        for _ in 1..size {
            for index in 0..self.words.len() {
                let next = self.words.get(index + 1).copied().unwrap_or(0);
                self.words[index] &= self.words[index] >> 1 | next << 63;
            }
            for index in 0..self.words.len() {
                self.words[index] &= self.words.get(index + self.stride).copied().unwrap_or(0);
            }
        }
    }

    pub(crate) fn inverted(&self) -> BitGrid {
        let mut inverse = BitGrid::new(self.width, self.height);
        inverse.fill(Rect { left: 0, top: 0, right: self.width * CELL, bottom: self.height * CELL }, true);
        inverse.words.iter_mut().zip(&self.words).for_each(|(word, set)| *word &= !set);
        inverse
    }

    /// Calls `visit` with each stretch of set cells in row `y`, from the left.
    pub(crate) fn for_each_run(&self, y: i32, mut visit: impl FnMut(Range<i32>)) {
        let (mut start, mut carry) = (None, 0);
        for (index, &word) in self.words[y as usize * self.stride..][..self.stride].iter().enumerate() {
            let mut changes = word ^ (word << 1 | carry);
            carry = word >> 63;
            while changes != 0 {
                let x = index as i32 * 64 + changes.trailing_zeros() as i32;
                changes &= changes - 1;
                match start.take() {
                    Some(from) => visit(from..x),
                    None => start = Some(x),
                }
            }
        }
    }

    /// The set cell nearest to `center` that `accept` takes, at most `reach` cells away along each axis.
    pub(crate) fn nearest(&self, center: Cell, reach: i32, mut accept: impl FnMut(Cell) -> bool) -> Option<Cell> {
        let mut best: Option<(i32, Cell)> = None;
        for ring in 0..=reach {
            if best.is_some_and(|(distance, _)| distance <= ring * ring) {
                break;
            }
            for dy in -ring..=ring {
                let step = if dy.abs() == ring { 1 } else { 2 * ring as usize };
                for dx in (-ring..=ring).step_by(step) {
                    let (cell, distance) = ((center.0 + dx, center.1 + dy), dx * dx + dy * dy);
                    if self.get(cell) && best.is_none_or(|(least, _)| distance < least) && accept(cell) {
                        best = Some((distance, cell));
                    }
                }
            }
        }
        best.map(|(_, cell)| cell)
    }
}
