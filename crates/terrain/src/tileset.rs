//! What each tile id means, read on first use from the tables in `data/` (see `data/README.md`).

use std::sync::OnceLock;

use star_edit_chk::Tileset;

const TILES: [&str; 8] = [
    include_str!("../data/badlands.tsv"),
    include_str!("../data/platform.tsv"),
    include_str!("../data/install.tsv"),
    include_str!("../data/ashworld.tsv"),
    include_str!("../data/jungle.tsv"),
    include_str!("../data/desert.tsv"),
    include_str!("../data/ice.tsv"),
    include_str!("../data/twilight.tsv"),
];
const TYPES: &str = include_str!("../data/types.tsv");
const GROUP_COUNTS: [usize; 8] = [1979, 2046, 1265, 1418, 2046, 2046, 2039, 2047];
/// The top bit of a tile id marks creep.
const ID_BITS: u16 = 0x7FFF;

/// The family that a terrain belongs to. It is good for words and colours; only [`Tile::walk_mask`] says where one can
/// walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Plain ground, or an open border between two kinds of it.
    Ground,
    /// Water, tar or magma.
    Liquid,
    /// Open space or a bottomless pit.
    Void,
    /// The border between two levels.
    Cliff,
    /// The border of a liquid or a void.
    Shore,
    /// An obstructed border within one level.
    Wall,
    /// Part of a doodad: rocks and trees, but also ramps and bridges.
    Doodad,
    /// A tile without a terrain type.
    Other,
    /// A black tile that the tileset leaves unused. It blocks.
    Empty,
    /// An id beyond the tables. It is taken to block.
    Unknown,
}

/// The facts about one tile of 32 × 32 pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    name: &'static &'static str,
    kind: Kind,
    walk: u16,
    level: u8,
    ramp: bool,
    allows_building: bool,
    creep: bool,
}

impl Tile {
    const EMPTY: Tile = Tile::blocked(&"Empty", Kind::Empty);
    const UNKNOWN: Tile = Tile::blocked(&"Unknown", Kind::Unknown);

    const fn blocked(name: &'static &'static str, kind: Kind) -> Tile {
        Tile { name, kind, walk: 0, level: 0, ramp: false, allows_building: false, creep: false }
    }

    /// Looks up a tile id, as stored in a map.
    pub fn of(tileset: Tileset, id: u16) -> Tile {
        table(tileset).get(usize::from(id & ID_BITS)).copied().unwrap_or(Tile::UNKNOWN)
    }

    /// The map editor's name for the terrain, such as `High Dirt`, or `Water / Dirt` for a border.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The family of the terrain.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// Which of the 4 × 4 cells of 8 pixels can be walked on: bit `4 * row + column`, from the top left.
    pub fn walk_mask(self) -> u16 {
        self.walk
    }

    /// The height: 0, 1 or 2. Compare levels with each other, since the ordinary ground of some tilesets is 1.
    pub fn level(self) -> u8 {
        self.level
    }

    /// Whether the tileset marks the tile as a ramp. Mappers also make ramps from unmarked tiles.
    pub fn is_ramp(self) -> bool {
        self.ramp
    }

    /// Whether the terrain allows a building on this tile.
    pub fn is_buildable(self) -> bool {
        self.allows_building && self.walk == u16::MAX
    }

    /// Whether the tile is creep for good, on which only the Zerg can build.
    pub fn is_creep(self) -> bool {
        self.creep
    }

    /// Whether the tile is, or borders on, open space or a pit.
    pub(crate) fn is_by_void(self) -> bool {
        self.kind == Kind::Void
            || (self.kind == Kind::Shore && ["Space", "Bottomless"].iter().any(|void| self.name.starts_with(void)))
    }

    /// The tile as it is along the bottom edge of a map, which the game closes.
    pub(crate) fn closed(self) -> Tile {
        Tile { walk: 0, ..self }
    }
}

fn table(tileset: Tileset) -> &'static [Tile] {
    static TABLES: [OnceLock<Vec<Tile>>; 8] = [const { OnceLock::new() }; 8];
    let index = usize::from(tileset.0 & 7);
    TABLES[index].get_or_init(|| read_table(index).expect("the built-in tables are well formed"))
}

struct TerrainType {
    tileset: usize,
    number: &'static str,
    kind: Kind,
    name: &'static str,
}

fn terrain_types() -> &'static [TerrainType] {
    static ALL: OnceLock<Vec<TerrainType>> = OnceLock::new();
    let read = |row: Vec<&'static str>| {
        let [tileset, number, kind, _, _, name] = row[..] else { return None };
        let kind = match kind {
            "ground" | "blend" => Kind::Ground,
            "liquid" => Kind::Liquid,
            "void" => Kind::Void,
            "cliff" => Kind::Cliff,
            "shore" => Kind::Shore,
            "wall" => Kind::Wall,
            "doodad" => Kind::Doodad,
            _ => Kind::Other,
        };
        Some(TerrainType { tileset: tileset.parse().ok()?, number, kind, name })
    };
    ALL.get_or_init(|| rows(TYPES).filter_map(read).collect())
}

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn read_table(tileset: usize) -> Option<Vec<Tile>> {
    let types: Vec<_> = terrain_types().iter().filter(|terrain| terrain.tileset == tileset).collect();
    let mut tiles = vec![Tile::EMPTY; GROUP_COUNTS[tileset] * 16];
    for row in rows(TILES[tileset]) {
        let [first, count, number, build, items] = row[..] else { return None };
        let terrain = types.iter().find(|terrain| terrain.number == number)?;
        let base =
            Tile { allows_building: build != "n", creep: build == "c", ..Tile::blocked(&terrain.name, terrain.kind) };
        let group = read_group(base, items)?;
        let (first, count): (usize, usize) = (first.parse().ok()?, count.parse().ok()?);
        tiles.get_mut(first * 16..(first + count) * 16)?.chunks_mut(16).for_each(|slots| slots.copy_from_slice(&group));
    }
    Some(tiles)
}

fn read_group(base: Tile, items: &str) -> Option<[Tile; 16]> {
    let mut group = [base; 16];
    let mut slot = 0;
    for item in items.split_whitespace() {
        let (item, repeat) = item.split_once('*').unwrap_or((item, "1"));
        let (level, rest) = item.split_at_checked(1)?;
        let walk = match rest.trim_start_matches('r') {
            "+" => u16::MAX,
            "-" => 0,
            mask => u16::from_str_radix(mask.strip_prefix(':')?, 16).ok()?,
        };
        let end = slot + repeat.parse::<usize>().ok()?;
        group.get_mut(slot..end)?.fill(Tile { walk, level: level.parse().ok()?, ramp: rest.starts_with('r'), ..base });
        slot = end;
    }
    Some(group)
}
