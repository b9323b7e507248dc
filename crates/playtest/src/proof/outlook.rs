//! Upper bounds on all that may come to be.

use std::collections::BTreeSet;

use star_edit_chk::{Player, SwitchId, UnitSet, UnitTraits, UnitType, UnitType as U};
use star_edit_triggers::{Alliance, Modifier};

use crate::Game;
use crate::game::counters::{Change, Rows};
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Flip, Outcome, flag};
use crate::roster::GroupId;
use crate::world::melee_starters;

pub(super) const UNBOUNDED: u64 = 1 << 40;

/// What units leave behind or turn out besides what they build.
const BY_PRODUCTS: &[(&[UnitType], &[UnitType])] = &[
    (&[U::TERRAN_VULTURE, U::JIM_RAYNOR_VULTURE], &[U::VULTURE_SPIDER_MINE]),
    (&[U::TERRAN_SIEGE_TANK_SIEGE_MODE], &[U::TERRAN_SIEGE_TANK_TANK_MODE]),
    (&[U::TERRAN_NUCLEAR_SILO], &[U::NUCLEAR_MISSILE]),
    (&[U::TERRAN_COMSAT_STATION], &[U::SCANNER_SWEEP]),
    (&[U::PROTOSS_CARRIER, U::GANTRITHOR_CARRIER], &[U::PROTOSS_INTERCEPTOR]),
    (&[U::PROTOSS_REAVER, U::WARBRINGER_REAVER], &[U::PROTOSS_SCARAB]),
    (&[U::PROTOSS_CORSAIR, U::RASZAGAL], &[U::DISRUPTION_WEB]),
    (&[U::ZERG_DEFILER, U::UNCLEAN_ONE_DEFILER], &[U::DARK_SWARM]),
    (&[U::ZERG_QUEEN, U::MATRIARCH_QUEEN], &[U::ZERG_BROODLING, U::INFESTED_COMMAND_CENTER]),
    (
        &[U::ZERG_HATCHERY, U::ZERG_LAIR, U::ZERG_HIVE, U::ZERG_LARVA],
        &[U::ZERG_LARVA, U::ZERG_EGG, U::ZERG_DRONE, U::ZERG_OVERLORD],
    ),
    (&[U::ZERG_LURKER], &[U::LURKER_EGG]),
    (&[U::ZERG_GUARDIAN, U::ZERG_DEVOURER], &[U::MUTALISK_GUARDIAN_COCOON]),
    (&[U::TERRAN_REFINERY, U::ZERG_EXTRACTOR, U::PROTOSS_ASSIMILATOR], &[U::VESPENE_GEYSER]),
];

/// The most that triggers can make of a number: the largest value set, plus all that is added.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ceiling {
    set: u64,
    added: u64,
}

impl Ceiling {
    fn admit(&mut self, Change(modifier, amount): Change, repeats: bool) {
        match modifier {
            Modifier::SET_TO => self.set = self.set.max(amount.into()),
            Modifier::ADD if repeats && amount > 0 => self.added = UNBOUNDED,
            Modifier::ADD => self.added = (self.added + u64::from(amount)).min(UNBOUNDED),
            _ => {}
        }
    }

    pub(super) fn value(self) -> u64 {
        self.set + self.added
    }
}

#[derive(Clone, Debug)]
pub(super) struct Outlook {
    pub(super) may_set: [bool; SwitchId::COUNT],
    pub(super) countdown: Ceiling,
    counters: Vec<[Ceiling; 12]>,
    owns: [UnitSet; 12],
    /// For each type, the most units of it that may ever have existed.
    pub(super) numbers: Vec<u64>,
    /// Types of which units may appear after the start.
    pub(super) appearing: UnitSet,
    /// Types that a trigger may remove, hand over or make vulnerable.
    pub(super) exposed: UnitSet,
    /// Types that a trigger may put elsewhere.
    pub(super) teleported: UnitSet,
    pub(super) moved_locations: [bool; 256],
    /// Players who may be defeated or turned rescuable while the game goes on.
    pub(super) may_go: PlayerSet,
    /// Players who may offer somebody allied victory.
    pub(super) may_ally: PlayerSet,
    rescuable: PlayerSet,
    thinking: PlayerSet,
    gifts: BTreeSet<(PlayerSet, UnitType, Player)>,
    pub(super) memory_written: bool,
}

