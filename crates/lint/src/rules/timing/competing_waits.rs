use crate::rules::prelude::*;

rule! {
    /// Two triggers of one player wait at the same time.
    ///
    /// A player has a single timer for Wait, Transmission and Center View. A second trigger does not start counting
    /// until the first lets go, so lines and events come late or out of order. The rule reports overlaps that are
    /// certain: the same conditions, start times that collide, or a trigger that waits in an endless loop.
    name: "competing-waits",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "join them into one trigger, give one to another player, or time it with a death counter",
    checks: &[Check::Map(check)],
}

/// Shorter waits hold nothing up noticeably.
const NOTICEABLE_FRAMES: u32 = 12;

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let mut hits = BTreeMap::new();
    for player in cx.players.active.iter() {
        let frames = |trigger: &Trigger| trigger.waiting_frames(cx.players.humans.contains(player));
        let waits = |trigger: &&Trigger| {
            trigger.runners.contains(player) && !trigger.is_hyper && frames(trigger) >= NOTICEABLE_FRAMES
        };
        let mut waiting: Vec<&Trigger> = logic.running().filter(waits).collect();
        let mut report = |late: &Trigger, first: &Trigger| {
            let hit = || {
                hit!(
                    "this runs late: its waits queue up behind those of trigger {}, since {player} has \
                 only one wait timer",
                    first.index
                )
                .at(late)
            };
            hits.entry(late.index).or_insert_with(hit);
        };
        let endless = waiting.iter().copied().find(|trigger| trigger.preserved && trigger.start_time().is_some());
        let mut by_conditions = BTreeMap::<&[Test], &Trigger>::new();
        for &trigger in &waiting {
            let twin = (!trigger.opaque && !cx.limits_itself(trigger))
                .then(|| *by_conditions.entry(&trigger.tests).or_insert(trigger));
            if let Some(first) = twin.into_iter().chain(endless).find(|first| first.index != trigger.index) {
                report(trigger, first);
            }
        }
        waiting.retain(|trigger| trigger.start_time().is_some());
        waiting.sort_by_key(|trigger| trigger.start_time());
        let begins = |trigger: &Trigger| trigger.start_time().unwrap_or(0).saturating_mul(FRAMES_PER_GAME_SECOND);
        for pair in waiting.windows(2).filter(|pair| begins(pair[1]) < begins(pair[0]).saturating_add(frames(pair[0])))
        {
            report(pair[1], pair[0]);
        }
    }
    hits.into_values().collect()
}
