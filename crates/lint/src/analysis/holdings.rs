//! Who can come to own which units, and where they appear.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{LocationId, Player, Point, Race, Scenario, UnitStates, UnitTraits, UnitType, UnitType as U};
use star_edit_playtest::{PlayerSet, facts};
use star_edit_terrain::Area;
use star_edit_triggers::Action;

use super::units::{grown, overlap};
use super::{Effects, Players, Trigger};
use crate::context::{Context, walker};

/// For each unit type, a set of players.
type Owners = [PlayerSet; UnitType::COUNT];

/// The areas in which some units can turn up; `None` means that it could be any.
type Homes = Option<BTreeSet<Area>>;

const NOBODY: Owners = [PlayerSet::EMPTY; UnitType::COUNT];

/// What a unit brings forth outside the tree of buildings and training.
const BY_PRODUCTS: [(UnitType, UnitType); 16] = [
    (U::TERRAN_VULTURE, U::VULTURE_SPIDER_MINE),
    (U::JIM_RAYNOR_VULTURE, U::VULTURE_SPIDER_MINE),
    (U::TERRAN_NUCLEAR_SILO, U::NUCLEAR_MISSILE),
    (U::TERRAN_COMSAT_STATION, U::SCANNER_SWEEP),
    (U::PROTOSS_CARRIER, U::PROTOSS_INTERCEPTOR),
    (U::GANTRITHOR_CARRIER, U::PROTOSS_INTERCEPTOR),
    (U::PROTOSS_REAVER, U::PROTOSS_SCARAB),
    (U::WARBRINGER_REAVER, U::PROTOSS_SCARAB),
    (U::ZERG_QUEEN, U::ZERG_BROODLING),
    (U::MATRIARCH_QUEEN, U::ZERG_BROODLING),
    (U::ZERG_QUEEN, U::INFESTED_COMMAND_CENTER),
    (U::MATRIARCH_QUEEN, U::INFESTED_COMMAND_CENTER),
    (U::ZERG_DRONE, U::ZERG_LARVA),
    (U::ZERG_DRONE, U::ZERG_EGG),
    (U::ZERG_HYDRALISK, U::LURKER_EGG),
    (U::ZERG_MUTALISK, U::MUTALISK_GUARDIAN_COCOON),
];

pub(crate) struct Holdings {
    placed: Owners,
    invincible: Owners,
    mortal: Owners,
    given: Owners,
    likely: Owners,
    possible: Owners,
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
        let counted =
            UnitType::types().zip(owners).filter(|&(unit, set)| !set.is_empty() && facts::counts_as(unit, wanted));
        counted.fold(PlayerSet::EMPTY, |all, (_, &set)| all | set)
    })
}

