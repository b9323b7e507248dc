//! Where a TOML text's tables begin and end. This works on a text with syntax errors too, since such a one must be mended.

use std::ops::Range;

use star_edit_chk::dialect::same_name;
use toml_parser::lexer::TokenKind;

/// A line such as `[[mission.wave]]`.
struct Header {
    /// With its line break.
    line: Range<usize>,
    /// The first of its dotted keys.
    first_key: Range<usize>,
    has_more_keys: bool,
}

impl Header {
    /// Reads the header whose first bracket is at `start`.
    fn at(text: &str, start: usize) -> Self {
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |end| start + end + 1);
        let keys = text[start..line_end].trim_start_matches(['[', ' ', '\t']);
        let key_start = line_end - keys.len();
        let key_length = keys.find(['.', ']', '\n']).unwrap_or(keys.len());
        Self {
            line: line_start..line_end,
            first_key: key_start..key_start + key_length,
            has_more_keys: keys[key_length..].starts_with('.'),
        }
    }

    fn is_of_a_mission(&self, text: &str) -> bool {
        is_mission_key(&text[self.first_key.clone()])
    }

    fn begins_a_mission(&self, text: &str) -> bool {
        self.is_of_a_mission(text) && !self.has_more_keys
    }
}

pub(super) fn is_mission_key(key: &str) -> bool {
    same_name(key, "mission") || same_name(key, "missions")
}

fn headers(text: &str) -> Vec<Header> {
    let mut headers = Vec::new();
    let mut depth = 0_usize;
    let mut is_line_start = true;
    for token in toml_parser::Source::new(text).lex() {
        let start = token.span().start();
        match token.kind() {
            TokenKind::Whitespace => continue,
            // A bracket that was left open must not swallow the missions after it.
            TokenKind::LeftSquareBracket if is_line_start && (depth == 0 || text[start..].starts_with("[[mission")) => {
                headers.push(Header::at(text, start));
                depth = 1;
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_line_start = token.kind() == TokenKind::Newline;
    }
    headers
}

/// The length of the comment lines that `text` begins with.
pub(super) fn leading_comments(text: &str) -> usize {
    text.split_inclusive('\n').take_while(|line| is_comment(line)).map(str::len).sum()
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// The stretches of each `[[mission]]`, with the comments right above them. A mission has several if a table of the
/// campaign stands between its own.
pub(super) fn mission_sections(text: &str) -> Vec<Vec<Range<usize>>> {
    let headers = headers(text);
    let start_of = |header: &Header| {
        let above = text[..header.line.start].split_inclusive('\n').rev();
        // The comment at the very top is about the file.
        let comments: usize = above.take_while(|line| is_comment(line)).map(str::len).sum();
        if comments == header.line.start { header.line.start } else { header.line.start - comments }
    };
    let mut missions: Vec<Vec<Range<usize>>> = Vec::new();
    for (index, header) in headers.iter().enumerate() {
        let stretch = start_of(header)..headers.get(index + 1).map_or(text.len(), start_of);
        if header.begins_a_mission(text) {
            missions.push(Vec::new());
        }
        let Some(stretches) = missions.last_mut().filter(|_| header.is_of_a_mission(text)) else { continue };
        match stretches.last_mut() {
            Some(last) if last.end == stretch.start => last.end = stretch.end,
            _ => stretches.push(stretch),
        }
    }
    missions
}

/// A mission's keys as a file of its own holds them: without `[[mission]]`, and `[[wave]]` for `[[mission.wave]]`.
pub(super) fn as_own_file(mission: &str) -> String {
    let mut text = mission.to_owned();
    for header in headers(mission).iter().rev() {
        if header.begins_a_mission(mission) {
            text.replace_range(header.line.clone(), "");
        } else if header.is_of_a_mission(mission) {
            text.replace_range(header.first_key.start..=header.first_key.end, "");
        }
    }
    text
}

/// The reverse of [`as_own_file`]. A text that is in this form already stays as it is.
pub(super) fn as_section(mission: &str) -> String {
    let headers = headers(mission);
    let mut text = mission.to_owned();
    for header in headers.iter().rev().filter(|header| !header.is_of_a_mission(mission)) {
        text.insert_str(header.first_key.start, "mission.");
    }
    if !headers.iter().any(|header| header.begins_a_mission(mission)) {
        text.insert_str(leading_comments(mission), "[[mission]]\n");
    }
    text
}
