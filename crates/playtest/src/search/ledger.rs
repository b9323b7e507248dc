//! What is known about each goal so far, and how a game that reaches one is confirmed.

use std::collections::BTreeMap;

use serde_json::Value;
use star_edit_chk::Player;

use super::budget::Budget;
use super::goal::Goal;
use super::miss::Miss;
use super::playthrough::Playthrough;
use super::threats::Threats;
use super::{Cause, Ending, Milestone, Verdict};
use crate::options::{FRAMES_PER_SECOND, MAX_SECONDS, seconds};
use crate::script::{self, Script};
use crate::words::Lines;
use crate::{Game, Options, Outcome, Simulator, Start, TimedEvent, play};

/// A script asserts its ending by the next multiple of this many frames.
const ROUND_DEADLINE: u32 = 10 * FRAMES_PER_SECOND;

/// The answer for a goal, as far as endings and milestones have it in common.
struct Answer {
    verdict: Verdict,
    seconds: Option<f64>,
    why_not: Option<(Cause, String)>,
    /// The game that the events belong to.
    setup: Option<Options>,
    events: Vec<TimedEvent>,
    /// The outcome that a script asserts, and by which frame.
    assertion: Option<(Outcome, u32)>,
    starts: Vec<Start>,
}

impl Answer {
    fn unsolved(verdict: Verdict, cause: Cause, reason: String) -> Answer {
        let why_not = Some((cause, reason));
        Answer { verdict, seconds: None, why_not, setup: None, events: Vec::new(), assertion: None, starts: Vec::new() }
    }

    fn found(game: &Game<'_>, frame: u32, setup: &Options, events: &[TimedEvent]) -> Answer {
        let mut answer = Answer {
            verdict: Verdict::Reached,
            seconds: Some(seconds(frame)),
            why_not: None,
            setup: Some(setup.clone()),
            events: events.iter().copied().filter(|event| event.frame <= frame).collect(),
            assertion: None,
            starts: Vec::new(),
        };
        if game.met_memory() {
            let reason = "This script reaches it here, but EUD triggers ran on the way, which are not simulated.";
            answer.verdict = Verdict::Unknown;
            answer.why_not = Some((Cause::Eud, reason.to_owned()));
        }
        answer
    }
}

pub(super) struct Entry {
    pub(super) goal: Goal,
    answer: Option<Answer>,
    /// The nearest miss, and the game in which it happened.
    miss: Option<(Miss, Options)>,
    /// For each choice of humans, what has ended attempts the wrong way.
    pub(super) threats: BTreeMap<Vec<Player>, Threats>,
}

impl Entry {
    pub(super) fn new(goal: Goal, why_unreachable: Option<String>) -> Entry {
        let answer = why_unreachable.map(|reason| Answer::unsolved(Verdict::Unreachable, Cause::Impossible, reason));
        Entry { goal, answer, miss: None, threats: BTreeMap::new() }
    }

    pub(super) fn is_open(&self) -> bool {
        self.answer.is_none()
    }

    pub(super) fn is_victory(&self) -> bool {
        self.goal.outcome() == Some(Outcome::Victory)
    }

    /// Whether some script leads to it, be it past EUD triggers.
    pub(super) fn has_a_script(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.seconds.is_some())
    }

    pub(super) fn note_miss(&mut self, miss: Miss, setup: &Options) {
        if self.miss.as_ref().is_none_or(|(best, _)| miss.is_nearer_than(best)) {
            self.miss = Some((miss, setup.clone()));
        }
    }

    fn take_answer(&mut self, lines: &Lines<'_>) -> Answer {
        match (self.answer.take(), self.miss.take()) {
            (Some(answer), _) => answer,
            (None, Some((miss, setup))) => {
                let unsolved = Answer::unsolved(Verdict::Unknown, miss.cause(), miss.describe(lines));
                Answer { setup: Some(setup), events: miss.events, ..unsolved }
            }
            (None, None) => Answer::unsolved(
                Verdict::Unknown,
                Cause::NotTried,
                "The budget ran out before it was tried.".to_owned(),
            ),
        }
    }
}

/// Credits every open goal that a game has reached, whichever it was played for.
pub(super) fn credit(entries: &mut [Entry], play: &Playthrough<'_>, setup: &Options, budget: &mut Budget<'_>) {
    let game = &play.game;
    let is_news = |entry: &Entry, game: &Game<'_>| entry.is_open() && entry.goal.is_reached(game);
    budget.spend(entries.len() as u64);
    for entry in entries.iter_mut().filter(|entry| entry.goal.outcome().is_none() && is_news(entry, game)) {
        let began = game.first_fired(entry.goal.trigger).unwrap_or(0);
        entry.answer = Some(Answer::found(game, began, setup, &play.events));
    }
    if !entries.iter().any(|entry| is_news(entry, game)) {
        return;
    }

    let simulator = game.simulator();
    let decided = game.decisions()[game.first_human().index()].frame;
    let deadline = (decided + 1).next_multiple_of(ROUND_DEADLINE).min(MAX_SECONDS * FRAMES_PER_SECOND);
    let assertion = Some((game.result(game.first_human()), deadline));
    let steps = script::steps(simulator.scenario, setup, &play.events, assertion);
    let Ok(script) = Script::from_json(&Value::Array(steps), simulator.scenario) else { return };
    let Ok(replay) = play::run(simulator, &script, &Options::default(), &mut |_| budget.report()) else { return };
    if replay.happenings.len() < play.events.len() || replay.happenings.iter().any(|event| event.result.is_err()) {
        return;
    }
    for entry in entries.iter_mut().filter(|entry| entry.goal.outcome().is_some() && is_news(entry, &replay.game)) {
        let found = Answer::found(&replay.game, decided, setup, &play.events);
        entry.answer = Some(Answer { assertion, starts: replay.game.starts(), ..found });
    }
}

/// The endings and the milestones, each in their order.
pub(super) fn conclude(entries: Vec<Entry>, simulator: &Simulator<'_>) -> (Vec<Ending>, Vec<Milestone>) {
    let scenario = simulator.scenario;
    let lines = Lines::new(scenario);
    let mut endings = Vec::new();
    let mut milestones = Vec::new();
    for mut entry in entries {
        let Answer { verdict, seconds: when, why_not, setup, events, assertion, starts } = entry.take_answer(&lines);
        let (cause, reason) = why_not.unzip();
        let trigger = entry.goal.trigger;
        let Some(kind) = entry.goal.outcome() else {
            milestones.push(Milestone { trigger, verdict, seconds: when, reason, cause, events });
            continue;
        };
        let mut script = Vec::new();
        let mut steps = Vec::new();
        if let Some(setup) = setup {
            script = script::steps(scenario, &setup, &events, assertion);
            for timed in &events {
                steps.push(format!(
                    "{} s: {}",
                    seconds(timed.frame),
                    timed.event.describe(scenario, setup.humans[0], &|_| None)
                ));
            }
        }
        endings.push(Ending { kind, trigger, verdict, seconds: when, reason, script, steps, cause, events, starts });
    }
    (endings, milestones)
}
