//! What can only be judged of a campaign as a whole: its links, its player, its sound and its arc.

use star_edit_chk::{Color, Player, Race, UnitTraits, UnitType};
use star_edit_map::Map;
use star_edit_triggers::{Action, Trigger};

use crate::compile::Compiled;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::phrase::{Step, Test, same};
use crate::plan::{Ai, Plan, Role};
use crate::source::Span;
use crate::{Archetype, Campaign};

/// What the checks need to know of one built mission.
pub(crate) struct Facts {
    span: Span,
    /// The files that its triggers go on to.
    links: Vec<(String, Span)>,
    player: (Race, Color),
    audio_bytes: u64,
    /// About what the enemy's units, waves and towns are worth in resources.
    threat: u64,
    has_twist: bool,
    has_briefing: bool,
    archetype: Option<Archetype>,
}

impl Facts {
    pub(crate) fn new(map: &Map, Compiled { plan, source_map, .. }: &Compiled) -> Self {
        let scenario = map.scenario();
        let mut links = Vec::new();
        for (index, record) in scenario.triggers().iter().enumerate() {
            for action in Trigger::<Action>::meaning_of(record).actions {
                if let (Action::SetNextScenario { scenario: file }, false) = (action.kind, action.disabled) {
                    links.push((scenario.text(file).into_owned(), source_map.trigger(index)));
                }
            }
        }
        let changes_course = plan.phases.len() > 1 || plan.goals.iter().any(|goal| goal.reveal.is_some());
        Self {
            span: source_map.mission,
            links,
            player: (scenario.race(Player::PLAYER_1), scenario.color(Player::PLAYER_1)),
            audio_bytes: map.sounds().iter().map(|sound| sound.size as u64).sum(),
            threat: threat(map, plan),
            has_twist: changes_course || plan.steps().any(|step| matches!(step.value, Step::Turn(..))),
            has_briefing: !plan.briefing.is_empty(),
            archetype: plan.archetypes.first().copied(),
        }
    }
}

fn threat(map: &Map, plan: &Plan) -> u64 {
    const TOWN_STEP: u64 = 1500;
    const USUAL_LENGTH_MS: u32 = 15 * 60_000;
    let sides = &plan.names.sides;
    let worth = |unit: UnitType| {
        unit.facts()
            .filter(|_| unit.is(UnitTraits::MEN) || unit.weapons().next().is_some())
            .map_or(0, |facts| u64::from(facts.minerals + facts.gas))
    };
    let hostile = map
        .scenario()
        .units()
        .iter()
        .filter(|unit| sides.of_player(unit.owner()).is_some_and(|side| sides[side].role == Role::Enemy));
    let towns = plan.towns.iter().filter(|town| sides[town.side].role == Role::Enemy && town.ai > Ai::Guard);
    let attacks = plan.waves.iter().flat_map(|wave| {
        let length = match wave.scope.map(|phase| &plan.phases[phase].test.value) {
            Some(Test::Timer(time) | Test::Hold(_, time)) => time.ms,
            _ => USUAL_LENGTH_MS,
        };
        let fitting = wave.every.map_or(1, |every| length.saturating_sub(wave.first.ms) / every.ms.max(1) + 1);
        (0..fitting.min(wave.times.unwrap_or(200))).flat_map(|number| wave.attack(number))
    });
    let attacks = attacks
        .filter(|squad| sides[squad.side].role == Role::Enemy)
        .map(|squad| worth(squad.unit) * u64::from(squad.count));
    hostile.map(|unit| worth(unit.kind())).chain(attacks).chain(towns.map(|town| TOWN_STEP * town.ai as u64)).sum()
}

pub(crate) fn whole(campaign: &Campaign, missions: &[Facts], files: &[String]) -> Vec<Problem> {
    let mut problems = links(missions, files);
    problems.extend(player(campaign, missions));
    problems.extend(audio(campaign, missions));
    problems.extend(arc(missions).into_iter().map(|problem| problem.found_by(Severity::Note, "arc")));
    problems
}

