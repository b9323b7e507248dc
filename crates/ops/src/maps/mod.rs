//! The working copies of a workspace, each behind its own lock.

mod copy;
mod history;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use self::copy::{Loaded, WorkingCopy, open_map};
pub(crate) use self::history::{Change, ChangeKind, History, Step};
pub use self::history::{MAX_UNDO_BYTES, MAX_UNDO_STEPS};
use crate::folder::{Entry, Files};
use crate::{Result, Workspace};

/// How many maps stay in memory. The others are read again, with their edits, when a call names them.
pub const MAX_LOADED_MAPS: usize = 4;

/// Roughly how many bytes the maps in memory may take, the one in use aside.
pub const MAX_LOADED_BYTES: usize = 64 << 20;

#[derive(Debug)]
struct Slot {
    /// A name by which [`Files::assume`] finds the file.
    name: String,
    copy: Mutex<WorkingCopy>,
}

impl Slot {
    fn lock(&self) -> MutexGuard<'_, WorkingCopy> {
        self.copy.lock().unwrap_or_else(|poisoned| {
            self.copy.clear_poison();
            let mut copy = poisoned.into_inner();
            copy.distrust();
            copy
        })
    }
}

#[derive(Debug, Default)]
struct Table {
    slots: BTreeMap<PathBuf, Arc<Slot>>,
    /// The maps in memory with their weights, the last used last.
    loaded: Vec<(Arc<Slot>, usize)>,
}

/// No thread waits for a map's lock while it holds the table's or another map's.
#[derive(Debug, Default)]
pub(crate) struct Maps(Mutex<Table>);

impl Maps {
    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that `slot` was used, and evicts the maps that have been idle longest.
    fn touch(&self, slot: &Arc<Slot>, weight: usize, files: &Files) {
        let mut table = self.table();
        table.loaded.retain(|(other, _)| !Arc::ptr_eq(other, slot));
        let mut idle = Vec::new();
        while table.loaded.len() >= MAX_LOADED_MAPS
            || table.loaded.iter().map(|(_, weight)| weight).sum::<usize>() > MAX_LOADED_BYTES
        {
            idle.push(table.loaded.remove(0).0);
        }
        table.loaded.push((Arc::clone(slot), weight));
        drop(table);
        for slot in idle {
            // A map that is in use puts itself back on the list.
            if let (Ok(mut copy), Ok(entry)) = (slot.copy.try_lock(), files.assume(&slot.name)) {
                copy.evict(&entry);
            }
        }
    }

    pub(crate) fn close(&self, files: &Files) {
        for slot in self.table().slots.values() {
            if let Ok(entry) = files.assume(&slot.name) {
                slot.lock().close(&entry);
            }
        }
    }
}

impl Workspace {
    /// The file of a map that exists or has a working copy.
    pub(crate) fn find_map(&self, name: &str) -> Result<Entry> {
        let known = self.files.assume(name).ok().filter(|entry| self.maps.table().slots.contains_key(&entry.path()));
        known.map_or_else(|| self.files.find(name), Ok)
    }

    /// Runs `work` while no other call uses the map. The copy is as it was left: not refreshed, and perhaps empty.
    pub(crate) fn lock_map<T>(&self, entry: &Entry, work: impl FnOnce(&mut WorkingCopy) -> Result<T>) -> Result<T> {
        let new_slot = || Arc::new(Slot { name: entry.label().to_owned(), copy: Mutex::default() });
        let slot = Arc::clone(self.maps.table().slots.entry(entry.path()).or_insert_with(new_slot));
        let mut copy = slot.lock();
        let result = work(&mut copy);
        let weight = copy.weight();
        drop(copy);
        self.maps.touch(&slot, weight, &self.files);
        result
    }
}
