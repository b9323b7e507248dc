//! One map's working copy: its edits, its draft, and how it stands to its file.

use std::sync::{Arc, OnceLock};

use star_edit_chk::Tag;
use star_edit_map::{Map, Patch, SaveOptions};
use star_edit_terrain::Terrain;

use super::{Change, ChangeKind, History};
use crate::drafts::{Fingerprint, Journal, Replayed, Status};
use crate::folder::{Entry, MAX_FILE_BYTES, Stamp, io_error};
use crate::{Error, ErrorKind, Result, Workspace};

/// What stays in memory of every map that a call has named.
#[derive(Debug, Default)]
pub(crate) struct WorkingCopy {
    /// Rises with every change to what the caller would see.
    pub(crate) revision: u64,
    /// The file as it was loaded or last saved.
    file: Option<Fingerprint>,
    /// While this holds, the file need not be read to know that it is unchanged.
    checked: Option<(Stamp, u64)>,
    /// The file changed or went while there were edits.
    pub(crate) conflict: bool,
    /// How many drafts from earlier runs wait to be restored.
    pub(crate) waiting_drafts: usize,
    position: Position,
    journal: Option<Journal>,
    /// `None` while the map is evicted.
    loaded: Option<Loaded>,
}

/// Where in its history the copy is, counted in edits since loading, and where it was when it was saved.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    now: i64,
    /// Where it equals its own file.
    in_file: Option<i64>,
    /// Where it was last saved, under any name.
    saved: Option<i64>,
}

impl Position {
    const LOADED: Self = Self { now: 0, in_file: Some(0), saved: None };

    fn after(self, change: &Change) -> Self {
        let steps = change.steps.len() as i64;
        let behind = |mark: Option<i64>| mark.filter(|mark| *mark <= self.now);
        match change.kind {
            ChangeKind::Edit => {
                Self { now: self.now + steps, in_file: behind(self.in_file), saved: behind(self.saved) }
            }
            ChangeKind::Undo => Self { now: self.now - steps, ..self },
            ChangeKind::Redo => Self { now: self.now + steps, ..self },
        }
    }
}

/// What eviction frees.
#[derive(Debug)]
pub(crate) struct Loaded {
    /// Shared with calls that are still reading, so an edit copies the map only if there are any.
    pub(crate) map: Arc<Map>,
    pub(crate) history: History,
    pub(crate) terrain: Arc<OnceLock<Terrain>>,
}

impl Loaded {
    fn new(map: Map, history: History, workspace: &Workspace) -> Self {
        let map = Arc::new(map.with_target(workspace.config.target));
        Self { map, history, terrain: Arc::default() }
    }
}

pub(crate) fn open_map(entry: &Entry, bytes: Vec<u8>) -> Result<Map> {
    Map::open(bytes).map_err(|error| {
        let error = Error::from(error);
        Error::new(error.kind(), format!("cannot open {:?}: {error}", entry.label()))
    })
}

/// The file that a draft belongs to. A kill can fall between saving over it and noting that in the draft, and a file
/// that is just what saving the draft gives is no change by somebody else.
fn file_of_draft(entry: &Entry, draft: &Map, noted: Fingerprint) -> Fingerprint {
    let is_own_save = |bytes: &Vec<u8>| {
        let saves =
            [false, true].into_iter().filter_map(|release| draft.to_bytes(&SaveOptions::new().release(release)).ok());
        Fingerprint::of(bytes) != noted && saves.map(|saved| saved.bytes).any(|saved| saved == *bytes)
    };
    entry.read(MAX_FILE_BYTES).ok().filter(is_own_save).map_or(noted, |bytes| Fingerprint::of(&bytes))
}

/// Whether the terrain analysis, which takes in the placed objects, has to be made again.
fn changes_terrain(patch: &Patch) -> bool {
    [Tag::DIM, Tag::ERA, Tag::MTXM, Tag::UNIT, Tag::THG2].into_iter().any(|tag| patch.touches(tag))
}

