//! The JSON Schema of an entry.

use serde_json::{Value, json};

use super::keys::{self, COUNTER};
use super::{Object, properties};
use crate::table::{Kind, List};

/// A schema for one entry of a list: a single flat object with the keys of all its types.
///
/// It uses only what every tool-calling client accepts. The types are named in a description and not in an `enum`,
/// since a client that enforced one would refuse the other spellings. Other keys are allowed, so that [`read`](super::read)
/// can say what is wrong with them.
pub fn entry_schema(list: List) -> Value {
    let types: Vec<&str> = list.rows().iter().map(|row| row.key).collect();
    let mut fields = Object::new();
    fields.insert("type".into(), json!({"type": "string", "description": types.join(" ")}));
    for row in list.rows() {
        for key in keys::of_row(row) {
            let schema = match row.args.iter().find(|arg| arg.key == key).map(|arg| arg.kind) {
                Some(Kind::AlwaysDisplay) => json!({"type": "boolean"}),
                Some(Kind::Properties) => {
                    // Some clients refuse an object without properties, so one of them is spelled out.
                    json!({
                        "type": "object",
                        "description": properties::keys().collect::<Vec<_>>().join(" "),
                        "properties": {"invincible": {"type": "boolean"}},
                        "additionalProperties": true,
                    })
                }
                Some(kind) if kind.is_number() => json!({"type": "integer"}),
                None if key != COUNTER => json!({"type": "number"}),
                _ => json!({"type": "string"}),
            };
            fields.entry(key).or_insert(schema);
        }
    }
    for (key, schema) in &mut fields {
        let args = list.rows().iter().flat_map(|row| row.args).filter(|arg| arg.key == key);
        let mut choices = Vec::new();
        for choice in args.flat_map(|arg| arg.kind.choices()) {
            choices.extend((!choices.contains(&choice)).then_some(choice));
        }
        if !choices.is_empty() {
            schema["description"] = choices.join(" ").into();
        }
    }
    fields.insert("disabled".into(), json!({"type": "boolean"}));
    json!({"type": "object", "properties": fields, "required": ["type"], "additionalProperties": true})
}
