//! Where walking and fighting join a game.
//!
//! Without a [`Simulation`], units change only by triggers and by a script's events. With one, the game and the
//! simulation take turns: the simulation plays the frames up to a trigger cycle, and then hears what the cycle ordered.

#![allow(dead_code, reason = "nothing joins a game yet")]

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use star_edit_chk::{Player, Point};
use star_edit_triggers::{AiScript, Order};

use super::Game;
use crate::program::Loc;
use crate::world::World;
use crate::world::unit::Slot;

/// What a trigger has told units to do. A slot may be used again by the end of the cycle, so each unit comes with its
/// [`serial`](crate::Unit::serial) number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// The Order action.
    Order { units: Vec<(Slot, u32)>, order: Order, to: Point },
    /// The scripts Enter Closest Bunker and Enter Transport.
    Board { units: Vec<(Slot, u32)>, carrier: Slot },
    /// Any other AI script that only a computer can run, such as a town or a suicide mission.
    Script { player: Player, script: AiScript, location: Option<Loc> },
}

/// A model of what units do between trigger cycles. It changes the game through [`Game::world_mut`] and [`Game::kill`].
pub(crate) trait Simulation: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Plays the last `frames` frames, up to the one that the game has come to. Frames of a pause are left out.
    fn advance(&mut self, game: &mut Game<'_>, frames: u32);

    /// Takes in a trigger cycle: its commands in their order, and whatever it did to the units of the game.
    fn after_cycle(&mut self, game: &mut Game<'_>, commands: Vec<Command>);

    /// A copy, for a copy of the game.
    fn boxed_clone(&self) -> Box<dyn Simulation>;
}

impl Clone for Box<dyn Simulation> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// A simulation that has joined a game.
#[derive(Clone, Debug)]
pub(super) struct Joined {
    simulation: Box<dyn Simulation>,
    /// The last frame that it has been given.
    frame: u32,
    commands: Vec<Command>,
}

impl<'s> Game<'s> {
    /// Has a simulation move the units from now on.
    pub(crate) fn join(&mut self, simulation: Box<dyn Simulation>) {
        self.joined = Some(Joined { simulation, frame: self.frame(), commands: Vec::new() });
    }

    /// The units and locations, for a simulation to change.
    pub(crate) fn world_mut(&mut self) -> &mut World<'s> {
        &mut self.world
    }

    /// Passes a command on, if there is a simulation to hear it.
    pub(super) fn command(&mut self, command: impl FnOnce(&World<'_>) -> Command) {
        if let Some(joined) = &mut self.joined {
            joined.commands.push(command(&self.world));
        }
    }

    /// Brings the simulation up to the present frame. Only a cycle starts or ends a pause, so the frames since the last
    /// call were either all paused or not at all.
    pub(super) fn catch_up(&mut self) {
        let Some(mut joined) = self.joined.take() else { return };
        let frames = self.frame() - joined.frame;
        if frames > 0 && !self.clock.paused {
            joined.simulation.advance(self, frames);
        }
        joined.frame = self.frame();
        self.joined = Some(joined);
    }

    pub(super) fn report_cycle(&mut self) {
        let Some(mut joined) = self.joined.take() else { return };
        let commands = std::mem::take(&mut joined.commands);
        joined.simulation.after_cycle(self, commands);
        self.joined = Some(joined);
    }
}
