//! The first cycles of a game in which nobody does anything.

use star_edit_chk::Scenario;
use star_edit_playtest::{Options, PlayerSet, Simulator, Start};
use star_edit_terrain::Terrain;

const CYCLES: usize = 3;
const FIRST_CYCLE_FRAME: u32 = 2;

pub(crate) fn play_opening(scenario: &Scenario<'_>, terrain: &Terrain, humans: PlayerSet) -> Vec<Start> {
    let simulator = Simulator::with_terrain(scenario, terrain);
    let Ok(mut game) = simulator.start(&Options::default().with_humans(humans.iter())) else { return Vec::new() };
    for _ in 0..CYCLES {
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
