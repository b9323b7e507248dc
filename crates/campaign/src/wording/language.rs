//! Languages, and the catalogues that come with Star-Edit.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;
use star_edit_chk::dialect::quotable;

/// A language, by its code in lower case: `en`, `de` or `pt-br`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language(String);

/// A text that is not the code of a language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not the code of a language; write one such as en, de, ko or pt-BR")]
pub struct UnknownLanguage(String);

/// The languages that may also be given by name.
const NAMES: [(&str, &str); 5] =
    [("english", "en"), ("german", "de"), ("deutsch", "de"), ("korean", "ko"), ("한국어", "ko")];

impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(text: &str) -> Result<Self, UnknownLanguage> {
        let code = text.trim().to_lowercase().replace('_', "-");
        if let Some((_, code)) = NAMES.iter().find(|(name, _)| *name == code) {
            return Ok(Self((*code).to_owned()));
        }
        let (primary, region) = code.split_once('-').unwrap_or((&code, "any"));
        let is_primary = (2..=3).contains(&primary.len()) && primary.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_region = (2..=8).contains(&region.len()) && region.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_primary && is_region { Ok(Self(code)) } else { Err(UnknownLanguage(quotable(text).into_owned())) }
    }
}

impl Default for Language {
    fn default() -> Self {
        Self("en".to_owned())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Language {
    /// The code without its region: `pt` for `pt-br`.
    pub fn primary(&self) -> &str {
        self.0.split('-').next().unwrap_or(&self.0)
    }

    /// The file beside the campaign that holds its texts in this language, such as `texts-de.toml`.
    pub fn table_file(&self) -> String {
        format!("{TABLE_PREFIX}{self}.toml")
    }

    pub(super) fn is_english(&self) -> bool {
        self.primary() == "en"
    }

    pub(super) fn catalogue(&self) -> Option<&'static Catalogue> {
        static GERMAN: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::read(include_str!("de.toml")));
        static KOREAN: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::read(include_str!("ko.toml")));
        match self.primary() {
            "de" => Some(&GERMAN),
            "ko" => Some(&KOREAN),
            _ => None,
        }
    }
}

pub(crate) const TABLE_PREFIX: &str = "texts-";

/// The generated words in one language.
#[derive(Debug, Deserialize)]
pub(super) struct Catalogue {
    /// By key.
    pub phrases: BTreeMap<String, String>,
    /// By English name. A plural that differs stands after a `|`.
    units: BTreeMap<String, String>,
}

impl Catalogue {
    fn read(text: &str) -> Self {
        toml::from_str(text).expect("a test reads every catalogue")
    }

    pub(super) fn unit(&self, english: &str, is_plural: bool) -> Option<&str> {
        let forms = self.units.get(english)?;
        let (singular, plural) = forms.split_once('|').unwrap_or((forms, forms));
        Some(if is_plural { plural } else { singular })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use star_edit_chk::UnitType;

    use super::*;
    use crate::wording::{Phrase, blanks, stock_name};

    #[test]
    fn each_catalogue_has_every_phrase_with_its_blanks_and_only_units_of_the_game() {
        let units: BTreeSet<String> = (0..228).map(|id| stock_name(UnitType(id))).collect();
        for code in ["de", "ko"] {
            let catalogue = Language(code.to_owned()).catalogue().unwrap();
            for phrase in Phrase::ALL {
                let text = catalogue.phrases.get(phrase.key());
                let text = text.unwrap_or_else(|| panic!("{code}.toml lacks {}", phrase.key()));
                assert_eq!(blanks(text), blanks(phrase.english()), "{code}.toml: {}", phrase.key());
            }
            let strays: Vec<_> = catalogue.units.keys().filter(|name| !units.contains(*name)).collect();
            assert!(strays.is_empty(), "{code}.toml: {strays:?}");
        }
    }

    #[test]
    fn a_code_may_be_typed_in_several_ways_but_is_never_a_path() {
        let code = |text: &str| text.parse::<Language>().ok().map(|language| language.to_string());
        assert_eq!([" DE ", "German", "pt_BR"].map(code).map(Option::unwrap), ["de", "de", "pt-br"]);
        assert_eq!(["", "../de", "de-../x", "french"].map(code), [None, None, None, None]);
    }
}
