//! Variables: setting them, comparing them, and showing one on the leaderboard.
//!
//! A trigger can only compare a counter with a fixed number, or change it by one. So one counter is added to another by a
//! ladder of rules, one for each bit from the highest down, that takes it apart. A second ladder puts it together again.

use star_edit_triggers::{Action, Comparison as GameComparison, Modifier, Score, State};

use super::ways::{Ways, always, only};
use super::{Lowerer, Site};
use crate::logic::{Board, Check, Counter, CounterKind, Effect, Quantity};
use crate::phrase::{Comparison, Step, Sum, VariableId};
use crate::plan::{Plan, Tally};
use crate::syntax::Relation;

/// A scene plays at most once a cycle, and this many cycles last a whole day even with hyper triggers.
const MOST_REPEATS: u64 = 1 << 20;

/// The counters of a mission's arithmetic.
#[derive(Default)]
pub(super) struct Registers {
    /// By variable; none for those that nothing uses.
    variables: Vec<Option<Counter>>,
    /// The variable on the leaderboard.
    shown: Option<Counter>,
    /// How many bits a variable can need.
    bits: u32,
    /// Holds what a ladder has taken from a counter.
    spare: Option<Counter>,
    /// Results within scenes, which are read at once and so can be shared. The first `taken` are in use.
    results: Vec<Counter>,
    taken: usize,
}

impl Registers {
    pub(super) fn release_results(&mut self) {
        self.taken = 0;
    }
}

/// A bound on every variable, in whatever order the steps run.
fn largest_value(plan: &Plan) -> u64 {
    let repeating: Vec<_> =
        plan.scenes.iter().filter(|scene| scene.repeats).flat_map(|scene| Step::flattened(&scene.steps)).collect();
    let mut added = plan.names.variables.iter().map(|variable| u64::from(variable.initial)).max().unwrap_or(0);
    let mut multiplied: u64 = 1;
    for step in plan.steps() {
        let Step::Assign(_, sum) = &step.value else { continue };
        let repeats = repeating.iter().any(|&other| std::ptr::eq(other, step));
        let growth: u64 = sum.factors.values().map(|&factor| factor.max(0).unsigned_abs()).sum();
        if repeats && growth > 1 {
            return u64::MAX;
        }
        let times = if repeats && growth == 1 { MOST_REPEATS } else { 1 };
        added = added.saturating_add(sum.constant.max(0).unsigned_abs().saturating_mul(times));
        multiplied = multiplied.saturating_mul(growth.max(1));
    }
    added.saturating_mul(multiplied)
}

/// The ways for a counter to stand in a relation to a number.
fn against_number(counter: Counter, relation: Relation, number: i64) -> Ways {
    let value = Quantity::Counter(counter);
    let clamped = |number: i64| u32::try_from(number.max(0)).unwrap_or(u32::MAX);
    match relation {
        Relation::Less => against_number(counter, Relation::AtMost, number - 1),
        Relation::More => against_number(counter, Relation::AtLeast, number + 1),
        Relation::AtMost | Relation::Equal if number < 0 => Vec::new(),
        Relation::AtLeast if number <= 0 => always(),
        Relation::AtMost => only(value.at_most(clamped(number))),
        Relation::AtLeast => only(value.at_least(clamped(number))),
        Relation::Equal => only(Check::Compare(value, GameComparison::EXACTLY, clamped(number))),
        Relation::Unequal => {
            [against_number(counter, Relation::Less, number), against_number(counter, Relation::More, number)].concat()
        }
    }
}

