//! The author's words for what happens in a game.

use std::collections::BTreeMap;

use star_edit_balance::{Loss, Names, Wave};
use star_edit_chk::{Player, Point, TILE, UnitType};
use star_edit_map::Map;

use crate::compile::Compiled;
use crate::plan::{Cast, capitalized};
use crate::source::{Source, Span};
use crate::{Mission, Position};

/// A spot is called after a place that is at most this far away.
const NEAR: u32 = 20 * TILE as u32;

pub(super) struct Glossary {
    pub title: Span,
    cast: Cast,
    places: Vec<(String, Point)>,
    triggers: BTreeMap<usize, Span>,
    waves: Vec<Span>,
    /// The first line that puts each type on the map.
    units: BTreeMap<UnitType, Span>,
}

impl Glossary {
    pub(super) fn new(map: &Map, compiled: &Compiled) -> Self {
        let scenario = map.scenario();
        let plan = &compiled.plan;
        let start = scenario.start_locations().find(|&(player, _)| player == Player::PLAYER_1);
        let mut places = Vec::from_iter(start.map(|(_, position)| ("start".to_owned(), position)));
        for (id, location) in scenario.locations() {
            let name = scenario.location_name(id).unwrap_or_default();
            if plan.names.places.iter().any(|(_, place)| place.name == name) {
                places.push((name.to_string(), location.bounds().center()));
            }
        }
        let mut units = BTreeMap::new();
        let waves = plan.waves.iter().flat_map(|wave| [(&wave.squads, wave.span), (&wave.growth, wave.span)]);
        for (squads, span) in waves.chain(plan.groups.iter().map(|group| (&group.squads, group.span))) {
            for squad in squads {
                units.entry(squad.unit).or_insert(span);
            }
        }
        Self {
            title: compiled.source_map.mission,
            cast: plan.names.cast.clone(),
            places,
            triggers: compiled.source_map.triggers.clone(),
            waves: plan.waves.iter().map(|wave| wave.span).collect(),
            units,
        }
    }

    pub(super) fn line_of_trigger(&self, trigger: usize) -> Span {
        self.triggers.get(&trigger).copied().unwrap_or(self.title)
    }

    pub(super) fn line_of_unit(&self, unit: UnitType) -> Span {
        self.units.get(&unit).copied().unwrap_or(self.title)
    }

    /// Calls the characters in a sentence by their names, and not by those of their units.
    pub(super) fn with_cast(&self, words: String) -> String {
        let bodies = self.cast.members.iter().filter_map(|member| member.body);
        bodies.fold(words, |words, body| words.replace(&body.to_string(), &self.unit(body)))
    }

    /// A sentence on how a game was lost, and the objective that it failed.
    pub(super) fn tell(&self, loss: &Loss, mission: &Mission, sources: &[Source]) -> String {
        let story = capitalized(&loss.describe(&WithLines { glossary: self, sources }));
        match mission.endings.iter().find(|ending| Some(ending.trigger) == loss.trigger) {
            Some(ending) => format!("{story}. That fails \"{}\".", ending.objective.trim_end_matches('.')),
            None => format!("{story}."),
        }
    }
}

impl Names for Glossary {
    fn unit(&self, unit: UnitType) -> String {
        self.cast.name_of(unit)
    }

    fn place(&self, position: Point) -> Option<String> {
        let (name, center) = self.places.iter().min_by_key(|(_, center)| center.distance(position))?;
        (center.distance(position) <= NEAR).then(|| name.clone())
    }
}

/// The glossary, with the files that turn a wave into a line number.
struct WithLines<'a> {
    glossary: &'a Glossary,
    sources: &'a [Source],
}

impl Names for WithLines<'_> {
    fn unit(&self, unit: UnitType) -> String {
        self.glossary.unit(unit)
    }

    fn place(&self, position: Point) -> Option<String> {
        self.glossary.place(position)
    }

    fn wave(&self, wave: &Wave) -> String {
        let span = self.glossary.line_of_trigger(wave.trigger);
        let Position { file, line, .. } = Position::new(self.sources, span, None);
        match self.glossary.waves.iter().position(|&known| known == span) {
            Some(index) => format!("wave {} ({file}:{line})", index + 1),
            None => format!("the spawn at {file}:{line}"),
        }
    }
}
