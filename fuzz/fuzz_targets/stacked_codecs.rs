//! Any mask and any bytes as a sector, which brings in zlib, bzip2 and every order of methods.

#![no_main]

use star_edit_mpq::codec::{Methods, decompress};

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("stacked_codecs", star_edit_fuzz::sectors()), |sector: &[u8]| {
    let [mask, stream @ ..] = sector else { return };
    for limit in [0, 101, 4096] {
        assert!(decompress(Methods::from_bits_retain(*mask), stream, limit).map_or(0, |data| data.len()) <= limit);
    }
});
