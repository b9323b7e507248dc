//! The first pass over a phrase: from its words to a syntax tree.
//!
//! The parsers know the grammar and nothing of the mission, so a name stays [`Words`] until [`crate::phrase`] resolves
//! it. They always give a tree. What cannot be read becomes a node that holds the fault, so the rest is still checked.

mod condition;
mod piece;
mod step;
mod sum;

use std::ops::Deref;

use nom::bytes::complete::take_till1;
use nom::character::complete::{space0, space1};
use nom::combinator::{peek, recognize, rest};
use nom::multi::many_till;
use nom::sequence::terminated;
use nom::{Offset, Parser};

pub(crate) use self::condition::{Clause, Condition, condition};
pub(crate) use self::piece::{Arrival, Piece};
pub(crate) use self::step::{Change, Direction, Units, Verb, direction, narration, speech, units};
pub(crate) use self::sum::{Comparison, Relation, Term};
use crate::diagnostic::Fault;

/// A part of a phrase, and where in the phrase it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Words<'a> {
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

impl<'a> Words<'a> {
    pub(crate) fn whole(phrase: &'a str) -> Self {
        Self { text: phrase, start: 0 }
    }

    /// The span of `part`, which must be a slice of these words.
    fn part(self, part: &'a str) -> Self {
        let part = part.trim();
        Self { text: part, start: self.start + self.text.offset(part) }
    }

    /// Reads the words as a time, a name or the like. A fault is shown here, even if the same word stands earlier too.
    pub(crate) fn read<T>(self, read: impl FnOnce(&'a str) -> Result<T, Fault>) -> Result<T, Fault> {
        read(self.text).map_err(|fault| fault.shifted(self.start))
    }

    /// A fault that points at these words.
    fn fault(self, message: impl std::fmt::Display) -> Fault {
        Fault::new(message).about(self.text).shifted(self.start)
    }

    /// The parts between the occurrences of a word, such as `then`.
    fn split(self, joint: &'static [&'static str]) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut input = self.text;
        while let Ok((following, part)) = up_to(joint).parse(input) {
            parts.push(self.part(part));
            input = following;
        }
        parts.push(self.part(input));
        parts
    }

    /// The items of `a, b and c`.
    pub(crate) fn list(self) -> Vec<Self> {
        let mut items = Vec::new();
        for piece in self.text.split(',').map(str::trim) {
            let piece = keyword(&["and"]).parse(piece).map_or(piece, |(following, _)| following);
            items.extend(self.part(piece).split(&["and"]));
        }
        items.retain(|item| !item.is_empty());
        items
    }
}

impl Deref for Words<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

const MISMATCH: nom::Err<()> = nom::Err::Error(());

/// One of some spellings in any letter case. nom's own `tag_no_case` can cut a character in two.
fn spelling<'a>(spellings: &'static [&'static str]) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| {
        for spelling in spellings {
            if let Some((head, following)) = input.split_at_checked(spelling.len())
                && head.eq_ignore_ascii_case(spelling)
                && !following.starts_with(char::is_alphanumeric)
            {
                return Ok((following, head));
            }
        }
        Err(MISMATCH)
    }
}

/// One of some spellings, with more words after it.
fn keyword<'a>(spellings: &'static [&'static str]) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    terminated(spelling(spellings), space1)
}

/// Any word, and the space after it.
fn word(input: &str) -> Parsed<'_, &str> {
    terminated(take_till1(|letter| letter == ' ' || letter == '\t'), space0).parse(input)
}

/// The words before the first of `joints`, of which there is at least one. The joint is consumed.
fn up_to<'a>(joints: &'static [&'static str]) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    terminated(recognize((word, many_till(word, peek(keyword(joints))))), keyword(joints))
}

/// All the words before one of `endings`, with which the input ends.
fn ending_in<'a>(endings: &'static [&'static str]) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    let ending = move || (spelling(endings), nom::combinator::eof);
    terminated(recognize((word, many_till(word, peek(ending())))), rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_of_a_list_knows_where_it_stands() {
        let items = Words::whole("8 zergling,  2 hydralisk AND a queen, and sandy").list();
        let found: Vec<_> = items.iter().map(|item| (item.text, item.start)).collect();
        assert_eq!(found, [("8 zergling", 0), ("2 hydralisk", 13), ("a queen", 29), ("sandy", 42)]);
    }
}
