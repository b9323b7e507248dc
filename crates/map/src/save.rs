//! Writing a map as an archive.

use star_edit_chk::Scenario;
use star_edit_mpq::{Archive, Builder, Level, MAX_NAME_LEN, SCENARIO, Storage};

use crate::members::MemberEdit;
use crate::{Error, Map};

/// How to write a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SaveOptions {
    release: bool,
}

impl SaveOptions {
    /// Everything is kept.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to write the smallest file that plays the same. It lacks what only editors need: their sections, the
    /// names of locations and switches, and comments. Editors may not open it, so keep an ordinary save too.
    #[must_use]
    pub fn release(mut self, release: bool) -> Self {
        self.release = release;
        self
    }
}

/// A written map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The content of the `.scm` or `.scx` file.
    pub bytes: Vec<u8>,
    /// What of the old archive was left out, such as a protector's decoys.
    pub notes: Vec<String>,
}

impl Map {
    /// Writes a clean archive that StarCraft 1.16.1 and every tool can read, then reads the scenario and the new
    /// sounds back from it. Whatever was not edited keeps its bytes, and the same map always gives the same file.
    ///
    /// # Errors
    /// Only if the archive would pass 4 GiB or did not read back.
    pub fn to_bytes(&self, options: &SaveOptions) -> Result<Saved, Error> {
        if options.release { self.stripped()?.pack(Level::Smallest) } else { self.pack(Level::Fast) }
    }

    /// Every string that could name a member, from before and after the edits.
    pub(crate) fn member_names(&self) -> Vec<Vec<u8>> {
        let original = Scenario::parse(self.scenario.source());
        let edited = Some(self.scenario.strings()).filter(|table| self.scenario.is_edited(table.format().tag()));
        let strings = edited.into_iter().chain([original.strings()]).flat_map(|table| table.iter());
        strings.map(|(_, string)| string).filter(|string| string.len() <= MAX_NAME_LEN).map(<[u8]>::to_vec).collect()
    }

    fn pack(&self, level: Level) -> Result<Saved, Error> {
        let scenario = self.scenario.to_bytes();
        let archive = self.members.archive();
        let mut builder =
            archive.map(|archive| Builder::from_archive(&archive, self.member_names())).unwrap_or_default();
        builder.level(level).add(SCENARIO, &*scenario)?;
        for (key, edit) in &self.members.edits {
            match edit {
                MemberEdit::Removed => _ = builder.remove(key),
                MemberEdit::Added { name, data } => {
                    let storage = if data.starts_with(b"OggS") { Storage::Plain } else { Storage::Compressed };
                    builder.add_with(name, &data[..], storage)?;
                }
            }
        }
        let bytes = builder.build()?;

        let written = Archive::open(&bytes)?;
        for (name, data) in self.members.added().chain([(SCENARIO.as_bytes(), &*scenario)]) {
            if written.read(name, data.len()).ok().as_deref() != Some(data) {
                return Err(Error::ReadBack(String::from_utf8_lossy(name).into()));
            }
        }
        Ok(Saved { notes: describe(builder.dropped()), bytes })
    }
}

/// Protected archives can have thousands of junk entries, so only the first few are spelled out.
fn describe(dropped: &[star_edit_mpq::Dropped]) -> Vec<String> {
    const SHOWN: usize = 5;
    let more = (dropped.len() > SHOWN).then(|| format!("Left out {} more such entries.", dropped.len() - SHOWN));
    dropped.iter().take(SHOWN).map(|entry| format!("Left out of the archive: {entry}.")).chain(more).collect()
}
