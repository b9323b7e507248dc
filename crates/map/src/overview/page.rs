//! Sharing a limited page among sections, and writing things short.

use star_edit_chk::dialect::abridge;
use star_edit_chk::text::plain;

/// The runs of indices that are written out in one list.
const MOST_RUNS: usize = 6;
/// The characters that are shown of a name or a comment.
const NAME_LENGTH: usize = 48;
/// The room that each section keeps for the line that counts what it leaves out.
const LAST_LINE_BYTES: usize = 48;

pub(super) struct Line {
    /// Lines are shown in the order of this number.
    pub(super) position: usize,
    pub(super) text: String,
}

pub(super) struct Section<'a> {
    title: &'static str,
    /// What its lines are called when some are left out.
    plural: &'static str,
    /// Its share of a full page, against the other sections' shares.
    share: usize,
    total: usize,
    /// The most important first. A line is worded only when its turn comes.
    offered: Box<dyn Iterator<Item = Line> + 'a>,
    taken: Vec<Line>,
    bytes: usize,
    is_closed: bool,
}

impl<'a> Section<'a> {
    pub(super) fn new(
        title: &'static str,
        plural: &'static str,
        share: usize,
        lines: impl ExactSizeIterator<Item = Line> + 'a,
    ) -> Self {
        Self {
            title,
            plural,
            share,
            total: lines.len(),
            offered: Box::new(lines),
            taken: Vec::new(),
            bytes: 0,
            is_closed: false,
        }
    }
}

/// What a line takes of the page. Its line feed, and any backslash, count twice, as they do in JSON.
fn cost(line: &str) -> usize {
    line.len() + line.matches('\\').count() + 2
}

/// The introduction, and then as much of each section as fits. What one section does not need goes to the others.
pub(super) fn lay_out(introduction: Vec<String>, mut sections: Vec<Section<'_>>, most_bytes: usize) -> String {
    sections.retain(|section| section.total > 0);
    let headings: usize = sections.iter().map(|section| cost(section.title) + cost(":") + LAST_LINE_BYTES).sum();
    let mut room = most_bytes.saturating_sub(headings + introduction.iter().map(|line| cost(line)).sum::<usize>());
    while let Some(section) = sections.iter_mut().filter(|it| !it.is_closed).min_by_key(|it| it.bytes / it.share) {
        match section.offered.next().filter(|line| cost(&line.text) <= room) {
            Some(line) => {
                room -= cost(&line.text);
                section.bytes += cost(&line.text);
                section.taken.push(line);
            }
            None => section.is_closed = true,
        }
    }

    let mut lines = introduction;
    for mut section in sections {
        let left_out = section.total - section.taken.len();
        section.taken.sort_by_key(|line| line.position);
        lines.extend([String::new(), format!("{}:", section.title)]);
        lines.extend(section.taken.into_iter().map(|line| line.text));
        if left_out > 0 {
            lines.push(format!("... and {left_out} more {}", section.plural));
        }
    }
    // Only a limit too small for the introduction and the headings cuts anything here.
    let mut page = String::new();
    let mut used = 0;
    for line in lines {
        used += cost(&line);
        if used > most_bytes {
            break;
        }
        page += &line;
        page.push('\n');
    }
    page
}

/// Rising indices as runs, such as `3-7,12`. After a few runs, the rest are counted: `3-7,12,+40`.
pub(super) fn ranges(indices: &[usize]) -> String {
    let mut parts = Vec::new();
    let mut shown = 0;
    for run in indices.chunk_by(|one, next| one + 1 == *next).take(MOST_RUNS) {
        shown += run.len();
        parts.push(match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
    }
    if shown < indices.len() {
        parts.push(format!("+{}", indices.len() - shown));
    }
    parts.join(",")
}

/// A text from the map on one line, without colour codes or double quotes, and cut to some characters.
pub(super) fn tidy(text: &str, most_characters: usize) -> String {
    let plain = plain(text);
    let words: Vec<&str> = plain
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    abridge(&words.join(" "), most_characters).replace('"', "'")
}

pub(super) fn name_of(text: &str) -> String {
    tidy(text, NAME_LENGTH)
}

pub(super) fn in_quotes(text: &str) -> String {
    format!("'{}'", name_of(text))
}