/// Hands every type on along `gifts`, which are of givers, recipients and the type or class given.
fn pass_on(owners: &mut Owners, gifts: &BTreeSet<(PlayerSet, PlayerSet, UnitType)>) {
    for (unit, set) in UnitType::types().zip(owners).filter(|(_, set)| !set.is_empty()) {
        let relevant: Vec<_> = gifts.iter().filter(|&&(_, _, given)| overlap(unit, given)).collect();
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
        let (mut placed, mut invincible, mut mortal, mut standing) = (NOBODY, NOBODY, NOBODY, Vec::new());
        let units = scenario.units().iter().filter(|unit| unit.kind() != U::START_LOCATION);
        let units = units.map(|unit| (unit.owner(), unit.kind(), unit.position(), unit.properties.active_states()));
        let sprites = scenario
            .sprites()
            .iter()
            .filter_map(|sprite| Some((Player(sprite.owner), sprite.unit()?, sprite.position(), UnitStates::empty())));
        for (owner, unit, position, states) in
            units.chain(sprites).filter(|&(owner, unit, ..)| owner.index() < 12 && unit.is_type())
        {
            add(&mut placed, unit, PlayerSet::of(owner));
            let is_invincible = states.contains(UnitStates::INVINCIBLE) || unit.is(UnitTraits::INVINCIBLE);
            add(if is_invincible { &mut invincible } else { &mut mortal }, unit, PlayerSet::of(owner));
            standing.push((owner, unit, position));
        }

        let mut given = placed;
        let choosers = (players.humans | players.computers).filter(|player| scenario.race(player) == Race::USER_SELECT);
        for unit in [
            U::TERRAN_SCV,
            U::TERRAN_COMMAND_CENTER,
            U::ZERG_DRONE,
            U::ZERG_HATCHERY,
            U::PROTOSS_PROBE,
            U::PROTOSS_NEXUS,
        ] {
            add(&mut given, unit, choosers);
        }
        standing.extend(
            scenario
                .start_locations()
                .filter(|&(player, _)| choosers.contains(player))
                .map(|(player, start)| (player, U::TERRAN_SCV, start)),
        );
        let (mut gifts, mut arrivals) =
            (BTreeSet::from([(players.rescuable(), players.humans, U::ANY_UNIT)]), BTreeSet::new());
        let mut attached = Vec::new();
        for (trigger, &action) in
            triggers.flat_map(|trigger| trigger.actions.iter().map(move |action| (trigger, action)))
        {
            let reach = |group| players.reach(group, trigger.runners);
            let arrival = match (action, action.creation()) {
                (_, Some(made)) if made.unit.is(UnitTraits::CREATABLE) => {
                    add(&mut given, made.unit, reach(made.player));
                    add(&mut mortal, made.unit, reach(made.player));
                    (made.location, made.unit, reach(made.player))
                }
                (Action::GiveUnits { player, target_player, unit, location, .. }, _) => {
                    // Passengers and add-ons change hands along with what holds them.
                    if facts::is_transport(unit) || overlap(unit, U::BUILDINGS) {
                        attached.push((reach(player), reach(target_player), U::ANY_UNIT));
                    }
                    gifts.insert((reach(player), reach(target_player), unit));
                    (location, unit, reach(target_player))
                }
                (Action::MoveUnit { player, unit, destination, .. }, _) => (destination, unit, reach(player)),
                (Action::RunAiScript { ai_script } | Action::RunAiScriptAtLocation { ai_script, .. }, _)
                    if &ai_script.0 == b"Rscu" =>
                {
                    gifts.insert((trigger.runners, players.humans, U::ANY_UNIT));
                    continue;
                }
                _ => continue,
            };
            arrivals.insert(arrival);
        }
        pass_on(&mut given, &gifts);
        pass_on(&mut mortal, &gifts);

        let mut likely = given;
        add_products(&mut likely, scenario, players);
        UnitType::types().zip(likely).zip(given).for_each(|((unit, all), given)| add(&mut mortal, unit, all - given));
        // What players leave behind goes to Player 12, and Mind Control takes anything that moves.
        let mut possible = likely;
        gifts.extend(attached);
        gifts.insert((players.active, PlayerSet::of(Player::PLAYER_12), U::ANY_UNIT));
        for _ in 0..3 {
            gifts.insert((players.everyone, of(&possible, U::PROTOSS_DARK_ARCHON), U::MEN));
            pass_on(&mut possible, &gifts);
            add_products(&mut possible, scenario, players);
        }
        pass_on(&mut possible, &gifts);
        Self {
            placed,
            invincible,
            mortal,
            given,
            likely,
            possible,
            standing,
            arrivals,
            homes: RefCell::default(),
            neighbours: RefCell::default(),
        }
    }

    /// Who has such units on the map at the start.
    pub(crate) fn placed(&self, unit: UnitType) -> PlayerSet {
        of(&self.placed, unit)
    }

    /// Who starts with such units that cannot be hurt.
    pub(crate) fn invincible(&self, unit: UnitType) -> PlayerSet {
        of(&self.invincible, unit)
    }

    /// Who may have such units that can be hurt.
    pub(crate) fn mortal(&self, unit: UnitType) -> PlayerSet {
        of(&self.mortal, unit)
    }

    /// Who gets such units from the map or its triggers.
    pub(crate) fn given(&self, unit: UnitType) -> PlayerSet {
        of(&self.given, unit)
    }

    /// Who gets such units or can build them.
    pub(crate) fn likely(&self, unit: UnitType) -> PlayerSet {
        of(&self.likely, unit)
    }

    /// Who can have such units by any means at all.
    pub(crate) fn possible(&self, unit: UnitType) -> PlayerSet {
        of(&self.possible, unit)
    }

    /// Who has or gets units within `reach` pixels of a location, if that stays put. It is remembered by location.
    pub(crate) fn owners_around(&self, cx: &Context, location: LocationId, reach: i32) -> Option<PlayerSet> {
        let look = || {
            let around = grown(cx.fixed_bounds(location)?, reach);
            let standing: PlayerSet =
                self.standing.iter().filter(|&&(_, _, at)| around.contains(at)).map(|&(owner, ..)| owner).collect();
            let arriving = self
                .arrivals
                .iter()
                .filter(|&&(place, ..)| cx.fixed_bounds(place).is_none_or(|bounds| grown(bounds, 1).overlaps(around)));
            Some(arriving.fold(standing, |all, &(_, _, owners)| all | owners))
        };
        *self.neighbours.borrow_mut().entry(location).or_insert_with(look)
    }

    /// The areas in which the players' units of a type or class can turn up.
    pub(crate) fn home_areas(&self, cx: &Context, unit: UnitType, owners: PlayerSet) -> Homes {
        self.homes.borrow_mut().entry((unit, owners)).or_insert_with(|| self.find_home_areas(cx, unit, owners)).clone()
    }

    fn find_home_areas(&self, cx: &Context, wanted: UnitType, owners: PlayerSet) -> Homes {
        let is_one = |unit: UnitType| overlap(unit, wanted);
        // What is trained can come from a building that has flown anywhere.
        let can_be_trained = !wanted.is(UnitTraits::HERO) && self.likely(U::FACTORIES).meets(owners);
        let crosses_gaps = |unit: UnitType| {
            facts::is_transport(unit)
                || facts::is_teleporter(unit)
                || (is_one(unit) && unit.is(UnitTraits::FLYER))
                || (can_be_trained && facts::can_lift_off(unit))
        };
        if UnitType::types().any(|unit| crosses_gaps(unit) && self.likely(unit).meets(owners)) {
            return None;
        }
        let is_source = |unit: UnitType| {
            is_one(unit) || (can_be_trained && (unit.is(UnitTraits::FACTORY) || facts::is_worker(unit)))
        };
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
            areas.extend(cx.areas(wanted, grown(cx.fixed_bounds(place)?, 128))?);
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
    for (maker, product) in BY_PRODUCTS {
        add(owners, product, of(owners, maker));
    }
}
