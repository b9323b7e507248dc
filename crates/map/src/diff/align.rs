//! Lining up two lists, in time that stays near linear and without a clock.

use std::collections::{HashMap, HashSet, VecDeque};

use similar::DiffOp;
use similar::algorithms::{Capture, myers};

/// Myers' algorithm is exact but quadratic. Up to this many items in doubt, that is a fraction of a second.
const MOST_FOR_EXACT: usize = 6000;

/// The places in `old` and `new` of a long run of items that both have in the same order.
pub(super) fn common(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let shared = |one: &[u64], other: &[u64]| -> (Vec<usize>, Vec<u64>) {
        let other: HashSet<u64> = other.iter().copied().collect();
        one.iter().copied().enumerate().filter(|(_, item)| other.contains(item)).unzip()
    };
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_middle, new_middle) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let ((old_places, old_items), (new_places, new_items)) =
        (shared(old_middle, new_middle), shared(new_middle, old_middle));
    let middle = if old_items.len() + new_items.len() <= MOST_FOR_EXACT {
        exact(&old_items, &new_items)
    } else {
        by_occurrence(&old_items, &new_items)
    };

    let middle = middle.into_iter().map(|(a, b)| (head + old_places[a], head + new_places[b]));
    (0..head).zip(0..).chain(middle).chain((old.len() - tail..old.len()).zip(new.len() - tail..)).collect()
}

fn exact(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let equal = |op| match op {
        DiffOp::Equal { old_index, new_index, len } => Some((old_index..old_index + len).zip(new_index..)),
        _ => None,
    };
    let mut steps = Capture::new();
    let Ok(()) = myers::diff(&mut steps, old, 0..old.len(), new, 0..new.len());
    steps.into_ops().into_iter().filter_map(equal).flatten().collect()
}

/// Pairs the nth copy of each item with its nth copy in the other list, and keeps the most pairs that do not cross.
fn by_occurrence(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let pairs = same_items(old.iter().copied().enumerate(), new.iter().copied().enumerate());
    // For each length, the pair that ends the chain of that length soonest; and for each pair, the one before it.
    let (mut ends, mut before): (Vec<usize>, Vec<Option<usize>>) = Default::default();
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < pair.0);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut chain: Vec<_> =
        std::iter::successors(ends.last().copied(), |&index| before[index]).map(|index| pairs[index]).collect();
    chain.reverse();
    chain
}

/// The places of equal items, each used once, in the order of `new`.
pub(super) fn same_items(
    old: impl Iterator<Item = (usize, u64)>,
    new: impl Iterator<Item = (usize, u64)>,
) -> Vec<(usize, usize)> {
    let mut waiting: HashMap<u64, VecDeque<usize>> = HashMap::new();
    old.for_each(|(place, item)| waiting.entry(item).or_default().push_back(place));
    new.filter_map(|(place, item)| Some((waiting.get_mut(&item)?.pop_front()?, place))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_line_up_around_items_that_moved() {
        let old: Vec<u64> = (0..100_000).collect();
        let mut new = old.clone();
        new.swap(10, 90_000);
        new.insert(500, 7_000_000);
        let common = common(&old, &new);
        assert_eq!(common.len(), old.len() - 2);
        assert!(common.iter().all(|&(a, b)| old[a] == new[b]));
        assert!(common.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
    }

    #[test]
    fn one_more_copy_among_many_is_one_insertion() {
        assert_eq!(common(&[1, 5, 5, 2, 5, 3], &[9, 5, 1, 5, 5, 2, 5, 8]), [(0, 2), (1, 3), (2, 4), (3, 5), (4, 6)]);
    }
}
