//! A human's base: mining, and what the money goes on.

mod mining;
mod plots;
pub(crate) mod tastes;
pub(crate) mod workshop;

use star_edit_battle::{Order, Tactics, UnitId};
use star_edit_chk::{Player, Point, Tech, UnitType, Upgrade};
use star_edit_playtest::Controls;
use star_edit_terrain::Walker;

use self::mining::{GAS_WORKERS, MINING_REACH, Mining, minerals_left, worked};
use self::tastes::{TASTES, Tastes, soldiers_wanted};
use self::workshop::{Funds, Progress, Study, Turn, Workshop, race_index};
use crate::MINUTE;
use crate::objectives::Orders;
use crate::skill::Habits;
use crate::view::{Piece, View, nearest};

/// The most supply of one race, in halves.
const MOST_SUPPLY: i32 = 400;
/// So many soldiers come before any saving or research.
const FIRST_SOLDIERS: usize = 6;
const FIRST_WORKERS: usize = 8;
/// The most buildings of one type that train soldiers.
const MOST_MAKERS: usize = 7;
/// A player looks for a second base when its own have fewer minerals left than this.
const RUNNING_DRY: u32 = 3000;

/// What the army asks of the base.
#[derive(Clone, Debug, Default)]
pub(crate) struct Needs {
    /// Where defences should stand, once there is reason for them.
    pub(crate) front: Option<Point>,
    pub(crate) is_under_attack: bool,
    /// Whether the defences are less than twice as strong as the latest attacks, which tend to grow.
    pub(crate) is_outgunned: bool,
    pub(crate) transports: usize,
    /// Workers who are on an errand.
    pub(crate) away: Vec<UnitId>,
    /// Units that must survive.
    pub(crate) wards: Vec<UnitId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Economy {
    player: Player,
    habits: Habits,
    workshop: Workshop,
    mining: Mining,
    /// What the player has earned and not got round to spending, in hundredths.
    unspent: Funds,
    /// All that it has mined.
    earned: Funds,
    /// The last frame on which minerals came in.
    last_income: u32,
    /// The last frame on which it had income and room for more soldiers, or something in the making.
    last_growth: Option<u32>,
}

impl Economy {
    pub(crate) fn new(player: Player, habits: Habits, controls: &Controls<'_, '_>) -> Economy {
        let workshop = Workshop::new(player, controls);
        Economy {
            player,
            habits,
            workshop,
            mining: Mining::default(),
            unspent: Funds::default(),
            earned: Funds::default(),
            last_income: 0,
            last_growth: None,
        }
    }

    /// Whether waiting would make the army larger.
    pub(crate) fn is_growing(&self, frame: u32) -> bool {
        self.last_growth.is_some_and(|last| frame < last + 720)
    }

    /// Finishes what is due. It comes before a look at the units, which it changes.
    pub(crate) fn collect(&mut self, controls: &mut Controls<'_, '_>) {
        self.workshop.collect(controls);
        let mut tactics = Tactics::default();
        tactics.focus_percent = self.habits.focus;
        tactics.ambush = true;
        tactics.siege = self.habits.is_versed && self.workshop.knows(Tech::SIEGE_MODE);
        let has_medics = || {
            controls.battle().units().any(|unit| unit.owner() == self.player && unit.kind() == UnitType::TERRAN_MEDIC)
        };
        tactics.stim = self.habits.is_versed && self.workshop.knows(Tech::STIM_PACKS) && has_medics();
        controls.set_tactics(self.player, tactics);
    }

