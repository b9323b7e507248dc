//! What a search is after: the endings of a map as the human meets them, and the triggers that the caller asks about.

use star_edit_chk::Player;

use super::plan::{Plan, TaskId};
use crate::player_set::PlayerSet;
use crate::program::{Effect, Outcome, flag};
use crate::proof::Possibilities;
use crate::{Game, Roster, Simulator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Ending {
        /// What the action says.
        action: Outcome,
        /// What it means for the human.
        outcome: Outcome,
    },
    /// That the trigger runs to its end.
    Milestone,
}

/// One step of one trigger.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) trigger: usize,
    step: usize,
    aim: Aim,
    /// Those for whom it may run.
    runners: PlayerSet,
    /// Whether it counts only when it runs for the human whose game is followed.
    is_humans_own: bool,
}

fn runners_of(simulator: &Simulator<'_>, roster: &Roster, trigger: usize) -> PlayerSet {
    let owners = simulator.program.rules.get(trigger).map_or(0, |rule| rule.owners);
    roster.active().filter(|player| roster.copies(owners, player) > 0)
}

impl Goal {
    /// `roster` holds every human who may play. A Defeat that only computers run ends nothing, and is left out.
    pub(super) fn endings(simulator: &Simulator<'_>, roster: &Roster) -> Vec<Goal> {
        let mut goals: Vec<Goal> = Vec::new();
        for (trigger, rule) in simulator.program.rules.iter().enumerate() {
            let first_of_trigger = goals.len();
            for (step, effect) in rule.effects().enumerate() {
                let &Effect::End(action) = effect else { continue };
                let everybody = runners_of(simulator, roster, trigger);
                let humans = everybody & roster.humans();
                let computers = everybody & roster.computers();
                if humans.is_empty() && action == Outcome::Defeat && !everybody.is_empty() {
                    continue;
                }
                let is_humans_own = !humans.is_empty();
                let outcome = if is_humans_own || computers.is_empty() { action } else { Outcome::Defeat };
                if goals[first_of_trigger..].iter().all(|goal| goal.outcome() != Some(outcome)) {
                    let runners = if is_humans_own { humans } else { computers };
                    goals.push(Goal { trigger, step, aim: Aim::Ending { action, outcome }, runners, is_humans_own });
                }
            }
        }
        goals
    }

    pub(super) fn milestone(simulator: &Simulator<'_>, roster: &Roster, trigger: usize) -> Goal {
        let steps = simulator.program.rules.get(trigger).map_or(0, |rule| rule.steps.len());
        let runners = runners_of(simulator, roster, trigger);
        Goal { trigger, step: steps.saturating_sub(1), aim: Aim::Milestone, runners, is_humans_own: false }
    }

    /// What it means for the human, if it is an ending.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        match self.aim {
            Aim::Ending { outcome, .. } => Some(outcome),
            Aim::Milestone => None,
        }
    }

    /// Those of some humans whose game it is worth following.
    pub(super) fn humans_to_follow(&self, humans: &[Player]) -> Vec<Player> {
        let runners: Vec<Player> = humans.iter().copied().filter(|&human| self.runners.contains(human)).collect();
        if runners.is_empty() { humans.to_vec() } else { runners }
    }

    /// Whether a copy's running would count.
    pub(super) fn is(&self, game: &Game<'_>, copy: usize) -> bool {
        let instance = game.copies()[copy];
        instance.trigger as usize == self.trigger
            && self.runners.contains(instance.player)
            && (!self.is_humans_own || instance.player == game.first_human())
    }

    pub(super) fn copies<'g>(&'g self, game: &'g Game<'_>) -> impl Iterator<Item = usize> + 'g {
        game.copies_of(self.trigger).map(|(copy, _)| copy).filter(|&copy| self.is(game, copy))
    }

    /// The tasks of running the next waypoint, or else the goal itself. Any one of them will do.
    pub(super) fn tasks(&self, plan: &mut Plan<'_>, waypoints: &[usize]) -> Vec<TaskId> {
        let game = plan.abilities.game;
        match next_waypoint(game, waypoints) {
            Some(trigger) => game.copies_of(trigger).filter_map(|(copy, _)| plan.task(copy, 0)).collect(),
            None => self.copies(game).filter_map(|copy| plan.task(copy, self.step)).collect(),
        }
    }

    /// Whether an ending's action ran in the cycle that decided the game, or a milestone has run to its end.
    pub(super) fn has_run(&self, game: &Game<'_>) -> bool {
        let decision = &game.decisions()[game.first_human().index()];
        match self.aim {
            Aim::Ending { action, .. } => {
                decision.causes.iter().any(|&(copy, ran)| ran == action && self.is(game, copy))
            }
            Aim::Milestone => self.copies(game).map(|copy| game.copies()[copy]).any(|instance| {
                let has_finished = instance.runs > u32::from(instance.is(flag::RUNNING));
                // The defeated lose their units, which makes conditions true that never were in play.
                has_finished && (decision.outcome == Outcome::None || instance.first_run <= decision.frame)
            }),
        }
    }

    pub(super) fn is_reached(&self, game: &Game<'_>) -> bool {
        let shows = |outcome| game.result(game.first_human()) == outcome && game.end_screen_frame().is_some();
        self.has_run(game) && self.outcome().is_none_or(shows)
    }

    /// A reason that holds in every game.
    pub(super) fn why_unreachable(&self, proof: &Possibilities<'_>, roster: &Roster) -> Option<String> {
        if self.runners.is_empty() && self.aim != Aim::Milestone {
            return Some("No human or computer in the game runs it, and nobody else can win or lose.".to_owned());
        }
        if let Some(reason) = proof.why_never_for(self.trigger, self.runners) {
            return Some(reason);
        }
        if self.outcome() != Some(Outcome::Victory) {
            return None;
        }
        if let (1, Some(human)) = (roster.active().len(), roster.humans().first()) {
            return Some(format!("{human} is alone in the game, and a win by every player is a draw. Add a computer."));
        }
        if proof.repeats_for_ever(self.trigger) {
            let reason = "It is preserved and its conditions stay true, so it runs on every cycle and restarts the delay \
                before the end screen, which never opens. Do not preserve it.";
            return Some(reason.to_owned());
        }
        None
    }
}

/// The first waypoint that has run less often than the list has named it by then.
fn next_waypoint(game: &Game<'_>, waypoints: &[usize]) -> Option<usize> {
    let mut times_named = std::collections::BTreeMap::new();
    for &trigger in waypoints {
        let named: &mut u32 = times_named.entry(trigger).or_default();
        *named += 1;
        if game.copies_of(trigger).all(|(_, copy)| copy.runs < *named) {
            return Some(trigger);
        }
    }
    None
}
