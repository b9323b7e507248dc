//! Why a trigger did not run, told of the author's own goals, scenes and endings.

use star_edit_playtest::{Cause, Outcome, Refusal};
use star_edit_triggers::{Action, Condition, SwitchAction, SwitchState, Trigger};

use super::{Verdicts, real_time};
use crate::lower::PartKind;
use crate::phrase::Test;
use crate::source::Span;

/// A cause in words, and what would remove it.
pub(super) struct Explanation {
    pub reason: String,
    pub remedy: &'static str,
}

impl Explanation {
    pub(super) fn new(reason: impl Into<String>, remedy: &'static str) -> Self {
        Self { reason: reason.into(), remedy }
    }
}

/// A condition that stayed false.
pub(super) struct FalseCondition {
    pub trigger: usize,
    pub condition: Condition,
    /// What it found in the nearest miss. A proof has played no game.
    pub actual: Option<u32>,
}

const COMES_TOO_LATE: &str = "let it come earlier, or let the mission last longer, or leave it out";
const OWN_GOAL: &str = "give it a goal, a place or enemies of its own";
const TRY_BY_HAND: &str =
    "see that the player has units that can get there and do it; a playtest script can try a play by hand";

impl Verdicts<'_> {
    pub(super) fn explain(&self, trigger: usize, cause: Option<&Cause>) -> Explanation {
        if let Some(reason) = self.phase_of(trigger).and_then(|phase| self.why_won_at_once(phase)) {
            let what = if self.trial.compiled.plan.phases.len() == 1 { "the mission" } else { "its phase" };
            return Explanation::new(format!("{what} is won as it begins, since {reason}"), OWN_GOAL);
        }
        if self.variables_allow(trigger) == Some(false) {
            return self.never_true(self.condition_span(trigger));
        }
        match cause {
            Some(Cause::EndedFirst { trigger: ending, outcome, seconds, .. }) => {
                self.ended_first(*ending, *outcome, *seconds)
            }
            Some(Cause::Overruled { trigger: other, outcome, .. }) => Explanation::new(
                format!(
                    "{} comes at the same moment, and counts instead",
                    self.ending_in_words(Some(*other), *outcome)
                ),
                "give the two different conditions, or leave one out",
            ),
            Some(Cause::Unmet { conditions, refusal, .. }) => {
                let chain =
                    conditions.iter().filter_map(|it| self.false_condition(it.trigger, it.condition, Some(it.actual)));
                self.unmet(trigger, chain.collect(), *refusal)
            }
            Some(Cause::Impossible) => {
                let causes = self.simulator.possibilities().map(|proof| proof.causes(trigger)).unwrap_or_default();
                let chain = causes.iter().filter_map(|it| self.false_condition(it.trigger, it.condition, None));
                self.unmet(trigger, chain.collect(), None)
            }
            Some(Cause::Waiting { .. }) => {
                Explanation::new("the game is over before it has played to its end", COMES_TOO_LATE)
            }
            Some(Cause::NotTried) => Explanation::new(
                "the search ran out of work before it got that far",
                "a playtest with more effort may find a way",
            ),
            Some(Cause::NoEndScreen | Cause::DrawForAll) => Explanation::new(
                "another trigger's Victory or Defeat gets in its way",
                "look at the endings in `triggers`, or among those kept from the base map",
            ),
            _ => Explanation::new("its conditions never held at one and the same moment", TRY_BY_HAND),
        }
    }

    /// Where the author wrote what a trigger waits for. A scene's own trigger stands at its first step instead.
    fn condition_span(&self, trigger: usize) -> Span {
        let compiled = self.trial.compiled;
        let part = compiled.parts.iter().find(|part| part.trigger == trigger);
        part.map_or(compiled.source_map.trigger(trigger), |part| part.span)
    }

    /// The phase to which a trigger's condition belongs, if it does not hold throughout a mission of several.
    fn phase_of(&self, trigger: usize) -> Option<usize> {
        let plan = &self.trial.compiled.plan;
        let span = self.condition_span(trigger);
        if plan.phases.len() == 1 {
            return Some(0);
        }
        let waves = plan.waves.iter().map(|wave| (wave.span, wave.scope));
        let tests = plan.tests().into_iter().map(|(test, scope)| (test.span, scope));
        // An archetype's goal and its defeats share their words.
        tests.chain(waves).rfind(|&(own, _)| own == span)?.1
    }

    fn read_trigger(&self, index: usize) -> Option<Trigger> {
        self.trial.map.scenario().triggers().get(index).map(Trigger::<Action>::meaning_of)
    }

    fn false_condition(&self, trigger: usize, index: usize, actual: Option<u32>) -> Option<FalseCondition> {
        let condition = self.read_trigger(trigger)?.conditions.get(index)?.kind;
        Some(FalseCondition { trigger, condition, actual })
    }

    fn ended_first(&self, ending: Option<usize>, outcome: Outcome, seconds: f64) -> Explanation {
        let ending = self.ending_in_words(ending, outcome);
        Explanation::new(format!("{ending} ends the mission first, after {}", real_time(seconds)), COMES_TOO_LATE)
    }

    fn ending_in_words(&self, trigger: Option<usize>, outcome: Outcome) -> String {
        let origins = &self.trial.compiled.source_map;
        match trigger {
            Some(trigger) if let Some(exit) = self.exit(trigger) => format!("the {outcome} {:?}", exit.text),
            Some(trigger) if let Some(&span) = origins.triggers.get(&trigger) => {
                format!("the {outcome} in your trigger on line {}", self.trial.line(span))
            }
            Some(trigger) => format!("the {outcome} in trigger {trigger} of the base map"),
            None => format!("a {outcome}"),
        }
    }

    /// `chain` leads from a condition of `trigger` down to the root, which is what the author can change.
    fn unmet(&self, trigger: usize, chain: Vec<FalseCondition>, refusal: Option<Refusal>) -> Explanation {
        let Some(root) = chain.last() else {
            return Explanation::new("its conditions cannot all hold", TRY_BY_HAND);
        };
        let origins = &self.trial.compiled.source_map;
        let span = origins.trigger(root.trigger);
        let named = match root.condition {
            Condition::Switch { .. } => self.unmet_switch(root.condition, span),
            _ => self.unmet_in_the_world(root, refusal),
        };
        let mut why = named.unwrap_or_else(|| self.unmet_count(root.trigger, span));
        let is_elsewhere = self.trial.line(span) != self.trial.line(self.condition_span(trigger));
        if is_elsewhere && !self.tests_at(span).is_empty() {
            why.reason = format!(
                "it waits for {} on line {}, and {}",
                self.trial.quote(span),
                self.trial.line(span),
                why.reason
            );
        }
        why
    }

    /// The simple tests of the condition that the author wrote at a span.
    fn tests_at(&self, span: Span) -> Vec<&Test> {
        let tests = self.trial.compiled.plan.tests().into_iter().filter(|(test, _)| test.span == span);
        tests.flat_map(|(test, _)| test.value.leaves()).collect()
    }

    /// What the compiler knows of a trigger that depends on variables or chance; `None` for any other.
    pub(super) fn variables_allow(&self, trigger: usize) -> Option<bool> {
        let compiled = self.trial.compiled;
        if compiled.routes.iter().any(|route| route.target == trigger) {
            return Some(true);
        }
        let part = compiled.parts.iter().find(|part| part.trigger == trigger);
        if !self.tests_at(self.condition_span(trigger)).iter().any(|test| matches!(test, Test::Compare(_))) {
            return None;
        }
        // No routes are planned into the middle of a scene, so there the lack of one proves nothing.
        Some(part.is_some_and(|part| matches!(part.kind, PartKind::Resume | PartKind::Then)))
    }

    fn never_true(&self, span: Span) -> Explanation {
        let remedy =
            "see that the scenes which change them can play often enough; one plays once unless it has `repeat`";
        Explanation::new(format!("the variables never make {} true", self.trial.quote(span)), remedy)
    }

    /// For a variable or a clock that did not get far enough.
    fn unmet_count(&self, trigger: usize, span: Span) -> Explanation {
        let tests = self.tests_at(span);
        if tests.iter().any(|test| matches!(test, Test::Compare(_))) {
            return self.never_true(span);
        }
        if tests.iter().any(|test| matches!(test, Test::Before(_))) {
            return Explanation::new("its time is up before the rest can come true", "give it more time");
        }
        let idle = self.search.idle;
        let is_timed =
            tests.iter().any(|test| matches!(test, Test::After(_) | Test::Timer(_) | Test::Every(_) | Test::Hold(..)));
        if is_timed || tests.is_empty() {
            let phases = &self.trial.compiled.plan.phases;
            let phase = self.phase_of(trigger).filter(|_| phases.len() > 1).and_then(|phase| phases.get(phase));
            if let Some(Test::Timer(length) | Test::After(length)) = phase.map(|phase| &phase.test.value) {
                return Explanation::new(format!("its phase ends after {length}"), COMES_TOO_LATE);
            }
            if idle.outcome != Outcome::None {
                return self.ended_first(idle.trigger, idle.outcome, idle.seconds);
            }
        }
        Explanation::new(format!("no way was found to {}", self.trial.quote(span)), TRY_BY_HAND)
    }

    /// Generated switches record which parts have played, so a switch is told by the part that sets it.
    fn unmet_switch(&self, condition: Condition, span: Span) -> Option<Explanation> {
        let Condition::Switch { switch, state } = condition else { return None };
        let name = self.trial.map.scenario().switch_name(switch).unwrap_or_default().to_lowercase();
        for test in self.tests_at(span) {
            if let Test::Switch(written) = test
                && written.to_lowercase() == name
            {
                let how = if state == SwitchState::CLEARED { "clear" } else { "set" };
                let remedy =
                    "see that a scene which can play before it has `set switch` or `clear switch` with that name";
                return Some(Explanation::new(format!("the switch `{written}` is never {how} in time"), remedy));
            }
        }
        let setter = self.trial.compiled.parts.iter().find(|part| self.sets(part.trigger, condition))?;
        let is_missed = self.search.milestones.iter().any(|it| it.trigger == setter.trigger && it.cause.is_some());
        if state == SwitchState::SET && !is_missed {
            return None;
        }
        let event = match setter.kind {
            PartKind::Phase(phase) => format!("the goal {:?}", self.trial.compiled.plan.phases[phase].text),
            PartKind::Goal | PartKind::Reveal => {
                format!("{} on line {}", self.trial.quote(setter.span), self.trial.line(setter.span))
            }
            _ => return None,
        };
        Some(if state == SwitchState::CLEARED {
            Explanation::new(format!("{event} always comes first, and after that it is too late"), COMES_TOO_LATE)
        } else {
            Explanation::new(format!("{event} has to come first, and no way to that was found"), TRY_BY_HAND)
        })
    }

    /// Whether a trigger sets the switch that a condition tests.
    fn sets(&self, trigger: usize, condition: Condition) -> bool {
        let Condition::Switch { switch, .. } = condition else { return false };
        let setting = Action::set_switch(switch, SwitchAction::SET);
        self.read_trigger(trigger).is_some_and(|it| it.actions.iter().any(|action| action.kind == setting))
    }

    /// Whether a trigger waits for a switch that another sets.
    pub(super) fn depends_on(&self, trigger: usize, other: usize) -> bool {
        let conditions = self.read_trigger(trigger).map(|it| it.conditions).unwrap_or_default();
        let is_awaited = |condition: Condition| matches!(condition, Condition::Switch { state: SwitchState::SET, .. });
        other != trigger && conditions.iter().any(|it| is_awaited(it.kind) && self.sets(other, it.kind))
    }
}
