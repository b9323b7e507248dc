//! Reading and writing the words of a description.

use std::fmt;
use std::str::FromStr;

use star_edit_chk::dialect::{or_list, quotable, same_name, whole_number};
use star_edit_terrain::Direction;

use super::{Level, Position, Surroundings};

/// A text is not a layout, position, level, link or kind of surroundings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{:?} is not {what}; write {expected}", quotable(.text))]
pub struct ParseError {
    text: String,
    what: &'static str,
    expected: String,
}

impl ParseError {
    pub(super) fn new(text: &str, what: &'static str, expected: impl Into<String>) -> ParseError {
        ParseError { text: text.to_owned(), what, expected: expected.into() }
    }
}

/// Finds the value that a text names. Of each value's names, the first is the one to teach.
pub(crate) fn one_of<T: Copy>(text: &str, what: &'static str, values: &[(T, &[&str])]) -> Result<T, ParseError> {
    match values.iter().find(|(_, names)| names.iter().any(|name| same_name(name, text))) {
        Some(&(value, _)) => Ok(value),
        None => Err(ParseError::new(text, what, or_list(values.iter().map(|(_, names)| names[0])))),
    }
}

/// Reads a direction such as `north-east` or `NE`.
pub(crate) fn direction(text: &str) -> Option<Direction> {
    const INITIALS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let is_named = |side: &Direction| same_name(side.name(), text) || same_name(INITIALS[*side as usize], text);
    Direction::ALL.into_iter().find(is_named)
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Level, ParseError> {
        one_of(text, "a level", &[(Level::Low, &["low", "low ground"]), (Level::High, &["high", "high ground"])])
    }
}

impl FromStr for Surroundings {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Surroundings, ParseError> {
        let values: [(Surroundings, &[&str]); 3] = [
            (Surroundings::Open, &["open"]),
            (Surroundings::Cliffs, &["cliffs", "cliff", "walls"]),
            (Surroundings::Water, &["water", "tar", "magma", "space"]),
        ];
        one_of(text, "a kind of surroundings", &values)
    }
}

fn coordinates(text: &str) -> Option<Position> {
    let (x, y) = text.split_once(',')?;
    if let Some(column) = x.strip_prefix("tile") {
        return Some(Position::Tile(whole_number(column.trim())?, whole_number(y.trim())?));
    }
    let percent = |text: &str| whole_number(text.trim().strip_suffix('%')?.trim()).filter(|&percent| percent <= 100);
    Some(Position::Percent(percent(x)?, percent(y)?))
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        if ["center", "centre", "middle"].iter().any(|name| same_name(name, text)) {
            return Ok(Position::Center);
        }
        let expected = "center, a side or corner such as north-west, shares of the map such as \"30%, 70%\", \
                        or a tile such as \"tile 20, 40\"";
        let found = direction(text).map(Position::Side).or_else(|| coordinates(&text.trim().to_lowercase()));
        found.ok_or_else(|| ParseError::new(text, "a position", expected))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Position::Center => formatter.write_str("center"),
            Position::Side(side) => side.fmt(formatter),
            Position::Percent(x, y) => write!(formatter, "{x}%, {y}%"),
            Position::Tile(x, y) => write!(formatter, "tile {x}, {y}"),
        }
    }
}
