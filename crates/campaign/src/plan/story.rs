//! Phases, objectives, briefing and scenes.

use super::{Goal, Objective, Planner, Scene, Scope};
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{Speech, Step, Test, Time};
use crate::source::{Spanned, Text};
use crate::wording::Phrase;

impl Planner<'_> {
    pub(super) fn story(&mut self, mission: &format::Mission) {
        for line in &mission.briefing {
            for text in lines_of(line) {
                if self.notes.is_full() {
                    break;
                }
                let names = &self.plan.names;
                let speech = match &line.speaker {
                    Some(name) => names.said_by(Some(name), &text),
                    None => {
                        names.speech(&text).and_then(|speech| speech.map_or_else(|| names.said_by(None, &text), Ok))
                    }
                };
                let speech =
                    self.notes.keep(speech, text.span).map(|speech| text.span.holding(self.voiced(speech, line)));
                self.plan.briefing.extend(speech);
            }
        }
        let has_own_goal = mission.own.archetype.is_some() || mission.own.win.is_some();
        if !has_own_goal && mission.phase.is_empty() {
            let fault = Fault::new("this mission cannot be won")
                .help("add an `archetype`, such as \"survive\", or a `win`, such as \"destroy enemy buildings\"");
            self.notes.add(fault, mission.title.span);
        }
        let written = format::Phase { span: mission.title.span, ..mission.own.clone() };
        self.part(&written, None, has_own_goal);
        for phase in mission.phase.iter().take(super::MAX_PARTS + 1) {
            self.part(phase, Some(self.plan.phases.len()), true);
        }
        self.default_defeat(&written);
        self.plan.debrief = self.steps(&mission.debrief);
    }

    /// Plans the mission's own keys (`scope` is `None`) or those of a phase.
    fn part(&mut self, written: &format::Phase, scope: Scope, has_goal: bool) {
        let first = self.plan.phases.len();
        let faults = self.notes.0.len();
        self.archetype(written, scope);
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
                Some(when) => self.test(when).into_iter().for_each(|test| self.defeat(test, lose.text.as_ref(), scope)),
                None => self.notes.add(Fault::new("this way to lose needs `when`"), lose.span),
            }
        }
        for goal in &written.goal {
            let reveal = goal.reveal.as_ref().and_then(|reveal| self.test(reveal));
            let reward = self.steps(&goal.reward);
            if let Some(test) = self.test(&goal.when) {
                let objective = self.objective(test, goal.text.as_ref(), scope);
                let listed = self.words().phrase(Phrase::ListedOptional, &[("text", &objective.text)]);
                self.plan.goals.push(Goal { objective, listed, reveal, reward });
            }
        }
        if let Some(line) = written.intro.first() {
            let steps = self.steps(&written.intro);
            self.plan.scenes.push(Scene {
                when: line.span.holding(Test::Start),
                steps,
                scope,
                freeze: false,
                is_intro: true,
            });
        }
        for scene in &written.scene {
            let steps = self.steps(&scene.steps);
            if let Some(when) = self.test(&scene.when) {
                self.plan.scenes.push(Scene { when, steps, scope, freeze: scene.freeze, is_intro: false });
            }
        }
        for wave in &written.wave {
            self.wave(wave, has_goal.then_some(first));
        }
    }

    fn written_win(&mut self, win: &format::Outcome, phase: usize) {
        match (&win.when, &win.text) {
            (Some(when), text) => {
                let Some(test) = self.test(when) else { return };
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

    pub(super) fn steps(&mut self, lines: &[format::Line]) -> Vec<Spanned<Step>> {
        let mut steps = Vec::new();
        for line in lines {
            for text in lines_of(line) {
                if self.notes.is_full() {
                    break;
                }
                let step = match &line.speaker {
                    Some(name) => self.plan.names.said_by(Some(name), &text).map(Step::Say),
                    None => self.plan.names.step(&text),
                };
                match self.notes.keep(step, text.span) {
                    Some(Step::Say(speech)) => steps.push(text.span.holding(Step::Say(self.voiced(speech, line)))),
                    Some(_) if line.voice.is_some() || line.time.is_some() => {
                        self.notes.add(Fault::new("only a spoken line can have `voice` or `time`"), line.span);
                    }
                    step => steps.extend(step.map(|step| text.span.holding(step))),
                }
            }
        }
        steps
    }

    fn voiced(&mut self, speech: Speech, line: &format::Line) -> Speech {
        let time = self.notes.optional(&line.time, Time::parse);
        let words = self.setting.wording.text(&speech.words, line.text.span);
        let speaker = speech.speaker.map(|(_, portrait)| match speech.member {
            Some(member) => (self.shown(&self.plan.names.cast.members[member].name), portrait),
            None => (self.words().unit(portrait, false), portrait),
        });
        Speech { speaker, words, voice: line.voice.clone(), time, ..speech }
    }
}

/// A plain string may hold a whole script, one line to a row; a table is always one line.
fn lines_of(line: &format::Line) -> Vec<Text> {
    if line.speaker.is_some() || line.voice.is_some() || line.time.is_some() {
        return vec![line.text.clone()];
    }
    line.text.lines().map(str::trim).filter(|row| !row.is_empty()).map(|row| line.text.span.holding(row)).collect()
}
