//! Finds the largest wave of Zerglings that a few defences hold, on each kind of ground.

#![allow(clippy::print_stdout, reason = "printing is what it is for")]

use star_edit_battle::{Arena, Army, Site, Skirmish, SkirmishError};
use star_edit_chk::UnitType;

const RUNS: u32 = 5;

fn main() -> Result<(), SkirmishError> {
    let guards = Army::new([(UnitType::TERRAN_BUNKER, 1), (UnitType::TERRAN_MARINE, 8), (UnitType::TERRAN_MEDIC, 2)]);
    for arena in [Arena::Open, Arena::Choke, Arena::Ramp] {
        let mut held = 0;
        loop {
            let wave = Army::new([(UnitType::ZERG_ZERGLING, held + 2)]);
            let summary = Skirmish::new(wave, guards.clone(), Site::arena(arena)).simulate(RUNS, 0)?;
            if summary.defender.wins * 2 < RUNS {
                break;
            }
            held += 2;
        }
        println!("{arena:?}: a Bunker, 8 Marines and 2 Medics hold {held} Zerglings.");
    }
    Ok(())
}
