//! From a condition in words to checks, with the flags and timers that some conditions need.

use star_edit_chk::UnitType;
use star_edit_triggers::Comparison;

use super::areas::AreaKey;
use super::flags::{CounterKey, FlagKey};
use super::ways::{Ways, always, only};
use super::{Lowerer, Result, Site};
use crate::diagnostic::Fault;
use crate::logic::{Check, Effect, Flag, FlagKind, Quantity, Timer};
use crate::phrase::{Leaning, Test, Time, Who};
use crate::plan::{PlaceId, Scope};
use crate::source::Span;
use crate::wording::Phrase;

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

impl Lowerer<'_> {
    /// The ways in which a test holds. A faulty test has none.
    pub(super) fn ways(&mut self, test: &Test, site: Site<'_>) -> Ways {
        self.registers.release_results();
        let ways = self.try_ways(test, site);
        if ways.as_ref().is_ok_and(Vec::is_empty) && !test.leaves().is_empty() {
            let fault = Fault::new("this condition can never hold").help("no variable is ever below 0");
            self.warn("never-holds", fault, site.span);
        }
        self.notes.keep(ways, site.span).unwrap_or_default()
    }

    /// The checks of one rule that is to run when the gate and `test` hold. Several ways are joined by a flag.
    pub(super) fn checks(&mut self, test: &Test, site: Site<'_>, gate: Vec<Check>) -> Vec<Check> {
        let mut ways = self.ways(test, site);
        if ways.len() == 1 {
            return [gate, ways.remove(0)].concat();
        }
        let came_true = self.latch(&format!("{} came true", site.label), site.span, ways, &gate, &[]);
        [gate, vec![Check::IsSet(came_true)]].concat()
    }

    /// A new flag that is set for good, along with the effects `also`, once the gate and one of the ways hold.
    pub(super) fn latch(&mut self, label: &str, span: Span, ways: Ways, gate: &[Check], also: &[Effect]) -> Flag {
        let flag = self.program.flag(FlagKind::Generated, label, span);
        let is_choice = ways.len() > 1;
        for way in ways {
            let effects = [&[Effect::Set(flag)], also].concat();
            self.program.rule(label, span, [gate, &way].concat(), effects).is_choice = is_choice;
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

    /// A new flag that is set for one cycle each time that the checks have held for so long.
    pub(super) fn pulse(&mut self, label: &str, span: Span, period: Time, checks: &[Check]) -> Flag {
        let timer = self.stopwatch(label, span, checks);
        let flag = self.program.passing_flag(label, span);
        let effects = [Effect::Reset(timer), Effect::Set(flag)];
        self.program.rule(label, span, [Clock::Timer(timer).has_reached(period)], effects).repeating();
        flag
    }

    /// The check that the game is not frozen, if it ever is.
    pub(super) fn unfrozen(&mut self) -> Option<Check> {
        let freezes = self.plan.freezes().next().is_some();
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
        let mut ways = self.plain_ways(test, site)?;
        if site.is_defeat {
            for revival in self.revivals_against(test) {
                let stays_dead = self.is_clear(FlagKey::Fallen(revival));
                ways.iter_mut().for_each(|way| way.push(stays_dead));
            }
        }
        Ok(ways)
    }

    fn plain_ways(&mut self, test: &Test, site: Site<'_>) -> Result<Ways> {
        Ok(match test {
            Test::Start => always(),
            Test::Won => only(self.is_set(FlagKey::Won)),
            Test::Gone(whos, leaning) => self.all(whos, site, |this, who| this.gone(who, *leaning, site))?,
            Test::Fewer(who) => self.fewer(who, site)?,
            Test::Reach(None, place) => only(self.is_at(*place)),
            Test::Reach(Some(who), place) => self.arrives(who, *place)?,
            Test::Hold(place, time) => only(self.held(*place, *time, site)),
            Test::Find(who) => only(self.found(who, site.span)?),
            Test::Rescue(whos) => self.rescued(whos)?,
            Test::Perished(whos) => self.perished(whos, site.span)?,
            Test::Have(whos) => self.all(whos, site, |this, who| Ok(this.have(who)))?,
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
            Test::Late(time) => {
                let ways = self.try_ways(&Test::Before(*time), site)?;
                self.opposite(&ways, site)
            }
            Test::Every(time) => {
                let during = self.during(site.scope);
                only(Check::IsSet(self.pulse(&format!("{}: interval", site.label), site.span, *time, &during)))
            }
            Test::Bought(shop) => only(Quantity::Counter(self.counter(CounterKey::Purchases(*shop))).at_least(1)),
            Test::Compare(comparison) => self.compare(comparison, site),
            Test::Not(inner) => {
                let ways = self.try_ways(inner, site)?;
                self.opposite(&ways, site)
            }
            Test::Goal(number) => only(self.is_set(FlagKey::GoalMet(*number))),
            Test::Phase(phase) if *phase < self.plan.phases.len() => only(self.is_set(self.begun(*phase))),
            Test::Phase(_) => {
                return Err(Fault::new(format!("this mission's last phase is number {}", self.plan.phases.len())));
            }
            Test::Switch(name) => only(Check::IsSet(self.own_switch(name, site.span))),
            Test::All(tests) => self.all(tests, site, |this, test| this.try_ways(test, site))?,
            Test::Any(tests) => Fault::gather(tests.iter().map(|test| self.try_ways(test, site)))?.concat(),
        })
    }

    fn all<T>(
        &mut self,
        items: &[T],
        site: Site<'_>,
        mut ways: impl FnMut(&mut Self, &T) -> Result<Ways>,
    ) -> Result<Ways> {
        let each = Fault::gather(items.iter().map(|item| ways(self, item)))?;
        Ok(each.into_iter().fold(always(), |so_far, ways| self.both(so_far, ways, site)))
    }

    fn is_at(&mut self, place: PlaceId) -> Check {
        Quantity::UnitsAt(self.party(), UnitType::MEN, self.place(place)).at_least(1)
    }

    fn found(&mut self, who: &Who, span: Span) -> Result<Check> {
        let name = self.plan.names.cast.name_of(who.unit);
        let Some(point) = self.whereabouts(who, Leaning::Hostile) else {
            return Err(Fault::new(format!("no {name} is on the map at the start")).help("place it under `units`"));
        };
        let near = self.shared_square(AreaKey::Near(who.unit), &format!("Near {name}"), point, FIND_TILES, span);
        Ok(Quantity::UnitsAt(self.party(), UnitType::MEN, near).at_least(1))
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
                if let Some(length) = self.announced_sequence(&places[..number], site.scope) {
                    let values = [("step", &*number.to_string()), ("steps", &*length.to_string())];
                    effects.push(self.show(Phrase::VisitProgress, &values, site.span));
                }
                self.program.rule(&self.label(&key), site.span, checks, effects);
            }
            steps.push(self.flag(key));
        }
        steps
    }

    /// The length of the sequence that begins so, if the player has been told to visit it.
    fn announced_sequence(&self, beginning: &[PlaceId], scope: Scope) -> Option<usize> {
        let plan = self.plan;
        let objectives = plan.phases.iter().chain(plan.goals.iter().map(|goal| &goal.objective));
        let listed = objectives.filter(|objective| objective.scope == scope).map(|objective| &objective.test);
        let endings =
            plan.endings.iter().filter(|ending| scope.is_none() && (ending.listed.is_some() || !plan.has_own_goal));
        let mut leaves = listed.chain(endings.map(|ending| &ending.test)).flat_map(|test| test.leaves());
        leaves.find_map(|leaf| match leaf {
            Test::Visit(places) if places.starts_with(beginning) => Some(places.len()),
            _ => None,
        })
    }

    fn wrong_step(&mut self, sequence: &[PlaceId], decoys: &[PlaceId], site: Site<'_>) -> Ways {
        let steps = self.visits(sequence, site);
        let mut ways = Vec::new();
        for (&before, &place) in steps.iter().zip(&sequence[1..]) {
            ways.push([vec![Check::IsClear(before)], self.enters(place, site)].concat());
        }
        for &decoy in decoys {
            ways.push(self.enters(decoy, site));
        }
        ways
    }

    /// Whoever stands on a place when the phase begins has not entered it.
    fn enters(&mut self, place: PlaceId, site: Site<'_>) -> Vec<Check> {
        let label = format!("{} was empty", self.plan.names.places[place].name);
        let is_empty = Quantity::UnitsAt(self.party(), UnitType::MEN, self.place(place)).at_most(0);
        let during = self.during(site.scope);
        vec![Check::IsSet(self.latch(&label, site.span, only(is_empty), &during, &[])), self.is_at(place)]
    }
}
