//! From the file names in a call to files: in the maps folder, or anywhere if names are paths.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::{Entry, Folder, MAX_FILE_BYTES, Written, io_error, names, write_all};
use crate::{Config, Error, ErrorKind, Result};

/// The files that a workspace may reach.
#[derive(Debug)]
pub(crate) struct Files {
    config: Config,
    /// Paths that are not Unicode, by the text that stands for them.
    aliases: Mutex<BTreeMap<String, PathBuf>>,
    writes: AtomicU64,
}

impl Files {
    pub(crate) fn new(config: Config) -> Self {
        Self { config, aliases: Mutex::default(), writes: AtomicU64::new(0) }
    }

    pub(crate) fn names_are_paths(&self) -> bool {
        self.config.maps_dir.is_none()
    }

    /// The maps folder as results show it.
    pub(crate) fn maps_dir(&self) -> &Path {
        self.config.maps_dir.as_deref().unwrap_or(Path::new("."))
    }

    pub(crate) fn templates_dir(&self) -> &Path {
        self.config.templates_dir.as_deref().unwrap_or(Path::new("templates"))
    }

    /// Opened anew for each call, since the user may make or replace it while we run.
    pub(crate) fn maps(&self) -> Result<Folder> {
        Folder::open(self.maps_dir())
    }

    pub(crate) fn templates(&self) -> Result<Folder> {
        Folder::open(self.templates_dir())
    }

    pub(crate) fn name_of(&self, path: &Path) -> String {
        let name = names::label(path.as_os_str());
        if path.to_str().is_none() {
            self.aliases.lock().unwrap_or_else(PoisonError::into_inner).insert(name.clone(), path.to_owned());
        }
        name
    }

    fn at_path(&self, name: &str) -> Result<Entry> {
        let alias = self.aliases.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned();
        entry_at(&alias.unwrap_or_else(|| name.into()))
    }

    /// The file or subfolder that a call names.
    pub(crate) fn find(&self, name: &str) -> Result<Entry> {
        self.locate(name, Folder::find)
    }

    /// Has `look` deal with the name in the maps folder, or in the campaign's subfolder that the name leads to.
    fn locate(&self, name: &str, look: impl FnOnce(&Folder, &str) -> Result<Entry>) -> Result<Entry> {
        if self.names_are_paths() {
            return self.at_path(name);
        }
        let maps = self.maps()?;
        match maps.campaign_subfolder(name)? {
            Some((subfolder, file)) => Ok(maps.adopt(look(&subfolder, file)?)),
            None => look(&maps, name),
        }
    }

    /// Where `name` would be, without the cost of looking. Only for a name that [`find`](Self::find) once found.
    pub(crate) fn assume(&self, name: &str) -> Result<Entry> {
        self.locate(name, |folder, name| {
            let plain = || folder.entry(names::last_component(name));
            Ok(if name.contains(['\\', '%']) { folder.find(name).unwrap_or_else(|_| plain()) } else { plain() })
        })
    }

    /// The bytes of the file that a call names, such as a sound.
    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.find(name)?.read(MAX_FILE_BYTES)
    }

    /// The place for a file that a call asks for.
    pub(crate) fn output(&self, name: &str) -> Result<Entry> {
        self.locate(name, Folder::output)
    }

    /// The same for a map, which gets `extension` unless it has a map's.
    pub(crate) fn map_output(&self, name: &str, extension: &str) -> Result<Entry> {
        if names::last_component(name).trim().is_empty() {
            return Err(Error::invalid("the name is empty; use one like \"mission01.scx\""));
        }
        if self.names_are_paths() || names::map_extension(name).is_some() {
            self.output(name)
        } else {
            self.output(&format!("{name}.{extension}"))
        }
    }

    /// Writes every file whole, or none if there is no room. In a maps folder, replaced files are kept.
    pub(crate) fn write_all(&self, files: &[(Entry, &[u8])], overwrite: bool) -> Result<Vec<Written>> {
        if self.config.read_only {
            return Err(Error::new(ErrorKind::ReadOnly, "Star-Edit was started read-only, so it writes no file"));
        }
        let written = write_all(files, overwrite, !self.names_are_paths());
        self.writes.fetch_add(1, Ordering::Release);
        written
    }

    pub(crate) fn write(&self, entry: &Entry, bytes: &[u8], overwrite: bool) -> Result<Written> {
        Ok(self.write_all(&[(entry.clone(), bytes)], overwrite)?.remove(0))
    }

    /// Rises with each write of ours, which a file's date may be too coarse to show.
    pub(crate) fn writes(&self) -> u64 {
        self.writes.load(Ordering::Acquire)
    }
}

/// Follows links, as any command does with a path that its user typed.
pub(super) fn entry_at(path: &Path) -> Result<Entry> {
    let label = names::label(path.as_os_str());
    // Windows' own canonical paths begin with `\\?\`, which would show in messages.
    let real = dunce::canonicalize(path).or_else(|missing| {
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return Err(missing) };
        Ok(dunce::canonicalize(Path::new(".").join(parent))?.join(name))
    });
    let real = real.map_err(|error| io_error("open", &label, &error))?;
    let folder = Folder::open(real.parent().unwrap_or(&real))?;
    Ok(Entry { folder, name: real.file_name().unwrap_or(".".as_ref()).to_owned(), label })
}

/// Reads a file of at most [`MAX_FILE_BYTES`].
///
/// # Errors
/// If it is missing, larger, or not a plain file. The message names the path.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    entry_at(path)?.read(MAX_FILE_BYTES)
}

/// Writes a file so that an interruption leaves the old one or the new one, whole.
///
/// # Errors
/// If the system refuses, or the file exists and `overwrite` is false. The message names the path.
pub fn write_file(path: &Path, bytes: &[u8], overwrite: bool) -> Result<()> {
    write_all(&[(entry_at(path)?, bytes)], overwrite, false).map(drop)
}
