use crate::rules::prelude::*;

rule! {
    /// Units are created while the game is paused.
    ///
    /// Triggers go on running after Pause Game, but Create Unit makes nothing until Unpause Game. The rule looks within
    /// a trigger, and at triggers that wait for a switch which another sets during its pause.
    name: "created-while-paused",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "unpause first, or hold the creating trigger back by a switch that is set for the length of the pause",
    unconfirmed: Some("The help of Blizzard's editor says so; it was not watched in the game."),
    checks: &[Check::Trigger(in_own_pause), Check::Map(in_pause_of_another)],
}

fn in_own_pause(_: &Context, trigger: &Trigger) -> Option<Hit> {
    let mut is_paused = false;
    for (position, &action) in trigger.actions.iter().enumerate() {
        match (action, action.creation()) {
            (Action::PauseGame, _) => is_paused = true,
            (Action::UnpauseGame, _) => is_paused = false,
            (_, Some(made)) if is_paused => {
                let hit = hit!("no {} appears, because this trigger has paused the game", made.unit);
                return Some(Hit { action: Trigger::action_slot(trigger.record, position), ..hit });
            }
            _ => {}
        }
    }
    None
}

/// A trigger that lets others run during its pause, and the switches that it has set by then.
struct Pause {
    trigger: usize,
    switches: BTreeSet<SwitchId>,
}

fn open_pause(trigger: &Trigger) -> Option<Pause> {
    let mut switches = BTreeSet::new();
    let mut is_paused = false;
    let mut seen_by_others = None;
    for &action in &trigger.actions {
        match action {
            Action::PauseGame => is_paused = true,
            Action::UnpauseGame => is_paused = false,
            Action::SetSwitch { switch, state: SwitchAction::SET } => {
                switches.insert(switch);
            }
            // Others get their turn when this trigger waits. Switches that they could see unpaused do no harm.
            _ if action.delay_ms(true).is_some() && !is_paused => switches.clear(),
            _ if action.delay_ms(true).is_some() => seen_by_others = Some(switches.clone()),
            _ => {}
        }
    }
    Some(Pause { trigger: trigger.index, switches: seen_by_others? })
}

fn in_pause_of_another(_: &Context, logic: &Logic) -> Vec<Hit> {
    let pauses: Vec<Pause> =
        logic.running().filter(|trigger| trigger.has(Action::PauseGame)).filter_map(open_pause).collect();
    let mut pause_that_sets = BTreeMap::new();
    // A switch that a pausing trigger clears may stand for the pause, so whoever waits for that is careful.
    let mut cleared_by_pausers = BTreeSet::new();
    for pause in &pauses {
        pause_that_sets.extend(pause.switches.iter().map(|&switch| (switch, pause.trigger)));
        let actions = logic.trigger(pause.trigger).map_or(&[][..], |trigger| &trigger.actions);
        for action in actions {
            if let Action::SetSwitch { switch, state: SwitchAction::CLEAR } = *action {
                cleared_by_pausers.insert(switch);
            }
        }
    }
    let mut hits = Vec::new();
    for trigger in logic.running().filter(|_| !pauses.is_empty()) {
        let mut at_once = trigger
            .actions
            .iter()
            .take_while(|action| action.delay_ms(true).is_none() && **action != Action::UnpauseGame);
        let Some(made) = at_once.find_map(|action| action.creation()) else { continue };
        let mut pauser = None;
        let mut is_held_back = false;
        for test in &trigger.tests {
            let Quantity::Switch(switch) = test.quantity else { continue };
            if test.min > 0 {
                pauser = pauser.or(pause_that_sets.get(&switch));
            } else {
                is_held_back |= cleared_by_pausers.contains(&switch);
            }
        }
        if let Some(pauser) = pauser.filter(|&&pauser| pauser != trigger.index && !is_held_back) {
            let hit = hit!(
                "no {} appears if this fires while trigger {pauser}, which sets its switch, keeps the game paused",
                made.unit
            );
            hits.push(hit.at(trigger));
        }
    }
    hits
}
