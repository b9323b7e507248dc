//! The doodads that editors offer: decorations, ramps, bridges and doors.

use star_edit_chk::{Point, Rect, Sprite, TILE, Tileset};
use star_edit_terrain::Tile;

use super::{numbers, rows};
use crate::CrossingKind;

const DOODADS: &str = include_str!("../../data/doodads.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoodadKind {
    /// A decoration on one terrain.
    Plain,
    /// A decoration on a cliff, shore or wall.
    Edge,
    Crossing(CrossingKind),
    /// A part of Remastered's ramp kits.
    Piece,
}

/// One tile of a doodad.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) column: i32,
    pub(crate) row: i32,
    pub(crate) tile: u16,
    /// The group that must lie beneath it, if that is known.
    pub(crate) ground: Option<u16>,
}

pub(crate) struct DoodadType {
    pub(crate) id: u16,
    pub(crate) kind: DoodadKind,
    pub(crate) needs_remastered: bool,
    /// Whether its ground is known from the game's table or from real maps, and not inferred.
    pub(crate) is_attested: bool,
    /// Whether some of it cannot be walked on.
    pub(crate) blocks: bool,
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) parts: Vec<Part>,
    /// Its record in `THG2`, without a position.
    pub(crate) overlay: Option<Sprite>,
}

impl DoodadType {
    /// Its box in pixels when its top left is at this tile.
    pub(crate) fn bounds_at(&self, (column, row): (i32, i32)) -> Rect {
        Rect::new(column * TILE, row * TILE, (column + self.width) * TILE, (row + self.height) * TILE)
    }

    /// The tile of its top left when its centre is at this point.
    pub(crate) fn origin_for(&self, center: Point) -> (i32, i32) {
        let left = center.x - self.width * TILE / 2;
        let top = center.y - self.height * TILE / 2;
        (left.div_euclid(TILE), top.div_euclid(TILE))
    }
}

pub(super) fn read(tileset: Tileset) -> Option<Vec<DoodadType>> {
    let mut doodads: Vec<_> = rows(DOODADS, tileset).map(|row| read_doodad(tileset, &row)).collect::<Option<_>>()?;
    doodads.sort_by_key(|doodad| doodad.id);
    Some(doodads)
}

fn read_doodad(tileset: Tileset, row: &[&str]) -> Option<DoodadType> {
    let [id, kind, game, group, width, height, masks, overlay, flags, ground, evidence] = row[..] else { return None };
    let kind = match kind {
        "plain" => DoodadKind::Plain,
        "edge" => DoodadKind::Edge,
        "ramp" => DoodadKind::Crossing(CrossingKind::Ramp),
        "bridge" => DoodadKind::Crossing(CrossingKind::Bridge),
        "door" => DoodadKind::Crossing(CrossingKind::Door),
        _ => DoodadKind::Piece,
    };
    let group: u16 = group.parse().ok()?;
    let width: u16 = width.parse().ok()?;
    let height: u16 = height.parse().ok()?;
    let masks: Vec<u16> = match masks {
        "*" => vec![u16::MAX; height.into()],
        masks => masks.split(' ').map(|mask| u16::from_str_radix(mask, 16).ok()).collect::<Option<_>>()?,
    };
    let ground: Vec<Vec<u16>> = ground.split('/').map(numbers).collect::<Option<_>>()?;

    let mut parts = Vec::new();
    for (y, mask) in (0..height).zip(masks) {
        for x in (0..width).filter(|x| mask >> x & 1 == 1) {
            let pair = match kind {
                DoodadKind::Plain => ground[0].first(),
                _ => ground.get(usize::from(y)).and_then(|pairs| pairs.get(usize::from(x / 2))),
            };
            let ground = pair.map(|pair| pair + x % 2);
            parts.push(Part { column: x.into(), row: y.into(), tile: (group + y) * 16 + x, ground });
        }
    }
    let overlay = match overlay.parse::<u16>() {
        Ok(id) => {
            Some(Sprite { id: id.into(), flags: u16::from_str_radix(flags, 16).ok()?.into(), ..Sprite::default() })
        }
        Err(_) => None,
    };
    Some(DoodadType {
        id: id.parse().ok()?,
        kind,
        needs_remastered: game == "r",
        is_attested: matches!(evidence, "table" | "maps"),
        blocks: parts.iter().any(|part| Tile::of(tileset, part.tile).walk_mask() != u16::MAX),
        width: width.into(),
        height: height.into(),
        parts,
        overlay,
    })
}
