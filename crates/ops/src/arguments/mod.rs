//! Reading a call's arguments as clients really send them.

mod conform;
mod types;

use serde::de::DeserializeOwned;
use serde_json::Value;
use star_edit_chk::dialect::abridge;

pub(crate) use self::conform::conform;
pub(crate) use self::types::{Name, OneOrMany};
use crate::{Error, Result};

/// The deepest nesting of lists and objects in a call's arguments.
pub const MAX_ARGUMENT_DEPTH: usize = 32;

/// The most items in any one list of a call's arguments.
pub const MAX_LIST_ITEMS: usize = 100_000;

/// Reads arguments that [`conform`] has seen.
pub(crate) fn deserialize<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(refusal)
}

fn refusal(error: serde_path_to_error::Error<serde_json::Error>) -> Error {
    let path = error.path().to_string();
    Error::invalid(abridge(&error.inner().to_string(), 400)).at(if path == "." { "" } else { &path })
}
