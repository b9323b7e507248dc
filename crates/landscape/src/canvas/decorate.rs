//! Scattering rocks, trees and wrecks: thickly along cliffs and shores, and never where they would close a way.

use star_edit_chk::{Rect, TILE};
use star_edit_terrain::{Kind, Role, Tile};

use super::{Canvas, Change, PaintError, group_number};
use crate::Shape;
use crate::random::Random;
use crate::tables::{DoodadKind, DoodadType, Part};

/// Decoration adds no overlay to a map that has this many sprites. The classic game drops those beyond about 500.
pub const MAX_SPRITES: usize = 450;

// The chance, at the usual density, that a doodad is tried at a pair of tiles.
const CHANCE_ON_BORDER: f32 = 0.30;
const CHANCE_NEAR_BORDER: f32 = 0.16;
const CHANCE_IN_THE_OPEN: f32 = 0.025;
const CHANCE_ON_WATER: f32 = 0.004;
const CHANCE_IN_SHALLOWS: f32 = 0.025;
const USUAL_DENSITY: f32 = 50.0;
/// A doodad whose ground is only inferred is used where fewer attested ones than this are to be had.
const ENOUGH_ATTESTED: usize = 4;

/// The decorations that can start on each group of tiles.
struct Choices(Vec<Vec<&'static DoodadType>>);

impl Choices {
    fn new(canvas: &Canvas) -> Choices {
        let mut by_group = vec![Vec::new(); 2048];
        for doodad in &canvas.tables.doodads {
            let is_trap = doodad.overlay.is_some_and(|overlay| overlay.unit().is_some());
            let is_decoration = matches!(doodad.kind, DoodadKind::Plain | DoodadKind::Edge);
            if let Some(ground) = doodad.parts.first().and_then(|part| part.ground)
                && is_decoration
                && !is_trap
                && !doodad.needs_remastered
            {
                by_group[usize::from(ground & !1)].push(doodad);
            }
        }
        for doodads in &mut by_group {
            if doodads.iter().filter(|doodad| doodad.is_attested).count() >= ENOUGH_ATTESTED {
                doodads.retain(|doodad| doodad.is_attested);
            }
        }
        Choices(by_group)
    }
}

impl Canvas {
    /// Scatters the decorations that suit the ground, most of them along cliffs and shores. They keep clear of units,
    /// bases, ramps, bridges and doors, and close no way. A `density` of 50 is usual, and more than 100 counts as 100.
    ///
    /// # Errors
    /// If the shape is malformed or off the map.
    pub fn decorate(&mut self, shape: &Shape, density: u8) -> Result<Change, PaintError> {
        self.check_size()?;
        let tiles = shape.tiles(self.width, self.height)?;
        let mut weights = vec![0.0; self.tiles.len()];
        for &tile in &tiles {
            weights[self.index(tile)] = f32::from(density.min(100)) / USUAL_DENSITY;
        }
        for clearing in self.clearings() {
            for row in (clearing.top / TILE).max(0)..(clearing.bottom / TILE + 1).min(self.height) {
                for column in (clearing.left / TILE).max(0)..(clearing.right / TILE + 1).min(self.width) {
                    weights[self.index((column, row))] = 0.0;
                }
            }
        }
        Ok(self.scatter(tiles, &weights))
    }

    /// The boxes that stay free of decoration.
    fn clearings(&self) -> Vec<Rect> {
        let mut clearings = Vec::new();
        for object in &self.objects {
            let tiles = match Role::of(object.unit) {
                Role::Start | Role::TownHall => 9,
                Role::Minerals | Role::Geyser | Role::Refinery => 6,
                Role::Flyer => continue,
                _ => 1,
            };
            clearings.push(object.bounds().grown(tiles * TILE));
        }
        for (doodad, origin) in self.doodads.iter().filter_map(|record| self.placement(record)) {
            if matches!(doodad.kind, DoodadKind::Crossing(_) | DoodadKind::Piece) {
                clearings.push(doodad.bounds_at(origin).grown(3 * TILE));
            }
        }
        clearings
    }

    /// Tries doodads at some of `tiles`. Each tile of the map has a weight: 1 is usual, and at 0 nothing may
    /// cover it but an ornament on a wall that leaves it as walkable as it was.
    pub(crate) fn scatter(&mut self, mut tiles: Vec<(i32, i32)>, weights: &[f32]) -> Change {
        let choices = Choices::new(self);
        let mut random = Random::at(self.seed, self.doodads.len() as i32, -1);
        tiles.retain(|&(column, _)| column % 2 == 0);
        tiles.retain(|&tile| random.chance(weights[self.index(tile)] * self.chance_at(tile)));
        // In this order the limit on sprites thins the whole area, and not just its last rows.
        random.shuffle(&mut tiles);

        let mut change = Change::default();
        for tile in tiles {
            let mut doodads = choices.0[usize::from(group_number(self.tiles[self.index(tile)]))].clone();
            random.shuffle(&mut doodads);
            for doodad in doodads.into_iter().take(3) {
                let first = doodad.parts[0];
                let (left, top) = (tile.0 - (first.column & !1), tile.1 - first.row);
                let is_wanted = |part: &Part| {
                    let index = self.index((left + part.column, top + part.row));
                    let [old, new] = [self.tiles[index], part.tile].map(|id| Tile::of(self.tables.tileset, id));
                    weights[index] > 0.0 || doodad.kind == DoodadKind::Edge && old.walk_mask() == new.walk_mask()
                };
                if (doodad.overlay.is_none() || self.sprites.len() < MAX_SPRITES)
                    && self.fits(doodad, (left, top))
                    && doodad.parts.iter().all(is_wanted)
                    && self.keeps_ways(doodad, (left, top))
                {
                    self.place(doodad, (left, top), false, &mut change);
                    break;
                }
            }
        }
        change
    }

    fn open_cells(&self, tile: (i32, i32)) -> u32 {
        if !self.has_tile(tile) {
            return 0;
        }
        Tile::of(self.tables.tileset, self.tiles[self.index(tile)]).walk_mask().count_ones()
    }

    fn chance_at(&self, (column, row): (i32, i32)) -> f32 {
        let here = self.open_cells((column, row));
        let around = [(-3, 0), (5, 0), (0, -2), (0, 4), (-2, -2), (4, 3), (4, -2), (-2, 3)];
        let mut around = around.into_iter().map(|(dx, dy)| (column + dx, row + dy)).filter(|&tile| self.has_tile(tile));
        let is_uniform = around.all(|tile| self.open_cells(tile) == here);
        let is_liquid = Tile::of(self.tables.tileset, self.tiles[self.index((column, row))]).kind() == Kind::Liquid;
        match here {
            16 if is_uniform => CHANCE_IN_THE_OPEN,
            16 => CHANCE_NEAR_BORDER,
            0 if is_uniform => CHANCE_ON_WATER,
            0 if is_liquid => CHANCE_IN_SHALLOWS,
            _ => CHANCE_ON_BORDER,
        }
    }

    /// Whether units could still get wherever they can now.
    fn keeps_ways(&self, doodad: &DoodadType, (left, top): (i32, i32)) -> bool {
        let covers_open_ground =
            doodad.parts.iter().any(|part| self.open_cells((left + part.column, top + part.row)) > 0);
        if !doodad.blocks || !covers_open_ground {
            return true;
        }
        // Squares of two by two tiles, in order around the doodad. If the open ones are all in one run, then any way
        // through its place can go round it.
        let (right, bottom) = (left + doodad.width, top + doodad.height);
        let ring: Vec<(i32, i32)> = ((left - 2..right).map(|column| (column, top - 2)))
            .chain((top - 2..bottom).map(|row| (right, row)))
            .chain((left - 1..=right).rev().map(|column| (column, bottom)))
            .chain((top - 1..=bottom).rev().map(|row| (left - 2, row)))
            .collect();
        let runs = |is_open: &dyn Fn((i32, i32)) -> bool| {
            let open: Vec<bool> = ring.iter().map(|&square| is_open(square)).collect();
            open.iter().zip(open.iter().cycle().skip(1)).filter(|&(&this, &next)| !this && next).count()
        };
        let cells =
            |(x, y): (i32, i32)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|tile| self.open_cells(tile));
        runs(&|square| cells(square) == [16; 4]) <= 1 && runs(&|square| cells(square).iter().sum::<u32>() >= 24) <= 1
    }
}
