//! What each player may build and research.

use std::ops::RangeInclusive;

use zerocopy::IntoBytes;

use crate::{Named, Player, Scenario, Section, Tag, Tech, UnitType, Upgrade};

layout! {
    /// Which unit types may be built. Rows are players.
    UnitAvailability[5700] in PUNI {
        /// Each player's own entry.
        buildable: [[u8; 228]; 12],
        /// The entry for players who use the default.
        default_buildable: [u8; 228],
        /// Non-zero where the default applies.
        use_default: [[u8; 228]; 12],
    }

    /// How far upgrades may go, and where they start. Rows are players.
    UpgradeLevels[2318] in PUPX {
        /// Each player's own highest level.
        max_level: [[u8; 61]; 12],
        /// Each player's own starting level.
        start_level: [[u8; 61]; 12],
        /// The highest level for players who use the default.
        default_max_level: [u8; 61],
        /// The starting level for players who use the default.
        default_start_level: [u8; 61],
        /// Non-zero where the default applies.
        use_default: [[u8; 61]; 12],
    }

    /// Which technologies may be researched, and which are known from the start. Rows are players.
    TechAvailability[1672] in PTEX {
        /// Each player's own permission.
        available: [[u8; 44]; 12],
        /// Each player's own starting state.
        researched: [[u8; 44]; 12],
        /// The permission for players who use the default.
        default_available: [u8; 44],
        /// The starting state for players who use the default.
        default_researched: [u8; 44],
        /// Non-zero where the default applies.
        use_default: [[u8; 44]; 12],
    }
}

/// The upgrade and technology tables have this many rows, whatever their width.
const ROWS: usize = 12 + 12 + 1 + 1 + 12;

/// Copies a table into one of another width, as far as both have columns.
fn copy_rows(from: &[u8], to: &mut [u8]) {
    let (from_width, to_width) = ((from.len() / ROWS).max(1), (to.len() / ROWS).max(1));
    for (from, to) in from.chunks(from_width).zip(to.chunks_mut(to_width)) {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
    }
}

/// The player's entry, or the default where that applies.
fn entry<const N: usize>(
    (own, default, use_default): (&[[u8; N]; 12], &[u8; N], &[[u8; N]; 12]),
    player: Player,
    id: usize,
) -> u8 {
    match use_default.get(player.index()).and_then(|row| row.get(id)) {
        Some(0) => own[player.index()][id],
        _ => default.get(id).copied().unwrap_or(0),
    }
}

/// Writes a player's own entry. A player or id that the table lacks is passed over.
fn put<const N: usize>(rows: &mut [[u8; N]; 12], player: Player, id: usize, value: u8) {
    if let Some(cell) = rows.get_mut(player.index()).and_then(|row| row.get_mut(id)) {
        *cell = value;
    }
}

impl UnitAvailability {
    /// Everything allowed for everyone.
    pub fn stock() -> Self {
        Self { buildable: [[1; 228]; 12], default_buildable: [1; 228], use_default: [[1; 228]; 12] }
    }

    /// Whether the map lets the player build this type.
    pub fn allows(&self, player: Player, unit: UnitType) -> bool {
        entry((&self.buildable, &self.default_buildable, &self.use_default), player, unit.0.into()) != 0
    }

    /// Gives the player an entry of their own, in place of the default.
    pub fn set(&mut self, player: Player, unit: UnitType, allowed: bool) {
        put(&mut self.use_default, player, unit.0.into(), 0);
        put(&mut self.buildable, player, unit.0.into(), allowed.into());
    }
}

impl UpgradeLevels {
    /// The levels of a new map.
    pub fn stock() -> Self {
        let mut levels = Self { use_default: [[1; 61]; 12], ..Self::default() };
        for (level, upgrade) in levels.default_max_level.iter_mut().zip(Upgrade::all()) {
            *level = upgrade.facts().map_or(0, |facts| facts.max_level);
        }
        levels
    }

    /// The highest level that the player may reach.
    pub fn max(&self, player: Player, upgrade: Upgrade) -> u8 {
        entry((&self.max_level, &self.default_max_level, &self.use_default), player, upgrade.0.into())
    }

    /// The level that the player starts with.
    pub fn start(&self, player: Player, upgrade: Upgrade) -> u8 {
        entry((&self.start_level, &self.default_start_level, &self.use_default), player, upgrade.0.into())
    }

    /// Gives the player levels of their own, in place of the default: from the starting one to the highest.
    pub fn set(&mut self, player: Player, upgrade: Upgrade, levels: RangeInclusive<u8>) {
        put(&mut self.use_default, player, upgrade.0.into(), 0);
        put(&mut self.start_level, player, upgrade.0.into(), *levels.start());
        put(&mut self.max_level, player, upgrade.0.into(), *levels.end());
    }

    /// The payload of `UPGR`, which lacks Brood War's upgrades.
    pub fn to_original(&self) -> Vec<u8> {
        let mut original = vec![0; ROWS * 46];
        copy_rows(self.as_bytes(), &mut original);
        original
    }
}

impl TechAvailability {
    /// The permissions of a new map.
    pub fn stock() -> Self {
        let mut table = Self { use_default: [[1; 44]; 12], ..Self::default() };
        for (id, facts) in Tech::all().iter().filter_map(|tech| tech.facts()).enumerate() {
            table.default_available[id] = facts.available.into();
            table.default_researched[id] = facts.researched.into();
        }
        table
    }

    /// Whether the player may research it.
    pub fn allows(&self, player: Player, tech: Tech) -> bool {
        entry((&self.available, &self.default_available, &self.use_default), player, tech.0.into()) != 0
    }

    /// Whether the player starts with it.
    pub fn is_researched(&self, player: Player, tech: Tech) -> bool {
        entry((&self.researched, &self.default_researched, &self.use_default), player, tech.0.into()) != 0
    }

    /// Gives the player an entry of their own, in place of the default.
    pub fn set(&mut self, player: Player, tech: Tech, allowed: bool, researched: bool) {
        put(&mut self.use_default, player, tech.0.into(), 0);
        put(&mut self.available, player, tech.0.into(), allowed.into());
        put(&mut self.researched, player, tech.0.into(), researched.into());
    }

    /// The payload of `PTEC`, which lacks Brood War's technologies.
    pub fn to_original(&self) -> Vec<u8> {
        let mut original = vec![0; ROWS * 24];
        copy_rows(self.as_bytes(), &mut original);
        original
    }
}

impl Scenario<'_> {
    /// Brood War's table if there is one, since it replaces the original; else the original, widened.
    fn availability<S: Section + Copy>(&self, original: Tag, mut stock: S) -> S {
        if let Some(table) = self.get::<S>() {
            return *table;
        }
        if let Some(original) = self.section(original).filter(|_| !self.version().is_expansion()) {
            copy_rows(original, stock.as_mut_bytes());
        }
        stock
    }

    /// Which units may be built; the stock table if the section is missing.
    pub fn unit_availability(&self) -> UnitAvailability {
        self.get().copied().unwrap_or_else(UnitAvailability::stock)
    }

    /// The upgrade levels in effect, from `PUPx` or `UPGR`.
    pub fn upgrade_levels(&self) -> UpgradeLevels {
        self.availability(Tag::UPGR, UpgradeLevels::stock())
    }

    /// The technology permissions in effect, from `PTEx` or `PTEC`.
    pub fn tech_availability(&self) -> TechAvailability {
        self.availability(Tag::PTEC, TechAvailability::stock())
    }
}
