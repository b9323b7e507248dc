//! Where a campaign's files come from.

use std::collections::BTreeMap;
use std::io;

use star_edit_chk::text::CodePage;
use star_edit_map::Map;

use crate::Recording;
use crate::diagnostic::Fault;

/// Supplies the files that a campaign names. This crate never opens one itself.
///
/// Names are as the author wrote them, relative to the campaign file. An error's text is shown to the author.
pub trait Files: Sync {
    /// A mission file, a file of triggers, or a sound.
    ///
    /// # Errors
    /// If it is missing or cannot be read.
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;

    /// A base map. Override this to look in more places, such as a folder of templates.
    ///
    /// # Errors
    /// As [`read`](Self::read), or [`InvalidData`](io::ErrorKind::InvalidData) if the file is no map. After any other
    /// error, a name that is also a layout's means that layout.
    fn open_map(&self, name: &str) -> io::Result<Map> {
        Map::open(self.read(name)?)
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, format!("{name:?}: {error}")))
    }

    /// What text files that are not Unicode are written in. Otherwise it is guessed, with a warning.
    fn code_page(&self) -> Option<CodePage> {
        None
    }

    /// The sound of a [`SpokenLine`](crate::SpokenLine) with this speaker and these words. Otherwise the line is silent.
    ///
    /// # Errors
    /// If there is one, but it cannot be read.
    fn recording(&self, _speaker: &str, _words: &str) -> io::Result<Option<Recording>> {
        Ok(None)
    }
}

/// Files in memory, found in any letter case.
impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let alike = || self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, bytes)| bytes);
        let missing = || io::Error::new(io::ErrorKind::NotFound, format!("there is no file {name:?}"));
        self.get(name).or_else(alike).cloned().ok_or_else(missing)
    }
}

/// For a campaign that needs no other file.
impl Files for () {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        BTreeMap::new().read(name)
    }
}

/// Explains why a file was not found whose name looks right: TOML reads `"maps\terrain.scx"` as holding a tab.
pub(crate) fn hint_at_backslash(fault: Fault, name: &str) -> Fault {
    if !name.contains(char::is_control) {
        return fault;
    }
    fault.help("in double quotes a backslash begins a special character, such as \\t for a tab; write / instead")
}
