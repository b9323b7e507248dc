//! A mission's several victories, and the defeats that its goals imply.

use super::{Objective, Planner};
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{Step, Test, Time};
use crate::source::{Spanned, Text};
use crate::wording::Phrase;

/// A victory with its own debrief and next mission.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub test: Spanned<Test>,
    pub text: String,
    /// How it stands in the list of objectives, below the mandatory goal.
    pub listed: Option<String>,
    /// The same for one that does not win by itself, and is only chosen once the goal is met.
    pub hint: Option<String>,
    pub next: Option<Text>,
    pub debrief: Vec<Spanned<Step>>,
}

impl Ending {
    /// Whether it is chosen once the mission's own goal is met, instead of winning by itself.
    pub(crate) fn follows_win(&self) -> bool {
        self.test.leaves().contains(&&Test::Won)
    }
}

impl Planner<'_> {
    /// Comes after the phases. A mission that has none gets one, which only its endings win.
    pub(super) fn endings(&mut self, written: &[format::Ending]) {
        self.plan.has_own_goal = !self.plan.phases.is_empty();
        for keys in written {
            let test = keys.when.as_ref().map_or_else(|| keys.span.holding(Test::Won), |when| self.test(when));
            let debrief = self.steps(&keys.debrief);
            let next = keys.next.clone();
            let mut ending = Ending { test, text: String::new(), listed: None, hint: None, next, debrief };
            if ending.follows_win() && !self.plan.has_own_goal {
                let fault = Fault::new("this ending waits for the mission's goal, and the mission has none");
                let help = "give the ending a `when` without `won`, or give the mission a `win` or an `archetype`";
                self.notes.add(fault.help(help), ending.test.span);
            }
            let words = self.words();
            ending.text = match (&keys.text, self.plan.phases.last()) {
                (Some(text), _) => self.shown(text),
                (None, Some(last)) if ending.follows_win() => last.text.clone(),
                (None, _) => words.sentence(&words.goal(&ending.test)),
            };
            if ending.follows_win() && keys.text.is_some() {
                ending.hint = Some(words.phrase(Phrase::ListedOptional, &[("text", &ending.text)]));
            }
            let is_known = !ending.follows_win() && (keys.text.is_some() || !self.plan.has_own_goal);
            if self.plan.phases.is_empty() {
                let text = ending.text.clone();
                self.plan.phases.push(Objective { test: ending.test.clone(), text, scope: Some(0), secret: false });
            } else if is_known {
                ending.listed = Some(words.phrase(Phrase::ListedAlternative, &[("text", &ending.text)]));
            }
            self.plan.endings.push(ending);
        }
    }

    pub(super) fn refuse_stray_won(&mut self) {
        for (test, _) in self.plan.tests() {
            let is_endings = self.plan.endings.iter().any(|ending| ending.test.span == test.span);
            if !is_endings && test.leaves().contains(&&Test::Won) {
                let fault = Fault::new("only an `ending` can wait for `won`");
                self.notes.add(fault.help("put steps that follow the win into `debrief`"), test.span);
            }
        }
    }

    /// A goal that needs `before TIME` cannot be met later, so the mission is lost then, instead of going on for ever.
    pub(super) fn deadlines(&mut self) {
        for phase in 0..self.plan.phases.len() {
            let goal = &self.plan.phases[phase].test;
            let other_ways = self.plan.endings.iter().filter(|ending| !ending.follows_win());
            let limits = other_ways.map(|ending| deadline(&ending.test).filter(|_| phase == 0)).chain([deadline(goal)]);
            let Some(limit) = latest(limits) else { continue };
            let comes_first = |defeat: &Objective| match defeat.test.value {
                Test::After(time) | Test::Timer(time) => defeat.holds_in(phase) && time.ms <= limit.ms,
                _ => false,
            };
            if !self.plan.defeats.iter().any(comes_first) {
                let test = goal.span.holding(Test::Late(limit));
                let text = self.words().sentence(&self.words().warning(&test));
                self.plan.defeats.push(Objective { test, text, scope: Some(phase), secret: false });
            }
        }
    }
}

/// The time after which a test can no longer hold.
fn deadline(test: &Test) -> Option<Time> {
    match test {
        Test::Before(time) => Some(*time),
        Test::All(tests) => tests.iter().filter_map(deadline).min_by_key(|time| time.ms),
        Test::Any(tests) => latest(tests.iter().map(deadline)),
        _ => None,
    }
}

/// The latest of some deadlines, if all exist.
fn latest(deadlines: impl Iterator<Item = Option<Time>>) -> Option<Time> {
    deadlines.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|time| time.ms)
}
