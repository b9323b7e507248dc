//! Generates maps, and writes each as a scenario and a picture.
//!
//! `cargo run -p star-edit-landscape --example sheet -- FOLDER canyon,ice,96x128,1v2,7 fortress,jungle,96x96,2v1,1`
//!
//! Each map is given as its layout, tileset, size, sides and seed. The sides are so many humans against so many enemies.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use star_edit_chk::dialect::same_name;
use star_edit_chk::{Named, Tileset};
use star_edit_landscape::{Home, Layout, Role, Setting};
use star_edit_terrain::{Layer, Picture, Terrain};

const USAGE: &str = "usage: sheet FOLDER LAYOUT,TILESET,WIDTHxHEIGHT,HUMANSvENEMIES,SEED...";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (folder, maps) = arguments.split_first().ok_or(USAGE)?;
    fs::create_dir_all(folder)?;
    for map in maps {
        let [layout, tileset, size, sides, seed] = map.split(',').collect::<Vec<_>>()[..] else {
            return Err(USAGE.into());
        };
        let is_named = |it: &&Tileset| it.name().iter().chain(it.aliases()).any(|name| same_name(name, tileset));
        let tileset = *Tileset::all().iter().find(is_named).ok_or("there is no such tileset")?;
        let (width, height) = size.split_once('x').ok_or(USAGE)?;
        let mut setting = Setting::new(tileset, width.parse()?, height.parse()?);
        setting.seed = seed.parse()?;
        let (humans, enemies) = sides.split_once('v').ok_or(USAGE)?;
        let mut homes = Vec::new();
        for (role, count) in [(Role::Player, humans), (Role::Enemy, enemies)] {
            homes.extend((1..=count.parse::<u8>()?).map(|number| Home::new(format!("{role:?} {number}"), role, true)));
        }

        let scenario = layout.parse::<Layout>()?.generate(&setting, &homes)?.scenario;
        let terrain = Terrain::new(&scenario);
        let image = Picture::new(&scenario, &terrain).layer(Layer::Reach, false).size(640).render();
        let file = Path::new(folder).join(map.replace(',', "-"));
        fs::write(file.with_extension("chk"), scenario.to_bytes())?;
        fs::write(file.with_extension("png"), image.png)?;
    }
    Ok(())
}
