//! Notes on a campaign's dramatic arc: a gentle opening, a twist, escalation and a finale.

use super::Facts;
use super::links::Graph;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::phrase::Step;
use crate::plan::Plan;
use crate::{Archetype, Mission};

/// Difficulties that are no further apart than this differ by one step of the rating, which may be noise.
const NOISE: u32 = 8;

/// What a mission adds to the arc.
pub(super) struct Pace {
    has_twist: bool,
    has_briefing: bool,
    archetype: Option<Archetype>,
}

impl Pace {
    pub(super) fn new(plan: &Plan) -> Self {
        let changes_course = plan.phases.len() > 1
            || plan.boss_stages.len() > 1
            || !plan.endings.is_empty()
            || plan.goals.iter().any(|goal| goal.reveal.is_some());
        Self {
            has_twist: changes_course || plan.steps().any(|step| matches!(step.value, Step::Turn(..))),
            has_briefing: !plan.briefing.is_empty(),
            archetype: plan.archetypes.first().copied(),
        }
    }
}

fn note(mission: &Facts, message: &str, help: &str) -> Problem {
    Fault::new(message).help(help).at(mission.span).found_by(Severity::Note, "arc")
}

pub(super) fn check(missions: &[Facts], built: &[Mission], graph: &Graph) -> Vec<Problem> {
    let mut notes = Vec::new();
    for mission in missions.iter().filter(|mission| !mission.pace.has_briefing) {
        notes.push(note(mission, "this mission has no briefing", "two or three lines tell the player why it matters"));
    }
    let path: Vec<&Facts> = graph.main_path().into_iter().map(|index| &missions[index]).collect();
    if path.len() >= 3 && !path[1..].iter().any(|mission| mission.pace.has_twist) {
        let help = "add a twist: a second phase, a revealed goal, or a side that turns";
        notes.push(note(path[path.len() / 2], "no mission changes course once it has begun", help));
    }
    let rated = |index: usize| Some((&missions[index], u32::from(built[index].balance.as_ref()?.difficulty?)));
    let curve: Vec<(&Facts, u32)> = graph.main_path().into_iter().filter_map(rated).collect();
    if curve.len() >= 3 {
        let ends_with_finale = graph.main_path().last().copied().and_then(rated).is_some();
        notes.extend(shape(&curve, rated(0).is_some(), ends_with_finale));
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

fn mean(curve: &[(&Facts, u32)]) -> u32 {
    curve.iter().map(|&(_, difficulty)| difficulty).sum::<u32>() / curve.len() as u32
}

/// For the difficulties of three missions or more, in order of play. The opening or the finale may be unrated.
fn shape(curve: &[(&Facts, u32)], has_opening: bool, has_finale: bool) -> Vec<Problem> {
    let half = curve.len() / 2;
    let (opening, first) = curve[0];
    let (finale, last) = curve[curve.len() - 1];
    let hardest = curve[1..].iter().map(|&(_, difficulty)| difficulty).max().unwrap_or(0);

    let mut notes = Vec::new();
    if has_opening && first > mean(curve) + NOISE {
        let message = format!("the opening is harder than the average mission: {first} against {}", mean(curve));
        notes.push(note(opening, &message, "begin gently, with a small base or few waves"));
    }
    if has_finale && mean(&curve[curve.len() - half..]) <= mean(&curve[..half]) {
        let message = "the second half is no harder than the first";
        notes.push(note(curve[half].0, message, "escalate with larger bases and stronger waves, or a boss"));
    }
    if has_finale && hardest > last + NOISE {
        let message = format!("an earlier mission is harder than the finale: {hardest} against {last}");
        notes.push(note(finale, &message, "make the last mission the hardest"));
    }
    notes
}
