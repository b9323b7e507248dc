//! Conditions: what wins, loses, meets a goal or starts a scene.

use super::{Comparison, Names, Stock, Time, Who, same};
use crate::diagnostic::{Fault, brief};
use crate::plan::PlaceId;
use crate::source::Span;
use crate::syntax::{self, Clause, Condition, Words};

/// Whose units are meant when a phrase does not say and both camps have some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaning {
    Friendly,
    Hostile,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Start,
    /// The last phase has been won.
    Won,
    Gone(Vec<Who>, Leaning),
    Fewer(Who),
    Reach(Option<Who>, PlaceId),
    Hold(PlaceId, Time),
    Find(Who),
    Rescue(Vec<Who>),
    /// None of these captives is left, in captivity or freed.
    Perished(Vec<Who>),
    Have(Vec<Who>),
    Gather(Stock),
    Visit(Vec<PlaceId>),
    /// A place of the sequence is entered out of turn, or one of these decoys is.
    WrongStep {
        sequence: Vec<PlaceId>,
        decoys: Vec<PlaceId>,
    },
    Timer(Time),
    After(Time),
    Before(Time),
    /// The time of a goal's `before` is up.
    Late(Time),
    Every(Time),
    /// Something is bought at the shop with this index.
    Bought(usize),
    Compare(Comparison),
    Not(Box<Test>),
    /// By its index among the optional goals.
    Goal(usize),
    Phase(usize),
    Switch(String),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// Each form of condition with its meaning, for messages and the manual.
pub(crate) const CONDITIONS: &[(&str, &str)] = &[
    ("destroy UNITS", "None of them is left. With a number, the player has killed that many."),
    ("UNITS dies", "None of the friendly ones is left. With a number, that many have died."),
    ("fewer than N UNIT", "Fewer than that are left."),
    ("reach PLACE", "Any unit of the player is there."),
    ("UNIT reaches PLACE", "That unit is there; with a number, that many at once."),
    ("hold PLACE for TIME", "The player has had a unit there for so long in all."),
    ("find UNIT", "The player has a unit near the spot where it was placed."),
    ("rescue UNITS", "Every living captive, and at least one, has joined the player."),
    ("have UNITS", "The player owns so many, finished."),
    ("gather RESOURCES", "The player has so much in stock."),
    ("visit PLACE then PLACE", "The player has been at each, in this order."),
    ("survive TIME", "A countdown on the screen runs out. `timer TIME` is the same."),
    ("after TIME", "So long has passed since the mission or phase began. Nothing is shown."),
    ("before TIME", "So long has not yet passed."),
    ("every TIME", "True for a moment whenever so long has passed again. A scene with it repeats."),
    ("goal NAME", "The optional goal with that `name` is met."),
    ("phase N", "That phase has begun."),
    ("switch NAME", "A stage direction or one of your triggers has set that switch."),
    ("start", "The mission or phase has begun."),
    ("won", "In an `ending`: the mission's own goal is met."),
    ("SUM >= SUM", "Or `>`, `<`, `<=`, `==`, `!=`. A sum is variables and numbers with `+` and `-` between them."),
];

impl Names {
    pub(crate) fn test(&mut self, phrase: &str, span: Span) -> Result<Test, Fault> {
        self.condition(syntax::condition(Words::whole(phrase)), span)
    }

    pub(super) fn condition(&mut self, condition: Condition<'_>, span: Span) -> Result<Test, Fault> {
        match condition {
            Condition::Any(parts) => {
                Fault::gather(parts.into_iter().map(|part| self.condition(part, span))).map(Test::Any)
            }
            Condition::All(parts) => {
                Fault::gather(parts.into_iter().map(|part| self.condition(part, span))).map(Test::All)
            }
            Condition::Not(inner) => Ok(self.condition(*inner, span)?.negated()),
            Condition::Clause(clause) => self.clause(clause, span),
            Condition::Unknown(words) => words.read(|text| refuse_hit_points(text).and(Err(not_a_condition(text)))),
            Condition::Faulty(fault) => Err(fault),
        }
    }

