//! Finds what a name means, the way people write names.
//!
//! A value goes by its identifier, its display name, an alias or its number in the file. Letter case, spaces and
//! punctuation do not matter, except in operators, script codes and the names of locations. A near miss is refused
//! with the nearest names, never guessed.
//!
//! ```
//! use star_edit_chk::UnitType;
//! use star_edit_triggers::{Comparison, resolve};
//!
//! assert_eq!(resolve::named("terran marine"), Ok(UnitType::TERRAN_MARINE));
//! assert_eq!(resolve::named(">="), Ok(Comparison::AT_LEAST));
//! let miss = resolve::named::<UnitType>("Zerglng").unwrap_err();
//! assert_eq!(miss.nearest()[0], "Zerg Zergling");
//! ```

mod error;
mod in_map;

pub(crate) use error::shorten;
pub use error::{NameError, nearest};
pub use in_map::{existing_switch, force, group, location, owner, switch, unit};
pub(crate) use in_map::{locations_called, switch_names, switch_position};
use star_edit_chk::{Named, dialect};

use crate::AiScript;

/// What is left of a name when letter case, spaces and punctuation are ignored.
pub fn fold(name: &str) -> String {
    dialect::fold(name)
}

/// Whether two names differ by no more than a slip of the keyboard. Names that differ in a number or in a last letter
/// of its own, such as `Wave 1` and `Wave 2` or `Gate A` and `Gate B`, are meant to differ.
pub fn resembles(one: &str, other: &str) -> bool {
    let stem = |name: &str| {
        let label = name.rsplit_once([' ', '_', '-']).filter(|(_, last)| last.chars().count() == 1);
        fold(&shorten(label.map_or(name, |(stem, _)| stem))).replace(|character: char| character.is_ascii_digit(), "")
    };
    let (one, other) = (stem(one), stem(other));
    let allowed = match one.chars().count().min(other.chars().count()) {
        ..4 => 0,
        4..12 => 1,
        _ => 2,
    };
    (1..=allowed).contains(&dialect::edit_distance(&one, &other))
}

/// Whether `name` folds to `wanted`. A name of punctuation alone matches nothing in this way.
pub(crate) fn folds_to(name: &str, wanted: &str) -> bool {
    let same = if name.is_ascii() {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).eq(wanted.bytes())
    } else {
        dialect::folded(name).eq(wanted.chars())
    };
    same && !wanted.is_empty()
}

/// A decimal or `0x` number.
pub(crate) fn number(text: &str) -> Option<u32> {
    let text = text.trim();
    let text = text.strip_suffix(".0").unwrap_or(text);
    let (digits, radix) = text.strip_prefix("0x").or(text.strip_prefix("0X")).map_or((text, 10), |hex| (hex, 16));
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

fn spellings<T: Named>(value: T) -> impl Iterator<Item = &'static str> {
    value.identifier().into_iter().chain(value.name()).chain(value.aliases().iter().copied())
}

/// As [`named`], for a caller who is only trying a word and needs no suggestions, which cost far more than the search.
pub fn find<T: Named>(text: &str) -> Option<T> {
    let mut all = T::all().iter().copied();
    if let Some(number) = number(text) {
        return all.find(|value| value.number() == number);
    }
    // Without a letter it is an operator or a malformed number, such as `-12`.
    let wanted = if text.contains(char::is_alphabetic) { fold(text) } else { String::new() };
    all.find(|&value| spellings(value).any(|name| name == text.trim() || folds_to(name, &wanted)))
}

/// Each spelling, with the name to suggest for it.
fn candidates<T: Named>() -> impl Iterator<Item = (&'static str, &'static str)> {
    T::all().iter().flat_map(|&value| spellings(value).map(move |name| (name, value.name().unwrap_or(name))))
}

pub(crate) fn named_as<T: Named>(noun: &'static str, text: &str) -> Result<T, NameError> {
    find(text).ok_or_else(|| NameError::unknown(noun, text, candidates::<T>()))
}

/// Finds a player, race, unit, comparison or any other [`Named`] value by its stock names.
///
/// # Errors
/// If no value has that name or number.
pub fn named<T: Named>(text: &str) -> Result<T, NameError> {
    named_as("name", text)
}

/// Finds an AI script by its name, or takes any four visible ASCII characters as its code.
///
/// # Errors
/// If the text is neither.
pub fn script(text: &str) -> Result<AiScript, NameError> {
    if let Some(script) = text.trim().as_bytes().try_into().ok().map(AiScript).filter(|code| code.code().is_some()) {
        return Ok(script);
    }
    let names = || {
        let stock = AiScript::stock().iter();
        stock.flat_map(|facts| facts.aliases.iter().copied().chain([facts.name]).map(move |name| (name, facts)))
    };
    let wanted = fold(text);
    let found = names().find(|(name, _)| folds_to(name, &wanted)).map(|(_, facts)| facts.script);
    let by_number = || number(text).map(|number| AiScript(number.to_le_bytes())).filter(|code| code.code().is_some());
    found.or_else(by_number).ok_or_else(|| {
        NameError::unknown("AI script", text, names().map(|(name, facts)| (name, facts.name)))
            .with_advice("give a script's name, or its code of four ASCII characters")
    })
}
