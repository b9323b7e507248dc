//! Choosing tokens by a shortest path. The codes are fixed, so every token's cost is known exactly.

use super::history::{BLOCK, History};
use super::tokens::{LITERAL_BITS, MAX_LEN, PAIR_REACH, Token, TokenWriter, WindowBits, length_cost};

/// How many earlier positions are tried for a copy.
const DEPTH: usize = 192;
/// Inside a copy with this much still to go, no other is looked for and it is not cut short. Runs of zeros would
/// otherwise take quadratic time.
const LONG: usize = 48;

#[derive(Default)]
pub(super) struct Optimizer {
    /// For each position, ever longer and more distant copies. `starts` says where each position's begin.
    copies: Vec<Token>,
    starts: Vec<usize>,
    /// For each position, the bits from there to the end, and the token that gets there.
    costs: Vec<usize>,
    choices: Vec<Token>,
}

impl Optimizer {
    pub(super) fn implode(&mut self, history: &mut History, data: &[u8], out: &mut Vec<u8>) -> usize {
        let mut blocks = data.chunks(BLOCK);
        let mut block = blocks.next().unwrap_or_default();
        self.find_copies(history, block, true);
        // A smaller window makes near copies cheaper. The first block decides.
        let window = [6, 5, 4]
            .map(WindowBits)
            .into_iter()
            .min_by_key(|&window| self.plan(window))
            .unwrap_or(WindowBits::LARGEST);
        let mut writer = TokenWriter::new(out, data.len(), window);
        loop {
            self.plan(window);
            let mut at = 0;
            while let Some(&byte) = block.get(at) {
                match self.choices[at] {
                    Token { len: 1, .. } => writer.literal(byte),
                    Token { len, distance } => writer.copy(len.into(), distance.into()),
                }
                at += usize::from(self.choices[at].len);
            }
            let Some(next) = blocks.next() else { return writer.finish() };
            block = next;
            self.find_copies(history, block, false);
        }
    }

    fn find_copies(&mut self, history: &mut History, block: &[u8], first: bool) {
        let end = history.load(block, first);
        self.copies.clear();
        self.starts.clear();
        let mut longest = Token::default();
        for at in BLOCK..end {
            self.starts.push(self.copies.len());
            let sighting = history.insert(at);
            let pair = sighting.pair;
            let most = MAX_LEN.min(end - at);
            let mut add = |len: usize, from: usize| {
                let token = Token { len: len as u16, distance: (at - from) as u16 };
                self.copies.push(token);
                token
            };
            if usize::from(longest.len) > LONG {
                let (from, known) = (at - usize::from(longest.distance), usize::from(longest.len) - 1);
                let grows = known < most && history.byte(from + known) == history.byte(at + known);
                // A nearer copy that is as good, as in a run, is cheaper.
                if pair > from && history.byte(pair + known - 1) == history.byte(at + known - 1) {
                    let len = history.common(pair, at, most);
                    if len >= known + usize::from(grows) {
                        longest = add(len, pair);
                        continue;
                    }
                }
                longest = add(known + usize::from(grows), from);
                continue;
            }
            longest = Token::default();
            if at - pair <= PAIR_REACH && history.common(pair, at, most) >= 2 {
                add(2, pair);
            }
            history.longer_copies(at, sighting, most, DEPTH, |len, from| longest = add(len, from));
        }
        self.starts.push(self.copies.len());
    }

    /// Fills `choices` with the cheapest tokens for this window, and returns their bits.
    fn plan(&mut self, window: WindowBits) -> usize {
        let len = self.starts.len() - 1;
        self.costs.resize(len + 1, 0);
        self.costs[len] = 0;
        self.choices.resize(len, Token::default());
        for at in (0..len).rev() {
            let costs = &self.costs[at..];
            let mut best = (LITERAL_BITS + costs[1], Token { len: 1, distance: 0 });
            let mut shortest = 3;
            let copies = &self.copies[self.starts[at]..self.starts[at + 1]];
            for copy in copies.iter().take_while(|copy| usize::from(copy.distance) <= window.reach()) {
                let longest = usize::from(copy.len);
                let distance_cost = window.distance_cost(longest, copy.distance.into());
                let first = if longest > LONG { shortest.max(longest - 8) } else { shortest.min(longest) };
                for (len, rest) in (first..).zip(&costs[first..=longest]) {
                    let cost = length_cost(len) + distance_cost + rest;
                    if cost <= best.0 {
                        best = (cost, Token { len: len as u16, ..*copy });
                    }
                }
                shortest = longest + 1;
            }
            (self.costs[at], self.choices[at]) = best;
        }
        self.costs[0]
    }
}
