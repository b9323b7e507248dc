//! What a player can build, given what it has and what the map allows.

use star_edit_chk::{
    Player, Scenario, Tech, TechAvailability, UnitAvailability, UnitSettings, UnitTraits, UnitType, UnitType as U,
    Upgrade, UpgradeLevels,
};

/// A set of unit types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Types([u64; 4]);

impl Types {
    pub(crate) fn contains(&self, kind: UnitType) -> bool {
        self.0.get(usize::from(kind.0 / 64)).is_some_and(|word| word >> (kind.0 % 64) & 1 != 0)
    }

    pub(crate) fn insert(&mut self, kind: UnitType) {
        if let Some(word) = self.0.get_mut(usize::from(kind.0 / 64)) {
            *word |= 1 << (kind.0 % 64);
        }
    }

    pub(crate) fn union(self, other: Types) -> Types {
        Types(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = UnitType> {
        (0u16..).zip(self.0).flat_map(|(word, bits)| {
            let rests = std::iter::successors(Some(bits), |&bits| Some(bits & bits.wrapping_sub(1)));
            rests.take_while(|&bits| bits != 0).map(move |bits| UnitType(word * 64 + bits.trailing_zeros() as u16))
        })
    }
}

impl FromIterator<UnitType> for Types {
    fn from_iter<I: IntoIterator<Item = UnitType>>(kinds: I) -> Types {
        let mut types = Types::default();
        kinds.into_iter().for_each(|kind| types.insert(kind));
        types
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) product: UnitType,
    pub(crate) maker: UnitType,
    /// How many makers turn into the product.
    pub(crate) consumes: usize,
    pub(crate) needs: &'static [UnitType],
}

macro_rules! recipes {
    ($($maker:ident $consumes:literal: $($product:ident $([$($need:ident)+])?),+;)+) => {
        &[$($(Recipe { product: U::$product, maker: U::$maker, consumes: $consumes, needs: &[$($(U::$need),+)?] }),+),+]
    };
}

const RECIPES: &[Recipe] = recipes! {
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

/// A later form, and the earlier one that it serves as.
const STAND_INS: [(UnitType, UnitType); 4] = [
    (U::ZERG_HIVE, U::ZERG_LAIR),
    (U::ZERG_LAIR, U::ZERG_HATCHERY),
    (U::ZERG_GREATER_SPIRE, U::ZERG_SPIRE),
    (U::TERRAN_SIEGE_TANK_SIEGE_MODE, U::TERRAN_SIEGE_TANK_TANK_MODE),
];

pub(crate) fn recipe(product: UnitType) -> Option<&'static Recipe> {
    RECIPES.iter().find(|recipe| recipe.product == product)
}

/// Whether a unit of the type can turn into another.
pub(crate) fn morphs(kind: UnitType) -> bool {
    kind == U::TERRAN_SIEGE_TANK_SIEGE_MODE || RECIPES.iter().any(|recipe| recipe.maker == kind && recipe.consumes > 0)
}

/// The types, and the earlier forms that they serve as.
pub(crate) fn with_earlier_forms(mut owned: Types) -> Types {
    for (later, earlier) in STAND_INS {
        if owned.contains(later) {
            owned.insert(earlier);
        }
    }
    owned
}

/// A change of stance, which is free and which the map's list of allowed units does not govern.
pub(crate) fn is_mode(product: UnitType) -> bool {
    matches!(product, U::TERRAN_SIEGE_TANK_SIEGE_MODE | U::EDMUND_DUKE_SIEGE_MODE | U::EDMUND_DUKE_SIEGE_TANK)
}

/// Everything that can be made from `owned`, step by step, by the recipes that `allowed` accepts.
pub(crate) fn closure(owned: Types, allowed: impl Fn(UnitType) -> bool) -> Types {
    let (mut have, mut made) = (with_earlier_forms(owned), Types::default());
    loop {
        let before = made;
        for recipe in RECIPES {
            let ready = have.contains(recipe.maker) && recipe.needs.iter().all(|&need| have.contains(need));
            if ready && !made.contains(recipe.product) && allowed(recipe.product) {
                made.insert(recipe.product);
                have.insert(recipe.product);
            }
        }
        if made == before {
            return made;
        }
    }
}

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

    pub(crate) fn allows(&self, player: Player, product: UnitType) -> bool {
        let can_have = |tech| self.techs.allows(player, tech) || self.techs.is_researched(player, tech);
        match product {
            U::TERRAN_SIEGE_TANK_SIEGE_MODE => can_have(Tech::SIEGE_MODE),
            U::ZERG_LURKER if !can_have(Tech::LURKER_ASPECT) => false,
            _ if is_mode(product) => true,
            _ => self.units.allows(player, product) && (self.expansion || !product.is(UnitTraits::EXPANSION)),
        }
    }

    pub(crate) fn buildable(&self, player: Player, owned: Types) -> Types {
        closure(owned, |product| self.allows(player, product))
    }

    /// Whether the player's Overlords carry units, or can be made to with what `obtainable` holds.
    pub(crate) fn overlords_carry(&self, player: Player, obtainable: Types) -> bool {
        self.upgrades.start(player, Upgrade::VENTRAL_SACS) > 0
            || (self.upgrades.max(player, Upgrade::VENTRAL_SACS) > 0 && obtainable.contains(U::ZERG_LAIR))
    }

    /// What a unit keeps in its hangar, and how many.
    pub(crate) fn hangar(&self, owner: Player, kind: UnitType) -> Option<(UnitType, usize)> {
        let (cargo, upgrade, basic) = match kind {
            U::PROTOSS_CARRIER | U::GANTRITHOR_CARRIER => (U::PROTOSS_INTERCEPTOR, Upgrade::CARRIER_CAPACITY, 4),
            U::PROTOSS_REAVER | U::WARBRINGER_REAVER => (U::PROTOSS_SCARAB, Upgrade::REAVER_CAPACITY, 5),
            _ => return None,
        };
        let enlarged = kind.is(UnitTraits::HERO) || self.upgrades.start(owner, upgrade) > 0;
        Some((cargo, if enlarged { 2 * basic } else { basic }))
    }
}
