//! Working backwards from a goal: which trigger or event serves each need best.
//!
//! A plan is a graph of two kinds of node. A task, such as making a trigger run, takes all of its needs. A need takes any
//! one of its ways: an event, waiting, or another task. Costs are added up as if the needs did not get in each other's
//! way, which is why only the first step of a plan is ever taken.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::fingerprint::fingerprint;
use super::propose::{Preferences, Proposer};
use crate::costs::{self, event, wait};
use crate::events::Abilities;
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::program::{Quantity, flag};
use crate::writers::{Means, Need, Subject, Writers};
use crate::{Game, Refusal};

/// Sums stop here, so that a long way stays a way.
const HIGHEST_COST: u64 = 1 << 60;
/// The most needs in a chain that is followed from a goal.
pub(super) const MOST_DEPTH: usize = 400;
/// Victims within a square of this many pixels are taken to need the same weapon.
const SAME_BATTLEFIELD: i32 = 512;
/// The work that a plan takes before it settles for the best way that it has seen.
const FIRST_LOOK: u64 = 150_000;
/// With no way in sight, a plan takes this much work, or one in so many parts of the attempt's if that is more.
const LEAST_FULL_LOOK: u64 = 1_200_000;
const LOOKS_PER_ATTEMPT: u64 = 48;
/// A trigger that has helped to end a game the wrong way counts as having failed this often.
const FAILURES_OF_A_THREAT: u32 = 4;

/// A way of meeting a need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Way {
    /// By an event or by waiting.
    Direct { subject: Subject, players: PlayerSet, wants_more: bool },
    /// By making this copy of a trigger run.
    Trigger(usize),
}

impl Way {
    pub(super) fn direct(need: &Need) -> Way {
        Way::Direct { subject: need.subject, players: need.players, wants_more: need.wants_more() }
    }
}

/// What an attempt has learnt, and how it differs from other attempts.
#[derive(Clone, Debug, Default)]
pub(super) struct Bias {
    /// How often each way has led nowhere.
    failures: BTreeMap<Way, u32>,
    /// How often any way has.
    setbacks: u64,
    /// If not 0, it varies the costs and the order of needs.
    noise: u64,
    kills_first: bool,
}

impl Bias {
    pub(super) fn new(noise: u64, kills_first: bool) -> Bias {
        Bias { failures: BTreeMap::new(), setbacks: 0, noise, kills_first }
    }

    pub(super) fn note_failure(&mut self, way: Way) {
        *self.failures.entry(way).or_default() += 1;
        self.setbacks += 1;
    }

    /// Makes plans go round a copy if they can, such as one that clears a wave at the price of a life.
    pub(super) fn avoid(&mut self, copy: usize) {
        let failures = self.failures.entry(Way::Trigger(copy)).or_default();
        *failures = FAILURES_OF_A_THREAT.max(*failures);
    }

    pub(super) fn failures(&self, way: Way) -> u32 {
        self.failures.get(&way).copied().unwrap_or(0)
    }

    /// A number that is the same for a way throughout an attempt.
    pub(super) fn noise(&self, way: Way) -> u64 {
        if self.noise == 0 { 0 } else { fingerprint(&(self.noise, way)) }
    }

    fn surcharge(&self, way: Way) -> u64 {
        u64::from(self.failures(way)).pow(2) * u64::from(costs::FAILURE) + self.noise(way) % u64::from(costs::NOISE)
    }

    pub(super) fn preferences(&self, need: &Need) -> Preferences<'static> {
        let variation = self.failures(Way::direct(need)) as usize;
        Preferences { kills_first: self.kills_first, variation, is_estimate: true, ..Preferences::default() }
    }
}

pub(super) type TaskId = usize;
pub(super) type NeedId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Event,
    Wait,
    Task(TaskId),
}

#[derive(Debug)]
pub(super) struct NeedNode {
    pub(super) need: Need,
    /// The tasks that help, each with what it costs on top of its own needs.
    helpers: Vec<(TaskId, u64)>,
    /// The cheapest way and its cost; none if it is out of reach.
    pub(super) best: Option<(Choice, u64)>,
    /// Why no event meets it.
    refusal: Option<Refusal>,
}

