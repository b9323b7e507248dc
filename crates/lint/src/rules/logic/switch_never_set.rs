use crate::rules::prelude::*;

rule! {
    /// A trigger waits for a switch that nothing sets.
    ///
    /// Switches start cleared, and no trigger that runs sets, toggles or randomizes this one.
    name: "switch-never-set",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "set the switch in the trigger that should come first, or remove the condition; check the spelling of its \
        name",
    finds_dead_entries: true,
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, _: &Trigger, condition: Condition) -> Option<Hit> {
    let Condition::Switch { switch, state: SwitchState::SET } = condition else { return None };
    if !cx.logic()?.raised_by(Quantity::Switch(switch)).is_empty() {
        return None;
    }
    Some(hit!("this never fires, because nothing sets {}", cx.switch(switch)).explains_dead_trigger())
}
