//! One attempt at an ending: plan, take the first step, let the triggers answer, and plan again.

use std::collections::{BTreeSet, VecDeque};

use super::deeds::Deed;
use super::miss::Miss;
use super::plan::{Advice, Bias, Plan, Way};
use super::{Budget, Goal, fingerprint};
use crate::events::Abilities;
use crate::events::Event;
use crate::game::conditions::Demand;
use crate::options::{FRAMES_PER_SECOND as SECOND, MAX_SECONDS};
use crate::play::END_SCREEN_PATIENCE;
use crate::program::{Effect, Outcome, Quantity, flag};
use crate::world::unit::Slot;
use crate::writers::Writers;
use crate::{Error, Game};

/// Nothing is done until the triggers that set a mission up have had two cycles.
const OPENING: u32 = 4 * SECOND;
/// The pace of the fastest units, in pixels a frame.
const TOP_SPEED: u32 = 10;
/// The pace of a Marine.
const USUAL_SPEED: u32 = 4;
/// How many turns may bring nothing new before a way counts as having failed, and before the attempt does.
const PATIENCE: u32 = 3;
const MOST_STALE_TURNS: u32 = 60;
const MOST_RETREATS: u32 = 10;
const KEPT_CHECKPOINTS: usize = 4;
const MOST_THREATS: usize = 32;
const MOST_EVENTS: usize = 2000;
/// With nothing to do, how long to wait for some trigger to run for the first time.
const LULL: u32 = 900 * SECOND;

/// How an attempt goes about it. They differ so that what one misses another may find.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Take as long over things as a player would, and not merely as long as a fast unit must.
    leisurely: bool,
    eager: bool,
    longest_stride: u32,
    noise: u64,
}

impl Style {
    pub(super) fn number(number: u32) -> Style {
        let longest_stride = if number % 4 == 3 { 4 } else { 32 } * SECOND;
        Style { leisurely: number == 0, eager: number % 3 == 2, longest_stride, noise: number.saturating_sub(2).into() }
    }
}

struct Checkpoint<'s> {
    game: Game<'s>,
    events: usize,
    way: Option<Way>,
}

pub(super) struct Attempt<'a, 's> {
    pub(super) game: Game<'s>,
    pub(super) events: Vec<(u32, Event)>,
    pub(super) miss: Option<Miss>,
    /// Copies that have ended earlier attempts the wrong way.
    pub(super) threats: Vec<usize>,
    goal: &'a Goal,
    writers: &'a Writers,
    style: Style,
    bias: Bias,
    checkpoints: VecDeque<Checkpoint<'s>>,
    /// The game once it was set up.
    opening: Option<Game<'s>>,
    retreats: u32,
    /// The situations that have come up before.
    seen: BTreeSet<u64>,
    stale_turns: u32,
    stride: u32,
    favourite: Option<Slot>,
    /// A trigger that is being run only to see what comes of it, and the turns spent on that.
    excursion: Option<(usize, u32)>,
    explored: BTreeSet<usize>,
    /// How many copies have run, and since which frame.
    variety: (usize, u32),
}

impl<'a, 's> Attempt<'a, 's> {
    pub(super) fn new(game: Game<'s>, goal: &'a Goal, writers: &'a Writers, style: Style, threats: Vec<usize>) -> Self {
        Attempt {
            game,
            events: Vec::new(),
            miss: None,
            threats,
            goal,
            writers,
            style,
            bias: Bias { noise: style.noise, ruthless: goal.kind == Outcome::Defeat, ..Bias::default() },
            checkpoints: VecDeque::new(),
            opening: None,
            retreats: 0,
            seen: BTreeSet::new(),
            stale_turns: 0,
            stride: SECOND,
            favourite: None,
            excursion: None,
            explored: BTreeSet::new(),
            variety: (0, 0),
        }
    }

