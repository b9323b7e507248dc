//! The ready-made layouts. Each writes a description to suit the size of the map and the homes on it.

mod country;
mod mazes;
mod set_pieces;
mod sketch;

use std::fmt;
use std::str::FromStr;

use star_edit_chk::Tileset;
use star_edit_chk::dialect::fold;

use self::sketch::Sketch;
use crate::generate::{check_count, check_setting, within};
use crate::land::one_of;
use crate::random::Random;
use crate::{Cause, LAND_SIDES, LandError, Landscape, MAX_HOMES, ParseError, Setting};

/// So many descriptions are tried, each plainer than the one before.
const SKETCHES: u32 = 48;
const ATTEMPTS_PER_SKETCH: u32 = 3;

/// A kind of map.
///
/// Besides its homes, each has a place called `middle`, where the sides are likely to meet, and one called `exit`, far
/// from the first home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Homes on plateaus with ramps, naturals below, contested ground between.
    Highlands,
    /// Two banks, with bridges or fords.
    River,
    /// Low lanes between heights that overlook them.
    Canyon,
    /// Homes that only air or transports join.
    Islands,
    /// A defensible middle with two or three ways in, and enemies around.
    Fortress,
    /// One long winding way with side pockets, for escorts and heroes.
    Trail,
    /// A set piece for a boss or a puzzle.
    Arena,
    /// Rooms, corridors, stairs and doors.
    Installation,
}

/// Each layout's name, its usual tileset and what it is.
static ROWS: [(&str, Tileset, &str); 8] = [
    ("highlands", Tileset::JUNGLE, "homes on plateaus with ramps, naturals below, contested ground between"),
    ("river", Tileset::JUNGLE, "two banks, with bridges or fords"),
    ("canyon", Tileset::DESERT, "low lanes between heights that overlook them"),
    ("islands", Tileset::TWILIGHT, "homes that only air or transports join"),
    ("fortress", Tileset::BADLANDS, "a defensible middle with two or three ways in, and enemies around"),
    ("trail", Tileset::ICE, "one long winding way with side pockets, for escorts and heroes"),
    ("arena", Tileset::ASHWORLD, "a set piece for a boss or a puzzle"),
    ("installation", Tileset::INSTALLATION, "rooms, corridors, stairs and doors"),
];

/// Whose side a home is on, seen from the first one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A human player. Several are placed side by side, and in a fortress behind the same ways in.
    Player,
    /// A friend, who is placed near.
    Ally,
    /// A foe, who is placed far.
    Enemy,
    /// Captives or bystanders, who are placed between.
    Neutral,
}

/// Where one side starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Home {
    /// The name of its place.
    pub name: String,
    /// Whose it is.
    pub role: Role,
    /// Whether it has room to build and resources. Installation allows no building, so there none has.
    pub base: bool,
}

impl Home {
    /// A home with or without a base.
    pub fn new(name: impl Into<String>, role: Role, base: bool) -> Home {
        Home { name: name.into(), role, base }
    }
}

impl Layout {
    /// All layouts.
    pub const ALL: [Layout; 8] = [
        Layout::Highlands,
        Layout::River,
        Layout::Canyon,
        Layout::Islands,
        Layout::Fortress,
        Layout::Trail,
        Layout::Arena,
        Layout::Installation,
    ];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].0
    }

    /// A tileset that suits it.
    pub fn default_tileset(self) -> Tileset {
        ROWS[self as usize].1
    }

    /// What it is, in a few words.
    pub fn summary(self) -> &'static str {
        ROWS[self as usize].2
    }

    /// Makes a map with a start location for each home, of which the first is the player's. It uses no tile that only
    /// Remastered has, so one seed gives the same map for both games.
    ///
    /// # Errors
    /// If the size or tileset does not suit the layout, or the homes do not fit. The error then names a size that does.
    pub fn generate(self, setting: &Setting, homes: &[Home]) -> Result<Landscape, LandError> {
        check_setting(setting)?;
        check_count("homes", homes.len(), 1, MAX_HOMES)?;
        if (self == Layout::Installation) != (setting.tileset == Tileset::INSTALLATION) {
            return Err(LandError::of_setting(Cause::LayoutTileset(self, setting.tileset)));
        }
        let names: Vec<String> = homes.iter().map(|home| fold(&home.name)).collect();
        if let Some(index) = (0..homes.len()).find(|&it| names[it].is_empty() || names[..it].contains(&names[it])) {
            return Err(LandError::of_setting(Cause::HomeName(homes[index].name.clone())));
        }
        if let Some(landscape) = self.search(setting, homes) {
            return Ok(landscape);
        }
        let largest = *LAND_SIDES.end();
        let mut sides = [96, 128, 192].into_iter().filter(|&side| side > setting.width.min(setting.height));
        let fits = |&side: &u16| self.search(&Setting { width: side, height: side, ..*setting }, homes).is_some();
        let side = sides.find(fits).unwrap_or(largest);
        Err(LandError::of_setting(Cause::TooManyHomes { layout: self, homes: homes.len(), side }))
    }

    fn search(self, setting: &Setting, homes: &[Home]) -> Option<Landscape> {
        // Missions that leave the seed alone should still differ from each other.
        let kind = [self as u16, setting.tileset.0.into(), setting.width, setting.height];
        let kind = kind.into_iter().fold(0, |kind, part| 300 * kind + i32::from(part));
        (0..SKETCHES).find_map(|number| {
            let mut random = Random::at(setting.seed, number as i32, kind);
            let setting = Setting { seed: random.next(), classic: true, ..*setting };
            let strain = (2.0 * number as f32 / SKETCHES as f32).min(1.0);
            let mut sketch = Sketch::new(setting, homes, strain, random);
            match self {
                Layout::Highlands => country::highlands(&mut sketch),
                Layout::River => country::river(&mut sketch),
                Layout::Canyon => country::canyon(&mut sketch)?,
                Layout::Islands => country::islands(&mut sketch),
                Layout::Fortress => set_pieces::fortress(&mut sketch),
                Layout::Arena => set_pieces::arena(&mut sketch),
                Layout::Trail => mazes::trail(&mut sketch)?,
                Layout::Installation => mazes::installation(&mut sketch)?,
            }
            within(&sketch.finish(), ATTEMPTS_PER_SKETCH).ok()
        })
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Layout {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Layout, ParseError> {
        one_of(text, "a layout", &Layout::ALL.map(|layout| (layout, std::slice::from_ref(&ROWS[layout as usize].0))))
    }
}
