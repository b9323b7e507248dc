//! Writing that leaves the old file or the new one, whole, whenever it is interrupted.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cap_std::fs::OpenOptions;

use super::{Entry, is_stale, lock, names, unique_name};
use crate::{Error, ErrorKind, Result};

const TEMPORARY_PREFIX: &str = ".star-edit-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A file that has taken its name.
#[derive(Debug)]
pub(crate) struct Written {
    /// Where the file that it replaced is kept.
    pub(crate) backup: Option<PathBuf>,
}

impl Written {
    /// The path of the backup, as results show it.
    pub(crate) fn backup_path(&self) -> Option<String> {
        self.backup.as_ref().map(|path| path.to_string_lossy().into_owned())
    }
}

/// Writes and checks every file before the first takes its name, so that a full disk changes none of them.
pub(crate) fn write_all(files: &[(Entry, &[u8])], overwrite: bool, keep_backups: bool) -> Result<Vec<Written>> {
    files.iter().try_for_each(|(entry, _)| entry.check_writable(overwrite))?;
    if let Some((entry, _)) = files.first() {
        sweep(entry);
    }
    let staged = files.iter().map(|(entry, bytes)| Staged::new(entry, bytes)).collect::<Result<Vec<_>>>()?;
    staged.iter().map(|staged| staged.commit(overwrite, keep_backups)).collect()
}

impl Entry {
    pub(crate) fn exists(&self) -> bool {
        self.folder.dir.symlink_metadata(&self.name).is_ok()
    }

    /// Says so if the file that was `asked` for has another name than that, through a dropped folder or an extension.
    pub(crate) fn renaming_note(&self, asked: &str) -> Option<String> {
        let file = names::last_component(asked);
        if file != asked && !self.label.contains(['/', '\\']) {
            let label = &self.label;
            return Some(format!(
                "The folder in {asked:?} was dropped: the map is {label:?}, in the maps folder itself."
            ));
        }
        let has_other_extension = Path::new(file).extension().is_some() && file != names::last_component(&self.label);
        has_other_extension.then(|| format!("The file is a map, so it was named {:?}.", self.label))
    }

    /// Fails if what has this name may not be replaced.
    pub(crate) fn check_writable(&self, overwrite: bool) -> Result<()> {
        if !self.exists() {
            return Ok(());
        }
        self.stamp()?;
        if !overwrite {
            return Err(self.taken());
        }
        // A rename would replace a file that we may not write to, so ask the system.
        let opened = self.folder.dir.open_with(&self.name, OpenOptions::new().write(true));
        if opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied) {
            return Err(Error::new(ErrorKind::Io, format!("{:?} is write-protected; choose another name", self.label)));
        }
        Ok(())
    }

    fn taken(&self) -> Error {
        let message = format!("{:?} exists already; choose another name, or set overwrite to true", self.label);
        Error::new(ErrorKind::AlreadyExists, message)
    }
}

/// Removes the temporary files that killed processes left beside `entry`.
fn sweep(entry: &Entry) {
    for other in entry.folder.entries() {
        let ours = other.label.starts_with(TEMPORARY_PREFIX) && other.label.ends_with(TEMPORARY_SUFFIX);
        if ours && is_stale(&entry.folder.dir, &other.name) {
            _ = entry.folder.dir.remove_file(&other.name);
        }
    }
}

/// A whole file under a temporary name, which goes when this is dropped.
struct Staged<'a> {
    target: &'a Entry,
    temporary: String,
}

impl<'a> Staged<'a> {
    fn new(target: &'a Entry, bytes: &[u8]) -> Result<Self> {
        let staged = Self { target, temporary: format!("{TEMPORARY_PREFIX}{}{TEMPORARY_SUFFIX}", unique_name()) };
        staged.fill(bytes).map_err(|error| target.error("write", &error))?;
        Ok(staged)
    }

    fn fill(&self, bytes: &[u8]) -> io::Result<()> {
        let dir = &self.target.folder.dir;
        let mut file = dir.open_with(&self.temporary, OpenOptions::new().write(true).create_new(true))?;
        if let Ok(old) = dir.metadata(&self.target.name) {
            _ = file.set_permissions(old.permissions());
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        if dir.read(&self.temporary)? != bytes {
            return Err(io::Error::other("the disk gave back other bytes than were written"));
        }
        Ok(())
    }

    fn commit(&self, overwrite: bool, keep_backup: bool) -> Result<Written> {
        let (target, dir) = (self.target, &self.target.folder.dir);
        // Unlike a rename, a link fails if another process took the name meanwhile. Not every file system has links.
        let written = if dir.hard_link(&self.temporary, dir, &target.name).is_ok() {
            Written { backup: None }
        } else if target.exists() && !overwrite {
            return Err(target.taken());
        } else {
            self.replace(keep_backup).map_err(|error| target.error("write", &error))?
        };
        // Makes the new name outlast a power cut. Windows cannot open a directory this way.
        _ = dir.open(".").and_then(|dir| dir.sync_all());
        Ok(written)
    }

    fn replace(&self, keep_backup: bool) -> io::Result<Written> {
        let (target, dir) = (self.target, &self.target.folder.dir);
        let (_lock, backup) = if keep_backup && target.exists() {
            // Otherwise two processes could keep the same old file, and one's new file would be lost.
            (Some(lock(&target.folder.state("", true)?, "lock")?), Some(target.back_up()?))
        } else {
            (None, None)
        };
        let renamed = dir.rename(&self.temporary, dir, &target.name);
        match (&renamed, &backup) {
            (Ok(()), Some(_)) => target.prune_backups(),
            (Err(_), Some(backup)) => _ = dir.remove_file(backup),
            (_, None) => {}
        }
        renamed.map(|()| Written { backup: backup.map(|backup| target.folder.path.join(backup)) })
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        _ = self.target.folder.dir.remove_file(&self.temporary);
    }
}
