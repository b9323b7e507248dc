//! The keys of an entry, and what to say about one that is unknown.

use std::borrow::Cow;

use star_edit_chk::dialect::same_name;

use super::Object;
use crate::field::Field;
use crate::input::MAX_PROBLEMS;
use crate::resolve::nearest;
use crate::table::{Arg, Kind, List, Row};

pub(super) const COUNTER: &str = "counter";
pub(super) const REAL_SECONDS: &str = "real_seconds";
pub(super) const GAME_SECONDS: &str = "game_seconds";

/// Words that people reach for, though they look nothing like the key.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("amount", &["count", "number", "quantity", "n", "value", "goal"]),
    ("location", &["loc", "at", "where", "source"]),
    ("destination", &["dst", "dest", "to", "target"]),
    ("comparator", &["cmp", "comparison", "op", "operator"]),
    ("text", &["message", "string", "label", "comment"]),
    ("wav_path", &["sound", "wav", "path", "file"]),
    ("duration_ms", &["ms", "time", "milliseconds"]),
    ("player", &["owner", "group", "players"]),
    ("players", &["owners", "owner", "player"]),
    ("switch", &["name"]),
    ("unit", &["speaker", "portrait"]),
];

/// These are only suggested, since what they are given may be in another unit or mean another thing.
const DOUBTFUL: [&str; 3] = ["time", "name", "target"];

/// The object with each key that is only another spelling of one of `known` renamed to it.
///
/// A key stays as it is if some entry reads it, or if the one that it stands for is given too.
pub(super) fn with_proper_keys<'a>(
    object: &'a Object,
    known: impl Iterator<Item = &'static str> + Clone,
) -> Cow<'a, Object> {
    let mut object = Cow::Borrowed(object);
    let strangers = object.keys().filter(|key| known.clone().all(|known| known != *key));
    for key in strangers.take(MAX_PROBLEMS).cloned().collect::<Vec<_>>() {
        let is_synonym = |meant: &str| SYNONYMS.iter().any(|(of, words)| *of == meant && words.contains(&key.as_str()));
        let meant = known.clone().find(|&meant| same_name(meant, &key) || is_synonym(meant));
        if let Some(meant) = meant.filter(|&meant| !object.contains_key(meant))
            && !DOUBTFUL.contains(&key.as_str())
            && !is_known(&key)
            && let Some(value) = object.to_mut().remove(&key)
        {
            object.to_mut().insert(meant.to_owned(), value);
        }
    }
    object
}

/// The keys that may be given in place of an argument's own.
pub(super) fn stand_ins(row: &Row, arg: &Arg) -> &'static [&'static str] {
    match arg.kind {
        Kind::Unit if row.takes_counter() => &[COUNTER],
        Kind::GameSeconds | Kind::Milliseconds if arg.key != "sound_ms" => &[REAL_SECONDS, GAME_SECONDS],
        _ => &[],
    }
}

/// Every key that an entry of this type reads.
pub(super) fn of_row(row: &Row) -> impl Iterator<Item = &'static str> + Clone {
    row.args.iter().map(|arg| arg.key).chain(row.args.iter().flat_map(|arg| stand_ins(row, arg)).copied())
}

pub(super) fn is_known(key: &str) -> bool {
    List::ALL.iter().flat_map(|list| list.rows()).any(|row| of_row(row).any(|known| known == key))
}

pub(super) fn unknown(key: &str, known: impl Iterator<Item = &'static str>) -> String {
    let known: Vec<&str> = known.collect();
    let synonym = SYNONYMS.iter().find(|(meant, words)| words.contains(&key) && known.contains(meant));
    let meant = synonym.map(|(meant, _)| *meant).or_else(|| nearest(key, known.iter().copied()).first().copied());
    let suggestion = meant.map(|meant| format!("did you mean \"{meant}\"? ")).unwrap_or_default();
    format!("unknown key; {suggestion}The keys here are {}", known.join(", "))
}

/// The key in `raw` of the field that holds an argument.
pub(super) fn raw_key(list: List, field: Field) -> &'static str {
    list.layout().iter().find(|slot| slot.field == field).map_or("", |slot| slot.name)
}
