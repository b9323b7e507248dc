//! A mission with its phrases read and its archetypes spelt out, but not yet fitted to a map.

mod archetype;
mod boss;
mod cast;
mod describe;
mod difficulty;
mod endings;
mod forces;
mod pieces;
mod places;
mod schedule;
mod scripts;
mod sides;
mod story;
mod variables;
mod warnings;

use std::ops::RangeInclusive;

use star_edit_chk::{Tech, UnitType, Upgrade};

pub use self::archetype::{Archetype, UnknownArchetype};
pub(crate) use self::boss::BossStage;
pub use self::boss::MAX_BOSS_STAGES;
pub(crate) use self::cast::Cast;
pub use self::cast::MAX_CAST;
pub(crate) use self::describe::Describer;
pub(crate) use self::difficulty::Level;
pub(crate) use self::endings::Ending;
pub(crate) use self::forces::{Ai, Group, Shape, Size, Town, Wave};
pub(crate) use self::pieces::{Period, Revival, Shop, Teleporter};
pub(crate) use self::places::{Follower, PLACE_TILES, PlaceId, Places, key as place_key};
pub use self::scripts::MAX_RANDOM_BRANCHES;
pub use self::sides::MAX_HUMANS;
pub(crate) use self::sides::{Role, SideId, Sides};
pub(crate) use self::variables::{Leaderboard, Tally};
use crate::diagnostic::{Fault, MAX_DIAGNOSTICS, Problem};
use crate::format;
use crate::format::value::{Count, MAX_ITEMS};
use crate::phrase::{Names, Speech, Step, Stock, Test, within_limit};
use crate::source::{Span, Spanned, Text};
use crate::wording::Wording;

/// The phase that something belongs to; `None` is the whole mission.
pub(crate) type Scope = Option<usize>;

/// Something to achieve or to prevent, and how the player is told.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub test: Spanned<Test>,
    pub text: String,
    pub scope: Scope,
    /// Its place is not given away.
    pub secret: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub objective: Objective,
    /// How it stands in the list of objectives.
    pub listed: String,
    pub reveal: Option<Spanned<Test>>,
    pub reward: Vec<Spanned<Step>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub when: Spanned<Test>,
    pub steps: Vec<Spanned<Step>>,
    pub scope: Scope,
    pub freeze: bool,
    pub repeats: bool,
    pub is_intro: bool,
    /// It answers the player at once, without waiting for its turn, if none of its steps takes time.
    pub is_prompt: bool,
}

impl Scene {
    fn new(when: Spanned<Test>, steps: Vec<Spanned<Step>>, scope: Scope) -> Self {
        Self { when, steps, scope, freeze: false, repeats: false, is_intro: false, is_prompt: false }
    }
}

/// Something that can be built or researched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Unit(UnitType),
    Tech(Tech),
    Upgrade(Upgrade, u8),
}

pub(crate) struct Plan {
    pub names: Names,
    pub archetypes: Vec<Archetype>,
    pub briefing: Vec<Spanned<Speech>>,
    /// The mandatory goal of each phase.
    pub phases: Vec<Objective>,
    /// Without one, there is a single phase, whose goal is that of the first ending.
    pub has_own_goal: bool,
    pub endings: Vec<Ending>,
    pub defeats: Vec<Objective>,
    pub goals: Vec<Goal>,
    pub scenes: Vec<Scene>,
    pub debrief: Vec<Spanned<Step>>,
    pub towns: Vec<Town>,
    pub groups: Vec<Group>,
    pub waves: Vec<Wave>,
    /// Those of all bosses, each boss's in order.
    pub boss_stages: Vec<BossStage>,
    pub teleporters: Vec<Teleporter>,
    pub shops: Vec<Shop>,
    pub revivals: Vec<Revival>,
    pub resources: Stock,
    pub forbidden: Vec<Item>,
    pub researched: Vec<Item>,
    pub leaderboard: Option<Leaderboard>,
    /// The errors so far. The later passes still run, so that one build reports theirs too.
    pub faults: Vec<Problem>,
    /// A faulty phrase may have been meant to put units on the map, so it says nothing that some are missing.
    pub may_lack_units: bool,
}

