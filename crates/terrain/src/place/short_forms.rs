//! Names that stand for longer descriptions, such as `halfway` and `enemy's second base`.

use super::Place;
use super::parse::{ordinal, pixels, share};

/// The name of the first player's home.
pub(super) const START: &str = "start";
/// The name of the home that is farthest from it.
pub(super) const ENEMY: &str = "enemy";

/// The description that a name stands for, if it is a short form. A message about it quotes the name.
pub(super) fn expand(name: &str) -> Option<Place> {
    let spaced = name.replace('_', " ").replace('’', "'");
    let mut words: Vec<&str> = spaced.split_whitespace().collect();
    let has_article = words.len() > 1 && words[0].eq_ignore_ascii_case("the");
    if has_article {
        words.remove(0);
    }
    let lower: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
    let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
    let start = || Place::named(START);
    let enemy = || Place::named(ENEMY);
    // The words before the last `count` are the owner, as in `P2's` or `rebel fleet`.
    let owner = |count: usize| {
        let owner = words[..words.len() - count].join(" ");
        Place::named(owner.strip_suffix("'s").or(owner.strip_suffix('\'')).unwrap_or(&owner))
    };
    let place = match lower[..] {
        ["home" | "base"] => start(),
        ["natural"] => Place::base(2, start()),
        ["choke"] => Place::choke(1, start(), enemy()),
        ["halfway"] | ["halfway", "along", "the", "route"] => Place::along(0.5, start(), enemy()),
        [percent, "along", "the", "route"] => Place::along(share(percent)?, start(), enemy()),
        ["choke", nth, "along", "the", "route"] | [nth, "choke", "along", "the", "route"] => {
            Place::choke(ordinal(nth)?, start(), enemy())
        }
        [amount, unit, "along", "the", "route"] => Place::after(pixels(amount, unit)?, start(), enemy()),
        [_, .., nth, "base"] if let Some(nth) = ordinal(nth).filter(|&nth| nth > 0) => Place::base(nth, owner(2)),
        [_, .., "natural" | "expansion"] => Place::base(2, owner(1)),
        [_, .., "main", "base"] => owner(2),
        [_, .., "base" | "main" | "start" | "home"] => owner(1),
        _ if has_article => Place::named(&words.join(" ")),
        _ => return None,
    };
    Some(Place { text: name.to_owned(), ..place })
}
