//! Whether captives were freed or have died.
//!
//! Either way their side has none left. Where the player may have others of the same type, only that side's death
//! counter tells the two apart.

use star_edit_chk::{UnitTraits, UnitType};

use super::owners::is_one;
use super::ways::Ways;
use super::{Lowerer, Result};
use crate::diagnostic::Fault;
use crate::logic::Quantity;
use crate::phrase::{Deed, Leaning, Owner, Step, Who};
use crate::plan::{Role, SideId};
use crate::source::Span;

/// A side that holds captives of some type, and how many are placed or spawned.
#[derive(Clone, Copy)]
struct Captor {
    side: SideId,
    held: u32,
}

impl Lowerer<'_> {
    pub(super) fn rescued(&mut self, whos: &[Who]) -> Result<Ways> {
        let mut none_held = Vec::new();
        for who in whos {
            let captors = self.captors(who);
            if captors.is_empty() {
                let name = self.plan.names.cast.name_of(who.unit);
                let fault = Fault::new(format!("no {name} is held captive"));
                return Err(fault.help(format!("add \"captives {name} at PLACE\" to `units`")));
            }
            none_held
                .extend(captors.iter().map(|captor| Quantity::Units(self.group(captor.side), who.unit).at_most(0)));
        }
        let mut ways = Vec::new();
        for who in whos {
            let mut is_owned = none_held.clone();
            is_owned.push(Quantity::Units(self.party(), who.unit).at_least(1));
            let captors = self.captors_of_look_alikes(who);
            if captors.is_empty() {
                ways.push(is_owned.clone());
            }
            for captor in captors {
                if self.a_scene_kills(captor.side, who) {
                    let name = self.plan.names.cast.name_of(who.unit);
                    return Err(Fault::new(format!("a scene kills a captive {name}, which would count as a rescue"))
                        .help("choose captives of a type that the player cannot have, or members of the cast"));
                }
                let one_lives = Quantity::Deaths(self.group(captor.side), who.unit).at_most(captor.held - 1);
                ways.push([&[one_lives], is_owned.as_slice()].concat());
            }
        }
        Ok(ways)
    }

    pub(super) fn perished(&mut self, whos: &[Who], span: Span) -> Result<Ways> {
        let mut none_left = Vec::new();
        let mut died_captive = Vec::new();
        for who in whos {
            let gone = self.none_left(who, Leaning::Friendly, span)?;
            let captors = self.captors_of_look_alikes(who);
            if captors.is_empty() {
                died_captive.extend(&gone);
            }
            for captor in captors {
                died_captive.push(Quantity::Deaths(self.group(captor.side), who.unit).at_least(captor.held));
            }
            none_left.extend(gone);
        }
        if died_captive == none_left {
            return Ok(vec![none_left]);
        }
        Ok(vec![died_captive, none_left])
    }

    /// A trigger's kill adds no death to the counter.
    fn a_scene_kills(&self, captor: SideId, who: &Who) -> bool {
        let hits = |victim: &Who| {
            is_one(victim.unit, who.unit)
                && self.owners(victim, Leaning::Hostile).is_ok_and(|owners| owners.contains(&captor))
        };
        self.plan.steps().any(|step| match &step.value {
            Step::Do { deed: Deed::Kill | Deed::Remove, whos, .. } => whos.iter().any(hits),
            _ => false,
        })
    }

    fn captors(&self, who: &Who) -> Vec<Captor> {
        let sides = &self.plan.names.sides;
        let captor = |side: SideId| {
            let objects = self.stage.terrain.objects();
            let placed = objects.iter().filter(|it| it.owner == sides.player(side) && is_one(who.unit, it.unit));
            let arriving = self.stage.arrivals().filter(|squad| squad.side == side && is_one(who.unit, squad.unit));
            Captor { side, held: placed.count() as u32 + arriving.map(|squad| squad.count).sum::<u32>() }
        };
        self.holders(who).into_iter().filter(|&side| sides[side].role == Role::Captive).map(captor).collect()
    }

    /// The captors, if a friendly side has or may train units that look the same to a trigger.
    fn captors_of_look_alikes(&self, who: &Who) -> Vec<Captor> {
        let sides = &self.plan.names.sides;
        let holders = self.holders(&Who { owner: Owner::Unsaid, ..who.clone() });
        let has_others = holders.iter().any(|&side| matches!(sides[side].role, Role::Human | Role::Ally));
        let has_town = self.plan.has_town(SideId::PLAYER);
        let may_train = has_town && who.unit != UnitType::TERRAN_CIVILIAN && !who.unit.is(UnitTraits::HERO);
        if who.member.is_some() || !(has_others || may_train) {
            return Vec::new();
        }
        self.captors(who).into_iter().filter(|captor| captor.held > 0).collect()
    }
}
