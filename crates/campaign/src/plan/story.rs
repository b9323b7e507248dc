//! Phases, objectives, briefing and scenes.

use super::{Goal, Objective, Planner, Scene, Scope};
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{Leaning, Test, Who};
use crate::source::{Spanned, Text};
use crate::wording::Phrase;

impl Planner<'_> {
    pub(super) fn story(&mut self, mission: &format::Mission) {
        self.briefing(&mission.briefing);
        self.revivals(&mission.revive);
        let is_boss_fight = !mission.own.boss.is_empty() && mission.phase.is_empty() && mission.ending.is_empty();
        let has_own_goal = mission.own.archetype.is_some() || mission.own.win.is_some() || is_boss_fight;
        if !has_own_goal && mission.phase.is_empty() && mission.ending.is_empty() {
            let fault = Fault::new("this mission cannot be won")
                .help("add an `archetype`, such as \"survive\", or a `win`, such as \"destroy enemy buildings\"");
            self.notes.add(fault, mission.title.span);
        }
        let written = format::Phase { span: mission.title.span, ..mission.own.clone() };
        self.part(&written, None, has_own_goal);
        for phase in mission.phase.iter().take(super::MAX_PARTS + 1) {
            self.part(phase, Some(self.plan.phases.len()), true);
        }
        self.endings(&mission.ending);
        self.default_defeat(&written);
        self.deadlines();
        self.plan.debrief = self.steps(&mission.debrief);
        self.refuse_stray_won();
        self.match_portraits();
    }

    /// Plans the mission's own keys (`scope` is `None`) or those of a phase.
    fn part(&mut self, written: &format::Phase, scope: Scope, has_goal: bool) {
        let first = self.plan.phases.len();
        let faults = self.notes.0.len();
        self.archetype(written, scope);
        let bosses: Vec<Spanned<Who>> = written.boss.iter().filter_map(|boss| self.boss(boss, scope)).collect();
        if let Some(boss) = bosses.first().filter(|_| has_goal && self.plan.phases.len() == first) {
            let whos = bosses.iter().map(|boss| boss.value.clone()).collect();
            self.phase(boss.span.holding(Test::Gone(whos, Leaning::Hostile)));
        }
        self.plan.may_lack_units |= self.notes.0.len() > faults;
        if let Some(win) = &written.win {
            self.written_win(win, first);
        }
        if has_goal && self.plan.phases.len() == first && self.notes.0.len() == faults {
            self.notes.add(
                Fault::new("this has no goal").help("add an `archetype`, or a `win` with a condition"),
                written.span,
            );
        }
        for lose in &written.lose {
            match &lose.when {
                Some(when) => {
                    let test = self.test(when);
                    self.defeat(test, lose.text.as_ref(), scope);
                }
                None => self.notes.add(Fault::new("this way to lose needs `when`"), lose.span),
            }
        }
        for goal in &written.goal {
            let reveal = goal.reveal.as_ref().map(|reveal| self.test(reveal));
            let reward = self.steps(&goal.reward);
            let test = self.test(&goal.when);
            let objective = self.objective(test, goal.text.as_ref(), scope);
            let listed = self.words().phrase(Phrase::ListedOptional, &[("text", &objective.text)]);
            self.plan.goals.push(Goal { objective, listed, reveal, reward });
        }
        let steps = self.steps(&written.intro);
        if let Some(first) = steps.first() {
            let when = first.span.holding(Test::Start);
            self.plan.scenes.push(Scene { is_intro: true, ..Scene::new(when, steps, scope) });
        }
        for scene in &written.scene {
            let steps = self.steps(&scene.steps);
            let when = self.test(&scene.when);
            let repeats = scene.repeat || when.leaves().iter().any(|leaf| matches!(leaf, Test::Every(_)));
            self.plan.scenes.push(Scene { freeze: scene.freeze, repeats, ..Scene::new(when, steps, scope) });
        }
        self.pieces(written, scope);
        let faults = self.notes.0.len();
        for wave in &written.wave {
            self.wave(wave, has_goal.then_some(first));
        }
        self.plan.may_lack_units |= self.notes.0.len() > faults;
    }

    fn written_win(&mut self, win: &format::Outcome, phase: usize) {
        match (&win.when, &win.text) {
            (Some(when), text) => {
                let test = self.test(when);
                let objective = self.objective(test, text.as_ref(), Some(phase));
                match self.plan.phases.get_mut(phase) {
                    Some(from_archetype) => *from_archetype = objective,
                    None => self.plan.phases.push(objective),
                }
            }
            (None, Some(text)) => {
                let text = self.shown(text);
                if let Some(from_archetype) = self.plan.phases.get_mut(phase) {
                    from_archetype.text = text;
                }
            }
            (None, None) => {}
        }
    }

    fn objective(&self, test: Spanned<Test>, text: Option<&Text>, scope: Scope) -> Objective {
        let text = text.map_or_else(|| self.words().sentence(&self.words().goal(&test)), |text| self.shown(text));
        Objective { test, text, scope, secret: false }
    }

    /// Adds a phase that is won by `test`.
    pub(super) fn phase(&mut self, test: Spanned<Test>) -> &mut Objective {
        let number = self.plan.phases.len();
        let objective = self.objective(test, None, Some(number));
        self.plan.phases.push_mut(objective)
    }

    /// Adds a way to lose. One that an archetype has already supplied takes the author's words.
    pub(super) fn defeat(&mut self, mut test: Spanned<Test>, text: Option<&Text>, scope: Scope) {
        test.value.scale_times(self.setting.level.time_limits);
        let text = text.map(|text| self.shown(text));
        let covers =
            |other: &&mut Objective| other.test.is_worded_as(&test) && (other.scope.is_none() || other.scope == scope);
        match (self.plan.defeats.iter_mut().find(covers), text) {
            (Some(known), Some(text)) => known.text = text,
            (Some(_), None) => {}
            (None, text) => {
                let text = text.unwrap_or_else(|| self.words().sentence(&self.words().warning(&test)));
                self.plan.defeats.push(Objective { test, text, scope, secret: false });
            }
        }
    }
}
