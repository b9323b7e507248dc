use crate::rules::prelude::*;

rule! {
    /// A counter that counts cycles runs out within seconds under hyper triggers.
    ///
    /// Hyper triggers make every trigger of every player run 15.5 times as often. The rule reports a counter that goes
    /// up by one each cycle and is never compared with more than 60, which is 78 seconds without them and 5 with them.
    name: "hyper-speeds-up-counter",
    severity: Severity::Note,
    stage: Stage::Save,
    help: "multiply the amounts that the counter is compared with by 15.5, or remove the hyper triggers",
    checks: &[Check::Action(check)],
}

const FEW_CYCLES: u32 = 60;

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Action::SetDeaths { unit, modifier: Modifier::ADD, amount: 1, .. } = action else { return None };
    let logic = cx.logic().filter(|logic| !logic.hypers.is_empty() && trigger.start_time().is_some())?;
    let cycles = logic.highest_tested(Quantity::Deaths(unit));
    ((2..=FEW_CYCLES).contains(&cycles) && cx.repetition(trigger) == Repetition::Forever).then(|| {
        let [fast, slow] = [HYPER_CYCLE_FRAMES, CYCLE_FRAMES].map(|frames| real_time((cycles * frames).into()));
        hit!("under the map's hyper triggers the {unit} counter reaches {cycles} after {fast}, not {slow}")
    })
}