impl WorkingCopy {
    pub(crate) fn loaded(&mut self) -> &mut Loaded {
        self.loaded.as_mut().expect("a working copy is refreshed before it is used")
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.file.is_some() && self.position.in_file != Some(self.position.now)
    }

    fn status(&self, position: Position) -> Status {
        let settled = [position.in_file, position.saved].contains(&Some(position.now));
        Status { settled, file: self.file.unwrap_or_default() }
    }

    /// An estimate of the memory that eviction would free.
    pub(super) fn weight(&self) -> usize {
        self.loaded.as_ref().map_or(0, |loaded| loaded.map.memory_size() + loaded.history.bytes())
    }

    /// Brings the map into memory, and follows its file unless that would lose edits.
    pub(crate) fn refresh(&mut self, entry: &Entry, workspace: &Workspace) -> Result<()> {
        let check = entry.stamp().map(|stamp| (stamp, workspace.files.writes()));
        let in_memory_or_draft = self.loaded.is_some() || self.journal.is_some();
        if check.as_ref().ok() != self.checked.as_ref() || self.checked.is_none() || !in_memory_or_draft {
            let bytes = entry.read(MAX_FILE_BYTES);
            let same = bytes.as_ref().is_ok_and(|bytes| Some(Fingerprint::of(bytes)) == self.file);
            // A file that another program holds for a moment is looked at again next time.
            let check = check.ok().filter(|_| bytes.is_ok());
            if self.is_edited() || same && in_memory_or_draft {
                self.conflict = !same;
            } else {
                self.load(entry, bytes?, workspace)?;
            }
            self.checked = check;
        }
        if self.loaded.is_some() {
            return Ok(());
        }
        let replayed = self.journal.as_ref().and_then(|journal| journal.replay(entry).ok());
        match replayed.filter(|replayed| replayed.whole) {
            Some(Replayed { map, history, .. }) => self.loaded = Some(Loaded::new(map, history, workspace)),
            None if !self.is_edited() => self.load(entry, entry.read(MAX_FILE_BYTES)?, workspace)?,
            None => {
                let message = format!(
                    "the unsaved edits of {:?} were kept in a draft that has since been deleted or damaged; \
                     sc_reset_map starts again from the file",
                    entry.label()
                );
                return Err(Error::new(ErrorKind::Unreadable, message));
            }
        }
        Ok(())
    }

    /// Makes `bytes`, the map's file, the working copy. Edits and history are dropped.
    pub(crate) fn load(&mut self, entry: &Entry, bytes: Vec<u8>, workspace: &Workspace) -> Result<()> {
        let file = Fingerprint::of(&bytes);
        let loaded = Loaded::new(open_map(entry, bytes)?, History::default(), workspace);
        let changed = self.is_edited() || self.file.is_some_and(|known| known != file);
        if let Some(journal) = self.journal.take() {
            journal.remove(entry);
        }
        *self = Self {
            revision: self.revision + u64::from(changed),
            file: Some(file),
            waiting_drafts: if workspace.keeps_drafts() { workspace.drafts.count_unsaved(entry) } else { 0 },
            position: Position::LOADED,
            loaded: Some(loaded),
            ..Self::default()
        };
        Ok(())
    }

    /// Makes a change that was just applied to the map last, or takes it back.
    pub(crate) fn commit(&mut self, entry: &Entry, change: Change, workspace: &Workspace) -> Result<()> {
        let position = self.position.after(&change);
        if workspace.keeps_drafts()
            && let Err(error) = self.write_draft(entry, &change, self.status(position), workspace)
        {
            change.revert(Arc::make_mut(&mut self.loaded().map));
            self.loaded().terrain = Arc::default();
            let message = format!("{error}. The edit was not made, since it would not survive a restart");
            return Err(Error::new(error.kind(), message));
        }
        self.position = position;
        self.revision += 1;
        let loaded = self.loaded();
        if change.steps.iter().any(|step| changes_terrain(&step.patch)) {
            loaded.terrain = Arc::default();
        }
        loaded.history.record(change);
        Ok(())
    }

