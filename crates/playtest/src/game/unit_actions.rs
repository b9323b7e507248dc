//! Actions on units and locations.

use star_edit_chk::{Player, Point, UnitTraits, UnitType, creep_reaches, pylon_reaches};
use star_edit_terrain::Role;
use star_edit_triggers::Order;

use super::Game;
use super::actions::Flow;
use super::counters::{Change, Rows};
use super::events::MOST_PASSENGERS;
use super::seam::Command;
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::program::{Flip, Loc, Stat, Target};
use crate::world::Site;
use crate::world::unit::{Slot, Unit};

const NO_MATCH: Flow = Flow::Failed("no unit matched");
const NO_ROOM: Flow = Flow::Failed("there was no room for a unit: the ground is unsuitable or taken");
const FULL: Flow = Flow::Failed("the game already held 1,700 units");

impl Game<'_> {
    /// The units that `target` means and `accept` takes, from left to right, with no regard to its limit.
    fn find(&mut self, target: Target, owners: PlayerSet, accept: impl Fn(&Unit) -> bool) -> Vec<Slot> {
        if !self.world.owns_any(owners, target.unit) {
            return Vec::new();
        }
        self.charge(self.world.units.scan_cost());
        let region = target.location.map(|location| self.world.locations[location]);
        let is_meant = |unit: &Unit| {
            owners.contains(unit.owner)
                && region.as_ref().is_none_or(|region| unit.is_in(region))
                && unit.kind.acted_on_as(target.unit)
        };
        let found = self.world.units.iter().filter(|(_, unit)| is_meant(unit) && accept(unit));
        let mut found: Vec<(i32, Slot)> = found.map(|(slot, unit)| (unit.bounds.left, slot)).collect();
        self.charge(work::UNIT_FOUND * found.len() as u64);
        if found.len() > target.limit {
            found.sort_unstable();
        }
        found.into_iter().map(|(_, slot)| slot).collect()
    }

    /// The first units, up to the limit, that are not inside another.
    fn pick(&mut self, target: Target, current: Player, accept: impl Fn(&Unit) -> bool) -> Vec<Slot> {
        let mut found =
            self.find(target, self.roster.group(target.group, current), |unit| !unit.is_carried() && accept(unit));
        found.truncate(target.limit);
        found
    }

    fn adjust_all(&mut self, slots: &[Slot], change: impl Fn(&mut Unit)) -> Flow {
        slots.iter().for_each(|&slot| self.world.adjust(slot, &change));
        done_if_any(slots)
    }

    pub(crate) fn score_completion(&mut self, owner: Player, kind: UnitType) {
        if let Some(facts) = kind.facts().filter(|_| PlayerSet::SLOTS.contains(owner)) {
            let rows = Rows::built(kind.is(UnitTraits::BUILDING));
            self.counters.change(rows, owner, Change::add(facts.build_score.into()));
        }
    }

    pub(super) fn create(&mut self, owners: PlayerSet, kind: UnitType, count: u8, location: Loc, slot: u32) -> Flow {
        let owners = owners & PlayerSet::SLOTS;
        if owners.is_empty() {
            return Flow::Failed("units can be created only for Players 1 to 8");
        }
        if self.world.units.is_full() {
            return FULL;
        }
        self.world.hold_snapshot();
        let table = self.simulator.scenario.unit_properties();
        let properties = table.get((slot as usize).wrapping_sub(1)).filter(|_| slot <= 64);
        let mut site = Site::new(&self.world, kind, self.world.locations[location].bounds.center(), None);
        let mut flow = Flow::Done;
        for owner in owners.iter().flat_map(|owner| std::iter::repeat_n(owner, count.max(1).into())) {
            let owner = if kind.is_resource() { Player::PLAYER_12 } else { owner };
            let Some(spot) = site.take(&self.world) else {
                flow = NO_ROOM;
                break;
            };
            let unit = Unit { put_on_frame: self.clock.frame, ..Unit::new(kind, owner, spot) };
            if self.world.add_with(unit, properties).is_none() {
                flow = FULL;
                break;
            }
            self.charge(work::UNIT_CREATED);
            self.score_completion(owner, kind);
        }
        self.charge(site.cost(&self.world));
        match flow {
            // Only a report shows the doubt.
            Flow::Done if self.journal.is_some() => self.doubt_about_creating(kind, owners, site.center()),
            flow => flow,
        }
    }

    /// Blizzard's help says that nothing is created in a pause, and one reconstruction of the game asks for power or
    /// creep under a building. Others have no such tests, so the units are created, with a note.
    fn doubt_about_creating(&self, kind: UnitType, owners: PlayerSet, at: Point) -> Flow {
        let is_powered = |owner: Player| {
            let mut pylons = self.units().filter(|unit| unit.owner == owner && unit.kind == UnitType::PROTOSS_PYLON);
            pylons.any(|pylon| pylon_reaches(pylon.position, at))
        };
        // The new building spreads creep itself, but only once it stands.
        let makes_creep_here =
            |unit: &Unit| unit.kind.spreads_creep() && unit.position != at && creep_reaches(unit.position, at);
        if self.clock.paused {
            Flow::Doubtful("the game is paused, and may then create nothing")
        } else if kind.needs_power() && !owners.iter().all(is_powered) {
            Flow::Doubtful("no Pylon of its owner reaches it, and the game may then create nothing")
        } else if kind.needs_creep() && !self.units().any(makes_creep_here) {
            Flow::Doubtful("there is no creep, and the game may then create nothing")
        } else {
            Flow::Done
        }
    }

    /// Kill and Remove. The limit is per player, and passengers go beyond it.
    pub(super) fn remove(&mut self, target: Target, current: Player) -> Flow {
        self.world.census.drop_snapshot();
        let found = self.find(target, self.roster.group(target.group, current), |_| true);
        let mut left = [target.limit; 12];
        for &slot in &found {
            let Some(unit) = self.world.units.get(slot) else { continue };
            let left = &mut left[unit.owner.index()];
            if unit.is_carried() || *left > 0 {
                *left -= usize::from(!unit.is_carried());
                self.world.remove(slot, &mut |_| {});
            }
        }
        done_if_any(&found)
    }

    pub(super) fn teleport(&mut self, target: Target, current: Player, to: Loc) -> Flow {
        self.world.census.drop_snapshot();
        let is_fixed = |kind: UnitType| {
            kind.is_resource()
                || kind.is_door_or_trap()
                || matches!(kind, UnitType::NUCLEAR_MISSILE | UnitType::DARK_SWARM)
        };
        let movers = self.pick(target, current, |unit| !is_fixed(unit.kind));
        let center = self.world.locations[to].bounds.center();
        let mut flow = done_if_any(&movers);
        for slot in movers {
            let Some(&unit) = self.world.units.get(slot) else { continue };
            // A building in the air needs no more room than any flyer.
            let shape = if unit.flying { UnitType::TERRAN_WRAITH } else { unit.kind };
            let mut site = Site::new(&self.world, shape, center, Some(slot));
            match site.take(&self.world) {
                Some(spot) => {
                    self.world.put(slot, spot, unit.flying);
                    self.world.adjust(slot, |unit| unit.put_on_frame = self.clock.frame);
                }
                None => flow = NO_ROOM,
            }
            self.charge(site.cost(&self.world));
        }
        flow
    }

    pub(super) fn order(&mut self, target: Target, current: Player, to: Loc, order: Order) -> Flow {
        let rescuable = self.roster.rescuable();
        let obeys = |unit: &Unit| (unit.kind.is_mobile() || unit.flying) && !rescuable.contains(unit.owner);
        let ordered = self.pick(target, current, obeys);
        let destination = self.world.locations[to].bounds.center();
        self.command(|world| Command::Order { units: world.units.with_serials(&ordered), order, to: destination });
        self.adjust_all(&ordered, |unit| unit.ordered_to = Some(destination))
    }

    pub(super) fn move_location(&mut self, target: Target, current: Player, moved: Loc) {
        self.world.census.drop_snapshot();
        let first = self.pick(target, current, |_| true).first().and_then(|&slot| self.world.units.get(slot));
        let fallback = target.location.map(|searched| self.world.locations[searched].bounds.center());
        if let Some(center) = first.map(|unit| unit.position).or(fallback) {
            self.world.move_location(moved, center);
        }
    }

    pub(super) fn give(&mut self, target: Target, current: Player, to: Player) -> Flow {
        let is_transferable =
            |unit: &Unit| !(unit.hallucination || unit.kind.is_resource() || unit.kind.is(UnitTraits::ADDON));
        let gifts = self.pick(target, current, is_transferable);
        if !gifts.is_empty() {
            self.world.hold_snapshot();
        }
        gifts.iter().for_each(|&slot| self.world.give(slot, to));
        done_if_any(&gifts)
    }

    pub(super) fn set_invincibility(&mut self, target: Target, current: Player, flip: Flip) -> Flow {
        let found = self.find(target, self.roster.group(target.group, current), |_| true);
        self.adjust_all(&found, |unit| {
            unit.invincible = flip.applied_to(unit.invincible) || unit.kind.is(UnitTraits::INVINCIBLE);
        })
    }

    pub(super) fn set_doodad(&mut self, target: Target, current: Player, flip: Flip) -> Flow {
        let first = self.pick(target, current, |_| true);
        self.adjust_all(&first, |unit| {
            unit.disabled = unit.kind.is_door_or_trap() && !flip.applied_to(!unit.disabled);
        })
    }

    /// Units without the thing to be changed do not use up the count.
    pub(super) fn modify(&mut self, target: Target, current: Player, stat: Stat, amount: u32) -> Flow {
        let (rulebook, percent) = (self.world.rulebook, amount.min(100) as u8);
        let units = self.pick(target, current, |unit| match stat {
            Stat::HitPoints => true,
            Stat::Shields => unit.kind.is(UnitTraits::SHIELDS),
            Stat::Energy => unit.kind.has_energy(),
            Stat::Resources => Role::of(unit.kind).is_resource(),
            Stat::Hangar => rulebook.hangar(unit.owner, unit.kind).is_some_and(|(_, size)| size > unit.cargo.into()),
        });
        match stat {
            Stat::HitPoints => self.adjust_all(&units, |unit| unit.hit_points = percent),
            Stat::Shields => self.adjust_all(&units, |unit| unit.shields = percent),
            Stat::Energy => self.adjust_all(&units, |unit| unit.energy = percent),
            Stat::Resources => self.adjust_all(&units, |unit| unit.resources = amount as u16),
            Stat::Hangar => {
                self.world.hold_snapshot();
                units.iter().for_each(|&slot| self.world.fill_hangar(slot, amount as usize));
                done_if_any(&units)
            }
        }
    }

    /// The scripts Enter Closest Bunker and Enter Transport leave it to the units to walk there, as an Order does. Where
    /// nobody walks, a transport takes them in at once, or it would fly off to its drop with nobody aboard.
    pub(super) fn board(&mut self, player: Player, location: Loc, bunker: bool) {
        let is_carrier = |kind: UnitType| if bunker { kind == UnitType::TERRAN_BUNKER } else { kind.is_transport() };
        let center = self.world.locations[location].bounds.center();
        let carriers = self.world.units.iter().filter(|(_, unit)| unit.owner == player && is_carrier(unit.kind));
        let nearest = carriers.min_by_key(|(_, unit)| unit.position.distance(center));
        self.charge(self.world.units.scan_cost());
        let Some((carrier, &Unit { position, .. })) = nearest else { return };
        let walkers = self.pick(Target::own_men(location), player, |unit| !unit.flying);
        self.command(|world| Command::Board { units: world.units.with_serials(&walkers), carrier });
        if bunker || self.battle().is_some() {
            self.adjust_all(&walkers, |unit| unit.ordered_to = Some(position));
        } else {
            self.fill_transports(player, center, &walkers);
        }
    }

    /// Loads units into the player's transports, the one nearest to a point first.
    fn fill_transports(&mut self, player: Player, near: Point, walkers: &[Slot]) {
        let transports = self.world.units.iter().filter(|(_, unit)| unit.owner == player && unit.kind.is_transport());
        let mut transports: Vec<(u32, Slot, u8)> =
            transports.map(|(slot, unit)| (unit.position.distance(near), slot, unit.cargo)).collect();
        transports.sort_unstable();
        let seats = transports.into_iter().flat_map(|(_, slot, taken)| (taken..MOST_PASSENGERS).map(move |_| slot));
        let can_board = |&slot: &Slot| self.world.units.get(slot).is_some_and(|unit| unit.kind.is_mobile());
        let boarding: Vec<(Slot, Slot)> = walkers.iter().copied().filter(can_board).zip(seats).collect();
        self.charge(self.world.units.scan_cost() * (1 + boarding.len() as u64));
        for (passenger, transport) in boarding {
            self.world.load(passenger, transport);
        }
    }

    pub(super) fn disembark(&mut self, player: Player, location: Loc) {
        for transport in self.pick(Target::own_men(location), player, |unit| unit.kind.is_transport()) {
            self.world.hold_snapshot();
            self.unload(transport);
        }
    }

    /// Puts down the passengers for whom there is room, and returns how many.
    pub(crate) fn unload(&mut self, carrier: Slot) -> usize {
        let mut unloaded = 0;
        for slot in self.world.cargo(carrier) {
            let Some(&unit) = self.world.units.get(slot) else { continue };
            if let Some(spot) = Site::new(&self.world, unit.kind, unit.position, Some(slot)).take(&self.world) {
                self.world.put(slot, spot, false);
                unloaded += 1;
            }
        }
        unloaded
    }
}

fn done_if_any(slots: &[Slot]) -> Flow {
    if slots.is_empty() { NO_MATCH } else { Flow::Done }
}
