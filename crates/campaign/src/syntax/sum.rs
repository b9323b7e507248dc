//! The grammar of sums, and of comparisons between them.
//!
//! ```text
//! comparison = sum relation sum
//! sum        = term (("+" | "-") term)*
//! term       = NUMBER | VARIABLE
//! ```

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::digit1;
use nom::combinator::{peek, rest, value};

use super::{Parsed, Words, keyword, up_to};

/// A number or the name of a variable. It is empty where a sign has nothing beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term<'a> {
    pub words: Words<'a>,
    pub is_subtracted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Comparison<'a> {
    pub left: Vec<Term<'a>>,
    pub relation: Relation,
    pub right: Vec<Term<'a>>,
}

pub(super) fn sum(words: Words<'_>) -> Vec<Term<'_>> {
    let text = words.text;
    let mut terms = Vec::new();
    let mut start = 0;
    let mut is_subtracted = false;
    for (at, sign) in text.match_indices(['+', '-']) {
        let is_hyphen =
            sign == "-" && text[..at].ends_with(char::is_alphabetic) && text[at + 1..].starts_with(char::is_alphabetic);
        if !is_hyphen {
            terms.push(Term { words: words.part(&text[start..at]), is_subtracted });
            start = at + 1;
            is_subtracted = sign == "-";
        }
    }
    terms.push(Term { words: words.part(&text[start..]), is_subtracted });
    terms
}

/// `lives >= 2`.
pub(super) fn comparison_by_sign(words: Words<'_>) -> Option<Comparison<'_>> {
    let is_sign = |letter| matches!(letter, '<' | '>' | '=' | '!' | '≤' | '≥' | '≠');
    let (_, (left, relation, right)) = (take_till1(is_sign), sign, rest).parse(words.text).ok()?;
    Some(Comparison { left: sum(words.part(left)), relation, right: sum(words.part(right)) })
}

/// `lives is at least 2`, or `lives is 0`.
pub(super) fn comparison_in_words(words: Words<'_>) -> Option<Comparison<'_>> {
    let relation = alt((
        value(Relation::AtLeast, keyword(&["at least"])),
        value(Relation::AtMost, keyword(&["at most"])),
        value(Relation::More, keyword(&["more than", "greater than", "above"])),
        value(Relation::Less, keyword(&["less than", "fewer than", "below"])),
        value(Relation::Unequal, keyword(&["not"])),
        value(Relation::Equal, peek(digit1)),
    ));
    let (_, (left, relation, right)) = (up_to(&["is", "are"]), relation, rest).parse(words.text).ok()?;
    Some(Comparison { left: sum(words.part(left)), relation, right: sum(words.part(right)) })
}

fn sign(input: &str) -> Parsed<'_, Relation> {
    let mut sign = alt((
        value(Relation::AtMost, alt((tag("<="), tag("≤")))),
        value(Relation::AtLeast, alt((tag(">="), tag("≥")))),
        value(Relation::Unequal, alt((tag("!="), tag("<>"), tag("≠")))),
        value(Relation::Equal, alt((tag("=="), tag("=")))),
        value(Relation::Less, tag("<")),
        value(Relation::More, tag(">")),
    ));
    sign.parse(input)
}
