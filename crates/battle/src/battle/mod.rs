//! A battle in progress: its units, its players and its clock.

mod care;
mod cargo;
mod commands;
mod damage;
mod hangar;
mod sight;
mod targets;
mod think;
mod walk;
mod weapons;

use std::collections::BTreeMap;
use std::sync::Arc;

use star_edit_chk::{Player, Point, UnitSettings, UnitTraits, UnitType, Upgrade};

use self::targets::Priority;
use self::weapons::Shots;
use crate::field::Field;
use crate::geometry::{Heading, nearest_in};
use crate::grid::{Grid, Players};
use crate::profile::{Levels, Profile};
use crate::random::Random;
use crate::routes::Routes;
use crate::unit::{States, Unit, UnitId};

/// The most units that a battle holds, Interceptors and Scarabs in flight included.
pub const MAX_UNITS: usize = 4096;

const PLAYERS: usize = 12;
const NEVER: u32 = u32::MAX;
/// A unit thinks once in this many frames.
const THOUGHT: u32 = 9;

/// What a player's units do unbidden, beyond what the game does for everybody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactics {
    /// Marines and Firebats use Stim Packs whenever they have a target and more than 20 life.
    pub stim: bool,
    /// Tanks siege when an enemy comes in range, and pack up when they are to move on.
    pub siege: bool,
    /// Lurkers burrow when an enemy is near, and other burrowed units come up to fight.
    pub ambush: bool,
    /// In this many of 100 choices a unit takes the weakest enemy in range, not the nearest.
    pub focus_percent: u8,
}

/// A unit that died in a battle. Those that are [removed](Battle::remove) do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    /// The id that it had.
    pub id: UnitId,
    /// Its type.
    pub kind: UnitType,
    /// Its owner.
    pub owner: Player,
    /// Where it died.
    pub position: Point,
    /// When it died.
    pub frame: u32,
    /// Who killed it; `None` if it burned down or blew itself up.
    pub killer: Option<Killer>,
}

/// The unit that dealt a deadly blow. It may be dead itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Killer {
    /// Its id.
    pub id: UnitId,
    /// Its type. For an Interceptor or a Scarab, it is that of the launcher.
    pub kind: UnitType,
    /// Its owner.
    pub owner: Player,
}

#[derive(Clone, Debug)]
struct Side {
    enemies: Players,
    /// Those whose sight it has, itself included.
    eyes: Players,
    levels: Levels,
    tactics: Tactics,
    profiles: BTreeMap<UnitType, Profile>,
}

/// Units that walk and fight on a [`Field`], one frame at a time.
///
/// The same calls with the same seed give the same battle on every platform. A call that names a dead unit, or a player
/// beyond the twelfth, does nothing.
#[derive(Clone, Debug)]
pub struct Battle {
    field: Arc<Field>,
    settings: Arc<UnitSettings>,
    routes: Routes,
    sides: [Side; PLAYERS],
    units: Vec<Unit>,
    /// For each unit, the frame on which it next needs attention. It is apart from the units so that sleepers cost little.
    wake: Vec<u32>,
    free: Vec<u16>,
    /// Whatever is solid, in cells of 64 pixels.
    bodies: Grid<6>,
    /// Whatever can see or be seen, in cells of 256 pixels.
    fighters: Grid<8>,
    shots: Shots,
    deaths: Vec<Death>,
    /// Room for lists that are made many times a frame.
    candidates: Vec<(Priority, i32, u16)>,
    nearby: Vec<usize>,
    random: Random,
    frame: u32,
    work: u64,
}

impl Battle {
    /// An empty battle in which all are at peace. `settings` are a map's own, or [`UnitSettings::stock`].
    pub fn new(field: Arc<Field>, settings: &UnitSettings, seed: u64) -> Battle {
        let side = |player: usize| Side {
            enemies: 0,
            eyes: 1 << player,
            levels: [0; _],
            tactics: Tactics::default(),
            profiles: BTreeMap::new(),
        };
        Battle {
            settings: Arc::new(*settings),
            routes: Routes::new(Arc::clone(&field)),
            sides: std::array::from_fn(side),
            units: Vec::new(),
            wake: Vec::new(),
            free: Vec::new(),
            bodies: Grid::new(field.bounds()),
            fighters: Grid::new(field.bounds()),
            shots: Shots::default(),
            deaths: Vec::new(),
            candidates: Vec::new(),
            nearby: Vec::new(),
            random: Random::new(seed),
            frame: 0,
            work: 0,
            field,
        }
    }

