//! What is timed for after its phase or mission has ended.

use super::{Plan, Scope};
use crate::diagnostic::{Fault, Problem, Severity};
use crate::phrase::{Test, Time};

impl Plan {
    pub(super) fn too_late(&self) -> Vec<Problem> {
        let unconditional = self.waves.iter().filter(|wave| wave.when.is_none());
        let waves = unconditional.map(|wave| ("wave never comes", wave.first, wave.scope, wave.span));
        let scenes = self.scenes.iter().map(|scene| ("scene never plays", &scene.when, scene.scope));
        let goals = self.goals.iter().flat_map(|goal| {
            let reveal = goal.reveal.iter().map(|reveal| ("goal is never revealed", reveal, goal.objective.scope));
            reveal.chain([("goal is never met", &goal.objective.test, goal.objective.scope)])
        });
        let timed = scenes.chain(goals).filter_map(|(what, test, scope)| match test.value {
            Test::After(time) => Some((what, time, scope, test.span)),
            _ => None,
        });
        let late = waves.chain(timed).filter_map(|(what, time, scope, span)| {
            let length = self.length(scope).filter(|length| time.ms > length.ms)?;
            let part = if scope.is_none() || self.phases.len() == 1 { "the mission" } else { "its phase" };
            let fault = Fault::new(format!("this {what}: it is due after {time}, and {part} ends after {length}"));
            Some(fault.help("make it earlier, or give more `time`").at(span).found_by(Severity::Warning, "too-late"))
        });
        late.collect()
    }

    /// How long a phase or the mission lasts, if only the clock ends it.
    fn length(&self, scope: Scope) -> Option<Time> {
        if !self.has_own_goal {
            return None;
        }
        let phases = scope.map_or(Some(self.phases.as_slice()), |phase| self.phases.get(phase..=phase))?;
        let total = phases.iter().try_fold(0, |ms: u32, phase| match phase.test.value {
            Test::Timer(time) | Test::After(time) => Some(ms.saturating_add(time.ms)),
            _ => None,
        });
        total.map(Time::real)
    }
}
