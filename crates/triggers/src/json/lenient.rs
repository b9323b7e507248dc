//! JSON scalars in the forms that clients send them, by the rules of [`dialect`].
//!
//! A number may come as text, and a truth value as a word or a digit.

use std::borrow::Cow;

use serde_json::Value;
use star_edit_chk::dialect;

/// A string, number or boolean as text. `500.0` is `500`.
pub fn text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Bool(truth) => Some(truth.to_string().into()),
        Value::Number(number) if number.is_f64() => Some(number.as_f64()?.to_string().into()),
        Value::Number(number) => Some(number.to_string().into()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

/// `true`, `"yes"`, `1` and the like.
pub fn boolean(value: &Value) -> Option<bool> {
    dialect::boolean(&text(value)?)
}

/// `500`, `500.0`, `"500"` and the like, if the number fits `T`.
pub fn whole_number<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    dialect::whole_number(&text(value)?)
}

/// A finite number, such as `1.5` or `"1.5"`.
pub fn number(value: &Value) -> Option<f64> {
    dialect::number(&text(value)?)
}

/// A value as a message quotes it.
pub fn quoted(value: &Value) -> String {
    dialect::quotable(&value.to_string()).into_owned()
}
