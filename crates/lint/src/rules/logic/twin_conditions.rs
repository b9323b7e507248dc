use std::mem::discriminant;

use crate::rules::prelude::*;

rule! {
    /// A trigger or a condition was copied and not adjusted.
    ///
    /// The rule looks at rows of triggers that have the same owners, the same kinds of conditions and the same kinds of
    /// actions, and that each test a different case. If two of them test the same case, both fire together, and the
    /// case that one of them was meant for is missing. It also reports a trigger that has one condition twice.
    name: "twin-conditions",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "change the copy's conditions to the case that it is meant for, or remove it",
    checks: &[Check::Trigger(repeated_condition), Check::Map(repeated_case)],
}

/// Copies stand close together. Further apart, the same conditions usually serve another purpose.
const NEIGHBOURS: usize = 8;

fn repeated_condition(_: &Context, trigger: &Trigger) -> Option<Hit> {
    let is_repeat = |&position: &usize| {
        let condition = trigger.conditions[position];
        condition != Condition::Always && trigger.conditions[..position].contains(&condition)
    };
    let position = (1..trigger.conditions.len()).find(is_repeat)?;
    let hit = hit!(
        "this trigger tests the same {} twice, where two different ones were probably meant",
        trigger.conditions[position].name()
    );
    Some(Hit { condition: trigger.condition_slot(position), ..hit })
}

fn repeated_case(_: &Context, logic: &Logic) -> Vec<Hit> {
    let tests_a_case = |trigger: &&Trigger| trigger.start_time().is_none() && !trigger.is_label() && !trigger.is_hyper;
    let triggers: Vec<&Trigger> = logic.running().filter(tests_a_case).collect();
    let mut hits = Vec::new();
    for (position, &copy) in triggers.iter().enumerate() {
        let before = &triggers[position.saturating_sub(NEIGHBOURS)..position];
        let is_twin = |other: &&&Trigger| other.conditions == copy.conditions && is_alike(other, copy);
        let Some(original) = before.iter().find(is_twin) else { continue };
        let around = &triggers[position.saturating_sub(NEIGHBOURS)..triggers.len().min(position + NEIGHBOURS)];
        let row: Vec<&Trigger> = around.iter().copied().filter(|other| is_alike(other, copy)).collect();
        let repeats = row
            .iter()
            .enumerate()
            .filter(|&(at, one)| row[..at].iter().any(|other| other.conditions == one.conditions));
        // Where other cases are repeated too, the author spreads each case over several triggers.
        if row.len() > 2 && repeats.count() == 1 {
            let hit = hit!(
                "this has the same conditions as trigger {}, although the triggers like them each test a case of their own",
                original.index
            );
            hits.push(hit.at(copy));
        }
    }
    hits
}

/// Whether two triggers differ in their arguments only.
fn is_alike(one: &Trigger, other: &Trigger) -> bool {
    one.owners == other.owners
        && one.conditions.iter().map(discriminant).eq(other.conditions.iter().map(discriminant))
        && one.actions.iter().map(discriminant).eq(other.actions.iter().map(discriminant))
}
