//! The generator behind every chance.

/// A seeded generator (SplitMix64). It is written out here so that no new version of a library can change a result.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The same seed gives the same numbers on every platform.
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }

    /// A number from 0 up to `bound`, which is left out; 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (((bits >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// A number from `-reach` to `reach`.
    pub fn within(&mut self, reach: u16) -> i32 {
        self.below(2 * u32::from(reach) + 1) as i32 - i32::from(reach)
    }
}
