//! Reading TOML values with their positions. Reading goes on after a fault, so that all of them are reported at once.

use serde_json::{Map, Value as Json, json};
use star_edit_chk::dialect;
use toml::de::DeValue;

use crate::diagnostic::{Fault, MAX_DIAGNOSTICS, Problem};
use crate::source::{Span, Spanned, Text};

/// The most items in one list or table, and the most steps or described places in one mission.
pub const MAX_ITEMS: usize = 1000;

pub(crate) type Node<'a> = toml::Spanned<DeValue<'a>>;

/// The schemas of tables, by name.
pub(crate) type Definitions = Map<String, Json>;

pub(crate) struct Reader<'a> {
    pub file: usize,
    pub text: &'a str,
    pub problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    pub(crate) fn span<T>(&self, node: &toml::Spanned<T>) -> Span {
        Span::new(self.file, node.span())
    }

    /// Whether a list or table is to be left unread: it is too long, or there are enough faults already.
    pub(crate) fn passes_over(&mut self, node: &Node<'_>) -> bool {
        let value = node.get_ref();
        let count =
            value.as_array().map(|items| items.len()).or(value.as_table().map(|table| table.len())).unwrap_or(0);
        if count > MAX_ITEMS {
            let fault = Fault::new(format!("this has {count} items; the most is {MAX_ITEMS}"));
            self.problems.push(fault.at(self.span(node)));
        }
        count > MAX_ITEMS || self.problems.len() >= MAX_DIAGNOSTICS
    }

    /// Reports a value of the wrong type and gives a stand-in.
    pub(crate) fn expected<T: Default>(&mut self, what: &str, node: &Node<'_>) -> T {
        self.refuse(what, node);
        T::default()
    }

    fn refuse(&mut self, expected: &str, node: &Node<'_>) {
        let fault = Fault::new(format!("expected {expected}, found a TOML {}", node.get_ref().type_str()));
        self.problems.push(fault.at(self.span(node)));
    }
}

/// Something that can stand after a key.
pub(crate) trait Value: Default {
    const REQUIRED: bool = true;

    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self;

    fn schema(definitions: &mut Definitions) -> Json;

    /// Adds to a variant's value what it keeps of its original's. Most values replace the original's whole.
    fn complete_from(&mut self, _original: &Self) {}
}

impl Value for Text {
    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        match node.get_ref() {
            DeValue::String(text) => reader.span(node).holding(text.trim()),
            // `time = 600` and `time = 10:00` are better answered by the reader of times than by a type error.
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::Datetime(_) => {
                reader.span(node).holding(reader.text.get(node.span()).unwrap_or_default())
            }
            _ => reader.expected("text in quotes", node),
        }
    }

    fn schema(_: &mut Definitions) -> Json {
        json!({ "type": "string" })
    }
}

/// A phrase with commas, such as `"8 zergling, 2 hydralisk"`. It may also be an array of its parts, or a table of counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing(pub Text);

impl Value for Listing {
    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        let parts: Vec<String> = match node.get_ref() {
            DeValue::Array(items) => items.iter().map(|item| Text::read(item, reader).value).collect(),
            DeValue::Table(counts) => counts
                .iter()
                .map(|(name, count)| format!("{} {}", *Count::read(count, reader), name.get_ref()))
                .collect(),
            _ => return Self(Text::read(node, reader)),
        };
        Self(reader.span(node).holding(parts.join(", ")))
    }

    fn schema(_: &mut Definitions) -> Json {
        json!({
            "type": ["string", "array", "object"],
            "items": { "type": ["string", "integer"] },
            "additionalProperties": { "type": "integer" },
        })
    }
}

pub(crate) type Count = Spanned<u32>;

impl Value for Count {
    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        let number = match node.get_ref() {
            DeValue::Integer(number) => u32::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::String(text) => dialect::whole_number(text.trim().trim_end_matches('%')),
            DeValue::Float(number) => dialect::whole_number(number.as_str()),
            _ => None,
        };
        match number {
            Some(number) => reader.span(node).holding(number),
            None => reader.expected(&format!("a whole number from 0 to {}", u32::MAX), node),
        }
    }

    fn schema(_: &mut Definitions) -> Json {
        json!({ "type": "integer", "minimum": 0 })
    }
}

impl Value for bool {
    const REQUIRED: bool = false;

    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        let truth = match node.get_ref() {
            DeValue::Boolean(truth) => Some(*truth),
            DeValue::String(text) => dialect::boolean(text),
            DeValue::Integer(number) => dialect::boolean(number.as_str()),
            _ => None,
        };
        truth.unwrap_or_else(|| reader.expected("true or false", node))
    }

    fn schema(_: &mut Definitions) -> Json {
        json!({ "type": "boolean" })
    }
}

impl<T: Value> Value for Option<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        Some(T::read(node, reader))
    }

    fn schema(definitions: &mut Definitions) -> Json {
        T::schema(definitions)
    }
}

/// One item needs no brackets.
impl<T: Value> Value for Vec<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        match node.get_ref() {
            DeValue::Array(items) => items.iter().map(|item| T::read(item, reader)).collect(),
            _ => vec![T::read(node, reader)],
        }
    }

    fn schema(definitions: &mut Definitions) -> Json {
        one_or_many(&T::schema(definitions))
    }
}

fn one_or_many(item: &Json) -> Json {
    json!({ "anyOf": [item, { "type": "array", "items": item }] })
}

/// A table whose keys are the author's own names, in the order written.
#[derive(Clone, Debug, Default)]
pub(crate) struct ByName<T>(pub Vec<(Text, T)>);

impl<T: Value + Clone> Value for ByName<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        let Some(table) = node.get_ref().as_table() else {
            return reader.expected("a table of names, such as { Name = \"...\" }", node);
        };
        let entries = table
            .iter()
            .map(|(name, value)| (reader.span(name).holding(name.get_ref().trim()), T::read(value, reader)));
        Self(entries.collect())
    }

    fn schema(definitions: &mut Definitions) -> Json {
        json!({ "type": "object", "additionalProperties": T::schema(definitions) })
    }

    /// The original's order is kept, since it decides such things as player slots.
    fn complete_from(&mut self, original: &Self) {
        let own = std::mem::replace(&mut self.0, original.0.clone());
        for entry in own {
            match self.0.iter_mut().find(|(name, _)| crate::phrase::same(name, &entry.0)) {
                Some(inherited) => *inherited = entry,
                None => self.0.push(entry),
            }
        }
    }
}

/// Triggers written out: a text, or a table in the shape of the JSON form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Raw(pub Spanned<Json>);

impl Value for Raw {
    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        fn convert(node: &Node<'_>) -> Json {
            match node.get_ref() {
                DeValue::String(text) => json!(text),
                DeValue::Integer(number) => json!(i64::from_str_radix(number.as_str(), number.radix()).ok()),
                DeValue::Float(number) => json!(number.as_str().parse::<f64>().ok()),
                DeValue::Boolean(flag) => json!(flag),
                DeValue::Datetime(time) => json!(time.to_string()),
                DeValue::Array(items) => items.iter().map(convert).collect(),
                DeValue::Table(table) => {
                    table.iter().map(|(key, value)| (key.get_ref().to_string(), convert(value))).collect()
                }
            }
        }
        Self(reader.span(node).holding(convert(node)))
    }

    fn schema(_: &mut Definitions) -> Json {
        json!({ "type": ["string", "object"] })
    }
}
