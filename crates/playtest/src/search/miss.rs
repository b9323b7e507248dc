//! How near an attempt came.

use std::cmp::Reverse;

use super::goal::Goal;
use super::plan::Trail;
use super::playthrough::Playthrough;
use super::result::{Cause, Unmet};
use crate::events::{Refusal, TimedEvent};
use crate::game::conditions::Demand;
use crate::options::seconds;
use crate::program::{Test, flag};
use crate::report::why_not::unmet;
use crate::words::Lines;
use crate::writers::Need;
use crate::{Game, Outcome};

/// Nearer is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// The goal's own false conditions.
    unmet: usize,
    plan_cost: u64,
    /// How long a game lasted that ended otherwise.
    lasted: Reverse<u32>,
}

/// A false condition of a trigger.
#[derive(Clone, Copy, Debug)]
struct FalseTest {
    trigger: usize,
    test: Test,
    demand: Demand,
}

#[derive(Clone, Debug)]
enum Shortfall {
    /// From the goal down to where the trail ends, and why no event helps there.
    Conditions(Vec<FalseTest>, Option<Refusal>),
    /// Any other cause, with its words.
    Other(Cause, String),
}

#[derive(Clone, Debug)]
pub(super) struct Miss {
    distance: Distance,
    frame: u32,
    shortfall: Shortfall,
    pub(super) events: Vec<TimedEvent>,
}

fn false_tests(game: &Game<'_>, copy: usize) -> Vec<FalseTest> {
    let instance = game.copies()[copy];
    if instance.is(flag::RUNNING | flag::SPENT) {
        return Vec::new();
    }
    let trigger = instance.trigger as usize;
    let tests = game.rule(copy).tests.iter();
    let asked = tests.map(|test| FalseTest { trigger, test: *test, demand: game.demand(test, instance.player) });
    asked.filter(|asked| !asked.demand.is_met()).collect()
}

/// The goal's copy with the fewest false conditions, after their number.
fn nearest_copy(game: &Game<'_>, goal: &Goal) -> Option<(usize, usize)> {
    goal.copies(game).map(|copy| (false_tests(game, copy).len(), copy)).min()
}

fn distance(game: &Game<'_>, goal: &Goal, plan_cost: Option<u64>) -> Distance {
    let unmet = nearest_copy(game, goal).map_or(usize::MAX, |(unmet, _)| unmet);
    Distance { unmet, plan_cost: plan_cost.unwrap_or(u64::MAX), lasted: Reverse(0) }
}

fn held_up(game: &Game<'_>, copy: usize) -> Shortfall {
    let instance = game.copies()[copy];
    let action = game.rule(copy).steps.get(usize::from(instance.position)).map_or(0, |step| step.slot.into());
    Shortfall::Other(Cause::Waiting { action }, game.hold_up(copy, &Lines::new(game.simulator().scenario)))
}

impl Miss {
    pub(super) fn would_be_nearer(best: Option<&Miss>, game: &Game<'_>, goal: &Goal, plan_cost: Option<u64>) -> bool {
        best.is_none_or(|best| distance(game, goal, plan_cost) < best.distance)
    }

    pub(super) fn is_nearer_than(&self, other: &Miss) -> bool {
        self.distance < other.distance
    }

    /// The nearer of this miss and an earlier one of the same game. Where a plan has been followed to a dead end, what
    /// stands in the way there says more than how hopeful things looked before.
    pub(super) fn or_earlier(self, earlier: Option<Miss>) -> Miss {
        let Some(earlier) = earlier else { return self };
        if self.is_nearer_than(&earlier) {
            self
        } else if self.has_a_refusal() && !earlier.has_a_refusal() && self.distance.unmet <= earlier.distance.unmet {
            Miss { distance: earlier.distance, ..self }
        } else {
            earlier
        }
    }

    pub(super) fn has_a_refusal(&self) -> bool {
        matches!(self.shortfall, Shortfall::Conditions(_, Some(_)))
    }

