//! Mining, spending and building.

use star_edit_chk::{Player, Point, Recipe, Rect, TILE, UnitTraits, UnitType};
use star_edit_triggers::Modifier;

use crate::events::{Place, Refusal};
use crate::game::Game;
use crate::game::counters::{Change, Rows};
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::world::Site;
use crate::world::unit::{Slot, Unit};

/// The most supply that a player uses of one race, in halves.
const MAX_HALF_SUPPLY: u32 = 400;
/// How many tiles from its builder a building may be put.
const PLOT_REACH: i32 = 20;

impl Game<'_> {
    fn take_player(&self, player: Player) -> Result<(), Refusal> {
        (self.roster.active() & PlayerSet::SLOTS).contains(player).then_some(()).ok_or(Refusal::NotInGame)
    }

    pub(super) fn gather(&mut self, player: Player, ore: u32, gas: u32, force: bool) -> Result<(), Refusal> {
        self.take_player(player)?;
        let mut left = ore;
        for slot in if force { Vec::new() } else { self.consult(|abilities| abilities.mine(player, ore, gas))? } {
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
        self.take_player(player)?;
        if !force && self.world.rulebook.purchasable(player, self.world.types_of(player)).is_empty() {
            return Err(Refusal::NothingToBuy);
        }
        if !force && (self.counters.get(Rows::ORE, player) < ore || self.counters.get(Rows::GAS, player) < gas) {
            return Err(Refusal::TooPoor);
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
        self.take_player(player)?;
        let before = (self.world.clone(), self.counters.clone());
        let built = (0..count).try_for_each(|_| {
            let slot = if force { self.force_build(player, kind, place) } else { self.make(player, kind, place) }?;
            if finished {
                self.score_completion(player, kind);
            } else {
                self.world.update(slot, |unit| unit.completed = false);
            }
            Ok(())
        });
        if built.is_err() {
            let meter = self.world.meter.clone();
            (self.world, self.counters) = before;
            self.world.meter = meter;
        }
        built
    }

    fn force_build(&mut self, player: Player, kind: UnitType, place: Option<Place>) -> Result<Slot, Refusal> {
        let (map, start) =
            (self.world.terrain.bounds(), self.simulator.scenario.start_locations().find(|start| start.0 == player));
        let at = place.map(|place| self.center_of(place)).or(start.map(|start| start.1));
        self.world
            .add(Unit::new(kind, player, at.filter(|&at| map.contains(at)).unwrap_or(map.center())))
            .ok_or(Refusal::UnitLimit)
    }

    /// Makes one unit, and first whatever it needs that the player lacks.
    fn make(&mut self, player: Player, kind: UnitType, place: Option<Place>) -> Result<Slot, Refusal> {
        let recipe = self.recipe_for(player, kind).ok_or(Refusal::NeverBuilt)?;
        if !self.consult(|abilities| abilities.assets(player).buildable.contains(kind)) {
            return Err(if !self.world.rulebook.allows(player, recipe) {
                Refusal::Forbidden
            } else if self.buildable(player).contains(&kind) {
                if self.roster.humans().contains(player) { Refusal::CannotPay } else { Refusal::ComputerWithoutAi }
            } else {
                Refusal::MissingPrerequisite
            });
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
        let maker = makers[0].1;
        makers[..recipe.consumes].iter().for_each(|&(slot, _)| self.world.remove(slot, &mut |_| {}));
        let unit = Unit::new(kind, player, maker.position);
        if kind.is(UnitTraits::BUILDING) {
            let at = self.plot(kind, &maker, place)?;
            return self.world.add(Unit { position: at, ..unit }).ok_or(Refusal::UnitLimit);
        }
        let half_supply = |unit: &Unit| unit.kind.facts().map_or(0, |facts| u32::from(facts.half_supply_used));
        let race = |unit: &Unit| unit.kind.facts().map(|facts| facts.race);
        let used: u32 =
            self.units().filter(|other| other.owner == player && race(other) == race(&unit)).map(half_supply).sum();
        if recipe.consumes == 0 && used + half_supply(&unit) > MAX_HALF_SUPPLY {
            return Err(Refusal::SupplyLimit);
        }
        let beside = Site::new(&self.world, kind, maker.position, None).take(&self.world).unwrap_or(maker.position);
        let unit = self.world.standing(unit, beside);
        let position = place.map_or(Ok(beside), |to| self.consult(|abilities| abilities.destination(&unit, to)))?;
        self.world.add(Unit { position, ..unit }).ok_or(Refusal::UnitLimit)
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
        let stats = self.world.rulebook.settings.stats(recipe.product);
        let (ore, gas) = (u32::from(stats.minerals), u32::from(stats.gas));
        let lack = |rows, price: u32| price.saturating_sub(self.counters.get(rows, player));
        let (more_ore, more_gas) = (lack(Rows::ORE, ore), lack(Rows::GAS, gas));
        if more_ore > 0 || more_gas > 0 {
            self.gather(player, more_ore, more_gas, false).or(Err(Refusal::CannotPay))?;
        }
        self.pay(player, ore, gas);
        Ok(())
    }

    /// Where a building goes. A refinery takes the place of its geyser.
    fn plot(&mut self, kind: UnitType, maker: &Unit, place: Option<Place>) -> Result<Point, Refusal> {
        let center = place.map_or(maker.position, |place| self.center_of(place));
        let region =
            if let Some(Place::Location(location)) = place { Some(self.world.locations[location]) } else { None };
        let wanted = |game: &Game<'_>, at: Point| {
            region.is_none_or(|region| game.world.standing(Unit::new(kind, maker.owner, at), at).is_in(&region))
        };
        if !maker.kind.is_worker() {
            let dock = Point::new(maker.position.x + 96, maker.position.y + 16);
            let at = if kind.is(UnitTraits::ADDON) { dock } else { maker.position };
            return wanted(self, at).then_some(at).ok_or(Refusal::MakerElsewhere);
        }
        if kind.is_refinery() {
            let geyser = self.consult(|abilities| {
                let geysers = abilities.deposits(maker.owner, |unit| unit.kind == UnitType::VESPENE_GEYSER);
                let geysers =
                    geysers.map(|(slot, unit)| (slot, unit.position)).filter(|&(_, at)| wanted(abilities.game, at));
                geysers.min_by_key(|&(_, at)| at.distance(center))
            });
            let (slot, at) = geyser.ok_or(Refusal::NoGeyser)?;
            self.world.remove(slot, &mut |_| {});
            return Ok(at);
        }
        let found = self.consult(|abilities| {
            let (game, around) =
                (abilities.game, Rect::new(center.x, center.y, center.x, center.y).grown((PLOT_REACH + 4) * TILE));
            let is_fixed = |unit: &&Unit| unit.takes_room() && !unit.kind.is_mobile() && unit.bounds.overlaps(around);
            let obstacles: Vec<Rect> = game.units().filter(is_fixed).map(|unit| unit.bounds).collect();
            let rings = (0..=PLOT_REACH).flat_map(|ring| {
                let square = (-ring..=ring).flat_map(move |y| (-ring..=ring).map(move |x| (x, y)));
                square.filter(move |(x, y): &(i32, i32)| x.abs().max(y.abs()) == ring)
            });
            let offset =
                |(x, y): (i32, i32)| Point::new(center.x.saturating_add(x * TILE), center.y.saturating_add(y * TILE));
            let spots = rings.map(offset).filter(|&at| game.world.terrain.bounds().contains(at));
            spots.map(|at| kind.snap_to_grid(at)).find(|&at| {
                abilities.spend(work::BUILDING_SPOT);
                wanted(game, at)
                    && game.world.terrain.supports(kind, at).is_ok()
                    && !obstacles.iter().any(|obstacle| obstacle.overlaps(kind.footprint_at(at)))
                    && abilities.destination(maker, Place::Point(at)).is_ok()
            })
        });
        found.ok_or(Refusal::NoBuildingSite)
    }
}
