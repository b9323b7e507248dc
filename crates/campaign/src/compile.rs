//! One mission, from its keys to an edited map.

use std::collections::{BTreeMap, BTreeSet};

use star_edit_map::Editor;
use star_edit_terrain::Object;

use crate::campaign::Mission;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::lower::{self, Exit, Onward, Part, Route};
use crate::plan::{Describer, Plan, Setting};
use crate::source::{Span, Text};
use crate::stage::Stage;
use crate::voices::{Voices, game_text};
use crate::{Campaign, Files, base_map};

/// What a mission is compiled with, besides its own keys.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub campaign: &'a Campaign,
    pub mission: &'a Mission,
    pub setting: Setting<'a>,
    pub files: &'a dyn Files,
    pub keep_triggers: bool,
}

/// The way back from a map's parts to the words that made them.
#[derive(Default)]
pub(crate) struct SourceMap {
    /// The mission's title, which stands for whatever has no words of its own.
    pub mission: Span,
    /// By trigger index; the base map's own triggers are absent.
    pub triggers: BTreeMap<usize, Span>,
    /// By trigger and action, for the steps of scenes.
    pub actions: BTreeMap<(usize, usize), Span>,
    pub briefing: Option<Span>,
}

impl SourceMap {
    pub(crate) fn trigger(&self, index: usize) -> Span {
        self.triggers.get(&index).copied().unwrap_or(self.mission)
    }
}

pub(crate) struct Compiled {
    pub plan: Plan,
    pub source_map: SourceMap,
    /// With their indices in the map.
    pub exits: Vec<Exit>,
    pub parts: Vec<Part>,
    pub routes: Vec<Route>,
    /// Triggers that do arithmetic, keep time or pass news on to the humans.
    pub plumbing: BTreeSet<usize>,
    /// Triggers that stand for one of several ways, so that it is no fault if one never runs.
    pub choices: BTreeSet<usize>,
    /// The triggers that are neither the author's own nor the base map's.
    pub generated: BTreeSet<usize>,
    /// Where the author has asked for a defeat, with `lose` or `time`. An archetype has supplied the others.
    pub written_defeats: Vec<Span>,
    /// The units that the base map has brought along.
    pub inherited: Vec<Object>,
    pub notes: Vec<Problem>,
}

/// Why [`Map::try_edit`](star_edit_map::Map::try_edit) was given up.
pub(crate) enum Failure {
    Problems(Vec<Problem>),
    Map(star_edit_map::Error),
}

impl From<star_edit_map::Error> for Failure {
    fn from(error: star_edit_map::Error) -> Self {
        Self::Map(error)
    }
}

