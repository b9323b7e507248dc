//! One attempt at a goal: plan, take the first step, let the triggers answer, and plan again.

use super::advice::Advice;
use super::budget::Budget;
use super::checkpoints::{Checkpoint, Checkpoints};
use super::explore::{Curiosity, Explorer};
use super::goal::Goal;
use super::miss::Miss;
use super::plan::{Bias, Plan, TaskId};
use super::playthrough::Playthrough;
use super::progress::ProgressLog;
use super::propose::Proposal;
use super::threats::Threats;
use crate::events::Abilities;
use crate::options::{FRAMES_PER_SECOND as SECOND, MAX_SECONDS};
use crate::world::unit::Slot;
use crate::writers::{Need, Subject, Writers};
use crate::{Game, Outcome};

/// After so many turns without progress, the ways that were being taken count as having failed.
const PATIENCE: u32 = 3;
/// After so many, other triggers are tried: at first, and once that has been necessary before.
const TURNS_BEFORE_EXPLORING: [u32; 2] = [18, 7];
/// After so many, a part of a goal that is out of reach as a whole is left alone.
const TURNS_ON_A_PART: u32 = 12;
/// After so many, the game is a dead end.
const MOST_STALE_TURNS: u32 = 45;
const MOST_EVENTS: usize = 3000;
/// The last frame on which an attempt acts. It leaves time for a script to see the ending out.
const LAST_FRAME: u32 = (MAX_SECONDS - 600) * SECOND;
/// With no plan for any trigger, how long to wait for one to run all the same.
const LULL: u32 = 120 * SECOND;
/// How long triggers get to answer an event: a cycle at their slowest.
const REACTION: u32 = 2 * SECOND;

/// How an attempt goes about it. They differ, so that what one misses another may find.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// It takes as long over things as a player would, and not merely as long as a fast unit must.
    leisurely: bool,
    /// It goes on with other needs while it waits for one.
    eager: bool,
    /// It runs every trigger that it can before it goes for the goal.
    thorough: bool,
    /// The most frames that it waits before it plans again.
    longest_wait: u32,
    noise: u64,
}

impl Style {
    const BRISK: Style = Style { leisurely: false, eager: false, thorough: false, longest_wait: 64 * SECOND, noise: 0 };

    pub(super) const ALL: [Style; 8] = [
        Style { leisurely: true, ..Style::BRISK },
        Style::BRISK,
        Style { eager: true, ..Style::BRISK },
        Style { longest_wait: 4 * SECOND, noise: 1, ..Style::BRISK },
        Style { thorough: true, ..Style::BRISK },
        Style { eager: true, noise: 2, ..Style::BRISK },
        Style { noise: 3, ..Style::BRISK },
        Style { thorough: true, eager: true, noise: 4, ..Style::BRISK },
    ];
}

/// What an attempt is to do, and with what.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a, 's> {
    pub(super) goal: &'a Goal,
    /// The triggers to run on the way, if the caller knows some.
    pub(super) waypoints: Option<&'a [usize]>,
    /// The triggers that run by themselves, in ascending order.
    pub(super) plumbing: &'a [usize],
    pub(super) style: Style,
    /// The game once the mission has set itself up.
    pub(super) opening: &'a Playthrough<'s>,
    pub(super) writers: &'a Writers,
}

pub(super) struct Attempt<'a, 's> {
    assignment: Assignment<'a, 's>,
    pub(super) play: Playthrough<'s>,
    pub(super) miss: Option<Miss>,
    threats: &'a mut Threats,
    bias: Bias,
    checkpoints: Checkpoints<'s>,
    progress: ProgressLog,
    explorer: Explorer,
    /// How long the last wait was. Waits grow while there is nothing else to do.
    last_wait: u32,
    last_mover: Option<Slot>,
}

/// What a turn's planning comes to.
enum Decision {
    Follow(Advice),
    /// No plan leads anywhere, but triggers may yet change that.
    SitOut,
    /// The goal's trigger can no longer run.
    GiveUp,
}

impl<'a, 's> Attempt<'a, 's> {
    pub(super) fn new(assignment: Assignment<'a, 's>, threats: &'a mut Threats, budget: &mut Budget<'_>) -> Self {
        let play = assignment.opening.fork(budget);
        let mut bias = Bias::new(assignment.style.noise, assignment.goal.outcome() == Some(Outcome::Defeat));
        threats.copies().for_each(|copy| bias.avoid(copy));
        Attempt {
            assignment,
            miss: None,
            threats,
            bias,
            checkpoints: Checkpoints::default(),
            progress: ProgressLog::starting_at(play.game.frame()),
            explorer: Explorer::default(),
            last_wait: SECOND,
            last_mover: None,
            play,
        }
    }

