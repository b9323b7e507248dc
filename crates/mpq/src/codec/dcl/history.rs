//! The encoder's window, and its index of where bytes were seen before.

/// The encoder works on this many bytes at a time, with as many before them as history.
pub(super) const BLOCK: usize = 4096;
const POSITIONS: usize = 2 * BLOCK;
const HASH_BITS: u32 = 12;

/// A position counts from the start of the history, so the block starts at [`BLOCK`]. Zero is out of every
/// position's reach, and stands for none.
pub(super) struct History {
    bytes: [u8; POSITIONS + 32],
    /// The latest position of each hash of two bytes, and of three.
    pairs: [u16; 1 << HASH_BITS],
    triples: [u16; 1 << HASH_BITS],
    /// For each position, the one before it with the same hash of three bytes.
    earlier: [u16; POSITIONS],
    /// Where the stream's bytes start.
    oldest: usize,
}

/// The latest positions that may share their first bytes with some position.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) pair: usize,
    triple: usize,
    /// Whether the byte before it equals its first three.
    in_run: bool,
}

impl History {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { bytes: [0; _], pairs: [0; _], triples: [0; _], earlier: [0; _], oldest: BLOCK })
    }

    /// Makes `block` the current one and returns its end. Unless it is the `first`, the one before becomes history.
    pub(super) fn load(&mut self, block: &[u8], first: bool) -> usize {
        self.oldest = if first { BLOCK } else { 0 };
        if first {
            self.pairs.fill(0);
            self.triples.fill(0);
        } else {
            self.bytes.copy_within(BLOCK..POSITIONS, 0);
            self.earlier.copy_within(BLOCK.., 0);
            for table in [&mut self.pairs[..], &mut self.triples, &mut self.earlier[..BLOCK]] {
                table.iter_mut().for_each(|position| *position = position.saturating_sub(BLOCK as u16));
            }
        }
        let end = BLOCK + block.len();
        self.bytes[BLOCK..end].copy_from_slice(block);
        // The last hashes look past the end, and must not depend on what was packed before.
        self.bytes[end..end + 8].fill(0);
        end
    }

    #[inline(always)]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.bytes[at % POSITIONS]
    }

    #[inline(always)]
    fn chunk<const N: usize>(&self, at: usize) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.bytes[at % POSITIONS..][..N]);
        bytes
    }

    #[inline(always)]
    pub(super) fn word(&self, at: usize) -> u64 {
        u64::from_le_bytes(self.chunk(at))
    }

    /// Indexes `at`, and returns where its first bytes were last seen.
    #[inline(always)]
    pub(super) fn insert(&mut self, at: usize) -> Sighting {
        let word = self.word(at) as u32;
        let pair = std::mem::replace(&mut self.pairs[hash(word & 0xFFFF)], at as u16).into();
        let latest = &mut self.triples[hash(word & 0xFF_FFFF)];
        let triple = *latest;
        // Of a run of one byte only the start is indexed, or the runs of zeros would crowd out all else.
        let in_run = is_run(word) && at > self.oldest && self.bytes[(at - 1) % POSITIONS] == word as u8;
        if !in_run {
            *latest = at as u16;
            self.earlier[at % POSITIONS] = triple;
        }
        Sighting { pair, triple: triple.into(), in_run }
    }

    /// Reports ever longer copies for `at`, of three to `most` bytes, by their length and source. It looks at no more
    /// than `depth` places.
    #[inline(always)]
    pub(super) fn longer_copies(
        &self,
        at: usize,
        sighting: Sighting,
        most: usize,
        depth: usize,
        mut found: impl FnMut(usize, usize),
    ) {
        let Sighting { triple: mut seen, mut in_run, .. } = sighting;
        let (mut offset, mut best) = (0, 2);
        for _ in 0..depth {
            let from = if std::mem::take(&mut in_run) {
                at - 1
            } else if seen + BLOCK > at + offset && seen >= self.oldest + offset {
                let next = self.earlier[seen % POSITIONS].into();
                std::mem::replace(&mut seen, next) - offset
            } else {
                return;
            };
            let len = self.common(from, at, most);
            if len > best {
                found(len, from);
                if len == most {
                    return;
                }
                best = len;
                // A longer copy must hold the three bytes that end just past this one. They are rarer than the first
                // three, which in a map are mostly zeros or a common tile, so the search goes on along them.
                let ending = self.word(at + len - 2) as u32;
                if !is_run(ending) {
                    (seen, offset) = (self.triples[hash(ending & 0xFF_FFFF)].into(), len - 2);
                }
            }
        }
    }

    /// How many bytes agree from `from` and `at` on, up to `most`.
    #[inline(always)]
    pub(super) fn common(&self, from: usize, at: usize, most: usize) -> usize {
        let difference = |done: usize| self.word(from + done) ^ self.word(at + done);
        let mut done = 0;
        loop {
            let bits = difference(done);
            if bits != 0 {
                return most.min(done + bits.trailing_zeros() as usize / 8);
            }
            done += 8;
            if done >= 32 {
                while done < most && self.chunk::<32>(from + done) == self.chunk::<32>(at + done) {
                    done += 32;
                }
            }
            if done >= most {
                return most;
            }
        }
    }
}

#[inline(always)]
fn hash(bytes: u32) -> usize {
    (bytes.wrapping_mul(0x9E37_79B1) >> (32 - HASH_BITS)) as usize
}

/// Whether the low three bytes are equal.
#[inline(always)]
fn is_run(bytes: u32) -> bool {
    (bytes ^ bytes >> 8) as u16 == 0
}
