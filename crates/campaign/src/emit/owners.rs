//! Whose units a phrase means.

use star_edit_chk::{Player, Point, UnitTraits, UnitType};

use super::{Emitter, HUMAN, Result};
use crate::diagnostic::Fault;
use crate::phrase::{Deed, Leaning, Owner, Step, Who, forms};
use crate::plan::{Role, SideId};

impl Emitter<'_, '_> {
    /// The sides that have such units at some time, within what the phrase says.
    pub(super) fn holders(&self, who: &Who) -> Vec<SideId> {
        let sides = &self.plan.names.sides;
        let placed = self
            .stage
            .terrain
            .objects()
            .iter()
            .filter_map(|object| Some((sides.of_player(object.owner)?, object.unit)));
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
        let mut holders: Vec<_> = placed
            .chain(arriving)
            .chain(given)
            .filter(|&(side, unit)| is_meant(side) && is_one(who.unit, unit))
            .map(|(side, _)| side)
            .collect();
        holders.sort();
        holders.dedup();
        holders
    }

    /// The players whose units a phrase means. Captives may have joined the player by then.
    pub(super) fn owners(&self, who: &Who, leaning: Leaning) -> Result<Vec<Player>> {
        self.owners_among(self.holders(who), who, leaning)
    }

    /// The players who have such units to give to `receiver`.
    pub(super) fn givers(&self, who: &Who, receiver: SideId) -> Result<Vec<Player>> {
        let sides = &self.plan.names.sides;
        let others = self.holders(who).into_iter().filter(|&side| side != receiver).collect();
        let mut givers = self.owners_among(others, who, Leaning::Hostile).or_else(|fault| buildable(who, fault))?;
        givers.retain(|&giver| giver != sides.player(receiver));
        if givers.is_empty() {
            let (name, receiver) = (self.plan.names.cast.name_of(who.unit), &sides[receiver].name);
            return Err(Fault::new(format!("no other side has any {name} to give to `{receiver}`"))
                .help("place them under `units` for another side, or `spawn` them instead"));
        }
        Ok(givers)
    }

    fn owners_among(&self, mut holders: Vec<SideId>, who: &Who, leaning: Leaning) -> Result<Vec<Player>> {
        let sides = &self.plan.names.sides;
        let leans = |side: &SideId| match leaning {
            Leaning::Friendly if who.unit.is_class() => *side == SideId::PLAYER,
            Leaning::Friendly => matches!(sides[*side].role, Role::Human | Role::Captive | Role::Ally),
            Leaning::Hostile => sides[*side].role == Role::Enemy,
        };
        if who.member.is_none() && holders.iter().any(leans) {
            holders.retain(leans);
        }
        if holders.is_empty() {
            let whose = match who.owner {
                Owner::Side(side) => format!("the side `{}`", sides[side].name),
                Owner::Hostile => "any enemy".to_owned(),
                Owner::Unsaid => "anybody".to_owned(),
            };
            let fault =
                Fault::new(format!("this mission never gives {whose} any {}", self.plan.names.cast.name_of(who.unit)));
            return Err(fault.help("add it under `units`, `army` or `base`"));
        } else if holders.iter().any(|&side| sides[side].role == Role::Captive) && !holders.contains(&SideId::PLAYER) {
            holders.push(SideId::PLAYER);
        }
        Ok(holders.into_iter().map(|side| sides.player(side)).collect())
    }

    /// Where the first of these units stands at the start.
    pub(super) fn whereabouts(&self, who: &Who, leaning: Leaning) -> Option<Point> {
        let mut owners = self.owners(who, leaning).ok()?.into_iter();
        let objects = self.stage.terrain.objects();
        owners
            .find_map(|owner| objects.iter().find(|it| it.owner == owner && is_one(who.unit, it.unit)))
            .map(|it| it.position)
    }
}

/// Whether a unit is of a type or class, as conditions count it.
pub(super) fn is_one(wanted: UnitType, unit: UnitType) -> bool {
    match wanted {
        UnitType::MEN => unit.is(UnitTraits::MEN),
        UnitType::BUILDINGS => unit.is(UnitTraits::BUILDING),
        UnitType::FACTORIES => unit.is(UnitTraits::FACTORY),
        UnitType::ANY_UNIT => unit.is(UnitTraits::MEN) || unit.is(UnitTraits::BUILDING),
        _ => forms(wanted).contains(&unit),
    }
}

/// Ordinary units that nobody has yet may be ones that the player will build.
pub(super) fn buildable(who: &Who, fault: Fault) -> Result<Vec<Player>> {
    let is_own = matches!(who.owner, Owner::Unsaid | Owner::Side(SideId::PLAYER));
    if is_own && who.member.is_none() { Ok(vec![HUMAN]) } else { Err(fault) }
}
