//! Working backwards from a goal: which trigger or deed serves each false condition best, and so what to do next.

use std::collections::BTreeMap;

use super::deeds::{Deed, Doer, Manner};
use crate::events::Abilities;
use crate::game::conditions::Demand;
use crate::player_set::PlayerSet;
use crate::program::{Loc, Quantity, flag};
use crate::writers::Writers;

const OUT_OF_REACH: u64 = u64::MAX;
/// Sums stop here, so that a long way stays a way.
const FARTHEST: u64 = 1 << 60;
/// A deed dearer than this is weighed against what triggers could do instead.
const PLAIN_DEED: u64 = 25;
const MOST_DEPTH: usize = 400;

/// A way of meeting a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Way {
    /// By deed or by waiting: of this quantity of these players, more or less.
    Direct(Quantity, PlayerSet, bool),
    Through(usize),
}

impl Way {
    pub(super) fn direct(demand: &Demand) -> Way {
        Way::Direct(demand.quantity, demand.players, demand.wants_more())
    }
}

/// What an attempt has learnt and how it leans.
#[derive(Clone, Debug, Default)]
pub(super) struct Bias {
    /// How often each way has led nowhere.
    pub(super) failures: BTreeMap<Way, u32>,
    /// If not 0, shakes the costs so that another attempt goes another way.
    pub(super) noise: u64,
    pub(super) ruthless: bool,
}

impl Bias {
    fn failures(&self, way: Way) -> u32 {
        self.failures.get(&way).copied().unwrap_or(0)
    }

    fn surcharge(&self, way: Way) -> u64 {
        let shake = if self.noise == 0 { 0 } else { super::fingerprint(&(self.noise, way)) % 40 };
        u64::from(self.failures(way)).pow(2) * 10 + shake
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Deed,
    Wait,
    Task(usize),
}

#[derive(Debug)]
struct Need {
    demand: Demand,
    /// Tasks that help, each with its surcharge.
    helpers: Vec<(usize, u64)>,
    best: Option<Choice>,
    cost: u64,
}

/// Getting one copy to run.
#[derive(Debug)]
struct Task {
    copy: usize,
    needs: Vec<usize>,
    cost: u64,
}

/// What to do next, and why.
#[derive(Clone, Debug, Default)]
pub(super) struct Advice {
    /// Waiting, if none.
    pub(super) deed: Option<Deed>,
    /// From the goal down, each condition on the way and how it is to be met.
    pub(super) chain: Vec<(Demand, Way)>,
    /// The copy at the end of the chain.
    pub(super) copy: Option<usize>,
}

pub(super) struct Plan<'a> {
    abilities: &'a Abilities<'a>,
    writers: &'a Writers,
    bias: &'a Bias,
    needs: Vec<Need>,
    tasks: Vec<Task>,
    need_numbers: BTreeMap<Demand, usize>,
    /// By copy, and by whether the present run is meant or a new one.
    task_numbers: BTreeMap<(usize, bool), Option<usize>>,
    expanded: usize,
}

