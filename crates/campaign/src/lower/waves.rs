//! Waves. Each attack up to the last that differs has a rule of its own; a timer repeats that one.

use star_edit_chk::Player;
use star_edit_triggers::Order;

use super::conditions::Clock;
use super::flags::FlagKey;
use super::routes::Event;
use super::steps::armed;
use super::{Lowerer, Site};
use crate::logic::{Check, Effect, Flag, Selection};
use crate::phrase::{Squad, Test, Time};
use crate::plan::{Role, SideId, Wave};
use crate::source::Spanned;

/// How often those who have come back to where their wave appeared are sent on again.
const REGROUP: Time = Time { ms: 30_000 };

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
            // The game creates no units while it is paused.
            checks.extend(self.unfrozen());
            checks.extend(self.is_still_hostile(wave));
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

    /// A side that has turned ally stops the attacks that it was making on the player's home.
    fn is_still_hostile(&mut self, wave: &Wave) -> Option<Check> {
        let side = wave.squads.first()?.side;
        let is_meant_for_enemy = self.attacks_home(wave) && wave.when.is_none() && self.turns(side, Role::Ally);
        is_meant_for_enemy.then(|| self.is_clear(FlagKey::Turned(side, Role::Ally)))
    }

    fn came_true(&mut self, test: &Spanned<Test>, wave: &Wave, label: &str, event: &str) -> Flag {
        let ways = self.ways(test, Site::new(label, test.span, wave.scope));
        let during = self.during(wave.scope);
        self.latch(&format!("{label} {event}"), test.span, ways, &during, &[])
    }

    pub(super) fn waves(&mut self, gates: Vec<Gate>) {
        let Some(first) = self.plan.waves.first() else { return };
        let during = self.during(None);
        let regroup = self.pulse("Waves regroup", first.span, REGROUP, &during);
        for (number, (wave, gate)) in self.plan.waves.iter().zip(gates).enumerate() {
            let label = format!("Wave {}", number + 1);
            let times = self.times(wave);
            let listed = times.unwrap_or(if wave.growth.is_empty() { 1 } else { Wave::FULL_GROWN });
            for attack in 0..listed {
                let comment = format!("{label}, attack {}", attack + 1);
                let checks = gate.is_due(wave, attack);
                self.reinforce(wave, &comment, &checks, false);
                let mut effects = self.attack(wave, &wave.attack(attack), Player::PLAYER_1);
                if attack == 0 {
                    effects.push(self.set(FlagKey::WaveCame(number)));
                }
                let trigger = self.program.rule(&comment, wave.span, checks, effects).id;
                self.events.entry(Event::Wave(number)).or_insert(trigger);
            }
            if let (None, Some(every)) = (times, wave.every) {
                let comment = format!("{label}, later attacks");
                let timer = self.stopwatch(&format!("{label} interval"), wave.span, &gate.is_due(wave, listed - 1));
                let checks = [gate.checks.as_slice(), &[Clock::Timer(timer).has_reached(every)]].concat();
                self.reinforce(wave, &comment, &checks, true);
                let effects =
                    [vec![Effect::Reset(timer)], self.attack(wave, &wave.attack(listed), Player::PLAYER_1)].concat();
                self.program.rule(&comment, wave.span, checks, effects).repeating();
            }
            // A computer's idle unit may walk back to where it was created. Whether an order changes that is not known.
            let checks = [vec![Check::IsSet(regroup), self.is_set(FlagKey::WaveCame(number))], gate.checks].concat();
            self.pursue(wave, &label, &checks);
            let squads = [wave.attack(listed), wave.per_human.clone()].concat();
            let mut orders = self.attack(wave, &squads, Player::PLAYER_1);
            orders.retain(|effect| matches!(effect, Effect::Order(..)));
            self.program.rule(&format!("{label}, survivors"), wave.span, checks, orders).repeating().plumbing();
        }
    }

    /// Adds to an attack a rule for each human beyond the first.
    fn reinforce(&mut self, wave: &Wave, comment: &str, checks: &[Check], repeats: bool) {
        if wave.per_human.is_empty() {
            return;
        }
        for (humans, human) in (1..).zip(self.plan.names.sides.players(SideId::PLAYER)).skip(1) {
            let checks = checks.iter().copied().chain(self.humans_at_least(humans));
            let effects = self.attack(wave, &wave.per_human, human);
            let rule = self.program.rule(&format!("{comment}, for human {humans}"), wave.span, checks, effects);
            rule.repeats = repeats;
            rule.is_choice = true;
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

    fn attack(&mut self, wave: &Wave, squads: &[Squad], victim: Player) -> Vec<Effect> {
        let to = self.target_for(wave, victim);
        let mut effects = Vec::new();
        for &squad in squads {
            let from = match wave.from {
                Some(place) => self.arrivals_at(place, wave.span),
                None => self.arrivals_of(wave, &squad),
            };
            let owner = self.group(squad.side);
            let count = u8::try_from(squad.count).unwrap_or(u8::MAX);
            let create = Effect::Create { owner, unit: squad.unit, count, at: from };
            effects.extend(armed(self.for_one_human(create, Player::PLAYER_1).unwrap_or(create)));
            effects.push(Effect::Order(Selection::all(owner, squad.unit, from), Order::ATTACK, to));
        }
        effects
    }
}
