//! Playing a script: its events on their frames, and its assertions.

use star_edit_chk::{Player, StringId, text};

use crate::events::{Applied, Refusal};
use crate::game::Game;
use crate::meter::work;
use crate::options::{FRAMES_PER_SECOND, MAX_SECONDS};
use crate::program::{Effect, Outcome};
use crate::script::{Expectation, Script, Subject, Timed, When};
use crate::simulator::{Progress, Watch};
use crate::{Error, Options, Simulator, words};

/// The most work that one game may take, in steps of about one condition. A run that needs more stops, and says so.
pub const MAX_PLAY_WORK: u64 = 4_000_000_000;

const DEFAULT_SECONDS: u32 = 3600;
const SECONDS_AFTER_SCRIPT: u32 = 600;
/// How long past its time a run goes on for the end screen of a result that is in.
pub(crate) const END_SCREEN_PATIENCE: u32 = 60 * FRAMES_PER_SECOND;
pub(crate) const WORK_BETWEEN_REPORTS: u64 = 500_000;

pub(crate) struct Happening {
    pub(crate) timed: Timed,
    pub(crate) frame: u32,
    pub(crate) result: Result<Applied, Refusal>,
}

/// What an assertion found, and on which frame.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) value: u32,
    pub(crate) frame: u32,
}

pub(crate) struct Run<'s> {
    pub(crate) game: Game<'s>,
    pub(crate) script: &'s Script,
    pub(crate) options: Options,
    pub(crate) until: u32,
    pub(crate) happenings: Vec<Happening>,
    pub(crate) findings: Vec<Option<Finding>>,
    pub(crate) out_of_work: bool,
    /// Whether the watcher asked to stop.
    pub(crate) interrupted: bool,
    /// What the first human has been shown, in lower case, and the journal lines that this covers.
    shown: (String, usize),
}

pub(crate) fn run<'s>(
    simulator: &'s Simulator<'s>,
    script: &'s Script,
    options: &Options,
    watch: Watch<'_>,
) -> Result<Run<'s>, Error> {
    run_with(simulator, script, options, &mut |_| (), watch)
}

/// Plays with automatic players, who get the game after every trigger cycle.
pub(crate) fn run_with<'s>(
    simulator: &'s Simulator<'s>,
    script: &'s Script,
    options: &Options,
    players: &mut dyn FnMut(&mut Game<'_>),
    watch: Watch<'_>,
) -> Result<Run<'s>, Error> {
    let options = simulator.checked(&script.setup.or(options))?;
    let usual = DEFAULT_SECONDS.max(script.last_frame() / FRAMES_PER_SECOND + SECONDS_AFTER_SCRIPT).min(MAX_SECONDS);
    let mut game = Game::new(simulator, &options).with_combat_if_asked(&options);
    game.start_journal();
    let mut run = Run {
        game,
        script,
        until: options.until_seconds.unwrap_or(usual) * FRAMES_PER_SECOND,
        options,
        happenings: Vec::new(),
        findings: vec![None; script.expectations.len()],
        out_of_work: false,
        interrupted: false,
        shown: (String::new(), 0),
    };
    run.play(players, watch);
    Ok(run)
}

