//! The DCL encoder, and its fast way of choosing tokens.

use super::history::{BLOCK, History};
use super::optimal::Optimizer;
use super::tokens::{LITERAL_BITS, MAX_LEN, PAIR_REACH, TokenWriter, WindowBits, length_cost};
use crate::codec::Level;

/// How many earlier positions are tried for a copy.
const DEPTH: usize = 48;
/// A copy this long is taken without looking at the next position.
const GOOD_LEN: usize = 32;
/// How many bits more a copy at the next position must save to be worth a literal.
const LAZY_MARGIN: usize = 4;
/// Of a long copy, only so many positions at its start and its end are indexed.
const INDEXED_HEAD: usize = 4;
const INDEXED_TAIL: usize = 8;

/// Holds the tables that serve one sector after another.
pub(crate) struct Imploder {
    history: Box<History>,
    optimizer: Option<Optimizer>,
    out: Vec<u8>,
}

impl Imploder {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            history: History::new(),
            optimizer: (level == Level::Smallest).then(Optimizer::default),
            out: Vec::new(),
        }
    }

    pub(crate) fn implode(&mut self, data: &[u8]) -> &[u8] {
        let len = match &mut self.optimizer {
            Some(optimizer) => optimizer.implode(&mut self.history, data, &mut self.out),
            None => implode_fast(&mut self.history, data, &mut self.out),
        };
        &self.out[..len]
    }
}

#[derive(Clone, Copy)]
struct Match {
    len: usize,
    distance: usize,
    /// The bits that it saves over literals; zero if there is no match.
    gain: usize,
}

fn implode_fast(history: &mut History, data: &[u8], out: &mut Vec<u8>) -> usize {
    let window = WindowBits::covering(data.len());
    let mut writer = TokenWriter::new(out, data.len(), window);
    for (index, block) in data.chunks(BLOCK).enumerate() {
        let end = history.load(block, index == 0);
        let mut at = BLOCK;
        while at < end {
            let mut best = search(history, at, end, window);
            if best.gain == 0 {
                writer.literal(history.byte(at));
                at += 1;
                continue;
            }
            let mut indexed = at + 1;
            while best.len < GOOD_LEN {
                let next = search(history, at + 1, end, window);
                indexed += 1;
                if next.gain <= best.gain + LAZY_MARGIN {
                    break;
                }
                writer.literal(history.byte(at));
                (at, best) = (at + 1, next);
            }
            writer.copy(best.len, best.distance);
            at += best.len;
            if at - indexed > INDEXED_HEAD + INDEXED_TAIL {
                (indexed..indexed + INDEXED_HEAD).for_each(|position| _ = history.insert(position));
                indexed = at - INDEXED_TAIL;
            }
            (indexed..at).for_each(|position| _ = history.insert(position));
        }
    }
    writer.finish()
}

/// Indexes `at` and finds the copy that saves most there.
#[inline(always)]
fn search(history: &mut History, at: usize, end: usize, window: WindowBits) -> Match {
    let sighting = history.insert(at);
    let pair = sighting.pair;
    let most = MAX_LEN.min(end - at);
    let scored = |len: usize, distance: usize| Match {
        len,
        distance,
        gain: LITERAL_BITS * len - length_cost(len) - window.distance_cost(len, distance),
    };
    let mut best = Match { len: 2, distance: 0, gain: 0 };
    history.longer_copies(at, sighting, most, DEPTH, |len, from| best = scored(len, at - from));
    if best.gain == 0 && at - pair <= PAIR_REACH && most >= 2 && history.word(pair) as u16 == history.word(at) as u16 {
        best = scored(2, at - pair);
    }
    best
}
