//! What makes each unit and building, and what else its owner must have.

use crate::{Tech, UnitSet, UnitType, UnitType as U};

/// One way to get a unit or a building. A Hatchery stands for its larvae, and a Pylon is listed where the first
/// building that needs power is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// What is made.
    pub product: UnitType,
    /// What trains it, builds it or turns into it.
    pub maker: UnitType,
    /// How many makers turn into the product; 0 if the maker stays.
    pub consumes: usize,
    /// The buildings that the owner must also have.
    pub needs: &'static [UnitType],
}

/// Each line is a maker, how many of it are consumed, and its products with their needs in brackets.
macro_rules! recipes {
    ($($maker:ident $consumes:literal: $($product:ident $([$($need:ident)+])?),+;)+) => {
        &[$($(Recipe { product: U::$product, maker: U::$maker, consumes: $consumes, needs: &[$($(U::$need),+)?] }),+),+]
    };
}

static RECIPES: &[Recipe] = recipes! {
    TERRAN_SCV 0: TERRAN_COMMAND_CENTER, TERRAN_SUPPLY_DEPOT, TERRAN_REFINERY, TERRAN_BARRACKS [TERRAN_COMMAND_CENTER],
        TERRAN_ENGINEERING_BAY [TERRAN_COMMAND_CENTER], TERRAN_ACADEMY [TERRAN_BARRACKS],
        TERRAN_BUNKER [TERRAN_BARRACKS], TERRAN_MISSILE_TURRET [TERRAN_ENGINEERING_BAY],
        TERRAN_FACTORY [TERRAN_BARRACKS], TERRAN_STARPORT [TERRAN_FACTORY], TERRAN_ARMORY [TERRAN_FACTORY],
        TERRAN_SCIENCE_FACILITY [TERRAN_STARPORT];
    TERRAN_COMMAND_CENTER 0: TERRAN_SCV, TERRAN_COMSAT_STATION [TERRAN_ACADEMY], TERRAN_NUCLEAR_SILO [TERRAN_COVERT_OPS];
    TERRAN_BARRACKS 0: TERRAN_MARINE, TERRAN_FIREBAT [TERRAN_ACADEMY], TERRAN_MEDIC [TERRAN_ACADEMY],
        TERRAN_GHOST [TERRAN_ACADEMY TERRAN_COVERT_OPS];
    TERRAN_FACTORY 0: TERRAN_VULTURE, TERRAN_MACHINE_SHOP, TERRAN_SIEGE_TANK_TANK_MODE [TERRAN_MACHINE_SHOP],
        TERRAN_GOLIATH [TERRAN_ARMORY];
    TERRAN_STARPORT 0: TERRAN_WRAITH, TERRAN_CONTROL_TOWER, TERRAN_DROPSHIP [TERRAN_CONTROL_TOWER],
        TERRAN_SCIENCE_VESSEL [TERRAN_CONTROL_TOWER TERRAN_SCIENCE_FACILITY],
        TERRAN_BATTLECRUISER [TERRAN_CONTROL_TOWER TERRAN_PHYSICS_LAB],
        TERRAN_VALKYRIE_FRIGATE [TERRAN_CONTROL_TOWER TERRAN_ARMORY];
    TERRAN_SCIENCE_FACILITY 0: TERRAN_COVERT_OPS, TERRAN_PHYSICS_LAB;
    TERRAN_SIEGE_TANK_TANK_MODE 1: TERRAN_SIEGE_TANK_SIEGE_MODE;
    TERRAN_SIEGE_TANK_SIEGE_MODE 1: TERRAN_SIEGE_TANK_TANK_MODE;
    EDMUND_DUKE_SIEGE_TANK 1: EDMUND_DUKE_SIEGE_MODE;
    EDMUND_DUKE_SIEGE_MODE 1: EDMUND_DUKE_SIEGE_TANK;

    ZERG_DRONE 1: ZERG_HATCHERY, ZERG_EXTRACTOR, ZERG_CREEP_COLONY, ZERG_SPAWNING_POOL [ZERG_HATCHERY],
        ZERG_EVOLUTION_CHAMBER [ZERG_HATCHERY], ZERG_HYDRALISK_DEN [ZERG_SPAWNING_POOL], ZERG_SPIRE [ZERG_LAIR],
        ZERG_QUEENS_NEST [ZERG_LAIR], ZERG_NYDUS_CANAL [ZERG_HIVE], ZERG_ULTRALISK_CAVERN [ZERG_HIVE],
        ZERG_DEFILER_MOUND [ZERG_HIVE];
    ZERG_HATCHERY 0: ZERG_DRONE, ZERG_OVERLORD, ZERG_ZERGLING [ZERG_SPAWNING_POOL], ZERG_HYDRALISK [ZERG_HYDRALISK_DEN],
        ZERG_MUTALISK [ZERG_SPIRE], ZERG_SCOURGE [ZERG_SPIRE], ZERG_QUEEN [ZERG_QUEENS_NEST],
        ZERG_ULTRALISK [ZERG_ULTRALISK_CAVERN], ZERG_DEFILER [ZERG_DEFILER_MOUND];
    ZERG_HATCHERY 1: ZERG_LAIR [ZERG_SPAWNING_POOL];
    ZERG_LAIR 1: ZERG_HIVE [ZERG_QUEENS_NEST];
    ZERG_SPIRE 1: ZERG_GREATER_SPIRE [ZERG_HIVE];
    ZERG_CREEP_COLONY 1: ZERG_SUNKEN_COLONY [ZERG_SPAWNING_POOL], ZERG_SPORE_COLONY [ZERG_EVOLUTION_CHAMBER];
    ZERG_HYDRALISK 1: ZERG_LURKER;
    ZERG_MUTALISK 1: ZERG_GUARDIAN [ZERG_GREATER_SPIRE], ZERG_DEVOURER [ZERG_GREATER_SPIRE];
    INFESTED_COMMAND_CENTER 0: INFESTED_TERRAN;

    PROTOSS_PROBE 0: PROTOSS_NEXUS, PROTOSS_PYLON, PROTOSS_ASSIMILATOR, PROTOSS_GATEWAY [PROTOSS_NEXUS PROTOSS_PYLON],
        PROTOSS_FORGE [PROTOSS_NEXUS PROTOSS_PYLON], PROTOSS_PHOTON_CANNON [PROTOSS_FORGE],
        PROTOSS_CYBERNETICS_CORE [PROTOSS_GATEWAY], PROTOSS_SHIELD_BATTERY [PROTOSS_GATEWAY],
        PROTOSS_ROBOTICS_FACILITY [PROTOSS_CYBERNETICS_CORE], PROTOSS_STARGATE [PROTOSS_CYBERNETICS_CORE],
        PROTOSS_CITADEL_OF_ADUN [PROTOSS_CYBERNETICS_CORE], PROTOSS_TEMPLAR_ARCHIVES [PROTOSS_CITADEL_OF_ADUN],
        PROTOSS_OBSERVATORY [PROTOSS_ROBOTICS_FACILITY], PROTOSS_ROBOTICS_SUPPORT_BAY [PROTOSS_ROBOTICS_FACILITY],
        PROTOSS_FLEET_BEACON [PROTOSS_STARGATE], PROTOSS_ARBITER_TRIBUNAL [PROTOSS_STARGATE PROTOSS_TEMPLAR_ARCHIVES];
    PROTOSS_NEXUS 0: PROTOSS_PROBE;
    PROTOSS_GATEWAY 0: PROTOSS_ZEALOT, PROTOSS_DRAGOON [PROTOSS_CYBERNETICS_CORE],
        PROTOSS_HIGH_TEMPLAR [PROTOSS_TEMPLAR_ARCHIVES], PROTOSS_DARK_TEMPLAR_UNIT [PROTOSS_TEMPLAR_ARCHIVES];
    PROTOSS_ROBOTICS_FACILITY 0: PROTOSS_SHUTTLE, PROTOSS_REAVER [PROTOSS_ROBOTICS_SUPPORT_BAY],
        PROTOSS_OBSERVER [PROTOSS_OBSERVATORY];
    PROTOSS_STARGATE 0: PROTOSS_SCOUT, PROTOSS_CORSAIR, PROTOSS_CARRIER [PROTOSS_FLEET_BEACON],
        PROTOSS_ARBITER [PROTOSS_ARBITER_TRIBUNAL];
    PROTOSS_HIGH_TEMPLAR 2: PROTOSS_ARCHON;
    PROTOSS_DARK_TEMPLAR_UNIT 2: PROTOSS_DARK_ARCHON;
};

