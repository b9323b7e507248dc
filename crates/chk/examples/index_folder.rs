//! Prints a line about each bare scenario in a folder: `cargo run --example index_folder -- FOLDER`.

use std::io::Write;

use star_edit_chk::{Scenario, text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: index_folder FOLDER")?;
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("chk")) {
            let bytes = std::fs::read(&path)?;
            let scenario = Scenario::parse(&bytes);
            let (width, height) = scenario.dimensions();
            writeln!(
                std::io::stdout(),
                "{}: {:?}, {} {width}x{height}, {} triggers, text in {}",
                path.display(),
                text::plain(&scenario.title()),
                scenario.tileset(),
                scenario.triggers().len(),
                scenario.code_page().map_or("UTF-8".into(), |page| page.to_string()),
            )?;
        }
    }
    Ok(())
}
