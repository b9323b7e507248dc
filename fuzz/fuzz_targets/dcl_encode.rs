//! Any bytes through both DCL encoders and back.

#![no_main]

use star_edit_mpq::codec::{Level, Methods, decompress, implode};

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("dcl_encode", star_edit_fuzz::sections(9000)), |data: &[u8]| {
    for level in [Level::Fast, Level::Smallest] {
        assert!(decompress(Methods::DCL, &implode(data, level), data.len() + 1).unwrap() == data);
    }
});
