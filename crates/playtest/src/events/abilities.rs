//! What each player has to work with at one moment. The rules that ask this are in the neighbouring files.

use std::cell::{OnceCell, RefCell};

use star_edit_chk::{Player, Race, Recipe, UnitSet, UnitTraits, UnitType};
use star_edit_terrain::Area;

use super::Refusal;
use super::routes::RouteCache;
use super::weapons::Fighter;
use crate::game::Game;
use crate::game::counters::Rows;
use crate::meter::work;
use crate::world::unit::Unit;

/// The most supply that a player uses of one race, in halves.
const MAX_HALF_SUPPLY: u32 = 400;
const RACES: [Race; 3] = [Race::ZERG, Race::TERRAN, Race::PROTOSS];

/// One race's supply, in halves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Supply {
    used: u32,
    given: u32,
}

impl Supply {
    pub(crate) fn has_room_for(self, kind: UnitType) -> bool {
        half_supply_of(kind) == 0 || self.used + half_supply_of(kind) <= self.given.min(MAX_HALF_SUPPLY)
    }

    pub(crate) fn is_at_limit_with(self, kind: UnitType) -> bool {
        self.used + half_supply_of(kind) > MAX_HALF_SUPPLY
    }
}

fn half_supply_of(kind: UnitType) -> u32 {
    kind.facts().map_or(0, |facts| facts.half_supply_used.into())
}

fn race_index(kind: UnitType) -> Option<usize> {
    let race = kind.facts()?.race;
    RACES.iter().position(|&known| known == race)
}

/// What a player builds when it needs more supply for a unit of this type.
pub(crate) fn supply_provider(kind: UnitType) -> Option<UnitType> {
    let providers = [UnitType::ZERG_OVERLORD, UnitType::TERRAN_SUPPLY_DEPOT, UnitType::PROTOSS_PYLON];
    race_index(kind).map(|race| providers[race])
}

/// Where some ground units stand: the areas of the terrain, and the rooms that doors divide them into.
#[derive(Clone, Debug, Default)]
pub(crate) struct Foothold {
    pub(super) areas: Vec<Area>,
    pub(super) rooms: Vec<Area>,
}

impl Foothold {
    pub(super) fn add(&mut self, area: Option<Area>, room: Option<Area>) {
        for (known, new) in [(&mut self.areas, area), (&mut self.rooms, room)] {
            if let Some(new) = new
                && !known.contains(&new)
            {
                known.push(new);
            }
        }
    }

    pub(crate) fn include(&mut self, other: &Foothold) {
        other.areas.iter().for_each(|&area| self.add(Some(area), None));
        other.rooms.iter().for_each(|&room| self.add(None, Some(room)));
    }
}

/// What one player has, and can get.
#[derive(Debug, Default)]
pub(crate) struct Assets {
    pub(crate) owned: UnitSet,
    /// The types of which it has two or more, as merging takes.
    owned_twice: UnitSet,
    /// What it can build and pay for.
    pub(crate) buildable: UnitSet,
    /// Both together, with the earlier forms that they serve as.
    pub(crate) obtainable: UnitSet,
    /// Whether it has a transport, or can build one.
    pub(crate) has_transport: bool,
    /// Whether it can mine, now or with what it can pay for.
    pub(crate) mines: bool,
    /// Where its ground units and buildings stand.
    pub(crate) foothold: Foothold,
    pub(super) flies: bool,
    pub(super) fighters: Vec<Fighter>,
    supply: [Supply; 3],
}

impl Assets {
    /// The supply of the race that a type belongs to.
    pub(crate) fn supply(&self, kind: UnitType) -> Supply {
        race_index(kind).map(|race| self.supply[race]).unwrap_or_default()
    }
}

/// What play could bring about in a game. It remembers its answers, so it lives only while the game stands still.
pub(crate) struct Abilities<'g> {
    pub(crate) game: &'g Game<'g>,
    assets: [OnceCell<Assets>; 12],
    pub(super) routes: RefCell<RouteCache>,
    /// For each of the map's doors, whether it is closed.
    pub(super) closed_doors: OnceCell<Vec<bool>>,
    /// What the game's meter read when this view was made.
    work_before: u64,
}

