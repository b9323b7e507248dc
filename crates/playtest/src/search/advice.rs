//! From a solved plan to the next thing to do.

use super::plan::{Choice, MOST_DEPTH, NeedNode, Plan, TaskId, Way};
use super::propose::{Preferences, Proposal, Proposer};
use crate::program::{Loc, Quantity};
use crate::world::unit::Slot;
use crate::writers::Need;

/// What to do next, and why.
#[derive(Clone, Debug, Default)]
pub(super) struct Advice {
    /// Waiting, if none.
    pub(super) proposal: Option<Proposal>,
    /// From the goal down, each need on the way and how it is to be met.
    pub(super) chain: Vec<(Need, Way)>,
    /// The copy at the end of the chain.
    pub(super) copy: Option<usize>,
}

impl Plan<'_> {
    /// The next step towards a task. What triggers must do comes first and events last, since an event that comes early
    /// may be the wrong step of a puzzle. With `eager`, events are not held back while waiting.
    pub(super) fn advise(&self, task: TaskId, eager: bool, last_mover: Option<Slot>) -> Advice {
        let mut descent = Descent {
            plan: self,
            eager,
            last_mover,
            visited: Vec::new(),
            chain: Vec::new(),
            manned: Vec::new(),
            first_wait: None,
        };
        descent.follow_task(task).or(descent.first_wait).unwrap_or_default()
    }
}

/// A depth-first walk along the cheapest ways.
struct Descent<'a> {
    plan: &'a Plan<'a>,
    eager: bool,
    last_mover: Option<Slot>,
    visited: Vec<TaskId>,
    chain: Vec<(Need, Way)>,
    /// The locations in which the triggers on the way want units.
    manned: Vec<Loc>,
    first_wait: Option<Advice>,
}

impl Descent<'_> {
    fn wait(&mut self, copy: Option<usize>) -> Option<Advice> {
        let advice = self.first_wait.get_or_insert_with(|| Advice { proposal: None, chain: self.chain.clone(), copy });
        if self.eager { None } else { Some(advice.clone()) }
    }

    fn note_manned_locations(&mut self, copy: usize) {
        let game = self.plan.abilities.game;
        for test in game.rule(copy).tests.iter().filter(|test| test.min > 0) {
            if let Quantity::Units { probe, .. } = test.quantity {
                self.manned.extend(game.simulator().program.probes.get(probe).location);
            }
        }
    }

    fn follow_task(&mut self, id: TaskId) -> Option<Advice> {
        let plan = self.plan;
        let task = &plan.tasks[id];
        if self.visited.contains(&id) {
            return None;
        }
        self.visited.push(id);
        if task.needs.is_empty() {
            return self.wait(task.copy);
        }
        if let Some(copy) = task.copy {
            self.note_manned_locations(copy);
        }
        let mut needs: Vec<&NeedNode> = task.needs.iter().map(|&need| &plan.needs[need]).collect();
        needs.sort_by_key(|node| {
            let turn = match node.best {
                Some((Choice::Task(_), _)) | None => 0,
                Some((Choice::Wait, _)) => 1,
                Some((Choice::Event, _)) => 2,
            };
            // What is undone as soon as it is done, such as the death of a boss who comes back, has to be done last.
            let way = Way::direct(&node.need);
            (turn, plan.bias.failures(way), plan.bias.noise(way))
        });
        needs.into_iter().find_map(|node| self.follow_need(node, task.copy))
    }

    fn follow_need(&mut self, node: &NeedNode, copy: Option<usize>) -> Option<Advice> {
        let plan = self.plan;
        let (choice, _) = node.best?;
        let helper = if let Choice::Task(helper) = choice { plan.tasks[helper].copy } else { None };
        self.chain.push((node.need, helper.map_or(Way::direct(&node.need), Way::Trigger)));
        let advice = match choice {
            Choice::Task(helper) => self.follow_task(self.skip_ahead(helper)),
            Choice::Wait => self.wait(copy),
            Choice::Event => {
                let usual = plan.bias.preferences(&node.need);
                let preferences =
                    Preferences { manned: &self.manned, last_mover: self.last_mover, is_estimate: false, ..usual };
                let proposal = Proposer::new(plan.abilities, &node.need, preferences).propose();
                Some(Advice { proposal, chain: self.chain.clone(), copy })
            }
        };
        self.chain.pop();
        advice
    }

    /// Past the greatest depth, passes over the tasks that only wait for another, so that no chain is too long to follow.
    fn skip_ahead(&self, mut task: TaskId) -> TaskId {
        if self.chain.len() < MOST_DEPTH {
            return task;
        }
        let plan = self.plan;
        let helper_of = |&need: &usize| match plan.needs[need].best {
            Some((Choice::Task(helper), _)) => Some(helper),
            _ => None,
        };
        // Costs fall along the way, unless they have hit their ceiling.
        for _ in 0..plan.tasks.len() {
            let Some(helper) = plan.tasks[task].needs.iter().find_map(helper_of) else { break };
            task = helper;
        }
        task
    }
}
