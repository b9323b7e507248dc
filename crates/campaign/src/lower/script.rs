//! The steps of one scene as a chain of blocks.
//!
//! A block is a rule that ends by setting the flag of the next. Blocks only ever lead further down the list, so the next one
//! runs in the same cycle, and its flag is clear again before any other scene gets a turn.

use star_edit_chk::Player;
use star_edit_triggers::{Action, MAX_ACTIONS};

use super::flags::FlagKey;
use super::routes::Event;
use super::ways::Ways;
use super::{Lowerer, Site};
use crate::logic::{Check, Effect, Family, Flag, FlagKind, Statement};
use crate::phrase::{Deed, Step, Test};
use crate::plan::Scope;
use crate::source::{Span, Spanned};

/// What is left of a trigger beside its comment, the flags that begin and end a block, and freezing.
const BLOCK_CAPACITY: usize = MAX_ACTIONS - 16;
/// With this many more bits than it has branches for, no branch of a `random` is more than 4% too likely.
const EXTRA_RANDOM_BITS: u32 = 5;

/// A scene whose start has been arranged for.
pub(super) struct Script<'p> {
    pub label: String,
    pub span: Span,
    pub scope: Scope,
    pub steps: &'p [Spanned<Step>],
    /// The checks under which it is due, and the effects that note its start and its end.
    pub due: Vec<Check>,
    pub on_start: Vec<Effect>,
    pub on_end: Vec<Effect>,
    pub freeze: bool,
    pub repeats: bool,
    /// Whether it takes the lock. One that never waits can do without.
    pub takes_turn: bool,
    /// What brings it about, whose dead may still speak in it.
    pub occasion: Vec<&'p Test>,
    pub event: Event,
}

/// A rule that is still being written.
struct Block {
    checks: Vec<Check>,
    entry: Vec<Effect>,
    statements: Vec<Statement>,
    /// How many actions the statements may become.
    size: usize,
    /// Its flag, if it has no other check.
    flag: Option<Flag>,
    event: Option<Event>,
}

impl Block {
    fn new(checks: Vec<Check>, entry: Vec<Effect>, event: Option<Event>) -> Self {
        Self { checks, entry, statements: Vec::new(), size: 0, flag: None, event }
    }

    fn at(flag: Flag, event: Option<Event>) -> Self {
        Self { flag: Some(flag), ..Self::new(vec![Check::IsSet(flag)], vec![Effect::Clear(flag)], event) }
    }
}

pub(super) struct Writer<'l, 'a, 's> {
    pub lowerer: &'l mut Lowerer<'a>,
    script: &'s Script<'s>,
    block: Block,
    /// The game does not count units that were created or given in the same cycle.
    counts_are_stale: bool,
    is_frozen: bool,
}

impl Lowerer<'_> {
    pub(super) fn script(&mut self, script: &Script<'_>) {
        let block = Block::new(Vec::new(), Vec::new(), None);
        let mut writer = Writer { lowerer: self, script, block, counts_are_stale: false, is_frozen: script.freeze };
        writer.take_turn(&script.due, &script.on_start, script.event);
        writer.steps(script.steps);
        writer.end_turn(&script.on_end);
    }
}

