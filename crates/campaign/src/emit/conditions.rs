//! From a condition in words to the game's conditions, with the switches and counters that some of them need.

use star_edit_chk::{Player, UnitType};
use star_edit_triggers::{Action, Comparison, Condition, Group, Modifier, Resource};

use super::owners::buildable;
use super::{Emitter, FROZEN, HUMAN, Result};
use crate::diagnostic::Fault;
use crate::phrase::{Leaning, Owner, Test, Time, Who, forms, same};
use crate::plan::{PlaceId, Scope};

/// Ways for a test to hold: it does if all conditions of any one of them do.
pub(super) type Ways = Vec<Vec<Condition>>;

const MAX_WAYS: usize = 32;
const FIND_TILES: u32 = 8;
const AT_LEAST: Comparison = Comparison::AT_LEAST;
const AT_MOST: Comparison = Comparison::AT_MOST;

/// What measures the time since something began.
#[derive(Clone, Copy, Debug)]
pub(super) enum Clock {
    /// It begins at this game second.
    Elapsed(u32),
    /// It begins when the player gets there, so a death counter counts rounds of the trigger list.
    Counter(UnitType),
}

impl Clock {
    pub(super) fn has_reached(self, time: Time) -> Condition {
        self.reads(AT_LEAST, time)
    }

    fn reads(self, comparison: Comparison, time: Time) -> Condition {
        match self {
            Self::Elapsed(start) => Condition::elapsed_time(comparison, start + time.game_seconds()),
            Self::Counter(counter) => Condition::deaths(HUMAN, counter, comparison, time.cycles()),
        }
    }
}

fn both(left: Ways, right: &Ways) -> Result<Ways> {
    if left.len() * right.len() > MAX_WAYS {
        return Err(Fault::new("this condition can be met in too many ways").help("make it simpler"));
    }
    Ok(left.iter().flat_map(|left| right.iter().map(move |right| [left.as_slice(), right].concat())).collect())
}

impl Emitter<'_, '_> {
    /// The conditions under which `test` holds during `scope`. Where there are several ways, a switch joins them.
    pub(super) fn conditions(&mut self, name: &str, test: &Test, scope: Scope) -> Result<Vec<Condition>> {
        let (mut ways, during) = (self.ways(name, test, scope)?, self.during(scope)?);
        let own = if ways.len() == 1 {
            ways.remove(0)
        } else {
            vec![self.latch(&format!("{name} came true"), ways, &during)?]
        };
        Ok([during, own].concat())
    }

    /// Sets a switch for good once one of the ways holds.
    pub(super) fn latch(&mut self, switch: &str, ways: Ways, gate: &[Condition]) -> Result<Condition> {
        for way in ways {
            let set = self.set(switch)?;
            self.once(switch, [gate, &way].concat(), vec![set])?;
        }
        self.is_set(switch)
    }

    /// A counter that runs while `conditions` hold and the game is not frozen.
    pub(super) fn stopwatch(&mut self, name: &str, mut conditions: Vec<Condition>) -> Result<UnitType> {
        let counter = self.editor.counter(name)?;
        if self.plan.scenes.iter().any(|scene| scene.freeze) {
            conditions.insert(0, self.is_clear(FROZEN)?);
        }
        self.repeated(name, conditions, vec![Action::set_deaths(HUMAN, counter, Modifier::ADD, 1)])?;
        Ok(counter)
    }

    pub(super) fn clock(&mut self, scope: Scope) -> Result<Clock> {
        let phase = scope.unwrap_or(0);
        let length = |test: &Test| if let Test::Timer(time) = test { Some(time.game_seconds()) } else { None };
        if let Some(start) = self.plan.phases[..phase].iter().map(|earlier| length(&earlier.test)).sum() {
            return Ok(Clock::Elapsed(start));
        } else if !self.clocks.contains_key(&phase) {
            let during = self.during(scope)?;
            let counter = self.stopwatch(&format!("Phase {} clock", phase + 1), during)?;
            self.clocks.insert(phase, Clock::Counter(counter));
        }
        Ok(self.clocks[&phase])
    }

