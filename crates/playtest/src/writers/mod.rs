//! Which triggers would bring a false condition closer to true.

use std::collections::BTreeMap;

use star_edit_chk::{UnitTraits, UnitType};
use star_edit_triggers::{Alliance, Modifier};

use crate::Game;
use crate::events::Abilities;
use crate::game::conditions::Demand;
use crate::game::counters::{Change, Meaning};
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Flip, Loc, Outcome, Quantity, Target};
use crate::world::census::Probe;

/// What an action changes, roughly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Switch(u8),
    Row(usize),
    Countdown,
    Units(UnitType),
    Location(Loc),
    Players,
}

/// An action that helps, and how much less directly than the best.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Help {
    pub(crate) copy: usize,
    pub(crate) step: usize,
    pub(crate) detour: u32,
}

/// The actions of a game's copies, by topic.
#[derive(Clone, Debug)]
pub(crate) struct Writers(BTreeMap<Topic, Vec<(usize, usize)>>);

fn unit_topics(wanted: UnitType) -> impl Iterator<Item = (Topic, Topic)> {
    let first = if wanted.is_class() { UnitType(0) } else { wanted };
    let classes = (Topic::Units(UnitType::ANY_UNIT), Topic::Units(UnitType::FACTORIES));
    [(Topic::Units(first), Topic::Units(wanted.min(UnitType::NO_UNIT))), classes].into_iter()
}

/// Whether an action on one type or class can touch what a condition on another counts.
fn overlap(acted_on: UnitType, wanted: UnitType) -> bool {
    match (acted_on.is_class(), wanted.is_class()) {
        (false, _) => acted_on.counts_as(wanted),
        (true, false) => wanted.acted_on_as(acted_on),
        (true, true) => {
            (acted_on == UnitType::MEN) == (wanted == UnitType::MEN) || [acted_on, wanted].contains(&UnitType::ANY_UNIT)
        }
    }
}

impl Writers {
    pub(crate) fn new(game: &Game<'_>) -> Writers {
        let mut by_topic: BTreeMap<Topic, Vec<(usize, usize)>> = BTreeMap::new();
        for copy in 0..game.copies().len() {
            let steps = &game.rule(copy).steps;
            for (step, effect) in game.rule(copy).effects().enumerate() {
                if steps.get(step + 1).is_some_and(|next| next.effect == *effect) {
                    continue;
                }
                let mut file = |topic| by_topic.entry(topic).or_default().push((copy, step));
                match *effect {
                    Effect::Switch(switch, _) => file(Topic::Switch(switch)),
                    Effect::Counter(rows, ..) => rows.range().for_each(|row| file(Topic::Row(row))),
                    Effect::Countdown(_) | Effect::PauseCountdown(false) => file(Topic::Countdown),
                    Effect::Create { unit, .. } => file(Topic::Units(unit)),
                    Effect::Remove(target)
                    | Effect::Move(target, _)
                    | Effect::Order(target, ..)
                    | Effect::Give(target, _)
                    | Effect::Invincible(target, Flip::Off | Flip::Toggle) => file(Topic::Units(target.unit)),
                    Effect::MoveLocation(_, moved) => file(Topic::Location(moved)),
                    Effect::End(Outcome::Defeat)
                    | Effect::Alliance(..)
                    | Effect::Ai(Ai::Ally | Ai::Enemy | Ai::Rescuable, _) => {
                        file(Topic::Players);
                    }
                    _ => {}
                }
            }
        }
        Writers(by_topic)
    }

    pub(crate) fn helping<'a>(
        &'a self,
        abilities: &'a Abilities<'_>,
        demand: &'a Demand,
    ) -> impl Iterator<Item = Help> + 'a {
        let one = |topic| (topic, topic);
        let mut topics = Vec::new();
        match demand.quantity {
            Quantity::Switch(switch) => topics.push(one(Topic::Switch(switch))),
            Quantity::Countdown => topics.push(one(Topic::Countdown)),
            Quantity::Opponents => topics.push(one(Topic::Players)),
            Quantity::Counter(rows) => {
                topics.push((Topic::Row(rows.range().start), Topic::Row(rows.range().end - 1)));
                topics.extend(prey(demand).into_iter().flat_map(|(_, unit)| unit_topics(unit)));
            }
            Quantity::Units { probe, .. } => {
                let probe = abilities.game.simulator().program.probes.get(probe);
                topics.extend(unit_topics(probe.unit).chain([one(Topic::Players)]));
                topics.extend(probe.location.map(|location| one(Topic::Location(location))));
            }
            Quantity::Nothing | Quantity::Elapsed | Quantity::Memory => {}
        }
        let actions =
            topics.into_iter().flat_map(|(first, last)| self.0.range(first..=last)).flat_map(|(_, actions)| actions);
        actions.filter_map(move |&(copy, step)| {
            abilities.spend(crate::meter::work::WRITER);
            let judge = Judge { abilities, demand, runner: abilities.game.copies()[copy].player };
            Some(Help { copy, step, detour: judge.detour(abilities.game.rule(copy).steps[step].effect)? })
        })
    }
}

