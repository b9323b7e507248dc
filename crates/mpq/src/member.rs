//! One entry of an archive.

use std::fmt;

use crate::error::printable;
use crate::layout::Slot;
use crate::sectors::{Sectors, Stored};
use crate::{Defect, Error, Flags, crypto};

/// What an entry is to the others of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The one that a lookup gives.
    Main,
    /// The one that an installation in another language gets.
    Translation,
    Decoy,
}

/// A file inside an [`Archive`](crate::Archive). It displays as its name, safe to print, or as `(unnamed, slot 7)`.
#[derive(Clone)]
pub struct Member<'a> {
    pub(crate) name: Option<Box<[u8]>>,
    pub(crate) slot: Slot,
    pub(crate) slot_index: usize,
    pub(crate) role: Role,
    pub(crate) stored: Stored<'a>,
}

impl<'a> Member<'a> {
    /// The name, if it is known.
    pub fn name(&self) -> Option<&[u8]> {
        self.name.as_deref()
    }

    /// The index of its slot in the hash table, which tells members without a name apart.
    pub fn slot(&self) -> usize {
        self.slot_index
    }

    /// The size after unpacking, as the archive claims it.
    pub fn size(&self) -> usize {
        self.stored.size()
    }

    /// The size inside the archive, as the archive claims it. The game does not use it, so it may be false.
    pub fn stored_size(&self) -> usize {
        self.stored.block.stored_size.get() as usize
    }

    /// How it is stored.
    pub fn flags(&self) -> Flags {
        self.stored.block.flags()
    }

    /// The Windows language id, or 0 for any language.
    pub fn locale(&self) -> u16 {
        self.slot.locale.get()
    }

    /// Whether a lookup of its name gives another entry or none: it is a decoy, or for another language.
    pub fn is_shadowed(&self) -> bool {
        self.role != Role::Main
    }

    /// Unpacks the member, unless it is larger than `limit` bytes. Without its name, the key of an encrypted member
    /// is worked out from its data.
    ///
    /// # Errors
    /// [`Error::TooLarge`] and [`Error::BadMember`].
    pub fn read(&self, limit: usize) -> Result<Vec<u8>, Error> {
        if self.size() > limit {
            return Err(Error::TooLarge { name: self.to_string(), size: self.size(), limit });
        }
        self.sectors()
            .and_then(|sectors| sectors.read())
            .map_err(|defect| Error::BadMember { name: self.to_string(), defect })
    }

    /// The same member, pointing into another copy of the file.
    pub(crate) fn in_file<'f>(&self, file: &'f [u8]) -> Member<'f> {
        let Stored { base, sector_size, block, .. } = self.stored;
        let stored = Stored { file, base, sector_size, block };
        Member { name: self.name.clone(), slot: self.slot, slot_index: self.slot_index, role: self.role, stored }
    }

    pub(crate) fn sectors(&self) -> Result<Sectors<'a>, Defect> {
        let key = match &self.name {
            _ if !self.flags().contains(Flags::ENCRYPTED) || self.size() == 0 => None,
            Some(name) if self.flags().contains(Flags::FIX_KEY) => {
                let block = &self.stored.block;
                Some(crypto::name_key(name).wrapping_add(block.position.get()) ^ block.size.get())
            }
            Some(name) => Some(crypto::name_key(name)),
            None => Some(self.stored.recover_key().ok_or(Defect::UnknownKey)?),
        };
        Ok(Sectors { stored: self.stored, key })
    }
}

impl fmt::Display for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.pad(&printable(name)),
            None => f.pad(&format!("(unnamed, slot {})", self.slot_index)),
        }
    }
}

impl fmt::Debug for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Member")
            .field("name", &self.to_string())
            .field("role", &self.role)
            .field("block", &self.stored.block)
            .finish_non_exhaustive()
    }
}
