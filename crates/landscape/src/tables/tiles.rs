//! From the corners of a diamond to its `ISOM` value, and from `ISOM` words to tile groups.

use star_edit_chk::Tileset;
use star_edit_terrain::Tile;

use super::{Plain, numbers, rows};
use crate::random::Random;

const VALUES: &str = include_str!("../../data/values.tsv");
const GROUPS: &str = include_str!("../../data/groups.tsv");
/// A higher link is crossed by a border's own line, and means something only together with that border's type.
const LAST_SOFT_LINK: u16 = 48;
/// Editors choose a rare slot once in this many times.
const RARITY: usize = 20;

/// What one number in `ISOM` stands for.
#[derive(Clone, Copy)]
pub(crate) struct Value {
    /// North, east, south and west.
    pub(crate) corners: [Plain; 4],
    links: [u16; 8],
}

/// The even tile group of a pair of tiles. The right tile is from the next group.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub(crate) number: u16,
    pub(super) terrain_type: u8,
    /// The left, top, right and bottom links in one number.
    links: u64,
    /// Unless it is 0, the group continues the slice of cliff above it, whose `down` is the same.
    pub(crate) up: u8,
    pub(crate) down: u8,
    common: u8,
    rare: u8,
}

impl Group {
    pub(crate) fn choose_slot(&self, random: &mut Random) -> u16 {
        let common = usize::from(self.common);
        if self.rare > 0 && random.below(RARITY) == 0 {
            (common + 1 + random.below(self.rare.into())) as u16
        } else {
            random.below(common) as u16
        }
    }
}

pub(crate) struct TileRules {
    values: Vec<Option<Value>>,
    /// The values in the order of their corners.
    by_corners: Vec<(u32, u16)>,
    /// In the order of their links, then of their numbers.
    pub(super) groups: Vec<Group>,
    /// For each even group number halved, its place in `groups`.
    by_number: Vec<Option<u16>>,
}

fn links<const N: usize>(list: &str, terrain_type: u8) -> Option<[u16; N]> {
    let links: [u16; N] = numbers(list)?.try_into().ok()?;
    Some(links.map(|link| if link > LAST_SOFT_LINK { link | u16::from(terrain_type) << 8 } else { link }))
}

fn pack(links: [u16; 4]) -> u64 {
    links.into_iter().fold(0, |packed, link| packed << 16 | u64::from(link))
}

fn read_group(tileset: Tileset, row: &[&str]) -> Option<Group> {
    let [number, terrain_type, sides, up, down, common, rare] = row[..] else { return None };
    let terrain_type = terrain_type.parse().ok()?;
    let mut group = Group {
        number: number.parse().ok()?,
        terrain_type,
        links: pack(links(sides, terrain_type)?),
        up: up.parse().ok()?,
        down: down.parse().ok()?,
        common: common.parse().ok()?,
        rare: rare.parse().ok()?,
    };
    // The rare slots of Badlands' Structure are obstacles, which could plug a ramp.
    let is_open = |slot: u8| {
        let left = group.number * 16 + u16::from(slot);
        [left, left + 16].iter().all(|&id| Tile::of(tileset, id).walk_mask() == u16::MAX)
    };
    if (0..group.common).all(is_open) && !(group.common + 1..=group.common + group.rare).all(is_open) {
        group.rare = 0;
    }
    Some(group)
}

impl TileRules {
    pub(super) fn read(tileset: Tileset) -> Option<TileRules> {
        let mut values = Vec::new();
        let mut by_corners = Vec::new();
        for row in rows(VALUES, tileset) {
            let [number, terrain_type, corners, sides] = row[..] else { return None };
            let number: u16 = number.parse().ok()?;
            let corners: [u8; 4] = numbers(corners)?.try_into().ok()?;
            let links = links(sides, terrain_type.parse().ok()?)?;
            values.resize(values.len().max(usize::from(number) + 1), None);
            values[usize::from(number)] = Some(Value { corners: corners.map(Plain), links });
            by_corners.push((u32::from_le_bytes(corners), number));
        }
        by_corners.sort_unstable();

        let mut groups: Vec<Group> =
            rows(GROUPS, tileset).map(|row| read_group(tileset, &row)).collect::<Option<_>>()?;
        groups.sort_by_key(|group| (group.links, group.number));
        let mut by_number = vec![None; 1024];
        for (index, group) in (0..).zip(&groups) {
            by_number[usize::from(group.number / 2)] = Some(index);
        }
        Some(TileRules { values, by_corners, groups, by_number })
    }

    /// The value that an `ISOM` word holds.
    pub(crate) fn value_in(&self, word: u16) -> Option<&Value> {
        self.values.get(usize::from(word >> 4 & 0x7FF))?.as_ref()
    }

    /// The number of the value with these corners, if they can be drawn.
    pub(crate) fn value_for(&self, corners: [Plain; 4]) -> Option<u16> {
        let wanted = u32::from_le_bytes(corners.map(|corner| corner.0));
        let index = self.by_corners.binary_search_by_key(&wanted, |&(corners, _)| corners).ok()?;
        Some(self.by_corners[index].1)
    }

    /// The pair of groups that a tile is from, unless it is a doodad's or a black one.
    pub(crate) fn group_of(&self, tile: u16) -> Option<&Group> {
        let index = self.by_number[usize::from(tile >> 5 & 0x3FF)]?;
        Some(&self.groups[usize::from(index)])
    }

    /// The group that the four words of an `ISOM` record call for. `above` is the `down` of the group above it, or
    /// `None` in the top row.
    pub(crate) fn group_for(&self, words: [u16; 4], above: Option<u8>) -> Option<&Group> {
        let mut links = [0; 4];
        for (link, word) in links.iter_mut().zip(words) {
            *link = self.value_in(word)?.links[usize::from(word >> 1 & 7)];
        }
        let links = pack(links);
        let first = self.groups.partition_point(|group| group.links < links);
        let mut candidates = self.groups[first..].iter().take_while(|group| group.links == links);
        candidates.clone().find(|group| Some(group.up) == above).or_else(|| candidates.next())
    }
}
