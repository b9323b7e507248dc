//! What one map lets its players build and research. The tech tree itself is [`Recipe`].

use star_edit_chk::{
    Player, Recipe, Scenario, Tech, TechAvailability, UnitAvailability, UnitSet, UnitSettings, UnitTraits, UnitType,
    Upgrade, UpgradeLevels,
};

/// The map's settings for units, upgrades and technologies.
#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    units: UnitAvailability,
    pub(crate) settings: UnitSettings,
    pub(crate) techs: TechAvailability,
    pub(crate) upgrades: UpgradeLevels,
    expansion: bool,
}

impl Rulebook {
    pub(crate) fn new(scenario: &Scenario<'_>) -> Rulebook {
        Rulebook {
            units: scenario.unit_availability(),
            settings: scenario.unit_settings(),
            techs: scenario.tech_availability(),
            upgrades: scenario.upgrade_levels(),
            expansion: scenario.version().is_expansion(),
        }
    }

    /// Whether the map lets the player use a recipe. Its list of allowed units does not govern a change of mode.
    pub(crate) fn allows(&self, player: Player, recipe: &Recipe) -> bool {
        let may_have = |tech| self.techs.allows(player, tech) || self.techs.is_researched(player, tech);
        if !recipe.tech().is_none_or(may_have) {
            return false;
        }
        let exists = self.expansion || !recipe.product.is(UnitTraits::EXPANSION);
        recipe.is_mode_change() || (exists && self.units.allows(player, recipe.product))
    }

    /// What the player could make from `owned`, in as many steps as it takes, if it had the resources.
    pub(crate) fn buildable(&self, player: Player, owned: UnitSet) -> UnitSet {
        owned.buildable(|recipe| self.allows(player, recipe))
    }

    /// The part of [`buildable`](Self::buildable) that has a price: all but the changes of mode.
    pub(crate) fn purchasable(&self, player: Player, owned: UnitSet) -> UnitSet {
        owned.buildable(|recipe| !recipe.is_mode_change() && self.allows(player, recipe))
    }

    /// Whether the player has a technology, or can research it with the buildings in `obtainable`.
    pub(crate) fn can_have_tech(&self, player: Player, tech: Tech, obtainable: UnitSet) -> bool {
        let mut buildings = tech.researched_at().into_iter().chain(tech.needs());
        self.techs.is_researched(player, tech)
            || (self.techs.allows(player, tech) && buildings.all(|building| obtainable.contains(building)))
    }

    /// Whether the player's Overlords carry units, or can be made to with what `obtainable` holds.
    pub(crate) fn overlords_carry(&self, player: Player, obtainable: UnitSet) -> bool {
        self.upgrades.start(player, Upgrade::VENTRAL_SACS) > 0
            || (self.upgrades.max(player, Upgrade::VENTRAL_SACS) > 0 && obtainable.contains(UnitType::ZERG_LAIR))
    }

    /// What a unit keeps in its hangar, and how many.
    pub(crate) fn hangar(&self, owner: Player, kind: UnitType) -> Option<(UnitType, usize)> {
        let hangar = kind.hangar()?;
        let is_upgraded = self.upgrades.start(owner, hangar.upgrade) > 0;
        let capacity = if is_upgraded { hangar.upgraded_capacity } else { hangar.capacity };
        Some((hangar.cargo, capacity.into()))
    }
}
