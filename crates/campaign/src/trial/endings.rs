//! Victories and defeats: the play that leads to each, or why there is none.

use star_edit_chk::UnitType;
use star_edit_playtest::{Cause, Ending as Found, Outcome, Refusal, Verdict};
use star_edit_triggers::clock::FRAMES_PER_GAME_SECOND;

use super::{ENDING_NOT_REACHED, Party, Verdicts};
use crate::diagnostic::{Fault, Problem};
use crate::lower::Exit;
use crate::plan::SideId;
use crate::{Ending, Position, Severity};

impl Verdicts<'_> {
    pub(super) fn exit(&self, trigger: usize) -> Option<&Exit> {
        self.trial.compiled.exits.iter().find(|exit| exit.trigger == trigger)
    }

    /// The victories, then the defeats.
    pub(super) fn endings(&self) -> Vec<Ending> {
        let mut endings = Vec::new();
        for found in self.search.endings.iter().filter(|found| !self.is_spare(found)) {
            let span = self.trial.compiled.source_map.trigger(found.trigger);
            let objective = match self.exit(found.trigger) {
                Some(exit) => exit.text.clone(),
                None => format!("trigger {}", found.trigger),
            };
            endings.push(Ending {
                kind: found.kind,
                objective,
                position: Position::new(self.trial.sources, span, None),
                trigger: found.trigger,
                verdict: found.verdict,
                steps: self.steps(found),
                script: found.script.clone(),
            });
        }
        endings.sort_by_key(|ending| ending.kind != Outcome::Victory);
        endings
    }

    /// The play in words, with the cast under their names.
    fn steps(&self, found: &Found) -> Vec<String> {
        if found.verdict == Verdict::Reached && found.events.is_empty() {
            return vec!["Let the time pass. In the game, the enemy fights back meanwhile.".to_owned()];
        }
        let names = &self.trial.compiled.plan.names;
        let name_of = |unit: UnitType| {
            let member = unit.forms().into_iter().find_map(|form| names.cast.embodied_as(form));
            member.map(|member| member.name.value.clone())
        };
        let mut steps = Vec::new();
        for timed in &found.events {
            let seconds = (f64::from(timed.frame) * 10.0 / f64::from(FRAMES_PER_GAME_SECOND)).round() / 10.0;
            let words = timed.event.describe(self.trial.map.scenario(), names.sides.player(SideId::PLAYER), &name_of);
            steps.push(format!("{seconds} s: {words}"));
        }
        steps
    }

    /// Whether an ending is only there in case no other comes first, and one always does.
    fn is_spare(&self, found: &Found) -> bool {
        found.verdict != Verdict::Reached && self.exit(found.trigger).is_some_and(|exit| !exit.required)
    }

    fn is_reached(&self, kind: Outcome) -> bool {
        self.search.endings.iter().any(|found| found.kind == kind && found.verdict == Verdict::Reached)
    }

    pub(super) fn missed_endings(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for exit in &self.trial.compiled.exits {
            if self.search.endings.iter().all(|found| found.trigger != exit.trigger) {
                let fault = Fault::new("the search does not see this as an ending");
                problems.push(fault.at(exit.span).found_by(Severity::Error, ENDING_NOT_REACHED));
            }
        }
        let mut missed: Vec<&Found> = self.search.endings.iter().collect();
        missed.retain(|found| found.verdict != Verdict::Reached && !self.is_spare(found));
        if self.party == Party::WithoutPlayer1 {
            missed.retain(|found| found.kind == Outcome::Victory && !self.is_reached(Outcome::Victory));
        }
        // One cause that keeps several endings away is told once, and of a victory if it can be.
        missed.sort_by_key(|found| found.kind != Outcome::Victory);
        let mut reasons = Vec::new();
        for found in missed {
            let what = if found.kind == Outcome::Victory { "victory" } else { "defeat" };
            let how = match found.verdict {
                Verdict::Unreachable => "can never happen",
                _ => "was not reached by any play that was tried",
            };
            let Some(exit) = self.exit(found.trigger) else {
                problems.push(self.missed_own_ending(found, how));
                continue;
            };
            let why = self.explain(found.trigger, found.cause.as_ref());
            let severity = self.severity(found, exit);
            if reasons.contains(&(why.reason.clone(), severity)) {
                continue;
            }
            let fault = Fault::new(format!("the {what} {:?} {how}: {}", exit.text, why.reason));
            problems.push(fault.help(why.remedy).at(exit.span).found_by(severity, ENDING_NOT_REACHED));
            reasons.push((why.reason, severity));
        }
        problems
    }

    /// It is an error only if the mission cannot be won or lost as its author wrote it.
    fn severity(&self, found: &Found, exit: &Exit) -> Severity {
        let is_error =
            if self.party == Party::WithoutPlayer1 || self.is_inconclusive(found.trigger, found.cause.as_ref()) {
                false
            } else if found.kind == Outcome::Victory {
                // The author may have meant a victory in `triggers` to take the place of the generated one.
                let is_own_way = |other: &Found| other.kind == Outcome::Victory && self.exit(other.trigger).is_none();
                !self.search.endings.iter().any(|other| other.verdict == Verdict::Reached && is_own_way(other))
            } else {
                // Units that no enemy can see or get at make a mission easy, but do not break it.
                let refusal = match found.cause {
                    Some(Cause::Unmet { refusal, .. }) => refusal,
                    _ => None,
                };
                let is_written = self.trial.compiled.written_defeats.contains(&exit.span);
                let is_out_of_reach = matches!(refusal, Some(Refusal::NoWeapon | Refusal::OutOfRange)) && !is_written;
                let is_safe = refusal == Some(Refusal::NoDetector) || is_out_of_reach;
                self.party == Party::Everyone && !is_safe && (is_written || !self.is_reached(Outcome::Defeat))
            };
        if is_error { Severity::Error } else { Severity::Warning }
    }

    /// Whoever wrote a trigger knows it by its conditions, which the search's own words name.
    fn missed_own_ending(&self, found: &Found, how: &str) -> Problem {
        let reason = self.trial.with_lines(found.reason.as_deref().unwrap_or("no reason is known"));
        let help = "see that its conditions can come true, and that no other ending comes first";
        let fault = Fault::new(format!("this {} {how}: {reason}", found.kind)).help(help);
        fault.at(self.trial.compiled.source_map.trigger(found.trigger)).found_by(Severity::Warning, ENDING_NOT_REACHED)
    }
}