/// What all missions of one build have in common.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub shared: &'a format::Shared,
    pub level: &'a Level,
    pub levels: &'a [Level],
    pub wording: &'a Wording,
}

/// The problems found so far. Work goes on without the faulty part, so that one run reports them all.
#[derive(Default)]
pub(crate) struct Notes(pub Vec<Problem>);

impl Notes {
    pub(crate) fn add(&mut self, fault: Fault, span: Span) {
        self.0.push(fault.at(span));
    }

    /// Further faults would not be shown, and finding suggestions for them is slow.
    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= MAX_DIAGNOSTICS
    }

    pub(crate) fn keep<T>(&mut self, result: Result<T, Fault>, span: Span) -> Option<T> {
        result.map_err(|fault| self.add(fault, span)).ok()
    }

    pub(crate) fn phrase<T>(&mut self, text: &Text, read: impl FnOnce(&str) -> Result<T, Fault>) -> Option<T> {
        (!self.is_full()).then(|| self.keep(within_limit(text).and_then(read), text.span))?
    }

    pub(crate) fn optional<T>(
        &mut self,
        text: &Option<Text>,
        read: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Option<T> {
        self.phrase(text.as_ref()?, read)
    }

    pub(crate) fn within(&mut self, number: &Count, range: RangeInclusive<u32>) -> u32 {
        if !range.contains(number) {
            self.add(
                Fault::new(format!("{} is not between {} and {}", number.value, range.start(), range.end())),
                number.span,
            );
        }
        number.value.clamp(*range.start(), *range.end())
    }

    pub(crate) fn or<T>(self, value: T) -> Result<T, Vec<Problem>> {
        if self.0.is_empty() { Ok(value) } else { Err(self.0) }
    }
}

struct Planner<'a> {
    plan: Plan,
    setting: Setting<'a>,
    notes: Notes,
}

/// The most phases of a mission, and likewise waves, scenes, goals, defeats, bases and places.
pub const MAX_PARTS: usize = 100;

impl Plan {
    /// Fails only if nothing more can be checked. Otherwise its errors are in [`Self::faults`].
    pub(crate) fn new(mission: &format::Mission, setting: Setting<'_>) -> Result<Self, Vec<Problem>> {
        let mut notes = Notes::default();
        let sides = Sides::new(setting.shared, mission, &mut notes);
        let cast = Cast::new([setting.shared, &mission.shared], &mut notes);
        let goals = [&mission.own].into_iter().chain(&mission.phase).flat_map(|phase| &phase.goal);
        let goals = goals.map(|goal| goal.name.as_ref().map(|name| name.value.clone())).collect();
        let variables = variables::declared([setting.shared, &mission.shared], &mut notes);
        let plan = Self {
            names: Names { sides, cast, places: Places::default(), goals, variables },
            archetypes: Vec::new(),
            briefing: Vec::new(),
            phases: Vec::new(),
            has_own_goal: true,
            endings: Vec::new(),
            defeats: Vec::new(),
            goals: Vec::new(),
            scenes: Vec::new(),
            debrief: Vec::new(),
            towns: Vec::new(),
            groups: Vec::new(),
            waves: Vec::new(),
            boss_stages: Vec::new(),
            teleporters: Vec::new(),
            shops: Vec::new(),
            revivals: Vec::new(),
            resources: Stock::default(),
            forbidden: Vec::new(),
            researched: Vec::new(),
            leaderboard: None,
            faults: Vec::new(),
            may_lack_units: false,
        };
        let mut planner = Planner { plan, setting, notes };
        planner.places(mission);
        planner.forces(mission);
        planner.plan.may_lack_units = !planner.notes.0.is_empty();
        planner.story(mission);
        if let Some(leaderboard) = &mission.leaderboard {
            planner.leaderboard(leaderboard);
        }
        planner.economy(mission);
        planner.check_followers();
        let Planner { mut plan, mut notes, .. } = planner;
        let lesser_faults = notes.0.len();
        plan.names.sides.finish(&mut notes);
        plan.check_sizes(mission.title.span, &mut notes);
        if notes.0.len() > lesser_faults || notes.is_full() || plan.phases.is_empty() {
            return Err(notes.0);
        }
        Ok(Self { faults: notes.0, ..plan })
    }

