//! Conditions that count units. A unit stays the same unit when it sieges or morphs, but triggers count each type apart.

use star_edit_chk::{UnitTraits, UnitType};
use star_edit_triggers::{Action, Modifier};

use super::flags::FlagKey;
use super::owners::{is_one, or_trained};
use super::ways::{Ways, together_at_least, together_at_most};
use super::{Lowerer, Result, Site};
use crate::diagnostic::Fault;
use crate::logic::{Check, Effect, Quantity};
use crate::phrase::{Leaning, Owner, Step, Test, Who};
use crate::plan::{PlaceId, Role, Scope, SideId};
use crate::source::Span;

impl Lowerer<'_> {
    /// A type, and those that a side's units of it can turn into. Only the player is known to morph them.
    fn later_types(&self, side: SideId, unit: UnitType) -> Vec<UnitType> {
        let mut types = [&[unit], unit.later_forms()].concat();
        let can_morph =
            unit.is(UnitTraits::BUILDING) || self.plan.has_town(SideId::PLAYER) || !self.plan.researched.is_empty();
        if side == SideId::PLAYER && can_morph {
            types.extend(unit.forms_and_morphs().into_iter().filter(|morph| !unit.forms().contains(morph)));
        }
        types
    }

    /// As [`Self::later_types`], with the egg between two of them.
    fn living_types(&self, side: SideId, unit: UnitType) -> Vec<UnitType> {
        let mut types = self.later_types(side, unit);
        if types.len() > 1 {
            types.extend(unit.by_products().iter().filter(|product| product.is_egg()));
        }
        types
    }

    pub(super) fn have(&self, who: &Who) -> Ways {
        let side = if let Owner::Side(side) = who.owner { side } else { SideId::PLAYER };
        // Whoever asks for sieged tanks means just those.
        let is_stance = who.unit.other_mode().is_some() && who.unit != who.unit.forms()[0];
        let types = if is_stance { vec![who.unit] } else { self.later_types(side, who.unit) };
        let counts: Vec<_> = types.into_iter().map(|unit| Quantity::Units(self.group(side), unit)).collect();
        together_at_least(&counts, who.count.unwrap_or(1))
    }

    pub(super) fn fewer(&mut self, who: &Who, site: Site<'_>) -> Result<Ways> {
        let mut counts = Vec::new();
        for side in self.owners_and_strays(who, Leaning::Friendly)? {
            counts.extend(
                self.living_types(side, who.unit).into_iter().map(|unit| Quantity::Units(self.group(side), unit)),
            );
        }
        let has_come = self.once_present(who, Leaning::Friendly, site.span)?;
        Ok(self.both(vec![has_come], together_at_most(&counts, who.count.unwrap_or(1) - 1), site))
    }

    pub(super) fn arrives(&mut self, who: &Who, place: PlaceId) -> Result<Ways> {
        let at = self.place(place);
        let mut owners = or_trained(self.owners(who, Leaning::Friendly), who)?;
        if owners.contains(&SideId::PLAYER) {
            owners = vec![SideId::PLAYER];
        }
        let mut ways = Vec::new();
        for side in owners {
            let types = self.later_types(side, who.unit);
            let counts: Vec<_> = types.into_iter().map(|unit| Quantity::UnitsAt(self.group(side), unit, at)).collect();
            ways.extend(together_at_least(&counts, who.count.unwrap_or(1)));
        }
        Ok(ways)
    }

    pub(super) fn gone(&mut self, who: &Who, leaning: Leaning, site: Site<'_>) -> Result<Ways> {
        if let Some(count) = who.count.filter(|_| who.member.is_none()) {
            return self.casualties(who, count, leaning, site);
        }
        if who.owner == Owner::Hostile && who.member.is_none() {
            return self.no_enemy_has(who, leaning, site);
        }
        let mut checks = self.none_left(who, leaning, site.span)?;
        // A boss that comes back in the same form is not dead between two of its stages.
        if let Some(last) = self.plan.boss_stages.iter().rfind(|stage| stage.unit == who.unit) {
            checks.push(Check::IsSet(self.own_switch(&last.switch, site.span)));
        }
        Ok(vec![checks])
    }

    /// Counts with Command, which sees passengers and every cause of loss, as Bring and Deaths do not.
    pub(super) fn none_left(&mut self, who: &Who, leaning: Leaning, span: Span) -> Result<Vec<Check>> {
        let mut checks = self.once_present(who, leaning, span)?;
        for side in self.owners_and_strays(who, leaning)? {
            checks.extend(self.has_none(side, who.unit));
        }
        Ok(checks)
    }

    fn has_none(&self, side: SideId, unit: UnitType) -> Vec<Check> {
        let types = unit.forms().into_iter().chain(self.living_types(side, unit));
        let mut checks = Vec::new();
        for check in types.map(|unit| Quantity::Units(self.group(side), unit).at_most(0)) {
            if !checks.contains(&check) {
                checks.push(check);
            }
        }
        checks
    }

    /// Who is an enemy depends on who has turned.
    fn no_enemy_has(&mut self, who: &Who, leaning: Leaning, site: Site<'_>) -> Result<Ways> {
        let mut ways = vec![self.once_present(who, leaning, site.span)?];
        let enemies = self.owners(who, leaning)?;
        for side in self.holders(&Who { owner: Owner::Unsaid, ..who.clone() }) {
            let mut does_not_count = vec![self.has_none(side, who.unit)];
            if enemies.contains(&side) && self.turns(side, Role::Ally) {
                does_not_count.push(vec![self.is_set(FlagKey::Turned(side, Role::Ally))]);
            } else if !enemies.contains(&side) && self.turns(side, Role::Enemy) {
                does_not_count.push(vec![self.is_clear(FlagKey::Turned(side, Role::Enemy))]);
            } else if !enemies.contains(&side) {
                continue;
            }
            ways = self.both(ways, does_not_count, site);
        }
        Ok(ways)
    }

    pub(super) fn turns(&self, side: SideId, role: Role) -> bool {
        self.plan.steps().any(|step| matches!(step.value, Step::Turn(turning, to) if (turning, to) == (side, role)))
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
            let flag = self.latch(&self.label(&key), span, ways, &[], &[]);
            self.flags.insert(key.clone(), flag);
        }
        Ok(vec![self.is_set(key)])
    }

    /// So many have died, or the player has killed so many.
    fn casualties(&mut self, who: &Who, count: u32, leaning: Leaning, site: Site<'_>) -> Result<Ways> {
        let tallies = self.death_tallies(who, leaning, site.scope)?;
        let deaths: Vec<_> = tallies.into_iter().map(|(side, unit)| Quantity::Deaths(self.group(side), unit)).collect();
        let have_died = together_at_least(&deaths, count);
        if leaning == Leaning::Friendly {
            return Ok(have_died);
        }
        let types = self.later_types(SideId::ENEMY, who.unit);
        let kills: Vec<_> = types.into_iter().map(|unit| Quantity::Kills(self.party(), unit)).collect();
        let are_killed = together_at_least(&kills, count);
        Ok(if deaths.is_empty() { are_killed } else { self.both(are_killed, have_died, site) })
    }

    /// The counts of deaths that a numbered loss reads. Kills are counted without the victim's side and cannot be set back,
    /// so they need these only if a side is named or the phase is a later one.
    fn death_tallies(&self, who: &Who, leaning: Leaning, scope: Scope) -> Result<Vec<(SideId, UnitType)>> {
        let sides = &self.plan.names.sides;
        let holders = self.holders(&Who { owner: Owner::Unsaid, ..who.clone() });
        let may_have = |side: SideId| {
            let is_of_race =
                who.unit.is_class() || who.unit.facts().is_some_and(|facts| facts.race == sides.race(side));
            holders.contains(&side) || (self.plan.has_town(side) && is_of_race)
        };
        let victims: Vec<SideId> = sides.playing().filter(|&side| side != SideId::PLAYER && may_have(side)).collect();
        let owners = match (leaning, who.owner) {
            (Leaning::Friendly, _) => or_trained(self.owners(who, leaning), who)?,
            (Leaning::Hostile, Owner::Side(side)) if scope > Some(0) || victims != [side] => vec![side],
            (Leaning::Hostile, Owner::Hostile | Owner::Unsaid) if scope > Some(0) => victims
                .into_iter()
                .filter(|&side| sides[side].role == Role::Enemy || self.turns(side, Role::Enemy))
                .collect(),
            (Leaning::Hostile, _) => Vec::new(),
        };
        let of_side = |side| self.later_types(side, who.unit).into_iter().map(move |unit| (side, unit));
        Ok(owners.into_iter().flat_map(of_side).collect())
    }

    /// The counts of deaths that the conditions of a scope read, each with the words of its condition.
    fn death_tallies_in(&self, scope: Scope) -> Vec<(SideId, UnitType, Span)> {
        let mut tallies = Vec::new();
        for (test, _) in self.plan.tests().into_iter().filter(|(_, own)| *own == scope) {
            for leaf in test.leaves() {
                let Test::Gone(whos, leaning) = leaf else { continue };
                for who in whos.iter().filter(|who| who.count.is_some() && who.member.is_none()) {
                    let own = self.death_tallies(who, *leaning, scope).unwrap_or_default();
                    tallies.extend(own.into_iter().map(|(side, unit)| (side, unit, test.span)));
                }
            }
        }
        tallies
    }

    /// A later phase counts only the deaths since it began.
    pub(super) fn restart_death_tallies(&mut self, phase: usize) {
        let sides = &self.plan.names.sides;
        let throughout = self.death_tallies_in(None);
        for (side, unit, span) in self.death_tallies_in(Some(phase)) {
            let is_shared = |&(other, wanted, _): &(SideId, UnitType, Span)| {
                other == side && (wanted == unit || (wanted.is_class() && unit.is_class()))
            };
            // Whether captives have died is read from the same counts, and Player 12's cannot be set.
            if throughout.iter().any(is_shared) || matches!(sides[side].role, Role::Captive | Role::Neutral) {
                let name = self.plan.names.cast.name_of(unit);
                let fault = Fault::new(format!("this counts every {name} that has died since the mission began"));
                let help = "the whole mission needs that count, so the phase cannot start it afresh; raise the number";
                self.warn("counted-from-start", fault.help(help), span);
                continue;
            }
            let types = if unit == UnitType::ANY_UNIT { vec![UnitType::MEN, UnitType::BUILDINGS] } else { vec![unit] };
            let group = self.group(side);
            let resets =
                types.into_iter().map(|unit| Effect::Plain(Action::set_deaths(group, unit, Modifier::SET_TO, 0)));
            let has_begun = self.is_set(self.begun(phase));
            self.program.rule(&format!("Phase {}: count afresh", phase + 1), span, [has_begun], resets).plumbing();
        }
    }

    /// The owners, and the neutral side where it may hold such units for a moment because their human has left.
    fn owners_and_strays(&self, who: &Who, leaning: Leaning) -> Result<Vec<SideId>> {
        let mut owners = self.owners(who, leaning)?;
        let is_handed_over =
            !who.unit.is_class() && self.irreplaceable_types().iter().any(|&unit| is_one(who.unit, unit));
        if is_handed_over && owners.contains(&SideId::PLAYER) {
            owners.push(SideId::NEUTRAL);
        }
        Ok(owners)
    }
}
