//! Changing a map's format version and its target.

use star_edit_chk::{IntoBytes, Location, StringFormat, Tag, Version};

use crate::patch::Change;
use crate::{Editor, Error, Map, SoundFormat, Target};

impl Map {
    /// Whether the map's only text is in `STRx` under a version that does not read it.
    pub(crate) fn needs_newer_version(&self) -> bool {
        self.scenario.strings().format() == StringFormat::Wide && !self.scenario.version().is_remastered()
    }
}

impl Editor<'_> {
    /// Changes the format version, keeping what the game sees. An original or hybrid map can become a Brood War map,
    /// and any map can move between its classic and its Remastered version.
    ///
    /// # Errors
    /// If the change would lose Brood War's settings, the text does not fit a classic table, or the target forbids it.
    pub fn set_version(&mut self, to: Version) -> Result<(), Error> {
        let from = self.scenario.version();
        let refusal = match to {
            _ if to == from => return Ok(()),
            Version::ORIGINAL => Some("an original map has only 64 locations and none of Brood War's settings"),
            Version::HYBRID | Version::REMASTERED_HYBRID if from.is_expansion() => {
                Some("a Brood War map can only be 205, or 206 for Remastered")
            }
            _ if to.is_remastered() && self.target() == Target::Classic => Some("its target is classic"),
            Version::HYBRID | Version::REMASTERED_HYBRID | Version::BROOD_WAR | Version::REMASTERED => None,
            _ => Some("the versions are 59, 63, 64, 205 and 206"),
        };
        if let Some(reason) = refusal {
            return Err(Error::Version { from, to, reason });
        }
        self.change_version(to)
    }

    fn change_version(&mut self, to: Version) -> Result<(), Error> {
        let from = self.scenario.version();
        match self.scenario.strings().format() {
            StringFormat::Wide if !to.is_remastered() => self.convert_strings(StringFormat::Narrow)?,
            // A stale `STRx` that the old version ignored would win under the new one.
            StringFormat::Narrow if to.is_remastered() => self.remove_section(Tag::STRX),
            _ => {}
        }
        if to.is_expansion() && !from.is_expansion() {
            self.add_expansion_sections();
        }
        let mut locations = self.scenario.location_slots().to_vec();
        locations.resize(to.location_slots(), Location::default());
        self.write(Tag::MRGN, locations.as_bytes());
        self.write(Tag::VER, &to.0.to_le_bytes());
        Ok(())
    }

    /// Brood War's versions stop reading the original settings, so what is in effect goes into the wider sections.
    fn add_expansion_sections(&mut self) {
        self.write(Tag::UNIX, self.scenario.unit_settings().as_bytes());
        self.write(Tag::UPGX, self.scenario.upgrade_costs().as_bytes());
        self.write(Tag::TECX, self.scenario.tech_costs().as_bytes());
        self.write(Tag::PUPX, self.scenario.upgrade_levels().as_bytes());
        self.write(Tag::PTEX, self.scenario.tech_availability().as_bytes());
        for original in [Tag::UNIS, Tag::UPGS, Tag::TECS, Tag::UPGR, Tag::PTEC, Tag::IVER] {
            self.remove_section(original);
        }
        // Colours that the old version ignored must not take effect now.
        self.write(Tag::COLR, &[0, 1, 2, 3, 4, 5, 6, 7]);
        self.write(Tag::TYPE, b"RAWB");
        self.write(Tag::IVE2, &11u16.to_le_bytes());
        self.note("The map is now a Brood War map: save it as .scx. Brood War's units can be built unless forbidden.");
    }

    pub(crate) fn raise_version_for_wide_strings(&mut self) -> Result<(), Error> {
        if self.needs_newer_version() {
            let from = self.scenario.version();
            let to = if from.is_expansion() { Version::REMASTERED } else { Version::REMASTERED_HYBRID };
            self.change_version(to)?;
            self.note(format!("The version went from {} to {}, under which the game reads STRx.", from.0, to.0));
        }
        Ok(())
    }

    /// Chooses the game that the map is meant for. Choosing classic also gives a Remastered map its classic version.
    ///
    /// # Errors
    /// [`Error::NeedsRemastered`] if the map has something that classic StarCraft cannot load.
    pub fn set_target(&mut self, target: Target) -> Result<(), Error> {
        if target == Target::Classic {
            self.make_classic()?;
        }
        if target != self.target() {
            self.record(Change::Target { before: self.chosen_target, after: Some(target) });
        }
        Ok(())
    }

    fn make_classic(&mut self) -> Result<(), Error> {
        let is_ogg = |path: &str| self.sound_info(path).is_some_and(|info| info.format == SoundFormat::Ogg);
        if let Some(sound) = self.sounds().into_iter().find(|sound| is_ogg(&sound.path)) {
            return Err(Error::NeedsRemastered(format!("the sound `{}` is Ogg", sound.path)));
        }
        if self.usage().writes_memory() {
            return Err(Error::NeedsRemastered("the map has EUD actions".into()));
        }
        let from = self.scenario.version();
        if from.is_remastered() || self.needs_newer_version() {
            let to = if from.is_expansion() { Version::BROOD_WAR } else { Version::HYBRID };
            self.change_version(to)?;
            self.note(format!("The map now has version {}, which classic StarCraft loads.", to.0));
        }
        let is_utf8 = |bytes: &[u8]| !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
        let utf8 = self.scenario.strings().iter().filter(|(_, bytes)| is_utf8(bytes)).count();
        if utf8 > 0 {
            self.note(format!("Classic StarCraft garbles the accents of the map's UTF-8 strings ({utf8} of them)."));
        }
        Ok(())
    }
}
