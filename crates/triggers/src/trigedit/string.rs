//! Quoted strings.

use std::borrow::Cow;
use std::fmt::Write;

use star_edit_chk::text::{CodePage, escape, unescape};

use super::MapEditor;

/// How a file spells a byte after `\x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HexDigits {
    /// Chkdraft writes `\x04`.
    Two,
    /// ScmDraft writes `\x004`.
    Three,
}

impl HexDigits {
    /// `\x013` is byte 0x13 from ScmDraft, and byte 1 followed by a `3` from Chkdraft. The rest of the file tells which.
    pub(super) fn of(text: &str) -> Self {
        let mut rest = text.as_bytes();
        let mut all_fit_three = true;
        while let Some(start) = rest.iter().position(|&byte| byte == b'\\') {
            match rest[start + 1..] {
                // With two digits this would be a NUL, which no text holds.
                [b'x', b'0', b'0', digit, ..] if digit.is_ascii_hexdigit() => return Self::Three,
                [b'x', b'0', b'1', digit, ..] if digit.is_ascii_hexdigit() => {}
                [b'x', ..] => all_fit_three = false,
                _ => {}
            }
            rest = rest.get(start + 2..).unwrap_or_default();
        }
        if all_fit_three { Self::Three } else { Self::Two }
    }
}

/// The byte that the escape at the start of `text` stands for, and its length. `text` follows the backslash.
fn escaped_byte(text: &str, digits: HexDigits) -> Option<(u8, usize)> {
    let number = |range: std::ops::Range<usize>, radix| {
        let digits = text.get(range.clone()).filter(|digits| digits.chars().all(|digit| digit.is_digit(radix)))?;
        Some((u8::from_str_radix(digits, radix).ok()?, range.end))
    };
    let byte = match *text.as_bytes().first()? {
        b'x' => {
            let three =
                number(1..4, 16).filter(|(byte, _)| digits == HexDigits::Three && !(b' '..=b'~').contains(byte));
            return three.or_else(|| number(1..3, 16)).or_else(|| number(1..2, 16));
        }
        b'0'..=b'7' => return (1..=3).rev().find_map(|length| number(0..length, 8)),
        byte @ (b'\\' | b'"' | b'\'' | b'?') => byte,
        b'a' => 0x07,
        b'b' => 0x08,
        b't' => b'\t',
        b'n' => b'\n',
        b'v' => 0x0B,
        b'f' => 0x0C,
        b'r' => b'\r',
        _ => return None,
    };
    Some((byte, 1))
}

/// What stands between the quotes, with only `<04>` escapes left in it.
pub(super) fn read(body: &str, digits: HexDigits, code_page: impl Fn() -> CodePage) -> Result<Cow<'_, str>, String> {
    if !body.contains('\\') {
        return Ok(Cow::Borrowed(body));
    }
    let mut text = String::with_capacity(body.len());
    let mut rest = body;
    while let Some(start) = rest.find('\\') {
        text += &unescape(&rest[..start]);
        rest = &rest[start..];
        // A character beyond ASCII takes several escapes in a row.
        let mut bytes = Vec::new();
        while let Some(after) = rest.strip_prefix('\\') {
            let (byte, length) = escaped_byte(after, digits).ok_or_else(|| {
                let letter = after.chars().next().unwrap_or(' ').escape_debug();
                format!("unknown escape `\\{letter}`; write a backslash as `\\\\`")
            })?;
            bytes.push(byte);
            rest = &after[length..];
        }
        text += &str::from_utf8(&bytes).map_or_else(|_| code_page().decode(&bytes), Cow::Borrowed);
    }
    text += &unescape(rest);
    Ok(Cow::Owned(escape(&text).into_owned()))
}

/// Appends `text`, which has `<04>` escapes, in quotes and with the escapes that the editor reads.
pub(super) fn write(out: &mut String, text: &str, editor: Option<MapEditor>) {
    out.push('"');
    let mut rest = text;
    let mut follows_code_1 = false;
    while let Some(first) = rest.chars().next() {
        let code = rest.get(..4).filter(|_| first == '<' && editor.is_some()).and_then(escaped_character);
        let character = code.unwrap_or(first);
        rest = &rest[if code.is_some() { 4 } else { first.len_utf8() }..];
        match (character, editor) {
            ('\\' | '"' | '\n' | '\r' | '\t', _) => out.extend(character.escape_default()),
            ('<', Some(MapEditor::ScmDraft)) if code.is_some() => out.push_str("<3C>"),
            (..' ', Some(MapEditor::ScmDraft)) => _ = write!(out, "\\x{:03x}", u32::from(character)),
            _ if code.is_some() || character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
                write_bytes(out, character);
            }
            // `\x01` and a digit would look like ScmDraft's three digits.
            (_, Some(MapEditor::Chkdraft)) if follows_code_1 && character.is_ascii_hexdigit() => {
                write_bytes(out, character);
            }
            _ => out.push(character),
        }
        follows_code_1 = character == '\x01';
    }
    out.push('"');
}

/// The character that these four spell, if they are an escape such as `<04>`.
fn escaped_character(spelling: &str) -> Option<char> {
    unescape(spelling).parse().ok()
}

fn write_bytes(out: &mut String, character: char) {
    for byte in character.encode_utf8(&mut [0; 4]).bytes() {
        let _infallible = write!(out, "\\x{byte:02X}");
    }
}
