//! A game in progress.

mod actions;
pub(crate) mod clock;
pub(crate) mod conditions;
pub(crate) mod counters;
mod cycle;
mod economy;
mod events;
pub(crate) mod journal;
pub(crate) mod seam;
mod state;
mod unit_actions;

use star_edit_chk::{LocationId, Player, Rect, SwitchId, UnitType};

use self::clock::Clock;
use self::counters::{Counters, Rows};
use self::journal::Journal;
use crate::options::{FRAMES_PER_SECOND, MAX_SECONDS};
use crate::player_set::PlayerSet;
use crate::program::{Outcome, Rule, flag};
use crate::roster::Roster;
use crate::world::World;
use crate::world::unit::Unit;
use crate::{Options, Simulator};

/// No game runs past this frame: a day, and time for an end screen.
const LAST_FRAME: u32 = (MAX_SECONDS + 60) * FRAMES_PER_SECOND;

/// One player's copy of a trigger.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instance {
    pub(crate) trigger: u32,
    pub(crate) player: Player,
    pub(crate) flags: u8,
    pub(crate) position: u8,
    /// How often it has begun.
    pub(crate) runs: u32,
    /// The frame on which it first began.
    pub(crate) first_run: u32,
    begun: u64,
}

impl Instance {
    pub(crate) fn is(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// Whether the wait at which it stands has begun.
    pub(crate) fn is_waiting(&self) -> bool {
        self.begun.checked_shr(self.position.into()).is_some_and(|bits| bits & 1 != 0)
    }
}

/// A trigger's number, and an action's place in its record.
pub(crate) type ActionRef = (usize, usize);

/// How a player's game was decided.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decision {
    pub(crate) outcome: Outcome,
    pub(crate) frame: u32,
    /// The ending actions that ran in that cycle: the copy, and what the action says.
    pub(crate) causes: Vec<(usize, Outcome)>,
}

/// A game that can be stepped and looked into. To play a whole script, use [`Simulator::play`].
#[derive(Clone, Debug)]
pub struct Game<'s> {
    simulator: &'s Simulator<'s>,
    roster: Roster,
    world: World<'s>,
    clock: Clock,
    counters: Counters,
    switches: [bool; SwitchId::COUNT],
    /// Every player's copies, in the order in which they run.
    copies: Vec<Instance>,
    /// For each player, its copies that are not spent.
    live: [Vec<u32>; 8],
    /// The human whose outcome counts.
    first_human: Player,
    starters: PlayerSet,
    multiplayer: bool,
    random: u32,
    pending: [Option<cycle::Pending>; 8],
    endings: Vec<(usize, Outcome)>,
    decisions: [Decision; 8],
    end_screen: Option<u32>,
    /// The last copy to restart the count to the end screen.
    last_ending: Option<usize>,
    /// The computers that have started an AI script.
    ai_players: PlayerSet,
    objectives: Option<ActionRef>,
    leaderboard: Option<ActionRef>,
    next_scenario: Option<ActionRef>,
    /// Whether an EUD condition was asked or an EUD action came up.
    met_memory: bool,
    cycles: u32,
    journal: Option<Journal>,
    combat: Option<Box<crate::combat::Combat>>,
}

