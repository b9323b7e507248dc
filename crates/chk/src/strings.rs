//! The string table, in its 16-bit and 32-bit forms.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::CodePageRecord;
use crate::text::{self, CodePage};
use crate::{Scenario, StringHolder as Holder, StringId, Tag, U16, U32};

impl From<U16> for StringId {
    fn from(id: U16) -> Self {
        Self(id.get().into())
    }
}

impl From<U32> for StringId {
    fn from(id: U32) -> Self {
        Self(id.get())
    }
}

/// The two forms of the string table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StringFormat {
    /// `STR `, which every version reads and which holds 65,535 bytes.
    Narrow,
    /// `STRx`, which only Remastered reads.
    Wide,
}

impl StringFormat {
    /// The section that holds such a table.
    pub fn tag(self) -> Tag {
        match self {
            Self::Narrow => Tag::STR,
            Self::Wide => Tag::STRX,
        }
    }

    /// The bytes taken by the count and by each offset.
    pub fn width(self) -> usize {
        match self {
            Self::Narrow => 2,
            Self::Wide => 4,
        }
    }

    /// The largest table that can be written, in bytes.
    pub fn capacity(self) -> usize {
        match self {
            Self::Narrow => u16::MAX as usize,
            Self::Wide => i32::MAX as usize,
        }
    }

    /// A table with a slot for each of `strings`, the first being id 1. Equal strings share their bytes.
    ///
    /// # Errors
    /// If the table would be larger than [`Self::capacity`], or a string holds a NUL.
    pub fn build(self, strings: &[&[u8]]) -> Result<Vec<u8>, StringTableError> {
        let width = self.width();
        let empty = (strings.len() + 1) * width;
        let mut offsets = std::collections::HashMap::from([(&[][..], empty)]);
        let mut table = vec![0; empty + 1];
        table[..width].copy_from_slice(&(strings.len() as u32).to_le_bytes()[..width]);
        for (id, &string) in (1..).zip(strings) {
            if string.contains(&0) {
                return Err(StringTableError::Nul(StringId(id as u32)));
            }
            let offset = *offsets.entry(string).or_insert_with(|| {
                let offset = table.len();
                table.extend_from_slice(string);
                table.push(0);
                offset
            });
            if table.len() > self.capacity() {
                return Err(StringTableError::Full { capacity: self.capacity() });
            }
            table[id * width..][..width].copy_from_slice(&(offset as u32).to_le_bytes()[..width]);
        }
        Ok(table)
    }
}

/// Why a string table cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StringTableError {
    /// The strings need more room than the format has.
    #[error("the strings need more than the table's {capacity} bytes")]
    #[non_exhaustive]
    Full {
        /// The most that the format holds.
        capacity: usize,
    },
    /// A NUL would end this string early.
    #[error("string {} holds a NUL byte", .0.0)]
    Nul(StringId),
}

/// A view of a string table. Strings are bytes, since the file does not name their encoding.
#[derive(Clone, Copy, Debug)]
pub struct StringTable<'a> {
    format: StringFormat,
    bytes: &'a [u8],
}

pub(crate) fn until_nul(bytes: &[u8]) -> &[u8] {
    std::ffi::CStr::from_bytes_until_nul(bytes).map_or(bytes, std::ffi::CStr::to_bytes)
}

impl<'a> StringTable<'a> {
    /// Views the payload of a `STR ` or `STRx` section.
    pub fn new(format: StringFormat, bytes: &'a [u8]) -> Self {
        Self { format, bytes }
    }

    /// Which of the two forms this is.
    pub fn format(self) -> StringFormat {
        self.format
    }

