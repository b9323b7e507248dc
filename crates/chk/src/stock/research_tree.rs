//! Where each upgrade and technology is researched, and what else its owner must have.

use crate::{Tech, UnitType, UnitType as U, Upgrade};

impl Upgrade {
    /// The building that researches it, or `None` if the game does not offer it.
    pub fn researched_at(self) -> Option<UnitType> {
        let building = match self {
            Self::TERRAN_INFANTRY_ARMOR | Self::TERRAN_INFANTRY_WEAPONS => U::TERRAN_ENGINEERING_BAY,
            Self::TERRAN_VEHICLE_PLATING
            | Self::TERRAN_SHIP_PLATING
            | Self::TERRAN_VEHICLE_WEAPONS
            | Self::TERRAN_SHIP_WEAPONS => U::TERRAN_ARMORY,
            Self::ZERG_CARAPACE | Self::ZERG_MELEE_ATTACKS | Self::ZERG_MISSILE_ATTACKS => U::ZERG_EVOLUTION_CHAMBER,
            Self::ZERG_FLYER_CARAPACE | Self::ZERG_FLYER_ATTACKS => U::ZERG_SPIRE,
            Self::PROTOSS_ARMOR | Self::PROTOSS_GROUND_WEAPONS | Self::PROTOSS_PLASMA_SHIELDS => U::PROTOSS_FORGE,
            Self::PROTOSS_PLATING | Self::PROTOSS_AIR_WEAPONS | Self::SINGULARITY_CHARGE => U::PROTOSS_CYBERNETICS_CORE,
            Self::U_238_SHELLS | Self::CADUCEUS_REACTOR => U::TERRAN_ACADEMY,
            Self::ION_THRUSTERS | Self::CHARON_BOOSTER => U::TERRAN_MACHINE_SHOP,
            Self::TITAN_REACTOR => U::TERRAN_SCIENCE_FACILITY,
            Self::OCULAR_IMPLANTS | Self::MOEBIUS_REACTOR => U::TERRAN_COVERT_OPS,
            Self::APOLLO_REACTOR => U::TERRAN_CONTROL_TOWER,
            Self::COLOSSUS_REACTOR => U::TERRAN_PHYSICS_LAB,
            Self::VENTRAL_SACS | Self::ANTENNAE | Self::PNEUMATIZED_CARAPACE => U::ZERG_LAIR,
            Self::METABOLIC_BOOST | Self::ADRENAL_GLANDS => U::ZERG_SPAWNING_POOL,
            Self::MUSCULAR_AUGMENTS | Self::GROOVED_SPINES => U::ZERG_HYDRALISK_DEN,
            Self::GAMETE_MEIOSIS => U::ZERG_QUEENS_NEST,
            Self::METASYNAPTIC_NODE => U::ZERG_DEFILER_MOUND,
            Self::LEG_ENHANCEMENTS => U::PROTOSS_CITADEL_OF_ADUN,
            Self::SCARAB_DAMAGE | Self::REAVER_CAPACITY | Self::GRAVITIC_DRIVE => U::PROTOSS_ROBOTICS_SUPPORT_BAY,
            Self::SENSOR_ARRAY | Self::GRAVITIC_BOOSTERS => U::PROTOSS_OBSERVATORY,
            Self::KHAYDARIN_AMULET | Self::ARGUS_TALISMAN => U::PROTOSS_TEMPLAR_ARCHIVES,
            Self::APIAL_SENSORS | Self::GRAVITIC_THRUSTERS | Self::CARRIER_CAPACITY | Self::ARGUS_JEWEL => {
                U::PROTOSS_FLEET_BEACON
            }
            Self::KHAYDARIN_CORE => U::PROTOSS_ARBITER_TRIBUNAL,
            Self::CHITINOUS_PLATING | Self::ANABOLIC_SYNTHESIS => U::ZERG_ULTRALISK_CAVERN,
            _ => return None,
        };
        Some(building)
    }

