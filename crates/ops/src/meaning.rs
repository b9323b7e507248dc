//! The difference between two maps as results show it. [`star_edit_map::diff`] finds it.

use std::fmt::Display;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use star_edit_map::Map;
use star_edit_map::diff::{Change, ChangeKind, Section, changes};

/// The parts that [`diff`] compares and [`dump`] writes, in their order.
pub const SECTIONS: [&str; 9] = {
    let mut names = [""; 9];
    let mut index = 0;
    while index < names.len() {
        names[index] = Section::ALL[index].name();
        index += 1;
    }
    names
};

/// One change, with its lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The part of the map that it is in.
    #[serde(serialize_with = "as_text")]
    pub section: Section,
    /// What became of the thing.
    #[serde(serialize_with = "as_text")]
    pub change: ChangeKind,
    /// The thing, in words.
    pub what: String,
    /// Its index in the new map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// Its index in the old map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_index: Option<usize>,
    /// The lines that only the old map has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<String>,
    /// The lines that only the new map has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<String>,
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Difference {
    /// Every difference between two maps. `sections` picks some of [`SECTIONS`]; if it is empty, all are compared.
    pub fn between<'a>(old: &'a Map, new: &'a Map, sections: &[&str]) -> impl Iterator<Item = Self> + use<'a> {
        changes(old, new, &sections_named(sections)).into_iter().map(|change| Self::of(&change))
    }

    pub(crate) fn of(change: &Change<'_>) -> Self {
        let lines = change.lines();
        Self {
            section: change.section,
            change: change.kind,
            what: change.what.clone(),
            index: change.new_index,
            old_index: change.old_index,
            before: lines.before,
            after: lines.after,
        }
    }
}

/// No name at all stands for every section.
pub(crate) fn sections_named(names: &[&str]) -> Vec<Section> {
    Section::ALL.iter().copied().filter(|section| names.is_empty() || names.contains(&section.name())).collect()
}

/// Gives `each` every difference in meaning between two maps, as `sc_diff_maps` words it but never shortened, until it
/// breaks. It is [`Difference::between`] as JSON.
pub fn diff(old: &Map, new: &Map, sections: &[&str], mut each: impl FnMut(Value) -> ControlFlow<()>) {
    _ = Difference::between(old, new, sections).try_for_each(|difference| each(json!(difference)));
}

/// Gives `each` the lines of a text that says what the map means, until it breaks. The text has no indices and a fixed
/// order, so that a small edit changes few lines.
pub fn dump(map: &Map, each: impl FnMut(&str) -> ControlFlow<()>) {
    star_edit_map::diff::dump(map, each);
}
