//! Triggers that the author wrote out, as TrigEdit text or JSON.

use std::collections::BTreeSet;

use star_edit_chk::TriggerList;
use star_edit_map::{Editor, Error};
use star_edit_triggers::input::Place;

use crate::campaign::OwnTriggers;
use crate::diagnostic::{Fault, Problem};
use crate::source::{Source, Span};

/// Adds them after the generated ones, and gives the index and the source of each.
pub(crate) fn append(
    editor: &mut Editor<'_>,
    sources: &[Source],
    all: &[OwnTriggers],
) -> Result<Vec<(usize, Span)>, Vec<Problem>> {
    let mut origins = Vec::new();
    let mut problems = Vec::new();
    for own in all {
        match append_one(editor, sources, own) {
            Ok(added) => origins.extend(added),
            Err(found) => problems.extend(found),
        }
    }
    // A name that is missing is one mistake, however often it is used.
    let mut told = BTreeSet::new();
    problems.retain(|problem| told.insert(problem.fault.message.clone()));
    if problems.is_empty() { Ok(origins) } else { Err(problems) }
}

fn append_one(
    editor: &mut Editor<'_>,
    sources: &[Source],
    own: &OwnTriggers,
) -> Result<Vec<(usize, Span)>, Vec<Problem>> {
    let (span, added, starts) = match own {
        OwnTriggers::Table(span, json) => (*span, editor.add_json(TriggerList::Triggers, json), Vec::new()),
        OwnTriggers::Text(text) if text.trim_start().starts_with(['[', '{']) => {
            let at = |error: &serde_json::Error| within(sources, text.span, error.line(), error.column());
            let json = serde_json::from_str(text)
                .map_err(|error| vec![Fault::new(format!("this is not valid JSON: {error}")).at(at(&error))])?;
            (text.span, editor.add_json(TriggerList::Triggers, &json), Vec::new())
        }
        OwnTriggers::Text(text) => (text.span, editor.add_trigedit(text), block_lines(text)),
    };
    let added = added.map_err(|error| match error {
        Error::Input(input) => (input.problems().iter())
            .map(|problem| match problem.place {
                Place::Text { line, column, .. } => {
                    Fault::new(&problem.message).at(within(sources, span, line, column))
                }
                _ => Fault::new(problem).at(span),
            })
            .collect(),
        other => vec![Fault::new(other).at(span)],
    })?;
    let lines = if starts.len() == added.len() { starts } else { vec![1; added.len()] };
    Ok(added.zip(lines.into_iter().map(|line| within(sources, span, line, 1))).collect())
}

fn block_lines(text: &str) -> Vec<usize> {
    let opens_block =
        |line: &str| line.split_once('(').is_some_and(|(word, _)| word.trim().eq_ignore_ascii_case("trigger"));
    (1..).zip(text.lines()).filter(|(_, line)| opens_block(line)).map(|(number, _)| number).collect()
}

/// The rest of a line of an embedded text. A text written with `\n` has only one line, and is blamed whole.
fn within(sources: &[Source], span: Span, line: usize, column: usize) -> Span {
    let mut lines = sources[span.file].text[span.start..span.end].split_inclusive('\n');
    let start = span.start + lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum::<usize>();
    lines.next().map_or(span, |text| {
        let skipped = text.char_indices().nth(column.saturating_sub(1)).map_or(0, |(at, _)| at);
        Span { start: start + skipped, end: start + text.trim_end().len().max(skipped), ..span }
    })
}
