//! Actions, apart from the details of those on units.

use star_edit_chk::Player;
use star_edit_triggers::Alliance;

use super::Game;
use super::seam::Command;
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Flip, Loc, Step, flag};

/// What came of an action.
pub(super) enum Flow {
    Done,
    /// Done, and not worth a line in the timeline.
    Silent,
    /// It ran, but not to its purpose.
    Failed(&'static str),
    /// It was done here, but the game may refuse it.
    Doubtful(&'static str),
    /// It began, and holds its trigger.
    Began,
    /// The trigger stays at this action until the next cycle.
    Blocked,
}

const UNSEEN: Flow = Flow::Failed("nobody sees or hears it: the trigger runs for a player who is not human");
const SINGLE_PLAYER: Flow = Flow::Failed("it works only for the human of a single-player game");

impl Flip {
    pub(super) fn applied_to(self, state: bool) -> bool {
        self == Flip::On || (self != Flip::Off && !state)
    }
}

impl Game<'_> {
    #[inline]
    pub(super) fn act(&mut self, copy: usize, player: Player, step: &Step) -> Flow {
        let is_human = self.roster.humans().contains(player);
        let is_alone = is_human && !self.multiplayer;
        let skipping = self.copies[copy].is(flag::SKIPPING);
        let this = Some((self.copies[copy].trigger as usize, usize::from(step.slot)));
        match step.effect {
            Effect::End(outcome) => return self.end(copy, player, outcome),
            Effect::Preserve => {
                self.copies[copy].flags |= flag::PRESERVED;
                return Flow::Silent;
            }
            Effect::Wait(_) | Effect::Transmission(_) | Effect::CenterView | Effect::Show | Effect::Portrait(_)
                if skipping =>
            {
                self.copies[copy].begun &= !(1 << self.copies[copy].position);
                return Flow::Silent;
            }
            Effect::Wait(ms) => {
                return match self.wait(copy, player, ms) {
                    Flow::Began => Flow::Blocked,
                    flow => flow,
                };
            }
            Effect::Transmission(_) | Effect::CenterView | Effect::Show | Effect::Portrait(_) | Effect::Objectives
                if !is_human =>
            {
                return UNSEEN;
            }
            Effect::Transmission(ms) => {
                let flow = self.wait(copy, player, ms);
                if is_alone && matches!(flow, Flow::Began) {
                    self.clock.start_portrait(player, ms);
                }
                return flow;
            }
            Effect::CenterView if self.clock.paused => return Flow::Failed("the camera does not move in a pause"),
            Effect::CenterView if is_alone => return self.wait(copy, player, 0),
            Effect::Portrait(ms) if is_alone => self.clock.start_portrait(player, ms),
            Effect::CenterView | Effect::Portrait(_) | Effect::Show | Effect::Cosmetic => {}
            Effect::Pause(_) if !is_alone => return SINGLE_PLAYER,
            Effect::Pause(paused) => {
                self.clock.paused = paused;
                self.set_flag(copy, flag::PAUSED_GAME, paused);
            }
            Effect::PauseCountdown(paused) => self.clock.countdown_paused = paused,
            Effect::Unskippable(on) => self.set_flag(copy, flag::UNSKIPPABLE, on),
            Effect::Objectives if player == self.first_human => self.objectives = this,
            Effect::Objectives => {}
            Effect::Leaderboard => self.leaderboard = this,
            Effect::NextScenario if self.multiplayer => return Flow::Failed("multiplayer games ignore it"),
            Effect::NextScenario => self.next_scenario = this,
            Effect::Switch(switch, Flip::Random) => {
                self.random = self.random.wrapping_mul(22_695_477).wrapping_add(1);
                self.switches[usize::from(switch)] = self.random >> 23 & 1 != 0;
            }
            Effect::Switch(switch, flip) => {
                self.switches[usize::from(switch)] = flip.applied_to(self.switches[usize::from(switch)]);
            }
            Effect::Countdown(change) => self.clock.set_countdown(change.applied_to(self.clock.countdown)),
            Effect::Counter(rows, group, change) => {
                let members = self.roster.group(group, player) & PlayerSet::SLOTS;
                if members.is_empty() {
                    return Flow::Failed("it names none of Players 1 to 8");
                }
                members.iter().for_each(|member| self.counters.change(rows, member, change));
            }
            Effect::Alliance(group, stance) => self.roster.set_stance(player, self.roster.group(group, player), stance),
            Effect::Ai(script, location) => return self.run_ai(player, script, location),
            Effect::Create { group, unit, count, location, properties } => {
                let owners = self.roster.group(group, player);
                let count = self.before_creating(copy, owners, unit, count);
                return self.create(owners, unit, count, location, properties);
            }
            Effect::Remove(target) => return self.remove(target, player),
            Effect::Move(target, to) => return self.teleport(target, player, to),
            Effect::Order(target, to, order) => return self.order(target, player, to, order),
            Effect::MoveLocation(target, moved) => self.move_location(target, player, moved),
            Effect::Give(target, to) => return self.give(target, player, to.unwrap_or(player)),
            Effect::Invincible(target, flip) => return self.set_invincibility(target, player, flip),
            Effect::Doodad(target, flip) => return self.set_doodad(target, player, flip),
            Effect::Modify(target, stat, amount) => return self.modify(target, player, stat, amount),
            Effect::Void(why) => return Flow::Failed(why),
            Effect::Memory => {
                self.met_memory = true;
                return Flow::Failed("it is an EUD write, which is not simulated");
            }
        }
        Flow::Done
    }

    fn set_flag(&mut self, copy: usize, flag: u8, on: bool) {
        let flags = &mut self.copies[copy].flags;
        *flags = if on { *flags | flag } else { *flags & !flag };
    }

    /// A player has one wait slot. While it is taken, even a wait that has run out cannot be left.
    fn wait(&mut self, copy: usize, player: Player, ms: u32) -> Flow {
        if self.clock.wait_end(player).is_some() {
            return Flow::Blocked;
        }
        let instance = &mut self.copies[copy];
        let bit = 1 << instance.position;
        instance.begun ^= bit;
        if instance.begun & bit == 0 {
            return Flow::Silent;
        }
        self.clock.start_wait(player, ms);
        Flow::Began
    }

    fn run_ai(&mut self, player: Player, script: Ai, location: Option<Loc>) -> Flow {
        let is_computer = self.roster.computers().contains(player);
        match (script, location) {
            (Ai::Harmless, _) => {}
            (Ai::Vision(other, is_on), _) => self.roster.set_vision(player, other, is_on),
            (Ai::EnterBunker | Ai::EnterTransport, Some(location)) => {
                self.board(player, location, script == Ai::EnterBunker);
            }
            (Ai::ExitTransport, Some(location)) => self.disembark(player, location),
            (Ai::EnterBunker | Ai::EnterTransport | Ai::ExitTransport, None) => {}
            (Ai::Rescuable, _) if !self.roster.humans().contains(player) => {
                if !self.roster.rescuable().contains(player) {
                    self.roster.make_rescuable(player);
                    self.world.give_all(player, player);
                }
            }
            _ if !is_computer => return Flow::Failed("this script runs only for a computer"),
            (Ai::Enemy | Ai::Ally, Some(location)) => {
                let region = self.world.locations[location];
                self.charge(self.world.units.scan_cost());
                let owners = self.units().filter(|unit| unit.is_in(&region)).map(|unit| unit.owner).collect();
                let stance = if script == Ai::Ally { Alliance::ALLIED_VICTORY } else { Alliance::ENEMY };
                self.roster.set_stance(player, owners, stance);
            }
            (Ai::Enemy | Ai::Ally | Ai::Rescuable, _) => {}
            (Ai::Other(script), _) => {
                self.ai_players |= PlayerSet::of(player);
                self.command(|_| Command::Script { player, script, location });
            }
        }
        Flow::Done
    }
}