impl<'a> Plan<'a> {
    pub(super) fn new(abilities: &'a Abilities<'a>, writers: &'a Writers, bias: &'a Bias) -> Plan<'a> {
        let (need_numbers, task_numbers) = Default::default();
        Plan { abilities, writers, bias, needs: Vec::new(), tasks: Vec::new(), need_numbers, task_numbers, expanded: 0 }
    }

    /// The task of getting a copy to one of its steps; none if that is plainly over.
    pub(super) fn task(&mut self, copy: usize, step: usize) -> Option<usize> {
        let (game, instance) = (self.abilities.game, self.abilities.game.copies()[copy]);
        let is_under_way = instance.is(flag::RUNNING) && usize::from(instance.position) <= step;
        let is_over = instance.is(flag::SPENT)
            || (instance.is(flag::RUNNING) && !is_under_way && !game.rule(copy).is_preserved());
        if is_over || !game.runs_triggers(instance.player) {
            return None;
        }
        self.abilities.spend(6);
        if let Some(&known) = self.task_numbers.get(&(copy, is_under_way)) {
            return known;
        }
        let tests = if is_under_way { &[][..] } else { &game.rule(copy).tests };
        self.abilities.spend(20 + 6 * tests.len() as u64);
        let demands = tests.iter().map(|test| game.demand(test, instance.player));
        let unmet: Vec<Demand> = demands.filter(|demand| !demand.is_met()).collect();
        let is_hopeless = |demand: &Demand| match demand.quantity {
            Quantity::Elapsed => !demand.wants_more(),
            quantity => matches!(quantity, Quantity::Nothing | Quantity::Memory),
        };
        let number = (!unmet.iter().any(is_hopeless)).then(|| self.task_for(copy, unmet));
        self.task_numbers.insert((copy, is_under_way), number);
        number
    }

    /// The task of meeting some demands, on behalf of a copy.
    pub(super) fn task_for(&mut self, copy: usize, demands: Vec<Demand>) -> usize {
        let number = |demand| {
            *self.need_numbers.entry(demand).or_insert_with(|| {
                self.needs.push(Need { demand, helpers: Vec::new(), best: None, cost: OUT_OF_REACH });
                self.needs.len() - 1
            })
        };
        let needs = demands.into_iter().map(number).collect();
        self.tasks.push(Task { copy, needs, cost: OUT_OF_REACH });
        self.tasks.len() - 1
    }

    fn manner(&self, demand: &Demand) -> Manner<'a> {
        let variation = self.bias.failures(Way::direct(demand)) as usize;
        Manner { ruthless: self.bias.ruthless, variation, rough: true, ..Manner::default() }
    }

    fn expand(&mut self, need: usize) {
        let (abilities, demand) = (self.abilities, self.needs[need].demand);
        let runs_down =
            demand.quantity == Quantity::Countdown && !demand.wants_more() && !abilities.game.clock().countdown_paused;
        let direct = if runs_down || demand.quantity == Quantity::Elapsed {
            Some((Choice::Wait, 5 + demand.gap() / 120))
        } else {
            Doer { abilities, demand: &demand, manner: self.manner(&demand) }
                .deed()
                .map(|deed| (Choice::Deed, deed.cost))
        };
        if let Some((choice, cost)) = direct {
            self.needs[need].best = Some(choice);
            self.needs[need].cost = u64::from(cost) + self.bias.surcharge(Way::direct(&demand));
        }
        if self.needs[need].cost > PLAIN_DEED {
            let writers = self.writers;
            for help in writers.helping(abilities, &demand) {
                if let Some(task) = self.task(help.copy, help.step) {
                    let surcharge = 1 + u64::from(help.detour) + self.bias.surcharge(Way::Through(help.copy));
                    self.needs[need].helpers.push((task, surcharge));
                }
            }
        }
    }

    /// Follows every task back to its roots, and works out all costs. Gives up once `allowance` is spent.
    pub(super) fn solve(&mut self, allowance: u64) {
        while self.expanded < self.needs.len() && self.abilities.work() < allowance {
            self.expand(self.expanded);
            self.expanded += 1;
        }
        let size = self.tasks.len() + self.needs.iter().map(|need| 1 + need.helpers.len()).sum::<usize>();
        let mut changed = true;
        while changed && self.abilities.work() < allowance {
            changed = false;
            self.abilities.spend(size as u64);
            // Later needs are the deeper ones, so going backwards settles most in one pass.
            for need in (0..self.needs.len()).rev() {
                for helper in 0..self.needs[need].helpers.len() {
                    let (task, surcharge) = self.needs[need].helpers[helper];
                    let cost = self.price(task).saturating_add(surcharge);
                    if cost < self.needs[need].cost {
                        (self.needs[need].cost, self.needs[need].best) = (cost, Some(Choice::Task(task)));
                        changed = true;
                    }
                }
            }
        }
        (0..self.tasks.len()).for_each(|task| self.tasks[task].cost = self.price(task));
    }

    fn price(&self, task: usize) -> u64 {
        let mut costs = self.tasks[task].needs.iter().map(|&need| self.needs[need].cost);
        costs
            .try_fold(1, |sum: u64, cost| (cost != OUT_OF_REACH).then(|| (sum + cost).min(FARTHEST)))
            .unwrap_or(OUT_OF_REACH)
    }

    pub(super) fn cost(&self, task: usize) -> Option<u64> {
        Some(self.tasks[task].cost).filter(|&cost| cost != OUT_OF_REACH)
    }

    /// The next step towards a task. What triggers must do comes first and deeds last, since a deed done early may be
    /// the wrong step of a puzzle. With `eager`, deeds are not held back while waiting.
    pub(super) fn advise(&self, task: usize, eager: bool, favourite: Option<u16>) -> Advice {
        let mut walk = Walk {
            plan: self,
            eager,
            favourite,
            seen: vec![false; self.tasks.len()],
            chain: Vec::new(),
            manned: Vec::new(),
            first_wait: None,
        };
        walk.task(task).or(walk.first_wait).unwrap_or_default()
    }

    /// For a task that is out of reach, a copy and a condition of it at which the trail ends.
    pub(super) fn dead_end(&self, mut task: usize) -> Option<(usize, Demand)> {
        let (mut seen, mut found) = (vec![task], None);
        while let Some(need) =
            self.tasks[task].needs.iter().map(|&need| &self.needs[need]).find(|need| need.best.is_none())
        {
            found = Some((self.tasks[task].copy, need.demand));
            let fresh = need.helpers.iter().filter(|(helper, _)| !seen.contains(helper));
            let Some(&(next, _)) = fresh.min_by_key(|(_, surcharge)| surcharge).filter(|_| seen.len() < MOST_DEPTH)
            else {
                break;
            };
            seen.push(next);
            task = next;
        }
        found
    }
}

