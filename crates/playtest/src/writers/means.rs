//! How actions give players the means for an event: a weapon, a detector, a way through, or workers.

use star_edit_chk::{Player, Point, Rect, UnitTraits, UnitType};
use star_edit_triggers::Alliance;

use super::units::Landing;
use super::{Benefit, Judge, Means, Need};
use crate::costs::action;
use crate::events::{Abilities, Foothold, WEAPON_RANGE, reveals};
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Loc, Target};
use crate::world::unit::Unit;

/// Whether a unit of this type is what a player lacks.
pub(crate) fn is_useful(abilities: &Abilities<'_>, means: Means, player: Player, kind: UnitType) -> bool {
    let world = abilities.game.world();
    let lacks = |is_wanted: fn(UnitType) -> bool| !abilities.assets(player).obtainable.iter().any(is_wanted);
    match means {
        Means::Weapon(victim) => world.units.get(victim).is_some_and(|victim| abilities.can_harm(player, kind, victim)),
        Means::Detector(_) => reveals(kind),
        Means::Passage(..) if kind == UnitType::ZERG_OVERLORD => {
            world.rulebook.overlords_carry(player, abilities.assets(player).obtainable)
        }
        Means::Passage(..) => kind.is_transport(),
        Means::Workers => {
            (kind.is_worker() && lacks(UnitType::is_worker)) || (kind.is_town_hall() && lacks(UnitType::is_town_hall))
        }
    }
}

