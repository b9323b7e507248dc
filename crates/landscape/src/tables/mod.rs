//! The facts about painting in each tileset, read on first use from `data/` (see `data/README.md`).

mod doodads;
mod sites;
mod terrains;
mod tiles;

use std::str::FromStr;
use std::sync::OnceLock;

use star_edit_chk::Tileset;

pub(crate) use self::doodads::{DoodadKind, DoodadType, Part};
pub(crate) use self::sites::Site;
pub(crate) use self::terrains::{Plain, Terrains};
pub(crate) use self::tiles::{Group, TileRules};

pub(crate) struct Tables {
    pub(crate) tileset: Tileset,
    pub(crate) terrains: Terrains,
    pub(crate) tiles: TileRules,
    /// In the order of their ids.
    pub(crate) doodads: Vec<DoodadType>,
    pub(crate) sites: Vec<Site>,
}

impl Tables {
    pub(crate) fn of(tileset: Tileset) -> &'static Tables {
        static TABLES: [OnceLock<Tables>; 8] = [const { OnceLock::new() }; 8];
        let tileset = Tileset(tileset.0 & 7);
        TABLES[usize::from(tileset.0)]
            .get_or_init(|| Tables::read(tileset).expect("the built-in tables are well formed"))
    }

    fn read(tileset: Tileset) -> Option<Tables> {
        let tiles = TileRules::read(tileset)?;
        let terrains = Terrains::read(tileset, &tiles)?;
        let doodads = doodads::read(tileset)?;
        let sites = sites::read(tileset, &terrains, &doodads)?;
        Some(Tables { tileset, terrains, tiles, doodads, sites })
    }

    pub(crate) fn doodad(&self, id: u16) -> Option<&DoodadType> {
        let index = self.doodads.binary_search_by_key(&id, |doodad| doodad.id).ok()?;
        Some(&self.doodads[index])
    }
}

/// The rows of one tileset, without the column that names it.
fn rows(table: &'static str, tileset: Tileset) -> impl Iterator<Item = Vec<&'static str>> {
    let prefix = format!("{}\t", tileset.0);
    table.lines().filter_map(move |line| Some(line.strip_prefix(&prefix)?.split('\t').collect()))
}

fn numbers<T: FromStr>(list: &str) -> Option<Vec<T>> {
    list.split(' ').filter(|&word| word != "-").map(|word| word.parse().ok()).collect()
}
