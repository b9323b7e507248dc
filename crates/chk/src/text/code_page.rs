//! The Windows code pages that classic StarCraft reads text in.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::Encoding;

use super::detect::has_only_accents;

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
    /// Windows-1250, for Polish, Czech, Hungarian and their neighbours.
    CentralEuropean,
    /// Windows-1254.
    Turkish,
    /// Windows-1253.
    Greek,
    /// Windows-1257.
    Baltic,
}

/// The number that Windows gives a code page, its usual name, and its tables.
struct Facts(u16, &'static str, &'static Encoding);

impl CodePage {
    /// Every code page, the likeliest first.
    pub const ALL: &[Self] = &[
        Self::Western,
        Self::Korean,
        Self::Cyrillic,
        Self::SimplifiedChinese,
        Self::TraditionalChinese,
        Self::Japanese,
        Self::CentralEuropean,
        Self::Turkish,
        Self::Greek,
        Self::Baltic,
    ];

    fn facts(self) -> Facts {
        match self {
            Self::Western => Facts(1252, "Windows-1252", encoding_rs::WINDOWS_1252),
            Self::Korean => Facts(949, "CP949", encoding_rs::EUC_KR),
            Self::Cyrillic => Facts(1251, "Windows-1251", encoding_rs::WINDOWS_1251),
            Self::SimplifiedChinese => Facts(936, "GBK", encoding_rs::GBK),
            Self::TraditionalChinese => Facts(950, "Big5", encoding_rs::BIG5),
            Self::Japanese => Facts(932, "Shift-JIS", encoding_rs::SHIFT_JIS),
            Self::CentralEuropean => Facts(1250, "Windows-1250", encoding_rs::WINDOWS_1250),
            Self::Turkish => Facts(1254, "Windows-1254", encoding_rs::WINDOWS_1254),
            Self::Greek => Facts(1253, "Windows-1253", encoding_rs::WINDOWS_1253),
            Self::Baltic => Facts(1257, "Windows-1257", encoding_rs::WINDOWS_1257),
        }
    }

    /// The number that Windows knows it by, such as 1252.
    pub fn number(self) -> u16 {
        self.facts().0
    }

    pub(crate) fn with_number(number: u16) -> Option<Self> {
        Self::ALL.iter().copied().find(|page| page.number() == number)
    }

    pub(super) fn encoding(self) -> &'static Encoding {
        self.facts().2
    }

    pub(super) fn with_encoding(encoding: &'static Encoding) -> Option<Self> {
        Self::ALL.iter().copied().find(|page| page.encoding() == encoding)
    }

    /// The code page that a writer of this text most likely has, or `None` if no code page holds all of it.
    pub fn for_text(text: &str) -> Option<Self> {
        let fitting: Vec<Self> = Self::ALL.iter().copied().filter(|page| page.encode(text).is_ok()).collect();
        // The East Asian code pages hold Russian and Greek letters too, but no Russian or Greek player has them.
        let single_byte = fitting.iter().find(|page| page.encoding().is_single_byte());
        let reads_back = |page: &&Self| page.encode(text).is_ok_and(|bytes| super::detect([&*bytes]) == Some(**page));
        single_byte.or_else(|| fitting.iter().find(reads_back)).or(fitting.first()).copied()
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
        formatter.pad(self.facts().1)
    }
}

/// A name that is no [`CodePage`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownCodePage(String);

impl fmt::Display for UnknownCodePage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = CodePage::ALL.iter().map(|page| format!("{page} ({page:?})")).collect();
        write!(formatter, "there is no code page {:?}; use one of {}", self.0, names.join(", "))
    }
}

impl std::error::Error for UnknownCodePage {}

impl FromStr for CodePage {
    type Err = UnknownCodePage;

    /// Takes `Windows-1250`, `cp1250`, `1250`, `Central European`, and the labels that browsers know.
    fn from_str(name: &str) -> Result<Self, UnknownCodePage> {
        let lower = name.trim().to_ascii_lowercase();
        let digits = lower.trim_start_matches("windows").trim_start_matches("cp").trim_start_matches(['-', ' ']);
        let by_number = digits.parse().ok().and_then(Self::with_number);
        let by_label = Encoding::for_label(lower.as_bytes()).and_then(Self::with_encoding);
        let letters = lower.replace([' ', '-', '_'], "");
        let by_language = Self::ALL.iter().copied().find(|page| format!("{page:?}").eq_ignore_ascii_case(&letters));
        by_number.or(by_label).or(by_language).ok_or_else(|| UnknownCodePage(name.chars().take(40).collect()))
    }
}
