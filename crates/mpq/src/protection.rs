//! Signs that an archive was made to defeat editors.

use std::fmt;

use crate::hash_table::NEUTRAL;
use crate::layout::{HEADER_LEN, SIGNATURE};
use crate::{Archive, LISTFILE, Member, SCENARIO, crypto};

/// A trick that the game tolerates and that no ordinary editor writes. It displays as a phrase for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Protection {
    /// A false header stands before the real one.
    FalseHeader,
    /// The header's own size, version, sector size or counts are junk that the game ignores.
    AlteredHeader,
    /// A table lies before the header or inside it, runs past the end of the file, or has an impossible size.
    MisplacedTables,
    /// The hash table has entries that lead nowhere.
    JunkEntries,
    /// There is more than one scenario for the same language.
    DecoyScenario,
    /// The real scenario is filed under a language.
    ScenarioUnderLocale,
    /// The scenario's stored size or flags are false.
    FalseBlock,
    /// The list of names points at junk.
    BrokenListfile,
}

impl fmt::Display for Protection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FalseHeader => "a false archive header before the real one",
            Self::AlteredHeader => "junk values in the archive header",
            Self::MisplacedTables => "archive tables that are misplaced, cut short or of an impossible size",
            Self::JunkEntries => "archive entries that lead nowhere",
            Self::DecoyScenario => "a decoy scenario beside the real one",
            Self::ScenarioUnderLocale => {
                "the scenario hidden under a language code, where some language versions of the game do not find it"
            }
            Self::FalseBlock => "a false size or false flags on the scenario",
            Self::BrokenListfile => "an unreadable list of member names",
        })
    }
}

impl Archive<'_> {
    /// The signs of protection in the container; none for an ordinary archive. No member is unpacked to find them.
    pub fn protection(&self) -> Vec<Protection> {
        let header = &self.header;
        let scenario = self.member(SCENARIO);
        let mut locales: Vec<u16> = self
            .table
            .with_checks(crypto::checks(SCENARIO.as_bytes()))
            .map(|slot| self.table.slots[slot].locale.get())
            .collect();
        locales.sort_unstable();
        let hidden = scenario.as_ref().is_some_and(|scenario| scenario.locale() != NEUTRAL);
        let tables = [header.hash_table_position.get(), header.block_table_position.get()];
        let signs = [
            (Protection::FalseHeader, self.file[..self.base].chunks(512).any(|chunk| chunk.starts_with(&SIGNATURE))),
            (
                Protection::AlteredHeader,
                header.header_len != HEADER_LEN
                    || header.version != 0
                    || header.sector_shift > 31
                    || (header.hash_count.get() | header.block_count.get()) >> 28 != 0,
            ),
            (
                Protection::MisplacedTables,
                !self.table.is_regular()
                    || self.blocks.len() < (header.block_count.get() & crate::layout::INDEX_MASK) as usize
                    || tables.iter().any(|&position| position < HEADER_LEN || position as usize > self.file.len()),
            ),
            (Protection::JunkEntries, self.table.junk_count() > 0),
            (
                Protection::DecoyScenario,
                locales.windows(2).any(|pair| pair[0] == pair[1]) || hidden && locales.contains(&NEUTRAL),
            ),
            (Protection::ScenarioUnderLocale, hidden),
            (Protection::FalseBlock, scenario.is_some_and(|scenario| has_false_block(&scenario))),
            (Protection::BrokenListfile, self.member(LISTFILE).is_some_and(|list| measured_size(&list).is_none())),
        ];
        signs.into_iter().filter_map(|(sign, found)| found.then_some(sign)).collect()
    }
}

fn has_false_block(member: &Member<'_>) -> bool {
    const SINGLE_UNIT: u32 = 0x0100_0000;
    const SECTOR_CHECKSUMS: u32 = 0x0400_0000;
    let flags = member.flags().bits();
    flags & SINGLE_UNIT != 0 || flags & SECTOR_CHECKSUMS == 0 && measured_size(member) != Some(member.stored_size())
}

/// The stored size that the sectors add up to, if they can all be found.
fn measured_size(member: &Member<'_>) -> Option<usize> {
    let table_len =
        if member.flags().has_sector_table() && member.size() > 0 { 4 * (member.stored.sector_count() + 1) } else { 0 };
    member.sectors().ok()?.iter().try_fold(table_len, |sum, sector| sum.checked_add(sector.ok()?.bytes.len()))
}
