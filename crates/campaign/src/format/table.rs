//! Tables with fixed keys. One declaration gives the struct, its reader, its schema and its rows in the manual.

use serde_json::{Map, Value as Json, json};

use super::value::{Definitions, Node, Reader, Value};
use crate::diagnostic::Fault;
use crate::source::Span;

pub(crate) struct Key {
    pub name: &'static str,
    pub doc: &'static str,
    pub required: bool,
    pub schema: fn(&mut Definitions) -> Json,
}

pub(crate) trait Table: Sized {
    const NAME: &'static str;
    const DOC: &'static str;
    /// The key that a lone value stands for.
    const SHORT: Option<&'static str>;

    fn keys() -> Vec<Key>;

    fn take(fields: &Fields<'_, '_>, reader: &mut Reader<'_>) -> Self;

    /// Takes from `original` every key that was not written in this table.
    fn inherit(&mut self, original: &Self);
}

/// What a [`Table`] declares, as a value, so that the code which works on it is compiled only once.
pub(crate) struct Layout {
    name: &'static str,
    doc: &'static str,
    short: Option<&'static str>,
    keys: Vec<Key>,
}

impl Layout {
    pub(crate) fn of<T: Table>() -> Self {
        Self { name: T::NAME, doc: T::DOC, short: T::SHORT, keys: T::keys() }
    }
}

/// The entries of one table, under their proper keys.
pub(crate) struct Fields<'n, 't> {
    pub span: Span,
    entries: Vec<(&'static str, &'n Node<'t>)>,
}

impl Fields<'_, '_> {
    pub(crate) fn written_keys(&self) -> Vec<&'static str> {
        self.entries.iter().map(|(name, _)| *name).collect()
    }

    pub(crate) fn get<T: Value>(&self, key: &str, reader: &mut Reader<'_>) -> T {
        let node = self.entries.iter().find(|(name, _)| *name == key).filter(|(_, node)| !reader.passes_over(node));
        node.map(|(_, node)| T::read(node, reader)).unwrap_or_default()
    }
}

/// Other words for a key. They count only in a table that has the second and lacks the first.
const SYNONYMS: &[(&str, &str)] = &[
    ("name", "title"),
    ("type", "archetype"),
    ("duration", "time"),
    ("time", "at"),
    ("exit", "destination"),
    ("objective", "goal"),
    ("victory", "win"),
    ("defeat", "lose"),
    ("colour", "color"),
    ("portrait", "unit"),
    ("owner", "side"),
    ("interval", "every"),
    ("version", "format"),
];

fn proper_key(written: &str, keys: &[Key]) -> Option<&'static str> {
    let written = written.to_lowercase().replace(['-', ' '], "_");
    let singular = written.strip_suffix('s').unwrap_or(&written);
    let synonym = SYNONYMS.iter().find(|(other, _)| *other == singular).map(|(_, key)| *key);
    let plural = format!("{written}s");
    let spellings = [Some(written.as_str()), Some(singular), synonym, Some(&plural), written.strip_suffix("es")];
    spellings.into_iter().flatten().find_map(|word| keys.iter().map(|key| key.name).find(|name| *name == word))
}

pub(crate) fn read<T: Table + Default>(node: &Node<'_>, reader: &mut Reader<'_>) -> T {
    match fields_of(&Layout::of::<T>(), node, reader) {
        Some(fields) => T::take(&fields, reader),
        None => T::default(),
    }
}

/// `None` if the node is passed over, or is no table.
fn fields_of<'n, 't>(layout: &Layout, node: &'n Node<'t>, reader: &mut Reader<'_>) -> Option<Fields<'n, 't>> {
    if reader.passes_over(node) {
        return None;
    }
    let keys = &layout.keys;
    let mut fields = Fields { span: reader.span(node), entries: Vec::new() };
    let faults_before = reader.problems.len();
    match (node.get_ref().as_table(), layout.short) {
        (None, None) => return reader.expected(&format!("a {} table", layout.name), node),
        (None, Some(key)) => fields.entries.push((key, node)),
        (Some(table), _) => {
            for (written, value) in table {
                let fault = match proper_key(written.get_ref(), keys) {
                    Some(key) if fields.entries.iter().all(|(taken, _)| *taken != key) => {
                        fields.entries.push((key, value));
                        continue;
                    }
                    Some(key) => Fault::new(format!("`{key}` is given twice")).help("keep one spelling of the key"),
                    None => unknown_key(layout.name, written.get_ref(), keys),
                };
                reader.problems.push(fault.at(reader.span(written)));
            }
        }
    }
    // A misspelt key is one fault, not also a missing one.
    // A variant has the required keys of its original.
    let is_variant = fields.entries.iter().any(|(name, _)| *name == "like");
    if reader.problems.len() == faults_before && !is_variant {
        for key in keys.iter().filter(|key| key.required && fields.entries.iter().all(|(name, _)| *name != key.name)) {
            let fault = Fault::new(format!("this {} needs `{}`", layout.name, key.name)).help(key.doc.trim());
            reader.problems.push(fault.at(fields.span));
        }
    }
    Some(fields)
}