/// Whose units, of which type, have to die for a counter to rise.
pub(crate) fn prey(demand: &Demand) -> Option<(PlayerSet, UnitType)> {
    let Quantity::Counter(rows) = demand.quantity else { return None };
    let others = PlayerSet::EVERYONE - demand.players;
    let mut kinds = rows.meanings().filter_map(|meaning| match meaning {
        Meaning::Deaths(unit) => Some((demand.players & PlayerSet::EVERYONE, unit)),
        Meaning::Kills(unit) | Meaning::Destroyed(unit) => Some((others, unit)),
        _ => None,
    });
    let (owners, unit) = kinds.next().filter(|_| demand.wants_more())?;
    Some((owners, if kinds.next().is_some() { UnitType::ANY_UNIT } else { unit }))
}

struct Judge<'a> {
    abilities: &'a Abilities<'a>,
    demand: &'a Demand,
    runner: star_edit_chk::Player,
}

impl Judge<'_> {
    fn members(&self, group: crate::roster::GroupId) -> PlayerSet {
        self.abilities.game.roster().group(group, self.runner)
    }

    fn aims_at(&self, target: Target, owners: PlayerSet, unit: UnitType) -> bool {
        self.members(target.group).meets(owners) && overlap(target.unit, unit)
    }

    /// `None` if the effect is of no use.
    fn detour(&self, effect: Effect) -> Option<u32> {
        let (game, demand) = (self.abilities.game, self.demand);
        match (demand.quantity, effect) {
            (Quantity::Switch(_), Effect::Switch(_, Flip::Random)) => Some(10),
            (Quantity::Switch(_), Effect::Switch(_, Flip::Toggle)) => Some(2),
            (Quantity::Switch(_), Effect::Switch(_, flip)) => ((flip == Flip::On) == demand.wants_more()).then_some(0),
            (Quantity::Countdown, Effect::PauseCountdown(_)) => {
                (game.clock().countdown_paused && !demand.wants_more()).then_some(0)
            }
            (Quantity::Countdown, Effect::Countdown(change)) => {
                let runs_down_to = change.applied_to(demand.value) > demand.max && demand.wants_more();
                self.numeric(change, change.applied_to(demand.value)).or(runs_down_to.then_some(5))
            }
            (Quantity::Counter(read), Effect::Counter(written, group, change)) => {
                let cells = (self.members(group) & demand.players & PlayerSet::SLOTS).iter();
                let olds =
                    cells.flat_map(|player| written.shared_with(read).map(move |row| game.counters().get(row, player)));
                let after =
                    olds.fold(demand.value, |sum, old| sum.wrapping_sub(old).wrapping_add(change.applied_to(old)));
                self.numeric(change, after)
            }
            (Quantity::Counter(_), _) => {
                let (owners, unit) = prey(demand)?;
                match effect {
                    Effect::Invincible(target, _) => self.aims_at(target, owners, unit).then_some(5),
                    Effect::Move(target, _) => self.aims_at(target, owners, unit).then_some(40),
                    _ => self.supplies(effect, owners, unit).then_some(10),
                }
            }
            (Quantity::Opponents, Effect::End(_) | Effect::Ai(Ai::Rescuable, _)) => {
                let counts = demand.players.iter().any(|player| game.roster().opponents(player).contains(self.runner));
                (counts && !demand.wants_more() && self.runner != game.first_human()).then_some(0)
            }
            (Quantity::Opponents, Effect::Alliance(_, stance)) => {
                ((stance == Alliance::ALLIED_VICTORY) != demand.wants_more()).then_some(10)
            }
            (Quantity::Opponents, Effect::Ai(script, _)) => ((script == Ai::Ally) != demand.wants_more()).then_some(10),
            (Quantity::Units { probe, .. }, _) => {
                let probe = game.simulator().program.probes.get(probe);
                if demand.wants_more() { self.brings(effect, probe) } else { self.clears(effect, probe) }
            }
            _ => None,
        }
    }

    fn numeric(&self, change: Change, after: u32) -> Option<u32> {
        let (demand, then) = (self.demand, Demand { value: after, ..*self.demand });
        let step = demand.value.abs_diff(after);
        let overshoots = then.wants_more() != demand.wants_more();
        match change.0 {
            _ if then.is_met() => Some(0),
            _ if step == 0 => None,
            // From the other side, adding or subtracting may yet get there.
            Modifier::SET_TO => (overshoots || then.gap() < demand.gap()).then_some(60),
            _ => (!overshoots && then.gap() < demand.gap()).then(|| (demand.gap() / step).ilog2() * 2 + 2),
        }
    }

    /// Whether the effect gives these players a unit of that type.
    fn supplies(&self, effect: Effect, owners: PlayerSet, unit: UnitType) -> bool {
        match effect {
            Effect::Create { group, unit: made, .. } => {
                let to_be_rescued = self.members(group).meets(self.abilities.game.roster().rescuable())
                    && owners.meets(self.abilities.game.roster().humans());
                let to_be_found = made.is_power_up() || made.is_resource();
                (self.members(group).meets(owners) || to_be_rescued || to_be_found) && overlap(made, unit)
            }
            Effect::Give(target, to) => {
                owners.contains(to.unwrap_or(self.runner)) && overlap(target.unit, unit) && self.exists(target)
            }
            _ => false,
        }
    }

    fn exists(&self, target: Target) -> bool {
        self.abilities.game.world().owns_any(self.members(target.group), target.unit)
    }

    /// 0 if a unit put at `from` is in `to`, more if it can get there.
    fn leads(&self, from: Loc, to: Option<Loc>, unit: UnitType) -> Option<u32> {
        let Some(to) = to else { return Some(0) };
        let locations = &self.abilities.game.world().locations;
        let (center, goal) = (locations[from].bounds.center(), locations[to].bounds);
        if goal.grown(8).contains(center) {
            Some(0)
        } else if unit.is(UnitTraits::FLYER) || self.abilities.joins(from, to) {
            (unit.is_class() || unit.is_mobile() || unit.is_power_up()).then_some(15)
        } else {
            // A transport or a later trigger may do the rest.
            Some(200)
        }
    }

    fn brings(&self, effect: Effect, probe: Probe) -> Option<u32> {
        let owners = self.demand.players;
        let has_some = self.abilities.game.world().owns_any(owners, probe.unit);
        match effect {
            Effect::Create { unit, location, .. } if self.supplies(effect, owners, probe.unit) => {
                let lure = if owners.meets(self.abilities.game.roster().humans()) { 0 } else { 70 };
                let detour = self.leads(location, probe.location, unit).filter(|&detour| detour < 200 || !has_some)?;
                Some(if detour == 0 { 0 } else { detour + lure })
            }
            Effect::Give(..) => self.supplies(effect, owners, probe.unit).then_some(20),
            Effect::Move(target, to) | Effect::Order(target, to, _)
                if probe.location.is_some() && self.aims_at(target, owners, probe.unit) =>
            {
                let lacking = if has_some { 0 } else { 100 };
                self.leads(to, probe.location, UnitType::MEN)
                    .filter(|&detour| detour < 200)
                    .map(|detour| detour + 5 + lacking)
            }
            Effect::MoveLocation(target, _) => {
                Some(if self.aims_at(target, owners, probe.unit) { 10 } else { 60 }).filter(|_| has_some)
            }
            Effect::Ai(Ai::Rescuable, _) => {
                self.abilities.game.world().owns_any(PlayerSet::of(self.runner), probe.unit).then_some(20)
            }
            _ => None,
        }
    }

    fn clears(&self, effect: Effect, probe: Probe) -> Option<u32> {
        let (game, owners) = (self.abilities.game, self.demand.players);
        let reaches = |target: Target| {
            let meet =
                |a: Loc, b: Loc| a == b || game.world().locations[a].bounds.overlaps(game.world().locations[b].bounds);
            self.aims_at(target, owners, probe.unit)
                && game.world().owns_any(self.members(target.group) & owners, target.unit)
                && target.location.zip(probe.location).is_none_or(|(a, b)| meet(a, b))
        };
        match effect {
            Effect::Remove(target) => reaches(target).then_some(if target.location == probe.location { 0 } else { 10 }),
            Effect::Give(target, to) => (reaches(target) && !owners.contains(to.unwrap_or(self.runner))).then_some(5),
            Effect::Invincible(target, _) => reaches(target).then_some(15),
            Effect::Move(target, _) => reaches(target).then_some(if probe.location.is_some() { 5 } else { 60 }),
            Effect::Order(target, ..) => (probe.location.is_some() && reaches(target)).then_some(30),
            Effect::MoveLocation(..) => Some(40),
            Effect::End(_) => (self.runner != game.first_human() && owners.contains(self.runner)).then_some(20),
            _ => None,
        }
    }
}
