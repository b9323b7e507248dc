//! Whose units a phrase means.

use star_edit_chk::{Point, UnitType};

use super::{Lowerer, Result};
use crate::diagnostic::Fault;
use crate::phrase::{Deed, Leaning, Owner, Step, Who, forms};
use crate::plan::{Role, SideId};

impl Lowerer<'_> {
    /// The sides that have such units at some time, within what the phrase says.
    pub(super) fn holders(&self, who: &Who) -> Vec<SideId> {
        let sides = &self.plan.names.sides;
        let objects = self.stage.terrain.objects();
        let placed = objects.iter().filter_map(|object| Some((sides.of_player(object.owner)?, object.unit)));
        let arriving = self.stage.arrivals().map(|squad| (squad.side, squad.unit));
        let given = self.plan.steps().flat_map(|step| match &step.value {
            Step::Do { deed: Deed::Give(side), whos, .. } => whos.iter().map(|who| (*side, who.unit)).collect(),
            _ => Vec::new(),
        });
        let is_meant = |side: SideId| match who.owner {
            Owner::Side(said) if who.member.is_none() => side == said,
            Owner::Hostile => sides[side].role == Role::Enemy,
            _ => true,
        };
        let mut holders = Vec::new();
        for (side, unit) in placed.chain(arriving).chain(given) {
            if !holders.contains(&side) && is_meant(side) && is_one(who.unit, unit) {
                holders.push(side);
            }
        }
        holders.sort();
        holders
    }

    /// The sides whose units a phrase means; at least one. Captives may have joined the player by then.
    pub(super) fn owners(&self, who: &Who, leaning: Leaning) -> Result<Vec<SideId>> {
        self.owners_among(self.holders(who), who, leaning)
    }

    /// The sides that have such units to give to `receiver`.
    pub(super) fn givers(&self, who: &Who, receiver: SideId) -> Result<Vec<SideId>> {
        let others = self.holders(who).into_iter().filter(|&side| side != receiver).collect();
        let mut givers = or_trained(self.owners_among(others, who, Leaning::Hostile), who)?;
        givers.retain(|&giver| giver != receiver);
        if givers.is_empty() {
            let name = self.plan.names.cast.name_of(who.unit);
            let receiver = &self.plan.names.sides[receiver].name;
            return Err(Fault::new(format!("no other side has any {name} to give to `{receiver}`"))
                .help("place them under `units` for another side, or `spawn` them instead"));
        }
        Ok(givers)
    }

    fn owners_among(&self, mut holders: Vec<SideId>, who: &Who, leaning: Leaning) -> Result<Vec<SideId>> {
        let sides = &self.plan.names.sides;
        let is_preferred = |side: &SideId| match leaning {
            Leaning::Friendly if who.unit.is_class() => *side == SideId::PLAYER,
            Leaning::Friendly => matches!(sides[*side].role, Role::Human | Role::Captive | Role::Ally),
            Leaning::Hostile => sides[*side].role == Role::Enemy,
        };
        if who.member.is_none() && holders.iter().any(is_preferred) {
            holders.retain(is_preferred);
        }
        if holders.is_empty() {
            let whose = match who.owner {
                Owner::Side(side) => format!("the side `{}`", sides[side].name),
                Owner::Hostile => "any enemy".to_owned(),
                Owner::Unsaid => "anybody".to_owned(),
            };
            let name = self.plan.names.cast.name_of(who.unit);
            let fault = Fault::new(format!("this mission never gives {whose} any {name}"));
            return Err(fault.help("add it under `units`, `army` or `base`"));
        }
        if holders.iter().any(|&side| sides[side].role == Role::Captive) && !holders.contains(&SideId::PLAYER) {
            holders.push(SideId::PLAYER);
        }
        Ok(holders)
    }

    /// Where the first of these units stands at the start.
    pub(super) fn whereabouts(&self, who: &Who, leaning: Leaning) -> Option<Point> {
        let sides = &self.plan.names.sides;
        let objects = self.stage.terrain.objects();
        let first_of =
            |owner| objects.iter().find(|it| sides.of_player(it.owner) == Some(owner) && is_one(who.unit, it.unit));
        self.owners(who, leaning).ok()?.into_iter().find_map(first_of).map(|it| it.position)
    }
}

/// Whether a unit is of a class, or in any form of a type.
pub(super) fn is_one(wanted: UnitType, unit: UnitType) -> bool {
    if wanted.is_class() { unit.counts_as(wanted) } else { forms(wanted).contains(&unit) }
}

/// Ordinary units that nobody has yet may be ones that the player will train.
pub(super) fn or_trained(owners: Result<Vec<SideId>>, who: &Who) -> Result<Vec<SideId>> {
    let may_be_trained = who.member.is_none() && matches!(who.owner, Owner::Unsaid | Owner::Side(SideId::PLAYER));
    match owners {
        Err(_) if may_be_trained => Ok(vec![SideId::PLAYER]),
        owners => owners,
    }
}
