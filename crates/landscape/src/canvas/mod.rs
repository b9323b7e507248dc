//! A map's terrain while it is being edited.

mod crossings;
mod decorate;
mod doodads;
mod error;
mod replace;
mod stroke;

use std::fmt;

use star_edit_chk::{Doodad, IntoBytes, Point, Rect, Scenario, Sprite, TILE, Tag};
use star_edit_terrain::{MAX_SIDE, Object};

pub(crate) use self::crossings::siege_tank;
pub use self::crossings::{CROSSING_REACH, Crossing, CrossingKind};
pub use self::decorate::MAX_SPRITES;
pub use self::error::PaintError;
use crate::field::Field;
use crate::lattice::Lattice;
use crate::tables::{Plain, Tables};

/// The terrain of one map, for painting on.
///
/// Each edit sees those before it, changes only the tiles that it must, and applies whole or not at all. The scenario
/// itself stays as it is until [`write_to`](Self::write_to).
#[derive(Clone)]
pub struct Canvas {
    tables: &'static Tables,
    width: i32,
    height: i32,
    /// Why no edit at all can be made.
    unusable: Option<PaintError>,
    seed: u64,
    is_classic: bool,
    field: Field,
    /// `ISOM`: a record of four words for each pair of tiles. It is empty if the map has none that can be used.
    records: Vec<[u16; 4]>,
    /// `TILE`: the tiles without doodads. It is empty if the map has none that can be used.
    ground: Vec<u16>,
    /// `MTXM`: the tiles that the game shows.
    tiles: Vec<u16>,
    doodads: Vec<Doodad>,
    sprites: Vec<Sprite>,
    /// For each tile, how many of `doodads` lie on it.
    cover: Vec<u32>,
    /// The placed units, from which decorations keep away.
    objects: Vec<Object>,
    edited: Vec<Tag>,
}

/// What one edit did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The box in pixels around the tiles that changed; `None` if none did.
    pub area: Option<Rect>,
    /// How many times a tile changed.
    pub tiles: u32,
    /// How many doodads were placed.
    pub doodads_added: u32,
    /// How many doodads were removed because their ground changed.
    pub doodads_removed: u32,
    /// The ramp, bridge or door that was made.
    pub crossing: Option<Crossing>,
    /// The centres of the ramps, bridges and doors among the removed doodads.
    pub crossings_removed: Vec<Point>,
}

