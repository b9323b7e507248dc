use crate::rules::prelude::*;

rule! {
    /// A condition asks for an exact second that triggers may never see.
    ///
    /// Triggers are tested about every second game second, so half of all values of Elapsed Time and the countdown are
    /// skipped. Hyper triggers see every value.
    name: "exact-time",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "use At least for Elapsed Time or At most for the countdown, and turn preserve off",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, _: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition).filter(|test| test.min == test.max && test.min > 0)?;
    let clock = match test.quantity {
        Quantity::Elapsed => "the elapsed time",
        Quantity::Countdown => "the countdown",
        _ => return None,
    };
    let logic = cx.logic();
    if logic.is_some_and(|logic| !logic.hypers.is_empty()) {
        return None;
    }
    // A paused countdown stays on its value.
    let is_unsure = logic.is_none_or(|logic| test.quantity == Quantity::Countdown && logic.pauses_countdown);
    Some(
        hit!(
            "this may never fire: without hyper triggers there is about an even chance that {clock} passes \
     {} between two cycles",
            test.min
        )
        .warning_if(is_unsure),
    )
}
