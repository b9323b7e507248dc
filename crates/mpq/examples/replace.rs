//! Puts a file into an archive and keeps everything else: `replace OLD.scx MEMBER FILE NEW.scx`.

use std::error::Error;
use std::{env, fs};

use star_edit_mpq::{Archive, Builder};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [old, member, file, new] = arguments.as_slice() else {
        return Err("usage: replace OLD.scx MEMBER FILE NEW.scx".into());
    };
    let bytes = fs::read(old)?;
    let mut builder = Builder::from_archive(&Archive::open(&bytes)?, [member]);
    builder.add(member, fs::read(file)?)?;
    for dropped in builder.dropped() {
        eprintln!("{dropped}");
    }
    Ok(fs::write(new, builder.build()?)?)
}
