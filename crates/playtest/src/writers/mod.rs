//! Which triggers would bring a false condition closer to true. The search plans with this, and the proof explains with it.

mod means;
mod need;
mod numbers;
mod units;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use star_edit_chk::{Player, Point, UnitType};
use star_edit_triggers::Modifier;

pub(crate) use self::means::is_useful;
pub(crate) use self::need::{Destination, Means, Need, Subject, Victims};
use crate::Game;
use crate::events::Abilities;
use crate::game::conditions::Demand;
use crate::game::counters::Change;
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Flip, Loc, Outcome, Quantity};
use crate::roster::GroupId;
use crate::world::unit::Unit;

/// A counter that is set to more values than this holds the step of a story, and a distant step is no way to the next.
const FEW_VALUES: usize = 24;
/// How many values on each side of a range are then looked at.
const NEIGHBOURING_VALUES: usize = 2;

/// What an action changes, roughly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Switch(u8),
    /// Something is added to a row of counters, or taken from it.
    Row(usize),
    /// A row is set to a value.
    RowSetTo(usize, u32),
    Countdown,
    /// Units come, move or change hands.
    Arrivals(UnitType),
    /// Units go, move, change hands or become vulnerable.
    Departures(UnitType),
    Location(Loc),
    Doors,
    Players,
}

/// An action that helps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Help {
    pub(crate) copy: usize,
    pub(crate) step: usize,
    pub(crate) benefit: Benefit,
}

/// How an action helps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Benefit {
    /// One of [`costs::action`](crate::costs::action), or a sum of them.
    pub(crate) cost: u32,
    /// What must be true for the action to find its units, beyond its trigger's conditions.
    pub(crate) requires: Option<Need>,
}

impl Benefit {
    fn costing(cost: u32) -> Benefit {
        Benefit { cost, requires: None }
    }

    fn requiring(self, need: Need) -> Benefit {
        Benefit { requires: if need.is_met() { None } else { Some(need) }, ..self }
    }
}

/// The actions of a game's copies, by topic.
#[derive(Clone, Debug)]
pub(crate) struct Writers {
    by_topic: BTreeMap<Topic, Vec<(usize, usize)>>,
    /// For each location, whether some action creates or teleports units there.
    is_spawn_point: [bool; 256],
}

fn topics_of(effect: Effect) -> Vec<Topic> {
    match effect {
        Effect::Switch(switch, _) => vec![Topic::Switch(switch)],
        Effect::Counter(rows, _, Change(Modifier::SET_TO, value)) => {
            rows.range().map(|row| Topic::RowSetTo(row, value)).collect()
        }
        Effect::Counter(rows, ..) => rows.range().map(Topic::Row).collect(),
        Effect::Countdown(_) | Effect::PauseCountdown(false) => vec![Topic::Countdown],
        Effect::Create { unit, .. } => vec![Topic::Arrivals(unit)],
        Effect::Move(target, _) | Effect::Order(target, ..) | Effect::Give(target, _) => {
            vec![Topic::Arrivals(target.unit), Topic::Departures(target.unit)]
        }
        Effect::Remove(target) if target.unit.is_door() || target.unit == UnitType::ANY_UNIT => {
            vec![Topic::Departures(target.unit), Topic::Doors]
        }
        Effect::Remove(target) | Effect::Invincible(target, Flip::Off | Flip::Toggle) => {
            vec![Topic::Departures(target.unit)]
        }
        Effect::Ai(Ai::EnterTransport, _) => vec![Topic::Departures(UnitType::MEN)],
        Effect::Doodad(_, Flip::Off | Flip::Toggle) => vec![Topic::Doors],
        Effect::MoveLocation(_, moved) => vec![Topic::Location(moved)],
        Effect::End(Outcome::Defeat) | Effect::Alliance(..) => vec![Topic::Players],
        Effect::Ai(Ai::Ally | Ai::Enemy | Ai::Rescuable | Ai::Vision(_, true), _) => vec![Topic::Players],
        _ => Vec::new(),
    }
}

fn only(topic: Topic) -> RangeInclusive<Topic> {
    topic..=topic
}

/// The topics of the actions on a type, or on any member of a class, and of the actions on classes.
fn on_units(topic: fn(UnitType) -> Topic, wanted: UnitType) -> [RangeInclusive<Topic>; 2] {
    let types = if wanted.is_class() { topic(UnitType(0))..=topic(UnitType::NO_UNIT) } else { only(topic(wanted)) };
    [types, topic(UnitType::ANY_UNIT)..=topic(UnitType::FACTORIES)]
}

/// The topics under which an action that helps a need is filed.
fn topics_for(need: &Need, game: &Game<'_>) -> Vec<RangeInclusive<Topic>> {
    let mut topics = Vec::new();
    match need.subject {
        Subject::Number(Quantity::Switch(switch)) => topics.push(only(Topic::Switch(switch))),
        Subject::Number(Quantity::Countdown) => topics.push(only(Topic::Countdown)),
        Subject::Number(Quantity::Opponents) => topics.push(only(Topic::Players)),
        Subject::Number(Quantity::Counter(rows)) => {
            topics.push(Topic::Row(rows.range().start)..=Topic::Row(rows.range().end - 1));
            if let Some(victims) = need.victims(game) {
                topics.extend(on_units(Topic::Arrivals, victims.probe.unit));
                topics.extend(on_units(Topic::Departures, victims.probe.unit));
            }
        }
        Subject::Number(_) => {}
        Subject::Units { probe, .. } => {
            topics.extend(on_units(if need.wants_more() { Topic::Arrivals } else { Topic::Departures }, probe.unit));
            topics.push(only(Topic::Players));
            topics.extend(probe.location.map(|location| only(Topic::Location(location))));
        }
        Subject::Means(Means::Passage(..)) => {
            let transports = UnitType::types().filter(|kind| kind.is_transport());
            topics.extend(transports.map(|kind| only(Topic::Arrivals(kind))));
            topics.push(Topic::Arrivals(UnitType::ANY_UNIT)..=Topic::Arrivals(UnitType::MEN));
            topics.push(Topic::Location(0)..=Topic::Players);
        }
        Subject::Means(_) => {
            topics.extend(on_units(Topic::Arrivals, UnitType::ANY_UNIT));
            topics.push(Topic::Location(0)..=Topic::Players);
        }
    }
    if let Subject::Means(Means::Passage(traveller, Destination::Unit(_))) = need.subject {
        topics.extend(game.world().units.get(traveller).map(|unit| only(Topic::Arrivals(unit.kind))));
    }
    topics
}

