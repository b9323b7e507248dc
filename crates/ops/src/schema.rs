//! From a request type to a schema that every client accepts.
//!
//! The *guide* is schemars' output with every type inlined, `null` dropped and the choices of an enum in one list. It
//! steers the reading of arguments. The published schema is the guide without what only we need.
//!
//! A field marked `#[schemars(extend("x-hidden" = true))]` is accepted but not published. One marked `"x-keep-empty"`
//! has a meaning for `""` or `[]`, which otherwise count as absent.

use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

/// Marks a list for which one bare item will do.
pub(crate) const ONE_OR_MANY: &str = "x-one-or-many";
pub(crate) const KEEP_EMPTY: &str = "x-keep-empty";
const HIDDEN: &str = "x-hidden";

pub(crate) fn guide<T: JsonSchema>() -> Value {
    let mut settings = SchemaSettings::default().with_transform(simplify);
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut guide = settings.into_generator().into_root_schema_for::<T>();
    let keys = guide.ensure_object();
    keys.shift_remove("title");
    keys.shift_remove("description");
    keys.entry("properties").or_insert_with(|| json!({}));
    guide.to_value()
}

fn simplify(schema: &mut Schema) {
    transform_subschemas(&mut simplify, schema);
    let Some(schema) = schema.as_object_mut() else { return };
    drop_null(schema);
    list_choices(schema);
    // schemars marks the fields that a request leaves out when it is serialised again.
    schema.shift_remove("writeOnly");
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    // The field that holds a list describes it. The doc comment of the items' type is for programmers.
    if let Some(Value::Object(items)) = schema.get_mut("items") {
        items.shift_remove("description");
    }
}

/// An optional field is one that is not required. Several clients refuse a schema that says `null` as well.
fn drop_null(schema: &mut Object) {
    if schema.get("default").is_some_and(Value::is_null) {
        schema.shift_remove("default");
    }
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if types.len() == 1 {
            schema["type"] = types.remove(0);
        }
    }
    let Some(Value::Array(branches)) = schema.get_mut("anyOf") else { return };
    branches.retain(|branch| branch["type"] != "null");
    if let [Value::Object(only)] = &mut branches[..] {
        let only = std::mem::take(only);
        schema.shift_remove("anyOf");
        for (key, value) in only {
            schema.entry(key).or_insert(value);
        }
    }
}

/// schemars gives each variant that has a doc comment a branch of its own.
fn list_choices(schema: &mut Object) {
    let Some(Value::Array(branches)) = schema.get("oneOf") else { return };
    let mut choices = Vec::new();
    for branch in branches {
        match (branch.get("const"), branch["enum"].as_array()) {
            (Some(choice), _) => choices.push(choice.clone()),
            (None, Some(several)) => choices.extend_from_slice(several),
            (None, None) => return,
        }
    }
    schema.shift_remove("oneOf");
    schema.insert("type".into(), "string".into());
    schema.insert("enum".into(), choices.into());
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
            ("default", Value::Object(_))
            | ("format" | "additionalProperties" | "uniqueItems" | ONE_OR_MANY | KEEP_EMPTY, _) => {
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

    #[derive(JsonSchema)]
    #[serde(rename_all = "snake_case")]
    enum Op {
        /// Not for clients.
        Move,
        Remove,
    }

    /// Nor this.
    #[derive(JsonSchema)]
    struct Edit {
        op: Op,
        then: Option<Op>,
        count: Option<u8>,
    }

    #[derive(JsonSchema)]
    struct Request {
        /// What to
        /// do.
        edits: Vec<Edit>,
        #[schemars(extend("x-hidden" = true))]
        secret: Option<bool>,
    }

    #[test]
    fn enums_and_options_become_plain_types() {
        let op = json!({"type": "string", "enum": ["remove", "move"]});
        let edit = json!({"type": "object", "required": ["op"], "properties": {
            "op": op,
            "then": op,
            "count": {"type": "integer", "maximum": 255},
        }});
        let expected = json!({"type": "object", "required": ["edits"], "properties": {
            "edits": {"description": "What to do.", "type": "array", "items": edit},
        }});
        assert_eq!(Value::from(publish(&guide::<Request>())), expected);
    }
}
