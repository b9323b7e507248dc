//! Any bytes as a DCL stream: the decoder for sectors and the general one must agree.

#![no_main]

use star_edit_mpq::codec::{Methods, decompress};

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    star_edit_fuzz::sectors().filter(|sector| sector[0] == Methods::DCL.bits()).map(|sector| sector[1..].to_vec())
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("dcl_decode", seeds()), |stream: &[u8]| {
    match (decompress(Methods::DCL, stream, 4096), decompress(Methods::DCL, stream, 9000)) {
        (Ok(sector), Ok(whole)) => assert!(sector == whole[..whole.len().min(4096)]),
        (Ok(sector), Err(_)) => assert_eq!(sector.len(), 4096),
        (Err(_), whole) => assert!(whole.is_err()),
    }
});
