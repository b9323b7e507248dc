//! Refineries. The game turns a geyser into one, and never merges the two if a map places both.

use star_edit_chk::{Player, Point, UnitType};

use super::UnitChange;
use crate::{Editor, Error};

impl Editor<'_> {
    /// Places a Refinery, Extractor or Assimilator, and returns its index. If a geyser stands on that spot, the building
    /// takes its place and keeps its gas.
    ///
    /// # Errors
    /// As [`Self::place_units`].
    pub fn place_refinery(
        &mut self,
        unit: UnitType,
        owner: Player,
        at: Point,
        state: &UnitChange,
    ) -> Result<usize, Error> {
        let at = unit.snap_to_grid(at);
        let units = self.scenario.units();
        match units.iter().position(|other| other.kind() == UnitType::VESPENE_GEYSER && other.position() == at) {
            Some(index) => {
                self.change_unit(index, &UnitChange { unit: Some(unit), owner: Some(owner), ..state.clone() })?;
                Ok(index)
            }
            None => Ok(self.place_units(unit, owner, &[at], state)?.start),
        }
    }
}