impl Job<'_> {
    pub(crate) fn map_span(self) -> Span {
        let keys = &self.mission.keys;
        keys.shared.map.as_ref().or(self.setting.shared.map.as_ref()).unwrap_or(&keys.title).span
    }

    /// Leaves the map half changed if it fails, which the editor's transaction undoes.
    pub(crate) fn compile(self, plan: Plan, editor: &mut Editor<'_>) -> Result<Compiled, Vec<Problem>> {
        let mut faults = plan.faults.clone();
        self.run_passes(plan, editor, &mut faults).map_err(|last| [faults, last].concat())
    }

    /// Adds to `faults` those after which it can go on looking for more, and fails if there is any.
    fn run_passes(
        self,
        plan: Plan,
        editor: &mut Editor<'_>,
        faults: &mut Vec<Problem>,
    ) -> Result<Compiled, Vec<Problem>> {
        let keys = &self.mission.keys;
        let span = keys.title.span;
        let map_span = self.map_span();
        let of_map = |fault: Fault| vec![fault.at(map_span)];
        let mut source_map =
            SourceMap { mission: span, briefing: plan.briefing.first().map(|line| line.span), ..SourceMap::default() };
        let mut notes = plan.warnings();

        if (0..256).any(|id| {
            editor.scenario().switch_name(star_edit_chk::SwitchId(id)).is_some_and(|name| name == lower::STARTED)
        }) {
            let fault = Fault::new("this map already holds a compiled mission");
            return Err(of_map(
                fault.help("start from the map as it was before: undo the mission, or use the base map"),
            ));
        }
        let voices = Voices::embed(editor, &plan, self.files, self.setting.wording)?;
        let keep = base_map::Keep {
            triggers: self.keep_triggers,
            is_asked_for: keys.keep_triggers.is_some(),
            settings: keys.keep_settings,
        };
        for fault in base_map::clear(editor, &plan, keep, &voices).map_err(of_map)? {
            notes.push(fault.at(map_span).found_by(Severity::Note, "base-map"));
        }
        let inherited = editor.scenario().units().iter().map(Object::from).collect();
        let (stage, problems) = Stage::new(&plan, editor.scenario(), span);
        let (errors, advice): (Vec<_>, Vec<_>) = problems.into_iter().partition(|it| it.severity == Severity::Error);
        let is_placed = |index| stage.placed.iter().any(|placed| placed.group == Some(index));
        let has_all_units = errors.is_empty()
            || (stage.halls.len() == plan.towns.len()
                && !stage.placed.is_empty()
                && (0..plan.groups.len()).all(|index| plan.groups[index].if_missing || is_placed(index)));
        faults.extend(errors);
        notes.extend(advice);
        if !self.keep_triggers {
            base_map::drop_locations(editor, &plan, !self.mission.own_triggers.is_empty()).map_err(of_map)?;
        }
        base_map::seat_sides(editor, &plan, &stage, self.setting.wording).map_err(of_map)?;
        base_map::place_units(editor, &stage)
            .and_then(|()| base_map::name_units(editor, &plan, self.setting.wording))
            .map_err(|problem| vec![problem])?;
        base_map::set_rules(editor, &plan, &stage);
        self.introduce(editor, &plan, &voices).map_err(|fault| vec![fault.at(span)])?;

        let wording = self.setting.wording;
        let onward = |next: Option<&Text>| {
            let following = self.campaign.onward(self.mission, next)?;
            let title = &following.keys.title;
            Some(Onward { file: following.file.clone(), title: wording.text(title, title.span) })
        };
        let lowered = lower::lower(lower::Input {
            plan: &plan,
            stage: &stage,
            map: editor,
            voices: &voices,
            wording,
            onward: &onward,
            has_own_triggers: !self.mission.own_triggers.is_empty(),
            title: span,
        });
        // With units missing, lowering would blame the phrases that name them.
        if has_all_units && !plan.may_lack_units {
            faults.extend(lowered.faults);
        }
        let foreign = self.rehearse(&lowered.program, editor)?;
        if !faults.is_empty() {
            return Err(Vec::new());
        }
        notes.extend(lowered.warnings);
        let emitted = self.add_triggers(lowered.program, &foreign, &plan.names.sides, editor, &mut notes)?;
        source_map.triggers = emitted.spans;
        source_map.actions = emitted.steps;
        let index = |rule| emitted.indices[&rule];
        Ok(Compiled {
            plan,
            source_map,
            exits: lowered.exits.into_iter().map(|exit| exit.located(index)).collect(),
            parts: lowered.parts.into_iter().map(|part| part.located(index)).collect(),
            routes: lowered.routes.into_iter().map(|route| route.located(index)).collect(),
            plumbing: emitted.plumbing,
            choices: emitted.choices,
            generated: emitted.indices.values().copied().collect(),
            written_defeats: self.written_defeats(),
            inherited,
            notes,
        })
    }

    fn written_defeats(self) -> Vec<Span> {
        let keys = &self.mission.keys;
        let mut spans = Vec::new();
        for phase in keys.phase.iter().chain([&keys.own]) {
            let conditions = phase.lose.iter().filter_map(|lose| lose.when.as_ref());
            spans.extend(conditions.chain(&phase.time).map(|text| text.span));
        }
        spans
    }

    fn introduce(self, editor: &mut Editor<'_>, plan: &Plan, voices: &Voices) -> Result<(), Fault> {
        let keys = &self.mission.keys;
        let wording = self.setting.wording;
        editor.set_title(&game_text(&wording.text(&keys.title, keys.title.span)))?;
        let description = keys.description.as_ref().map(|description| wording.text(description, description.span));
        editor.set_description(&game_text(description.as_ref().unwrap_or(&plan.phases[0].text)))?;
        if self.keep_triggers && plan.briefing.is_empty() && !editor.scenario().briefings().is_empty() {
            return Ok(());
        }
        let lines: Vec<_> = plan.briefing.iter().map(|speech| voices.line(speech)).collect();
        let objectives = Describer { names: &plan.names, wording }.objective_list(&plan.opening_objectives());
        Ok(editor.set_briefing(&game_text(&objectives), &lines)?)
    }
}
