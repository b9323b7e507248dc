use crate::rules::prelude::*;

rule! {
    /// The objectives promise minutes that the timer does not last.
    ///
    /// Elapsed Time and the countdown run in game seconds, and at Fastest 89 of those pass in a real minute. "Ten
    /// minutes" written as 600 are over after 6:43. With a countdown on screen the player can at least see it, so that
    /// is only noted.
    name: "minutes-are-game-time",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "multiply real seconds by 1.49 for Fastest, or word the objective by the timer",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let texts: BTreeSet<StringId> = cx.objectives(logic).collect();
    let promised: BTreeSet<u32> = texts.into_iter().flat_map(|text| minutes_in(&cx.scenario.text(text))).collect();
    let is_promised = |seconds: u32| seconds.is_multiple_of(60) && promised.contains(&(seconds / 60));
    let mismatch = |trigger: &Trigger| {
        let elapsed = trigger
            .tests
            .iter()
            .find(|test| test.quantity == Quantity::Elapsed && is_promised(test.min) && trigger.ending().is_some());
        let countdown = trigger.actions.iter().find_map(|action| match *action {
            Action::SetCountdownTimer { modifier: Modifier::SET_TO, seconds } if is_promised(seconds) => Some(seconds),
            _ => None,
        });
        let seconds = elapsed.map(|test| test.min).or(countdown)?;
        let hit = hit!(
            "the objectives say {} minutes, but {seconds} game seconds last {} at Fastest",
            seconds / 60,
            real_time(frames_in(seconds))
        )
        .at(trigger);
        Some(if elapsed.is_some() { hit } else { hit.note() })
    };
    logic.running().filter_map(mismatch).collect()
}

/// The numbers that stand before "minutes", in English or German.
fn minutes_in(text: &str) -> Vec<u32> {
    let text = text.to_lowercase();
    let words: Vec<&str> =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stated = words.windows(2).filter(|pair| pair[1] == "min" || pair[1].starts_with("minut"));
    stated.filter_map(|pair| pair[0].parse().ok()).filter(|&minutes| minutes > 0).collect()
}
