//! Adding text to a map.
//!
//! New text goes into a free slot and behind the last string, so nothing else moves. Only when that is impossible is
//! the table rebuilt, and every id keeps its text.

mod index;
mod rebuild;

use std::borrow::Cow;
use std::collections::BTreeSet;

pub(crate) use index::StringIndex;
use index::{Width, text_offset};
pub(crate) use rebuild::Keep;
use star_edit_chk::text::{CodePage, detect};
use star_edit_chk::{CodePageRecord, IntoBytes, StringId, Tag};

use crate::limits::MAX_TEXT_BYTES;
use crate::{Editor, Error, Map, Target};

impl Editor<'_> {
    /// The id of a string with this text, which is added unless the map has it. Empty text is [`StringId::NONE`].
    /// Control bytes are given as they are, not as `<04>`.
    ///
    /// Use the id within this edit: a later one may reclaim a string that nothing uses.
    ///
    /// # Errors
    /// If the text has a NUL, is too long, cannot be written for the classic target, or finds no room.
    pub fn intern(&mut self, text: &str) -> Result<StringId, Error> {
        self.intern_with(text, Width::Any)
    }

    /// As [`Self::intern`], for the fields that hold 16 bits.
    pub(crate) fn intern_name(&mut self, text: &str) -> Result<u16, Error> {
        self.intern_with(text, Width::Short).map(|id| id.0 as u16)
    }

    fn intern_with(&mut self, text: &str, width: Width) -> Result<StringId, Error> {
        if text.is_empty() {
            return Ok(StringId::NONE);
        }
        if text.contains('\0') {
            return Err(Error::Nul);
        }
        let Map { scenario, string_index, .. } = &mut *self.map;
        let known = string_index.get_or_insert_with(|| StringIndex::of(scenario)).find(text, width);
        let id = known.map_or_else(|| self.add_string(text, width), Ok)?;
        self.handed_out.strings.push(id);
        Ok(id)
    }

    fn add_string(&mut self, text: &str, width: Width) -> Result<StringId, Error> {
        Error::check_limit("the text's length in bytes", text.len(), MAX_TEXT_BYTES)?;
        let bytes = self.encode(text)?;
        self.note_short_codes(text);
        let id = match self.free_slot(bytes.len(), width) {
            Some(id) => id,
            None => self.make_room(bytes.len(), width)?,
        };
        let mut index = self.map.string_index.take();
        let table = self.scenario.strings();
        let (format, end) = (table.format(), table.as_bytes().len());
        let (offset, cell) = (text_offset(table, id), id.0 as usize * format.width());
        self.splice(format.tag(), end..end, &[&vec![0; offset - end], &*bytes, &[0]].concat());
        self.splice(format.tag(), cell..cell + format.width(), &(offset as u32).to_le_bytes()[..format.width()]);
        if let Some(index) = &mut index {
            index.insert(text, id);
        }
        self.map.string_index = index;
        Ok(id)
    }

    /// A slot for a string of this length, if the table can take it as it is.
    fn free_slot(&mut self, length: usize, width: Width) -> Option<StringId> {
        let Map { scenario, string_index, .. } = &mut *self.map;
        let table = scenario.strings();
        let id = string_index.get_or_insert_with(|| StringIndex::of(scenario)).free_slot(table, width)?;
        (text_offset(table, id) + length < table.format().capacity()).then_some(id)
    }

    fn encode<'t>(&mut self, text: &'t str) -> Result<Cow<'t, [u8]>, Error> {
        if self.target() == Target::Remastered || text.is_ascii() {
            return Ok(text.as_bytes().into());
        }
        let former = self.scenario.code_page();
        let kept = former.filter(|page| page.encode(text).is_ok() || self.uses_legacy_text());
        let page = kept.or_else(|| CodePage::for_text(text)).unwrap_or_default();
        let bytes = page.encode(text).map_err(|character| Error::Unencodable(character, page))?;
        let is_recorded = self.scenario.recorded_code_page().is_some();
        if is_recorded || detect([&*bytes]).is_some_and(|detected| detected != page) {
            self.set_code_page(Some(page));
        }
        if former.is_some_and(|former| former != page) {
            self.map.string_index = None;
        }
        self.map.scenario.set_code_page(Some(page));
        Ok(bytes)
    }

    /// Records the code page in which the map's text is read where it is not UTF-8, or with `None` has it guessed again.
    /// No text changes. The game ignores the record, and reads such text in the code page of the player's Windows.
    pub fn set_code_page(&mut self, code_page: Option<CodePage>) {
        match code_page {
            Some(page) => self.write(Tag::SECP, CodePageRecord::new(page).as_bytes()),
            None => self.remove_section(Tag::SECP),
        }
    }

    /// Older editors spell colours with one digit and alignment with a letter, which the game shows as they are typed.
    fn note_short_codes(&mut self, text: &str) {
        for window in text.as_bytes().windows(3) {
            let &[b'<', code, b'>'] = window else { continue };
            let meant = match code.to_ascii_uppercase() {
                b'C' => "<13> to centre the line".to_owned(),
                b'R' => "<12> to align the line to the right".to_owned(),
                digit @ (b'1'..=b'9' | b'A'..=b'F') => format!("<0{}> for that colour or code", char::from(digit)),
                _ => continue,
            };
            self.note(format!("A text has <{}>, which the game shows as it is; write {meant}.", char::from(code)));
        }
    }

    /// Whether another code page would garble a string that is in use, or that this edit may still put to use.
    fn uses_legacy_text(&self) -> bool {
        let mut ids = BTreeSet::from_iter(self.handed_out.strings.iter().copied());
        self.scenario.visit_string_uses(|used| ids.extend(used.holder.is_certain().then_some(used.id)));
        let strings = self.scenario.strings();
        ids.into_iter().filter_map(|id| strings.get(id)).any(|bytes| str::from_utf8(bytes).is_err())
    }
}
