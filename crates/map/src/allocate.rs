//! Handing out switches, death counters and property slots that the map does not use yet.

use star_edit_chk::{StringId, SwitchId, SwitchNames, Tag, UnitProperties, UnitType};

use crate::{Editor, Error, Map};

/// Types that Create Unit cannot make and nobody can train, so that none ever dies: ruins and markers first, then the
/// unused types, then doors and traps.
const COUNTER_TYPES: [UnitType; 31] = [
    UnitType::CAVE,
    UnitType::CAVEIN,
    UnitType::CANTINA,
    UnitType::MINING_PLATFORM,
    UnitType::INDEPENDENT_COMMAND_CENTER,
    UnitType::INDEPENDENT_STARPORT,
    UnitType::INDEPENDENT_JUMP_GATE,
    UnitType::RUINS,
    UnitType::KYADARIN_CRYSTAL_FORMATION,
    UnitType::ZERG_MARKER,
    UnitType::TERRAN_MARKER,
    UnitType::PROTOSS_MARKER,
    UnitType::UNUSED_WAS_CARGO_SHIP,
    UnitType::UNUSED_WAS_MERCENARY_GUNSHIP,
    UnitType::UNUSED_WAS_STARBASE,
    UnitType::UNUSED_WAS_REPAIR_BAY,
    UnitType::UNUSED_ZERG_BUILDING,
    UnitType::UNUSED_ZERG_BUILDING_5,
    UnitType::UNUSED_PROTOSS_BUILDING_1,
    UnitType::UNUSED_PROTOSS_BUILDING_2,
    UnitType::FLOOR_HATCH,
    UnitType::LEFT_UPPER_LEVEL_DOOR,
    UnitType::RIGHT_UPPER_LEVEL_DOOR,
    UnitType::LEFT_PIT_DOOR,
    UnitType::RIGHT_PIT_DOOR,
    UnitType::FLOOR_MISSILE_TRAP,
    UnitType::FLOOR_GUN_TRAP,
    UnitType::LEFT_WALL_MISSILE_TRAP,
    UnitType::LEFT_WALL_FLAME_TRAP,
    UnitType::RIGHT_WALL_MISSILE_TRAP,
    UnitType::RIGHT_WALL_FLAME_TRAP,
];

const PROPERTY_SLOTS: usize = 64;

fn switches() -> impl Iterator<Item = SwitchId> {
    (0..SwitchId::COUNT as u32).map(SwitchId)
}

/// Older editors store `Switch 7` as the name of every switch that has none.
fn is_default_name(switch: SwitchId, name: &str) -> bool {
    name.replace(' ', "").eq_ignore_ascii_case(&format!("Switch{}", switch.0 + 1))
}

impl Map {
    /// The named death counters: unit types that never exist, whose deaths serve as a number for each player.
    pub fn counters(&self) -> impl Iterator<Item = (UnitType, String)> {
        COUNTER_TYPES.into_iter().filter_map(|unit| Some((unit, self.unit_name(unit)?)))
    }

    fn switch_named(&self, name: &str) -> Option<SwitchId> {
        switches().find(|&switch| self.scenario.switch_name(switch).is_some_and(|found| found == name))
    }
}

