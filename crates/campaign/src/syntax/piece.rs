//! The grammar of the stage directions that make set pieces.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, opt, rest};
use nom::sequence::preceded;

use super::step::{cut_at_to, incomplete};
use super::{Direction, Parsed, Units, Words, keyword, spelling, units, up_to};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece<'a> {
    Doors {
        place: Words<'a>,
        are_open: bool,
    },
    Traps {
        place: Words<'a>,
        are_armed: bool,
    },
    Reinforce(Arrival<'a>),
    Drop(Arrival<'a>),
    Nuke {
        place: Words<'a>,
        delay: Option<Words<'a>>,
    },
    Pan {
        from: Words<'a>,
        to: Words<'a>,
        time: Option<Words<'a>>,
    },
    Walk {
        units: Units<'a>,
        to: Words<'a>,
        limit: Option<Words<'a>>,
    },
    /// With no file, the music ends.
    Music(Option<Words<'a>>),
    Freeze(bool),
}

/// Units that come to a place, perhaps from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival<'a> {
    pub units: Words<'a>,
    pub from: Option<Words<'a>>,
    pub to: Words<'a>,
}

const DOORS: &[&str] = &["door at", "doors at", "the door at", "the doors at"];
const TRAPS: &[&str] = &["trap at", "traps at", "the trap at", "the traps at"];

pub(super) fn piece<'a>(phrase: Words<'a>, input: &'a str) -> Parsed<'a, Direction<'a>> {
    let words = move |part| phrase.part(part);
    let after = |verbs: &'static [&'static str]| preceded(keyword(verbs), rest).map(words);
    let after_both = |verbs: &'static [&'static str], fillers: &'static [&'static str]| {
        preceded((keyword(verbs), opt(keyword(fillers))), rest).map(words)
    };
    let alone = |spellings: &'static [&'static str]| (spelling(spellings), eof);
    let complete = alt((
        after_both(&["open"], DOORS).map(|place| Piece::Doors { place, are_open: true }),
        after_both(&["close", "shut"], DOORS).map(|place| Piece::Doors { place, are_open: false }),
        after_both(&["arm"], TRAPS).map(|place| Piece::Traps { place, are_armed: true }),
        after_both(&["disarm"], TRAPS).map(|place| Piece::Traps { place, are_armed: false }),
        after_both(&["reinforce"], &["with"]).map_opt(reinforcement).map(Piece::Reinforce),
        after(&["drop"]).map_opt(airlift).map(Piece::Drop),
        after(&["nuke"]).map(|object| {
            let (place, delay) = with_optional(object, &["after"]);
            Piece::Nuke { place, delay }
        }),
        after(&["pan from"]).map_opt(pan),
        after(&["walk"]).map_opt(walk),
        alone(&["music off", "stop music"]).map(|_| Piece::Music(None)),
        after(&["music"]).map(|file| Piece::Music(Some(file))),
        alone(&["freeze"]).map(|_| Piece::Freeze(true)),
        alone(&["unfreeze"]).map(|_| Piece::Freeze(false)),
    ));
    let lacking = |verbs, example| (spelling(verbs), rest).map(move |_| incomplete(phrase, example));
    let mut any_form = alt((
        complete.map(Direction::Piece),
        lacking(&["reinforce"], "reinforce 4 marine from south to start"),
        lacking(&["drop"], "drop 4 marine at start"),
        lacking(&["pan"], "pan from start to enemy over 4s"),
        lacking(&["walk"], "walk Vega to gate"),
    ));
    any_form.parse(input)
}

/// The words before a joint and those after it, or all of them if there is none.
fn with_optional<'a>(words: Words<'a>, joints: &'static [&'static str]) -> (Words<'a>, Option<Words<'a>>) {
    match up_to(joints).parse(words.text) {
        Ok((following, before)) => (words.part(before), Some(words.part(following))),
        Err(_) => (words, None),
    }
}

/// `UNITS at PLACE`, or `UNITS from PLACE to PLACE`.
fn reinforcement(object: Words<'_>) -> Option<Arrival<'_>> {
    if let Units { list, at: Some(to) } = units(object) {
        return Some(Arrival { units: list, from: None, to });
    }
    let (units, route) = with_optional(object, &["from"]);
    let (from, to) = cut_at_to(route?)?;
    Some(Arrival { units, from: Some(from), to })
}

/// `UNITS at PLACE`, or `UNITS from PLACE at PLACE`. The last form may have `to` instead.
fn airlift(object: Words<'_>) -> Option<Arrival<'_>> {
    let Units { list, at: Some(to) } = units(object) else { return reinforcement(object) };
    let (units, from) = with_optional(list, &["from"]);
    Some(Arrival { units, from, to })
}

fn pan(object: Words<'_>) -> Option<Piece<'_>> {
    let (route, time) = with_optional(object, &["over"]);
    let (from, to) = cut_at_to(route)?;
    Some(Piece::Pan { from, to, time })
}

fn walk(object: Words<'_>) -> Option<Piece<'_>> {
    let (journey, limit) = with_optional(object, &["within"]);
    let (walkers, to) = cut_at_to(journey)?;
    Some(Piece::Walk { units: units(walkers), to, limit })
}