    /// Plays until the game ends, nothing is left to try, or `budget` has been spent down to `floor`.
    pub(super) fn run(&mut self, budget: &mut Budget<'_>, floor: u64) -> Result<(), Error> {
        self.pass(OPENING - 1, budget)?;
        self.opening = Some(self.game.clone());
        while budget.left > floor && self.game.frame() < (MAX_SECONDS - 600) * SECOND && self.events.len() < MOST_EVENTS
        {
            if self.is_decided() {
                let known_threats = self.threats.len();
                if self.finish(budget)? {
                    return Ok(());
                }
                if self.checkpoints.is_empty() && self.threats.len() > known_threats {
                    // There is no deed to take back, but now there is something to guard against.
                    self.checkpoints.extend(self.opening.clone().map(|game| Checkpoint { game, events: 0, way: None }));
                }
                if !self.retreat() {
                    return Ok(());
                }
                continue;
            }
            let advice = self.think(budget, floor)?;
            let goes_on = match advice {
                Some(advice) => self.follow(advice, budget)?,
                None => self.sit_out(budget)?,
            };
            if !goes_on && !self.retreat() {
                return Ok(());
            }
        }
        if self.is_decided() {
            self.finish(budget)?;
        }
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.game.result(self.game.first_human()) != Outcome::None
    }

    /// Plays to `frame`, or to the first human's result.
    fn pass(&mut self, frame: u32, budget: &mut Budget<'_>) -> Result<(), Error> {
        let mut running = true;
        while running && !self.is_decided() && budget.left > 0 {
            let before = self.game.work();
            running = self.game.advance(frame);
            budget.spend(self.game.work() - before)?;
        }
        Ok(())
    }

    /// Lets some frames pass, up to the eve of a whole second, so that events have round times.
    fn wait(&mut self, frames: u32, budget: &mut Budget<'_>) -> Result<(), Error> {
        self.pass((self.game.frame() + 1 + frames).next_multiple_of(SECOND) - 1, budget)
    }

    /// Waits for the end screen. Returns whether this is as far as the attempt can usefully go.
    fn finish(&mut self, budget: &mut Budget<'_>) -> Result<bool, Error> {
        let before = self.game.work();
        self.game.run_to(self.game.frame() + END_SCREEN_PATIENCE);
        budget.spend(self.game.work() - before)?;
        if !self.goal.is_reached(&self.game) {
            Miss::ended(&self.game, self.goal, &self.events).improve(&mut self.miss);
            if let Some(culprit) = self.game.decider().filter(|&copy| !self.goal.is(&self.game, copy)) {
                self.beware(culprit);
            }
        }
        Ok(self.goal.has_run(&self.game))
    }

    /// Marks a copy as a threat, along with the repeating ones that made its conditions true.
    fn beware(&mut self, culprit: usize) {
        let Some(opening) = &self.opening else { return };
        let (abilities, player) = (Abilities::new(opening), opening.copies()[culprit].player);
        let demands = opening.rule(culprit).tests.iter().map(|test| opening.demand(test, player));
        let demands: Vec<Demand> = demands.filter(|demand| !demand.is_met() && !is_time(demand)).collect();
        let helpers = demands.iter().flat_map(|demand| self.writers.helping(&abilities, demand)).map(|help| help.copy);
        let accomplices =
            helpers.filter(|&copy| self.game.copies()[copy].runs > 0 && opening.rule(copy).is_preserved());
        for copy in accomplices.chain([culprit]) {
            if !self.threats.contains(&copy) && self.threats.len() < MOST_THREATS {
                self.threats.push(copy);
            }
        }
    }

    /// Takes back the last deed, and marks its way as one that fails.
    fn retreat(&mut self) -> bool {
        let Some(checkpoint) = self.checkpoints.pop_back().filter(|_| self.retreats < MOST_RETREATS) else {
            return false;
        };
        self.retreats += 1;
        self.game = checkpoint.game;
        self.events.truncate(checkpoint.events);
        self.fail(checkpoint.way);
        self.explored.extend(self.excursion.take().map(|(copy, _)| copy));
        (self.stale_turns, self.stride, self.variety) = (0, SECOND, (0, 0));
        self.seen.clear();
        true
    }

    fn fail(&mut self, ways: impl IntoIterator<Item = Way>) {
        ways.into_iter().for_each(|way| *self.bias.failures.entry(way).or_default() += 1);
    }

