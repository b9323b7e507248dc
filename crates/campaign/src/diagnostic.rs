//! Problems, told in terms of the campaign's own files.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;
pub use star_edit_lint::Severity;

use crate::source::{Source, Span};

/// A place in a campaign's files. Displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// The file's name, as the campaign gives it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    #[serde(skip)]
    excerpt: String,
    #[serde(skip)]
    marked: Range<usize>,
}

impl Position {
    /// Narrows to the mark where the span's text holds it.
    pub(crate) fn new(sources: &[Source], span: Span, mark: Option<&Mark>) -> Self {
        let source = &sources[span.file];
        let text = &source.text;
        let mut range = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        if let Some(found) = mark.and_then(|mark| mark.find_in(&text[range.clone()])) {
            range = range.start + found.start..range.start + found.end;
        }
        let (line, extent) = source.line_at(range.start);
        let marked = range.start - extent.start..range.end.min(extent.end) - extent.start;
        let shown = text.floor_char_boundary(extent.end.min(range.start + EXCERPT_TAIL));
        let excerpt = text[extent.start..shown].to_owned();
        let column = excerpt[..marked.start].chars().count() + 1;
        Self { file: source.name.clone(), line, column, marked: marked.start..marked.end.min(excerpt.len()), excerpt }
    }
}

/// Bytes of a long line that are kept after the fault.
const EXCERPT_TAIL: usize = 200;

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// One problem or piece of advice. Displays on one line; [`Diagnostic::render`] also shows the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters. Only errors stop a build.
    pub severity: Severity,
    /// The lint rule or campaign check that found it. Faults in the files themselves have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// What the author wrote that led to it.
    #[serde(flatten)]
    pub position: Position,
    /// What is wrong.
    pub message: String,
    /// What would work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

impl Diagnostic {
    /// The diagnostic as a compiler prints it: the source line with the fault underlined, in plain text.
    pub fn render(&self) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut title = level.primary_title(&self.message);
        if let Some(rule) = &self.rule {
            title = title.id(rule);
        }
        let Position { file, line, excerpt, marked, .. } = &self.position;
        let snippet = Snippet::source(excerpt)
            .line_start(*line)
            .path(printable(file))
            .annotation(AnnotationKind::Primary.span(marked.clone()));
        let help = self.help.as_deref().map(|help| Level::HELP.message(printable(help)));
        Renderer::plain().render(&[title.element(snippet).elements(help)])
    }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = self.rule.as_ref().map(|rule| format!("[{rule}]")).unwrap_or_default();
        let help = self
            .help
            .as_ref()
            .map(|help| format!("{} Help: {help}", if self.message.ends_with('?') { "" } else { "." }))
            .unwrap_or_default();
        let message = self.message.trim_end_matches('.');
        f.write_str(&printable(&format!("{}: {}{rule}: {message}{help}", self.position, self.severity)))
    }
}

/// Why a campaign could not be read or compiled: every error that was found, in the order of the files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(sources: &[Source], problems: Vec<Problem>) -> Self {
        Self { diagnostics: locate(sources, problems) }
    }

    /// The errors; never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}

/// What is wrong with a phrase, before it is known where the phrase stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fault {
    /// It comes first so that the faults of a phrase sort from left to right.
    mark: Option<Box<Mark>>,
    pub message: String,
    pub help: Option<String>,
    /// The further faults of the same phrase.
    others: Box<[Fault]>,
}

/// The part of a phrase to point at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    /// The words stand at this byte of the phrase or later. Quotes and escapes push them further on in the file.
    earliest: usize,
    words: String,
}

impl Mark {
    fn find_in(&self, written: &str) -> Option<Range<usize>> {
        let skipped = written.floor_char_boundary(self.earliest);
        let start =
            written[skipped..].find(&self.words).map(|at| skipped + at).or_else(|| written.find(&self.words))?;
        Some(start..start + self.words.len())
    }
}

