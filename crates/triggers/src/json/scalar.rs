//! Plain values, in the forms that clients send them.

use std::borrow::Cow;

use serde_json::Value;

use super::Object;
use crate::input::argument::expected;
use crate::resolve;

/// A field, unless it is missing or null.
pub(super) fn given<'a>(object: &'a Object, key: &str) -> Option<&'a Value> {
    object.get(key).filter(|value| !value.is_null())
}

pub(super) fn unexpected(what: &str, value: &Value) -> String {
    format!("expected {what}, but got {}", resolve::shorten(&value.to_string()))
}

/// A name, number or boolean as text. `500.0` is `500`.
pub(super) fn text(value: &Value) -> Result<Cow<'_, str>, String> {
    match value {
        Value::String(text) => Ok(text.into()),
        Value::Bool(on) => Ok(on.to_string().into()),
        Value::Number(number) => {
            Ok(number.as_f64().map_or_else(|| number.to_string(), |number| number.to_string()).into())
        }
        _ => Err(unexpected("a name or a number", value)),
    }
}

pub(super) fn number(value: &Value, max: u32) -> Result<u32, String> {
    let text = text(value)?;
    let number = resolve::number(&text).filter(|&number| number <= max);
    number.ok_or_else(|| expected(&format!("a whole number from 0 to {max}"), &text))
}

pub(super) fn boolean(value: &Value) -> Result<bool, String> {
    match text(value).map(|text| text.trim().to_lowercase()).as_deref() {
        Ok("true" | "1") => Ok(true),
        Ok("false" | "0") => Ok(false),
        _ => Err(unexpected("true or false", value)),
    }
}

/// A time that may have a fraction, multiplied by `scale` and rounded.
pub(super) fn scaled(value: &Value, scale: f64) -> Result<u32, String> {
    let scaled = text(value)?.trim().parse::<f64>().ok().map(|seconds| (seconds * scale).round());
    let max = f64::from(u32::MAX);
    let in_range = scaled.filter(|scaled| (0.0..=max).contains(scaled)).map(|scaled| scaled as u32);
    in_range.ok_or_else(|| unexpected(&format!("a number of seconds from 0 to {}", (max / scale).floor()), value))
}
