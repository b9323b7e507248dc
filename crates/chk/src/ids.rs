//! The numbers that a scenario stores, as open types: an unknown value is still a value.

use std::fmt;

/// A number with well-known values that people write by name.
pub trait Named: Copy + 'static {
    /// Every value that has a name, in ascending order.
    fn all() -> &'static [Self];
    /// The number in the file.
    fn number(self) -> u32;
    /// The name in capitals, such as `PLAYER_1`.
    fn identifier(self) -> Option<&'static str>;
    /// The display name, such as `Player 1`.
    fn name(self) -> Option<&'static str>;
    /// Other spellings in use.
    fn aliases(self) -> &'static [&'static str] {
        &[]
    }
}

macro_rules! display_by_name {
    ($id:ident) => {
        impl std::fmt::Display for $id {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match crate::Named::name(*self) {
                    Some(name) => formatter.pad(name),
                    None => self.0.fmt(formatter),
                }
            }
        }
    };
}
pub(crate) use display_by_name;

macro_rules! named_ids {
    ($($(#[$doc:meta])* $id:ident($repr:ty) { $($number:literal $constant:ident $name:literal $($alias:literal)*,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub $repr);

        impl $id {
            $(#[doc = $name] pub const $constant: Self = Self($number);)*
        }

        impl Named for $id {
            fn all() -> &'static [Self] {
                &[$(Self($number)),*]
            }
            fn number(self) -> u32 {
                self.0.into()
            }
            fn identifier(self) -> Option<&'static str> {
                match self.0 { $($number => Some(stringify!($constant)),)* _ => None }
            }
            fn name(self) -> Option<&'static str> {
                match self.0 { $($number => Some($name),)* _ => None }
            }
            fn aliases(self) -> &'static [&'static str] {
                match self.0 { $($number => &[$($alias),*],)* _ => &[] }
            }
        }

        display_by_name!($id);
    )*};
}

named_ids! {
    /// One of the twelve players, counted from 0. Only the first eight can be human or computer.
    Player(u8) {
        0 PLAYER_1 "Player 1" "P1",
        1 PLAYER_2 "Player 2" "P2",
        2 PLAYER_3 "Player 3" "P3",
        3 PLAYER_4 "Player 4" "P4",
        4 PLAYER_5 "Player 5" "P5",
        5 PLAYER_6 "Player 6" "P6",
        6 PLAYER_7 "Player 7" "P7",
        7 PLAYER_8 "Player 8" "P8",
        8 PLAYER_9 "Player 9" "P9",
        9 PLAYER_10 "Player 10" "P10",
        10 PLAYER_11 "Player 11" "P11",
        11 PLAYER_12 "Player 12" "P12" "Neutral",
    }

    /// One of the four forces, counted from 0.
    Force(u8) {
        0 FORCE_1 "Force 1",
        1 FORCE_2 "Force 2",
        2 FORCE_3 "Force 3",
        3 FORCE_4 "Force 4",
    }

    /// Who occupies a player slot. Maps use inactive, rescuable, computer, human and neutral.
    SlotType(u8) {
        0 INACTIVE "Inactive",
        1 COMPUTER_GAME "Computer (game)",
        2 HUMAN_OCCUPIED "Occupied by Human Player",
        3 RESCUE_PASSIVE "Rescue Passive" "Rescuable",
        4 UNUSED "Unused",
        5 COMPUTER "Computer",
        6 HUMAN "Human (Open Slot)",
        7 NEUTRAL "Neutral",
        8 CLOSED "Closed Slot",
    }

    /// A player's race.
    Race(u8) {
        0 ZERG "Zerg",
        1 TERRAN "Terran",
        2 PROTOSS "Protoss",
        3 INDEPENDENT "Independent",
        4 NEUTRAL "Neutral",
        5 USER_SELECT "User Select" "User Selectable",
        6 RANDOM "Random",
        7 INACTIVE "Inactive",
    }

    /// The set of terrain graphics.
    Tileset(u8) {
        0 BADLANDS "Badlands",
        1 SPACE_PLATFORM "Space Platform" "Platform" "Space",
        2 INSTALLATION "Installation" "Install",
        3 ASHWORLD "Ashworld" "Ash",
        4 JUNGLE "Jungle" "Jungle World",
        5 DESERT "Desert",
        6 ICE "Ice" "Arctic" "Snow",
        7 TWILIGHT "Twilight",
    }

    /// A player colour.
    Color(u8) {
        0 RED "Red",
        1 BLUE "Blue",
        2 TEAL "Teal",
        3 PURPLE "Purple",
        4 ORANGE "Orange",
        5 BROWN "Brown",
        6 WHITE "White",
        7 YELLOW "Yellow",
        8 GREEN "Green",
        9 PALE_YELLOW "Pale Yellow",
        10 TAN "Tan",
        11 AZURE "Azure",
    }

    /// The format version in the `VER ` section.
    Version(u16) {
        59 ORIGINAL "Original",
        63 HYBRID "Hybrid",
        64 REMASTERED_HYBRID "Remastered Hybrid",
        205 BROOD_WAR "Brood War",
        206 REMASTERED "Remastered",
    }
}

impl Player {
    /// The eight players who can take part in a game.
    pub fn slots() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..8).map(Self)
    }

    /// The position in per-player arrays.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Version {
    /// Whether the game reads only Brood War's settings sections, and lists the map as `.scx`.
    pub fn is_expansion(self) -> bool {
        matches!(self, Self::BROOD_WAR | Self::REMASTERED)
    }

    /// Whether the map needs Remastered, and so may keep its text in `STRx`.
    pub fn is_remastered(self) -> bool {
        matches!(self, Self::REMASTERED_HYBRID | Self::REMASTERED)
    }

    /// How many location slots the game expects.
    pub fn location_slots(self) -> usize {
        if self == Self::ORIGINAL { 64 } else { 255 }
    }
}

/// A location's slot, counted from 1 as triggers do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocationId(pub u32);

impl LocationId {
    /// No location.
    pub const NONE: Self = Self(0);
    /// The location that editors make as large as the map.
    pub const ANYWHERE: Self = Self(64);

    /// The position in the location table, unless this is [`Self::NONE`].
    pub fn index(self) -> Option<usize> {
        usize::try_from(self.0).ok()?.checked_sub(1)
    }
}

/// A string's slot, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StringId(pub u32);

impl StringId {
    /// No string.
    pub const NONE: Self = Self(0);
}

/// A switch, counted from 0. It displays as editors show it, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SwitchId(pub u32);

impl SwitchId {
    /// The number of switches in a game.
    pub const COUNT: usize = 256;
}

impl fmt::Display for SwitchId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Switch {}", u64::from(self.0) + 1)
    }
}
