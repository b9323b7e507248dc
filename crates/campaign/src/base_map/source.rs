//! Opening what `map` names.

use star_edit_chk::{Player, Point, TILE, Tileset};
use star_edit_map::Map;

use crate::Files;
use crate::diagnostic::Fault;
use crate::phrase::{after, lookup};

const DEFAULT_SIZE: (u16, u16) = (96, 96);

/// Opens what `map` names.
pub(crate) fn open(name: &str, files: &dyn Files) -> Result<Map, Fault> {
    let Some(words) =
        after(name, "blank").or(name.eq_ignore_ascii_case("blank").then_some("")).filter(|words| !words.contains('.'))
    else {
        return files.open_map(name).map_err(|error| {
            Fault::new(error).help("put the map file beside the campaign, or write map = \"blank jungle 96x96\"")
        });
    };
    let (tileset, size) = words.split_at(words.find(|letter: char| letter.is_ascii_digit()).unwrap_or(words.len()));
    let tileset = if tileset.trim().is_empty() { Tileset::BADLANDS } else { lookup(tileset.trim())? };
    let (width, height) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
    let (width, height) = match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => (width, height),
        _ if size.is_empty() => DEFAULT_SIZE,
        _ => {
            return Err(Fault::new(format!("`{size}` is not a size in tiles"))
                .help("write it like \"blank jungle 128x96\"")
                .about(size));
        }
    };
    let mut map = Map::blank(tileset, width, height)?;
    // Out of the very corners, so that a large base fits around each start.
    let (whole, inset) = (map.scenario().bounds(), |side: i32| (side * 16 / 100).max(10 * TILE));
    let (x, y) = (inset(whole.right), inset(whole.bottom));
    map.edit(|editor| {
        editor.set_start_location(Player::PLAYER_1, Point::new(x, y))?;
        editor.set_start_location(Player::PLAYER_2, Point::new(whole.right - x, whole.bottom - y))
    })?;
    Ok(map)
}
