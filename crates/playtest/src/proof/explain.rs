//! Following what keeps a trigger from running back to its root, and saying so in words.

use star_edit_triggers::{Action, Entry, SwitchAction};

use super::bounds::may_mean;
use super::{DeadCondition, Obstacle, Possibilities};
use crate::events::Abilities;
use crate::game::conditions::Demand;
use crate::player_set::PlayerSet;
use crate::program::{Quantity, Test, flag};
use crate::words::{self, Lines};
use crate::writers::Writers;

/// How many triggers back the search for a root cause goes.
const MOST_LINKS: usize = 200;
/// A longer chain is told by its first two links and its last.
const MOST_TOLD: usize = 4;

/// A copy that cannot run, and the condition that stops it.
struct Link<'s> {
    copy: usize,
    test: &'s Test,
    obstacle: Obstacle,
}

/// Triggers of which each waits for the next.
struct Chain<'s> {
    links: Vec<Link<'s>>,
    end: ChainEnd,
}

/// What would have to happen for the last link of a chain to run.
enum ChainEnd {
    /// No trigger could help.
    Root,
    /// This trigger would help, but is itself in the chain.
    Circle(usize),
    /// This trigger would help, but is disabled.
    Disabled(usize),
    /// This trigger would help, and the search went no further.
    Unexplored(usize),
}

impl<'s> Possibilities<'s> {
    /// What keeps the trigger from running: its own condition, then that of a trigger which would have met it, and so
    /// on to the root. It is empty if the trigger may run, is disabled or has no owner in the game.
    pub fn causes(&self, trigger: usize) -> Vec<DeadCondition> {
        let first = self.copies_for(trigger, PlayerSet::SLOTS).next();
        let Some(copy) = first.filter(|_| !self.may_run(trigger)) else { return Vec::new() };
        let describe = |link: &Link| DeadCondition {
            trigger: self.trigger_of(link.copy),
            condition: link.test.slot.into(),
            obstacle: link.obstacle,
        };
        self.chain(copy).links.iter().map(describe).collect()
    }

    /// Why the trigger can run for none of these players, as a sentence; `None` if it may.
    pub fn why_never_for(&self, trigger: usize, players: PlayerSet) -> Option<String> {
        let scenario = self.start.simulator().scenario;
        let Some(copy) = self.copies_for(trigger, players).next() else {
            return Some(match scenario.triggers().len() {
                count if trigger >= count => format!("There is no such trigger: the map has {count}, counted from 0."),
                _ => "Nobody runs it: none of its owners is a player in the game.".to_owned(),
            });
        };
        if self.may_run_for(trigger, players) {
            return None;
        }
        Some(self.tell(&self.chain(copy), &Lines::new(scenario)))
    }

    fn trigger_of(&self, copy: usize) -> usize {
        self.start.copies()[copy].trigger as usize
    }

