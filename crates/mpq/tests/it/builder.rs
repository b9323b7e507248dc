//! Writing and rewriting.

use std::collections::BTreeMap;

use proptest::prelude::*;
use star_edit_mpq::{Archive, Builder, Error, LISTFILE, Level, MAX_NAME_LEN, SCENARIO, Storage};

use crate::{NO_NAMES, map_like, seeded};

const LIMIT: usize = 1 << 20;

fn archive_of(name: &str, data: &[u8], level: Level) -> Vec<u8> {
    Builder::new().level(level).add(name, data).unwrap().build().unwrap()
}

fn prose(len: usize) -> Vec<u8> {
    include_bytes!("../../README.md").iter().copied().cycle().take(len).collect()
}

#[test]
fn a_new_archive_has_the_plain_header_and_a_list_of_names() {
    let bytes = archive_of(SCENARIO, &prose(5000), Level::Fast);
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!(&bytes[..4], b"MPQ\x1A");
    assert_eq!([word(4), word(8), word(12), word(24), word(28)], [32, bytes.len(), 3 << 16, 1024, 2]);
    let archive = Archive::open(&bytes).unwrap();
    assert_eq!(archive.member(SCENARIO).unwrap().flags().bits(), 0x8000_0200);
    assert_eq!(archive.read(LISTFILE, LIMIT).unwrap(), b"staredit\\scenario.chk\r\n");
    assert_eq!(archive.protection(), []);
}

#[test]
fn an_archive_without_members_opens() {
    let bytes = Builder::new().listfile(false).build().unwrap();
    assert_eq!(Archive::open(&bytes).unwrap().members(NO_NAMES).len(), 0);
}

#[test]
fn errors_name_the_member_and_the_cause() {
    let bytes = archive_of("a", &[7; 100], Level::Fast);
    let archive = Archive::open(&bytes).unwrap();
    assert_eq!(archive.read("a", 99).unwrap_err().to_string(), "`a` unpacks to 100 bytes, over the limit of 99");
    assert_eq!(
        archive.read(b"\x1B[2J\xFF", 99).unwrap_err().to_string(),
        "the archive has no member named `\\x1B[2J\\xFF`"
    );
    assert_eq!(Archive::open(b"PK\x03\x04").unwrap_err(), Error::NotAnArchive);
    assert!(Archive::open(&bytes[..40]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn names_that_could_not_be_listed_or_found_are_refused() {
    for name in ["", "a\r\nb", "a\0", "(ListFile)", "(attributes)", &"x".repeat(MAX_NAME_LEN + 1)] {
        assert!(matches!(Builder::new().add(name, b"").unwrap_err(), Error::BadName { .. }), "{name}");
    }
}

#[test]
fn replacing_a_member_keeps_the_sectors_that_did_not_change() {
    // Sectors packed at the other level can be told from fresh ones.
    let mut data = prose(4 * 4096);
    let old = archive_of(SCENARIO, &data, Level::Smallest);
    data[4096] ^= 1;
    let new =
        Builder::from_archive(&Archive::open(&old).unwrap(), NO_NAMES).add(SCENARIO, &data).unwrap().build().unwrap();
    let fresh = archive_of(SCENARIO, &data, Level::Fast);
    let sector = |bytes: &[u8], index: usize| {
        let offset = |index: usize| 32 + u32::from_le_bytes(bytes[32 + 4 * index..][..4].try_into().unwrap()) as usize;
        bytes[offset(index)..offset(index + 1)].to_vec()
    };
    for index in 0..4 {
        assert_ne!(sector(&old, index), sector(&fresh, index));
        assert_eq!(sector(&new, index), sector(if index == 1 { &fresh } else { &old }, index), "sector {index}");
    }
}

#[test]
fn the_smallest_level_repacks_what_it_carries_over() {
    let old = archive_of("notes.txt", &prose(9000), Level::Fast);
    let new = Builder::from_archive(&Archive::open(&old).unwrap(), NO_NAMES).level(Level::Smallest).build().unwrap();
    assert_eq!(new, archive_of("notes.txt", &prose(9000), Level::Smallest));
}

#[test]
fn unnamed_members_survive_a_table_that_has_to_grow() {
    let old = Builder::new().level(Level::Smallest).listfile(false).add("secret", b"kept").unwrap().build().unwrap();
    let mut builder = Builder::from_archive(&Archive::open(&old).unwrap(), NO_NAMES);
    for number in 0..1500 {
        builder.add(number.to_string(), number.to_string().into_bytes()).unwrap();
    }
    let new = builder.build().unwrap();
    let archive = Archive::open(&new).unwrap();
    assert_eq!(archive.read("secret", LIMIT).unwrap(), b"kept");
    assert!(
        (0..1500).map(|number| number.to_string()).all(|name| archive.read(&name, LIMIT).unwrap() == name.as_bytes())
    );
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Without a list of names, each round meets the members of the round before as unnamed ones.
    #[test]
    fn rounds_of_edits_keep_every_member(
        rounds in prop::collection::vec((prop::collection::vec((0..24_u8, prop::option::weighted(0.8, map_like(30)), any::<bool>()), 0..10), any::<bool>()), 1..5),
    ) {
        let mut expected = BTreeMap::new();
        let mut bytes = Builder::new().level(Level::Smallest).listfile(false).add("first", b"1").unwrap().build().unwrap();
        expected.insert("first".to_owned(), b"1".to_vec());
        for (edits, listfile) in rounds {
            let mut builder = Builder::from_archive(&Archive::open(&bytes).unwrap(), NO_NAMES);
            for (number, data, plain) in edits {
                let name = format!("wav\\{number}");
                if let Some(data) = data {
                    builder.add_with(name.to_uppercase(), data.clone(), if plain { Storage::Plain } else { Storage::Compressed }).unwrap();
                    expected.insert(name, data);
                } else {
                    prop_assert_eq!(builder.remove(&name), expected.remove(&name).is_some());
                }
            }
            prop_assert_eq!(builder.dropped(), []);
            bytes = builder.listfile(listfile).build().unwrap();
            let archive = Archive::open(&bytes).unwrap();
            prop_assert_eq!(archive.members(NO_NAMES).len(), expected.len() + usize::from(listfile));
            for (name, data) in &expected {
                prop_assert_eq!(&archive.read(name, LIMIT).unwrap(), data);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn what_a_damaged_archive_yields_survives_a_rewrite(changes in prop::collection::vec((0..700_usize, any::<u8>()), 0..4), cut in 0..60_usize) {
        let mut builder = Builder::new();
        builder.level(Level::Smallest).add(SCENARIO, [1, 2, 0, 0, 0].repeat(1000)).unwrap().add("b", prose(200)).unwrap();
        let mut bytes = builder.build().unwrap();
        bytes.truncate(bytes.len() - cut.saturating_sub(30));
        for (at, byte) in changes {
            let len = bytes.len();
            bytes[at % len] = byte;
        }
        if let Ok(archive) = Archive::open(&bytes) {
            let rewritten = Builder::from_archive(&archive, ["b"]).build().unwrap();
            for name in [SCENARIO, "b"] {
                if let Ok(data) = archive.read(name, LIMIT) {
                    prop_assert_eq!(Archive::open(&rewritten).unwrap().read(name, LIMIT).unwrap(), data);
                }
            }
        }
    }
}
