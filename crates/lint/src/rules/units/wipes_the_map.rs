use crate::rules::prelude::*;

rule! {
    /// Clearing everybody's units also clears resources and beacons.
    ///
    /// In an action, Any unit matches everything, and All Players takes in the neutral owner of minerals and geysers.
    name: "wipes-the-map",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "name Men or Buildings, or the players whose units are meant",
    checks: &[Check::Action(check)],
}

fn check(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    matches!(action.removal()?, (Group::ALL_PLAYERS, UnitType::ANY_UNIT, None | Some(LocationId::ANYWHERE)))
        .then(|| hit!("minerals, geysers and beacons all over the map vanish along with the units"))
}
