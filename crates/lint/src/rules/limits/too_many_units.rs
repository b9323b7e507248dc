use crate::rules::prelude::*;

rule! {
    /// The placed units leave no room for more.
    ///
    /// The classic game holds 1,700 units, resources and turrets included. Beyond that nothing can be built or created,
    /// and placed units are dropped. The rule speaks from 1,500.
    name: "too-many-units",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "place fewer units, and create the others by trigger when they are needed",
    unconfirmed: Some("Remastered can be set to a higher limit, which was not looked into."),
    despite_memory_writes: true,
    checks: &[Check::Units(check)],
}

const CROWDED: usize = 1500;

fn check(cx: &Context, _: &[PlacedUnit]) -> Option<Hit> {
    let all = Some(cx.scenario.units()).filter(|units| units.len() >= CROWDED)?;
    let (count, _) = tally(all, |_| true).filter(|&(count, _)| count >= CROWDED)?;
    Some(hit!("units will fail to appear: {count} of the game's {MAX_UNITS} are taken by those that are placed"))
}
