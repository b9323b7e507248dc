//! Text files as editors save them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::detect;

/// Why bytes cannot be read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextFileError {
    /// They hold a zero character, as UTF-32 and most binary files do.
    #[error("this is not plain text; save it as UTF-8")]
    Binary,
    /// They break the rules of the encoding that they are in.
    #[error("line {line} is not valid {encoding}; retype its accented letters and save the file as UTF-8")]
    #[non_exhaustive]
    Malformed {
        /// The encoding of the rest of the file.
        encoding: &'static str,
        /// The first bad line, counting from 1.
        line: usize,
    },
}

/// Reads a text file in UTF-8 or UTF-16, with or without a byte order mark, or in a [legacy code page](super::CodePage).
///
/// Every line end becomes `\n`.
///
/// # Errors
/// If the file is not text, or mixes encodings so that some of it would be misread.
pub fn decode_file(bytes: &[u8]) -> Result<Cow<'_, str>, TextFileError> {
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_encoding(bytes).map(|encoding| (encoding, 0))) {
        Some((encoding, mark)) => decode_exactly(encoding, &bytes[mark..])?,
        None => detect(bytes.split(|byte| b"\r\n".contains(byte))).unwrap_or_default().decode(bytes),
    };
    if text.contains('\0') {
        return Err(TextFileError::Binary);
    }
    Ok(if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    })
}

/// `None` for a legacy code page.
fn unmarked_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_mostly_utf8 = || {
        let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
            (good + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), bad + chunk.invalid().len())
        });
        good >= bad
    };
    // Our formats all begin with an ASCII character.
    match bytes {
        [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => is_mostly_utf8().then_some(UTF_8),
    }
}

fn decode_exactly<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Result<Cow<'a, str>, TextFileError> {
    match encoding.decode_without_bom_handling(bytes) {
        (text, false) => Ok(text),
        (text, true) if text.contains('\0') => Err(TextFileError::Binary),
        (text, true) => {
            let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
            Err(TextFileError::Malformed { encoding: encoding.name(), line })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let text = "title = \"Grüße\"\nnext\n";
        let utf16 =
            |mark: &str, order: fn(u16) -> [u8; 2]| format!("{mark}{text}").encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 8] = [
            text.into(),
            format!("\u{FEFF}{text}").replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            b"title = \"Gr\xFC\xDFe\"\r\nnext\r\n".into(),
            utf16("\u{FEFF}", u16::to_le_bytes),
            utf16("\u{FEFF}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(decode_file(&file).unwrap(), text);
        }
        assert_eq!(decode_file(b"a = \"\xBE\xC8\xB3\xE7\xC7\xCF\xBC\xBC\xBF\xE4\"").unwrap(), "a = \"안녕하세요\"");
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        assert_eq!(decode_file(b"MPQ\x1A \0\0\0"), Err(TextFileError::Binary));
        let mixed = ["Grüße\n".as_bytes(), b"caf\xE9"].concat();
        assert_eq!(decode_file(&mixed), Err(TextFileError::Malformed { encoding: "UTF-8", line: 2 }));
    }
}