/// Everybody who may ever be in a group.
pub(super) fn may_mean(start: &Game<'_>, group: GroupId, current: Player) -> PlayerSet {
    if group.follows_alliances() { start.starters().without(current) } else { start.roster().group(group, current) }
}

fn matching(wanted: UnitType) -> UnitSet {
    if wanted.is_class() {
        U::types().filter(|&kind| kind.acted_on_as(wanted)).collect()
    } else {
        UnitSet::from_iter([wanted])
    }
}

impl Outlook {
    pub(super) fn new(start: &Game<'_>) -> Outlook {
        let mut outlook = Outlook {
            may_set: [false; SwitchId::COUNT],
            countdown: Ceiling::default(),
            counters: vec![Default::default(); Rows::CUSTOM.range().end],
            owns: Default::default(),
            numbers: vec![0; U::COUNT],
            appearing: UnitSet::default(),
            exposed: UnitSet::default(),
            teleported: UnitSet::default(),
            moved_locations: [false; 256],
            may_go: PlayerSet::EMPTY,
            may_ally: PlayerSet::EMPTY,
            rescuable: start.roster().rescuable(),
            thinking: PlayerSet::EMPTY,
            gifts: BTreeSet::new(),
            memory_written: false,
        };
        for unit in start.units() {
            outlook.owns[unit.owner.index()].insert(unit.kind);
            outlook.numbers[usize::from(unit.kind.0)] += 1;
        }
        if start.world().units.is_full() {
            // With fewer humans, units that found no place here would.
            for placed in start.simulator().scenario.units().iter().filter(|placed| placed.kind().is_type()) {
                outlook.appear(PlayerSet::of(placed.owner()) & PlayerSet::EVERYONE, placed.kind(), 1);
            }
        }
        for kind in U::types().filter(|&kind| kind.is_worker() || kind.is_town_hall()) {
            outlook.appear(melee_starters(start.simulator().scenario, start.roster()), kind, UNBOUNDED);
        }
        outlook
    }

    fn appear(&mut self, owners: PlayerSet, kind: UnitType, count: u64) {
        for owner in owners.iter() {
            self.owns[owner.index()].insert(kind);
            self.appearing.insert(kind);
            let number = &mut self.numbers[usize::from(kind.0)];
            *number = (*number + count).min(UNBOUNDED);
        }
    }

    fn owned_by(&self, players: PlayerSet) -> UnitSet {
        players
            .iter()
            .filter_map(|player| self.owns.get(player.index()))
            .fold(UnitSet::default(), |all, owns| all.union(*owns))
    }

    /// The types that the players may own and that a condition on `wanted` counts.
    pub(super) fn types(&self, players: PlayerSet, wanted: UnitType) -> impl Iterator<Item = UnitType> + use<> {
        self.owned_by(players).iter().filter(move |&kind| kind.counts_as(wanted))
    }

    /// Whether a player who may own this type may also own one that `is_wanted` accepts.
    pub(super) fn may_go_with(&self, kind: UnitType, is_wanted: impl Fn(UnitType) -> bool) -> bool {
        self.owned_by(PlayerSet::SLOTS.filter(|player| self.owns[player.index()].contains(kind))).iter().any(is_wanted)
    }

    /// The most that triggers alone can make of a counter.
    pub(super) fn written(&self, rows: Rows, players: PlayerSet) -> u64 {
        self.counters[rows.range()]
            .iter()
            .flat_map(|row| players.iter().map(|player| row[player.index()].value()))
            .sum()
    }

