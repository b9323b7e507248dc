//! What the author wrote that should come to pass, each with the rule that brings it about.
//!
//! `T` is a rule while lowering, and the index of its trigger afterwards.

use crate::source::Span;

/// A victory or a defeat.
#[derive(Clone, Debug)]
pub(crate) struct Exit<T = usize> {
    pub trigger: T,
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartKind {
    Scene,
    Goal,
    Reveal,
    Reward,
    Wave,
    /// With its index. Its trigger wins it, and so begins the next.
    Phase(usize),
}

/// A scene, a goal or the like. It has played once its trigger has run.
#[derive(Clone, Debug)]
#[allow(dead_code, reason = "the trial of a mission does not search for its parts yet")]
pub(crate) struct Part<T = usize> {
    pub kind: PartKind,
    pub trigger: T,
    pub span: Span,
}

impl<T> Exit<T> {
    pub(crate) fn located(self, index: impl Fn(T) -> usize) -> Exit {
        Exit { trigger: index(self.trigger), text: self.text, span: self.span }
    }
}

impl<T> Part<T> {
    pub(crate) fn located(self, index: impl Fn(T) -> usize) -> Part {
        Part { kind: self.kind, trigger: index(self.trigger), span: self.span }
    }
}
