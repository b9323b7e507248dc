//! Which code page a map's strings are in.
//!
//! `chardetng` is made for running text in one encoding. Alone, it misreads maps in three ways: one string that was cut
//! in the middle of a character, or pasted from another code page, rules the right one out; Korean that is rich in Hanja,
//! loose letters or symbols passes for Chinese or Russian; and rows of Western ornaments pass for any script.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::CodePage;

/// Detection reads no more than this much text.
const SAMPLE_BYTES: usize = 32 << 10;
/// Nor does it search more than this for such text, since strings can overlap without end.
const SEARCHED_BYTES: usize = 16 << 20;
/// With this many common syllables for each pair of bytes that is unlikely in Korean, the text is Korean.
const SYLLABLES_FOR_CERTAINTY: usize = 5;
/// With this many, it is Korean unless the detector names another code page.
const SYLLABLES_FOR_LAST_RESORT: usize = 2;
/// A code page is considered if it can read this share of the text beyond ASCII.
const READABLE_PERCENT: usize = 66;

/// The code page that best explains those of `strings` that are not UTF-8, or `None` if all are.
pub fn detect<'a>(strings: impl IntoIterator<Item = &'a [u8]>) -> Option<CodePage> {
    let legacy = within(strings, SEARCHED_BYTES).filter(|string| str::from_utf8(string).is_err());
    let sample: Vec<&[u8]> = within(legacy, SAMPLE_BYTES).collect();
    if sample.is_empty() {
        return None;
    }
    let korean = KoreanEvidence::of(&sample);
    if korean.syllables >= korean.unlikely * SYLLABLES_FOR_CERTAINTY {
        return Some(CodePage::Korean);
    }
    if !has_foreign_words(&sample) {
        return Some(latin_page(&sample));
    }
    for &page in CodePage::ALL.iter().filter(|&&page| page != CodePage::Western) {
        let is_guessed = readable_in(page, &sample).is_some_and(|strings| guess(&strings) == Some(page));
        if is_guessed && (!is_latin(page) || spells_words(page, &sample)) {
            return Some(page);
        }
    }
    let is_mostly_korean = korean.syllables >= korean.unlikely * SYLLABLES_FOR_LAST_RESORT;
    if is_mostly_korean && readable_in(CodePage::Korean, &sample).is_some() {
        return Some(CodePage::Korean);
    }
    Some(CodePage::Western)
}

/// Strings up to and including the one that uses up the budget.
fn within<'a>(strings: impl IntoIterator<Item = &'a [u8]>, budget: usize) -> impl Iterator<Item = &'a [u8]> {
    let mut spent = 0;
    strings.into_iter().take_while(move |string| {
        let has_room = spent < budget;
        spent += string.len();
        has_room
    })
}

/// The strings that a code page can read, if they are enough to judge it by.
fn readable_in<'a>(page: CodePage, sample: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
    let is_readable =
        |string: &&[u8]| page.encoding().decode_without_bom_handling_and_without_replacement(string).is_some();
    let readable: Vec<&[u8]> = sample.iter().copied().filter(is_readable).collect();
    if high_bytes(&readable) * 100 < high_bytes(sample) * READABLE_PERCENT {
        return None;
    }
    Some(readable)
}

fn high_bytes(strings: &[&[u8]]) -> usize {
    strings.iter().copied().flatten().filter(|byte| !byte.is_ascii()).count()
}

fn is_latin(page: CodePage) -> bool {
    matches!(page, CodePage::CentralEuropean | CodePage::Turkish | CodePage::Baltic)
}

/// Western, unless the detector names another Latin code page and that one reads as words.
fn latin_page(sample: &[&[u8]]) -> CodePage {
    guess(sample).filter(|&page| is_latin(page) && spells_words(page, sample)).unwrap_or(CodePage::Western)
}

/// Whether the bytes that `page` reads otherwise than Windows-1252 stand in Latin words, as letters. Mappers decorate
/// with signs such as `£` and `¥`, which are letters in other code pages, but those stand apart or in place of a capital.
fn spells_words(page: CodePage, sample: &[&[u8]]) -> bool {
    let mut in_words = 0;
    let mut apart = 0;
    for string in sample {
        let western = CodePage::Western.decode(string);
        let letters: Vec<char> = page.decode(string).chars().collect();
        for (index, (sign, letter)) in western.chars().zip(&letters).enumerate() {
            if sign == *letter {
                continue;
            }
            let neighbours = &letters[index.saturating_sub(1)..letters.len().min(index + 2)];
            if letter.is_lowercase() && neighbours.iter().any(char::is_ascii_lowercase) {
                in_words += 1;
            } else {
                apart += 1;
            }
        }
    }
    in_words > apart
}

/// Other scripts come in runs of varied bytes. Accented Latin letters stand alone, and ornaments repeat one sign.
fn has_foreign_words(strings: &[&[u8]]) -> bool {
    let is_word = |run: &[u8]| run.iter().all(|byte| !byte.is_ascii()) && run[0] != run[2] && run[1] != run[3];
    strings.iter().flat_map(|string| string.windows(4)).any(is_word)
}

/// Whether every byte above 127 stands alone and one is part of a Latin word. CP949 would read it as a rare syllable.
pub(super) fn has_only_accents(bytes: &[u8]) -> bool {
    let starts_word = |run: &[u8]| !run[0].is_ascii() && run[1..].iter().all(u8::is_ascii_alphabetic);
    bytes.windows(2).all(|pair| pair[0].is_ascii() || pair[1].is_ascii()) && bytes.windows(3).any(starts_word)
}

/// The pairs of bytes that speak for Korean, and those that speak against it.
///
/// Korean uses the common syllables of KS X 1001 almost alone. Chinese read as CP949 strays into the Hanja rows, and
/// Western text into the rare syllables, whose second byte is a plain letter.
struct KoreanEvidence {
    syllables: usize,
    unlikely: usize,
}

impl KoreanEvidence {
    fn of(strings: &[&[u8]]) -> Self {
        let mut syllables = 0;
        let mut unlikely = 0;
        let mut doubled: usize = 0;
        for string in strings {
            let mut bytes = string.iter();
            while let Some(&lead) = bytes.find(|byte| !byte.is_ascii()) {
                match (lead, bytes.next()) {
                    (0xB0..=0xC8, Some(&trail)) if trail == lead => doubled += 1,
                    (0xB0..=0xC8, Some(0xA1..)) => syllables += 1,
                    // These rows hold symbols and loose letters.
                    (0xA1..=0xAC, Some(0xA1..)) => {}
                    _ => unlikely += 1,
                }
            }
        }
        // One byte twice is a syllable such as 만 among other syllables, and a row of ornaments without them.
        unlikely += doubled.saturating_sub(syllables);
        Self { syllables, unlikely }
    }
}

fn guess(strings: &[&[u8]]) -> Option<CodePage> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let spaced = strings.iter().flat_map(|string| string.iter().map(|&byte| byte.max(b' ')).chain([b' ']));
    detector.feed(&spaced.collect::<Vec<u8>>(), true);
    CodePage::with_encoding(detector.guess(None, Utf8Detection::Deny))
}
