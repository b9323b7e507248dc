//! Add-ons and Nydus Canals. The game pairs two units only if each record holds the other's serial.

use star_edit_chk::{PlacedUnit, Player, Point, UnitType};

use crate::{Editor, Error, Map};

/// The link kind that editors write for both sorts of pair. The game does not read it.
const LINKED: u16 = 0x200;

/// Where an add-on of this type would attach to the building, if the building takes it.
fn dock(building: &PlacedUnit, add_on: UnitType) -> Option<Point> {
    if add_on.add_on_parent() != Some(building.kind()) {
        return None;
    }
    add_on.add_on_position(building.position())
}

fn takes_add_ons(building: UnitType) -> bool {
    building.can_lift_off() && UnitType::types().any(|add_on| add_on.add_on_parent() == Some(building))
}

fn is_docked(building: &PlacedUnit, add_on: &PlacedUnit) -> bool {
    building.owner() == add_on.owner() && dock(building, add_on.kind()) == Some(add_on.position())
}

impl Map {
    /// Where an add-on of this type would attach to one of the player's buildings, whether or not the spot is free.
    pub fn add_on_positions(&self, add_on: UnitType, owner: Player) -> Vec<Point> {
        let owned = self.scenario.units().iter().filter(|building| building.owner() == owner);
        owned.filter_map(|building| dock(building, add_on)).collect()
    }

    /// The unit that the game pairs with this one: its add-on, its building, or the other end of a Nydus Canal.
    pub fn linked_unit(&self, index: usize) -> Option<usize> {
        let units = self.scenario.units();
        let unit = units.get(index).filter(|unit| unit.linked_serial.get() != 0)?;
        units.iter().position(|other| other.serial == unit.linked_serial && other.linked_serial == unit.serial)
    }
}

impl Editor<'_> {
    /// Makes two Nydus Canals the ends of one tunnel. Each loses the partner that it had.
    ///
    /// # Errors
    /// Unless they are two canals of one player.
    pub fn link_nydus_canals(&mut self, a: usize, b: usize) -> Result<(), Error> {
        let ends = [self.existing_unit(a)?, self.existing_unit(b)?];
        if let Some(other) = ends.iter().find(|end| end.kind() != UnitType::ZERG_NYDUS_CANAL) {
            return Err(Error::NotForUnit(other.kind(), "cannot be linked, only a Nydus Canal".to_owned()));
        }
        if a == b || ends[0].owner() != ends[1].owner() {
            return Err(Error::out_of_range("unit index", b, "another Nydus Canal of the same player"));
        }
        self.link(a, b);
        Ok(())
    }

    /// Attaches a building or add-on to a free partner next to it, and detaches it from one that it has left.
    pub(super) fn refresh_add_on(&mut self, index: usize) {
        let unit = self.scenario.units()[index];
        if unit.kind().add_on_parent().is_none() && !takes_add_ons(unit.kind()) {
            return;
        }
        self.unlink(index);
        let mut others = self.scenario.units().iter().enumerate();
        let beside = others.find(|&(at, other)| {
            (is_docked(&unit, other) || is_docked(other, &unit)) && self.linked_unit(at).is_none()
        });
        if let Some((partner, _)) = beside {
            self.link(index, partner);
        }
    }

    fn link(&mut self, a: usize, b: usize) {
        for index in [a, b] {
            self.unlink(index);
            // Some editors leave every serial at 0.
            let unit = self.scenario.units()[index];
            let sharers = self.scenario.units().iter().filter(|other| other.serial == unit.serial).count();
            if unit.serial.get() == 0 || sharers > 1 {
                self.splice_units(index..index + 1, &[PlacedUnit { serial: self.new_serials(1)[0].into(), ..unit }]);
            }
        }
        for (index, partner) in [(a, b), (b, a)] {
            self.point_at(index, LINKED, self.scenario.units()[partner].serial.get());
        }
    }

    pub(super) fn unlink(&mut self, index: usize) {
        if let Some(partner) = self.linked_unit(index) {
            self.point_at(partner, 0, 0);
            self.point_at(index, 0, 0);
        }
    }

    fn point_at(&mut self, index: usize, kind: u16, serial: u32) {
        let unit = PlacedUnit { link_kind: kind.into(), linked_serial: serial.into(), ..self.scenario.units()[index] };
        self.splice_units(index..index + 1, &[unit]);
    }
}
