//! One plain terrain for each corner of the lattice, and painting on those corners.

use crate::lattice::{COMPASS_STEPS, Corner, Grid, Lattice};
use crate::tables::{Plain, Tables};

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) tables: &'static Tables,
    pub(crate) lattice: Lattice,
    pub(crate) corners: Grid<Plain>,
}

impl Field {
    pub(crate) fn filled(tables: &'static Tables, lattice: Lattice, terrain: Plain) -> Field {
        Field { tables, lattice, corners: Grid::new(lattice, terrain) }
    }

    /// Reads the corners from `ISOM` records. One on which its diamonds disagree is unknown.
    pub(crate) fn read(tables: &'static Tables, lattice: Lattice, records: &[[u16; 4]]) -> Field {
        let mut field = Field::filled(tables, lattice, Plain::UNKNOWN);
        let mut is_claimed = Grid::new(lattice, false);
        for (x, y) in lattice.diamonds() {
            let word = records[(y * (lattice.columns + 1) + x) as usize][0];
            let claims = tables.tiles.value_in(word).map_or([Plain::UNKNOWN; 4], |value| value.corners);
            for (step, claim) in COMPASS_STEPS.into_iter().zip(claims) {
                let corner = Corner { x, y }.offset(step);
                let agrees = !is_claimed[corner] || field.corners[corner] == claim;
                field.corners[corner] = if agrees { claim } else { Plain::UNKNOWN };
                is_claimed[corner] = true;
            }
        }
        field
    }

    /// The north, east, south and west corners of a diamond.
    pub(crate) fn diamond(&self, x: i32, y: i32) -> [Plain; 4] {
        COMPASS_STEPS.map(|step| self.corners[Corner { x, y }.offset(step)])
    }

    pub(crate) fn stratum(&self, corner: Corner) -> Plain {
        self.tables.terrains.stratum(self.corners[corner])
    }

    /// Paints corners, and around them whatever must lie between the new terrain and the old: Water painted into High
    /// Dirt gets a rim of Dirt. A field that could be drawn can still be drawn afterwards.
    ///
    /// Returns the corners that changed, each with what it held.
    pub(crate) fn paint(&mut self, terrain: Plain, corners: impl IntoIterator<Item = Corner>) -> Vec<(Corner, Plain)> {
        let terrains = &self.tables.terrains;
        let lattice = self.lattice;
        let mut is_seen = Grid::new(lattice, false);
        let mut first_visit = |corner: &Corner| !std::mem::replace(&mut is_seen[*corner], true);
        let mut ring: Vec<Corner> =
            corners.into_iter().filter(|&corner| lattice.contains(corner)).filter(&mut first_visit).collect();
        let mut changed = Vec::new();
        // The last rung of a ladder is the old terrain itself, so it changes nothing.
        let rungs = terrains.longest_ladder(terrain) - 1;
        for distance in 0..rungs {
            if distance > 0 {
                ring = ring.iter().flat_map(|&corner| lattice.neighbours(corner)).filter(&mut first_visit).collect();
            }
            for &corner in &ring {
                let old = self.corners[corner];
                if let Some(&new) = terrains.ladder(terrain, old).get(distance).filter(|&&new| new != old) {
                    self.corners[corner] = new;
                    changed.push((corner, old));
                }
            }
        }
        changed
    }

    /// Where a terrain can be painted without changing any corner for which `is_kept` holds.
    pub(crate) fn room_for(&self, terrain: Plain, is_kept: impl Fn(Corner) -> bool) -> Grid<bool> {
        let terrains = &self.tables.terrains;
        // How many steps away from each corner the terrain must stay.
        let mut keep_off = Grid::new(self.lattice, 0);
        for corner in self.lattice.corners().filter(|&corner| is_kept(corner)) {
            keep_off[corner] = terrains.ladder(terrain, self.corners[corner]).len() as u8 - 1;
        }
        for steps in (2..terrains.longest_ladder(terrain) as u8).rev() {
            for corner in self.lattice.corners() {
                if keep_off[corner] == steps {
                    self.lattice.neighbours(corner).for_each(|next| keep_off[next] = keep_off[next].max(steps - 1));
                }
            }
        }
        Grid::from_fn(self.lattice, |corner| keep_off[corner] == 0)
    }

    /// Takes back what [`Self::paint`] did.
    pub(crate) fn restore(&mut self, changed: &[(Corner, Plain)]) {
        for &(corner, old) in changed.iter().rev() {
            self.corners[corner] = old;
        }
    }
}
