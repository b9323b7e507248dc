//! Deciding which entries of an old archive are members worth keeping.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use super::{Contents, Identity, Item};
use crate::archive::STALE_NAMES;
use crate::hash_table::NEUTRAL;
use crate::layout::HEADER_LEN;
use crate::member::Role;
use crate::{Archive, Defect, Flags, LISTFILE, Member, SCENARIO};

/// An entry that a [`Builder`](super::Builder) does not carry over. It displays as a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// The entry, as [`Member`] displays it.
    pub member: String,
    /// Why it is left out.
    pub reason: DropReason,
}

/// Why an entry is not carried over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropReason {
    /// The game never reads it.
    Decoy,
    /// It describes the bytes of the old archive, as `(attributes)` does.
    Stale,
    /// Its data cannot be found.
    Unreadable(Defect),
    /// It claims bytes that belong to other members or to the header.
    Overlap,
    /// It is the version for this Windows language id of a member that was replaced.
    Translation(u16),
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is left out: ", self.member)?;
        match self.reason {
            DropReason::Decoy => write!(f, "this entry is a decoy that the game never reads"),
            DropReason::Stale => write!(f, "it describes the old archive"),
            DropReason::Unreadable(defect) => write!(f, "{defect}"),
            DropReason::Overlap => write!(f, "it is junk that overlaps other data"),
            DropReason::Translation(locale) => {
                write!(f, "this version for language {locale:#06x} would hide the new one")
            }
        }
    }
}

pub(super) fn sort_out<'a>(archive: &Archive<'a>, members: Vec<Member<'a>>) -> (Vec<Item<'a>>, Vec<Dropped>) {
    let is = |member: &Member<'_>, name: &str| member.name() == Some(name.as_bytes());
    let mut members: Vec<_> = members.into_iter().filter(|member| !is(member, LISTFILE)).enumerate().collect();
    // The likeliest members go first, so that junk cannot use up the allowance.
    members.sort_by_key(|(_, member)| (member.role != Role::Main, !is(member, SCENARIO), member.name.is_none()));
    let mut judge =
        Judge { allowance: archive.file.len().saturating_mul(4), verdicts: HashMap::new(), pinned: BTreeMap::new() };
    let (mut items, mut dropped) = (Vec::new(), Vec::new());
    for (order, member) in members {
        let verdict = match member.role {
            Role::Decoy => Err(DropReason::Decoy),
            _ if STALE_NAMES.iter().any(|name| is(&member, name)) => Err(DropReason::Stale),
            _ => judge.contents(&member),
        };
        match verdict {
            Ok(contents) => {
                let locale = if member.role == Role::Main { NEUTRAL } else { member.locale() };
                let identity = member.name.map_or(Identity::Unnamed(member.slot_index), Identity::Named);
                items.push((order, Item { identity, checks: member.slot.checks.get(), locale, contents }));
            }
            Err(reason) => dropped.push(Dropped { member: member.to_string(), reason }),
        }
    }
    items.sort_by_key(|(order, _)| *order);
    (items.into_iter().map(|(_, item)| item).collect(), dropped)
}

/// What tells one block's contents from another's. Entries that agree in it share a block in the new archive too.
pub(super) type Origin = (u32, u32, u32, Option<u32>);

impl Contents<'_> {
    pub(super) fn origin(&self) -> Option<Origin> {
        let (block, key) = match self {
            Self::New { .. } => return None,
            Self::Carried(sectors) => (sectors.stored.block, sectors.key),
            Self::Sealed(stored) => (stored.block, None),
        };
        Some((block.position.get(), block.size.get(), block.flags.get(), key))
    }
}

struct Judge {
    /// How many more stored bytes may be claimed. Honest members do not overlap, so only junk runs out of it.
    allowance: usize,
    verdicts: HashMap<Option<Origin>, Result<(), DropReason>>,
    /// The start and end of each block that has to stay where it is.
    pinned: BTreeMap<usize, usize>,
}

impl Judge {
    fn contents<'a>(&mut self, member: &Member<'a>) -> Result<Contents<'a>, DropReason> {
        let contents = match member.sectors() {
            Ok(sectors) => Contents::Carried(sectors),
            Err(_) if !member.flags().has_sector_table() => Contents::Sealed(member.stored),
            Err(_) => return Err(DropReason::Unreadable(Defect::SectorTable)),
        };
        let verdict = self.verdicts.get(&contents.origin()).copied().unwrap_or_else(|| self.check(&contents));
        self.verdicts.insert(contents.origin(), verdict);
        verdict.map(|()| contents)
    }

    fn check(&mut self, contents: &Contents<'_>) -> Result<(), DropReason> {
        match contents {
            Contents::New { .. } => Ok(()),
            Contents::Carried(sectors) if sectors.stored.block.flags().has_sector_table() => sectors
                .iter()
                .try_for_each(|sector| self.claim(4 + sector.map_err(DropReason::Unreadable)?.bytes.len())),
            Contents::Carried(crate::sectors::Sectors { stored, .. }) | Contents::Sealed(stored) => {
                let available = stored.from(0).len();
                if available < stored.size() {
                    return Err(DropReason::Unreadable(Defect::Sector(available / stored.sector_size)));
                }
                self.claim(stored.size())?;
                if matches!(contents, Contents::Sealed(_)) && stored.block.flags().contains(Flags::FIX_KEY) {
                    let start = stored.block.position.get() as usize;
                    let end = start.saturating_add(stored.size());
                    let end_before = self.pinned.range(..end).next_back().map_or(HEADER_LEN as usize, |(_, end)| *end);
                    if start < end_before || end > stored.file.len() {
                        return Err(DropReason::Overlap);
                    }
                    self.pinned.insert(start, end);
                }
                Ok(())
            }
        }
    }

    fn claim(&mut self, len: usize) -> Result<(), DropReason> {
        self.allowance = self.allowance.checked_sub(len).ok_or(DropReason::Overlap)?;
        Ok(())
    }
}
