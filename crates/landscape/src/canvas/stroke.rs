//! Painting: from changed corners to `ISOM` words, and from those to tiles.

use star_edit_chk::{Point, TILE, Tag};

use super::{Canvas, Change, PaintError, group_number};
use crate::field::Field;
use crate::lattice::{COMPASS_STEPS, Corner};
use crate::random::Random;
use crate::tables::{Group, Plain};
use crate::{Brush, Shape};

/// The column of pairs and the row of a pair of tiles, which is also the position of its `ISOM` record.
type Pair = (i32, i32);

/// Where a diamond's value is stored, in the order of the tags: the step to the record, and the word in it.
const WORDS: [((i32, i32), usize); 8] =
    [((-1, -1), 2), ((-1, -1), 3), ((0, -1), 0), ((0, -1), 3), ((0, 0), 0), ((0, 0), 1), ((-1, 0), 1), ((-1, 0), 2)];

fn stale((x, y): Pair) -> PaintError {
    PaintError::StaleIsom(Point::new(x * 2 * TILE, y * TILE))
}

impl Canvas {
    /// Paints a terrain, with the cliffs, shores and blends that it needs. A later stroke eats into earlier ones by the
    /// width of those borders. Doodads whose ground changes are removed.
    ///
    /// # Errors
    /// If the shape is malformed or off the map, or if `ISOM` is gone or does not describe the tiles there.
    pub fn paint(&mut self, brush: Brush, shape: &Shape) -> Result<Change, PaintError> {
        self.check_brush(brush)?;
        let corners = shape.corners(self.field.lattice)?;
        let mut change = Change::default();
        self.stroke(&[(brush.plain, corners)], &mut change)?;
        Ok(change)
    }

    /// Paints `to` wherever the shape holds `from`.
    ///
    /// # Errors
    /// As [`Self::paint`].
    pub fn replace_terrain(&mut self, from: Brush, to: Brush, shape: &Shape) -> Result<Change, PaintError> {
        self.check_brush(from)?;
        self.check_brush(to)?;
        let mut corners = shape.corners(self.field.lattice)?;
        corners.retain(|&corner| [from.plain, Plain::UNKNOWN].contains(&self.field.corners[corner]));
        let mut change = Change::default();
        self.stroke(&[(to.plain, corners)], &mut change)?;
        Ok(change)
    }

    /// Makes the tiles of a whole new map. `None` means that the field cannot be drawn.
    pub(crate) fn from_field(field: Field, seed: u64) -> Option<Canvas> {
        let lattice = field.lattice;
        let mut canvas = Canvas::without_tiles(field).seed(seed);
        let first = canvas.tables.tiles.value_for(canvas.field.diamond(0, 0))?;
        canvas.records = vec![[first << 4; 4]; canvas.record_count()];
        canvas.ground = vec![0; canvas.tiles.len()];
        for (x, y) in lattice.diamonds() {
            canvas.write_diamond(x, y)?;
        }
        for x in 0..lattice.columns {
            let mut above = None;
            let mut slot = 0;
            for y in 0..lattice.rows {
                let group = canvas.tables.tiles.group_for(canvas.records[canvas.record_index((x, y))], above)?;
                if y == 0 || group.up == 0 {
                    slot = group.choose_slot(&mut Random::at(seed, x, y));
                }
                canvas.set_ground((x, y), group.number * 16 + slot);
                above = Some(group.down);
            }
        }
        canvas.tiles = canvas.ground.clone();
        canvas.edited = vec![Tag::MTXM, Tag::ISOM, Tag::TILE];
        Some(canvas)
    }

    fn check_brush(&self, brush: Brush) -> Result<(), PaintError> {
        self.check_isom()?;
        let map = self.tables.tileset;
        if brush.tileset() == map { Ok(()) } else { Err(PaintError::WrongTileset { brush, map }) }
    }

