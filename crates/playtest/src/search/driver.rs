//! Sharing the budget out among the endings, and confirming what is found.

use std::collections::BTreeMap;

use serde_json::Value;
use star_edit_chk::Player;

use super::attempt::{Attempt, Style};
use super::miss::Miss;
use super::{Budget, Ending, Goal, Idle, Search, Verdict};
use crate::events::Event;
use crate::options::{FRAMES_PER_SECOND, MAX_SECONDS, seconds};
use crate::player_set::PlayerSet;
use crate::program::{Effect, Flip, Quantity};
use crate::proof::Possibilities;
use crate::script::{self, Script};
use crate::words::Lines;
use crate::writers::Writers;
use crate::{Error, Game, Options, Outcome, Roster, Simulator, play};

/// How many styles each ending is tried in, with each choice of humans.
const STYLES: u32 = 8;
/// A victory gets this many times a defeat's share of the budget, since it is the longer way.
const VICTORY_WEIGHT: u64 = 8;
const USUAL_IDLE_SECONDS: u32 = 3600;

struct Quest {
    goal: Goal,
    ending: Option<Ending>,
    miss: Option<Miss>,
    miss_options: Options,
    /// For each choice of humans, the copies that have ended attempts the wrong way.
    threats: BTreeMap<PlayerSet, Vec<usize>>,
}

impl Quest {
    fn weight(&self) -> u64 {
        match self.goal.kind {
            _ if self.ending.is_some() => 0,
            Outcome::Victory => VICTORY_WEIGHT,
            _ => 1,
        }
    }
}

struct Driver<'s, 'w> {
    simulator: &'s Simulator<'s>,
    asked: &'s Options,
    /// Those who may play.
    humans: Vec<Player>,
    budget: Budget<'w>,
    quests: Vec<Quest>,
    /// For each choice of humans, the actions of its copies.
    writers: BTreeMap<PlayerSet, Writers>,
    /// Whether an attempt was stopped for want of work.
    cut_short: bool,
}

pub(super) fn search(simulator: &Simulator<'_>, asked: &Options, mut budget: Budget<'_>) -> Result<Search, Error> {
    let usual = simulator.checked(asked)?;
    let humans = if asked.humans.is_empty() {
        Roster::human_slots(simulator.scenario).iter().collect()
    } else {
        usual.humans.clone()
    };
    budget.spend(0)?;
    let (everyone, roster) =
        (humans.iter().copied().collect(), Roster::new(simulator.scenario, humans.iter().copied().collect()));
    let proof = Possibilities::new(simulator, everyone);
    let quest = |goal: Goal| {
        let ending = goal.why_unreachable(&proof, &roster).map(|reason| unsolved(&goal, Verdict::Unreachable, reason));
        Quest { goal, ending, miss: None, miss_options: usual.clone(), threats: BTreeMap::new() }
    };
    let quests = Goal::all(simulator, &humans).into_iter().map(quest).collect();
    let mut driver = Driver { simulator, asked, humans, budget, quests, writers: BTreeMap::new(), cut_short: false };
    let idle = driver.idle(&usual)?;
    driver.try_all()?;
    Ok(driver.conclude(idle))
}

fn unsolved(goal: &Goal, verdict: Verdict, reason: String) -> Ending {
    Ending {
        kind: goal.kind,
        trigger: goal.trigger,
        verdict,
        seconds: None,
        reason: Some(reason),
        script: Vec::new(),
        steps: Vec::new(),
    }
}

