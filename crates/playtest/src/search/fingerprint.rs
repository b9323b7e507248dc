//! A hash that is the same on every machine, which the standard library's does not promise.

use std::hash::{Hash, Hasher};

pub(super) fn fingerprint(value: &impl Hash) -> u64 {
    struct Mixer(u64);

    impl Hasher for Mixer {
        fn write(&mut self, bytes: &[u8]) {
            // Numbers come in the machine's byte order and width; their value does not depend on it.
            for word in bytes.chunks(8) {
                let push = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
                let number = if cfg!(target_endian = "big") {
                    word.iter().fold(0, push)
                } else {
                    word.iter().rev().fold(0, push)
                };
                self.0 = (self.0 ^ number).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                self.0 ^= self.0 >> 29;
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut mixer = Mixer(0);
    value.hash(&mut mixer);
    mixer.finish()
}
