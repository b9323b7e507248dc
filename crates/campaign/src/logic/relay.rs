//! Sharing a program out between a computer and several humans.
//!
//! State must change once, whoever is present, so a computer runs the rules. But the game shows a text, and applies a
//! victory or an alliance, only to the owner of the trigger. Such effects move to a rule of the humans, which the
//! computer calls by setting a flag. The humans have the lowest slots, so they all see it once, in the next cycle.

use star_edit_chk::Player;
use star_edit_triggers::{Action, Group};

use super::{Check, Effect, Family, Flag, FlagKind, Program, Rule, Runner, Statement};

impl Effect {
    /// Whether it reaches only whoever runs it.
    fn is_personal(self) -> bool {
        match self {
            Self::Show(_) | Self::Transmit { .. } | Self::Play(_) | Self::Camera(_) | Self::Ping(_) => true,
            // The next map is read back from the trigger that has the victory.
            Self::Objectives(_) | Self::NextMap(_) => true,
            Self::Plain(action) => matches!(
                action,
                Action::Victory
                    | Action::Defeat
                    | Action::SetAllianceStatus { .. }
                    | Action::RunAiScript { .. }
                    | Action::TalkingPortrait { .. }
                    | Action::MuteUnitSpeech
                    | Action::UnmuteUnitSpeech
            ),
            _ => false,
        }
    }

    fn ends_the_game(self) -> bool {
        matches!(self, Self::Plain(Action::Victory | Action::Defeat))
    }
}

struct Relay<'a> {
    program: &'a mut Program,
    party: Group,
    /// The flags that are set for one round of the humans only.
    pulses: Vec<Flag>,
}

impl Program {
    /// Makes `director` run the logic, and the `party` of humans all that is personal.
    pub(crate) fn relay(&mut self, director: Player, party: Group) {
        self.director = director;
        let rules = std::mem::take(&mut self.rules);
        let Some(span) = rules.first().map(|rule| rule.span) else { return };
        let mut relay = Relay { program: self, party, pulses: Vec::new() };
        for rule in rules {
            if rule.runner == Runner::Director {
                relay.split(rule);
            } else {
                relay.program.rules.push(rule);
            }
        }
        let pulses = relay.pulses;
        let rules = std::mem::take(&mut self.rules);
        self.clear_each_cycle("The humans have had their news", span, &pulses);
        self.rules.extend(rules);
    }
}

impl Relay<'_> {
    fn split(&mut self, mut rule: Rule) {
        let mut personal = Vec::new();
        for statement in std::mem::take(&mut rule.statements) {
            if statement.effect.is_personal() {
                personal.push(statement);
            }
            match statement.effect {
                Effect::Wait(ms) | Effect::Transmit { ms, .. } => {
                    if !personal.is_empty() {
                        self.call(&mut rule, std::mem::take(&mut personal), true);
                        // The end of a wait brings the next cycle at once, so the humans see the line on time.
                        rule.statements.push(Effect::Wait(0).into());
                    }
                    rule.statements.push(Statement { effect: Effect::Wait(ms), ..statement });
                }
                effect if effect.is_personal() => {}
                _ => rule.statements.push(statement),
            }
        }
        if !personal.is_empty() {
            self.call(&mut rule, personal, false);
        }
        self.program.rules.push(rule);
    }

    /// Adds a rule of the humans, and makes `caller` call it. Only one scene waits at a time, so there is at most one call
    /// before a wait in any cycle.
    fn call(&mut self, caller: &mut Rule, statements: Vec<Statement>, is_before_wait: bool) {
        let kind = if is_before_wait { FlagKind::Exclusive(Family::Line) } else { FlagKind::Generated };
        let comment = self.program.declarations[caller.comment.0].label.clone();
        let flag = self.program.flag(kind, format!("For the humans: {comment}"), caller.span);
        if is_before_wait || caller.repeats {
            self.pulses.push(flag);
        }
        caller.statements.push(Effect::Set(flag).into());
        let is_ending = statements.iter().any(|statement| statement.effect.ends_the_game());
        let called = self.program.rule(&comment, caller.span, [Check::IsSet(flag)], statements);
        called.runner = Runner::Party(self.party);
        called.repeats = caller.repeats;
        called.is_plumbing = !is_ending;
        if is_ending {
            // An ending is known by the trigger that ends the game.
            std::mem::swap(&mut called.id, &mut caller.id);
        }
    }
}
