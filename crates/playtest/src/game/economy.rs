//! Mining, spending and building.

use star_edit_chk::{Player, Point, Recipe, Rect, TILE, UnitTraits, UnitType};
use star_edit_triggers::Modifier;

use super::Game;
use super::counters::{Change, Rows};
use crate::events::{Abilities, Place, Refusal, supply_provider};
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::world::Site;
use crate::world::unit::{Slot, Unit};

/// How many tiles from its builder a building may be put.
const SITE_REACH: i32 = 20;

impl Game<'_> {
    fn require_in_game(&self, player: Player) -> Result<(), Refusal> {
        if (self.roster.active() & PlayerSet::SLOTS).contains(player) { Ok(()) } else { Err(Refusal::NotInGame) }
    }

    pub(super) fn gather(&mut self, player: Player, ore: u32, gas: u32, force: bool) -> Result<(), Refusal> {
        self.require_in_game(player)?;
        let fields = if force { Vec::new() } else { Abilities::new(self).mine(player, ore, gas)? };
        let mut left = ore;
        for slot in fields {
            let held = self.world.units.get(slot).map_or(0, |field| u32::from(field.resources));
            if held <= left {
                self.world.remove(slot, &mut |_| {});
            } else {
                self.world.adjust(slot, |field| field.resources -= left as u16);
            }
            left = left.saturating_sub(held);
        }
        self.counters.change(Rows::ORE, player, Change::add(ore));
        self.counters.change(Rows::GAS, player, Change::add(gas));
        Ok(())
    }

    pub(super) fn spend(&mut self, player: Player, ore: u32, gas: u32, force: bool) -> Result<(), Refusal> {
        self.require_in_game(player)?;
        if !force {
            let abilities = Abilities::new(self);
            for (resource, amount) in [(Rows::ORE, ore), (Rows::GAS, gas)] {
                let least = abilities.least_expense(player, resource, amount)?;
                if self.counters.get(resource, player) < amount {
                    return Err(Refusal::TooPoor);
                }
                if least != amount {
                    return Err(Refusal::NoSuchPrice);
                }
            }
        }
        self.pay(player, ore, gas);
        Ok(())
    }

    fn pay(&mut self, player: Player, ore: u32, gas: u32) {
        self.counters.change(Rows::ORE, player, Change(Modifier::SUBTRACT, ore));
        self.counters.change(Rows::GAS, player, Change(Modifier::SUBTRACT, gas));
    }

    pub(super) fn build(
        &mut self,
        player: Player,
        kind: UnitType,
        count: usize,
        place: Option<Place>,
        finished: bool,
        force: bool,
    ) -> Result<(), Refusal> {
        self.require_in_game(player)?;
        let world_before = self.world.clone();
        let counters_before = self.counters.clone();
        for _ in 0..count {
            let built = if force { self.force_build(player, kind, place) } else { self.make(player, kind, place) };
            match built {
                Ok(_) if finished => self.score_completion(player, kind),
                Ok(slot) => self.world.update(slot, |unit| unit.completed = false),
                Err(refusal) => {
                    // The units are taken back, but the work has been done.
                    let meter = self.world.meter.clone();
                    self.world = world_before;
                    self.world.meter = meter;
                    self.counters = counters_before;
                    return Err(refusal);
                }
            }
        }
        Ok(())
    }

    fn force_build(&mut self, player: Player, kind: UnitType, place: Option<Place>) -> Result<Slot, Refusal> {
        let map = self.world.terrain.bounds();
        let start = self.simulator.scenario.start_locations().find(|&(owner, _)| owner == player);
        let wanted = place.map(|place| self.center_of(place)).or(start.map(|(_, position)| position));
        let position = wanted.filter(|&at| map.contains(at)).unwrap_or(map.center());
        self.world.add(Unit::new(kind, player, position)).ok_or(Refusal::UnitLimit)
    }

    /// Makes one unit, and first whatever it needs that the player lacks.
    fn make(&mut self, player: Player, kind: UnitType, place: Option<Place>) -> Result<Slot, Refusal> {
        let recipe = self.recipe_for(player, kind).ok_or(Refusal::NeverBuilt)?;
        let abilities = Abilities::new(self);
        let assets = abilities.assets(player);
        if !assets.buildable.contains(kind) {
            return Err(abilities.why_not_buildable(player, recipe));
        }
        let supply = assets.supply(kind);
        if recipe.consumes == 0 && !supply.has_room_for(kind) {
            if supply.is_at_limit_with(kind) {
                return Err(Refusal::SupplyLimit);
            }
            self.make_finished(player, supply_provider(kind).ok_or(Refusal::NoSupply)?)?;
            return self.make(player, kind, place);
        }
        for &need in recipe.needs.iter().chain([&recipe.maker]) {
            if !self.world.types_of(player).with_earlier_forms().contains(need) {
                self.make_finished(player, need)?;
            }
        }
        self.buy(player, recipe)?;
        while self.makers(player, recipe).len() < recipe.consumes.max(1) {
            self.make_finished(player, recipe.maker)?;
        }
        let makers = self.makers(player, recipe);
        for &(slot, _) in &makers[..recipe.consumes] {
            self.world.remove(slot, &mut |_| {});
        }
        let (_, maker) = makers[0];
        let position = if kind.is(UnitTraits::BUILDING) {
            self.building_site(kind, &maker, place)?
        } else {
            self.rally_point(kind, &maker, place)?
        };
        self.world.add(Unit::new(kind, player, position)).ok_or(Refusal::UnitLimit)
    }

    /// The usual recipe, except that a player who can make no new tank packs up a sieged one.
    fn recipe_for(&self, player: Player, kind: UnitType) -> Option<&'static Recipe> {
        let owned = self.world.types_of(player);
        let is_at_hand = |recipe: &&Recipe| recipe.product == kind && owned.contains(recipe.maker);
        match Recipe::all().iter().filter(is_at_hand).find(|recipe| recipe.is_mode_change()) {
            Some(change) if !self.world.rulebook.purchasable(player, owned).contains(kind) => Some(change),
            _ => kind.recipe(),
        }
    }

    fn make_finished(&mut self, player: Player, kind: UnitType) -> Result<(), Refusal> {
        self.make(player, kind, None)?;
        self.score_completion(player, kind);
        Ok(())
    }

    /// A later form trains what the earlier one does, but only the very type turns into something else.
    fn makers(&self, player: Player, recipe: &Recipe) -> Vec<(Slot, Unit)> {
        let serves = |kind: UnitType| {
            kind == recipe.maker || (recipe.consumes == 0 && kind.earlier_forms().contains(&recipe.maker))
        };
        let usable = |unit: &Unit| unit.owner == player && unit.completed && !unit.hallucination && serves(unit.kind);
        self.world.units.iter().filter(|(_, unit)| usable(unit)).map(|(slot, unit)| (slot, *unit)).collect()
    }

    /// Pays for a unit, and mines what is missing.
    fn buy(&mut self, player: Player, recipe: &Recipe) -> Result<(), Refusal> {
        if recipe.is_mode_change() {
            return Ok(());
        }
        let price = self.world.rulebook.settings.stats(recipe.product);
        let missing_ore = u32::from(price.minerals).saturating_sub(self.counters.get(Rows::ORE, player));
        let missing_gas = u32::from(price.gas).saturating_sub(self.counters.get(Rows::GAS, player));
        if missing_ore > 0 || missing_gas > 0 {
            self.gather(player, missing_ore, missing_gas, false).or(Err(Refusal::CannotPay))?;
        }
        self.pay(player, price.minerals.into(), price.gas.into());
        Ok(())
    }

    /// Where a new unit ends up: beside its maker, or at the place that it walks to from there.
    fn rally_point(&self, kind: UnitType, maker: &Unit, place: Option<Place>) -> Result<Point, Refusal> {
        let beside = Site::new(&self.world, kind, maker.position, None).take(&self.world).unwrap_or(maker.position);
        let Some(place) = place else { return Ok(beside) };
        let unit = self.world.standing(Unit::new(kind, maker.owner, beside), beside);
        let abilities = Abilities::new(self);
        if let Place::Location(location) = place {
            abilities.space_in(location, unit.owner).admit(&unit)?;
        }
        abilities.destination(&unit, place)
    }

    /// Where a building goes. A refinery takes the place of its geyser.
    fn building_site(&mut self, kind: UnitType, maker: &Unit, place: Option<Place>) -> Result<Point, Refusal> {
        let center = place.map_or(maker.position, |place| self.center_of(place));
        let is_wanted = |at: Point| match place {
            Some(Place::Location(location)) => {
                self.world.standing(Unit::new(kind, maker.owner, at), at).is_in(&self.world.locations[location])
            }
            _ => true,
        };
        if !maker.kind.is_worker() {
            let site = kind.add_on_position(maker.position).unwrap_or(maker.position);
            return if is_wanted(site) { Ok(site) } else { Err(Refusal::MakerElsewhere) };
        }
        let abilities = Abilities::new(self);
        if kind.is_refinery() {
            let is_geyser = |unit: &Unit| unit.kind == UnitType::VESPENE_GEYSER && is_wanted(unit.position);
            let geysers = abilities.deposits(maker.owner, is_geyser).map(|(slot, unit)| (slot, unit.position));
            let (slot, site) = geysers.min_by_key(|&(_, at)| at.distance(center)).ok_or(Refusal::NoGeyser)?;
            self.world.remove(slot, &mut |_| {});
            return Ok(site);
        }
        let will_do = |site: Point| is_wanted(site) && abilities.destination(maker, Place::Point(site)).is_ok();
        let mut site = self.free_site_near(center, kind, will_do);
        if site.is_none() && matches!(place, Some(Place::Location(_))) {
            // The middle of a large location, such as Anywhere, may be far from all ground that the builder can reach.
            site = self.free_site_near(maker.position, kind, will_do);
        }
        site.ok_or(Refusal::NoBuildingSite)
    }

    fn free_site_near(&self, center: Point, kind: UnitType, will_do: impl Fn(Point) -> bool) -> Option<Point> {
        let side = 2 * (SITE_REACH + 4) * TILE;
        let surroundings = Rect::centered(center, side, side);
        let is_fixed = |unit: &&Unit| unit.takes_room() && !unit.kind.is_mobile() && unit.bounds.overlaps(surroundings);
        let obstacles: Vec<Rect> = self.units().filter(is_fixed).map(|unit| unit.bounds).collect();
        let is_free = |site: Point| {
            self.charge(work::BUILDING_SPOT);
            self.world.terrain.supports(kind, site).is_ok()
                && !obstacles.iter().any(|obstacle| obstacle.overlaps(kind.footprint_at(site)))
        };
        let on_map = tiles_around(center).filter(|&at| self.world.terrain.bounds().contains(at));
        on_map.map(|at| kind.snap_to_grid(at)).find(|&site| is_free(site) && will_do(site))
    }
}

/// Points a tile apart, in ever larger squares around a centre.
fn tiles_around(center: Point) -> impl Iterator<Item = Point> {
    let offsets = (0..=SITE_REACH).flat_map(|ring| {
        let square = (-ring..=ring).flat_map(move |y| (-ring..=ring).map(move |x| (x, y)));
        square.filter(move |(x, y): &(i32, i32)| x.abs().max(y.abs()) == ring)
    });
    offsets.map(move |(x, y)| center.offset(x * TILE, y * TILE))
}
