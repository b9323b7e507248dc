use crate::rules::prelude::*;

rule! {
    /// A unit is placed that is not meant to stand by itself.
    ///
    /// Turrets belong on top of a tank or Goliath, and a Scanner Sweep is the effect of a spell.
    name: "unsafe-placed-unit",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "remove it, and place the whole unit instead",
    unconfirmed: Some("That these crash the game is reported by map makers."),
    only_for: None,
    checks: &[Check::Units(check)],
}

fn check(_: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let unit =
        units.iter().find(|unit| unit.kind().is(UnitTraits::TURRET) || unit.kind() == UnitType::SCANNER_SWEEP)?;
    Some(hit!("the game may crash on the {} placed at {}", unit.kind(), at(unit.position())))
}
