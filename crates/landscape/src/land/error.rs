//! Which wish of a description could not be met, and what would work.

use std::fmt;

use star_edit_chk::Tileset;
use star_edit_chk::dialect::{and_list_within, quotable};

use super::{LAND_SIDES, Land, LinkKind, REGION_SIZES};
use crate::{Brush, Layout, UnknownTerrain};

/// A part of a [`Land`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wish {
    /// The land as a whole: its tileset, size, surroundings or number of parts.
    Setting,
    /// The region with this index.
    Region(usize),
    /// The link with this index.
    Link(usize),
}

/// Why no map was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LandError {
    wish: Wish,
    /// The wish in words.
    subject: Option<String>,
    cause: Box<Cause>,
}

impl LandError {
    pub(crate) fn new(land: &Land, wish: Wish, cause: Cause) -> LandError {
        let subject = match wish {
            Wish::Setting => None,
            Wish::Region(index) => Some(format!("the region {:?}", quotable(&land.regions[index].name))),
            Wish::Link(index) => Some(format!("the link {:?}", quotable(&land.links[index].to_string()))),
        };
        LandError { wish, subject, cause: Box::new(cause) }
    }

    pub(crate) fn of_setting(cause: Cause) -> LandError {
        LandError { wish: Wish::Setting, subject: None, cause: Box::new(cause) }
    }

    /// The wish that could not be met.
    pub fn wish(&self) -> Wish {
        self.wish
    }

    /// What stands against it.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl fmt::Display for LandError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.subject {
            Some(subject) => write!(formatter, "{subject} cannot be made: {}", self.cause),
            None => self.cause.fmt(formatter),
        }
    }
}

impl std::error::Error for LandError {}

