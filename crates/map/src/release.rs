//! Leaving out what only editors need.

use star_edit_chk::{IntoBytes, Tag, TriggerList};
use star_edit_triggers::table::List;

use crate::strings::Keep;
use crate::{Editor, Error, Map};

const COMMENT: u8 = List::Actions.id_of("comment").unwrap();

impl Map {
    /// A copy that plays the same, without the editors' sections, the names of locations and switches, the text of
    /// comments, and unused strings. Strings of an EUD map stay, since it may refer to them by address.
    pub(crate) fn stripped(&self) -> Result<Self, Error> {
        let mut map = self.clone();
        if map.read_only().is_none() {
            map.edit(|editor| editor.strip())?;
        }
        Ok(map)
    }
}

impl Editor<'_> {
    fn strip(&mut self) -> Result<(), Error> {
        // The record of the code page stays, since the text might be misread without it.
        for tag in Tag::known().filter(|&tag| !tag.is_read_by_game() && tag != Tag::SECP) {
            self.remove_section(tag);
        }
        if self.scenario.version().is_expansion() {
            [Tag::UNIS, Tag::UPGS, Tag::TECS, Tag::UPGR, Tag::PTEC]
                .into_iter()
                .for_each(|tag| self.remove_section(tag));
        }
        if self.is_eud() {
            return Ok(());
        }
        let mut locations = self.scenario.location_slots().to_vec();
        locations.iter_mut().for_each(|location| location.name.set(0));
        self.write(Tag::MRGN, locations.as_bytes());
        for index in 0..self.scenario.triggers().len() {
            let mut record = self.scenario.triggers()[index];
            record.actions.iter_mut().filter(|action| action.id == COMMENT).for_each(|action| action.text.set(0));
            self.splice_triggers(TriggerList::Triggers, index..index + 1, &[record])?;
        }
        let (format, size) = (self.scenario.strings().format(), self.scenario.strings().as_bytes().len());
        if let Some(table) = self.rebuilt_strings(format, Keep::InUse, 0).filter(|table| table.len() < size) {
            self.write(format.tag(), &table);
        }
        Ok(())
    }
}
