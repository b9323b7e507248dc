//! Notes on a campaign's dramatic arc: a gentle opening, a twist, escalation and a finale.

use star_edit_chk::{Player, UnitTraits, UnitType};
use star_edit_map::Map;
use star_edit_triggers::{Action, Trigger};

use super::Facts;
use super::links::Graph;
use crate::Archetype;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::phrase::{Step, Test};
use crate::plan::{Ai, Plan, Role};

/// What a mission adds to the arc.
pub(super) struct Pace {
    /// About what the enemy's units, waves and towns are worth in resources.
    threat: u64,
    /// A boss fight is a climax, however few enemies it has.
    has_boss: bool,
    has_twist: bool,
    has_briefing: bool,
    archetype: Option<Archetype>,
}

impl Pace {
    pub(super) fn new(map: &Map, plan: &Plan) -> Self {
        let changes_course = plan.phases.len() > 1 || plan.goals.iter().any(|goal| goal.reveal.is_some());
        Self {
            threat: threat(map, plan),
            has_boss: has_boss(map, plan),
            has_twist: changes_course || plan.steps().any(|step| matches!(step.value, Step::Turn(..))),
            has_briefing: !plan.briefing.is_empty(),
            archetype: plan.archetypes.first().copied(),
        }
    }
}

fn is_enemy(plan: &Plan, player: Player) -> bool {
    let sides = &plan.names.sides;
    sides.of_player(player).is_some_and(|side| sides[side].role == Role::Enemy)
}

/// The cost of a unit that fights.
fn worth(unit: UnitType) -> u64 {
    let fights = unit.is(UnitTraits::MEN) || unit.weapons().next().is_some();
    match unit.facts() {
        Some(facts) if fights => u64::from(facts.minerals + facts.gas),
        _ => 0,
    }
}

fn threat(map: &Map, plan: &Plan) -> u64 {
    /// What each step of a town's AI is worth.
    const TOWN_STEP: u64 = 1500;
    const USUAL_LENGTH_MS: u32 = 15 * 60_000;
    let sides = &plan.names.sides;

    let placed = map.scenario().units().iter().filter(|unit| is_enemy(plan, unit.owner()));
    let mut threat: u64 = placed.map(|unit| worth(unit.kind())).sum();
    for town in plan.towns.iter().filter(|town| sides[town.side].role == Role::Enemy && town.ai > Ai::Guard) {
        threat += TOWN_STEP * town.ai as u64;
    }
    for wave in &plan.waves {
        let length = match wave.scope.map(|phase| &plan.phases[phase].test.value) {
            Some(Test::Timer(time) | Test::Hold(_, time)) => time.ms,
            _ => USUAL_LENGTH_MS,
        };
        let fitting = wave.every.map_or(1, |every| length.saturating_sub(wave.first.ms) / every.ms.max(1) + 1);
        let attacks = fitting.min(wave.times.unwrap_or(200));
        for squad in (0..attacks).flat_map(|number| wave.attack(number)) {
            if sides[squad.side].role == Role::Enemy {
                threat += worth(squad.unit) * u64::from(squad.count);
            }
        }
    }
    threat
}

/// Whether an enemy, placed or created, was given at least twice the hit points and shields of its type.
fn has_boss(map: &Map, plan: &Plan) -> bool {
    let scenario = map.scenario();
    let settings = scenario.unit_settings();
    let is_boss = |unit: UnitType| {
        let stats = settings.stats(unit);
        let own = stats.hit_points_x256 / 256 + u32::from(stats.shields);
        unit.facts().is_some_and(|stock| own >= 2 * (stock.hit_points + u32::from(stock.shields)))
    };
    if scenario.units().iter().any(|unit| is_enemy(plan, unit.owner()) && is_boss(unit.kind())) {
        return true;
    }
    let mut actions = scenario.triggers().iter().flat_map(|record| Trigger::<Action>::meaning_of(record).actions);
    actions.any(|action| match action.kind {
        Action::CreateUnit { player, unit, .. } | Action::CreateUnitWithProperties { player, unit, .. } => {
            player.player().is_some_and(|player| is_enemy(plan, player)) && is_boss(unit)
        }
        _ => false,
    })
}

fn note(mission: &Facts, message: &str, help: &str) -> Problem {
    Fault::new(message).help(help).at(mission.span).found_by(Severity::Note, "arc")
}

fn mean_threat(missions: &[&Facts]) -> u64 {
    missions.iter().map(|mission| mission.pace.threat).sum::<u64>() / missions.len() as u64
}

pub(super) fn check(missions: &[Facts], graph: &Graph) -> Vec<Problem> {
    let mut notes = Vec::new();
    for mission in missions.iter().filter(|mission| !mission.pace.has_briefing) {
        notes.push(note(mission, "this mission has no briefing", "two or three lines tell the player why it matters"));
    }
    let path: Vec<&Facts> = graph.main_path().into_iter().map(|index| &missions[index]).collect();
    if path.len() >= 3 {
        notes.extend(shape(&path));
    }
    for three in path.windows(3) {
        let archetype = three[0].pace.archetype;
        if archetype.is_some() && three.iter().all(|mission| mission.pace.archetype == archetype) {
            let message = "this is the third mission of one archetype in a row";
            notes.push(note(three[2], message, "vary the pace with another"));
        }
    }
    notes
}

/// For three missions or more, in order of play.
fn shape(path: &[&Facts]) -> Vec<Problem> {
    let half = path.len() / 2;
    let first = path[0];
    let last = path[path.len() - 1];
    let second_half = &path[path.len() - half..];
    let has_late_boss = second_half.iter().any(|mission| mission.pace.has_boss);

    let mut notes = Vec::new();
    if first.pace.threat > mean_threat(path) && !has_late_boss {
        let message = "the opening has more enemies than the average mission";
        notes.push(note(first, message, "begin gently, with a small base or few waves"));
    }
    if !path[1..].iter().any(|mission| mission.pace.has_twist) {
        let help = "add a twist: a second phase, a revealed goal, or a side that turns";
        notes.push(note(path[half], "no mission changes course once it has begun", help));
    }
    if mean_threat(second_half) <= mean_threat(&path[..half]) && !has_late_boss {
        let message = "the second half has no more enemies than the first";
        notes.push(note(path[half], message, "escalate with larger bases and stronger waves, or a boss"));
    }
    if path[1..].iter().any(|mission| mission.pace.threat > last.pace.threat) && !last.pace.has_boss {
        let message = "an earlier mission has more enemies than the finale";
        notes.push(note(last, message, "make the last mission the largest, or give it a boss"));
    }
    notes
}
