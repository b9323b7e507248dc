//! Bosses, spelt out as scenes: one brings on each stage, and others play its intro and its pattern.

use star_edit_chk::{UnitTraits, UnitType};

use super::{Follower, Group, PlaceId, Planner, Role, Scene, Scope, SideId};
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{Deed, Owner, Squad, Step, Test, Time, Who, period};
use crate::source::{Span, Spanned};

/// The most stages of one boss.
pub const MAX_BOSS_STAGES: usize = 12;

const PATTERN_PERIOD: Time = Time { ms: 30_000 };

/// One form of a boss.
#[derive(Clone, Debug)]
pub(crate) struct BossStage {
    pub unit: UnitType,
    /// The switch that is set once it has come. No step of an author's can set it, since it has a colon.
    pub switch: String,
    who: Who,
    span: Span,
}

impl BossStage {
    fn has_come(&self) -> Test {
        Test::Switch(self.switch.clone())
    }

    /// Unlike `destroy`, this does not wait for later stages of the same unit.
    fn has_fallen(&self) -> Test {
        Test::All(vec![self.has_come(), Test::Fewer(Who { count: Some(1), ..self.who.clone() })])
    }

    fn squad(&self, side: SideId) -> Squad {
        Squad { side, unit: self.unit, count: 1, member: self.who.member }
    }
}

/// What the stages of one boss have in common.
struct Fight<'k> {
    keys: &'k format::Boss,
    stages: Vec<BossStage>,
    side: SideId,
    lair: PlaceId,
    scope: Scope,
}

impl Fight<'_> {
    fn is_in_stage(&self, index: usize) -> Test {
        let stage = &self.stages[index];
        let mut tests = vec![stage.has_come()];
        tests.extend(self.stages.get(index + 1).map(|next| next.has_come().negated()));
        tests.push(Test::Have(vec![Who { owner: Owner::Side(self.side), ..stage.who.clone() }]));
        Test::All(tests)
    }
}

