//! How near an attempt came.

use std::cmp::Reverse;

use super::Goal;
use super::deeds::{Doer, Manner};
use crate::events::Abilities;
use crate::events::{Event, Refusal};
use crate::game::conditions::Demand;
use crate::options::seconds;
use crate::program::{Test, flag};
use crate::report::why_not::unmet;
use crate::words::Lines;
use crate::{Game, Outcome};

/// Nearer is less: the false conditions of the ending, then the cost of the plan, then how early the attempt stopped.
type Distance = (usize, u64, Reverse<u32>);

#[derive(Clone, Debug)]
enum Cause {
    /// A false condition of the ending, and another further back for which nothing was found.
    Unmet(Vec<(usize, Test, Demand)>, Option<Refusal>),
    Words(String),
}

#[derive(Clone, Debug)]
pub(super) struct Miss {
    distance: Distance,
    frame: u32,
    cause: Cause,
    pub(super) events: Vec<(u32, Event)>,
}

fn unmet_tests(game: &Game<'_>, copy: usize) -> Vec<(usize, Test, Demand)> {
    let instance = game.copies()[copy];
    let tests = game.rule(copy).tests.iter().filter(|_| !instance.is(flag::RUNNING | flag::SPENT));
    let demands = tests.map(|test| (instance.trigger as usize, *test, game.demand(test, instance.player)));
    demands.filter(|(_, _, demand)| !demand.is_met()).collect()
}

/// The copy of the ending with the fewest false conditions.
fn nearest(game: &Game<'_>, goal: &Goal) -> Option<(usize, usize)> {
    let copies = game.copies_of(goal.trigger).filter(|&(copy, _)| goal.is(game, copy));
    copies.map(|(copy, _)| (unmet_tests(game, copy).len(), copy)).min()
}

fn distance(game: &Game<'_>, goal: &Goal, cost: Option<u64>) -> Distance {
    (nearest(game, goal).map_or(usize::MAX, |(unmet, _)| unmet), cost.unwrap_or(u64::MAX), Reverse(0))
}

impl Miss {
    pub(super) fn could_improve(&self, game: &Game<'_>, goal: &Goal, cost: Option<u64>) -> bool {
        distance(game, goal, cost) < self.distance
    }

    pub(super) fn improve(self, best: &mut Option<Miss>) -> bool {
        let is_nearer = best.as_ref().is_none_or(|best| self.distance < best.distance);
        if is_nearer {
            *best = Some(self);
        }
        is_nearer
    }

    /// A game that goes on.
    pub(super) fn short(
        game: &Game<'_>,
        goal: &Goal,
        cost: Option<u64>,
        dead_end: Option<(usize, Demand)>,
        events: &[(u32, Event)],
    ) -> Miss {
        let copy = nearest(game, goal).map(|(_, copy)| copy);
        let mut unmet: Vec<_> = copy.into_iter().flat_map(|copy| unmet_tests(game, copy)).collect();
        let behind = dead_end
            .and_then(|(copy, stuck)| unmet_tests(game, copy).into_iter().find(|(.., demand)| *demand == stuck));
        unmet.truncate(usize::from(behind.is_none_or(|(trigger, ..)| trigger != goal.trigger)));
        unmet.extend(behind);
        let cause = match copy {
            Some(copy) if game.copies()[copy].is(flag::RUNNING) => {
                Cause::Words(game.hold_up(copy, &Lines::new(game.simulator().scenario)))
            }
            _ if unmet.is_empty() => {
                Cause::Words("its conditions held, but not at a moment when it was asked".to_owned())
            }
            _ => {
                let excuse = |(.., demand): (usize, Test, Demand)| {
                    Doer { abilities: &Abilities::new(game), demand: &demand, manner: Manner::default() }.excuse()
                };
                Cause::Unmet(unmet, behind.and_then(excuse))
            }
        };
        Miss { distance: distance(game, goal, cost), frame: game.frame(), cause, events: events.to_vec() }
    }

    /// A game that has ended otherwise.
    pub(super) fn ended(game: &Game<'_>, goal: &Goal, events: &[(u32, Event)]) -> Miss {
        let (result, frame) = (game.result(game.first_human()), game.decisions()[game.first_human().index()].frame);
        let has_run = goal.has_run(game);
        let words = match game.decided_by() {
            _ if has_run && game.end_screen_frame().is_none() => game.withheld_result().unwrap_or_default(),
            _ if has_run && result == Outcome::Draw => {
                "it ran, but for every player at once, which the game counts as a draw".to_owned()
            }
            Some(trigger) if has_run => format!("it ran, but trigger {trigger} made it a {result} in the same cycle"),
            Some(trigger) => format!("trigger {trigger} ended the game first, in a {result}"),
            None => format!("the game ended first, in a {result}"),
        };
        // The defeated have lost their units, which makes conditions true that were not.
        let fewest = distance(game, goal, None).0.max(1);
        let distance = if has_run { (0, 0, Reverse(u32::MAX)) } else { (fewest, 0, Reverse(frame)) };
        Miss { distance, frame, cause: Cause::Words(words), events: events.to_vec() }
    }

    pub(super) fn describe(&self, goal: &Goal, lines: &Lines<'_>) -> String {
        let cause = match &self.cause {
            Cause::Words(words) => words.trim_end_matches('.').to_owned(),
            Cause::Unmet(tests, excuse) => {
                let each = tests.iter().map(|(trigger, test, demand)| match unmet(*trigger, test, *demand, lines) {
                    words if *trigger == goal.trigger => words,
                    words => format!("further back, nothing was found for trigger {trigger}, whose {words}"),
                });
                each.collect::<Vec<_>>().join("; ") + &excuse.map(|why| format!(" ({why})")).unwrap_or_default()
            }
        };
        format!("The nearest miss was at {} s: {cause}.", seconds(self.frame).round())
    }
}