impl Lowerer<'_> {
    /// Declares the variables and gives them their first values. The author's triggers may use any of them, in any way.
    pub(super) fn variables(&mut self) {
        let is_open = self.input.has_own_triggers;
        let largest = if is_open { u64::MAX } else { largest_value(self.plan) };
        self.registers.bits = (u64::BITS - largest.leading_zeros()).min(u32::BITS);
        let tally = self.plan.leaderboard.as_ref().map(|board| board.tally);
        for (index, variable) in self.plan.names.variables.iter().enumerate() {
            if !variable.is_used && !is_open {
                self.registers.variables.push(None);
                continue;
            }
            let counter = self.program.counter(CounterKind::Variable, &*variable.name, variable.name.span);
            self.registers.variables.push(Some(counter));
            if tally == Some(Tally::Variable(VariableId(index))) {
                self.registers.shown = Some(counter);
            }
            if variable.initial > 0 {
                let effects = self.change(counter, Modifier::SET_TO, variable.initial.into());
                let comment = format!("First value of {}", *variable.name);
                self.program.rule(&comment, variable.name.span, [Check::Always], effects).plumbing();
            }
        }
    }

    pub(super) fn leaderboard(&mut self) {
        let Some(board) = &self.plan.leaderboard else { return };
        let shown = match board.tally {
            Tally::Variable(_) => Board::CustomScore,
            Tally::Kills => Board::Kills,
            Tally::Stock(resource) => Board::Stock(resource),
        };
        let effects = [
            Effect::Leaderboard(shown, self.program.text(&board.label, board.span)),
            Effect::Plain(Action::leaderboard_computer_players(State::DISABLE)),
        ];
        self.program.rule("Leaderboard", board.span, [Check::Always], effects);
    }

    fn variable(&self, variable: VariableId) -> Counter {
        self.registers.variables[variable.0].expect("a variable that a phrase names is in use")
    }

    /// The leaderboard cannot show a counter, so each human's custom score follows every change of the shown one.
    fn change(&self, counter: Counter, modifier: Modifier, amount: u64) -> Vec<Effect> {
        let amount = u32::try_from(amount).unwrap_or(u32::MAX);
        let mut effects = vec![Effect::Change(counter, modifier, amount)];
        if self.registers.shown == Some(counter) {
            effects.push(Effect::Plain(Action::set_score(self.party(), modifier, amount, Score::CUSTOM)));
        }
        effects
    }

    /// The effects of an assignment that needs no ladder.
    pub(super) fn simple_assignment(&self, variable: VariableId, value: &Sum) -> Option<Vec<Effect>> {
        let counter = self.variable(variable);
        let amount = value.constant.unsigned_abs();
        if value.factors.is_empty() {
            Some(self.change(counter, Modifier::SET_TO, if value.constant > 0 { amount } else { 0 }))
        } else if value.factors == Sum::of(variable).factors {
            Some(self.change(counter, if value.constant < 0 { Modifier::SUBTRACT } else { Modifier::ADD }, amount))
        } else {
            None
        }
    }

    /// Adds the rules of any assignment. They run when the site's gate holds.
    pub(super) fn assignment(&mut self, variable: VariableId, value: &Sum, site: Site<'_>) {
        let target = self.variable(variable);
        match value.factors.get(&variable) {
            None => self.evaluate(value, target, site),
            Some(1) => self.accumulate(&value.plus(-1, &Sum::of(variable)), target, site),
            Some(_) => {
                self.registers.release_results();
                let result = self.result(site);
                self.evaluate(value, result, site);
                self.rung(site, None, self.change(target, Modifier::SET_TO, 0));
                self.ladder(result, 1, target, site);
            }
        }
    }

    pub(super) fn compare(&mut self, comparison: &Comparison, site: Site<'_>) -> Ways {
        let difference = comparison.difference();
        let factors: Vec<(VariableId, i64)> = difference.factors.clone().into_iter().collect();
        let relation = comparison.relation;
        match factors[..] {
            [] if relation.holds(difference.constant, 0) => always(),
            [] => Vec::new(),
            [(variable, 1)] => against_number(self.variable(variable), relation, -difference.constant),
            [(variable, -1)] => against_number(self.variable(variable), relation.mirrored(), difference.constant),
            _ => {
                // A counter stops at 0, so with 1 added, "less", "equal" and "more" are 0, 1 and above.
                let result = self.result(site);
                self.evaluate(&difference.plus(1, &Sum::number(1)), result, site);
                against_number(result, relation, 1)
            }
        }
    }

    /// A counter for a result. One that is worked out in every cycle has its own, so that the search can watch it.
    fn result(&mut self, site: Site<'_>) -> Counter {
        if site.gate.is_empty() {
            return self.program.counter(CounterKind::Scratch, format!("{}: comparison", site.label), site.span);
        }
        let registers = &mut self.registers;
        if registers.taken == registers.results.len() {
            registers.results.push(self.program.counter(CounterKind::Scratch, "Result", site.span));
        }
        registers.taken += 1;
        registers.results[registers.taken - 1]
    }

    /// Makes `target`, which is not part of the sum, equal to it.
    fn evaluate(&mut self, sum: &Sum, target: Counter, site: Site<'_>) {
        self.rung(site, None, self.change(target, Modifier::SET_TO, 0));
        self.accumulate(sum, target, site);
    }

    /// Adds a sum to `target`. All that is added comes first, since a counter stops at 0.
    fn accumulate(&mut self, sum: &Sum, target: Counter, site: Site<'_>) {
        for (sign, modifier) in [(1, Modifier::ADD), (-1, Modifier::SUBTRACT)] {
            if sum.constant.signum() == sign {
                self.rung(site, None, self.change(target, modifier, sum.constant.unsigned_abs()));
            }
            for (&variable, &factor) in sum.factors.iter().filter(|(_, factor)| factor.signum() == sign) {
                self.ladder(self.variable(variable), factor, target, site);
            }
        }
    }

    /// Adds `source` to `target` so many times, and leaves `source` as it was.
    fn ladder(&mut self, source: Counter, factor: i64, target: Counter, site: Site<'_>) {
        let spare =
            *self.registers.spare.get_or_insert_with(|| self.program.counter(CounterKind::Scratch, "Carry", site.span));
        let modifier = if factor < 0 { Modifier::SUBTRACT } else { Modifier::ADD };
        let amounts = (0..self.registers.bits).rev().map(|bit| 1_u32 << bit);
        let moved = |from, to, amount| {
            vec![Effect::Change(from, Modifier::SUBTRACT, amount), Effect::Change(to, Modifier::ADD, amount)]
        };
        for amount in amounts.clone() {
            let mut effects = moved(source, spare, amount);
            effects.extend(self.change(target, modifier, factor.unsigned_abs() * u64::from(amount)));
            self.rung(site, Some(Quantity::Counter(source).at_least(amount)), effects);
        }
        for amount in amounts {
            self.rung(site, Some(Quantity::Counter(spare).at_least(amount)), moved(spare, source, amount));
        }
    }

    fn rung(&mut self, site: Site<'_>, check: Option<Check>, effects: Vec<Effect>) {
        let checks = site.gate.iter().copied().chain(check);
        self.program.rule(&format!("{}: arithmetic", site.label), site.span, checks, effects).repeating().plumbing();
    }
}
