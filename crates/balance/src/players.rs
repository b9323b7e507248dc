//! The automatic players of one game.

use star_edit_battle::{Random, Tactics};
use star_edit_chk::{Player, Rect, UnitTraits};
use star_edit_playtest::{Controls, Game};

use crate::army::{Army, Situation};
use crate::economy::Economy;
use crate::objectives::{self, Errand, Objectives, Orders};
use crate::plan::{Plan, Task};
use crate::skill::{Habits, Skill};
use crate::towns::Town;
use crate::view::{Piece, View};

/// Bases are seen to this often, and towns less, in frames.
const BASE_INTERVAL: u32 = 24;
const TOWN_INTERVAL: u32 = 60;
/// No more towns than this are played.
const MOST_TOWNS: usize = 32;
/// A type of which the player has more than this is no ward, even if losing all of them ends the mission.
const MOST_WARDS: usize = 12;

/// Players keep off so many beacons, and off a location around one that is up to so many pixels wide.
const MOST_BEACONS: usize = 16;
const LARGEST_PAD: i32 = 256;

/// Who plays a game, and against what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// How well the humans are played.
    pub skill: Skill,
    /// Whether computers run their towns, and their burrowed units come up to fight.
    pub towns: bool,
    /// The seed of every chance.
    pub seed: u32,
    /// The size of the enemy's waves in percent of what the triggers say, up to 1,000.
    pub waves: u32,
    /// The size of the enemy's placed armies and of what its towns train, in percent up to 1,000.
    pub garrisons: u32,
}

impl Setup {
    /// The mission as it is, with its towns, at seed 0.
    pub fn new(skill: Skill) -> Setup {
        Setup { skill, towns: true, seed: 0, waves: 100, garrisons: 100 }
    }
}

#[derive(Clone, Debug)]
struct Human {
    player: Player,
    habits: Habits,
    economy: Economy,
    army: Army,
    next_command: u32,
}

/// The humans and towns of one game. Give them the game after every trigger cycle.
#[derive(Clone, Debug)]
pub struct Players<'m> {
    plan: &'m Plan,
    first_human: Player,
    setup: Setup,
    random: Random,
    has_begun: bool,
    humans: Vec<Human>,
    objectives: Objectives<'m>,
    towns: Vec<Town>,
    scripts_seen: usize,
    next_base: u32,
    next_town: u32,
    /// What had been achieved at the last look, and for how many frames nothing has been added to it.
    headway: (usize, usize),
    stuck_for: u32,
}

