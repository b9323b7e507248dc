//! Replacing tiles by number, which needs no `ISOM`.

use std::collections::BTreeMap;

use star_edit_chk::Tag;
use star_edit_terrain::{Kind, Tile};

use super::{Canvas, Change, PaintError, group_number};
use crate::Shape;

/// For each tileset, the groups that the classic game lacks: those in a gap below the doodads, and all from one on.
const REMASTERED_GROUPS: [(std::ops::Range<u16>, u16); 8] = [
    (0..0, 1665),
    (933..1024, 1513),
    (0..0, u16::MAX),
    (0..0, 1262),
    (0..0, 1578),
    (770..1024, 1520),
    (0..0, 1415),
    (797..1024, 1494),
];

impl Canvas {
    /// Within a shape, replaces each tile that is the first of one of the pairs with the second.
    ///
    /// This is placing tiles by hand: nothing is blended, and where the new tile is of another group, the place can no
    /// longer be painted. A doodad that loses a tile becomes loose tiles and keeps its overlay.
    ///
    /// # Errors
    /// If the shape is malformed or off the map, or if a new tile is not in the tileset or not in the classic game.
    pub fn replace_tiles(&mut self, pairs: &[(u16, u16)], shape: &Shape) -> Result<Change, PaintError> {
        self.check_size()?;
        for &(_, tile) in pairs {
            self.check_tile(tile)?;
        }
        let replacements: BTreeMap<u16, u16> = pairs.iter().copied().filter(|(from, to)| from != to).collect();
        let mut new_tiles = BTreeMap::new();
        for tile in shape.tiles(self.width, self.height)? {
            new_tiles.extend(replacements.get(&self.tiles[self.index(tile)]).map(|&id| (tile, id)));
        }

        let mut change = Change::default();
        let mut loose: Vec<(i32, i32)> = new_tiles.keys().copied().collect();
        for record in self.forget_doodads_on(|tile| new_tiles.contains_key(&tile), &mut change) {
            let Some((doodad, (left, top))) = self.placement(&record) else { continue };
            loose.extend(doodad.parts.iter().map(|part| (left + part.column, top + part.row)));
        }
        for (tile, id) in new_tiles {
            self.show(tile, id, &mut change);
        }
        // An editor builds the map from `TILE` and the doodads, so it would drop what only `MTXM` holds.
        loose.retain(|&tile| self.has_tile(tile) && !self.ground.is_empty());
        for tile in loose {
            let index = self.index(tile);
            self.ground[index] = self.tiles[index];
            self.mark_edited(Tag::TILE);
        }
        Ok(change)
    }

    fn check_tile(&self, tile: u16) -> Result<(), PaintError> {
        let tileset = self.tables.tileset;
        let (gap, first) = &REMASTERED_GROUPS[usize::from(tileset.0)];
        let group = group_number(tile);
        if Tile::of(tileset, tile).kind() == Kind::Unknown {
            Err(PaintError::UnknownTile { tile, tileset })
        } else if self.is_classic && (gap.contains(&group) || group >= *first) {
            Err(PaintError::RemasteredTile(tile))
        } else {
            Ok(())
        }
    }
}
