//! Reading a description. Names may hold spaces, so a phrase is split at its keywords and not into tokens.

use star_edit_chk::Point;

use super::{Form, Place, PlaceError, Stop};
use crate::geometry::Direction;
use crate::grid::TILE;

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

pub(super) fn place(text: &str) -> Result<Place, PlaceError> {
    let text = text.trim();
    if let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
        && words(text).len() == 1
    {
        return place(inner);
    }
    Ok(Place { text: text.to_owned(), form: form(text)? })
}

fn expected(text: &str, what: &str) -> PlaceError {
    PlaceError::Syntax { text: text.to_owned(), expected: what.to_owned() }
}

/// The words with their offsets. What is in brackets or quotes stays within one word.
fn words(text: &str) -> Vec<(usize, &str)> {
    let (mut words, mut start, mut depth, mut quote) = (Vec::new(), None, 0u32, None);
    for (index, letter) in text.char_indices() {
        match (quote, letter) {
            (Some(mark), _) => quote = quote.filter(|_| letter != mark),
            (None, '"' | '\'') if start.is_none() || depth > 0 && letter == '"' => quote = Some(letter),
            (None, '(') => depth += 1,
            (None, ')') => depth = depth.saturating_sub(1),
            (None, _) if letter.is_whitespace() && depth == 0 => {
                words.extend(start.take().map(|start| (start, &text[start..index])));
                continue;
            }
            _ => {}
        }
        start.get_or_insert(index);
    }
    words.extend(start.map(|start| (start, &text[start..])));
    words
}

fn unquoted(text: &str) -> Option<&str> {
    let inner = ['"', '\''].into_iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark))?;
    (words(text).len() == 1).then_some(inner)
}

fn pair(text: &str) -> Option<(i32, i32)> {
    let (x, y) = text.trim_matches(['(', ')', '[', ']']).split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// A count from 1: `2`, `2nd` or `second`.
pub(super) fn ordinal(word: &str) -> Option<usize> {
    let digits = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    ORDINALS.iter().position(|&name| name == word).map(|index| index + 1).or(digits.parse().ok())
}

/// Reads `40%` as 0.4.
pub(super) fn share(word: &str) -> Option<f64> {
    let percent: f64 = word.strip_suffix('%')?.parse().ok()?;
    if (0.0..=100.0).contains(&percent) { Some(percent / 100.0) } else { None }
}

pub(super) fn pixels(amount: &str, unit: &str) -> Option<u32> {
    let scale = match unit {
        "tile" | "tiles" => TILE as u32,
        "pixel" | "pixels" | "px" => 1,
        _ => return None,
    };
    Some(u32::from(amount.parse::<u16>().ok()?) * scale)
}

fn form(text: &str) -> Result<Form, PlaceError> {
    if let Some(name) = unquoted(text) {
        return Ok(Form::Name(name.to_owned()));
    }
    if let Some((x, y)) = pair(text) {
        return Ok(Form::At(Point { x, y }));
    }
    let words = words(text);
    let lower: Vec<String> = words.iter().map(|(_, word)| word.to_lowercase()).collect();
    let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
    let after = |count: usize| words.get(count).map_or("", |&(start, _)| &text[start..]);
    let inner = |count: usize| place(after(count)).map(Box::new);
    let nth = |word: &str| ordinal(word).filter(|&n| n > 0).ok_or_else(|| expected(text, "a number from 1 up"));
    let route = |stop: Stop, count: usize| Ok(Form::OnRoute(stop, Box::new(ends(text, after(count))?)));
    match lower[..] {
        [] => Err(expected(text, Place::FORMS)),
        ["the", "start" | "natural" | "farthest" | "center" | "centre", ..] => form(after(1)),
        ["the", _, "base" | "choke", "of" | "from", ..] => form(after(1)),
        ["tile", ..] if let Some((x, y)) = pair(after(1)) => {
            let middle = |tile: i32| tile.saturating_mul(TILE).saturating_add(TILE / 2);
            Ok(Form::At(Point { x: middle(x), y: middle(y) }))
        }
        ["start", "of", _, ..] => Ok(Form::Start(unquoted(after(2)).unwrap_or(after(2)).to_owned())),
        ["base", n, "of" | "from", ..] | [n, "base", "of" | "from", ..] => Ok(Form::Base(nth(n)?, inner(3)?)),
        ["natural", "of", ..] => Ok(Form::Base(2, inner(2)?)),
        ["choke", n, "from", ..] | [n, "choke", "from", ..] => route(Stop::Choke(nth(n)?), 3),
        ["halfway", "from" | "between", ..] => route(Stop::Fraction(0.5), 2),
        [percent, "from", ..] if percent.ends_with('%') => {
            let share = share(percent).ok_or_else(|| expected(text, "a share from 0% to 100%"))?;
            route(Stop::Fraction(share), 2)
        }
        [amount, unit, "from", ..] if let Some(length) = pixels(amount, unit) => route(Stop::Pixels(length), 3),
        [amount, unit, side, "of", ..] if let Some(length) = pixels(amount, unit) => {
            let side = Direction::from_name(side).ok_or_else(|| expected(text, "a direction such as north-east"))?;
            Ok(Form::Beside(length, side, inner(4)?))
        }
        ["farthest" | "furthest", "from", ..] => Ok(Form::Farthest(list(after(2))?)),
        ["near", _, ..] => Ok(Form::Near(inner(1)?)),
        _ => Ok(Form::Name(text.to_owned())),
    }
}

/// Splits `A to B`. A route within A has its own `to`, and each is matched with its `from` as brackets are.
fn ends(whole: &str, text: &str) -> Result<[Place; 2], PlaceError> {
    let words = words(text);
    let is = |index: usize, keywords: &[&str]| keywords.iter().any(|key| words[index].1.eq_ignore_ascii_case(key));
    let mut open = 0;
    for (index, &(start, word)) in words.iter().enumerate().skip(1) {
        let after_base = is(index - 1, &["base"]) || (index > 1 && is(index - 2, &["base"]));
        if is(index, &["from"]) && !is(index - 1, &["farthest", "furthest"]) && !after_base {
            open += 1;
        } else if is(index, &["to", "toward", "towards"]) {
            if open == 0 {
                return Ok([place(&text[..start])?, place(&text[start + word.len()..])?]);
            }
            open -= 1;
        }
    }
    list(text)?.try_into().map_err(|_| expected(whole, "both ends of the route, as in \"halfway from P1 to P2\""))
}

/// Splits `A and B and C`.
fn list(text: &str) -> Result<Vec<Place>, PlaceError> {
    let (mut places, mut from) = (Vec::new(), 0);
    for (start, word) in words(text).into_iter().filter(|(_, word)| word.eq_ignore_ascii_case("and")) {
        places.push(place(&text[from..start])?);
        from = start + word.len();
    }
    places.push(place(&text[from..])?);
    Ok(places)
}
