//! Opening an archive and finding its members.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::error::printable;
use crate::hash_table::{ENGLISH, HashTable, NEUTRAL};
use crate::layout::{self, Block, HEADER_ALIGNMENT, Header, INDEX_MASK};
use crate::member::Role;
use crate::sectors::Stored;
use crate::{Defect, Error, LISTFILE, MAX_LISTFILE_LEN, Member, SCENARIO, crypto};

/// Members that describe the archive's bytes, and so are wrong once it is rewritten.
pub(crate) const STALE_NAMES: [&str; 2] = ["(attributes)", "(signature)"];

/// An archive in memory. Opening reads only its two tables; a member is unpacked when it is asked for.
///
/// Names are bytes with `\` between folders, and the case of ASCII letters does not matter.
#[derive(Clone)]
pub struct Archive<'a> {
    pub(crate) file: &'a [u8],
    /// Where the header starts.
    pub(crate) base: usize,
    pub(crate) header: Header,
    pub(crate) table: HashTable,
    pub(crate) blocks: Vec<Block>,
}

impl<'a> Archive<'a> {
    /// Finds the header and reads the tables.
    ///
    /// # Errors
    /// [`Error::NotAnArchive`] if there is no header, and [`Error::BadHeader`] if none leads to tables.
    pub fn open(file: &'a [u8]) -> Result<Self, Error> {
        let mut first_error = None;
        for base in (0..file.len().min(u32::MAX as usize)).step_by(HEADER_ALIGNMENT) {
            let Some(header) = Header::at(file, base) else { continue };
            match Self::with_header(file, base, header) {
                Ok(archive) => return Ok(archive),
                Err(defect) => first_error.get_or_insert(Error::BadHeader { offset: base, defect }),
            };
        }
        Err(first_error.unwrap_or(Error::NotAnArchive))
    }

    /// The same tables, pointing into another copy of the file.
    pub(crate) fn in_file(self, file: &[u8]) -> Archive<'_> {
        Archive { file, base: self.base, header: self.header, table: self.table, blocks: self.blocks }
    }

    pub(crate) fn with_header(file: &'a [u8], base: usize, header: Header) -> Result<Self, Defect> {
        if header.sector_size() == 0 {
            return Err(Defect::SectorSize);
        }
        let slots = layout::from_position(file, base, header.hash_table_position.get());
        let blocks = layout::from_position(file, base, header.block_table_position.get());
        let declared = header.hash_count.get() & INDEX_MASK;
        let lacks_blocks = header.block_count.get() & INDEX_MASK != 0 && blocks.len() < size_of::<Block>();
        if declared == 0 || slots.len() < size_of::<layout::Slot>() || lacks_blocks {
            return Err(Defect::Tables);
        }
        let blocks = layout::read_table(blocks, header.block_count.get(), crypto::BLOCK_TABLE_KEY);
        let slots = layout::read_table(slots, declared, crypto::HASH_TABLE_KEY);
        Ok(Self { file, base, header, table: HashTable::new(slots, declared as usize, &blocks), blocks })
    }

    /// The number of bytes that each sector of a member unpacks to, the last one apart.
    pub fn sector_size(&self) -> usize {
        self.header.sector_size()
    }

    /// The member that the game gets when it asks for `name`.
    pub fn member(&self, name: impl AsRef<[u8]>) -> Option<Member<'a>> {
        let name = name.as_ref();
        let slot = self.table.winner(&self.table.chain(name))?;
        Some(self.member_at(slot, Some(name), Role::Main))
    }

    /// Unpacks the member called `name`, unless it is larger than `limit` bytes.
    ///
    /// # Errors
    /// [`Error::NotFound`], and those of [`Member::read`].
    pub fn read(&self, name: impl AsRef<[u8]>, limit: usize) -> Result<Vec<u8>, Error> {
        let name = name.as_ref();
        self.member(name).ok_or_else(|| Error::NotFound(printable(name)))?.read(limit)
    }

    /// As [`Self::members`], with only the names that the archive lists itself.
    ///
    /// ```
    /// use star_edit_mpq::{Archive, Builder};
    ///
    /// let file = Builder::new().add("notes.txt", b"hello")?.build()?;
    /// let names: Vec<String> = Archive::open(&file)?.listed_members().iter().map(ToString::to_string).collect();
    /// assert!(names.contains(&"notes.txt".to_owned()));
    /// # Ok::<(), star_edit_mpq::Error>(())
    /// ```
    pub fn listed_members(&self) -> Vec<Member<'a>> {
        self.members([""; 0])
    }

    /// Every member, named or not, decoys included, in the order of their data.
    ///
    /// An archive holds only hashes of names. A member gets its name if that is in the `(listfile)`, among
    /// `candidates`, or a standard one. For a map, every string of its scenario is a good candidate.
    pub fn members(&self, candidates: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<Member<'a>> {
        let mut names = HashMap::new();
        let mut consider = |name: &[u8]| {
            let checks = crypto::checks(name);
            if self.table.with_checks(checks).next().is_some() {
                names.entry(checks).or_insert_with(|| name.to_vec());
            }
        };
        [SCENARIO, LISTFILE].iter().chain(&STALE_NAMES).for_each(|name| consider(name.as_bytes()));
        let listfile = self.read(LISTFILE, MAX_LISTFILE_LEN).unwrap_or_default();
        listfile.split(|byte| b"\r\n\0".contains(byte)).filter(|line| !line.is_empty()).for_each(&mut consider);
        candidates.into_iter().for_each(|name| consider(name.as_ref()));

        let mut members = Vec::new();
        for group in self.table.groups() {
            let group: Vec<usize> = group.collect();
            let name = names.get(&self.table.slots[group[0]].checks.get()).map(Vec::as_slice);
            let chain =
                name.map_or_else(|| self.table.likely_chain(group.iter().copied()), |name| self.table.chain(name));
            let winner = self.table.winner(&chain);
            let mut locales = HashSet::from([NEUTRAL, ENGLISH]);
            let translations: HashSet<usize> =
                chain.into_iter().filter(|&slot| locales.insert(self.table.slots[slot].locale.get())).collect();
            members.extend(group.into_iter().map(|slot| {
                let role = match slot {
                    _ if Some(slot) == winner => Role::Main,
                    _ if translations.contains(&slot) => Role::Translation,
                    _ => Role::Decoy,
                };
                self.member_at(slot, name, role)
            }));
        }
        members.sort_by_key(|member| (member.stored.block.position.get(), member.slot_index));
        members
    }

    fn member_at(&self, slot_index: usize, name: Option<&[u8]>, role: Role) -> Member<'a> {
        let slot = self.table.slots[slot_index];
        let stored = Stored {
            file: self.file,
            base: self.base,
            sector_size: self.sector_size(),
            block: self.blocks[slot.block_index()],
        };
        Member { name: name.map(Box::from), slot, slot_index, role, stored }
    }
}

impl fmt::Debug for Archive<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive")
            .field("len", &self.file.len())
            .field("base", &self.base)
            .field("header", &self.header)
            .finish_non_exhaustive()
    }
}