    fn write_draft(&mut self, entry: &Entry, change: &Change, status: Status, workspace: &Workspace) -> Result<()> {
        let refused = |error| io_error("write the draft of", entry.label(), &error);
        let unedited = self.status(self.position);
        let map = &self.loaded.as_ref().expect("a change is made to a loaded map").map;
        let journal = match &mut self.journal {
            Some(journal) => journal,
            none => none.insert(workspace.drafts.start(entry, map.source(), unedited).map_err(refused)?),
        };
        if !journal.append(entry, change, status).map_err(refused)? {
            workspace.drafts.rewrite(entry, journal, map, status).map_err(refused)?;
        }
        Ok(())
    }

    pub(crate) fn check_revision(&self, expected: Option<u64>) -> Result<()> {
        let Some(expected) = expected.filter(|expected| *expected != self.revision) else { return Ok(()) };
        let message = format!(
            "the map is at revision {}, not {expected}, so indices may have moved; \
             list again, and see whether this edit was already made",
            self.revision
        );
        Err(Error::new(ErrorKind::Conflict, message).at("expected_revision"))
    }

    /// Notes a save. `own_file` is what was written, if that replaced the map's own file. A release is not `whole`.
    pub(crate) fn mark_saved(&mut self, entry: &Entry, own_file: Option<&[u8]>, whole: bool) {
        let mark = whole.then_some(self.position.now);
        self.position.saved = mark.or(self.position.saved);
        // An unedited copy simply follows its file to the release.
        if let Some(bytes) = own_file.filter(|_| whole || self.is_edited()) {
            self.position.in_file = mark;
            (self.file, self.checked, self.conflict) = (Some(Fingerprint::of(bytes)), None, false);
        }
        let status = self.status(self.position);
        if let Some(journal) = &mut self.journal {
            journal.set_status(entry, status);
        }
    }

    /// Forgets the map, whose file was replaced on purpose. Unsaved edits become a draft.
    pub(crate) fn forget(&mut self, entry: &Entry, workspace: &Workspace) {
        match self.journal.take() {
            Some(journal) if journal.is_settled() => journal.remove(entry),
            Some(journal) => workspace.drafts.set_aside(entry, journal),
            None => {}
        }
        *self = Self { revision: self.revision + u64::from(self.file.is_some()), ..Self::default() };
    }

    /// Makes the `nth` draft the working copy, and any unsaved edits a draft. Says whether the draft was whole.
    pub(crate) fn restore(&mut self, entry: &Entry, nth: usize, workspace: &Workspace) -> Result<bool> {
        let (mut journal, Replayed { map, history, status, whole }) = workspace.drafts.claim(entry, nth)?;
        let file = file_of_draft(entry, &map, status.file);
        journal.set_status(entry, Status { settled: false, file });
        let revision = self.revision + 1;
        self.forget(entry, workspace);
        *self = Self {
            revision,
            file: Some(file),
            waiting_drafts: workspace.drafts.count_unsaved(entry),
            position: Position { now: 0, in_file: None, saved: None },
            journal: Some(journal),
            loaded: Some(Loaded::new(map, history, workspace)),
            ..Self::default()
        };
        self.refresh(entry, workspace).map(|()| whole)
    }

    /// Frees the map's memory, unless that holds the only copy of an edit.
    pub(super) fn evict(&mut self, entry: &Entry) {
        if !self.is_edited() || self.journal.as_ref().is_some_and(|journal| journal.is_intact(entry)) {
            self.loaded = None;
        }
    }

    /// Drops the map in memory, which a panic may have left half changed. The draft has every acknowledged edit.
    pub(super) fn distrust(&mut self) {
        self.loaded = None;
    }

    /// Removes a draft that holds nothing unsaved.
    pub(super) fn close(&mut self, entry: &Entry) {
        if let Some(journal) = self.journal.take_if(|journal| journal.is_settled()) {
            journal.remove(entry);
        }
    }
}
