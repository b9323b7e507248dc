//! Finding the units near a spot without looking at the others.

use star_edit_chk::Rect;

/// A set of players, one bit each.
pub(crate) type Players = u16;
pub(crate) const EVERYONE: Players = Players::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) bounds: Rect,
    pub(crate) slot: u16,
    pub(crate) owner: Players,
}

/// Boxes, each listed in every cell that it touches. The side of a cell is 2 to the power of `SHIFT`.
#[derive(Clone, Debug)]
pub(crate) struct Grid<const SHIFT: u32> {
    columns: i32,
    rows: i32,
    cells: Vec<Vec<Entry>>,
    /// Who has a unit in each cell, so that a look round in peace reads nothing else.
    owners: Vec<Players>,
}

impl<const SHIFT: u32> Grid<SHIFT> {
    pub(crate) fn new(bounds: Rect) -> Self {
        let columns = (bounds.right >> SHIFT) + 1;
        let rows = (bounds.bottom >> SHIFT) + 1;
        let count = (columns * rows) as usize;
        Grid { columns, rows, cells: vec![Vec::new(); count], owners: vec![0; count] }
    }

    /// The first and last column and row that a box touches.
    #[inline]
    fn span(&self, rect: Rect) -> Rect {
        let column = |x: i32| (x >> SHIFT).max(0).min(self.columns - 1);
        let row = |y: i32| (y >> SHIFT).max(0).min(self.rows - 1);
        Rect::new(column(rect.left), row(rect.top), column(rect.right - 1), row(rect.bottom - 1))
    }

    #[inline]
    fn for_cells(&mut self, span: Rect, mut change: impl FnMut(&mut Vec<Entry>, &mut Players)) {
        for y in span.top..span.bottom + 1 {
            for x in span.left..span.right + 1 {
                let cell = (y * self.columns + x) as usize;
                change(&mut self.cells[cell], &mut self.owners[cell]);
            }
        }
    }

    pub(crate) fn insert(&mut self, entry: Entry) {
        self.for_cells(self.span(entry.bounds), |entries, owners| {
            entries.push(entry);
            *owners |= entry.owner;
        });
    }

    pub(crate) fn remove(&mut self, entry: Entry) {
        self.for_cells(self.span(entry.bounds), |entries, owners| {
            entries.retain(|other| other.slot != entry.slot);
            *owners = entries.iter().fold(0, |owners, other| owners | other.owner);
        });
    }

    #[inline]
    pub(crate) fn shift(&mut self, entry: Entry, to: Rect) {
        let span = self.span(to);
        if span != self.span(entry.bounds) {
            self.remove(entry);
            self.insert(Entry { bounds: to, ..entry });
            return;
        }
        self.for_cells(span, |entries, _| {
            if let Some(listed) = entries.iter_mut().find(|other| other.slot == entry.slot) {
                listed.bounds = to;
            }
        });
    }

    /// Shows `accept` each box of these owners that overlaps `rect`, once, and stops at the first that it takes.
    #[inline]
    pub(crate) fn find(&self, rect: Rect, owners: Players, mut accept: impl FnMut(&Entry) -> bool) -> Option<Entry> {
        let span = self.span(rect);
        for y in span.top..span.bottom + 1 {
            for x in span.left..span.right + 1 {
                let cell = (y * self.columns + x) as usize;
                if self.owners[cell] & owners == 0 {
                    continue;
                }
                for entry in &self.cells[cell] {
                    if entry.owner & owners == 0 || !entry.bounds.overlaps(rect) {
                        continue;
                    }
                    // A box that lies in several cells counts in the first of them that is looked at.
                    let is_first = (x == span.left || entry.bounds.left >> SHIFT == x)
                        && (y == span.top || entry.bounds.top >> SHIFT == y);
                    if is_first && accept(entry) {
                        return Some(*entry);
                    }
                }
            }
        }
        None
    }

    /// Shows `visit` each box of these owners that overlaps `rect`.
    #[inline]
    pub(crate) fn each(&self, rect: Rect, owners: Players, mut visit: impl FnMut(&Entry)) {
        self.find(rect, owners, |entry| {
            visit(entry);
            false
        });
    }
}
