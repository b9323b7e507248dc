//! Units placed as sprites, such as doors and traps. One is named by its index in
//! [`Scenario::sprites`](star_edit_chk::Scenario::sprites).

use std::collections::BTreeSet;

use star_edit_chk::{Sprite, Tag, UnitType};

use super::{UnitChange, existing, no_such, placeable, runs_from_the_end};
use crate::{Editor, Error};

impl Editor<'_> {
    /// Changes the type, owner or position of a unit that is placed as a sprite. It has nothing else to change.
    ///
    /// # Errors
    /// If the sprite is no unit, `change` sets anything else, or as [`Self::change_unit`].
    pub fn change_sprite_unit(&mut self, index: usize, change: &UnitChange) -> Result<(), Error> {
        let (mut sprite, mut unit) = self.sprite_unit(index)?;
        let UnitChange { unit: new_type, owner, position, off_grid, .. } = *change;
        if *change != (UnitChange { unit: new_type, owner, position, off_grid, ..UnitChange::default() }) {
            return Err(Error::NotForUnit(
                unit,
                "that is placed as a sprite has only a type, an owner and a position".into(),
            ));
        }
        if let Some(new_type) = new_type {
            unit = placeable(new_type)?;
            sprite.id.set(unit.0);
        }
        if let Some(owner) = owner {
            sprite.owner = existing(owner)?.0;
        }
        if position.is_some() || new_type.is_some() {
            (sprite.x, sprite.y) = self.position_for(unit, position.unwrap_or(sprite.position()), off_grid)?;
        }
        self.splice_records(Tag::THG2, index..index + 1, &[sprite]);
        Ok(())
    }

    /// Removes units that are placed as sprites. Later sprites move down.
    ///
    /// # Errors
    /// If a sprite is no unit, or EUD triggers may depend on the order of the units.
    pub fn remove_sprite_units(&mut self, indices: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        let indices: BTreeSet<usize> = indices.into_iter().collect();
        indices.iter().try_for_each(|&index| self.sprite_unit(index).map(drop))?;
        if !indices.is_empty() && self.is_eud() {
            return Err(Error::WouldBreakEud("units"));
        }
        for run in runs_from_the_end(&indices) {
            self.splice_records::<Sprite>(Tag::THG2, run, &[]);
        }
        Ok(())
    }

    fn sprite_unit(&self, index: usize) -> Result<(Sprite, UnitType), Error> {
        let sprites = self.scenario.sprites();
        let sprite = *sprites.get(index).ok_or_else(|| no_such("sprite index", index, sprites.len()))?;
        let picture = || Error::out_of_range("sprite index", index, "one that is a unit; this one is only a picture");
        Ok((sprite, sprite.unit().ok_or_else(picture)?))
    }
}
