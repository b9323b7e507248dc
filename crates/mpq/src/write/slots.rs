//! Laying out the hash table.

use super::{Identity, Item};
use crate::layout::Slot;
use crate::{MAX_MEMBERS, crypto};

/// The size that editors write.
const USUAL_SLOT_COUNT: usize = 1024;

/// Gives each item, which comes with the index of its block, a slot that a search for its name reaches.
///
/// Where the search for an unnamed item starts is unknown. So it keeps its slot, and no slot that was in use becomes
/// empty. If the old shape cannot be kept, no slot at all is empty, which makes every search cover the whole table.
pub(super) fn hash_table(items: &[(&Item<'_>, usize)], old_empty_slots: Option<&[bool]>, smallest: bool) -> Vec<Slot> {
    let has_unnamed = items.iter().any(|(item, _)| matches!(item.identity, Identity::Unnamed(_)));
    let kept_shape = old_empty_slots.filter(|old| has_unnamed && (items.len()..=2 * MAX_MEMBERS).contains(&old.len()));
    let roomy = (2 * items.len()).next_power_of_two().max(if smallest { 16 } else { USUAL_SLOT_COUNT });
    let mut slots = match kept_shape {
        Some(old) => old.iter().map(|&empty| if empty { Slot::EMPTY } else { Slot::DELETED }).collect(),
        None => vec![if has_unnamed { Slot::DELETED } else { Slot::EMPTY }; roomy],
    };

    let mut free = FreeSlots((0..slots.len()).collect());
    let (named, unnamed): (Vec<_>, Vec<_>) =
        items.iter().partition(|(item, _)| matches!(item.identity, Identity::Named(_)));
    for &(item, block) in unnamed.into_iter().chain(named) {
        let start = match &item.identity {
            Identity::Named(name) => crypto::start_hash(name) as usize,
            Identity::Unnamed(slot) => *slot,
        };
        slots[free.take_from(start)] = Slot {
            checks: item.checks.into(),
            locale: item.locale.into(),
            platform: 0,
            unused: 0,
            block: (block as u32).into(),
        };
    }
    slots
}

/// For each slot, itself if it is free, else a later slot to try. Shortcuts keep a crowded table from taking
/// quadratic time.
struct FreeSlots(Vec<usize>);

impl FreeSlots {
    /// Takes the first free slot from `start` on. There must be one.
    fn take_from(&mut self, start: usize) -> usize {
        let next = &mut self.0;
        let mut slot = start % next.len();
        while next[slot] != slot {
            next[slot] = next[next[slot]];
            slot = next[slot];
        }
        next[slot] = (slot + 1) % next.len();
        slot
    }
}