fn unknown_key(table: &str, written: &str, keys: &[Key]) -> Fault {
    let fault = Fault::unknown(&format!("{table} key"), written, keys.iter().map(|key| key.name));
    match (table, proper_key(written, &super::Mission::keys())) {
        ("campaign", Some(key)) => fault.help(format!(
            "`{key}` belongs to a mission: write it under [[mission]], or as [[mission.{key}]] or [mission.{key}]"
        )),
        ("mission", _) | (_, None) => fault,
        (_, Some(key)) => {
            let help = fault.help.clone().unwrap_or_default();
            fault.help(format!(
                "if this is the mission's `{key}`, move it above the mission's first sub-table; otherwise {help}"
            ))
        }
    }
}

/// The key that a field stands for. `if` and `else` need Rust's `r#`.
pub(crate) fn key_name(field: &'static str) -> &'static str {
    field.trim_start_matches("r#")
}

pub(crate) fn schema(layout: &Layout, definitions: &mut Definitions) -> Json {
    // The name is entered first, since a step may hold steps.
    if !definitions.contains_key(layout.name) {
        definitions.insert(layout.name.to_owned(), Json::Null);
        let table = definition(layout, definitions);
        definitions.insert(layout.name.to_owned(), table);
    }
    let reference = json!({ "$ref": format!("#/$defs/{}", layout.name) });
    if layout.short.is_some() { json!({ "anyOf": [{ "type": "string" }, reference] }) } else { reference }
}

fn definition(layout: &Layout, definitions: &mut Definitions) -> Json {
    let keys = &layout.keys;
    let mut properties = Map::new();
    for key in keys {
        let mut schema = (key.schema)(definitions);
        schema["description"] = json!(key.doc.trim());
        properties.insert(key.name.to_owned(), schema);
    }
    let required: Vec<_> = keys.iter().filter(|key| key.required).map(|key| key.name).collect();
    json!({
        "description": layout.doc.trim(),
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

/// Declares tables. `or key` lets a lone value stand for that key; `..field: Other` takes in another table's keys.
macro_rules! tables {
    ($(
        $(#[doc = $doc:literal])+
        $table:ident = $name:literal $(or $short:ident)? {
            $($(#[doc = $key_doc:literal])+ $key:ident: $type:ty,)*
            $(..$inner:ident: $inner_type:ident)*
        }
    )*) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Debug, Default)]
        pub(crate) struct $table {
            #[allow(dead_code, reason = "some tables are only ever blamed by one of their keys")]
            pub span: Span,
            pub written_keys: Vec<&'static str>,
            $(#[allow(dead_code, reason = "`format` is checked before a file's keys are read")] pub $key: $type,)*
            $(pub $inner: $inner_type,)*
        }

        impl Table for $table {
            const NAME: &'static str = $name;
            const DOC: &'static str = concat!($($doc),+);
            const SHORT: Option<&'static str> = [$(Some(stringify!($short)),)? None][0];

            fn keys() -> Vec<Key> {
                let own = [$(Key {
                    name: table::key_name(stringify!($key)),
                    doc: concat!($($key_doc),+),
                    required: <$type>::REQUIRED,
                    schema: <$type>::schema,
                }),*];
                own.into_iter()$(.chain(<$inner_type>::keys()))*.collect()
            }

            fn take(fields: &Fields<'_, '_>, reader: &mut Reader<'_>) -> Self {
                Self {
                    span: fields.span,
                    written_keys: fields.written_keys(),
                    $($key: fields.get(table::key_name(stringify!($key)), reader),)*
                    $($inner: <$inner_type>::take(fields, reader),)*
                }
            }

            fn inherit(&mut self, original: &Self) {
                $(if self.written_keys.contains(&table::key_name(stringify!($key))) {
                    self.$key.complete_from(&original.$key);
                } else {
                    self.$key.clone_from(&original.$key);
                })*
                $(self.$inner.inherit(&original.$inner);)*
            }
        }

        impl Value for $table {
            fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
                table::read(node, reader)
            }

            fn schema(definitions: &mut Definitions) -> serde_json::Value {
                table::schema(&table::Layout::of::<Self>(), definitions)
            }
        }
    )*};
}

pub(crate) use tables;
