//! One run of a skirmish.

use star_edit_chk::{BUNKER_CAPACITY, Player, Point, UnitType};

use super::{Army, Skirmish, SkirmishError};
use crate::geometry::distance;
use crate::{Battle, Order, Random, States, Tactics, Unit, UnitId};

/// The armies stand for this long before they get their orders.
const QUIET_FRAMES: u32 = 48;
/// Idle units are sent on this often.
const ROUND: u32 = 24;
/// A run ends after this long without a loss, or this long in all. The march to the enemy is added to both.
const STALEMATE: u32 = 1200;
const LONGEST: u32 = 7200;

pub(super) struct Run<'a> {
    skirmish: &'a Skirmish,
    pub(super) battle: Battle,
    /// The attacker, then the defender.
    players: [Player; 2],
    pub(super) starting_worth: [u64; 2],
}

impl<'a> Run<'a> {
    pub(super) fn new(skirmish: &'a Skirmish, seed: u64) -> Result<Run<'a>, SkirmishError> {
        let mut random = Random::new(!seed);
        let mut battle = Battle::new(skirmish.site.field(), &skirmish.settings, seed);
        for &(kind, position) in &skirmish.site.obstacles {
            if let Some(id) = battle.add(kind, Player::PLAYER_12, position) {
                battle.set_states(id, States::INVINCIBLE);
            }
        }
        let players = [Player::PLAYER_1, Player::PLAYER_2];
        let mut run = Run { skirmish, battle, players, starting_worth: [0; 2] };
        // Units act in the order of their making, so the sides take turns at being first.
        for side in if seed.is_multiple_of(2) { [0, 1] } else { [1, 0] } {
            run.muster(side, &mut random)?;
            run.starting_worth[side] = run.worth(side);
        }
        Ok(run)
    }

    fn muster(&mut self, side: usize, random: &mut Random) -> Result<(), SkirmishError> {
        let Skirmish { site, attacker, defender, .. } = self.skirmish;
        let army: &Army = [attacker, defender][side];
        let player = self.players[side];
        self.battle.set_hostile(player, self.players[1 - side], true);
        self.battle.set_tactics(player, Tactics { stim: army.stim, ..Tactics::default() });
        for &(upgrade, level) in &army.upgrades {
            self.battle.set_upgrade(player, upgrade, level);
        }
        let shift = if side == 0 { random.within(32) } else { 0 };
        for (kind, spot) in site.formation(side, &army.units) {
            let jitter = if kind.is(star_edit_chk::UnitTraits::BUILDING) { 0 } else { 3 };
            let spot = Point::new(spot.x + random.within(jitter), spot.y + shift + random.within(jitter));
            let spot = self.battle.free_spot_by(kind, spot, site.fronts[side]);
            let id = spot.and_then(|spot| self.battle.add(kind, player, spot)).ok_or(SkirmishError::NoRoom(kind))?;
            self.equip(id, side);
        }
        Ok(())
    }

    fn equip(&mut self, id: UnitId, side: usize) {
        let Some(unit) = self.battle.unit(id) else { return };
        let (kind, position, mut states) = (unit.kind(), unit.position(), unit.states());
        let [own, enemy] = [side, 1 - side].map(|side| self.skirmish.site.fronts[side]);
        states |= States::SELF_POWERED;
        if kind == UnitType::ZERG_LURKER {
            states |= States::BURROWED;
        }
        self.battle.set_states(id, states);
        self.battle.face(id, Point::new(position.x + enemy.x - own.x, position.y + enemy.y - own.y));
        self.battle.stock_hangar(id, u8::MAX);
        if kind == UnitType::TERRAN_BUNKER {
            for _ in 0..BUNKER_CAPACITY {
                if let Some(marine) = self.battle.add(UnitType::TERRAN_MARINE, self.players[side], position) {
                    self.battle.load(marine, id);
                }
            }
        }
    }

    pub(super) fn units(&self, side: usize) -> impl Iterator<Item = &Unit> + Clone {
        self.battle.units().filter(move |unit| unit.owner() == self.players[side])
    }

    pub(super) fn worth(&self, side: usize) -> u64 {
        self.units(side).map(Unit::worth_x256).sum()
    }

    fn health(&self, side: usize) -> u64 {
        self.units(side).map(|unit| u64::from(unit.life().0 + unit.shields().0)).sum()
    }

    /// Fights to the end, and returns how many frames that took.
    pub(super) fn fight(&mut self) -> u32 {
        let fronts = self.skirmish.site.fronts;
        let advancing = 0..1 + usize::from(self.skirmish.defender_advances);
        (0..QUIET_FRAMES).for_each(|_| self.battle.step());
        for side in advancing.clone() {
            self.send_idle(side, |_, _| Some(fronts[1 - side]));
        }
        // The slowest walkers go about two pixels a frame, and the way may be twice the straight line.
        let march = (distance(fronts[0], fronts[1]) - 512).max(0).unsigned_abs();
        let mut health = [self.health(0), self.health(1)];
        let mut last_loss = march;
        let mut frames = 0;
        while frames < LONGEST + march && frames < last_loss + STALEMATE && health[0] > 0 && health[1] > 0 {
            (0..ROUND).for_each(|_| self.battle.step());
            frames += ROUND;
            let now = [self.health(0), self.health(1)];
            if now[0] < health[0] || now[1] < health[1] {
                last_loss = frames;
            }
            health = now;
            for side in advancing.clone() {
                self.send_idle(side, |run, unit| run.nearest_enemy(unit, 1 - side));
            }
        }
        frames
    }

    fn send_idle(&mut self, side: usize, destination: impl Fn(&Self, &Unit) -> Option<Point>) {
        let idle = self.units(side).filter(|unit| unit.is_idle() && unit.is_mobile());
        let orders: Vec<_> = idle.filter_map(|unit| Some((unit.id(), destination(self, unit)?))).collect();
        for (id, to) in orders {
            self.battle.order(id, Order::AttackMove(to));
        }
    }

    /// The nearest that the unit could hit, or else the nearest.
    fn nearest_enemy(&self, unit: &Unit, enemy_side: usize) -> Option<Point> {
        let rank =
            |enemy: &&Unit| (!unit.is_armed_against(enemy.is_flying()), distance(unit.position(), enemy.position()));
        self.units(enemy_side).min_by_key(rank).map(Unit::position)
    }
}
