//! Combat: a battle that runs beside the triggers.
//!
//! The game's units and the battle's are two lists that are kept alike. Triggers change the first and fights change the
//! second, and each is compared with how the two last agreed.

mod controls;
mod fights;
mod links;

use std::ops::ControlFlow;
use std::sync::Arc;

use star_edit_battle::{Battle, Death, Field, Order, UnitId, distance};
use star_edit_chk::{Named, Player, Point, Scenario, UnitTraits, UnitType, Upgrade};
use star_edit_terrain::{Object, Terrain};
use star_edit_triggers::{self as triggers, AiScript};

pub use self::controls::Controls;
pub use self::fights::{Fight, Losses};
use self::links::Links;
use crate::game::seam::Command;
use crate::world::unit::Slot;
use crate::{Error, Game, Options, PlayerSet, Progress, Report, Script, Simulator};

/// Units on a suicide mission look for their next victim this often, in frames.
const HUNT_INTERVAL: u32 = 48;
/// A step of the battle costs about as much as this many conditions.
const WORK_PER_STEP: u64 = 12;

/// The trigger that created a unit, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Origin {
    /// The frame of the game.
    pub frame: u32,
    /// The trigger's index.
    pub trigger: usize,
}

/// A unit that died in combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Casualty {
    /// What died, where, and by whose hand.
    pub death: Death,
    /// The frame of the game, which unlike the battle's own goes on in a pause.
    pub frame: u32,
    /// Where its killer came from, if a trigger created that.
    pub killer_origin: Option<Origin>,
}

/// An AI script that a computer has started. Combat itself plays only the suicide missions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartedScript {
    /// The computer.
    pub player: Player,
    /// The script.
    pub script: AiScript,
    /// The centre of its location, if it has one.
    pub position: Option<Point>,
}

impl<'a> Simulator<'a> {
    /// The scenario that is played.
    pub fn scenario(&self) -> &'a Scenario<'a> {
        self.scenario
    }

    /// Whether any trigger reads or writes the game's memory, which is not simulated.
    pub fn uses_memory(&self) -> bool {
        self.program.rules.iter().any(crate::program::Rule::uses_memory)
    }

    /// As [`play_interruptible`](Self::play_interruptible), handing the game to automatic `players` after every trigger cycle.
    ///
    /// # Errors
    /// The same.
    pub fn play_with(
        &self,
        script: &Script,
        options: &Options,
        mut players: impl FnMut(&mut Game<'_>),
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        Ok(Report::of(&crate::play::run_with(self, script, options, &mut players, &mut watch)?, options))
    }
}

impl<'s> Game<'s> {
    /// The scenario that is played.
    pub fn scenario(&self) -> &'s Scenario<'s> {
        self.simulator().scenario
    }

    /// The terrain, with what stood on it at the start.
    pub fn terrain_at_start(&self) -> &'s Terrain {
        &self.simulator().terrain
    }

    /// Whether the game has taken more than [`MAX_PLAY_WORK`](crate::MAX_PLAY_WORK).
    pub fn is_out_of_work(&self) -> bool {
        self.work() > crate::MAX_PLAY_WORK
    }