impl Editor<'_> {
    /// The switch with exactly this name. If there is none, the first one that is unnamed and unused gets the name.
    ///
    /// # Errors
    /// If the name is empty or all switches are taken.
    pub fn switch(&mut self, name: &str) -> Result<SwitchId, Error> {
        if name.trim().is_empty() {
            return Err(Error::EmptyName("switch"));
        }
        if let Some(switch) = self.switch_named(name) {
            return Ok(switch);
        }
        let is_unnamed = |switch| self.scenario.switch_name(switch).is_none_or(|name| is_default_name(switch, &name));
        let is_unused = |switch| !self.usage().has_switch(switch) && !self.handed_out.switches.contains(&switch);
        let advice = "use one again, or keep the state in a death counter";
        let full = Error::TableFull { what: "switches", count: SwitchId::COUNT, advice };
        let switch = switches().find(|&switch| is_unused(switch) && is_unnamed(switch)).ok_or(full)?;
        self.set_switch_name(switch, name)?;
        if self.notes_allocations {
            self.note(format!("{switch} is now named {name:?}."));
        }
        Ok(switch)
    }

    /// Keeps [`Self::switch`] from allocating a switch that this edit is about to use by number.
    pub fn reserve_switch(&mut self, switch: SwitchId) {
        if !self.handed_out.switches.contains(&switch) {
            self.handed_out.switches.push(switch);
        }
    }

    /// Names a switch; an empty name removes the one it has.
    ///
    /// # Errors
    /// If there is no such switch, or another has that name.
    pub fn set_switch_name(&mut self, switch: SwitchId, name: &str) -> Result<(), Error> {
        if switch.0 as usize >= SwitchId::COUNT {
            return Err(Error::out_of_range("switch", switch, "Switch 1 to Switch 256"));
        }
        let names_another = switches().any(|other| other != switch && is_default_name(other, name));
        if names_another || self.switch_named(name).is_some_and(|other| other != switch) {
            return Err(Error::NameInUse("switch", name.into()));
        }
        let StringId(id) = self.intern(name)?;
        self.update(|table: &mut SwitchNames| table.names[switch.0 as usize].set(id));
        Ok(())
    }

    /// The death counter with exactly this name. If there is none, a unit type that never exists and that the map does
    /// not mention gets the name, which is where editors show it.
    ///
    /// # Errors
    /// If the name is empty or all such types are taken.
    pub fn counter(&mut self, name: &str) -> Result<UnitType, Error> {
        if name.trim().is_empty() {
            return Err(Error::EmptyName("counter"));
        }
        if let Some((unit, _)) = self.counters().find(|(_, found)| found == name) {
            return Ok(unit);
        }
        let is_placed = |unit| {
            self.handed_out.units.contains(&unit)
                || self.scenario.units().iter().any(|placed| placed.kind() == unit)
                || self.scenario.sprites().iter().any(|sprite| sprite.unit() == Some(unit))
        };
        let is_free =
            |&unit: &UnitType| !self.usage().has_unit(unit) && self.unit_name(unit).is_none() && !is_placed(unit);
        let advice = "each holds a separate number for each of Players 1 to 8, so use one again with another player";
        let full = Error::TableFull { what: "death counters", count: COUNTER_TYPES.len(), advice };
        let unit = COUNTER_TYPES.into_iter().find(is_free).ok_or(full)?;
        self.set_unit_name(unit, name)?;
        if self.notes_allocations {
            self.note(format!("The counter {name:?} is kept in the deaths of {unit}."));
        }
        Ok(unit)
    }

    /// Keeps [`Self::counter`] from allocating a unit type that this edit is about to use by its stock name.
    pub fn reserve_unit_type(&mut self, unit: UnitType) {
        self.handed_out.units.push(unit);
    }

    /// The number, from 1, of a property slot with these properties: one that has them already, or else a free one.
    ///
    /// # Errors
    /// If all 64 slots are in use with other properties.
    pub fn property_slot(&mut self, properties: UnitProperties) -> Result<u32, Error> {
        let slots = || (1..=PROPERTY_SLOTS as u32).map(|slot| (slot, slot as usize - 1));
        let is_unused = |slot| !self.usage().has_property_slot(slot) && !self.handed_out.property_slots.contains(&slot);
        let stored = |index| self.scenario.unit_properties().get(index).copied().unwrap_or_default();
        let advice = "use the same properties as another action, so that they share a slot";
        let (slot, index) = (slots().find(|&(_, index)| stored(index) == properties))
            .or_else(|| slots().find(|&(slot, index)| is_unused(slot) && stored(index) == UnitProperties::default()))
            .or_else(|| slots().find(|&(slot, _)| is_unused(slot)))
            .ok_or(Error::TableFull { what: "property slots", count: PROPERTY_SLOTS, advice })?;
        if self.scenario.unit_properties().is_empty() {
            self.splice_records(Tag::UPRP, 0..0, &[UnitProperties::default(); PROPERTY_SLOTS]);
        }
        self.splice_records(Tag::UPRP, index..index + 1, &[properties]);
        if self.scenario.section(Tag::UPUS).is_some() {
            self.write_byte(Tag::UPUS, index, 1, &[]);
        }
        self.reserve_property_slot(slot);
        Ok(slot)
    }

    /// Keeps [`Self::property_slot`] from overwriting a slot that this edit is about to use by number.
    pub fn reserve_property_slot(&mut self, slot: u32) {
        if !self.handed_out.property_slots.contains(&slot) {
            self.handed_out.property_slots.push(slot);
        }
    }
}
