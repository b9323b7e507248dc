use crate::rules::prelude::*;

rule! {
    /// A trigger waits for a switch that nothing sets.
    ///
    /// Switches start cleared, and no trigger that runs sets, toggles or randomizes this one. It is an error if the
    /// trigger holds an ending, or the map is for one human.
    name: "switch-never-set",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "set the switch in the trigger that should come first, or remove the condition; check the spelling of its \
        name",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let Condition::Switch { switch, state: SwitchState::SET } = condition else { return None };
    cx.logic()?.raised_by(Quantity::Switch(switch)).is_empty().then(|| {
        hit!("this never fires, because nothing sets {}", cx.switch(switch))
            .warning_if(cx.players.humans.len() > 1 && trigger.ending().is_none())
    })
}
