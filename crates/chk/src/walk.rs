//! The chain of chunks, followed as the game follows it.

use std::collections::HashSet;
use std::ops::Range;

use nom::Parser;
use nom::number::complete::{le_i32, le_u32};

use crate::Tag;

pub(crate) const HEADER: usize = 8;

/// How many bytes a walk may visit beyond the file's own length. Backward jumps let chunks share bytes, so a small
/// file could otherwise describe gigabytes.
pub const MAX_REVISITED_BYTES: usize = 64 << 20;

/// One whole occurrence of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chunk<'a> {
    /// The section's name.
    pub tag: Tag,
    /// Where its header starts in the file.
    pub offset: usize,
    /// Its content.
    pub payload: &'a [u8],
}

impl Chunk<'_> {
    pub(crate) fn range(&self) -> Range<usize> {
        self.offset + HEADER..self.offset + HEADER + self.payload.len()
    }
}

/// Why a walk stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WalkEnd {
    /// Fewer than eight bytes were left.
    EndOfFile,
    /// This section runs past the end of the file.
    Truncated(Tag),
    /// A negative length pointed before the start of the file.
    JumpedOut,
    /// A header came up twice, which hangs the game.
    Cycle,
    /// The walk passed [`MAX_REVISITED_BYTES`].
    TooLong,
}

/// The whole chunks of a scenario in the order that the game meets them.
#[derive(Clone, Debug)]
pub struct Chunks<'a> {
    bytes: &'a [u8],
    position: usize,
    allowance: usize,
    /// Filled at the first jump, since a walk that only goes forward cannot repeat itself.
    visited: Option<HashSet<usize>>,
    end: Option<WalkEnd>,
}

pub(crate) fn header_at(bytes: &[u8], position: usize) -> Option<(Tag, i32)> {
    let parsed: nom::IResult<_, _, ()> = (le_u32, le_i32).parse(bytes.get(position..)?);
    parsed.ok().map(|(_, (tag, length))| (Tag(tag.to_le_bytes()), length))
}

impl<'a> Chunks<'a> {
    /// Starts at the first byte.
    pub fn new(bytes: &'a [u8]) -> Self {
        let allowance = bytes.len().saturating_add(MAX_REVISITED_BYTES);
        Self { bytes, position: 0, allowance, visited: None, end: None }
    }

    /// Why the walk stopped, once it has.
    pub fn end(&self) -> Option<WalkEnd> {
        self.end
    }

    /// Whether a negative length has led back into the file so far.
    pub fn has_jumped(&self) -> bool {
        self.visited.is_some()
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    fn step(&mut self) -> Result<Option<Chunk<'a>>, WalkEnd> {
        let offset = self.position;
        let (tag, length) = header_at(self.bytes, offset).ok_or(WalkEnd::EndOfFile)?;
        if self.visited.as_mut().is_some_and(|visited| !visited.insert(offset)) {
            return Err(WalkEnd::Cycle);
        }
        let start = offset + HEADER;
        let Ok(length) = usize::try_from(length) else {
            self.position = start.checked_add_signed(length as isize).ok_or(WalkEnd::JumpedOut)?;
            if self.visited.is_none() {
                let earlier = Chunks::new(&self.bytes[..offset]).map(|chunk| chunk.offset);
                self.visited = Some(earlier.chain([offset]).collect());
            }
            return Ok(None);
        };
        let payload = self.bytes[start..].get(..length).ok_or(WalkEnd::Truncated(tag))?;
        self.allowance = self.allowance.checked_sub(HEADER + length).ok_or(WalkEnd::TooLong)?;
        self.position = start + length;
        Ok(Some(Chunk { tag, offset, payload }))
    }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = Chunk<'a>;

    fn next(&mut self) -> Option<Chunk<'a>> {
        while self.end.is_none() {
            match self.step() {
                Ok(None) => {}
                Ok(chunk) => return chunk,
                Err(end) => self.end = Some(end),
            }
        }
        None
    }
}

impl std::iter::FusedIterator for Chunks<'_> {}
