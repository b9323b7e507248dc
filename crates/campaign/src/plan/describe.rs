//! Putting conditions, units, places and amounts into the player's words.

use star_edit_chk::{UnitTraits, UnitType};

use super::{PlaceId, SideId, capitalized};
use crate::phrase::{Comparison, Names, Owner, Stock, Test, Time, VariableId, Who};
use crate::syntax::Relation;
use crate::wording::{Phrase, Wording};

#[derive(Clone, Copy)]
pub(crate) struct Describer<'a> {
    pub names: &'a Names,
    pub wording: &'a Wording,
}

impl Describer<'_> {
    pub(crate) fn phrase(self, phrase: Phrase, values: &[(&str, &str)]) -> String {
        self.wording.phrase(phrase, values)
    }

    pub(crate) fn sentence(self, words: &str) -> String {
        self.phrase(Phrase::Sentence, &[("text", &capitalized(words))])
    }

    /// The list of objectives as the game shows it.
    pub(crate) fn objective_list(self, objectives: &[String]) -> String {
        let items = objectives.iter().map(|objective| self.phrase(Phrase::ListItem, &[("text", objective)]));
        items.collect::<Vec<_>>().join("\n")
    }

    /// Joins the items two at a time with a phrase that has a `first` and a `second`.
    pub(crate) fn joined(self, joint: Phrase, items: impl IntoIterator<Item = String>) -> String {
        let join = |first: String, second: String| self.phrase(joint, &[("first", &first), ("second", &second)]);
        items.into_iter().reduce(join).unwrap_or_default()
    }

    /// `a`, `a and b`, `a, b and c`.
    fn list(self, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<String> = items.into_iter().collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { self.joined(Phrase::And, [self.joined(Phrase::Comma, items), last]) }
    }

    /// The test as an order to the player, without a full stop.
    pub(crate) fn goal(self, test: &Test) -> String {
        let with_units = |phrase, whos: &[Who]| self.phrase(phrase, &[("units", &self.all_units(whos))]);
        let with_time = |phrase, time: &Time| self.phrase(phrase, &[("time", &self.time(*time))]);
        match test {
            Test::Gone(whos, _) | Test::Perished(whos) => with_units(Phrase::Destroy, whos),
            Test::Fewer(who) => self.phrase(Phrase::LeaveFewer, &[("units", &self.units(who))]),
            Test::Reach(None, to) => self.phrase(Phrase::Reach, &[("place", &self.place(*to))]),
            Test::Reach(Some(who), to) => {
                self.phrase(Phrase::Bring, &[("units", &self.units(who)), ("place", &self.place(*to))])
            }
            Test::Hold(at, time) => {
                self.phrase(Phrase::Hold, &[("place", &self.place(*at)), ("time", &self.time(*time))])
            }
            Test::Find(who) => self.phrase(Phrase::Find, &[("units", &self.units(who))]),
            // Those who die first are not waited for, so a number would promise too much.
            Test::Rescue(whos) if whos.iter().any(|who| who.member.is_none()) => {
                self.phrase(Phrase::RescueCaptives, &[])
            }
            Test::Rescue(whos) => with_units(Phrase::Rescue, whos),
            Test::Have(whos) => with_units(Phrase::Have, whos),
            Test::Gather(stock) => self.phrase(Phrase::Gather, &[("resources", &self.stock(*stock))]),
            Test::Visit(places) => self.phrase(Phrase::Visit, &[("count", &places.len().to_string())]),
            Test::Timer(_) => self.phrase(Phrase::Survive, &[]),
            Test::After(time) => with_time(Phrase::HoldOut, time),
            Test::Before(time) => with_time(Phrase::TakeLess, time),
            Test::All(tests) => self.joined(Phrase::BothGoals, tests.iter().map(|test| self.goal(test))),
            Test::Any(tests) => self.joined(Phrase::EitherGoal, tests.iter().map(|test| self.goal(test))),
            Test::Not(inner) => self.warning(inner),
            Test::Compare(comparison) => {
                self.threshold(comparison, Phrase::RaiseVariable, Phrase::LowerVariable, Phrase::CompleteTask)
            }
            Test::Start
            | Test::Won
            | Test::Late(_)
            | Test::Every(_)
            | Test::Bought(_)
            | Test::WrongStep { .. }
            | Test::Goal(_)
            | Test::Phase(_)
            | Test::Switch(_) => self.phrase(Phrase::CompleteTask, &[]),
        }
    }

    /// What the player must see to so that the test does not come true, without a full stop.
    pub(crate) fn warning(self, test: &Test) -> String {
        match test {
            Test::Gone(whos, _) | Test::Perished(whos) => match whos.as_slice() {
                [who @ Who { count: Some(2..), .. }] => self.phrase(Phrase::DoNotLose, &[("units", &self.units(who))]),
                [who] if who.member.is_some() || who.unit.is_class() => self.must_survive(who),
                _ => {
                    let types = self.joined(Phrase::Or, whos.iter().map(|who| self.unit(who.unit, false)));
                    self.phrase(Phrase::OneMustSurvive, &[("unit", &types)])
                }
            },
            Test::Fewer(who) => self.must_survive(who),
            Test::Reach(None, at) => self.phrase(Phrase::StayAway, &[("place", &self.place(*at))]),
            Test::Reach(Some(who), at) => {
                self.phrase(Phrase::KeepAway, &[("units", &self.units(who)), ("place", &self.place(*at))])
            }
            Test::Timer(_) => self.phrase(Phrase::FinishBeforeTimer, &[]),
            Test::Not(inner) => self.goal(inner),
            Test::Compare(comparison) => {
                self.threshold(comparison, Phrase::KeepBelow, Phrase::KeepAbove, Phrase::DoNotFail)
            }
            Test::Switch(_) | Test::Goal(_) => self.phrase(Phrase::DoNotFail, &[]),
            Test::After(time) | Test::Late(time) => self.phrase(Phrase::FinishWithin, &[("time", &self.time(*time))]),
            Test::WrongStep { .. } => self.phrase(Phrase::NoWrongStep, &[]),
            Test::Any(tests) => self.list(tests.iter().map(|test| self.warning(test))),
            Test::All(tests) if !tests.is_empty() => self.warning(&tests[0]),
            other => self.phrase(Phrase::DoNot, &[("goal", &self.goal(other))]),
        }
    }

    /// Words for a variable that comes to a number, from below or from above. Other comparisons get the vague phrase.
    fn threshold(self, comparison: &Comparison, rising: Phrase, falling: Phrase, vague: Phrase) -> String {
        let difference = comparison.difference();
        let factors: Vec<_> = difference.factors.into_iter().collect();
        let (variable, relation, number) = match factors[..] {
            [(variable, 1)] => (variable, comparison.relation, -difference.constant),
            [(variable, -1)] => (variable, comparison.relation.mirrored(), difference.constant),
            _ => return self.phrase(vague, &[]),
        };
        let begins_above = i64::from(self.names.variables[variable.0].initial) > number;
        let (phrase, amount) = match relation {
            Relation::More => (rising, number + 1),
            Relation::Less => (falling, number - 1),
            Relation::AtMost => (falling, number),
            Relation::Equal if begins_above => (falling, number),
            Relation::AtLeast | Relation::Equal => (rising, number),
            Relation::Unequal => return self.phrase(vague, &[]),
        };
        self.phrase(phrase, &[("variable", &self.variable(variable)), ("amount", &amount.to_string())])
    }

    pub(crate) fn variable(self, variable: VariableId) -> String {
        let name = &self.names.variables[variable.0].name;
        self.wording.text(&name.replace('_', " "), name.span)
    }

    fn must_survive(self, who: &Who) -> String {
        let is_plural = who.count > Some(1) || matches!(who.unit, UnitType::MEN | UnitType::ANY_UNIT);
        let phrase = if is_plural { Phrase::ManyMustSurvive } else { Phrase::MustSurvive };
        self.phrase(phrase, &[("units", &self.units(who))])
    }

    pub(crate) fn all_units(self, whos: &[Who]) -> String {
        self.list(whos.iter().map(|who| self.units(who)))
    }

    pub(crate) fn units(self, who: &Who) -> String {
        let [forces, base, one_type] = match who.owner {
            Owner::Side(SideId::PLAYER) => [Phrase::YourForces, Phrase::YourBase, Phrase::YourUnit],
            Owner::Side(SideId::ENEMY) | Owner::Hostile => [Phrase::EnemyForces, Phrase::EnemyBase, Phrase::EnemyUnit],
            Owner::Side(_) => [Phrase::SideForces, Phrase::SideBase, Phrase::TheUnit],
            Owner::Unsaid => [Phrase::TheForces, Phrase::TheBase, Phrase::TheUnit],
        };
        let of_side = |phrase| match who.owner {
            Owner::Side(side) if side > SideId::ENEMY || side == SideId::NEUTRAL => {
                self.phrase(phrase, &[("side", &self.side(side))])
            }
            _ => self.phrase(phrase, &[]),
        };
        match (who.unit, who.count) {
            (UnitType::MEN | UnitType::ANY_UNIT, None) => of_side(forces),
            (UnitType::BUILDINGS, None) => of_side(base),
            (unit, _) if who.member.is_some() && unit.is(UnitTraits::MEN) => self.unit(unit, false),
            (UnitType::MEN, Some(count)) => self.phrase(Phrase::SomeUnits, &[("count", &count.to_string())]),
            (unit, Some(count @ 2..)) => {
                self.phrase(Phrase::SomeOfType, &[("count", &count.to_string()), ("units", &self.unit(unit, true))])
            }
            (unit, _) => self.phrase(one_type, &[("unit", &self.unit(unit, false))]),
        }
    }

    /// What the player knows a type as.
    pub(crate) fn unit(self, unit: UnitType, is_plural: bool) -> String {
        let Some(name) = self.names.cast.own_name(unit) else { return self.wording.unit(unit, is_plural) };
        let name = self.wording.text(name, name.span);
        if is_plural { self.wording.plural(&name) } else { name }
    }

    fn side(self, side: SideId) -> String {
        let side = &self.names.sides[side];
        self.wording.side(&side.title(), side.span)
    }

    /// A description such as `40% from start to enemy` means nothing in the game, so only a name is shown.
    pub(crate) fn place(self, place: PlaceId) -> String {
        let place = &self.names.places[place];
        if !place.named {
            let phrase = if place.name == "start" { Phrase::StartingPoint } else { Phrase::MarkedPlace };
            return self.phrase(phrase, &[]);
        }
        let name = self.wording.text(&place.name, place.description.span);
        if place.name.starts_with(char::is_uppercase) {
            name
        } else {
            self.phrase(Phrase::NamedPlace, &[("place", &name)])
        }
    }

    pub(crate) fn time(self, time: Time) -> String {
        let total = time.ms.saturating_add(500) / 1000;
        let minutes = (total / 60).to_string();
        if total < 120 {
            self.phrase(Phrase::Seconds, &[("seconds", &total.to_string())])
        } else if total.is_multiple_of(60) {
            self.phrase(Phrase::Minutes, &[("minutes", &minutes)])
        } else {
            self.phrase(Phrase::MinutesAndSeconds, &[("minutes", &minutes), ("seconds", &(total % 60).to_string())])
        }
    }

    pub(crate) fn stock(self, stock: Stock) -> String {
        let parts = [(stock.minerals, Phrase::Minerals), (stock.gas, Phrase::Gas)];
        let present = parts.into_iter().filter(|(amount, _)| *amount > 0);
        self.list(present.map(|(amount, phrase)| self.phrase(phrase, &[("amount", &amount.to_string())])))
    }
}