    /// The further building that this level needs, counted from 1.
    pub fn needs(self, level: u8) -> Option<UnitType> {
        let by_level: &[Option<UnitType>] = match self {
            Self::TERRAN_INFANTRY_ARMOR
            | Self::TERRAN_VEHICLE_PLATING
            | Self::TERRAN_SHIP_PLATING
            | Self::TERRAN_INFANTRY_WEAPONS
            | Self::TERRAN_VEHICLE_WEAPONS
            | Self::TERRAN_SHIP_WEAPONS => &[None, Some(U::TERRAN_SCIENCE_FACILITY), Some(U::TERRAN_SCIENCE_FACILITY)],
            Self::ZERG_CARAPACE
            | Self::ZERG_FLYER_CARAPACE
            | Self::ZERG_MELEE_ATTACKS
            | Self::ZERG_MISSILE_ATTACKS
            | Self::ZERG_FLYER_ATTACKS => &[None, Some(U::ZERG_LAIR), Some(U::ZERG_HIVE)],
            Self::PROTOSS_ARMOR | Self::PROTOSS_GROUND_WEAPONS => {
                &[None, Some(U::PROTOSS_TEMPLAR_ARCHIVES), Some(U::PROTOSS_TEMPLAR_ARCHIVES)]
            }
            Self::PROTOSS_PLATING | Self::PROTOSS_AIR_WEAPONS => {
                &[None, Some(U::PROTOSS_FLEET_BEACON), Some(U::PROTOSS_FLEET_BEACON)]
            }
            Self::PROTOSS_PLASMA_SHIELDS => {
                &[None, Some(U::PROTOSS_CYBERNETICS_CORE), Some(U::PROTOSS_CYBERNETICS_CORE)]
            }
            Self::ADRENAL_GLANDS => &[Some(U::ZERG_HIVE)],
            Self::CHARON_BOOSTER => &[Some(U::TERRAN_ARMORY)],
            _ => &[],
        };
        let index = level.checked_sub(1)?;
        *by_level.get(usize::from(index))?
    }
}

impl Tech {
    /// The building that researches it, or `None` if units have it from the start.
    pub fn researched_at(self) -> Option<UnitType> {
        let building = match self {
            Self::STIM_PACKS | Self::RESTORATION | Self::OPTICAL_FLARE => U::TERRAN_ACADEMY,
            Self::LOCKDOWN | Self::PERSONNEL_CLOAKING => U::TERRAN_COVERT_OPS,
            Self::EMP_SHOCKWAVE | Self::IRRADIATE => U::TERRAN_SCIENCE_FACILITY,
            Self::SPIDER_MINES | Self::SIEGE_MODE => U::TERRAN_MACHINE_SHOP,
            Self::YAMATO_GUN => U::TERRAN_PHYSICS_LAB,
            Self::CLOAKING_FIELD => U::TERRAN_CONTROL_TOWER,
            Self::BURROWING => U::ZERG_HATCHERY,
            Self::SPAWN_BROODLING | Self::ENSNARE => U::ZERG_QUEENS_NEST,
            Self::PLAGUE | Self::CONSUME => U::ZERG_DEFILER_MOUND,
            Self::PSIONIC_STORM | Self::HALLUCINATION | Self::MIND_CONTROL | Self::MAELSTROM => {
                U::PROTOSS_TEMPLAR_ARCHIVES
            }
            Self::RECALL | Self::STASIS_FIELD => U::PROTOSS_ARBITER_TRIBUNAL,
            Self::DISRUPTION_WEB => U::PROTOSS_FLEET_BEACON,
            Self::LURKER_ASPECT => U::ZERG_HYDRALISK_DEN,
            _ => return None,
        };
        Some(building)
    }

    /// The further building that it needs.
    pub fn needs(self) -> Option<UnitType> {
        if self == Self::LURKER_ASPECT { Some(U::ZERG_LAIR) } else { None }
    }
}