    pub(super) fn ways(&mut self, name: &str, test: &Test, scope: Scope) -> Result<Ways> {
        let one = |condition| vec![vec![condition]];
        Ok(match test {
            Test::Start => vec![Vec::new()],
            Test::Gone(whos, leaning) => self.all(whos, |this, who| Ok(vec![this.gone(who, *leaning)?]))?,
            Test::Fewer(who) => {
                let (owners, mut conditions) =
                    (self.owners(who, Leaning::Friendly)?, self.once_present(who, Leaning::Friendly)?);
                conditions.push(Condition::command(one_group(&owners), who.unit, AT_MOST, who.count.unwrap_or(1) - 1));
                vec![conditions]
            }
            Test::Reach(None, place) => one(self.is_at(*place)?),
            Test::Reach(Some(who), place) => {
                let (at, owners) = (
                    self.location(*place)?,
                    self.owners(who, Leaning::Friendly).or_else(|fault| buildable(who, fault))?,
                );
                let owners = if owners.contains(&HUMAN) { vec![HUMAN] } else { owners };
                let arrives = |owner, unit| vec![Condition::bring(owner, unit, at, AT_LEAST, who.count.unwrap_or(1))];
                owners
                    .into_iter()
                    .flat_map(|owner| forms(who.unit).into_iter().map(move |unit| arrives(owner, unit)))
                    .collect()
            }
            Test::Hold(place, time) => one(self.held(name, *place, *time, scope)?),
            Test::Find(who) => {
                let missing = || {
                    Fault::new(format!("{} is not on the map at the start", self.plan.names.describe(who)))
                        .help("place it under `units`")
                };
                let at = self.whereabouts(who, Leaning::Hostile).ok_or_else(missing)?;
                let near = self.spot(&format!("Near {}", self.plan.names.cast.name_of(who.unit)), at, FIND_TILES)?;
                one(Condition::bring(HUMAN, UnitType::MEN, near, AT_LEAST, 1))
            }
            Test::Rescue(whos) => self.rescued(whos)?,
            Test::Perished(whos) => self.perished(whos)?,
            Test::Have(whos) => self.all(whos, |this, who| {
                let owner = if let Owner::Side(side) = who.owner { this.plan.names.sides.player(side) } else { HUMAN };
                Ok(one(Condition::command(owner, who.unit, AT_LEAST, who.count.unwrap_or(1))))
            })?,
            Test::Gather(stock) => {
                let amounts = [(stock.minerals, Resource::ORE), (stock.gas, Resource::GAS)]
                    .into_iter()
                    .filter(|(amount, _)| *amount > 0);
                vec![amounts.map(|(amount, kind)| Condition::accumulate(HUMAN, AT_LEAST, amount, kind)).collect()]
            }
            Test::Visit(places) => {
                one(self.visited(places, scope).and_then(|steps| self.is_set(&steps[steps.len() - 1]))?)
            }
            Test::WrongStep { sequence, decoys } => {
                let steps = self.visited(sequence, scope)?;
                let early = steps
                    .iter()
                    .zip(&sequence[1..])
                    .map(|(before, &place)| Ok(vec![self.is_clear(before)?, self.is_at(place)?]));
                let mut ways = early.collect::<Result<Ways>>()?;
                for &decoy in decoys {
                    ways.push(vec![self.is_at(decoy)?]);
                }
                ways
            }
            Test::Timer(_) => one(Condition::countdown_timer(AT_MOST, 0)),
            Test::After(time) => one(self.clock(scope)?.has_reached(*time)),
            Test::Before(time) => one(self.clock(scope)?.reads(AT_MOST, *time)),
            Test::Goal(wanted) => {
                let names = || self.plan.goals.iter().map(|goal| goal.name.as_ref().map(|name| name.as_str()));
                let number = names().position(|name| name.is_some_and(|name| same(name, wanted)));
                let number = number.ok_or_else(|| Fault::unknown("goal", wanted, names().flatten()))?;
                one(self.is_set(&super::objectives::met(number))?)
            }
            Test::Phase(phase) if *phase < self.plan.phases.len() => one(self.is_set(&self.begun(*phase))?),
            Test::Phase(_) => {
                return Err(Fault::new(format!("this mission's last phase is number {}", self.plan.phases.len())));
            }
            Test::Switch(switch) => one(self.is_set(switch)?),
            Test::All(tests) => self.all(tests, |this, test| this.ways(name, test, scope))?,
            Test::Any(tests) => {
                tests.iter().map(|test| self.ways(name, test, scope)).collect::<Result<Vec<_>>>()?.concat()
            }
        })
    }

