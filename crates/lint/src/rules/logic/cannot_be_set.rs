use crate::rules::prelude::*;

rule! {
    /// An action sets a number that cannot be set.
    ///
    /// Players 9 to 12 have no deaths, resources or score that triggers can change. The deaths of Any unit are a sum,
    /// and cannot be written either.
    name: "cannot-be-set",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "use one of Players 1 to 8, and for deaths a unit type",
    finds_dead_entries: true,
    checks: &[Check::Action(check)],
}

fn check(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    match action {
        Action::SetDeaths { player, .. } | Action::SetResources { player, .. } | Action::SetScore { player, .. }
            if is_beyond_slots(player) =>
        {
            Some(hit!("this {} changes nothing, because it has no effect on {player}", action.name()))
        }
        Action::SetDeaths { unit: UnitType::ANY_UNIT, .. } => {
            Some(hit!("this Set Deaths changes nothing, because the deaths of Any unit cannot be set"))
        }
        _ => None,
    }
}
