//! Who is meant to have which units, and where they appear.
//!
//! These are the units that the author hands out or lets a player build. They tell what an author probably expects, and
//! prove nothing: a player can come by more, which the proof takes into account.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{LocationId, Player, Point, Race, Scenario, UnitTraits, UnitType, UnitType as U};
use star_edit_playtest::{PlayerSet, facts};
use star_edit_terrain::Area;
use star_edit_triggers::Action;

use super::{Effects, Players, Trigger, is_invincible};
use crate::context::{Context, walker};

/// For each unit type, a set of players.
type Owners = [PlayerSet; UnitType::COUNT];

/// The areas in which some units can turn up; `None` means that it could be any.
type Homes = Option<BTreeSet<Area>>;

const NOBODY: Owners = [PlayerSet::EMPTY; UnitType::COUNT];

pub(crate) struct Holdings {
    placed: Owners,
    invincible: Owners,
    given: Owners,
    likely: Owners,
    standing: Vec<(Player, UnitType, Point)>,
    /// Where triggers create, move or hand over units, and for whom.
    arrivals: BTreeSet<(LocationId, UnitType, PlayerSet)>,
    homes: RefCell<BTreeMap<(UnitType, PlayerSet), Homes>>,
    neighbours: RefCell<BTreeMap<LocationId, Option<PlayerSet>>>,
}

fn add(owners: &mut Owners, unit: UnitType, players: PlayerSet) {
    if let Some(set) = owners.get_mut(usize::from(unit.0)) {
        *set |= players;
    }
}

/// The owners of a type, or of anything that a condition counts in a class.
fn of(owners: &Owners, wanted: UnitType) -> PlayerSet {
    owners.get(usize::from(wanted.0)).copied().unwrap_or_else(|| {
        let counted = UnitType::types().zip(owners).filter(|&(unit, set)| !set.is_empty() && unit.counts_as(wanted));
        counted.fold(PlayerSet::EMPTY, |all, (_, &set)| all | set)
    })
}

/// Hands every type on along `gifts`, which are of givers, recipients and the type or class given.
fn pass_on(owners: &mut Owners, gifts: &BTreeSet<(PlayerSet, PlayerSet, UnitType)>) {
    for (unit, set) in UnitType::types().zip(owners).filter(|(_, set)| !set.is_empty()) {
        let relevant: Vec<_> = gifts.iter().filter(|&&(_, _, given)| unit.shares_members(given)).collect();
        while let Some((_, to, _)) = relevant.iter().find(|&&&(from, to, _)| set.meets(from) && !(to - *set).is_empty())
        {
            *set |= *to;
        }
    }
}