impl Writer<'_, '_, '_> {
    /// Begins a block that takes the lock once it is free.
    fn take_turn(&mut self, due: &[Check], on_start: &[Effect], event: Event) {
        let mut checks = due.to_vec();
        let mut entry = on_start.to_vec();
        if self.script.takes_turn {
            checks.push(self.lowerer.is_clear(FlagKey::Playing));
            entry.push(self.lowerer.set(FlagKey::Playing));
        } else {
            checks.extend(self.lowerer.unfrozen());
        }
        if self.is_frozen {
            entry.push(self.lowerer.set(FlagKey::Frozen));
        }
        self.block = Block::new(checks, entry, Some(event));
    }

    /// Ends the block, and gives the lock back.
    fn end_turn(&mut self, on_end: &[Effect]) {
        let mut exit = on_end.to_vec();
        if self.script.takes_turn {
            exit.push(self.lowerer.clear(FlagKey::Playing));
        }
        if self.is_frozen {
            exit.push(self.lowerer.clear(FlagKey::Frozen));
        }
        self.close(&exit);
    }

    pub(super) fn steps(&mut self, steps: &[Spanned<Step>]) {
        for step in steps {
            match &step.value {
                Step::If { test, then, otherwise } => self.conditional(test, then, otherwise, step.span),
                Step::Random(branches) => self.random(branches, step.span),
                Step::WaitUntil(test) => self.wait_until(test),
                Step::Sequence { steps, is_frozen: true } if !self.is_frozen => self.frozen(steps, step.span),
                Step::Sequence { steps, .. } => self.steps(steps),
                Step::Do { deed: Deed::Walk(to, limit), .. } => self.walk(step, *to, *limit),
                Step::Summon(character, steps) => self.summon(*character, steps, step.span),
                Step::Drop(airlift) => self.airlift(airlift, step.span),
                Step::Assign(variable, value) if self.lowerer.simple_assignment(*variable, value).is_none() => {
                    let gate = [Check::IsSet(self.fork())];
                    self.lowerer.assignment(*variable, value, site(self.script, step.span, &gate));
                }
                Step::Say(speech) if let Some(who) = self.lowerer.mortal_speaker(speech, self.script) => {
                    let fork = self.fork();
                    let gate = [Check::IsSet(fork)];
                    let is_alive = self.lowerer.is_alive(&who, site(self.script, step.span, &gate));
                    self.branch(fork, vec![is_alive], false, None, |writer, _| writer.simple_step(step));
                }
                _ => self.simple_step(step),
            }
        }
    }

    pub(super) fn simple_step(&mut self, step: &Spanned<Step>) {
        let effects = self.lowerer.step(step, step.span);
        for effect in self.lowerer.notes.keep(effects, step.span).unwrap_or_default() {
            if self.lowerer.for_one_human(effect, Player::PLAYER_1).is_none() {
                self.push(effect, step.span);
                continue;
            }
            let leaders = self.lowerer.leaders();
            let arms = leaders.iter().map(|(_, leads)| vec![leads.clone()]).collect();
            let fork = self.fork();
            self.branch(fork, arms, false, None, |writer, arm| {
                writer.push(writer.lowerer.for_one_human(effect, leaders[arm].0).unwrap_or(effect), step.span);
            });
        }
    }

    pub(super) fn push(&mut self, effect: Effect, step: Span) {
        // Thawing a frozen scene, or showing a line to several humans, makes three actions of one.
        let size = if needs_running_game(effect) || effect.blocks() { 3 } else { 1 };
        let size = if self.is_frozen || self.lowerer.has_several_humans() { size } else { 1 };
        if self.block.size + size > BLOCK_CAPACITY {
            self.fork();
        }
        self.block.statements.push(Statement { effect, step: Some(step) });
        self.block.size += size;
        match effect {
            Effect::Create { .. } | Effect::Give(..) => self.counts_are_stale = true,
            Effect::Wait(_) | Effect::Transmit { .. } => self.counts_are_stale = false,
            _ => {}
        }
    }

    fn new_flag(&mut self) -> Flag {
        let label = format!("{} goes on", self.script.label);
        self.lowerer.program.flag(FlagKind::Exclusive(Family::Block), label, self.script.span)
    }

    /// Ends the block, and gives the flag that is set between it and the next. Rules added now can depend on that.
    pub(super) fn fork(&mut self) -> Flag {
        if let Some(flag) = self.block.flag
            && self.block.statements.is_empty()
            && self.block.event.is_none()
        {
            return flag;
        }
        let flag = self.new_flag();
        self.close(&[Effect::Set(flag)]);
        self.block = Block::at(flag, None);
        flag
    }

    /// Makes a rule of the block.
    fn close(&mut self, exit: &[Effect]) {
        let pause = Effect::Plain(Action::PauseGame);
        let unpause = Effect::Plain(Action::UnpauseGame);
        let block = &self.block;
        // A pause ends with its trigger, so each block has its own.
        let takes_time = block.statements.iter().any(|statement| statement.effect.blocks());
        let pauses = self.is_frozen && takes_time && !self.lowerer.has_several_humans();
        let mut statements: Vec<Statement> = block.entry.iter().map(|&effect| effect.into()).collect();
        if pauses {
            statements.push(pause.into());
        }
        for &statement in &block.statements {
            if pauses && needs_running_game(statement.effect) {
                statements.extend([unpause, statement.effect, pause].map(|effect| Statement { effect, ..statement }));
            } else {
                statements.push(statement);
            }
        }
        if pauses {
            statements.push(unpause.into());
        }
        statements.extend(exit.iter().map(|&effect| Statement::from(effect)));
        let span = block.statements.first().and_then(|first| first.step).unwrap_or(self.script.span);
        let rule = self.lowerer.program.rule(&self.script.label, span, block.checks.clone(), statements);
        rule.repeats = self.script.repeats;
        rule.is_choice = block.event != Some(self.script.event);
        if let Some(event) = block.event {
            self.lowerer.events.insert(event, rule.id);
        }
    }

    /// Takes the first arm that holds, or else the one after the last if `has_otherwise`. `write` adds the steps of each.
    /// `step` is given where the author wrote the branch.
    pub(super) fn branch(
        &mut self,
        fork: Flag,
        arms: Vec<Ways>,
        has_otherwise: bool,
        step: Option<Span>,
        mut write: impl FnMut(&mut Self, usize),
    ) {
        let mut starts = Vec::new();
        for ways in arms {
            let start = self.new_flag();
            self.when_one_holds(fork, ways, start, step.unwrap_or(self.script.span));
            starts.push(start);
        }
        // If no arm takes the fork's flag away, the rules below find it still set.
        let join = if has_otherwise { self.new_flag() } else { fork };
        if has_otherwise {
            starts.push(fork);
        }
        let were_stale = self.counts_are_stale;
        let mut end_stale = were_stale;
        for (arm, start) in starts.into_iter().enumerate() {
            self.block = Block::at(start, step.map(|span| Event::Branch(span, arm)));
            self.counts_are_stale = were_stale;
            write(self, arm);
            self.close(&[Effect::Set(join)]);
            end_stale |= self.counts_are_stale;
        }
        self.block = Block::at(join, None);
        self.counts_are_stale = end_stale;
    }

    /// Adds the rules that exchange one flag for another.
    fn when_one_holds(&mut self, from: Flag, ways: Ways, to: Flag, span: Span) {
        for way in ways {
            let checks = [Check::IsSet(from)].into_iter().chain(way);
            let rule =
                self.lowerer.program.rule(&self.script.label, span, checks, [Effect::Clear(from), Effect::Set(to)]);
            rule.repeats = self.script.repeats;
            rule.is_choice = true;
        }
    }

    fn refresh_counts(&mut self, test: &Spanned<Test>) {
        let counts_units = |leaf: &&Test| !matches!(leaf, Test::Compare(_) | Test::Switch(_));
        if self.counts_are_stale && test.leaves().iter().any(counts_units) {
            self.push(Effect::Wait(0), test.span);
        }
    }

    fn conditional(&mut self, test: &Spanned<Test>, then: &[Spanned<Step>], otherwise: &[Spanned<Step>], span: Span) {
        self.refresh_counts(test);
        let fork = self.fork();
        let ways = self.lowerer.ways(test, site(self.script, test.span, &[Check::IsSet(fork)]));
        self.branch(fork, vec![ways], !otherwise.is_empty(), Some(span), |writer, arm| {
            writer.steps(if arm == 0 { then } else { otherwise });
        });
    }

    /// Throws some coins, reads them as a number, and gives each branch an equal range of the numbers.
    fn random(&mut self, branches: &[Vec<Spanned<Step>>], span: Span) {
        let count = branches.len() as u32;
        let bits = if count.is_power_of_two() { count.ilog2() } else { count.ilog2() + EXTRA_RANDOM_BITS };
        let coins: Vec<Flag> = (0..bits).map(|bit| self.lowerer.flag(FlagKey::Coin(bit))).collect();
        for &coin in &coins {
            self.push(Effect::Randomize(coin), span);
        }
        let fork = self.fork();
        let arms = (1..count).map(|arm| is_below(&coins, (arm << bits) / count)).collect();
        self.branch(fork, arms, true, Some(span), |writer, arm| writer.steps(&branches[arm]));
    }

    /// Gives the lock back meanwhile, or no other scene could bring the condition about.
    fn wait_until(&mut self, test: &Spanned<Test>) {
        self.refresh_counts(test);
        self.hold_until(test.span, false, |lowerer, site| lowerer.ways(test, site));
    }

    /// Holds the scene up until one of some ways holds. The gate of their site holds for as long as it waits.
    pub(super) fn hold_until(
        &mut self,
        span: Span,
        keeps_turn: bool,
        ways: impl FnOnce(&mut Lowerer<'_>, Site<'_>) -> Ways,
    ) {
        let script = self.script;
        let program = &mut self.lowerer.program;
        let waiting = program.flag(FlagKind::Generated, format!("{} is waiting", script.label), span);
        let ready = program.flag(FlagKind::Generated, format!("{} can go on", script.label), span);
        if keeps_turn {
            self.close(&[Effect::Set(waiting)]);
        } else {
            self.end_turn(&[Effect::Set(waiting)]);
        }
        let ways = ways(self.lowerer, site(script, span, &[Check::IsSet(waiting)]));
        self.when_one_holds(waiting, ways, ready, span);
        if keeps_turn {
            self.block = Block::at(ready, Some(Event::Resume(span)));
        } else {
            self.take_turn(&[Check::IsSet(ready)], &[Effect::Clear(ready)], Event::Resume(span));
        }
    }

    /// A pause ends with its trigger, so frozen steps get blocks of their own.
    fn frozen(&mut self, steps: &[Spanned<Step>], span: Span) {
        let freeze = self.lowerer.set(FlagKey::Frozen);
        let thaw = self.lowerer.clear(FlagKey::Frozen);
        self.push(freeze, span);
        self.fork();
        self.is_frozen = true;
        self.steps(steps);
        self.push(thaw, span);
        self.fork();
        self.is_frozen = false;
    }
}

fn site<'s>(script: &'s Script<'_>, span: Span, gate: &'s [Check]) -> Site<'s> {
    Site { gate, ..Site::new(&script.label, span, script.scope) }
}

/// The game skips a camera move while it is paused, and is said to create no units then.
fn needs_running_game(effect: Effect) -> bool {
    matches!(effect, Effect::Camera(_) | Effect::Create { .. })
}

/// The ways for the number whose bits are the coins to be less than `limit`: it first differs where `limit` has a 1.
fn is_below(coins: &[Flag], limit: u32) -> Ways {
    let mut ways = Vec::new();
    let mut no_higher = Vec::new();
    for (bit, &coin) in coins.iter().enumerate().rev() {
        if limit >> bit & 1 == 1 {
            ways.push([no_higher.as_slice(), &[Check::IsClear(coin)]].concat());
        } else {
            no_higher.push(Check::IsClear(coin));
        }
    }
    ways
}
