//! From a request type to a schema that every client accepts.
//!
//! The *guide* is schemars' output with references inlined, `null` dropped and enums flattened. It steers the reading
//! of arguments. The published schema is the guide without what only we need.
//!
//! A field marked `#[schemars(extend("x-hidden" = true))]` is accepted but not published.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

/// Marks a list for which one bare item will do.
pub(crate) const ONE_OR_MANY: &str = "x-one-or-many";
const HIDDEN: &str = "x-hidden";

pub(crate) fn guide<T: JsonSchema>() -> Value {
    let mut root = SchemaGenerator::default().into_root_schema_for::<T>().to_value();
    let definitions = root.as_object_mut().and_then(|root| root.remove("$defs")).unwrap_or_default();
    let mut guide = Inliner { definitions: &definitions, open: Vec::new() }.normalise(&root);
    guide.shift_remove("description");
    guide.entry("properties").or_insert_with(|| json!({}));
    Value::Object(guide)
}

struct Inliner<'a> {
    definitions: &'a Value,
    /// The definitions being inlined, so that a recursive type ends.
    open: Vec<String>,
}

impl Inliner<'_> {
    fn normalise(&mut self, schema: &Value) -> Object {
        let mut result = Object::new();
        for (key, value) in schema.as_object().into_iter().flatten() {
            match (key.as_str(), value) {
                ("$schema" | "title" | "examples" | "readOnly" | "writeOnly", _) | ("default", Value::Null) => {}
                ("$ref", Value::String(reference)) => absorb(&mut result, self.definition(reference)),
                ("allOf", Value::Array(parts)) => {
                    parts.iter().for_each(|part| absorb(&mut result, self.normalise(part)));
                }
                ("oneOf" | "anyOf", Value::Array(branches)) => {
                    let branches = branches.iter().filter(|branch| branch["type"] != "null");
                    absorb(&mut result, unite(branches.map(|branch| self.normalise(branch)).collect()));
                }
                ("type", Value::Array(types)) => {
                    let types = types.iter().filter(|name| *name != "null");
                    absorb(&mut result, unite(types.map(|name| object([("type", name.clone())])).collect()));
                }
                ("properties", Value::Object(properties)) => {
                    let properties =
                        properties.iter().map(|(name, field)| (name.clone(), Value::from(self.normalise(field))));
                    absorb(&mut result, object([("properties", properties.collect())]));
                }
                ("required", _) => absorb(&mut result, object([("required", value.clone())])),
                ("items", _) | ("additionalProperties", Value::Object(_)) => {
                    result.insert(key.clone(), self.normalise(value).into());
                }
                ("prefixItems", Value::Array(items)) => {
                    result
                        .insert("items".into(), unite(items.iter().map(|item| self.normalise(item)).collect()).into());
                }
                ("const", _) => drop(result.insert("enum".into(), json!([value]))),
                ("enum", Value::Array(values)) => {
                    result.insert(key.clone(), values.iter().filter(|value| !value.is_null()).cloned().collect());
                }
                ("description", Value::String(text)) => {
                    result.insert(key.clone(), text.split_whitespace().collect::<Vec<_>>().join(" ").into());
                }
                _ => drop(result.insert(key.clone(), value.clone())),
            }
        }
        result
    }

    fn definition(&mut self, reference: &str) -> Object {
        let name = reference.rsplit('/').next().unwrap_or_default();
        if name == "#" || self.open.iter().any(|open| open == name) {
            return object([("type", json!("object"))]);
        }
        self.open.push(name.to_owned());
        let mut definition = self.normalise(&self.definitions[name]);
        self.open.pop();
        // A type's doc comment is for programmers.
        definition.shift_remove("description");
        definition
    }
}