    fn check_sizes(&self, span: Span, notes: &mut Notes) {
        let places = &self.names.places;
        for (what, size, most) in [
            ("phases", self.phases.len(), MAX_PARTS),
            ("waves", self.waves.len(), MAX_PARTS),
            ("scenes", self.scenes.len(), MAX_PARTS),
            ("goals", self.goals.len(), MAX_PARTS),
            ("defeats", self.defeats.len(), MAX_PARTS),
            ("endings", self.endings.len(), MAX_PARTS),
            ("teleporters", self.teleporters.len(), MAX_PARTS),
            ("shops", self.shops.len(), MAX_PARTS),
            ("characters who revive", self.revivals.len(), MAX_PARTS),
            ("bases", self.towns.len(), MAX_PARTS),
            ("places", places.iter().filter(|(_, place)| place.named).count(), MAX_PARTS),
            ("described places", places.iter().count(), MAX_ITEMS),
            ("steps", self.steps().count(), MAX_ITEMS),
        ] {
            if size > most {
                notes.add(Fault::new(format!("this mission has {size} {what}; the most is {most}")), span);
            }
        }
    }

    pub(crate) fn has_town(&self, side: SideId) -> bool {
        self.towns.iter().any(|town| town.side == side && town.size > Size::None)
    }

    pub(crate) fn is_boss(&self, unit: UnitType) -> bool {
        self.boss_stages.iter().any(|stage| stage.unit == unit)
    }

    /// The words of each scene or step that stops the game.
    pub(crate) fn freezes(&self) -> impl Iterator<Item = Span> {
        let scenes = self.scenes.iter().filter(|scene| scene.freeze).map(|scene| scene.when.span);
        let steps = self.steps().filter(|step| matches!(step.value, Step::Sequence { is_frozen: true, .. }));
        scenes.chain(steps.map(|step| step.span))
    }

    /// Every list of steps, and the phase that it belongs to.
    fn scripts(&self) -> impl Iterator<Item = (&[Spanned<Step>], Scope)> {
        let scenes = self.scenes.iter().map(|scene| (&scene.steps, scene.scope));
        let rewards = self.goals.iter().map(|goal| (&goal.reward, goal.objective.scope));
        let announcements = self.waves.iter().map(|wave| (&wave.announce, wave.scope));
        let debriefs = self.endings.iter().map(|ending| &ending.debrief).chain([&self.debrief]);
        let all = scenes.chain(rewards).chain(announcements).chain(debriefs.map(|steps| (steps, None)));
        all.map(|(steps, scope)| (steps.as_slice(), scope))
    }

