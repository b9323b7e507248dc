//! Rates the maps that are named on the command line: `cargo run --release --example rate -- mission.scx`.

#![allow(clippy::print_stdout, reason = "printing is what it is for")]

use std::ops::ControlFlow;

use star_edit_balance::{CAVEAT, Mission};
use star_edit_map::Map;
use star_edit_playtest::{SearchOptions, Simulator};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        let map = Map::open(std::fs::read(&path)?)?;
        let simulator = Simulator::new(map.scenario());
        let mission = Mission::new(&simulator, &simulator.search(&SearchOptions::default())?)?;
        let balance = mission.rate(|_, _| ControlFlow::Continue(()))?;
        let wins = balance.wins;
        println!(
            "{path}: {} (novice {}, average {}, expert {})",
            balance.rating, wins.novice, wins.average, wins.expert
        );
        balance.lost.iter().for_each(|loss| println!("  {loss}"));
        balance.reason.iter().chain(&balance.advice).for_each(|line| println!("  {line}"));
        mission.warnings().iter().for_each(|warning| println!("  warning: {warning}"));
    }
    println!("{CAVEAT}");
    Ok(())
}
