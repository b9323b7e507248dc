//! What is wrong with triggers written as JSON or text, and where.

use std::fmt;

/// Reading stops after this many problems.
pub const MAX_PROBLEMS: usize = 100;

/// Where in the input something stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// In JSON, such as `[2].actions[0].unit`. Empty for the whole value.
    Path(String),
    /// In text. Both numbers count from 1, and columns count characters.
    #[non_exhaustive]
    Text {
        /// The line.
        line: usize,
        /// The column.
        column: usize,
    },
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => f.write_str(path),
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
        }
    }
}

/// A remark on one place of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Where.
    pub place: Place,
    /// What is wrong, and what would work.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Path(path) if path.is_empty() => f.write_str(&self.message),
            place => write!(f, "{place}: {}", self.message),
        }
    }
}

/// Everything that is wrong with the input. It displays as one line for each problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    problems: Vec<Problem>,
}

impl InputError {
    /// The problems, in the order of the input: at least one, and at most [`MAX_PROBLEMS`].
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The same problems, for JSON that stood under `key` in a larger value.
    #[must_use]
    pub fn within(mut self, key: &str) -> Self {
        for problem in &mut self.problems {
            if let Place::Path(path) = &mut problem.place {
                let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
                *path = format!("{key}{dot}{path}");
            }
        }
        self
    }

    pub(crate) fn none_yet() -> Self {
        Self { problems: Vec::new() }
    }

    pub(crate) fn add(&mut self, place: Place, message: impl ToString) {
        if !self.is_full() {
            self.problems.push(Problem { place, message: message.to_string() });
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS
    }

    /// `value`, if nothing went wrong.
    pub(crate) fn or<T>(mut self, value: T) -> Result<T, Self> {
        // A block's syntax is read before its names, so their problems arrive out of order.
        self.problems.sort_by_key(|problem| match problem.place {
            Place::Text { line, column } => (line, column),
            Place::Path(_) => (0, 0),
        });
        if self.problems.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            write!(f, "{}{problem}", if index == 0 { "" } else { "\n" })?;
        }
        if self.is_full() { write!(f, "\nstopped after {MAX_PROBLEMS} problems") } else { Ok(()) }
    }
}

impl std::error::Error for InputError {}

/// The map could not take something that the input needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct LinkError<E> {
    /// What asked for it.
    pub place: Place,
    /// The [`Host`](crate::input::Host)'s reason.
    pub cause: E,
}
