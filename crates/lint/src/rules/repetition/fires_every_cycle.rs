use crate::rules::prelude::*;

rule! {
    /// A preserved trigger creates units or pays out on every cycle, for ever.
    ///
    /// Triggers are tested every 1.3 seconds at Fastest. A condition such as Elapsed Time at least 60 does not mean
    /// "every 60 seconds": once true it stays true. The wave then comes until the game runs out of units. A trickle of
    /// up to 25 resources, or units that another trigger takes away, may be meant, and is a warning.
    name: "fires-every-cycle",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "turn preserve off (`preserve: false`) to run it once; to repeat it, test a countdown or counter that this \
        trigger resets",
    checks: &[Check::Trigger(check)],
}

const TRICKLE: u32 = 25;

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let (action, gift) = trigger.gift().filter(|_| cx.repetition(trigger) == Repetition::Forever)?;
    let may_be_meant = match (action, action.creation()) {
        (Action::SetResources { amount, .. }, _) => amount <= TRICKLE,
        (_, Some(made)) => {
            cx.logic().is_some_and(|logic| logic.keeps_removing(made.unit, cx.reach(made.player, trigger)))
        }
        _ => false,
    };
    let since = match trigger.start_time() {
        Some(0) => "from the start".to_owned(),
        Some(seconds) => format!("once {seconds} game seconds have passed"),
        None => "once its conditions hold".to_owned(),
    };
    Some(hit!("{since}, this {gift} on every trigger cycle (1.3 s), and never stops").warning_if(may_be_meant))
}
