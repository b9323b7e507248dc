//! The states that a campaign's source has had: `.star-edit/campaigns/<name>/<number>.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use star_edit_campaign::SourceFiles;

use crate::folder::{Entry, Folder, MAX_FILE_BYTES, io_error, lock, write_all};
use crate::{Error, ErrorKind, Result};

/// How many versions of a campaign's source are kept: the very first, and the latest others.
pub const MAX_VERSIONS: usize = 50;

const FORMAT: u32 = 1;

/// A version as its file holds it.
#[derive(Deserialize, Serialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    change: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

pub(super) struct Versions {
    maps: Folder,
    path: String,
}

impl Versions {
    pub(super) fn new(maps: &Folder, campaign: &str) -> Self {
        // The folder's name may be typed, or changed, in another letter case.
        Self { maps: maps.clone(), path: format!("campaigns/{}", campaign.to_lowercase()) }
    }

    /// Keeps other calls and servers from changing the source until the file is dropped.
    pub(super) fn lock(&self) -> Result<std::fs::File> {
        let locked = self.maps.state(&self.path, true).and_then(|dir| lock(&dir, "lock"));
        locked.map_err(|error| io_error("lock", &self.path, &error))
    }

    /// Oldest first.
    pub(super) fn numbers(&self) -> Vec<u64> {
        let Ok(folder) = self.maps.state_folder(&self.path, false) else { return Vec::new() };
        let number = |name: &str| name.strip_suffix(".json")?.parse::<u64>().ok();
        let files = folder.files(|name| number(name).is_some());
        let mut numbers: Vec<u64> = files.iter().filter_map(|entry| number(entry.label())).collect();
        numbers.sort_unstable();
        numbers
    }

    fn entry(&self, number: u64) -> Result<Entry> {
        self.maps.state_folder(&self.path, false)?.find(&format!("{number}.json"))
    }

    /// The source as it was, and a few words on what made it so.
    pub(super) fn read(&self, number: u64) -> Result<(SourceFiles, String)> {
        let unreadable = |cause: String| Error::new(ErrorKind::Unreadable, format!("version {number} {cause}"));
        let stored: Stored = serde_json::from_slice(&self.entry(number)?.read(MAX_FILE_BYTES)?)
            .map_err(|error| unreadable(format!("is damaged ({error}); choose another")))?;
        if stored.format > FORMAT {
            return Err(unreadable(format!("has format {}; use the Star-Edit that wrote it", stored.format)));
        }
        let mut source = SourceFiles::default();
        for (name, text) in &stored.files {
            source.set(name, text).map_err(Error::invalid)?;
        }
        Ok((source, stored.change))
    }

    /// The number that `source` has if it is the latest version, or else the number that it would get.
    pub(super) fn number_of(&self, source: &SourceFiles) -> u64 {
        match self.numbers().last() {
            Some(&latest) if self.read(latest).is_ok_and(|(stored, _)| stored == *source) => latest,
            Some(&latest) => latest.saturating_add(1),
            None => 1,
        }
    }

    /// Makes `source` the latest version, unless it is that already. The caller holds the lock.
    pub(super) fn add(&self, source: &SourceFiles, change: &str) -> Result<u64> {
        let number = self.number_of(source);
        let entry = self.maps.state_folder(&self.path, true)?.output(&format!("{number}.json"))?;
        if !entry.exists() {
            let files = source.iter().map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
            let stored = serde_json::json!(Stored { format: FORMAT, change: change.to_owned(), files });
            write_all(&[(entry, stored.to_string().as_bytes())], false, false)?;
        }
        Ok(number)
    }

    pub(super) fn remove(&self, number: u64) {
        // One version too many does no harm.
        _ = self.entry(number).and_then(|entry| entry.remove());
    }

    pub(super) fn prune(&self) {
        let numbers = self.numbers();
        for &number in numbers.iter().skip(1).take(numbers.len().saturating_sub(MAX_VERSIONS)) {
            self.remove(number);
        }
    }
}