    /// The terrain with the units as they stand now, for a picture of this moment.
    pub fn terrain_now(&self) -> Terrain {
        let mut terrain = self.terrain_at_start().clone();
        terrain.retain_objects(|object| object.unit == UnitType::START_LOCATION);
        for unit in self.units().filter(|unit| !unit.is_carried()) {
            let mut object = Object::new(unit.kind, unit.owner, unit.position);
            object.passable = unit.disabled || unit.burrowed || unit.flying;
            object.resources = unit.kind.is_resource().then_some(unit.resources.into());
            terrain.add_object(object);
        }
        terrain
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Combat {
    pub(crate) battle: Battle,
    pub(crate) commands: Vec<Command>,
    pub(crate) casualties: Vec<Casualty>,
    links: Links,
    scripts: Vec<StartedScript>,
    hunters: Vec<UnitId>,
    /// The triggers that have created units in this cycle, each with the last serial number before them.
    creators: Vec<(u32, usize)>,
    /// The size of the enemy's waves in percent, and the hundredths of a unit that rounding has left over.
    wave_percent: u32,
    wave_remainder: u32,
    /// The frame of the game that the battle has come to.
    frame: u32,
    next_hunt: u32,
}

impl Combat {
    pub(crate) fn new(game: &Game<'_>, seed: u32) -> Combat {
        let simulator = game.simulator();
        let field = simulator.field.get_or_init(|| Arc::new(Field::new(&simulator.terrain)));
        let mut battle = Battle::new(Arc::clone(field), &simulator.rulebook.settings, seed.into());
        for player in PlayerSet::EVERYONE.iter() {
            for &upgrade in Upgrade::all() {
                battle.set_upgrade(player, upgrade, simulator.rulebook.upgrades.start(player, upgrade));
            }
        }
        Combat {
            battle,
            commands: Vec::new(),
            casualties: Vec::new(),
            links: Links::default(),
            scripts: Vec::new(),
            hunters: Vec::new(),
            creators: Vec::new(),
            wave_percent: 100,
            wave_remainder: 50,
            frame: game.frame(),
            next_hunt: 0,
        }
    }

    pub(crate) fn before_creating(
        &mut self,
        trigger: usize,
        serial: u32,
        kind: UnitType,
        count: u8,
        is_hostile: bool,
    ) -> u8 {
        self.creators.push((serial, trigger));
        if !is_hostile || !kind.is_mobile() || !kind.is_armed() || kind.is(UnitTraits::HERO) {
            return count;
        }
        let hundredths = u32::from(count.max(1)) * self.wave_percent + self.wave_remainder;
        self.wave_remainder = hundredths % 100;
        (hundredths / 100).clamp(1, u8::MAX.into()) as u8
    }

    /// Plays the frames that the game has gone through since the last call.
    pub(crate) fn play_to(&mut self, game: &mut Game<'_>) {
        let frames = game.frame() - self.frame;
        if frames == 0 {
            return;
        }
        let work = self.battle.work();
        self.follow(game);
        self.frame = game.frame();
        if game.clock().paused {
            return;
        }
        if self.frame >= self.next_hunt {
            self.next_hunt = self.frame + HUNT_INTERVAL;
            self.hunt(game);
        }
        (0..frames).for_each(|_| self.battle.step());
        for death in self.battle.take_deaths() {
            let killer_origin = death.killer.and_then(|killer| self.links.origin(killer.id));
            self.casualties.push(Casualty {
                death,
                frame: self.frame - (self.battle.frame() - death.frame),
                killer_origin,
            });
            if let Some(slot) = self.links.slot(death.id) {
                game.kill(slot, death.killer.map(|killer| killer.owner));
            }
        }
        self.links.report(&self.battle, game.world_mut());
        game.charge((self.battle.work() - work) * WORK_PER_STEP + 4 * game.world().units.scan_cost());
    }

    /// Takes in what triggers and events have done and ordered.
    pub(crate) fn follow(&mut self, game: &mut Game<'_>) {
        // Rescuable and neutral players neither attack nor are attacked unbidden.
        let roster = game.roster();
        let contenders = roster.contenders();
        for player in PlayerSet::SLOTS.iter() {
            for other in PlayerSet::SLOTS.iter() {
                let both_play = contenders.contains(player) && contenders.contains(other);
                let is_hostile = roster.is_hostile(player, other);
                self.battle.set_hostile(player, other, both_play && is_hostile);
                self.battle.set_vision(player, other, both_play && !is_hostile && !roster.is_hostile(other, player));
            }
        }
        let origin = |serial: u32| {
            let &(_, trigger) = self.creators.iter().rfind(|&&(before, _)| before < serial)?;
            Some(Origin { frame: self.frame, trigger })
        };
        self.links.follow(&mut self.battle, game.world_mut(), origin);
        self.creators.clear();
        for command in std::mem::take(&mut self.commands) {
            self.obey(game, command);
        }
    }

    fn obey(&mut self, game: &Game<'_>, command: Command) {
        let ids = |units: Vec<(Slot, u32)>| -> Vec<UnitId> {
            units.into_iter().filter_map(|(slot, serial)| self.links.id_if(slot, serial)).collect()
        };
        match command {
            Command::Order { units, order, to } => {
                for id in ids(units) {
                    let Some(from) = self.battle.unit(id).map(|unit| unit.position()) else { continue };
                    let order = match order {
                        triggers::Order::ATTACK => Order::AttackMove(to),
                        triggers::Order::PATROL => Order::Patrol(to, from),
                        _ => Order::Move(to),
                    };
                    self.battle.order(id, order);
                }
            }
            Command::Board { units, carrier } => {
                let Some(carrier) = self.links.id(carrier) else { return };
                ids(units).into_iter().for_each(|id| self.battle.order(id, Order::Enter(carrier)));
            }
            Command::Script { player, script, .. } if matches!(&script.0, b"Suic" | b"SuiR") => {
                self.hunters.retain(|&id| self.battle.unit(id).is_some_and(|unit| unit.owner() != player));
                let army = self.battle.units().filter(|unit| unit.owner() == player && unit.kind().is_mobile());
                self.hunters.extend(army.filter(|unit| unit.kind().is_armed()).map(|unit| unit.id()));
            }
            Command::Script { player, script, location } => {
                let position = location.map(|location| game.world().locations[location].bounds.center());
                let started = StartedScript { player, script, position };
                if self.scripts.len() < 256 && !self.scripts.contains(&started) {
                    self.scripts.push(started);
                }
            }
        }
    }

    /// Sends the idle units of a suicide mission at the nearest enemy that they can hit.
    fn hunt(&mut self, game: &Game<'_>) {
        self.hunters.retain(|&id| self.battle.unit(id).is_some());
        for &id in &self.hunters {
            let Some(hunter) = self.battle.unit(id).filter(|unit| unit.is_idle()) else { continue };
            let prey = self.battle.units().filter(|unit| {
                self.battle.is_hostile(hunter.owner(), unit.owner())
                    && unit.is_vulnerable()
                    && hunter.is_armed_against(unit.is_flying())
            });
            let nearest = prey.map(|unit| unit.position()).min_by_key(|&at| distance(at, hunter.position()));
            game.charge(2 * game.world().units.scan_cost());
            if let Some(to) = nearest {
                self.battle.order(id, Order::AttackMove(to));
            }
        }
    }
}
