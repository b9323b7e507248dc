//! What the author wrote that should come to pass, each with the rule that brings it about.
//!
//! `T` is a rule while lowering, and the index of its trigger afterwards.

use super::Lowerer;
use super::routes::{Event, routes};
use crate::logic::RuleId;
use crate::source::Span;

/// A victory or a defeat.
#[derive(Clone, Debug)]
pub(crate) struct Exit<T = usize> {
    pub trigger: T,
    pub text: String,
    pub span: Span,
    /// If not, it is only there in case nothing else ends the mission first, and need not be possible.
    pub required: bool,
}

/// A trigger that depends on variables or chance, and that these allow to run as far as is known.
#[derive(Clone, Debug)]
pub(crate) struct Route<T = usize> {
    pub target: T,
    /// What must run before it, each one more time.
    pub waypoints: Vec<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartKind {
    Scene,
    Goal,
    Reveal,
    Reward,
    Wave,
    Teleporter,
    Shop,
    Announcement,
    /// What follows a `wait until`.
    Resume,
    /// The first arm of an `if`.
    Then,
    /// With its index. Its trigger wins it, and so begins the next.
    Phase(usize),
}

/// A scene, a goal or the like. It has played once its trigger has run.
#[derive(Clone, Debug)]
pub(crate) struct Part<T = usize> {
    pub kind: PartKind,
    pub trigger: T,
    pub span: Span,
}

impl<T> Exit<T> {
    pub(crate) fn located(self, index: impl Fn(T) -> usize) -> Exit {
        Exit { trigger: index(self.trigger), text: self.text, span: self.span, required: self.required }
    }
}

impl<T> Part<T> {
    pub(crate) fn located(self, index: impl Fn(T) -> usize) -> Part {
        Part { kind: self.kind, trigger: index(self.trigger), span: self.span }
    }
}

impl<T> Route<T> {
    pub(crate) fn located(self, index: impl Fn(T) -> usize) -> Route {
        Route { target: index(self.target), waypoints: self.waypoints.into_iter().map(index).collect() }
    }
}

impl Lowerer<'_> {
    pub(super) fn parts(&self) -> Vec<Part<RuleId>> {
        let plan = self.plan;
        let part = |(&event, &trigger): (&Event, &RuleId)| {
            let (kind, span) = match event {
                Event::Scene(index) => (PartKind::Scene, plan.scenes[index].when.span),
                Event::Reveal(index) => (PartKind::Reveal, plan.goals[index].reveal.as_ref()?.span),
                Event::Goal(index) => (PartKind::Goal, plan.goals[index].objective.test.span),
                Event::Reward(index) => (PartKind::Reward, plan.goals[index].reward.first()?.span),
                Event::Wave(index) => (PartKind::Wave, plan.waves[index].span),
                Event::Teleporter(index) => (PartKind::Teleporter, plan.teleporters[index].span),
                Event::Shop(index) => (PartKind::Shop, plan.shops[index].span),
                Event::Phase(index) => (PartKind::Phase(index), plan.phases[index].test.span),
                Event::Announcement(index) => (PartKind::Announcement, plan.waves[index].announce.first()?.span),
                Event::Resume(span) => (PartKind::Resume, span),
                Event::Branch(span, 0) => (PartKind::Then, span),
                _ => return None,
            };
            Some(Part { kind, trigger, span })
        };
        let mut parts: Vec<_> = self.events.iter().filter_map(part).collect();
        // Endings stand before the last phase, and may take every way to win it.
        if !plan.endings.is_empty() {
            parts.retain(|part| part.kind != PartKind::Phase(plan.phases.len() - 1));
        }
        parts
    }

    pub(super) fn routes(&self) -> Vec<Route<RuleId>> {
        let rule = |event: &Event| self.events.get(event).copied();
        let route = |(event, waypoints): (&Event, &Vec<Event>)| {
            Some(Route { target: rule(event)?, waypoints: waypoints.iter().filter_map(rule).collect() })
        };
        routes(self.plan).iter().filter_map(route).collect()
    }
}
