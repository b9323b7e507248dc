//! The DCL decoder for what nearly all data is: binary mode, in sectors of at most 4096 bytes.
//!
//! Whether the next token is a literal or a copy cannot be predicted, so this decoder does not ask. The 256 byte values
//! lie ahead of the output in one buffer, which makes a literal a copy too. One table gives a token's width from its
//! first bits, so the processor can start on the next token while this one is still being taken apart. The buffers
//! have fixed sizes and room to spare, so that copies are whole 16-byte moves and masks stand in for bounds checks.

use super::explode::{DISTANCES, LENGTHS};
use super::{END_MARK, LENGTH_BASES, LENGTH_EXTRA_BITS};
use crate::codec::CodecError;

const SECTOR: usize = 4096;
/// Where the output starts: behind the byte values, and a gap that catches distances that reach too far back.
const START: usize = 256 + SECTOR;
const POSITION_MASK: usize = 0x3FFF;
/// How many bits decide the width of a token of up to [`SHORT`] bytes.
const WIDTH_BITS: usize = 14;
const SHORT: usize = 15;

/// What the first eight bits of a short token say.
#[derive(Clone, Copy)]
struct Head {
    len: u8,
    bits: u8,
    /// Where its part of [`Tables::sources`] starts.
    sources: u16,
}

/// What the eight bits behind the head say.
#[derive(Clone, Copy)]
struct Source {
    /// Added to the position of a copy, or to zero for a literal.
    offset: i16,
    bits: u8,
    /// Selects the plain bits that follow, which reach further back.
    low_mask: u8,
}

const LITERAL: u16 = 0;
const PAIR: u16 = 256;
const COPY: u16 = 512;

struct Tables {
    /// Zero for a token that is not short.
    widths: [u8; 1 << WIDTH_BITS],
    heads: [Head; 256],
    sources: [Source; 1024],
}

/// The length that the copy token at the start of `bits` has, and the bits before its distance.
const fn length(bits: usize) -> (usize, u8) {
    let (symbol, code_bits) = LENGTHS[bits >> 1 & 127];
    let extra_bits = LENGTH_EXTRA_BITS[symbol as usize & 15];
    let extra = bits >> (1 + code_bits) & ((1 << extra_bits) - 1);
    (LENGTH_BASES[symbol as usize & 15] as usize + extra, 1 + code_bits + extra_bits)
}

const fn tables(window_bits: u8) -> Tables {
    const fn source(bits: usize, low_bits: u8) -> Source {
        let (high, bits) = DISTANCES[bits];
        Source { offset: -1 - ((high as i16) << low_bits), bits, low_mask: (1 << low_bits) - 1 }
    }
    let mut heads = [Head { len: 1, bits: 1, sources: LITERAL }; 256];
    let mut sources = [Source { offset: 0, bits: 8, low_mask: 0 }; 1024];
    let mut bits = 0;
    while bits < 256 {
        if bits & 1 == 1 {
            let (len, head_bits) = length(bits);
            heads[bits] = Head { len: len as u8, bits: head_bits, sources: if len == 2 { PAIR } else { COPY } };
        }
        sources[LITERAL as usize + bits].offset = bits as i16;
        sources[PAIR as usize + bits] = source(bits, 2);
        sources[COPY as usize + bits] = source(bits, window_bits);
        bits += 1;
    }
    let mut widths = [0; 1 << WIDTH_BITS];
    bits = 0;
    while bits < widths.len() {
        if bits & 1 == 0 || length(bits).0 <= SHORT {
            let head = heads[bits & 255];
            let source = sources[head.sources as usize + (bits >> head.bits & 255)];
            widths[bits] = head.bits + source.bits + source.low_mask.count_ones() as u8;
        }
        bits += 1;
    }
    Tables { widths, heads, sources }
}

static TABLES: [Tables; 3] = [tables(4), tables(5), tables(6)];

type Window = [u8; POSITION_MASK + 1 + 64];

pub(crate) struct SectorExploder {
    input: Box<[u8; 2 * SECTOR + 8]>,
    window: Box<Window>,
}

impl Default for SectorExploder {
    fn default() -> Self {
        let mut window = Box::new([0; _]);
        window.iter_mut().zip(0..=255).for_each(|(slot, byte)| *slot = byte);
        Self { input: Box::new([0; _]), window }
    }
}