    /// Paints several sets of corners in turn, as one edit.
    pub(super) fn stroke(&mut self, coats: &[(Plain, Vec<Corner>)], change: &mut Change) -> Result<(), PaintError> {
        // Where the record is stale, even a corner that it calls right already may show something else.
        let wanted = self.diamonds_around(coats.iter().flat_map(|(_, corners)| corners.iter().copied()));
        self.check_pairs(&self.pairs_under(&wanted))?;

        let mut changed = Vec::new();
        for (terrain, corners) in coats {
            changed.extend(self.field.paint(*terrain, corners.iter().copied()));
        }
        let mut old_records = Vec::new();
        match self.plan(&changed, &mut old_records) {
            Ok(groups) => {
                if !changed.is_empty() {
                    self.mark_edited(Tag::ISOM);
                }
                self.lay_groups(&groups, change);
                Ok(())
            }
            Err(error) => {
                self.field.restore(&changed);
                for (index, record) in old_records {
                    self.records[index] = record;
                }
                Err(error)
            }
        }
    }

    /// Writes the changed corners to `ISOM`, and finds the pairs that then need another group, column by column.
    fn plan(
        &mut self,
        changed: &[(Corner, Plain)],
        old_records: &mut Vec<(usize, [u16; 4])>,
    ) -> Result<Vec<(Pair, Group)>, PaintError> {
        let diamonds = self.diamonds_around(changed.iter().map(|&(corner, _)| corner));
        let pairs = self.pairs_under(&diamonds);
        self.check_pairs(&pairs)?;
        let touched = diamonds.iter().flat_map(|&(x, y)| WORDS.map(|((dx, dy), _)| (x + dx, y + dy)));
        let touched = touched.filter(|&(x, y)| x >= 0 && y >= 0).map(|pair| self.record_index(pair));
        old_records.extend(touched.map(|index| (index, self.records[index])));
        for &(x, y) in &diamonds {
            self.write_diamond(x, y).ok_or(stale((x, y)))?;
        }

        let mut groups: Vec<(Pair, Group)> = Vec::new();
        let mut pending = pairs.into_iter().peekable();
        let mut next = pending.next();
        while let Some((x, y)) = next {
            let above = match groups.last() {
                Some(&(pair, group)) if pair == (x, y - 1) => Some(group.down),
                _ => self.mark_above((x, y)),
            };
            let group =
                *self.tables.tiles.group_for(self.records[self.record_index((x, y))], above).ok_or(stale((x, y)))?;
            let old = self.group_at((x, y));
            if old.is_none_or(|old| old.number != group.number) {
                groups.push(((x, y), group));
            }
            // A cliff hangs down into pairs whose own records have not changed.
            let below = (x, y + 1);
            let drags = old.is_none_or(|old| old.down != group.down) && below.1 < self.height;
            next = if drags && pending.peek() != Some(&below) {
                self.check_pairs(&[below])?;
                Some(below)
            } else {
                pending.next()
            };
        }
        Ok(groups)
    }

    fn write_diamond(&mut self, x: i32, y: i32) -> Option<()> {
        let value = self.tables.tiles.value_for(self.field.diamond(x, y))?;
        for (tag, ((dx, dy), word)) in (0..).zip(WORDS) {
            if x + dx >= 0 && y + dy >= 0 {
                let index = self.record_index((x + dx, y + dy));
                self.records[index][word] = value << 4 | tag << 1;
            }
        }
        Some(())
    }