    /// Plays until the goal's trigger has run, nothing is left to try, or the share of the budget is spent.
    pub(super) fn run(&mut self, budget: &mut Budget<'_>) {
        let goal = self.assignment.goal;
        loop {
            let mut goes_on = false;
            if self.play.is_decided() {
                self.see_the_ending_out(budget);
            } else if !goal.has_run(&self.play.game) {
                if !budget.has_work_left()
                    || self.play.game.frame() >= LAST_FRAME
                    || self.play.events.len() >= MOST_EVENTS
                {
                    return;
                }
                goes_on = self.take_turn(budget);
            }
            if goes_on {
                continue;
            }
            if goal.has_run(&self.play.game) || !budget.has_work_left() || !self.retreat() {
                return;
            }
        }
    }

    /// Whether the game goes on, and one of the last turns brought it nearer to the goal.
    pub(super) fn is_getting_on(&self) -> bool {
        !self.play.is_decided() && !self.play.events.is_empty() && self.progress.stale_turns < PATIENCE
    }

    /// Waits for the end screen, and learns from an ending that is not the goal.
    fn see_the_ending_out(&mut self, budget: &mut Budget<'_>) {
        let Assignment { goal, opening, writers, .. } = self.assignment;
        self.play.await_end_screen(budget);
        let game = &self.play.game;
        if goal.is_reached(game) {
            return;
        }
        let miss = Miss::of_ended_game(&self.play, goal);
        // That some ending came in the end says less than what had stood in the way all along.
        let says_more = |best: &Miss| miss.is_nearer_than(best) && (goal.has_run(game) || !best.has_a_refusal());
        if self.miss.as_ref().is_none_or(says_more) {
            self.miss = Some(miss);
        }
        let Some(culprit) = game.decider().filter(|&copy| !goal.is(game, copy)) else { return };
        let known = self.threats.len();
        self.threats.learn(culprit, game, &opening.game, writers);
        self.threats.copies().for_each(|copy| self.bias.avoid(copy));
        // Damage that builds up has to be averted from the start. So has any other, if there is no event to take back.
        let newly_known = self.threats.len() - known;
        if newly_known > 1 || (newly_known == 1 && self.checkpoints.is_empty()) {
            self.checkpoints.clear();
            self.checkpoints.push(Checkpoint { play: opening.fork(budget), way: None });
        }
    }

    /// Goes back to before an event, and marks its way as one that fails. Returns whether there was one.
    fn retreat(&mut self) -> bool {
        let Some(checkpoint) = self.checkpoints.retreat(self.progress.copies_run()) else { return false };
        self.play = checkpoint.play;
        if let Some(way) = checkpoint.way {
            self.bias.note_failure(way);
        }
        self.explorer.give_up_current();
        self.progress = ProgressLog::starting_at(self.play.game.frame());
        self.last_wait = SECOND;
        true
    }

    /// Returns whether there is still hope.
    fn take_turn(&mut self, budget: &mut Budget<'_>) -> bool {
        let before = self.play.game.work();
        let decision = self.decide(budget.allowance());
        budget.spend(self.play.game.work() - before);
        match decision {
            Decision::Follow(advice) => self.follow(&advice, budget),
            Decision::SitOut => self.sit_out(budget),
            Decision::GiveUp => false,
        }
    }

    /// A threat comes first, then a trigger that is being explored, and then the goal.
    fn decide(&mut self, allowance: u64) -> Decision {
        let Assignment { goal, waypoints, plumbing, style, writers, .. } = self.assignment;
        let game = &self.play.game;
        let stale_turns = self.progress.stale_turns;
        let abilities = Abilities::new(game);
        // Without waypoints, only plumbing can tell what feeds a variable.
        let mut plan = Plan::new(&abilities, writers, &self.bias, if waypoints.is_some() { plumbing } else { &[] });

        // A defence that brings no progress leaves every other pair of turns to the goal.
        if stale_turns % 4 < 2
            && let Some(advice) = defence(&mut plan, self.threats, allowance)
        {
            return Decision::Follow(advice);
        }
        if let Some(task) = self.explorer.go_on(&mut plan, stale_turns, allowance) {
            return Decision::Follow(plan.advise(task, true, self.last_mover));
        }

        let tasks = goal.tasks(&mut plan, waypoints.unwrap_or_default());
        plan.solve(&tasks, allowance);
        let cheapest = plan.cheapest(&tasks);
        let cost = cheapest.map(|(cost, _)| cost);
        let is_first_dead_end = cost.is_none() && !self.checkpoints.has_retreated();
        if is_first_dead_end || Miss::would_be_nearer(self.miss.as_ref(), game, goal, cost) {
            let trail = tasks.first().map(|&task| plan.trail(task)).unwrap_or_default();
            self.miss = Some(Miss::of_running_game(&self.play, goal, cost, &trail).or_earlier(self.miss.take()));
        }
        if tasks.is_empty() {
            return Decision::GiveUp;
        }

        let is_stuck = stale_turns >= TURNS_BEFORE_EXPLORING[usize::from(self.explorer.has_explored())];
        // What no plan can see how to get often comes by itself, once the rest has been done.
        if cheapest.is_none()
            && stale_turns < TURNS_ON_A_PART
            && !style.thorough
            && let Some(&need) = plan.trail(tasks[0]).within_reach.last()
        {
            let task = plan.task_for(need);
            return Decision::Follow(plan.advise(task, style.eager || stale_turns >= PATIENCE, self.last_mover));
        }
        if cheapest.is_none() || is_stuck || style.thorough {
            let curiosity = Curiosity { in_story_order: style.thorough, is_patient: cheapest.is_none() };
            if let Some(task) = self.explorer.pick(&mut plan, curiosity, plumbing, allowance) {
                return Decision::Follow(plan.advise(task, true, self.last_mover));
            }
        }
        match cheapest {
            Some((_, task)) => {
                Decision::Follow(plan.advise(task, style.eager || stale_turns >= PATIENCE, self.last_mover))
            }
            None => Decision::SitOut,
        }
    }

