//! The grammar of spoken lines and stage directions.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::combinator::{opt, rest};
use nom::sequence::{preceded, terminated};
use star_edit_triggers::Order;

use super::piece::{Piece, piece};
use super::sum::{Term, sum};
use super::{Condition, Words, condition, ending_in, keyword, up_to, word};
use crate::diagnostic::Fault;
use crate::phrase::{Stock, counted};

/// `UNITS`, or `UNITS at PLACE`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units<'a> {
    pub list: Words<'a>,
    pub at: Option<Words<'a>>,
}

/// What is done to units that are on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Verb<'a> {
    Order(Order, Words<'a>),
    Teleport(Words<'a>),
    Give(Words<'a>),
    Kill,
    Remove,
    Heal,
    Invincible(bool),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Set,
    Add,
    Subtract,
}

#[derive(Clone, Debug)]
pub(crate) enum Direction<'a> {
    Wait(Words<'a>),
    Sound(Words<'a>),
    Camera(Words<'a>),
    Ping(Words<'a>),
    Reveal(Words<'a>),
    Grant(Words<'a>),
    Spawn { units: Words<'a>, place: Words<'a> },
    Do(Verb<'a>, Units<'a>),
    Turn { side: Words<'a>, stance: Words<'a> },
    Switch { name: Words<'a>, is_set: bool },
    WaitUntil(Condition<'a>),
    Assign { variable: Words<'a>, change: Change, amount: Vec<Term<'a>> },
    Piece(Piece<'a>),
    Faulty(Fault),
}

/// Splits `NAME: WORDS`. Whether that is a name is for the cast to say.
pub(crate) fn speech(line: &str) -> Option<(&str, &str)> {
    let (words, name) = terminated(take_until::<_, _, ()>(": "), tag(": ")).parse(line).ok()?;
    Some((name.trim(), words))
}

/// The words of `show WORDS`.
pub(crate) fn narration(line: &str) -> Option<&str> {
    keyword(&["show"]).parse(line).ok().map(|(words, _)| words)
}

pub(crate) fn units(words: Words<'_>) -> Units<'_> {
    match up_to(&["at"]).parse(words.text) {
        Ok((place, list)) => Units { list: words.part(list), at: Some(words.part(place)) },
        Err(_) => Units { list: words, at: None },
    }
}

/// Gives `None` for words that begin with no verb of a stage direction.
pub(crate) fn direction(phrase: Words<'_>) -> Option<Direction<'_>> {
    let words = move |part| phrase.part(part);
    let after = |verbs: &'static [&'static str]| preceded(keyword(verbs), rest).map(words);
    let after_both = |verbs: &'static [&'static str], fillers: &'static [&'static str]| {
        preceded((keyword(verbs), opt(keyword(fillers))), rest).map(words)
    };
    let does = |verbs, verb| after(verbs).map(move |object| Direction::Do(verb, units(object)));
    let sends = |verbs, order: Option<Order>| after(verbs).map(move |object| journey(phrase, object, order));
    let turn = (up_to(&["turns", "becomes"]), rest);
    // These come first, since a variable may be called `turns`.
    let logic = alt((
        after(&["wait until", "wait till"]).map(|test| Direction::WaitUntil(condition(test))),
        after(&["set switch"]).map(|name| Direction::Switch { name, is_set: true }),
        after(&["clear switch"]).map(|name| Direction::Switch { name, is_set: false }),
        after(&["set"]).map_opt(|object| assignment(object, Change::Set, &["to", "="])),
        after(&["add"]).map_opt(|object| assignment(object, Change::Add, &["to"])),
        after(&["subtract"]).map_opt(|object| assignment(object, Change::Subtract, &["from"])),
    ));
    let incomplete_logic = alt((
        after(&["set"]).map(|_| incomplete(phrase, "set lives to 5\" or \"set switch Alarm")),
        after(&["clear"]).map(|_| incomplete(phrase, "clear switch Alarm")),
        after(&["add"]).map(|_| incomplete(phrase, "add 1 to lives")),
        after(&["subtract"]).map(|_| incomplete(phrase, "subtract 1 from lives")),
        after(&["if"]).map(|_| table_needed("{ if = \"lives > 0\", then = [\"STEP\"], else = [\"STEP\"] }")),
        after(&["random"]).map(|_| table_needed("{ random = [[\"STEP\"], [\"STEP\"]] }")),
    ));
    let mut any_form = alt((
        logic,
        turn.map(|(side, stance)| Direction::Turn { side: words(side), stance: words(stance) }),
        after(&["wait", "pause"]).map(Direction::Wait),
        alt((after(&["sound"]), after_both(&["play"], &["sound"]))).map(Direction::Sound),
        after_both(&["camera"], &["to", "on", "at"]).map(Direction::Camera),
        after(&["ping"]).map(Direction::Ping),
        after(&["reveal"]).map(Direction::Reveal),
        after(&["grant"]).map(Direction::Grant),
        after(&["give"]).map(|object| gift(phrase, object)),
        after(&["spawn", "create"]).map(|object| spawn(phrase, object)),
        incomplete_logic,
        |input| piece(phrase, input),
        after(&["make"]).map(|object| make(phrase, object)),
        alt((does(&["kill"], Verb::Kill), does(&["remove"], Verb::Remove), does(&["heal"], Verb::Heal))),
        sends(&["send"], Some(Order::ATTACK)),
        sends(&["move"], Some(Order::MOVE)),
        sends(&["patrol"], Some(Order::PATROL)),
        sends(&["teleport"], None),
    ));
    any_form.parse(phrase.text).ok().map(|(_, direction)| direction)
}

fn verb_of(phrase: Words<'_>) -> &str {
    word(phrase.text).map_or(phrase.text, |(_, verb)| verb)
}

pub(super) fn incomplete<'a>(phrase: Words<'a>, example: &str) -> Direction<'a> {
    let fault = Fault::new(format!("`{}` is incomplete", verb_of(phrase)));
    Direction::Faulty(fault.help(format!("write it like \"{example}\"")))
}

fn spawn<'a>(phrase: Words<'a>, object: Words<'a>) -> Direction<'a> {
    match units(object) {
        Units { list, at: Some(place) } => Direction::Spawn { units: list, place },
        _ => incomplete(phrase, "spawn 4 marine at start"),
    }
}

fn table_needed<'a>(example: &str) -> Direction<'a> {
    Direction::Faulty(Fault::new("a branch is a table, not a text").help(format!("write it like {example}")))
}

/// `VARIABLE to SUM` after `set`, and the other way round after `add` and `subtract`.
fn assignment<'a>(object: Words<'a>, change: Change, joints: &'static [&'static str]) -> Option<Direction<'a>> {
    let (second, first) = up_to(joints).parse(object.text).ok()?;
    let (variable, amount) = match change {
        Change::Set => (first, second),
        Change::Add | Change::Subtract => (second, first),
    };
    Some(Direction::Assign { variable: object.part(variable), change, amount: sum(object.part(amount)) })
}

fn make<'a>(phrase: Words<'a>, object: Words<'a>) -> Direction<'a> {
    let invincible = ending_in(&["invincible"]).map(|list| (list, true));
    let vulnerable = ending_in(&["vulnerable"]).map(|list| (list, false));
    match alt((invincible, vulnerable)).parse(object.text) {
        Ok((_, (list, is_on))) => Direction::Do(Verb::Invincible(is_on), units(object.part(list))),
        Err(_) => incomplete(phrase, "make Corvo invincible"),
    }
}

/// Every way to cut the words at a `to`.
fn cuts_at_to(words: Words<'_>) -> Vec<(Words<'_>, Words<'_>)> {
    let parts = words.split(&["to"]);
    let end_of = |part: &Words<'_>| part.start + part.len() - words.start;
    let cuts = parts.windows(2).map(|pair| {
        (words.part(&words.text[..end_of(&pair[0])]), words.part(&words.text[pair[1].start - words.start..]))
    });
    cuts.collect()
}

fn gift<'a>(phrase: Words<'a>, object: Words<'a>) -> Direction<'a> {
    if counted(&object).0.is_some() && Stock::parse(&object).is_ok() {
        return Direction::Grant(object);
    }
    match cuts_at_to(object).pop() {
        Some((list, side)) => Direction::Do(Verb::Give(side), units(list)),
        None => incomplete(phrase, "give ally marine to player"),
    }
}

/// The words before a `to` and those after it.
pub(super) fn cut_at_to(words: Words<'_>) -> Option<(Words<'_>, Words<'_>)> {
    // In `X at 30% from A to B to C`, the first `to` is part of the first place.
    let is_whole = |left: Words<'_>| left.split(&["to"]).len() >= left.split(&["from"]).len();
    let cuts = cuts_at_to(words);
    cuts.iter().find(|(left, _)| is_whole(*left)).or(cuts.last()).copied()
}

/// `UNITS to PLACE`, with an order or else by teleport.
fn journey<'a>(phrase: Words<'a>, object: Words<'a>, order: Option<Order>) -> Direction<'a> {
    let Some((list, place)) = cut_at_to(object) else {
        return incomplete(phrase, &format!("{} enemy zergling to start", verb_of(phrase).to_lowercase()));
    };
    Direction::Do(order.map_or(Verb::Teleport(place), |order| Verb::Order(order, place)), units(list))
}
