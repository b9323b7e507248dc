//! The members of the archive besides the scenario: those it came with, and the edits to them.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use star_edit_mpq::Archive;

use crate::SoundInfo;
use crate::limits::MAX_SOUND_BYTES;

/// What an edit made of a member.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum MemberEdit {
    Added { name: Vec<u8>, data: Arc<[u8]> },
    Removed,
}

impl MemberEdit {
    pub(crate) fn data(&self) -> Option<&Arc<[u8]>> {
        match self {
            Self::Added { data, .. } => Some(data),
            Self::Removed => None,
        }
    }
}

impl fmt::Debug for MemberEdit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "MemberEdit({:?} bytes)", self.data().map(|data| data.len()))
    }
}

struct Original {
    file: Vec<u8>,
    /// Measuring a sound means unpacking it, so each is measured once.
    measured: Mutex<HashMap<Vec<u8>, Option<SoundInfo>>>,
}

#[derive(Clone, Default)]
pub(crate) struct Members {
    original: Option<Arc<Original>>,
    /// By [`key`].
    pub(crate) edits: BTreeMap<Vec<u8>, MemberEdit>,
}

/// Archives ignore the case of names.
pub(crate) fn key(name: &[u8]) -> Vec<u8> {
    name.to_ascii_uppercase()
}

impl Members {
    pub(crate) fn of_archive(file: Vec<u8>) -> Self {
        Self { original: Some(Arc::new(Original { file, measured: Mutex::default() })), edits: BTreeMap::new() }
    }

    pub(crate) fn file(&self) -> Option<&[u8]> {
        Some(&self.original.as_ref()?.file)
    }

    pub(crate) fn archive(&self) -> Option<Archive<'_>> {
        Archive::open(&self.original.as_ref()?.file).ok()
    }

    fn is_original(&self, name: &[u8]) -> bool {
        self.archive().is_some_and(|archive| archive.member(name).is_some())
    }

    pub(crate) fn contains(&self, name: &[u8]) -> bool {
        self.edits.get(&key(name)).map_or_else(|| self.is_original(name), |edit| edit.data().is_some())
    }

    pub(crate) fn read(&self, name: &[u8]) -> Option<Result<Vec<u8>, star_edit_mpq::Error>> {
        match self.edits.get(&key(name)) {
            Some(edit) => edit.data().map(|data| Ok(data.to_vec())),
            None => Some(self.archive()?.member(name)?.read(MAX_SOUND_BYTES)),
        }
    }

    /// A member's present state in a form that holds for any archive, or `None` for one that cannot be unpacked.
    pub(crate) fn state(&self, name: &[u8]) -> Option<MemberEdit> {
        self.edits.get(&key(name)).cloned().or_else(|| match self.read(name) {
            Some(read) => Some(MemberEdit::Added { name: name.into(), data: read.ok()?.into() }),
            None => Some(MemberEdit::Removed),
        })
    }

    /// Brings a member into a state. That is no edit if the archive has it so, which keeps it stored as it was.
    pub(crate) fn set(&mut self, key: &[u8], state: Option<&MemberEdit>) {
        self.edits.remove(key);
        if let Some(state) =
            state.filter(|state| self.state(key).is_none_or(|original| original.data() != state.data()))
        {
            self.edits.insert(key.into(), state.clone());
        }
    }

    pub(crate) fn sound_info(&self, name: &[u8]) -> Option<SoundInfo> {
        if let Some(edit) = self.edits.get(&key(name)) {
            return SoundInfo::of(edit.data()?);
        }
        let mut measured = self.original.as_ref()?.measured.lock().unwrap_or_else(PoisonError::into_inner);
        *measured.entry(key(name)).or_insert_with(|| SoundInfo::of(&self.read(name)?.ok()?))
    }

    pub(crate) fn added(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.edits.values().filter_map(|edit| match edit {
            MemberEdit::Added { name, data } => Some((&name[..], &data[..])),
            MemberEdit::Removed => None,
        })
    }

    pub(crate) fn added_size(&self) -> usize {
        self.added().map(|(_, data)| data.len()).sum()
    }

    pub(crate) fn memory_size(&self) -> usize {
        self.original.as_ref().map_or(0, |original| original.file.len()) + self.added_size()
    }
}

impl fmt::Debug for Members {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Members").field("edited", &self.edits.len()).finish_non_exhaustive()
    }
}
