//! Reading from a source that can seek gives what reading from memory does.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use proptest::prelude::*;
use star_edit_mpq::{Archive, Builder, Reader, SCENARIO};

const LIMIT: usize = 64 << 20;

pub(crate) fn assert_same_as_in_memory(file: &[u8], names: &[&[u8]]) {
    let (archive, mut reader) = match (Archive::open(file), Reader::open(Cursor::new(file))) {
        (Ok(archive), Ok(reader)) => (archive, reader),
        (archive, reader) => return assert_eq!(archive.unwrap_err().to_string(), reader.unwrap_err().to_string()),
    };
    assert_eq!(reader.protection().unwrap(), archive.protection());
    for name in names {
        let expected = archive.read(name, LIMIT).map_err(|error| error.to_string());
        assert!(reader.read(name, LIMIT).map_err(|error| error.to_string()) == expected);
    }
}

/// Bytes that do not compress.
fn noise(len: u32) -> Vec<u8> {
    (0..len).map(|index| (index.wrapping_mul(index).wrapping_mul(0x9E37_79B1) >> 24) as u8).collect()
}

struct Counted<'a>(Cursor<Vec<u8>>, &'a mut usize);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| *self.1 += count)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_large_sound_is_not_read_with_the_scenario() {
    let file =
        Builder::new().add(SCENARIO, noise(20_000)).unwrap().add("a.ogg", noise(1 << 20)).unwrap().build().unwrap();
    assert!(file.len() > 1 << 20);
    let mut bytes_read = 0;
    let scenario = Reader::open(Counted(Cursor::new(file), &mut bytes_read)).unwrap().read(SCENARIO, LIMIT).unwrap();
    assert!(scenario == noise(20_000) && bytes_read < 100_000, "{bytes_read}");
}

#[test]
fn a_damaged_archive_reads_the_same_from_either() {
    let file =
        Builder::new().add("a.ogg", noise(40_000)).unwrap().add(SCENARIO, noise(40_000)).unwrap().build().unwrap();
    let place = prop_oneof![0..32_usize, 0..file.len(), file.len() - 64..file.len()];
    proptest!(crate::seeded(100), |(changes in prop::collection::vec((place, any::<u8>()), 0..4), lead in 0..40_usize)| {
        let mut damaged = file.clone();
        for (at, byte) in changes {
            damaged[at] = byte;
        }
        assert_same_as_in_memory(&[vec![0; lead * 512], damaged].concat(), &[SCENARIO.as_bytes(), b"a.ogg", b"absent"]);
    });
}
