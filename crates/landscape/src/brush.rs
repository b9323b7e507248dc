//! The terrains that can be painted, by the names that map editors give them.

use std::fmt;

use star_edit_chk::Tileset;
use star_edit_chk::dialect::{quotable, same_name};
use star_edit_terrain::Tile;

use crate::tables::{Plain, Tables};

/// A terrain that can be painted in one tileset, such as Jungle's `High Dirt`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Brush {
    tileset: Tileset,
    pub(crate) plain: Plain,
}

/// A tileset has no terrain of some name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {tileset} tileset has no terrain called {:?}; it has {}", quotable(.name), names(*.tileset))]
#[non_exhaustive]
pub struct UnknownTerrain {
    /// The tileset.
    pub tileset: Tileset,
    /// The name that was asked for.
    pub name: String,
}

fn names(tileset: Tileset) -> String {
    Brush::all(tileset).map(Brush::name).collect::<Vec<_>>().join(", ")
}

impl Brush {
    pub(crate) fn new(tables: &Tables, plain: Plain) -> Brush {
        Brush { tileset: tables.tileset, plain }
    }

    /// Every terrain of a tileset, in the order of the game's type numbers.
    pub fn all(tileset: Tileset) -> impl Iterator<Item = Brush> + Clone {
        let tables = Tables::of(tileset);
        tables.terrains.all.iter().map(|&plain| Brush::new(tables, plain))
    }

    /// Finds a terrain by its editor name, whatever the letter case, spaces, hyphens and underscores.
    ///
    /// # Errors
    /// If the tileset has none of that name. The message lists those that it has.
    pub fn named(tileset: Tileset, name: &str) -> Result<Brush, UnknownTerrain> {
        let found = Brush::all(tileset).find(|brush| same_name(brush.name(), name));
        found.ok_or_else(|| UnknownTerrain { tileset, name: name.to_owned() })
    }

    /// The tileset that it belongs to.
    pub fn tileset(self) -> Tileset {
        self.tileset
    }

    /// The editor's name for it.
    pub fn name(self) -> &'static str {
        self.tile().name()
    }

    /// One of its tiles, which gives its level and says whether it can be walked and built on.
    pub fn tile(self) -> Tile {
        Tables::of(self.tileset).terrains.sample(self.plain)
    }
}

impl fmt::Display for Brush {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Brush {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Brush({}, {})", self.tileset, self.name())
    }
}
