//! PKWARE's DCL "implode": LZ77 over a window of at most 4096 bytes, with fixed prefix codes.
//!
//! A stream is a mode byte, a window byte, and tokens. A token is a 0 bit and a literal, or a 1 bit, a length and a
//! distance.

mod explode;
mod history;
mod implode;
mod optimal;
mod sector;
mod tokens;

pub(super) use explode::explode;
pub(crate) use implode::Imploder;
pub(super) use sector::SectorExploder;

/// The length that ends a stream.
const END_MARK: usize = 519;
/// The first length of each length symbol, and how many plain bits follow the symbol.
const LENGTH_BASES: [u16; 16] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264];
const LENGTH_EXTRA_BITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8];

/// The canonical prefix code with these lengths, inverted as DCL has it, with the first bit in bit 0.
const fn codes<const N: usize>(lengths: &[u8; N]) -> [u16; N] {
    let mut codes = [0; N];
    let (mut next, mut bits) = (0_u16, 1);
    while bits <= 13 {
        let mut symbol = 0;
        while symbol < N {
            if lengths[symbol] == bits {
                codes[symbol] = (!next).reverse_bits() >> (16 - bits);
                next += 1;
            }
            symbol += 1;
        }
        next <<= 1;
        bits += 1;
    }
    codes
}
