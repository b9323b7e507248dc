//! The ground that each ramp, bridge and door needs. It is a straight diagonal stretch of border, which a free outline
//! seldom has, so it is painted for the purpose.

use star_edit_chk::Tileset;
use star_edit_terrain::Direction;

use super::{DoodadKind, DoodadType, Plain, Terrains, numbers, rows};
use crate::CrossingKind;
use crate::lattice::{Corner, Lattice};

const SITES: &str = include_str!("../../data/sites.tsv");
/// The open ground at each end is this many rows of corners deep, counted from the border.
const LANDING_ROWS: i32 = 3;

/// A step on the lattice from the doodad's top left.
type Offset = (i32, i32);

/// The ground before or behind a crossing.
pub(crate) struct End {
    pub(crate) terrain: Plain,
    /// The corners that must be open for units to get on and off.
    pub(crate) landing: Vec<Offset>,
    /// The middle of the landing's last row.
    pub(crate) exit: Offset,
    /// One step away from the crossing.
    pub(crate) outwards: Offset,
}

pub(crate) struct Site {
    /// Its place in the tileset's doodads.
    pub(crate) doodad: usize,
    pub(crate) kind: CrossingKind,
    pub(crate) facing: Direction,
    /// The widest walker that gets through, in cells of 8 pixels.
    pub(crate) passage: u8,
    parity: i32,
    pub(crate) corners: Vec<(Offset, Plain)>,
    /// The top of a ramp comes first, and its foot second.
    pub(crate) ends: [End; 2],
}

impl Site {
    /// The lattice points within some tiles of a corner at which the doodad's top left can be, if its centre is to be
    /// there. At each of them both exits are on the map.
    pub(crate) fn origins_around(
        &self,
        doodad: &DoodadType,
        lattice: Lattice,
        near: Corner,
        tiles: i32,
    ) -> Vec<Corner> {
        let middle = near.offset((-doodad.width / 4, -doodad.height / 2));
        let last_column = lattice.columns - doodad.width / 2;
        let last_row = lattice.rows - doodad.height;
        let mut origins = Vec::new();
        for y in (middle.y - tiles).max(0)..=(middle.y + tiles).min(last_row) {
            for x in (middle.x - tiles / 2).max(0)..=(middle.x + tiles / 2).min(last_column) {
                let origin = Corner { x, y };
                if (x + y) % 2 == self.parity && self.ends.iter().all(|end| lattice.is_inland(origin.offset(end.exit)))
                {
                    origins.push(origin);
                }
            }
        }
        origins
    }
}

pub(super) fn read(tileset: Tileset, terrains: &Terrains, doodads: &[DoodadType]) -> Option<Vec<Site>> {
    rows(SITES, tileset).map(|row| read_site(&row, terrains, doodads)).collect()
}

fn read_site(row: &[&str], terrains: &Terrains, doodads: &[DoodadType]) -> Option<Site> {
    let [id, border, facing, passage, parity, letters, drawing] = row[..] else { return None };
    let id: u16 = id.parse().ok()?;
    let index = doodads.iter().position(|doodad| doodad.id == id)?;
    let doodad = &doodads[index];
    let DoodadKind::Crossing(kind) = doodad.kind else { return None };
    let border: u8 = border.parse().ok()?;
    let sides = terrains.borders.iter().find(|other| other.number == border)?.sides;
    let (facing, forwards) = match facing {
        "SW" => (Direction::SouthWest, (-1, 1)),
        "SE" => (Direction::SouthEast, (1, 1)),
        "NW" => (Direction::NorthWest, (-1, -1)),
        _ => (Direction::NorthEast, (1, -1)),
    };

    let letters: Vec<u8> = numbers(letters)?;
    let mut corners = Vec::new();
    for (y, line) in (-1..).zip(drawing.split('/')) {
        for (x, letter) in (-1..).zip(line.bytes()).filter(|&(_, letter)| letter != b'.') {
            corners.push(((x, y), Plain(*letters.get(usize::from(letter - b'a'))?)));
        }
    }
    let end = |outwards| read_end(doodad, &corners, terrains, sides, outwards);
    let ends = [end((-forwards.0, -forwards.1))?, end(forwards)?];
    let passage = passage.parse().ok()?;
    Some(Site { doodad: index, kind, facing, passage, parity: parity.parse().ok()?, corners, ends })
}

fn read_end(
    doodad: &DoodadType,
    corners: &[(Offset, Plain)],
    terrains: &Terrains,
    sides: [Plain; 2],
    outwards: Offset,
) -> Option<End> {
    // Both measures change by 2 from one row or lane of corners to the next.
    let along = |(x, y): Offset| x * outwards.0 + y * outwards.1;
    let across = |(x, y): Offset| x * outwards.0 - y * outwards.1;
    let &(outermost, its_terrain) = corners.iter().max_by_key(|&&(offset, _)| along(offset))?;
    let stratum = terrains.stratum(its_terrain);
    let terrain = sides.into_iter().find(|&side| terrains.stratum(side) == stratum)?;
    let beyond_border = corners.iter().filter(|&&(_, other)| terrains.stratum(other) != stratum);
    let border_row = beyond_border.map(|&(offset, _)| along(offset)).max()?;
    let last_row = along(outermost).max(border_row + 2 * LANDING_ROWS);

    let twice_middle_lane = across((doodad.width / 2, doodad.height));
    let off_middle = |offset: Offset| (2 * across(offset) - twice_middle_lane).abs();
    let is_corner = |(x, y): Offset| (x + y - outermost.0 - outermost.1) % 2 == 0;
    let landing: Vec<Offset> = (-8..20)
        .flat_map(|y| (-8..20).map(move |x| (x, y)))
        .filter(|&offset| is_corner(offset) && off_middle(offset) <= 6)
        .filter(|&offset| along(offset) > border_row && along(offset) <= last_row)
        .collect();
    let exit =
        *landing.iter().filter(|&&offset| along(offset) == last_row).min_by_key(|&&offset| off_middle(offset))?;
    Some(End { terrain, landing, exit, outwards })
}