    pub(crate) fn manage(&mut self, controls: &mut Controls<'_, '_>, view: &View, orders: &Orders, needs: &Needs) {
        let (ore, gas) = controls.game().stock(self.player);
        let wants_gas = i64::from(gas) - self.unspent.gas / 100 < 400 || gas < orders.savings.1;
        let income = self.mining.work(controls, view, self.player, &self.workshop, &needs.away, wants_gas);
        let soldiers = view.own.iter().filter(|piece| piece.is_soldier && piece.strength > 0).count();
        let is_safe = !needs.is_under_attack && !needs.is_outgunned && soldiers >= FIRST_SOLDIERS;
        self.earned.ore += income.ore;
        self.earned.gas += income.gas;
        // While it saves for an objective, it puts by half of its income if it is safe, and in any case what the clock demands.
        let frame = controls.battle().frame().max(1);
        let kept = |goal: u32, held: u32, earned: i64, in_the_ground: i64| {
            let to_come = orders.time_left.map(|frames| earned * i64::from(frames) / i64::from(frame));
            let to_come = to_come.map(|to_come| to_come.min(in_the_ground));
            let demanded = to_come.map_or(0, |to_come| i64::from(goal.saturating_sub(held)) * 150 / to_come.max(1));
            // A young base earns much less than it will, and has to grow first.
            let is_grown = soldiers >= FIRST_SOLDIERS && frame > 4 * MINUTE;
            let for_goal = if is_grown { demanded.min(90) } else { 0 }.max(if goal > 0 && is_safe { 50 } else { 0 });
            for_goal.max(i64::from(100 - self.habits.spends))
        };
        let saved = |hundredths: i64| (hundredths / 100) as u32;
        let ore_left = if orders.savings.0 > 0 { minerals_left(controls, view) } else { 0 };
        self.unspent.ore +=
            income.ore * kept(orders.savings.0, saved(self.unspent.ore), self.earned.ore, ore_left.into());
        // A geyser never runs quite dry.
        self.unspent.gas += income.gas * kept(orders.savings.1, saved(self.unspent.gas), self.earned.gas, i64::MAX);
        if income.ore > 0 {
            self.last_income = frame;
        }
        // Once the mines are dry, anybody gets round to what is in the bank.
        if frame > self.last_income + MINUTE / 2 && orders.savings == (0, 0) {
            self.unspent = Funds::default();
        }
        self.unspent.ore = self.unspent.ore.min(i64::from(ore) * 100 + income.ore * 100);
        self.unspent.gas = self.unspent.gas.min(i64::from(gas) * 100 + income.gas * 100);
        let funds =
            Funds { ore: i64::from(ore) - self.unspent.ore / 100, gas: i64::from(gas) - self.unspent.gas / 100 };

        let halls = view.own.iter().filter(|piece| piece.is_building && piece.kind.is_town_hall());
        let builders = view.own.iter().filter(|piece| piece.kind.is_worker());
        let buildings = view.own.iter().filter(|piece| piece.is_building);
        let Some(seat) = halls.chain(builders).chain(buildings).next() else { return };
        let Some(race) = race_index(seat.kind) else { return };
        let (supply, given) = self.supply(view);
        let mut turn = Turn { controls, view, funds, spent: Funds::default(), supply, home: seat.position };
        self.repair(&mut turn, needs);
        self.restock(&mut turn);
        self.spend(&mut turn, &TASTES[race], given[race], orders, needs);
        let spent = turn.spent;
        let can_raise_army = TASTES[race]
            .army
            .iter()
            .any(|&(kind, _)| kind.recipe().is_some_and(|recipe| controls.allows(self.player, recipe)));
        controls.pay(self.player, spent.ore as u32, spent.gas as u32);
        let is_earning =
            income.ore > 0 && supply[race] + MOST_SUPPLY - given[race].min(MOST_SUPPLY) > 8 && can_raise_army;
        // The first load of minerals takes a moment to arrive.
        let is_starting = self.last_growth.is_none() && can_raise_army && seat.kind.is_town_hall();
        if is_earning || is_starting || self.workshop.recipes_in_hand().any(|recipe| !recipe.product.is_worker()) {
            self.last_growth = Some(controls.battle().frame());
        }
    }

    /// The free and the whole supply of each race, in halves.
    fn supply(&self, view: &View) -> ([i32; 3], [i32; 3]) {
        let mut used = self.workshop.supply_in_hand();
        let mut given = [0; 3];
        for piece in view.own.iter().filter(|piece| piece.is_finished) {
            if let (Some(race), Some(facts)) = (race_index(piece.kind), piece.kind.facts()) {
                used[race] += i32::from(facts.half_supply_used);
                given[race] += i32::from(facts.half_supply_given);
            }
        }
        ([0, 1, 2].map(|race| given[race].min(MOST_SUPPLY) - used[race]), given)
    }