impl Driver<'_, '_> {
    fn idle(&mut self, options: &Options) -> Result<Idle, Error> {
        let rules = &self.simulator.program.rules;
        let clocks = rules
            .iter()
            .flat_map(|rule| &rule.tests)
            .filter(|test| test.quantity == Quantity::Elapsed)
            .map(|test| test.min);
        let countdowns = rules.iter().flat_map(|rule| rule.effects()).filter_map(|effect| match effect {
            Effect::Countdown(change) => Some(change.1),
            _ => None,
        });
        let latest = clocks.chain(countdowns).filter(|&seconds| seconds < MAX_SECONDS - 600).max().unwrap_or(0);
        let until = options.until_seconds.unwrap_or(USUAL_IDLE_SECONDS.max(latest + 600)) * FRAMES_PER_SECOND;
        let (mut game, floor) = (Game::new(self.simulator, options), self.budget.left - self.budget.left / 12);
        let (mut running, mut before) = (true, 0);
        while running && game.result(game.first_human()) == Outcome::None && self.budget.left >= floor {
            running = game.advance(until);
            self.budget.spend(game.work() - std::mem::replace(&mut before, game.work()))?;
        }
        let frame = game.frame();
        if game.result(game.first_human()) != Outcome::None {
            game.run_to(frame + play::END_SCREEN_PATIENCE);
        }
        self.harvest(&game, options, &[])?;
        let outcome = game.end_screen_frame().map_or(Outcome::None, |_| game.result(game.first_human()));
        Ok(Idle { outcome, trigger: game.decided_by(), seconds: seconds(frame) })
    }

    /// The choices of humans to try: the one whose ending it is alone, then with all others, then with one rival.
    fn line_ups(&self, hero: Player) -> Vec<Vec<Player>> {
        let others = self.humans.iter().copied().filter(|&human| human != hero);
        let everyone: Vec<Player> = std::iter::once(hero).chain(others.clone()).collect();
        if !self.asked.humans.is_empty() || everyone.len() == 1 {
            return vec![everyone];
        }
        let roster = Roster::new(self.simulator.scenario, everyone.iter().copied().collect());
        let rival = others.clone().find(|&other| roster.is_hostile(hero, other));
        let mut line_ups: Vec<Vec<Player>> = Vec::new();
        if !(roster.active() - roster.humans()).is_empty() {
            line_ups.push(vec![hero]);
        }
        line_ups.extend(rival.filter(|_| everyone.len() > 2).map(|rival| vec![hero, rival]));
        line_ups.push(everyone);
        line_ups
    }

