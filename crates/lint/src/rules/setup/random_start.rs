use crate::rules::prelude::*;

rule! {
    /// A force shuffles its players.
    ///
    /// With Random Start, the members of a force swap slots, so the human may get the units and triggers that were
    /// meant for a computer.
    name: "random-start",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "turn the force's random start off",
    unconfirmed: Some("It rests on one reconstruction of the game's code."),
    despite_memory_writes: true,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    Force::all().iter().find_map(|&force| {
        let members = cx.players.members(force.into(), Player::PLAYER_1);
        let is_mixed = members.meets(cx.players.humans) && members.meets(cx.players.computers);
        (is_mixed && cx.scenario.force_flags(force).contains(ForceFlags::RANDOM_START))
            .then(|| hit!("the human may start in a computer's place, because {force} has random start locations"))
    })
}
