//! Sharing the budget out among the goals.

use std::collections::BTreeMap;

use star_edit_chk::Player;

use super::attempt::{Assignment, Attempt, Style};
use super::budget::Budget;
use super::fingerprint::fingerprint;
use super::goal::Goal;
use super::ledger::{self, Entry};
use super::party::Party;
use super::playthrough::Playthrough;
use super::{Idle, Search, SearchOptions};
use crate::meter::work;
use crate::options::{FRAMES_PER_SECOND, MAX_SECONDS, seconds};
use crate::program::{Effect, Flip, Quantity, Rule};
use crate::proof::Possibilities;
use crate::writers::Writers;
use crate::{Error, Game, Options, Outcome, Roster, Simulator};

/// Nothing is done until the triggers that set a mission up have had two cycles.
const OPENING: u32 = 4 * FRAMES_PER_SECOND;
const USUAL_IDLE_SECONDS: u32 = 3600;
/// How long past a map's last timer the idle game is watched, in game seconds.
const IDLE_MARGIN: u32 = 600;
/// The first attempts go at a player's usual pace if the budget would last for so many game seconds.
const LEISURELY_SECONDS: u64 = 30_000;
/// How many seeds a route is tried with, on a map with randomized switches.
const SEEDS_PER_ROUTE: usize = 24;

/// Parts of the budget, each as the number that it is divided by.
mod share {
    /// The idle game.
    pub(super) const IDLE: u64 = 16;
    /// A short first try at all other endings together, which settles the easy ones before any deadline.
    pub(super) const BEFORE_VICTORY: u64 = 48;
    /// What the attempts at a first victory leave to all other goals.
    pub(super) const AFTER_VICTORY: u64 = 6;
    /// What they leave if one of them needs more than its share and is still getting nearer.
    pub(super) const AFTER_LONG_WAY: u64 = 10;
    /// The least that an attempt gets, since one that is cut short is wasted.
    pub(super) const LEAST: u64 = 200;
    /// A further victory gets this many times the share of another goal, since it is the longer way.
    pub(super) const VICTORY_WEIGHT: u64 = 8;
}

const ASSUMPTION: &str = "This tests logic, not balance: any fight can be won or lost, enemies can be lured, only terrain \
    and closed doors bar the way, and a unit passes through no other location on it.";

/// One try at one goal.
#[derive(Clone, Copy)]
struct Try<'a> {
    entry: usize,
    /// Counts the tries at a goal, and chooses the style, the seed and the human who is followed.
    round: usize,
    waypoints: Option<&'a [usize]>,
}

