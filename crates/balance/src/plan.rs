//! What a player has to do, taken from the search's way to victory.

use star_edit_chk::{LocationId, Player, UnitType};
use star_edit_playtest::{
    Event, FRAMES_PER_SECOND, Game, Options, Outcome, Place, Search, Selection, Simulator, TimedEvent, Verdict,
};

use crate::MINUTE;

/// A plan is pruned only if its events times the map's triggers times its frames come to no more than this.
const MOST_PRUNING: u64 = 400_000_000;
/// No walk across a map takes the search this many frames.
const LATE_START: u32 = 4 * MINUTE;

/// One step on the way to victory.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) event: Event,
    /// The triggers that it set off in the search's game. Once they have run, the task has served its purpose.
    pub(crate) effects: Vec<usize>,
    /// The frame before which it would be of no use, because the mission's clock has yet to ask for it.
    pub(crate) not_before: u32,
    /// The frames that the search let pass after it.
    pub(crate) pause: u32,
    /// After it, how many the player owned of what was built, or how many had died of what was killed.
    pub(crate) tally: u32,
    /// The minerals and gas that the player held after it.
    pub(crate) stock: (u32, u32),
}

/// When the mission is lost if nothing is done and nobody fights, and by which trigger.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    pub(crate) frame: u32,
    pub(crate) trigger: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// The units whose death the search found to lose the mission.
    pub(crate) wards: Vec<Selection>,
    /// The locations that the search found to lose the mission when they are entered.
    pub(crate) traps: Vec<LocationId>,
    pub(crate) deadline: Option<Deadline>,
    /// The frame on which the search's game was won; `None` if it found no victory.
    pub(crate) length: Option<u32>,
    /// The search's way to victory.
    pub(crate) events: Vec<TimedEvent>,
    /// Whether the triggers give a victory to a player who does nothing and is never hurt.
    pub(crate) is_won_by_waiting: bool,
}

impl Plan {
    pub(crate) fn new(search: &Search) -> Plan {
        let reached =
            |kind| search.endings.iter().filter(move |end| end.kind == kind && end.verdict == Verdict::Reached);
        let mut plan = Plan::default();
        for defeat in reached(Outcome::Defeat) {
            // What was killed last is what the defeat hung on. Killing a whole class singles nobody out.
            let last = defeat.events.last().map(|timed| timed.event);
            if let Some(Event::Move { to: Place::Location(trap), .. }) = last {
                plan.traps.push(trap);
            }
            if let Some(Event::Kill { mut units, .. }) = last {
                units.place = None;
                plan.wards.extend(Some(units).filter(|units| units.unit.is_type() && !plan.wards.contains(units)));
            }
        }
        plan.deadline = (search.idle.outcome == Outcome::Defeat)
            .then(|| Deadline { frame: frames(search.idle.seconds), trigger: search.idle.trigger });
        plan.is_won_by_waiting = search.idle.outcome == Outcome::Victory;
        if let Some(victory) = reached(Outcome::Victory).next() {
            let length = frames(victory.seconds.unwrap_or_default());
            plan.length = Some(length);
            plan.events = victory.events.clone();
        }
        plan
    }

    /// What the players have to do, which takes some replays to work out.
    pub(crate) fn tasks(&self, simulator: &Simulator<'_>, options: &Options, human: Player) -> Vec<Task> {
        let (Ok(game), Some(end)) = (simulator.start(&options.clone().with_combat(false)), self.length) else {
            return Vec::new();
        };
        let events = pruned(&game, human, &self.events, end);
        let mut tasks = tasks(game.clone(), human, &events, end);
        if waits_for_the_clock(game, &events, &tasks) {
            tasks[0].not_before = events[0].frame;
        }
        tasks
    }
}

fn frames(seconds: f64) -> u32 {
    (seconds * f64::from(FRAMES_PER_SECOND)) as u32
}