#[derive(Debug)]
pub(super) struct Task {
    /// The copy that runs once the needs are met. Without one, the needs are themselves the aim.
    pub(super) copy: Option<usize>,
    pub(super) needs: Vec<NeedId>,
}

/// Where the way to a task that is out of reach ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// From the task down, each copy with the need of it for which no way was found.
    pub(super) links: Vec<(usize, Need)>,
    /// Why no event meets the last need.
    pub(super) refusal: Option<Refusal>,
    /// The other needs of these copies for which something can be done, in the same order.
    pub(super) within_reach: Vec<Need>,
}

pub(super) struct Plan<'a> {
    pub(super) abilities: &'a Abilities<'a>,
    pub(super) bias: &'a Bias,
    writers: &'a Writers,
    /// The triggers that are waited for and never planned with, in ascending order.
    plumbing: &'a [usize],
    pub(super) needs: Vec<NeedNode>,
    pub(super) tasks: Vec<Task>,
    need_ids: BTreeMap<Need, NeedId>,
    /// By copy, whether its present run is meant, and what an action of it requires.
    task_ids: BTreeMap<(usize, bool, Option<NeedId>), Option<TaskId>>,
    /// The first need for a weapon against each sort of victim, which stands for all.
    weapons: BTreeMap<(PlayerSet, u8, bool, [i32; 2]), Need>,
    /// How many needs have had their ways looked for.
    expanded: usize,
    /// How many needs have had all ways below them weighed, so that their costs are final.
    settled: usize,
}

