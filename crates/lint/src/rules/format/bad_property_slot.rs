use crate::rules::prelude::*;

rule! {
    /// Create Unit with Properties names a slot that does not exist.
    ///
    /// The slots are numbered from 1 to 64. With any other the units are created plain. Some editors write 0 on
    /// purpose, which is only noted.
    name: "bad-property-slot",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "give the properties again, or use Create Unit",
    checks: &[Check::Action(check)],
}

fn check(_: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Action::CreateUnitWithProperties { unit, properties: slot @ (0 | 65..), .. } = action else { return None };
    let hit = hit!("the {unit} is created without its properties: there is no slot {slot}");
    if slot == 0 { (!trigger.creates_the_old_way()).then(|| hit.note()) } else { Some(hit) }
}