    /// The section's payload.
    pub fn as_bytes(self) -> &'a [u8] {
        self.bytes
    }

    fn number(self, index: u32) -> Option<u32> {
        match *self.bytes.chunks_exact(self.format.width()).nth(index as usize)? {
            [low, high] => Some(u16::from_le_bytes([low, high]).into()),
            [a, b, c, d] => Some(u32::from_le_bytes([a, b, c, d])),
            _ => None,
        }
    }

    /// The count at the start of the table, which protectors set far too high.
    pub fn declared_slots(self) -> u32 {
        self.number(0).unwrap_or(0)
    }

    /// The highest id: the declared count, or as many offsets as the section has room for.
    pub fn slots(self) -> u32 {
        let room = (self.bytes.len() / self.format.width()).saturating_sub(1);
        self.declared_slots().min(u32::try_from(room).unwrap_or(u32::MAX))
    }

    /// Where a string starts in the payload, or `None` for an id outside the table.
    pub fn offset(self, id: StringId) -> Option<usize> {
        (1..=self.slots()).contains(&id.0).then(|| self.number(id.0))?.map(|offset| offset as usize)
    }

    /// A string without its terminator, or `None` if the id or its offset is outside the table.
    pub fn get(self, id: StringId) -> Option<&'a [u8]> {
        self.bytes.get(self.offset(id)?..).map(until_nul)
    }

    /// Every string that is not empty, with its id. Strings may overlap, so their lengths can add up to far more than
    /// the table's size.
    pub fn iter(self) -> impl Iterator<Item = (StringId, &'a [u8])> {
        (1..=self.slots()).map(StringId).filter_map(move |id| Some((id, self.get(id).filter(|s| !s.is_empty())?)))
    }

    /// The bytes behind the last string, where compiled EUD maps keep their program.
    pub fn trailing_bytes(self) -> &'a [u8] {
        let offsets = (1..=self.slots()).filter_map(|id| self.offset(StringId(id)));
        let last = offsets.filter(|&offset| offset < self.bytes.len()).max().unwrap_or(0);
        let end =
            (last + until_nul(&self.bytes[last..]).len() + 1).max((self.slots() as usize + 1) * self.format.width());
        self.bytes.get(end..).unwrap_or_default()
    }
}

impl Scenario<'_> {
    /// The string table: `STRx` in a Remastered map or where there is no other, and otherwise `STR `.
    pub fn strings(&self) -> StringTable<'_> {
        match (self.section(Tag::STR), self.section(Tag::STRX)) {
            (None, Some(wide)) => StringTable::new(StringFormat::Wide, wide),
            (_, Some(wide)) if self.version().is_remastered() => StringTable::new(StringFormat::Wide, wide),
            (narrow, _) => StringTable::new(StringFormat::Narrow, narrow.unwrap_or_default()),
        }
    }

    /// A string as its author wrote it, control bytes included; empty if there is no such string.
    pub fn text(&self, id: StringId) -> Cow<'_, str> {
        self.decode(self.strings().get(id).unwrap_or_default())
    }

    /// Reads bytes as UTF-8 if they are valid as such, and otherwise in the map's [code page](Self::code_page).
    pub fn decode<'b>(&self, bytes: &'b [u8]) -> Cow<'b, str> {
        str::from_utf8(bytes).map_or_else(|_| self.code_page().unwrap_or_default().decode(bytes), Cow::Borrowed)
    }

    pub(crate) fn name(&self, id: StringId) -> Option<Cow<'_, str>> {
        Some(self.text(id)).filter(|name| !name.is_empty())
    }

    /// The code page that the map [records](CodePageRecord). Few maps do, since the game has no use for it.
    pub fn recorded_code_page(&self) -> Option<CodePage> {
        self.get::<CodePageRecord>()?.code_page()
    }

    /// The recorded code page, or else the one that best explains the strings in use that are not UTF-8, or `None` if
    /// there are none. It is worked out once, so that edits do not change how other strings read.
    pub fn code_page(&self) -> Option<CodePage> {
        *self.code_page.get_or_init(|| {
            if let Some(recorded) = self.recorded_code_page() {
                return Some(recorded);
            }
            let strings = self.strings();
            // Protectors fill the names that only editors show with noise, so what players read is asked first.
            let (mut shown, mut other) = (BTreeSet::new(), BTreeSet::new());
            self.visit_string_uses(|used| match used.holder {
                Holder::Title | Holder::Description | Holder::Force(_) | Holder::Text(..) => _ = shown.insert(used.id),
                Holder::Stray(..) => {}
                _ => _ = other.insert(used.id),
            });
            let detect = |ids: BTreeSet<StringId>| text::detect(ids.into_iter().filter_map(|id| strings.get(id)));
            let unused = || text::detect(strings.iter().map(|(_, string)| string));
            detect(shown).or_else(|| detect(other)).or_else(unused)
        })
    }

    /// Overrides the detected code page, or with `None` has it worked out afresh.
    pub fn set_code_page(&mut self, code_page: Option<CodePage>) {
        self.code_page = code_page.map(|page| Some(page).into()).unwrap_or_default();
    }
}
