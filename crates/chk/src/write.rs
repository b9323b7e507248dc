//! Writing a scenario back.

use std::borrow::Cow;

use crate::walk::{HEADER, header_at};
use crate::{Scenario, Tag};

pub(crate) fn push_chunk(file: &mut Vec<u8>, tag: Tag, payload: &[u8]) {
    file.extend_from_slice(&tag.0);
    file.extend_from_slice(&(payload.len() as u32).to_le_bytes());
    file.extend_from_slice(payload);
}

impl Scenario<'_> {
    /// The file. Without edits it is the parsed bytes, whatever they were.
    ///
    /// An edited section takes the place of its first copy, and its other copies go. New sections come before any
    /// truncated or negative last chunk, since the game looks no further. Chunks that were reached by jumping back
    /// are written out in the order that the game meets them.
    pub fn to_bytes(&self) -> Cow<'_, [u8]> {
        if self.edits.is_empty() {
            return Cow::Borrowed(self.source());
        }
        let mut unwritten: Vec<(Tag, &[u8])> =
            self.edits.iter().filter_map(|(&tag, edited)| Some((tag, edited.as_deref()?))).collect();
        unwritten.sort_by_key(|(tag, _)| tag.row());
        let mut file = Vec::with_capacity(self.size_bound());
        let mut chunks = self.chunks();
        for chunk in chunks.by_ref() {
            if !self.is_edited(chunk.tag) {
                push_chunk(&mut file, chunk.tag, chunk.payload);
            } else if let Some(position) = unwritten.iter().position(|&(tag, _)| tag == chunk.tag) {
                push_chunk(&mut file, chunk.tag, unwritten.remove(position).1);
            }
        }
        for (tag, payload) in unwritten {
            push_chunk(&mut file, tag, payload);
        }
        if !chunks.has_jumped() && still_ends_the_walk(chunks.rest(), file.len()) {
            file.extend_from_slice(chunks.rest());
        }
        Cow::Owned(file)
    }

    /// The most bytes that [`Self::to_bytes`] gives, found without writing them.
    pub fn size_bound(&self) -> usize {
        if self.edits.is_empty() {
            return self.source().len();
        }
        let mut chunks = self.chunks();
        let kept = chunks.by_ref().filter(|chunk| !self.is_edited(chunk.tag)).map(|chunk| chunk.payload);
        let payloads = kept.chain(self.edits.values().filter_map(Option::as_deref));
        payloads.map(|payload| HEADER + payload.len()).sum::<usize>() + chunks.rest().len()
    }
}

/// A negative length that pointed before the file can point into it once the file has grown.
fn still_ends_the_walk(tail: &[u8], offset: usize) -> bool {
    header_at(tail, 0).is_none_or(|(_, length)| length >= 0 || length.unsigned_abs() as usize > offset + HEADER)
}
