//! Unsaved edits on disk: `.star-edit/drafts/<map>/<unique>@<owner>.draft`.
//!
//! A workspace owns the drafts that bear its name for as long as it holds the lock on `.star-edit/owners/<owner>`.
//! The system releases that lock however the process ends. Its drafts are then *orphans*, which any workspace may
//! claim by renaming them. Nobody touches a draft that has a living owner.

mod format;
mod journal;

use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use cap_std::fs::OpenOptions;
use star_edit_map::{Map, Patch};

use self::format::{BadHeader, HEADER_BYTES, Reader};
pub(crate) use self::format::{Fingerprint, Status};
pub(crate) use self::journal::{Journal, Replayed};
use crate::folder::{Dir, Entry, Folder, io_error, is_stale, lock, unique_name};
use crate::{Error, ErrorKind, Result};

/// How many drafts of one map are kept from earlier runs. Beyond that the oldest go.
pub const MAX_DRAFTS: usize = 5;

/// How many bytes of history a draft gathers before it is rewritten without. A larger draft may double.
pub const MAX_DRAFT_GROWTH: usize = 32 << 20;

pub(crate) const DRAFTS: &str = "drafts";
const OWNERS: &str = "owners";
const NOBODY: &str = "nobody";

/// A workspace's dealings with drafts.
#[derive(Debug)]
pub(crate) struct Drafts {
    owner: String,
    lock: Mutex<Option<File>>,
}

/// A draft whose workspace has ended or let go of it.
struct Orphan {
    name: String,
    status: Result<Status, BadHeader>,
}

impl Orphan {
    fn is_unsaved(&self) -> bool {
        self.status.is_ok_and(|status| !status.settled)
    }
}

impl Drafts {
    pub(crate) fn new() -> Self {
        Self { owner: unique_name(), lock: Mutex::new(None) }
    }

    /// A name for a draft that others will know to be in use.
    fn own_name(&self, folder: &Folder) -> io::Result<String> {
        let mut held = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let owners = folder.state(OWNERS, true)?;
        if held.is_none() || !owners.exists(&self.owner) {
            *held = Some(lock(&owners, &self.owner)?);
            for ended in names_in(&owners).filter(|owner| is_stale(&owners, owner) && !self.is_alive(folder, owner)) {
                _ = owners.remove_file(ended);
            }
        }
        Ok(draft_name(&self.owner))
    }

    fn is_alive(&self, folder: &Folder, owner: &str) -> bool {
        let probe = || folder.state(OWNERS, false)?.open(owner).map(|file| file.into_std().try_lock_shared());
        owner == self.owner || matches!(probe(), Ok(Err(TryLockError::WouldBlock)))
    }

    /// Gives up ownership of all drafts.
    pub(crate) fn close(&mut self, folder: &Folder) {
        if self.lock.get_mut().unwrap_or_else(PoisonError::into_inner).take().is_some() {
            _ = folder.state(OWNERS, false).and_then(|owners| owners.remove_file(&self.owner));
        }
    }

    /// The map's orphans: the unsaved ones first, and among those the newest.
    fn orphans(&self, entry: &Entry) -> Option<(Dir, Vec<Orphan>)> {
        let dir = entry.state(DRAFTS, false).ok()?;
        let owner = |name: &str| Some(name.split_once('@')?.1.split('.').next()?.to_owned());
        let ownerless = |name: &String| owner(name).is_some_and(|owner| !self.is_alive(entry.folder(), &owner));
        let read = |name: String| {
            let mut header = [0; HEADER_BYTES];
            let finished = name.ends_with(".draft");
            let sound = finished && dir.open(&name).and_then(|mut file| file.read_exact(&mut header)).is_ok();
            Orphan { status: if sound { Reader(&header).header() } else { Err(BadHeader::Damaged) }, name }
        };
        let mut orphans: Vec<_> = names_in(&dir).filter(|name| dir.is_file(name)).filter(ownerless).map(read).collect();
        let rank = |orphan: &Orphan| (orphan.is_unsaved(), orphan.status.is_ok(), orphan.name.clone());
        orphans.sort_by_key(|orphan| std::cmp::Reverse(rank(orphan)));
        Some((dir, orphans))
    }

