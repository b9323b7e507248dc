//! Writing archives.

mod assemble;
mod carry;
mod packer;
mod slots;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use crate::archive::STALE_NAMES;
use crate::error::printable;
use crate::hash_table::NEUTRAL;
use crate::sectors::{Sectors, Stored};
use crate::{Archive, Error, LISTFILE, Level, MAX_NAME_LEN, crypto};

pub use carry::{DropReason, Dropped};

/// How an added member is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Storage {
    /// Each sector is compressed with PKWARE DCL if that makes it smaller.
    #[default]
    Compressed,
    /// As it is, which saves time on data that is compressed already, such as Ogg.
    Plain,
}

#[derive(Clone)]
enum Contents<'a> {
    New {
        data: Cow<'a, [u8]>,
        storage: Storage,
        /// The member that it replaces, whose sectors may serve again.
        previous: Option<Sectors<'a>>,
    },
    Carried(Sectors<'a>),
    /// Uncompressed, and encrypted with a key that nobody knows.
    Sealed(Stored<'a>),
}

#[derive(Clone)]
enum Identity {
    Named(Box<[u8]>),
    /// The slot in the old hash table.
    Unnamed(usize),
}

#[derive(Clone)]
struct Item<'a> {
    identity: Identity,
    checks: u64,
    locale: u16,
    contents: Contents<'a>,
}

/// Makes an archive that every version of the game and every tool reads: from nothing, or from another archive.
///
/// The header is plain, the tables are whole, and the `(listfile)` is written anew.
#[derive(Clone, Default)]
pub struct Builder<'a> {
    /// In the order of writing. A removed item leaves a gap, so that `by_checks` stays right.
    items: Vec<Option<Item<'a>>>,
    by_checks: HashMap<u64, Vec<usize>>,
    /// Which slots of the old hash table were empty, if its shape can be kept.
    old_empty_slots: Option<Vec<bool>>,
    dropped: Vec<Dropped>,
    level: Level,
    omit_listfile: bool,
}

impl<'a> Builder<'a> {
    /// An archive without members.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts with the members of `archive`, named as [`Archive::members`] names them with these `candidates`.
    ///
    /// Members keep their contents, and those without a name can still be found by it afterwards. Their sectors are
    /// copied without being unpacked, except that zlib and bzip2 become DCL, which StarCraft 1.16.1 reads. Decoys and
    /// junk are left out: see [`dropped`](Self::dropped).
    pub fn from_archive(archive: &Archive<'a>, candidates: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let (items, dropped) = carry::sort_out(archive, archive.members(candidates));
        let table = &archive.table;
        let old_empty_slots = table.is_regular().then(|| table.slots.iter().map(|slot| slot.is_empty()).collect());
        let mut builder = Self { old_empty_slots, dropped, ..Self::default() };
        items.into_iter().for_each(|item| builder.push(item));
        builder
    }

    /// Sets how hard to compress. At [`Level::Smallest`], losslessly packed members that were carried over are
    /// packed again too.
    pub fn level(&mut self, level: Level) -> &mut Self {
        self.level = level;
        self
    }

    /// Sets whether a `(listfile)` is written, as it is by default. The game does not need one.
    pub fn listfile(&mut self, write: bool) -> &mut Self {
        self.omit_listfile = !write;
        self
    }

    /// Adds a compressed member, or replaces the one of that name. The sectors in which the old and the new contents
    /// agree are not compressed again.
    ///
    /// # Errors
    /// As [`add_with`](Self::add_with).
    pub fn add(&mut self, name: impl AsRef<[u8]>, data: impl Into<Cow<'a, [u8]>>) -> Result<&mut Self, Error> {
        self.add_with(name, data, Storage::Compressed)
    }

    /// Adds or replaces a member that is stored as `storage` says. Versions of it for other languages are dropped.
    ///
    /// # Errors
    /// [`Error::BadName`] if the name is empty, longer than [`MAX_NAME_LEN`], has a NUL or a line break, or is one
    /// of the archive's own, such as `(listfile)`.
    pub fn add_with(
        &mut self,
        name: impl AsRef<[u8]>,
        data: impl Into<Cow<'a, [u8]>>,
        storage: Storage,
    ) -> Result<&mut Self, Error> {
        let name = name.as_ref();
        if let Some(reason) = objection_to(name) {
            return Err(Error::BadName { name: printable(name), reason });
        }
        let checks = crypto::checks(name);
        let (mut previous, mut place) = (None, None);
        for index in self.by_checks.remove(&checks).unwrap_or_default() {
            match self.items[index].take() {
                Some(old) if old.locale == NEUTRAL => {
                    place = Some(index);
                    previous = match old.contents {
                        Contents::New { previous, .. } => previous,
                        Contents::Carried(sectors) => Some(sectors),
                        Contents::Sealed(_) => None,
                    };
                }
                Some(old) => {
                    self.dropped.push(Dropped { member: printable(name), reason: DropReason::Translation(old.locale) })
                }
                None => {}
            }
        }
        let contents = Contents::New { data: data.into(), storage, previous };
        let item = Item { identity: Identity::Named(name.into()), checks, locale: NEUTRAL, contents };
        match place {
            Some(index) => {
                self.items[index] = Some(item);
                self.by_checks.insert(checks, vec![index]);
            }
            None => self.push(item),
        }
        Ok(self)
    }

    /// Removes the member called `name`, in every language, and says whether there was one.
    pub fn remove(&mut self, name: impl AsRef<[u8]>) -> bool {
        let indices = self.by_checks.remove(&crypto::checks(name.as_ref()));
        indices.iter().flatten().for_each(|&index| self.items[index] = None);
        indices.is_some()
    }

    /// The entries of the old archive that the new one will lack, other than those removed or replaced on request.
    pub fn dropped(&self) -> &[Dropped] {
        &self.dropped
    }

    /// Writes the archive.
    ///
    /// # Errors
    /// [`Error::Full`].
    pub fn build(&self) -> Result<Vec<u8>, Error> {
        assemble::archive(self)
    }

    fn push(&mut self, item: Item<'a>) {
        self.by_checks.entry(item.checks).or_default().push(self.items.len());
        self.items.push(Some(item));
    }
}

fn objection_to(name: &[u8]) -> Option<&'static str> {
    if name.is_empty() || name.len() > MAX_NAME_LEN {
        Some("a name has 1 to 259 bytes")
    } else if name.iter().any(|byte| b"\0\r\n".contains(byte)) {
        Some("a name has no NUL and no line break")
    } else if STALE_NAMES.iter().chain(&[LISTFILE]).any(|own| name.eq_ignore_ascii_case(own.as_bytes())) {
        Some("the archive keeps that name for its own use")
    } else {
        None
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("members", &self.items.iter().flatten().count())
            .field("level", &self.level)
            .field("dropped", &self.dropped)
            .finish_non_exhaustive()
    }
}
