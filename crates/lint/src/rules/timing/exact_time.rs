use crate::rules::prelude::*;

rule! {
    /// A condition asks for an exact second that triggers may never see.
    ///
    /// Triggers are tested about every second game second, so half of all values of Elapsed Time and the countdown are
    /// skipped. Hyper triggers see every value. In a map without waits or a countdown the values seen are fixed, and
    /// one of those is a warning, since the first Wait that is added shifts them. Where it is a matter of chance,
    /// only an ending is an error.
    name: "exact-time",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "use At least for Elapsed Time or At most for the countdown, and turn preserve off",
    finds_dead_entries: true,
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition).filter(|test| test.min == test.max && test.min > 0)?;
    let second = test.min;
    let clock = match test.quantity {
        Quantity::Elapsed => "the elapsed time",
        Quantity::Countdown => "the countdown",
        _ => return None,
    };
    let may_miss = || {
        hit!(
            "this may never fire: without hyper triggers there is about an even chance that {clock} \
             passes {second} between two cycles"
        )
    };
    let Some(logic) = cx.logic() else { return Some(may_miss().warning()) };
    if logic.hastens_cycles {
        None
    } else if test.quantity == Quantity::Countdown || logic.shifts_cycles {
        // A paused countdown stays on its value.
        let may_rest_there = test.quantity == Quantity::Countdown && logic.pauses_countdown;
        Some(may_miss().warning_if(may_rest_there || trigger.ending().is_none()))
    } else if is_seen(second) {
        Some(
            hit!(
                "this fires only by luck: a cycle happens to fall in second {second}, and any Wait or \
         countdown that is added can shift it"
            )
            .warning(),
        )
    } else {
        Some(hit!("this never fires: {clock} passes {second} between two cycles"))
    }
}

/// Whether one of the undisturbed cycles falls in this game second.
fn is_seen(second: u32) -> bool {
    let frames = frames_in(second)..frames_in(second) + frames_in(1);
    frames.into_iter().any(|frame| frame % u64::from(CYCLE_FRAMES) == u64::from(FIRST_CYCLE_FRAME))
}