/// Whether a copy can still come to one of its steps, in its present run or in another.
fn can_reach_step(game: &Game<'_>, copy: usize, step: usize) -> bool {
    let instance = game.copies()[copy];
    let has_passed_it = instance.is(flag::RUNNING) && usize::from(instance.position) > step;
    let is_over = instance.is(flag::SPENT) || (has_passed_it && !game.rule(copy).is_preserved());
    !is_over && game.runs_triggers(instance.player)
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        abilities: &'a Abilities<'a>,
        writers: &'a Writers,
        bias: &'a Bias,
        plumbing: &'a [usize],
    ) -> Self {
        Plan {
            abilities,
            bias,
            writers,
            plumbing,
            needs: Vec::new(),
            tasks: Vec::new(),
            need_ids: BTreeMap::new(),
            task_ids: BTreeMap::new(),
            weapons: BTreeMap::new(),
            expanded: 0,
            settled: 0,
        }
    }

    /// The task of getting a copy to one of its steps; none if that is plainly over.
    pub(super) fn task(&mut self, copy: usize, step: usize) -> Option<TaskId> {
        self.task_requiring(copy, step, None)
    }

    fn task_requiring(&mut self, copy: usize, step: usize, requires: Option<Need>) -> Option<TaskId> {
        let game = self.abilities.game;
        if !can_reach_step(game, copy, step) {
            return None;
        }
        game.charge(work::PLAN_LOOKUP);
        let instance = game.copies()[copy];
        let is_under_way = instance.is(flag::RUNNING) && usize::from(instance.position) <= step;
        let required = requires.map(|need| self.need_id(need));
        let key = (copy, is_under_way, required);
        if let Some(&known) = self.task_ids.get(&key) {
            return known;
        }
        let tests = if is_under_way { &[][..] } else { &game.rule(copy).tests };
        game.charge(work::PLAN_NODE + work::PLAN_LOOKUP * tests.len() as u64);
        let needs = tests.iter().map(|test| Need::of(&game.demand(test, instance.player), game));
        // What the action requires comes first: the unit that meets it often meets a condition too.
        let unmet: Vec<Need> = requires.into_iter().chain(needs.filter(|need| !need.is_met())).collect();
        let is_hopeless = |need: &Need| match need.subject {
            Subject::Number(Quantity::Elapsed) => !need.wants_more(),
            subject => matches!(subject, Subject::Number(Quantity::Nothing | Quantity::Memory)),
        };
        let task = if unmet.iter().any(is_hopeless) { None } else { Some(self.add_task(Some(copy), unmet)) };
        self.task_ids.insert(key, task);
        task
    }

    /// The task of meeting one need.
    pub(super) fn task_for(&mut self, need: Need) -> TaskId {
        self.add_task(None, vec![need])
    }

    fn add_task(&mut self, copy: Option<usize>, needs: Vec<Need>) -> TaskId {
        let mut ids = Vec::new();
        for need in needs {
            let id = self.need_id(need);
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        self.tasks.push(Task { copy, needs: ids });
        self.tasks.len() - 1
    }

    fn need_id(&mut self, mut need: Need) -> NeedId {
        if let Subject::Means(Means::Weapon(slot)) = need.subject
            && let Some(victim) = self.abilities.game.world().units.get(slot)
        {
            let square = [victim.position.x / SAME_BATTLEFIELD, victim.position.y / SAME_BATTLEFIELD];
            need = *self.weapons.entry((need.players, victim.owner.0, victim.flying, square)).or_insert(need);
        }
        *self.need_ids.entry(need).or_insert_with(|| {
            self.needs.push(NeedNode { need, helpers: Vec::new(), best: None, refusal: None });
            self.needs.len() - 1
        })
    }

    /// Looks for the ways of meeting a need.
    fn expand(&mut self, id: NeedId) {
        let game = self.abilities.game;
        let need = self.needs[id].need;
        let proposer = Proposer::new(self.abilities, &need, self.bias.preferences(&need));
        let comes_with_time = match need.subject {
            Subject::Number(Quantity::Elapsed) => true,
            Subject::Number(Quantity::Countdown) => !need.wants_more() && !game.clock().countdown_paused,
            _ => false,
        };
        let direct = if comes_with_time {
            Some((Choice::Wait, wait::FOR_A_CLOCK + need.gap() / wait::SECONDS_PER_POINT))
        } else {
            proposer.propose().map(|proposal| (Choice::Event, proposal.cost))
        };
        let surcharge = self.bias.surcharge(Way::direct(&need));
        self.needs[id].best = direct.map(|(choice, cost)| (choice, u64::from(cost) + surcharge));
        if self.needs[id].best.is_some_and(|(_, cost)| cost <= u64::from(event::OBVIOUS)) {
            return;
        }
        self.add_triggers_as_ways(id);
        if !comes_with_time {
            let obstacle = proposer.obstacle();
            self.needs[id].refusal = if direct.is_none() { obstacle.refusal } else { None };
            for remedy in obstacle.remedies.into_iter().filter(|remedy| !remedy.is_met()) {
                let task = self.task_for(remedy);
                self.needs[id].helpers.push((task, u64::from(costs::PREPARATION) + surcharge));
            }
        }
    }

    fn add_triggers_as_ways(&mut self, id: NeedId) {
        let game = self.abilities.game;
        let need = self.needs[id].need;
        for help in self.writers.helps(self.abilities, &need, |copy, step| can_reach_step(game, copy, step)) {
            if self.plumbing.binary_search(&(game.copies()[help.copy].trigger as usize)).is_ok() {
                let cost = u64::from(wait::FOR_PLUMBING) + self.bias.surcharge(Way::direct(&need));
                self.needs[id].best = self.needs[id].best.or(Some((Choice::Wait, cost)));
            } else if let Some(task) = self.task_requiring(help.copy, help.step, help.benefit.requires) {
                let cost = 1 + u64::from(help.benefit.cost) + self.bias.surcharge(Way::Trigger(help.copy));
                self.needs[id].helpers.push((task, cost));
            }
        }
    }

    /// Follows needs back towards their roots, the nearest first, and works out their costs. A large map has more ways
    /// than a turn can weigh, so this looks further only while none of `tasks` is within reach.
    pub(super) fn solve(&mut self, tasks: &[TaskId], allowance: u64) {
        if tasks.is_empty() {
            return;
        }
        let start = self.abilities.work();
        let most = allowance.min(start + LEAST_FULL_LOOK.max(allowance / LOOKS_PER_ATTEMPT));
        // After setbacks, the best way in sight may be one that is known to fail.
        let mut effort = FIRST_LOOK * (1 + self.bias.setbacks);
        loop {
            let limit = most.min(start + effort);
            while self.expanded < self.needs.len() && self.abilities.work() < limit {
                self.expand(self.expanded);
                self.expanded += 1;
            }
            self.settle_costs();
            if self.expanded == self.needs.len() {
                self.settled = self.expanded;
                return;
            }
            if limit == most || self.cheapest(tasks).is_some() {
                return;
            }
            effort *= 2;
        }
    }

    /// Works out the cheapest way for each need that is not settled, the cheapest needs first. This is Dijkstra's method,
    /// with a task taking the place of an edge once all of its needs have their costs.
    fn settle_costs(&mut self) {
        let first = self.settled;
        // For each task the needs that it helps, and for each need the tasks that take it.
        let mut helped: Vec<Vec<(NeedId, u64)>> = vec![Vec::new(); self.tasks.len()];
        let mut takers: Vec<Vec<TaskId>> = vec![Vec::new(); self.needs.len()];
        let mut queue = BinaryHeap::new();
        let mut size = self.needs.len();
        for (id, node) in self.needs.iter().enumerate().skip(first) {
            queue.extend(node.best.map(|(_, cost)| Reverse((cost, id))));
            node.helpers.iter().for_each(|&(task, extra)| helped[task].push((id, extra)));
            size += node.helpers.len();
        }
        let mut needs_to_go = vec![0; self.tasks.len()];
        let mut ready = Vec::new();
        for (id, task) in self.tasks.iter().enumerate().filter(|&(id, _)| !helped[id].is_empty()) {
            for &need in task.needs.iter().filter(|&&need| need >= first) {
                takers[need].push(id);
                needs_to_go[id] += 1;
            }
            if needs_to_go[id] == 0 {
                ready.push(id);
            }
        }
        self.abilities.game.charge(work::PLAN_LOOKUP * size as u64);

        let mut is_final = vec![false; self.needs.len()];
        loop {
            for task in ready.drain(..) {
                let Some(cost) = self.cost(task) else { continue };
                for &(id, extra) in &helped[task] {
                    if !is_final[id] && self.needs[id].best.is_none_or(|(_, best)| cost + extra < best) {
                        self.needs[id].best = Some((Choice::Task(task), cost + extra));
                        queue.push(Reverse((cost + extra, id)));
                    }
                }
            }
            let Some(Reverse((_, id))) = queue.pop() else { return };
            if std::mem::replace(&mut is_final[id], true) {
                continue;
            }
            for &task in &takers[id] {
                needs_to_go[task] -= 1;
                if needs_to_go[task] == 0 {
                    ready.push(task);
                }
            }
        }
    }

    /// `None` if the task is out of reach.
    pub(super) fn cost(&self, task: TaskId) -> Option<u64> {
        let mut sum = 1;
        for &need in &self.tasks[task].needs {
            let (_, cost) = self.needs[need].best?;
            sum = (sum + cost).min(HIGHEST_COST);
        }
        Some(sum)
    }

    /// The cheapest of some tasks that is within reach, with its cost.
    pub(super) fn cheapest(&self, tasks: &[TaskId]) -> Option<(u64, TaskId)> {
        tasks.iter().filter_map(|&task| Some((self.cost(task)?, task))).min()
    }

    /// Follows a task that is out of reach down through the triggers that would have helped most directly.
    pub(super) fn trail(&self, mut task: TaskId) -> Trail {
        let mut trail = Trail::default();
        while let Some(copy) = self.tasks[task].copy
            && let Some(node) =
                self.tasks[task].needs.iter().map(|&id| &self.needs[id]).find(|node| node.best.is_none())
        {
            trail.links.push((copy, node.need));
            trail.refusal = node.refusal;
            let others = self.tasks[task].needs.iter().map(|&id| &self.needs[id]);
            let doable = others.filter(|other| matches!(other.best, Some((Choice::Event | Choice::Task(_), _))));
            trail.within_reach.extend(doable.map(|other| other.need));
            let is_new = |task: TaskId| {
                self.tasks[task].copy.is_some_and(|copy| trail.links.iter().all(|&(seen, _)| seen != copy))
            };
            // What keeps a player from doing the obvious says more than a trigger that might have done it instead.
            let leads_on = matches!(
                node.refusal,
                None | Some(
                    Refusal::NoSuchUnit | Refusal::Invincible | Refusal::NotCommanded | Refusal::NoMoreCanBeBuilt
                )
            );
            let next = node.helpers.iter().filter(|&&(helper, _)| is_new(helper)).min_by_key(|&&(_, cost)| cost);
            match next {
                Some(&(helper, _)) if leads_on && trail.links.len() < MOST_DEPTH => task = helper,
                _ => break,
            }
        }
        trail
    }
}
