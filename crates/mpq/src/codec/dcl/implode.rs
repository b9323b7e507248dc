//! The DCL encoder.

use super::{DISTANCE_CODES, END_MARK, LENGTH_BASES, LENGTH_CODES, LENGTH_EXTRA_BITS};
use crate::codec::Level;
use crate::codec::tables::{DISTANCE_CODE_BITS, LENGTH_CODE_BITS};

pub(crate) struct Imploder {
    level: Level,
    out: Vec<u8>,
}

impl Imploder {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, out: Vec::new() }
    }

    pub(crate) fn implode(&mut self, data: &[u8]) -> &[u8] {
        let out = &mut self.out;
        out.clear();
        out.extend([0, 6]);
        let (mut pending, mut count) = (0_u64, 0);
        let mut put = |value: usize, bits: u8| {
            pending |= (value as u64) << count;
            count += bits;
            while count >= 8 {
                out.push(pending as u8);
                pending >>= 8;
                count -= 8;
            }
        };
        let length = |len: usize| {
            let symbol = LENGTH_BASES.partition_point(|&base| usize::from(base) <= len) - 1;
            let bits = LENGTH_CODE_BITS[symbol] + 1;
            (
                1 | usize::from(LENGTH_CODES[symbol]) << 1 | (len - usize::from(LENGTH_BASES[symbol])) << bits,
                bits + LENGTH_EXTRA_BITS[symbol],
            )
        };
        let (mut head, mut previous) = (vec![usize::MAX; 4096], vec![usize::MAX; data.len()]);
        let (mut at, mut indexed) = (0, 0);
        while at < data.len() {
            while indexed <= at && indexed + 1 < data.len() {
                let hash = usize::from(data[indexed]) << 4 ^ usize::from(data[indexed + 1]);
                previous[indexed] = std::mem::replace(&mut head[hash], indexed);
                indexed += 1;
            }
            let (mut len, mut distance, mut from) = (1, 0, previous[at]);
            for _ in 0..if self.level == Level::Fast { 16 } else { 256 } {
                if from == usize::MAX || at - from > 4096 || len > 64 {
                    break;
                }
                let same = data[from..].iter().zip(&data[at..]).take(516).take_while(|(a, b)| a == b).count();
                if same > len && (same > 2 || at - from <= 256) {
                    (len, distance) = (same, at - from - 1);
                }
                from = previous[from];
            }
            if len == 1 {
                put(usize::from(data[at]) << 1, 9);
            } else {
                let (code, bits) = length(len);
                put(code, bits);
                let low = if len == 2 { 2 } else { 6 };
                put(DISTANCE_CODES[distance >> low].into(), DISTANCE_CODE_BITS[distance >> low]);
                put(distance & ((1 << low) - 1), low);
            }
            at += len;
        }
        let (code, bits) = length(END_MARK);
        put(code, bits);
        put(0, 7);
        &self.out
    }
}
