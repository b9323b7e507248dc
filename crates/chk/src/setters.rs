//! Typed changes to a scenario. They check sizes and positions, and nothing that refers to something else:
//! `star-edit-map` has the edits that keep a whole map in order, and those that add text.

use zerocopy::IntoBytes;

use crate::{
    Color, Force, ForceFlags, Location, LocationId, PlacedUnit, Player, Race, STANDARD_VCOD, Scenario, SlotType,
    Sprite, Tag, TriggerList, TriggerRecord,
};

/// A setter was given a player, force, location or tile that the scenario has no place for. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {what} at index {index}; the scenario has {count}")]
#[non_exhaustive]
pub struct OutOfRange {
    /// What was asked for.
    pub what: &'static str,
    /// Its index, counting from 0.
    pub index: usize,
    /// How many there are.
    pub count: usize,
}

fn checked(what: &'static str, index: usize, count: usize) -> Result<usize, OutOfRange> {
    if index < count { Ok(index) } else { Err(OutOfRange { what, index, count }) }
}

/// The players who have a slot type and a race.
const PLAYERS: usize = 12;

impl Scenario<'_> {
    /// Sets who occupies one of the twelve slots, for the game and for editors.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn set_slot_type(&mut self, player: Player, slot: SlotType) -> Result<(), OutOfRange> {
        self.set_verified_byte(Tag::OWNR, player, slot.0, SlotType::INACTIVE.0)?;
        if self.section(Tag::IOWN).is_some() {
            self.set_verified_byte(Tag::IOWN, player, slot.0, SlotType::INACTIVE.0)?;
        }
        Ok(())
    }

    /// Sets the race of one of the twelve players.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn set_race(&mut self, player: Player, race: Race) -> Result<(), OutOfRange> {
        self.set_verified_byte(Tag::SIDE, player, race.0, Race::INACTIVE.0)
    }

    /// An altered verification code may hold only for the slots and races that it was made for, so it is restored.
    fn set_verified_byte(&mut self, tag: Tag, player: Player, value: u8, missing: u8) -> Result<(), OutOfRange> {
        let index = checked("player", player.index(), PLAYERS)?;
        let section = self.section_mut(tag);
        section.resize(PLAYERS, missing);
        section[index] = value;
        if self.section(Tag::VCOD) != Some(STANDARD_VCOD) {
            *self.section_mut(Tag::VCOD) = STANDARD_VCOD.to_vec();
        }
        Ok(())
    }

    /// Puts one of the first eight players in a force.
    ///
    /// # Errors
    /// If there is no such player or force.
    pub fn set_force(&mut self, player: Player, force: Force) -> Result<(), OutOfRange> {
        let mut forces = self.forces();
        checked("force", force.0.into(), forces.flags.len())?;
        forces.members[checked("player", player.index(), forces.members.len())?] = force.0;
        self.set(&forces);
        Ok(())
    }

    /// Sets how the humans of a force start.
    ///
    /// # Errors
    /// If there is no such force.
    pub fn set_force_flags(&mut self, force: Force, flags: ForceFlags) -> Result<(), OutOfRange> {
        let mut forces = self.forces();
        forces.flags[checked("force", force.0.into(), forces.flags.len())?] = flags.bits();
        self.set(&forces);
        Ok(())
    }

    /// Gives one of the first eight players a colour. The game ignores it in maps from before Brood War.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn set_color(&mut self, player: Player, color: Color) -> Result<(), OutOfRange> {
        let mut colors: [u8; 8] = std::array::from_fn(|index| self.color(Player(index as u8)).0);
        colors[checked("player", player.index(), colors.len())?] = color.0;
        *self.section_mut(Tag::COLR) = colors.to_vec();
        Ok(())
    }

    /// Sets the tile that the game shows at a column and row. Editors keep their own copy, which stays as it is.
    ///
    /// # Errors
    /// If the tile is off the map.
    pub fn set_tile(&mut self, column: u16, row: u16, tile: u16) -> Result<(), OutOfRange> {
        let (width, height) = self.dimensions();
        let column = checked("column", column.into(), width.into())?;
        let index = checked("row", row.into(), height.into())? * usize::from(width) + column;
        let offset = checked("tile", index, 1 << 16)? * 2;
        let tiles = self.section_mut(Tag::MTXM);
        tiles.resize(tiles.len().max(offset + 2), 0);
        tiles[offset..offset + 2].copy_from_slice(&tile.to_le_bytes());
        Ok(())
    }

    /// Replaces one slot of the location table.
    ///
    /// # Errors
    /// If the table has no such slot.
    pub fn set_location(&mut self, id: LocationId, location: Location) -> Result<(), OutOfRange> {
        let mut slots = self.location_slots().to_vec();
        let index = checked("location", id.index().unwrap_or(usize::MAX), slots.len())?;
        slots[index] = location;
        *self.section_mut(Tag::MRGN) = slots.as_bytes().to_vec();
        Ok(())
    }

    /// Replaces all placed units, start locations included.
    pub fn set_units(&mut self, units: &[PlacedUnit]) {
        *self.section_mut(Tag::UNIT) = units.as_bytes().to_vec();
    }

    /// Replaces all sprites.
    pub fn set_sprites(&mut self, sprites: &[Sprite]) {
        *self.section_mut(Tag::THG2) = sprites.as_bytes().to_vec();
    }

    /// Replaces all triggers, or the whole briefing.
    pub fn set_trigger_list(&mut self, list: TriggerList, records: &[TriggerRecord]) {
        *self.section_mut(list.tag()) = records.as_bytes().to_vec();
    }
}
