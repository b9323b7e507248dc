//! The files that saves replaced: `.star-edit/backups/<name>/<number>.bak`.

use std::io;
use std::path::{Path, PathBuf};

use super::{Entry, STATE_DIR};
use crate::{Error, Result};

/// How many replaced versions of a file are kept: the very first, and the latest others.
pub const MAX_BACKUPS: usize = 6;

pub(super) const BACKUPS: &str = "backups";

impl Entry {
    /// Oldest first.
    fn backup_numbers(&self) -> Vec<u64> {
        let names = self.state(BACKUPS, false).and_then(|dir| dir.names()).unwrap_or_default();
        let mut numbers: Vec<u64> =
            names.iter().filter_map(|name| name.to_str()?.strip_suffix(".bak")?.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    }

    /// Relative to the folder.
    fn backup_path(&self, number: u64) -> PathBuf {
        Path::new(STATE_DIR).join(BACKUPS).join(&self.name).join(format!("{number}.bak"))
    }

    /// Keeps the file as it is now. The caller holds the folder's lock.
    pub(super) fn back_up(&self) -> io::Result<PathBuf> {
        self.state(BACKUPS, true)?;
        let backup = self.backup_path(self.backup_numbers().last().map_or(1, |last| last.saturating_add(1)));
        self.folder.dir.duplicate(&self.name, &backup)?;
        Ok(backup)
    }

    pub(super) fn prune_backups(&self) {
        let numbers = self.backup_numbers();
        for number in numbers.iter().skip(1).take(numbers.len().saturating_sub(MAX_BACKUPS)) {
            _ = self.folder.dir.remove_file(self.backup_path(*number));
        }
    }

    /// The `nth` latest version that was replaced, counting from 1.
    pub(crate) fn backup(&self, nth: usize) -> Result<Self> {
        let numbers = self.backup_numbers();
        match numbers.iter().rev().nth(nth.saturating_sub(1)) {
            Some(number) => Ok(self.folder.entry(self.backup_path(*number))),
            None if numbers.is_empty() => Err(Error::not_found(format!("no save has replaced {:?}", self.label))),
            None => Err(Error::not_found(format!("{:?} has only {} earlier versions", self.label, numbers.len()))),
        }
    }
}
