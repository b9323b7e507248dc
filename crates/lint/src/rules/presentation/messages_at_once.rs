use crate::rules::prelude::*;

rule! {
    /// Several sounds or texts come at the same moment.
    ///
    /// Neither Play WAV nor Display Text holds the trigger, whatever duration it states. Sounds with nothing between
    /// them play on top of each other. Texts in a row appear together, which may be meant, and is only noted.
    name: "messages-at-once",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "put a Wait between them, or use Transmission, which waits by itself",
    despite_memory_writes: true,
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let most_in_a_row = |is_kind: fn(&Action) -> bool| {
        let stretches = trigger.actions.split_inclusive(|action| action.delay_ms(true).is_some());
        stretches
            .map(|stretch| stretch.iter().filter(|action| is_kind(action)).count())
            .max()
            .filter(|&count| count > 1)
    };
    if !cx.is_for_humans(trigger) {
        return None;
    }
    let sounds = most_in_a_row(|action| matches!(action, Action::PlayWav { .. }));
    let texts = || most_in_a_row(|action| matches!(action, Action::DisplayText { .. }));
    sounds
        .map(|count| hit!("{count} sounds play on top of each other"))
        .or_else(|| Some(hit!("{} texts appear at the same moment", texts()?).note()))
}
