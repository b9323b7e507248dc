//! From a condition in words to checks, with the flags and timers that some conditions need.

use star_edit_chk::UnitType;
use star_edit_triggers::{Comparison, Group};

use super::areas::AreaKey;
use super::flags::FlagKey;
use super::owners::or_trained;
use super::{Lowerer, Result, Site};
use crate::diagnostic::Fault;
use crate::logic::{Check, Effect, Flag, FlagKind, Quantity, Timer};
use crate::phrase::{Leaning, Owner, Test, Time, Who, forms};
use crate::plan::{PlaceId, Scope, SideId};
use crate::source::Span;
use crate::wording::Phrase;

/// Ways for a test to hold: it does if all checks of any one of them do.
pub(super) type Ways = Vec<Vec<Check>>;

const MAX_WAYS: usize = 32;
const FIND_TILES: u32 = 8;
/// A shorter hold is over before news of its progress would help.
const SHORTEST_REPORTED_HOLD_MS: u32 = 40_000;

/// What measures the time since something began.
#[derive(Clone, Copy, Debug)]
pub(super) enum Clock {
    /// It begins at this game second.
    Elapsed(u32),
    /// It begins when the player gets there.
    Timer(Timer),
}

impl Clock {
    pub(super) fn has_reached(self, time: Time) -> Check {
        self.reads(Comparison::AT_LEAST, time)
    }

    fn reads(self, comparison: Comparison, time: Time) -> Check {
        match self {
            Self::Elapsed(start) => Check::Compare(Quantity::Elapsed, comparison, start + time.game_seconds()),
            Self::Timer(timer) => Check::Compare(Quantity::Ticks(timer), comparison, time.cycles()),
        }
    }
}

fn only(check: Check) -> Ways {
    vec![vec![check]]
}

fn both(left: Ways, right: &Ways) -> Result<Ways> {
    if left.len() * right.len() > MAX_WAYS {
        return Err(Fault::new("this condition can be met in too many ways").help("make it simpler"));
    }
    Ok(left.iter().flat_map(|left| right.iter().map(move |right| [left.as_slice(), right].concat())).collect())
}

