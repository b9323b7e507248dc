//! Any bytes as an archive: what can be read from it must survive a rewrite unchanged.

#![no_main]

// One changed byte in an encrypted table scrambles the rest of it, so the input holds its tables in clear.
#[allow(dead_code)]
#[path = "../../crates/mpq/src/crypto.rs"]
mod crypto;

use star_edit_mpq::{Archive, Builder, LISTFILE, Level, SCENARIO, Storage};

const NAMES: [&str; 4] = [SCENARIO, "a", "wav\\b", "c"];
const LIMIT: usize = 1 << 16;

/// Runs `cipher` over the tables that a header at the start of `file` points to.
fn on_tables(file: &mut [u8], cipher: fn(&mut [u8], u32)) {
    let Some(header) = file.first_chunk::<32>().copied() else { return };
    let word = |at: usize| u32::from_le_bytes(*header[at..].first_chunk().unwrap()) as usize;
    for (at, key) in [(16, crypto::HASH_TABLE_KEY), (20, crypto::BLOCK_TABLE_KEY)] {
        let rest = file.get_mut(word(at)..).unwrap_or_default();
        let len = rest.len().min(16 * word(at + 8));
        cipher(&mut rest[..len], key);
    }
}

fn seeds() -> [Vec<u8>; 2] {
    [true, false].map(|listfile| {
        let mut builder = Builder::new();
        builder.level(Level::Smallest).listfile(listfile);
        builder.add(SCENARIO, b"VER \x02\0\0\0\xCD\0".repeat(900)).unwrap().add("a", [7; 300].to_vec()).unwrap();
        builder.add_with("wav\\b", b"RIFF\x04\0\0\0WAVE", Storage::Plain).unwrap().add("c", b"").unwrap();
        let mut file = builder.build().unwrap();
        on_tables(&mut file, crypto::decrypt);
        file
    })
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("archive", seeds()), |input: &[u8]| {
    let mut file = input.to_vec();
    on_tables(&mut file, crypto::encrypt);
    let Ok(archive) = Archive::open(&file) else { return };
    archive.protection();
    let members = archive.members(["a"]);
    for member in members.iter().take(16) {
        assert!(member.read(LIMIT).map_or(true, |data| data.len() == member.size()));
    }
    // Unpacking hundreds of megabytes is allowed, and only slow.
    if archive.sector_size() > LIMIT && members.iter().any(|member| member.size() > LIMIT) {
        return;
    }

    let mut builder = Builder::from_archive(&archive, ["a"]);
    builder.level(if input.len() % 8 == 0 { Level::Smallest } else { Level::Fast });
    let replaced = (input.len() % 3 == 0).then(|| [archive.read(SCENARIO, LIMIT).unwrap_or_default(), vec![1; 9]].concat());
    if let Some(data) = &replaced {
        builder.add(SCENARIO, data).unwrap();
    }
    let rewritten = builder.build().unwrap();
    let rewritten = Archive::open(&rewritten).unwrap();
    assert_eq!(rewritten.protection(), []);
    rewritten.read(LISTFILE, LIMIT).unwrap();
    for name in NAMES {
        let expected = replaced.clone().filter(|_| name == SCENARIO).or_else(|| archive.read(name, LIMIT).ok());
        let dropped = builder.dropped().iter().any(|dropped| dropped.member == name || dropped.member.starts_with("(unnamed"));
        match (expected, rewritten.read(name, 2 * LIMIT)) {
            (Some(expected), Ok(data)) => assert!(data == expected, "{name} changed"),
            (Some(_), Err(error)) => assert!(dropped, "lost silently: {error}"),
            (None, _) => {}
        }
    }
});