/// Leaves out the walks and kills that the search made only to see what would happen.
fn pruned(start: &Game<'_>, human: Player, events: &[TimedEvent], end: u32) -> Vec<TimedEvent> {
    let mut kept = events.to_vec();
    let cost = (events.len() * start.scenario().triggers().len()) as u64 * u64::from(end);
    if events.len() < 2 || cost > MOST_PRUNING {
        return kept;
    }
    for index in (0..kept.len()).rev() {
        if !matches!(kept[index].event, Event::Move { .. } | Event::Kill { .. }) {
            continue;
        }
        let left_out = kept.remove(index);
        let mut game = start.clone();
        let is_possible = kept.iter().all(|timed| {
            game.run_to(timed.frame.saturating_sub(1));
            game.perform(timed.event).is_ok()
        });
        if is_possible {
            game.run_to(end + 1);
        }
        if game.result(human) != Outcome::Victory {
            kept.insert(index, left_out);
        }
    }
    kept
}

/// Replays the search's game, to learn what each event was good for.
fn tasks(mut game: Game<'_>, human: Player, events: &[TimedEvent], end: u32) -> Vec<Task> {
    let mut idle = game.clone();
    let mut tasks = Vec::new();
    for timed in events {
        game.run_to(timed.frame.saturating_sub(1));
        // The search has played these events already, so none is refused.
        let _ = game.perform(timed.event);
        let tally = match timed.event {
            Event::Build { unit, .. } => owned(&game, human, unit),
            Event::Kill { units, .. } => deaths(&game, human, units),
            _ => 0,
        };
        let stock = game.stock(human);
        tasks.push(Task { event: timed.event, effects: Vec::new(), not_before: 0, pause: 0, tally, stock });
    }
    game.run_to(end);
    idle.run_to(end);
    // A trigger that runs at the same moment when nobody does anything owes nothing to the player.
    let triggers = 0..game.scenario().triggers().len();
    let caused = triggers.filter_map(|trigger| {
        let frame = game.first_fired(trigger)?;
        (idle.first_fired(trigger) != Some(frame)).then_some((trigger, frame))
    });
    let caused: Vec<(usize, u32)> = caused.collect();
    for (task, timed) in tasks.iter_mut().zip(events) {
        let next = events.iter().map(|later| later.frame).find(|&frame| frame > timed.frame).unwrap_or(end + 1);
        let effects = caused.iter().filter(|(_, frame)| (timed.frame..next).contains(frame));
        task.effects = effects.map(|&(trigger, _)| trigger).collect();
        task.pause = next.saturating_sub(timed.frame);
    }
    tasks
}

/// Whether the plan begins late, and its first walks and kills achieve nothing if they are done sooner. Later tasks need no
/// such test, since players wait for the effects of the task before.
fn waits_for_the_clock(mut game: Game<'_>, events: &[TimedEvent], tasks: &[Task]) -> bool {
    let Some(last) = tasks.iter().position(|task| !task.effects.is_empty()) else { return false };
    let opening = &events[..=last];
    let is_for_the_army = |timed: &TimedEvent| matches!(timed.event, Event::Move { .. } | Event::Kill { .. });
    if events[0].frame < LATE_START || !opening.iter().all(is_for_the_army) {
        return false;
    }
    let sooner = events[0].frame / 2;
    for timed in opening {
        game.run_to(timed.frame - sooner);
        if game.perform(timed.event).is_err() {
            // What it is about has yet to appear.
            return true;
        }
    }
    game.run_to(opening[last].frame - sooner / 2);
    tasks[last].effects.iter().all(|&trigger| game.times_fired(trigger) == 0)
}

pub(crate) fn owned(game: &Game<'_>, player: Player, kind: UnitType) -> u32 {
    game.units().filter(|unit| unit.owner == player && unit.kind == kind && unit.completed).count() as u32
}

pub(crate) fn deaths(game: &Game<'_>, human: Player, units: Selection) -> u32 {
    let owners = game.roster().members(units.player, human);
    owners.iter().fold(0, |sum, owner| sum.saturating_add(game.deaths(owner, units.unit)))
}
