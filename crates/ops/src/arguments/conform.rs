//! Coercion guided by the schema, so that real text is left alone.
//!
//! An object whose schema has no `properties`, or allows others with `additionalProperties`, is *open*: its tool
//! judges it. Its known fields are coerced where that works, and nothing in it is refused here.

use serde_json::{Map, Value};
use star_edit_chk::dialect::{abridge, closest, fold};
use star_edit_triggers::json::lenient::{self, number, whole_number};

use super::{MAX_ARGUMENT_DEPTH, MAX_LIST_ITEMS};
use crate::schema::{KEEP_EMPTY, ONE_OR_MANY};
use crate::{Error, ErrorKind, Result};

/// Brings a call's arguments into the types that `guide` asks for, or says which one cannot be.
pub(crate) fn conform(arguments: &mut Value, guide: &Value) -> Result<()> {
    if arguments.is_null() {
        *arguments = Map::new().into();
    }
    check_limits(arguments, 0)?;
    coerce(arguments, guide, false)
}

fn check_limits(value: &Value, depth: usize) -> Result<()> {
    let refuse = |message: String| Err(Error::new(ErrorKind::LimitExceeded, message));
    match value {
        _ if depth > MAX_ARGUMENT_DEPTH => refuse(format!("arguments nest at most {MAX_ARGUMENT_DEPTH} levels deep")),
        Value::Array(items) if items.len() > MAX_LIST_ITEMS => {
            refuse(format!("{} items are more than the {MAX_LIST_ITEMS} of one list; split the call", items.len()))
        }
        Value::Array(items) => items.iter().try_for_each(|item| check_limits(item, depth + 1)),
        Value::Object(fields) => fields.iter().try_for_each(|(key, field)| {
            check_limits(field, depth + 1).map_err(|error| if depth == 0 { error.at(abridge(key, 60)) } else { error })
        }),
        _ => Ok(()),
    }
}

/// `fills_every_key` is set once an object around `value` has shown that the client sends placeholders.
fn coerce(value: &mut Value, schema: &Value, fills_every_key: bool) -> Result<()> {
    if let Some(branches) = schema["anyOf"].as_array() {
        return coerce_to_any(value, branches, fills_every_key);
    }
    match schema["type"].as_str() {
        Some("object") => {
            unquote(value, '{')?;
            match value {
                Value::Object(fields) => coerce_fields(fields, schema, fills_every_key),
                _ => Err(expected("an object", value)),
            }
        }
        Some("array") => {
            unquote(value, '[')?;
            if !value.is_array() && schema.get(ONE_OR_MANY).is_some() {
                *value = Value::Array(vec![value.take()]);
            }
            let Value::Array(items) = value else { return Err(expected("a list in square brackets", value)) };
            items.iter_mut().enumerate().try_for_each(|(index, item)| {
                coerce(item, &schema["items"], fills_every_key).map_err(|error| error.at(format_args!("[{index}]")))
            })
        }
        Some("integer") => coerce_integer(value, schema),
        Some("number") => {
            let number = number(value).ok_or_else(|| expected("a number", value))?;
            if value.is_string() {
                *value = number.into();
            }
            Ok(())
        }
        Some("boolean") => coerce_boolean(value),
        Some("string") => schema["enum"].as_array().map_or(Ok(()), |choices| coerce_choice(value, choices)),
        _ => Ok(()),
    }
}

fn coerce_to_any(value: &mut Value, branches: &[Value], fills_every_key: bool) -> Result<()> {
    let branch = |name: &str| branches.iter().find(|branch| branch["type"] == name);
    for (name, opening) in [("object", '{'), ("array", '[')] {
        if branch(name).is_some() {
            unquote(value, opening)?;
        }
    }
    let own_branch = match value {
        Value::Object(_) => branch("object"),
        Value::Array(_) => branch("array"),
        Value::String(_) => branch("string"),
        Value::Bool(_) => branch("boolean"),
        Value::Number(_) => branch("number").or(branch("integer")),
        Value::Null => None,
    };
    match own_branch {
        Some(schema) => coerce(value, schema, fills_every_key),
        None if branches.iter().any(|schema| coerce(value, schema, fills_every_key).is_ok()) => Ok(()),
        None => {
            let types: Vec<_> = branches.iter().filter_map(|branch| branch["type"].as_str()).collect();
            Err(expected(&types.join(" or "), value))
        }
    }
}

