//! What a player can mine, and what it can spend.

use star_edit_chk::{Player, TILE, UnitType};

use super::{Abilities, Refusal};
use crate::game::counters::Rows;
use crate::world::unit::{Slot, Unit};

impl Abilities<'_> {
    /// The units of some types that the player's workers can get to.
    pub(crate) fn deposits(
        &self,
        player: Player,
        is_deposit: impl Fn(&Unit) -> bool,
    ) -> impl Iterator<Item = (Slot, &Unit)> {
        let assets = self.assets(player);
        let units = &self.game.world().units;
        self.game.charge(units.scan_cost());
        let is_reachable =
            move |unit: &Unit| assets.has_transport || self.can_walk(&assets.foothold, unit.bounds.grown(TILE)).is_ok();
        units.iter().filter(move |(_, unit)| is_deposit(unit) && is_reachable(unit))
    }

    /// The mineral fields that would be mined, if the player can gather this much.
    pub(crate) fn mine(&self, player: Player, ore: u32, gas: u32) -> Result<Vec<Slot>, Refusal> {
        let assets = self.assets(player);
        let can_have = |is_wanted: fn(UnitType) -> bool| assets.obtainable.iter().any(is_wanted);
        if !can_have(UnitType::is_worker) || !can_have(UnitType::is_town_hall) {
            return Err(Refusal::CannotMine);
        }
        if gas > 0 && !assets.owned.iter().any(UnitType::is_refinery) {
            let mut geysers = self.deposits(player, |unit| unit.kind == UnitType::VESPENE_GEYSER);
            if !can_have(UnitType::is_refinery) || geysers.next().is_none() {
                return Err(Refusal::NoRefinery);
            }
        }
        let mut fields = Vec::new();
        let mut found = 0;
        let mut deposits = self.deposits(player, |unit| unit.kind.is_mineral_field());
        while found < ore {
            let (slot, field) = deposits.next().ok_or(Refusal::TooFewMinerals)?;
            found += u32::from(field.resources);
            fields.push(slot);
        }
        Ok(fields)
    }

    /// The least amount of ore or gas, from `amount` up, that the player can spend. A worker can waste any amount, by
    /// repairing or by cancelling buildings. Without one, the prices of what can be built have to add up to it.
    pub(crate) fn least_expense(&self, player: Player, resource: Rows, amount: u32) -> Result<u32, Refusal> {
        let world = self.game.world();
        let owned = self.assets(player).owned;
        let goods = world.rulebook.purchasable(player, owned);
        if goods.is_empty() {
            return Err(Refusal::NothingToBuy);
        }
        if amount == 0 || owned.union(goods).iter().any(UnitType::is_worker) {
            return Ok(amount);
        }
        let prices = goods.iter().map(|kind| world.rulebook.settings.stats(kind));
        let prices = prices.map(|stats| u32::from(if resource == Rows::ORE { stats.minerals } else { stats.gas }));
        let prices: Vec<u32> = prices.filter(|&price| price > 0).collect();
        let cheapest = prices.iter().copied().min().ok_or(Refusal::NothingToBuy)?;
        let step = prices.into_iter().fold(0, greatest_common_divisor);
        amount.max(cheapest).checked_next_multiple_of(step).ok_or(Refusal::TooPoor)
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