struct Driver<'s, 'w> {
    simulator: &'s Simulator<'s>,
    options: &'s SearchOptions,
    party: Party,
    budget: Budget<'w>,
    entries: Vec<Entry>,
    has_chance: bool,
    /// Whether a game second takes so much work that a player's usual pace would use the budget up.
    is_costly: bool,
    /// For each choice of humans, the actions of its copies.
    writers: BTreeMap<Vec<Player>, Writers>,
    /// For each choice of humans, the last seed and the game once the mission has set itself up.
    openings: BTreeMap<Vec<Player>, (Option<u32>, Playthrough<'s>)>,
    /// Whether an attempt was stopped or left out for want of work.
    is_cut_short: bool,
}

pub(super) fn search(simulator: &Simulator<'_>, options: &SearchOptions, budget: Budget<'_>) -> Result<Search, Error> {
    let party = Party::new(simulator, options)?;
    let roster = Roster::new(simulator.scenario, party.everyone());
    let proof = Possibilities::new(simulator, party.everyone());
    let mut goals = Goal::endings(simulator, &roster);
    goals.extend(options.milestones.iter().map(|&trigger| Goal::milestone(simulator, &roster, trigger)));
    let mut entries = Vec::new();
    for goal in goals {
        let why_unreachable = goal.why_unreachable(&proof, &roster);
        entries.push(Entry::new(goal, why_unreachable));
    }
    let mut effects = simulator.program.rules.iter().flat_map(Rule::effects);
    let mut driver = Driver {
        simulator,
        options,
        party,
        budget,
        entries,
        has_chance: effects.any(|effect| matches!(effect, Effect::Switch(_, Flip::Random))),
        is_costly: false,
        writers: BTreeMap::new(),
        openings: BTreeMap::new(),
        is_cut_short: false,
    };
    let idle = driver.watch_idle_game();
    driver.follow_routes();
    driver.try_everything();
    Ok(driver.conclude(idle))
}

/// How long the idle game is watched if the caller does not say: an hour, or until well after the map's last timer.
fn idle_seconds(rules: &[Rule]) -> u32 {
    let tests = rules.iter().flat_map(|rule| &rule.tests);
    let clocks = tests.filter(|test| test.quantity == Quantity::Elapsed).map(|test| test.min);
    let countdowns = rules.iter().flat_map(Rule::effects).filter_map(|effect| match effect {
        Effect::Countdown(change) => Some(change.1),
        _ => None,
    });
    let latest = clocks.chain(countdowns).filter(|&seconds| seconds < MAX_SECONDS - IDLE_MARGIN).max().unwrap_or(0);
    USUAL_IDLE_SECONDS.max(latest + IDLE_MARGIN)
}

impl<'s> Driver<'s, '_> {
    fn start_game(&mut self, setup: &Options) -> Playthrough<'s> {
        let game = Game::new(self.simulator, setup);
        // Each placed unit is kept off those before it.
        let placing = game.world().units.scan_cost().pow(2);
        self.budget.spend(work::NEW_GAME + placing + work::PLAN_NODE * game.copies().len() as u64);
        Playthrough::new(game, self.party.departures.clone())
    }

    fn watch_idle_game(&mut self) -> Idle {
        let setup = Options { humans: self.party.usual_line_up(), ..self.options.game.clone() };
        let until = setup.until_seconds.unwrap_or_else(|| idle_seconds(&self.simulator.program.rules));
        let mut play = self.start_game(&setup);
        self.budget.grant(self.budget.total() / share::IDLE);
        play.run_to(until * FRAMES_PER_SECOND, &mut self.budget);
        let watched = play.game.frame();
        let work_per_second = play.game.work() / u64::from((watched / FRAMES_PER_SECOND).max(60));
        self.is_costly = work_per_second * LEISURELY_SECONDS > self.budget.total();
        if play.is_decided() {
            play.await_end_screen(&mut self.budget);
        }
        ledger::credit(&mut self.entries, &play, &setup, &mut self.budget);
        let game = &play.game;
        let outcome = if game.end_screen_frame().is_some() { game.result(game.first_human()) } else { Outcome::None };
        Idle { outcome, trigger: game.decided_by(), seconds: seconds(watched) }
    }

    fn follow_routes(&mut self) {
        let options = self.options;
        let rounds =
            if self.has_chance && options.game.seed.is_none() { SEEDS_PER_ROUTE } else { Style::ALL.len() / 2 };
        // Routes that lead nowhere must leave half of the budget to the search's own ways.
        let reserve = self.budget.left() / 2;
        for round in 0..rounds {
            for (trigger, waypoints) in &options.routes {
                for entry in 0..self.entries.len() {
                    if self.entries[entry].goal.trigger == *trigger && self.budget.left() > reserve {
                        let share = (self.budget.left() - reserve) / 2;
                        self.make_try(Try { entry, round, waypoints: Some(waypoints) }, share);
                    }
                }
            }
        }
    }

    fn open_entries(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<usize> {
        (0..self.entries.len())
            .filter(|&entry| self.entries[entry].is_open() && is_wanted(&self.entries[entry]))
            .collect()
    }

    fn is_won(&self) -> bool {
        self.entries.iter().any(|entry| entry.is_victory() && entry.has_a_script())
    }

    /// One victory matters more than all else, so after a first try at the other endings it gets most of the budget.
    /// Milestones come last, since most are passed on the way to an ending.
    fn try_everything(&mut self) {
        let mut rounds_made = vec![0; self.entries.len()];
        let other_endings = self.open_entries(|entry| entry.goal.outcome().is_some() && !entry.is_victory());
        let victories = self.open_entries(Entry::is_victory);
        if !victories.is_empty() {
            let share = self.budget.total() / share::BEFORE_VICTORY / other_endings.len().max(1) as u64;
            for &entry in &other_endings {
                self.make_try(Try { entry, round: 0, waypoints: None }, share);
            }
        }
        let reserve = self.budget.total() / share::AFTER_VICTORY;
        for round in 0..Style::ALL.len() {
            for &entry in &victories {
                if !self.is_won() && self.budget.left() > reserve {
                    self.make_try(Try { entry, round, waypoints: None }, (self.budget.left() - reserve) / 4 * 3);
                    rounds_made[entry] = round + 1;
                }
            }
        }
        for round in 0..Style::ALL.len() {
            for entry in self.open_entries(|_| true) {
                if round >= rounds_made[entry] {
                    self.make_try(Try { entry, round, waypoints: None }, self.fair_share(entry));
                }
            }
        }
    }

    fn fair_share(&self, entry: usize) -> u64 {
        let weight_of = |entry: &Entry| if entry.is_victory() { share::VICTORY_WEIGHT } else { 1 };
        let weight = weight_of(&self.entries[entry]);
        let weights: u64 = self.entries.iter().filter(|entry| entry.is_open()).map(weight_of).sum();
        // Something is kept for later rounds: a quarter, if this is the last goal.
        self.budget.left() / (3 * weights + weight) * 3 * weight
    }

    /// Makes an attempt with each choice of humans, until one succeeds. They have `share` between them.
    fn make_try(&mut self, what: Try<'_>, share: u64) {
        if !self.entries[what.entry].is_open() {
            return;
        }
        let candidates = self.entries[what.entry].goal.humans_to_follow(&self.party.stayers());
        // The first human may have a part that cannot win, so later rounds follow the others, unless the caller chose.
        let is_others_turn = what.round >= Style::ALL.len() / 2 && what.round % 2 == 1 && !self.party.is_fixed();
        let followed = if is_others_turn { candidates[(what.round / 2 - 1) % candidates.len()] } else { candidates[0] };
        let mut seed = self.options.game.seed;
        if seed.is_none() && self.has_chance && what.round > 0 {
            // Seeds that are close together begin with the same bits.
            seed = Some(fingerprint(&(what.round as u32)) as u32 % 1_000_000);
        }
        let reserve = self.budget.left().saturating_sub(share);
        for humans in self.party.line_ups(self.simulator.scenario, followed) {
            if self.budget.left() == 0 {
                self.is_cut_short = true;
            } else if self.entries[what.entry].is_open() {
                let rest_of_share = self.budget.left().saturating_sub(reserve);
                self.budget.grant(rest_of_share.max(self.budget.total() / share::LEAST));
                self.attempt(what, &Options { humans, seed, ..self.options.game.clone() });
            }
        }
    }

    fn attempt(&mut self, what: Try<'_>, setup: &Options) {
        let opening = match self.openings.remove(&setup.humans) {
            Some((seed, opening)) if seed == setup.seed => opening,
            _ => {
                let mut opening = self.start_game(setup);
                opening.run_to(OPENING - 1, &mut self.budget);
                opening
            }
        };
        let is_first_victory = self.entries[what.entry].is_victory() && what.waypoints.is_none() && !self.is_won();
        let writers = self.writers.entry(setup.humans.clone()).or_insert_with(|| Writers::new(&opening.game));
        let entry = &mut self.entries[what.entry];
        let assignment = Assignment {
            goal: &entry.goal,
            waypoints: what.waypoints,
            plumbing: &self.options.plumbing,
            // The first style is the leisurely one, which on a costly map comes last.
            style: Style::ALL[(what.round + usize::from(self.is_costly)) % Style::ALL.len()],
            opening: &opening,
            writers,
        };
        let mut attempt =
            Attempt::new(assignment, entry.threats.entry(setup.humans.clone()).or_default(), &mut self.budget);
        attempt.run(&mut self.budget);
        // A long way that is leading somewhere is worth more than fresh starts with less work than it had.
        if is_first_victory && !self.budget.has_work_left() && attempt.is_getting_on() {
            let reserve = self.budget.total() / share::AFTER_LONG_WAY;
            self.budget.grant(self.budget.left().saturating_sub(reserve));
            attempt.run(&mut self.budget);
        }
        self.is_cut_short |= !self.budget.has_work_left();
        let Attempt { play, miss, .. } = attempt;
        if let Some(miss) = miss {
            entry.note_miss(miss, setup);
        }
        ledger::credit(&mut self.entries, &play, setup, &mut self.budget);
        self.openings.insert(setup.humans.clone(), (setup.seed, opening));
    }

    fn conclude(self, idle: Idle) -> Search {
        let interrupted = self.budget.is_interrupted();
        let out_of_work = self.is_cut_short && !interrupted && self.entries.iter().any(Entry::is_open);
        let (endings, milestones) = ledger::conclude(self.entries, self.simulator);
        let mut assumptions = self.simulator.standing_assumptions();
        assumptions.push(ASSUMPTION.to_owned());
        let eud = self.simulator.program.rules.iter().any(Rule::uses_memory);
        Search { endings, idle, assumptions, work: self.budget.spent(), out_of_work, milestones, eud, interrupted }
    }
}
