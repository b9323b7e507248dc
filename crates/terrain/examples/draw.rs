//! Draws a scenario with the way from its first start to each other one, the narrow points on it, and that player's bases.
//!
//! `cargo run -p star-edit-terrain --example draw -- scenario.chk map.png`

use std::error::Error;
use std::{env, fs};

use star_edit_chk::Scenario;
use star_edit_terrain::{Picture, Terrain, Walker};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [input, output] = &arguments[..] else { return Err("usage: draw SCENARIO.chk OUTPUT.png".into()) };
    let scenario = Scenario::parse(fs::read(input)?);
    let terrain = Terrain::new(&scenario);
    let ground = terrain.ground(Walker::default().with_obstacles());

    let mut picture = Picture::new(&scenario, &terrain);
    if let [(_, home), others @ ..] = &terrain.starts()[..] {
        for route in others.iter().filter_map(|&(_, start)| ground.route(*home, start)) {
            for narrow in ground.narrows(&route) {
                picture = picture.mark(narrow.center, format!("{} px", narrow.width));
            }
            picture = picture.route(route);
        }
        for (number, (base, _)) in (1..).zip(ground.bases_from(*home)).filter(|(_, (base, _))| base.start.is_none()) {
            picture = picture.mark(base.hall, format!("base {number}"));
        }
    }
    Ok(fs::write(output, picture.render().png)?)
}
