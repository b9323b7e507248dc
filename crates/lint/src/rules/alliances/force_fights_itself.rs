use crate::rules::prelude::*;

rule! {
    /// The members of a force are set against each other.
    ///
    /// The trigger names a force as the enemy, and computers of that force are among those who run it.
    name: "force-fights-itself",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "let only the other side own the trigger",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Action::SetAllianceStatus { player: group, alliance_status: Alliance::ENEMY } = action else { return None };
    let members = cx.reach(group.force()?.into(), trigger);
    let inside = members & trigger.runners & cx.players.computers;
    (inside.len() > 1 && trigger.runners != inside)
        .then(|| hit!("{} attack each other, because they too run this and are in {group}", names(inside)))
}
