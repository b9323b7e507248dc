//! The six sections that are parallel arrays behind a "use default" byte per id, seen as columns.

use std::ops::Range;

use crate::{Tag, UnitType};

/// The shape of one such section.
#[derive(Clone, Copy)]
pub(crate) struct Entries {
    ids: usize,
    /// Where the first array after "use default" starts.
    first_column: usize,
    widths: &'static [usize],
    weapons: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Which {
    All,
    Customised,
}

const UNIT_COLUMNS: &[usize] = &[4, 2, 1, 2, 2, 2, 2];

impl Entries {
    pub(crate) fn of(tag: Tag) -> Option<Self> {
        let (ids, first_column, widths, weapons): (_, _, &[usize], _) = match tag {
            Tag::UNIS => (228, 228, UNIT_COLUMNS, 100),
            Tag::UNIX => (228, 228, UNIT_COLUMNS, 130),
            Tag::UPGS => (46, 46, &[2; 6], 0),
            Tag::UPGX => (61, 62, &[2; 6], 0),
            Tag::TECS => (24, 24, &[2; 4], 0),
            Tag::TECX => (44, 44, &[2; 4], 0),
            _ => return None,
        };
        Some(Self { ids, first_column, widths, weapons })
    }

    fn first_weapon(self) -> usize {
        self.first_column + self.ids * self.widths.iter().sum::<usize>()
    }

    pub(crate) fn size(self) -> usize {
        self.first_weapon() + self.weapons * 4
    }

    fn cells(self, id: usize) -> impl Iterator<Item = Range<usize>> {
        let cells = self.widths.iter().scan(self.first_column, move |column, &width| {
            let start = *column + id * width;
            *column += self.ids * width;
            Some(start..start + width)
        });
        std::iter::once(id..id + 1).chain(cells)
    }

    fn weapon_cells(self, weapon: usize) -> impl Iterator<Item = Range<usize>> {
        [weapon, self.weapons + weapon].into_iter().map(move |word| {
            let start = self.first_weapon() + word * 2;
            start..start + 2
        })
    }

    /// Copies entries from a section of this shape to one of the shape `target`, each with its unit's weapons.
    pub(crate) fn copy(self, which: Which, from: &[u8], target: Self, to: &mut [u8]) {
        let only_customised = which == Which::Customised;
        if from.len() != self.size() || to.len() != target.size() {
            return;
        }
        let mut copy =
            |(source, destination): (Range<usize>, Range<usize>)| to[destination].copy_from_slice(&from[source]);
        let shared_weapons = self.weapons.min(target.weapons);
        let mut weapons: Vec<usize> = if only_customised { Vec::new() } else { (0..shared_weapons).collect() };
        for id in (0..self.ids.min(target.ids)).filter(|&id| !only_customised || from[id] == 0) {
            self.cells(id).zip(target.cells(id)).for_each(&mut copy);
            if only_customised && shared_weapons > 0 {
                weapons.extend(UnitType(id as u16).weapons().map(|weapon| usize::from(weapon.0)));
            }
        }
        for weapon in weapons.into_iter().filter(|&weapon| weapon < shared_weapons) {
            self.weapon_cells(weapon).zip(target.weapon_cells(weapon)).for_each(&mut copy);
        }
    }
}
