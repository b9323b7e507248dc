//! What every generated map must be like, judged from its bytes and places alone.

use star_edit_chk::dialect::same_name;
use star_edit_chk::{Point, Rect, TILE, UnitType};
use star_edit_landscape::{Land, Landscape, LinkKind, MAX_SPRITES, PlaceKind};
use star_edit_terrain::{Terrain, Walker};

use crate::faults::{first_fault, needs_remastered};
use crate::support::tank;

pub(crate) fn place(landscape: &Landscape, name: &str) -> Option<Point> {
    landscape.places.iter().find(|place| same_name(&place.name, name)).map(|place| place.center)
}

pub(crate) fn require(is_right: bool, what: impl Fn() -> String) -> Result<(), String> {
    if is_right { Ok(()) } else { Err(what()) }
}

pub(crate) fn check(landscape: &Landscape) -> Result<Terrain, String> {
    let scenario = &landscape.scenario;
    first_fault(scenario)?;
    require(!(landscape.land.setting.classic && needs_remastered(scenario)), || "a Remastered doodad".into())?;
    require(scenario.sprites().len() <= MAX_SPRITES + 50, || "too many sprites".into())?;
    let terrain = Terrain::new(scenario);
    check_bases(landscape, &terrain)?;
    check_links(landscape, &terrain)?;
    Ok(terrain)
}

fn check_bases(landscape: &Landscape, terrain: &Terrain) -> Result<(), String> {
    let starts: Vec<Point> = terrain.starts().into_iter().map(|(_, at)| at).collect();
    require(starts == landscape.homes, || "the start locations are not the homes".into())?;
    for (region, place) in landscape.land.regions.iter().zip(&landscape.places).filter(|(region, _)| region.base) {
        let near = terrain.objects().iter().filter(|object| object.position.distance(place.center) < 9 * TILE as u32);
        let resources = near.filter(|object| object.unit.is_resource()).count();
        let room = terrain.survey(Rect::centered(place.center, 20 * TILE, 14 * TILE)).buildable;
        let fits = terrain.fits(UnitType::TERRAN_COMMAND_CENTER, place.center);
        require(resources >= 8 && room > 0.6 && fits.is_ok(), || {
            format!("{}: {resources} {room} {fits:?}", region.name)
        })?;
    }
    Ok(())
}

fn check_links(landscape: &Landscape, terrain: &Terrain) -> Result<(), String> {
    let land = &landscape.land;
    let ground = terrain.ground(tank().with_obstacles());
    let has_closed_door = land.links.iter().any(|link| link.kind == LinkKind::ClosedDoor);
    let ground = if has_closed_door { terrain.ground(tank()) } else { ground };
    for link in land.links.iter().filter(|link| link.kind != LinkKind::None) {
        if let (Some(from), Some(to)) = (place(landscape, &link.from), place(landscape, &link.to)) {
            require(ground.connected(from, to), || format!("{link} is blocked"))?;
        }
    }

    // With a block on every gate, only open links are left.
    let (width, height) = landscape.scenario.dimensions();
    let mut tiles: Vec<u16> = landscape.scenario.tiles().iter().map(|tile| tile.get()).collect();
    for gate in landscape.places.iter().filter(|place| place.kind == PlaceKind::Link) {
        let block = Rect::centered(gate.center, 16 * TILE, 10 * TILE).intersection(terrain.bounds()).unwrap();
        for row in block.top / TILE..block.bottom / TILE {
            let start = row as usize * usize::from(width);
            tiles[start + (block.left / TILE) as usize..start + (block.right / TILE) as usize].fill(0);
        }
    }
    let shut = Terrain::from_tiles(landscape.scenario.tileset(), width, height, tiles);
    let ground = shut.ground(Walker::of(UnitType::ZERG_ZERGLING));
    for link in land.links.iter().filter(|link| link.kind != LinkKind::Open) {
        if let (Some(from), Some(to)) = (place(landscape, &link.from), place(landscape, &link.to))
            && !open_to(land, &link.from).contains(&&link.to)
        {
            require(!ground.connected(from, to), || format!("there is a way round {link}"))?;
        }
    }
    Ok(())
}

/// The regions to which open links lead from one.
fn open_to<'a>(land: &'a Land, region: &'a String) -> Vec<&'a String> {
    let mut reached = vec![region];
    let open = land.links.iter().filter(|link| link.kind == LinkKind::Open);
    while let Some(link) = open.clone().find(|link| reached.contains(&&link.from) != reached.contains(&&link.to)) {
        reached.extend([&link.from, &link.to]);
    }
    reached
}