fn object<const N: usize>(entries: [(&str, Value); N]) -> Object {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// Adds the demands of `other` to those of `schema`.
fn absorb(schema: &mut Object, other: Object) {
    for (key, value) in other {
        match (schema.get_mut(&key), value) {
            (Some(Value::Object(ours)), Value::Object(theirs)) if key == "properties" => ours.extend(theirs),
            (Some(Value::Array(ours)), Value::Array(theirs)) if key == "required" => ours.extend(theirs),
            (Some(_), _) => {}
            (None, value) => drop(schema.insert(key, value)),
        }
    }
}

/// A schema that admits all of `branches`: one per JSON type, so an enum of structs becomes one flat object.
fn unite(branches: Vec<Object>) -> Object {
    let mut by_type: Vec<Object> = Vec::new();
    for mut branch in branches {
        branch.shift_remove("description");
        match by_type.iter_mut().find(|known| known.get("type") == branch.get("type")) {
            Some(known) => widen(known, branch),
            None => by_type.push(branch),
        }
    }
    match <[Object; 1]>::try_from(by_type) {
        Ok([only]) => only,
        Err(several) => object([("anyOf", several.into())]),
    }
}

/// Makes `schema` admit what `other`, of the same type, admits.
fn widen(schema: &mut Object, mut other: Object) {
    schema.retain(|key, ours| match (key.as_str(), ours, other.shift_remove(key)) {
        ("properties", Value::Object(ours), Some(Value::Object(theirs))) => {
            for (name, field) in theirs {
                match (ours.get_mut(&name), field) {
                    (Some(Value::Object(known)), Value::Object(field)) => widen(known, field),
                    (_, field) => drop(ours.insert(name, field)),
                }
            }
            true
        }
        ("enum", Value::Array(ours), Some(Value::Array(mut theirs))) => {
            theirs.retain(|value| !ours.contains(value));
            ours.extend(theirs);
            true
        }
        ("required", Value::Array(ours), Some(Value::Array(theirs))) => {
            ours.retain(|name| theirs.contains(name));
            true
        }
        ("description" | "properties" | "items" | "type", ..) => true,
        (_, ours, theirs) => theirs.as_ref() == Some(ours),
    });
    other.retain(|key, _| key == "description" || key == "properties");
    schema.extend(other);
}

/// The part of a guide that clients get.
pub(crate) fn publish(guide: &Value) -> Object {
    let mut schema = Object::new();
    for (key, value) in guide.as_object().into_iter().flatten() {
        let value = match (key.as_str(), value) {
            ("properties", Value::Object(fields)) => {
                let shown = fields.iter().filter(|(_, field)| field.get(HIDDEN).is_none());
                shown.map(|(name, field)| (name.clone(), Value::from(publish(field)))).collect()
            }
            ("anyOf", Value::Array(branches)) => branches.iter().map(publish).collect(),
            ("items", _) => publish(value).into(),
            ("required" | "default", Value::Array(list)) if list.is_empty() => continue,
            ("default", Value::Object(_)) | ("format" | "additionalProperties" | "uniqueItems" | ONE_OR_MANY, _) => {
                continue;
            }
            ("default", Value::String(text)) if text.is_empty() => continue,
            // That counts are not negative, and that they end somewhere, is not worth a client's tokens.
            ("minimum", _) if *value == 0 || *value == i16::MIN => continue,
            ("maximum", _) if *value == u16::MAX || *value == i16::MAX => continue,
            _ => value.clone(),
        };
        schema.insert(key.clone(), value);
    }
    schema
}

#[cfg(test)]
#[expect(dead_code, reason = "only the schemas of these types are used")]
mod tests {
    use super::*;

    /// Not for clients.
    #[derive(JsonSchema)]
    #[serde(tag = "op", rename_all = "snake_case")]
    enum Edit {
        /// Nor this.
        Move {
            index: u32,
            to: u32,
        },
        Remove {
            index: u32,
            count: Option<u8>,
        },
    }

    #[derive(JsonSchema)]
    struct Request {
        /// What to
        /// do.
        edits: Vec<Edit>,
        again: Option<Box<Request>>,
        #[schemars(extend("x-hidden" = true))]
        secret: Option<bool>,
    }

    #[test]
    fn enums_options_and_recursion_become_flat_objects() {
        let edit = json!({"type": "object", "required": ["op", "index"], "properties": {
            "op": {"type": "string", "enum": ["move", "remove"]},
            "index": {"type": "integer"},
            "to": {"type": "integer"},
            "count": {"type": "integer", "maximum": 255},
        }});
        let expected = json!({"type": "object", "required": ["edits"], "properties": {
            "edits": {"description": "What to do.", "type": "array", "items": edit},
            "again": {"type": "object"},
        }});
        assert_eq!(Value::from(publish(&guide::<Request>())), expected);
    }
}
