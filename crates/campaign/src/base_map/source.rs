//! Finding out what `map` names: a file, a blank map, or land to generate.

use std::io;

use star_edit_chk::{Player, Point, TILE, Tileset};
use star_edit_map::Map;

use crate::Files;
use crate::diagnostic::Fault;
use crate::land::{MapChoice, Recipe, Shape};

const BLANK_SIZE: (u16, u16) = (96, 96);

/// A file or template wins over a layout of the same name.
pub(crate) fn open(name: &str, files: &dyn Files) -> Result<MapChoice, Fault> {
    let recipe = Recipe::read(name);
    if let Some(Ok(recipe)) = recipe
        && recipe.shape == Shape::Blank
    {
        return Ok(MapChoice::Ready(Box::new(blank(&recipe)?)));
    }
    match (files.open_map(name), recipe) {
        (Ok(map), _) => Ok(MapChoice::Ready(Box::new(map))),
        (Err(error), Some(recipe)) if error.kind() != io::ErrorKind::InvalidData => Ok(MapChoice::Generated(recipe?)),
        (Err(error), _) => {
            let layouts = crate::land::Layout::ALL.map(crate::land::Layout::name);
            let first_word = name.split(' ').next().unwrap_or(name);
            let help = match crate::diagnostic::nearest(first_word, &layouts).filter(|_| !name.contains('.')) {
                Some(layout) => format!("did you mean the layout `{layout}`?"),
                None => "put the map file beside the campaign, or write map = \"auto\" to have land made".to_owned(),
            };
            Err(Fault::new(error).help(help))
        }
    }
}

fn blank(recipe: &Recipe) -> Result<Map, Fault> {
    let (width, height) = recipe.size.unwrap_or(BLANK_SIZE);
    let mut map = Map::blank(recipe.tileset.unwrap_or(Tileset::BADLANDS), width, height)?;
    // The starts lie out of the very corners, so that a large base fits around each.
    let inset = |side: i32| (side * 16 / 100).max(10 * TILE);
    let whole = map.scenario().bounds();
    let first = Point::new(inset(whole.right), inset(whole.bottom));
    map.edit(|editor| {
        editor.set_start_location(Player::PLAYER_1, first)?;
        editor.set_start_location(Player::PLAYER_2, Point::new(whole.right - first.x, whole.bottom - first.y))
    })?;
    Ok(map)
}
