//! A game together with the events that led to it, and playing it on within the budget.

use star_edit_chk::{Player, Point, Rect};

use super::budget::Budget;
use super::propose::Proposal;
use crate::events::{Abilities, Event, Refusal, TimedEvent};
use crate::meter::work;
use crate::options::FRAMES_PER_SECOND as SECOND;
use crate::play::END_SCREEN_PATIENCE;
use crate::{Game, Outcome};

/// The pace of the fastest units, in pixels a frame.
const TOP_SPEED: u32 = 10;
/// The pace of a Marine.
const USUAL_SPEED: u32 = 4;
/// How often units set out again after a trigger has moved them.
const FRESH_STARTS: usize = 3;

#[derive(Clone)]
pub(super) struct Playthrough<'s> {
    pub(super) game: Game<'s>,
    pub(super) events: Vec<TimedEvent>,
    /// The humans who have yet to leave, each with its frame, the next one last.
    departures: Vec<(u32, Player)>,
}

impl<'s> Playthrough<'s> {
    pub(super) fn new(game: Game<'s>, mut departures: Vec<(u32, Player)>) -> Playthrough<'s> {
        departures.sort_unstable_by(|a, b| b.cmp(a));
        Playthrough { game, events: Vec::new(), departures }
    }

    /// A copy, charged to the budget.
    pub(super) fn fork(&self, budget: &mut Budget<'_>) -> Playthrough<'s> {
        let size = 2 * self.game.world().units.scan_cost() + (self.game.copies().len() + self.events.len()) as u64;
        budget.spend(work::COPY_OF_A_GAME + size);
        self.clone()
    }

    pub(super) fn is_decided(&self) -> bool {
        self.game.result(self.game.first_human()) != Outcome::None
    }

    /// Plays to the end of `frame`, to the first human's result, or until the share of the budget is spent.
    pub(super) fn run_to(&mut self, frame: u32, budget: &mut Budget<'_>) {
        while self.game.frame() < frame && !self.is_decided() && budget.has_work_left() {
            let departure = self.departures.last().map_or(u32::MAX, |&(due, _)| due.saturating_sub(1));
            if departure <= self.game.frame() && !self.game.clock().paused {
                if let Some((_, player)) = self.departures.pop() {
                    // A human who has been defeated by now has nothing to leave.
                    let _ = self.apply(Event::Leave { player }, budget);
                }
                continue;
            }
            let before = self.game.work();
            self.game.advance(frame.min(departure.max(self.game.frame() + 1)));
            budget.spend(self.game.work() - before);
        }
    }

    /// Lets some frames pass, up to the eve of a whole second, so that events have round times.
    pub(super) fn wait(&mut self, frames: u32, budget: &mut Budget<'_>) {
        self.run_to((self.game.frame() + 1 + frames).next_multiple_of(SECOND) - 1, budget);
    }

    /// Plays a game that is decided on to its end screen, if that opens.
    pub(super) fn await_end_screen(&mut self, budget: &mut Budget<'_>) {
        let before = self.game.work();
        self.game.run_to(self.game.frame() + END_SCREEN_PATIENCE);
        budget.spend(self.game.work() - before);
    }

    fn apply(&mut self, event: Event, budget: &mut Budget<'_>) -> Result<(), Refusal> {
        let before = self.game.work();
        let result = self.game.apply(event, false);
        budget.spend(self.game.work() - before);
        result?;
        self.events.push(TimedEvent { frame: self.game.frame() + 1, event });
        Ok(())
    }

    /// Takes the time that an event needs, and carries it out unless the game has been decided or paused meanwhile.
    ///
    /// A leisurely player takes as long over things as is usual, and not merely as long as a fast unit must.
    pub(super) fn carry_out(
        &mut self,
        proposal: Proposal,
        leisurely: bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Refusal> {
        let frames =
            if leisurely { proposal.distance / USUAL_SPEED + proposal.labour } else { proposal.distance / TOP_SPEED };
        self.wait(frames, budget);
        for _ in 0..=FRESH_STARTS {
            if self.is_decided() || self.game.clock().paused || !budget.has_work_left() {
                return Ok(());
            }
            match self.frames_still_to_walk(proposal.event, budget) {
                0 => return self.apply(proposal.event, budget),
                frames => self.run_to(self.game.frame() + frames, budget),
            }
        }
        Err(Refusal::MovedAway)
    }

    /// A unit that a trigger has put somewhere has to walk all the way from there.
    fn frames_still_to_walk(&self, event: Event, budget: &mut Budget<'_>) -> u32 {
        let Event::Move { units, to } = event else { return 0 };
        let abilities = Abilities::new(&self.game);
        let movers = abilities.movers(units, to, false).map(|chosen| chosen.units).unwrap_or_default();
        budget.spend(abilities.work());
        let goal = self.game.bounds_of(to);
        let movers = movers.iter().filter_map(|&(slot, _)| self.game.world().units.get(slot));
        let arrivals = movers.map(|unit| unit.put_on_frame + gap_between(unit.bounds, goal) / TOP_SPEED);
        arrivals.max().unwrap_or(0).saturating_sub(self.game.frame() + 1)
    }
}

/// The straight distance between the nearest points of two boxes.
fn gap_between(a: Rect, b: Rect) -> u32 {
    let across = a.left.saturating_sub(b.right).max(b.left.saturating_sub(a.right)).max(0);
    let down = a.top.saturating_sub(b.bottom).max(b.top.saturating_sub(a.bottom)).max(0);
    Point::new(across, down).distance(Point::new(0, 0)).min(u32::from(u16::MAX))
}
