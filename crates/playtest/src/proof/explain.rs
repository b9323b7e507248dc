//! The reasons in words.

use super::outlook::may_mean;
use super::{Obstacle, Possibilities};
use crate::game::conditions::Demand;
use crate::program::{Test, flag};
use crate::words::{self, Lines};
use crate::writers::Writers;

/// How many triggers back an explanation goes.
const MOST_LINKS: usize = 4;

impl Possibilities<'_> {
    /// Why a copy can never run, worded to follow "It". `seen` holds the triggers that the explanation has been through.
    pub(super) fn explain(&self, copy: usize, lines: &Lines<'_>, seen: &mut Vec<usize>) -> String {
        let instance = self.start.copies()[copy];
        let trigger = instance.trigger as usize;
        let line = |test: &Test| lines.condition(trigger, test.slot);
        seen.push(trigger);
        if instance.is(flag::SPENT) {
            return "is disabled".to_owned();
        }
        if let Some((a, b)) = self.contradiction(copy) {
            return format!("needs both {} and {}, which contradict each other", line(a), line(b));
        }
        let Some((test, obstacle)) = self.first_obstacle(copy) else { return "can never run".to_owned() };
        let players = may_mean(&self.start, test.group, instance.player);
        let fact = match obstacle {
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
        let cause = self.dead_writer(test, copy, lines, seen).unwrap_or_default();
        format!("needs {}, but {fact}{cause}", line(test))
    }

    /// The triggers that would have helped, and what stops the first of them.
    fn dead_writer(&self, test: &Test, copy: usize, lines: &Lines<'_>, seen: &mut Vec<usize>) -> Option<String> {
        let demand = self.start.demand(test, self.start.copies()[copy].player);
        let demand = Demand { players: may_mean(&self.start, test.group, self.start.copies()[copy].player), ..demand };
        let writers = self.writers.get_or_init(|| Writers::new(&self.start));
        let abilities = crate::events::Abilities::new(&self.start);
        let dead: Vec<usize> =
            writers.helping(&abilities, &demand).map(|help| help.copy).filter(|&copy| !self.possible[copy]).collect();
        let trigger = |copy: usize| self.start.copies()[copy].trigger as usize;
        let first = dead.iter().copied().find(|&copy| !seen.contains(&trigger(copy))).or(dead.first().copied())?;
        Some(match trigger(first) {
            again if seen.contains(&again) => format!(". Trigger {again} would change that, and waits for it in turn"),
            last if seen.len() >= MOST_LINKS => format!(". Trigger {last} would change that, and can never run either"),
            next => format!(". Trigger {next} would change that, but it {}", self.explain(first, lines, seen)),
        })
    }
}
