//! The DCL decoder for any mode and size.

use super::{END_MARK, LENGTH_BASES, LENGTH_EXTRA_BITS, codes};
use crate::codec::CodecError;
use crate::codec::bits::Bits;
use crate::codec::tables::{DISTANCE_CODE_BITS, LENGTH_CODE_BITS, LITERAL_CODE_BITS};

/// For each value of the next bits, the symbol that they start with and the length of its code.
const fn lookup<const N: usize, const SIZE: usize>(lengths: &[u8; N]) -> [(u8, u8); SIZE] {
    let codes = codes(lengths);
    let mut table = [(0, 0); SIZE];
    let mut symbol = 0;
    while symbol < N {
        let mut index = codes[symbol] as usize;
        while index < SIZE {
            table[index] = (symbol as u8, lengths[symbol]);
            index += 1 << lengths[symbol];
        }
        symbol += 1;
    }
    table
}

pub(super) static LENGTHS: [(u8, u8); 128] = lookup(&LENGTH_CODE_BITS);
pub(super) static DISTANCES: [(u8, u8); 256] = lookup(&DISTANCE_CODE_BITS);
static LITERALS: [(u8, u8); 8192] = lookup(&LITERAL_CODE_BITS);

pub(crate) fn explode(data: &[u8], out: &mut [u8]) -> Result<usize, CodecError> {
    let &[mode @ 0..=1, window_bits @ 4..=6, ref data @ ..] = data else { return Err(CodecError::Header) };
    let mut bits = Bits::new(data);
    let mut written = 0;
    while written < out.len() {
        let next = bits.peek() as usize;
        if next & 1 == 0 {
            let (byte, len) = if mode == 0 { ((next >> 1) as u8, 8) } else { LITERALS[next >> 1 & 8191] };
            bits.position += 1 + usize::from(len);
            if bits.overran() {
                return Err(CodecError::Truncated);
            }
            out[written] = byte;
            written += 1;
            continue;
        }
        let (symbol, code_bits) = LENGTHS[next >> 1 & 127];
        let extra_bits = LENGTH_EXTRA_BITS[usize::from(symbol)];
        let len = usize::from(LENGTH_BASES[usize::from(symbol)]) + (next >> (1 + code_bits) & ((1 << extra_bits) - 1));
        if len == END_MARK {
            break;
        }
        let next = next >> (1 + code_bits + extra_bits);
        let (high, high_bits) = DISTANCES[next & 255];
        let low_bits = if len == 2 { 2 } else { window_bits };
        let distance = (usize::from(high) << low_bits) + (next >> high_bits & ((1 << low_bits) - 1)) + 1;
        bits.position += usize::from(1 + code_bits + extra_bits + high_bits + low_bits);
        if bits.overran() {
            return Err(CodecError::Truncated);
        }
        let from = written.checked_sub(distance).ok_or(CodecError::Corrupt)?;
        let end = out.len().min(written + len);
        while written < end {
            let len = (end - written).min(written - from);
            out.copy_within(from..from + len, written);
            written += len;
        }
    }
    Ok(written)
}
