//! What keeps a trigger from firing.

use serde::Serialize;
use star_edit_chk::Player;

use crate::Game;
use crate::game::clock::NEVER;
use crate::game::conditions::Demand;
use crate::options::seconds;
use crate::program::{Quantity, Test, flag};
use crate::words::Lines;

/// What keeps a trigger from firing. Of several players who run it, this is for the one who is closest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WhyNot {
    /// The trigger's index.
    pub trigger: usize,
    /// How often it has begun to run.
    pub fired: u32,
    /// The player; none if nobody runs it.
    #[serde(serialize_with = "super::optional_player_name")]
    pub player: Option<Player>,
    /// The place of the first false condition, from 0, if that is the reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<usize>,
    /// The value that this condition finds; for a switch, 1 if it is set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<u32>,
    /// The reason in words.
    pub reason: String,
}

impl Game<'_> {
    /// What keeps a trigger from firing at this moment.
    pub fn why_not(&self, trigger: usize) -> WhyNot {
        self.explain(trigger, &Lines::new(self.simulator().scenario))
    }

    pub(super) fn explain(&self, trigger: usize, text: &Lines<'_>) -> WhyNot {
        let closest = self.copies_of(trigger).min_by_key(|&(copy, instance)| {
            let met = self.first_false(copy).map_or(u8::MAX, |(test, _)| test.slot);
            (!self.runs_triggers(instance.player), instance.is(flag::SPENT), !instance.is(flag::RUNNING), u8::MAX - met)
        });
        let (fired, reason) = (self.times_fired(trigger), String::new());
        let mut why = WhyNot {
            trigger,
            fired,
            player: closest.map(|(_, copy)| copy.player),
            condition: None,
            actual: None,
            reason,
        };
        let Some((copy, instance)) = closest else {
            why.reason = match self.simulator().scenario.triggers().len() {
                count if trigger >= count => format!("there is no such trigger: the map has {count}, counted from 0"),
                _ => "nobody runs it: none of its owners is a player in this game".to_owned(),
            };
            return why;
        };
        why.reason = match self.first_false(copy) {
            _ if instance.is(flag::SPENT) && instance.runs == 0 => "it is disabled".to_owned(),
            _ if instance.is(flag::SPENT) => "it has run, and is not preserved".to_owned(),
            _ if instance.is(flag::RUNNING) && self.runs_triggers(instance.player) => self.hold_up(copy, text),
            first => {
                let out = self.decisions()[instance.player.index()].frame;
                let out = (!self.runs_triggers(instance.player))
                    .then(|| format!("{} has run no triggers since its result at {} s", instance.player, seconds(out)));
                let unmet = first.map(|(test, demand)| {
                    why.condition = Some(test.slot.into());
                    why.actual =
                        (!matches!(test.quantity, Quantity::Memory | Quantity::Nothing)).then_some(demand.value);
                    unmet(trigger, test, demand, text)
                });
                match (unmet, out) {
                    (Some(unmet), Some(out)) => format!("{out}; also, {unmet}"),
                    (unmet, out) => unmet.or(out).unwrap_or_else(|| "nothing: its conditions hold now".to_owned()),
                }
            }
        };
        why
    }

    pub(crate) fn first_false(&self, copy: usize) -> Option<(&Test, Demand)> {
        let demands = self.rule(copy).tests.iter().map(|test| (test, self.demand(test, self.copies()[copy].player)));
        demands.into_iter().find(|(_, demand)| !demand.is_met())
    }

    pub(crate) fn hold_up(&self, copy: usize, text: &Lines<'_>) -> String {
        let instance = self.copies()[copy];
        let Some(step) = self.rule(copy).steps.get(usize::from(instance.position)) else {
            return "it is running".to_owned();
        };
        let action = text.action((instance.trigger as usize, step.slot.into()));
        let slot = match self.clock().wait_end(instance.player) {
            Some(NEVER) => format!("; a wait that never ends has {}'s one wait slot", instance.player),
            _ if !instance.is_waiting() => format!("; other triggers keep taking {}'s one wait slot", instance.player),
            _ => String::new(),
        };
        format!("it is still running, held at action {}, {action}{slot}", step.slot)
    }
}

pub(crate) fn unmet(trigger: usize, test: &Test, demand: Demand, text: &Lines<'_>) -> String {
    let Demand { value, min, max, .. } = demand;
    let found = match test.quantity {
        Quantity::Nothing => "is never true".to_owned(),
        Quantity::Memory => "reads the game's memory (EUD), so whether it holds is not known".to_owned(),
        Quantity::Switch(_) => format!("is false: the switch is {}", if value == 0 { "cleared" } else { "set" }),
        Quantity::Elapsed if min == max && value > max => {
            format!("is false: it is {value}, and a cycle sees only about every second value")
        }
        _ if test.rank.is_some() => {
            format!("is false: it is {value}, and another player has {}", if value < min { min } else { max })
        }
        _ => format!("is false: it is {value}"),
    };
    format!("{} {found}", text.condition(trigger, test.slot))
}
