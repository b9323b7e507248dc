//! Lowering a plan, once it is fitted to a map, to a [`Program`].
//!
//! Game logic never waits: it keeps time by the game's clock or by timers. Only scenes wait, and a lock lets one play at a
//! time. A fault is noted and the work goes on without that part, so that one run reports them all.

mod areas;
mod bunkers;
mod captives;
mod conditions;
mod flags;
mod objectives;
mod owners;
mod parts;
mod scenes;
mod sides;
mod steps;
mod waves;

use std::collections::BTreeMap;

use star_edit_map::Map;
use star_edit_triggers::Group;

use self::areas::AreaKey;
use self::conditions::Clock;
use self::flags::FlagKey;
pub(crate) use self::flags::STARTED;
pub use self::objectives::MAX_OPTIONAL_GOALS;
pub(crate) use self::parts::{Exit, Part, PartKind};
use crate::diagnostic::{Fault, Problem};
use crate::logic::{Area, Effect, Flag, Program, RuleId};
use crate::plan::{Describer, Notes, Plan, Scope, SideId};
use crate::source::Span;
use crate::stage::Stage;
use crate::voices::Voices;
use crate::wording::{Phrase, Wording};

/// What lowering works from.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub plan: &'a Plan,
    pub stage: &'a Stage<'a>,
    /// Knows how long the sounds are.
    pub map: &'a Map,
    pub voices: &'a Voices,
    pub wording: &'a Wording,
    /// The file of the following mission.
    pub next: Option<&'a str>,
    /// Stands for whatever has no words of its own.
    pub title: Span,
}

pub(crate) struct Lowered {
    pub program: Program,
    pub exits: Vec<Exit<RuleId>>,
    pub parts: Vec<Part<RuleId>>,
}

type Result<T> = std::result::Result<T, Fault>;

/// Where a condition stands in the mission.
#[derive(Clone, Copy)]
struct Site<'s> {
    /// Begins the labels of what is declared for it.
    label: &'s str,
    span: Span,
    scope: Scope,
    /// Whether it is the mandatory goal, whose progress the player is told.
    is_mandatory: bool,
}

impl<'s> Site<'s> {
    fn new(label: &'s str, span: Span, scope: Scope) -> Self {
        Self { label, span, scope, is_mandatory: false }
    }
}

struct Lowerer<'a> {
    plan: &'a Plan,
    stage: &'a Stage<'a>,
    input: Input<'a>,
    words: Describer<'a>,
    program: Program,
    exits: Vec<Exit<RuleId>>,
    parts: Vec<Part<RuleId>>,
    notes: Notes,
    flags: BTreeMap<FlagKey, Flag>,
    areas: BTreeMap<AreaKey, Area>,
    /// By phase.
    clocks: BTreeMap<usize, Clock>,
}

pub(crate) fn lower(input: Input<'_>) -> std::result::Result<Lowered, Vec<Problem>> {
    let mut lowerer = Lowerer {
        plan: input.plan,
        stage: input.stage,
        input,
        words: Describer { names: &input.plan.names, wording: input.wording },
        program: Program::default(),
        exits: Vec::new(),
        parts: Vec::new(),
        notes: Notes::default(),
        flags: BTreeMap::new(),
        areas: BTreeMap::new(),
        clocks: BTreeMap::new(),
    };
    lowerer.mission();
    lowerer.notes.or(Lowered { program: lowerer.program, exits: lowerer.exits, parts: lowerer.parts })
}

impl Lowerer<'_> {
    /// Everything that counts units comes before everything that creates them, since counts are stale after a creation.
    fn mission(&mut self) {
        self.declare_named_places();
        self.opening();
        self.sides();
        self.defeats();
        self.goals();
        self.phases();
        self.objective_lists();
        let cues = self.scene_cues();
        let gates = self.wave_gates();
        self.waves(gates);
        self.scenes(cues);
        self.victory();
    }

    /// The group that triggers name for a side.
    fn group(&self, side: SideId) -> Group {
        self.plan.names.sides.player(side).into()
    }

    fn party(&self) -> Group {
        self.group(SideId::PLAYER)
    }

    fn show(&mut self, phrase: Phrase, values: &[(&str, &str)], span: Span) -> Effect {
        Effect::Show(self.program.text(&self.words.phrase(phrase, values), span))
    }
}
