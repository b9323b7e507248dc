//! Links between regions, and their form as a sentence.

use std::fmt;
use std::str::FromStr;

use super::{ParseError, one_of};

/// How two regions are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// Open ground, on one level.
    Open,
    /// A narrow gap between cliffs or walls.
    Pass,
    /// A narrow strip of land across water.
    Ford,
    /// A ramp or stairs between two levels.
    Ramp,
    /// A bridge across water. Ashworld and Installation have none.
    Bridge,
    /// One of Installation's doors, open at the start.
    Door,
    /// A door that blocks the way until a trigger opens it.
    ClosedDoor,
    /// No way at all, except through the other links.
    None,
}

const KINDS: [(LinkKind, &[&str]); 8] = [
    (LinkKind::Open, &["open", "open ground", "corridor", "road", "path"]),
    (LinkKind::Pass, &["pass", "choke"]),
    (LinkKind::Ford, &["ford", "causeway"]),
    (LinkKind::Ramp, &["ramp", "stairs"]),
    (LinkKind::Bridge, &["bridge"]),
    (LinkKind::Door, &["door", "open door"]),
    (LinkKind::ClosedDoor, &["closed door", "locked door"]),
    (LinkKind::None, &["none", "no way", "no link"]),
];

impl fmt::Display for LinkKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(KINDS[*self as usize].1[0])
    }
}

/// A way between two regions, or out of one side of a region.
///
/// As text it is `ramp from start to south-west` or `bridge between town and farm`, and may start with a name and a
/// colon, as in `north gate: pass from fort to north`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The name of its place. By default that is `from` and the kind, as in `start ramp` and then `start ramp 2`.
    pub name: Option<String>,
    /// What it is.
    pub kind: LinkKind,
    /// The name of a region.
    pub from: String,
    /// The name of another region, or a direction: the side on which the link leads out to the land around.
    pub to: String,
}

impl Link {
    /// A link without a name of its own.
    pub fn new(kind: LinkKind, from: impl Into<String>, to: impl Into<String>) -> Link {
        Link { name: None, kind, from: from.into(), to: to.into() }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            write!(formatter, "{name}: ")?;
        }
        write!(formatter, "{} from {} to {}", self.kind, self.from, self.to)
    }
}

impl FromStr for Link {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Link, ParseError> {
        let (name, sentence) = text.split_once(':').unwrap_or(("", text));
        let words: Vec<&str> = sentence.split_whitespace().collect();
        let find = |keyword: &str, from: usize| (from..words.len()).find(|&at| words[at].eq_ignore_ascii_case(keyword));
        let split = |[opener, divider]: [&str; 2]| {
            let first = find(opener, 1)?;
            Some((first, find(divider, first + 2).filter(|second| second + 1 < words.len())?))
        };
        let Some((first, second)) = split(["from", "to"]).or_else(|| split(["between", "and"])) else {
            let expected = "it like \"ramp from start to south-west\" or \"bridge from town to farm\"";
            return Err(ParseError::new(text, "a link", expected));
        };
        let has_article = first > 1 && ["a", "an"].iter().any(|article| words[0].eq_ignore_ascii_case(article));
        Ok(Link {
            name: Some(name.trim().to_owned()).filter(|name| !name.is_empty()),
            kind: one_of(&words[usize::from(has_article)..first].join(" "), "a kind of link", &KINDS)?,
            from: words[first + 1..second].join(" "),
            to: words[second + 1..].join(" "),
        })
    }
}
