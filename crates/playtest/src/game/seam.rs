//! Where walking and fighting join a game.
//!
//! Without [`Combat`], units change only by triggers and by a script's events. With it, the two take turns: the battle
//! plays the frames up to a trigger cycle, and then hears what the cycle did and ordered.

use star_edit_battle::Battle;
use star_edit_chk::{Player, Point, UnitType};
use star_edit_triggers::{AiScript, Order};

use super::Game;
use super::counters::{Change, Rows};
use crate::combat::{Casualty, Combat, Controls};
use crate::program::Loc;
use crate::world::World;
use crate::world::unit::Slot;
use crate::{Event, Options, PlayerSet, Refusal};

/// What a trigger has told units to do. A slot may be used again by the end of the cycle, so each unit comes with its
/// [`serial`](crate::Unit::serial) number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// The Order action, or a script's move.
    Order { units: Vec<(Slot, u32)>, order: Order, to: Point },
    /// The scripts Enter Closest Bunker and Enter Transport.
    Board { units: Vec<(Slot, u32)>, carrier: Slot },
    /// Any other AI script that only a computer can run, such as a town or a suicide mission.
    Script { player: Player, script: AiScript, location: Option<Loc> },
}

impl<'s> Game<'s> {
    /// The same game, in which units walk and fight if the options say so.
    pub(crate) fn with_combat_if_asked(mut self, options: &Options) -> Game<'s> {
        if options.combat {
            self.combat = Some(Box::new(Combat::new(&self, options.seed.unwrap_or(0))));
            self.control(|_| ());
        }
        self
    }

    /// Carries out an event now, as a script would. With combat, moves take their time.
    ///
    /// # Errors
    /// Why play could not bring it about.
    pub fn perform(&mut self, event: Event) -> Result<(), Refusal> {
        self.apply(event, false).map(drop)
    }

    /// A script's move: at once, or with combat on foot. A building lifts off and lands at once either way.
    pub(super) fn send(&mut self, slot: Slot, spot: Point) {
        if self.combat.is_some()
            && self.world.units.get(slot).is_some_and(|unit| unit.kind.is_mobile() && !unit.is_carried())
        {
            self.command(|world| Command::Order {
                units: world.units.with_serials(&[slot]),
                order: Order::MOVE,
                to: spot,
            });
        } else {
            self.walk(slot, spot);
        }
    }

    /// The units as they walk and fight; `None` in a game without [`combat`](crate::Options::combat).
    pub fn battle(&self) -> Option<&Battle> {
        self.combat.as_ref().map(|combat| &combat.battle)
    }

    /// The units that have died in combat, in their order.
    pub fn casualties(&self) -> &[Casualty] {
        self.combat.as_ref().map_or(&[], |combat| &combat.casualties)
    }

    /// Lets an automatic player give orders and build. In a game without combat, `play` is not called.
    pub fn control<T>(&mut self, play: impl FnOnce(&mut Controls<'_, 's>) -> T) -> Option<T> {
        let mut combat = self.combat.take()?;
        combat.follow(self);
        let result = play(&mut Controls::new(self, &mut combat));
        self.combat = Some(combat);
        Some(result)
    }

    /// A player's minerals and gas.
    pub fn stock(&self, player: Player) -> (u32, u32) {
        if player.index() >= self.decisions.len() {
            return (0, 0);
        }
        (self.counters.get(Rows::ORE, player), self.counters.get(Rows::GAS, player))
    }

    pub(crate) fn change_counter(&mut self, rows: Rows, player: Player, change: Change) {
        self.counters.change(rows, player, change);
    }

    /// The units and locations, for the battle to change.
    pub(crate) fn world_mut(&mut self) -> &mut World<'s> {
        &mut self.world
    }

    /// Passes a command on, if there is a battle to hear it.
    pub(super) fn command(&mut self, command: impl FnOnce(&World<'_>) -> Command) {
        if let Some(combat) = &mut self.combat {
            combat.commands.push(command(&self.world));
        }
    }

    /// Notes that a trigger is about to create units, and returns how many it should make in place of `count`.
    pub(super) fn before_creating(&mut self, copy: usize, owners: PlayerSet, kind: UnitType, count: u8) -> u8 {
        let is_hostile = owners.iter().all(|owner| self.roster.is_hostile(owner, self.first_human));
        let trigger = self.copies[copy].trigger as usize;
        match &mut self.combat {
            Some(combat) => combat.before_creating(trigger, self.world.last_serial(), kind, count, is_hostile),
            None => count,
        }
    }

    /// Brings the battle up to the present frame. Only a cycle starts or ends a pause, so the frames since the last call
    /// were either all paused or not at all.
    pub(super) fn catch_up(&mut self) {
        if let Some(mut combat) = self.combat.take() {
            combat.play_to(self);
            self.combat = Some(combat);
        }
    }
}