    /// Gives pairs their new groups. The pairs of one stack, which is one slice of a cliff, must share a slot.
    fn lay_groups(&mut self, groups: &[(Pair, Group)], change: &mut Change) {
        let is_new = |pair: Pair| groups.binary_search_by_key(&pair, |&(pair, _)| pair).is_ok();
        self.remove_doodads_on(|(column, row)| is_new((column / 2, row)), change);
        for &(pair, group) in groups {
            self.set_ground(pair, group.number * 16);
        }
        let mut done = (-1, -1);
        for &((x, y), group) in groups {
            if (x, y) <= done {
                continue;
            }
            let continues = |row: i32| self.group_at((x, row)).is_some_and(|group| group.up != 0);
            let top = (1..=y).rev().find(|&row| !continues(row)).unwrap_or(0);
            let end = (y + 1..self.height).find(|&row| !continues(row)).unwrap_or(self.height);
            let stack: Vec<Pair> =
                (top..end).map(|row| (x, row)).filter(|&pair| self.group_at(pair).is_some()).collect();
            let slot = match stack.iter().find(|&&pair| !is_new(pair)) {
                Some(&(_, row)) => self.ground[self.index((2 * x, row))] & 15,
                None => group.choose_slot(&mut Random::at(self.seed, x, top)),
            };
            for (_, row) in stack {
                let left = group_number(self.ground[self.index((2 * x, row))]) * 16 + slot;
                self.set_ground((x, row), left);
                for (tile, id) in [((2 * x, row), left), ((2 * x + 1, row), left + 16)] {
                    if self.cover[self.index(tile)] == 0 {
                        self.show(tile, id, change);
                    }
                }
            }
            done = (x, end - 1);
        }
    }

    fn set_ground(&mut self, (x, y): Pair, left: u16) {
        let index = self.index((2 * x, y));
        self.ground[index] = left;
        self.ground[index + 1] = left + 16;
        self.mark_edited(Tag::TILE);
    }

    fn record_index(&self, (x, y): Pair) -> usize {
        (y * (self.width / 2 + 1) + x) as usize
    }

    fn group_at(&self, (x, y): Pair) -> Option<&'static Group> {
        self.tables.tiles.group_of(self.ground[self.index((2 * x, y))])
    }

    fn mark_above(&self, (x, y): Pair) -> Option<u8> {
        (y > 0).then(|| self.group_at((x, y - 1)).map_or(0, |group| group.down))
    }

    fn diamonds_around(&self, corners: impl Iterator<Item = Corner>) -> Vec<(i32, i32)> {
        let around = corners.flat_map(|corner| COMPASS_STEPS.map(|(dx, dy)| (corner.x + dx, corner.y + dy)));
        sorted(around.filter(|&(x, y)| self.field.lattice.has_diamond(x, y)))
    }

    fn pairs_under(&self, diamonds: &[(i32, i32)]) -> Vec<Pair> {
        let quarters = diamonds.iter().flat_map(|&(x, y)| [(x - 1, y - 1), (x - 1, y), (x, y - 1), (x, y)]);
        sorted(quarters.filter(|&(x, y)| self.has_tile((2 * x, y))))
    }

    /// Makes sure that `ISOM` describes what these pairs show.
    fn check_pairs(&self, pairs: &[Pair]) -> Result<(), PaintError> {
        for &(x, y) in pairs {
            let words = self.records[self.record_index((x, y))];
            let group = self.tables.tiles.group_for(words, self.mark_above((x, y))).ok_or(stale((x, y)))?;
            for side in 0..2 {
                let index = self.index((2 * x + i32::from(side), y));
                let is_right = |tile: u16| group_number(tile) == group.number + side;
                if !is_right(self.ground[index]) || (self.cover[index] == 0 && !is_right(self.tiles[index])) {
                    return Err(stale((x, y)));
                }
            }
            let corners = if (x + y) % 2 == 1 { [(x, y), (x + 1, y + 1)] } else { [(x + 1, y), (x, y + 1)] };
            if corners.iter().any(|&(x, y)| self.field.corners[Corner { x, y }] == Plain::UNKNOWN) {
                return Err(stale((x, y)));
            }
        }
        Ok(())
    }
}

fn sorted(points: impl Iterator<Item = (i32, i32)>) -> Vec<(i32, i32)> {
    let mut points: Vec<_> = points.collect();
    points.sort_unstable();
    points.dedup();
    points
}
