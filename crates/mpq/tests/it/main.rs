//! The crate as its users see it.

mod builder;
mod codecs;
mod corpus;
mod reader;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NO_NAMES: [&str; 0] = [];

fn unhex(text: &str) -> Vec<u8> {
    let digits = text.replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() }
}

/// Noise, runs and repeats at every distance, as maps have them.
fn map_like(pieces: usize) -> impl Strategy<Value = Vec<u8>> {
    let piece = (
        prop::collection::vec(prop_oneof![Just(0), 0..4_u8, any::<u8>()], 1..24),
        prop_oneof![1..40_usize, 1..5000_usize],
        prop_oneof![0..20_usize, 0..700_usize],
    );
    prop::collection::vec(piece, 0..pieces).prop_map(|pieces| {
        let mut data = Vec::new();
        for (noise, distance, len) in pieces {
            data.extend(noise);
            let distance = distance.min(data.len());
            (0..len).for_each(|_| data.push(data[data.len() - distance]));
        }
        data
    })
}
