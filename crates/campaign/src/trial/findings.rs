//! Lint's findings, at the lines that they came from and in the mission's own names.

use star_edit_chk::Player;
use star_edit_lint::{Finding, Linter, MapKind};

use super::{NEVER_PLAYS, Trial};
use crate::Severity;
use crate::diagnostic::{Fault, Problem};
use crate::plan::SideId;

/// The rules that find a trigger which never runs, and name its conditions.
const DEAD_TRIGGER_RULES: [&str; 5] =
    ["never-fires", "switch-never-set", "contradictory-conditions", "deaths-never-counted", "goal-out-of-reach"];
/// The rules on how triggers are written, about which the author of a generated one can do nothing.
const STYLE_RULES: [&str; 2] = ["twin-conditions", "costly-condition-first"];

impl Trial<'_> {
    /// `searched` is what the search has found. It tells the same faults by their cause, so they are left out here.
    pub(super) fn lint(&self, searched: &[Problem]) -> Vec<Problem> {
        let report = Linter::new(self.map).with_terrain(|| self.terrain).judged_as(MapKind::Mission).check();
        let mut problems: Vec<Problem> = Vec::new();
        for finding in report.findings.iter().filter(|finding| !self.is_expected(finding)) {
            let rule = finding.rule.to_string();
            let is_generated = finding.trigger.is_some_and(|index| self.compiled.generated.contains(&index));
            let is_dead = is_generated && DEAD_TRIGGER_RULES.contains(&rule.as_str());
            if (is_dead || (is_generated && rule == "ends-at-once")) && !searched.is_empty() {
                continue;
            }
            let problem = if is_dead { self.dead_condition(finding) } else { Some(self.locate(finding, is_generated)) };
            let Some(problem) = problem else { continue };
            // One line may have become many triggers.
            let is_told = |told: &Problem| (told.span, &told.rule) == (problem.span, &problem.rule);
            if !(is_generated && problems.iter().any(is_told)) {
                problems.push(problem);
            }
        }
        problems
    }

    fn is_expected(&self, finding: &Finding) -> bool {
        let compiled = self.compiled;
        let rule = finding.rule.to_string();
        // The stage reports some of lint's faults under the same rule, and knows their lines.
        let is_told = compiled.notes.iter().any(|note| note.rule.as_deref() == Some(&rule));
        let is_machinery = |index: usize| {
            compiled.plumbing.contains(&index)
                || (compiled.choices.contains(&index) && finding.action.is_none())
                || (compiled.generated.contains(&index) && STYLE_RULES.contains(&rule.as_str()))
        };
        is_told || finding.trigger.is_some_and(is_machinery)
    }

    /// For a condition that no part depends on, such as a wave's `until`. `None` if the author wrote no condition there.
    fn dead_condition(&self, finding: &Finding) -> Option<Problem> {
        let span = self.compiled.source_map.trigger(finding.trigger?);
        if self.compiled.plan.tests().iter().all(|(test, _)| test.span != span) {
            return None;
        }
        let fault = Fault::new(format!("{} can never come true", self.quote(span)));
        let help = "see that the mission has the units, the switch or the way that it needs";
        Some(fault.help(help).at(span).found_by(Severity::Warning, NEVER_PLAYS))
    }

    fn locate(&self, finding: &Finding, is_generated: bool) -> Problem {
        let origins = &self.compiled.source_map;
        let step = finding.trigger.zip(finding.action).and_then(|at| origins.actions.get(&at).copied());
        let trigger = finding.trigger.map(|index| origins.trigger(index));
        let span = step.or(trigger).or(finding.briefing.and(origins.briefing)).unwrap_or(origins.mission);
        let message = match finding.trigger {
            // A trigger of the base map has no line, so its number is all there is to go by.
            Some(index) if !origins.triggers.contains_key(&index) => {
                format!("in trigger {index} of the base map: {}", finding.message)
            }
            // Whoever writes triggers knows the players by their numbers.
            Some(_) if !is_generated => self.with_lines(&finding.message),
            _ => self.with_sides(&self.with_lines(&finding.message)).replace("\"Arrivals: ", "\""),
        };
        // Units that a scene spawns and does not send may well be meant as guards.
        if is_generated && finding.rule.to_string() == "idle-wave" {
            let fault = Fault::new("these units stay where they appear until someone comes near");
            let help = "if they are to attack, write `reinforce UNITS from PLACE to PLACE`, or `send` them afterwards";
            return fault.help(help).at(span).found_by(Severity::Note, "idle-wave");
        }
        Fault::new(message).help(finding.help).at(span).found_by(finding.severity, &finding.rule.to_string())
    }

    /// Puts the author's line in place of each `trigger 12`.
    pub(super) fn with_lines(&self, text: &str) -> String {
        replace_numbered(text, "trigger ", |index| {
            let span = *self.compiled.source_map.triggers.get(&index)?;
            Some(if self.compiled.generated.contains(&index) {
                format!("{} on line {}", self.quote(span), self.line(span))
            } else {
                format!("your trigger on line {}", self.line(span))
            })
        })
    }

    /// Puts the side in place of each `Player 2`.
    fn with_sides(&self, text: &str) -> String {
        replace_numbered(text, "Player ", |number| {
            let player = Player(u8::try_from(number.checked_sub(1)?).ok()?);
            Some(self.side_in_words(self.compiled.plan.names.sides.of_player(player)?))
        })
    }

    pub(super) fn side_in_words(&self, side: SideId) -> String {
        match side {
            SideId::PLAYER => "the player".to_owned(),
            SideId::ENEMY => "the enemy".to_owned(),
            _ => format!("the side `{}`", self.compiled.plan.names.sides[side].name),
        }
    }
}

/// Replaces each `word` that has a number after it, where `name_of` has a name for that number.
fn replace_numbered(text: &str, word: &str, name_of: impl Fn(usize) -> Option<String>) -> String {
    let mut pieces = text.split(word);
    let mut replaced = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number = piece[..piece.len() - rest.len()].parse().ok();
        match number.and_then(&name_of) {
            Some(name) => replaced.extend([name.as_str(), rest]),
            None => replaced.extend([word, piece]),
        }
    }
    replaced
}