impl Judge<'_> {
    /// The box that the means have to get into, if any.
    fn goal_of(&self, means: Means) -> Option<Rect> {
        match means {
            Means::Weapon(victim) | Means::Detector(victim) => {
                Some(self.game.world().units.get(victim)?.bounds.grown(WEAPON_RANGE))
            }
            Means::Passage(_, destination) => Some(destination.bounds(self.game)),
            Means::Workers => None,
        }
    }

    /// The unit that is to be killed, or to travel.
    fn unit_of(&self, means: Means) -> Option<&Unit> {
        match means {
            Means::Weapon(slot) | Means::Detector(slot) | Means::Passage(slot, _) => self.game.world().units.get(slot),
            Means::Workers => None,
        }
    }

    /// Those of some players who would use the means. A computer fights only its enemies.
    fn users(&self, means: Means, among: PlayerSet) -> PlayerSet {
        let roster = self.game.roster();
        let users = among & self.need.players;
        match (means, self.unit_of(means)) {
            (Means::Weapon(_) | Means::Detector(_), Some(victim)) => users
                .without(victim.owner)
                .filter(|player| roster.humans().contains(player) || roster.is_hostile(player, victim.owner)),
            _ => users,
        }
    }

    /// What it is worth to the player to get a unit of this type.
    fn worth(&self, means: Means, player: Player, kind: UnitType) -> Option<u32> {
        if is_useful(self.abilities, means, player, kind) {
            return Some(action::EQUIP);
        }
        let is_producer = kind.is_worker() || kind.is(UnitTraits::FACTORY);
        let is_new = is_producer && !self.abilities.assets(player).obtainable.contains(kind);
        if is_new && self.game.roster().humans().contains(player) { Some(action::EQUIP_IN_PART) } else { None }
    }

    pub(super) fn provides(&self, effect: Effect, means: Means) -> Option<Benefit> {
        match effect {
            Effect::Create { group, unit, location, .. } => self.creates(means, self.members(group), unit, location),
            Effect::Give(target, to) => {
                let user = self.users(means, PlayerSet::of(to.unwrap_or(self.runner))).first()?;
                self.hands_over(means, user, self.members(target.group).without(user), target)
            }
            Effect::Ai(Ai::Rescuable, _) => {
                let user = self.users(means, self.game.roster().humans()).first()?;
                let mut kinds = self.abilities.assets(self.runner).owned.iter();
                kinds
                    .find_map(|kind| self.worth(means, user, kind))
                    .map(|cost| Benefit::costing(cost + action::HAND_OVER))
            }
            Effect::Move(target, to) => self.teleports(means, target, to),
            Effect::Order(target, ..) => self.sends_victim(means, target),
            Effect::Alliance(group, Alliance::ENEMY) => self.turns_hostile(means, self.members(group)),
            Effect::Ai(Ai::Enemy, _) => self.turns_hostile(means, PlayerSet::EVERYONE),
            Effect::Ai(Ai::Vision(other, true), _) => self.shares_sight(means, other),
            Effect::Doodad(target, _) | Effect::Remove(target) => self.opens_door(means, target),
            Effect::MoveLocation(target, moved) => self.moves_spawn_point(means, target, moved),
            _ => None,
        }
    }

    fn creates(&self, means: Means, recipients: PlayerSet, kind: UnitType, location: Loc) -> Option<Benefit> {
        let roster = self.game.roster();
        let rescuers = if recipients.meets(roster.rescuable()) { roster.humans() } else { PlayerSet::EMPTY };
        let user = self.users(means, recipients | rescuers).first()?;
        let worth = self.worth(means, user, kind)?;
        let Some(goal) = self.goal_of(means) else { return Some(Benefit::costing(worth)) };
        match self.landing(location, goal, kind) {
            Landing::There => Some(Benefit::costing(worth)),
            Landing::CanWalk => Some(Benefit::costing(worth + action::THEN_WALK)),
            // A shop often makes its units in a corner, from where a trigger takes them on.
            Landing::Stranded if !self.abilities.assets(user).owned.contains(kind) => {
                Some(Benefit::costing(worth + action::EQUIP_IN_PART))
            }
            Landing::Stranded => None,
        }
    }

    fn hands_over(&self, means: Means, user: Player, givers: PlayerSet, target: Target) -> Option<Benefit> {
        let mut best: Option<Benefit> = None;
        for giver in givers.iter().filter(|&giver| self.game.world().owns_any(PlayerSet::of(giver), target.unit)) {
            for kind in self.abilities.assets(giver).owned.iter().filter(|kind| kind.acted_on_as(target.unit)) {
                let Some(worth) = self.worth(means, user, kind) else { continue };
                let gift = Need::a_unit(kind, target.location, PlayerSet::of(giver), self.game);
                let benefit = Benefit::costing(worth + action::HAND_OVER).requiring(gift);
                if benefit.requires.is_none() {
                    return Some(benefit);
                }
                best = best.or(Some(benefit));
            }
        }
        best
    }

    fn teleports(&self, means: Means, target: Target, to: Loc) -> Option<Benefit> {
        let user = self.users(means, self.members(target.group)).first()?;
        let kind = match (means, self.unit_of(means)) {
            (Means::Passage(..), Some(traveller)) if traveller.kind.acted_on_as(target.unit) => traveller.kind,
            (Means::Weapon(_) | Means::Detector(_), _) => {
                let mut kinds = self.abilities.assets(user).owned.iter().filter(|kind| kind.acted_on_as(target.unit));
                kinds.find(|&kind| kind.is_mobile() && is_useful(self.abilities, means, user, kind))?
            }
            _ => return None,
        };
        if self.landing(to, self.goal_of(means)?, kind) == Landing::Stranded {
            return None;
        }
        let at_the_source = Need::a_unit(kind, target.location, PlayerSet::of(user), self.game);
        Some(Benefit::costing(action::HANDLE_UNITS + action::THEN_WALK).requiring(at_the_source))
    }

    /// A victim that is under an Order may come within range of towers.
    fn sends_victim(&self, means: Means, target: Target) -> Option<Benefit> {
        let (Means::Weapon(_), Some(victim)) = (means, self.unit_of(means)) else { return None };
        let is_there = target.location.is_none_or(|location| victim.is_in(&self.game.world().locations[location]));
        let is_meant = self.members(target.group).contains(victim.owner) && victim.kind.acted_on_as(target.unit);
        let can_harm = |player| {
            self.abilities.assets(player).owned.iter().any(|kind| is_useful(self.abilities, means, player, kind))
        };
        if victim.ordered_to.is_none()
            && is_there
            && is_meant
            && self.users(means, PlayerSet::SLOTS).iter().any(can_harm)
        {
            Some(Benefit::costing(action::STIR_UNITS))
        } else {
            None
        }
    }

    /// A computer that could do the killing stops sparing the victim's owner.
    fn turns_hostile(&self, means: Means, new_enemies: PlayerSet) -> Option<Benefit> {
        let (Means::Weapon(_), Some(victim)) = (means, self.unit_of(means)) else { return None };
        let roster = self.game.roster();
        let may_kill = (self.need.players & roster.computers()).without(victim.owner).contains(self.runner);
        if may_kill && new_enemies.contains(victim.owner) && !roster.is_hostile(self.runner, victim.owner) {
            Some(Benefit::costing(action::CHANGE_ALLIANCE))
        } else {
            None
        }
    }

    /// The killer gets the sight of a hidden victim's owner, or of a player who has a detector.
    fn shares_sight(&self, means: Means, other: Player) -> Option<Benefit> {
        let (Means::Detector(_), Some(victim)) = (means, self.unit_of(means)) else { return None };
        let killer = self.users(means, PlayerSet::of(self.runner)).first()?;
        let is_new = !self.game.roster().eyes_of(killer).contains(other);
        let sees_it = other == victim.owner || self.abilities.assets(other).owned.iter().any(reveals);
        if is_new && sees_it { Some(Benefit::costing(action::EQUIP)) } else { None }
    }

    /// The closed doors that are next on the way, each with the number of closed doors on the way through it.
    fn doors(&self, means: Means) -> &[(Point, u32)] {
        self.doors.get_or_init(|| {
            let Some(goal) = self.goal_of(means) else { return Vec::new() };
            let mut from = Foothold::default();
            match (means, self.unit_of(means)) {
                (Means::Passage(..), Some(traveller)) => from = self.abilities.foothold_at(traveller.position),
                _ => self
                    .users(means, PlayerSet::SLOTS)
                    .iter()
                    .for_each(|user| from.include(&self.abilities.assets(user).foothold)),
            }
            self.abilities.doors_on_the_way(&from, goal)
        })
    }

    fn opens_door(&self, means: Means, target: Target) -> Option<Benefit> {
        let doors = self.doors(means);
        if doors.is_empty() {
            return None;
        }
        let world = self.game.world();
        self.game.charge(world.units.scan_cost());
        let is_meant = |door: &&Unit| {
            door.kind.is_door()
                && door.kind.acted_on_as(target.unit)
                && self.members(target.group).contains(door.owner)
                && target.location.is_none_or(|location| door.is_in(&world.locations[location]))
        };
        let on_the_way = |door: &Unit| doors.iter().find(|&&(position, _)| position == door.position);
        let &(_, closed_doors) = self.game.units().filter(is_meant).find_map(on_the_way)?;
        Some(Benefit::costing(closed_doors * action::OPEN_DOOR))
    }

    /// A location at which units are created or put down moves to where they can walk on from.
    fn moves_spawn_point(&self, means: Means, target: Target, moved: Loc) -> Option<Benefit> {
        let goal = self.goal_of(means)?;
        let leads_on = |location| self.abilities.leads_to(location, goal);
        if self.writers.is_spawn_point[usize::from(moved)] && !leads_on(moved) && leads_on(target.location?) {
            Some(Benefit::costing(action::SHIFT_LOCATION))
        } else {
            None
        }
    }
}
