//! Text files as editors save them.

use std::borrow::Cow;
use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::CodePage;

/// A warning quotes this much of a line.
const QUOTED_CHARACTERS: usize = 60;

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

/// A decoded text file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextFile<'a> {
    /// Its text, in which every line ends with `\n`.
    pub text: Cow<'a, str>,
    /// Set if the file is not Unicode and nobody said what it is. Show it to the author.
    pub guess: Option<Guess>,
}

/// The encoding that a file was taken to be in. It displays as a warning that lets the author check the guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// The encoding's name.
    pub encoding: &'static str,
    /// The first line that depends on it, counting from 1.
    pub line: usize,
    /// The part of that line that depends on it, as it was read.
    pub reading: String,
}

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { encoding, line, reading } = self;
        write!(formatter, "the file is not UTF-8, so it was read as {encoding}, in which line {line} says {reading:?}")
    }
}

impl<'a> TextFile<'a> {
    /// Reads a file in UTF-8 or UTF-16, with or without a byte order mark. Any other file is read in `code_page`, or
    /// without one in the encoding that `chardetng` guesses.
    ///
    /// # Errors
    /// If the file is not text, or breaks the rules of its encoding.
    pub fn decode(bytes: &'a [u8], code_page: Option<CodePage>) -> Result<Self, TextFileError> {
        let stated = unicode_encoding(bytes).or(code_page.map(CodePage::encoding));
        let encoding = stated.unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        });
        let (mut text, is_malformed) = encoding.decode_with_bom_removal(bytes);
        if text.contains('\0') {
            return Err(TextFileError::Binary);
        }
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if is_malformed {
            let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
            return Err(TextFileError::Malformed { encoding: encoding.name(), line });
        }
        let guess = if stated.is_none() { Guess::of(encoding, &text) } else { None };
        Ok(Self { text, guess })
    }
}

impl Guess {
    fn of(encoding: &'static Encoding, text: &str) -> Option<Self> {
        let (index, line) = text.lines().enumerate().find(|(_, line)| !line.is_ascii())?;
        let plain_start = line.chars().take_while(char::is_ascii).count();
        let skipped = plain_start.saturating_sub(QUOTED_CHARACTERS / 3);
        let reading = line.chars().skip(skipped).take(QUOTED_CHARACTERS).collect();
        Some(Self { encoding: encoding.name(), line: index + 1, reading })
    }
}

/// The text of a [`TextFile`], for callers with nobody to warn of a guess.
///
/// # Errors
/// If the file is not text, or breaks the rules of its encoding.
pub fn decode_file(bytes: &[u8]) -> Result<Cow<'_, str>, TextFileError> {
    TextFile::decode(bytes, None).map(|file| file.text)
}

fn unicode_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    match bytes {
        // Released versions open UTF-16 without a mark, in which an ASCII character has a zero beside it.
        [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ if str::from_utf8(bytes).is_ok() => Some(UTF_8),
        _ => None,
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
        let mixed = ["\u{FEFF}Grüße\n".as_bytes(), b"caf\xE9"].concat();
        assert_eq!(decode_file(&mixed), Err(TextFileError::Malformed { encoding: "UTF-8", line: 2 }));
    }

    #[test]
    fn a_guess_is_named_and_can_be_overridden() {
        let titles = [
            (CodePage::CentralEuropean, "Żołnierze świtu"),
            (CodePage::Turkish, "Savunma hattı düştü"),
            (CodePage::Cyrillic, "Последний рубеж"),
            (CodePage::Western, "Brücke über den Fluß"),
        ];
        for (page, title) in titles {
            let text = format!("format = 1\ntitle = \"{title}\"\n");
            let bytes = page.encode(&text).unwrap();
            let guessed = TextFile::decode(&bytes, None).unwrap();
            assert_eq!(guessed.text, text);
            let guess = guessed.guess.unwrap();
            assert_eq!((guess.encoding, guess.line), (page.encoding().name(), 2));
            assert!(guess.reading.contains(title));

            let stated = TextFile::decode(&bytes, Some(CodePage::Western)).unwrap();
            assert_eq!((stated.text, stated.guess), (CodePage::Western.decode(&bytes), None));
        }
    }

    #[test]
    fn a_stated_code_page_does_not_touch_unicode() {
        let file = TextFile::decode("Grüße".as_bytes(), Some(CodePage::Korean)).unwrap();
        assert_eq!((&*file.text, file.guess), ("Grüße", None));
    }
}