impl<'g> Abilities<'g> {
    pub(crate) fn new(game: &'g Game<'g>) -> Abilities<'g> {
        let work_before = game.work();
        game.charge(work::ABILITIES);
        Abilities {
            game,
            assets: Default::default(),
            routes: RefCell::default(),
            closed_doors: OnceCell::new(),
            work_before,
        }
    }

    /// The work done since this view was made.
    pub(crate) fn work(&self) -> u64 {
        self.game.work() - self.work_before
    }

    pub(crate) fn assets(&self, player: Player) -> &Assets {
        self.assets[player.index()].get_or_init(|| self.survey(player))
    }

    /// The player's units that can act: those that are finished, and real.
    pub(super) fn usable_units(&self, player: Player) -> impl Iterator<Item = &'g Unit> + use<'g> {
        self.game.charge(self.game.world().units.scan_cost());
        self.game.units().filter(move |unit| unit.owner == player && unit.completed && !unit.hallucination)
    }

    fn survey(&self, player: Player) -> Assets {
        let mut assets = Assets::default();
        let units: Vec<&Unit> = self.usable_units(player).collect();
        for unit in &units {
            if assets.owned.contains(unit.kind) {
                assets.owned_twice.insert(unit.kind);
            }
            assets.owned.insert(unit.kind);
            if let (Some(race), Some(facts)) = (race_index(unit.kind), unit.kind.facts()) {
                assets.supply[race].used += u32::from(facts.half_supply_used);
                assets.supply[race].given += u32::from(facts.half_supply_given);
            }
        }
        self.survey_production(player, &mut assets);
        let rulebook = self.game.world().rulebook;
        assets.has_transport = assets.obtainable.iter().any(|kind| match kind {
            UnitType::ZERG_OVERLORD => rulebook.overlords_carry(player, assets.obtainable),
            _ => kind.is_transport(),
        });
        assets.flies = assets.obtainable.iter().any(|kind| kind.is(UnitTraits::FLYER) && kind.is_mobile());
        for unit in units {
            self.game.charge(work::CANDIDATE);
            let mut area = None;
            let mut room = None;
            if !unit.flying && unit.kind.counts_as(UnitType::ANY_UNIT) {
                area = self.open_ground().area_at(unit.position);
                room = self.room_at(unit.position);
            }
            assets.foothold.add(area, room);
            self.enlist(unit, area, room, &mut assets);
        }
        assets
    }

    fn survey_production(&self, player: Player, assets: &mut Assets) {
        let game = self.game;
        if game.roster().humans().contains(player) || game.ai_players().contains(player) {
            assets.buildable = self.affordable(player, assets);
            let within_reach = assets.owned.union(assets.buildable);
            assets.mines = within_reach.iter().any(UnitType::is_worker)
                && within_reach.iter().any(UnitType::is_town_hall)
                && game.units().any(|unit| unit.kind.is_mineral_field());
            if assets.mines {
                assets.buildable = self.affordable(player, assets);
            }
        }
        assets.obtainable = assets.owned.union(assets.buildable).with_earlier_forms();
    }

    /// Why a recipe's product is not among what the player can build.
    pub(crate) fn why_not_buildable(&self, player: Player, recipe: &Recipe) -> Refusal {
        let rulebook = self.game.world().rulebook;
        let assets = self.assets(player);
        let kind = recipe.product;
        let can_add_supply = supply_provider(kind).is_some_and(|provider| assets.buildable.contains(provider));
        if !rulebook.allows(player, recipe) {
            Refusal::Forbidden
        } else if !rulebook.buildable(player, assets.owned).contains(kind) {
            Refusal::MissingPrerequisite
        } else if !self.game.roster().humans().contains(player) {
            Refusal::ComputerWithoutAi
        } else if !assets.owned.buildable(|recipe| self.can_pay(player, recipe, assets)).contains(kind) {
            Refusal::CannotPay
        } else if !assets.supply(kind).has_room_for(kind) && !can_add_supply {
            Refusal::NoSupply
        } else {
            Refusal::MissingPrerequisite
        }
    }

    /// Whether the map allows a recipe, and the player has its price or can mine it.
    fn can_pay(&self, player: Player, recipe: &Recipe, assets: &Assets) -> bool {
        let rulebook = self.game.world().rulebook;
        let price = rulebook.settings.stats(recipe.product);
        let has = |resource, amount: u16| self.game.counters().get(resource, player) >= u32::from(amount);
        let has_the_price = || has(Rows::ORE, price.minerals) && has(Rows::GAS, price.gas);
        rulebook.allows(player, recipe) && (assets.mines || recipe.is_mode_change() || has_the_price())
    }

    /// What the map allows, and the player has the money, the supply and the power for.
    fn affordable(&self, player: Player, assets: &Assets) -> UnitSet {
        self.game.charge(work::TECH_TREE);
        let can_pay = |recipe: &Recipe| self.can_pay(player, recipe, assets);
        let paid_for = assets.owned.buildable(can_pay);
        if paid_for.is_empty() {
            return paid_for;
        }
        // A depot is no help if its builder would need the supply first.
        let can_add = |provider: UnitType| {
            let has_builder = |maker| assets.owned.contains(maker) || assets.supply(maker).has_room_for(maker);
            paid_for.contains(provider) && provider.recipe().is_some_and(|recipe| has_builder(recipe.maker))
        };
        let has_pylon = assets.owned.union(paid_for).contains(UnitType::PROTOSS_PYLON);
        assets.owned.buildable(|recipe| {
            let has_supply = recipe.consumes > 0
                || assets.supply(recipe.product).has_room_for(recipe.product)
                || supply_provider(recipe.product).is_some_and(can_add);
            let has_makers = recipe.consumes < 2 || assets.owned_twice.union(paid_for).contains(recipe.maker);
            can_pay(recipe) && has_supply && has_makers && (has_pylon || !recipe.maker.needs_power())
        })
    }
}
