//! Finds faults in a map's terrain from the tables alone, without the crate's code.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use star_edit_chk::Scenario;

struct Pair {
    links: Vec<u32>,
    up: u32,
    down: u32,
    common: u32,
    rare: u32,
}

struct Rules {
    /// The corners and links of each value.
    values: BTreeMap<u32, (Vec<u32>, Vec<u32>)>,
    pairs: BTreeMap<u32, Pair>,
    by_links: BTreeMap<Vec<u32>, Vec<u32>>,
    doodads: BTreeMap<u32, Vec<&'static str>>,
}

fn numbers(text: &str) -> Vec<u32> {
    text.split(' ').map(|word| word.parse().unwrap()).collect()
}

fn number(text: &str) -> u32 {
    text.parse().unwrap()
}

fn rules(tileset: u8) -> &'static Rules {
    static RULES: [OnceLock<Rules>; 8] = [const { OnceLock::new() }; 8];
    let rows = |table: &'static str| {
        let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        rows.filter(move |row| row[0] == tileset.to_string())
    };
    let links = |list: &str, kind: &str| -> Vec<u32> {
        numbers(list).into_iter().map(|link| if link > 48 { link + 1000 * number(kind) } else { link }).collect()
    };
    RULES[usize::from(tileset)].get_or_init(|| {
        let values = rows(include_str!("../../data/values.tsv"));
        let values = values.map(|row| (number(row[1]), (numbers(row[3]), links(row[4], row[2])))).collect();
        let mut pairs = BTreeMap::new();
        let mut by_links: BTreeMap<Vec<u32>, Vec<u32>> = BTreeMap::new();
        for row in rows(include_str!("../../data/groups.tsv")) {
            let [up, down, common, rare] = [4, 5, 6, 7].map(|column| number(row[column]));
            by_links.entry(links(row[3], row[2])).or_default().push(number(row[1]));
            pairs.insert(number(row[1]), Pair { links: links(row[3], row[2]), up, down, common, rare });
        }
        let doodads = rows(include_str!("../../data/doodads.tsv")).map(|row| (number(row[1]), row)).collect();
        Rules { values, pairs, by_links, doodads }
    })
}

/// The first fault, in words.
pub(crate) fn first_fault(scenario: &Scenario<'_>) -> Result<(), String> {
    check_diamonds(scenario)?;
    check_tiles(scenario)?;
    check_doodads(scenario)
}

fn require(is_right: bool, what: &str, x: usize, y: usize) -> Result<(), String> {
    if is_right { Ok(()) } else { Err(format!("{what} at {x}, {y}")) }
}

fn size(scenario: &Scenario<'_>) -> (usize, usize) {
    let (width, height) = scenario.dimensions();
    (width.into(), height.into())
}

fn check_diamonds(scenario: &Scenario<'_>) -> Result<(), String> {
    let rules = rules(scenario.tileset().0);
    let (width, height) = size(scenario);
    let mut corners = vec![None; (width / 2 + 3) * (height + 3)];
    for y in 0..=height {
        for x in (y % 2..=width / 2).step_by(2) {
            let word = u32::from(scenario.isom()[y * (width / 2 + 1) + x].sides[0].get());
            let (claims, _) = &rules.values[&(word >> 4 & 0x7FF)];
            for ((dx, dy), claim) in [(1, 0), (2, 1), (1, 2), (0, 1)].into_iter().zip(claims) {
                let corner = corners[(y + dy) * (width / 2 + 3) + x + dx].get_or_insert(claim);
                require(*corner == claim, "diamonds disagree", 2 * x, y)?;
            }
        }
    }
    Ok(())
}

fn check_tiles(scenario: &Scenario<'_>) -> Result<(), String> {
    let rules = rules(scenario.tileset().0);
    let (width, height) = size(scenario);
    let ground = scenario.editor_tiles();
    for x in (0..width).step_by(2) {
        let mut above: Option<(&Pair, u32)> = None;
        for y in 0..height {
            let words = scenario.isom()[y * (width / 2 + 1) + x / 2].sides.map(|word| u32::from(word.get()));
            let links = words.map(|word| rules.values[&(word >> 4 & 0x7FF)].1[(word >> 1 & 7) as usize]);
            let candidates = rules.by_links.get(&links[..]).ok_or(format!("no group fits at {x}, {y}"))?;
            let fits = |group: &&u32| above.is_none_or(|(upper, _)| upper.down == rules.pairs[group].up);
            let group = *candidates.iter().filter(fits).min().ok_or(format!("no group stacks at {x}, {y}"))?;
            let pair = &rules.pairs[&group];
            let tile = u32::from(ground[y * width + x].get());
            let slot = tile & 15;
            require(tile >> 4 == group, "TILE differs from ISOM", x, y)?;
            require(u32::from(ground[y * width + x + 1].get()) == tile + 16, "a pair is split", x, y)?;
            require(slot != pair.common && slot <= pair.common + pair.rare, "a slot has no picture", x, y)?;
            if let Some((upper, upper_slot)) = above {
                require(upper.links[3] == pair.links[1], "a seam", x, y)?;
                require(upper.down == 0 || upper_slot == slot, "a stack has two slots", x, y)?;
            }
            above = Some((pair, slot));
        }
    }
    Ok(())
}

fn check_doodads(scenario: &Scenario<'_>) -> Result<(), String> {
    let rules = rules(scenario.tileset().0);
    let (width, _) = size(scenario);
    let ground = scenario.editor_tiles();
    let mut expected: Vec<u32> = ground.iter().map(|tile| tile.get().into()).collect();
    let sprites: BTreeSet<_> = scenario.sprites().iter().map(|it| (it.id.get(), it.x.get(), it.y.get())).collect();
    for record in scenario.doodads() {
        let row = &rules.doodads[&record.id.get().into()];
        let [group, columns, rows] = [4, 5, 6].map(|column| number(row[column]) as usize);
        let left = (usize::from(record.x.get()) - 16 * columns) / 32;
        let top = (usize::from(record.y.get()) - 16 * rows) / 32;
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let mask = row[7].split(' ').nth(y).and_then(|mask| u32::from_str_radix(mask, 16).ok());
            if mask.is_some_and(|mask| mask >> x & 1 == 0) {
                continue;
            }
            let index = (top + y) * width + left + x;
            expected[index] = ((group + y) * 16 + x) as u32;
            if row[10] != "-" {
                let needed = match row[2] {
                    "plain" => number(row[10]),
                    _ => numbers(row[10].split('/').nth(y).unwrap())[x / 2],
                };
                require(u32::from(ground[index].get() >> 4) == needed + x as u32 % 2, "wrong ground", left, top)?;
            }
        }
        if let Ok(overlay) = row[8].parse() {
            require(sprites.contains(&(overlay, record.x.get(), record.y.get())), "no overlay", left, top)?;
        }
    }
    for (index, (tile, expected)) in scenario.tiles().iter().zip(expected).enumerate() {
        require(u32::from(tile.get()) == expected, "MTXM is not TILE plus doodads", index % width, index / width)?;
    }
    Ok(())
}

/// Whether any doodad is one that only Remastered has.
pub(crate) fn needs_remastered(scenario: &Scenario<'_>) -> bool {
    let rules = rules(scenario.tileset().0);
    scenario.doodads().iter().any(|record| rules.doodads[&record.id.get().into()][3] == "r")
}
