use crate::rules::prelude::*;

rule! {
    /// Units are ordered to a place that they cannot walk to.
    ///
    /// No ground connects the two locations, so the units crowd at a shore or cliff.
    name: "wave-without-route",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "choose locations that the ground connects, or send flyers",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Action::Order { unit: ordered, location, destination, .. } = action else { return None };
    let created = || {
        trigger
            .actions
            .iter()
            .filter_map(|action| action.creation())
            .filter(|made| made.location == location)
            .map(|made| made.unit)
    };
    let unit = std::iter::once(ordered).chain(created()).find(|&unit| unit.walks() && unit.counts_as(ordered))?;
    let (from, to) =
        (cx.areas(unit, cx.fixed_bounds(location)?)?, cx.areas(unit, cx.fixed_bounds(destination)?.grown(64))?);
    (!from.is_empty() && !from.iter().any(|area| to.contains(area))).then(|| {
        hit!("the {unit} never arrives: no ground leads from {} to {}", cx.place(location), cx.place(destination))
    })
}
