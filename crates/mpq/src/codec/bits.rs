//! Reading bits, least significant first.

/// A position in a stream of bits. Past its end the stream reads as zeros; callers ask [`Bits::overran`].
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    pub(super) position: usize,
}

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// At least the next 57 bits.
    #[inline]
    pub(super) fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(word) => u64::from_le_bytes(*word),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.position % 8)
    }

    #[inline]
    pub(super) fn overran(&self) -> bool {
        self.position.div_ceil(8) > self.bytes.len()
    }
}