impl Writers {
    pub(crate) fn new(game: &Game<'_>) -> Writers {
        let mut writers = Writers { by_topic: BTreeMap::new(), is_spawn_point: [false; 256] };
        for copy in 0..game.copies().len() {
            let steps = &game.rule(copy).steps;
            for (step, &effect) in game.rule(copy).effects().enumerate() {
                // Of a run of equal actions, the last stands for all.
                if steps.get(step + 1).is_some_and(|next| next.effect == effect) {
                    continue;
                }
                for topic in topics_of(effect) {
                    writers.by_topic.entry(topic).or_default().push((copy, step));
                }
                if let Effect::Create { location, .. } | Effect::Move(_, location) = effect {
                    writers.is_spawn_point[usize::from(location)] = true;
                }
            }
        }
        writers
    }

    /// The topics of the actions that set a need's counter to a value that may be of use.
    fn settings_for(&self, need: &Need) -> Vec<RangeInclusive<Topic>> {
        let Subject::Number(Quantity::Counter(rows)) = need.subject else { return Vec::new() };
        let row = rows.range().start;
        let all = Topic::RowSetTo(row, 0)..=Topic::RowSetTo(rows.range().end - 1, u32::MAX);
        let is_a_sum = rows.range().len() > 1 || need.players.len() > 1;
        if is_a_sum || need.min > need.max || self.by_topic.range(all.clone()).nth(FEW_VALUES).is_none() {
            return vec![all];
        }
        let below = self.by_topic.range(*all.start()..Topic::RowSetTo(row, need.min)).rev();
        let lowest = below.take(NEIGHBOURING_VALUES).last().map_or(Topic::RowSetTo(row, need.min), |(&topic, _)| topic);
        let above = self.by_topic.range(Topic::RowSetTo(row, need.max)..=*all.end());
        let highest = above.take(1 + NEIGHBOURING_VALUES).last().map_or(*all.end(), |(&topic, _)| topic);
        let mut topics = vec![lowest..=highest];
        // From 0, other actions may count up to any value.
        if lowest != *all.start() {
            topics.push(only(*all.start()));
        }
        topics
    }

    /// The actions that would help a false condition.
    pub(crate) fn helping(&self, abilities: &Abilities<'_>, demand: &Demand) -> impl Iterator<Item = Help> + use<> {
        self.helps(abilities, &Need::of(demand, abilities.game), |_, _| true).into_iter()
    }

    /// The actions that would help a need, among the steps of copies that `is_open` accepts.
    pub(crate) fn helps(
        &self,
        abilities: &Abilities<'_>,
        need: &Need,
        is_open: impl Fn(usize, usize) -> bool,
    ) -> Vec<Help> {
        let game = abilities.game;
        let mut judge = Judge {
            writers: self,
            abilities,
            game,
            need,
            runner: game.first_human(),
            victims: OnceCell::new(),
            doors: OnceCell::new(),
        };
        let mut helps = Vec::new();
        for topics in topics_for(need, game).into_iter().chain(self.settings_for(need)) {
            for &(copy, step) in self.by_topic.range(topics).flat_map(|(_, actions)| actions) {
                game.charge(work::WRITER);
                if !is_open(copy, step) {
                    continue;
                }
                judge.runner = game.copies()[copy].player;
                if let Some(benefit) = judge.benefit(game.rule(copy).steps[step].effect) {
                    helps.push(Help { copy, step, benefit });
                }
            }
        }
        helps
    }
}

/// Judges actions for one need.
struct Judge<'a> {
    writers: &'a Writers,
    abilities: &'a Abilities<'a>,
    game: &'a Game<'a>,
    need: &'a Need,
    /// The player for whom the action at hand would run.
    runner: Player,
    /// The units that the need would have dead or gone.
    victims: OnceCell<Vec<&'a Unit>>,
    /// The closed doors that are in the need's way.
    doors: OnceCell<Vec<(Point, u32)>>,
}

impl Judge<'_> {
    fn members(&self, group: GroupId) -> PlayerSet {
        self.game.roster().group(group, self.runner)
    }

    /// `None` if the effect is of no use.
    fn benefit(&self, effect: Effect) -> Option<Benefit> {
        match (self.need.subject, effect) {
            (Subject::Number(Quantity::Counter(read)), Effect::Counter(written, group, change)) => {
                self.of_counter(read, written, group, change).map(Benefit::costing)
            }
            (Subject::Number(Quantity::Counter(_)), _) => self.offers_victim(effect),
            (Subject::Number(quantity), _) => self.of_number(quantity, effect).map(Benefit::costing),
            (Subject::Units { probe, .. }, _) if self.need.wants_more() => self.brings(effect, probe),
            (Subject::Units { probe, .. }, _) => self.clears(effect, probe),
            (Subject::Means(means), _) => self.provides(effect, means),
        }
    }
}
