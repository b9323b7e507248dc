//! Upper bounds on all that may come to be.

use std::collections::BTreeSet;

use star_edit_chk::{BURNING_PERCENT, Player, Recipe, SwitchId, UnitSet, UnitTraits, UnitType, UnitType as U};
use star_edit_triggers::{Alliance, Modifier};

use crate::Game;
use crate::game::counters::{Change, Rows};
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Flip, Outcome, Stat, flag};
use crate::roster::GroupId;
use crate::world::melee_starters;

pub(super) const UNBOUNDED: u64 = 1 << 40;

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
pub(super) struct Bounds {
    pub(super) may_set: [bool; SwitchId::COUNT],
    pub(super) countdown: Ceiling,
    counters: Vec<[Ceiling; 12]>,
    owns: [UnitSet; 12],
    /// For each type, the most units of it that may ever have existed.
    pub(super) numbers: Vec<u64>,
    /// Types of which units may appear after the start.
    pub(super) appearing: UnitSet,
    /// Types of which a placed unit is not invincible.
    pub(super) placed_mortal: UnitSet,
    /// Types that a trigger may kill, remove or hand over.
    pub(super) removed: UnitSet,
    /// Types whose invincible units may be made vulnerable, or may burn down.
    pub(super) vulnerable: UnitSet,
    /// Types that a trigger may put elsewhere.
    pub(super) teleported: UnitSet,
    pub(super) moved_locations: [bool; 256],
    /// Players who may be defeated or turned rescuable while the game goes on.
    pub(super) may_go: PlayerSet,
    /// Players who may offer somebody allied victory.
    pub(super) may_ally: PlayerSet,
    rescuable: PlayerSet,
    /// Computers that may run a script which builds.
    scripted: PlayerSet,
    /// Who may hand which type or class to whom.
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

impl Bounds {
    pub(super) fn new(start: &Game<'_>) -> Bounds {
        let mut bounds = Bounds {
            may_set: [false; SwitchId::COUNT],
            countdown: Ceiling::default(),
            counters: vec![Default::default(); Rows::CUSTOM.range().end],
            owns: Default::default(),
            numbers: vec![0; U::COUNT],
            appearing: UnitSet::default(),
            placed_mortal: UnitSet::default(),
            removed: UnitSet::default(),
            vulnerable: UnitSet::default(),
            teleported: UnitSet::default(),
            moved_locations: [false; 256],
            may_go: PlayerSet::EMPTY,
            may_ally: PlayerSet::EMPTY,
            rescuable: start.roster().rescuable(),
            scripted: PlayerSet::EMPTY,
            gifts: BTreeSet::new(),
            memory_written: false,
        };
        for unit in start.units() {
            bounds.owns[unit.owner.index()].insert(unit.kind);
            bounds.numbers[usize::from(unit.kind.0)] += 1;
            if !unit.invincible {
                bounds.placed_mortal.insert(unit.kind);
            }
            if unit.kind.burns_at(unit.hit_points) {
                bounds.vulnerable.insert(unit.kind);
            }
        }
        if start.world().units.is_full() {
            // With fewer humans, units that found no place here would.
            for placed in start.simulator().scenario.units().iter().filter(|placed| placed.kind().is_type()) {
                bounds.appear(PlayerSet::of(placed.owner()) & PlayerSet::EVERYONE, placed.kind(), 1);
            }
        }
        for kind in U::types().filter(|&kind| kind.is_worker() || kind.is_town_hall()) {
            bounds.appear(melee_starters(start.simulator().scenario, start.roster()), kind, UNBOUNDED);
        }
        bounds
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
        let rule = start.rule(copy);
        let runner = start.copies()[copy].player;
        let repeats = rule.is_preserved();
        let own = PlayerSet::of(runner);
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
                    self.removed = self.removed.union(matching(target.unit));
                }
                Effect::Invincible(_, Flip::On) => {}
                Effect::Invincible(target, _) => self.vulnerable = self.vulnerable.union(matching(target.unit)),
                Effect::Modify(target, Stat::HitPoints, percent) if percent <= BURNING_PERCENT.into() => {
                    self.vulnerable.extend(matching(target.unit).iter().filter(|kind| kind.can_burn()));
                }
                Effect::Remove(target) => self.removed = self.removed.union(matching(target.unit)),
                Effect::Move(target, _) => self.teleported = self.teleported.union(matching(target.unit)),
                Effect::MoveLocation(_, moved) => self.moved_locations[usize::from(moved)] = true,
                Effect::End(Outcome::Defeat) => self.may_go |= own,
                Effect::Alliance(_, Alliance::ALLIED_VICTORY) | Effect::Ai(Ai::Ally, _) => self.may_ally |= own,
                Effect::Ai(Ai::Rescuable, _) => {
                    self.may_go |= own;
                    self.rescuable |= own;
                }
                Effect::Ai(Ai::Other(_), _) => self.scripted |= own,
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
                // Workers pick up items, and a building that lands beside an add-on takes it over.
                let has_worker = owns.iter().any(UnitType::is_worker);
                let has_flying_building = owns.iter().any(UnitType::can_lift_off);
                let is_found = |kind: &UnitType| {
                    (has_worker && kind.is_power_up()) || (has_flying_building && kind.is(UnitTraits::ADDON))
                };
                let mut gains: UnitSet = everything.iter().filter(is_found).collect();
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

    /// Adds what a player may build, and what its units bring forth.
    fn produce(&mut self, start: &Game<'_>, player: Player) {
        let owns = self.owns[player.index()];
        let is_human = start.roster().humans().contains(player);
        let may_build = |recipe: &Recipe| {
            let is_allowed = start.world().rulebook.allows(player, recipe) || recipe.product.is(UnitTraits::EXPANSION);
            self.scripted.contains(player) || recipe.is_mode_change() || (is_human && is_allowed)
        };
        let mut made = owns.buildable(may_build);
        for kind in owns.iter() {
            made.extend(kind.by_products().iter().copied());
            if kind.is_refinery() {
                made.insert(U::VESPENE_GEYSER);
            }
            if kind.is_worker() {
                made.extend((U::MINERAL_CLUSTER_TYPE_1.0..=U::TERRAN_VESPENE_GAS_TANK_TYPE_2.0).map(U));
            }
        }
        if owns.contains(U::ZERG_LARVA) {
            // A larva hatches without a Hatchery too, and a Hatchery's first ones are taken to hatch for anybody.
            let owned = owns.with_earlier_forms();
            let from_larvae =
                Recipe::all().iter().filter(|recipe| recipe.maker == U::ZERG_HATCHERY && recipe.consumes == 0);
            for recipe in from_larvae {
                if recipe.needs.is_empty()
                    || (may_build(recipe) && recipe.needs.iter().all(|&need| owned.contains(need)))
                {
                    made.insert(recipe.product);
                }
            }
        }
        for kind in made.iter() {
            self.appear(PlayerSet::of(player), kind, UNBOUNDED);
        }
    }
}
