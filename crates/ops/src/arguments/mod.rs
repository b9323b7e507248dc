//! Reading a call's arguments as clients really send them.

mod conform;
mod types;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use self::conform::conform;
pub(crate) use self::types::{Name, OneOrMany};
use crate::{Error, Result};

/// The deepest nesting of lists and objects in a call's arguments.
pub const MAX_ARGUMENT_DEPTH: usize = 32;

/// The most items in any one list of a call's arguments.
pub const MAX_LIST_ITEMS: usize = 100_000;

/// Reads arguments that [`conform`] has seen.
pub(crate) fn deserialize<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().to_string();
        Error::invalid(abridge(&error.inner().to_string(), 400)).at(if path == "." { "" } else { &path })
    })
}

/// The candidate that `wrong` most likely stands for, if any is close.
pub(crate) fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = fold(&abridge(wrong, 100));
    let scored = candidates.into_iter().map(|candidate| (strsim::jaro_winkler(&wrong, &fold(candidate)), candidate));
    let best = scored.filter(|(score, _)| *score > 0.72).min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, candidate)| candidate)
}

/// Drops case, spaces and punctuation.
fn fold(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Keeps a message short however long the input that it quotes.
pub(crate) fn abridge(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
