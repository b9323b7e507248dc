//! What a game showed.

pub(crate) mod assumptions;
mod briefing;
mod state;
mod timeline;
pub(crate) mod why_not;

use serde::{Serialize, Serializer};
use star_edit_chk::{Named, Player};

pub use self::briefing::BriefingLine;
pub use self::state::{FinalState, PlayerState};
pub use self::timeline::TimelineEntry;
pub use self::why_not::WhyNot;
use crate::options::{FRAMES_PER_SECOND, seconds};
use crate::play::{Finding, MAX_PLAY_WORK, Run};
use crate::program::Outcome;
use crate::script::{Expectation, Subject, When};
use crate::words::Lines;
use crate::{Event, Fight, Game, Options};

/// The result of playing a script.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What the first human's end screen says; [`Outcome::None`] if none opened.
    pub outcome: Outcome,
    /// The trigger that decided the first human's result.
    pub decided_by: Option<usize>,
    /// How long the game ran, in game seconds.
    pub seconds: f64,
    /// The frame on which the end screen opened.
    pub end_screen_frame: Option<u32>,
    /// Whether there is no problem.
    pub passed: bool,
    /// Assertions that failed, events that were refused or never came, and an end screen that does not open.
    pub problems: Vec<String>,
    /// The script's assertions, in its order.
    pub assertions: Vec<Assertion>,
    /// What happened, with repeats folded. Waits, comments and Preserve Trigger are left out.
    pub timeline: Vec<TimelineEntry>,
    /// The state at the end.
    pub state: FinalState,
    /// For every trigger, by its index, what keeps it from firing at the end.
    pub why_not: Vec<WhyNot>,
    /// The first human's briefing.
    pub briefing: Vec<BriefingLine>,
    /// What the run had to take for granted.
    pub assumptions: Vec<String>,
    /// Whether the run met an EUD trigger, which it cannot simulate. If so, the game may go otherwise.
    pub eud: bool,
    /// With combat, the 30 largest fights in their order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fights: Vec<Fight>,
    /// Whether the caller stopped the run before its time was up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

/// One assertion of a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Assertion {
    /// Its place in the script, from 0.
    pub step: usize,
    /// Whether it held.
    pub passed: bool,
    /// What was found, and when.
    pub found: String,
}

impl Report {
    /// The triggers that never began to run.
    pub fn never_fired(&self) -> impl Iterator<Item = &WhyNot> {
        self.why_not.iter().filter(|trigger| trigger.fired == 0)
    }

    pub(crate) fn of(run: &Run<'_>, asked: &Options) -> Report {
        let game = &run.game;
        let findings = run.script.expectations.iter().zip(run.findings.iter().flatten());
        let assertions: Vec<Assertion> = findings.map(|(expectation, &found)| judge(run, expectation, found)).collect();
        let text = Lines::new(game.simulator().scenario);
        let problems = problems(run, &assertions);
        Report {
            outcome: run.outcome_by(None, When::End),
            decided_by: game.decided_by(),
            seconds: seconds(game.frame()),
            end_screen_frame: game.end_screen_frame(),
            passed: problems.is_empty(),
            problems,
            assertions,
            timeline: timeline::of(run, &text),
            state: FinalState::of(game),
            why_not: (0..game.simulator().program.rules.len()).map(|trigger| game.explain(trigger, &text)).collect(),
            briefing: briefing::of(game),
            assumptions: assumptions::of_run(run, asked),
            eud: game.met_memory(),
            fights: Fight::among(game.casualties(), 30),
            interrupted: run.interrupted,
        }
    }
}

impl Game<'_> {
    /// Why a result that is in has not been shown.
    pub(crate) fn withheld_result(&self) -> Option<String> {
        let result = Some(self.result(self.first_human()))
            .filter(|&result| result != Outcome::None && self.end_screen_frame().is_none())?;
        Some(format!(
            "The game records a {result} for {}, but the end screen never opens: trigger {} is preserved and runs its ending \
             again and again, and each time the delay before the screen starts afresh. Do not preserve an ending.",
            self.first_human(),
            self.copies()[self.last_ending()?].trigger
        ))
    }
}

fn judge(run: &Run<'_>, expectation: &Expectation, Finding { value, frame }: Finding) -> Assertion {
    let (game, at) = (&run.game, seconds(frame));
    let holds = (expectation.min..=expectation.max).contains(&value);
    let is_cut_short = game.end_screen_frame().is_none()
        && match expectation.when {
            When::At(due) => due > frame,
            When::By(due) => due > frame && matches!(expectation.subject, Subject::Outcome(_, Outcome::None)),
            When::End => false,
        };
    let found = match expectation.subject {
        _ if is_cut_short => format!("nothing, since the run stopped at {at} s"),
        Subject::Outcome(player, _) => match run.outcome_by(player, When::End) {
            Outcome::None => format!("no outcome by {at} s"),
            outcome => format!(
                "{outcome} at {} s",
                seconds(game.decisions()[player.unwrap_or(game.first_human()).index()].frame)
            ),
        },
        Subject::Switch(_) => format!("{} at {at} s", if value == 0 { "cleared" } else { "set" }),
        Subject::Text(_) => format!("{} by {at} s", if value == 0 { "not shown" } else { "shown" }),
        _ => format!("{value} at {at} s"),
    };
    Assertion { step: expectation.step, passed: holds && !is_cut_short, found }
}

fn problems(run: &Run<'_>, assertions: &[Assertion]) -> Vec<String> {
    let game = &run.game;
    let describe = |event: Event| event.describe(game.simulator().scenario, game.first_human(), &|_| None);
    let mut by_step = Vec::new();
    for happening in &run.happenings {
        if let Err(why) = happening.result {
            let (what, at) = (describe(happening.timed.event), seconds(happening.frame));
            by_step.push((happening.timed.step, format!("\"{what}\" cannot happen at {at} s: {why}.")));
        }
    }
    if let Some(timed) = run.script.events.get(run.happenings.len()) {
        let cause = if game.end_screen_frame().is_some() { "the game was over" } else { "the run stopped" };
        let (what, at) = (describe(timed.event), seconds(game.frame()));
        by_step.push((timed.step, format!("\"{what}\" and any later events never happened: {cause} at {at} s.")));
    }
    for (assertion, expectation) in
        assertions.iter().zip(&run.script.expectations).filter(|(assertion, _)| !assertion.passed)
    {
        by_step.push((assertion.step, format!("{} failed: found {}.", expectation.source, assertion.found)));
    }
    by_step.sort_by_key(|(step, _)| *step);
    let mut problems: Vec<String> =
        by_step.iter().map(|(step, problem)| format!("script[{step}]: {problem}")).collect();
    let reached = game.frame() / FRAMES_PER_SECOND;
    if run.out_of_work {
        problems.push(format!(
            "The run stopped at {reached} s, at the limit of {MAX_PLAY_WORK} steps of work. Ask for a shorter game."
        ));
    } else if !run.interrupted {
        problems.extend(game.withheld_result());
    }
    problems
}

/// Players are written as their identifiers, such as `PLAYER_1`.
pub(crate) fn player_name<S: Serializer>(player: &Player, serializer: S) -> Result<S::Ok, S::Error> {
    player.identifier().serialize(serializer)
}

fn optional_player_name<S: Serializer>(player: &Option<Player>, serializer: S) -> Result<S::Ok, S::Error> {
    player.and_then(Named::identifier).serialize(serializer)
}
