use crate::rules::prelude::*;

rule! {
    /// A mineral field or geyser is given more than it can hold.
    ///
    /// The game keeps the amount in 16 bits, so 66,000 becomes 464.
    name: "resource-amount-wraps",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "use an amount of at most 65535",
    despite_memory_writes: true,
    checks: &[Check::Action(action), Check::Units(placed)],
}

fn action(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Action::ModifyUnitResourceAmount { amount, .. } = action else { return None };
    check(amount)
}

fn placed(_: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    units.iter().filter(|unit| unit.kind().is_resource()).find_map(|unit| check(unit.properties.resources.get()))
}

fn check(amount: u32) -> Option<Hit> {
    (amount > u16::MAX.into()).then(|| hit!("a resource that is given {amount} holds only {}", amount & 0xFFFF))
}
