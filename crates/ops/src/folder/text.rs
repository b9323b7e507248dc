//! Campaign files, scripts and trigger text.

use std::path::Path;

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
    if bytes.len() > MAX_TEXT_FILE_BYTES {
        let message = format!("the text is larger than the limit of {} MiB", MAX_TEXT_FILE_BYTES >> 20);
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    star_edit_chk::text::decode_file(bytes).map(String::from).map_err(|error| Error::new(ErrorKind::Unreadable, error))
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
        decode_text(&self.read(MAX_TEXT_FILE_BYTES)?)
            .map_err(|error| Error::new(error.kind(), format!("{:?}: {error}", self.label)))
    }
}
