//! Conditions: what wins, loses, meets a goal or starts a scene.

use super::{Names, Stock, Time, Who, after, around, before, in_words, same, split};
use crate::diagnostic::{Fault, brief};
use crate::plan::PlaceId;
use crate::source::Span;

/// Whose units are meant when a phrase does not say and both camps have some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaning {
    Friendly,
    Hostile,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Start,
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
    Goal(String),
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
    ("goal NAME", "The optional goal with that `name` is met."),
    ("phase N", "That phase has begun."),
    ("switch NAME", "A stage direction or one of your triggers has set that switch."),
    ("start", "The mission or phase has begun."),
];

#[derive(Clone, Copy)]
enum Form {
    Destroy,
    Dies,
    Fewer,
    Reach,
    Hold,
    Find,
    Rescue,
    Have,
    Gather,
    Visit,
    Timer,
    After,
    Before,
    Goal,
    Phase,
    Switch,
    Start,
}

const OPENINGS: &[(&str, Form)] = &[
    ("destroy|kill|defeat|eliminate", Form::Destroy),
    ("lose", Form::Dies),
    ("fewer than|less than", Form::Fewer),
    ("reach|enter", Form::Reach),
    ("hold", Form::Hold),
    ("find", Form::Find),
    ("rescue|free", Form::Rescue),
    ("have|build|train", Form::Have),
    ("gather|collect|mine", Form::Gather),
    ("visit", Form::Visit),
    ("survive for|survive|timer|time limit", Form::Timer),
    ("after|at", Form::After),
    ("before|within", Form::Before),
    ("goal", Form::Goal),
    ("phase", Form::Phase),
    ("switch", Form::Switch),
];

const DEATHS: &str = "dies|die|is dead|are dead|dead|is destroyed|are destroyed|destroyed|is killed|are killed|killed|\
                      is lost|are lost|lost|falls";

/// The form of a clause, its subject if it has one, and its object.
fn form_of(clause: &str) -> Option<(Form, &str, &str)> {
    let opening = OPENINGS.iter().find_map(|&(words, form)| Some((form, "", after(clause, words)?)));
    opening
        .or_else(|| Some((Form::Dies, "", before(clause, DEATHS)?)))
        .or_else(|| around(clause, "reaches|reach|enters|arrives at").map(|(who, place)| (Form::Reach, who, place)))
}

/// Splits at `joint` only between whole clauses, since lists and places use the same words.
fn clauses(text: &str, joint: &str) -> Vec<String> {
    let mut clauses: Vec<String> = Vec::new();
    for piece in split(text, joint) {
        match clauses.last_mut() {
            Some(last) if form_of(last).is_none() || form_of(piece).is_none() => *last += &format!(" {joint} {piece}"),
            _ => clauses.push(piece.to_owned()),
        }
    }
    clauses
}

impl Names {
    pub(crate) fn test(&mut self, text: &str, span: Span) -> Result<Test, Fault> {
        let mut alternatives = Vec::new();
        for alternative in clauses(text.trim_end_matches('.'), "or") {
            let all = clauses(&alternative, "and").into_iter().map(|clause| self.clause(&clause, span));
            alternatives.push(Test::one_or(all.collect::<Result<_, _>>()?, Test::All));
        }
        Ok(Test::one_or(alternatives, Test::Any))
    }

    fn clause(&mut self, clause: &str, span: Span) -> Result<Test, Fault> {
        let bare = || match Time::parse(clause) {
            Ok(_) => Some((Form::After, "", clause)),
            Err(_) => same(clause, "start").then_some((Form::Start, "", "")),
        };
        let Some((form, subject, object)) = form_of(clause).or_else(bare) else {
            let forms = CONDITIONS.iter().map(|(form, _)| *form).collect::<Vec<_>>().join("; ");
            return Err(
                Fault::new(format!("`{}` is not a condition", brief(clause))).help(format!("write one of: {forms}"))
            );
        };
        Ok(match form {
            Form::Start => Test::Start,
            Form::Destroy => Test::Gone(self.whos(object)?, Leaning::Hostile),
            Form::Dies => Test::Gone(self.whos(object)?, Leaning::Friendly),
            Form::Fewer => Test::Fewer(self.who(object)?),
            Form::Reach if subject.is_empty() || same(subject, "player") => {
                Test::Reach(None, self.places.mention(object, span))
            }
            Form::Reach => {
                let (whos, place) = (self.whos(subject)?, self.places.mention(object, span));
                Test::one_or(whos.into_iter().map(|who| Test::Reach(Some(who), place)).collect(), Test::All)
            }
            Form::Hold => {
                let how = || Fault::new("`hold` needs a place and a time").help("write it like \"hold ford for 2m\"");
                let (place, length) = around(object, "for").ok_or_else(how)?;
                Test::Hold(self.places.mention(place, span), Time::parse(length)?)
            }
            Form::Find => Test::Find(self.who(object)?),
            Form::Rescue => Test::Rescue(self.whos(object)?),
            Form::Have => Test::Have(self.whos(object)?),
            Form::Gather => Test::Gather(Stock::parse(object)?),
            Form::Visit => {
                Test::Visit(split(object, "then").iter().map(|place| self.places.mention(place, span)).collect())
            }
            Form::Timer => Test::Timer(Time::parse(object)?),
            Form::After => Test::After(Time::parse(object)?),
            Form::Before => Test::Before(Time::parse(object)?),
            Form::Goal => Test::Goal(object.to_owned()),
            Form::Switch => Test::Switch(object.to_owned()),
            Form::Phase => match object.parse::<usize>() {
                Ok(number @ 1..) => Test::Phase(number - 1),
                _ => return Err(Fault::new(format!("`{object}` is not the number of a phase")).help("the first is 1")),
            },
        })
    }

