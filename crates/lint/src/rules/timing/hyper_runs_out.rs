use crate::rules::prelude::*;

rule! {
    /// The hyper triggers pause within an hour of play.
    ///
    /// Hyper triggers run in bursts, with a gap of 1.3 seconds after each. The length of a burst is the product of
    /// their numbers of waits, each plus one: three triggers of 63 waits last six hours.
    name: "hyper-runs-out",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "use three hyper triggers of 63 waits each, for one owner",
    checks: &[Check::Map(check)],
}

const CYCLES_IN_AN_HOUR: u64 = 42_857;

fn check(_: &Context, logic: &Logic) -> Vec<Hit> {
    let longest = logic.hypers.runners().iter().map(|player| logic.hypers.burst_above(player, usize::MAX)).max();
    let short = longest.filter(|cycles| (2..CYCLES_IN_AN_HOUR).contains(cycles)).zip(logic.hypers.first());
    Vec::from_iter(short.map(|(cycles, index)| {
        hit!(
            "the game stutters every {}: the hyper triggers last only {cycles} cycles, and then pause for 1.3 s",
            real_time(cycles * 2)
        )
        .at_index(index)
    }))
}
