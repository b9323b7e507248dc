//! The timeline: actions, events and results in the order in which they first came.

use serde::Serialize;
use star_edit_chk::Player;
use star_edit_triggers::Action;

use crate::events::{Applied, Event};
use crate::game::journal::Line;
use crate::options::seconds;
use crate::play::{Happening, Run};
use crate::program::{Effect, Outcome};
use crate::words::Lines;
use crate::{Game, words};

/// One thing that happened, with all of its repeats.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TimelineEntry {
    /// The frame on which it first happened.
    pub frame: u32,
    /// The same in game seconds.
    pub seconds: f64,
    /// The player for whom the trigger ran, who acted, or whose result it is.
    #[serde(serialize_with = "super::player_name")]
    pub player: Player,
    /// The trigger's index; none for an event or a result.
    pub trigger: Option<usize>,
    /// The type of the action, such as `create_unit`; or `event`, `result` or `end_screen`.
    pub action: &'static str,
    /// What happened, in one line.
    pub summary: String,
    /// How often it happened.
    #[serde(skip_serializing_if = "is_once")]
    pub times: u32,
    /// The frames of the first few repeats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub again: Vec<u32>,
    /// The frame of the last repeat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_frame: Option<u32>,
    /// Why it fell short of what it says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

fn is_once(times: &u32) -> bool {
    *times == 1
}

fn once(frame: u32, player: Player, action: &'static str, summary: String) -> TimelineEntry {
    let (seconds, again) = (seconds(frame), Vec::new());
    TimelineEntry {
        frame,
        seconds,
        player,
        trigger: None,
        action,
        summary,
        times: 1,
        again,
        last_frame: None,
        note: None,
    }
}

fn action(game: &Game<'_>, text: &Lines<'_>, line: &Line) -> TimelineEntry {
    let copy = game.copies()[line.copy];
    let trigger = copy.trigger as usize;
    let at = (trigger, game.rule(line.copy).steps[line.step].slot.into());
    let (kind, summary) = (words::kind::<Action>(words::action_record(game.simulator().scenario, at)), text.action(at));
    let note = line
        .failure
        .map(|(frame, why)| if frame == line.frame { why.to_owned() } else { format!("on frame {frame}, {why}") });
    TimelineEntry {
        trigger: Some(trigger),
        times: line.times,
        again: line.again.clone(),
        last_frame: (line.times > 1).then_some(line.last_frame),
        note,
        ..once(line.frame, copy.player, kind, summary)
    }
}

/// Whether this is a computer's part in a message that a human gets from the same trigger.
fn is_echo(game: &Game<'_>, line: &Line) -> bool {
    use Effect as E;
    let (copy, effect) = (game.copies()[line.copy], game.rule(line.copy).steps[line.step].effect);
    let is_human = |player| game.roster().is_human_slot(player);
    matches!(effect, E::Show | E::Transmission(_) | E::Portrait(_) | E::CenterView | E::Objectives | E::Cosmetic)
        && !is_human(copy.player)
        && game.copies_of(copy.trigger as usize).any(|(_, other)| is_human(other.player) && other.runs > 0)
}

fn event(game: &Game<'_>, happening: &Happening) -> TimelineEntry {
    let actor = match happening.timed.event {
        Event::Kill { by, .. } | Event::Rescue { by, .. } => by,
        Event::Build { player, .. } | Event::Ally { player, .. } => player,
        Event::Gather { player, .. } | Event::Spend { player, .. } => player,
        Event::Move { units, .. } | Event::Load { units, .. } | Event::Unload { units } => units.player.player(),
        Event::Leave { player } => Some(player),
        Event::Skip => None,
    };
    let mut summary = happening.timed.event.describe(game.simulator().scenario, game.first_human(), &|_| None);
    if let Ok(Applied { units: Some(count), .. }) = happening.result {
        summary += &format!(" ({count} unit{})", if count == 1 { "" } else { "s" });
    }
    let note = match happening.result {
        Ok(applied) => applied.left_out.map(|why| format!("at least one was left out: {why}")),
        Err(why) => Some(format!("refused: {why}")),
    };
    TimelineEntry { note, ..once(happening.frame, actor.unwrap_or(game.first_human()), "event", summary) }
}

/// The next scenario, the objectives and the leaderboard are each what the last action made them. If that action is a
/// repeat, folded into an early line, a later line would seem to have the last word. So its last run is shown too.
fn last_words(game: &Game<'_>, text: &Lines<'_>) -> Vec<TimelineEntry> {
    let lines = game.journal().map_or(&[][..], |journal| &journal.lines);
    let step_of = |line: &Line| game.rule(line.copy).steps[line.step];
    let action_of = |line: &Line| (game.copies()[line.copy].trigger as usize, usize::from(step_of(line).slot));
    let mut entries = Vec::new();
    for holder in [game.next_scenario(), game.objectives(), game.leaderboard()].into_iter().flatten() {
        let Some(held) = lines.iter().rfind(|line| action_of(line) == holder) else { continue };
        let shown_last =
            lines.iter().rfind(|line| step_of(line).effect == step_of(held).effect && line.failure.is_none());
        if held.times > 1 && shown_last.is_some_and(|line| action_of(line) != holder) {
            let last_run = Line { frame: held.last_frame, times: 1, again: Vec::new(), ..*held };
            let note = Some("this is its last run, and what holds at the end".to_owned());
            entries.push(TimelineEntry { note, ..action(game, text, &last_run) });
        }
    }
    entries
}

pub(super) fn of(run: &Run<'_>, text: &Lines<'_>) -> Vec<TimelineEntry> {
    let game = &run.game;
    let lines = game.journal().into_iter().flat_map(|journal| &journal.lines);
    let mut entries: Vec<TimelineEntry> = run.happenings.iter().map(|happening| event(game, happening)).collect();
    entries.extend(lines.filter(|line| !is_echo(game, line)).map(|line| action(game, text, line)));
    entries.extend(last_words(game, text));
    for (player, decision) in
        Player::slots().zip(game.decisions()).filter(|(_, decision)| decision.outcome != Outcome::None)
    {
        entries.push(once(decision.frame, player, "result", format!("{player}: {}", decision.outcome)));
    }
    entries.extend(
        game.end_screen_frame()
            .map(|frame| once(frame, game.first_human(), "end_screen", "the end screen opens".to_owned())),
    );
    // The sort is stable, and within a frame events come first, then actions, then results.
    entries.sort_by_key(|entry| entry.frame);
    entries
}
