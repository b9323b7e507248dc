//! Which terrain plays which part in each tileset. These are choices of taste, not facts about the game.

use star_edit_chk::Tileset;

use crate::tables::{Plain, Tables};
use crate::{Brush, CrossingKind};

/// Patches of one terrain on the terrain that it blends into.
pub(crate) struct Cover {
    pub(crate) terrain: Plain,
    /// The noise above which it grows: 0 covers half of the ground, and 0.4 a seventh.
    pub(crate) threshold: f32,
    /// About how many tiles a patch is across.
    pub(crate) size: f32,
}

pub(crate) struct Theme {
    pub(crate) tables: &'static Tables,
    /// What the map is filled with, and where a region lies that asks for no level.
    pub(crate) ground: Plain,
    pub(crate) low: Plain,
    pub(crate) high: Plain,
    /// What walls and heights that nobody climbs are made of.
    pub(crate) ridge: Plain,
    pub(crate) liquid: Plain,
    /// The floor of a place that somebody made.
    pub(crate) paving: Plain,
    /// In the order of painting.
    pub(crate) covers: Vec<Cover>,
    /// What some small pieces of scenery are made of instead of ridge or liquid.
    pub(crate) pits: Vec<Plain>,
    /// Buildings of the ancients, on the ground and on ridges.
    pub(crate) monuments: Vec<Plain>,
    /// Whether the place is built, so that its outlines are straight.
    pub(crate) is_built: bool,
    pub(crate) is_indoors: bool,
    /// Whether the paving is laid in squares and along lanes, and is not just a kind of ground.
    pub(crate) has_roads: bool,
}

struct Names {
    /// Ground, ridge, liquid and paving.
    main: [&'static str; 4],
    covers: &'static [(&'static str, f32, f32)],
    pits: &'static [&'static str],
    monuments: &'static [&'static str],
}

#[rustfmt::skip]
const NAMES: [Names; 8] = [
    Names {
        main: ["Dirt", "High Dirt", "Water", "Asphalt"],
        covers: &[("Asphalt", 0.42, 30.0), ("Grass", 0.05, 20.0), ("Rocky Ground", 0.3, 10.0), ("Mud", 0.3, 9.0), ("High Grass", 0.0, 13.0)],
        pits: &[],
        monuments: &["Structure"],
    },
    Names {
        main: ["Platform", "High Platform", "Space", "Plating"],
        covers: &[("Plating", 0.15, 14.0), ("Dark Platform", 0.15, 14.0), ("Solar Array", 0.3, 10.0), ("High Plating", 0.0, 12.0)],
        pits: &["Low Platform", "Rusty Pit"],
        monuments: &["Elevated Catwalk"],
    },
    Names {
        main: ["Floor", "Roof", "Bottomless Pit", "Plating"],
        covers: &[("Plating", -0.05, 16.0), ("Substructure Plating", 0.1, 9.0), ("Substructure Panels", 0.2, 9.0)],
        pits: &[],
        monuments: &[],
    },
    Names {
        main: ["Dirt", "High Dirt", "Magma", "Shale"],
        covers: &[("Shale", -0.05, 14.0), ("Lava", 0.0, 11.0), ("Broken Rock", 0.1, 9.0), ("High Shale", 0.15, 12.0), ("High Lava", 0.25, 10.0)],
        pits: &[],
        monuments: &[],
    },
    Names {
        main: ["Dirt", "High Dirt", "Water", "Ruins"],
        covers: &[("Jungle", -0.15, 22.0), ("Ruins", 0.35, 10.0), ("Rocky Ground", 0.3, 9.0), ("Mud", 0.25, 9.0), ("High Jungle", -0.1, 14.0), ("High Ruins", 0.3, 9.0)],
        pits: &["Raised Jungle"],
        monuments: &["Temple", "High Temple"],
    },
    Names {
        main: ["Dirt", "High Dirt", "Tar", "Crags"],
        covers: &[("Sand Dunes", -0.05, 18.0), ("Crags", 0.35, 10.0), ("Rocky Ground", 0.3, 9.0), ("Dried Mud", 0.25, 10.0), ("High Sand Dunes", -0.05, 14.0), ("High Crags", 0.3, 9.0)],
        pits: &["Sandy Sunken Pit"],
        monuments: &["Compound", "High Compound"],
    },
    Names {
        main: ["Snow", "High Snow", "Water", "Grass"],
        covers: &[("Dirt", 0.15, 17.0), ("Grass", 0.1, 10.0), ("Rocky Snow", 0.3, 9.0), ("Moguls", 0.25, 10.0), ("High Dirt", 0.15, 13.0), ("High Grass", 0.1, 9.0)],
        pits: &["Ice", "Ice"],
        monuments: &["Outpost", "High Outpost"],
    },
    Names {
        main: ["Dirt", "High Dirt", "Water", "Flagstones"],
        covers: &[("Crushed Rock", -0.05, 24.0), ("Flagstones", 0.2, 10.0), ("Crevices", 0.3, 9.0), ("Mud", 0.25, 9.0), ("High Crushed Rock", 0.0, 13.0), ("High Flagstones", 0.2, 9.0)],
        pits: &["Sunken Ground"],
        monuments: &["Basilica", "High Basilica"],
    },
];

impl Theme {
    pub(crate) fn of(tileset: Tileset) -> Theme {
        let tables = Tables::of(tileset);
        let names = &NAMES[usize::from(tables.tileset.0)];
        let find = |name: &str| Brush::named(tileset, name).expect("a theme names its tileset's terrains").plain;
        let [ground, ridge, liquid, paving] = names.main.map(find);
        let is_indoors = tables.tileset == Tileset::INSTALLATION;
        let covers = names.covers.iter().map(|&(name, threshold, size)| Cover { terrain: find(name), threshold, size });
        Theme {
            tables,
            ground,
            low: if is_indoors { find("Substructure") } else { ground },
            high: if is_indoors { ground } else { ridge },
            ridge,
            liquid,
            paving,
            covers: covers.collect(),
            pits: names.pits.iter().map(|name| find(name)).collect(),
            monuments: names.monuments.iter().map(|name| find(name)).collect(),
            is_built: is_indoors || tables.tileset == Tileset::SPACE_PLATFORM,
            is_indoors,
            has_roads: [Tileset::BADLANDS, Tileset::SPACE_PLATFORM, Tileset::INSTALLATION].contains(&tables.tileset),
        }
    }

    pub(crate) fn has(&self, kind: CrossingKind) -> bool {
        self.tables.sites.iter().any(|site| site.kind == kind)
    }

    pub(crate) fn brush(&self, terrain: Plain) -> Brush {
        Brush::new(self.tables, terrain)
    }
}
