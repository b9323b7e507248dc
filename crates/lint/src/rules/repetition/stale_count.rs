use crate::rules::prelude::*;

rule! {
    /// A condition counts units that were created earlier in the same cycle, and does not see them.
    ///
    /// The game keeps the counts that it last took, for the whole map or for one location, until the cycle ends or a
    /// trigger kills, removes or moves something. Create Unit and Give Units do not refresh them. The result is a
    /// double spawn, or a defeat for having lost a hero who was just created.
    name: "stale-count",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "put the counting trigger before the one that creates the units, so that it next looks in the following \
        cycle",
    checks: &[Check::Map(check)],
}

/// The counts that the game holds, and the last trigger to add units since they were taken.
#[derive(Default)]
struct Snapshot<'a> {
    /// The location counted, or `None` inside for the whole map.
    of: Option<Option<LocationId>>,
    missed: Option<(&'a Trigger<'a>, Player)>,
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let (mut snapshot, mut hits) = (Snapshot::default(), BTreeMap::new());
    for (player, trigger) in logic.in_cycle_order() {
        let counts = || trigger.tests.iter().filter_map(|test| Some((test, test.units()?)));
        if let Some((maker, maker_player)) = snapshot.missed {
            let mut served = counts().take_while(|(_, (_, place))| snapshot.of == Some(*place));
            let stale = served.find(|(test, _)| misses(cx, (maker, maker_player), test, player));
            if let Some((_, (unit, _))) = stale.filter(|_| fires_with(cx, maker, trigger)) {
                let hit = || {
                    hit!(
                        "this does not see the {unit} that trigger {} adds earlier in the same cycle, \
                     and can fire as if there were none",
                        maker.index
                    )
                    .at(trigger)
                };
                hits.entry(trigger.index).or_insert_with(hit);
            }
        }
        let adds = trigger.actions.iter().any(|action| action.changes().any(|change| change.adds_units()));
        // Only a first condition is sure to be tested, unless the trigger fires.
        let taken = if adds {
            counts().next_back().map(|(_, units)| units)
        } else {
            trigger.tests.first().and_then(Test::units)
        };
        if let Some((_, place)) = taken.filter(|&(_, place)| snapshot.of != Some(place)) {
            snapshot = Snapshot { of: Some(place), missed: None };
        }
        if adds && trigger.actions.iter().any(|action| action.refreshes_counts()) {
            snapshot = Snapshot::default();
        } else if adds && snapshot.of.is_some() && trigger.waiting_frames(true) == 0 {
            snapshot.missed = Some((trigger, player));
        }
    }
    hits.into_values().collect()
}

/// Whether the units that the maker adds would have made the test false.
fn misses(cx: &Context, (maker, maker_player): (&Trigger, Player), test: &Test, player: Player) -> bool {
    let counted = cx.players.members(test.group, player);
    let place = test.units().and_then(|(_, place)| place);
    let lands_there = |action: &&Action| place.is_none() || action.locations().any(|location| Some(location) == place);
    let mut added =
        maker.actions.iter().filter(lands_there).flat_map(|action| action.changes()).filter(Change::adds_units);
    added.any(|change| change.can_break(test) && cx.players.members(change.group, maker_player).meets(counted))
}

/// Whether the reader's other conditions are met whenever the maker has just run.
fn fires_with(cx: &Context, maker: &Trigger, reader: &Trigger) -> bool {
    let changes = || maker.actions.iter().flat_map(|action| action.changes());
    let is_met = |test: &Test| {
        let is_kept =
            maker.tests.iter().any(|given| given.implies(test)) && !changes().any(|change| change.can_break(test));
        test.units().is_some() || is_kept || changes().any(|change| change.satisfies(test))
    };
    !reader.opaque
        && !maker.excludes(reader)
        && reader.tests.iter().all(is_met)
        && (reader.index != maker.index || (!reader.is_personal() && !cx.limits_itself(reader)))
}
