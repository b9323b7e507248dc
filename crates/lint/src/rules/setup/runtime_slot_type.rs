use crate::rules::prelude::*;

rule! {
    /// A slot has a type that only a running game uses.
    ///
    /// "Computer (game)" and "Occupied by Human Player" are what the lobby turns slots into. A map has to say Computer
    /// or Human.
    name: "runtime-slot-type",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "set the slot's type to COMPUTER or HUMAN",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    let is_runtime =
        |&player: &Player| matches!(cx.scenario.slot_type(player), SlotType::COMPUTER_GAME | SlotType::HUMAN_OCCUPIED);
    let player = Player::slots().find(is_runtime)?;
    Some(hit!(
        "the lobby may not fill the slot of {player}: its type, {}, is not one for maps",
        cx.scenario.slot_type(player)
    ))
}