impl Fault {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), help: None, mark: None, others: Box::default() }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn about(self, word: &str) -> Self {
        Self { mark: Some(Box::new(Mark { words: word.to_owned(), earliest: 0 })), ..self }
    }

    /// The same faults, found in a part of the phrase that begins at this byte.
    pub(crate) fn shifted(mut self, start: usize) -> Self {
        if let Some(mark) = &mut self.mark {
            mark.earliest += start;
        }
        self.others = self.others.into_iter().map(|other| other.shifted(start)).collect();
        self
    }

    /// All the values, or else all the faults.
    pub(crate) fn gather<T>(results: impl IntoIterator<Item = Result<T, Self>>) -> Result<Vec<T>, Self> {
        let mut values = Vec::new();
        let mut faults = Vec::new();
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(fault) => faults.extend(fault.each()),
            }
        }
        if faults.is_empty() {
            return Ok(values);
        }
        let first = faults.remove(0);
        Err(Self { others: faults.into(), ..first })
    }

    /// Both values, or else the faults of both.
    pub(crate) fn both<A, B>(first: Result<A, Self>, second: Result<B, Self>) -> Result<(A, B), Self> {
        match (first, second) {
            (Ok(first), Ok(second)) => Ok((first, second)),
            (Err(fault), Ok(_)) | (Ok(_), Err(fault)) => Err(fault),
            (Err(first), Err(second)) => {
                Err(Self { others: first.others.into_iter().chain(second.each()).collect(), ..first })
            }
        }
    }

    /// This fault and its further ones, each by itself.
    fn each(mut self) -> impl Iterator<Item = Self> {
        let others = std::mem::take(&mut self.others);
        std::iter::once(self).chain(others)
    }

    /// A word that is none of `known`: suggests the nearest, or lists them.
    pub(crate) fn unknown(what: &str, word: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        Self::not_among(what, word, &known)
    }

    fn not_among(what: &str, word: &str, known: &[String]) -> Self {
        let help = match nearest(word, known) {
            Some(near) => format!("did you mean `{near}`?"),
            None if known.is_empty() => "there is none to choose from".to_owned(),
            None => format!("use one of: {}", known[..known.len().min(48)].join(", ")),
        };
        Self::new(format!("unknown {what} `{}`", brief(word))).help(help).about(word)
    }

    pub(crate) fn at(self, span: Span) -> Problem {
        Problem { span, severity: Severity::Error, rule: None, fault: self }
    }
}

/// The start of a text that may be too long to repeat in a message.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// The one of `known` that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    star_edit_chk::dialect::closest(word, known.iter().map(AsRef::as_ref))
}

/// A [`Diagnostic`] whose position is still a span.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Problem {
    pub span: Span,
    pub severity: Severity,
    pub rule: Option<Box<str>>,
    pub fault: Fault,
}

impl Problem {
    pub(crate) fn found_by(self, severity: Severity, rule: &str) -> Self {
        Self { severity, rule: Some(rule.into()), ..self }
    }
}

/// Most diagnostics kept for one mission or one reading of the files.
pub(crate) const MAX_DIAGNOSTICS: usize = 100;

/// Sorts problems, errors first, and drops repeats: one line often becomes many triggers.
pub(crate) fn locate(sources: &[Source], found: Vec<Problem>) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for Problem { span, severity, rule, fault } in found {
        problems.extend(fault.each().map(|fault| Problem { span, severity, rule: rule.clone(), fault }));
    }
    problems.sort_by(|a, b| (b.severity, a).cmp(&(a.severity, b)));
    problems.dedup();
    problems.truncate(MAX_DIAGNOSTICS);
    let located = problems.into_iter().map(|Problem { span, severity, rule, fault }| Diagnostic {
        severity,
        rule: rule.map(String::from),
        position: Position::new(sources, span, fault.mark.as_deref()),
        message: fault.message,
        help: fault.help,
    });
    located.collect()
}