    fn all<T>(&mut self, items: &[T], mut ways: impl FnMut(&mut Self, &T) -> Result<Ways>) -> Result<Ways> {
        items.iter().try_fold(vec![Vec::new()], |so_far, item| both(so_far, &ways(self, item)?))
    }

    fn is_at(&mut self, place: PlaceId) -> Result<Condition> {
        Ok(Condition::bring(HUMAN, UnitType::MEN, self.location(place)?, AT_LEAST, 1))
    }

    /// Counts with Command, which sees passengers and every cause of loss, as Bring and Deaths do not.
    pub(super) fn gone(&mut self, who: &Who, leaning: Leaning) -> Result<Vec<Condition>> {
        Ok(match (who.count.filter(|_| who.member.is_none()), leaning) {
            (Some(count), Leaning::Hostile) => vec![Condition::kill(HUMAN, who.unit, AT_LEAST, count)],
            (Some(count), Leaning::Friendly) => {
                let owners = self.owners(who, leaning).or_else(|fault| buildable(who, fault))?;
                vec![Condition::deaths(one_group(&owners), who.unit, AT_LEAST, count)]
            }
            (None, _) => {
                let none_left =
                    |owner| forms(who.unit).into_iter().map(move |unit| Condition::command(owner, unit, AT_MOST, 0));
                let counts: Vec<_> = self.owners(who, leaning)?.into_iter().flat_map(none_left).collect();
                [self.once_present(who, leaning)?, counts].concat()
            }
        })
    }

    /// Units that only arrive later are not gone before they have come.
    fn once_present(&mut self, who: &Who, leaning: Leaning) -> Result<Vec<Condition>> {
        if self.whereabouts(who, leaning).is_some() {
            return Ok(Vec::new());
        }
        let owners = self.owners(who, leaning)?;
        let switch = format!("{} of {} arrived", self.plan.names.cast.name_of(who.unit), owners[0]);
        if self.is_new(&switch) {
            self.latch(
                &switch,
                owners.into_iter().map(|owner| vec![Condition::command(owner, who.unit, AT_LEAST, 1)]).collect(),
                &[],
            )?;
        }
        Ok(vec![self.is_set(&switch)?])
    }

    fn held(&mut self, name: &str, place: PlaceId, time: Time, scope: Scope) -> Result<Condition> {
        let (title, words) = (&self.plan.names.places[place].name, self.plan.names.places[place].in_words());
        let conditions = [self.during(scope)?, vec![self.is_at(place)?]].concat();
        let clock = Clock::Counter(self.stopwatch(&format!("{name}: time at {title}"), conditions)?);
        for quarters in (1..4).filter(|_| name.starts_with("Phase") && time.ms >= 40_000) {
            let message = self.show(&format!("<04>Hold {words} for another {}.", time.scaled(4 - quarters, 4)))?;
            self.once(&format!("{name}: progress"), vec![clock.has_reached(time.scaled(quarters, 4))], vec![message])?;
        }
        Ok(clock.has_reached(time))
    }

    /// The switch of each step of a sequence.
    fn visited(&mut self, places: &[PlaceId], scope: Scope) -> Result<Vec<String>> {
        let titles: Vec<&str> = places.iter().map(|&place| self.plan.names.places[place].name.as_str()).collect();
        let phase = scope.map_or(String::new(), |phase| format!(" in phase {}", phase + 1));
        let steps: Vec<String> =
            (1..=places.len()).map(|count| format!("Visited {}{phase}", titles[..count].join(", "))).collect();
        for (number, (step, &place)) in steps.iter().zip(places).enumerate() {
            if self.is_new(step) {
                let mut conditions = self.during(scope)?;
                conditions.extend(steps[..number].last().map(|before| self.is_set(before)).transpose()?);
                conditions.push(self.is_at(place)?);
                let actions =
                    vec![self.set(step)?, self.show(&format!("<07>Step {} of {}.", number + 1, places.len()))?];
                self.once(step, conditions, actions)?;
            }
        }
        Ok(steps)
    }
}

/// A group whose sum covers these owners.
fn one_group(owners: &[Player]) -> Group {
    if let [only] = owners { Group::from(*only) } else { Group::ALL_PLAYERS }
}
