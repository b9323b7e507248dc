//! Scenes, goals, rewards, waves and phases: each should be able to play, and no phase should be over as it begins.

use star_edit_playtest::{Cause, Milestone, Outcome, Verdict};
use star_edit_triggers::clock::CYCLE_FRAMES;

use super::{NEVER_PLAYS, Trial, Verdicts};
use crate::Severity;
use crate::diagnostic::{Fault, Problem};
use crate::lower::{Part, PartKind};
use crate::phrase::Test;

/// A phase that is won within this many frames of its beginning gave the player nothing to do.
const AT_ONCE: u32 = 2 * CYCLE_FRAMES;

impl Trial<'_> {
    /// Which arm of an `if` plays depends on much that no route foresees, so arms are left to the proof.
    pub(super) fn searched_parts(&self) -> impl Iterator<Item = &Part> {
        self.compiled.parts.iter().filter(|part| part.kind != PartKind::Then)
    }
}

impl Verdicts<'_> {
    pub(super) fn missed_parts(&self) -> Vec<Problem> {
        let mut missed: Vec<(&Part, &Milestone)> = self.trial.searched_parts().zip(&self.search.milestones).collect();
        missed.retain(|(_, milestone)| milestone.verdict != Verdict::Reached);
        let mut problems = Vec::new();
        for &(part, milestone) in &missed {
            let mut notes = self.trial.compiled.notes.iter();
            let is_told = notes.any(|note| note.span == part.span && note.rule.as_deref() == Some("too-late"));
            // A reward whose goal is never met, say, is one fault and not two.
            let follows_another = missed.iter().any(|(other, _)| self.depends_on(part.trigger, other.trigger));
            if is_told || follows_another {
                continue;
            }
            let (what, verb) = match part.kind {
                PartKind::Goal => ("goal", "be met"),
                PartKind::Reveal => ("goal", "be revealed"),
                PartKind::Reward => ("reward", "play"),
                PartKind::Teleporter => ("teleporter", "be used"),
                PartKind::Shop => ("shop", "sell anything"),
                PartKind::Wave => ("wave", "come"),
                PartKind::Announcement => ("announcement", "play"),
                PartKind::Phase(_) => ("phase", "be won"),
                PartKind::Resume => ("wait", "end"),
                PartKind::Scene | PartKind::Then => ("scene", "play"),
            };
            let how = match milestone.verdict {
                Verdict::Unreachable => format!("can never {verb}"),
                _ => format!("could not {verb} in any play that was tried"),
            };
            let cause = milestone.cause.as_ref();
            let severity = if self.is_inconclusive(part.trigger, cause) { Severity::Note } else { Severity::Warning };
            let why = self.explain(part.trigger, cause);
            let fault = Fault::new(format!("this {what} {how}: {}", why.reason)).help(why.remedy);
            problems.push(fault.at(part.span).found_by(severity, NEVER_PLAYS));
        }
        problems
    }

    /// The arms of an `if` whose condition is proved never to hold.
    pub(super) fn dead_branches(&self) -> Vec<Problem> {
        let mut arms: Vec<&Part> = self.trial.compiled.parts.iter().collect();
        arms.retain(|part| part.kind == PartKind::Then);
        if arms.is_empty() {
            return Vec::new();
        }
        let Some(proof) = self.simulator.possibilities() else { return Vec::new() };
        let mut problems = Vec::new();
        for arm in arms.into_iter().filter(|arm| !proof.may_run(arm.trigger)) {
            let why = self.explain(arm.trigger, Some(&Cause::Impossible));
            let fault = Fault::new(format!("this `then` can never play: {}", why.reason)).help(why.remedy);
            problems.push(fault.at(arm.span).found_by(Severity::Warning, NEVER_PLAYS));
        }
        problems
    }

    pub(super) fn phases_won_at_once(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (index, phase) in self.trial.compiled.plan.phases.iter().enumerate() {
            if let Some(reason) = self.why_won_at_once(index) {
                let what = if self.trial.compiled.plan.phases.len() == 1 { "mission" } else { "phase" };
                let fault = Fault::new(format!("this {what} is won as it begins: {reason}"));
                let help = "give it a goal, a place or enemies of its own, or leave it out";
                problems.push(fault.help(help).at(phase.test.span).found_by(Severity::Warning, "won-at-once"));
            }
        }
        problems
    }

    /// `None` unless the winning play wins this phase with no move after the one that began it.
    pub(super) fn why_won_at_once(&self, phase: usize) -> Option<String> {
        let compiled = self.trial.compiled;
        let is_won = |it: &&star_edit_playtest::Ending| it.kind == Outcome::Victory && it.verdict == Verdict::Reached;
        let victory = self.search.endings.iter().find(is_won)?;
        let won_on = |phase: usize| {
            let part = compiled.parts.iter().find(|part| part.kind == PartKind::Phase(phase))?;
            victory.starts.iter().find(|start| start.trigger == part.trigger).map(|start| start.frame)
        };
        let begun = if phase == 0 { 0 } else { won_on(phase - 1)? };
        let won = won_on(phase)?;
        let has_move = |from: u32| victory.events.iter().any(|event| (from..=won).contains(&event.frame));
        if won > begun + AT_ONCE || has_move(if phase == 0 { 0 } else { begun + 1 }) {
            return None;
        }
        let goal = &compiled.plan.phases[phase];
        Some(match &goal.test.value {
            // A short time is what the author asked for.
            Test::Start | Test::Timer(_) | Test::After(_) | Test::Hold(..) => return None,
            Test::Rescue(_) if phase == 0 => "the captives start within reach of the player's units".to_owned(),
            Test::Reach(_, place) => {
                format!("the player is at `{}` already", compiled.plan.names.places[*place].name)
            }
            _ if phase == 0 => format!("the goal {:?} is met from the start", goal.text),
            _ => format!("the play that wins the phase before has met the goal {:?} too", goal.text),
        })
    }
}