impl SectorExploder {
    /// Decodes at most `limit` bytes, or gives `None` if this is a job for the general decoder.
    pub(crate) fn explode(&mut self, data: &[u8], limit: usize) -> Option<Result<&[u8], CodecError>> {
        let &[0, window_bits @ 4..=6, ref data @ ..] = data else { return None };
        // The one byte more is for callers who check that a stream ends where it should.
        if limit > SECTOR + 1 || data.len() > SECTOR {
            return None;
        }
        self.input[..data.len()].copy_from_slice(data);
        let (end, bits_read) = run(&TABLES[usize::from(window_bits - 4)], &self.input, &mut self.window, START + limit);
        Some(match end {
            _ if bits_read > 8 * data.len() => Err(CodecError::Truncated),
            Some(end) => Ok(&self.window[START..end.min(START + limit)]),
            None => Err(CodecError::Corrupt),
        })
    }
}

/// Returns where the output ends, unless a copy reaches before its start, and how many bits were read.
#[inline(never)]
fn run(tables: &Tables, input: &[u8; 2 * SECTOR + 8], window: &mut Window, end: usize) -> (Option<usize>, usize) {
    let peek = |position: usize| u64::from_le_bytes(load(input, (position / 8) % (2 * SECTOR))) >> (position % 8);
    let locate = |sources: u16, bits: u64, origin: usize| {
        let source = &tables.sources[(usize::from(sources) + usize::from(bits as u8)) % 1024];
        let low = usize::from((bits >> source.bits) as u8 & source.low_mask);
        (origin.wrapping_add_signed(source.offset.into()).wrapping_sub(low) & POSITION_MASK, source)
    };
    let end = end.min(START + SECTOR + 1);
    let (mut at, mut position, mut bits) = (START, 0, peek(0));
    while at < end {
        // `bits` has just enough left for the lookups. This load is ready by the time that they are.
        let fresh = peek(position);
        let mut width = tables.widths[bits as usize % (1 << WIDTH_BITS)];
        let (from, len);
        if width != 0 {
            let head = &tables.heads[usize::from(bits as u8)];
            let origin = at & (bits as usize & 1).wrapping_neg();
            (from, len) = (locate(head.sources, bits >> head.bits, origin).0, usize::from(head.len));
        } else {
            let (long, head_bits) = length(bits as usize);
            if long == END_MARK {
                return (Some(at), position + usize::from(head_bits));
            }
            let (start, source) = locate(COPY, fresh >> head_bits, at);
            (from, len) = (start, long);
            width = head_bits + source.bits + (tables.sources[usize::from(COPY)].low_mask.trailing_ones() as u8);
        }
        position += usize::from(width);
        bits = fresh >> width;
        if (256..START).contains(&from) {
            return (None, position);
        }
        if len <= SHORT && from + len <= at {
            store::<16>(window, at, load(window, from));
        } else {
            copy(window, from, at, len);
        }
        at += len;
    }
    (Some(at), position)
}

/// Copies as if byte by byte, and may write up to 63 bytes too many.
#[inline]
fn copy(window: &mut Window, from: usize, at: usize, len: usize) {
    /// Multiplying by the entry for a distance of 1, 2, 4 or 8 repeats that many bytes over a word.
    const SPREAD: [u64; 9] = [0, 0x0101_0101_0101_0101, 0x0001_0001_0001_0001, 0, 0x1_0000_0001, 0, 0, 0, 1];
    let distance = at - from;
    if let Some(&spread @ 1..) = SPREAD.get(distance) {
        let pattern = u64::from_le_bytes(load(window, from)) & u64::MAX >> (64 - 8 * distance);
        let word = pattern.wrapping_mul(spread).to_le_bytes();
        let mut done = 0;
        while done < len {
            window[(at + done) & POSITION_MASK..][..64].as_chunks_mut().0.fill(word);
            done += 64;
        }
    } else if distance >= len.min(32) {
        let mut done = 0;
        while done < len {
            store::<32>(window, at + done, load(window, from + done));
            done += 32;
        }
    } else {
        copy_pattern(window, from, at, len);
    }
}

/// Kept out of line, so that the loop's state stays in registers.
#[cold]
#[inline(never)]
fn copy_pattern(window: &mut Window, from: usize, at: usize, len: usize) {
    // Each round doubles what there is of the pattern.
    let mut done = 0;
    while done < len {
        let step = at - from + done;
        window.copy_within(from..from + step.min(len - done), at + done);
        done += step;
    }
}

#[inline(always)]
fn load<const N: usize>(buffer: &[u8], at: usize) -> [u8; N] {
    let mut bytes = [0; N];
    bytes.copy_from_slice(&buffer[at & POSITION_MASK..][..N]);
    bytes
}

#[inline(always)]
fn store<const N: usize>(window: &mut Window, at: usize, bytes: [u8; N]) {
    window[at & POSITION_MASK..][..N].copy_from_slice(&bytes);
}
