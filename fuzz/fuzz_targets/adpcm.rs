//! Any bytes as ADPCM of one and of two channels: a lower limit only cuts the output.

#![no_main]

use star_edit_mpq::codec::Methods;

const SEED: &[u8] = b"\0\x04\0\0\x10\0\x08\x0C\x81\x0F\x80\x49\x40";

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("adpcm", [SEED]), |stream: &[u8]| {
    star_edit_fuzz::check_limit_only_cuts(Methods::ADPCM_MONO, stream);
    star_edit_fuzz::check_limit_only_cuts(Methods::ADPCM_STEREO, stream);
});
