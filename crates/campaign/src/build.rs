//! Compiling, linting and searching every mission, in parallel.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use star_edit_chk::{Player, SlotType};
use star_edit_map::{Editor, Map, SaveOptions, Target};
use star_edit_terrain::Terrain;

use crate::checks::{self, Facts};
use crate::compile::{Compiled, Failure, Job};
use crate::diagnostic::{Error, Fault, Problem, locate};
use crate::edition::Edition;
use crate::fairness::{Contest, Ratings};
use crate::files::hint_at_backslash;
use crate::land::MapChoice;
use crate::plan::{Plan, Setting};
use crate::trial::Trial;
use crate::{Build, Campaign, Files, Language, Mission, Severity, base_map, bundle, campaign};

type Listener<'a> = &'a (dyn Fn(usize, &str) + Sync);

/// How a campaign is built. Start from `Options::default()`.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub(crate) difficulty: Option<&'a str>,
    pub(crate) language: Option<&'a Language>,
    base: Option<&'a Map>,
    target: Target,
    balance: bool,
    pub(crate) ratings: Option<&'a Ratings>,
    hurried: Option<&'a (dyn Fn() -> bool + Sync)>,
    progress: Option<Listener<'a>>,
    cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl<'a> Options<'a> {
    /// The level to build, instead of `normal`.
    #[must_use]
    pub fn difficulty(self, level: &'a str) -> Self {
        Self { difficulty: Some(level), ..self }
    }

    /// The language to build, instead of the campaign's own. Its texts come from the file [`Language::table_file`].
    #[must_use]
    pub fn language(self, language: &'a Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Builds every mission on this map, whatever its `map` says.
    #[must_use]
    pub fn base(self, map: &'a Map) -> Self {
        Self { base: Some(map), ..self }
    }

    /// The game that text and sounds are meant for.
    #[must_use]
    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Also has automatic players rate every mission, which takes some seconds each.
    #[must_use]
    pub fn balance(self, balance: bool) -> Self {
        Self { balance, ..self }
    }

    /// Takes the rating of an unchanged map from here, and adds the new ones.
    #[must_use]
    pub fn remember(self, ratings: &'a Ratings) -> Self {
        Self { ratings: Some(ratings), ..self }
    }

    /// Is asked now and then whether time is up. The missions that are not rated by then stay unrated, and say so.
    #[must_use]
    pub fn stop_rating_when(self, hurried: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { hurried: Some(hurried), ..self }
    }

    /// Is told how many missions are done and the title of the latest, from any thread. With [`balance`](Self::balance),
    /// a mission counts once more when it is rated.
    #[must_use]
    pub fn on_progress(self, listener: &'a (dyn Fn(usize, &str) + Sync)) -> Self {
        Self { progress: Some(listener), ..self }
    }

    /// Is asked now and then whether to give up.
    #[must_use]
    pub fn cancel_when(self, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    pub(crate) fn is_hurried(&self) -> bool {
        self.hurried.is_some_and(|hurried| hurried())
    }

    fn report(&self, done: &AtomicUsize, title: &str) {
        if let Some(listener) = self.progress {
            listener(done.fetch_add(1, Ordering::Relaxed) + 1, title);
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.is_some_and(|cancelled| cancelled())
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("difficulty", &self.difficulty)
            .field("target", &self.target)
            .finish_non_exhaustive()
    }
}

/// Why there is no result at all. A faulty campaign still gives a [`Build`], which lists the faults.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The campaign has no difficulty level of that name.
    #[error("there is no difficulty {name:?}; this campaign has {}", known.join(", "))]
    UnknownDifficulty {
        /// What was asked for.
        name: String,
        /// What there is.
        known: Vec<String>,
    },
    /// [`Options::cancel_when`] said so.
    #[error("the build was cancelled")]
    Cancelled,
    /// [`Campaign::apply`] was given this many missions instead of one.
    #[error("one map holds one mission, and this text has {0}; build it as a campaign")]
    SeveralMissions(usize),
    /// [`Campaign::apply`] or [`Campaign::texts`] could not compile a mission.
    #[error(transparent)]
    Mission(#[from] Error),
    /// The language's table of texts cannot be read.
    #[error(transparent)]
    Translation(Error),
    /// [`Campaign::texts`] was asked for the language that the campaign is written in.
    #[error("the campaign is written in `{0}`; name another language, or say with `language` which one it is in")]
    OwnLanguage(Language),
}

/// Each base map is opened once, by whichever mission needs it first.
pub(crate) type BaseMaps<'a> = BTreeMap<&'a str, OnceLock<Result<MapChoice, Fault>>>;

impl Campaign {
    /// Compiles every mission, lints it, searches for its endings, and checks the whole. The same input gives the same
    /// bytes.
    ///
    /// # Errors
    /// If the difficulty is unknown, the language's table of texts cannot be read, or the build is cancelled.
    pub fn build(&self, files: &dyn Files, options: &Options<'_>) -> Result<Build, BuildError> {
        let edition = Edition::new(self, files, options)?;
        let bases = self.base_maps();
        let done = AtomicUsize::new(0);
        let build_one = |index: usize| {
            if options.is_cancelled() {
                return None;
            }
            let mission = &self.missions[index];
            let wording = edition.wording(mission);
            let (built, facts) = self.job(mission, edition.setting(&wording), files).build(index, &bases, options);
            options.report(&done, &built.title);
            Some((built, facts.map(|facts| (facts, edition.needs(mission, wording)))))
        };
        let built: Vec<_> = (0..self.missions.len()).into_par_iter().filter_map(build_one).collect();
        if built.len() < self.missions.len() || options.is_cancelled() {
            return Err(BuildError::Cancelled);
        }
        let (missions, facts): (Vec<_>, Vec<_>) = built.into_iter().unzip();
        let heading = edition.heading();
        let mut build = Build {
            title: heading.title.clone(),
            description: heading.description.clone(),
            difficulty: edition.level.name.clone(),
            language: heading.wording.language().clone(),
            read_me: String::new(),
            missions,
            diagnostics: locate(&self.sources, self.warnings.clone()),
        };
        build.read_me = bundle::read_me(&build, &heading.wording);
        // The whole can be judged only if every mission compiled.
        if let Some(facts) = facts.into_iter().collect::<Option<Vec<_>>>() {
            let (facts, needs): (Vec<_>, Vec<_>) = facts.into_iter().unzip();
            if options.balance && build.count(Severity::Error) == 0 {
                // They are taken in their order, so that the first are finished when time runs out.
                build.missions.iter_mut().zip(&facts).par_bridge().for_each(|(mission, facts)| {
                    if let Some(contest) = &facts.contest {
                        contest.rate(mission, &self.sources, options);
                    }
                    options.report(&done, &mission.title);
                });
                if options.is_cancelled() {
                    return Err(BuildError::Cancelled);
                }
            }
            build.diagnostics.extend(locate(&self.sources, checks::whole(self, &facts, &build.missions)));
            build.diagnostics.extend(edition.findings(heading, needs));
        }
        Ok(build)
    }

    /// Compiles the only mission into a map that is being edited, then lints and searches it. The map's own triggers stay,
    /// except the three melee ones, unless it says `keep_triggers = false`; the mission's `map` is not looked at.
    ///
    /// Findings and endings that were not reached are in the result, and undo nothing.
    ///
    /// # Errors
    /// If there are several missions or it does not compile. Pass the error on, so that the edit is rolled back.
    pub fn apply(
        &self,
        editor: &mut Editor<'_>,
        files: &dyn Files,
        options: &Options<'_>,
    ) -> Result<Mission, BuildError> {
        let [mission] = self.missions.as_slice() else { return Err(BuildError::SeveralMissions(self.missions.len())) };
        let keep_triggers = mission.keys.keep_triggers.unwrap_or(true);
        let edition = Edition::new(self, files, options)?;
        let wording = edition.wording(mission);
        let job = Job { keep_triggers, ..self.job(mission, edition.setting(&wording), files) };
        let compiled = Plan::new(&mission.keys, job.setting).and_then(|plan| job.compile(plan, editor));
        let compiled = compiled.map_err(|problems| Error::new(&self.sources, problems))?;
        let mut applied = Mission { title: mission.keys.title.value.clone(), ..Mission::default() };
        let (mut problems, _) = job.examine(editor, &compiled, options, &mut applied);
        if self.map_name(mission) != "blank" {
            let unused = Fault::new("`map` is not used when a mission is applied to a map").at(job.map_span());
            problems.push(unused.found_by(Severity::Note, "base-map"));
        }
        applied.diagnostics = locate(&self.sources, problems);
        Ok(applied)
    }

    pub(crate) fn job<'a>(
        &'a self,
        mission: &'a campaign::Mission,
        setting: Setting<'a>,
        files: &'a dyn Files,
    ) -> Job<'a> {
        Job { campaign: self, mission, setting, files, keep_triggers: mission.keys.keep_triggers.unwrap_or(false) }
    }

    pub(crate) fn base_maps(&self) -> BaseMaps<'_> {
        self.missions.iter().map(|mission| (self.map_name(mission), OnceLock::new())).collect()
    }

    fn map_name<'a>(&'a self, mission: &'a campaign::Mission) -> &'a str {
        mission.keys.shared.map.as_ref().or(self.head.shared.map.as_ref()).map_or("blank", |name| name)
    }
}

