//! What a player or a trigger can do to a unit.

use star_edit_chk::{Player, Point, UnitType};

use super::Battle;
use crate::geometry::{Heading, nearest_in};
use crate::unit::{Order, States, UnitId};

impl Battle {
    /// Gives a unit an order, in place of the one that it has. A burrowed unit that is sent somewhere comes up.
    pub fn order(&mut self, id: UnitId, order: Order) {
        let Some(slot) = self.slot(id) else { return };
        let on_map = |point| nearest_in(self.field.bounds(), point);
        let order = match order {
            Order::Move(to) => Order::Move(on_map(to)),
            Order::AttackMove(to) => Order::AttackMove(on_map(to)),
            Order::Patrol(to, back) => Order::Patrol(on_map(to), on_map(back)),
            _ => order,
        };
        let unit = &mut self.units[slot];
        if unit.carrier.is_some() || unit.order == order {
            return;
        }
        // Triggers repeat their orders all the time, and a unit that is told to fight on does not lose its target by it.
        if !matches!(order, Order::AttackMove(_) | Order::Patrol(..)) || matches!(unit.order, Order::Repair(_)) {
            unit.target = None;
        }
        unit.order = order;
        unit.walk.nearest = i32::MAX;
        self.rouse(slot, self.frame + 1);
    }

    /// Puts a unit at `position` at once, out of any carrier.
    pub fn teleport(&mut self, id: UnitId, position: Point) {
        let Some(slot) = self.slot(id) else { return };
        self.unlink(slot);
        self.leave_carrier(slot);
        let position = self.footing(&self.units[slot], nearest_in(self.field.bounds(), position));
        let unit = &mut self.units[slot];
        unit.set_position(position);
        unit.stop();
        unit.order = Order::Idle;
        unit.target = None;
        self.link(slot);
        self.carry_passengers(slot);
    }

    /// Turns a unit towards a point.
    pub(crate) fn face(&mut self, id: UnitId, point: Point) {
        if let Some(slot) = self.slot(id) {
            self.units[slot].heading = Heading::between(self.units[slot].position, point);
        }
    }

    /// Hands a unit to another player, with its passengers. It forgets its order.
    pub fn give(&mut self, id: UnitId, owner: Player) {
        let Some(slot) = self.slot(id).filter(|_| owner.index() < self.sides.len()) else { return };
        let profile = self.profile(self.units[slot].kind, owner);
        self.relink(slot, |unit| {
            unit.owner = owner;
            unit.profile = profile;
            unit.order = Order::Idle;
            unit.target = None;
        });
        for passenger in self.units[slot].passengers.clone() {
            self.give(passenger, owner);
        }
    }

    /// Sets the states that a unit is in.
    pub fn set_states(&mut self, id: UnitId, states: States) {
        if let Some(slot) = self.slot(id).filter(|&slot| self.units[slot].states != states) {
            self.relink(slot, |unit| {
                unit.states = states;
                unit.stop();
            });
        }
    }

    /// Changes a unit's type in place, as when a tank sieges. It keeps its life.
    pub(super) fn transform(&mut self, slot: usize, kind: UnitType) {
        let profile = self.profile(kind, self.units[slot].owner);
        self.relink(slot, |unit| {
            unit.kind = kind;
            unit.profile = profile;
            unit.life = unit.life.min(profile.life);
            unit.set_position(unit.position);
            unit.stop();
        });
    }

    /// Sets a unit's life in percent. At 0 it lives on until it is hit.
    pub fn set_life(&mut self, id: UnitId, percent: u8) {
        if let Some(slot) = self.slot(id) {
            self.recover(slot);
            self.units[slot].life = share(self.units[slot].profile.life, percent).max(1);
            self.rouse(slot, self.frame + 1);
        }
    }

    /// Sets a unit's shields in percent.
    pub fn set_shields(&mut self, id: UnitId, percent: u8) {
        if let Some(slot) = self.slot(id) {
            self.recover(slot);
            self.units[slot].shields = share(self.units[slot].profile.shields, percent);
            self.rouse(slot, self.frame + 1);
        }
    }

    /// Sets a unit's energy in percent.
    pub fn set_energy(&mut self, id: UnitId, percent: u8) {
        if let Some(slot) = self.slot(id) {
            self.recover(slot);
            self.units[slot].energy = share(self.units[slot].profile.energy, percent);
        }
    }

    /// Gives a Carrier or Reaver this many more Interceptors or Scarabs, as far as it has room.
    pub fn stock_hangar(&mut self, id: UnitId, count: u8) {
        if let Some(slot) = self.slot(id) {
            let (held, size) = self.units[slot].hangar();
            self.units[slot].stowed += count.min(size.saturating_sub(held));
        }
    }
}

fn share(full: i32, percent: u8) -> i32 {
    (i64::from(full) * i64::from(percent.min(100)) / 100) as i32
}
