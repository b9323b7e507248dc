//! The plain terrains of a tileset, and the tree into which borders link them.

use star_edit_chk::Tileset;
use star_edit_terrain::{Kind, Tile};

use super::{TileRules, numbers, rows};

const BORDERS: &str = include_str!("../../data/borders.tsv");
/// Plain types are numbered below this.
const TYPES: usize = 20;

/// A plain terrain, by its type number: what one corner of the lattice holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Plain(pub(crate) u8);

impl Plain {
    /// What a corner holds where `ISOM` says nothing, or contradicts itself.
    pub(crate) const UNKNOWN: Plain = Plain(0);

    fn index(self) -> usize {
        self.0.into()
    }
}

pub(super) struct Border {
    pub(super) number: u8,
    pub(super) sides: [Plain; 2],
    apart: Vec<u8>,
    /// Whether units walk across it.
    is_open: bool,
}

pub(crate) struct Terrains {
    /// Ascending.
    pub(crate) all: Vec<Plain>,
    pub(super) borders: Vec<Border>,
    samples: [Tile; TYPES],
    strata: [Plain; TYPES],
    ladders: Vec<Vec<Plain>>,
}

impl Terrains {
    pub(super) fn read(tileset: Tileset, tiles: &TileRules) -> Option<Terrains> {
        let sample = |number: u8| {
            let groups = tiles.groups.iter().filter(|group| group.terrain_type == number);
            Some(Tile::of(tileset, groups.map(|group| group.number).min()? * 16))
        };
        let mut borders = Vec::new();
        for row in rows(BORDERS, tileset) {
            let [number, outer, inner, apart] = row[..] else { return None };
            let number = number.parse().ok()?;
            let sides = [Plain(outer.parse().ok()?), Plain(inner.parse().ok()?)];
            let is_open = sample(number)?.kind() == Kind::Ground;
            borders.push(Border { number, sides, apart: numbers(apart)?, is_open });
        }
        let mut all: Vec<Plain> = borders.iter().flat_map(|border| border.sides).collect();
        all.sort_unstable();
        all.dedup();

        let mut terrains = Terrains {
            all: all.clone(),
            borders,
            samples: [Tile::of(tileset, 0); TYPES],
            strata: [Plain::UNKNOWN; TYPES],
            ladders: vec![Vec::new(); TYPES * TYPES],
        };
        for &terrain in &all {
            terrains.samples[terrain.index()] = sample(terrain.0)?;
            terrains.strata[terrain.index()] = terrains.outermost_blend(terrain);
            terrains.climb(vec![terrain], None);
        }
        Some(terrains)
    }

    fn outermost_blend(&self, terrain: Plain) -> Plain {
        let blend = self.borders.iter().find(|border| border.is_open && border.sides[1] == terrain);
        blend.map_or(terrain, |border| self.outermost_blend(border.sides[0]))
    }

    /// Stores a ladder, and then each longer one that starts with it. `last` is the border that it crossed last.
    fn climb(&mut self, ladder: Vec<Plain>, last: Option<u8>) {
        let end = ladder[ladder.len() - 1];
        let mut longer = Vec::new();
        for border in self.borders.iter().filter(|border| border.sides.contains(&end) && Some(border.number) != last) {
            let mut next = ladder.clone();
            if last.is_some_and(|last| border.apart.contains(&last)) {
                next.push(end);
            }
            next.extend(border.sides.iter().filter(|&&side| side != end));
            longer.push((next, border.number));
        }
        let index = ladder[0].index() * TYPES + end.index();
        self.ladders[index] = ladder;
        for (next, border) in longer {
            self.climb(next, Some(border));
        }
    }

    /// The terrains that must lie between two others, one corner each, with both ends included. It is empty for an
    /// unknown terrain.
    #[inline]
    pub(crate) fn ladder(&self, from: Plain, to: Plain) -> &[Plain] {
        &self.ladders[from.index() * TYPES + to.index()]
    }

    pub(crate) fn longest_ladder(&self, from: Plain) -> usize {
        self.all.iter().map(|&to| self.ladder(from, to).len()).max().unwrap_or(0)
    }

    /// A stratum is a set of terrains that blend into each other, with no cliff, shore or wall between them. It goes by
    /// its outermost terrain: Dirt for Mud, Jungle and Ruins, and High Dirt for High Jungle.
    #[inline]
    pub(crate) fn stratum(&self, terrain: Plain) -> Plain {
        self.strata[terrain.index()]
    }

    pub(crate) fn is_walkable(&self, terrain: Plain) -> bool {
        self.sample(terrain).walk_mask() != 0
    }

    /// A tile of the terrain, which knows its name and level and what it allows.
    pub(crate) fn sample(&self, terrain: Plain) -> Tile {
        self.samples[terrain.index()]
    }
}
