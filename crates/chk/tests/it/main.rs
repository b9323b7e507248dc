//! The scenario crate through its public API.

mod blank;
mod dialect;
mod sections;
mod setters;
mod stock;
mod strings;
mod walk;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..Config::default() }
}

/// A header that may lie about its length.
fn header(tag: &[u8; 4], length: i32) -> Vec<u8> {
    [*tag, length.to_le_bytes()].concat()
}

fn chunk(tag: &[u8; 4], payload: &[u8]) -> Vec<u8> {
    [&header(tag, payload.len() as i32), payload].concat()
}

fn sha256(bytes: &[u8]) -> String {
    use sha2::Digest;
    sha2::Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
