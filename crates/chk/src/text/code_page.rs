//! The Windows code pages that classic StarCraft reads text in.

use std::borrow::Cow;
use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Detection reads no more than this much text.
const SAMPLE_BYTES: usize = 32 << 10;
/// Nor does it search more than this for such text, since strings can overlap without end.
const SEARCHED_BYTES: usize = 16 << 20;

/// A legacy encoding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CodePage {
    /// Windows-1252.
    #[default]
    Western,
    /// CP949.
    Korean,
    /// Windows-1251.
    Cyrillic,
    /// GBK.
    SimplifiedChinese,
    /// Big5.
    TraditionalChinese,
    /// Shift-JIS.
    Japanese,
}

impl CodePage {
    /// Every code page, the likeliest first.
    pub const ALL: &[Self] = &[
        Self::Western,
        Self::Korean,
        Self::Cyrillic,
        Self::SimplifiedChinese,
        Self::TraditionalChinese,
        Self::Japanese,
    ];

    fn encoding(self) -> &'static Encoding {
        match self {
            Self::Western => encoding_rs::WINDOWS_1252,
            Self::Korean => encoding_rs::EUC_KR,
            Self::Cyrillic => encoding_rs::WINDOWS_1251,
            Self::SimplifiedChinese => encoding_rs::GBK,
            Self::TraditionalChinese => encoding_rs::BIG5,
            Self::Japanese => encoding_rs::SHIFT_JIS,
        }
    }

    fn decode_exactly(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        self.encoding().decode_without_bom_handling_and_without_replacement(bytes)
    }

    /// Reads bytes in this code page. A string that is mostly invalid in it, or plainly Western, is read as
    /// Windows-1252, which maps mix in.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let (text, _) = self.encoding().decode_without_bom_handling(bytes);
        let invalid = text.matches(char::REPLACEMENT_CHARACTER).count();
        let is_mostly_invalid = invalid * 2 > text.chars().filter(|character| !character.is_ascii()).count();
        if is_mostly_invalid || self == Self::Korean && has_only_accents(bytes) {
            return encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
        }
        text
    }

    /// Writes text in this code page.
    ///
    /// # Errors
    /// The first character that the code page lacks.
    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, char> {
        let (bytes, _, lossy) = self.encoding().encode(text);
        let is_lacking = |character: &char| self.encoding().encode(character.encode_utf8(&mut [0; 4])).2;
        if lossy { Err(text.chars().find(is_lacking).unwrap_or(char::REPLACEMENT_CHARACTER)) } else { Ok(bytes) }
    }
}

impl fmt::Display for CodePage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Western => "Windows-1252",
            Self::Korean => "CP949",
            Self::Cyrillic => "Windows-1251",
            Self::SimplifiedChinese => "GBK",
            Self::TraditionalChinese => "Big5",
            Self::Japanese => "Shift-JIS",
        })
    }
}

/// The code page that best explains those of `strings` that are not UTF-8, or `None` if all are.
pub fn detect<'a>(strings: impl IntoIterator<Item = &'a [u8]>) -> Option<CodePage> {
    let legacy = within(strings, SEARCHED_BYTES).filter(|string| str::from_utf8(string).is_err());
    let sample: Vec<&[u8]> = within(legacy, SAMPLE_BYTES).collect();
    if sample.is_empty() {
        return None;
    }
    let (syllables, unlikely) = korean_evidence(&sample);
    if unlikely * 5 <= syllables {
        return Some(CodePage::Korean);
    }
    if !has_foreign_words(&sample) {
        return Some(CodePage::Western);
    }
    // One cut or foreign string would rule a code page out, so each is judged on the strings that it can read.
    let readable_in = |page: CodePage| {
        let readable: Vec<&[u8]> = sample.iter().copied().filter(|s| page.decode_exactly(s).is_some()).collect();
        (high_bytes(&readable) * 3 >= high_bytes(&sample) * 2).then_some(readable)
    };
    let mut others = CodePage::ALL.iter().copied().filter(|&page| page != CodePage::Western);
    let guessed = others.find(|&page| readable_in(page).is_some_and(|strings| guess(&strings) == page.encoding()));
    // Hanja and loose letters keep the detector from naming Korean, though nothing else explains the text.
    let mostly_korean = unlikely * 2 <= syllables && readable_in(CodePage::Korean).is_some();
    guessed.or(Some(if mostly_korean { CodePage::Korean } else { CodePage::Western }))
}

/// Strings up to and including the one that uses up the budget.
fn within<'a>(strings: impl IntoIterator<Item = &'a [u8]>, budget: usize) -> impl Iterator<Item = &'a [u8]> {
    strings.into_iter().scan(0, move |spent, string| {
        (*spent < budget).then(|| {
            *spent += string.len();
            string
        })
    })
}

fn high_bytes(strings: &[&[u8]]) -> usize {
    strings.iter().copied().flatten().filter(|byte| !byte.is_ascii()).count()
}

/// Other scripts come in runs of varied bytes. Accented Latin letters stand alone, and ornaments repeat one sign.
fn has_foreign_words(strings: &[&[u8]]) -> bool {
    let is_word = |run: &[u8]| run.iter().all(|byte| !byte.is_ascii()) && run[0] != run[2] && run[1] != run[3];
    strings.iter().flat_map(|string| string.windows(4)).any(is_word)
}

/// Whether every byte above 127 stands alone and one is part of a Latin word. CP949 would read it as a rare syllable.
fn has_only_accents(bytes: &[u8]) -> bool {
    let starts_word = |run: &[u8]| !run[0].is_ascii() && run[1..].iter().all(u8::is_ascii_alphabetic);
    bytes.windows(2).all(|pair| pair[0].is_ascii() || pair[1].is_ascii()) && bytes.windows(3).any(starts_word)
}

/// Counts the pairs of bytes that speak for Korean, and those that speak against it.
///
/// Korean uses the common syllables of KS X 1001 almost alone. Chinese read as CP949 strays into the Hanja rows, and
/// Western text into the rare syllables, whose second byte is a plain letter.
fn korean_evidence(strings: &[&[u8]]) -> (usize, usize) {
    let (mut syllables, mut unlikely) = (0, 0);
    for string in strings {
        let mut bytes = string.iter();
        while let Some(&lead) = bytes.find(|byte| !byte.is_ascii()) {
            match (lead, bytes.next()) {
                // One byte twice is more often a row of ornaments than a syllable.
                (0xB0..=0xC8, Some(&trail @ 0xA1..)) if trail != lead => syllables += 1,
                (0xA1..=0xAC, Some(0xA1..)) => {}
                _ => unlikely += 1,
            }
        }
    }
    (syllables, unlikely)
}

fn guess(strings: &[&[u8]]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let spaced = strings.iter().flat_map(|string| string.iter().map(|&byte| byte.max(b' ')).chain([b' ']));
    detector.feed(&spaced.collect::<Vec<u8>>(), true);
    detector.guess(None, Utf8Detection::Deny)
}
