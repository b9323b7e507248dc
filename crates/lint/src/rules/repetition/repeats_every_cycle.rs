use crate::rules::prelude::*;

rule! {
    /// A preserved trigger repeats a message or resets a value on every cycle, for ever.
    ///
    /// Its conditions stay true, so text and sounds pile up, the camera is dragged back, or the countdown or a player's
    /// resources never change.
    name: "repeats-every-cycle",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "turn preserve off (`preserve: false`), or add a condition that the trigger itself makes false",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let is_seen = cx.is_for_humans(trigger);
    let effect = trigger.actions.iter().find_map(|action| match *action {
        Action::DisplayText { .. } if is_seen => Some("its text fills the screen"),
        Action::PlayWav { .. } if is_seen => Some("its sound plays over and over"),
        Action::MinimapPing { .. } if is_seen => Some("the minimap never stops pinging"),
        Action::TalkingPortrait { .. } if is_seen => Some("the portrait never stops talking"),
        Action::CenterView { .. } if is_seen => Some("the player cannot move the camera away"),
        Action::SetCountdownTimer { modifier: Modifier::SET_TO, .. } => Some("the countdown never runs down"),
        Action::SetResources { player, modifier: Modifier::SET_TO, .. }
            if cx.reach(player, trigger).meets(cx.players.humans) =>
        {
            Some("the player's resources are frozen, whatever they mine or spend")
        }
        _ => None,
    });
    let speaks = is_seen && trigger.actions.iter().any(|action| matches!(action, Action::Transmission { .. }));
    if speaks && trigger.preserved && cx.stays_true(trigger) == Repetition::Forever {
        return Some(hit!("once its conditions hold, this transmission starts again each time that it ends"));
    }
    let effect = effect.filter(|_| cx.repetition(trigger) == Repetition::Forever)?;
    Some(hit!("once its conditions hold, this runs on every trigger cycle (1.3 s), so {effect}"))
}
