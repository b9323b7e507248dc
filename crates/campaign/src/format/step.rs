//! The entries of a scene: lines and directions, `if` and `random`.

use serde_json::json;

use super::value::{Definitions, Node, Reader, Value};
use super::{Branch, Choice, Line};
use crate::source::{Span, Text};

#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// A plain string, which may hold a whole script, one step to a row.
    Rows(Vec<Text>),
    Line(Box<Line>),
    If(Branch),
    Random(Choice),
}

impl Default for Step {
    fn default() -> Self {
        Self::Rows(Vec::new())
    }
}

impl Value for Step {
    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        let Some(table) = node.get_ref().as_table() else { return Self::Rows(rows(&Text::read(node, reader), reader)) };
        let has = |key: &str| table.keys().any(|written| written.get_ref().eq_ignore_ascii_case(key));
        if has("if") || has("then") || has("else") {
            Self::If(Branch::read(node, reader))
        } else if has("random") {
            Self::Random(Choice::read(node, reader))
        } else {
            Self::Line(Box::new(Line::read(node, reader)))
        }
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        json!({ "anyOf": [Line::schema(definitions), Branch::schema(definitions), Choice::schema(definitions)] })
    }
}

/// Each row with a span of its own, so that a fault is shown at its line. A row with an escape keeps that of the whole.
fn rows(script: &Text, reader: &Reader<'_>) -> Vec<Text> {
    let rows: Vec<&str> = script.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    if let [only] = rows[..] {
        return vec![script.span.holding(only)];
    }
    let mut from = script.span.start;
    let mut spanned = Vec::new();
    let mut is_verbatim = true;
    for row in rows {
        let written = reader.text.get(from..script.span.end).filter(|_| is_verbatim);
        match written.and_then(|written| written.find(row)) {
            Some(at) => {
                spanned.push(Span { start: from + at, end: from + at + row.len(), ..script.span }.holding(row));
                from += at + row.len();
            }
            None => {
                // Looking for each further row too would take time out of proportion.
                is_verbatim = false;
                spanned.push(script.span.holding(row));
            }
        }
    }
    spanned
}
