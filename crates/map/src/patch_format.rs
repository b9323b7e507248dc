//! A [`Patch`] as bytes.
//!
//! Version 1 is that number as a byte, then the changes. Numbers are little-endian `u32`, and a blob is its length and
//! its bytes. Each change is a kind byte and its fields, what was there coming before what replaces it:
//!
//! | Kind | Fields |
//! | --- | --- |
//! | 0, section state | tag, two state bytes (0 original, 1 edited, 2 removed) |
//! | 1, splice | tag, offset, two blobs |
//! | 2, member | key blob, twice a byte (0 as in the archive, 1 absent, 2 present, with name and data blobs) |
//! | 3, target | two bytes (0 not chosen, 1 remastered, 2 classic) |

use star_edit_chk::Tag;

use crate::members::MemberEdit;
use crate::patch::{Change, SectionState};
use crate::{Error, Patch, Target};

const VERSION: u8 = 1;
const STATES: [SectionState; 3] = [SectionState::Original, SectionState::Edited, SectionState::Removed];
const TARGETS: [Option<Target>; 3] = [None, Some(Target::Remastered), Some(Target::Classic)];

struct Writer(Vec<u8>);

impl Writer {
    fn blob(&mut self, bytes: &[u8]) {
        self.0.extend((bytes.len() as u32).to_le_bytes());
        self.0.extend_from_slice(bytes);
    }

    fn choices<T: PartialEq>(&mut self, choices: &[T], values: [&T; 2]) {
        self.0.extend(values.map(|value| choices.iter().position(|choice| choice == value).unwrap_or(0) as u8));
    }

    fn member(&mut self, edit: Option<&MemberEdit>) {
        match edit {
            None => self.0.push(0),
            Some(MemberEdit::Removed) => self.0.push(1),
            Some(MemberEdit::Added { name, data }) => {
                self.0.push(2);
                self.blob(name);
                self.blob(data);
            }
        }
    }

    fn change(&mut self, change: &Change) {
        match change {
            Change::State { tag, before, after } => {
                self.0.push(0);
                self.0.extend(tag.0);
                self.choices(&STATES, [before, after]);
            }
            Change::Splice { tag, offset, before, after } => {
                self.0.push(1);
                self.0.extend(tag.0);
                self.0.extend((*offset as u32).to_le_bytes());
                self.blob(before);
                self.blob(after);
            }
            Change::Member { key, before, after } => {
                self.0.push(2);
                self.blob(key);
                self.member(before.as_ref());
                self.member(after.as_ref());
            }
            Change::Target { before, after } => {
                self.0.push(3);
                self.choices(&TARGETS, [before, after]);
            }
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn word(&mut self) -> Option<[u8; 4]> {
        self.0.split_off(..4)?.try_into().ok()
    }

    fn number(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.word()?) as usize)
    }

    fn blob(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.0.split_off(..length)
    }

    fn choice<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(usize::from(self.byte()?)).copied()
    }

    fn member(&mut self) -> Option<Option<MemberEdit>> {
        match self.byte()? {
            0 => Some(None),
            1 => Some(Some(MemberEdit::Removed)),
            2 => Some(Some(MemberEdit::Added { name: self.blob()?.into(), data: self.blob()?.into() })),
            _ => None,
        }
    }

    fn change(&mut self) -> Option<Change> {
        Some(match self.byte()? {
            0 => Change::State { tag: Tag(self.word()?), before: self.choice(&STATES)?, after: self.choice(&STATES)? },
            1 => {
                let (tag, offset) = (Tag(self.word()?), self.number()?);
                Change::Splice { tag, offset, before: self.blob()?.into(), after: self.blob()?.into() }
            }
            2 => Change::Member { key: self.blob()?.into(), before: self.member()?, after: self.member()? },
            3 => Change::Target { before: self.choice(&TARGETS)?, after: self.choice(&TARGETS)? },
            _ => return None,
        })
    }
}

impl Patch {
    /// The patch in a versioned form that every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer(vec![VERSION]);
        self.changes.iter().for_each(|change| writer.change(change));
        writer.0
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. The form has no checksum of its own.
    ///
    /// # Errors
    /// [`Error::Patch`] if the bytes are malformed or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader(bytes);
        if reader.byte() != Some(VERSION) {
            return Err(Error::Patch("it is damaged, or a later release wrote it"));
        }
        let mut changes = Vec::new();
        while !reader.0.is_empty() {
            changes.push(reader.change().ok_or(Error::Patch("it is damaged"))?);
        }
        Ok(Self { changes })
    }
}
