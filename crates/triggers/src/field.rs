//! The fields of a condition or action record, as plain numbers.

use std::ops::{Index, IndexMut};

/// Entry flag: the game passes over this entry.
pub(crate) const DISABLED: u32 = 0x02;
/// Entry flag: show the text even with subtitles off.
pub(crate) const ALWAYS_DISPLAY: u32 = 0x04;
/// Entry flag, for editors only: a property slot is in use.
pub(crate) const USES_PROPERTIES: u32 = 0x08;
/// Entry flag, for editors only: a unit type is in use.
pub(crate) const USES_UNIT: u32 = 0x10;
/// The bytes `SC` in [`Field::Marker`], which turn the location into a bit mask.
pub(crate) const MASKED: u32 = 0x4353;

/// A field of a record. Conditions and actions keep them at different offsets, and each lacks a few.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Location,
    Text,
    Sound,
    Time,
    Player,
    Number,
    Unit,
    Id,
    Modifier,
    Subtype,
    Flags,
    Padding,
    Marker,
}

/// Where a field lies in a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) field: Field,
    /// The field's key in the `raw` object of JSON.
    pub(crate) name: &'static str,
    offset: usize,
    size: usize,
}

impl Slot {
    /// The largest number that the field holds.
    pub(crate) fn max(&self) -> u32 {
        u32::MAX >> (32 - 8 * self.size)
    }
}

const fn slot(field: Field, name: &'static str, offset: usize, size: usize) -> Slot {
    Slot { field, name, offset, size }
}

pub(crate) const CONDITION_LAYOUT: &[Slot] = &[
    slot(Field::Location, "location", 0, 4),
    slot(Field::Player, "player", 4, 4),
    slot(Field::Number, "amount", 8, 4),
    slot(Field::Unit, "unit", 12, 2),
    slot(Field::Modifier, "comparison", 14, 1),
    slot(Field::Id, "id", 15, 1),
    slot(Field::Subtype, "subject", 16, 1),
    slot(Field::Flags, "flags", 17, 1),
    slot(Field::Marker, "mask", 18, 2),
];

pub(crate) const ACTION_LAYOUT: &[Slot] = &[
    slot(Field::Location, "location", 0, 4),
    slot(Field::Text, "text", 4, 4),
    slot(Field::Sound, "sound", 8, 4),
    slot(Field::Time, "time", 12, 4),
    slot(Field::Player, "player", 16, 4),
    slot(Field::Number, "argument", 20, 4),
    slot(Field::Unit, "kind", 24, 2),
    slot(Field::Id, "id", 26, 1),
    slot(Field::Modifier, "modifier", 27, 1),
    slot(Field::Flags, "flags", 28, 1),
    slot(Field::Padding, "padding", 29, 1),
    slot(Field::Marker, "mask", 30, 2),
];

/// The content of one record. Every codec goes through this form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fields([u32; 13]);

impl Fields {
    pub(crate) fn read(layout: &[Slot], record: &[u8]) -> Self {
        let mut fields = Self::default();
        for slot in layout {
            let mut word = [0; 4];
            word[..slot.size].copy_from_slice(&record[slot.offset..][..slot.size]);
            fields[slot.field] = u32::from_le_bytes(word);
        }
        fields
    }

    /// Fails with the first field whose number does not fit.
    pub(crate) fn write(&self, layout: &'static [Slot], record: &mut [u8]) -> Result<(), &'static Slot> {
        for slot in layout {
            let value = self[slot.field];
            if value > slot.max() {
                return Err(slot);
            }
            record[slot.offset..][..slot.size].copy_from_slice(&value.to_le_bytes()[..slot.size]);
        }
        Ok(())
    }

    pub(crate) fn is_disabled(&self) -> bool {
        self[Field::Flags] & DISABLED != 0
    }

    /// Whether the game stops reading the list here.
    pub(crate) fn ends_list(&self) -> bool {
        self[Field::Id] == 0 && !self.is_disabled()
    }

    pub(crate) fn set_flag(&mut self, flag: u32, on: bool) {
        self[Field::Flags] = self[Field::Flags] & !flag | if on { flag } else { 0 };
    }
}

impl Index<Field> for Fields {
    type Output = u32;

    fn index(&self, field: Field) -> &u32 {
        &self.0[field as usize]
    }
}

impl IndexMut<Field> for Fields {
    fn index_mut(&mut self, field: Field) -> &mut u32 {
        &mut self.0[field as usize]
    }
}
