//! Text for a terminal. Whatever comes from a map or a file name goes through here, so it cannot move the cursor,
//! change colours or reverse a line.

use std::fmt::{self, Display, Write};

use anstyle::{AnsiColor, Style};
use star_edit_ops::Warning;
use star_edit_ops::results::Severity;

pub(crate) const HEADING: Style = Style::new().bold();
pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const NOTE: Style = AnsiColor::Cyan.on_default();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();

/// Lines to print. The only control sequences in them are the styles that were asked for.
#[derive(Debug, Default)]
pub(crate) struct Text(String);

impl Text {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Adds to the current line. A line break in `words` is shown as `<0A>`, so it cannot forge a line of ours.
    pub(crate) fn add(&mut self, words: impl Display) -> &mut Self {
        let _ = write!(Escaped(&mut self.0), "{words}");
        self
    }

    /// Adds to the current line in a style, which shows only at a terminal.
    pub(crate) fn styled(&mut self, style: Style, words: impl Display) -> &mut Self {
        let _ = write!(self.0, "{style}");
        self.add(words);
        let _ = write!(self.0, "{style:#}");
        self
    }

    /// Adds `words` and ends the line.
    pub(crate) fn line(&mut self, words: impl Display) -> &mut Self {
        self.add(words).0.push('\n');
        self
    }

    /// Adds a text that has lines of its own.
    pub(crate) fn lines(&mut self, text: &str) -> &mut Self {
        text.lines().fold(self, Self::line)
    }

    /// Adds a line that begins with `note`.
    pub(crate) fn note(&mut self, note: impl Display) -> &mut Self {
        self.styled(NOTE, "note").add(": ").line(note)
    }

    /// Adds a finding or a warning as it displays itself, with the label before its first `]` in colour.
    pub(crate) fn finding(&mut self, severity: Severity, finding: &impl Display) -> &mut Self {
        let style = match severity {
            Severity::Error => ERROR,
            Severity::Warning => WARNING,
            Severity::Note => NOTE,
        };
        let shown = finding.to_string();
        let (label, rest) = shown.split_at(shown.find(']').map_or(0, |end| end + 1));
        self.styled(style, label).lines(rest)
    }

    /// Adds the notes and the warnings of a result.
    pub(crate) fn remarks(&mut self, notes: &[String], warnings: &[Warning]) -> &mut Self {
        for note in notes {
            self.note(note);
        }
        for warning in warnings {
            self.finding(warning.severity(), warning);
        }
        self
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// `1 error` or `2 errors`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `words` as one line that a terminal only shows.
pub(crate) fn harmless(words: impl Display) -> String {
    std::mem::take(&mut Text::new().add(words).0)
}

/// Whether a terminal would act on this character, not show it.
fn is_command(character: char) -> bool {
    let reorders_or_breaks = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (character.is_control() && character != '\t') || reorders_or_breaks
}

struct Escaped<'a>(&'a mut String);

impl Write for Escaped<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| match u32::from(character) {
            _ if !is_command(character) => self.0.write_char(character),
            code @ ..0x80 => write!(self.0, "<{code:02X}>"),
            code => write!(self.0, "<U+{code:04X}>"),
        })
    }
}

/// The same JSON, with the characters that JSON allows in a string and a terminal would act on written as escapes.
pub(crate) fn harmless_json(json: String) -> String {
    let needs_escape = |character: char| character != '\n' && is_command(character);
    if !json.contains(needs_escape) {
        return json;
    }
    let spell = |character: char| match needs_escape(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "Grüße\x1b[2J\r\n\u{9b}\u{202e}\x7f";

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(Text::new().line(HOSTILE).as_str(), "Grüße<1B>[2J<0D><0A><U+009B><U+202E><7F>\n");
        assert_eq!(Text::new().styled(HEADING, "\x1b").as_str(), "\x1b[1m<1B>\x1b[0m");
    }

    #[test]
    fn json_keeps_its_meaning() {
        let json = harmless_json(serde_json::to_string(HOSTILE).unwrap());
        assert_eq!(json, r#""Grüße\u001b[2J\r\n\u009b\u202e\u007f""#);
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), HOSTILE);
    }
}
