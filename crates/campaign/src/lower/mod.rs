//! Lowering a plan, once it is fitted to a map, to a [`Program`].
//!
//! Game logic never waits: it keeps time by the game's clock or by timers. Only scenes wait, and a lock lets one play at a
//! time. A fault is noted and the work goes on without that part, so that one run reports them all.

mod areas;
mod arithmetic;
mod bunkers;
mod captives;
mod conditions;
mod counts;
mod endings;
mod flags;
mod objectives;
mod owners;
mod parts;
mod party;
mod pieces;
mod pursuit;
mod routes;
mod scenes;
mod script;
mod sides;
mod stand_in;
mod steps;
mod waves;
mod ways;

use std::collections::BTreeMap;

use star_edit_map::Map;
use star_edit_triggers::Group;

use self::areas::AreaKey;
use self::arithmetic::Registers;
use self::conditions::Clock;
pub(crate) use self::flags::STARTED;
use self::flags::{CounterKey, FlagKey};
pub use self::objectives::MAX_OPTIONAL_GOALS;
pub(crate) use self::parts::{Exit, Part, PartKind, Route};
use self::party::Roll;
use self::routes::Event;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::logic::{Area, Check, Counter, Effect, Flag, Program, RuleId, Timer};
use crate::plan::{Describer, Notes, Plan, Scope, SideId};
use crate::source::{Span, Text};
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
    /// The mission that follows a victory, given the `next` of its ending.
    pub onward: &'a dyn Fn(Option<&Text>) -> Option<Onward>,
    pub has_own_triggers: bool,
    /// Stands for whatever has no words of its own.
    pub title: Span,
}

pub(crate) struct Onward {
    pub file: String,
    pub title: String,
}

/// With faults, the program lacks the faulty parts.
pub(crate) struct Lowered {
    pub program: Program,
    pub exits: Vec<Exit<RuleId>>,
    pub parts: Vec<Part<RuleId>>,
    pub routes: Vec<Route<RuleId>>,
    pub faults: Vec<Problem>,
    pub warnings: Vec<Problem>,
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
    /// Whether it is a defeat, which a death does not bring about if the character will come back.
    is_defeat: bool,
    /// Within a scene, what holds at the moment when the condition is needed.
    gate: &'s [Check],
}

impl<'s> Site<'s> {
    fn new(label: &'s str, span: Span, scope: Scope) -> Self {
        Self { label, span, scope, is_mandatory: false, is_defeat: false, gate: &[] }
    }
}

struct Lowerer<'a> {
    plan: &'a Plan,
    stage: &'a Stage<'a>,
    input: Input<'a>,
    words: Describer<'a>,
    program: Program,
    exits: Vec<Exit<RuleId>>,
    /// The rule with which each event happens.
    events: BTreeMap<Event, RuleId>,
    notes: Notes,
    warnings: Vec<Problem>,
    registers: Registers,
    roll: Option<Roll>,
    flags: BTreeMap<FlagKey, Flag>,
    counters: BTreeMap<CounterKey, Counter>,
    walk_timer: Option<Timer>,
    areas: BTreeMap<AreaKey, Area>,
    /// By phase.
    clocks: BTreeMap<usize, Clock>,
}

pub(crate) fn lower(input: Input<'_>) -> Lowered {
    let mut lowerer = Lowerer {
        plan: input.plan,
        stage: input.stage,
        input,
        words: Describer { names: &input.plan.names, wording: input.wording },
        program: Program::new(),
        exits: Vec::new(),
        events: BTreeMap::new(),
        warnings: Vec::new(),
        registers: Registers::default(),
        roll: None,
        notes: Notes::default(),
        flags: BTreeMap::new(),
        counters: BTreeMap::new(),
        walk_timer: None,
        areas: BTreeMap::new(),
        clocks: BTreeMap::new(),
    };
    lowerer.mission();
    Lowered {
        parts: lowerer.parts(),
        routes: lowerer.routes(),
        program: lowerer.program,
        exits: lowerer.exits,
        faults: lowerer.notes.0,
        warnings: lowerer.warnings,
    }
}

impl Lowerer<'_> {
    /// The order of the rules matters. Everything that counts units comes before everything that creates them, since counts
    /// are stale after a creation. Goals and cues come before the win, so that the winning move can meet them too.
    fn mission(&mut self) {
        self.declare_named_places();
        self.variables();
        self.call_the_roll();
        self.followers();
        self.opening();
        self.leaderboard();
        self.sides();
        self.falls();
        self.defeats();
        self.goals();
        let scripts = self.scene_cues();
        self.winning_endings();
        self.phases();
        self.objective_lists();
        let gates = self.wave_gates();
        let piece_gates = self.piece_gates();
        self.pieces(piece_gates);
        self.waves(gates);
        for script in &scripts {
            self.script(script);
        }
        self.victories();
        self.music();
    }

    /// The group that triggers name for a side.
    fn group(&self, side: SideId) -> Group {
        self.plan.names.sides.group(side)
    }

    fn party(&self) -> Group {
        self.group(SideId::PLAYER)
    }

    fn warn(&mut self, rule: &str, fault: Fault, span: Span) {
        self.warnings.push(fault.at(span).found_by(Severity::Warning, rule));
    }

    fn show(&mut self, phrase: Phrase, values: &[(&str, &str)], span: Span) -> Effect {
        Effect::Show(self.program.text(&self.words.phrase(phrase, values), span))
    }
}
