//! The draft of one working copy.

use std::io::{self, Read, Seek, SeekFrom, Write};

use cap_std::fs::OpenOptions;
use star_edit_map::limits::{MAX_ADDED_SOUND_BYTES, MAX_SCENARIO_BYTES};
use star_edit_map::{Map, Patch};

use super::format::{self, Reader, STATUS_OFFSET, Status};
use super::{DRAFTS, MAX_DRAFT_GROWTH};
use crate::folder::{Dir, Entry, MAX_FILE_BYTES};
use crate::maps::{Change, History};

/// Twice the largest map file with the largest patch.
const LARGEST_DRAFT: u64 = 2 * (MAX_FILE_BYTES + 2 * MAX_SCENARIO_BYTES + MAX_ADDED_SOUND_BYTES) as u64;

/// A file of ours that holds a map and the changes to it since.
///
/// It is opened for each use, so idle maps hold no handles, and a file that the user deleted is missed.
#[derive(Debug)]
pub(crate) struct Journal {
    pub(super) name: String,
    len: u64,
    /// The length without the history.
    start_len: u64,
    status: Status,
}

/// What a draft holds.
#[derive(Debug)]
pub(crate) struct Replayed {
    pub(crate) map: Map,
    pub(crate) history: History,
    pub(crate) status: Status,
    /// False if it ends in a change that is cut short or damaged, which was left out with all after it.
    pub(crate) whole: bool,
}

impl Journal {
    /// Writes a draft of a map file and edits to it. It replaces one of that name at a stroke.
    pub(super) fn create(
        entry: &Entry,
        name: String,
        source: &[u8],
        edits: &Patch,
        status: Status,
    ) -> io::Result<Self> {
        let dir = entry.state(DRAFTS, true)?;
        let partial = format!("{name}.part");
        let write = || {
            let mut file = dir.create(&partial)?;
            format::write_start(&mut file, status, source, edits)?;
            let len = file.stream_position()?;
            drop(file);
            dir.rename(&partial, &name).map(|()| len)
        };
        let len = write().inspect_err(|_| _ = dir.remove_file(&partial))?;
        Ok(Self { name, len, start_len: len, status })
    }

    fn open(&self, entry: &Entry) -> io::Result<cap_std::fs::File> {
        let file = entry.state(DRAFTS, false)?.open_with(&self.name, OpenOptions::new().write(true))?;
        if file.metadata()?.len() == self.len { Ok(file) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    /// Whether the file is still as we left it.
    pub(crate) fn is_intact(&self, entry: &Entry) -> bool {
        self.open(entry).is_ok()
    }

    /// Adds a change, or nothing. `Ok(false)` means that the draft is gone or full, and has to be rewritten.
    ///
    /// The bytes are with the system on return, which outlasts this process but not a power cut.
    pub(crate) fn append(&mut self, entry: &Entry, change: &Change, status: Status) -> io::Result<bool> {
        // Letting a large draft double keeps the cost of rewriting it constant per byte added.
        let room = self.start_len.max(MAX_DRAFT_GROWTH as u64).saturating_sub(self.len - self.start_len);
        // The size in memory is close to the stored one, and saves encoding a huge change only to drop it.
        let size: usize = change.steps.iter().map(|step| step.patch.memory_size()).sum();
        let Some(mut file) = self.open(entry).ok().filter(|_| size as u64 <= room) else {
            return Ok(false);
        };
        let frame = format::encode(change);
        let len = self.len + frame.len() as u64;
        let mut written = file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(&frame));
        if status != self.status {
            written = written.and_then(|()| write_status(&mut file, status));
        }
        written.inspect_err(|_| _ = file.set_len(self.len))?;
        (self.len, self.status) = (len, status);
        Ok(true)
    }

    pub(crate) fn set_status(&mut self, entry: &Entry, status: Status) {
        // If this fails, a draft is offered that nobody needs.
        if status != self.status && self.open(entry).and_then(|mut file| write_status(&mut file, status)).is_ok() {
            self.status = status;
        }
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.status.settled
    }

    pub(crate) fn remove(self, entry: &Entry) {
        _ = entry.state(DRAFTS, false).and_then(|dir| dir.remove_file(&self.name));
    }

    pub(crate) fn replay(&self, entry: &Entry) -> Result<Replayed, String> {
        let dir = entry.state(DRAFTS, false).map_err(|error| error.to_string())?;
        Self::read(&dir, self.name.clone()).map(|(_, replayed)| replayed)
    }

    /// Reads as much of a draft as is sound. Damage shows in the length, so that the next change rewrites the file.
    pub(super) fn read(dir: &Dir, name: String) -> Result<(Self, Replayed), String> {
        let mut file = dir.open(&name).map_err(|error| error.to_string())?;
        if !file.metadata().is_ok_and(|metadata| metadata.len() <= LARGEST_DRAFT) {
            return Err("it is damaged".to_owned());
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        let mut reader = Reader(&bytes);
        let status = reader.header().map_err(|error| error.to_string())?;
        let (source, edits) = reader.frame().zip(reader.patch()).ok_or("it is damaged")?;
        let mut map = Map::open(source.to_vec()).map_err(|error| error.to_string())?;
        map.apply(&edits).map_err(|error| error.to_string())?;
        let start_len = bytes.len() - reader.0.len();

        let (mut len, mut history) = (start_len, History::default());
        while let Some(change) = reader.change().filter(|change| change.apply(&mut map).is_ok()) {
            history.record(change);
            len = bytes.len() - reader.0.len();
        }
        let journal = Self { name, len: len as u64, start_len: start_len as u64, status };
        Ok((journal, Replayed { map, history, status, whole: len == bytes.len() }))
    }
}

pub(super) fn write_status(file: &mut cap_std::fs::File, status: Status) -> io::Result<()> {
    file.seek(SeekFrom::Start(STATUS_OFFSET))?;
    file.write_all(&status.to_bytes())
}
