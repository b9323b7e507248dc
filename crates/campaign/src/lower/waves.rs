//! Waves. Each attack up to the last that differs has a rule of its own; a timer repeats that one.

use star_edit_triggers::Order;

use super::conditions::Clock;
use super::flags::FlagKey;
use super::{Lowerer, Part, PartKind, Site};
use crate::logic::{Check, Effect, Flag, Selection};
use crate::phrase::{Test, Time};
use crate::plan::Wave;
use crate::source::Spanned;

/// When a wave's attacks may come, and the clock that times them.
pub(super) struct Gate {
    checks: Vec<Check>,
    clock: Clock,
}

impl Gate {
    /// The checks under which an attack, counted from 0, is due.
    fn is_due(&self, wave: &Wave, attack: u32) -> Vec<Check> {
        let since_first = wave.every.map_or(0, |every| every.ms.saturating_mul(attack));
        let time = Time::real(wave.first.ms.saturating_add(since_first));
        [self.checks.as_slice(), &[self.clock.has_reached(time)]].concat()
    }
}

impl Lowerer<'_> {
    pub(super) fn wave_gates(&mut self) -> Vec<Gate> {
        let mut gates = Vec::new();
        for (number, wave) in (1..).zip(&self.plan.waves) {
            let label = format!("Wave {number}");
            let mut checks = self.during(wave.scope);
            if let Some(when) = &wave.when {
                checks.push(Check::IsSet(self.came_true(when, wave, &label, "started")));
            }
            if let Some(until) = &wave.until {
                checks.push(Check::IsClear(self.came_true(until, wave, &label, "stopped")));
            }
            let clock = if wave.first.ms == 0 && wave.every.is_none() {
                Clock::Elapsed(0)
            } else if wave.when.is_some() {
                Clock::Timer(self.stopwatch(&format!("{label} clock"), wave.span, &checks))
            } else {
                self.clock(wave.scope, wave.span)
            };
            gates.push(Gate { checks, clock });
        }
        gates
    }

    fn came_true(&mut self, test: &Spanned<Test>, wave: &Wave, label: &str, event: &str) -> Flag {
        let ways = self.ways(test, Site::new(label, test.span, wave.scope));
        let during = self.during(wave.scope);
        self.latch(&format!("{label} {event}"), test.span, ways, &during)
    }

    pub(super) fn waves(&mut self, gates: Vec<Gate>) {
        for (number, (wave, gate)) in self.plan.waves.iter().zip(gates).enumerate() {
            let label = format!("Wave {}", number + 1);
            let times = self.times(wave);
            let listed = times.unwrap_or(if wave.growth.is_empty() { 1 } else { Wave::FULL_GROWN });
            for attack in 0..listed {
                let mut effects = self.attack(wave, attack);
                if attack == 0 && !wave.announce.is_empty() {
                    effects.push(self.set(FlagKey::WaveCame(number)));
                }
                let comment = format!("{label}, attack {}", attack + 1);
                let trigger = self.program.rule(&comment, wave.span, gate.is_due(wave, attack), effects).id;
                if attack == 0 {
                    self.parts.push(Part { kind: PartKind::Wave, trigger, span: wave.span });
                }
            }
            if let (None, Some(every)) = (times, wave.every) {
                let timer = self.stopwatch(&format!("{label} interval"), wave.span, &gate.is_due(wave, listed - 1));
                let checks = [gate.checks.as_slice(), &[Clock::Timer(timer).has_reached(every)]].concat();
                let effects = [vec![Effect::Reset(timer)], self.attack(wave, listed)].concat();
                self.program.rule(&format!("{label}, later attacks"), wave.span, checks, effects).repeating();
            }
        }
    }

    /// How many attacks there are, if that is known: a countdown ends its phase, and the waves with it.
    fn times(&self, wave: &Wave) -> Option<u32> {
        let Some(every) = wave.every else { return Some(1) };
        let fitting = wave.scope.and_then(|phase| match self.plan.phases.get(phase)?.test.value {
            Test::Timer(length) => Some(length.ms.saturating_sub(wave.first.ms).div_ceil(every.ms.max(1)).max(1)),
            _ => None,
        });
        wave.times.into_iter().chain(fitting.filter(|&times| times <= Wave::MAX_TIMES)).min()
    }

    fn attack(&mut self, wave: &Wave, number: u32) -> Vec<Effect> {
        let to = self.place(wave.to);
        let mut effects = Vec::new();
        for squad in wave.attack(number) {
            let from = match wave.from {
                Some(place) => self.arrivals_at(place, wave.span),
                None => self.arrivals_of(wave, &squad),
            };
            let owner = self.group(squad.side);
            let count = u8::try_from(squad.count).unwrap_or(u8::MAX);
            effects.push(Effect::Create { owner, unit: squad.unit, count, at: from });
            effects.push(Effect::Order(Selection::all(owner, squad.unit, from), Order::ATTACK, to));
        }
        effects
    }
}
