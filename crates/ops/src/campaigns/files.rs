//! The files that a campaign may name.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, PoisonError};

use star_edit_campaign::{CAMPAIGN_FILE, Recording};
use star_edit_chk::text::CodePage;
use star_edit_map::Map;

use crate::folder::{Entry, Folder, MAX_FILE_BYTES, names};
use crate::maps::open_map;
use crate::{Error, ErrorKind, Result, Workspace};

/// The files beside a campaign; then, for maps, the maps folder and the templates.
pub(crate) struct CampaignFiles<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) folder: Folder,
    pub(crate) code_page: Option<CodePage>,
    /// By speaker and words.
    pub(super) recordings: BTreeMap<(String, String), (Entry, u32)>,
    /// The base maps that were read, which must never be written.
    bases: Mutex<Vec<Entry>>,
}

impl<'a> CampaignFiles<'a> {
    pub(crate) fn new(workspace: &'a Workspace, folder: Folder) -> Self {
        let code_page = workspace.config.encoding;
        Self { workspace, folder, code_page, recordings: BTreeMap::new(), bases: Mutex::default() }
    }

    /// For the campaign file or folder of that name. Gives the name of its file too.
    pub(crate) fn of(workspace: &'a Workspace, name: &str) -> Result<(Self, String)> {
        let files = &workspace.files;
        let named = if files.names_are_paths() { files.find(name) } else { files.maps()?.find_relative(name) }?;
        let entry = if named.is_folder() { named.as_folder()?.find_relative(CAMPAIGN_FILE)? } else { named };
        // A campaign that is not there is the caller's mistake, not a fault at some line.
        entry.stamp()?;
        let file = entry.path().file_name().map(names::label).unwrap_or_default();
        Ok((Self::new(workspace, entry.folder().clone()), file))
    }

    fn find(&self, name: &str) -> Result<Entry> {
        let missing = match self.folder.find_relative(name) {
            Ok(entry) => return Ok(entry),
            Err(missing) => missing,
        };
        let files = &self.workspace.files;
        // Only at a terminal may a campaign name any path.
        let elsewhere = if files.names_are_paths() {
            files.find(&files.name_of(&self.folder.path().join(name.replace('\\', "/"))))
        } else {
            files.maps()?.find_relative(name)
        };
        elsewhere.ok().filter(Entry::exists).ok_or(missing)
    }

    fn find_map(&self, name: &str) -> Result<Entry> {
        let missing = match self.find(name) {
            Ok(entry) => return Ok(entry),
            Err(missing) => missing,
        };
        let with_extension = ["scx", "scm"].iter().find_map(|extension| self.find(&format!("{name}.{extension}")).ok());
        with_extension.or_else(|| self.workspace.files.templates().ok()?.find_relative(name).ok()).ok_or(missing)
    }

    pub(super) fn open_base(&self, entry: &Entry) -> Result<Map> {
        self.bases.lock().unwrap_or_else(PoisonError::into_inner).push(entry.clone());
        let files = &self.workspace.files;
        // A map that the tools can reach is taken with its unsaved edits, as they all see it.
        if !files.names_are_paths() {
            let name = files.maps()?.adopt(entry.clone()).label().to_owned();
            if files.find(&name).is_ok_and(|own| own.is_same_file(entry)) {
                return Ok(Map::clone(&*self.workspace.map(&name)?));
            }
        }
        open_map(entry, entry.read(MAX_FILE_BYTES)?)
    }

    pub(super) fn is_base(&self, entry: &Entry) -> bool {
        self.bases.lock().unwrap_or_else(PoisonError::into_inner).iter().any(|base| base.is_same_file(entry))
    }
}

fn as_io_error(error: Error) -> io::Error {
    let kind = if error.kind() == ErrorKind::NotFound { io::ErrorKind::NotFound } else { io::ErrorKind::Other };
    io::Error::new(kind, error)
}

impl star_edit_campaign::Files for CampaignFiles<'_> {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.find(name).and_then(|entry| entry.read(MAX_FILE_BYTES)).map_err(as_io_error)
    }

    fn open_map(&self, name: &str) -> io::Result<Map> {
        let entry = self.find_map(name).map_err(as_io_error)?;
        self.open_base(&entry).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }

    fn code_page(&self) -> Option<CodePage> {
        self.code_page
    }

    fn recording(&self, speaker: &str, words: &str) -> io::Result<Option<Recording>> {
        let Some((entry, pitch)) = self.recordings.get(&(speaker.to_owned(), words.to_owned())) else {
            return Ok(None);
        };
        let bytes = entry.read(MAX_FILE_BYTES).map_err(as_io_error)?;
        Ok(Some(Recording::new(bytes).with_pitch(*pitch)))
    }
}
