//! Land that an author describes with regions and links.

use std::fmt::Display;
use std::str::FromStr;

use star_edit_chk::dialect::same_name;
use star_edit_chk::{Point, Tileset};
use star_edit_landscape::{Home, Land, Landscape, Link, Position, REGION_SIZES, Region, Wish};

use super::{Defaults, words};
use crate::diagnostic::{Fault, Problem};
use crate::format;
use crate::phrase::lookup;
use crate::plan::Notes;
use crate::source::Text;

/// How many tiles a region is across that is given no size, with a base and without.
const BASE_REGION_TILES: u16 = 26;
const REGION_TILES: u16 = 16;

/// The names that the author has given to regions and links.
pub(crate) fn names_in(land: &format::Land) -> Vec<Text> {
    let mut names: Vec<Text> = land.regions.0.iter().map(|(name, _)| name.clone()).collect();
    for text in &land.links {
        let name = text.parse::<Link>().ok().and_then(|link| link.name);
        names.extend(name.map(|name| text.span.holding(name)));
    }
    names
}

/// Makes the land, and returns it with its seed. A region that has the name of one of `homes` is that home.
pub(super) fn generate(
    written: &format::Land,
    defaults: &Defaults,
    homes: &[Home],
) -> Result<(Landscape, u32), Vec<Problem>> {
    let mut notes = Notes::default();
    let defaults = Defaults {
        tileset: notes.optional(&written.tileset, lookup).or(defaults.tileset),
        size: notes.optional(&written.size, words::size).or(defaults.size),
        seed: written.seed.as_ref().map_or(defaults.seed, |seed| seed.value),
        ..*defaults
    };
    let mut land = Land::new(defaults.setting(Tileset::JUNGLE));
    land.surroundings = notes.optional(&written.surroundings, parse);
    for (name, region) in &written.regions.0 {
        let home = homes.iter().find(|home| same_name(&home.name, name));
        land.regions.push(read_region(name, region, home, &mut notes));
    }
    for link in &written.links {
        land.links.extend(notes.phrase(link, parse));
    }
    notes.or(())?;

    match land.generate() {
        Ok(landscape) => Ok((landscape, defaults.seed)),
        Err(error) => {
            let span = match error.wish() {
                Wish::Region(index) => written.regions.0[index].0.span,
                Wish::Link(index) => written.links[index].span,
                _ => written.size.as_ref().map_or(written.span, |size| size.span),
            };
            Err(vec![Fault::new(error).at(span)])
        }
    }
}

fn read_region(name: &Text, written: &format::Region, home: Option<&Home>, notes: &mut Notes) -> Region {
    let has_base = written.base.unwrap_or(home.is_some_and(|home| home.base));
    let sizes = u32::from(*REGION_SIZES.start())..=u32::from(*REGION_SIZES.end());
    let usual_size = if has_base { BASE_REGION_TILES } else { REGION_TILES };
    let size = written.size.as_ref().map_or(usual_size, |size| notes.within(size, sizes) as u16);
    let at = notes.phrase(&written.at, parse).unwrap_or(Position::Center);

    let mut region = Region::new(name.as_str(), at, size);
    region.level = notes.optional(&written.level, parse);
    region.terrain = written.terrain.as_ref().map(|terrain| terrain.value.clone());
    region.base = has_base;
    region.home = home.is_some();
    region
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, Fault> {
    text.parse().map_err(Fault::new)
}

pub(super) fn center_of(landscape: &Landscape, name: &str) -> Option<Point> {
    landscape.places.iter().find(|place| same_name(&place.name, name)).map(|place| place.center)
}
