use crate::rules::prelude::*;

rule! {
    /// Units are given to a group.
    ///
    /// The recipient has to be one player, or Current Player. With anything else the units keep their owner.
    name: "give-to-group",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "name one player as `target_player`",
    finds_dead_entries: true,
    checks: &[Check::Action(check)],
}

fn check(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Action::GiveUnits { target_player: to, .. } = action else { return None };
    (to.player().is_none() && to != Group::CURRENT_PLAYER)
        .then(|| hit!("nothing changes hands, because {to} is not a single player"))
}
