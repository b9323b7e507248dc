use crate::rules::prelude::*;

rule! {
    /// The base map's Defeat trigger removes a player who starts without a building.
    ///
    /// Maps from the editor come with three melee triggers, one of which defeats anybody who has no building. A
    /// commando squad loses at once, and a computer that only sends waves stops running its triggers.
    name: "melee-defeat",
    severity: Severity::Error,
    stage: Stage::Full,
    help: "remove the melee triggers that came with the base map, and write the mission's own endings",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let first_cycle = cx.opening().iter().filter(|start| start.is_in_first_cycle());
    let defeats = first_cycle.filter_map(|start| {
        Some((logic.trigger(start.trigger).filter(|trigger| trigger.is_melee_defeat())?, start.player))
    });
    let mut defeated = BTreeMap::<usize, PlayerSet>::new();
    for (trigger, player) in defeats.filter(|&(_, player)| !cx.players.bystanders.contains(player)) {
        *defeated.entry(trigger.index).or_default() |= PlayerSet::of(player);
    }
    let describe = |(index, players): (usize, PlayerSet)| {
        hit!("this leftover melee trigger defeats {} as the game starts, for having no building", names(players))
            .at_index(index)
    };
    defeated.into_iter().map(describe).collect()
}