/// Unpacks a list or object that was sent as a string of JSON.
fn unquote(value: &mut Value, opening: char) -> Result<()> {
    if let Some(text) = value.as_str().filter(|text| text.trim_start().starts_with(opening))
        && let Ok(inner) = serde_json::from_str(text)
    {
        check_limits(&inner, 1)?;
        *value = inner;
    }
    Ok(())
}

fn coerce_fields(fields: &mut Map<String, Value>, schema: &Value, mut fills_every_key: bool) -> Result<()> {
    let Some(known) = schema["properties"].as_object() else { return Ok(()) };
    let open = schema.get("additionalProperties").is_some_and(|others| *others != false);
    if !open && let Some(unknown) = fields.keys().find(|key| !known.contains_key(*key)) {
        return Err(unknown_key(unknown, known));
    }
    fields.retain(|key, field| !(field.is_null() && known.contains_key(key)));
    if !open {
        fills_every_key |= has_meaningless_text(fields, schema);
        drop_placeholders(fields, schema, fills_every_key);
    }
    for (key, field) in fields.iter_mut() {
        match known.get(key).map(|schema| coerce(field, schema, fills_every_key)) {
            Some(Err(error)) if !open => return Err(error.at(key)),
            _ => {}
        }
    }
    if !open {
        // An object may have held nothing but placeholders.
        fields.retain(|key, field| is_required(key, schema) || !field.as_object().is_some_and(Map::is_empty));
    }
    let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match required.find(|key| !open && !fields.contains_key(*key)) {
        Some(key) => Err(missing_key(key, &schema["properties"][key])),
        None => Ok(()),
    }
}

fn is_required(key: &str, schema: &Value) -> bool {
    schema["required"].as_array().is_some_and(|keys| keys.iter().any(|required| required == key))
}

fn keeps_empty(key: &str, schema: &Value) -> bool {
    schema["properties"][key].get(KEEP_EMPTY).is_some()
}

fn has_meaningless_text(fields: &Map<String, Value>, schema: &Value) -> bool {
    fields.iter().any(|(key, field)| field == "" && !is_required(key, schema) && !keeps_empty(key, schema))
}

/// Some clients send every key of a schema, with `""` or `[]` for those that they do not mean to give.
///
/// A few fields have a meaning for an empty value, such as a title that is cleared. They keep it, unless an empty
/// text that can mean nothing shows that the client fills in every key.
fn drop_placeholders(fields: &mut Map<String, Value>, schema: &Value, fills_every_key: bool) {
    fields.retain(|key, field| {
        let is_empty = field == "" || field.as_array().is_some_and(Vec::is_empty);
        !is_empty || is_required(key, schema) || (keeps_empty(key, schema) && !fills_every_key)
    });
}

fn unknown_key(key: &str, known: &Map<String, Value>) -> Error {
    let names: Vec<_> = known.keys().map(String::as_str).collect();
    let message = match closest(key, names.iter().copied()) {
        _ if names.is_empty() => "unknown key; no arguments are taken here".to_owned(),
        Some(near) => format!("unknown key; did you mean \"{near}\"? The keys are {}", names.join(", ")),
        None => format!("unknown key; the keys are {}", names.join(", ")),
    };
    Error::invalid(message).at(abridge(key, 60).escape_debug())
}

fn missing_key(key: &str, schema: &Value) -> Error {
    let hint = match (schema["enum"].as_array(), schema["description"].as_str()) {
        (Some(choices), _) => format!("; use one of {}", names(choices).collect::<Vec<_>>().join(", ")),
        (None, Some(description)) => format!(" ({})", description.trim_end_matches('.')),
        (None, None) => String::new(),
    };
    Error::invalid(format!("this key is required{hint}")).at(key)
}

fn coerce_integer(value: &mut Value, schema: &Value) -> Result<()> {
    let number: i128 = whole_number(value).ok_or_else(|| expected("a whole number", value))?;
    let (least, most): (i128, i128) = match schema["format"].as_str() {
        Some("int32") => (i32::MIN.into(), i32::MAX.into()),
        Some("uint32") => (0, u32::MAX.into()),
        Some("uint" | "uint64") => (0, u64::MAX.into()),
        _ => (i64::MIN.into(), i64::MAX.into()),
    };
    let least = whole_number(&schema["minimum"]).unwrap_or(least);
    let most = whole_number(&schema["maximum"]).unwrap_or(most);
    match serde_json::Number::from_i128(number).filter(|_| (least..=most).contains(&number)) {
        Some(number) => *value = number.into(),
        None if number < least && most > u32::MAX.into() => return Err(expected(&format!("{least} or more"), value)),
        None => return Err(expected(&format!("a whole number from {least} to {most}"), value)),
    }
    Ok(())
}

