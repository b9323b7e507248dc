//! Which mission leads to which, as the finished maps have it. An author's own triggers count too.

use star_edit_map::Map;
use star_edit_triggers::{Action, Trigger};

use super::Facts;
use crate::compile::SourceMap;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::source::Spanned;
use crate::{Campaign, Link};

const RULE: &str = "links";

/// One link for each trigger that wins or that names a next mission.
pub(super) fn of_map(map: &Map, source_map: &SourceMap) -> Vec<Spanned<Link>> {
    let scenario = map.scenario();
    let mut links = Vec::new();
    for (trigger, record) in scenario.triggers().iter().enumerate() {
        let mut wins = false;
        let mut file = None;
        for action in Trigger::<Action>::meaning_of(record).actions.into_iter().filter(|action| !action.disabled) {
            match action.kind {
                Action::Victory => wins = true,
                Action::SetNextScenario { scenario: name } => file = Some(scenario.text(name).into_owned()),
                _ => {}
            }
        }
        if wins || file.is_some() {
            links.push(source_map.trigger(trigger).holding(Link { trigger, file }));
        }
    }
    links
}

fn index_of(campaign: &Campaign, file: &str) -> Option<usize> {
    campaign.missions.iter().position(|mission| mission.file.eq_ignore_ascii_case(file))
}

/// For each mission, the indices of those that it leads to.
pub(super) struct Graph(Vec<Vec<usize>>);

impl Graph {
    pub(super) fn new(campaign: &Campaign, missions: &[Facts]) -> Self {
        let successors = |mission: &Facts| {
            mission.links.iter().filter_map(|link| index_of(campaign, link.file.as_deref()?)).collect()
        };
        Self(missions.iter().map(successors).collect())
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().enumerate().flat_map(|(from, successors)| successors.iter().map(move |&to| (from, to)))
    }

    /// Whether play that begins at `start` can come to each mission.
    fn reached_from(&self, start: usize) -> Vec<bool> {
        let mut reached = vec![false; self.0.len()];
        let mut waiting = vec![start];
        while let Some(mission) = waiting.pop() {
            if !reached[mission] {
                reached[mission] = true;
                waiting.extend(&self.0[mission]);
            }
        }
        reached
    }

    /// One way through the campaign: at each choice, the earliest mission that has not been played.
    pub(super) fn main_path(&self) -> Vec<usize> {
        let mut path = Vec::new();
        let mut next = Some(0);
        while let Some(mission) = next {
            path.push(mission);
            next = self.0[mission].iter().copied().filter(|later| !path.contains(later)).min();
        }
        path
    }
}

pub(super) fn check(campaign: &Campaign, missions: &[Facts], graph: &Graph) -> Vec<Problem> {
    let mut problems = dead_links(campaign, missions);
    let reached = graph.reached_from(0);
    let is_finale = |index: usize| missions[index].links.iter().any(|link| link.file.is_none());
    let mut is_endless = false;
    for (index, mission) in campaign.missions.iter().enumerate() {
        let span = mission.keys.id.as_ref().or(mission.keys.like.as_ref()).map_or(missions[index].span, |key| key.span);
        if !reached[index] {
            let help = match &mission.keys.id {
                Some(id) => format!("write next = {:?} in the mission or `ending` that should lead here", id.value),
                None => "give it an `id`, and name that as `next` in the mission or `ending` before it".to_owned(),
            };
            let fault = Fault::new("no way through the campaign leads to this mission").help(help);
            problems.push(fault.at(span).found_by(Severity::Warning, RULE));
            continue;
        }
        // A loop is told once, at a link that closes it.
        let Some(back) = missions[index].links.iter().find(|link| leads_back(campaign, link, index)) else { continue };
        let onward = graph.reached_from(index);
        if !is_endless && !(0..missions.len()).any(|later| onward[later] && is_finale(later)) {
            is_endless = true;
            let fault = Fault::new("from here the missions go round in a circle, and the campaign never ends")
                .help("give one of them next = \"end\", or an `ending` that leads out");
            let span = mission.keys.next.as_ref().map_or(back.span, |next| next.span);
            problems.push(fault.at(span).found_by(Severity::Warning, RULE));
        }
    }
    problems.extend(alternatives_in_a_row(campaign, missions, graph));
    problems
}

fn leads_back(campaign: &Campaign, link: &Link, from: usize) -> bool {
    link.file.as_deref().and_then(|file| index_of(campaign, file)).is_some_and(|to| to <= from)
}

/// A `next` that names no mission is refused when it is read, so these come from the author's own triggers.
fn dead_links(campaign: &Campaign, missions: &[Facts]) -> Vec<Problem> {
    let first = &campaign.missions[0].file;
    let last = &campaign.missions[missions.len() - 1].file;
    let mut problems = Vec::new();
    for link in missions.iter().flat_map(|mission| &mission.links) {
        if let Some(file) = link.file.as_ref().filter(|file| index_of(campaign, file).is_none()) {
            let fault = Fault::new(format!("this goes on to {file:?}, which is not one of the campaign's missions"))
                .help(format!("they are {first} to {last}, and are chained without any trigger of yours"));
            problems.push(fault.at(link.span).found_by(Severity::Error, RULE));
        }
    }
    problems
}

/// Two missions that are offered as a choice, of which the first runs into the second only because it has no `next`.
fn alternatives_in_a_row(campaign: &Campaign, missions: &[Facts], graph: &Graph) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, mission) in campaign.missions.iter().enumerate() {
        let Some(following) = mission.following else { continue };
        let is_implied = mission.keys.next.is_none() && graph.0[index].contains(&following);
        let offers_both = |choices: &Vec<usize>| choices.contains(&index) && choices.contains(&following);
        if is_implied && graph.0[..index].iter().any(offers_both) {
            let title = &campaign.missions[following].keys.title.value;
            let fault = Fault::new(format!("this goes on to {title:?}, which is the other side of the same choice"))
                .help("say what follows with `next`: a mission's id, or \"end\"");
            problems.push(fault.at(missions[index].span).found_by(Severity::Warning, RULE));
        }
    }
    problems
}
