use crate::rules::prelude::*;

rule! {
    /// A time looks as if it were given in the wrong unit.
    ///
    /// Wait takes milliseconds, and any Wait up to 42 lasts as long as a Wait of 0. The countdown and Elapsed Time take
    /// game seconds, of which 20,000 are nearly four hours. Whole thousands from there on are reported, and anything
    /// from 100,000.
    name: "wrong-time-unit",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "give Wait in milliseconds, and the countdown and Elapsed Time in seconds",
    despite_memory_writes: true,
    checks: &[Check::Action(action), Check::Condition(condition)],
}

/// From here on, a number of whole thousands was probably meant as milliseconds.
const SUSPICIOUS_SECONDS: u32 = 20_000;
/// Nobody plays this long, which is over 18 hours.
const ABSURD_SECONDS: u32 = 100_000;

fn action(_: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    match action {
        Action::Wait { duration_ms: ms @ 1..FRAME_MS } if !trigger.is_hyper && !is_animation(trigger) => {
            Some(hit!("this Wait is over in a blink: {ms} means milliseconds, not seconds"))
        }
        Action::SetCountdownTimer { seconds, .. } => too_long("this countdown", seconds),
        _ => None,
    }
}

/// Many short waits in a row are the frames of an effect.
fn is_animation(trigger: &Trigger) -> bool {
    trigger.actions.iter().filter(|action| matches!(action, Action::Wait { duration_ms: ..FRAME_MS })).count() > 4
}

fn condition(_: &Context, _: &Trigger, condition: Condition) -> Option<Hit> {
    too_long("the wait for this condition", Test::of(condition).filter(|test| test.quantity == Quantity::Elapsed)?.min)
}

fn too_long(what: &str, seconds: u32) -> Option<Hit> {
    let is_round = seconds >= SUSPICIOUS_SECONDS && seconds.is_multiple_of(1000);
    if !is_round && seconds < ABSURD_SECONDS {
        return None;
    }
    let length = real_time(frames_in(seconds));
    Some(hit!("{what} lasts {length} at Fastest: {seconds} means game seconds, not milliseconds"))
}
