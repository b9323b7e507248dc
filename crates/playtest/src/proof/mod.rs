//! What can never happen, whatever anybody does.
//!
//! Starting from the placed units, this gathers everything that play and triggers might bring about, erring always
//! towards "might". A condition that is still out of reach at the end is out of reach in every game.

mod bounds;
mod checks;
mod explain;
mod obstacle;
mod repeats;

use std::sync::OnceLock;

use star_edit_chk::{Player, UnitTraits, UnitType};

use self::bounds::Bounds;
pub use self::obstacle::{DeadCondition, Obstacle};
use crate::player_set::PlayerSet;
use crate::program::{Quantity, Test, flag};
use crate::writers::Writers;
use crate::{Game, Options, Roster, Simulator};

/// Past this many checks the proof gives up, and so finds everything possible.
const MAX_CHECKS: usize = 2_000_000;
/// What one round of letting units be built and change hands costs, in checks.
const CHECKS_PER_ROUND: usize = 500;

/// What a map's triggers and units can never do, with any choice of humans, before the game is decided.
///
/// Every "never" is certain, as far as the simulator's rules are the game's. A "may" promises nothing.
#[derive(Clone, Debug)]
pub struct Possibilities<'s> {
    /// The start of a game with every human who might play.
    start: Game<'s>,
    bounds: Bounds,
    /// For each copy, whether it may run.
    possible: Vec<bool>,
    /// False if EUD writes or the size of the map leave everything open.
    conclusive: bool,
    /// Made for the first explanation.
    writers: OnceLock<Writers>,
}

impl Simulator<'_> {
    /// Works out what can never happen. `None` if the map has no human slot.
    pub fn possibilities(&self) -> Option<Possibilities<'_>> {
        let humans = Roster::human_slots(self.scenario);
        (!humans.is_empty()).then(|| Possibilities::new(self, humans))
    }
}

impl<'s> Possibilities<'s> {
    /// `humans` is not empty. The result holds for every subset of them too.
    pub(crate) fn new(simulator: &'s Simulator<'s>, humans: PlayerSet) -> Possibilities<'s> {
        let start = Game::new(simulator, &Options::default().with_humans(humans.iter()));
        let bounds = Bounds::new(&start);
        let possible = vec![false; start.copies().len()];
        let mut proof = Possibilities { start, bounds, possible, conclusive: true, writers: OnceLock::new() };
        proof.widen();
        proof
    }

    /// Takes in the effects of each copy that may run, round after round, until no further copy may.
    fn widen(&mut self) {
        // Each copy that may not run so far, with how many of its conditions may hold. That number only grows.
        let copies = self.start.copies().iter().enumerate().filter(|(_, copy)| !copy.is(flag::SPENT));
        let mut waiting: Vec<(usize, usize)> = copies.map(|(copy, _)| (copy, 0)).collect();
        let mut checks = 0;
        loop {
            self.bounds.spread(&self.start);
            let mut still_waiting = Vec::new();
            for &(copy, met) in &waiting {
                let instance = self.start.copies()[copy];
                let tests = &self.start.rule(copy).tests;
                let met =
                    met + tests[met..].iter().take_while(|test| self.check(test, instance.player).is_ok()).count();
                if instance.is(flag::RUNNING) || (met == tests.len() && self.contradiction(copy).is_none()) {
                    self.possible[copy] = true;
                    self.bounds.admit(&self.start, copy);
                } else {
                    still_waiting.push((copy, met));
                }
            }
            checks += waiting.len() + CHECKS_PER_ROUND;
            if self.bounds.memory_written || checks > MAX_CHECKS {
                self.conclusive = false;
                return;
            }
            if still_waiting.len() == waiting.len() {
                return;
            }
            waiting = still_waiting;
        }
    }

    /// Whether the trigger may ever run, for anybody.
    pub fn may_run(&self, trigger: usize) -> bool {
        self.may_run_for(trigger, PlayerSet::SLOTS)
    }

    /// Whether the trigger may ever run for one of these players.
    pub fn may_run_for(&self, trigger: usize, players: PlayerSet) -> bool {
        self.copies_for(trigger, players).any(|copy| self.possible[copy] || !self.conclusive)
    }

    /// Why the trigger can never run, as a sentence; `None` if it may.
    pub fn why_never(&self, trigger: usize) -> Option<String> {
        self.why_never_for(trigger, PlayerSet::SLOTS)
    }

    /// Why one condition of a trigger holds for none of these players; `None` if it may, or if none of them runs the
    /// trigger. `condition` counts disabled ones too.
    pub fn obstacle(&self, trigger: usize, condition: usize, players: PlayerSet) -> Option<Obstacle> {
        if !self.conclusive {
            return None;
        }
        let mut first = None;
        for copy in self.copies_for(trigger, players) {
            let test = self.start.rule(copy).tests.iter().find(|test| usize::from(test.slot) == condition)?;
            let obstacle = self.check(test, self.start.copies()[copy].player).err()?;
            first = first.or(Some(obstacle));
        }
        first
    }

    /// Whether the player may ever own a unit of this type or class: placed, created, given, rescued or built.
    pub fn may_own(&self, player: Player, unit: UnitType) -> bool {
        !self.conclusive || self.bounds.types(PlayerSet::of(player) & PlayerSet::EVERYONE, unit).next().is_some()
    }

    fn copies_for(&self, trigger: usize, players: PlayerSet) -> impl Iterator<Item = usize> {
        self.start.copies_of(trigger).filter(move |(_, copy)| players.contains(copy.player)).map(|(copy, _)| copy)
    }

    /// The first condition that keeps a copy from running.
    fn first_obstacle(&self, copy: usize) -> Option<(&'s Test, Obstacle)> {
        if let Some((test, other)) = self.contradiction(copy) {
            return Some((test, Obstacle::Contradicts(other.slot.into())));
        }
        let runner = self.start.copies()[copy].player;
        self.start.rule(copy).tests.iter().find_map(|test| Some((test, self.check(test, runner).err()?)))
    }

    /// Two conditions that ask for ranges of one number that do not meet.
    fn contradiction(&self, copy: usize) -> Option<(&'s Test, &'s Test)> {
        let tests = &self.start.rule(copy).tests;
        let comparable = || tests.iter().filter(|test| test.rank.is_none() && test.quantity != Quantity::Memory);
        for low in comparable() {
            let is_higher = |high: &&Test| {
                low.max < high.min && low.group == high.group && self.is_no_less(low.quantity, high.quantity)
            };
            if let Some(high) = comparable().find(is_higher) {
                return Some((low, high));
            }
        }
        None
    }

    /// Whether one quantity is always as large as another. At most counts unfinished units too, but in a location it
    /// misses passengers.
    fn is_no_less(&self, quantity: Quantity, other: Quantity) -> bool {
        match (quantity, other) {
            (Quantity::Units { probe, at_most: true }, Quantity::Units { probe: same, at_most: false }) => {
                let counted = self.start.simulator().program.probes.get(probe);
                probe == same && (counted.location.is_none() || counted.unit.is(UnitTraits::BUILDING))
            }
            _ => quantity == other,
        }
    }
}