    /// Goes through the wishes from the most pressing. One that cannot be afforded keeps its price from those after it.
    fn spend(&mut self, turn: &mut Turn<'_, '_, '_>, tastes: &Tastes, given: i32, orders: &Orders, needs: &Needs) {
        let view = turn.view;
        let soldiers = view.own.iter().filter(|piece| piece.is_soldier && piece.strength > 0).count();
        let staple = tastes.army[0].0;
        let staple_maker = staple.recipe().map_or(tastes.hall, |recipe| recipe.maker);
        let makers = self.workshop.count(view, staple_maker);

        let race = race_index(tastes.supply).unwrap_or(0);
        let coming = self.workshop.pending(tastes.supply) as i32 * 16;
        if given + coming < MOST_SUPPLY && turn.supply[race] + coming < 4 + 4 * makers as i32 {
            self.workshop.wish(turn, tastes.supply, None);
        }
        // An army that is small or outgunned comes before more workers, once there are enough to pay for it.
        let has_income = self.workshop.count(view, tastes.worker) >= FIRST_WORKERS;
        if needs.is_under_attack || ((needs.is_outgunned || soldiers < FIRST_SOLDIERS) && has_income) {
            self.train(turn);
        }
        // So does the first defensive building, where attacks are expected.
        if has_income && soldiers >= 3 && needs.front.is_some() && self.workshop.count(view, tastes.tower) == 0 {
            self.workshop.wish(turn, tastes.tower, needs.front);
        }
        self.keep_mining(turn, tastes, soldiers, orders, needs);
        for &(kind, count, place) in &orders.builds {
            if self.workshop.count(view, kind) < count as usize {
                self.workshop.wish(turn, kind, place);
            }
        }
        if !self.workshop.can_make(turn, staple) {
            self.workshop.wish(turn, staple, None);
        }
        let is_near = |goal: u32, held: u32| goal > 0 && held * 10 >= goal * 8;
        let (ore, gas) = turn.controls.game().stock(self.player);
        if is_near(orders.savings.0, ore) && !needs.is_under_attack {
            return;
        }
        if is_near(orders.savings.1, gas) {
            turn.funds.gas = 0;
        }
        self.answer_threats(turn, tastes, soldiers, needs);
        if soldiers < FIRST_SOLDIERS || needs.is_outgunned {
            self.train(turn);
        }
        if self.habits.is_versed {
            self.advance(turn, tastes, soldiers);
        }
        self.train(turn);
        let is_rich = turn.funds.ore >= self.workshop.price(staple_maker).ore + 100;
        if is_rich && makers < MOST_MAKERS && self.workshop.pending(staple_maker) < 2 && turn.supply[race] > 0 {
            self.workshop.wish(turn, staple_maker, None);
        }
    }

    fn keep_mining(
        &mut self,
        turn: &mut Turn<'_, '_, '_>,
        tastes: &Tastes,
        soldiers: usize,
        orders: &Orders,
        needs: &Needs,
    ) {
        let view = turn.view;
        let sources = worked(view, &view.resources);
        let fields: Vec<&Piece> =
            sources.iter().map(|&(source, _)| source).filter(|source| source.kind.is_mineral_field()).collect();
        let refineries = self.workshop.count(view, tastes.refinery);
        let workers = self.workshop.count(view, tastes.worker);
        let wanted = (fields.len() * self.habits.workers).div_ceil(10).min(40) + refineries * GAS_WORKERS;
        // A Hatchery's larvae are shared between workers and soldiers.
        let starves_army = tastes.hall == UnitType::ZERG_HATCHERY
            && workers > 9 + soldiers
            && self.workshop.can_make(turn, tastes.army[0].0);
        if workers < wanted && !starves_army {
            self.workshop.wish(turn, tastes.worker, None);
        }
        let goal_needs_gas =
            orders.savings.1 > 0 || orders.builds.iter().any(|&(kind, ..)| self.workshop.price(kind).gas > 0);
        let has_use_for_gas = goal_needs_gas || (soldiers >= FIRST_SOLDIERS && workers >= 8 && !needs.is_outgunned);
        if let Some((geyser, _)) = sources.iter().find(|(source, _)| source.kind == UnitType::VESPENE_GEYSER)
            && has_use_for_gas
            && refineries == 0
        {
            self.workshop.wish(turn, tastes.refinery, Some(geyser.position));
        }
        let is_dry = fields.is_empty() || (self.habits.is_versed && minerals_left(turn.controls, view) < RUNNING_DRY);
        if is_dry
            && workers > 0
            && self.workshop.pending(tastes.hall) == 0
            && let Some(site) = next_base(turn, &fields)
        {
            // A new mine is worth breaking into any savings for.
            let in_stock = i64::from(turn.controls.game().stock(self.player).0) - turn.spent.ore;
            turn.funds.ore = turn.funds.ore.max(in_stock.min(self.workshop.price(tastes.hall).ore));
            self.workshop.wish(turn, tastes.hall, Some(site));
        }
    }

    fn answer_threats(&mut self, turn: &mut Turn<'_, '_, '_>, tastes: &Tastes, soldiers: usize, needs: &Needs) {
        let view = turn.view;
        let mut keep = |turn: &mut Turn<'_, '_, '_>, kind: UnitType, count: usize, near: Option<Point>| {
            if self.workshop.count(view, kind) < count {
                self.workshop.wish(turn, kind, near)
            } else {
                Progress::Impossible
            }
        };
        let lurks =
            |enemy: &Piece| enemy.kind == UnitType::ZERG_LURKER || (enemy.is_hidden && !enemy.kind.can_burrow());
        if view.enemies.iter().any(|enemy| enemy.strength > 0 && enemy.is_soldier && lurks(enemy)) {
            keep(turn, tastes.detector_tower, 1, needs.front);
            if soldiers >= 12 {
                keep(turn, tastes.detector, 1, None);
            }
        }
        if view.enemies.iter().any(|enemy| enemy.strength > 0 && enemy.is_flying) && soldiers >= 2 {
            keep(turn, tastes.anti_air, 4, None);
        }
        if needs.front.is_some() {
            let crews = if tastes.tower == UnitType::TERRAN_BUNKER { soldiers / 4 } else { soldiers };
            keep(turn, tastes.tower, self.habits.towers.min(crews), needs.front);
        }
        if needs.transports > 0 {
            keep(turn, tastes.transport, needs.transports, None);
            if tastes.transport == UnitType::ZERG_OVERLORD {
                self.workshop.study(turn, Study::Upgrade(Upgrade::VENTRAL_SACS));
            }
        }
    }

