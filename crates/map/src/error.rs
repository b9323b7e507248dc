//! Why a map does not open, or an edit is refused.

use star_edit_chk::text::CodePage;
use star_edit_chk::{BlankError, LocationId, Version};

use crate::SoundError;

/// Why a map does not open, or an edit is refused. Each message says what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are neither an archive nor a scenario.
    #[error("this is not a StarCraft map: {0}. A map is a .scm or .scx archive, or a bare .chk scenario")]
    NotAMap(&'static str),
    /// The archive is damaged or too large.
    #[error(transparent)]
    Archive(#[from] star_edit_mpq::Error),
    /// A blank map cannot have this size or tileset.
    #[error(transparent)]
    Blank(#[from] BlankError),
    /// Any edit would break the map.
    #[error("the map is read-only: {0}")]
    ReadOnly(&'static str),
    /// The map reads memory by address, so this must stay where it is.
    #[error("the map has EUD triggers, which can refer to {0} by address; change the map that it was made from")]
    WouldBreakEud(&'static str),
    /// One of the [`limits`](crate::limits) would be passed.
    #[error("{what} would be {found}, over the limit of {limit}")]
    #[non_exhaustive]
    Limit {
        /// What was counted.
        what: &'static str,
        /// How much it would be.
        found: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// A value is outside its range.
    #[error("{what} {found} will not do: use {allowed}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for.
        what: &'static str,
        /// The number, or its name.
        found: String,
        /// What would work.
        allowed: String,
    },
    /// The game would end the text at a NUL.
    #[error("the text has a NUL character, at which the game would cut it off; leave that out")]
    Nul,
    /// The target is classic, and the map's code page lacks a character.
    #[error(
        "classic StarCraft cannot show {0:?} in this map, whose text is in {1}; \
         leave it out, or set the target to remastered"
    )]
    Unencodable(char, CodePage),
    /// The string table has no room, and cannot grow.
    #[error("the map's text is full: {used} bytes are used and {free} are free, but this needs {needed}. {advice}")]
    #[non_exhaustive]
    StringsFull {
        /// Bytes in use.
        used: usize,
        /// Bytes left.
        free: usize,
        /// Bytes that the edit needs.
        needed: usize,
        /// What would work.
        advice: &'static str,
    },
    /// Every slot of a table is taken.
    #[error("all {count} {what} are in use; {advice}")]
    #[non_exhaustive]
    TableFull {
        /// What the table holds.
        what: &'static str,
        /// How many slots it has.
        count: usize,
        /// What would work.
        advice: &'static str,
    },
    /// A name is empty or only white space.
    #[error("a {0} needs a name that is not empty")]
    EmptyName(&'static str),
    /// Something else of that kind has this name.
    #[error("a {0} named {1:?} exists already; choose another name")]
    NameInUse(&'static str, String),
    /// This type of unit cannot have what was asked for.
    #[error("a {0} {1}; leave that out")]
    NotForUnit(star_edit_chk::UnitType, String),
    /// The slot holds no location.
    #[error("there is no location in slot {}", .0.0)]
    NoSuchLocation(LocationId),
    /// The map cannot be given this version.
    #[error("the map cannot go from version {} to {}: {reason}", from.0, to.0)]
    #[non_exhaustive]
    Version {
        /// Its version now.
        from: Version,
        /// The version asked for.
        to: Version,
        /// Why not.
        reason: &'static str,
    },
    /// The target is classic, and this needs Remastered.
    #[error("{0}, which classic StarCraft cannot use; do without it, or use the target remastered")]
    NeedsRemastered(String),
    /// A typed trigger has no record.
    #[error(transparent)]
    Trigger(#[from] star_edit_triggers::EncodeError),
    /// Triggers given as JSON or text have mistakes.
    #[error(transparent)]
    Input(#[from] star_edit_triggers::input::InputError),
    /// The map cannot take what one place of such input needs.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    At {
        /// Where in the input.
        place: star_edit_triggers::input::Place,
        /// Why not.
        cause: Box<Self>,
    },
    /// This unit cannot speak.
    #[error("{0} has no portrait; let a unit type that has one speak, such as Terran Marine")]
    NoPortrait(star_edit_chk::UnitType),
    /// Nobody is there to run hyper triggers.
    #[error(
        "hyper triggers need an owner who is in the game, best a computer without waits; make a free slot a computer"
    )]
    NoHyperOwner,
    /// A sound cannot be used.
    #[error(transparent)]
    Sound(#[from] SoundError),
    /// The map has no sound with this path.
    #[error("the map has no sound `{0}`")]
    NoSuchSound(String),
    /// A patch is damaged, from a later release, or was made for another state of the map.
    #[error("the recorded change cannot be applied: {0}")]
    Patch(&'static str),
    /// The archive that was just written did not read back as it should. This is a fault in this library.
    #[error("the written archive does not give back `{0}`, so it was discarded")]
    ReadBack(String),
}

/// What sort of thing went wrong, for a program that reacts to more than it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes are no map, or a damaged one.
    Unreadable,
    /// The map takes no edit.
    ReadOnly,
    /// A limit of the game or of this library would be passed.
    Limit,
    /// Something of that name exists already.
    NameInUse,
    /// The map lacks what was named.
    NotFound,
    /// Classic StarCraft cannot use it.
    NeedsRemastered,
    /// A patch does not fit the map.
    Patch,
    /// A fault in this library.
    Internal,
    /// A value will not do for another reason.
    InvalidValue,
}

impl Error {
    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::NotAMap(_) | Self::Archive(_) => ErrorKind::Unreadable,
            Self::ReadOnly(_) => ErrorKind::ReadOnly,
            Self::Limit { .. } | Self::StringsFull { .. } | Self::TableFull { .. } => ErrorKind::Limit,
            Self::NameInUse(..) => ErrorKind::NameInUse,
            Self::NoSuchLocation(_) | Self::NoSuchSound(_) => ErrorKind::NotFound,
            Self::NeedsRemastered(_) | Self::Unencodable(..) => ErrorKind::NeedsRemastered,
            Self::Patch(_) => ErrorKind::Patch,
            Self::ReadBack(_) => ErrorKind::Internal,
            _ => ErrorKind::InvalidValue,
        }
    }

    pub(crate) fn out_of_range(what: &'static str, found: impl ToString, allowed: impl ToString) -> Self {
        Self::OutOfRange { what, found: found.to_string(), allowed: allowed.to_string() }
    }

    pub(crate) fn check_limit(what: &'static str, found: usize, limit: usize) -> Result<(), Self> {
        if found > limit { Err(Self::Limit { what, found, limit }) } else { Ok(()) }
    }
}
