//! Trying a compiled mission out: lint, and the search for its endings.

use std::ops::ControlFlow;

use star_edit_lint::{Linter, MapKind};
use star_edit_map::Map;
use star_edit_playtest::{Cause, Outcome, Refusal, SearchOptions, Simulator, Verdict};
use star_edit_terrain::Terrain;

use crate::compile::Compiled;
use crate::diagnostic::{Fault, Problem};
use crate::source::Source;
use crate::{Ending, Mission, Position, Severity};

pub(crate) struct Trial<'a> {
    pub map: &'a Map,
    pub terrain: &'a Terrain,
    pub compiled: &'a Compiled,
    pub sources: &'a [Source],
}

impl Trial<'_> {
    pub(crate) fn lint(&self) -> Vec<Problem> {
        let origins = &self.compiled.source_map;
        let report = Linter::new(self.map).with_terrain(|| self.terrain).judged_as(MapKind::Mission).check();
        let is_expected = |finding: &star_edit_lint::Finding| {
            let Compiled { plumbing, choices, .. } = self.compiled;
            finding.trigger.is_some_and(|index| {
                plumbing.contains(&index) || (choices.contains(&index) && finding.action.is_none())
            })
        };
        let is_told = |rule: String| self.compiled.notes.iter().any(|note| note.rule.as_deref() == Some(&rule));
        let findings = report.findings.into_iter().filter(|it| !is_expected(it) && !is_told(it.rule.to_string()));
        let problems = findings.map(|finding| {
            let step = finding.trigger.zip(finding.action).and_then(|at| origins.actions.get(&at).copied());
            let span =
                step.or(finding.trigger.map(|index| origins.trigger(index))).or(finding.briefing.and(origins.briefing));
            // A trigger of the base map has no line, so its number is all there is to go by.
            let foreign = finding.trigger.filter(|index| !origins.triggers.contains_key(index));
            let message = foreign.map_or(finding.message.clone(), |index| {
                format!("in trigger {index} of the base map: {}", finding.message)
            });
            Fault::new(message)
                .help(finding.help)
                .at(span.unwrap_or(origins.mission))
                .found_by(finding.severity, &finding.rule.to_string())
        });
        problems.collect()
    }

    fn with_cast(&self, words: String) -> String {
        let members = self.compiled.plan.names.cast.members.iter();
        let named = members.filter_map(|member| Some((member.body?, member.name.as_str())));
        named.fold(words, |words, (body, name)| {
            words.replace(&format!("all {body}"), name).replace(&body.to_string(), name)
        })
    }

    /// Fills in the mission's endings. One that the author declared must be reached.
    pub(crate) fn search(
        &self,
        cancelled: &dyn Fn() -> bool,
        built: &mut Mission,
    ) -> (Vec<Problem>, Option<star_edit_playtest::Search>) {
        let Compiled { exits, source_map, routes, .. } = self.compiled;
        let simulator = Simulator::with_terrain(self.map.scenario(), self.terrain);
        let watch = |_| if cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let search = match simulator.search_watched(&SearchOptions::default(), watch) {
            Ok(search) => search,
            Err(error) => {
                return (
                    vec![Fault::new(format!("the mission could not be played: {error}")).at(source_map.mission)],
                    None,
                );
            }
        };
        built.idle = Some(search.idle.outcome);
        let mut problems = Vec::new();
        for exit in exits.iter().filter(|exit| search.endings.iter().all(|found| found.trigger != exit.trigger)) {
            problems.push(
                Fault::new("the search does not see this as an ending").at(exit.span).found_by(Severity::Error, RULE),
            );
        }
        for mut found in search.endings.clone() {
            if found.verdict == Verdict::Reached && found.steps.is_empty() {
                found.steps.push("Let the time pass. In the game, the enemy fights back meanwhile.".to_owned());
            }
            let exit = exits.iter().find(|exit| exit.trigger == found.trigger);
            if found.verdict != Verdict::Reached && exit.is_some_and(|exit| !exit.required) {
                continue;
            }
            // The variables allow it, so the search is more likely to be at fault than the mission.
            let is_plausible =
                found.verdict == Verdict::Unknown && routes.iter().any(|route| route.target == found.trigger);
            let span = source_map.trigger(found.trigger);
            if found.verdict != Verdict::Reached {
                let what = if found.kind == Outcome::Victory { "victory" } else { "ending" };
                let how = if found.verdict == Verdict::Unreachable {
                    "can never happen"
                } else {
                    "was not reached by any play that was tried"
                };
                let fault = Fault::new(format!(
                    "this {what} {how}: {}",
                    found.reason.as_deref().unwrap_or("no reason is known")
                ));
                let help = match found.kind {
                    Outcome::Victory => {
                        "see that the player has units that can get there and do it, and that no defeat comes first"
                    }
                    _ => "see that an enemy can bring it about and that no other ending comes first, or leave it out",
                };
                // A hero whom no enemy can see makes a mission easy, but does not break it.
                let is_unseen = matches!(found.cause, Some(Cause::Unmet { refusal: Some(Refusal::NoDetector), .. }));
                let is_required = exit.is_some() && !is_plausible && (found.kind == Outcome::Victory || !is_unseen);
                problems.push(
                    fault
                        .help(help)
                        .at(span)
                        .found_by(if is_required { Severity::Error } else { Severity::Warning }, RULE),
                );
            }
            built.endings.push(Ending {
                kind: found.kind,
                objective: exit.map_or_else(|| format!("trigger {}", found.trigger), |exit| exit.text.clone()),
                position: Position::new(self.sources, span, None),
                trigger: found.trigger,
                verdict: found.verdict,
                steps: found.steps.into_iter().map(|step| self.with_cast(step)).collect(),
                script: found.script,
            });
        }
        built.endings.sort_by_key(|ending| ending.kind != Outcome::Victory);
        (problems, Some(search))
    }
}

const RULE: &str = "ending-not-reached";
