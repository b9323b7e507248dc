use crate::rules::prelude::*;

rule! {
    /// Several buildings are created on one spot.
    ///
    /// A created building is never shifted to make room, so only the first appears.
    name: "stacked-buildings",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "create each building at a location of its own",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let mut taken = Vec::new();
    for action in &trigger.actions {
        if action.refreshes_counts() || action.delay_ms(true).is_some() {
            taken.clear();
        }
        let Some(made) = action.creation().filter(|made| made.unit.is(UnitTraits::BUILDING)) else { continue };
        if made.amount > 1 || taken.contains(&made.location) {
            return Some(hit!(
                "a {} is missing: only one building fits in the middle of {}",
                made.unit,
                cx.place(made.location)
            ));
        }
        taken.push(made.location);
    }
    None
}
