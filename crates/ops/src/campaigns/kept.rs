//! A campaign that lives in a subfolder of the maps folder, with its source and its maps.

use star_edit_campaign::limits::MAX_SOURCE_BYTES;
use star_edit_campaign::{CAMPAIGN_FILE, SourceFiles};
use star_edit_chk::dialect::{and_list_within, closest, quotable};

use super::REPORT_FILE;
use super::versions::Versions;
use crate::folder::{Entry, Folder, names};
use crate::{Error, Result, Workspace};

/// A folder with this file gets its maps too. One that somebody made by hand builds into the maps folder.
const MARKER_FILE: &str = "campaign.star-edit";
const MARKER: &str = "# Star-Edit builds this campaign's maps into this folder.\nformat = 1\n";

/// The longest name, in characters. Windows limits the length of a whole path.
const MAX_NAME_LENGTH: usize = 60;

pub(crate) struct KeptCampaign<'a> {
    workspace: &'a Workspace,
    maps: Folder,
    name: String,
    versions: Versions,
}

impl<'a> KeptCampaign<'a> {
    /// The campaign that has this name, or is to get it.
    pub(crate) fn named(workspace: &'a Workspace, name: &str) -> Result<Self> {
        if workspace.files.names_are_paths() {
            return Err(Error::invalid("campaigns are kept only in a maps folder"));
        }
        let name = name.trim();
        check_name(name)?;
        let maps = workspace.files.maps()?;
        let name = match maps.find_relative(name) {
            Ok(entry) => entry.as_folder().map(|_| entry.label().to_owned())?,
            Err(_) => name.to_owned(),
        };
        if maps.path().join(&name) == workspace.files.templates_dir() {
            return Err(Error::invalid("that is the folder of the templates; choose another name"));
        }
        Ok(Self { workspace, versions: Versions::new(&maps, &name), maps, name })
    }

    /// A campaign that exists, or of which at least a version does. `name` may be the path of its file.
    pub(crate) fn find(workspace: &'a Workspace, name: &str) -> Result<Self> {
        let folder = match name.rsplit_once(['/', '\\']) {
            Some((folder, file)) if file.is_empty() || file.eq_ignore_ascii_case(CAMPAIGN_FILE) => folder,
            _ => name,
        };
        let campaign = Self::named(workspace, folder)?;
        if campaign.exists() || !campaign.versions.numbers().is_empty() {
            return Ok(campaign);
        }
        let names = Self::names(workspace);
        let advice = match closest(folder, names.iter().map(String::as_str)) {
            Some(near) => format!("did you mean {near:?}?"),
            None if names.is_empty() => "sc_build_campaign with source and name makes one".to_owned(),
            None => format!("there are {}", and_list_within(30, &names)),
        };
        Err(Error::not_found(format!("there is no campaign {:?}; {advice}", quotable(folder))))
    }

