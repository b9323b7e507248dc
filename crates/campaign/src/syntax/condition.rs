//! The grammar of conditions.
//!
//! ```text
//! condition = all ("or" all)*
//! all       = operand ("and" operand)*
//! operand   = "not" operand | "(" condition ")" | comparison | clause
//! ```
//!
//! Lists and places use `and` too, as in `destroy spire and hatchery`. So a clause ends at `and` or `or` only if it is
//! complete and another one follows.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, space0};
use nom::combinator::{eof, opt, rest};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::sum::{Comparison, comparison_by_sign, comparison_in_words};
use super::{MISMATCH, Parsed, Words, ending_in, keyword, spelling, up_to};
use crate::diagnostic::Fault;
use crate::phrase::Time;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition<'a> {
    Any(Vec<Condition<'a>>),
    All(Vec<Condition<'a>>),
    Not(Box<Condition<'a>>),
    Clause(Clause<'a>),
    /// Words that are no form of clause.
    Unknown(Words<'a>),
    Faulty(Fault),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clause<'a> {
    Start,
    Won,
    Compare(Comparison<'a>),
    Every(Words<'a>),
    Destroy(Words<'a>),
    Dies(Words<'a>),
    Fewer(Words<'a>),
    Reach { units: Option<Words<'a>>, place: Words<'a> },
    Hold { place: Words<'a>, time: Words<'a> },
    Find(Words<'a>),
    Rescue(Words<'a>),
    Have(Words<'a>),
    Gather(Words<'a>),
    Visit(Vec<Words<'a>>),
    Timer(Words<'a>),
    After(Words<'a>),
    Before(Words<'a>),
    Goal(Words<'a>),
    Phase(Words<'a>),
    Switch(Words<'a>),
}

const DEATHS: &[&str] = &[
    "dies",
    "die",
    "is dead",
    "are dead",
    "dead",
    "is destroyed",
    "are destroyed",
    "destroyed",
    "is killed",
    "are killed",
    "killed",
    "is lost",
    "are lost",
    "lost",
    "falls",
];

pub(crate) fn condition(phrase: Words<'_>) -> Condition<'_> {
    let grammar = Grammar { phrase };
    match grammar.any(phrase.text.trim_end_matches('.')) {
        Ok(("", condition)) => condition,
        Ok((left_over, _)) if left_over.starts_with(')') => {
            Condition::Faulty(phrase.part(left_over).fault("this bracket closes none").help("add `(` before it"))
        }
        Ok((left_over, _)) => {
            let fault = phrase.part(left_over).fault("these words are not joined to the brackets before them");
            Condition::Faulty(fault.help("put `and` or `or` between two conditions"))
        }
        Err(_) => Condition::Unknown(phrase),
    }
}

/// The parsers, with the phrase that spans are counted in.
#[derive(Clone, Copy)]
struct Grammar<'a> {
    phrase: Words<'a>,
}

impl<'a> Grammar<'a> {
    fn any(self, input: &'a str) -> Parsed<'a, Condition<'a>> {
        let (input, alternatives) = separated_list1(joint(&["or"]), |input| self.all(input)).parse(input)?;
        Ok((input, one_or(alternatives, Condition::Any)))
    }

    fn all(self, input: &'a str) -> Parsed<'a, Condition<'a>> {
        let (input, operands) = separated_list1(joint(&["and"]), |input| self.operand(input)).parse(input)?;
        Ok((input, one_or(operands, Condition::All)))
    }

    fn operand(self, input: &'a str) -> Parsed<'a, Condition<'a>> {
        let negation = preceded(joint(&["not"]), |input| self.operand(input)).map(Box::new).map(Condition::Not);
        terminated(alt((negation, |input| self.bracketed(input), |input| self.simple(input))), space0).parse(input)
    }

    fn bracketed(self, input: &'a str) -> Parsed<'a, Condition<'a>> {
        let (following, inner) = preceded((char('('), space0), |input| self.any(input)).parse(input)?;
        let (following, closing) = opt(char(')')).parse(following)?;
        if closing.is_none() {
            let fault = self.phrase.part(input).fault("this bracket is never closed").help("add `)`");
            return Ok((&following[following.len()..], Condition::Faulty(fault)));
        }
        Ok((following, inner))
    }

    fn simple(self, input: &'a str) -> Parsed<'a, Condition<'a>> {
        let (text, following) = input.split_at(self.clause_length(input));
        let text = text.trim();
        let condition = self.clause(text).or_else(|| self.lone(text));
        Ok((following, condition.unwrap_or(Condition::Unknown(self.phrase.part(text)))))
    }

    /// How many bytes of `input` belong to its first clause.
    fn clause_length(self, input: &'a str) -> usize {
        let (joints, end) = joints_of(input);
        for (index, joint) in joints.iter().enumerate() {
            let before = input[..joint.start].trim();
            let is_complete = self.clause(before).or_else(|| self.lone(before)).is_some();
            if is_complete && self.begins_operand(&input[..end], joint, &joints[index + 1..]) {
                return joint.start;
            }
        }
        end
    }

    fn begins_operand(self, input: &'a str, joint: &Joint, later: &[Joint]) -> bool {
        let following = input[joint.end..].trim_start();
        if following.starts_with('(') || self::joint(&["not"])(following).is_ok() {
            return true;
        }
        let is_clause = |end: usize| self.clause(input[joint.end..end].trim()).is_some();
        for next in later {
            if is_clause(next.start) {
                return true;
            }
            // After `or`, the clause may begin with a list: `reach gate or marine and medic die`.
            if next.is_or || !joint.is_or {
                return false;
            }
        }
        is_clause(input.len())
    }

    /// `start`, or a time. Neither begins a clause after `and`, since `farthest from enemy and start` is a place.
    fn lone(self, text: &'a str) -> Option<Condition<'a>> {
        if (spelling(&["start"]), eof).parse(text).is_ok() {
            return Some(Condition::Clause(Clause::Start));
        }
        Time::parse(text).is_ok().then(|| Condition::Clause(Clause::After(self.phrase.part(text))))
    }

    fn clause(self, text: &'a str) -> Option<Condition<'a>> {
        let words = move |part| self.phrase.part(part);
        if let Some(comparison) = comparison_by_sign(words(text)) {
            return Some(Condition::Clause(Clause::Compare(comparison)));
        }
        let after = |openings: &'static [&'static str]| preceded(keyword(openings), rest).map(words);
        let arrival = (up_to(&["reaches", "reach", "enters", "arrives at"]), rest);
        let clause = alt((
            after(&["destroy", "kill", "defeat", "eliminate"]).map(Clause::Destroy),
            after(&["lose"]).map(Clause::Dies),
            after(&["fewer than", "less than"]).map(Clause::Fewer),
            after(&["reach", "enter"]).map(|place| Clause::Reach { units: None, place }),
            after(&["find"]).map(Clause::Find),
            after(&["rescue", "free"]).map(Clause::Rescue),
            after(&["have", "build", "train"]).map(Clause::Have),
            after(&["gather", "collect", "mine"]).map(Clause::Gather),
            after(&["visit"]).map(|places| Clause::Visit(places.split(&["then"]))),
            after(&["survive for", "survive", "timer", "time limit"]).map(Clause::Timer),
            after(&["after", "at"]).map(Clause::After),
            after(&["before", "within"]).map(Clause::Before),
            after(&["goal"]).map(Clause::Goal),
            after(&["phase"]).map(Clause::Phase),
            after(&["switch"]).map(Clause::Switch),
            (spelling(&["won", "mission won"]), eof).map(|_| Clause::Won),
            ending_in(DEATHS).map(words).map(Clause::Dies),
            arrival.map(|(units, place)| Clause::Reach { units: Some(words(units)), place: words(place) }),
            // This comes late, since `every marine dies` is about units.
            after(&["every"]).map_opt(|time| Time::parse(&time).is_ok().then_some(Clause::Every(time))),
            rest.map_opt(|text| comparison_in_words(words(text)).map(Clause::Compare)),
        ));
        let mut any_form = alt((after(&["hold"]).map(hold), clause.map(Condition::Clause)));
        any_form.parse(text).ok().map(|(_, condition)| condition)
    }
}

fn hold(words: Words<'_>) -> Condition<'_> {
    match up_to(&["for"]).parse(words.text) {
        Ok((time, place)) => Condition::Clause(Clause::Hold { place: words.part(place), time: words.part(time) }),
        Err(_) => {
            Condition::Faulty(words.fault("`hold` needs a place and a time").help("write it like \"hold ford for 2m\""))
        }
    }
}

fn one_or<'a>(mut conditions: Vec<Condition<'a>>, group: fn(Vec<Condition<'a>>) -> Condition<'a>) -> Condition<'a> {
    if conditions.len() == 1 { conditions.remove(0) } else { group(conditions) }
}

/// `and`, `or` or `not`, before a space or a bracket.
fn joint<'a>(spellings: &'static [&'static str]) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| {
        let (following, _) = spelling(spellings)(input)?;
        if !following.starts_with([' ', '(']) {
            return Err(MISMATCH);
        }
        Ok((following.trim_start(), ()))
    }
}

/// An `and` or an `or`, by its bytes.
struct Joint {
    start: usize,
    end: usize,
    is_or: bool,
}

/// The joints that stand outside any brackets, and where the brackets around `input` close, or else its end.
fn joints_of(input: &str) -> (Vec<Joint>, usize) {
    let mut joints: Vec<Joint> = Vec::new();
    let mut depth = 0;
    for (at, letter) in input.char_indices() {
        match letter {
            '(' => depth += 1,
            ')' if depth == 0 => return (joints, at),
            ')' => depth -= 1,
            ' ' if depth == 0 => {
                let start = at + 1;
                if joint(&["or"])(&input[start..]).is_ok() {
                    joints.push(Joint { start, end: start + "or".len(), is_or: true });
                } else if joint(&["and"])(&input[start..]).is_ok() {
                    joints.push(Joint { start, end: start + "and".len(), is_or: false });
                }
            }
            _ => {}
        }
    }
    (joints, input.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tree in few letters.
    fn outline(condition: &Condition<'_>) -> String {
        let each = |parts: &[Condition<'_>]| parts.iter().map(outline).collect::<Vec<_>>();
        match condition {
            Condition::Any(parts) => format!("({})", each(parts).join(" | ")),
            Condition::All(parts) => format!("({})", each(parts).join(" & ")),
            Condition::Not(inner) => format!("!{}", outline(inner)),
            Condition::Clause(Clause::Compare(it)) => format!("{} {:?} {}", it.left.len(), it.relation, it.right.len()),
            Condition::Clause(Clause::Destroy(words)) => format!("destroy[{}]@{}", words.text, words.start),
            Condition::Clause(Clause::Dies(words)) => format!("dies[{}]", words.text),
            Condition::Clause(Clause::Reach { place, .. }) => format!("reach[{}]", place.text),
            Condition::Clause(_) => "clause".to_owned(),
            Condition::Unknown(words) => format!("unknown[{}]", words.text),
            Condition::Faulty(fault) => fault.message.clone(),
        }
    }

    #[test]
    fn a_joint_ends_a_clause_only_before_another() {
        for (phrase, tree) in [
            ("destroy spire and hive and reach gate", "(destroy[spire and hive]@8 & reach[gate])"),
            ("reach farthest from enemy and start", "reach[farthest from enemy and start]"),
            ("reach a or marine and medic are dead.", "(reach[a] | dies[marine and medic])"),
            ("(reach a or reach b) and after 1m", "((reach[a] | reach[b]) & clause)"),
            ("start and(Kill Jim Raynor (Marine))", "(clause & destroy[Jim Raynor (Marine)]@15)"),
            ("not reach a and not(x+y >= 2 or the score is 3)", "(!reach[a] & !(2 AtLeast 1 | 1 Equal 1))"),
            ("boss-stage < lost - 1", "1 Less 2"),
            ("(be good) or reach a", "(unknown[be good] | reach[a])"),
            ("(reach a or reach b", "this bracket is never closed"),
            ("reach a) or reach b", "this bracket closes none"),
        ] {
            assert_eq!(outline(&condition(Words::whole(phrase))), tree, "{phrase}");
        }
    }
}