    /// The test as an order to the player, without a full stop.
    pub(crate) fn as_goal(&self, test: &Test) -> String {
        let all = |whos: &[Who]| in_words(whos.iter().map(|who| self.describe(who)));
        let each = |tests: &[Test], joint| tests.iter().map(|test| self.as_goal(test)).collect::<Vec<_>>().join(joint);
        let place = |place: PlaceId| self.places[place].in_words();
        match test {
            Test::Gone(whos, _) | Test::Perished(whos) => format!("destroy {}", all(whos)),
            Test::Fewer(who) => format!("leave fewer than {}", self.describe(who)),
            Test::Reach(None, to) => format!("reach {}", place(*to)),
            Test::Reach(Some(who), to) => format!("bring {} to {}", self.describe(who), place(*to)),
            Test::Hold(at, time) => format!("hold {} for {time}", place(*at)),
            Test::Find(who) => format!("find {}", self.describe(who)),
            // Those who die first are not waited for, so a number would promise too much.
            Test::Rescue(whos) if whos.iter().any(|who| who.member.is_none()) => "rescue the captives".to_owned(),
            Test::Rescue(whos) => format!("rescue {}", all(whos)),
            Test::Have(whos) => format!("have {}", all(whos)),
            Test::Gather(stock) => format!("have {stock} in stock"),
            Test::Visit(places) => format!("visit the {} marked places in the right order", places.len()),
            Test::Timer(_) => "survive until the timer runs out".to_owned(),
            Test::After(time) => format!("hold out for {time}"),
            Test::Before(time) => format!("take less than {time}"),
            Test::All(tests) => each(tests, ", and "),
            Test::Any(tests) => each(tests, ", or "),
            Test::Start | Test::WrongStep { .. } | Test::Goal(_) | Test::Phase(_) | Test::Switch(_) => {
                "complete the task".to_owned()
            }
        }
    }

    /// What the player must see to so that the test does not come true, without a full stop.
    pub(crate) fn as_warning(&self, test: &Test) -> String {
        match test {
            Test::Gone(whos, _) | Test::Perished(whos) => match whos.as_slice() {
                [who @ Who { count: Some(2..), .. }] => format!("do not lose {}", self.describe(who)),
                [who] if who.member.is_some() || who.unit.is_class() => format!("{} must survive", self.describe(who)),
                _ => format!(
                    "at least one {} must survive",
                    whos.iter().map(|who| self.cast.name_of(who.unit)).collect::<Vec<_>>().join(" or ")
                ),
            },
            Test::Fewer(who) => format!("{} must survive", self.describe(who)),
            Test::Reach(None, at) => format!("stay away from {}", self.places[*at].in_words()),
            Test::Reach(Some(who), at) => {
                format!("keep {} away from {}", self.describe(who), self.places[*at].in_words())
            }
            Test::Timer(_) => "finish before the timer runs out".to_owned(),
            Test::After(time) => format!("finish within {time}"),
            Test::WrongStep { .. } => "take no wrong step".to_owned(),
            Test::Any(tests) => in_words(tests.iter().map(|test| self.as_warning(test))),
            Test::All(tests) if !tests.is_empty() => self.as_warning(&tests[0]),
            other => format!("do not {}", self.as_goal(other)),
        }
    }
}

impl Test {
    pub(crate) fn one_or(mut tests: Vec<Self>, group: fn(Vec<Self>) -> Self) -> Self {
        if tests.len() == 1 { tests.remove(0) } else { group(tests) }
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
            leaf => vec![leaf],
        }
    }

    /// Scales its times, for a difficulty level.
    pub(crate) fn scale_times(&mut self, percent: u32) {
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter_mut().for_each(|test| test.scale_times(percent)),
            Self::Timer(time) | Self::After(time) => *time = time.scaled(percent, 100),
            _ => {}
        }
    }
}