    fn try_all(&mut self) -> Result<(), Error> {
        let mut effects = self.simulator.program.rules.iter().flat_map(|rule| rule.effects());
        let is_random = effects.any(|effect| matches!(effect, Effect::Switch(_, Flip::Random)));
        let mut order: Vec<usize> = (0..self.quests.len()).collect();
        order.sort_by_key(|&quest| self.quests[quest].goal.kind == Outcome::Victory);
        for style in 0..STYLES {
            // Seeds that are close together begin with the same bits.
            let other_seed = (is_random && style > 0).then(|| super::fingerprint(&style) as u32 % 1_000_000);
            for &quest in &order {
                if self.quests[quest].ending.is_some() || self.budget.left == 0 {
                    continue;
                }
                for humans in self.line_ups(self.quests[quest].goal.hero) {
                    if self.quests[quest].ending.is_none() {
                        let options = Options { humans, seed: self.asked.seed.or(other_seed), ..self.asked.clone() };
                        self.attempt(quest, &options, Style::number(style))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn attempt(&mut self, quest: usize, options: &Options, style: Style) -> Result<(), Error> {
        let (weight, weights) = (self.quests[quest].weight(), self.quests.iter().map(Quest::weight).sum::<u64>());
        let is_won = |quest: &Quest| {
            quest.ending.as_ref().is_some_and(|ending| ending.kind == Outcome::Victory && ending.seconds.is_some())
        };
        // An attempt that is cut short is wasted, and one victory matters more than all else.
        let share = match (self.quests[quest].goal.kind, self.quests.iter().any(is_won)) {
            (Outcome::Victory, false) => self.budget.left / 3 * 2,
            (_, false) => self.budget.left / (4 * weights) * weight,
            (_, true) => self.budget.left / (weights + weight) * weight,
        };
        let floor = self.budget.left - share.max(self.budget.total / 100).min(self.budget.left);
        let (game, humans) = (Game::new(self.simulator, options), options.humans.iter().copied().collect());
        let setting_up =
            game.world().units.scan_cost().pow(2) + 20 * game.copies().len() as u64 + self.quests.len() as u64;
        self.budget.spend(5000 + setting_up)?;
        let writers = self.writers.entry(humans).or_insert_with(|| Writers::new(&game));
        let Quest { goal, miss, miss_options, threats, .. } = &mut self.quests[quest];
        let mut attempt = Attempt::new(game, goal, writers, style, threats.remove(&humans).unwrap_or_default());
        attempt.run(&mut self.budget, floor)?;
        self.cut_short |= self.budget.left <= floor;
        threats.insert(humans, attempt.threats);
        if attempt.miss.is_some_and(|nearest| nearest.improve(miss)) {
            *miss_options = options.clone();
        }
        let (game, events) = (attempt.game, attempt.events);
        self.harvest(&game, options, &events)
    }

    /// Replays a finished game from its written script, and credits every open ending that it shows.
    fn harvest(&mut self, game: &Game<'_>, options: &Options, events: &[(u32, Event)]) -> Result<(), Error> {
        let is_news = |quest: &Quest, game: &Game<'_>| quest.ending.is_none() && quest.goal.is_reached(game);
        if !self.quests.iter().any(|quest| is_news(quest, game)) {
            return Ok(());
        }
        let (scenario, decided) = (self.simulator.scenario, game.decisions()[game.first_human().index()].frame);
        let deadline = (decided + 1).next_multiple_of(10 * FRAMES_PER_SECOND).min(MAX_SECONDS * FRAMES_PER_SECOND);
        let steps = script::steps(scenario, options, events, Some((game.result(game.first_human()), deadline)));
        let Ok(script) = Script::from_json(&Value::Array(steps.clone()), scenario) else { return Ok(()) };
        let replay = play::run(self.simulator, &script, &Options::default(), &mut |_| self.budget.report())?;
        if replay.happenings.len() < events.len() || replay.happenings.iter().any(|happening| happening.result.is_err())
        {
            return Ok(());
        }
        let doubt = "This script reaches it here, but EUD triggers ran on the way, which are not simulated.";
        let reason = replay.game.met_memory().then(|| doubt.to_owned());
        for quest in self.quests.iter_mut().filter(|quest| is_news(quest, &replay.game)) {
            quest.ending = Some(Ending {
                kind: quest.goal.kind,
                trigger: quest.goal.trigger,
                verdict: if reason.is_some() { Verdict::Unknown } else { Verdict::Reached },
                seconds: Some(seconds(decided)),
                reason: reason.clone(),
                script: steps.clone(),
                steps: in_words(self.simulator, game.first_human(), events),
            });
        }
        Ok(())
    }

    fn conclude(self, idle: Idle) -> Search {
        let (simulator, lines) = (self.simulator, Lines::new(self.simulator.scenario));
        let out_of_work = self.cut_short && self.quests.iter().any(|quest| quest.ending.is_none());
        let ending = |Quest { goal, ending, miss, miss_options, .. }| {
            ending.unwrap_or_else(|| match miss {
                None => unsolved(&goal, Verdict::Unknown, "The budget ran out before it was tried.".to_owned()),
                Some(miss) => Ending {
                    script: script::steps(simulator.scenario, &miss_options, &miss.events, None),
                    steps: in_words(simulator, goal.hero, &miss.events),
                    ..unsolved(&goal, Verdict::Unknown, miss.describe(&goal, &lines))
                },
            })
        };
        let mut assumptions = simulator.standing_assumptions();
        assumptions.push(
            "This tests logic, not balance: any fight can be won or lost, enemies can be lured, only terrain bars the way, \
             and a unit passes through no other location on it."
                .to_owned(),
        );
        let work = self.budget.total - self.budget.left;
        Search { endings: self.quests.into_iter().map(ending).collect(), idle, assumptions, work, out_of_work }
    }
}

fn in_words(simulator: &Simulator<'_>, hero: Player, events: &[(u32, Event)]) -> Vec<String> {
    let line = |&(frame, event): &(u32, Event)| {
        format!("{} s: {}", seconds(frame), script::describe(simulator.scenario, hero, event))
    };
    events.iter().map(line).collect()
}
