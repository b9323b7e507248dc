//! Tiles and fog, which are compared by area.

use star_edit_chk::{Point, Scenario, TILE};

use super::{Change, ChangeKind, Section};

/// The largest side that the game loads. A file can claim more.
const MAX_SIDE: u16 = 256;
/// The side, in tiles, of the squares that a dump sums up.
const SQUARE: u16 = 16;

/// A layer's name, and its value at a column and row.
type Layer = (&'static str, fn(&Scenario<'_>, u16, u16) -> u16);

const LAYERS: [Layer; 2] = [("tiles", |scenario, column, row| scenario.tile(column, row)), ("fog", fog)];

/// A bit for each player who has not explored the tile. Without the section, nobody has.
fn fog(scenario: &Scenario<'_>, column: u16, row: u16) -> u16 {
    let index = usize::from(row) * usize::from(scenario.dimensions().0) + usize::from(column);
    scenario.fog().get(index).map_or(0xFF, |&players| players.into())
}

fn sides(scenario: &Scenario<'_>) -> (u16, u16) {
    let (width, height) = scenario.dimensions();
    (width.min(MAX_SIDE), height.min(MAX_SIDE))
}

fn pixel_box(first: (u16, u16), end: (u16, u16)) -> String {
    let [first, end] =
        [first, end].map(|(column, row)| Point { x: i32::from(column) * TILE, y: i32::from(row) * TILE });
    format!("{}, {} to {}, {}", first.x, first.y, end.x, end.y)
}

/// One change for each patch of touching tiles that differ, in the area that both maps have.
pub(super) fn changes(old: &Scenario<'_>, new: &Scenario<'_>) -> Vec<Change<'static>> {
    let (width, height) = (sides(old).0.min(sides(new).0), sides(old).1.min(sides(new).1));
    let places = || (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
    let mut changes = Vec::new();
    for (name, value) in LAYERS {
        let mut differs: Vec<bool> =
            places().map(|(column, row)| value(old, column, row) != value(new, column, row)).collect();
        let mut take = |&(column, row): &(u16, u16)| {
            column < width
                && row < height
                && std::mem::take(&mut differs[usize::from(row) * usize::from(width) + usize::from(column)])
        };
        for start in places() {
            let mut open = Vec::from_iter(Some(start).filter(&mut take));
            let (mut count, mut first, mut end) = (0, start, start);
            while let Some((column, row)) = open.pop() {
                count += 1;
                (first, end) = ((first.0.min(column), first.1.min(row)), (end.0.max(column + 1), end.1.max(row + 1)));
                let around = (row.saturating_sub(1)..=row + 1)
                    .flat_map(|row| (column.saturating_sub(1)..=column + 1).map(move |column| (column, row)));
                open.extend(around.filter(&mut take));
            }
            if count > 0 {
                let what = format!("{name}: {count} within {}", pixel_box(first, end));
                changes.push(Change {
                    section: Section::Terrain,
                    kind: ChangeKind::Changed,
                    what,
                    old_index: None,
                    new_index: None,
                    lines: Box::new(Default::default),
                });
            }
        }
    }
    changes
}

/// A line for each square of the map, which changes if anything in the square does.
pub(super) fn checksums(scenario: &Scenario<'_>) -> impl Iterator<Item = String> {
    let (width, height) = sides(scenario);
    let starts = move |side: u16| (0..side).step_by(SQUARE.into());
    starts(height).flat_map(move |top| starts(width).map(move |left| (left, top))).map(move |(left, top)| {
        let (right, bottom) = (width.min(left + SQUARE), height.min(top + SQUARE));
        let sums = LAYERS.map(|(name, value)| {
            let values = (top..bottom).flat_map(|row| (left..right).map(move |column| value(scenario, column, row)));
            format!("{name} {:08x}", crc32fast::hash(&values.flat_map(u16::to_le_bytes).collect::<Vec<_>>()))
        });
        format!("{}: {}", pixel_box((left, top), (right, bottom)), sums.join("; "))
    })
}