    fn think(&mut self, budget: &mut Budget<'_>, floor: u64) -> Result<Option<Advice>, Error> {
        let (game, allowance) = (&self.game, budget.left - floor);
        let abilities = Abilities::new(game);
        let mut plan = Plan::new(&abilities, self.writers, &self.bias);
        let eager = self.style.eager || self.stale_turns >= PATIENCE;
        let cheapest =
            |plan: &Plan<'_>, tasks: &[usize]| tasks.iter().filter_map(|&task| Some((plan.cost(task)?, task))).min();

        let parries: Vec<usize> = (self.threats.iter())
            .flat_map(|&threat| parries(game, threat).into_iter().map(move |demand| (threat, demand)))
            .map(|(threat, demand)| plan.task_for(threat, vec![demand]))
            .collect();
        let copies = game.copies_of(self.goal.trigger).filter(|&(copy, _)| self.goal.is(game, copy));
        let goals: Vec<usize> = copies.filter_map(|(copy, _)| plan.task(copy, self.goal.step)).collect();
        plan.solve(allowance);
        let main = cheapest(&plan, &goals);
        if self.miss.as_ref().is_none_or(|miss| miss.could_improve(game, self.goal, main.map(|(cost, _)| cost))) {
            let dead_end = goals.first().and_then(|&task| plan.dead_end(task));
            self.miss = Some(Miss::short(game, self.goal, main.map(|(cost, _)| cost), dead_end, &self.events));
        }

        let is_lost = main.is_none() || self.stale_turns >= MOST_STALE_TURNS / 3;
        let mut outing = self
            .excursion
            .filter(|&(copy, turns)| game.copies()[copy].runs == 0 && turns < 30)
            .and_then(|(copy, turns)| Some((copy, turns + 1, plan.task(copy, 0)?)));
        if outing.is_none() && is_lost && !goals.is_empty() {
            let unknown =
                (0..game.copies().len()).filter(|copy| !self.explored.contains(copy) && is_worth_seeing(game, *copy));
            let options: Vec<(usize, usize)> = unknown.filter_map(|copy| Some((copy, plan.task(copy, 0)?))).collect();
            plan.solve(allowance);
            let priced = options.into_iter().filter_map(|(copy, task)| Some((plan.cost(task)?, copy, task)));
            let mut priced: Vec<_> = priced.collect();
            priced.sort_unstable();
            let active = priced.into_iter().take(64).find(|&(_, _, task)| plan.advise(task, true, None).deed.is_some());
            outing = active.map(|(_, copy, task)| (copy, 0, task));
        }
        plan.solve(allowance);
        let outing = outing.filter(|&(_, _, task)| plan.cost(task).is_some());

        let parry = cheapest(&plan, &parries).map(|(_, task)| plan.advise(task, true, None));
        let parry = parry.filter(|advice| advice.deed.is_some() && self.stale_turns % 4 < 2);
        let advice = parry
            .or_else(|| outing.map(|(_, _, task)| plan.advise(task, true, self.favourite)))
            .or_else(|| main.map(|(_, task)| plan.advise(task, eager, self.favourite)));
        let work = abilities.work();
        self.excursion = outing.map(|(copy, turns, _)| (copy, turns));
        self.explored.extend(outing.map(|(copy, ..)| copy));
        if goals.is_empty() {
            self.stale_turns = MOST_STALE_TURNS;
        }
        budget.spend(work + 50)?;
        Ok(advice)
    }

    /// Returns whether there is still hope.
    fn follow(&mut self, advice: Advice, budget: &mut Budget<'_>) -> Result<bool, Error> {
        let held = advice.copy.map(|copy| self.game.copies()[copy]).filter(|copy| copy.is(flag::RUNNING));
        let held = held.map(|copy| {
            let wait = self.game.clock().wait_end(copy.player).filter(|&end| end < MAX_SECONDS * SECOND);
            (copy.position, wait.map(|end| (end - self.game.frame()) / SECOND))
        });
        let demands: Vec<&Demand> = advice.chain.iter().map(|(demand, _)| demand).collect();
        let has_run = advice.copy.map(|copy| (copy, self.game.copies()[copy].runs > 0));
        let situation = fingerprint(&(demands, has_run, held, self.count_variety()));
        if self.seen.insert(situation) {
            self.stale_turns = 0;
        } else {
            self.stale_turns += 1;
            if self.stale_turns.is_multiple_of(PATIENCE) {
                self.fail(advice.chain.iter().map(|&(_, way)| way));
            }
        }
        match advice.deed {
            Some(deed) => self.act(deed, advice.chain.last().map(|&(_, way)| way), budget)?,
            None => {
                let longest = if self.threats.is_empty() { self.style.longest_stride } else { 8 * SECOND };
                self.stride = (2 * self.stride).min(longest.min(self.style.longest_stride));
                self.wait(self.stride, budget)?;
            }
        }
        Ok(self.stale_turns < MOST_STALE_TURNS)
    }