impl Planner<'_> {
    /// Plans a boss, and gives its last form.
    pub(super) fn boss(&mut self, keys: &format::Boss, scope: Scope) -> Option<Spanned<Who>> {
        if !(1..=MAX_BOSS_STAGES).contains(&keys.stages.len()) {
            let fault = Fault::new(format!("a boss has 1 to {MAX_BOSS_STAGES} stages"));
            self.notes
                .add(fault.help("name members of the cast, as in stages = [\"Warden\", \"Wraith King\"]"), keys.span);
            return None;
        }
        let side = self.notes.optional(&keys.side, |name| {
            let side = self.plan.names.sides.find(name)?;
            if self.plan.names.sides[side].role != Role::Enemy {
                return Err(Fault::new(format!("`{name}` is no enemy")).help("leave out `side`, or name a hostile one"));
            }
            Ok(side)
        });
        let side = side.unwrap_or(SideId::ENEMY);
        self.plan.names.sides.enlist(side);
        let lair = self.place(&keys.at.clone().unwrap_or_else(|| keys.span.holding("enemy")));
        let stages: Vec<_> = (1..).zip(&keys.stages).map(|(number, stage)| self.boss_stage(stage, number)).collect();
        let fight = Fight { keys, stages: stages.into_iter().collect::<Option<_>>()?, side, lair, scope };

        self.first_stage(&fight);
        for index in 1..fight.stages.len() {
            self.later_stage(&fight, index);
        }
        self.boss_scenes(&fight);
        let last = fight.stages.last().map(|last| last.span.holding(last.who.clone()));
        self.plan.boss_stages.extend(fight.stages);
        last
    }

    fn boss_stage(&mut self, keys: &format::BossStage, number: usize) -> Option<BossStage> {
        let who = self.character(&keys.unit)?;
        if self.plan.boss_stages.iter().any(|other| other.unit == who.unit) {
            let fault = Fault::new(format!("{} is a stage of another boss already", keys.unit.value));
            self.notes.add(fault.help("give this one a cast member of its own"), keys.unit.span);
        }
        let switch = format!("Stage {number}: {}", self.plan.names.cast.name_of(who.unit));
        Some(BossStage { unit: who.unit, switch, who, span: keys.unit.span })
    }

    /// It stands there from the start if the fight begins with the mission, or if the author has placed it.
    fn first_stage(&mut self, fight: &Fight<'_>) {
        let stage = &fight.stages[0];
        let squads = vec![stage.squad(fight.side)];
        let mut listed = self.plan.groups.iter().filter(|group| !group.if_missing).flat_map(|group| &group.squads);
        let mut steps = Vec::new();
        if listed.all(|squad| squad.unit != stage.unit) {
            if fight.keys.when.is_none() && fight.scope.unwrap_or(0) == 0 {
                self.plan.groups.push(Group { span: stage.span, squads, at: Some(fight.lair), ..Group::default() });
            } else {
                steps.push(Step::Spawn(squads, fight.lair));
            }
        }
        let when = fight.keys.when.as_ref().map_or_else(|| stage.span.holding(Test::Start), |when| self.test(when));
        self.bring_on(fight, stage, when, steps);
    }

    /// It is created in the lair and then moved, since a move that finds no room does no harm.
    fn later_stage(&mut self, fight: &Fight<'_>, index: usize) {
        let previous = &fight.stages[index - 1];
        let stage = &fight.stages[index];
        let mut steps = vec![Step::Spawn(vec![stage.squad(fight.side)], fight.lair)];
        if stage.unit.is(UnitTraits::MEN) {
            let places = &mut self.plan.names.places;
            let remains = places.mention(&previous.switch, previous.span);
            places[remains].description = previous.span.holding("start");
            places[remains].follows =
                Some(Follower { who: previous.span.holding(previous.who.clone()), has_start: false });
            steps.push(Step::Do { deed: Deed::Teleport(remains), whos: vec![stage.who.clone()], at: None });
        }
        self.bring_on(fight, stage, stage.span.holding(previous.has_fallen()), steps);
    }

    fn bring_on(&mut self, fight: &Fight<'_>, stage: &BossStage, when: Spanned<Test>, creation: Vec<Step>) {
        let mut steps = Vec::new();
        if !creation.is_empty() {
            let creation = creation.into_iter().map(|step| stage.span.holding(step)).collect();
            steps.push(stage.span.holding(Step::Summon(stage.squad(fight.side), creation)));
        }
        steps.push(stage.span.holding(Step::Switch(stage.switch.clone(), true)));
        self.plan.scenes.push(Scene { is_prompt: true, ..Scene::new(when, steps, fight.scope) });
    }

    fn boss_scenes(&mut self, fight: &Fight<'_>) {
        let mut in_common = Vec::new();
        let every = self.notes.optional(&fight.keys.every, period).unwrap_or(PATTERN_PERIOD);
        for (index, (stage, keys)) in fight.stages.iter().zip(&fight.keys.stages).enumerate() {
            let intro = self.steps(&keys.intro);
            if let Some(first) = intro.first() {
                self.plan.scenes.push(Scene::new(first.span.holding(stage.has_come()), intro, fight.scope));
            }
            let own_period = self.notes.optional(&keys.every, period);
            if !keys.pattern.is_empty() {
                let is_on = stage.span.holding(fight.is_in_stage(index));
                self.pattern(&keys.pattern, own_period.unwrap_or(every), is_on, fight.scope);
            } else if let Some(own_period) = own_period {
                let is_on = stage.span.holding(fight.is_in_stage(index));
                self.pattern(&fight.keys.pattern, own_period, is_on, fight.scope);
            } else {
                in_common.push(fight.is_in_stage(index));
            }
        }
        if !in_common.is_empty() {
            let is_on = fight.stages[0].span.holding(Test::one_or(in_common, Test::Any));
            self.pattern(&fight.keys.pattern, every, is_on, fight.scope);
        }
    }

    fn pattern(&mut self, lists: &[Vec<format::Step>], every: Time, is_on: Spanned<Test>, scope: Scope) {
        if lists.is_empty() {
            return;
        }
        // A pattern is an attack, so the difficulty hastens it as it does waves.
        let every = Time::real(every.scaled(100, self.setting.level.wave_rate).ms.max(every.ms.min(5000)));
        let span = is_on.span;
        let steps = Vec::from_iter(self.random(lists, span));
        let when = span.holding(Test::All(vec![Test::Every(every), is_on.value]));
        self.plan.scenes.push(Scene { repeats: true, is_prompt: true, ..Scene::new(when, steps, scope) });
    }
}
