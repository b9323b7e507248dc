use crate::rules::prelude::*;

rule! {
    /// A condition asks for an exact value that play can jump over.
    ///
    /// Between two cycles several units can die, and resources arrive eight at a time.
    name: "exact-count",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "use At least, and turn preserve off",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition).filter(|test| test.min == test.max && test.min > 0)?;
    let is_left_to_play =
        || cx.logic().is_some_and(|logic| !logic.can_raise(test.quantity, cx.reach(test.group, trigger)));
    let can_jump = match test.quantity {
        Quantity::Kills(unit) => !unit.is(UnitTraits::HERO),
        Quantity::Deaths(unit) => {
            (unit.is_class() || (is_fighter(unit) && !unit.is(UnitTraits::HERO))) && is_left_to_play()
        }
        // Small amounts of resources serve as level numbers and lives.
        Quantity::Stock(_) => test.min >= 50,
        Quantity::Score(score) => score != Score::CUSTOM,
        _ => false,
    };
    can_jump.then(|| {
        hit!("this may never fire: the number that {} tests can pass {} between two cycles", condition.name(), test.min)
    })
}
