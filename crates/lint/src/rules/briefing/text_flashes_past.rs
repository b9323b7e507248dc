use crate::rules::prelude::*;

rule! {
    /// A text of the briefing is replaced before it can be read.
    ///
    /// Text Message does not wait, whatever duration it states. Only Wait and Transmission take time.
    name: "text-flashes-past",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "put a Wait after the text, or use Transmission",
    despite_memory_writes: true,
    checks: &[Check::Briefings(check)],
}

fn check(cx: &Context, played: &[Step]) -> Option<Hit> {
    let mut unread = None;
    for step in played {
        match (step.action, unread) {
            (BriefingAction::TextMessage { .. } | BriefingAction::Transmission { .. }, Some((text, record))) => {
                return Some(hit!("{} is replaced by the next text at once", cx.quote(text)).in_briefing(record));
            }
            (BriefingAction::TextMessage { text, .. }, None) if text != StringId::NONE => {
                unread = Some((text, step.record))
            }
            (BriefingAction::Wait { duration_ms: 1.. }, _) => unread = None,
            _ => {}
        }
    }
    None
}
