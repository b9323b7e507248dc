use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use star_edit_ops::Output;

use crate::batch::{self, Report};
use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::Text;

const EXAMPLES: &str = "\
Examples:
  star-edit preview mission01.scx
  star-edit preview mission01.scx --route P1 'base 2 of P2' --out route.png
  star-edit preview mission01.scx --around Exit --radius 400
  star-edit preview maps/*.scx --layers resources,starts,bases --out pictures";

/// Draw maps as PNG pictures: terrain, resources, units and locations
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Preview {
    /// The maps to draw
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// A .png file, or a folder that exists, in which each picture is named after its map
    #[arg(short, long, value_name = "PATH", default_value = ".")]
    out: PathBuf,
    /// Show only this box, in map pixels
    #[arg(long, value_name = "LEFT,TOP,RIGHT,BOTTOM", value_delimiter = ',', allow_hyphen_values = true)]
    region: Option<Vec<i32>>,
    /// Show only the ground around a place: a location, 'P1', '1200, 800', 'base 2 of P1', ...
    #[arg(long, value_name = "PLACE", conflicts_with = "region")]
    around: Option<String>,
    /// How far to look from --around, in map pixels [default: 512]
    #[arg(long, value_name = "PIXELS", requires = "around")]
    radius: Option<i32>,
    /// What to draw on the terrain: reach, resources, starts, units, locations, unit_names, bases [default: the first five]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    layers: Option<Vec<String>>,
    /// Draw the ground route between two places; may be repeated
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"])]
    route: Vec<String>,
    /// Mark a place; may be repeated
    #[arg(long, value_name = "PLACE")]
    mark: Vec<String>,
    /// The unit that walks the routes [default: Terran Marine]
    #[arg(long)]
    unit: Option<String>,
    /// The longer side of the picture, from 400 to 4096 [default: 1024]
    #[arg(long, value_name = "PIXELS")]
    size: Option<u32>,
    /// Show the units after this many game seconds of combat
    #[arg(long, value_name = "SECONDS", alias = "at-seconds")]
    at: Option<u32>,
    /// Who plays the humans until then: idle, novice, average or expert [default: idle]
    #[arg(long, requires = "at")]
    skill: Option<String>,
    /// The seed of that game [default: 0]
    #[arg(long, requires = "at")]
    seed: Option<u32>,
}

impl Preview {
    pub(crate) fn run(self, context: &Context) -> Result {
        context.check_may_write()?;
        self.check_outputs()?;
        batch::each_map(context, &self.maps, |map| {
            let output = context.by_path().call_on(map, "sc_preview_map", self.arguments(), &Default::default())?;
            let Output::Image { png, caption } = output else { return Err("no picture was made".into()) };
            let picture = self.output_for(map);
            context.write_file(&picture, &png)?;
            let mut text = Text::new();
            text.lines(&caption).line(format!("Wrote {}", picture.display()));
            Ok(Report {
                status: Status::Fine,
                json: json!({"picture": picture.to_string_lossy(), "caption": caption}),
                text,
            })
        })
    }

    fn arguments(&self) -> Value {
        let routes: Vec<Value> = self.route.chunks(2).map(|ends| json!({"from": ends[0], "to": ends[1]})).collect();
        json!({
            "region": self.region, "around": self.around, "radius": self.radius, "layers": self.layers,
            "routes": routes, "marks": self.mark, "unit": self.unit, "size": self.size,
            "at_seconds": self.at, "skill": self.skill, "seed": self.seed,
        })
    }

    fn output_for(&self, map: &Path) -> PathBuf {
        let named_after_map = || self.out.join(map.file_name().unwrap_or_default()).with_extension("png");
        if self.out.is_dir() { named_after_map() } else { self.out.clone() }
    }

    /// No picture may land on a map, or on another picture of this run.
    fn check_outputs(&self) -> Result<()> {
        let is_png = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if !self.out.is_dir() && !is_png(&self.out) {
            return Err(format!("--out {} is neither a .png file nor a folder that exists", self.out.display()).into());
        }
        if let Some(folder) = self.maps.iter().find(|map| map.is_dir()) {
            return Err(format!("{} is a folder; name the maps in it", folder.display()).into());
        }
        if let Some(map) = self.maps.iter().find(|map| is_png(map)) {
            return Err(format!("{} is named like a picture, not a map", map.display()).into());
        }
        let mut taken = BTreeSet::new();
        let mut pictures = self.maps.iter().map(|map| self.output_for(map));
        match pictures.find(|picture| !taken.insert(picture.to_string_lossy().to_lowercase())) {
            Some(picture) => Err(format!(
                "two maps would both be drawn to {}; draw them one at a time, or give --out a folder",
                picture.display()
            )
            .into()),
            None => Ok(()),
        }
    }
}
