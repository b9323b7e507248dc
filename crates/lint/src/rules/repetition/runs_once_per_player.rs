use crate::rules::prelude::*;

rule! {
    /// A trigger with several owners repeats its effect for each of them.
    ///
    /// Every player that an owner stands for runs a copy of the trigger, computers, rescuable and neutral players
    /// included. A setup trigger for All Players that creates a hero for Player 1 creates one per player. Where only
    /// humans run it and an enemy gets the units, or where it only counts or pays several humans, that may be
    /// meant, and is a warning.
    name: "runs-once-per-player",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "give the trigger one owner, or aim the action at Current Player",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    if trigger.runners.len() < 2 || trigger.is_personal() {
        return None;
    }
    let adds = |modifier| modifier == Modifier::ADD || modifier == Modifier::SUBTRACT;
    let (target, is_tangible) = match action {
        Action::CreateUnit { player, .. } | Action::CreateUnitWithProperties { player, .. } => (player, true),
        Action::SetResources { player, modifier, .. } if adds(modifier) => (player, true),
        Action::SetDeaths { player, modifier, .. } | Action::SetScore { player, modifier, .. } if adds(modifier) => {
            (player, false)
        }
        Action::SetCountdownTimer { modifier, .. } if adds(modifier) => (Group::ALL_PLAYERS, false),
        Action::SetSwitch { state: SwitchAction::TOGGLE, .. } => (Group::ALL_PLAYERS, false),
        _ => return None,
    };
    let is_cleared_away = action.creation().is_some_and(|made| trigger.removes(made.unit));
    if is_relative(target) || is_cleared_away || cx.limits_itself(trigger) {
        return None;
    }
    let what = match (Gift::of(action), action) {
        (Some(gift), _) => format!("{gift} for {target}"),
        (None, _) => format!("runs its {}", action.name()),
    };
    let scales_with_humans =
        (trigger.runners - cx.players.humans).is_empty() && !cx.reach(target, trigger).meets(cx.players.humans);
    let hit = hit!(
        "this runs once each for {}, so it {what} not once but {} times",
        names(trigger.runners),
        trigger.runners.len()
    );
    let pays_all_alike = action.creation().is_none() && cx.players.humans.len() > 1;
    Some(hit.warning_if(!is_tangible || scales_with_humans || pays_all_alike))
}