impl Holdings {
    pub(super) fn new<'a>(
        scenario: &Scenario<'_>,
        players: &Players,
        triggers: impl Iterator<Item = &'a Trigger<'a>>,
    ) -> Self {
        let mut holdings = Self {
            placed: NOBODY,
            invincible: NOBODY,
            given: NOBODY,
            likely: NOBODY,
            standing: Vec::new(),
            arrivals: BTreeSet::new(),
            homes: RefCell::default(),
            neighbours: RefCell::default(),
        };
        holdings.add_placed_units(scenario);
        holdings.given = holdings.placed;
        holdings.add_melee_starts(scenario, players);
        holdings.add_triggered_units(players, triggers);
        holdings.likely = holdings.given;
        add_products(&mut holdings.likely, scenario, players);
        holdings
    }

    fn add_placed_units(&mut self, scenario: &Scenario<'_>) {
        for unit in scenario.units() {
            self.place(unit.owner(), unit.kind(), unit.position(), is_invincible(unit));
        }
        for sprite in scenario.sprites() {
            if let Some(unit) = sprite.unit() {
                self.place(Player(sprite.owner), unit, sprite.position(), false);
            }
        }
    }

    fn place(&mut self, owner: Player, unit: UnitType, position: Point, is_invincible: bool) {
        if owner > Player::PLAYER_12 || !unit.is_type() || unit == U::START_LOCATION {
            return;
        }
        add(&mut self.placed, unit, PlayerSet::of(owner));
        if is_invincible || unit.is(UnitTraits::INVINCIBLE) {
            add(&mut self.invincible, unit, PlayerSet::of(owner));
        }
        self.standing.push((owner, unit, position));
    }

    /// A player who chooses a race gets its town hall and workers.
    fn add_melee_starts(&mut self, scenario: &Scenario<'_>, players: &Players) {
        let choosers = (players.humans | players.computers).filter(|player| scenario.race(player) == Race::USER_SELECT);
        for unit in UnitType::types() {
            if unit.is_worker() || (unit.is_town_hall() && unit.earlier_forms().is_empty()) {
                add(&mut self.given, unit, choosers);
            }
        }
        for (player, start) in scenario.start_locations().filter(|&(player, _)| choosers.contains(player)) {
            self.standing.push((player, U::TERRAN_SCV, start));
        }
    }

    fn add_triggered_units<'a>(&mut self, players: &Players, triggers: impl Iterator<Item = &'a Trigger<'a>>) {
        let mut gifts = BTreeSet::from([(players.rescuable(), players.humans, U::ANY_UNIT)]);
        for trigger in triggers {
            let reach = |group| players.reach(group, trigger.runners);
            for &action in &trigger.actions {
                if let Some(made) = action.creation().filter(|made| made.unit.is(UnitTraits::CREATABLE)) {
                    add(&mut self.given, made.unit, reach(made.player));
                    self.arrivals.insert((made.location, made.unit, reach(made.player)));
                }
                if action.script().is_some_and(|(script, _)| &script.0 == b"Rscu") {
                    gifts.insert((trigger.runners, players.humans, U::ANY_UNIT));
                }
                match action {
                    Action::GiveUnits { player, target_player, unit, location, .. } => {
                        gifts.insert((reach(player), reach(target_player), unit));
                        self.arrivals.insert((location, unit, reach(target_player)));
                    }
                    Action::MoveUnit { player, unit, destination, .. } => {
                        self.arrivals.insert((destination, unit, reach(player)));
                    }
                    _ => {}
                }
            }
        }
        pass_on(&mut self.given, &gifts);
    }

    /// Who has such units on the map at the start.
    pub(crate) fn placed(&self, unit: UnitType) -> PlayerSet {
        of(&self.placed, unit)
    }

    /// Who starts with such units that cannot be hurt.
    pub(crate) fn invincible(&self, unit: UnitType) -> PlayerSet {
        of(&self.invincible, unit)
    }

    /// Who gets such units from the map or its triggers.
    pub(crate) fn given(&self, unit: UnitType) -> PlayerSet {
        of(&self.given, unit)
    }

    /// Who gets such units or can build them.
    pub(crate) fn likely(&self, unit: UnitType) -> PlayerSet {
        of(&self.likely, unit)
    }

    /// Who has or gets units within `reach` pixels of a location, if that stays put. It is remembered by location.
    pub(crate) fn owners_around(&self, cx: &Context, location: LocationId, reach: i32) -> Option<PlayerSet> {
        let look = || {
            let around = cx.fixed_bounds(location)?.grown(reach);
            let standing: PlayerSet =
                self.standing.iter().filter(|&&(_, _, at)| around.contains(at)).map(|&(owner, ..)| owner).collect();
            let arriving = self
                .arrivals
                .iter()
                .filter(|&&(place, ..)| cx.fixed_bounds(place).is_none_or(|bounds| bounds.grown(1).overlaps(around)));
            Some(arriving.fold(standing, |all, &(_, _, owners)| all | owners))
        };
        *self.neighbours.borrow_mut().entry(location).or_insert_with(look)
    }

    /// The areas in which the players' units of a type or class can turn up.
    pub(crate) fn home_areas(&self, cx: &Context, unit: UnitType, owners: PlayerSet) -> Homes {
        self.homes.borrow_mut().entry((unit, owners)).or_insert_with(|| self.find_home_areas(cx, unit, owners)).clone()
    }

    fn find_home_areas(&self, cx: &Context, wanted: UnitType, owners: PlayerSet) -> Homes {
        let is_one = |unit: UnitType| unit.shares_members(wanted);
        // What is trained can come from a building that has flown anywhere.
        let can_be_trained = !wanted.is(UnitTraits::HERO) && self.likely(U::FACTORIES).meets(owners);
        let crosses_gaps = |unit: UnitType| {
            unit.is_transport()
                || unit.is_teleporter()
                || (is_one(unit) && unit.is(UnitTraits::FLYER))
                || (can_be_trained && unit.can_lift_off())
        };
        if UnitType::types().any(|unit| crosses_gaps(unit) && self.likely(unit).meets(owners)) {
            return None;
        }
        let is_source =
            |unit: UnitType| is_one(unit) || (can_be_trained && (unit.is(UnitTraits::FACTORY) || unit.is_worker()));
        let (ground, mut areas) = (cx.terrain().ground(walker(wanted)), BTreeSet::new());
        let potential = owners | cx.players.rescuable();
        for &(.., at) in self.standing.iter().filter(|&&(owner, unit, _)| potential.contains(owner) && is_source(unit))
        {
            areas.extend(ground.area_at(at));
        }
        for &(place, ..) in self
            .arrivals
            .iter()
            .filter(|&&(_, unit, players)| players.meets(potential) && (is_source(unit) || unit.is_class()))
        {
            areas.extend(cx.areas(wanted, cx.fixed_bounds(place)?.grown(128))?);
        }
        Some(areas)
    }
}

/// Adds what each player can build, train, lay or hatch.
fn add_products(owners: &mut Owners, scenario: &Scenario<'_>, players: &Players) {
    let rules = facts::TechTree::new(scenario);
    for player in players.active.iter() {
        let owned = UnitType::types().filter(|unit| owners[usize::from(unit.0)].contains(player));
        for unit in rules.buildable(player, owned) {
            add(owners, unit, PlayerSet::of(player));
        }
    }
    // Larvae are by-products themselves, so they get a second turn for their eggs.
    for maker in UnitType::types().chain([U::ZERG_LARVA]) {
        for &product in maker.by_products() {
            add(owners, product, of(owners, maker));
        }
    }
}
