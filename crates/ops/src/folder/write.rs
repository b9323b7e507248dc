//! Writing that leaves the old file or the new one, whole, whenever it is interrupted.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cap_std::fs::OpenOptions;

use super::dir::{is_in_use, patiently};
use super::{Entry, is_stale, lock, names, unique_name};
use crate::{Error, ErrorKind, Result};

const TEMPORARY_PREFIX: &str = ".star-edit-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A file that has taken its name.
#[derive(Debug)]
pub(crate) struct Written {
    /// Where the file that it replaced is kept.
    pub(crate) backup: Option<PathBuf>,
    is_new: bool,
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
    commit_all(&staged, overwrite, keep_backups)
}

/// Gives each file its name. If one cannot take it, those before it are put back as they were.
fn commit_all(staged: &[Staged<'_>], overwrite: bool, keep_backups: bool) -> Result<Vec<Written>> {
    let mut written = Vec::new();
    for (index, file) in staged.iter().enumerate() {
        let may_be_taken_back = index + 1 < staged.len();
        match file.commit(overwrite, keep_backups, may_be_taken_back) {
            Ok(done) => written.push(done),
            Err(error) => {
                for (earlier, done) in staged.iter().zip(&written) {
                    earlier.take_back(done);
                }
                return Err(error);
            }
        }
    }
    for (file, done) in staged.iter().zip(&written) {
        if done.backup.is_some() {
            file.target.prune_backups();
        }
    }
    Ok(written)
}

impl Entry {
    pub(crate) fn exists(&self) -> bool {
        self.folder.dir.symlink_metadata(&self.name).is_ok()
    }

    /// Says so if the file that was `asked` for has another name than that, through a dropped folder or an extension.
    pub(crate) fn renaming_note(&self, asked: &str) -> Option<String> {
        let file = names::last_component(asked);
        if self.drops_folder_of(asked) {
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
        match patiently(is_in_use, || self.folder.dir.open_with(&self.name, OpenOptions::new().write(true))) {
            Err(error) if is_in_use(&error) => Err(self.error("replace", &error)),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                Err(Error::new(ErrorKind::Io, format!("{:?} is write-protected; choose another name", self.label)))
            }
            _ => Ok(()),
        }
    }

    /// As [`check_writable`](Self::check_writable), for the file that a call `asked` for under that name.
    pub(crate) fn check_output(&self, asked: &str, overwrite: bool) -> Result<()> {
        // The advice to overwrite would hit another file than the caller has in mind.
        if self.drops_folder_of(asked) && self.exists() && !overwrite {
            let message = format!(
                "the folder in {asked:?} would be dropped, since maps are saved in the maps folder itself, and {:?} \
                 exists already there; choose another name",
                self.label
            );
            return Err(Error::new(ErrorKind::AlreadyExists, message));
        }
        self.check_writable(overwrite)
    }

    fn drops_folder_of(&self, asked: &str) -> bool {
        let has_folder = |name: &str| names::last_component(name) != name;
        has_folder(asked) && !has_folder(&self.label)
    }

    /// Fails if a file has appeared whose name differs only in case.
    fn check_no_twin(&self) -> Result<()> {
        self.folder.entry(self.parent()).as_folder()?.output(&names::label(&self.name)).map(drop)
    }

    /// The folder that the file lies in, from the entry's own. They differ for a file of a campaign.
    fn parent(&self) -> &Path {
        Path::new(&self.name).parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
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
    /// The name under which the replaced file is kept until all files of the write have theirs.
    replaced: String,
}

impl<'a> Staged<'a> {
    fn new(target: &'a Entry, bytes: &[u8]) -> Result<Self> {
        let temporary_name = || format!("{TEMPORARY_PREFIX}{}{TEMPORARY_SUFFIX}", unique_name());
        let staged = Self { target, temporary: temporary_name(), replaced: temporary_name() };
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

    fn commit(&self, overwrite: bool, keep_backup: bool, may_be_taken_back: bool) -> Result<Written> {
        let target = self.target;
        let dir = &target.folder.dir;
        let refused = |error| target.error("write", &error);
        // Servers that share a maps folder take turns here. Otherwise two could keep the same old file as a backup,
        // and one's new file would be lost, or they could take two names that are one on Windows.
        let mut _turn = None;
        if keep_backup {
            _turn = Some(target.folder.state("", true).and_then(|state| lock(&state, "lock")).map_err(refused)?);
            if !target.exists() {
                target.check_no_twin()?;
            }
        }
        // Unlike a rename, a link fails if another process took the name meanwhile. Not every file system has links.
        let written = if dir.hard_link(&self.temporary, &target.name).is_ok() {
            Written { backup: None, is_new: true }
        } else if target.exists() && !overwrite {
            return Err(target.taken());
        } else {
            self.replace(keep_backup, may_be_taken_back).map_err(refused)?
        };
        // Makes the new name outlast a power cut. Windows cannot open a directory this way.
        _ = dir.open(target.parent()).and_then(|dir| dir.sync_all());
        Ok(written)
    }

    fn replace(&self, keep_backup: bool, may_be_taken_back: bool) -> io::Result<Written> {
        let target = self.target;
        let dir = &target.folder.dir;
        let is_new = !target.exists();
        if may_be_taken_back && !is_new {
            dir.duplicate(&target.name, Path::new(&self.replaced))?;
        }
        let backup = if keep_backup && !is_new { Some(target.back_up()?) } else { None };
        if let Err(error) = dir.rename(&self.temporary, &target.name) {
            if let Some(backup) = backup {
                _ = dir.remove_file(backup);
            }
            return Err(error);
        }
        Ok(Written { backup: backup.map(|backup| target.folder.path.join(backup)), is_new })
    }

    /// Undoes [`commit`](Self::commit) as far as the system allows. The backup stays if the old file cannot return.
    fn take_back(&self, written: &Written) {
        let folder = &self.target.folder;
        if written.is_new {
            _ = folder.dir.remove_file(&self.target.name);
        } else if folder.dir.rename(&self.replaced, &self.target.name).is_ok()
            && let Some(backup) = written.backup.as_ref().and_then(|backup| backup.strip_prefix(&folder.path).ok())
        {
            _ = folder.dir.remove_file(backup);
        }
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        _ = self.target.folder.dir.remove_file(&self.temporary);
        _ = self.target.folder.dir.remove_file(&self.replaced);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::Folder;
    use super::*;

    #[test]
    fn a_file_that_cannot_take_its_name_puts_back_those_before_it() {
        for keep_backups in [false, true] {
            let temporary = tempfile::tempdir().unwrap();
            fs::write(temporary.path().join("old.scx"), "old").unwrap();
            let folder = Folder::open(temporary.path()).unwrap();
            let entries = ["old.scx", "new.scx", "held.scx"].map(|name| folder.entry(name));
            let staged = entries.each_ref().map(|entry| Staged::new(entry, b"built").unwrap());
            fs::create_dir(temporary.path().join("held.scx")).unwrap();

            let error = commit_all(&staged, true, keep_backups).unwrap_err();
            drop(staged);
            assert!(error.to_string().contains("held.scx"), "{error}");
            let files = folder.files(|_| true);
            assert_eq!(files.iter().map(Entry::label).collect::<Vec<_>>(), ["old.scx"]);
            assert_eq!(files[0].read(100).unwrap(), b"old");
            assert!(files[0].backup(1).is_err());
        }
    }

    #[test]
    fn of_two_names_that_differ_in_case_the_later_is_refused() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = Folder::open(temporary.path()).unwrap();
        let first = folder.output("case.scx").unwrap();
        let second = folder.output("CASE.scx").unwrap();
        write_all(&[(first, b"first")], false, true).unwrap();
        let refusal = write_all(&[(second, b"second")], false, true).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::AlreadyExists);
    }
}
