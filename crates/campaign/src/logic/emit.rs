//! The last pass: each rule becomes one trigger.

use std::collections::BTreeMap;

use star_edit_chk::{Player, StringId, TriggerRecord};
use star_edit_triggers::{Action, Condition, Modifier, State, SwitchAction, SwitchState, Trigger};

use super::allocate::Allocation;
use super::{Area, Check, Effect, Program, Quantity, Rule, RuleId, Runner, Selection, Timer};
use crate::diagnostic::{Fault, Problem};
use crate::source::Span;

/// A program's triggers, and the way back from each. Indices are those of the map.
#[derive(Default)]
pub(crate) struct Emitted {
    pub records: Vec<TriggerRecord>,
    pub indices: BTreeMap<RuleId, usize>,
    pub spans: BTreeMap<usize, Span>,
    /// By trigger and action.
    pub steps: BTreeMap<(usize, usize), Span>,
}

/// `first` is the index that the first trigger will have in the map.
pub(crate) fn emit(program: &Program, allocation: &Allocation, first: usize) -> Result<Emitted, Vec<Problem>> {
    let mut emitted = Emitted::default();
    let mut problems = Vec::new();
    for (index, rule) in (first..).zip(&program.rules) {
        match allocation.trigger(rule).to_record() {
            Ok(record) => emitted.records.push(record),
            Err(error) => {
                let fault = Fault::new(format!("this is too much for one trigger: {error}")).help("split it in two");
                problems.push(fault.at(rule.span));
            }
        }
        emitted.indices.insert(rule.id, index);
        emitted.spans.insert(index, rule.span);
        // The comment is action 0.
        for (action, statement) in (1..).zip(&rule.statements) {
            emitted.steps.extend(statement.step.map(|span| ((index, action), span)));
        }
    }
    if problems.is_empty() { Ok(emitted) } else { Err(problems) }
}

/// As a count in an action.
const ALL: u8 = 0;

impl Allocation {
    fn trigger(&self, rule: &Rule) -> Trigger {
        let owner = match rule.runner {
            Runner::Director => Player::PLAYER_1,
            Runner::Player(player) => player,
        };
        let mut trigger = Trigger::new([owner]).then(Action::comment(self.string(rule.comment)));
        for &check in &rule.checks {
            trigger = trigger.when(self.condition(check));
        }
        for statement in &rule.statements {
            trigger = trigger.then(self.action(statement.effect));
        }
        if rule.repeats { trigger.preserved() } else { trigger }
    }

    fn condition(&self, check: Check) -> Condition {
        let (quantity, comparison, amount) = match check {
            Check::Always => return Condition::Always,
            Check::IsSet(flag) => return Condition::switch(self.switch(flag), SwitchState::SET),
            Check::IsClear(flag) => return Condition::switch(self.switch(flag), SwitchState::CLEARED),
            Check::Compare(quantity, comparison, amount) => (quantity, comparison, amount),
        };
        match quantity {
            Quantity::Ticks(Timer(counter)) => {
                let cell = self.cell(counter);
                Condition::deaths(cell.player, cell.unit, comparison, amount)
            }
            Quantity::Elapsed => Condition::elapsed_time(comparison, amount),
            Quantity::Countdown => Condition::countdown_timer(comparison, amount),
            Quantity::Units(owner, unit) => Condition::command(owner, unit, comparison, amount),
            Quantity::UnitsAt(owner, unit, at) => Condition::bring(owner, unit, self.location(at), comparison, amount),
            Quantity::Kills(killer, unit) => Condition::kill(killer, unit, comparison, amount),
            Quantity::Deaths(owner, unit) => Condition::deaths(owner, unit, comparison, amount),
            Quantity::Stock(owner, resource) => Condition::accumulate(owner, comparison, amount, resource),
        }
    }

    fn action(&self, effect: Effect) -> Action {
        let change = |counter, modifier, amount| {
            let cell = self.cell(counter);
            Action::set_deaths(cell.player, cell.unit, modifier, amount)
        };
        let count = |units: Selection| units.count.unwrap_or(ALL);
        let at = |units: Selection| self.location(units.at);
        let is_everyone = |units: Selection| units.count.is_none() && units.at == Area::Anywhere;
        match effect {
            Effect::Set(flag) => Action::set_switch(self.switch(flag), SwitchAction::SET),
            Effect::Clear(flag) => Action::set_switch(self.switch(flag), SwitchAction::CLEAR),
            Effect::Tick(Timer(counter)) => change(counter, Modifier::ADD, 1),
            Effect::Reset(Timer(counter)) => change(counter, Modifier::SET_TO, 0),
            Effect::Wait(ms) => Action::wait(ms),
            Effect::Plain(action) => action,

            Effect::Show(text) => Action::display_text(true, self.string(text)),
            Effect::Transmit { text, portrait, at, ms, sound } => Action::transmission(
                true,
                self.string(text),
                portrait,
                self.location(at),
                Modifier::SET_TO,
                ms,
                sound.map_or(StringId::NONE, |sound| self.string(sound.path)),
                sound.map_or(0, |sound| sound.ms),
            ),
            Effect::Play(sound) => Action::play_wav(self.string(sound.path), sound.ms),
            Effect::Camera(area) => Action::center_view(self.location(area)),
            Effect::Ping(area) => Action::minimap_ping(self.location(area)),
            Effect::Objectives(text) => Action::set_mission_objectives(self.string(text)),
            Effect::ResourceGoal { label, amount, resource } => {
                Action::leaderboard_goal_resources(self.string(label), amount, resource)
            }
            Effect::NextMap(file) => Action::set_next_scenario(self.string(file)),
            Effect::RunScript(script, area) => Action::run_ai_script_at_location(script, self.location(area)),

            Effect::Create { owner, unit, count, at } => Action::create_unit(owner, unit, count, self.location(at)),
            Effect::Order(units, order, to) => {
                Action::order(units.owner, units.unit, at(units), self.location(to), order)
            }
            Effect::Teleport(units, to) => {
                Action::move_unit(units.owner, units.unit, count(units), at(units), self.location(to))
            }
            Effect::Give(units, to) => Action::give_units(units.owner, to, units.unit, count(units), at(units)),
            Effect::Kill(units) if is_everyone(units) => Action::kill_unit(units.owner, units.unit),
            Effect::Kill(units) => Action::kill_unit_at_location(units.owner, units.unit, count(units), at(units)),
            Effect::Remove(units) if is_everyone(units) => Action::remove_unit(units.owner, units.unit),
            Effect::Remove(units) => Action::remove_unit_at_location(units.owner, units.unit, count(units), at(units)),
            Effect::Heal(units) => {
                Action::modify_unit_hit_points(units.owner, units.unit, 100, count(units), at(units))
            }
            Effect::Invincible(units, is_on) => {
                let state = if is_on { State::ENABLE } else { State::DISABLE };
                Action::set_invincibility(units.owner, units.unit, at(units), state)
            }
        }
    }
}