    fn chain(&self, mut copy: usize) -> Chain<'s> {
        let abilities = Abilities::new(&self.start);
        let writers = self.writers.get_or_init(|| Writers::new(&self.start));
        let mut links: Vec<Link> = Vec::new();
        let end = loop {
            let instance = self.start.copies()[copy];
            if instance.is(flag::SPENT) {
                break ChainEnd::Disabled(self.trigger_of(copy));
            }
            let found = self.first_obstacle(copy).filter(|_| links.len() < MOST_LINKS);
            let Some((test, obstacle)) = found else { break ChainEnd::Unexplored(self.trigger_of(copy)) };
            links.push(Link { copy, test, obstacle });
            if matches!(obstacle, Obstacle::Contradicts(_)) {
                break ChainEnd::Root;
            }

            let players = may_mean(&self.start, test.group, instance.player);
            let demand = Demand { players, ..self.start.demand(test, instance.player) };
            let helpers = writers.helping(&abilities, &demand).map(|help| help.copy);
            let dead_helpers: Vec<usize> = helpers.filter(|&helper| !self.possible[helper]).collect();
            let is_new =
                |&&helper: &&usize| links.iter().all(|link| self.trigger_of(link.copy) != self.trigger_of(helper));
            match (dead_helpers.iter().find(is_new), dead_helpers.first()) {
                (Some(&helper), _) => copy = helper,
                (None, Some(&helper)) => break ChainEnd::Circle(self.trigger_of(helper)),
                (None, None) => break ChainEnd::Root,
            }
        };
        Chain { links, end }
    }

    fn tell(&self, chain: &Chain, lines: &Lines<'_>) -> String {
        let Some((last, before)) = chain.links.split_last() else {
            let is_disabled = matches!(chain.end, ChainEnd::Disabled(_));
            return if is_disabled { "It is disabled." } else { "It can never run." }.to_owned();
        };
        let mut text = format!("It {}.", self.need_of(&chain.links[0], lines));
        let is_long = chain.links.len() > MOST_TOLD;
        let told = if is_long { &chain.links[1..2] } else { &chain.links[1..] };
        for link in told {
            text += &format!(
                " Trigger {} would change that, but it {}.",
                self.trigger_of(link.copy),
                self.need_of(link, lines)
            );
        }
        if is_long {
            let between = before.len() - 2;
            let root = self.trigger_of(last.copy);
            text += &format!(
                " That goes back through {between} more triggers to trigger {root}, which {}.",
                self.need_of(last, lines)
            );
        }
        let ending = match chain.end {
            ChainEnd::Root => match self.disabled_setter(last.test) {
                Some(trigger) => {
                    format!(" Trigger {trigger} has an action that would set it, but that action is disabled.")
                }
                None => String::new(),
            },
            ChainEnd::Circle(trigger) => format!(" Trigger {trigger} would change that, and waits for it in turn."),
            ChainEnd::Disabled(trigger) => format!(" Trigger {trigger} would change that, but it is disabled."),
            ChainEnd::Unexplored(trigger) => format!(" Trigger {trigger} would change that, and can never run either."),
        };
        text + &ending
    }

    /// What a link needs and cannot have, worded to follow "It".
    fn need_of(&self, link: &Link, lines: &Lines<'_>) -> String {
        let trigger = self.trigger_of(link.copy);
        let condition = lines.condition(trigger, link.test.slot);
        let players = may_mean(&self.start, link.test.group, self.start.copies()[link.copy].player);
        let fact = match link.obstacle {
            Obstacle::Contradicts(other) => {
                let other = lines.condition(trigger, other as u8);
                return format!("needs both {condition} and {other}, which contradict each other");
            }
            Obstacle::Never => "that is never true".to_owned(),
            Obstacle::NeverSet => "that switch is never set".to_owned(),
            Obstacle::Ceiling(0) => "nothing can raise that number above 0".to_owned(),
            Obstacle::Ceiling(most) => format!("that number can never pass {most}"),
            Obstacle::NoSuchUnit if players.is_empty() => "that group has no player in the game".to_owned(),
            Obstacle::NoSuchUnit => {
                format!("no such unit is placed for {}, or can be built, created or given", words::list(players.iter()))
            }
            Obstacle::Immortal => "every such unit is invincible, and only death by damage counts".to_owned(),
            Obstacle::BlindLocation => "that location never finds such a unit".to_owned(),
            Obstacle::NoWayThere => {
                "no ground connects such a unit with that location, and no transport is to be had".to_owned()
            }
            Obstacle::Indestructible(1) => "one such unit is invincible and nothing removes it".to_owned(),
            Obstacle::Indestructible(count) => format!("{count} such units are invincible and nothing removes them"),
            Obstacle::Opponents(computers) => format!(
                "no Defeat ever runs for {}, and a computer that has lost all its units is still an opponent. Test \
                 Command(enemy, Buildings, At most, 0) instead",
                words::list(computers.iter())
            ),
        };
        format!("needs {condition}, but {fact}")
    }

    /// The first trigger with a disabled action that would set the switch that `test` waits for.
    fn disabled_setter(&self, test: &Test) -> Option<usize> {
        let Quantity::Switch(awaited) = test.quantity else { return None };
        let sets_it = |action: Action| match action {
            Action::SetSwitch { switch, state } => switch.0 == u32::from(awaited) && state != SwitchAction::CLEAR,
            _ => false,
        };
        self.start.simulator().scenario.triggers().iter().position(|record| {
            let mut disabled = record.listed_actions().iter().filter(|action| action.is_disabled());
            disabled.any(|action| sets_it(Entry::<Action>::meaning_of(action).kind))
        })
    }
}
