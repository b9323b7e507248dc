//! Campaign files, scripts and trigger text.

use std::path::Path;

use star_edit_chk::text::{CodePage, TextFile};

use super::Entry;
use super::files::entry_at;
use crate::{Error, ErrorKind, Result};

/// The largest text file that is read.
pub const MAX_TEXT_FILE_BYTES: usize = 64 << 20;

/// The text of a file, in whichever common encoding it was saved, with `\n` at the ends of lines.
///
/// # Errors
/// If the bytes are not text, or more than [`MAX_TEXT_FILE_BYTES`].
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    Ok(DecodedText::from_bytes(bytes, None)?.text)
}

/// A text file's contents, with a warning if its encoding had to be guessed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DecodedText {
    /// The text, with `\n` at the ends of lines.
    pub text: String,
    /// Set if the file is not Unicode and no encoding was given. Show it to the author.
    pub guess: Option<star_edit_chk::text::Guess>,
}

impl DecodedText {
    /// Decodes `bytes`, in `encoding` unless they are Unicode.
    ///
    /// # Errors
    /// As [`decode_text`].
    pub fn from_bytes(bytes: &[u8], encoding: Option<CodePage>) -> Result<Self> {
        if bytes.len() > MAX_TEXT_FILE_BYTES {
            let message = format!("the text is larger than the limit of {} MiB", MAX_TEXT_FILE_BYTES >> 20);
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        let file = TextFile::decode(bytes, encoding).map_err(|error| Error::new(ErrorKind::Unreadable, error))?;
        Ok(Self { text: file.text.into_owned(), guess: file.guess })
    }

    /// Reads and decodes the file at `path`.
    ///
    /// # Errors
    /// As [`read_text`].
    pub fn read(path: &Path, encoding: Option<CodePage>) -> Result<Self> {
        entry_at(path)?.decode_text(encoding)
    }
}

/// Reads a file through [`decode_text`].
///
/// # Errors
/// If it is missing, too large or not text. The message names the path.
pub fn read_text(path: &Path) -> Result<String> {
    entry_at(path)?.read_text()
}

impl Entry {
    pub(crate) fn read_text(&self) -> Result<String> {
        Ok(self.decode_text(None)?.text)
    }

    pub(crate) fn decode_text(&self, encoding: Option<CodePage>) -> Result<DecodedText> {
        DecodedText::from_bytes(&self.read(MAX_TEXT_FILE_BYTES)?, encoding)
            .map_err(|error| Error::new(error.kind(), format!("{:?}: {error}", self.label)))
    }
}
