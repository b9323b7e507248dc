//! What a player can mine.

use star_edit_chk::{Player, TILE, UnitType};

use super::{Abilities, Refusal};
use crate::world::unit::{Slot, Unit};

impl Abilities<'_> {
    /// The units of some types that the player's workers can get to.
    pub(crate) fn deposits(
        &self,
        player: Player,
        is_deposit: impl Fn(&Unit) -> bool,
    ) -> impl Iterator<Item = (Slot, &Unit)> {
        let assets = self.assets(player);
        self.spend(self.game.world().units.scan_cost());
        let reachable = move |unit: &Unit| assets.ferry || self.borders(&assets.areas, unit.bounds.grown(TILE));
        self.game.world().units.iter().filter(move |(_, unit)| is_deposit(unit) && reachable(unit))
    }

    /// The mineral fields that would be mined, if the player can gather this much.
    pub(crate) fn mine(&self, player: Player, ore: u32, gas: u32) -> Result<Vec<Slot>, Refusal> {
        let assets = self.assets(player);
        let has = |is_wanted: fn(UnitType) -> bool| assets.owned.union(assets.buildable).iter().any(is_wanted);
        if !has(UnitType::is_worker) || !has(UnitType::is_town_hall) {
            return Err(Refusal::CannotMine);
        }
        let geyser = || self.deposits(player, |unit| unit.kind == UnitType::VESPENE_GEYSER).next().is_some();
        if gas > 0 && !assets.owned.iter().any(UnitType::is_refinery) && !(has(UnitType::is_refinery) && geyser()) {
            return Err(Refusal::NoRefinery);
        }
        let (mut fields, mut found) = (Vec::new(), 0);
        let mut deposits = self.deposits(player, |unit| unit.kind.is_mineral_field());
        while found < ore {
            let (slot, field) = deposits.next().ok_or(Refusal::TooFewMinerals)?;
            found += u32::from(field.resources);
            fields.push(slot);
        }
        Ok(fields)
    }
}