impl<'s> Game<'s> {
    /// `options.humans` has been checked and is not empty.
    pub(crate) fn new(simulator: &'s Simulator<'s>, options: &Options) -> Game<'s> {
        let roster = Roster::new(simulator.scenario, options.humans.iter().copied().collect());
        let (mut copies, mut live) = (Vec::new(), <[Vec<u32>; 8]>::default());
        for player in roster.active().iter() {
            for (trigger, rule) in (0..).zip(&simulator.program.rules) {
                for _ in 0..roster.copies(rule.owners, player) {
                    if rule.flags & flag::SPENT == 0 {
                        live[player.index()].push(copies.len() as u32);
                    }
                    let Rule { flags, resume: position, begun, .. } = *rule;
                    copies.push(Instance { trigger, player, flags, position, runs: 0, first_run: 0, begun });
                }
            }
        }
        Game {
            simulator,
            world: World::start(simulator, &roster),
            clock: Clock::new(options.speed.unwrap_or_default()),
            counters: Counters::new(),
            switches: [false; SwitchId::COUNT],
            copies,
            live,
            first_human: options.humans[0],
            starters: roster.active(),
            multiplayer: roster.humans().len() > 1,
            random: options.seed.unwrap_or(0),
            pending: [None; 8],
            endings: Vec::new(),
            decisions: Default::default(),
            end_screen: None,
            last_ending: None,
            ai_players: PlayerSet::EMPTY,
            objectives: None,
            leaderboard: None,
            next_scenario: None,
            met_memory: false,
            cycles: 0,
            journal: None,
            combat: None,
            roster,
        }
    }

    /// Plays on through the next trigger cycle, and returns its frame; `None` once the game is over or a day has passed.
    pub fn next_cycle(&mut self) -> Option<u32> {
        self.advance(LAST_FRAME).then_some(self.clock.frame)
    }

    /// Plays on to the end of `frame`, or of the game.
    pub fn run_to(&mut self, frame: u32) {
        while self.advance(frame.min(LAST_FRAME)) {}
    }

    /// Plays on through the next cycle, or to `limit` if that comes first. Returns whether a cycle ran.
    pub(crate) fn advance(&mut self, limit: u32) -> bool {
        while self.clock.frame < limit && self.end_screen.is_none() {
            self.clock.skip_idle(limit);
            let due = self.clock.tick();
            if due.end_screen && self.result(self.first_human) != Outcome::None {
                self.end_screen = Some(self.clock.frame);
            } else if due.cycle {
                self.catch_up();
                self.run_cycle();
                return true;
            }
        }
        self.catch_up();
        false
    }

    /// The last frame played; the first is 1.
    pub fn frame(&self) -> u32 {
        self.clock.frame
    }

    /// What Elapsed Time reads, in game seconds.
    pub fn elapsed_seconds(&self) -> u32 {
        self.clock.elapsed
    }

    /// The countdown, in game seconds.
    pub fn countdown(&self) -> u32 {
        self.clock.countdown
    }

    /// The result that the game has recorded for a player. The player learns of it only when the end screen opens.
    pub fn result(&self, player: Player) -> Outcome {
        self.decisions.get(player.index()).map_or(Outcome::None, |decision| decision.outcome)
    }

    /// The frame on which the first human's end screen opened.
    pub fn end_screen_frame(&self) -> Option<u32> {
        self.end_screen
    }

    /// The players and alliances as they are now.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Every unit.
    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.world.units.iter().map(|(_, unit)| unit)
    }

    /// Where a location is now.
    pub fn location(&self, location: LocationId) -> Option<Rect> {
        u8::try_from(location.0).ok().filter(|&number| number != 0).map(|number| self.world.locations[number].bounds)
    }

    /// Whether a switch is set.
    pub fn switch(&self, switch: SwitchId) -> bool {
        self.switches.get(switch.0 as usize) == Some(&true)
    }

    /// A player's deaths of a type or class.
    pub fn deaths(&self, player: Player, unit: UnitType) -> u32 {
        let known = unit <= UnitType::FACTORIES && PlayerSet::EVERYONE.contains(player);
        if known { self.counters.get(Rows::deaths(unit), player) } else { 0 }
    }

    /// How often a trigger has begun to run, for all its players together.
    pub fn times_fired(&self, trigger: usize) -> u32 {
        self.copies_of(trigger).map(|(_, copy)| copy.runs).sum()
    }

    /// The frame on which a trigger first began to run.
    pub fn first_fired(&self, trigger: usize) -> Option<u32> {
        self.copies_of(trigger).filter(|(_, copy)| copy.runs > 0).map(|(_, copy)| copy.first_run).min()
    }

    /// The types that a player could make from what it has now, in as many steps as it takes, if it had the resources.
    pub fn buildable(&self, player: Player) -> Vec<UnitType> {
        self.world.rulebook.buildable(player, self.world.types_of(player)).iter().collect()
    }

    pub(crate) fn copies_of(&self, trigger: usize) -> impl Iterator<Item = (usize, &Instance)> {
        self.starters.iter().flat_map(move |player| {
            let key = |copy: &Instance| (copy.player, copy.trigger as usize);
            let first = self.copies.partition_point(|copy| key(copy) < (player, trigger));
            (first..).zip(&self.copies[first..]).take_while(move |(_, copy)| key(copy) == (player, trigger))
        })
    }

    pub(crate) fn rule(&self, copy: usize) -> &'s Rule {
        &self.simulator.program.rules[self.copies[copy].trigger as usize]
    }

    /// Whether the player's triggers still run. In multiplayer a winner's do not.
    pub(crate) fn runs_triggers(&self, player: Player) -> bool {
        self.roster.active().contains(player) && !(self.multiplayer && self.result(player) != Outcome::None)
    }

    /// The work done so far, in steps of about one condition. It is the same on every machine.
    pub(crate) fn work(&self) -> u64 {
        self.world.meter.total()
    }

    /// Counts work that was done for this game.
    #[inline]
    pub(crate) fn charge(&self, work: u64) {
        self.world.meter.charge(work);
    }
}
