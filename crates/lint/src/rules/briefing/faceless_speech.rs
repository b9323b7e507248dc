use crate::rules::prelude::*;

rule! {
    /// Somebody speaks in an empty portrait frame.
    ///
    /// A briefing's Transmission animates a frame but does not choose a face. Show Portrait has to fill the frame
    /// first.
    name: "faceless-speech",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "add Show Portrait for that slot before the line",
    despite_memory_writes: true,
    checks: &[Check::Briefings(check)],
}

fn check(_: &Context, played: &[Step]) -> Option<Hit> {
    let mut filled = BTreeSet::new();
    played.iter().find_map(|step| {
        match step.action {
            BriefingAction::ShowPortrait { slot, .. } => drop(filled.insert(slot)),
            BriefingAction::HidePortrait { slot } => drop(filled.remove(&slot)),
            BriefingAction::Transmission { slot, .. } | BriefingAction::DisplaySpeakingPortrait { slot, .. }
                if !filled.contains(&slot) =>
            {
                return Some(
                    hit!("a line is spoken from slot {slot} while no portrait is in it").in_briefing(step.record),
                );
            }
            _ => {}
        }
        None
    })
}
