//! Any bytes as a Huffman stream: a lower limit only cuts the output.

#![no_main]

use star_edit_mpq::codec::Methods;

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    star_edit_fuzz::sectors()
        .filter(|sector| sector[0] & Methods::HUFFMAN.bits() != 0)
        .map(|sector| sector[1..].to_vec())
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("huffman", seeds()), |stream: &[u8]| {
    star_edit_fuzz::check_limit_only_cuts(Methods::HUFFMAN, stream);
});