    /// Takes in what a copy does, now that it may run.
    pub(super) fn admit(&mut self, start: &Game<'_>, copy: usize) {
        let (rule, runner) = (start.rule(copy), start.copies()[copy].player);
        let (repeats, own) = (rule.is_preserved(), PlayerSet::of(runner));
        let members = |group| may_mean(start, group, runner);
        if rule.flags & flag::FALSE_WIN != 0 {
            self.may_go = PlayerSet::SLOTS;
        }
        for effect in rule.effects() {
            match *effect {
                Effect::Switch(switch, flip) => self.may_set[usize::from(switch)] |= flip != Flip::Off,
                Effect::Countdown(change) => self.countdown.admit(change, repeats),
                Effect::Counter(rows, group, change) => {
                    for row in &mut self.counters[rows.range()] {
                        (members(group) & PlayerSet::SLOTS)
                            .iter()
                            .for_each(|player| row[player.index()].admit(change, repeats));
                    }
                }
                Effect::Create { group, unit, count, .. } => {
                    self.appear(
                        members(group) & PlayerSet::SLOTS,
                        unit,
                        if repeats { UNBOUNDED } else { count.max(1).into() },
                    );
                }
                Effect::Give(target, to) => {
                    self.gifts.insert((members(target.group), target.unit, to.unwrap_or(runner)));
                    self.exposed = self.exposed.union(matching(target.unit));
                }
                Effect::Invincible(_, Flip::On) => {}
                Effect::Remove(target) | Effect::Invincible(target, _) => {
                    self.exposed = self.exposed.union(matching(target.unit))
                }
                Effect::Move(target, _) => self.teleported = self.teleported.union(matching(target.unit)),
                Effect::MoveLocation(_, moved) => self.moved_locations[usize::from(moved)] = true,
                Effect::End(Outcome::Defeat) => self.may_go |= own,
                Effect::Alliance(_, Alliance::ALLIED_VICTORY) | Effect::Ai(Ai::Ally, _) => self.may_ally |= own,
                Effect::Ai(Ai::Rescuable, _) => {
                    self.may_go |= own;
                    self.rescuable |= own;
                }
                Effect::Ai(Ai::Other(_), _) => self.thinking |= own,
                Effect::Memory => self.memory_written = true,
                _ => {}
            }
        }
    }

    /// Lets units change hands and be built until nothing more comes of it.
    pub(super) fn spread(&mut self, start: &Game<'_>) {
        loop {
            let before = self.owns;
            let everything = self.owned_by(PlayerSet::EVERYONE);
            for &(givers, wanted, to) in &self.gifts {
                let held = self.owned_by(givers);
                let given: UnitSet = held.iter().filter(|&kind| kind.acted_on_as(wanted)).collect();
                let has_cargo = given.iter().any(|kind| kind.is_transport() || kind == U::TERRAN_BUNKER);
                self.owns[to.index()] = self.owns[to.index()].union(if has_cargo { held } else { given });
            }
            for player in start.starters().iter() {
                let owns = self.owns[player.index()];
                let is_found = |&kind: &UnitType| kind.is_power_up() || kind.is(UnitTraits::ADDON);
                let mut gains: UnitSet =
                    everything.iter().filter(is_found).filter(|_| owns != UnitSet::default()).collect();
                if start.roster().humans().contains(player) {
                    gains = gains.union(self.owned_by(self.rescuable));
                }
                if owns.contains(U::PROTOSS_DARK_ARCHON) {
                    gains = everything;
                }
                self.owns[player.index()] = owns.union(gains);
                self.produce(start, player);
            }
            self.owns[Player::PLAYER_12.index()] = self.owned_by(PlayerSet::EVERYONE);
            if self.owns == before {
                return;
            }
        }
    }

    fn produce(&mut self, start: &Game<'_>, player: Player) {
        let (owns, is_human) = (self.owns[player.index()], start.roster().humans().contains(player));
        let may_build = |recipe: &star_edit_chk::Recipe| {
            let is_allowed = start.world().rulebook.allows(player, recipe) || recipe.product.is(UnitTraits::EXPANSION);
            self.thinking.contains(player) || recipe.is_mode_change() || (is_human && is_allowed)
        };
        let mut made = owns.buildable(may_build);
        let by_products = BY_PRODUCTS.iter().filter(|(sources, _)| sources.iter().any(|&source| owns.contains(source)));
        by_products.flat_map(|(_, products)| *products).for_each(|&product| made.insert(product));
        if owns.iter().any(UnitType::is_worker) {
            (U::MINERAL_CLUSTER_TYPE_1.0..=U::TERRAN_VESPENE_GAS_TANK_TYPE_2.0).for_each(|load| made.insert(U(load)));
        }
        made.iter().for_each(|kind| self.appear(PlayerSet::of(player), kind, UNBOUNDED));
    }
}
