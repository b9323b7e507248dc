//! The codecs against another implementation's bytes, and against each other.

use proptest::prelude::*;
use sha2::{Digest, Sha256};
use star_edit_mpq::codec::{CodecError, Level, Methods, decompress, implode};

use crate::{map_like, seeded, unhex};

/// Past the size of a sector, DCL takes another decoder.
const LARGE: usize = 10_000;

#[test]
fn sectors_made_by_stormlib_unpack_as_it_unpacks_them() {
    let rows: Vec<Vec<&str>> =
        include_str!("stormlib_sectors.tsv").lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 21);
    for row in rows {
        let sector = unhex(row[3]);
        for limit in [row[1].parse().unwrap(), LARGE] {
            let data = decompress(Methods::from_bits_retain(sector[0]), &sector[1..], limit).unwrap();
            assert_eq!(Sha256::digest(data)[..], unhex(row[2]), "{}", row[0]);
        }
    }
}

#[test]
fn dcl_writes_and_reads_the_classic_example() {
    let packed = unhex("00 04 82 24 25 8F 80 7F");
    assert_eq!(decompress(Methods::DCL, &packed, 100).unwrap(), b"AIAIAIAIAIAIA");
    assert_eq!(implode(b"AIAIAIAIAIAIA", Level::Fast), packed);
}

#[test]
fn huffman_reads_an_adaptive_and_a_fixed_table() {
    for packed in
        ["00 47 C0 2E F0 1A EF F5 5E 35", "07 39 E7 96 F3 CE 39 E7 96 F3 CE 39 E7 96 F3 CE 39 E7 96 F3 CE A5 02"]
    {
        assert_eq!(decompress(Methods::HUFFMAN, &unhex(packed), 100).unwrap(), [0, 0, 0, 1, 0, 0, 2, 0].repeat(4));
    }
}

#[test]
fn adpcm_follows_steps_and_repeats() {
    let packed = unhex("00 04 00 00 08 0C 81 0F 81 81 05 80 40 81 49 40 02 80");
    let samples = [0_i16, 91, 287, 1983, 12279, 12279, 11740, -8231, -9387, 73, 73];
    assert_eq!(decompress(Methods::ADPCM_MONO, &packed, 100).unwrap(), samples.map(i16::to_le_bytes).concat());
}

#[test]
fn bad_streams_say_what_is_wrong() {
    for (mask, stream, error) in [
        (0x08, "02 04 00", CodecError::Header),
        (0x08, "00 07 00", CodecError::Header),
        (0x08, "00 04 82 24", CodecError::Truncated),
        (0x08, "00 04 FF FF", CodecError::Corrupt),
        (0x01, "09 00", CodecError::Header),
        (0x01, "00", CodecError::Truncated),
        (0x02, "78 9C 4B", CodecError::Truncated),
        (0x10, "00 00 00 00", CodecError::Corrupt),
        (0x40, "00", CodecError::Header),
        (0x12, "00", CodecError::Unsupported(0x12)),
        (0x20, "00", CodecError::Unsupported(0x20)),
    ] {
        for limit in [100, LARGE] {
            assert_eq!(decompress(Methods::from_bits_retain(mask), &unhex(stream), limit), Err(error), "{stream}");
        }
    }
}

#[test]
fn the_smallest_level_beats_the_fast_one() {
    let text = include_bytes!("../../README.md");
    assert!(implode(text, Level::Smallest).len() < implode(text, Level::Fast).len());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn dcl_round_trips_and_cuts_at_the_limit(data in map_like(70), cut in 0..5000_usize) {
        for level in [Level::Fast, Level::Smallest] {
            let packed = implode(&data, level);
            prop_assert_eq!(&decompress(Methods::DCL, &packed, data.len() + 1).unwrap(), &data);
            prop_assert_eq!(decompress(Methods::DCL, &packed, cut).unwrap(), &data[..cut.min(data.len())]);
        }
    }

    #[test]
    fn both_dcl_decoders_agree_on_damaged_streams(data in map_like(12), at: prop::sample::Index, flip: u8) {
        let mut packed = implode(&data, Level::Fast);
        *at.get_mut(&mut packed) ^= flip;
        match (decompress(Methods::DCL, &packed, 4096), decompress(Methods::DCL, &packed, LARGE)) {
            (Ok(sector), Ok(whole)) => prop_assert_eq!(sector, &whole[..whole.len().min(4096)]),
            (Ok(sector), Err(_)) => prop_assert_eq!(sector.len(), 4096),
            (Err(_), whole) => prop_assert!(whole.is_err()),
        }
    }

    #[test]
    fn no_codec_passes_its_limit(first in 0..9_u8, second in 3..7_u8, rest in map_like(6), limit in 0..3000_usize) {
        let stream = [&[first, second], &rest[..]].concat();
        for mask in [0x01, 0x02, 0x08, 0x10, 0x40, 0x80, 0x41, 0x81, 0xC9] {
            let len = decompress(Methods::from_bits_retain(mask), &stream, limit).map_or(0, |data| data.len());
            prop_assert!(len <= limit);
        }
    }
}