    fn act(&mut self, deed: Deed, way: Option<Way>, budget: &mut Budget<'_>) -> Result<(), Error> {
        if self.checkpoints.len() == KEPT_CHECKPOINTS {
            self.checkpoints.pop_front();
        }
        self.checkpoints.push_back(Checkpoint { game: self.game.clone(), events: self.events.len(), way });
        budget.spend(2000 + 2 * self.game.world().units.scan_cost() + self.game.copies().len() as u64)?;
        let delay =
            if self.style.leisurely { deed.distance / USUAL_SPEED + deed.labour } else { deed.distance / TOP_SPEED };
        self.wait(delay, budget)?;
        if !self.is_decided() && !self.game.clock().paused {
            let before = self.game.work();
            match self.game.apply(deed.event, false) {
                Ok(_) => self.events.push((self.game.frame() + 1, deed.event)),
                Err(_) => self.fail(way),
            }
            budget.spend(self.game.work() - before)?;
            self.favourite = deed.mover.or(self.favourite);
        }
        self.stride = SECOND;
        self.wait(2 * SECOND, budget)
    }

    /// How many copies have run, noting when that last grew.
    fn count_variety(&mut self) -> usize {
        let variety = self.game.copies().iter().filter(|copy| copy.runs > 0).count();
        if variety != self.variety.0 {
            self.variety = (variety, self.game.frame());
        }
        variety
    }

    /// With no plan, waits for the triggers to change things. Returns whether they still might.
    fn sit_out(&mut self, budget: &mut Budget<'_>) -> Result<bool, Error> {
        self.count_variety();
        let lull = self.game.frame() - self.variety.1;
        let is_hopeful = lull < LULL && self.stale_turns < MOST_STALE_TURNS;
        if is_hopeful {
            self.wait((lull / 2).clamp(2 * SECOND, 120 * SECOND), budget)?;
        }
        Ok(is_hopeful)
    }
}

fn is_time(demand: &Demand) -> bool {
    matches!(demand.quantity, Quantity::Elapsed | Quantity::Countdown)
}

/// What would keep a copy from running, if only time stands between it and running or its unit count is getting close.
fn parries(game: &Game<'_>, threat: usize) -> Vec<Demand> {
    let instance = game.copies()[threat];

    let demands: Vec<Demand> = game.rule(threat).tests.iter().map(|test| game.demand(test, instance.player)).collect();
    let is_filling = |demand: &&Demand| {
        matches!(demand.quantity, Quantity::Units { .. })
            && demand.wants_more()
            && demand.value >= demand.min.div_ceil(3)
    };
    if instance.is(flag::SPENT | flag::RUNNING) {
        Vec::new()
    } else if demands.iter().all(|demand| demand.is_met() || is_time(demand)) {
        let opposite = |demand: &Demand| match demand.max {
            u32::MAX => Some(Demand { min: 0, max: demand.min.checked_sub(1)?, ..*demand }),
            max => Some(Demand { min: max + 1, max: u32::MAX, ..*demand }),
        };
        // Setting a counter or a switch back would undo the mission's progress as often as not.
        let is_in_hand = |demand: &&Demand| match demand.quantity {
            Quantity::Units { .. } => true,
            Quantity::Counter(_) => demand.players.meets(game.roster().humans()),
            _ => false,
        };
        demands.iter().filter(is_in_hand).filter_map(opposite).collect()
    } else {
        demands.iter().filter(is_filling).map(|demand| Demand { min: 0, max: 0, ..*demand }).collect()
    }
}

/// Whether a copy has yet to run, and would change something without ending the game.
fn is_worth_seeing(game: &Game<'_>, copy: usize) -> bool {
    let changes = |effect: &Effect| {
        use Effect as E;
        matches!(
            effect,
            E::Switch(..)
                | E::Counter(..)
                | E::Create { .. }
                | E::Move(..)
                | E::Give(..)
                | E::Invincible(..)
                | E::Order(..)
        )
    };
    let rule = game.rule(copy);
    game.copies()[copy].runs == 0
        && rule.effects().any(changes)
        && !rule.effects().any(|effect| matches!(effect, Effect::End(_)))
}
