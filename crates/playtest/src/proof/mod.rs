//! What can never happen, whatever anybody does.
//!
//! Starting from the placed units, this gathers everything that play and triggers might bring about, erring always
//! towards "might". A condition that is still out of reach at the end is out of reach in every game.

mod checks;
mod explain;
mod outlook;

use std::sync::OnceLock;

use star_edit_chk::{Player, UnitType};

pub(crate) use self::checks::Obstacle;
use self::outlook::Outlook;
use crate::player_set::PlayerSet;
use crate::program::{Test, flag};
use crate::words::Lines;
use crate::writers::Writers;
use crate::{Game, Options, Roster, Simulator};

/// Past this many checks the proof gives up, and so finds everything possible.
const MAX_CHECKS: usize = 2_000_000;

/// What a map's triggers and units can never do, with any choice of humans, before the game is decided.
///
/// Every "never" is certain, as far as the simulator's rules are the game's. A "may" promises nothing.
#[derive(Clone, Debug)]
pub struct Possibilities<'s> {
    /// The start of a game with every human who might play.
    start: Game<'s>,
    outlook: Outlook,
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
        let (outlook, possible) = (Outlook::new(&start), vec![false; start.copies().len()]);
        let mut proof = Possibilities { start, outlook, possible, conclusive: true, writers: OnceLock::new() };
        proof.widen();
        proof
    }

    fn widen(&mut self) {
        // Each open copy, with how many of its conditions may hold. That number only grows.
        let copies = self.start.copies().iter().enumerate().filter(|(_, copy)| !copy.is(flag::SPENT));
        let mut open: Vec<(usize, usize)> = copies.map(|(copy, _)| (copy, 0)).collect();
        let mut checks = 0;
        loop {
            self.outlook.spread(&self.start);
            let before = open.len();
            open.retain_mut(|(copy, met)| {
                let (instance, rule) = (self.start.copies()[*copy], self.start.rule(*copy));
                let tests = &rule.tests[*met..];
                *met += tests.iter().take_while(|test| self.check(test, instance.player).is_ok()).count();
                let may_run =
                    instance.is(flag::RUNNING) || (*met == rule.tests.len() && self.contradiction(*copy).is_none());
                if may_run {
                    self.possible[*copy] = true;
                    self.outlook.admit(&self.start, *copy);
                }
                !may_run
            });
            checks += before + 500;
            if self.outlook.memory_written || checks > MAX_CHECKS {
                self.conclusive = false;
                return;
            }
            if open.len() == before {
                return;
            }
        }
    }

    /// Whether the trigger may ever run, for anybody.
    pub fn may_run(&self, trigger: usize) -> bool {
        self.start.copies_of(trigger).any(|(copy, _)| self.copy_may_run(copy))
    }

    /// Why the trigger can never run, as a sentence; `None` if it may.
    pub fn why_never(&self, trigger: usize) -> Option<String> {
        self.why_never_for(trigger, PlayerSet::SLOTS)
    }

    /// Whether the player may ever own a unit of this type or class: placed, created, given, rescued or built.
    pub fn may_own(&self, player: Player, unit: UnitType) -> bool {
        !self.conclusive || self.outlook.types(PlayerSet::of(player) & PlayerSet::EVERYONE, unit).next().is_some()
    }

    fn copy_may_run(&self, copy: usize) -> bool {
        self.possible[copy] || !self.conclusive
    }

    /// Why the trigger can run for none of these players.
    pub(crate) fn why_never_for(&self, trigger: usize, players: PlayerSet) -> Option<String> {
        let mut copies =
            self.start.copies_of(trigger).filter(|(_, copy)| players.contains(copy.player)).map(|(copy, _)| copy);
        let Some(first) = copies.next() else {
            return Some(match self.start.simulator().scenario.triggers().len() {
                count if trigger >= count => format!("There is no such trigger: the map has {count}, counted from 0."),
                _ => "Nobody runs it: none of its owners is a player in the game.".to_owned(),
            });
        };
        let is_dead = !self.copy_may_run(first) && !copies.any(|copy| self.copy_may_run(copy));
        is_dead.then(|| {
            format!("It {}.", self.explain(first, &Lines::new(self.start.simulator().scenario), &mut Vec::new()))
        })
    }

    fn first_obstacle(&self, copy: usize) -> Option<(&'s Test, Obstacle)> {
        let (rule, player) = (self.start.rule(copy), self.start.copies()[copy].player);
        rule.tests.iter().find_map(|test| Some((test, self.check(test, player).err()?)))
    }

    /// Two conditions that ask for ranges of one number that do not meet.
    fn contradiction(&self, copy: usize) -> Option<(&'s Test, &'s Test)> {
        let tests = &self.start.rule(copy).tests;
        let comparable =
            || tests.iter().filter(|test| test.rank.is_none() && test.quantity != crate::program::Quantity::Memory);
        comparable().find_map(|a| {
            comparable().find(|b| (a.quantity, a.group) == (b.quantity, b.group) && a.max < b.min).map(|b| (a, b))
        })
    }
}
