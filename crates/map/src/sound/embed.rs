//! The sounds in a map's archive.

use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{SoundList, StringHolder, StringId};
use star_edit_mpq::MAX_NAME_LEN;

use super::{Sound, SoundError, SoundInfo};
use crate::limits::{MAX_ADDED_SOUND_BYTES, MAX_SOUND_BYTES, MAX_SOUNDS};
use crate::members::{MemberEdit, key};
use crate::patch::Change;
use crate::{Editor, Error, Map};

const FOLDER: &str = "staredit\\wav\\";

/// A sound inside a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EmbeddedSound {
    /// The path by which actions name it.
    pub path: String,
    /// Its size in bytes, unpacked.
    pub size: usize,
    /// Whether an edit added it since the map was opened.
    pub is_new: bool,
}

impl EmbeddedSound {
    /// The last part of its path.
    pub fn file_name(&self) -> &str {
        self.path.rsplit('\\').next().unwrap_or_default()
    }
}

impl Map {
    /// The sounds in the archive: first those in the editors' list, in its order, then the others by path. Nothing is
    /// unpacked to find them.
    pub fn sounds(&self) -> Vec<EmbeddedSound> {
        let mut found = BTreeMap::new();
        let mut add = |name: &[u8], size, is_new| {
            found.insert(key(name), EmbeddedSound { path: self.scenario.decode(name).into(), size, is_new });
        };
        let members = self.members.archive().map(|archive| archive.members(self.member_names())).unwrap_or_default();
        let mut played = None;
        for member in members.iter().filter(|member| !member.is_shadowed() && member.size() <= MAX_SOUND_BYTES) {
            let Some(name) = member.name().filter(|name| !self.members.edits.contains_key(&key(name))) else {
                continue;
            };
            let mut is_played = || played.get_or_insert_with(|| self.played_sounds()).contains(&key(name));
            if has_sound_extension(name) || !is_own_member(name) && is_played() {
                add(name, member.size(), false);
            }
        }
        self.members.added().for_each(|(name, data)| add(name, data.len(), true));
        let listed = self.scenario.listed_sounds().filter_map(|id| self.scenario.strings().get(id));
        let mut sounds: Vec<EmbeddedSound> = listed.filter_map(|name| found.remove(&key(name))).collect();
        sounds.extend(found.into_values());
        sounds
    }

    fn played_sounds(&self) -> BTreeSet<Vec<u8>> {
        let mut ids = BTreeSet::new();
        self.scenario
            .visit_string_uses(|used| ids.extend(matches!(used.holder, StringHolder::Sound(..)).then_some(used.id)));
        ids.into_iter().filter_map(|id| self.scenario.strings().get(id)).map(key).collect()
    }

    /// The member that `path` names: its bytes are UTF-8, or else in the map's code page.
    fn member_name(&self, path: &str) -> Option<Vec<u8>> {
        if self.members.contains(path.as_bytes()) {
            return Some(path.into());
        }
        let page = Some(path).filter(|path| !path.is_ascii()).and_then(|_| self.scenario.code_page())?;
        page.encode(path).ok().map(Vec::from).filter(|name| self.members.contains(name))
    }

    /// Whether the archive holds this path. The case of letters does not matter.
    pub fn has_sound(&self, path: &str) -> bool {
        self.member_name(path).is_some()
    }

    /// A sound's format and length, if the archive holds it and it is readable.
    pub fn sound_info(&self, path: &str) -> Option<SoundInfo> {
        self.members.sound_info(&self.member_name(path)?)
    }

    /// A sound's file.
    ///
    /// # Errors
    /// If the archive lacks it or cannot unpack it.
    pub fn read_sound(&self, path: &str) -> Result<Vec<u8>, Error> {
        let read = self.member_name(path).and_then(|name| self.members.read(&name));
        Ok(read.ok_or_else(|| Error::NoSuchSound(path.into()))??)
    }
}

fn has_sound_extension(name: &[u8]) -> bool {
    name.last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(b".wav") || end.eq_ignore_ascii_case(b".ogg"))
}

