//! How the game opens when nobody does anything.

use star_edit_playtest::{Options, PlayerSet, Simulator, Start};

const OPENING_CYCLES: usize = 3;
pub(crate) const FIRST_CYCLE_FRAME: u32 = 2;

pub(crate) fn play_opening(simulator: &Simulator<'_>, humans: PlayerSet) -> Vec<Start> {
    let Ok(mut game) = simulator.start(&Options::default().with_humans(humans.iter())) else { return Vec::new() };
    for _ in 0..OPENING_CYCLES {
        game.next_cycle();
    }
    game.starts()
}

pub(crate) trait Opening {
    fn is_in_first_cycle(&self) -> bool;
}

impl Opening for Start {
    fn is_in_first_cycle(&self) -> bool {
        self.frame <= FIRST_CYCLE_FRAME
    }
}