/// What stands against a wish. Each message also says what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The width or height is outside [`LAND_SIDES`], or the width is odd.
    #[error(
        "land cannot be made at {0} x {1} tiles: each side must be {least} to {most} and the width even; \
         the usual sizes are 64, 96, 128, 192 and 256",
        least = LAND_SIDES.start(), most = LAND_SIDES.end()
    )]
    MapSize(u16, u16),
    /// There are only eight tilesets.
    #[error("there is no tileset {}; they are numbered 0 to 7", .0.0)]
    UnknownTileset(Tileset),
    /// There are too few or too many regions, links or homes.
    #[error("a land cannot have {count} {what}; it takes {least} to {most}")]
    Count {
        /// What is counted.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// The fewest that are taken.
        least: usize,
        /// The most that are taken.
        most: usize,
    },
    /// An outdoor layout was asked for in Installation, or the other way round.
    #[error(
        "the {0} layout cannot be made in the {1} tileset: the installation layout and the Installation tileset \
         go only with each other, and the other layouts with any other tileset"
    )]
    LayoutTileset(Layout, Tileset),
    /// The homes do not fit into a layout at this size.
    #[error("the {layout} layout has no room for these {homes} homes at this size; it has at {side} x {side} tiles")]
    TooManyHomes {
        /// The layout.
        layout: Layout,
        /// How many homes were asked for.
        homes: usize,
        /// A side at which they fit.
        side: u16,
    },
    /// A home's name has no letter or digit, or another home has it.
    #[error("the name {:?} of a home is empty or taken; give each home one of its own", quotable(.0))]
    HomeName(String),
    /// Installation has no water.
    #[error("Installation has no water to surround the regions; leave the surroundings out, or make them cliffs")]
    NoWater,
    /// A name has no letter or digit, or another region or link has it.
    #[error("its name is empty or taken, whatever the letter case and punctuation; give it one of its own")]
    Name,
    /// A region's size is outside [`REGION_SIZES`], or larger than the map.
    #[error("its size is {size}; a size is in tiles across, here from {} to {most}", REGION_SIZES.start())]
    RegionSize {
        /// The size.
        size: u16,
        /// The largest that fits.
        most: u16,
    },
    /// A region's position is not on the map.
    #[error("its position is off the map, which is {0} x {1} tiles")]
    OffMap(u16, u16),
    /// The tileset has no such terrain.
    #[error(transparent)]
    UnknownTerrain(UnknownTerrain),
    /// A region's terrain is not on its level.
    #[error("{0} is not on that level; leave out either the level or the terrain")]
    WrongLevel(Brush),
    /// A base is wanted on a terrain that allows no building.
    #[error("nothing can be built on {terrain}; leave out the base{}", or_terrains(.buildable))]
    Unbuildable {
        /// The terrain.
        terrain: Brush,
        /// The tileset's terrains that allow building.
        buildable: Vec<Brush>,
    },
    /// A home or the end of a link is on a terrain that nobody can walk on.
    #[error(
        "nobody can walk on the {terrain} of {region:?}; use a region beside it, and a bridge or ford to cross water"
    )]
    Unwalkable {
        /// The region.
        region: String,
        /// Its terrain.
        terrain: Brush,
    },
    /// A link names neither a region nor a direction.
    #[error(
        "there is no region {:?}; a link leads from one of {} to another or to a direction such as south-west",
        quotable(.name), and_list_within(12, .known)
    )]
    UnknownRegion {
        /// The name.
        name: String,
        /// The names of the regions.
        known: Vec<String>,
    },
    /// Both ends of a link are one region.
    #[error("it ends where it starts; name another region, or a direction such as south-west")]
    Loop,
    /// A ramp is wanted on one level.
    #[error("both ends are on {0}; give one of them another level, or make the link a pass or open")]
    SameLevel(Brush),
    /// A link other than a ramp is wanted between two levels.
    #[error("one end is on {0} and the other on {1}; make the link a ramp, or put both on one level")]
    DifferentLevels(Brush, Brush),
    /// The game has no ramp between two terrains.
    #[error("the game has no ramp between {from} and {to}; {}", by_way_of(*.between))]
    NoRamp {
        /// One terrain.
        from: Brush,
        /// The other.
        to: Brush,
        /// A terrain between them that a ramp from the first leads to.
        between: Option<Brush>,
    },
    /// The tileset has no such link on this terrain.
    #[error("the {} tileset has no {kind} on {terrain}; a {instead} would work", .terrain.tileset())]
    NoSuchLink {
        /// What was asked for.
        kind: LinkKind,
        /// The terrain at both ends.
        terrain: Brush,
        /// The nearest kind that there is.
        instead: LinkKind,
    },
    /// Another link between the same regions says the opposite.
    #[error("it contradicts the link {0:?}; leave out one of the two")]
    Contradicts(String),
    /// A region cannot keep its place and size beside another.
    #[error("there is no room for it beside {0:?}; move one of them, make them smaller, or make the map larger")]
    Crowded(String),
    /// A region is wanted within another whose terrain cannot hold its own.
    #[error("{terrain} cannot lie within the {around} of {region:?}; move it out, or give it another level or terrain")]
    CannotLieIn {
        /// The region around it.
        region: String,
        /// Its own terrain.
        terrain: Brush,
        /// The terrain around it.
        around: Brush,
    },
    /// A base has too little room to build, or none for its minerals.
    #[error("it has too little room for a base; make it larger, move its neighbours away, or make the map larger")]
    NoRoomForBase,
    /// There is no room for a ramp, pass, bridge or door, or for the way to it.
    #[error(
        "there is no room for it, or it would have to cross another link or region; \
         leave about 12 tiles between its ends, link regions that are neighbours, or make the map larger"
    )]
    NoRoomForLink,
    /// The ground that should join a region to another is cut by the rest.
    #[error(
        "the other regions and links cut it off from {0:?}; move it, link it to a neighbour, or make the map larger"
    )]
    CutOff(String),
    /// Two regions that should be apart could not be kept so.
    #[error("it cannot be kept apart from {0:?}; move them farther apart, make them smaller, or link them")]
    BackDoor(String),
}

fn or_terrains(terrains: &[Brush]) -> String {
    if terrains.is_empty() { String::new() } else { format!(", or use one of {}", and_list_within(12, terrains)) }
}

fn by_way_of(between: Option<Brush>) -> String {
    match between {
        Some(terrain) => format!("add a larger region of {terrain} between or around them, with a ramp to each"),
        None => "choose another terrain, or leave the region to air units".to_owned(),
    }
}
