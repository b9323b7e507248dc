//! Names that reach into a campaign's subfolder, such as `saga/hard/mission01.scx`.
//!
//! Such a file is an [`Entry`] of the maps folder itself, with a name of several parts. So its drafts and backups lie
//! with all others, and the same directory handle confines it.

use std::path::Path;

use star_edit_campaign::CAMPAIGN_FILE;

use super::{Entry, Folder, STATE_DIR, io_error, names};
use crate::{Error, Result};

impl Folder {
    /// The subfolder that `name` lies in and the file's own name, if the first part of `name` is a campaign's folder.
    pub(super) fn campaign_subfolder<'n>(&self, name: &'n str) -> Result<Option<(Self, &'n str)>> {
        let relative = Path::new(name).strip_prefix(&self.path).ok().and_then(Path::to_str).unwrap_or(name);
        let Some((path, file)) = relative.rsplit_once(['/', '\\']) else { return Ok(None) };
        let first = path.split(['/', '\\']).find(|part| *part != ".").unwrap_or_default();
        if !self.find_relative(first).is_ok_and(|entry| entry.is_campaign()) {
            return Ok(None);
        }
        if file == ".." || file.is_empty() {
            return Err(Error::invalid(format!("{name:?} names no file; use a name like \"{first}/mission01.scx\"")));
        }
        Ok(Some((self.find_relative(path)?.as_folder()?, file)))
    }

    /// An entry of a subfolder, as an entry of this folder. Any other is given back as it is.
    pub(crate) fn adopt(&self, entry: Entry) -> Entry {
        let path = entry.path();
        let Ok(relative) = path.strip_prefix(&self.path) else { return entry };
        let parts: Vec<String> = relative.iter().map(names::label).collect();
        Entry { folder: self.clone(), name: relative.into(), label: parts.join("/") }
    }

    /// The subfolder of that name in any letter case, made if need be.
    pub(crate) fn make_subfolder(&self, name: &str) -> Result<Self> {
        if let Ok(existing) = self.find_relative(name) {
            return existing.as_folder();
        }
        let entry = self.output(name)?;
        self.dir.create_dir_all(&entry.name).map_err(|error| entry.error("make the folder", &error))?;
        entry.as_folder()
    }

    /// The subfolders but the hidden ones, sorted by code point.
    pub(crate) fn subfolders(&self) -> Vec<Entry> {
        let mut folders: Vec<_> =
            self.entries().filter(|entry| !entry.label.starts_with('.') && entry.is_folder()).collect();
        super::sort_by_label(&mut folders);
        folders
    }

    /// As [`state`](Self::state), for files that are read and written whole.
    pub(crate) fn state_folder(&self, path: &str, create: bool) -> Result<Self> {
        self.state(path, create).map_err(|error| io_error("open", &format!("{STATE_DIR}/{path}"), &error))?;
        self.entry(Path::new(STATE_DIR).join(path)).as_folder()
    }
}

impl Entry {
    /// Whether this is a folder with a campaign in it.
    pub(crate) fn is_campaign(&self) -> bool {
        self.as_folder().is_ok_and(|folder| folder.find_relative(CAMPAIGN_FILE).is_ok())
    }

    pub(crate) fn remove(&self) -> Result<()> {
        self.folder.dir.remove_file(&self.name).map_err(|error| self.error("remove", &error))
    }
}
