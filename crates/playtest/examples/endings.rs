//! Says of each ending of some scenarios whether it can be reached, and how.
//!
//! `cargo run -p star-edit-playtest --example endings -- scenario.chk`

use std::io::Write;

use star_edit_chk::Scenario;
use star_edit_playtest::{SearchOptions, Simulator};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = std::io::stdout().lock();
    for path in std::env::args().skip(1) {
        let scenario = Scenario::parse(std::fs::read(&path)?);
        let search = Simulator::new(&scenario).search(&SearchOptions::default())?;
        writeln!(out, "{path} ({} steps of work)", search.work)?;
        writeln!(out, "  doing nothing: {} after {} s", search.idle.outcome, search.idle.seconds)?;
        for ending in search.endings {
            let reason = ending.reason.unwrap_or_default();
            writeln!(out, "  {} by trigger {}: {} {reason}", ending.kind, ending.trigger, ending.verdict)?;
            ending.steps.iter().try_for_each(|step| writeln!(out, "    {step}"))?;
        }
    }
    Ok(())
}
