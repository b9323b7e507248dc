//! Generated land, as a map that is ready to be edited.
//!
//! A mission asks for it with `map = "auto"`, with a layout as in `map = "highlands jungle 96x96"`, or with a
//! `[mission.land]` table of regions and links. The functions here read the same words outside a campaign.
//!
//! ```
//! use star_edit_campaign::land::{self, Defaults};
//!
//! let (map, summary) = land::from_layout("river ice 64x64", &Defaults::default())?;
//! assert_eq!(summary.map, "river ice 64x64");
//! assert!(map.locations_named("middle").next().is_some());
//! # Ok::<(), star_edit_campaign::Error>(())
//! ```

mod auto;
mod mission;
mod table;
mod words;

use serde::Serialize;
use star_edit_chk::{Player, Point, Rect, Tileset, UnitType};
pub use star_edit_landscape::Layout;
use star_edit_landscape::{Home, Landscape, PlaceKind, Role, Setting};
use star_edit_map::{Map, Target};
use toml::de::{DeTable, DeValue};

pub(crate) use self::mission::MapChoice;
pub(crate) use self::table::names_in;
pub(crate) use self::words::{Recipe, Shape};
use crate::diagnostic::{Error, Fault, Problem};
use crate::format;
use crate::format::value::{Node, Reader, Value};
use crate::source::{Source, Span};

/// The width and height of generated land that is given no size, in tiles.
const USUAL_SIDE: u16 = 96;

/// What holds where the words do not say otherwise. Start from `Defaults::default()` and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defaults {
    /// `None` is the layout's usual one, and Jungle for described land.
    pub tileset: Option<Tileset>,
    /// The width and height in tiles. `None` is 96 by 96.
    pub size: Option<(u16, u16)>,
    /// Another seed gives other land. The default is 1.
    pub seed: u32,
    /// The game whose tiles may be used.
    pub target: Target,
}

impl Default for Defaults {
    fn default() -> Self {
        Self { tileset: None, size: None, seed: 1, target: Target::default() }
    }
}

impl Defaults {
    fn setting(&self, usual_tileset: Tileset) -> Setting {
        let (width, height) = self.size.unwrap_or((USUAL_SIDE, USUAL_SIDE));
        let mut setting = Setting::new(self.tileset.unwrap_or(usual_tileset), width, height);
        setting.seed = self.seed.into();
        setting.classic = self.target == Target::Classic;
        setting
    }
}

/// What was generated, in the words that give the same land again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The layout, tileset and size, such as `highlands jungle 96x96`. Described land has `land` for a layout.
    pub map: String,
    /// The seed.
    pub seed: u32,
    /// The names of its regions and links, each of which is a place.
    pub places: Vec<String>,
}

/// Whether the words ask for a layout or for `auto`, as opposed to a file or a blank map.
pub fn is_layout(words: &str) -> bool {
    Shape::leading(words).is_some_and(|(shape, _)| shape != Shape::Blank)
}

/// Makes a layout, such as `canyon` or `river ice 128x96`, with a base for a human Player 1 and one for a computer
/// Player 2. Its regions and links are locations. `auto` takes a layout for open war.
///
/// # Errors
/// If the words name no layout, tileset or size, or the layout cannot be made so.
pub fn from_layout(words: &str, defaults: &Defaults) -> Result<(Map, Summary), Error> {
    let refuse = |fault: Fault| Error::new(&[Source::new("layout", words)], vec![fault.at(Span::default())]);
    let Some(recipe) = Recipe::read(words).filter(|_| is_layout(words)) else {
        return Err(refuse(Fault::unknown("layout", words, Layout::ALL.map(Layout::name))));
    };
    let recipe = recipe.map_err(refuse)?;
    let defaults = recipe.over(defaults);
    let layout = match recipe.shape {
        Shape::Layout(layout) => layout,
        _ => auto::choose(auto::OPEN_WAR, &defaults),
    };
    let homes = [Home::new("start", Role::Player, true), Home::new("enemy", Role::Enemy, true)];
    lay_out(layout, &defaults, &homes, &[Player::PLAYER_1, Player::PLAYER_2]).map_err(refuse)
}