    fn clause(&mut self, clause: Clause<'_>, span: Span) -> Result<Test, Fault> {
        Ok(match clause {
            Clause::Start => Test::Start,
            Clause::Won => Test::Won,
            Clause::Compare(comparison) => Test::Compare(self.comparison(&comparison).map_err(|fault| {
                // A lone word, such as `energy`, is more likely a variable that has not been declared.
                let mut terms =
                    comparison.left.iter().chain(&comparison.right).filter(|term| term.words.contains([' ', '.', '%']));
                terms.find_map(|term| term.words.read(refuse_hit_points).err()).unwrap_or(fault)
            })?),
            Clause::Every(time) => Test::Every(time.read(period)?),
            Clause::Destroy(units) => Test::Gone(self.list(units)?, Leaning::Hostile),
            Clause::Dies(units) => Test::Gone(self.list(units)?, Leaning::Friendly),
            Clause::Fewer(unit) => Test::Fewer(unit.read(|unit| self.who(unit))?),
            Clause::Reach { units: Some(units), place } if !same(&units, "player") => {
                let whos = self.list(units)?;
                let place = self.places.mention(&place, span);
                Test::one_or(whos.into_iter().map(|who| Test::Reach(Some(who), place)).collect(), Test::All)
            }
            Clause::Reach { place, .. } => Test::Reach(None, self.places.mention(&place, span)),
            Clause::Hold { place, time } => Test::Hold(self.places.mention(&place, span), time.read(Time::parse)?),
            Clause::Find(unit) => Test::Find(unit.read(|unit| self.who(unit))?),
            Clause::Rescue(units) => Test::Rescue(self.list(units)?),
            Clause::Have(units) => Test::Have(self.list(units)?),
            Clause::Gather(stock) => Test::Gather(stock.read(Stock::parse)?),
            Clause::Visit(places) => Test::Visit(places.iter().map(|place| self.places.mention(place, span)).collect()),
            Clause::Timer(time) => Test::Timer(time.read(Time::parse)?),
            Clause::After(time) => Test::After(time.read(Time::parse)?),
            Clause::Before(time) => Test::Before(time.read(Time::parse)?),
            Clause::Goal(name) => Test::Goal(name.read(|name| self.goal(name))?),
            Clause::Switch(name) => Test::Switch(name.text.to_owned()),
            Clause::Phase(number) => Test::Phase(number.read(phase)?),
        })
    }

    fn goal(&self, wanted: &str) -> Result<usize, Fault> {
        let found = self.goals.iter().position(|name| name.as_ref().is_some_and(|name| same(name, wanted)));
        found.ok_or_else(|| Fault::unknown("goal", wanted, self.goals.iter().flatten()))
    }
}

/// A shorter time could pass between two trigger cycles without the condition being false in one.
pub(crate) fn period(text: &str) -> Result<Time, Fault> {
    let time = Time::parse(text)?;
    if time.cycles() < 2 {
        return Err(Fault::new("nothing can repeat more often than every 2 seconds").about(text));
    }
    Ok(time)
}

fn phase(number: &str) -> Result<usize, Fault> {
    match number.parse::<usize>() {
        Ok(number @ 1..) => Ok(number - 1),
        _ => Err(Fault::new(format!("`{number}` is not the number of a phase")).help("the first is 1").about(number)),
    }
}

/// Fails for words that ask how hurt a unit is.
fn refuse_hit_points(text: &str) -> Result<(), Fault> {
    let signs =
        ["hp", "health", "hit", "hitpoints", "life", "shield", "shields", "energy", "wounded", "damaged", "hurt"];
    let is_sign = |word: &str| word.ends_with('%') || signs.iter().any(|sign| sign.eq_ignore_ascii_case(word));
    if !text.split([' ', '.', '_']).any(is_sign) {
        return Ok(());
    }
    let help =
        "make it a `boss` with several `stages`: the same character with fewer `hp`, twice, changes at half its life";
    Err(Fault::new("the game cannot test hit points, shields or energy").help(help).about(text))
}

fn not_a_condition(text: &str) -> Fault {
    let forms = CONDITIONS.iter().map(|(form, _)| *form).collect::<Vec<_>>().join("; ");
    Fault::new(format!("`{}` is not a condition", brief(text))).help(format!("write one of: {forms}")).about(text)
}

impl Test {
    pub(crate) fn one_or(mut tests: Vec<Self>, group: fn(Vec<Self>) -> Self) -> Self {
        if tests.len() == 1 { tests.remove(0) } else { group(tests) }
    }

    /// The opposite test, with `Not` only around simple ones.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            Self::All(tests) => Self::Any(tests.into_iter().map(Self::negated).collect()),
            Self::Any(tests) => Self::All(tests.into_iter().map(Self::negated).collect()),
            Self::Compare(it) => Self::Compare(Comparison { relation: it.relation.negated(), ..it }),
            simple => Self::Not(Box::new(simple)),
        }
    }

    /// Whether an author who writes `written` means this test. The loss of captives has no words of its own.
    pub(crate) fn is_worded_as(&self, written: &Self) -> bool {
        match (self, written) {
            (Self::Perished(captives), Self::Gone(whos, Leaning::Friendly)) => captives == whos,
            _ => self == written,
        }
    }

    /// The simple tests that this one is made of.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter().flat_map(Self::leaves).collect(),
            Self::Not(inner) => inner.leaves(),
            leaf => vec![leaf],
        }
    }

    /// Scales its times, for a difficulty level.
    pub(crate) fn scale_times(&mut self, percent: u32) {
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter_mut().for_each(|test| test.scale_times(percent)),
            Self::Not(inner) => inner.scale_times(percent),
            Self::Timer(time) | Self::After(time) => *time = time.scaled(percent, 100),
            _ => {}
        }
    }
}