    /// The names of all campaigns in the maps folder.
    pub(crate) fn names(workspace: &Workspace) -> Vec<String> {
        let folders = workspace.files.maps().map(|maps| maps.subfolders()).unwrap_or_default();
        folders.iter().filter(|entry| entry.is_campaign()).map(|entry| entry.label().to_owned()).collect()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn folder(&self) -> Result<Folder> {
        self.maps.find(&self.name)?.as_folder()
    }

    fn has(&self, file: &str) -> bool {
        self.folder().is_ok_and(|folder| folder.find_relative(file).is_ok())
    }

    pub(crate) fn exists(&self) -> bool {
        self.has(CAMPAIGN_FILE)
    }

    pub(crate) fn holds_its_maps(&self) -> bool {
        self.has(MARKER_FILE)
    }

    /// Whether it was ever built, or was put there by somebody else.
    pub(crate) fn is_established(&self) -> bool {
        self.exists() && (!self.holds_its_maps() || !self.files(|name| name == REPORT_FILE).is_empty())
    }

    /// Makes later builds go to its folder.
    pub(crate) fn hold_maps(&self) -> Result<()> {
        if !self.holds_its_maps() {
            let marker = self.maps.make_subfolder(&self.name)?.output(MARKER_FILE)?;
            self.workspace.files.write(&self.maps.adopt(marker), MARKER.as_bytes(), true)?;
        }
        Ok(())
    }

    /// The `wanted` files of its folder and of those for its languages and difficulties, by the names that tools take.
    pub(crate) fn files(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let Ok(folder) = self.folder() else { return Vec::new() };
        let mut files = folder.files(&wanted);
        for subfolder in folder.subfolders().iter().filter_map(|entry| entry.as_folder().ok()) {
            files.extend(subfolder.files(&wanted));
        }
        files.into_iter().map(|entry| self.maps.adopt(entry).label().to_owned()).collect()
    }

    /// Its TOML files, the mission files that it lists, and the files of triggers that any of these names.
    pub(crate) fn source(&self) -> Result<SourceFiles> {
        let mut source = SourceFiles::default();
        let Ok(folder) = self.folder() else { return Ok(source) };
        let add = |source: &mut SourceFiles, entry: Entry| {
            entry.read(MAX_SOURCE_BYTES)?;
            let text = entry.decode_text(self.workspace.config.encoding)?.text;
            source.set(folder.adopt(entry).label(), &text).map_err(Error::invalid)
        };
        for entry in folder.files(|name| names::has_extension(name, "toml")) {
            add(&mut source, entry)?;
        }
        for mission in source.missions() {
            if let (None, Ok(entry)) = (source.get(&mission.file), folder.find_relative(&mission.file)) {
                add(&mut source, entry)?;
            }
        }
        let written: String = source.iter().map(|(_, text)| text.to_lowercase()).collect();
        for entry in folder.files(|name| is_trigger_file(name) && written.contains(&name.to_lowercase())) {
            add(&mut source, entry)?;
        }
        Ok(source)
    }

    /// The number of the version that `source`, the present one, is.
    pub(crate) fn version_of(&self, source: &SourceFiles) -> u64 {
        self.versions.number_of(source)
    }

    /// The numbers of the versions that can be got back, the oldest first.
    pub(crate) fn version_numbers(&self) -> Vec<u64> {
        self.versions.numbers()
    }

    /// A version's source, and a few words on what made it.
    pub(crate) fn version(&self, number: u64) -> Result<(SourceFiles, String)> {
        let numbers = self.versions.numbers();
        if numbers.contains(&number) {
            return self.versions.read(number);
        }
        let source = self.source()?;
        if number == self.version_of(&source) {
            return Ok((source, CHANGED_OUTSIDE.to_owned()));
        }
        let known = if numbers.is_empty() { "none".to_owned() } else { and_list_within(60, &numbers) };
        Err(Error::not_found(format!("there is no version {number}; those that are kept: {known}")))
    }

    /// Replaces the source with what `change` makes of it, which also says in a few words what it did. Both states are
    /// versions before a file of the campaign is touched. Gives the new one with its number.
    pub(crate) fn change(&self, change: impl FnOnce(&mut SourceFiles) -> Result<String>) -> Result<(SourceFiles, u64)> {
        let _lock = self.versions.lock()?;
        let old = self.source()?;
        let mut new = old.clone();
        let description = change(&mut new)?;
        let changed: Vec<_> = new.iter().filter(|file| old.get(file.0) != Some(*file)).collect();
        for (name, _) in &changed {
            check_source_name(name)?;
        }
        if new.iter().map(|(_, text)| text.len()).sum::<usize>() > MAX_SOURCE_BYTES {
            return Err(Error::invalid(format!("a campaign holds at most {} MiB of text", MAX_SOURCE_BYTES >> 20)));
        }
        if old != SourceFiles::default() {
            let number = self.versions.add(&old, CHANGED_OUTSIDE)?;
            if changed.is_empty() {
                return Ok((old, number));
            }
        }
        let number = self.versions.add(&new, &description)?;
        if let Err(error) = self.write(changed) {
            self.versions.remove(number);
            return Err(error);
        }
        self.versions.prune();
        Ok((new, number))
    }

    fn write(&self, mut files: Vec<(&str, &str)>) -> Result<()> {
        // The campaign's file comes last, so that it never lists a mission whose file is not there yet.
        files.sort_by_key(|(name, _)| name.eq_ignore_ascii_case(CAMPAIGN_FILE));
        let mut contents = Vec::new();
        for (name, text) in files {
            let entry = self.place(name)?;
            let has_windows_lines = entry.read(MAX_SOURCE_BYTES).is_ok_and(|old| old.contains(&b'\r'));
            contents.push((entry, if has_windows_lines { text.replace('\n', "\r\n") } else { text.to_owned() }));
        }
        let writes: Vec<_> = contents.iter().map(|(entry, text)| (entry.clone(), text.as_bytes())).collect();
        self.workspace.files.write_all(&writes, true).map(drop)
    }

    fn place(&self, name: &str) -> Result<Entry> {
        let mut folder = self.maps.make_subfolder(&self.name)?;
        let (path, file) = name.rsplit_once('/').unwrap_or(("", name));
        for part in path.split('/').filter(|part| !part.is_empty()) {
            folder = folder.make_subfolder(part)?;
        }
        Ok(self.maps.adopt(folder.output(file)?))
    }
}

const CHANGED_OUTSIDE: &str = "written by another program";

fn is_trigger_file(name: &str) -> bool {
    names::has_extension(name, "txt") || names::has_extension(name, "json")
}

fn check_name(name: &str) -> Result<()> {
    let problem = if name.contains(['/', '\\']) {
        "it is the name of one folder, with no path"
    } else if name.is_empty() || name.starts_with('.') {
        "it must not be empty or begin with a dot"
    } else if names::map_extension(name).is_some() || names::has_extension(name, "toml") {
        "it names a folder, not a file"
    } else if name.chars().count() > MAX_NAME_LENGTH {
        "it is longer than 60 characters"
    } else if names::check_portable(name).is_err() {
        "Windows would not take it for a folder"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{:?} cannot name a campaign: {problem}; use a name like \"dusk\"", quotable(name))))
}

fn check_source_name(name: &str) -> Result<()> {
    let is_text = names::has_extension(name, "toml") || is_trigger_file(name);
    if is_text && name.split('/').all(|part| names::check_portable(part).is_ok()) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "{:?} cannot be a file of the campaign; use a name within its folder that ends in .toml, .txt or .json",
        quotable(name)
    )))
}
