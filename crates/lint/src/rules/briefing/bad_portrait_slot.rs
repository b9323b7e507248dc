use crate::rules::prelude::*;

rule! {
    /// A briefing uses a portrait frame that does not exist.
    ///
    /// The briefing room has four frames, numbered from 0 to 3.
    name: "bad-portrait-slot",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "use a slot from 0 to 3",
    despite_memory_writes: true,
    checks: &[Check::BriefingAction(check)],
}

fn check(_: &Context, action: BriefingAction) -> Option<Hit> {
    action.args().find_map(|(_, value)| match value {
        Value::Portrait(slot @ 4..) => {
            Some(hit!("this {} has no frame to appear in: there is no slot {slot}", action.name()))
        }
        _ => None,
    })
}