fn links(missions: &[Facts], files: &[String]) -> Vec<Problem> {
    let strays = missions
        .iter()
        .flat_map(|mission| &mission.links)
        .filter(|(file, _)| !files.iter().any(|own| own.eq_ignore_ascii_case(file)));
    let faults = strays.map(|(file, span)| {
        let fault = Fault::new(format!("this goes on to {file:?}, which is not one of the campaign's missions"));
        fault
            .help(format!(
                "they are {} to {}, and are chained without any trigger of yours",
                files[0],
                files[files.len() - 1]
            ))
            .at(*span)
    });
    faults.map(|problem| problem.found_by(Severity::Error, "links")).collect()
}

/// A change of race or colour is fine if a mission asks for it, but not if it merely follows from a unit.
fn player(campaign: &Campaign, missions: &[Facts]) -> Vec<Problem> {
    let is_declared =
        |index: usize| campaign.missions[index].keys.shared.sides.0.iter().any(|(name, _)| same(name, "player"));
    let changes = (1..missions.len()).filter(|&index| missions[index].player != missions[index - 1].player);
    let problems = changes.map(|index| {
        let [(old_race, old_color), (race, color)] = [missions[index - 1].player, missions[index].player];
        let fault =
            Fault::new(format!("the player is {color} {race} here, but {old_color} {old_race} in the mission before"));
        let severity = if is_declared(index) || is_declared(index - 1) { Severity::Note } else { Severity::Warning };
        fault
            .help("to keep them the same, give the player's race and color in the campaign's [sides]")
            .at(missions[index].span)
            .found_by(severity, "player-scheme")
    });
    problems.collect()
}

fn audio(campaign: &Campaign, missions: &[Facts]) -> Option<Problem> {
    let total: u64 = missions.iter().map(|mission| mission.audio_bytes).sum();
    let (number, loudest) =
        (1..).zip(missions).max_by_key(|(_, mission)| mission.audio_bytes).filter(|_| total > campaign.audio_budget)?;
    let kilobytes = |bytes: u64| bytes.div_ceil(1000);
    let message =
        format!("the sounds take {} KB, and the budget is {} KB", kilobytes(total), kilobytes(campaign.audio_budget));
    let help = format!(
        "mission {number} has the most, {} KB; use mono at a lower rate, or raise `audio_budget`",
        kilobytes(loudest.audio_bytes)
    );
    let span = campaign.head.audio_budget.as_ref().map_or(loudest.span, |budget| budget.span);
    Some(Fault::new(message).help(help).at(span).found_by(Severity::Error, "audio-budget"))
}

fn arc(missions: &[Facts]) -> Vec<Problem> {
    let mut notes = Vec::new();
    let mut note =
        |mission: &Facts, message: &str, help: &str| notes.push(Fault::new(message).help(help).at(mission.span));
    for mission in missions.iter().filter(|mission| !mission.has_briefing) {
        note(mission, "this mission has no briefing", "two or three lines tell the player why it matters");
    }
    let [first, middle @ .., last] = missions else { return notes };
    if middle.is_empty() {
        return notes;
    }
    let mean = |part: &[Facts]| part.iter().map(|mission| mission.threat).sum::<u64>() / part.len() as u64;
    let half = missions.len() / 2;
    if first.threat > mean(missions) {
        note(
            first,
            "the opening has more enemies than the average mission",
            "begin gently, with a small base or few waves",
        );
    }
    if !missions[1..].iter().any(|mission| mission.has_twist) {
        note(
            &missions[half],
            "no mission changes course once it has begun",
            "add a twist: a second phase, a revealed goal, or a side that turns",
        );
    }
    if mean(&missions[missions.len() - half..]) <= mean(&missions[..half]) {
        note(
            &missions[half],
            "the second half has no more enemies than the first",
            "escalate with larger bases and stronger waves",
        );
    }
    if middle.iter().any(|mission| mission.threat > last.threat) {
        note(last, "an earlier mission has more enemies than the finale", "make the last mission the largest");
    }
    for three in missions
        .windows(3)
        .filter(|three| three[0].archetype.is_some() && three.iter().all(|it| it.archetype == three[0].archetype))
    {
        note(&three[2], "this is the third mission of one archetype in a row", "vary the pace with another");
    }
    notes
}
