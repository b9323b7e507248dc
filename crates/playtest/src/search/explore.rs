//! Running triggers only to see what comes of them, for when no plan leads to the goal.

use std::collections::BTreeSet;

use super::plan::{Plan, TaskId};
use crate::Game;
use crate::program::{Ai, Effect};

/// The most turns that are spent on one trigger.
const MOST_TURNS: u32 = 30;
/// After so many turns without progress, a trigger is given up.
const MOST_STALE_TURNS: u32 = 6;
/// How many of the cheapest triggers are looked at for one that takes an event.
const MOST_CANDIDATES: usize = 64;

#[derive(Default)]
pub(super) struct Explorer {
    /// The copy that is being made to run, and the turns spent on that.
    current: Option<(usize, u32)>,
    tried: BTreeSet<usize>,
}

/// Which trigger to pick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curiosity {
    /// The first in the list rather than the cheapest, since authors tend to write a story in its order.
    pub(super) in_story_order: bool,
    /// Whether one will do that only takes time.
    pub(super) is_patient: bool,
}

impl Explorer {
    pub(super) fn has_explored(&self) -> bool {
        !self.tried.is_empty()
    }

    pub(super) fn is_exploring(&self) -> bool {
        self.current.is_some()
    }

    pub(super) fn give_up_current(&mut self) {
        self.current = None;
    }

    /// The task of going on with the present trigger, while that has not run and is within reach.
    pub(super) fn go_on(&mut self, plan: &mut Plan<'_>, stale_turns: u32, allowance: u64) -> Option<TaskId> {
        let (copy, turns) = self.current.take()?;
        let is_stuck = turns.min(stale_turns) >= MOST_STALE_TURNS;
        if plan.abilities.game.copies()[copy].runs > 0 || turns == MOST_TURNS || is_stuck {
            return None;
        }
        let task = plan.task(copy, 0)?;
        plan.solve(&[task], allowance);
        plan.cost(task)?;
        self.current = Some((copy, turns + 1));
        Some(task)
    }

    /// The task of running a trigger that has not been tried yet. `plumbing` is in ascending order.
    pub(super) fn pick(
        &mut self,
        plan: &mut Plan<'_>,
        curiosity: Curiosity,
        plumbing: &[usize],
        allowance: u64,
    ) -> Option<TaskId> {
        let game = plan.abilities.game;
        game.charge(game.copies().len() as u64);
        let trigger_of = |copy: usize| game.copies()[copy].trigger as usize;
        let is_candidate = |copy: usize| {
            is_worth_running(game, copy)
                && !self.tried.contains(&copy)
                && plumbing.binary_search(&trigger_of(copy)).is_err()
        };
        let candidates = (0..game.copies().len()).filter(|&copy| is_candidate(copy));
        let tasks: Vec<(usize, TaskId)> = candidates.filter_map(|copy| Some((copy, plan.task(copy, 0)?))).collect();
        plan.solve(&tasks.iter().map(|&(_, task)| task).collect::<Vec<_>>(), allowance);
        let mut ranked = Vec::new();
        for (copy, task) in tasks {
            if let Some(cost) = plan.cost(task) {
                ranked.push((if curiosity.in_story_order { trigger_of(copy) as u64 } else { cost }, copy, task));
            }
        }
        ranked.sort_unstable();
        let takes_an_event = |task| plan.advise(task, true, None).proposal.is_some();
        let active = ranked.iter().take(MOST_CANDIDATES).find(|&&(_, _, task)| takes_an_event(task));
        let &(_, copy, task) = if curiosity.is_patient { active.or(ranked.first()) } else { active }?;
        self.tried.insert(copy);
        self.current = Some((copy, 0));
        Some(task)
    }
}

/// Whether a copy has yet to run, and would change something without ending the game.
fn is_worth_running(game: &Game<'_>, copy: usize) -> bool {
    let changes_something = |effect: &Effect| {
        use Effect as E;
        matches!(
            effect,
            E::Switch(..) | E::Counter(..) | E::Alliance(..) | E::Ai(Ai::Enemy | Ai::Rescuable | Ai::Other(_), _)
        ) || matches!(
            effect,
            E::Create { .. } | E::Move(..) | E::Give(..) | E::Order(..) | E::Invincible(..) | E::Doodad(..)
        ) || matches!(effect, E::Ai(Ai::EnterTransport | Ai::ExitTransport, _))
    };
    let rule = game.rule(copy);
    game.copies()[copy].runs == 0
        && rule.effects().any(changes_something)
        && !rule.effects().any(|effect| matches!(effect, Effect::End(_)))
}
