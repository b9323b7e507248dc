//! Painting the terrain.

use std::collections::BTreeSet;
use std::ops::Range;

use star_edit_chk::Rect;

use super::canvas::{Canvas, Rgb, mix};
use super::frame::View;
use super::palette::{self, Palette};
use crate::grid::{BitGrid, CELL, TILE, spans};
use crate::ground::{USEFUL_TILES, Walker};
use crate::terrain::Terrain;
use crate::tileset::{Kind, Tile};

/// What the legend has to explain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Surface {
    Ground {
        level: u8,
        name: &'static str,
        color: Rgb,
    },
    Unbuildable,
    /// No tile in view is buildable, so none is drawn darker.
    NothingBuildable,
    Ramp,
    Unreached,
    Blocked,
    Liquid,
    Void,
    Unknown,
}

/// The cells in view, coloured.
pub(super) struct Land {
    columns: Range<i32>,
    rows: Range<i32>,
    /// Red, green, blue, and 255 where the cell is hatched.
    cells: Vec<[u8; 4]>,
    pub(super) surfaces: BTreeSet<Surface>,
}

/// The cells that a small unit can cover, and those of them that it can get to from a start.
fn footholds(terrain: &Terrain) -> (BitGrid, BitGrid) {
    let size = 2 * CELL;
    let ground = terrain.ground(Walker::sized(size as u32));
    let homes: Vec<_> = terrain.starts().into_iter().filter_map(|(_, start)| ground.area_at(start)).collect();
    let mut useful = BitGrid::new(terrain.walk.width, terrain.walk.height);
    let mut reached = useful.clone();
    for (strip, area) in ground.areas().strips() {
        let covered = Rect { right: strip.right + size - CELL, bottom: strip.bottom + size - CELL, ..strip };
        if area.tiles() >= USEFUL_TILES || homes.contains(&area) {
            useful.fill(covered, true);
        }
        if homes.is_empty() || homes.contains(&area) {
            reached.fill(covered, true);
        }
    }
    (useful, reached)
}

/// Whether the tile is marked as a ramp, or is open ground that leads straight to another level.
fn is_slope(terrain: &Terrain, column: i32, row: i32) -> bool {
    let open = |tile: Tile| tile.walk_mask().count_ones() >= 14;
    terrain.tile(column, row).is_some_and(|tile| {
        let steps = |(x, y)| terrain.tile(x, y).is_some_and(|next| open(next) && next.level() != tile.level());
        tile.is_ramp() || (open(tile) && !tile.is_buildable() && beside(column, row).any(steps))
    })
}

/// The marks cover only part of a ramp, so the doodad tiles next to them are taken in too.
fn looks_like_ramp(terrain: &Terrain, tile: Tile, column: i32, row: i32) -> bool {
    // Plain ground is no ramp, even where it adjoins open ground of another height.
    if tile.kind() == Kind::Ground && !tile.name().contains('/') {
        return false;
    }
    let adjoins = || beside(column, row).any(|(x, y)| is_slope(terrain, x, y));
    is_slope(terrain, column, row) || (tile.kind() == Kind::Doodad && !tile.is_buildable() && adjoins())
}

fn beside(column: i32, row: i32) -> impl Iterator<Item = (i32, i32)> {
    [(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)].into_iter()
}

/// A tile of a cliff or a doodad looks this many tiles away for the ground that it stands on.
const GROUND_REACH: i32 = 4;

/// Finds the colour of the ground, and remembers it for each terrain.
struct GroundColors {
    palette: Palette,
    known: Vec<(&'static str, Option<Rgb>)>,
}

impl GroundColors {
    fn of_ground(&mut self, tile: Tile) -> Option<Rgb> {
        if tile.kind() != Kind::Ground {
            return None;
        }
        // All tiles of a terrain share one name in memory, which is quicker to compare than its letters.
        if let Some(&(_, color)) = self.known.iter().find(|(name, _)| std::ptr::eq(*name, tile.name())) {
            return color;
        }
        let color = self.palette.ground(tile.name());
        self.known.push((tile.name(), color));
        color
    }

    /// The colour of a tile's own terrain, or else of the nearest ground on its level.
    fn under(&mut self, terrain: &Terrain, tile: Tile, column: i32, row: i32) -> Rgb {
        let is_wet = matches!(tile.kind(), Kind::Liquid | Kind::Void | Kind::Empty);
        for distance in 0..=if is_wet { 0 } else { GROUND_REACH } {
            for (across, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let near = terrain.tile(column + across * distance, row + down * distance);
                if tile.walk_mask() == 0 && near.is_some_and(|near| near.kind() == Kind::Liquid) {
                    return self.palette.liquid;
                }
                if let Some(color) =
                    near.filter(|near| near.level() == tile.level()).and_then(|near| self.of_ground(near))
                {
                    return color;
                }
            }
        }
        self.palette.levels[usize::from(tile.level())]
    }
}

impl Land {
    pub(super) fn new(terrain: &Terrain, region: Rect, palette: Palette, hatch: bool) -> Land {
        let (tile_columns, tile_rows) = spans(region, TILE);
        let (columns, rows) = (tile_columns.start * 4..tile_columns.end * 4, tile_rows.start * 4..tile_rows.end * 4);
        let mut land =
            Land { cells: vec![[0; 4]; columns.len() * rows.len()], columns, rows, surfaces: BTreeSet::new() };
        if !terrain.tiles_in(region).any(Tile::is_buildable) {
            land.surfaces.insert(Surface::NothingBuildable);
        }
        let (useful, reached) = footholds(terrain);
        let mut colors = GroundColors { palette, known: Vec::new() };
        for row in tile_rows {
            for column in tile_columns.clone() {
                let Some(tile) = terrain.tile(column, row) else { continue };
                let usable = useful.tile(column as usize, row as usize);
                let unreached = if hatch { usable & !reached.tile(column as usize, row as usize) } else { 0 };
                let plain = colors.under(terrain, tile, column, row);
                let floor = if usable == 0 { palette.blocked } else { land.floor(terrain, plain, tile, column, row) };
                let wall = if usable == u16::MAX { floor } else { land.wall(palette, plain, tile) };
                if unreached != 0 {
                    land.surfaces.insert(Surface::Unreached);
                }
                // Walkable slivers that lead nowhere are only hinted at.
                let sliver = mix(wall, plain, 0.15);
                let first = ((row * 4 - land.rows.start) * land.columns.len() as i32 + column * 4 - land.columns.start)
                    as usize;
                for bit in 0..16 {
                    let is = |mask: u16| mask >> bit & 1 != 0;
                    let [r, g, b] = if is(usable) {
                        floor
                    } else if is(tile.walk_mask()) {
                        sliver
                    } else {
                        wall
                    };
                    land.cells[first + bit / 4 * land.columns.len() + bit % 4] =
                        [r, g, b, 255 * u8::from(is(unreached))];
                }
            }
        }
        land
    }

