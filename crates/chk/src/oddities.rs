//! How a file departs from what editors write.

use std::collections::BTreeMap;
use std::fmt;

use crate::{STANDARD_VCOD, Scenario, Tag, WalkEnd};

/// A sign of protection or damage in the parsed bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Oddity {
    /// This many chunks have tags that nothing reads.
    JunkSections(usize),
    /// The section occurs more than once.
    Repeated(Tag),
    /// A copy of this section has a size that the game refuses.
    WrongSize(Tag),
    /// The last chunk runs past the end of the file.
    Truncated(Tag),
    /// A chunk has a negative length.
    NegativeLength,
    /// The chain of chunks loops or is endless, which hangs the game.
    Endless,
    /// The sections from which editors rebuild the terrain are gone.
    EditorSectionsRemoved,
    /// The verification code is not the standard one, and may hold only for the present players.
    AlteredVerificationCode,
}

impl fmt::Display for Oddity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::JunkSections(1) => write!(formatter, "1 junk section"),
            Self::JunkSections(count) => write!(formatter, "{count} junk sections"),
            Self::Repeated(tag) => write!(formatter, "repeated {tag} section"),
            Self::WrongSize(tag) => write!(formatter, "{tag} section of a size that the game refuses"),
            Self::Truncated(tag) if tag.is_read_by_game() => write!(formatter, "{tag} section cut short"),
            Self::Truncated(_) => write!(formatter, "last section cut short"),
            Self::NegativeLength => write!(formatter, "negative section length"),
            Self::Endless => write!(formatter, "endless chain of sections"),
            Self::EditorSectionsRemoved => write!(formatter, "editor sections removed"),
            Self::AlteredVerificationCode => write!(formatter, "altered verification code"),
        }
    }
}

impl Scenario<'_> {
    /// The signs of protection or damage, leaving out sections that were rewritten since.
    pub fn oddities(&self) -> Vec<Oddity> {
        let mut junk = 0;
        let mut seen = BTreeMap::<Tag, (usize, bool)>::new();
        let mut chunks = self.chunks();
        for chunk in chunks.by_ref().filter(|chunk| !self.is_edited(chunk.tag)) {
            if chunk.tag.rule().is_none() {
                junk += 1;
                continue;
            }
            let (copies, wrong_size) = seen.entry(chunk.tag).or_default();
            *copies += 1;
            *wrong_size |= !self.game_accepts(chunk.tag, chunk.payload.len());
        }
        let mut found = Vec::from_iter((junk > 0).then_some(Oddity::JunkSections(junk)));
        for (tag, (copies, wrong_size)) in seen {
            found.extend((copies > 1).then_some(Oddity::Repeated(tag)));
            found.extend(wrong_size.then_some(Oddity::WrongSize(tag)));
        }
        match chunks.end() {
            Some(WalkEnd::Truncated(tag)) => found.push(Oddity::Truncated(tag)),
            Some(WalkEnd::Cycle | WalkEnd::TooLong) => found.push(Oddity::Endless),
            _ => {}
        }
        if chunks.has_jumped() || chunks.end() == Some(WalkEnd::JumpedOut) {
            found.push(Oddity::NegativeLength);
        }
        if self.isom().is_empty() || self.editor_tiles().is_empty() {
            found.push(Oddity::EditorSectionsRemoved);
        }
        if self.section(Tag::VCOD).is_some_and(|code| code != STANDARD_VCOD) {
            found.push(Oddity::AlteredVerificationCode);
        }
        found
    }

    fn game_accepts(&self, tag: Tag, length: usize) -> bool {
        match tag {
            Tag::MRGN => length == self.version().location_slots() * size_of::<crate::Location>(),
            // Short string tables are skipped, not refused.
            Tag::STR | Tag::STRX => true,
            Tag::UNIS | Tag::UPGS | Tag::TECS | Tag::UPGR | Tag::PTEC if self.version().is_expansion() => true,
            Tag::COLR if !self.version().is_expansion() => true,
            _ => !tag.is_read_by_game() || tag.allows_size(length),
        }
    }
}
