//! The lines of the briefing and the steps of scenes.

use super::Planner;
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{Speech, Step, Time};
use crate::source::{Span, Spanned, Text};
use crate::syntax;

/// The most branches of one `random`.
pub const MAX_RANDOM_BRANCHES: usize = 32;

impl Planner<'_> {
    pub(super) fn briefing(&mut self, lines: &[format::Line]) {
        for line in lines {
            for text in rows_of(line) {
                if self.notes.is_full() {
                    return;
                }
                let names = &self.plan.names;
                let speech = match &line.speaker {
                    Some(name) => names.said_by(Some(name), &text),
                    None => names.speech(&text).transpose().unwrap_or_else(|| names.said_by(None, &text)),
                };
                if let Some(speech) = self.notes.keep(speech, text.span) {
                    let speech = self.voiced(speech, &text, line);
                    self.plan.briefing.push(text.span.holding(speech));
                }
            }
        }
    }

    pub(super) fn steps(&mut self, written: &[format::Step]) -> Vec<Spanned<Step>> {
        let mut steps = Vec::new();
        for entry in written {
            match entry {
                format::Step::Rows(rows) => {
                    steps.extend(rows.iter().filter_map(|row| self.simple_step(row, &format::Line::default())));
                }
                format::Step::Line(line) => {
                    steps.extend(rows_of(line).iter().filter_map(|row| self.simple_step(row, line)));
                }
                format::Step::If(branch) => {
                    let test = self.test(&branch.r#if);
                    let then = self.steps(&branch.then);
                    let otherwise = self.steps(&branch.r#else);
                    if branch.then.is_empty() && branch.r#else.is_empty() {
                        let fault = Fault::new("this `if` has no steps");
                        self.notes.add(fault.help("add then = [\"STEP\"], else = [\"STEP\"], or both"), branch.span);
                    }
                    steps.push(branch.span.holding(Step::If { test, then, otherwise }));
                }
                format::Step::Random(choice) => steps.extend(self.random(&choice.random, choice.span)),
            }
        }
        self.with_frozen_sequences(steps)
    }

    pub(super) fn random(&mut self, branches: &[Vec<format::Step>], span: Span) -> Option<Spanned<Step>> {
        if !(1..=MAX_RANDOM_BRANCHES).contains(&branches.len()) {
            let fault = Fault::new(format!("`random` takes 1 to {MAX_RANDOM_BRANCHES} branches"));
            let example = "write it like { random = [[\"grant 50 gas\"], [\"show Nothing here.\"]] }";
            self.notes.add(fault.help(example), span);
            return None;
        }
        Some(span.holding(Step::Random(branches.iter().map(|branch| self.steps(branch)).collect())))
    }

    /// Makes one step of those between `freeze` and `unfreeze`.
    fn with_frozen_sequences(&mut self, written: Vec<Spanned<Step>>) -> Vec<Spanned<Step>> {
        let mut steps = Vec::new();
        let mut written = written.into_iter();
        while let Some(step) = written.next() {
            match step.value {
                Step::Freeze(true) => {
                    let frozen = written.by_ref().take_while(|step| !matches!(step.value, Step::Freeze(false)));
                    let frozen = frozen.filter(|step| !matches!(step.value, Step::Freeze(true))).collect();
                    steps.push(step.span.holding(Step::Sequence { steps: frozen, is_frozen: true }));
                }
                Step::Freeze(false) => {
                    let fault = Fault::new("no `freeze` comes before this in the same list of steps");
                    self.notes.add(fault.help("add the step \"freeze\" where the game is to stop"), step.span);
                }
                _ => steps.push(step),
            }
        }
        steps
    }

    fn simple_step(&mut self, text: &Text, line: &format::Line) -> Option<Spanned<Step>> {
        if self.notes.is_full() {
            return None;
        }
        let step = match &line.speaker {
            Some(name) => self.plan.names.said_by(Some(name), text).map(Step::Say),
            None => self.plan.names.step(text),
        };
        if step.is_err() && line.speaker.is_none() && syntax::speech(text).is_none() {
            self.plan.may_lack_units = true;
        }
        match self.notes.keep(step, text.span)? {
            Step::Say(speech) => Some(text.span.holding(Step::Say(self.voiced(speech, text, line)))),
            _ if line.voice.is_some() || line.time.is_some() => {
                self.notes.add(Fault::new("only a spoken line can have `voice` or `time`"), line.span);
                None
            }
            step => Some(text.span.holding(step)),
        }
    }

    /// The speech as the player is to read and hear it.
    fn voiced(&mut self, speech: Speech, text: &Text, line: &format::Line) -> Speech {
        let time = self.notes.optional(&line.time, Time::parse);
        let words = self.setting.wording.text(&speech.words, text.span);
        let speaker = speech.speaker.map(|(_, portrait)| match speech.member {
            Some(member) => (self.shown(&self.plan.names.cast.members[member].name), portrait),
            None => (self.words().unit(portrait, false), portrait),
        });
        Speech { speaker, words, voice: line.voice.clone(), time, ..speech }
    }

    /// A character who is on the map speaks with the face that the player sees there. That is known only at the end.
    pub(super) fn match_portraits(&mut self) {
        let plan = &mut self.plan;
        let cast = &plan.names.cast;
        let mut adjust = |speech: &mut Speech| {
            if let (Some((_, portrait)), Some(member)) = (&mut speech.speaker, speech.member) {
                *portrait = cast.face(member);
            }
        };
        for speech in &mut plan.briefing {
            adjust(&mut speech.value);
        }
        let scenes = plan.scenes.iter_mut().map(|scene| &mut scene.steps);
        let rewards = plan.goals.iter_mut().map(|goal| &mut goal.reward);
        let announcements = plan.waves.iter_mut().map(|wave| &mut wave.announce);
        let debriefs = plan.endings.iter_mut().map(|ending| &mut ending.debrief).chain([&mut plan.debrief]);
        for steps in scenes.chain(rewards).chain(announcements).chain(debriefs) {
            each_speech(steps, &mut adjust);
        }
    }
}

fn each_speech(steps: &mut [Spanned<Step>], visit: &mut impl FnMut(&mut Speech)) {
    for step in steps {
        match &mut step.value {
            Step::Say(speech) => visit(speech),
            Step::If { then, otherwise, .. } => {
                each_speech(then, visit);
                each_speech(otherwise, visit);
            }
            Step::Sequence { steps, .. } => each_speech(steps, visit),
            Step::Random(branches) => branches.iter_mut().for_each(|branch| each_speech(branch, visit)),
            _ => {}
        }
    }
}

/// A text by itself may hold several lines, one to a row; with a speaker, a voice or a time it is always one.
fn rows_of(line: &format::Line) -> Vec<Text> {
    if line.speaker.is_some() || line.voice.is_some() || line.time.is_some() {
        return vec![line.text.clone()];
    }
    line.text.lines().map(str::trim).filter(|row| !row.is_empty()).map(|row| line.text.span.holding(row)).collect()
}