    pub(super) fn of_running_game(play: &Playthrough<'_>, goal: &Goal, plan_cost: Option<u64>, trail: &Trail) -> Miss {
        let game = &play.game;
        let copy = nearest_copy(game, goal).map(|(_, copy)| copy);
        let mut tests = Vec::new();
        let mut refusal = None;
        for (index, &(copy, need)) in trail.links.iter().enumerate() {
            // What an action requires is no condition, and so cannot be named.
            let is_meant = |found: &FalseTest| Need::of(&found.demand, game) == need;
            let Some(found) = false_tests(game, copy).into_iter().find(is_meant) else { break };
            tests.push(found);
            if index + 1 == trail.links.len() {
                refusal = trail.refusal;
            }
        }
        if tests.first().is_none_or(|first| first.trigger != goal.trigger) {
            let own = copy.and_then(|copy| false_tests(game, copy).into_iter().next());
            tests.splice(0..0, own);
        }
        let shortfall = match copy {
            Some(copy) if game.copies()[copy].is(flag::RUNNING) => held_up(game, copy),
            _ if tests.is_empty() => Shortfall::Other(
                Cause::NeverAsked,
                "its conditions held, but not at a moment when it was asked".to_owned(),
            ),
            _ => Shortfall::Conditions(tests, refusal),
        };
        Miss { distance: distance(game, goal, plan_cost), frame: game.frame(), shortfall, events: play.events.clone() }
    }

    /// A game that has ended otherwise.
    pub(super) fn of_ended_game(play: &Playthrough<'_>, goal: &Goal) -> Miss {
        let game = &play.game;
        let outcome = game.result(game.first_human());
        let frame = game.decisions()[game.first_human().index()].frame;
        let has_run = goal.has_run(game);
        let trigger = game.decided_by();
        let ended_first = Cause::EndedFirst { trigger, outcome, seconds: seconds(frame) };
        let (cause, words) = match trigger {
            _ if has_run && game.end_screen_frame().is_none() => {
                (Cause::NoEndScreen, game.withheld_result().unwrap_or_default())
            }
            _ if has_run && outcome == Outcome::Draw => {
                (Cause::DrawForAll, "it ran, but for every player at once, which the game counts as a draw".to_owned())
            }
            Some(trigger) if has_run => (
                Cause::Overruled { trigger, outcome },
                format!("it ran, but trigger {trigger} made it a {outcome} in the same cycle"),
            ),
            Some(trigger) => (ended_first, format!("trigger {trigger} ended the game first, in a {outcome}")),
            None => (ended_first, format!("the game ended first, in a {outcome}")),
        };
        let is_under_way = goal.copies(game).any(|copy| game.copies()[copy].is(flag::RUNNING));
        let distance = if has_run {
            Distance { unmet: 0, plan_cost: 0, lasted: Reverse(u32::MAX) }
        } else {
            // The defeated have lost their units, which makes conditions true that were not.
            let unmet = distance(game, goal, None).unmet.max(usize::from(!is_under_way));
            Distance { unmet, plan_cost: 0, lasted: Reverse(frame) }
        };
        Miss { distance, frame, shortfall: Shortfall::Other(cause, words), events: play.events.clone() }
    }

    /// An event that was planned has turned out to be impossible, which may be all that is known of the cause.
    pub(super) fn note_refusal(&mut self, refusal: Refusal) {
        if let Shortfall::Conditions(_, known @ None) = &mut self.shortfall {
            *known = Some(refusal);
        }
    }

    pub(super) fn cause(&self) -> Cause {
        match &self.shortfall {
            Shortfall::Other(cause, _) => cause.clone(),
            Shortfall::Conditions(tests, refusal) => {
                let typed = |found: &FalseTest| Unmet {
                    trigger: found.trigger,
                    condition: found.test.slot.into(),
                    actual: found.demand.value,
                };
                Cause::Unmet { conditions: tests.iter().map(typed).collect(), refusal: *refusal }
            }
        }
    }

    pub(super) fn describe(&self, lines: &Lines<'_>) -> String {
        let in_words = |found: &FalseTest| unmet(found.trigger, &found.test, found.demand, lines);
        let mut words = String::new();
        match &self.shortfall {
            Shortfall::Other(_, cause) => words += cause.trim_end_matches('.'),
            Shortfall::Conditions(tests, refusal) => {
                words.extend(tests.first().map(in_words));
                if let [_, .., root] = &tests[..] {
                    words += &format!(
                        "; further back, nothing was found for trigger {}, whose {}",
                        root.trigger,
                        in_words(root)
                    );
                }
                words.extend(refusal.map(|refusal| format!(" ({refusal})")));
            }
        }
        format!("The nearest miss was at {} s: {words}.", seconds(self.frame).round())
    }
}
