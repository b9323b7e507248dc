//! Tiles and fog.

use crate::{Scenario, Tag, U16};

layout! {
    /// A cell of the editors' isometric brush grid.
    IsomCell[8] {
        /// Left, top, right and bottom. Bits 4 to 14 are the terrain value and bits 1 to 3 an edge tag.
        sides: [U16; 4],
    }
}

impl Scenario<'_> {
    /// The tile ids, row by row. A protected map may store fewer or more than its size needs; missing ones are 0.
    /// Use [`Self::tile`] to include the half tile that ends a section of odd length.
    pub fn tiles(&self) -> &[U16] {
        self.records(Tag::MTXM)
    }

    /// The tile id at a column and row; 0 where none is stored.
    pub fn tile(&self, column: u16, row: u16) -> u16 {
        let (width, height) = self.dimensions();
        if column >= width || row >= height {
            return 0;
        }
        let stored = self.section(Tag::MTXM).unwrap_or_default();
        match stored.chunks(2).nth(usize::from(row) * usize::from(width) + usize::from(column)) {
            Some(&[low, high]) => u16::from_le_bytes([low, high]),
            Some(&[low]) => low.into(),
            _ => 0,
        }
    }

    /// The editors' copy of the tiles, without doodads.
    pub fn editor_tiles(&self) -> &[U16] {
        self.records(Tag::TILE)
    }

    /// The editors' brush grid, with `width / 2 + 1` cells to a row.
    pub fn isom(&self) -> &[IsomCell] {
        self.records(Tag::ISOM)
    }

    /// One byte per tile, in which a player's bit is set while the tile is unexplored. Missing bytes are `0xFF`.
    pub fn fog(&self) -> &[u8] {
        self.section(Tag::MASK).unwrap_or_default()
    }
}
