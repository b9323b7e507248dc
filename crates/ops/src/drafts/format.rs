//! The bytes of a draft. All numbers are little-endian.
//!
//! ```text
//! header  "SEDRAFT\n", version u32, status: settled u8, length u64 and CRC u32 of the map's file
//! frame   length u32, CRC u32, payload
//! ```
//! The first frame holds a whole map file, so a draft does not depend on the one in the folder. The second holds a
//! patch with the edits that are older than the draft's history. Each further frame holds one call: a kind u8, then
//! for each step a frame with the tool's name and a frame with the patch.

use std::io::{self, Write};

use star_edit_map::Patch;

use crate::maps::{Change, ChangeKind, Step};

const MAGIC: &[u8; 8] = b"SEDRAFT\n";
const VERSION: u32 = 1;
pub(super) const STATUS_OFFSET: u64 = 12;
pub(super) const HEADER_BYTES: usize = 25;

/// Tells one file's contents from another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    len: u64,
    crc: u32,
}

impl Fingerprint {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { len: bytes.len() as u64, crc: crc32fast::hash(bytes) }
    }
}

/// The one part of a draft that is rewritten in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Status {
    /// The edits were saved, undone or turned down, so nobody needs to be told of them.
    pub(crate) settled: bool,
    /// The map's file as the author last saw it.
    pub(crate) file: Fingerprint,
}

impl Status {
    pub(super) fn to_bytes(self) -> Vec<u8> {
        [&[u8::from(self.settled)][..], &self.file.len.to_le_bytes(), &self.file.crc.to_le_bytes()].concat()
    }
}

/// Why a header cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum BadHeader {
    #[error("it is damaged")]
    Damaged,
    #[error("it has format {0} and this Star-Edit reads format {VERSION}; use the one that wrote it")]
    OtherVersion(u32),
}

/// Writes a draft without history.
pub(super) fn write_start(out: &mut impl Write, status: Status, source: &[u8], edits: &Patch) -> io::Result<()> {
    let header = [&MAGIC[..], &VERSION.to_le_bytes(), &status.to_bytes()].concat();
    let edits = edits.to_bytes();
    [&header, &frame_head(source), source, &frame_head(&edits), &edits].iter().try_for_each(|part| out.write_all(part))
}

fn frame_head(payload: &[u8]) -> Vec<u8> {
    // Files and patches are far smaller, and one that were not would fail its CRC.
    let len = u32::try_from(payload.len()).unwrap_or(u32::MAX);
    [len.to_le_bytes(), crc32fast::hash(payload).to_le_bytes()].concat()
}

fn push_frame(bytes: &mut Vec<u8>, payload: &[u8]) {
    bytes.extend(frame_head(payload));
    bytes.extend(payload);
}

pub(super) fn encode(change: &Change) -> Vec<u8> {
    let mut payload = vec![change.kind as u8];
    for step in &change.steps {
        push_frame(&mut payload, step.tool.as_bytes());
        push_frame(&mut payload, &step.patch.to_bytes());
    }
    [frame_head(&payload), payload].concat()
}

/// What is left to read of a draft.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub(super) fn header(&mut self) -> Result<Status, BadHeader> {
        let version = self.array().filter(|magic| magic == MAGIC).and_then(|_| self.array()).map(u32::from_le_bytes);
        match version {
            Some(VERSION) => self.status().ok_or(BadHeader::Damaged),
            Some(other) => Err(BadHeader::OtherVersion(other)),
            None => Err(BadHeader::Damaged),
        }
    }

    fn status(&mut self) -> Option<Status> {
        let [settled] = self.array()?;
        let file = Fingerprint { len: u64::from_le_bytes(self.array()?), crc: u32::from_le_bytes(self.array()?) };
        Some(Status { settled: settled == 1, file })
    }

    pub(super) fn frame(&mut self) -> Option<&'a [u8]> {
        let (len, crc) = (u32::from_le_bytes(self.array()?), u32::from_le_bytes(self.array()?));
        self.0.split_off(..len as usize).filter(|payload| crc32fast::hash(payload) == crc)
    }

    pub(super) fn patch(&mut self) -> Option<Patch> {
        Patch::from_bytes(self.frame()?).ok()
    }

    pub(super) fn change(&mut self) -> Option<Change> {
        let mut payload = Reader(self.frame()?);
        let [kind] = payload.array()?;
        let kind =
            [ChangeKind::Edit, ChangeKind::Undo, ChangeKind::Redo].into_iter().find(|known| *known as u8 == kind)?;
        let mut steps = Vec::new();
        while !payload.0.is_empty() {
            let tool = String::from_utf8_lossy(payload.frame()?).into_owned();
            steps.push(Step { tool, patch: payload.patch()? });
        }
        Some(Change { kind, steps })
    }
}