impl Lowerer<'_> {
    /// The ways in which a test holds. A faulty test has none.
    pub(super) fn ways(&mut self, test: &Test, site: Site<'_>) -> Ways {
        let ways = self.try_ways(test, site);
        self.notes.keep(ways, site.span).unwrap_or_default()
    }

    /// The checks of one rule that is to run when `test` holds during its scope. Several ways are joined by a flag.
    pub(super) fn checks(&mut self, test: &Test, site: Site<'_>) -> Vec<Check> {
        let mut ways = self.ways(test, site);
        let during = self.during(site.scope);
        if ways.len() == 1 {
            return ways.remove(0);
        }
        vec![Check::IsSet(self.latch(&format!("{} came true", site.label), site.span, ways, &during))]
    }

    /// A new flag that is set for good once the gate and one of the ways hold.
    pub(super) fn latch(&mut self, label: &str, span: Span, ways: Ways, gate: &[Check]) -> Flag {
        let flag = self.program.flag(FlagKind::Generated, label, span);
        for way in ways {
            self.program.rule(label, span, [gate, &way].concat(), [Effect::Set(flag)]);
        }
        flag
    }

    /// A new timer that runs while the checks hold and the game is not frozen.
    pub(super) fn stopwatch(&mut self, label: &str, span: Span, checks: &[Check]) -> Timer {
        let timer = self.program.timer(label, span);
        let running = self.unfrozen().into_iter().chain(checks.iter().copied());
        self.program.rule(label, span, running, [Effect::Tick(timer)]).repeating();
        timer
    }

    /// The check that the game is not frozen, if it ever is.
    pub(super) fn unfrozen(&mut self) -> Option<Check> {
        let freezes = self.plan.scenes.iter().any(|scene| scene.freeze);
        freezes.then(|| self.is_clear(FlagKey::Frozen))
    }

    pub(super) fn clock(&mut self, scope: Scope, span: Span) -> Clock {
        let phase = scope.unwrap_or(0);
        let length = |test: &Test| if let Test::Timer(time) = test { Some(time.game_seconds()) } else { None };
        if let Some(start) = self.plan.phases.iter().take(phase).map(|earlier| length(&earlier.test)).sum() {
            return Clock::Elapsed(start);
        }
        if !self.clocks.contains_key(&phase) {
            let during = self.during(scope);
            let timer = self.stopwatch(&format!("Phase {} clock", phase + 1), span, &during);
            self.clocks.insert(phase, Clock::Timer(timer));
        }
        self.clocks[&phase]
    }

    fn try_ways(&mut self, test: &Test, site: Site<'_>) -> Result<Ways> {
        Ok(match test {
            Test::Start => vec![Vec::new()],
            Test::Gone(whos, leaning) => self.all(whos, |this, who| Ok(vec![this.gone(who, *leaning, site.span)?]))?,
            Test::Fewer(who) => {
                let owners = self.owners(who, Leaning::Friendly)?;
                let mut checks = self.once_present(who, Leaning::Friendly, site.span)?;
                checks.push(Quantity::Units(self.one_group(&owners), who.unit).at_most(who.count.unwrap_or(1) - 1));
                vec![checks]
            }
            Test::Reach(None, place) => only(self.is_at(*place)),
            Test::Reach(Some(who), place) => self.arrives(who, *place)?,
            Test::Hold(place, time) => only(self.held(*place, *time, site)),
            Test::Find(who) => only(self.found(who, site.span)?),
            Test::Rescue(whos) => self.rescued(whos)?,
            Test::Perished(whos) => self.perished(whos, site.span)?,
            Test::Have(whos) => self.all(whos, |this, who| {
                let owner = if let Owner::Side(side) = who.owner { side } else { SideId::PLAYER };
                Ok(only(Quantity::Units(this.group(owner), who.unit).at_least(who.count.unwrap_or(1))))
            })?,
            Test::Gather(stock) => {
                let party = self.party();
                vec![stock.amounts().map(|(amount, kind)| Quantity::Stock(party, kind).at_least(amount)).collect()]
            }
            Test::Visit(places) => {
                let steps = self.visits(places, site);
                steps.last().map_or_else(Vec::new, |&last| only(Check::IsSet(last)))
            }
            Test::WrongStep { sequence, decoys } => self.wrong_step(sequence, decoys, site),
            Test::Timer(_) => only(Quantity::Countdown.at_most(0)),
            Test::After(time) => only(self.clock(site.scope, site.span).has_reached(*time)),
            Test::Before(time) => only(self.clock(site.scope, site.span).reads(Comparison::AT_MOST, *time)),
            Test::Goal(number) => only(self.is_set(FlagKey::GoalMet(*number))),
            Test::Phase(phase) if *phase < self.plan.phases.len() => only(self.is_set(self.begun(*phase))),
            Test::Phase(_) => {
                return Err(Fault::new(format!("this mission's last phase is number {}", self.plan.phases.len())));
            }
            Test::Switch(name) => only(Check::IsSet(self.own_switch(name, site.span))),
            Test::All(tests) => self.all(tests, |this, test| this.try_ways(test, site))?,
            Test::Any(tests) => Fault::gather(tests.iter().map(|test| self.try_ways(test, site)))?.concat(),
        })
    }

    fn all<T>(&mut self, items: &[T], mut ways: impl FnMut(&mut Self, &T) -> Result<Ways>) -> Result<Ways> {
        let each = Fault::gather(items.iter().map(|item| ways(self, item)))?;
        each.iter().try_fold(vec![Vec::new()], both)
    }

    fn is_at(&mut self, place: PlaceId) -> Check {
        Quantity::UnitsAt(self.party(), UnitType::MEN, self.place(place)).at_least(1)
    }

    fn arrives(&mut self, who: &Who, place: PlaceId) -> Result<Ways> {
        let at = self.place(place);
        let mut owners = or_trained(self.owners(who, Leaning::Friendly), who)?;
        if owners.contains(&SideId::PLAYER) {
            owners = vec![SideId::PLAYER];
        }
        let mut ways = Vec::new();
        for owner in owners {
            for unit in forms(who.unit) {
                ways.push(vec![Quantity::UnitsAt(self.group(owner), unit, at).at_least(who.count.unwrap_or(1))]);
            }
        }
        Ok(ways)
    }

    fn found(&mut self, who: &Who, span: Span) -> Result<Check> {
        let name = self.plan.names.cast.name_of(who.unit);
        let Some(point) = self.whereabouts(who, Leaning::Hostile) else {
            return Err(Fault::new(format!("no {name} is on the map at the start")).help("place it under `units`"));
        };
        let near = self.shared_square(AreaKey::Near(who.unit), &format!("Near {name}"), point, FIND_TILES, span);
        Ok(Quantity::UnitsAt(self.party(), UnitType::MEN, near).at_least(1))
    }

    /// Counts with Command, which sees passengers and every cause of loss, as Bring and Deaths do not.
    pub(super) fn gone(&mut self, who: &Who, leaning: Leaning, span: Span) -> Result<Vec<Check>> {
        Ok(match (who.count.filter(|_| who.member.is_none()), leaning) {
            (Some(count), Leaning::Hostile) => vec![Quantity::Kills(self.party(), who.unit).at_least(count)],
            (Some(count), Leaning::Friendly) => {
                let owners = or_trained(self.owners(who, leaning), who)?;
                vec![Quantity::Deaths(self.one_group(&owners), who.unit).at_least(count)]
            }
            (None, _) => {
                let mut checks = self.once_present(who, leaning, span)?;
                for owner in self.owners(who, leaning)? {
                    for unit in forms(who.unit) {
                        checks.push(Quantity::Units(self.group(owner), unit).at_most(0));
                    }
                }
                checks
            }
        })
    }

    /// Units that only arrive later are not gone before they have come.
    fn once_present(&mut self, who: &Who, leaning: Leaning, span: Span) -> Result<Vec<Check>> {
        if self.whereabouts(who, leaning).is_some() {
            return Ok(Vec::new());
        }
        let owners = self.owners(who, leaning)?;
        let key = FlagKey::Arrived(who.unit, owners[0]);
        if !self.flags.contains_key(&key) {
            let is_there = |&owner: &SideId| vec![Quantity::Units(self.group(owner), who.unit).at_least(1)];
            let ways = owners.iter().map(is_there).collect();
            let flag = self.latch(&self.label(&key), span, ways, &[]);
            self.flags.insert(key.clone(), flag);
        }
        Ok(vec![self.is_set(key)])
    }

    fn held(&mut self, place: PlaceId, time: Time, site: Site<'_>) -> Check {
        let mut holding = self.during(site.scope);
        holding.push(self.is_at(place));
        let label = format!("{}: time at {}", site.label, self.plan.names.places[place].name);
        let clock = Clock::Timer(self.stopwatch(&label, site.span, &holding));
        if site.is_mandatory && time.ms >= SHORTEST_REPORTED_HOLD_MS {
            for quarters in 1..4 {
                let left = self.words.time(time.scaled(4 - quarters, 4));
                let values = [("place", &*self.words.place(place)), ("time", &*left)];
                let news = self.show(Phrase::HoldProgress, &values, site.span);
                let is_due = clock.has_reached(time.scaled(quarters, 4));
                self.program.rule(&format!("{}: progress", site.label), site.span, [is_due], [news]);
            }
        }
        clock.has_reached(time)
    }

    /// The flag of each step of a sequence.
    fn visits(&mut self, places: &[PlaceId], site: Site<'_>) -> Vec<Flag> {
        let mut steps: Vec<Flag> = Vec::new();
        for (number, &place) in (1..).zip(places) {
            let key = FlagKey::Visited(places[..number].to_vec(), site.scope);
            if !self.flags.contains_key(&key) {
                let mut checks = self.during(site.scope);
                checks.extend(steps.last().copied().map(Check::IsSet));
                checks.push(self.is_at(place));
                let mut effects = vec![self.set(key.clone())];
                let values = [("step", &*number.to_string()), ("steps", &*places.len().to_string())];
                effects.push(self.show(Phrase::VisitProgress, &values, site.span));
                self.program.rule(&self.label(&key), site.span, checks, effects);
            }
            steps.push(self.flag(key));
        }
        steps
    }

    fn wrong_step(&mut self, sequence: &[PlaceId], decoys: &[PlaceId], site: Site<'_>) -> Ways {
        let steps = self.visits(sequence, site);
        let mut ways = Vec::new();
        for (&before, &place) in steps.iter().zip(&sequence[1..]) {
            ways.push(vec![Check::IsClear(before), self.is_at(place)]);
        }
        for &decoy in decoys {
            ways.push(vec![self.is_at(decoy)]);
        }
        ways
    }

    /// A group whose sum covers these owners.
    fn one_group(&self, owners: &[SideId]) -> Group {
        if let [only] = owners { self.group(*only) } else { Group::ALL_PLAYERS }
    }
}
