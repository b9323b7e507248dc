//! A scenario: the file's bytes, where each section lies in them, and the sections edited since.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use zerocopy::{FromBytes, Immutable, KnownLayout};

use crate::merge::merge;
use crate::tag::{RULES, Repeat};
use crate::text::CodePage;
use crate::{Chunks, Section, Tag};

/// A `scenario.chk`, borrowed or owned.
///
/// Parsing only finds the sections and cannot fail. Getters return what the game would end up with after repeated and
/// wrongly sized copies, and borrow from the file unless copies had to be merged. Edits are kept beside the original
/// bytes, so whatever was not edited is written back as it was.
#[derive(Clone)]
pub struct Scenario<'a> {
    source: Cow<'a, [u8]>,
    found: Vec<Found>,
    /// `None` marks a removed section.
    pub(crate) edits: BTreeMap<Tag, Option<Vec<u8>>>,
    pub(crate) code_page: OnceLock<Option<CodePage>>,
}

/// The usable copies of one known section.
#[derive(Clone, Default)]
struct Found {
    copies: usize,
    last: Range<usize>,
    merged: OnceLock<Vec<u8>>,
}

impl<'a> Scenario<'a> {
    /// Finds the sections in a slice or a vector.
    pub fn parse(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        let source = bytes.into();
        let mut found = vec![Found::default(); RULES.len()];
        for chunk in Chunks::new(&source) {
            if let Some(row) = chunk.tag.row().filter(|&row| RULES[row].size.allows(chunk.payload.len())) {
                found[row].copies += 1;
                found[row].last = chunk.range();
            }
        }
        Self { source, found, edits: BTreeMap::new(), code_page: OnceLock::new() }
    }

    /// Whether the bytes are a scenario at all: they have a version and a size. Anything else parses as an empty one.
    ///
    /// ```
    /// assert!(!star_edit_chk::Scenario::parse(&b"GIF89a"[..]).is_usable());
    /// ```
    pub fn is_usable(&self) -> bool {
        self.section(Tag::VER).is_some() && self.section(Tag::DIM).is_some()
    }

    /// The same scenario, owning its bytes.
    pub fn into_owned(self) -> Scenario<'static> {
        let Self { source, found, edits, code_page } = self;
        Scenario { source: Cow::Owned(source.into_owned()), found, edits, code_page }
    }

    /// The bytes that were parsed, without any edit.
    pub fn source(&self) -> &[u8] {
        &self.source
    }

    /// Every whole chunk of the parsed bytes: unknown, repeated and wrongly sized ones too.
    pub fn chunks(&self) -> Chunks<'_> {
        Chunks::new(&self.source)
    }

    /// A section's content, edits included, or `None` if there is no usable copy.
    pub fn section(&self, tag: Tag) -> Option<&[u8]> {
        match self.edits.get(&tag) {
            Some(edited) => edited.as_deref(),
            None => self.original_section(tag),
        }
    }

    /// A section's content as parsed, whatever was edited since.
    pub fn original_section(&self, tag: Tag) -> Option<&[u8]> {
        let Some(row) = tag.row() else { return self.copies(tag).last() };
        let (found, repeat) = (&self.found[row], RULES[row].repeat);
        match found.copies {
            0 => None,
            2.. if repeat != Repeat::Replace => Some(found.merged.get_or_init(|| merge(tag, repeat, self.copies(tag)))),
            _ => self.source.get(found.last.clone()),
        }
    }

    fn copies(&self, tag: Tag) -> impl Iterator<Item = &[u8]> {
        let usable = self.chunks().filter(move |chunk| chunk.tag == tag && tag.allows_size(chunk.payload.len()));
        usable.map(|chunk| chunk.payload)
    }

    /// The last usable copy by itself, or the section as edited.
    pub(crate) fn last_copy(&self, tag: Tag) -> &[u8] {
        match tag.row() {
            Some(row) if !self.is_edited(tag) => self.source.get(self.found[row].last.clone()),
            _ => self.section(tag),
        }
        .unwrap_or_default()
    }

    /// A section of fixed size, viewed as its struct.
    pub fn get<S: Section>(&self) -> Option<&S> {
        S::ref_from_bytes(self.section(S::TAG)?).ok()
    }

    /// The whole records of a section.
    pub(crate) fn records<T: FromBytes + Immutable + KnownLayout>(&self, tag: Tag) -> &[T] {
        whole_records(self.section(tag).unwrap_or_default())
    }

    /// A section's content for changing. It starts as what [`Self::section`] gives, or empty, and is written as the
    /// only copy of that section.
    pub fn section_mut(&mut self, tag: Tag) -> &mut Vec<u8> {
        let original = if self.is_edited(tag) { None } else { self.original_section(tag).map(<[u8]>::to_vec) };
        self.edits.entry(tag).or_insert(original).get_or_insert_default()
    }

    /// Replaces or adds a section of fixed size.
    pub fn set<S: Section>(&mut self, section: &S) {
        self.edits.insert(S::TAG, Some(section.as_bytes().to_vec()));
    }

    /// Removes every copy of a section.
    pub fn remove_section(&mut self, tag: Tag) {
        self.edits.insert(tag, None);
    }

    /// Whether a section was opened for changing or removed.
    pub fn is_edited(&self, tag: Tag) -> bool {
        self.edits.contains_key(&tag)
    }

    /// Forgets the edits to a section.
    pub fn revert_section(&mut self, tag: Tag) {
        self.edits.remove(&tag);
    }
}

pub(crate) fn whole_records<T: FromBytes + Immutable + KnownLayout>(bytes: &[u8]) -> &[T] {
    <[T]>::ref_from_prefix(bytes).map_or(&[], |(records, _)| records)
}

impl fmt::Debug for Scenario<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Scenario"))
            .field("bytes", &self.source.len())
            .field("edited", &self.edits.keys())
            .finish_non_exhaustive()
    }
}