    /// How many drafts of the map hold edits that were never saved.
    pub(crate) fn count_unsaved(&self, entry: &Entry) -> usize {
        self.orphans(entry).map_or(0, |(_, orphans)| orphans.iter().filter(|orphan| orphan.is_unsaved()).count())
    }

    /// Stops offering the map's orphans. They can still be restored.
    pub(crate) fn settle_orphans(&self, entry: &Entry) {
        let Some((dir, orphans)) = self.orphans(entry) else { return };
        for orphan in orphans.iter().filter(|orphan| orphan.is_unsaved()) {
            settle(&dir, orphan);
        }
    }

    /// Starts a draft from `source`, the file of an unedited map.
    pub(crate) fn start(&self, entry: &Entry, source: &[u8], status: Status) -> io::Result<Journal> {
        let journal = Journal::create(entry, self.own_name(entry.folder())?, source, &Patch::default(), status)?;
        self.prune(entry);
        Ok(journal)
    }

    /// Starts a draft again from `map` as it is.
    pub(crate) fn rewrite(&self, entry: &Entry, journal: &mut Journal, map: &Map, status: Status) -> io::Result<()> {
        // The lock may have been deleted along with the draft.
        self.own_name(entry.folder())?;
        *journal = Journal::create(entry, journal.name.clone(), map.source(), &map.patch_since_opened(), status)?;
        Ok(())
    }

    fn prune(&self, entry: &Entry) {
        let Some((dir, orphans)) = self.orphans(entry) else { return };
        // What another version wrote is not ours to judge.
        let ours = orphans.iter().filter(|orphan| !matches!(orphan.status, Err(BadHeader::OtherVersion(_))));
        for (rank, orphan) in ours.enumerate() {
            if rank >= MAX_DRAFTS || orphan.status.is_err() {
                _ = dir.remove_file(&orphan.name);
            }
        }
    }

    /// Makes a draft of ours the newest orphan.
    pub(crate) fn set_aside(&self, entry: &Entry, journal: Journal) {
        _ = entry.state(DRAFTS, false).and_then(|dir| dir.rename(&journal.name, draft_name(NOBODY)));
        self.prune(entry);
    }

    /// Takes over the map's `nth` orphan, counting from 1.
    pub(crate) fn claim(&self, entry: &Entry, nth: usize) -> Result<(Journal, Replayed)> {
        let map = entry.label();
        let found = self.orphans(entry).filter(|(_, orphans)| !orphans.is_empty());
        let (dir, orphans) =
            found.ok_or_else(|| Error::not_found(format!("there is no draft of {map:?} to restore")))?;
        let Some(orphan) = orphans.get(nth.saturating_sub(1)) else {
            return Err(Error::not_found(format!("there are only {} drafts of {map:?}", orphans.len())).at("steps"));
        };
        let (mut journal, replayed) = Journal::read(&dir, orphan.name.clone()).map_err(|cause| {
            settle(&dir, orphan);
            let message = format!("the draft of {map:?} cannot be restored: {cause}. The map itself is unharmed");
            Error::new(ErrorKind::Unreadable, message)
        })?;
        // Of two workspaces that got this far, one rename succeeds.
        let renamed = self.own_name(entry.folder()).and_then(|name| dir.rename(&orphan.name, &name).map(|()| name));
        journal.name = renamed.map_err(|error| io_error("take over the draft of", map, &error))?;
        Ok((journal, replayed))
    }
}

fn draft_name(owner: &str) -> String {
    format!("{}@{owner}.draft", unique_name())
}

fn names_in(dir: &Dir) -> impl Iterator<Item = String> {
    dir.names().into_iter().flatten().filter_map(|name| name.into_string().ok())
}

fn settle(dir: &Dir, orphan: &Orphan) {
    if let (Ok(status), Ok(mut file)) = (orphan.status, dir.open_with(&orphan.name, OpenOptions::new().write(true))) {
        _ = journal::write_status(&mut file, Status { settled: true, ..status });
    }
}
