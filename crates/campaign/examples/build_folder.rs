//! Builds the campaign in a folder: `cargo run --example build_folder -- CAMPAIGN_FOLDER OUTPUT_FOLDER [BASE_MAP]`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs, io};

use star_edit_campaign::{Campaign, Files, Map, Options};

struct Folder(PathBuf);

impl Files for Folder {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.0.join(name))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let (Some(folder), Some(out)) = (arguments.next().map(Folder), arguments.next()) else {
        return Err("give a campaign folder, an output folder and, optionally, a base map".into());
    };
    let base = arguments.next().map(fs::read).transpose()?.map(Map::open).transpose()?;
    let options = base.as_ref().map_or_else(Options::default, |map| Options::default().base(map));

    let text = fs::read_to_string(folder.0.join("campaign.toml"))?;
    let campaign = Campaign::parse("campaign.toml", &text, &folder).map_err(|error| error.to_string())?;
    let build = campaign.build(&folder, &options)?;
    build.all_diagnostics().for_each(|diagnostic| eprintln!("{diagnostic}"));

    fs::create_dir_all(&out)?;
    fs::write(out.join("report.html"), build.report())?;
    for (name, bytes) in build.files().ok_or("the campaign has errors")? {
        fs::write(out.join(name), bytes)?;
    }
    Ok(())
}