impl Canvas {
    /// Reads the terrain of a scenario. What cannot be painted is refused when an edit reaches it.
    pub fn new(scenario: &Scenario<'_>) -> Canvas {
        let tables = Tables::of(scenario.tileset());
        let (width, height) = scenario.dimensions();
        let is_usable = width % 2 == 0 && [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        if !is_usable {
            let nothing = Field::filled(tables, Lattice::of_map(0, 0), Plain::UNKNOWN);
            return Canvas { unusable: Some(PaintError::MapSize(width, height)), ..Canvas::without_tiles(nothing) };
        }

        let lattice = Lattice::of_map(width, height);
        let mut canvas = Canvas::without_tiles(Field::filled(tables, lattice, Plain::UNKNOWN));
        let stored = scenario.section(Tag::MTXM).unwrap_or_default();
        for (tile, bytes) in canvas.tiles.iter_mut().zip(stored.chunks(2)) {
            *tile = u16::from_le_bytes([bytes[0], bytes.get(1).copied().unwrap_or(0)]);
        }
        if scenario.editor_tiles().len() == canvas.tiles.len() {
            canvas.ground = scenario.editor_tiles().iter().map(|tile| tile.get()).collect();
        }
        if !canvas.ground.is_empty() && scenario.isom().len() == canvas.record_count() {
            canvas.records = scenario.isom().iter().map(|record| record.sides.map(|word| word.get())).collect();
            canvas.field = Field::read(tables, lattice, &canvas.records);
        }
        canvas.sprites = scenario.sprites().to_vec();
        canvas.objects = scenario.units().iter().map(Object::from).collect();
        for &doodad in scenario.doodads() {
            canvas.record_doodad(doodad);
        }
        canvas
    }

    fn without_tiles(field: Field) -> Canvas {
        let width = field.lattice.columns * 2;
        let height = field.lattice.rows;
        let count = (width * height) as usize;
        Canvas {
            tables: field.tables,
            width,
            height,
            unusable: None,
            seed: 0,
            is_classic: false,
            field,
            records: Vec::new(),
            ground: Vec::new(),
            tiles: vec![0; count],
            doodads: Vec::new(),
            sprites: Vec::new(),
            cover: vec![0; count],
            objects: Vec::new(),
            edited: Vec::new(),
        }
    }

    /// Sets the seed that chooses among tiles that look alike, and among decorations. It is 0 to begin with.
    #[must_use]
    pub fn seed(self, seed: u64) -> Canvas {
        Canvas { seed, ..self }
    }

    /// Says whether the map is for StarCraft 1.16.1. If it is, no tile that only Remastered has is used.
    #[must_use]
    pub fn classic(self, is_classic: bool) -> Canvas {
        Canvas { is_classic, ..self }
    }

    /// The new contents of the sections that were edited, out of `MTXM`, `ISOM`, `TILE`, `DD2 ` and `THG2`.
    pub fn sections(&self) -> Vec<(Tag, Vec<u8>)> {
        let bytes = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let content = |tag: Tag| match tag {
            Tag::MTXM => bytes(&self.tiles),
            Tag::ISOM => bytes(self.records.as_flattened()),
            Tag::TILE => bytes(&self.ground),
            Tag::DD2 => self.doodads.as_bytes().to_vec(),
            _ => self.sprites.as_bytes().to_vec(),
        };
        self.edited.iter().map(|&tag| (tag, content(tag))).collect()
    }

    /// Puts the edited [sections](Self::sections) into the scenario that the canvas was made from.
    pub fn write_to(&self, scenario: &mut Scenario<'_>) {
        for (tag, content) in self.sections() {
            *scenario.section_mut(tag) = content;
        }
    }

    /// The tiles that the game shows, and the same without doodads.
    pub(crate) fn layers(&self) -> (&[u16], &[u16]) {
        (&self.tiles, &self.ground)
    }

    fn check_size(&self) -> Result<(), PaintError> {
        self.unusable.clone().map_or(Ok(()), Err)
    }

    fn check_isom(&self) -> Result<(), PaintError> {
        self.check_size()?;
        if self.records.is_empty() { Err(PaintError::NoIsom) } else { Ok(()) }
    }

    fn record_count(&self) -> usize {
        ((self.width / 2 + 1) * (self.height + 1)) as usize
    }

    fn has_tile(&self, (column, row): (i32, i32)) -> bool {
        (0..self.width).contains(&column) && (0..self.height).contains(&row)
    }

    #[inline]
    fn index(&self, (column, row): (i32, i32)) -> usize {
        (row * self.width + column) as usize
    }

    fn mark_edited(&mut self, tag: Tag) {
        if !self.edited.contains(&tag) {
            self.edited.push(tag);
        }
    }

    /// Changes a tile that the game shows.
    fn show(&mut self, (column, row): (i32, i32), tile: u16, change: &mut Change) {
        let index = self.index((column, row));
        if self.tiles[index] == tile {
            return;
        }
        self.tiles[index] = tile;
        self.mark_edited(Tag::MTXM);
        let square = Rect::new(column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE);
        change.area = Some(change.area.map_or(square, |area| area.union(square)));
        change.tiles += 1;
    }
}

/// The group of a tile id, whose top bit marks creep.
fn group_number(tile: u16) -> u16 {
    tile >> 4 & 0x7FF
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Canvas"))
            .field("tileset", &self.tables.tileset)
            .field("tiles", &(self.width, self.height))
            .field("edited", &self.edited)
            .finish_non_exhaustive()
    }
}