/// Makes the land that the keys of a `[mission.land]` table describe, with or without that heading. The regions named
/// `start` and `enemy`, or else those with a base, get start locations.
///
/// # Errors
/// Every fault in the text, or the wish that could not be met, each at its line.
pub fn from_toml(text: &str, defaults: &Defaults) -> Result<(Map, Summary), Error> {
    let sources = [Source::new("land", text)];
    let refuse = |problems: Vec<Problem>| Error::new(&sources, problems);
    let text = &sources[0].text;
    let root =
        DeTable::parse(text).map_err(|error| refuse(vec![crate::campaign::syntax_problem(&sources[0], 0, &error)]))?;
    let root = Node::new(0..0, DeValue::Table(root.into_inner()));
    let mut node = &root;
    for heading in ["mission", "land"] {
        node = node.get_ref().get(heading).unwrap_or(node);
    }
    let mut problems = Vec::new();
    let written = format::Land::read(node, &mut Reader { file: 0, text, problems: &mut problems });
    if !problems.is_empty() {
        return Err(refuse(problems));
    }
    let homes = [Home::new("start", Role::Player, false), Home::new("enemy", Role::Enemy, false)];
    let (landscape, seed) = table::generate(&written, defaults, &homes).map_err(refuse)?;
    let mut centers = landscape.homes.clone();
    // The player's home comes first, wherever it is listed.
    centers.sort_by_key(|&center| Some(center) != table::center_of(&landscape, "start"));
    let starts: Vec<(Player, Point)> = Player::slots().zip(centers).collect();
    finish(&landscape, None, seed, &starts).map_err(|fault| refuse(vec![fault.at(written.span)]))
}

/// Makes a layout in which each of `homes` has the start location of the player beside it.
fn lay_out(layout: Layout, defaults: &Defaults, homes: &[Home], players: &[Player]) -> Result<(Map, Summary), Fault> {
    let mut setting = defaults.setting(layout.default_tileset());
    let mut generated = layout.generate(&setting, homes);
    // Whoever gives no size wants one at which everybody fits.
    if let (None, Err(error)) = (defaults.size, &generated)
        && let &star_edit_landscape::Cause::TooManyHomes { side, .. } = error.cause()
    {
        setting.width = side;
        setting.height = side;
        generated = layout.generate(&setting, homes);
    }
    let landscape = generated.map_err(Fault::new)?;
    let starts: Vec<(Player, Point)> = players.iter().copied().zip(landscape.homes.iter().copied()).collect();
    finish(&landscape, Some(layout), defaults.seed, &starts)
}

/// Makes a map of a landscape, with exactly these start locations and a location for each region and link.
fn finish(
    landscape: &Landscape,
    layout: Option<Layout>,
    seed: u32,
    starts: &[(Player, Point)],
) -> Result<(Map, Summary), Fault> {
    let mut map = Map::from_scenario(&landscape.scenario);
    map.edit(|editor| {
        let units = editor.scenario().units().iter().enumerate();
        let old_starts = units.filter(|(_, unit)| unit.kind() == UnitType::START_LOCATION).map(|(index, _)| index);
        editor.remove_units(old_starts.collect::<Vec<_>>())?;
        for &(player, at) in starts {
            editor.set_start_location(player, at)?;
        }
        // A layout's home is known by its start location, so that a mission can move `start` and `enemy` elsewhere.
        for place in landscape.places.iter().filter(|place| layout.is_none() || place.kind != PlaceKind::Home) {
            editor.add_location(&place.name, centered_within(place.bounds, place.center))?;
        }
        Ok::<_, star_edit_map::Error>(())
    })?;
    let Setting { tileset, width, height, .. } = landscape.land.setting;
    let shape = layout.map_or("land", Layout::name);
    let summary = Summary {
        map: format!("{shape} {} {width}x{height}", tileset.to_string().to_lowercase()),
        seed,
        places: landscape.places.iter().map(|place| place.name.clone()).collect(),
    };
    Ok((map, summary))
}

/// The largest box in `bounds` whose middle is `center`. The game creates units at the middle of a location.
fn centered_within(bounds: Rect, center: Point) -> Rect {
    let across = (center.x - bounds.left).min(bounds.right - center.x).max(1);
    let down = (center.y - bounds.top).min(bounds.bottom - center.y).max(1);
    Rect::centered(center, 2 * across, 2 * down)
}
