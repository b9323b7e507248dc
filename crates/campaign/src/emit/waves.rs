//! Waves. Each attack up to the last that differs has a trigger of its own; a counter repeats that one.

use star_edit_triggers::{Action, Condition, Modifier, Order};

use super::conditions::Clock;
use super::scenes::announced;
use super::{Emitter, HUMAN, Result};
use crate::phrase::{Test, Time};
use crate::plan::Wave;

/// How far in front of its home a side's waves appear.
const FRONT_TILES: u32 = 12;

/// When a wave's attacks may come, and the clock that times them.
pub(super) struct Gate {
    conditions: Vec<Condition>,
    clock: Clock,
}

impl Emitter<'_, '_> {
    pub(super) fn wave_gates(&mut self) -> Result<Vec<Gate>> {
        let mut gates = Vec::new();
        for (number, wave) in self.plan.waves.iter().enumerate() {
            let (name, mut conditions) = (format!("Wave {}", number + 1), self.during(wave.scope)?);
            let during = conditions.clone();
            for (test, word) in [(&wave.when, "started"), (&wave.until, "stopped")] {
                let Some(test) = test else { continue };
                self.span = test.span;
                let (switch, ways) = (format!("{name} {word}"), self.ways(&name, test, wave.scope)?);
                let happened = self.latch(&switch, ways, &during)?;
                conditions.push(if word == "started" { happened } else { self.is_clear(&switch)? });
            }
            self.span = wave.span;
            let clock = match wave.when {
                _ if wave.first.ms == 0 && wave.every.is_none() => Clock::Elapsed(0),
                Some(_) => Clock::Counter(self.stopwatch(&format!("{name} clock"), conditions.clone())?),
                None => self.clock(wave.scope)?,
            };
            gates.push(Gate { conditions, clock });
        }
        Ok(gates)
    }

    pub(super) fn waves(&mut self, gates: Vec<Gate>) -> Result<()> {
        for (number, (wave, gate)) in self.plan.waves.iter().zip(gates).enumerate() {
            self.span = wave.span;
            let name = format!("Wave {}", number + 1);
            let due = |attack: u32| {
                Time::real(wave.first.ms.saturating_add(wave.every.map_or(0, |every| every.ms.saturating_mul(attack))))
            };
            let at = |attack: u32| [gate.conditions.as_slice(), &[gate.clock.has_reached(due(attack))]].concat();
            let times = self.times(wave);
            let listed = times.unwrap_or(if wave.growth.is_empty() { 1 } else { Wave::FULL_GROWN });
            for attack in 0..listed {
                let mut actions = self.attack(wave, attack)?;
                if attack == 0 && !wave.announce.is_empty() {
                    actions.push(self.set(&announced(number))?);
                }
                self.once(&format!("{name}, attack {}", attack + 1), at(attack), actions)?;
            }
            if let (None, Some(every)) = (times, wave.every) {
                let counter = self.stopwatch(&format!("{name} interval"), at(listed - 1))?;
                let conditions = [gate.conditions.as_slice(), &[Clock::Counter(counter).has_reached(every)]].concat();
                let actions =
                    [vec![Action::set_deaths(HUMAN, counter, Modifier::SET_TO, 0)], self.attack(wave, listed)?]
                        .concat();
                self.repeated(&format!("{name}, later attacks"), conditions, actions)?;
            }
        }
        Ok(())
    }

    /// How many attacks there are, if that is known: a countdown ends its phase, and the waves with it.
    fn times(&self, wave: &Wave) -> Option<u32> {
        let Some(every) = wave.every else { return Some(1) };
        let fitting = wave.scope.and_then(|phase| match self.plan.phases[phase].test.value {
            Test::Timer(length) => Some(length.ms.saturating_sub(wave.first.ms).div_ceil(every.ms.max(1)).max(1)),
            _ => None,
        });
        wave.times.into_iter().chain(fitting.filter(|&times| times <= Wave::MAX_TIMES)).min()
    }

    fn attack(&mut self, wave: &Wave, number: u32) -> Result<Vec<Action>> {
        let (sides, to) = (&self.plan.names.sides, self.location(wave.to)?);
        let mut actions = Vec::new();
        for squad in wave.attack(number) {
            let from = match wave.from {
                Some(place) => self.muster(&self.plan.names.places[place].name, |stage| stage.point(place))?,
                None => self.muster(&sides[squad.side].title(), |stage| stage.front(squad.side, FRONT_TILES))?,
            };
            let owner = sides.player(squad.side);
            actions.push(Action::create_unit(owner, squad.unit, squad.count.min(255) as u8, from));
            actions.push(Action::order(owner, squad.unit, from, to, Order::ATTACK));
        }
        Ok(actions)
    }
}