impl Recipe {
    /// The whole tech tree.
    pub fn all() -> &'static [Recipe] {
        RECIPES
    }

    /// Whether this is a tank sieging or packing up, which is free, and which a map's list of allowed units does not
    /// govern.
    pub fn is_mode_change(&self) -> bool {
        self.consumes == 1 && self.maker.other_mode() == Some(self.product)
    }

    /// The technology that the owner must have researched.
    pub fn tech(&self) -> Option<Tech> {
        match self.product {
            U::TERRAN_SIEGE_TANK_SIEGE_MODE => Some(Tech::SIEGE_MODE),
            U::ZERG_LURKER => Some(Tech::LURKER_ASPECT),
            _ => None,
        }
    }

    /// How many units one order yields for one price: two Zerglings or Scourge, and otherwise one.
    pub fn yields(&self) -> usize {
        if matches!(self.product, U::ZERG_ZERGLING | U::ZERG_SCOURGE) { 2 } else { 1 }
    }
}

impl UnitType {
    /// The usual way to get this type, if a player can get it at all. A tank can also be had by packing up a sieged
    /// one, which only [`Recipe::all`] lists.
    pub fn recipe(self) -> Option<&'static Recipe> {
        RECIPES.iter().find(|recipe| recipe.product == self)
    }

    /// The types that a unit of this type can turn into in one step, by sieging, morphing, merging or, for a Drone,
    /// building.
    pub fn morphs_into(self) -> impl Iterator<Item = UnitType> {
        RECIPES.iter().filter(move |recipe| recipe.maker == self && recipe.consumes > 0).map(|recipe| recipe.product)
    }

    /// Everything that the usual way to this type passes through, from the worker and the town hall on.
    pub fn prerequisites(self) -> UnitSet {
        let mut found = UnitSet::EMPTY;
        let mut open = vec![self];
        while let Some(unit) = open.pop() {
            let Some(recipe) = unit.recipe() else { continue };
            for &need in recipe.needs.iter().chain([&recipe.maker]) {
                if !found.contains(need) {
                    found.insert(need);
                    open.push(need);
                }
            }
        }
        found
    }
}

impl UnitSet {
    /// The members, and the [earlier forms](UnitType::earlier_forms) that they serve as.
    #[must_use]
    pub fn with_earlier_forms(mut self) -> UnitSet {
        for later in [U::ZERG_LAIR, U::ZERG_HIVE, U::ZERG_GREATER_SPIRE] {
            if self.contains(later) {
                self.extend(later.earlier_forms().iter().copied());
            }
        }
        self
    }

    /// Everything that the owner of these types could make, in as many steps as it takes and with any amount of money,
    /// by the recipes that `is_allowed` accepts.
    #[must_use]
    pub fn buildable(self, is_allowed: impl Fn(&Recipe) -> bool) -> UnitSet {
        let mut owned = self.with_earlier_forms();
        let mut made = UnitSet::EMPTY;
        loop {
            let before = made;
            for recipe in RECIPES {
                if made.contains(recipe.product) || !owned.contains(recipe.maker) {
                    continue;
                }
                if recipe.needs.iter().all(|&need| owned.contains(need)) && is_allowed(recipe) {
                    made.insert(recipe.product);
                    owned.insert(recipe.product);
                }
            }
            if made == before {
                return made;
            }
        }
    }
}