fn is_own_member(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(star_edit_mpq::SCENARIO.as_bytes()) || name.starts_with(b"(")
}

/// The path for a file of this name, with the extension of the format that it is stored in.
fn sound_path(file_name: &str, info: SoundInfo) -> Result<String, SoundError> {
    let format = info.format.to_string();
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let path = format!("{FOLDER}{stem}.{}", if extension.eq_ignore_ascii_case(&format) { extension } else { &format });
    let objection = match file_name {
        _ if stem.trim().is_empty() => "the name is empty",
        _ if !file_name.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
            "the game finds only names in plain ASCII, so give it one without accents or other scripts"
        }
        _ if file_name.contains(['\\', '/']) => "give the file's name without a folder",
        _ if path.len() > MAX_NAME_LEN => "the game's paths have at most 259 bytes",
        _ => return Ok(path),
    };
    Err(SoundError::BadName(file_name.into(), objection))
}

impl Editor<'_> {
    /// Stores a sound as `staredit\wav\` plus `file_name`, in place of any other there, and returns that path. The
    /// extension becomes that of the sound's format.
    ///
    /// # Errors
    /// If the name is not plain ASCII, the list of sounds is full, or the target cannot play the sound.
    pub fn add_sound(&mut self, file_name: &str, sound: &Sound) -> Result<String, Error> {
        let path = sound_path(file_name, sound.info)?;
        if !sound.info.plays_in(self.target()) {
            return Err(Error::NeedsRemastered(format!("`{file_name}` is Ogg")));
        }
        if self.listed_slots(path.as_bytes()).is_empty() {
            let list = self.scenario.get::<SoundList>().copied().unwrap_or_default();
            let full = Error::TableFull { what: "sound slots", count: MAX_SOUNDS, advice: "remove a sound first" };
            let slot = list.paths.iter().position(|path| path.get() == 0).ok_or(full)?;
            let StringId(id) = self.intern(&path)?;
            self.update(|list: &mut SoundList| list.paths[slot].set(id));
        }
        match self.members.read(path.as_bytes()) {
            Some(Ok(stored)) if stored == sound.bytes => return Ok(path),
            Some(_) => self.note(format!("This replaced the sound that was stored as {path}.")),
            None => {}
        }
        let added = self.members.added_size() + sound.bytes.len();
        Error::check_limit("the bytes of audio added since the map was opened", added, MAX_ADDED_SOUND_BYTES)?;
        let edit = MemberEdit::Added { name: path.clone().into(), data: sound.as_bytes().into() };
        self.edit_member(path.as_bytes(), edit);
        Ok(path)
    }

    /// Takes a sound out of the archive and the editors' list. Actions that name it stay, and play nothing.
    ///
    /// # Errors
    /// [`Error::NoSuchSound`].
    pub fn remove_sound(&mut self, path: &str) -> Result<(), Error> {
        let name = self.member_name(path).filter(|name| !is_own_member(name));
        let slots = self.listed_slots(name.as_deref().unwrap_or(path.as_bytes()));
        match name {
            Some(name) => self.edit_member(&name, MemberEdit::Removed),
            None if slots.is_empty() => return Err(Error::NoSuchSound(path.into())),
            None => {}
        }
        for slot in slots {
            self.update(|list: &mut SoundList| list.paths[slot].set(0));
        }
        Ok(())
    }

    fn listed_slots(&self, name: &[u8]) -> Vec<usize> {
        let paths = self.scenario.get::<SoundList>().into_iter().flat_map(|list| list.paths).enumerate();
        let is_it = |id| self.scenario.strings().get(id).is_some_and(|path| path.eq_ignore_ascii_case(name));
        paths.filter(|&(_, id)| is_it(id.into())).map(|(slot, _)| slot).collect()
    }

    fn edit_member(&mut self, name: &[u8], after: MemberEdit) {
        self.record(Change::Member { key: key(name), before: self.members.state(name), after: Some(after) });
    }
}
