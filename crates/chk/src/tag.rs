//! Section tags, with the size that each must have and what a repeat of it means.

use std::fmt;

/// The four bytes that name a section.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub [u8; 4]);

impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.trim_ascii_end().escape_ascii().fmt(formatter)
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tag(\"{}\")", self.0.escape_ascii())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Size {
    Any,
    Exactly(usize),
    Either(usize, usize),
    AtLeast(usize),
    AtMost(usize),
    RecordsOf(usize),
}

impl Size {
    pub(crate) fn allows(self, length: usize) -> bool {
        match self {
            Self::Any => true,
            Self::Exactly(size) => length == size,
            Self::Either(one, other) => length == one || length == other,
            Self::AtLeast(size) => length >= size,
            Self::AtMost(size) => length <= size,
            Self::RecordsOf(size) => length.is_multiple_of(size),
        }
    }
}

/// What a further copy of a section does to the earlier ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    Replace,
    Append,
    Overlay,
    ByEntry,
    Recolor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Game,
    Editor,
}

pub(crate) struct Rule {
    pub(crate) tag: Tag,
    pub(crate) reader: Reader,
    pub(crate) size: Size,
    pub(crate) repeat: Repeat,
}

macro_rules! sections {
    ($($constant:ident $bytes:literal $reader:ident $size:expr, $repeat:ident $doc:literal;)*) => {
        impl Tag {
            $(#[doc = $doc] pub const $constant: Self = Self(*$bytes);)*

            /// The tag's row in [`RULES`].
            pub(crate) fn row(self) -> Option<usize> {
                #[allow(clippy::upper_case_acronyms)]
                enum Row { $($constant),* }
                match &self.0 { $($bytes => Some(Row::$constant as usize),)* _ => None }
            }
        }

        /// Every known section, in the order that StarEdit writes them.
        pub(crate) const RULES: &[Rule] = {
            use Size::*;
            &[$(Rule { tag: Tag::$constant, reader: Reader::$reader, size: $size, repeat: Repeat::$repeat }),*]
        };
    };
}

sections! {
    TYPE b"TYPE" Editor Exactly(4), Replace "`RAWS` or `RAWB`; often at odds with the version.";
    VER b"VER " Game Exactly(2), Replace "The format version.";
    IVER b"IVER" Editor Exactly(2), Replace "The original editor's version.";
    IVE2 b"IVE2" Editor Exactly(2), Replace "The Brood War editor's version.";
    VCOD b"VCOD" Game Exactly(1040), Replace "The verification code.";
    IOWN b"IOWN" Editor Exactly(12), Replace "The editor's copy of the slot types.";
    OWNR b"OWNR" Game Exactly(12), Replace "Slot types.";
    ERA b"ERA " Game Exactly(2), Replace "The tileset.";
    DIM b"DIM " Game Exactly(4), Replace "Width and height.";
    SIDE b"SIDE" Game Exactly(12), Replace "Races.";
    MTXM b"MTXM" Game AtMost(131_072), Overlay "Tiles, doodads included.";
    PUNI b"PUNI" Game Exactly(5700), Replace "Which units may be built.";
    UPGR b"UPGR" Game Exactly(1748), Replace "Upgrade levels, before Brood War.";
    PTEC b"PTEC" Game Exactly(912), Replace "Technology availability, before Brood War.";
    UNIT b"UNIT" Game RecordsOf(36), Append "Placed units.";
    ISOM b"ISOM" Editor Any, Replace "The isometric brush grid.";
    TILE b"TILE" Editor Any, Replace "Tiles without doodads.";
    DD2 b"DD2 " Editor Any, Replace "Doodads.";
    THG2 b"THG2" Game RecordsOf(10), Append "Sprites, and units placed as sprites.";
    MASK b"MASK" Game Any, Overlay "Fog of war.";
    STR b"STR " Game AtLeast(2), Replace "Strings with 16-bit offsets.";
    STRX b"STRx" Game AtLeast(4), Replace "Strings with 32-bit offsets, for Remastered.";
    UPRP b"UPRP" Game Exactly(1280), Replace "Property slots for created units.";
    UPUS b"UPUS" Editor Exactly(64), Replace "Which property slots are in use.";
    MRGN b"MRGN" Game Either(1280, 5100), Replace "Locations.";
    TRIG b"TRIG" Game RecordsOf(2400), Append "Triggers.";
    MBRF b"MBRF" Game RecordsOf(2400), Append "The mission briefing.";
    SPRP b"SPRP" Game Exactly(4), Replace "Title and description.";
    FORC b"FORC" Game AtMost(20), Replace "Forces.";
    WAV b"WAV " Editor Exactly(2048), Replace "The editor's list of sounds.";
    UNIS b"UNIS" Game Exactly(4048), ByEntry "Unit statistics, before Brood War.";
    UPGS b"UPGS" Game Exactly(598), ByEntry "Upgrade costs, before Brood War.";
    TECS b"TECS" Game Exactly(216), ByEntry "Technology costs, before Brood War.";
    SWNM b"SWNM" Editor Exactly(1024), Replace "Switch names.";
    COLR b"COLR" Game Exactly(8), Recolor "Player colours.";
    CRGB b"CRGB" Game Exactly(32), Replace "Remastered's player colours.";
    PUPX b"PUPx" Game Exactly(2318), Replace "Upgrade levels.";
    PTEX b"PTEx" Game Exactly(1672), Replace "Technology availability.";
    UNIX b"UNIx" Game Exactly(4168), ByEntry "Unit statistics.";
    UPGX b"UPGx" Game Exactly(794), ByEntry "Upgrade costs.";
    TECX b"TECx" Game Exactly(396), ByEntry "Technology costs.";
    OSTR b"OSTR" Editor Any, Replace "Chkdraft's overrides of names.";
    KSTR b"KSTR" Editor Any, Replace "Chkdraft's own strings.";
    KTRG b"KTRG" Editor Any, Replace "Chkdraft's notes on triggers.";
    KTGP b"KTGP" Editor Any, Replace "Chkdraft's trigger groups.";
    SECP b"SECP" Editor Exactly(4), Replace "Star-Edit's record of the code page: the version 1, then its number.";
}

impl Tag {
    pub(crate) fn rule(self) -> Option<&'static Rule> {
        self.row().map(|row| &RULES[row])
    }

    /// Every tag that the game or a well-known editor defines, in the order that StarEdit writes them.
    pub fn known() -> impl Iterator<Item = Self> {
        RULES.iter().map(|rule| rule.tag)
    }

    /// Whether the game reads this section in some version.
    pub fn is_read_by_game(self) -> bool {
        self.rule().is_some_and(|rule| rule.reader == Reader::Game)
    }

    /// Whether a copy of this length is usable. Unknown sections may have any length.
    pub fn allows_size(self, length: usize) -> bool {
        self.rule().is_none_or(|rule| rule.size.allows(length))
    }
}
