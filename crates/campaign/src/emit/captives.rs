//! Whether captives were freed or have died.
//!
//! Either way their side has none left. Where the player may have others of the same type, only that side's death
//! counter tells the two apart.

use star_edit_chk::{Player, UnitTraits, UnitType};
use star_edit_triggers::{Comparison, Condition};

use super::conditions::Ways;
use super::owners::is_one;
use super::{Emitter, HUMAN, Result};
use crate::diagnostic::Fault;
use crate::phrase::{Deed, Leaning, Owner, Step, Who};
use crate::plan::{Role, SideId};

impl Emitter<'_, '_> {
    pub(super) fn rescued(&mut self, whos: &[Who]) -> Result<Ways> {
        let mut freed = Vec::new();
        for who in whos {
            let captors = self.captors(who);
            if captors.is_empty() {
                let name = self.plan.names.cast.name_of(who.unit);
                return Err(Fault::new(format!("no {name} is held captive"))
                    .help(format!("add \"captives {name} at PLACE\" to `units`")));
            }
            freed.extend(
                captors.iter().map(|&(captor, _)| Condition::command(captor, who.unit, Comparison::AT_MOST, 0)),
            );
        }
        let mut ways = Vec::new();
        for who in whos {
            let is_owned = [freed.as_slice(), &[Condition::command(HUMAN, who.unit, Comparison::AT_LEAST, 1)]].concat();
            match self.mistakable(who).as_slice() {
                [] => ways.push(is_owned),
                captors if captors.iter().any(|&(captor, _)| self.a_scene_kills(captor, who)) => {
                    let name = self.plan.names.cast.name_of(who.unit);
                    return Err(Fault::new(format!("a scene kills a captive {name}, which would count as a rescue"))
                        .help("choose captives of a type that the player cannot have, or members of the cast"));
                }
                captors => ways.extend(captors.iter().map(|&(captor, held)| {
                    [&[Condition::deaths(captor, who.unit, Comparison::AT_MOST, held - 1)][..], &is_owned].concat()
                })),
            }
        }
        Ok(ways)
    }

    pub(super) fn perished(&mut self, whos: &[Who]) -> Result<Ways> {
        let (mut none_left, mut died_captive) = (Vec::new(), Vec::new());
        for who in whos {
            let gone = self.gone(who, Leaning::Friendly)?;
            match self.mistakable(who).as_slice() {
                [] => died_captive.extend(&gone),
                captors => died_captive.extend(
                    captors
                        .iter()
                        .map(|&(captor, held)| Condition::deaths(captor, who.unit, Comparison::AT_LEAST, held)),
                ),
            }
            none_left.extend(gone);
        }
        if died_captive == none_left {
            return Ok(vec![none_left]);
        }
        // Counting units is what costs the game time.
        died_captive.sort_by_key(|condition| matches!(condition, Condition::Command { .. }));
        Ok(vec![died_captive, none_left])
    }

    /// A trigger's kill adds no death to the counter.
    fn a_scene_kills(&self, captor: Player, who: &Who) -> bool {
        let hits = |victim: &Who| {
            is_one(victim.unit, who.unit)
                && self.owners(victim, Leaning::Hostile).is_ok_and(|owners| owners.contains(&captor))
        };
        self.plan.steps().any(|step| match &step.value {
            Step::Do { deed: Deed::Kill | Deed::Remove, whos, .. } => whos.iter().any(hits),
            _ => false,
        })
    }

    /// Each player who holds such units captive, and how many are placed or spawned.
    fn captors(&self, who: &Who) -> Vec<(Player, u32)> {
        let sides = &self.plan.names.sides;
        let held_by = |side: SideId| {
            let (captor, objects) = (sides.player(side), self.stage.terrain.objects());
            let placed = objects.iter().filter(|it| it.owner == captor && is_one(who.unit, it.unit));
            let arriving = self.stage.arrivals().filter(|squad| squad.side == side && is_one(who.unit, squad.unit));
            (captor, placed.count() as u32 + arriving.map(|squad| squad.count).sum::<u32>())
        };
        self.holders(who).into_iter().filter(|&side| sides[side].role == Role::Captive).map(held_by).collect()
    }

    /// The captors, if a friendly side has or may train units that look the same to a trigger.
    fn mistakable(&self, who: &Who) -> Vec<(Player, u32)> {
        let sides = &self.plan.names.sides;
        let holders = self.holders(&Who { owner: Owner::Unsaid, ..who.clone() });
        let has_others = holders.iter().any(|&side| matches!(sides[side].role, Role::Human | Role::Ally));
        let has_town = self.plan.has_town(SideId::PLAYER);
        let may_train = has_town && who.unit != UnitType::TERRAN_CIVILIAN && !who.unit.is(UnitTraits::HERO);
        let is_mistakable = who.member.is_none() && (has_others || may_train);
        self.captors(who).into_iter().filter(|&(_, held)| is_mistakable && held > 0).collect()
    }
}
