use crate::rules::prelude::*;

rule! {
    /// The mission ends as it starts.
    ///
    /// The opening seconds are played with nobody doing anything, and an ending fires. Usually it asks whether a hero
    /// or an enemy is gone before a trigger has created it. It is an error in the first cycle, and a warning in the
    /// next two or when it ends the game for only some of the humans.
    name: "ends-at-once",
    severity: Severity::Error,
    stage: Stage::Full,
    help: "place the units it counts, or add a condition on a switch that is set once the setup is done",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let mut ended = BTreeMap::<usize, (PlayerSet, bool)>::new();
    for start in cx.opening() {
        let (players, is_immediate) = ended.entry(start.trigger).or_default();
        *players |= PlayerSet::of(start.player);
        *is_immediate |= start.is_in_first_cycle();
    }
    let describe = |(index, (players, is_immediate)): (usize, (PlayerSet, bool))| {
        let trigger = logic.trigger(index).filter(|trigger| !trigger.is_melee_defeat())?;
        let ending = trigger.ending()?;
        let affected = players
            & if ending == Action::Victory { cx.players.humans | cx.players.computers } else { cx.players.humans };
        let is_timed_on_purpose =
            trigger.start_time().is_some_and(|seconds| seconds > 0 || trigger.waiting_frames(true) > 0);
        if affected.is_empty() || is_timed_on_purpose {
            return None;
        }
        let spares_some = ending == Action::Defeat && affected != cx.players.humans;
        let hit = hit!(
            "the conditions of this {} already hold as the game starts, so it ends at once for {}",
            ending.name(),
            names(affected)
        );
        Some(hit.warning_if(!is_immediate || spares_some).at(trigger))
    };
    ended.into_iter().filter_map(describe).collect()
}
