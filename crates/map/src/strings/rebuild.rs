//! Rebuilding the string table: with more slots, without unused strings, or in the other format.

use star_edit_chk::{StringFormat, StringId};

use super::index::{Width, ids_in_use};
use crate::{Editor, Error, Target};

/// The slots that editors write.
const USUAL_SLOTS: usize = 1024;

/// Which strings a rebuilt table has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    All,
    InUse,
}

impl Editor<'_> {
    /// Rebuilds the table in the mildest way that leaves room for a string of this length, and returns its slot.
    pub(super) fn make_room(&mut self, length: usize, width: Width) -> Result<StringId, Error> {
        let table = self.scenario.strings();
        let (format, mut used) = (table.format(), table.as_bytes().len());
        let full = |used: usize, advice| Error::StringsFull {
            used,
            free: format.capacity().saturating_sub(used),
            needed: length + 1,
            advice,
        };
        if self.usage().addresses_strings() {
            return Err(full(used, "The table cannot be rebuilt, since EUD actions refer to its strings by address."));
        }
        // In a protected table the unused slots hold junk, which is not worth keeping.
        let header = (table.slots() as usize + 1) * format.width();
        let is_plain = table.iter().all(|(id, _)| table.offset(id).is_some_and(|offset| offset >= header));
        let steps: &[Keep] = match self.strings_to_keep() {
            _ if !is_plain => &[Keep::InUse],
            Keep::All => &[Keep::All],
            Keep::InUse => &[Keep::All, Keep::InUse],
        };
        for &keep in steps {
            let Some(rebuilt) = self.rebuilt_strings(format, keep, length + 1) else { continue };
            self.write(format.tag(), &rebuilt);
            if let Some(id) = self.free_slot(length, width) {
                if keep == Keep::InUse && is_plain {
                    self.note("The map's text was full, so strings that nothing uses were dropped.");
                }
                return Ok(id);
            }
            used = rebuilt.len();
        }
        match (format, self.target()) {
            (StringFormat::Wide, _) => Err(full(used, "Remove some text.")),
            (_, Target::Classic) => Err(full(
                used,
                "Shorten or remove text, or set the target to remastered, whose larger table (STRx) has no such limit.",
            )),
            (_, Target::Remastered) => {
                self.convert_strings(StringFormat::Wide)?;
                self.raise_version_for_wide_strings()?;
                self.note("The text outgrew the classic table and moved to STRx, so the map now needs Remastered.");
                self.free_slot(length, width).ok_or(full(used, "Remove some text."))
            }
        }
    }

    /// An EUD action can put any id to use without a field naming it.
    fn strings_to_keep(&self) -> Keep {
        if self.usage().writes_memory() { Keep::All } else { Keep::InUse }
    }

    /// Moves the strings to a table of the given format, and removes the other table.
    pub(crate) fn convert_strings(&mut self, format: StringFormat) -> Result<(), Error> {
        if self.usage().addresses_strings() {
            return Err(Error::WouldBreakEud("its strings"));
        }
        let rebuilt = self.rebuilt_strings(format, self.strings_to_keep(), 0).ok_or_else(|| {
            Error::NeedsRemastered(format!("the map has over {} bytes of text", StringFormat::Narrow.capacity()))
        })?;
        self.write(format.tag(), &rebuilt);
        self.remove_section(if format == StringFormat::Wide { StringFormat::Narrow } else { StringFormat::Wide }.tag());
        Ok(())
    }

    /// The table with spare slots if they fit beside `room` more bytes, or `None` if not even the strings fit.
    pub(crate) fn rebuilt_strings(&self, format: StringFormat, keep: Keep, room: usize) -> Option<Vec<u8>> {
        let table = self.scenario.strings();
        let mut in_use = ids_in_use(&self.scenario);
        in_use.extend(&self.handed_out.strings);
        let kept = (1..=table.slots())
            .map(StringId)
            .map(|id| table.get(id).filter(|_| keep == Keep::All || in_use.contains(&id)).unwrap_or_default());
        let mut strings: Vec<&[u8]> = kept.collect();
        let needed = strings.iter().rposition(|string| !string.is_empty()).map_or(0, |last| last + 1);
        // Ids that fields name beyond the old table must stay empty, so the first free one may lie further on.
        let with_a_free_one = (needed + 1..).find(|&id| !in_use.contains(&StringId(id as u32)))?;
        let roomy = match format {
            StringFormat::Narrow => with_a_free_one.next_multiple_of(256),
            StringFormat::Wide => with_a_free_one.next_power_of_two() * 2,
        };
        strings.resize(roomy.max(USUAL_SLOTS), &[]);
        // Giving up spare slots is a last resort, after dropping unused strings. It goes by steps, since a table
        // without any would be rebuilt for each new string.
        let fewer = [64, 16, 4, 0].map(|spare| strings.len().min(with_a_free_one + spare));
        let counts = std::iter::once(strings.len()).chain(fewer.into_iter().filter(|_| keep == Keep::InUse));
        let mut tables = counts.filter_map(|count| format.build(&strings[..count]).ok());
        let tightest = || format.build(&strings[..needed]).ok().filter(|_| keep == Keep::InUse);
        tables.find(|table| table.len() + room <= format.capacity()).or_else(tightest)
    }
}
