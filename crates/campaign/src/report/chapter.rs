//! One mission's part of the report.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};
use star_edit_chk::{Location, LocationId, Scenario, Tag};
use star_edit_playtest::{Outcome, Verdict};
use star_edit_terrain::{Picture, Terrain};

use super::{balance, findings, words};
use crate::{Build, Ending, Map, Mission};

const PICTURE_PIXELS: u32 = 720;

pub(super) fn chapter(build: &Build, index: usize) -> Markup {
    let mission = &build.missions[index];
    // A mission that did not compile has no map.
    let map = mission.map.clone().and_then(|bytes| Map::open(bytes).ok());
    html! {
        section id=(mission.file) {
            h2 { (index + 1) ". " (words(&mission.title)) }
            @if let Some(description) = &mission.description { p.soft { (words(description)) } }
            @if let Some(map) = &map {
                div.columns {
                    div { (picture(mission, map)) }
                    div {
                        (briefing(mission))
                        h3 { "Objectives" }
                        ul { @for objective in &mission.objectives { li { (words(objective)) } } }
                        h3 { "Endings" }
                        @for one in &mission.endings { (ending(build, mission, one)) }
                    }
                }
                @if let Some(rated) = &mission.balance { (balance::verdict(map, rated)) }
            }
            (findings(&mission.diagnostics))
        }
    }
}

/// A copy without the locations that only triggers need, whose labels would bury the land.
fn with_only_places<'a>(scenario: &Scenario<'a>, places: &[String]) -> Scenario<'a> {
    let mut copy = scenario.clone();
    let slots = copy.section_mut(Tag::MRGN).chunks_exact_mut(size_of::<Location>());
    for (id, slot) in (1..).map(LocationId).zip(slots) {
        let is_place = scenario.location_name(id).is_some_and(|name| places.iter().any(|place| *place == name));
        if !is_place {
            slot.fill(0);
        }
    }
    copy
}

fn picture(mission: &Mission, map: &Map) -> Markup {
    let terrain = Terrain::new(map.scenario());
    let scenario = with_only_places(map.scenario(), &mission.places);
    let mut picture = Picture::new(&scenario, &terrain).size(PICTURE_PIXELS);
    for (spot, label) in mission.balance.iter().flat_map(balance::marks) {
        picture = picture.mark(spot, label);
    }
    let png = STANDARD.encode(picture.render().png);
    html! { img alt={ "Map of " (words(&mission.title)) } src={ "data:image/png;base64," (png) }; }
}

fn briefing(mission: &Mission) -> Markup {
    html! {
        @if !mission.briefing.is_empty() { h3 { "Briefing" } }
        @for (speaker, line) in &mission.briefing {
            @match speaker {
                Some(name) => p { b { (words(name)) ":" } " " (words(line)) },
                None => p { i { (words(line)) } },
            }
        }
    }
}

fn ending(build: &Build, mission: &Mission, ending: &Ending) -> Markup {
    let kind = match ending.kind {
        Outcome::Victory => "Victory",
        Outcome::Defeat => "Defeat",
        _ => "Draw",
    };
    let link = mission.links.iter().find(|link| link.trigger == ending.trigger);
    html! {
        details open {
            summary {
                @if ending.verdict == Verdict::Reached {
                    b.good { (kind) " reached" }
                } @else {
                    b.error { (kind) " not reached" }
                }
                " · " (words(&ending.objective))
                @if let Some(link) = link.filter(|_| build.has_branches()) {
                    " → "
                    @match &link.file {
                        Some(file) => a href={ "#" (file) } { (file) },
                        None => "the end",
                    }
                }
            }
            ol { @for step in &ending.steps { li { (words(step)) } } }
        }
    }
}
