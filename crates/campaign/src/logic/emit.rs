//! The last pass: each rule becomes one trigger.

use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{Player, StringId, TriggerRecord, UnitType};
use star_edit_triggers::{Action, Comparison, Condition, Modifier, Score, State, SwitchAction, SwitchState, Trigger};

use super::allocate::{Allocation, Cell, FlagHome};
use super::{Area, Board, Check, Effect, Flag, Program, Quantity, Rule, RuleId, Runner, Selection, Timer};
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
    pub plumbing: BTreeSet<usize>,
    pub choices: BTreeSet<usize>,
}

/// `first` is the index that the first trigger will have in the map.
pub(crate) fn emit(program: &Program, allocation: &Allocation, first: usize) -> Result<Emitted, Vec<Problem>> {
    let mut emitted = Emitted::default();
    let mut problems = Vec::new();
    for (index, rule) in (first..).zip(&program.rules) {
        match allocation.trigger(rule, program.director).to_record() {
            Ok(record) => emitted.records.push(record),
            Err(error) => {
                let fault = Fault::new(format!("this is too much for one trigger: {error}")).help("split it in two");
                problems.push(fault.at(rule.span));
            }
        }
        emitted.indices.insert(rule.id, index);
        emitted.spans.insert(index, rule.span);
        if rule.is_plumbing {
            emitted.plumbing.insert(index);
        }
        if rule.is_choice {
            emitted.choices.insert(index);
        }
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
    fn trigger(&self, rule: &Rule, director: Player) -> Trigger {
        let owner = match rule.runner {
            Runner::Director => director.into(),
            Runner::Party(party) => party,
            Runner::Player(player) => player.into(),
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
            Check::IsSet(flag) => return self.flag_is(flag, true),
            Check::IsClear(flag) => return self.flag_is(flag, false),
            Check::Compare(quantity, comparison, amount) => (quantity, comparison, amount),
        };
        match quantity {
            Quantity::Total(counter, group) => Condition::deaths(group, self.cell(counter).unit, comparison, amount),
            Quantity::Counter(counter) | Quantity::Ticks(Timer(counter)) => {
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

    fn flag_is(&self, flag: Flag, is_set: bool) -> Condition {
        match self.flag(flag) {
            FlagHome::Switch(switch) => {
                Condition::switch(switch, if is_set { SwitchState::SET } else { SwitchState::CLEARED })
            }
            FlagHome::Value(Cell { player, unit }, value) => {
                Condition::deaths(player, unit, Comparison::EXACTLY, if is_set { value } else { 0 })
            }
        }
    }

    fn change_flag(&self, flag: Flag, change: SwitchAction) -> Action {
        match self.flag(flag) {
            FlagHome::Switch(switch) => Action::set_switch(switch, change),
            FlagHome::Value(Cell { player, unit }, value) => {
                Action::set_deaths(player, unit, Modifier::SET_TO, if change == SwitchAction::SET { value } else { 0 })
            }
        }
    }

    fn action(&self, effect: Effect) -> Action {
        let change = |counter, modifier, amount| {
            let cell = self.cell(counter);
            Action::set_deaths(cell.player, cell.unit, modifier, amount)
        };
        let count = |units: Selection| units.count.unwrap_or(ALL);
        let at = |units: Selection| self.location(units.at);
        let state = |is_on: bool| if is_on { State::ENABLE } else { State::DISABLE };
        let is_everyone = |units: Selection| units.count.is_none() && units.at == Area::Anywhere;
        match effect {
            Effect::Set(flag) => self.change_flag(flag, SwitchAction::SET),
            Effect::Clear(flag) => self.change_flag(flag, SwitchAction::CLEAR),
            Effect::Randomize(flag) => self.change_flag(flag, SwitchAction::RANDOMIZE),
            Effect::Change(counter, modifier, amount) => change(counter, modifier, amount),
            Effect::SetFor(counter, player, amount) => {
                Action::set_deaths(player, self.cell(counter).unit, Modifier::SET_TO, amount)
            }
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
            Effect::Leaderboard(board, label) => match board {
                Board::CustomScore => Action::leaderboard_points(self.string(label), Score::CUSTOM),
                Board::Kills => Action::leaderboard_kills(self.string(label), UnitType::ANY_UNIT),
                Board::Stock(resource) => Action::leaderboard_resources(self.string(label), resource),
            },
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
            Effect::Recharge(units) => {
                Action::modify_unit_shield_points(units.owner, units.unit, 100, count(units), at(units))
            }
            Effect::FillHangar(units, amount) => {
                Action::modify_unit_hangar_count(units.owner, units.unit, amount, count(units), at(units))
            }
            Effect::Invincible(units, is_on) => {
                Action::set_invincibility(units.owner, units.unit, at(units), state(is_on))
            }
            Effect::Enable(units, is_on) => Action::set_doodad_state(units.owner, units.unit, at(units), state(is_on)),
            Effect::Follow(area, units) => {
                Action::move_location(units.owner, units.unit, at(units), self.location(area))
            }
        }
    }
}
