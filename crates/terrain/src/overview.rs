//! The lie of the land in a few sentences, for a reader who cannot see a picture.

use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{Player, Point, Rect};

use crate::areas::Area;
use crate::geometry::Direction;
use crate::grid::TILE;
use crate::ground::{Ground, Walker};
use crate::terrain::Terrain;
use crate::tileset::{Kind, Tile};

/// Unreachable ground is worth a mention from this many tiles.
const NOTABLE_TILES: u32 = 30;
/// So many of a kind are given with their positions.
const LISTED: usize = 3;

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn short(player: Player) -> String {
    format!("P{}", u32::from(player.0) + 1)
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

fn surface(tile: Tile) -> &'static str {
    match tile.kind() {
        _ if tile.walk_mask().count_ones() >= 8 => ["level 0", "level 1", "level 2"][usize::from(tile.level())],
        _ if tile.is_by_void() => "void",
        Kind::Empty => "void",
        Kind::Liquid | Kind::Shore => "liquid",
        _ => "blocked",
    }
}

impl Terrain {
    /// A few English sentences on the lie of the land: the kinds of ground and where they are, the starts and what joins
    /// them, the bases, and ground that nobody reaches. Their wording may change.
    pub fn overview(&self) -> Vec<String> {
        let (survey, ground) = (self.survey(self.bounds()), self.ground(Walker::default()));
        let Some(common) = survey.terrain else { return vec!["The map has no tiles.".to_owned()] };
        let mut lines = vec![format!(
            "{} x {} pixels, {} walkable and {} buildable. The most common terrain is {common}.",
            self.bounds().right,
            self.bounds().bottom,
            percent(survey.walkable),
            percent(survey.buildable),
        )];
        lines.push(self.parts());
        lines.push(ground.starts_line());
        lines.extend(ground.connections_line());
        lines.push(ground.bases_line());
        lines.extend(ground.unreached_line());
        if survey.unknown_tiles > 0 {
            lines.push(format!("Tiles that are unknown, and taken to be blocked: {}.", survey.unknown_tiles));
        }
        lines
    }

    fn position(&self, point: Point) -> String {
        let part = Direction::of_part(self.bounds(), point).map_or("center", Direction::name);
        format!("({}, {}) in the {part}", point.x, point.y)
    }

    /// What covers at least a fifth of each ninth of the map.
    fn parts(&self) -> String {
        let Rect { right, bottom, .. } = self.bounds();
        let parts = (0..9).map(|part| {
            let (x, y) = (part % 3, part / 3);
            let rect = Rect::new(right * x / 3, bottom * y / 3, right * (x + 1) / 3, bottom * (y + 1) / 3);
            let mut counts = BTreeMap::new();
            self.tiles_in(rect).for_each(|tile| *counts.entry(surface(tile)).or_insert(0) += 1);
            let total: u32 = counts.values().sum();
            let mut main: Vec<_> = counts.into_iter().filter(|&(_, count)| count * 5 >= total).collect();
            main.sort_by_key(|&(_, count)| total - count);
            let name = Direction::of_part(self.bounds(), rect.center()).map_or("center", Direction::name);
            (
                name,
                if main.is_empty() { "mixed".to_owned() } else { joined(main.iter().map(|it| it.0.to_owned()), ", ") },
            )
        });
        let parts: Vec<_> = parts.collect();
        if parts.iter().all(|part| part.1 == parts[0].1) {
            return format!("The ground is much the same everywhere: {}.", parts[0].1);
        }
        format!("Mostly, by part: {}.", joined(parts.iter().map(|(name, kinds)| format!("{name} ({kinds})")), ", "))
    }
}

impl Ground<'_> {
    fn starts_line(&self) -> String {
        let terrain = self.terrain();
        let starts = terrain.starts().into_iter().map(|(player, at)| {
            let level = terrain.tile_at(at).filter(|_| self.area_at(at).is_some());
            let level = level.map_or("off the ground".to_owned(), |tile| format!("level {}", tile.level()));
            format!("{} at {}, {level}", short(player), terrain.position(at))
        });
        let starts = joined(starts, "; ");
        if starts.is_empty() { "There are no start locations.".to_owned() } else { format!("Starts: {starts}.") }
    }

    fn connections_line(&self) -> Option<String> {
        let starts = self.terrain().starts();
        let (&(first, home), others) = starts.split_first().filter(|(_, others)| !others.is_empty())?;
        let obstructed = self.terrain().ground(Walker::default().with_obstacles());
        let ways = others.iter().map(|&(player, start)| match self.route(home, start) {
            None => format!("{} no route", short(player)),
            Some(route) => {
                let narrowest = self.narrows(&route).iter().map(|narrow| narrow.width).min();
                let narrowest = narrowest.map(|width| format!(", narrowest {width} px")).unwrap_or_default();
                let shut = if obstructed.connected(home, start) { "" } else { ", but placed obstacles shut it" };
                format!("{} {} tiles{narrowest}{shut}", short(player), route.length() / TILE as u32)
            }
        });
        Some(format!("On foot from {}: {}.", short(first), joined(ways, "; ")))
    }

    fn bases_line(&self) -> String {
        let terrain = self.terrain();
        let expansions = || terrain.bases().iter().filter(|base| base.start.is_none());
        let (count, Some(&(first, home))) = (expansions().count(), terrain.starts().first()) else {
            return format!("Bases with resources: {}.", expansions().count());
        };
        let reached = expansions().filter(|base| self.connected(home, base.hall)).count();
        let nearest = self.bases_from(home).into_iter().filter(|(base, _)| base.start.is_none()).take(LISTED);
        let nearest = joined(nearest.map(|(base, _)| terrain.position(base.hall)), ", ");
        match (count, reached) {
            (0, _) => "There are no bases with resources away from the starts.".to_owned(),
            (_, 0) => format!("Bases away from the starts: {count}, none within a walk of {}.", short(first)),
            _ => format!(
                "Bases away from the starts: {count}, of which {} can walk to {reached}. Nearest: {nearest}.",
                short(first)
            ),
        }
    }

    fn unreached_line(&self) -> Option<String> {
        let terrain = self.terrain();
        let homes: BTreeSet<Area> = terrain.starts().iter().filter_map(|&(_, start)| self.area_at(start)).collect();
        let notable = |area: &Area| !homes.contains(area) && area.tiles() >= NOTABLE_TILES;
        let unreached: Vec<Area> = self.areas_touching(terrain.bounds()).into_iter().filter(notable).collect();
        let largest = unreached.iter().take(LISTED).filter_map(|&area| {
            // The middle of one of its widest rows is on the area, which its centre of mass need not be.
            let mut rows: Vec<Rect> = self.areas().strips().filter(|it| it.1 == area).map(|it| it.0).collect();
            let most = rows.iter().map(|row| row.width()).max()?;
            rows.retain(|row| row.width() * 4 >= most * 3);
            let widest = rows[rows.len() / 2];
            let inside = self.center_of(crate::grid::cell_of(widest.center()));
            Some(format!("{} tiles at {}", area.tiles(), terrain.position(inside)))
        });
        let largest = joined(largest, ", ");
        (!homes.is_empty() && !unreached.is_empty())
            .then(|| format!("Plateaus and islands that no start reaches: {}. Largest: {largest}.", unreached.len()))
    }
}
