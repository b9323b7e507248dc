//! Title, description, unit statistics, costs, and what may be built.

use star_edit_chk::{
    IntoBytes, Tag, TechAvailability, TechCosts, TitleAndDescription, UnitAvailability, UnitSettings, UnitStats,
    UnitType, UpgradeCosts, UpgradeLevels,
};

use crate::{Editor, Error, Map, Target};

/// Remastered may try Korean before UTF-8 for unit names. No Korean text ends in these bytes.
const THIN_SPACE: char = '\u{2009}';

impl Map {
    /// The name that the map gives a unit type, as its author typed it.
    pub fn unit_name(&self, unit: UnitType) -> Option<String> {
        self.scenario.unit_name(unit).map(|name| name.trim_end_matches(THIN_SPACE).into())
    }
}

impl Editor<'_> {
    /// Sets the title that the map list shows.
    ///
    /// # Errors
    /// Those of [`Self::intern`].
    pub fn set_title(&mut self, title: &str) -> Result<(), Error> {
        let id = self.intern_name(title)?;
        self.note_if_cut("the title", title, 31);
        if title.contains(['\n', '\r', '\x12', '\x13']) {
            self.note("A line break or alignment code in the title is reported to make classic games unjoinable.");
        }
        self.update(|ids: &mut TitleAndDescription| ids.title.set(id));
        Ok(())
    }

    /// Sets the description that the map list shows.
    ///
    /// # Errors
    /// Those of [`Self::intern`].
    pub fn set_description(&mut self, description: &str) -> Result<(), Error> {
        let id = self.intern_name(description)?;
        if self.target() == Target::Classic {
            self.note_if_cut("the description", description, 255);
        }
        self.update(|ids: &mut TitleAndDescription| ids.description.set(id));
        Ok(())
    }

    pub(crate) fn note_if_cut(&mut self, what: &str, text: &str, shown: usize) {
        if text.len() > shown {
            self.note(format!("The game shows only the first {shown} bytes of {what}; this one has {}.", text.len()));
        }
    }

    /// Renames a unit type, keeping its statistics as they are. An empty name brings back the stock one.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a class, and those of [`Self::intern`].
    pub fn set_unit_name(&mut self, unit: UnitType, name: &str) -> Result<(), Error> {
        if !unit.is_type() {
            return Err(Error::out_of_range("unit", unit, "one unit type, not a class"));
        }
        let is_ambiguous = !name.is_ascii() && !name.ends_with(THIN_SPACE) && self.target() == Target::Remastered;
        let name = self.intern_name(&if is_ambiguous { format!("{name}{THIN_SPACE}") } else { name.into() })?;
        self.update_unit_settings(|table| table.set_stats(unit, UnitStats { name, ..table.stats(unit) }));
        Ok(())
    }

    /// Changes unit statistics and weapon damage. [`UnitSettings::set_stats`] keeps the stock values of the rest.
    pub fn update_unit_settings(&mut self, change: impl FnOnce(&mut UnitSettings)) {
        self.update_table(self.scenario.unit_settings(), change, Tag::UNIS, UnitSettings::to_original);
    }

    /// Changes what upgrades cost.
    pub fn update_upgrade_costs(&mut self, change: impl FnOnce(&mut UpgradeCosts)) {
        self.update_table(self.scenario.upgrade_costs(), change, Tag::UPGS, UpgradeCosts::to_original);
    }

    /// Changes what technologies cost.
    pub fn update_tech_costs(&mut self, change: impl FnOnce(&mut TechCosts)) {
        self.update_table(self.scenario.tech_costs(), change, Tag::TECS, TechCosts::to_original);
    }

    /// Changes how far players may upgrade, and where they start.
    pub fn update_upgrade_levels(&mut self, change: impl FnOnce(&mut UpgradeLevels)) {
        self.update_table(self.scenario.upgrade_levels(), change, Tag::UPGR, UpgradeLevels::to_original);
    }

    /// Changes what players may research, and what they know from the start.
    pub fn update_tech_availability(&mut self, change: impl FnOnce(&mut TechAvailability)) {
        self.update_table(self.scenario.tech_availability(), change, Tag::PTEC, TechAvailability::to_original);
    }

    /// Changes which units players may build.
    pub fn update_unit_availability(&mut self, change: impl FnOnce(&mut UnitAvailability)) {
        let mut table = self.scenario.unit_availability();
        change(&mut table);
        self.write(Tag::PUNI, table.as_bytes());
    }

    /// Maps from before Brood War have each table twice, and a stale entry in either would take effect.
    fn update_table<S: star_edit_chk::Section + Copy + PartialEq>(
        &mut self,
        before: S,
        change: impl FnOnce(&mut S),
        original: Tag,
        to_original: fn(&S) -> Vec<u8>,
    ) {
        let mut table = before;
        change(&mut table);
        if table != before {
            self.write(S::TAG, table.as_bytes());
            if !self.scenario.version().is_expansion() {
                self.write(original, &to_original(&table));
            }
        }
    }
}
