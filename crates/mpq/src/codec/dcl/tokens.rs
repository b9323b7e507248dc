//! What tokens cost, and writing them.

use super::{END_MARK, LENGTH_BASES, LENGTH_EXTRA_BITS, codes};
use crate::codec::tables::{DISTANCE_CODE_BITS, LENGTH_CODE_BITS};

pub(super) const LITERAL_BITS: usize = 9;
/// The format allows 518, but PKWARE's decoder has room only for what its encoder writes.
pub(super) const MAX_LEN: usize = 516;
/// How far back a copy of two bytes reaches.
pub(super) const PAIR_REACH: usize = 256;

/// For each length, the flag bit, code and extra bits of a copy, and how many bits they are.
static HEADS: [(u16, u8); END_MARK + 1] = {
    let codes = codes(&LENGTH_CODE_BITS);
    let mut heads = [(0, 0); END_MARK + 1];
    let (mut len, mut symbol) = (2, 0);
    while len <= END_MARK {
        if symbol < 15 && len == LENGTH_BASES[symbol + 1] as usize {
            symbol += 1;
        }
        let bits = 1 + LENGTH_CODE_BITS[symbol];
        heads[len] =
            (1 | codes[symbol] << 1 | (len as u16 - LENGTH_BASES[symbol]) << bits, bits + LENGTH_EXTRA_BITS[symbol]);
        len += 1;
    }
    heads
};
static DISTANCE_CODES: [u16; 64] = codes(&DISTANCE_CODE_BITS);

/// A copy, or with a length of 1 a literal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Token {
    pub(super) len: u16,
    pub(super) distance: u16,
}

/// The number of plain bits in a distance, from 4 to 6. It sets the size of the window.
#[derive(Clone, Copy, Debug)]
pub(super) struct WindowBits(pub(super) u8);

impl WindowBits {
    pub(super) const LARGEST: Self = Self(6);

    /// The smallest window that holds `len` bytes, or else the largest.
    pub(super) fn covering(len: usize) -> Self {
        [Self(4), Self(5)].into_iter().find(|window| len <= window.reach()).unwrap_or(Self::LARGEST)
    }

    pub(super) fn reach(self) -> usize {
        64 << self.0
    }

    #[inline(always)]
    fn low_bits(self, len: usize) -> u8 {
        if len == 2 { 2 } else { self.0 }
    }

    #[inline(always)]
    pub(super) fn distance_cost(self, len: usize, distance: usize) -> usize {
        let low_bits = self.low_bits(len);
        usize::from(DISTANCE_CODE_BITS[(distance - 1) >> low_bits & 63] + low_bits)
    }
}

#[inline(always)]
pub(super) fn length_cost(len: usize) -> usize {
    HEADS[len].1.into()
}

/// Writes a stream into a buffer that is long enough for the worst case.
pub(super) struct TokenWriter<'a> {
    out: &'a mut [u8],
    window: WindowBits,
    len: usize,
    pending: u64,
    pending_bits: usize,
}

impl<'a> TokenWriter<'a> {
    /// Starts a stream for `input_len` bytes at the start of `out`.
    pub(super) fn new(out: &'a mut Vec<u8>, input_len: usize, window: WindowBits) -> Self {
        // No copy costs more than its bytes would as literals.
        out.resize(out.len().max(input_len + input_len / 8 + 16), 0);
        out[..2].copy_from_slice(&[0, window.0]);
        Self { out, window, len: 2, pending: 0, pending_bits: 0 }
    }

    #[inline(always)]
    fn put(&mut self, value: u64, bits: u8) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += usize::from(bits);
        self.out[self.len..self.len + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.len += self.pending_bits / 8;
        self.pending >>= self.pending_bits & 56;
        self.pending_bits %= 8;
    }

    #[inline(always)]
    pub(super) fn literal(&mut self, byte: u8) {
        self.put(u64::from(byte) << 1, LITERAL_BITS as u8);
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, len: usize, distance: usize) {
        let (head, head_bits) = HEADS[len];
        let low_bits = self.window.low_bits(len);
        let (high, low) = ((distance - 1) >> low_bits & 63, (distance - 1) & ((1 << low_bits) - 1));
        let tail = u64::from(DISTANCE_CODES[high]) | (low as u64) << DISTANCE_CODE_BITS[high];
        self.put(u64::from(head) | tail << head_bits, head_bits + DISTANCE_CODE_BITS[high] + low_bits);
    }

    /// Ends the stream and returns its length.
    pub(super) fn finish(mut self) -> usize {
        self.put(HEADS[END_MARK].0.into(), HEADS[END_MARK].1);
        self.len + usize::from(self.pending_bits > 0)
    }
}
