//! What the simulator can tell without a script: how the game opens, and what can never happen.

use star_edit_playtest::{Options, Simulator, Start};
use star_edit_triggers::Action;

use super::Logic;
use crate::context::Context;

const OPENING_CYCLES: usize = 3;
pub(crate) const FIRST_CYCLE_FRAME: u32 = 2;
/// A reason takes a search through the triggers, so only this many are asked for.
const MOST_REASONS: usize = 20;

#[derive(Default)]
pub(crate) struct Simulated {
    /// The triggers that start in the first cycles, with every human present and idle, in the order that they do.
    pub(crate) starts: Vec<Start>,
    /// Some of the triggers that cannot fire whatever the players do, Victories first, and why.
    pub(crate) dead: Vec<(usize, String)>,
    /// No Victory of a human can fire.
    pub(crate) is_hopeless: bool,
}

impl Simulated {
    pub(crate) fn new(cx: &Context, logic: &Logic) -> Self {
        let simulator = Simulator::with_terrain(cx.scenario, cx.terrain());
        let Ok(mut game) = simulator.start(&Options::default().with_humans(cx.players.humans.iter())) else {
            return Self::default();
        };
        for _ in 0..OPENING_CYCLES {
            game.next_cycle();
        }
        let opening = Self { starts: game.starts(), ..Self::default() };
        let Some(possible) = simulator.possibilities() else { return opening };

        let (victories, others): (Vec<_>, Vec<_>) = logic
            .running()
            .filter(|trigger| !trigger.is_label())
            .partition(|trigger| trigger.has(Action::Victory) && cx.is_for_humans(trigger));
        let dead =
            victories.iter().chain(&others).filter(|trigger| !possible.may_run(trigger.index)).take(MOST_REASONS);
        Self {
            dead: dead.filter_map(|trigger| Some((trigger.index, possible.why_never(trigger.index)?))).collect(),
            is_hopeless: !victories.iter().any(|victory| possible.may_run(victory.index)),
            ..opening
        }
    }
}

pub(crate) trait Opening {
    fn is_in_first_cycle(&self) -> bool;
}

impl Opening for Start {
    fn is_in_first_cycle(&self) -> bool {
        self.frame <= FIRST_CYCLE_FRAME
    }
}
