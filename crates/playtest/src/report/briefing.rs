//! The briefing, which runs on real time and one record after another.

use serde::Serialize;
use star_edit_chk::TriggerList;
use star_edit_triggers::{BriefingAction, Condition, Entry, Printer};

use crate::{Game, words};

/// The briefing looks at its clock this often.
const POLL_MS: u64 = 100;

/// One action of the briefing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BriefingLine {
    /// When it comes, in real milliseconds.
    pub at_ms: u64,
    /// How long it holds up the rest.
    pub holds_ms: u64,
    /// The index of its record.
    pub briefing: usize,
    /// The type of the action, such as `show_portrait`.
    pub action: &'static str,
    /// The action in one line.
    pub summary: String,
}

pub(super) fn of(game: &Game<'_>) -> Vec<BriefingLine> {
    let scenario = game.simulator().scenario;
    let printer = Printer::new(scenario, TriggerList::Briefing);
    let (mut lines, mut at_ms) = (Vec::new(), 0);
    for (briefing, record) in scenario.briefings().iter().enumerate() {
        let plays = Entry::<Condition>::meaning_of(&record.conditions[0]).kind == Condition::MissionBriefing;
        let copies =
            if plays { game.roster().copies(crate::roster::owner_bits(record), game.first_human()) } else { 0 };
        for stored in
            std::iter::repeat_n(record.listed_actions(), copies).flatten().filter(|stored| !stored.is_disabled())
        {
            let holds_ms = match Entry::<BriefingAction>::meaning_of(stored).kind {
                BriefingAction::Wait { duration_ms } => duration_ms,
                BriefingAction::Transmission { modifier, duration_ms, sound_ms, .. } => {
                    modifier.apply(sound_ms, duration_ms)
                }
                _ => 0,
            };
            let holds_ms = u64::from(holds_ms).next_multiple_of(POLL_MS);
            let (action, summary) =
                (words::kind::<BriefingAction>(stored), words::abridged(&printer.action_line(stored)));
            lines.push(BriefingLine { at_ms, holds_ms, briefing, action, summary });
            at_ms += holds_ms;
        }
    }
    lines
}
