//! Keeping the game's units and the battle's alike.

use star_edit_battle::{Battle, States, UnitId};

use super::Origin;
use crate::world::World;
use crate::world::unit::{Slot, Unit};

#[derive(Clone, Copy, Debug)]
struct Link {
    id: UnitId,
    /// The game's unit when the two last agreed.
    agreed: Unit,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    by_slot: Vec<Option<Link>>,
    /// By the index of a unit's id. An entry outlives its unit, whose last shots may still be in the air.
    by_id: Vec<Option<(UnitId, Slot, Option<Origin>)>>,
}

impl Links {
    fn link(&self, slot: Slot) -> Option<&Link> {
        self.by_slot.get(usize::from(slot))?.as_ref()
    }

    pub(super) fn id(&self, slot: Slot) -> Option<UnitId> {
        self.link(slot).map(|link| link.id)
    }

    pub(super) fn id_if(&self, slot: Slot, serial: u32) -> Option<UnitId> {
        self.link(slot).filter(|link| link.agreed.serial == serial).map(|link| link.id)
    }

    pub(super) fn slot(&self, id: UnitId) -> Option<Slot> {
        let (_, slot, _) = (*self.by_id.get(id.index())?)?;
        (self.id(slot) == Some(id)).then_some(slot)
    }

    pub(super) fn origin(&self, id: UnitId) -> Option<Origin> {
        let (known, _, origin) = (*self.by_id.get(id.index())?)?;
        origin.filter(|_| known == id)
    }

    /// Changes the battle as the game has changed.
    pub(super) fn follow(
        &mut self,
        battle: &mut Battle,
        world: &mut World<'_>,
        origin: impl Fn(u32) -> Option<Origin>,
    ) {
        for (slot, link) in (0..).zip(&mut self.by_slot) {
            let is_gone = |link: &mut Link| world.units.get(slot).is_none_or(|unit| unit.serial != link.agreed.serial);
            if let Some(link) = link.take_if(is_gone) {
                battle.remove(link.id);
            }
        }
        let is_news = |&(slot, unit): &(Slot, &Unit)| match self.link(slot) {
            Some(link) => link.agreed != *unit,
            // The battle keeps a count of what is in a hangar.
            None => !(unit.is_carried() && unit.kind.is_ammunition()),
        };
        let news: Vec<(Slot, Unit)> = world.units.iter().filter(is_news).map(|(slot, unit)| (slot, *unit)).collect();
        for &(slot, unit) in &news {
            if self.link(slot).is_none() {
                self.add(battle, slot, unit, origin(unit.serial));
            }
        }
        for (slot, unit) in news {
            let Some(&Link { id, agreed }) = self.link(slot) else { continue };
            self.change(battle, id, &agreed, &unit);
            // An ordered unit is really on its way, and takes up room like any other.
            world.adjust(slot, |unit| unit.ordered_to = None);
            self.by_slot[usize::from(slot)] = Some(Link { id, agreed: Unit { ordered_to: None, ..unit } });
        }
    }

    fn add(&mut self, battle: &mut Battle, slot: Slot, unit: Unit, origin: Option<Origin>) {
        let Some(id) = battle.add(unit.kind, unit.owner, unit.position) else { return };
        self.by_slot.resize(self.by_slot.len().max(usize::from(slot) + 1), None);
        self.by_id.resize(self.by_id.len().max(id.index() + 1), None);
        let agreed = Unit { serial: unit.serial, ..Unit::new(unit.kind, unit.owner, unit.position) };
        self.by_slot[usize::from(slot)] = Some(Link { id, agreed });
        self.by_id[id.index()] = Some((id, slot, origin));
    }

    fn change(&self, battle: &mut Battle, id: UnitId, old: &Unit, new: &Unit) {
        if new.owner != old.owner {
            battle.give(id, new.owner);
        }
        match new.carrier.and_then(|carrier| self.id(carrier)) {
            Some(carrier) => drop(battle.load(id, carrier)),
            None if new.position != old.position || old.is_carried() => battle.teleport(id, new.position),
            None => {}
        }
        let Some(mut states) = battle.unit(id).map(|unit| unit.states()) else { return };
        for (state, was, is) in [
            (States::INVINCIBLE, old.invincible, new.invincible),
            (States::CLOAKED, old.cloaked, new.cloaked),
            (States::BURROWED, old.burrowed, new.burrowed),
            (States::FLYING, old.flying, new.flying),
            (States::HALLUCINATION, old.hallucination, new.hallucination),
            (States::DISABLED, old.disabled, new.disabled),
            (States::UNFINISHED, !old.completed, !new.completed),
        ] {
            if was != is {
                states.set(state, is);
            }
        }
        battle.set_states(id, states);
        if new.hit_points != old.hit_points {
            battle.set_life(id, new.hit_points);
        }
        if new.shields != old.shields {
            battle.set_shields(id, new.shields);
        }
        if new.energy != old.energy {
            battle.set_energy(id, new.energy);
        }
        battle.stock_hangar(id, new.cargo.saturating_sub(old.cargo));
    }

    /// Changes the game as the battle has changed, but for its deaths.
    pub(super) fn report(&mut self, battle: &Battle, world: &mut World<'_>) {
        for fighter in battle.units() {
            let Some(slot) = self.slot(fighter.id()) else { continue };
            let Some(&unit) = world.units.get(slot).filter(|unit| unit.kind.combat().is_some()) else { continue };
            match fighter.carrier().and_then(|carrier| self.slot(carrier)) {
                Some(carrier) if !unit.is_carried() => world.load(slot, carrier),
                Some(_) => {}
                None if unit.is_carried() => world.put(slot, fighter.position(), unit.flying),
                None if unit.position != fighter.position() || unit.kind != fighter.kind() => {
                    let moved = world.standing(Unit { kind: fighter.kind(), ..unit }, fighter.position());
                    world.update(slot, |unit| *unit = moved);
                }
                None => {}
            }
            let (held, size) = fighter.hangar();
            if size > 0 && held != unit.cargo {
                world.cargo(slot).into_iter().skip(held.into()).for_each(|spent| world.remove(spent, &mut |_| {}));
                world.fill_hangar(slot, held.saturating_sub(unit.cargo).into());
            }
            world.adjust(slot, |unit| {
                unit.hit_points = percent(fighter.life());
                unit.shields = percent(fighter.shields());
                unit.energy = percent(fighter.energy());
                unit.burrowed = fighter.states().contains(States::BURROWED);
                unit.cloaked &= fighter.states().contains(States::CLOAKED);
            });
        }
        for (slot, link) in (0..).zip(&mut self.by_slot) {
            if let (Some(link), Some(unit)) = (link, world.units.get(slot))
                && link.agreed.serial == unit.serial
            {
                link.agreed = *unit;
            }
        }
    }
}

/// It rounds down, so that a trigger that heals a scratched unit to 100% is seen as a change.
fn percent((left, full): (u32, u32)) -> u8 {
    if left >= full { 100 } else { (u64::from(left) * 100 / u64::from(full)) as u8 }
}
