//! Folding the copies of a repeated section into the one that the game ends up with.

use crate::Tag;
use crate::sections::{Entries, Which};
use crate::tag::Repeat;

pub(crate) fn merge<'a>(tag: Tag, repeat: Repeat, copies: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut merged = Vec::new();
    for copy in copies {
        match repeat {
            Repeat::Append => merged.extend_from_slice(copy),
            Repeat::Overlay => drop(merged.splice(..copy.len().min(merged.len()), copy.iter().copied())),
            Repeat::ByEntry if !merged.is_empty() => {
                if let Some(entries) = Entries::of(tag) {
                    entries.copy(Which::Customised, copy, entries, &mut merged);
                }
            }
            Repeat::Recolor if !merged.is_empty() => {
                merged = copy.iter().map(|&color| merged.get(usize::from(color)).copied().unwrap_or(color)).collect();
            }
            _ => copy.clone_into(&mut merged),
        }
    }
    merged
}
