use crate::rules::prelude::*;

rule! {
    /// Create Unit makes nothing.
    ///
    /// The action ignores classes such as Men, many special types, and the heroes Mengsk, Aldaris, Raszagal and
    /// DuGalle. It also creates nothing for Players 9 to 12.
    name: "uncreatable-unit",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "name one unit type that can be created; the reference of units shows which",
    finds_dead_entries: true,
    checks: &[Check::Action(check)],
}

fn check(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Creation { player, unit, .. } = action.creation()?;
    if unit.is_class() {
        Some(hit!("nothing appears: {unit} is a class of units, not a type that can be created"))
    } else if !unit.is(UnitTraits::CREATABLE) {
        Some(hit!("nothing appears: the game refuses to create {unit}"))
    } else {
        is_beyond_slots(player).then(|| {
            hit!("nothing appears: units cannot be created for {player}")
                .help("create them for one of Players 1 to 8, and then give them away")
        })
    }
}
