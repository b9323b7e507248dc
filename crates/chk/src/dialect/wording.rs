//! Pieces of messages.

use std::borrow::Cow;
use std::fmt::Display;

/// A message quotes this many characters of a name or a value.
const MOST_QUOTED: usize = 80;

/// The first `most_characters` of `text`, followed by `…` if it has more.
pub fn abridge(text: &str, most_characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A name or a value, [abridged](abridge) to the length that a message quotes.
pub fn quotable(text: &str) -> Cow<'_, str> {
    abridge(text, MOST_QUOTED)
}

/// `a`, `a and b`, or `a, b and c`.
pub fn and_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    and_list_within(usize::MAX, items)
}

/// As [`and_list`], but with at most `most` items and a count of the others: `a, b and 3 more`.
pub fn and_list_within<T: Display>(most: usize, items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let others = items.count();
    if others > 0 {
        shown.push(format!("{others} more"));
    }
    join(&shown, "and")
}

/// `a`, `a or b`, or `a, b or c`.
pub fn or_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    join(&items, "or")
}

fn join(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}
