//! Slots, races, forces, colours and fog.

use star_edit_chk::{
    Color, CustomColors, Force, ForceFlags, Forces, IntoBytes, Named, Player, Race, Rect, STANDARD_VCOD, SlotType,
    TILE, Tag, Version,
};

use crate::{Editor, Error, Target};

const COLOR_FROM_RGB: u8 = 2;
const COLOR_FROM_LIST: u8 = 3;

pub(crate) fn known<T: Named>(what: &'static str, value: T) -> Result<T, Error> {
    let allowed = || format!("0 to {}", T::all().len() - 1);
    value.name().map(|_| value).ok_or_else(|| Error::out_of_range(what, value.number(), allowed()))
}

fn slot_index(player: Player) -> Result<usize, Error> {
    let index = player.index();
    if index < 8 { Ok(index) } else { Err(Error::out_of_range("player", index + 1, "Player 1 to Player 8")) }
}

impl Editor<'_> {
    /// Sets who occupies one of the twelve slots, for the game and for editors.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_slot_type(&mut self, player: Player, slot: SlotType) -> Result<(), Error> {
        let (player, slot) = (known("player", player)?, known("slot type", slot)?);
        self.write_player_byte(Tag::OWNR, player, slot.0, SlotType::INACTIVE.0);
        if self.scenario.section(Tag::IOWN).is_some() {
            self.write_byte(Tag::IOWN, player.index(), slot.0, &[]);
        }
        Ok(())
    }

    /// Sets the race of one of the twelve players.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_race(&mut self, player: Player, race: Race) -> Result<(), Error> {
        self.write_player_byte(Tag::SIDE, known("player", player)?, known("race", race)?.0, Race::INACTIVE.0);
        Ok(())
    }

    /// An altered verification code may hold only for the slots and races that it was made for.
    fn write_player_byte(&mut self, tag: Tag, player: Player, value: u8, missing: u8) {
        if self.bytes(tag).get(player.index()) != Some(&value) {
            self.write_byte(tag, player.index(), value, &[missing; 12]);
            self.write(Tag::VCOD, STANDARD_VCOD);
        }
    }

    /// Puts one of the first eight players in a force.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_force(&mut self, player: Player, force: Force) -> Result<(), Error> {
        let (index, force) = (slot_index(player)?, known("force", force)?);
        self.update_forces(|forces| forces.members[index] = force.0);
        Ok(())
    }

    /// Names a force; an empty name brings back the default.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], and those of [`Self::intern`].
    pub fn set_force_name(&mut self, force: Force, name: &str) -> Result<(), Error> {
        let (force, id) = (known("force", force)?, self.intern_name(name)?);
        self.note_if_cut("a force's name", name, 29);
        self.update_forces(|forces| forces.names[usize::from(force.0)].set(id));
        Ok(())
    }

    /// Sets how the humans of a force start.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_force_flags(&mut self, force: Force, flags: ForceFlags) -> Result<(), Error> {
        let force = known("force", force)?;
        self.update_forces(|forces| forces.flags[usize::from(force.0)] = flags.bits());
        Ok(())
    }

    fn update_forces(&mut self, change: impl FnOnce(&mut Forces)) {
        let mut forces = self.scenario.forces();
        change(&mut forces);
        if forces != self.scenario.forces() {
            self.write(Tag::FORC, forces.as_bytes());
        }
    }

    /// Gives one of the first eight players one of the twelve colours.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], also if the map is from before Brood War, where the game ignores colours.
    pub fn set_color(&mut self, player: Player, color: Color) -> Result<(), Error> {
        let (index, color, version) = (slot_index(player)?, known("colour", color)?, self.scenario.version());
        if !version.is_expansion() {
            let allowed = format!("version {} to choose colours", Version::BROOD_WAR.0);
            return Err(Error::out_of_range("the map's version", version.0, allowed));
        }
        self.write_byte(Tag::COLR, index, color.0, &[0, 1, 2, 3, 4, 5, 6, 7]);
        if self.scenario.get::<CustomColors>().is_some() {
            self.update(|colors: &mut CustomColors| {
                (colors.rgb[index], colors.modes[index]) = ([0, 0, color.0], COLOR_FROM_LIST);
            });
        }
        Ok(())
    }

    /// Gives one of the first eight players any red, green and blue, which only Remastered shows.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::NeedsRemastered`].
    pub fn set_custom_color(&mut self, player: Player, rgb: [u8; 3]) -> Result<(), Error> {
        let index = slot_index(player)?;
        if self.target() == Target::Classic {
            return Err(Error::NeedsRemastered("this is a custom colour".into()));
        }
        let mut colors = self.scenario.get().copied().unwrap_or_else(|| CustomColors {
            rgb: std::array::from_fn(|other| [0, 0, self.scenario.color(Player(other as u8)).0]),
            modes: [COLOR_FROM_LIST; 8],
        });
        (colors.rgb[index], colors.modes[index]) = (rgb, COLOR_FROM_RGB);
        self.write(Tag::CRGB, colors.as_bytes());
        Ok(())
    }

    /// Sets whether a player starts with the tiles that `area` touches explored, or hidden in black fog.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_explored(&mut self, player: Player, area: Rect, explored: bool) -> Result<(), Error> {
        self.set_explored_for(&[player], area, explored)
    }

    /// As [`Self::set_explored`], for several players at once.
    ///
    /// # Errors
    /// The same.
    pub fn set_explored_for(&mut self, players: &[Player], area: Rect, explored: bool) -> Result<(), Error> {
        let mut bits = 0;
        for &player in players {
            bits |= 1 << slot_index(player)?;
        }
        let (width, height) = self.scenario.dimensions();
        if width.max(height) > 256 {
            return Err(Error::out_of_range("the map's size", width.max(height), "a map of at most 256 tiles a side"));
        }
        let tiles = |from: i32, to: i32, count: u16| {
            let clamp = |pixel: i32| pixel.clamp(0, i32::from(count) * TILE) as usize;
            clamp(from) / TILE as usize..clamp(to).div_ceil(TILE as usize)
        };
        let mut fog = self.scenario.fog().to_vec();
        fog.resize(fog.len().max(usize::from(width) * usize::from(height)), 0xFF);
        for row in tiles(area.top, area.bottom, height) {
            for column in tiles(area.left, area.right, width) {
                let tile = &mut fog[row * usize::from(width) + column];
                *tile = if explored { *tile & !bits } else { *tile | bits };
            }
        }
        self.write(Tag::MASK, &fog);
        Ok(())
    }
}
