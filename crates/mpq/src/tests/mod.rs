//! Protected and otherwise odd archives, forged from the crate's own records.

mod forge;

use std::io::Write;

use forge::{Forge, SECTOR, SLOTS};
use zerocopy::{FromBytes, IntoBytes};

use crate::codec::{Methods, implode};
use crate::layout::{Header, Slot};
use crate::{Archive, Builder, Defect, DropReason, Error, Flags, LISTFILE, Level, Protection, SCENARIO};

const LIMIT: usize = 1 << 20;
const NO_NAMES: [&str; 0] = [];
const PLAIN: Flags = Flags::empty();
const LOCKED: Flags = Flags::ENCRYPTED.union(Flags::FIX_KEY);

fn read(bytes: &[u8], name: &str) -> Vec<u8> {
    Archive::open(bytes).unwrap().read(name, LIMIT).unwrap()
}

fn protection(bytes: &[u8]) -> Vec<Protection> {
    Archive::open(bytes).unwrap().protection()
}

fn rewrite(bytes: &[u8], edit: impl FnOnce(&mut Builder<'_>)) -> (Vec<u8>, Vec<DropReason>) {
    let mut builder = Builder::from_archive(&Archive::open(bytes).unwrap(), NO_NAMES);
    edit(&mut builder);
    (builder.build().unwrap(), builder.dropped().iter().map(|dropped| dropped.reason).collect())
}

fn dcl_sector(data: &[u8]) -> Vec<u8> {
    [&[Methods::DCL.bits()], &implode(data, Level::Fast)[..]].concat()
}

fn with_scenarios(locales: &[u16]) -> Forge {
    let mut forge = Forge::new();
    (0..).zip(locales).for_each(|(number, &locale)| _ = forge.plain(SCENARIO, locale, &[number], PLAIN));
    forge
}

#[test]
fn the_first_english_entry_wins_and_else_the_last_neutral_one() {
    for (locales, winner) in [(&[0, 0, 0x407][..], 1), (&[0, 0x409, 0x409, 0], 1), (&[0x412], 0)] {
        let bytes = with_scenarios(locales).finish();
        assert_eq!(read(&bytes, SCENARIO), [winner]);
        let clean = rewrite(&bytes, |_| {}).0;
        assert_eq!((read(&clean, SCENARIO), protection(&clean)), (vec![winner], vec![]));
    }
    assert_eq!(
        protection(&with_scenarios(&[0, 0x409]).finish()),
        [Protection::DecoyScenario, Protection::ScenarioUnderLocale]
    );
}

#[test]
fn a_search_passes_deleted_slots_and_stops_at_an_empty_one() {
    for (between, winner) in [(Slot::DELETED, 2), (Slot::EMPTY, 0)] {
        let mut forge = with_scenarios(&[0]);
        let middle = forge.plain(SCENARIO, 0, &[1], PLAIN);
        forge.plain(SCENARIO, 0, &[2], PLAIN);
        forge.slots[middle] = between;
        assert_eq!(read(&forge.finish(), SCENARIO), [winner]);
    }
}

#[test]
fn translations_are_kept_until_their_member_is_replaced() {
    let bytes = with_scenarios(&[0, 0x407]).finish();
    let locales = |bytes: &[u8]| {
        Archive::open(bytes).unwrap().members(NO_NAMES).iter().map(|member| member.locale()).collect::<Vec<_>>()
    };
    assert_eq!(locales(&rewrite(&bytes, |_| {}).0), [0, 0x407, 0]);
    let (replaced, dropped) = rewrite(&bytes, |builder| _ = builder.add(SCENARIO, b"new").unwrap());
    assert_eq!((locales(&replaced), dropped), (vec![0, 0], vec![DropReason::Translation(0x407)]));
}

#[test]
fn junk_in_the_header_is_ignored_and_reported() {
    let bytes = with_scenarios(&[0]).finish_with(|header| {
        (header.header_len, header.version, header.sector_shift) = (0x5555.into(), 3.into(), 0xFFE0.into());
        header.hash_count |= 0x8000_0000;
        header.block_count = 0x0FFF_FFFF.into();
    });
    assert_eq!(read(&bytes, SCENARIO), [0]);
    assert_eq!(protection(&bytes), [Protection::AlteredHeader, Protection::MisplacedTables]);
    let no_sectors = with_scenarios(&[0]).finish_with(|header| header.sector_shift = 23.into());
    assert_eq!(Archive::open(&no_sectors).unwrap_err(), Error::BadHeader { offset: 0, defect: Defect::SectorSize });
}

#[test]
fn positions_wrap_to_before_the_header() {
    let mut forge = with_scenarios(&[0]);
    forge.blocks[0].position = 32_u32.wrapping_sub(1024).into();
    let mut bytes = forge.finish();
    let mut header = Header::read_from_prefix(&bytes).unwrap().0;
    for position in [&mut header.hash_table_position, &mut header.block_table_position] {
        *position = position.get().wrapping_sub(1024).into();
    }
    bytes[4] = 16;
    bytes.resize(1024, 0xFF);
    bytes.extend(header.as_bytes());
    assert_eq!(read(&bytes, SCENARIO), [0]);
    assert_eq!(protection(&bytes), [Protection::FalseHeader, Protection::MisplacedTables]);
}

#[test]
fn sectors_of_the_wrong_length_are_cut_or_padded_and_not_reused() {
    let mut forge = Forge::new();
    forge.sectors(SCENARIO, 0, 2 * SECTOR, vec![dcl_sector(&[1; 600]), dcl_sector(&[2; 100])], Flags::COMPRESSED);
    let expected = [&[1; SECTOR][..], &[2; 100], &[0; SECTOR - 100]].concat();
    assert_eq!(read(&forge.finish(), SCENARIO), expected);
    // This sound holds the new archive to the old sector size.
    forge.sectors("sound", 0, 100, vec![dcl_sector(&[3; 100])], Flags::COMPRESSED);
    let clean = rewrite(&forge.finish(), |_| {}).0;
    let exact = [dcl_sector(&expected[..SECTOR]), dcl_sector(&expected[SECTOR..])].concat();
    assert_eq!(clean[32 + 12..][..exact.len()], exact);
}

#[test]
fn unnamed_encrypted_members_are_read_and_moved() {
    let wav = [b"RIFF", &992_u32.to_le_bytes()[..], &[5; 992]].concat();
    let mut forge = with_scenarios(&[0]);
    forge.sectors("packed", 0, 600, vec![dcl_sector(&[1; SECTOR]), vec![1; 88]], Flags::COMPRESSED | LOCKED);
    forge.sectors("imploded", 0, 300, vec![implode(&[2; 300], Level::Fast)], Flags::IMPLODED | Flags::ENCRYPTED);
    forge.plain("wav", 0, &wav, LOCKED);
    forge.plain("sealed", 0, &[3; 700], Flags::ENCRYPTED);
    forge.plain("pinned", 0, &[4; 700], LOCKED);
    let bytes = forge.finish();
    let sizes: Vec<_> = Archive::open(&bytes)
        .unwrap()
        .members(NO_NAMES)
        .iter()
        .map(|member| member.read(LIMIT).ok().map(|data| data.len()))
        .collect();
    assert_eq!(sizes, [Some(1), Some(600), Some(300), Some(1000), None, None]);

    for len in [0, 100, 50_000] {
        let (moved, dropped) =
            rewrite(&bytes, |builder| _ = builder.add_with(SCENARIO, vec![9; len], crate::Storage::Plain).unwrap());
        assert_eq!((read(&moved, SCENARIO), dropped), (vec![9; len], vec![]));
        for name in ["packed", "imploded", "wav", "sealed", "pinned"] {
            assert_eq!(read(&moved, name), read(&bytes, name), "{name}");
        }
    }
}

#[test]
fn zlib_becomes_dcl() {
    let mut zlib = flate2::write::ZlibEncoder::new(vec![Methods::ZLIB.bits()], flate2::Compression::best());
    zlib.write_all(&[7; 400]).unwrap();
    let mut forge = Forge::new();
    forge.sectors("sound", 0, 400, vec![zlib.finish().unwrap()], Flags::COMPRESSED);
    let classic = rewrite(&forge.finish(), |_| {}).0;
    assert!(classic[32 + 8..].starts_with(&dcl_sector(&[7; 400])));
    assert_eq!(read(&classic, "sound"), [7; 400]);
}

#[test]
fn junk_fails_alone_and_is_reported_when_dropped() {
    let mut forge = with_scenarios(&[0]);
    for name in [LISTFILE, "junk"] {
        forge.sectors(name, 0, 0xF000_0000, vec![], Flags::COMPRESSED);
    }
    forge.plain("(attributes)", 0, b"old", PLAIN);
    let bytes = forge.finish();
    let error = Archive::open(&bytes).unwrap().read("junk", usize::MAX).unwrap_err();
    assert!(matches!(error, Error::BadMember { .. }), "{error}");
    assert_eq!(protection(&bytes), [Protection::BrokenListfile]);
    let (clean, dropped) = rewrite(&bytes, |_| {});
    assert!(matches!(dropped[..], [DropReason::Stale, DropReason::Unreadable(_)]), "{dropped:?}");
    assert_eq!(read(&clean, SCENARIO), [0]);
}

#[test]
fn entries_over_the_same_bytes_cannot_blow_up_the_archive() {
    for (step, expect_dropped) in [(0, false), (1, true)] {
        let mut forge = Forge::new();
        forge.plain("0", 0, &[1; 100_000], PLAIN);
        for number in 1..SLOTS {
            forge.plain(&number.to_string(), 0, b"", PLAIN);
            forge.blocks[number] = forge.blocks[0];
            forge.blocks[number].size -= step * number as u32;
        }
        let bytes = forge.finish();
        let (rewritten, dropped) = rewrite(&bytes, |_| {});
        assert!(rewritten.len() < 5 * bytes.len());
        assert_eq!(dropped.contains(&DropReason::Overlap), expect_dropped);
    }
}
