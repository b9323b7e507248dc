//! Add-ons and Nydus Canals. The game pairs two units only if each record holds the other's serial.

use star_edit_chk::{PlacedUnit, Player, Point, UnitType};

use crate::{Editor, Error, Map};

/// The link kind that editors write for both sorts of pair. The game does not read it.
const LINKED: u16 = 0x200;
/// From the centre of a building to that of its add-on.
const ADD_ON_OFFSET: Point = Point::new(96, 16);
const ADD_ONS: [(UnitType, UnitType); 6] = [
    (UnitType::TERRAN_COMMAND_CENTER, UnitType::TERRAN_COMSAT_STATION),
    (UnitType::TERRAN_COMMAND_CENTER, UnitType::TERRAN_NUCLEAR_SILO),
    (UnitType::TERRAN_FACTORY, UnitType::TERRAN_MACHINE_SHOP),
    (UnitType::TERRAN_STARPORT, UnitType::TERRAN_CONTROL_TOWER),
    (UnitType::TERRAN_SCIENCE_FACILITY, UnitType::TERRAN_COVERT_OPS),
    (UnitType::TERRAN_SCIENCE_FACILITY, UnitType::TERRAN_PHYSICS_LAB),
];

fn dock(building: &PlacedUnit) -> Point {
    let Point { x, y } = building.position();
    Point::new(x + ADD_ON_OFFSET.x, y + ADD_ON_OFFSET.y)
}

fn is_docked(building: &PlacedUnit, add_on: &PlacedUnit) -> bool {
    add_on.position() == dock(building)
        && building.owner() == add_on.owner()
        && ADD_ONS.contains(&(building.kind(), add_on.kind()))
}

impl Map {
    /// Where an add-on of this type would attach to one of the player's buildings, whether or not the spot is free.
    pub fn add_on_positions(&self, add_on: UnitType, owner: Player) -> Vec<Point> {
        let takes_it =
            |building: &&PlacedUnit| building.owner() == owner && ADD_ONS.contains(&(building.kind(), add_on));
        self.scenario.units().iter().filter(takes_it).map(dock).collect()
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
        if !ADD_ONS.iter().any(|&(building, add_on)| unit.kind() == building || unit.kind() == add_on) {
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
