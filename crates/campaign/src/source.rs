//! The texts that a campaign was read from, and positions in them.

use std::ops::{Deref, Range};

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A stretch of one source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(crate) fn new(file: usize, range: Range<usize>) -> Self {
        Self { file, start: range.start, end: range.end }
    }

    /// Ties `value` to this stretch.
    pub(crate) fn holding<T>(self, value: impl Into<T>) -> Spanned<T> {
        Spanned { value: value.into(), span: self }
    }
}

/// A value and where it was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

pub(crate) type Text = Spanned<String>;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    /// Line ends and accents are unified here, so that the same campaign gives the same maps however it was saved.
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // The game draws a combining accent as a letter of its own.
        let text: String = if is_nfc(&text) { text } else { text.nfc().collect() };
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name: name.to_owned(), text, line_starts }
    }

    /// The 1-based number of the line that holds `offset`, and the line's extent without its line break.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let number = self.line_starts.partition_point(|&start| start <= offset);
        let end = self.line_starts.get(number).map_or(self.text.len(), |next| next - 1);
        (number, self.line_starts[number - 1]..end)
    }
}
