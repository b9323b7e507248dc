//! Plain values, in the forms that clients send them.

use std::borrow::Cow;

use serde_json::Value;

use super::{Object, lenient};
use crate::input::argument::expected;

/// A field, unless it is missing or null.
pub(super) fn given<'a>(object: &'a Object, key: &str) -> Option<&'a Value> {
    object.get(key).filter(|value| !value.is_null())
}

pub(super) fn unexpected(what: &str, value: &Value) -> String {
    format!("expected {what}, but got {}", lenient::quoted(value))
}

/// A name, number or boolean as text. `500.0` is `500`.
pub(super) fn text(value: &Value) -> Result<Cow<'_, str>, String> {
    lenient::text(value).ok_or_else(|| unexpected("a name or a number", value))
}

pub(super) fn number(value: &Value, max: u32) -> Result<u32, String> {
    let text = text(value)?;
    let number = lenient::whole_number(value).filter(|&number| number <= max);
    number.ok_or_else(|| expected(&format!("a whole number from 0 to {max}"), &text))
}

pub(super) fn boolean(value: &Value) -> Result<bool, String> {
    lenient::boolean(value).ok_or_else(|| unexpected("true or false", value))
}

/// A time that may have a fraction, multiplied by `scale` and rounded.
pub(super) fn scaled(value: &Value, scale: f64) -> Result<u32, String> {
    let scaled = lenient::number(value).map(|seconds| (seconds * scale).round());
    let max = f64::from(u32::MAX);
    let in_range = scaled.filter(|scaled| (0.0..=max).contains(scaled)).map(|scaled| scaled as u32);
    in_range.ok_or_else(|| unexpected(&format!("a number of seconds from 0 to {}", (max / scale).floor()), value))
}
