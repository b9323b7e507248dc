use crate::rules::prelude::*;

rule! {
    /// A player who runs hyper triggers also waits in another trigger.
    ///
    /// Hyper triggers keep their owner's only wait timer busy. A Wait or Transmission below them gets no turn until
    /// they run out, which takes minutes or hours. One above them works, but stops them meanwhile, which is a warning.
    name: "hyper-blocks-waits",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "give the hyper triggers to a computer that has no other waits and is never defeated",
    checks: &[Check::Trigger(check)],
}

/// A burst of this many cycles lasts a minute.
const LONG_BURST: u64 = 700;

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    // With several humans, Center View does not wait.
    let holds = |action: &Action| {
        action.delay_ms(true).is_some()
            && (cx.players.humans.len() == 1 || !matches!(action, Action::CenterView { .. }))
    };
    let logic = cx.logic().filter(|_| !trigger.is_hyper && trigger.actions.iter().any(holds))?;
    let waiting = (trigger.runners & logic.hypers.runners())
        .filter(|player| trigger.waiting_frames(cx.players.humans.contains(player)) > 0);
    let (cycles, player) =
        waiting.iter().map(|player| (logic.hypers.burst_above(player, trigger.index), player)).max()?;
    if cycles > 1 {
        let hit = hit!(
            "this hangs at its first wait for up to {}, because the hyper triggers above it keep \
             the wait timer of {player} busy",
            real_time(cycles.saturating_mul(HYPER_CYCLE_FRAMES.into()))
        );
        return Some(hit.warning_if(cycles < LONG_BURST));
    }
    (waiting == logic.hypers.runners())
        .then(|| hit!("while this waits, the hyper triggers of {player} stop and all triggers slow down").warning())
}