struct Walk<'a> {
    plan: &'a Plan<'a>,
    eager: bool,
    favourite: Option<u16>,
    seen: Vec<bool>,
    chain: Vec<(Demand, Way)>,
    manned: Vec<Loc>,
    first_wait: Option<Advice>,
}

impl Walk<'_> {
    fn wait(&mut self, copy: usize) -> Option<Advice> {
        let advice =
            self.first_wait.get_or_insert_with(|| Advice { deed: None, chain: self.chain.clone(), copy: Some(copy) });
        (!self.eager).then(|| advice.clone())
    }

    fn task(&mut self, task: usize) -> Option<Advice> {
        let (plan, Task { copy, needs, .. }) = (self.plan, &self.plan.tasks[task]);
        if std::mem::replace(&mut self.seen[task], true) || self.chain.len() > MOST_DEPTH {
            return None;
        }
        if needs.is_empty() {
            return self.wait(*copy);
        }
        let game = plan.abilities.game;
        self.manned.extend(game.rule(*copy).tests.iter().filter_map(|test| match test.quantity {
            Quantity::Units { probe, .. } if test.min > 0 => game.simulator().program.probes.get(probe).location,
            _ => None,
        }));
        let mut needs: Vec<&Need> = needs.iter().map(|&need| &plan.needs[need]).collect();
        needs.sort_by_key(|need| {
            let shake = if plan.bias.noise == 0 {
                0
            } else {
                super::fingerprint(&(plan.bias.noise, Way::direct(&need.demand)))
            };
            (need.best == Some(Choice::Deed), need.best == Some(Choice::Wait), shake)
        });
        needs.into_iter().find_map(|need| {
            let (demand, choice) = (&need.demand, need.best?);
            let way = if let Choice::Task(helper) = choice {
                Way::Through(plan.tasks[helper].copy)
            } else {
                Way::direct(demand)
            };
            self.chain.push((*demand, way));
            let advice = match choice {
                Choice::Task(helper) => self.task(helper),
                Choice::Wait => self.wait(*copy),
                Choice::Deed => {
                    let manner =
                        Manner { manned: &self.manned, favourite: self.favourite, rough: false, ..plan.manner(demand) };
                    let deed = Doer { abilities: plan.abilities, demand, manner }.deed();
                    Some(Advice { deed, chain: self.chain.clone(), copy: Some(*copy) })
                }
            };
            self.chain.pop();
            advice
        })
    }
}
