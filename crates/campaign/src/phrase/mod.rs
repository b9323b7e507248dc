//! Resolving phrases: from a [syntax tree](crate::syntax) to times, units, conditions and steps whose names are known.
//!
//! Every part of a phrase is resolved, so that all its faults are reported together.

mod amount;
mod condition;
mod piece;
mod step;
mod units;
mod variables;

use star_edit_chk::Named;
pub(crate) use star_edit_chk::dialect::{folded as letters, same_name as same};
pub(crate) use star_edit_triggers::resolve::find;

pub use self::amount::MAX_SECONDS;
pub(crate) use self::amount::{Stock, Time, bytes};
pub(crate) use self::condition::{CONDITIONS, Leaning, Test, period};
pub(crate) use self::piece::Airlift;
pub(crate) use self::step::{DIRECTIONS, Deed, Speech, Step};
pub(crate) use self::units::{Owner, Squad, Who, forms};
pub use self::variables::MAX_NUMBER;
pub(crate) use self::variables::{Comparison, Sum, Variable, VariableId};
use crate::diagnostic::{Fault, brief};
use crate::plan::{Cast, Places, Sides};
use crate::source::Text;
use crate::syntax::Words;

/// The longest phrase, in bytes. Spoken lines are not phrases.
pub const MAX_PHRASE_BYTES: usize = 500;

/// What the words of one mission can refer to.
pub(crate) struct Names {
    pub sides: Sides,
    pub cast: Cast,
    pub places: Places,
    /// The name of each optional goal that has one.
    pub goals: Vec<Option<String>>,
    pub variables: Vec<Variable>,
}

pub(crate) fn within_limit(text: &Text) -> Result<&str, Fault> {
    if text.len() > MAX_PHRASE_BYTES {
        return Err(Fault::new(format!("`{}` is longer than {MAX_PHRASE_BYTES} bytes", brief(text))));
    }
    Ok(text)
}

/// Finds a unit, race, colour or the like by any of its names.
pub(crate) fn lookup<T: Named>(name: &str) -> Result<T, Fault> {
    star_edit_triggers::resolve::named(name).map_err(|error| Fault::new(error).about(name))
}

/// Finds `word` among a few keywords.
pub(crate) fn keyword<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
    let found = choices.iter().find(|(name, _)| same(name, word)).map(|&(_, value)| value);
    found.ok_or_else(|| Fault::unknown(what, word, choices.iter().map(|(name, _)| name)))
}

/// What follows the leading words, if they are one of `openings` (separated by `|`).
pub(crate) fn after<'a>(text: &'a str, openings: &str) -> Option<&'a str> {
    openings.split('|').find_map(|opening| {
        let (head, rest) = text.split_at_checked(opening.len())?;
        (head.eq_ignore_ascii_case(opening) && rest.starts_with(' ')).then(|| rest.trim())
    })
}

/// The items of `a, b and c`.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    Words::whole(text).list().into_iter().map(|item| item.text)
}

/// Splits off a leading number, as in `8 zergling` or `8x zergling`.
pub(crate) fn counted(text: &str) -> (Option<u32>, &str) {
    let number = |(word, rest): (&str, _)| {
        let digits = word.trim_end_matches('x');
        let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| (Some(digits.parse().unwrap_or(u32::MAX)), str::trim(rest)))
    };
    text.split_once(' ').and_then(number).unwrap_or((None, text))
}
