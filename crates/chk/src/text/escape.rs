//! Control bytes choose colours and alignment. Editors spell them `<04>`.

use std::borrow::Cow;
use std::fmt::Write;

fn is_code(character: char) -> bool {
    character < ' ' && !matches!(character, '\t' | '\n' | '\r')
}

/// The character that an escape at the start of `text` stands for.
fn escaped(text: &str) -> Option<char> {
    let &[b'<', high, low, b'>', ..] = text.as_bytes() else { return None };
    let code = char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?;
    char::from_u32(code).filter(|&character| character < ' ' || character == '<')
}

/// Spells control bytes as `<04>`; tabs and line ends stay. A `<` that would read as such an escape becomes `<3C>`,
/// so [`unescape`] always gives the text back.
pub fn escape(text: &str) -> Cow<'_, str> {
    let needs_escape =
        |(index, character): (usize, char)| is_code(character) || character == '<' && escaped(&text[index..]).is_some();
    if !text.char_indices().any(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::with_capacity(text.len() + 16);
    for (index, character) in text.char_indices() {
        if needs_escape((index, character)) {
            let _infallible = write!(spelled, "<{:02X}>", u32::from(character));
        } else {
            spelled.push(character);
        }
    }
    Cow::Owned(spelled)
}

/// Turns `<00>` to `<1F>` into control bytes and `<3C>` into `<`. Other text in angle brackets stays.
pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('<') {
        return Cow::Borrowed(text);
    }
    let mut raw = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find('<') {
        let (character, length) = escaped(&rest[start..]).map_or(('<', 1), |character| (character, 4));
        raw.push_str(&rest[..start]);
        raw.push(character);
        rest = &rest[start + length..];
    }
    Cow::Owned(raw + rest)
}

/// The text without its colour and alignment codes.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.contains(is_code) { Cow::Owned(text.replace(is_code, "")) } else { Cow::Borrowed(text) }
}
