use crate::rules::prelude::*;

rule! {
    /// A Victory and a Defeat come due together, and the Victory wins.
    ///
    /// Within one cycle Victory beats Defeat, in whichever order they stand. The rule looks for a Defeat whose
    /// conditions imply those of a Victory, or which waits for the same moment with nothing to tell the two apart.
    name: "victory-hides-defeat",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "give one of the two triggers the opposite of a condition of the other",
    checks: &[Check::Map(check)],
}

/// Pairs are compared, so their number is bounded.
const MOST_VICTORIES: usize = 32;

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let endings = |action| {
        logic.running().filter(move |trigger| trigger.has(action) && !trigger.opaque && cx.is_for_humans(trigger))
    };
    let victories: Vec<_> = endings(Action::Victory).take(MOST_VICTORIES).collect();
    let hidden = |defeat: &Trigger| {
        let victory =
            victories.iter().find(|victory| victory.runners.meets(defeat.runners) && coincide(victory, defeat))?;
        Some(
            hit!(
                "this Defeat can come due in the same cycle as the Victory of trigger {}, and then the player wins",
                victory.index
            )
            .at(defeat),
        )
    };
    endings(Action::Defeat).filter_map(hidden).collect()
}

fn coincide(victory: &Trigger, defeat: &Trigger) -> bool {
    let is_implied = |wanted: &Test| defeat.tests.iter().any(|given| given.implies(wanted));
    let is_same_moment =
        |test: &Test| matches!(test.quantity, Quantity::Elapsed | Quantity::Countdown) && defeat.tests.contains(test);
    !victory.excludes(defeat) && (victory.tests.iter().all(is_implied) || victory.tests.iter().any(is_same_moment))
}
