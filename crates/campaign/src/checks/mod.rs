//! What can only be judged of a campaign as a whole: its links, its player, its sound and its arc.

mod arc;
mod links;

use star_edit_chk::{Color, Player, Race};
use star_edit_map::Map;

use self::arc::Pace;
use self::links::Graph;
use crate::compile::Compiled;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::fairness::Contest;
use crate::phrase::same;
use crate::source::{Span, Spanned};
use crate::{Campaign, Link, Mission};

/// What the checks need to know of one built mission.
pub(crate) struct Facts {
    span: Span,
    pub links: Vec<Spanned<Link>>,
    player: (Race, Color),
    audio_bytes: u64,
    pace: Pace,
    /// `None` if it has errors.
    pub contest: Option<Contest>,
}

impl Facts {
    pub(crate) fn new(map: &Map, compiled: &Compiled, contest: Option<Contest>) -> Self {
        let scenario = map.scenario();
        Self {
            span: compiled.source_map.mission,
            links: links::of_map(map, &compiled.source_map),
            player: (scenario.race(Player::PLAYER_1), scenario.color(Player::PLAYER_1)),
            audio_bytes: map.sounds().iter().map(|sound| sound.size as u64).sum(),
            pace: Pace::new(&compiled.plan),
            contest,
        }
    }
}

pub(crate) fn whole(campaign: &Campaign, missions: &[Facts], built: &[Mission]) -> Vec<Problem> {
    let graph = Graph::new(campaign, missions);
    let mut problems = links::check(campaign, missions, &graph);
    problems.extend(player(campaign, missions, &graph));
    problems.extend(audio(campaign, missions));
    problems.extend(arc::check(missions, built, &graph));
    problems
}

/// A change of race or colour is fine if a mission asks for it, but not if it merely follows from a unit.
fn player(campaign: &Campaign, missions: &[Facts], graph: &Graph) -> Vec<Problem> {
    let is_declared =
        |index: usize| campaign.missions[index].keys.shared.sides.0.iter().any(|(name, _)| same(name, "player"));
    let mut problems = Vec::new();
    for (before, after) in graph.edges() {
        if missions[before].player == missions[after].player {
            continue;
        }
        let (old_race, old_color) = missions[before].player;
        let (race, color) = missions[after].player;
        let message = format!("the player is {color} {race} here, but {old_color} {old_race} in the mission before");
        let help = "to keep them the same, give the player's race and color in the campaign's [sides]";
        let severity = if is_declared(before) || is_declared(after) { Severity::Note } else { Severity::Warning };
        problems.push(Fault::new(message).help(help).at(missions[after].span).found_by(severity, "player-scheme"));
    }
    problems
}

fn audio(campaign: &Campaign, missions: &[Facts]) -> Option<Problem> {
    let total: u64 = missions.iter().map(|mission| mission.audio_bytes).sum();
    if total <= campaign.audio_budget {
        return None;
    }
    let (number, loudest) = (1..).zip(missions).max_by_key(|(_, mission)| mission.audio_bytes)?;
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
