//! Slots, races, forces and colours.

use std::borrow::Cow;

use zerocopy::IntoBytes;

use crate::{Color, Force, Player, Race, Scenario, SlotType, Tag, U16};

layout! {
    /// Who is in which force.
    Forces[20] in FORC {
        /// The force of each of the first eight players.
        members: [u8; 8],
        /// String id of each force's name.
        names: [U16; 4],
        /// The [`ForceFlags`] of each force.
        flags: [u8; 4],
    }

    /// Remastered's colours.
    CustomColors[32] in CRGB {
        /// Red, green and blue for each player. In mode 3, blue is a colour number for the lobby.
        rgb: [[u8; 3]; 8],
        /// For each player: 0 random, 1 the player's choice, 2 the value in `rgb`, 3 the colour in `COLR`.
        modes: [u8; 8],
    }
}

bitflags::bitflags! {
    /// How the human members of a force start.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ForceFlags: u8 {
        /// Their slots are shuffled.
        const RANDOM_START = 1;
        /// They are allies.
        const ALLIED = 2;
        /// They win together.
        const ALLIED_VICTORY = 4;
        /// They share vision.
        const SHARED_VISION = 8;
    }
}

impl Scenario<'_> {
    fn player_byte(&self, tag: Tag, player: Player) -> Option<u8> {
        self.section(tag)?.get(player.index()).copied()
    }

    /// Who occupies the slot; inactive if the section is missing.
    pub fn slot_type(&self, player: Player) -> SlotType {
        self.player_byte(Tag::OWNR, player).map_or(SlotType::INACTIVE, SlotType)
    }

    /// The slot type that editors show, which the game ignores.
    pub fn editor_slot_type(&self, player: Player) -> Option<SlotType> {
        self.player_byte(Tag::IOWN, player).map(SlotType)
    }

    /// The player's race; inactive if the section is missing.
    pub fn race(&self, player: Player) -> Race {
        self.player_byte(Tag::SIDE, player).map_or(Race::INACTIVE, Race)
    }

    /// The forces. The section may be short, and missing bytes are 0.
    pub fn forces(&self) -> Forces {
        let mut forces = Forces::default();
        let stored = self.section(Tag::FORC).unwrap_or_default();
        forces.as_mut_bytes().iter_mut().zip(stored).for_each(|(byte, stored)| *byte = *stored);
        forces
    }

    /// The force of one of the first eight players.
    pub fn force_of(&self, player: Player) -> Option<Force> {
        self.forces().members.get(player.index()).copied().map(Force)
    }

    /// How a force starts.
    pub fn force_flags(&self, force: Force) -> ForceFlags {
        ForceFlags::from_bits_retain(self.forces().flags.get(usize::from(force.0)).copied().unwrap_or(0))
    }

    /// The name that the map gives a force.
    pub fn force_name(&self, force: Force) -> Option<Cow<'_, str>> {
        self.name((*self.forces().names.get(usize::from(force.0))?).into())
    }

    /// The player's colour. Maps from before Brood War cannot choose.
    pub fn color(&self, player: Player) -> Color {
        let chosen = self.player_byte(Tag::COLR, player).filter(|_| self.version().is_expansion());
        Color(chosen.unwrap_or(player.0))
    }

    /// The red, green and blue that replace the player's colour in Remastered.
    pub fn custom_color(&self, player: Player) -> Option<[u8; 3]> {
        let colors = self.get::<CustomColors>()?;
        (*colors.modes.get(player.index())? == 2).then(|| colors.rgb[player.index()])
    }
}