    fn floor(&mut self, terrain: &Terrain, plain: Rgb, tile: Tile, column: i32, row: i32) -> Rgb {
        if tile.kind() == Kind::Ground && !tile.name().contains('/') {
            self.surfaces.insert(Surface::Ground { level: tile.level(), name: tile.name(), color: plain });
        }
        if looks_like_ramp(terrain, tile, column, row) {
            self.surfaces.insert(Surface::Ramp);
            mix(palette::RAMP, plain, 0.25)
        } else if tile.is_buildable() || self.surfaces.contains(&Surface::NothingBuildable) {
            plain
        } else {
            self.surfaces.insert(Surface::Unbuildable);
            Palette::unbuildable(plain)
        }
    }

    fn wall(&mut self, palette: Palette, plain: Rgb, tile: Tile) -> Rgb {
        let (surface, color) = match tile.kind() {
            Kind::Liquid => (Surface::Liquid, palette.liquid),
            Kind::Shore if tile.is_by_void() => (Surface::Blocked, mix(palette::VOID, palette.blocked, 0.7)),
            Kind::Shore => (Surface::Liquid, mix(palette.liquid, palette.blocked, 0.25)),
            Kind::Void | Kind::Empty => (Surface::Void, palette::VOID),
            Kind::Unknown => (Surface::Unknown, palette::UNKNOWN),
            // Trees and rocks take on some of their ground, which sets them apart from cliffs.
            Kind::Doodad => (Surface::Blocked, mix(palette.blocked, plain, 0.4)),
            _ => (Surface::Blocked, palette.blocked),
        };
        self.surfaces.insert(surface);
        color
    }

    /// Scales the cells to the view, giving each pixel the average of what it covers.
    pub(super) fn paint(&self, canvas: &mut Canvas, view: &View) {
        let per_pixel = 1.0 / (view.scale * CELL as f32);
        let start = |edge: i32, first: i32| (edge - first * CELL) as f32 / CELL as f32;
        let across =
            shares(start(view.region.left, self.columns.start), per_pixel, view.screen.width(), self.columns.len());
        let down = shares(start(view.region.top, self.rows.start), per_pixel, view.screen.height(), self.rows.len());
        // The four channels are summed at once, 16 bits apart.
        let spread =
            |[r, g, b, a]: [u8; 4]| u64::from(r) | u64::from(g) << 16 | u64::from(b) << 32 | u64::from(a) << 48;
        let mut line = vec![0u64; self.columns.len()];
        for (y, rows) in (view.screen.top..).zip(&down) {
            line.fill(0);
            for &(row, share) in rows {
                let cells = &self.cells[row * line.len()..][..line.len()];
                line.iter_mut().zip(cells).for_each(|(sum, &cell)| *sum += spread(cell) * share);
            }
            let pixels = &mut canvas.pixels[(y * canvas.width + view.screen.left) as usize..];
            for ((x, columns), pixel) in (view.screen.left..).zip(&across).zip(pixels) {
                let sum: u64 =
                    columns.iter().map(|&(column, share)| (line[column] >> 8 & 0x00FF_00FF_00FF_00FF) * share).sum();
                let [_, r, _, g, _, b, _, hatched] = sum.to_le_bytes();
                *pixel = if hatched > 127 { Palette::hatched([r, g, b], x, y) } else { [r, g, b] };
            }
        }
    }
}

/// For each of `pixels`, the cells that it covers with their shares, which add up to 256.
fn shares(start: f32, per_pixel: f32, pixels: i32, cells: usize) -> Vec<Vec<(usize, u64)>> {
    let covered = |pixel: i32| {
        let from = start + pixel as f32 * per_pixel;
        let upto = |edge: usize| ((edge as f32 - from) / per_pixel * 256.0).clamp(0.0, 256.0) as u64;
        let (mut cell, mut given, mut shares) = (from as usize, 0, Vec::new());
        while given < 256 {
            let total = upto(cell + 1);
            shares.push((cell.min(cells - 1), total - given));
            (cell, given) = (cell + 1, total);
        }
        shares
    };
    (0..pixels).map(covered).collect()
}