fn coerce_boolean(value: &mut Value) -> Result<()> {
    *value = lenient::boolean(value).ok_or_else(|| expected("true or false", value))?.into();
    Ok(())
}

fn coerce_choice(value: &mut Value, choices: &[Value]) -> Result<()> {
    if choices.contains(value) {
        return Ok(());
    }
    let sent = value.as_str().unwrap_or_default();
    let folded = fold(sent);
    if let Some(choice) = names(choices).find(|choice| !folded.is_empty() && fold(choice) == folded) {
        *value = choice.into();
        return Ok(());
    }
    let error = expected(&format!("one of {}", names(choices).collect::<Vec<_>>().join(", ")), value);
    Err(match closest(sent, names(choices)) {
        Some(near) => Error::invalid(format!("{error}; did you mean \"{near}\"?")),
        None => error,
    })
}

fn names(choices: &[Value]) -> impl Iterator<Item = &str> {
    choices.iter().filter_map(Value::as_str)
}

fn expected(what: &str, got: &Value) -> Error {
    Error::invalid(format!("expected {what}, got {}", lenient::quoted(got)))
}

#[cfg(test)]
mod tests {
    use schemars::JsonSchema;
    use serde::{Deserialize, Serialize};
    use serde_json::json;

    use super::*;
    use crate::arguments::{Name, deserialize};

    #[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
    #[serde(default)]
    struct Request {
        amount: Option<u32>,
        preserve: Option<bool>,
        text: Option<String>,
        entries: Option<Vec<Entry>>,
    }

    #[derive(Debug, Deserialize, Serialize, JsonSchema)]
    struct Entry {
        player: Name,
        order: Option<Order>,
    }

    #[derive(Debug, Deserialize, Serialize, JsonSchema)]
    #[serde(rename_all = "snake_case")]
    enum Order {
        AttackMove,
        Patrol,
    }

    /// What a tool gets for `key` when `value` is sent, or the refusal.
    fn read(key: &str, value: Value) -> Result<Value, String> {
        let mut arguments = json!({key: value});
        let request = conform(&mut arguments, &crate::schema::guide::<Request>()).and_then(|()| deserialize(arguments));
        request.map(|request: Request| json!(request)[key].take()).map_err(|error| error.to_string())
    }

    #[test]
    fn values_sent_in_another_type_are_understood() {
        for (key, sent, meant) in [
            ("amount", json!("500"), json!(500)),
            ("amount", json!(500.0), json!(500)),
            ("amount", json!(null), json!(null)),
            ("preserve", json!("False"), json!(false)),
            ("text", json!("[1]"), json!("[1]")),
            ("text", json!("500"), json!("500")),
            ("entries", json!(r#"[{"player": 3}]"#), json!([{"player": 3, "order": null}])),
            (
                "entries",
                json!([{"player": " 5 ", "order": "Attack Move"}]),
                json!([{"player": " 5 ", "order": "attack_move"}]),
            ),
        ] {
            assert_eq!(read(key, sent), Ok(meant));
        }
    }

    #[test]
    fn refusals_name_the_field_and_what_would_work() {
        let deep = (0..40).fold(json!(1), |inner, _| json!([inner]));
        for (key, sent, refusal) in [
            ("amount", json!(500.5), "amount: expected a whole number, got 500.5"),
            ("amount", json!(-1), "amount: expected a whole number from 0 to 4294967295, got -1"),
            ("amuont", json!(1), "amuont: unknown key; did you mean \"amount\"?"),
            ("text", json!(5), "text: invalid type: integer `5`, expected a string"),
            ("entries", json!("PLAYER_1"), "entries: expected a list in square brackets, got \"PLAYER_1\""),
            ("entries", json!([{"player": 0}, {}]), "entries[1].player: this key is required"),
            ("entries", json!([{"player": true}]), "entries[0].player: expected a name or a whole number, got true"),
            ("entries", json!([{"player": 0, "order": "patorl"}]), "did you mean \"patrol\"?"),
            ("entries", json!(vec![0; MAX_LIST_ITEMS + 1]), "entries: 100001 items are more than the 100000"),
            ("entries", json!(deep.to_string()), "entries: arguments nest at most 32 levels deep"),
        ] {
            let message = read(key, sent).unwrap_err();
            assert!(message.contains(refusal), "{message}");
        }
    }
}