    /// Returns whether there is still hope.
    fn follow(&mut self, advice: &Advice, budget: &mut Budget<'_>) -> bool {
        self.progress.record(advice, &self.play.game);
        let stale_turns = self.progress.stale_turns;
        if stale_turns > 0 && stale_turns.is_multiple_of(PATIENCE) {
            for &(_, way) in &advice.chain {
                self.bias.note_failure(way);
            }
        }
        match advice.proposal {
            Some(proposal) => self.act(proposal, advice, budget),
            None => self.wait_for(advice, budget),
        }
        stale_turns < MOST_STALE_TURNS
    }

    /// Waits grow quickly while they bring progress, and slowly while they do not.
    fn wait_for(&mut self, advice: &Advice, budget: &mut Budget<'_>) {
        let stale_turns = self.progress.stale_turns;
        let wanted = if stale_turns == 0 { 2 * self.last_wait } else { stale_turns * REACTION };
        self.last_wait = wanted.min(self.assignment.style.longest_wait);
        let runs = |game: &Game<'_>| advice.copy.map(|copy| game.copies()[copy].runs);
        let runs_before = runs(&self.play.game);
        self.wait(self.last_wait, advice, budget);
        // A trigger that runs again and again to no avail does not do what the plan took it to do.
        if stale_turns > 0
            && runs(&self.play.game) > runs_before
            && let Some(&(_, way)) = advice.chain.last()
        {
            self.bias.note_failure(way);
        }
    }

    fn act(&mut self, proposal: Proposal, advice: &Advice, budget: &mut Budget<'_>) {
        let way = advice.chain.last().map(|&(_, way)| way);
        self.checkpoints.push(Checkpoint { play: self.play.fork(budget), way });
        if let Err(refusal) = self.play.carry_out(proposal, self.assignment.style.leisurely, budget) {
            if let Some(way) = way {
                self.bias.note_failure(way);
            }
            if let Some(miss) = self.miss.as_mut().filter(|_| !self.explorer.is_exploring()) {
                miss.note_refusal(refusal);
            }
        }
        self.last_mover = proposal.mover.or(self.last_mover);
        self.last_wait = SECOND;
        self.play.wait(REACTION, budget);
    }

    /// Lets time pass, but no longer than until something that is waited for has come, or a threat has.
    fn wait(&mut self, frames: u32, advice: &Advice, budget: &mut Budget<'_>) {
        let end = self.play.game.frame() + frames;
        let threats_before = self.threats.defences(&self.play.game).len();
        while self.play.game.frame() < end && !self.play.is_decided() && budget.has_work_left() {
            self.play.wait(REACTION, budget);
            let game = &self.play.game;
            budget.spend((advice.chain.len() + self.threats.len()) as u64);
            let has_come = advice.chain.iter().any(|(need, _)| has_come_true(need, game));
            if has_come || self.threats.defences(game).len() > threats_before || self.assignment.goal.has_run(game) {
                return;
            }
        }
    }

    /// With no plan, waits for the triggers to change things. Returns whether they still might.
    fn sit_out(&mut self, budget: &mut Budget<'_>) -> bool {
        let lull = self.progress.frames_without_news(&self.play.game);
        if lull >= LULL {
            return false;
        }
        self.wait(lull.max(REACTION), &Advice::default(), budget);
        true
    }
}

/// The event that averts a threat most cheaply, if one is near and can be averted.
fn defence(plan: &mut Plan<'_>, threats: &Threats, allowance: u64) -> Option<Advice> {
    let needs = threats.defences(plan.abilities.game);
    let tasks: Vec<TaskId> = needs.into_iter().map(|need| plan.task_for(need)).collect();
    plan.solve(&tasks, allowance);
    let (_, task) = plan.cheapest(&tasks)?;
    Some(plan.advise(task, true, None)).filter(|advice| advice.proposal.is_some())
}

/// Units are counted anew only by the next plan, since that takes a look at them all.
fn has_come_true(need: &Need, game: &Game<'_>) -> bool {
    matches!(need.subject, Subject::Number(_)) && need.as_in(game).is_met()
}
