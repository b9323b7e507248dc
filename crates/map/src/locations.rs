//! Adding, changing and removing locations. A location never changes its slot, so triggers follow it.

use std::collections::HashMap;

use star_edit_chk::{Elevations, Location, LocationId, Rect, Tag};
use star_edit_triggers::table::Value;
use star_edit_triggers::{Action, Trigger};

use crate::{Editor, Error, Map};

impl Map {
    /// The locations with exactly this name, in slot order.
    pub fn locations_named(&self, name: &str) -> impl Iterator<Item = LocationId> {
        let ids = self.scenario.locations().map(|(id, _)| id);
        ids.filter(move |&id| self.scenario.location_name(id).is_some_and(|found| found == name))
    }

    /// For each location that triggers name, in disabled entries too, the indices of those triggers.
    pub fn location_users(&self) -> HashMap<LocationId, Vec<usize>> {
        let mut users: HashMap<LocationId, Vec<usize>> = HashMap::new();
        for (index, record) in self.scenario.triggers().iter().enumerate() {
            for value in Trigger::<Action>::meaning_of(record).values() {
                let Value::Location(id) = value else { continue };
                let triggers = users.entry(id).or_default();
                if triggers.last() != Some(&index) {
                    triggers.push(index);
                }
            }
        }
        users
    }

    /// Protectors make every slot look used by giving it a random name. One that has no box and that no trigger names
    /// is as good as free.
    fn spare_location(&self) -> Option<LocationId> {
        let users = self.location_users();
        let mut boxless = self.scenario.locations().filter(|(_, location)| location.bounds() == Rect::default());
        boxless.find(|(id, _)| *id != LocationId::ANYWHERE && !users.contains_key(id)).map(|(id, _)| id)
    }
}

impl Editor<'_> {
    /// Adds a location that finds units at every height, in the lowest free slot.
    ///
    /// # Errors
    /// If the name is empty or taken, or every slot is.
    pub fn add_location(&mut self, name: &str, bounds: Rect) -> Result<LocationId, Error> {
        let count = self.scenario.version().location_slots();
        let mut ids = (1..=count as u32).map(LocationId);
        let free = ids.find(|&id| id != LocationId::ANYWHERE && self.scenario.location(id).is_none());
        let advice = match count {
            64 => "an original map has no more, so remove one, or upgrade the map to version 205 for 255 slots",
            _ => "remove one, or use an existing one",
        };
        let id =
            free.or_else(|| self.spare_location()).ok_or(Error::TableFull { what: "location slots", count, advice })?;
        self.store_new_location(id, name, bounds)?;
        Ok(id)
    }

    /// As [`Self::add_location`], in a slot of your choice.
    ///
    /// # Errors
    /// If the name is empty or taken, or the map has no such free slot.
    pub fn add_location_in(&mut self, id: LocationId, name: &str, bounds: Rect) -> Result<(), Error> {
        let count = self.scenario.version().location_slots();
        let exists = (1..=count as u32).contains(&id.0);
        if !exists || id == LocationId::ANYWHERE || self.scenario.location(id).is_some() {
            return Err(Error::out_of_range("the location's slot", id.0, format!("a free one from 1 to {count}")));
        }
        self.store_new_location(id, name, bounds)
    }

    fn store_new_location(&mut self, id: LocationId, name: &str, bounds: Rect) -> Result<(), Error> {
        let mut location = Location { name: self.location_name(name)?.into(), ..Location::default() };
        location.set_bounds(bounds);
        self.store_location(id, location);
        Ok(())
    }

    /// Gives a location another name.
    ///
    /// # Errors
    /// If there is no such location, or the name is empty or taken.
    pub fn rename_location(&mut self, id: LocationId, name: &str) -> Result<(), Error> {
        let location = self.existing_location(id)?;
        let name = self.location_name(name)?.into();
        self.store_location(id, Location { name, ..location });
        Ok(())
    }

    /// Moves or resizes a location.
    ///
    /// # Errors
    /// [`Error::NoSuchLocation`].
    pub fn set_location_bounds(&mut self, id: LocationId, bounds: Rect) -> Result<(), Error> {
        let mut location = self.existing_location(id)?;
        location.set_bounds(bounds);
        self.store_location(id, location);
        Ok(())
    }

    /// Sets the heights at which a location finds units.
    ///
    /// # Errors
    /// [`Error::NoSuchLocation`].
    pub fn set_location_elevations(&mut self, id: LocationId, elevations: Elevations) -> Result<(), Error> {
        let location = self.existing_location(id)?;
        let other_bits = location.excluded.get() & !Elevations::all().bits();
        self.store_location(
            id,
            Location { excluded: (other_bits | elevations.complement().bits()).into(), ..location },
        );
        Ok(())
    }

    /// Frees a location's slot, whether or not triggers name it.
    ///
    /// # Errors
    /// If there is no such location, or it is Anywhere.
    pub fn remove_location(&mut self, id: LocationId) -> Result<(), Error> {
        self.existing_location(id)?;
        if id == LocationId::ANYWHERE {
            return Err(Error::out_of_range("location", id.0, "another slot, since every map needs Anywhere"));
        }
        self.store_location(id, Location::default());
        Ok(())
    }

    /// Gives a map that lacks it the location Anywhere, as large as the map.
    ///
    /// # Errors
    /// If its name finds no room.
    pub fn ensure_anywhere(&mut self) -> Result<(), Error> {
        if self.scenario.location(LocationId::ANYWHERE).is_none() {
            let mut anywhere = Location { name: self.intern_name("Anywhere")?.into(), ..Location::default() };
            anywhere.set_bounds(self.scenario.bounds());
            self.store_location(LocationId::ANYWHERE, anywhere);
        }
        Ok(())
    }

    fn existing_location(&self, id: LocationId) -> Result<Location, Error> {
        self.scenario.location(id).copied().ok_or(Error::NoSuchLocation(id))
    }

    fn location_name(&mut self, name: &str) -> Result<u16, Error> {
        if name.trim().is_empty() {
            return Err(Error::EmptyName("location"));
        }
        if self.locations_named(name).next().is_some() {
            return Err(Error::NameInUse("location", name.into()));
        }
        self.intern_name(name)
    }

    fn store_location(&mut self, id: LocationId, location: Location) {
        let (stored, wanted) = (self.scenario.location_slots().len(), self.scenario.version().location_slots());
        self.splice_records(Tag::MRGN, stored..stored, &vec![Location::default(); wanted.saturating_sub(stored)]);
        let index = id.0 as usize - 1;
        self.splice_records(Tag::MRGN, index..index + 1, &[location]);
    }
}