impl<'m> Players<'m> {
    pub(crate) fn new(plan: &'m Plan, tasks: &'m [Task], first_human: Player, setup: Setup) -> Players<'m> {
        Players {
            plan,
            first_human,
            setup: Setup { garrisons: setup.garrisons.min(1000), ..setup },
            random: Random::new(setup.seed.into()),
            has_begun: false,
            humans: Vec::new(),
            objectives: Objectives::new(tasks),
            towns: Vec::new(),
            scripts_seen: 0,
            next_base: 0,
            next_town: 0,
            headway: (0, 0),
            stuck_for: 0,
        }
    }

    /// Lets each player act whose turn it is. It does nothing in a game without combat.
    pub fn act(&mut self, game: &mut Game<'_>) {
        let Some(frame) = game.battle().map(|battle| battle.frame()) else { return };
        if !self.has_begun {
            self.has_begun = true;
            game.control(|controls| self.begin(controls));
        }
        if frame >= self.next_base && frame > 0 && !self.humans.is_empty() {
            game.control(|controls| self.play_humans(controls));
        }
        if frame >= self.next_town && self.setup.towns {
            self.next_town = frame + TOWN_INTERVAL;
            game.control(|controls| self.play_towns(controls));
        }
    }

    pub(crate) fn stuck_for(&self) -> u32 {
        self.stuck_for
    }

    fn begin(&mut self, controls: &mut Controls<'_, '_>) {
        controls.scale_waves(self.setup.waves);
        self.scale_garrisons(controls);
        let roster = controls.game().roster().clone();
        if let Some(habits) = self.setup.skill.habits() {
            for player in roster.humans().iter() {
                let economy = Economy::new(player, habits, controls);
                self.humans.push(Human { player, habits, economy, army: Army::new(habits), next_command: 0 });
            }
        }
        if self.setup.towns {
            let mut tactics = Tactics::default();
            tactics.ambush = true;
            roster.computers().iter().for_each(|computer| controls.set_tactics(computer, tactics));
        }
    }

    /// Thins out or doubles the enemy's placed soldiers, evenly over the map.
    fn scale_garrisons(&self, controls: &mut Controls<'_, '_>) {
        if self.setup.garrisons == 100 {
            return;
        }
        let mut hundredths = 50;
        for piece in View::of(controls.battle(), self.first_human).enemies {
            if !piece.is_soldier || piece.strength == 0 || piece.kind.is(UnitTraits::HERO) || !piece.is_vulnerable {
                continue;
            }
            hundredths += self.setup.garrisons;
            if hundredths < 100 {
                controls.consume(piece.id);
            }
            for _ in 1..hundredths / 100 {
                let spot = controls.battle().free_spot(piece.kind, piece.position);
                if let Some(twin) = spot.and_then(|spot| controls.begin(piece.kind, piece.owner, spot)) {
                    controls.finish(twin);
                }
            }
            hundredths %= 100;
        }
    }

    fn play_humans(&mut self, controls: &mut Controls<'_, '_>) {
        let (errand, orders) = self.objectives.review(self.plan, controls, self.first_human);
        let frame = controls.battle().frame();
        let wards = self.wards(controls);
        let pads = self.pads(controls.game());
        let time_left = orders.time_left;
        let headway = (self.objectives.furthest(), controls.casualties().len());
        let is_waiting = matches!(errand, Errand::Defend) || self.objectives.is_holding();
        let is_growing = self.humans.iter().any(|human| human.economy.is_growing(frame));
        let elapsed = frame + BASE_INTERVAL - std::mem::replace(&mut self.next_base, frame + BASE_INTERVAL);
        self.stuck_for = if headway != self.headway || is_waiting || is_growing { 0 } else { self.stuck_for + elapsed };
        self.headway = headway;
        for human in &mut self.humans {
            human.economy.collect(controls);
            let view = View::of(controls.battle(), human.player);
            if frame >= human.next_command {
                human.next_command = frame + human.habits.reaction;
                let is_growing = human.economy.is_growing(frame);
                human.army.command(
                    controls,
                    &Situation { view: &view, errand: &errand, wards: &wards, pads: &pads, is_growing, time_left },
                );
            }
            let own_orders = if human.player == self.first_human { &orders } else { &Orders::default() };
            human.economy.manage(controls, &view, own_orders, &human.army.needs);
        }
    }

    /// The traps and the beacons, each with the small locations that lie on it.
    fn pads(&self, game: &Game<'_>) -> Vec<Rect> {
        let mut pads: Vec<Rect> = self.plan.traps.iter().filter_map(|&trap| game.location(trap)).collect();
        for beacon in game.units().filter(|unit| unit.kind.is_beacon()).take(MOST_BEACONS) {
            let locations = game.scenario().locations().filter_map(|(id, _)| game.location(id));
            let marked = locations.filter(|bounds| {
                bounds.contains(beacon.position) && bounds.width().max(bounds.height()) <= LARGEST_PAD
            });
            pads.extend(marked.reduce(Rect::union));
        }
        pads
    }

    fn wards(&self, controls: &Controls<'_, '_>) -> Vec<Piece> {
        let rescuable = controls.game().roster().rescuable();
        let mut wards = Vec::new();
        for &(mut selection) in &self.plan.wards {
            // The search may have killed captives before they were freed. They matter no less afterwards.
            if controls.game().roster().members(selection.player, self.first_human).meets(rescuable) {
                selection.player = self.first_human.into();
            }
            let mut pieces = objectives::pieces(controls, selection);
            pieces.retain(|piece| {
                !controls.battle().is_hostile(self.first_human, piece.owner) && !rescuable.contains(piece.owner)
            });
            let is_rank_and_file = |piece: &Piece| {
                piece.kind.is_worker() || (piece.is_soldier && piece.strength > 0 && !piece.kind.is(UnitTraits::HERO))
            };
            if pieces.len() <= MOST_WARDS && (pieces.len() == 1 || !pieces.iter().any(is_rank_and_file)) {
                wards.extend(pieces);
            }
        }
        wards
    }

    fn play_towns(&mut self, controls: &mut Controls<'_, '_>) {
        for script in &controls.scripts()[self.scripts_seen..] {
            let is_enemy = controls.battle().is_hostile(script.player, self.first_human);
            let percent = if is_enemy { self.setup.garrisons } else { 100 };
            if self.towns.len() < MOST_TOWNS {
                self.towns.extend(Town::new(script, controls, percent, &mut self.random));
            }
        }
        self.scripts_seen = controls.scripts().len();
        let computers = controls.game().roster().computers();
        self.towns.retain(|town| computers.contains(town.player));
        self.towns.iter_mut().for_each(|town| town.act(controls));
    }
}
