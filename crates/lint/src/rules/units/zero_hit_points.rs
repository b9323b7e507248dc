use crate::rules::prelude::*;

rule! {
    /// Hit points are set to 0 percent, which does not kill.
    ///
    /// The unit lives on with a fraction of a hit point.
    name: "zero-hit-points",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "use Kill Unit At Location to kill it, or 1 percent to leave it barely alive",
    checks: &[Check::Action(check)],
}

fn check(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Action::ModifyUnitHitPoints { percent: 0, unit, .. } = action else { return None };
    Some(hit!("nothing dies: setting the hit points of {unit} to 0 percent leaves a fraction of one"))
}
