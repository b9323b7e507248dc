//! Truth values and numbers, written as text.

/// Reads `true`, `yes`, `on` or `1`, and `false`, `no`, `off` or `0`, in any letter case.
pub fn boolean(text: &str) -> Option<bool> {
    let text = text.trim();
    let is_one_of = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_one_of(["true", "yes", "on", "1"]) {
        Some(true)
    } else if is_one_of(["false", "no", "off", "0"]) {
        Some(false)
    } else {
        None
    }
}

/// Reads a whole number that fits `T`: `500`, `+500`, `500.0`, `5e2` or `0x1F4`.
pub fn whole_number<T: TryFrom<i128>>(text: &str) -> Option<T> {
    let text = text.trim();
    let whole = match exact_integer(text) {
        Some(whole) => whole,
        // The cast saturates, and no caller's type is wide enough to take the saturated value.
        None => number(text).filter(|number| number.fract() == 0.0)? as i128,
    };
    T::try_from(whole).ok()
}

/// Reads a finite number, with or without a fraction. Every spelling of [`whole_number`] will do.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    match exact_integer(text) {
        Some(whole) => Some(whole as f64),
        None => text.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

/// Decimal or hexadecimal digits. They do not go through a float, which would round large values.
fn exact_integer(text: &str) -> Option<i128> {
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) if digits.starts_with(['+', '-']) => None,
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}
