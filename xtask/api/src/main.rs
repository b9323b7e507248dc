//! Holds the crates' public API to the snapshots in `released/`.
//!
//! `star-edit-api check` compares this checkout with each of them. `star-edit-api record CHECKOUT` prints a new one.

#![forbid(unsafe_code)]

mod breaks;
mod listing;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [verb] if verb == "check" => check(),
        [verb, checkout] if verb == "record" => {
            for item in listing::of_checkout(Path::new(checkout))? {
                println!("{item}");
            }
            Ok(ExitCode::SUCCESS)
        }
        _ => Err("give `check`, or `record CHECKOUT`".into()),
    }
}

fn check() -> Result<ExitCode> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let current = listing::comparable(listing::of_checkout(&here.join("../.."))?);
    let mut promised = 0;
    let mut broken = 0;
    for entry in fs::read_dir(here.join("released"))? {
        let entry = entry?;
        let released = listing::comparable(fs::read_to_string(entry.path())?.lines().map(String::from));
        promised += released.len();
        for fault in breaks::between(&released, &current) {
            println!("{}: {fault}", entry.file_name().display());
            broken += 1;
        }
    }
    println!("{promised} released items, {broken} breaks");
    Ok(if promised > 0 && broken == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
