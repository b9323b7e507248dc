use crate::rules::prelude::*;

rule! {
    /// A Most or Least condition holds for everybody at the start.
    ///
    /// A tie counts as having the most, and as having the least. At nought all, everybody leads.
    name: "tie-at-start",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "add a condition with a minimum, such as Kill at least 1, or one on the time",
    checks: &[Check::Condition(check)],
}

fn check(_: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    (is_ranking(condition) && trigger.tests.is_empty() && !trigger.preserved)
        .then(|| hit!("this can fire as the game starts, because {} also holds in a tie", condition.name()))
}