impl Run<'_> {
    fn play(&mut self, players: &mut dyn FnMut(&mut Game<'_>), watch: Watch<'_>) {
        let mut next_report = 0;
        while self.game.end_screen_frame().is_none() && !self.out_of_work && !self.interrupted {
            self.apply_due_events();
            let deadline = self.check(false);
            let frame = self.game.frame();
            let is_decided = self.game.result(self.game.first_human()) != Outcome::None;
            let end =
                if is_decided { self.until.max(self.frame_of_result() + END_SCREEN_PATIENCE) } else { self.until };
            if frame >= end {
                break;
            }
            // An event comes before its frame's cycle. Units stand still in a pause, so there it waits.
            let event = self.script.events.get(self.happenings.len()).filter(|_| !self.game.clock().paused);
            let event = event.map_or(u32::MAX, |timed| timed.frame.saturating_sub(1));
            if self.game.advance(end.min(deadline).min(event).max(frame + 1)) {
                players(&mut self.game);
            }
            if self.game.work() >= next_report {
                next_report = self.game.work() + WORK_BETWEEN_REPORTS;
                self.out_of_work = self.game.work() > MAX_PLAY_WORK;
                let progress = Progress { done: frame.min(self.until).into(), total: self.until.into() };
                self.interrupted = watch(progress).is_break();
            }
            self.check(false);
        }
        self.check(true);
    }

    fn frame_of_result(&self) -> u32 {
        self.game.decisions()[self.game.first_human().index()].frame
    }

    fn apply_due_events(&mut self) {
        let frame = self.game.frame() + 1;
        while let Some(&timed) = self.script.events.get(self.happenings.len()) {
            let is_held = self.game.clock().paused && timed.event != crate::events::Event::Skip;
            if timed.frame > frame || is_held || self.game.work() > MAX_PLAY_WORK {
                return;
            }
            let result = self.game.apply(timed.event, timed.force);
            self.happenings.push(Happening { timed, frame, result });
        }
    }

    /// Settles the assertions that can be, and returns the next frame on which one is due.
    fn check(&mut self, is_over: bool) -> u32 {
        let (frame, mut next) = (self.game.frame(), u32::MAX);
        for (index, expectation) in self.script.expectations.iter().enumerate() {
            if self.findings[index].is_some() || (!is_over && matches!(expectation.subject, Subject::Outcome(..))) {
                continue;
            }
            let (deadline, may_be_early) = match expectation.when {
                When::At(deadline) => (deadline, false),
                When::By(deadline) => (deadline, true),
                When::End => (u32::MAX, false),
            };
            let is_due = is_over || frame >= deadline;
            let value = (is_due || may_be_early).then(|| self.measure(expectation));
            match value.filter(|value| is_due || (expectation.min..=expectation.max).contains(value)) {
                Some(value) => self.findings[index] = Some(Finding { value, frame }),
                None => next = next.min(deadline),
            }
        }
        next
    }

    fn measure(&mut self, expectation: &Expectation) -> u32 {
        self.game.charge(match expectation.subject {
            Subject::Units(_) => self.game.world().units.scan_cost(),
            _ => work::ASSERTION,
        });
        let game = &self.game;
        match &expectation.subject {
            &Subject::Outcome(player, wanted) => (self.outcome_by(player, expectation.when) == wanted).into(),
            &Subject::Switch(switch) => game.switch(switch).into(),
            &Subject::Fired(trigger) => game.times_fired(trigger),
            Subject::Units(units) => {
                units.candidates(game, None).iter().filter(|(_, unit)| unit.completed && !unit.hallucination).count()
                    as u32
            }
            &Subject::Counter(rows, group) => {
                game.counters().sum(rows, game.roster().members(group, game.first_human()))
            }
            Subject::Countdown => game.countdown(),
            Subject::Text(words) => {
                self.read_new_texts();
                self.game.charge(self.shown.0.len() as u64 / 32);
                self.shown.0.contains(words).into()
            }
        }
    }

    fn read_new_texts(&mut self) {
        let (game, scenario) = (&self.game, self.game.simulator().scenario);
        let lines = game.journal().map_or(&[][..], |journal| &journal.lines);
        for line in lines[self.shown.1..].iter().filter(|line| game.copies()[line.copy].player == game.first_human()) {
            let step = game.rule(line.copy).steps[line.step];
            let record = words::action_record(scenario, (game.copies()[line.copy].trigger as usize, step.slot.into()));
            if matches!(step.effect, Effect::Show | Effect::Transmission(_) | Effect::Objectives) {
                self.shown.0 += &text::plain(&scenario.text(StringId(record.text.get()))).to_lowercase();
                self.shown.0.push('\0');
            }
        }
        self.shown.1 = lines.len();
    }

    /// The outcome as the player knows it. The first human knows nothing without an end screen.
    pub(crate) fn outcome_by(&self, player: Option<Player>, when: When) -> Outcome {
        let (game, player) = (&self.game, player.unwrap_or(self.game.first_human()));
        let decided = game.decisions().get(player.index()).map_or(0, |decision| decision.frame);
        match when {
            When::At(frame) | When::By(frame) if decided > frame => Outcome::None,
            _ if player == game.first_human() && game.end_screen_frame().is_none() => Outcome::None,
            _ => game.result(player),
        }
    }
}