    /// Every step of every scene, those in branches too.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &Spanned<Step>> {
        self.scripts().flat_map(|(steps, _)| Step::flattened(steps))
    }

    /// Every condition of the mission, and the phase that it belongs to.
    pub(crate) fn tests(&self) -> Vec<(&Spanned<Test>, Scope)> {
        let objectives = self.phases.iter().chain(&self.defeats).chain(self.goals.iter().map(|goal| &goal.objective));
        let mut tests: Vec<_> = objectives.map(|objective| (&objective.test, objective.scope)).collect();
        tests.extend(self.scenes.iter().map(|scene| (&scene.when, scene.scope)));
        tests.extend(self.goals.iter().filter_map(|goal| Some((goal.reveal.as_ref()?, goal.objective.scope))));
        for wave in &self.waves {
            tests.extend(wave.when.iter().chain(&wave.until).map(|test| (test, wave.scope)));
        }
        let periods = self.teleporters.iter().map(|it| &it.period).chain(self.shops.iter().map(|it| &it.period));
        for period in periods.chain(self.revivals.iter().map(|it| &it.period)) {
            tests.extend(period.when.iter().chain(&period.until).map(|test| (test, period.scope)));
        }
        tests.extend(self.endings.iter().map(|ending| (&ending.test, None)));
        for (steps, scope) in self.scripts() {
            for step in Step::flattened(steps) {
                if let Step::If { test, .. } | Step::WaitUntil(test) = &step.value {
                    tests.push((test, scope));
                }
            }
        }
        tests
    }

    /// The other ways to win, as the list of objectives shows them.
    pub(crate) fn alternatives(&self) -> impl Iterator<Item = String> {
        self.endings.iter().filter_map(|ending| ending.listed.clone().or_else(|| ending.hint.clone()))
    }

    /// The objectives that the player knows of when the mission starts.
    pub(crate) fn opening_objectives(&self) -> Vec<String> {
        self.objectives_in(0, self.goals.iter().filter(|goal| goal.reveal.is_none() && goal.objective.holds_in(0)))
    }

    pub(crate) fn all_objectives(&self) -> Vec<String> {
        let mandatory = self.phases.iter().map(|phase| phase.text.clone()).chain(self.alternatives());
        let mandatory = mandatory.chain(self.defeats.iter().map(|defeat| defeat.text.clone()));
        mandatory.chain(self.goals.iter().map(|goal| goal.listed.clone())).collect()
    }

    /// The list of objectives during a phase, with these optional goals open.
    pub(crate) fn objectives_in<'a>(&self, phase: usize, open: impl Iterator<Item = &'a Goal>) -> Vec<String> {
        let defeats = self.defeats.iter().filter(|defeat| defeat.holds_in(phase));
        let mandatory = [self.phases[phase].text.clone()].into_iter().chain(self.alternatives());
        let mandatory = mandatory.chain(defeats.map(|defeat| defeat.text.clone()));
        mandatory.chain(open.map(|goal| goal.listed.clone())).collect()
    }
}

impl Objective {
    pub(crate) fn holds_in(&self, phase: usize) -> bool {
        self.scope.is_none_or(|own| own == phase)
    }
}

impl Planner<'_> {
    fn words(&self) -> Describer<'_> {
        Describer { names: &self.plan.names, wording: self.setting.wording }
    }

    /// The author's words as the player is to read them.
    fn shown(&self, text: &Text) -> String {
        self.setting.wording.text(text, text.span)
    }

    fn places(&mut self, mission: &format::Mission) {
        // A region is described by its own name, which leads to its location on the generated map.
        for name in mission.own_land().map(crate::land::names_in).unwrap_or_default() {
            self.plan.names.places.define(&name, &name);
        }
        for (name, written) in &mission.places.0 {
            if written.at.is_none() && written.follows.is_none() {
                let fault = Fault::new("this place needs `at`").help("give a description or coordinates");
                self.notes.add(fault, written.span);
            }
            let at = written.at.as_ref().map_or_else(|| written.span.holding("start"), |at| at.0.clone());
            self.notes.phrase(&at, |_| Ok(()));
            let follows = self.follower(written);
            let names = &mut self.plan.names;
            let marker = self.notes.optional(&written.marker, |marker| {
                let who = names.who(marker)?;
                Ok(names.squad(&who, Some(SideId::PLAYER))?.unit)
            });
            let id = names.places.define(name, &at);
            names.places[id].follows = follows;
            names.places[id].size = written.size.as_ref().map(|size| self.notes.within(size, 1..=256));
            names.places[id].marker = marker;
        }
    }

    fn place(&mut self, text: &Text) -> PlaceId {
        self.notes.phrase(text, |_| Ok(()));
        self.plan.names.places.mention(text, text.span)
    }

    /// A faulty condition is noted, and stands as an empty one, so that its scene or phase is still checked.
    fn test(&mut self, text: &Text) -> Spanned<Test> {
        let test = self.notes.phrase(text, |phrase| self.plan.names.test(phrase, text.span));
        text.span.holding(test.unwrap_or(Test::Any(Vec::new())))
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
