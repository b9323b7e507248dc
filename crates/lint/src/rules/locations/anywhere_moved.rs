use crate::rules::prelude::*;

rule! {
    /// Move Location moves Anywhere.
    ///
    /// The action has two locations, and they are easily swapped: one is searched for the unit, the other is moved onto
    /// it. Anywhere is an ordinary location, and can be the one that moves.
    name: "anywhere-moved",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "swap the two locations: in JSON `location` is moved, and `destination` is searched",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Action::MoveLocation { moved: LocationId::ANYWHERE, searched, .. } = action else { return None };
    Some(hit!("this moves Anywhere, and {} stays where it is", cx.place(searched)))
}
