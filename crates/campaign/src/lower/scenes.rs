//! Scenes. A player has one wait timer, so a scene that waits holds a lock, and the others queue behind it.

use star_edit_triggers::{Action, MAX_ACTIONS};

use super::flags::FlagKey;
use super::{Lowerer, Part, PartKind, Site};
use crate::logic::{Check, Effect, Flag, FlagKind, Statement};
use crate::phrase::{Step, Test};
use crate::source::{Span, Spanned};

/// Actions of a trigger that go to its comment, the lock, freezing, and calling the next part.
const OVERHEAD: usize = 8;

/// A scene whose start has been arranged for.
pub(super) struct Cue<'p> {
    label: String,
    checks: Vec<Check>,
    steps: &'p [Spanned<Step>],
    freeze: bool,
    /// What it is to the author, unless it merely goes with a wave or the victory.
    part: Option<(PartKind, Span)>,
}

impl<'a> Lowerer<'a> {
    /// A scene may have to queue, and its condition may pass meanwhile, so a flag remembers it.
    pub(super) fn scene_cues(&mut self) -> Vec<Cue<'a>> {
        let plan = self.plan;
        let mut cues = Vec::new();
        for (number, scene) in (1..).zip(&plan.scenes) {
            let phase = scene.scope.unwrap_or(0);
            let label = match (scene.is_intro, scene.scope) {
                (true, None) => "Intro".to_owned(),
                (true, Some(_)) => format!("Intro of phase {}", phase + 1),
                (false, _) => format!("Scene {number}"),
            };
            let flag = if scene.when.value == Test::Start {
                self.flag(self.begun(phase))
            } else {
                let ways = self.ways(&scene.when, Site::new(&label, scene.when.span, scene.scope));
                let during = self.during(scene.scope);
                self.latch(&format!("{label} cued"), scene.when.span, ways, &during)
            };
            cues.push(Cue {
                freeze: scene.freeze,
                part: Some((PartKind::Scene, scene.when.span)),
                ..self.cue(label, flag, &scene.steps)
            });
        }
        for (number, goal) in plan.goals.iter().enumerate().filter(|(_, goal)| !goal.reward.is_empty()) {
            let flag = self.flag(FlagKey::GoalMet(number));
            let part = Some((PartKind::Reward, goal.reward[0].span));
            cues.push(Cue { part, ..self.cue(format!("Reward of goal {}", number + 1), flag, &goal.reward) });
        }
        for (number, wave) in plan.waves.iter().enumerate().filter(|(_, wave)| !wave.announce.is_empty()) {
            let flag = self.flag(FlagKey::WaveCame(number));
            cues.push(self.cue(format!("Warning of wave {}", number + 1), flag, &wave.announce));
        }
        cues
    }

    fn cue(&mut self, label: String, flag: Flag, steps: &'a [Spanned<Step>]) -> Cue<'a> {
        Cue { label, checks: vec![Check::IsSet(flag), self.is_clear(FlagKey::Won)], steps, freeze: false, part: None }
    }

    pub(super) fn scenes(&mut self, cues: Vec<Cue<'_>>) {
        for cue in cues {
            self.scene(cue, None);
        }
        let checks = vec![self.is_set(FlagKey::Won)];
        let debrief = Cue { label: "Debrief".to_owned(), checks, steps: &self.plan.debrief, freeze: false, part: None };
        self.scene(debrief, Some(FlagKey::Debriefed));
    }

    fn scene(&mut self, cue: Cue<'_>, done: Option<FlagKey>) {
        let pause = Effect::Plain(Action::PauseGame);
        let unpause = Effect::Plain(Action::UnpauseGame);
        let mut all = Vec::new();
        for step in cue.steps {
            let effects = self.step(step, step.span);
            for effect in self.notes.keep(effects, step.span).unwrap_or_default() {
                // The game skips a camera move while it is paused, and is said to create no units then.
                let thaws = cue.freeze && matches!(effect, Effect::Camera(_) | Effect::Create { .. });
                let effects = if thaws { vec![unpause, effect, pause] } else { vec![effect] };
                all.extend(effects.into_iter().map(|effect| Statement { effect, step: Some(step.span) }));
            }
        }
        let waits = all.iter().any(|statement| statement.effect.blocks());
        let parts = all.chunks(MAX_ACTIONS - OVERHEAD);
        let count = parts.len();
        let mut checks = cue.checks;
        for (number, part) in (1..).zip(parts) {
            let span = part[0].step.unwrap_or(self.input.title);
            let mut before = Vec::new();
            let mut after = Vec::new();
            if waits {
                checks.push(self.is_clear(FlagKey::Playing));
                before.push(self.set(FlagKey::Playing));
            }
            if cue.freeze {
                before.extend([self.set(FlagKey::Frozen), pause]);
                after.extend([unpause, self.clear(FlagKey::Frozen)]);
            }
            // The next part stands right below this one, so it takes the lock before any other scene can.
            let mut following = Vec::new();
            if number < count {
                let next = self.program.flag(FlagKind::Generated, format!("{}, part {}", cue.label, number + 1), span);
                after.push(Effect::Set(next));
                following.push(Check::IsSet(next));
            } else if let Some(done) = done.clone() {
                after.push(self.set(done));
            }
            if waits {
                after.push(self.clear(FlagKey::Playing));
            }
            let before = before.into_iter().map(Statement::from);
            let statements = before.chain(part.iter().copied()).chain(after.into_iter().map(Statement::from));
            let trigger = self.program.rule(&cue.label, span, std::mem::replace(&mut checks, following), statements).id;
            if let (1, Some((kind, span))) = (number, cue.part) {
                self.parts.push(Part { kind, trigger, span });
            }
        }
    }
}