    /// Takes one step towards better units or upgrades.
    fn advance(&mut self, turn: &mut Turn<'_, '_, '_>, tastes: &Tastes, soldiers: usize) {
        let has_gas = turn.view.finished(tastes.refinery).next().is_some() || turn.funds.gas >= 200;
        if !has_gas {
            return;
        }
        let takes_money = |progress| matches!(progress, Progress::Begun | Progress::Saving);
        for &(kind, army) in tastes.advances {
            if soldiers >= army
                && !self.workshop.can_make(turn, kind)
                && takes_money(self.workshop.wish(turn, kind, None))
            {
                return;
            }
        }
        for (index, &(study, kind)) in tastes.studies.iter().enumerate() {
            let is_due = soldiers >= 12 + 4 * index && turn.view.finished(kind).next().is_some();
            if is_due && turn.funds.gas >= 100 && takes_money(self.workshop.study(turn, study)) {
                return;
            }
        }
    }

    fn train(&mut self, turn: &mut Turn<'_, '_, '_>) {
        while turn.funds.ore >= 25
            && soldiers_wanted(&self.workshop, turn).into_iter().any(|kind| self.workshop.try_make(turn, kind))
        {
        }
    }

    /// Keeps Carriers and Reavers supplied, one piece at a look.
    fn restock(&self, turn: &mut Turn<'_, '_, '_>) {
        for piece in turn.view.own.iter().filter(|piece| piece.is_soldier && !piece.has_target) {
            let Some(hangar) = piece.kind.hangar() else { continue };
            let price = self.workshop.price(hangar.cargo).ore;
            let has_room = turn.controls.battle().unit(piece.id).is_some_and(|unit| unit.hangar().0 < unit.hangar().1);
            if has_room && turn.funds.ore >= price {
                turn.controls.stock_hangar(piece.id);
                turn.funds.ore -= price;
                turn.spent.ore += price;
            }
        }
    }

    /// Sends SCVs to what matters or burns. Each costs about a mineral a second.
    fn repair(&self, turn: &mut Turn<'_, '_, '_>, needs: &Needs) {
        let view = turn.view;
        let is_repairing = |piece: &&Piece| matches!(piece.order, Order::Repair(_));
        let at_work = view.own.iter().filter(is_repairing).count();
        let cost = (at_work as i64).min(turn.funds.ore.max(0));
        turn.funds.ore -= cost;
        turn.spent.ore += cost;
        let is_urgent = |piece: &&Piece| {
            let matters = piece.kind == UnitType::TERRAN_BUNKER || needs.wards.contains(&piece.id);
            piece.is_finished && piece.kind.can_burn() && piece.health < if matters { 90 } else { 50 }
        };
        let patient =
            view.own.iter().filter(is_urgent).min_by_key(|piece| (!needs.wards.contains(&piece.id), piece.health));
        let Some(patient) = patient.filter(|_| at_work < self.habits.repairers) else { return };
        let is_free =
            |piece: &&Piece| piece.is_idle() && !self.workshop.is_busy(piece.id) && !needs.away.contains(&piece.id);
        if let Some(worker) = nearest(view.finished(UnitType::TERRAN_SCV).filter(is_free), patient.position) {
            turn.controls.order(worker.id, Order::Repair(patient.id));
        }
    }
}

/// The nearest base on the same ground that still has minerals, and that nobody holds or guards.
fn next_base(turn: &Turn<'_, '_, '_>, worked: &[&Piece]) -> Option<Point> {
    let terrain = turn.controls.game().terrain_at_start();
    let is_free = |hall: &Point| {
        let is_fresh = |field: &Piece| field.kind.is_mineral_field() && worked.iter().all(|known| known.id != field.id);
        turn.view.resources.iter().any(|field| field.distance(*hall) <= MINING_REACH && is_fresh(field))
            && turn.view.enemies.iter().all(|enemy| enemy.distance(*hall) > 2 * MINING_REACH)
            && terrain.ground(Walker::default()).connected(*hall, turn.home)
    };
    terrain.bases().iter().map(|base| base.hall).filter(is_free).min_by_key(|hall| hall.distance(turn.home))
}
