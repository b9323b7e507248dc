//! What an automatic player can see and do.

use star_edit_battle::{Battle, Order, Tactics, UnitId};
use star_edit_chk::{Player, Point, Recipe, UnitType, Upgrade};
use star_edit_triggers::Modifier;

use super::{Casualty, Combat, Origin, StartedScript};
use crate::game::counters::{Change, Rows};
use crate::{Event, Game, PlayerSet, Refusal, Selection, Unit};

/// The hands of an automatic player, from [`Game::control`]. They keep the triggers' view of the game true. They do not
/// hold the player to the rules of building: what it makes, where and how fast is for it to judge.
#[derive(Debug)]
pub struct Controls<'g, 's> {
    game: &'g mut Game<'s>,
    combat: &'g mut Combat,
}

impl<'g, 's> Controls<'g, 's> {
    pub(crate) fn new(game: &'g mut Game<'s>, combat: &'g mut Combat) -> Controls<'g, 's> {
        Controls { game, combat }
    }

    /// The game as the triggers see it. Ask [`battle`](Self::battle) and [`casualties`](Self::casualties) here, not there.
    pub fn game(&self) -> &Game<'s> {
        self.game
    }

    /// The units as they walk and fight.
    pub fn battle(&self) -> &Battle {
        &self.combat.battle
    }

    /// The units that have died in combat, in their order.
    pub fn casualties(&self) -> &[Casualty] {
        &self.combat.casualties
    }

    /// The AI scripts that computers have started, in their order and each once.
    pub fn scripts(&self) -> &[StartedScript] {
        &self.combat.scripts
    }

    /// A unit of the battle as the triggers see it.
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.game.world().units.get(self.combat.links.slot(id)?)
    }

    /// The trigger that created a unit.
    pub fn origin(&self, id: UnitId) -> Option<Origin> {
        self.combat.links.origin(id)
    }

    /// The units that a selection could mean, whatever its count.
    pub fn select(&self, selection: Selection) -> Vec<UnitId> {
        let candidates = selection.candidates(self.game, None).into_iter();
        candidates.filter_map(|(slot, _)| self.combat.links.id(slot)).collect()
    }

    /// Whether the map lets a player use a recipe.
    pub fn allows(&self, player: Player, recipe: &Recipe) -> bool {
        self.game.world().rulebook.allows(player, recipe)
    }

    /// Gives a unit an order.
    pub fn order(&mut self, id: UnitId, order: Order) {
        self.combat.battle.order(id, order);
    }

    /// The point that lies so many pixels along a unit's way to `goal`, round whatever stands there now.
    pub fn point_ahead(&mut self, id: UnitId, goal: Point, pixels: i32) -> Option<Point> {
        self.combat.battle.point_ahead(id, goal, pixels)
    }

    /// Lets out the passengers of a Bunker or transport.
    pub fn unload(&mut self, carrier: UnitId) {
        self.combat.battle.unload(carrier);
        self.combat.links.report(&self.combat.battle, self.game.world_mut());
    }

    /// Gives a Carrier or Reaver one more Interceptor or Scarab.
    pub fn stock_hangar(&mut self, id: UnitId) {
        self.combat.battle.stock_hangar(id, 1);
    }

    /// Sets what a player's units do unbidden.
    pub fn set_tactics(&mut self, player: Player, tactics: Tactics) {
        self.combat.battle.set_tactics(player, tactics);
    }

    /// Sets a player's level of an upgrade.
    pub fn set_upgrade(&mut self, player: Player, upgrade: Upgrade, level: u8) {
        self.combat.battle.set_upgrade(player, upgrade, level);
    }

    /// From now on triggers create this percentage, up to 1,000, of the armed units that they name for the first
    /// human's enemies. Heroes are not multiplied, and each action still makes at least one unit.
    pub fn scale_waves(&mut self, percent: u32) {
        self.combat.wave_percent = percent.min(1000);
    }

    /// Takes a price from a player's stock, and returns whether the stock held it.
    pub fn pay(&mut self, player: Player, ore: u32, gas: u32) -> bool {
        let (held_ore, held_gas) = self.game.stock(player);
        let can_pay = PlayerSet::SLOTS.contains(player) && held_ore >= ore && held_gas >= gas;
        if can_pay {
            self.game.change_counter(Rows::ORE, player, Change(Modifier::SUBTRACT, ore));
            self.game.change_counter(Rows::GAS, player, Change(Modifier::SUBTRACT, gas));
        }
        can_pay
    }

    /// Moves up to `amount` from a mineral field or a refinery to a player's stock, and returns what arrived. An empty
    /// field vanishes, and an empty refinery yields a quarter.
    pub fn mine(&mut self, player: Player, source: UnitId, amount: u16) -> u32 {
        let Some(slot) = self.combat.links.slot(source).filter(|_| PlayerSet::SLOTS.contains(player)) else { return 0 };
        let Some(&Unit { kind, resources, .. }) = self.game.world().units.get(slot) else { return 0 };
        let (rows, mined) = match resources {
            0 if kind.is_refinery() => (Rows::GAS, amount / 4),
            _ if kind.is_refinery() => (Rows::GAS, amount.min(resources)),
            _ if kind.is_mineral_field() => (Rows::ORE, amount.min(resources)),
            _ => return 0,
        };
        self.game.world_mut().adjust(slot, |unit| unit.resources = resources.saturating_sub(amount));
        if kind.is_mineral_field() && resources <= amount {
            self.consume(source);
        }
        self.game.change_counter(rows, player, Change::add(mined.into()));
        mined.into()
    }

    /// Makes a unit or lays down a building, which does nothing until it is [finished](Self::finish). It returns `None`
    /// if the game is full, or has no such type, player or position.
    pub fn begin(&mut self, kind: UnitType, owner: Player, position: Point) -> Option<UnitId> {
        let world = self.game.world_mut();
        if !kind.is_type() || !PlayerSet::SLOTS.contains(owner) || !world.terrain.bounds().contains(position) {
            return None;
        }
        let slot = world.add(Unit { completed: false, ..Unit::new(kind, owner, position) })?;
        self.combat.follow(self.game);
        self.combat.links.id(slot)
    }

    /// Completes what was begun.
    pub fn finish(&mut self, id: UnitId) {
        let Some(slot) = self.combat.links.slot(id) else { return };
        let Some(&Unit { kind, owner, completed: false, .. }) = self.game.world().units.get(slot) else { return };
        self.game.world_mut().update(slot, |unit| unit.completed = true);
        self.game.score_completion(owner, kind);
        self.combat.follow(self.game);
    }

    /// Takes a unit away without a death, as when a Drone becomes a building.
    pub fn consume(&mut self, id: UnitId) {
        if let Some(slot) = self.combat.links.slot(id) {
            self.game.world_mut().remove(slot, &mut |_| {});
            self.combat.follow(self.game);
        }
    }

    /// Carries out an event at once, as in a game without combat.
    ///
    /// # Errors
    /// Why play could not bring it about.
    pub fn perform(&mut self, event: Event) -> Result<(), Refusal> {
        self.game.perform(event)?;
        self.combat.follow(self.game);
        Ok(())
    }
}
