//! Finding a name's slot the way Storm does, in time that no table can make quadratic.

use crate::crypto;
use crate::layout::{Block, Flags, Slot};

/// The locale that the game asks for.
pub(crate) const ENGLISH: u16 = 0x409;
pub(crate) const NEUTRAL: u16 = 0;

#[derive(Clone, Debug)]
pub(crate) struct HashTable {
    /// The slots that the file holds, which may be fewer than `declared`.
    pub(crate) slots: Vec<Slot>,
    pub(crate) declared: usize,
    /// The checks and index of each slot that leads to a block in use, sorted.
    live: Vec<(u64, usize)>,
    /// The first and last index of each run of empty slots.
    empty_runs: Vec<(usize, usize)>,
}

impl HashTable {
    pub(crate) fn new(slots: Vec<Slot>, declared: usize, blocks: &[Block]) -> Self {
        let (mut live, mut empty_runs) = (Vec::new(), Vec::new());
        for (index, slot) in slots.iter().enumerate() {
            if slot.is_empty() {
                match empty_runs.last_mut() {
                    Some((_, last)) if *last + 1 == index => *last = index,
                    _ => empty_runs.push((index, index)),
                }
            } else if slot.platform == 0
                && blocks.get(slot.block_index()).is_some_and(|block| block.flags().contains(Flags::EXISTS))
            {
                live.push((slot.checks.get(), index));
            }
        }
        live.sort_unstable();
        Self { slots, declared, live, empty_runs }
    }

    /// The indices of the slots that lead to a block, in groups that share a name.
    pub(crate) fn groups(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.live.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|&(_, index)| index))
    }

    /// How many slots are neither free nor lead to a block.
    pub(crate) fn junk_count(&self) -> usize {
        self.slots.iter().filter(|slot| !slot.is_free()).count() - self.live.len()
    }

    /// Whether the table is whole and of a size that every reader searches alike.
    pub(crate) fn is_regular(&self) -> bool {
        self.declared.is_power_of_two() && self.slots.len() == self.declared
    }

    /// The slots with these checks, whether or not a search reaches them.
    pub(crate) fn with_checks(&self, checks: u64) -> impl Iterator<Item = usize> {
        let first = self.live.partition_point(|entry| entry.0 < checks);
        self.live[first..].iter().take_while(move |entry| entry.0 == checks).map(|&(_, index)| index)
    }

    fn steps(&self, from: usize, to: usize) -> usize {
        if to >= from { to - from } else { to + self.declared - from }
    }

    /// The slots that a search for `name` meets before an empty one, in the order that it meets them.
    pub(crate) fn chain(&self, name: &[u8]) -> Vec<usize> {
        let mut chain: Vec<usize> = self.with_checks(crypto::checks(name)).collect();
        if !chain.is_empty() {
            let start = crypto::start_hash(name) as usize & (self.declared - 1);
            let end = match self.empty_runs.get(self.empty_runs.partition_point(|run| run.1 < start)) {
                Some(&(first, _)) => Some(first.max(start)),
                None => self.empty_runs.first().map(|run| run.0),
            };
            let reach = end.map_or(self.declared, |end| self.steps(start, end));
            chain.retain(|&index| self.steps(start, index) < reach);
            chain.sort_unstable_by_key(|&index| self.steps(start, index));
        }
        chain
    }

    /// Orders the slots of an unknown name as its search would: the search starts behind some empty slot.
    pub(crate) fn likely_chain(&self, group: impl Iterator<Item = usize>) -> Vec<usize> {
        let start = self.empty_runs.first().map_or(0, |run| run.0);
        let mut chain: Vec<usize> = group.collect();
        chain.sort_unstable_by_key(|&index| self.steps(start, index));
        chain
    }

    /// The slot of `chain` that the game takes: the first English one, else the last neutral one. If there is
    /// neither, the first serves, since some installation of the game asks for its locale.
    pub(crate) fn winner(&self, chain: &[usize]) -> Option<usize> {
        let has = |locale: u16| move |index: &&usize| self.slots[**index].locale == locale;
        chain.iter().find(has(ENGLISH)).or_else(|| chain.iter().rfind(has(NEUTRAL))).or(chain.first()).copied()
    }
}
