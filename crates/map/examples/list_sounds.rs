//! Lists a map's sounds with their lengths: `cargo run --example list_sounds -- MAP`.

use std::io::Write;

use star_edit_map::Map;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: list_sounds MAP")?;
    let map = Map::open(std::fs::read(path)?)?;
    for sound in map.sounds() {
        let length = map.sound_info(&sound.path).map_or("unreadable".into(), |info| format!("{} ms", info.duration_ms));
        writeln!(std::io::stdout(), "{:?}: {} bytes, {length}", sound.path, sound.size)?;
    }
    Ok(())
}