    /// Plays one frame.
    pub fn step(&mut self) {
        self.frame += 1;
        let count = self.wake.len();
        let mut next = 0;
        while let Some(skipped) = self.wake[next..count].iter().position(|&wake| wake <= self.frame) {
            self.act(next + skipped);
            self.work += 1;
            next += skipped + 1;
        }
        self.land_shots();
    }

    /// The frames played so far. There are 24 to a second at the Fastest speed.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The work done so far, in steps of about one unit's frame. It is the same on every machine.
    pub fn work(&self) -> u64 {
        self.work + self.routes.work + u64::from(self.frame)
    }

    /// The deaths since the last call, in their order.
    pub fn take_deaths(&mut self) -> Vec<Death> {
        std::mem::take(&mut self.deaths)
    }

    /// A unit, unless it is dead.
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(id.index()).filter(|unit| unit.alive && unit.id == id)
    }

    /// Every unit that was [added](Self::add) and still lives.
    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.alive && unit.launcher.is_none())
    }

    /// Says whether `player`'s units attack those of `other`. It does not hold the other way round.
    pub fn set_hostile(&mut self, player: Player, other: Player, hostile: bool) {
        if let Some((side, other)) = self.side_and_other(player, other) {
            side.enemies = if hostile { side.enemies | other } else { side.enemies & !other };
        }
    }

    /// Whether `player`'s units attack those of `other`.
    pub fn is_hostile(&self, player: Player, other: Player) -> bool {
        other.index() < PLAYERS && self.sides.get(player.index()).is_some_and(|side| side.enemies >> other.0 & 1 != 0)
    }

    /// Says whether `player` sees what `other` sees and detects.
    pub fn set_vision(&mut self, player: Player, other: Player, shared: bool) {
        if let Some((side, other)) = self.side_and_other(player, other) {
            side.eyes = if shared { side.eyes | other } else { side.eyes & !other };
        }
    }

    fn side_and_other(&mut self, player: Player, other: Player) -> Option<(&mut Side, Players)> {
        if player == other || other.index() >= PLAYERS {
            return None;
        }
        Some((self.sides.get_mut(player.index())?, 1 << other.0))
    }

    /// A player's tactics.
    pub fn tactics(&self, player: Player) -> Tactics {
        self.sides.get(player.index()).map(|side| side.tactics).unwrap_or_default()
    }

    /// Sets a player's tactics.
    pub fn set_tactics(&mut self, player: Player, tactics: Tactics) {
        if let Some(side) = self.sides.get_mut(player.index()) {
            side.tactics = tactics;
        }
    }

    /// A player's level of an upgrade.
    pub fn upgrade(&self, player: Player, upgrade: Upgrade) -> u8 {
        let side = self.sides.get(player.index());
        side.and_then(|side| side.levels.get(usize::from(upgrade.0))).copied().unwrap_or(0)
    }

    /// Sets a player's level of an upgrade, for the units that it has and will have.
    pub fn set_upgrade(&mut self, player: Player, upgrade: Upgrade, level: u8) {
        let Some(side) = self.sides.get_mut(player.index()) else { return };
        let Some(stored) = side.levels.get_mut(usize::from(upgrade.0)) else { return };
        *stored = level;
        side.profiles.clear();
        for slot in 0..self.units.len() {
            if self.units[slot].owner == player {
                self.units[slot].profile = self.profile(self.units[slot].kind, player);
            }
        }
    }

    fn profile(&mut self, kind: UnitType, owner: Player) -> Profile {
        let side = &mut self.sides[owner.index()];
        *side.profiles.entry(kind).or_insert_with(|| Profile::new(kind, &self.settings, &side.levels))
    }

    /// Adds an unhurt, idle unit with an empty hangar. It may overlap others; [`free_spot`](Self::free_spot) avoids that.
    /// Returns `None` if the battle is full, or the type or the player does not exist.
    pub fn add(&mut self, kind: UnitType, owner: Player, position: Point) -> Option<UnitId> {
        if !kind.is_type() || owner.index() >= PLAYERS || (self.free.is_empty() && self.units.len() >= MAX_UNITS) {
            return None;
        }
        let id = match self.free.pop() {
            Some(slot) => UnitId { slot, generation: self.units[usize::from(slot)].id.generation.wrapping_add(1) },
            None => UnitId { slot: self.units.len() as u16, generation: 0 },
        };
        let mut unit = Unit::new(id, kind, owner, self.profile(kind, owner), self.frame);
        unit.states.set(States::FLYING, kind.is(UnitTraits::FLYER));
        unit.states.set(States::INVINCIBLE, kind.is(UnitTraits::INVINCIBLE));
        unit.states.set(States::CLOAKED, kind.is_always_cloaked());
        unit.states.set(States::BURROWED, kind == UnitType::VULTURE_SPIDER_MINE);
        unit.heading = Heading(self.random.below(256) as u8);
        unit.next_thought += 1 + self.random.below(THOUGHT);
        unit.next_look += self.random.below(2 * THOUGHT);
        unit.set_position(self.footing(&unit, nearest_in(self.field.bounds(), position)));
        if id.index() == self.units.len() {
            self.units.push(unit);
            self.wake.push(NEVER);
        } else {
            self.units[id.index()] = unit;
        }
        self.link(id.index());
        Some(id)
    }

    /// Takes a unit out of the battle. Its passengers get out.
    pub fn remove(&mut self, id: UnitId) {
        let Some(slot) = self.slot(id) else { return };
        self.unlink(slot);
        self.units[slot].alive = false;
        self.wake[slot] = NEVER;
        self.leave_carrier(slot);
        for passenger in std::mem::take(&mut self.units[slot].passengers) {
            self.put_down(passenger.index(), self.units[slot].position);
        }
        if self.units[slot].kind == UnitType::PROTOSS_INTERCEPTOR
            && let Some(launcher) = self.units[slot].launcher.and_then(|launcher| self.slot(launcher))
        {
            self.units[launcher].launched -= 1;
        }
        self.free.push(id.slot);
    }

    fn slot(&self, id: UnitId) -> Option<usize> {
        self.unit(id).map(|_| id.index())
    }

    fn side_of(&self, unit: &Unit) -> &Side {
        &self.sides[unit.owner.index()]
    }

    /// Enters a unit in the grids. Whatever changes its place, owner, type or states goes between `unlink` and this.
    fn link(&mut self, slot: usize) {
        let unit = &self.units[slot];
        if unit.is_solid() {
            self.bodies.insert(unit.entry());
        }
        if unit.is_obstacle() {
            self.routes.obstruct(unit.bounds, 1, self.frame);
        }
        if unit.profile.fights && unit.carrier.is_none() {
            self.fighters.insert(unit.entry());
        }
        self.wake[slot] = if unit.profile.fights { self.frame } else { NEVER };
    }

    fn unlink(&mut self, slot: usize) {
        let unit = &self.units[slot];
        if unit.is_solid() {
            self.bodies.remove(unit.entry());
        }
        if unit.is_obstacle() {
            self.routes.obstruct(unit.bounds, -1, self.frame);
        }
        if unit.profile.fights && unit.carrier.is_none() {
            self.fighters.remove(unit.entry());
        }
    }

    fn relink(&mut self, slot: usize, change: impl FnOnce(&mut Unit)) {
        self.unlink(slot);
        change(&mut self.units[slot]);
        self.link(slot);
    }

    /// Has a unit think on this frame at the latest.
    fn rouse(&mut self, slot: usize, frame: u32) {
        let unit = &mut self.units[slot];
        if unit.profile.fights {
            unit.next_thought = unit.next_thought.min(frame);
            self.wake[slot] = self.wake[slot].min(frame);
        }
    }
}