impl Job<'_> {
    /// Compiles and tries the mission with that index. There are no facts of one that does not compile.
    fn build(self, index: usize, bases: &BaseMaps<'_>, options: &Options<'_>) -> (Mission, Option<Facts>) {
        let keys = &self.mission.keys;
        let wording = self.setting.wording;
        let mut built = Mission {
            file: self.mission.file.clone(),
            title: wording.text(&keys.title, keys.title.span),
            description: keys.description.as_ref().map(|text| wording.text(text, text.span)),
            ..Mission::default()
        };
        let (map, mut compiled) = match self.compile_on(bases, options) {
            Ok(compiled) => compiled,
            Err(problems) => {
                built.diagnostics = locate(&self.campaign.sources, problems);
                return (built, None);
            }
        };
        // What became of a base map is told once, not for every mission on it.
        let name = self.campaign.map_name(self.mission);
        let is_same_base = |other| options.base.is_some() || self.campaign.map_name(other) == name;
        if self.campaign.missions[..index].iter().any(is_same_base) {
            compiled.notes.retain(|note| note.rule.as_deref() != Some("base-map"));
        }
        let (mut problems, contest) = self.examine(&map, &compiled, options, &mut built);
        match map.to_bytes(&SaveOptions::new()) {
            Ok(saved) => built.map = Some(saved.bytes),
            Err(error) => problems.push(Fault::new(error).at(compiled.source_map.mission)),
        }
        built.diagnostics = locate(&self.campaign.sources, problems);
        let facts = Facts::new(&map, &compiled, contest);
        built.links = facts.links.iter().map(|link| link.value.clone()).collect();
        (built, Some(facts))
    }

    /// `None` if the mission describes its land, or the options give the map.
    fn map_choice<'m>(self, bases: &'m BaseMaps<'_>, options: &Options<'_>) -> Result<Option<&'m MapChoice>, Problem> {
        if options.base.is_some() || self.mission.keys.own_land().is_some() {
            return Ok(None);
        }
        let name = self.campaign.map_name(self.mission);
        let opened = bases[name].get_or_init(|| base_map::open(name, self.files));
        opened.as_ref().map(Some).map_err(|fault| hint_at_backslash(fault.clone(), name).at(self.map_span()))
    }

    pub(crate) fn compile_on(
        self,
        bases: &BaseMaps<'_>,
        options: &Options<'_>,
    ) -> Result<(Map, Compiled), Vec<Problem>> {
        let plan = Plan::new(&self.mission.keys, self.setting);
        let choice = self.map_choice(bases, options);
        let (mut plan, choice) = match (plan, choice) {
            (Ok(plan), Ok(choice)) => (plan, choice),
            (plan, choice) => {
                let mut problems = plan.map_or_else(|problems| problems, |plan| plan.faults);
                problems.extend(choice.err());
                return Err(problems);
            }
        };
        let mut map = match options.base {
            Some(base) => base.clone(),
            None => self.land(choice, &mut plan, options.target)?,
        };
        let edited = map.try_edit(|editor| {
            editor.set_target(options.target)?;
            self.compile(plan, editor).map_err(Failure::Problems)
        });
        match edited {
            Ok(edited) => Ok((map, edited.value)),
            Err(Failure::Problems(problems)) => Err(problems),
            Err(Failure::Map(error)) => {
                Err(vec![Fault::new(format!("the base map cannot serve: {error}")).at(self.map_span())])
            }
        }
    }

    fn examine(
        self,
        map: &Map,
        compiled: &Compiled,
        options: &Options<'_>,
        built: &mut Mission,
    ) -> (Vec<Problem>, Option<Contest>) {
        let plan = &compiled.plan;
        built.archetypes.clone_from(&plan.archetypes);
        built.objectives = plan.all_objectives();
        built.briefing = plan
            .briefing
            .iter()
            .map(|line| (line.speaker.as_ref().map(|(name, _)| name.clone()), line.words.clone()))
            .collect();
        built.humans = Player::slots().filter(|&slot| map.scenario().slot_type(slot) == SlotType::HUMAN).count();
        built.land.clone_from(&plan.names.places.land);
        built.places = plan.names.places.iter().map(|(_, place)| place.name.clone()).collect();
        built.triggers = map.scenario().triggers().len();
        let terrain = &Terrain::new(map.scenario());
        let trial = Trial { map, terrain, compiled, sources: &self.campaign.sources };
        let mut problems = compiled.notes.clone();
        problems.extend(self.notes_on_land(terrain, compiled));
        let (found, search) = trial.run(&|| options.is_cancelled(), built);
        problems.extend(found);
        // A mission with errors is not yet what its author means, so its fights say nothing.
        let is_sound = problems.iter().all(|problem| problem.severity != Severity::Error);
        let contest = search.filter(|_| is_sound).map(|search| Contest::new(map, compiled, search));
        problems.extend(contest.iter().flat_map(|contest| contest.warnings(map, terrain)));
        (problems, contest)
    }
}
