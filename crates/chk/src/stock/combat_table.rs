//! One row per unit type and weapon that takes part in fights.
//!
//! Ranges, radii, sizes and sight are those of Brood War's data files. Speeds and the times of attacks depend on
//! animations, and were measured in OpenBW, a reconstruction of the game.

use super::combat::{Attack, Body, CombatFacts, DamageType, Effect, Size};
use crate::{UnitType, Upgrade, Weapon};

/// Stands for no upgrade in the rows.
const NONE: u8 = 255;

const fn upgrade(number: u8) -> Option<Upgrade> {
    if number == NONE { None } else { Some(Upgrade(number)) }
}

macro_rules! combat_rows {
    ($($unit:ident $value:literal $size:ident [$($body:ident)*] $armor:tt [$sight:literal $seek:literal]
        [$speed:literal $lag:literal $turn:literal] [$faster:tt $fast:literal] [$farther:tt $far:literal] $cargo:literal;
    )*) => {
        pub(super) fn unit(unit: UnitType) -> Option<&'static CombatFacts> {
            match unit {
                $(UnitType::$unit => Some(&const { CombatFacts {
                    value: $value,
                    size: Size::$size,
                    body: Body::empty()$(.union(Body::$body))*,
                    armor_upgrade: upgrade($armor),
                    sight: $sight,
                    seek: $seek,
                    speed_x256: $speed,
                    start_lag: $lag,
                    turn: $turn,
                    speed_upgrade: upgrade($faster),
                    upgraded_speed_x256: $fast,
                    range_upgrade: upgrade($farther),
                    range_bonus: $far,
                    cargo_size: $cargo,
                } }),)*
                _ => None,
            }
        }
    };
}

macro_rules! attack_rows {
    ($($weapon:ident $damage_type:ident $upgrade:tt [$min:literal $max:literal] $hits:literal $period:literal
        [$first:literal $windup:literal] [$near:literal $far:literal] $effect:ident $radii:tt $can_miss:literal;
    )*) => {
        pub(super) fn weapon(weapon: Weapon) -> Option<&'static Attack> {
            match weapon {
                $(Weapon::$weapon => Some(&const { Attack {
                    damage_type: DamageType::$damage_type,
                    upgrade: upgrade($upgrade),
                    min_range: $min,
                    range: $max,
                    hits: $hits,
                    period_x10: $period,
                    first_windup: $first,
                    windup: $windup,
                    flight_near: $near,
                    flight_far: $far,
                    effect: Effect::$effect,
                    radii: $radii,
                    can_miss: $can_miss,
                } }),)*
                _ => None,
            }
        }
    };
}

// Value, size, body, armour upgrade, [sight, seek], [speed, start lag, turn], [speed upgrade, upgraded speed],
// [range upgrade, range bonus], cargo size.
combat_rows! {
    TERRAN_MARINE 50 Small [ORGANIC] 0 [224 128] [1024 2 40] [NONE 0] [16 32] 1;
    TERRAN_GHOST 100 Small [ORGANIC] 0 [288 224] [1024 2 40] [NONE 0] [NONE 0] 1;
    TERRAN_VULTURE 75 Medium [MECHANICAL] 1 [256 160] [1638 9 40] [17 2335] [NONE 0] 2;
    TERRAN_GOLIATH 150 Large [MECHANICAL] 1 [256 192] [1172 3 17] [NONE 0] [54 96] 2;
    TERRAN_SIEGE_TANK_TANK_MODE 250 Large [MECHANICAL] 1 [320 256] [1024 2 13] [NONE 0] [NONE 0] 4;
    TERRAN_SCV 50 Small [ORGANIC MECHANICAL] 0 [224 32] [1260 10 40] [NONE 0] [NONE 0] 1;
    TERRAN_WRAITH 250 Large [MECHANICAL] 2 [224 160] [1708 13 40] [NONE 0] [NONE 0] 0;
    TERRAN_SCIENCE_VESSEL 325 Large [MECHANICAL] 2 [320 0] [1280 13 40] [NONE 0] [NONE 0] 0;
    GUI_MONTAG_FIREBAT 200 Small [ORGANIC] 0 [224 96] [1024 2 40] [NONE 0] [NONE 0] 1;
    TERRAN_DROPSHIP 200 Large [MECHANICAL] 2 [256 0] [1400 42 20] [NONE 0] [NONE 0] 0;
    TERRAN_BATTLECRUISER 700 Large [MECHANICAL] 2 [352 192] [640 12 20] [NONE 0] [NONE 0] 0;
    VULTURE_SPIDER_MINE 0 Small [] NONE [96 96] [4096 0 127] [NONE 0] [NONE 0] 0;
    TERRAN_CIVILIAN 0 Small [ORGANIC] 0 [224 0] [1024 2 40] [NONE 0] [NONE 0] 1;
    SARAH_KERRIGAN_GHOST 350 Small [ORGANIC] 0 [352 192] [1024 2 40] [NONE 0] [NONE 0] 1;
    ALAN_SCHEZAR_GOLIATH 400 Large [MECHANICAL] 1 [256 256] [1172 3 17] [NONE 0] [NONE 0] 2;
    JIM_RAYNOR_VULTURE 150 Medium [MECHANICAL] 1 [256 160] [1638 9 40] [17 2335] [NONE 0] 2;
    JIM_RAYNOR_MARINE 100 Small [ORGANIC] 0 [224 160] [1024 2 40] [NONE 0] [NONE 0] 1;
    TOM_KAZANSKY_WRAITH 800 Large [MECHANICAL] 2 [224 160] [1708 13 40] [NONE 0] [NONE 0] 0;
    MAGELLAN_SCIENCE_VESSEL 1250 Large [MECHANICAL] 2 [320 0] [1280 13 40] [NONE 0] [NONE 0] 0;
    EDMUND_DUKE_SIEGE_TANK 700 Large [MECHANICAL] 1 [320 224] [1024 2 13] [NONE 0] [NONE 0] 4;
    EDMUND_DUKE_SIEGE_MODE 700 Large [MECHANICAL] 1 [320 384] [0 0 0] [NONE 0] [NONE 0] 0;
    ARCTURUS_MENGSK_BATTLECRUISER 2400 Large [MECHANICAL] 2 [256 192] [640 12 20] [NONE 0] [NONE 0] 0;
    HYPERION_BATTLECRUISER 2400 Large [MECHANICAL] 2 [352 192] [640 12 20] [NONE 0] [NONE 0] 0;
    NORAD_II_BATTLECRUISER 2400 Large [MECHANICAL] 2 [352 192] [640 12 20] [NONE 0] [NONE 0] 0;
    TERRAN_SIEGE_TANK_SIEGE_MODE 250 Large [MECHANICAL] 1 [320 384] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_FIREBAT 75 Small [ORGANIC] 0 [224 96] [1024 2 40] [NONE 0] [NONE 0] 1;
    TERRAN_MEDIC 75 Small [ORGANIC] 0 [288 288] [1024 2 40] [NONE 0] [NONE 0] 1;
    ZERG_LARVA 0 Small [ORGANIC REGENERATES] 3 [128 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_EGG 0 Medium [ORGANIC] 3 [128 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_ZERGLING 25 Small [ORGANIC REGENERATES] 3 [160 96] [1405 3 27] [27 2007] [NONE 0] 1;
    ZERG_HYDRALISK 100 Medium [ORGANIC REGENERATES] 3 [192 128] [934 3 27] [29 1403] [30 32] 2;
    ZERG_ULTRALISK 400 Large [ORGANIC REGENERATES] 3 [224 96] [1311 1 40] [53 1923] [NONE 0] 4;
    ZERG_BROODLING 10 Small [ORGANIC REGENERATES] 3 [160 96] [1549 0 27] [NONE 0] [NONE 0] 1;
    ZERG_DRONE 50 Small [ORGANIC REGENERATES] 3 [224 32] [1260 10 40] [NONE 0] [NONE 0] 1;
    ZERG_OVERLORD 100 Large [ORGANIC REGENERATES] 4 [288 0] [212 4 20] [26 852] [NONE 0] 0;
    ZERG_MUTALISK 200 Small [ORGANIC REGENERATES] 4 [224 96] [1708 13 40] [NONE 0] [NONE 0] 0;
    ZERG_GUARDIAN 350 Large [ORGANIC REGENERATES] 4 [352 256] [640 12 20] [NONE 0] [NONE 0] 0;
    ZERG_QUEEN 200 Medium [ORGANIC REGENERATES] 4 [320 0] [1708 13 40] [NONE 0] [NONE 0] 0;
    ZERG_DEFILER 200 Medium [ORGANIC REGENERATES] 3 [320 0] [1024 2 27] [NONE 0] [NONE 0] 2;
    ZERG_SCOURGE 50 Small [ORGANIC REGENERATES] 4 [160 96] [1708 8 40] [NONE 0] [NONE 0] 0;
    TORRASQUE_ULTRALISK 1300 Large [ORGANIC REGENERATES] 3 [224 96] [1311 1 40] [NONE 0] [NONE 0] 4;
    MATRIARCH_QUEEN 800 Medium [ORGANIC REGENERATES] 4 [320 0] [1708 13 40] [NONE 0] [NONE 0] 0;
    INFESTED_TERRAN 150 Small [ORGANIC REGENERATES] 3 [160 96] [1487 2 40] [NONE 0] [NONE 0] 1;
    INFESTED_KERRIGAN 2000 Small [ORGANIC REGENERATES] 3 [288 96] [1024 2 40] [NONE 0] [NONE 0] 1;
    UNCLEAN_ONE_DEFILER 450 Medium [ORGANIC REGENERATES] 3 [320 0] [1024 2 27] [NONE 0] [NONE 0] 2;
    HUNTER_KILLER_HYDRALISK 250 Medium [ORGANIC REGENERATES] 3 [256 160] [1403 2 27] [NONE 0] [NONE 0] 2;
    DEVOURING_ONE_ZERGLING 50 Small [ORGANIC REGENERATES] 3 [160 96] [1405 3 27] [NONE 0] [NONE 0] 1;
    KUKULZA_MUTALISK 600 Small [ORGANIC REGENERATES] 4 [224 96] [1708 13 40] [NONE 0] [NONE 0] 0;
    KUKULZA_GUARDIAN 1100 Large [ORGANIC REGENERATES] 4 [352 256] [640 12 20] [NONE 0] [NONE 0] 0;
    YGGDRASILL_OVERLORD 200 Large [ORGANIC REGENERATES] 4 [352 0] [852 8 20] [NONE 0] [NONE 0] 0;
    TERRAN_VALKYRIE_FRIGATE 375 Large [MECHANICAL] 2 [256 192] [1690 14 30] [NONE 0] [NONE 0] 0;
    MUTALISK_GUARDIAN_COCOON 0 Large [ORGANIC] 3 [128 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_CORSAIR 250 Medium [MECHANICAL] 6 [288 288] [1708 13 30] [NONE 0] [NONE 0] 0;
    PROTOSS_DARK_TEMPLAR_UNIT 225 Small [ORGANIC] 5 [224 96] [1260 2 40] [NONE 0] [NONE 0] 2;
    ZERG_DEVOURER 400 Large [ORGANIC REGENERATES] 4 [320 224] [1280 14 30] [NONE 0] [NONE 0] 0;
    PROTOSS_DARK_ARCHON 450 Large [] 5 [320 0] [1260 13 40] [NONE 0] [NONE 0] 4;
    PROTOSS_PROBE 50 Small [MECHANICAL] 5 [256 32] [1260 10 40] [NONE 0] [NONE 0] 1;
    PROTOSS_ZEALOT 100 Small [ORGANIC] 5 [224 96] [1024 2 40] [34 1487] [NONE 0] 2;
    PROTOSS_DRAGOON 175 Large [MECHANICAL] 5 [256 128] [1280 1 40] [NONE 0] [33 64] 4;
    PROTOSS_HIGH_TEMPLAR 200 Small [ORGANIC] 5 [224 0] [822 16 40] [NONE 0] [NONE 0] 2;
    PROTOSS_ARCHON 400 Large [] 5 [256 96] [1260 13 40] [NONE 0] [NONE 0] 4;
    PROTOSS_SHUTTLE 200 Large [MECHANICAL] 6 [256 0] [1134 34 20] [37 1700] [NONE 0] 0;
    PROTOSS_SCOUT 400 Large [MECHANICAL] 6 [256 128] [1280 14 30] [42 1708] [NONE 0] 0;
    PROTOSS_ARBITER 450 Large [MECHANICAL] 6 [288 160] [1280 20 40] [NONE 0] [NONE 0] 0;
    PROTOSS_CARRIER 600 Large [MECHANICAL] 6 [352 256] [852 16 20] [NONE 0] [NONE 0] 0;
    PROTOSS_INTERCEPTOR 25 Small [MECHANICAL] 6 [192 128] [3412 0 40] [NONE 0] [NONE 0] 0;
    DARK_TEMPLAR_HERO 300 Small [ORGANIC] 5 [224 96] [1024 2 40] [NONE 0] [NONE 0] 2;
    ZERATUL_DARK_TEMPLAR 400 Small [ORGANIC] 5 [224 96] [1024 2 40] [NONE 0] [NONE 0] 2;
    TASSADAR_ZERATUL_ARCHON 1400 Large [] 5 [256 96] [1260 13 40] [NONE 0] [NONE 0] 4;
    FENIX_ZEALOT 200 Small [ORGANIC] 5 [224 96] [1487 2 40] [NONE 0] [NONE 0] 2;
    FENIX_DRAGOON 500 Large [MECHANICAL] 5 [256 192] [1280 1 40] [NONE 0] [NONE 0] 4;
    TASSADAR_TEMPLAR 700 Small [ORGANIC] 5 [224 96] [822 16 40] [NONE 0] [NONE 0] 2;
    MOJO_SCOUT 1300 Large [MECHANICAL] 6 [320 128] [1708 9 30] [NONE 0] [NONE 0] 0;
    WARBRINGER_REAVER 800 Large [MECHANICAL] 5 [320 256] [461 5 20] [NONE 0] [NONE 0] 4;
    GANTRITHOR_CARRIER 1900 Large [MECHANICAL] 6 [288 256] [852 16 20] [NONE 0] [NONE 0] 0;
    PROTOSS_REAVER 300 Large [MECHANICAL] 5 [320 256] [461 5 20] [NONE 0] [NONE 0] 4;
    PROTOSS_OBSERVER 100 Small [MECHANICAL] 6 [288 0] [852 16 20] [39 1280] [NONE 0] 0;
    PROTOSS_SCARAB 15 Small [MECHANICAL] 5 [160 128] [4096 0 27] [NONE 0] [NONE 0] 0;
    DANIMOTH_ARBITER 2050 Large [MECHANICAL] 6 [288 160] [1280 20 40] [NONE 0] [NONE 0] 0;
    ALDARIS_TEMPLAR 700 Small [ORGANIC] 5 [224 96] [822 16 40] [NONE 0] [NONE 0] 2;
    ARTANIS_SCOUT 1200 Large [MECHANICAL] 6 [320 128] [1708 9 30] [NONE 0] [NONE 0] 0;
    RHYNADON_BADLANDS_CRITTER 2 Small [ORGANIC] NONE [224 0] [1024 1 27] [NONE 0] [NONE 0] 0;
    BENGALAAS_JUNGLE_CRITTER 2 Small [ORGANIC] NONE [224 0] [1024 1 27] [NONE 0] [NONE 0] 0;
    SCANTID_DESERT_CRITTER 2 Small [ORGANIC] NONE [224 0] [1024 1 27] [NONE 0] [NONE 0] 0;
    KAKARU_TWILIGHT_CRITTER 2 Small [ORGANIC] NONE [224 0] [1280 31 14] [NONE 0] [NONE 0] 0;
    RAGNASAUR_ASHWORLD_CRITTER 2 Small [ORGANIC] NONE [224 0] [1024 1 27] [NONE 0] [NONE 0] 0;
    URSADON_ICE_WORLD_CRITTER 2 Small [ORGANIC] NONE [224 0] [1024 1 27] [NONE 0] [NONE 0] 0;
    LURKER_EGG 0 Medium [ORGANIC] 3 [128 0] [0 0 0] [NONE 0] [NONE 0] 0;
    RASZAGAL 650 Medium [MECHANICAL] 6 [288 288] [1708 13 30] [NONE 0] [NONE 0] 0;
    SAMIR_DURAN_GHOST 350 Small [ORGANIC] 0 [320 192] [1024 2 40] [NONE 0] [NONE 0] 1;
    ALEXEI_STUKOV_GHOST 350 Small [ORGANIC] 0 [352 192] [1024 2 40] [NONE 0] [NONE 0] 1;
    GERARD_DUGALLE 2400 Large [MECHANICAL] 2 [352 192] [640 12 20] [NONE 0] [NONE 0] 0;
    ZERG_LURKER 250 Medium [ORGANIC REGENERATES] 3 [256 192] [1487 2 40] [NONE 0] [NONE 0] 4;
    INFESTED_DURAN 350 Small [ORGANIC REGENERATES] 3 [352 192] [1024 2 40] [NONE 0] [NONE 0] 1;
    TERRAN_COMMAND_CENTER 400 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_COMSAT_STATION 100 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_NUCLEAR_SILO 200 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_SUPPLY_DEPOT 100 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_REFINERY 100 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_BARRACKS 150 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_ACADEMY 150 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_FACTORY 300 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_STARPORT 250 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_CONTROL_TOWER 100 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_SCIENCE_FACILITY 250 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_COVERT_OPS 100 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_PHYSICS_LAB 100 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    UNUSED_WAS_STARBASE 2 Independent [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_MACHINE_SHOP 100 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    UNUSED_WAS_REPAIR_BAY 2 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_ENGINEERING_BAY 125 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_ARMORY 150 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_MISSILE_TURRET 75 Large [MECHANICAL] NONE [352 224] [0 0 0] [NONE 0] [NONE 0] 0;
    TERRAN_BUNKER 100 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    NORAD_II 1400 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ION_CANNON 200 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    INFESTED_COMMAND_CENTER 2 Large [ORGANIC REGENERATES] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_HATCHERY 350 Large [ORGANIC REGENERATES] NONE [288 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_LAIR 600 Large [ORGANIC REGENERATES] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_HIVE 950 Large [ORGANIC REGENERATES] NONE [352 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_NYDUS_CANAL 200 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_HYDRALISK_DEN 200 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_DEFILER_MOUND 250 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_GREATER_SPIRE 650 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_QUEENS_NEST 300 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_EVOLUTION_CHAMBER 125 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_ULTRALISK_CAVERN 400 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_SPIRE 400 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_SPAWNING_POOL 250 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_CREEP_COLONY 125 Large [ORGANIC REGENERATES] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_SPORE_COLONY 175 Large [ORGANIC REGENERATES] NONE [320 224] [0 0 0] [NONE 0] [NONE 0] 0;
    UNUSED_ZERG_BUILDING 2 Independent [REGENERATES] NONE [224 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_SUNKEN_COLONY 175 Large [ORGANIC REGENERATES] NONE [320 224] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_OVERMIND_WITH_SHELL 2 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_OVERMIND 2 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_EXTRACTOR 100 Large [ORGANIC REGENERATES] NONE [224 0] [0 0 0] [NONE 0] [NONE 0] 0;
    MATURE_CHRYSALIS 0 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_CEREBRATE 0 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    ZERG_CEREBRATE_DAGGOTH 0 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    UNUSED_ZERG_BUILDING_5 2 Independent [REGENERATES] NONE [224 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_NEXUS 400 Large [MECHANICAL] NONE [352 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_ROBOTICS_FACILITY 400 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_PYLON 100 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_ASSIMILATOR 100 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    UNUSED_PROTOSS_BUILDING_1 2 Independent [MECHANICAL] NONE [224 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_OBSERVATORY 150 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_GATEWAY 150 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    UNUSED_PROTOSS_BUILDING_2 2 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_PHOTON_CANNON 150 Large [MECHANICAL] NONE [352 224] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_CITADEL_OF_ADUN 250 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_CYBERNETICS_CORE 200 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_TEMPLAR_ARCHIVES 350 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_FORGE 150 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_STARGATE 300 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    STASIS_CELL_PRISON 150 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_FLEET_BEACON 500 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_ARBITER_TRIBUNAL 350 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_ROBOTICS_SUPPORT_BAY 250 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_SHIELD_BATTERY 100 Large [MECHANICAL] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    KHAYDARIN_CRYSTAL_FORMATION 250 Large [] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PROTOSS_TEMPLE 250 Large [] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    XELNAGA_TEMPLE 2000 Large [] NONE [320 0] [0 0 0] [NONE 0] [NONE 0] 0;
    FLOOR_MISSILE_TRAP 2 Large [MECHANICAL] NONE [192 160] [0 0 0] [NONE 0] [NONE 0] 0;
    FLOOR_GUN_TRAP 2 Large [MECHANICAL] NONE [192 160] [0 0 0] [NONE 0] [NONE 0] 0;
    LEFT_WALL_MISSILE_TRAP 2 Large [MECHANICAL] NONE [192 160] [0 0 0] [NONE 0] [NONE 0] 0;
    LEFT_WALL_FLAME_TRAP 2 Large [MECHANICAL] NONE [96 64] [0 0 0] [NONE 0] [NONE 0] 0;
    RIGHT_WALL_MISSILE_TRAP 2 Large [MECHANICAL] NONE [192 160] [0 0 0] [NONE 0] [NONE 0] 0;
    RIGHT_WALL_FLAME_TRAP 2 Large [MECHANICAL] NONE [96 64] [0 0 0] [NONE 0] [NONE 0] 0;
    // These were not measured, and are taken to be like other buildings of their race.
    CANTINA 2 Large [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    MINING_PLATFORM 2 Large [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    INDEPENDENT_COMMAND_CENTER 2 Large [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    INDEPENDENT_STARPORT 2 Large [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    INDEPENDENT_JUMP_GATE 2 Large [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    RUINS 2 Large [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    KYADARIN_CRYSTAL_FORMATION 2 Large [] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    WARP_GATE 800 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    PSI_DISRUPTOR 1400 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    POWER_GENERATOR 250 Large [MECHANICAL] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
    OVERMIND_COCOON 1500 Large [ORGANIC REGENERATES] NONE [256 0] [0 0 0] [NONE 0] [NONE 0] 0;
}

// Damage type, upgrade, [least and greatest range], hits, period, [first and later wind-up], [flight near and far],
// effect, [its radii], whether it can miss. Traps were not measured, and have their cooldown.
attack_rows! {
    GAUSS_RIFLE_NORMAL Normal 7 [0 128] 1 156 [2 0] [0 0] Single [0, 0, 0] true;
    GAUSS_RIFLE_JIM_RAYNOR_MARINE Normal 7 [0 160] 1 156 [2 0] [0 0] Single [0, 0, 0] true;
    C10_CONCUSSION_RIFLE_NORMAL Concussive 7 [0 224] 1 226 [2 0] [0 0] Single [0, 0, 0] true;
    C10_CONCUSSION_RIFLE_SARAH_KERRIGAN Concussive 7 [0 192] 1 226 [2 0] [0 0] Single [0, 0, 0] true;
    FRAGMENTATION_GRENADE_NORMAL Concussive 8 [0 160] 1 307 [0 0] [5 11] Single [0, 0, 0] true;
    FRAGMENTATION_GRENADE_JIM_RAYNOR_VULTURE Concussive 8 [0 160] 1 226 [0 0] [5 11] Single [0, 0, 0] true;
    SPIDER_MINES Explosive NONE [0 10] 1 220 [0 0] [0 0] SplashAll [50, 75, 100] false;
    TWIN_AUTOCANNONS_NORMAL Normal 8 [0 192] 1 226 [0 0] [0 0] Single [0, 0, 0] true;
    HELLFIRE_MISSILE_PACK_NORMAL Explosive 8 [0 160] 2 226 [0 0] [14 19] Single [0, 0, 0] true;
    TWIN_AUTOCANNONS_ALAN_SCHEZAR Normal 8 [0 160] 1 226 [0 0] [0 0] Single [0, 0, 0] true;
    HELLFIRE_MISSILE_PACK_ALAN_SCHEZAR Explosive 8 [0 160] 2 226 [0 0] [14 19] Single [0, 0, 0] true;
    ARCLITE_CANNON_NORMAL Explosive 8 [0 224] 1 376 [2 2] [0 0] Single [0, 0, 0] true;
    ARCLITE_CANNON_EDMUND_DUKE Explosive 8 [0 224] 1 376 [2 2] [0 0] Single [0, 0, 0] true;
    FUSION_CUTTER Normal NONE [0 10] 1 156 [0 0] [0 0] Single [0, 0, 0] true;
    GEMINI_MISSILES_NORMAL Explosive 9 [0 160] 1 226 [0 0] [4 11] Single [0, 0, 0] true;
    BURST_LASERS_NORMAL Normal 9 [0 160] 1 307 [0 0] [0 3] Single [0, 0, 0] true;
    GEMINI_MISSILES_TOM_KAZANSKY Explosive 9 [0 160] 1 226 [0 0] [4 11] Single [0, 0, 0] true;
    BURST_LASERS_TOM_KAZANSKY Normal 9 [0 160] 1 307 [0 0] [0 3] Single [0, 0, 0] true;
    ATS_LASER_BATTERY_NORMAL Normal 9 [0 192] 1 306 [0 0] [0 2] Single [0, 0, 0] true;
    ATA_LASER_BATTERY_NORMAL Normal 9 [0 192] 1 306 [0 0] [0 2] Single [0, 0, 0] true;
    ATS_LASER_BATTERY_NORAD_II_MENGSK_DUGALLE Normal 9 [0 192] 1 306 [0 0] [0 2] Single [0, 0, 0] true;
    ATA_LASER_BATTERY_NORAD_II_MENGSK_DUGALLE Normal 9 [0 192] 1 306 [0 0] [0 2] Single [0, 0, 0] true;
    ATS_LASER_BATTERY_HYPERION Normal 9 [0 192] 1 226 [0 0] [0 2] Single [0, 0, 0] true;
    ATA_LASER_BATTERY_HYPERION Normal 9 [0 192] 1 226 [0 0] [0 2] Single [0, 0, 0] true;
    FLAME_THROWER_NORMAL Concussive 7 [0 32] 3 226 [0 0] [5 5] Flame [15, 20, 25] false;
    FLAME_THROWER_GUI_MONTAG Concussive 7 [0 32] 3 226 [0 0] [5 5] Flame [15, 20, 25] false;
    ARCLITE_SHOCK_CANNON_NORMAL Explosive 8 [64 384] 1 756 [2 2] [1 1] SplashAll [10, 25, 40] true;
    ARCLITE_SHOCK_CANNON_EDMUND_DUKE Explosive 8 [64 384] 1 756 [2 2] [1 1] SplashAll [10, 25, 40] true;
    LONGBOLT_MISSILES Explosive NONE [0 224] 1 155 [0 0] [8 21] Single [0, 0, 0] true;
    CLAWS_NORMAL Normal 10 [0 15] 1 86 [1 1] [0 0] Single [0, 0, 0] false;
    CLAWS_DEVOURING_ONE Normal 10 [0 15] 1 58 [1 1] [0 0] Single [0, 0, 0] false;
    CLAWS_INFESTED_KERRIGAN Normal 10 [0 15] 1 247 [13 7] [0 0] Single [0, 0, 0] false;
    NEEDLE_SPINES_NORMAL Explosive 11 [0 128] 1 156 [4 0] [0 0] Single [0, 0, 0] true;
    NEEDLE_SPINES_HUNTER_KILLER Explosive 11 [0 160] 1 156 [4 0] [0 0] Single [0, 0, 0] true;
    KAISER_BLADES_NORMAL Normal 10 [0 25] 1 175 [4 4] [0 0] Single [0, 0, 0] false;
    KAISER_BLADES_TORRASQUE Normal 10 [0 25] 1 175 [4 4] [0 0] Single [0, 0, 0] false;
    TOXIC_SPORES_BROODLING Normal 10 [0 2] 1 156 [1 1] [0 0] Single [0, 0, 0] false;
    SPINES Normal NONE [0 32] 1 226 [0 0] [0 0] Single [0, 0, 0] true;
    ACID_SPORE_NORMAL Normal 12 [0 256] 1 306 [0 0] [7 15] Single [0, 0, 0] true;
    ACID_SPORE_KUKULZA_GUARDIAN Normal 12 [0 256] 1 306 [0 0] [7 15] Single [0, 0, 0] true;
    GLAVE_WURM_NORMAL Normal 12 [0 96] 1 306 [0 0] [7 10] Bounce [0, 0, 0] true;
    GLAVE_WURM_KUKULZA_MUTALISK Normal 12 [0 96] 1 306 [0 0] [7 10] Bounce [0, 0, 0] true;
    SEEKER_SPORES Normal NONE [0 224] 1 155 [0 0] [5 13] Single [0, 0, 0] true;
    SUBTERRANEAN_TENTACLE Explosive NONE [0 224] 1 326 [10 10] [5 5] Single [0, 0, 0] true;
    SUICIDE_INFESTED_TERRAN Explosive NONE [0 3] 1 10 [0 0] [0 0] SplashAll [20, 40, 60] false;
    SUICIDE_SCOURGE Normal NONE [0 3] 1 10 [0 0] [0 0] Single [0, 0, 0] false;
    PARTICLE_BEAM Normal NONE [0 32] 1 226 [0 0] [0 0] Single [0, 0, 0] true;
    PSI_BLADES_NORMAL Normal 13 [0 15] 2 225 [3 2] [0 0] Single [0, 0, 0] false;
    PSI_BLADES_FENIX_ZEALOT Normal 13 [0 15] 2 225 [3 2] [0 0] Single [0, 0, 0] false;
    PHASE_DISRUPTOR_NORMAL Explosive 13 [0 128] 1 306 [7 1] [6 10] Single [0, 0, 0] true;
    PHASE_DISRUPTOR_FENIX_DRAGOON Explosive 13 [0 128] 1 226 [7 1] [6 10] Single [0, 0, 0] true;
    PSI_ASSAULT_TASSADAR_ALDARIS Normal 13 [0 96] 1 226 [3 3] [0 0] Single [0, 0, 0] true;
    PSIONIC_SHOCKWAVE_NORMAL Normal 13 [0 64] 1 206 [4 4] [3 3] SplashEnemy [3, 15, 30] true;
    PSIONIC_SHOCKWAVE_TASSADAR_ZERATUL_ARCHON Normal 13 [0 64] 1 206 [4 4] [3 3] SplashEnemy [3, 15, 30] true;
    DUAL_PHOTON_BLASTERS_NORMAL Normal 14 [0 128] 1 307 [0 0] [0 0] Single [0, 0, 0] true;
    ANTIMATTER_MISSILES_NORMAL Explosive 14 [0 128] 2 225 [0 0] [25 17] Single [0, 0, 0] true;
    DUAL_PHOTON_BLASTERS_MOJO Normal 14 [0 128] 1 307 [0 0] [0 0] Single [0, 0, 0] true;
    ANTIMATTER_MISSILES_MOJO Explosive 14 [0 128] 2 225 [0 0] [25 17] Single [0, 0, 0] true;
    PHASE_DISRUPTOR_CANNON_NORMAL Explosive 14 [0 160] 1 456 [0 0] [6 11] Single [0, 0, 0] true;
    PHASE_DISRUPTOR_CANNON_DANIMOTH Explosive 14 [0 160] 1 456 [0 0] [6 11] Single [0, 0, 0] true;
    PULSE_CANNON Normal 14 [0 128] 1 372 [0 0] [0 0] Single [0, 0, 0] true;
    STS_PHOTON_CANNON Normal NONE [0 224] 1 226 [6 0] [6 12] Single [0, 0, 0] true;
    STA_PHOTON_CANNON Normal NONE [0 224] 1 226 [6 0] [5 12] Single [0, 0, 0] true;
    SCARAB Normal 35 [0 128] 1 630 [0 0] [0 0] SplashEnemy [20, 40, 60] false;
    WARP_BLADES_ZERATUL Normal 13 [0 15] 1 225 [4 4] [5 5] Single [0, 0, 0] false;
    WARP_BLADES_DARK_TEMPLAR_HERO Normal 13 [0 15] 1 305 [4 4] [5 5] Single [0, 0, 0] false;
    TWIN_AUTOCANNONS_FLOOR_TRAP Normal 8 [0 160] 1 220 [0 0] [0 0] Single [0, 0, 0] true;
    HELLFIRE_MISSILE_PACK_WALL_TRAP Explosive 8 [0 160] 2 220 [0 0] [0 0] Single [0, 0, 0] true;
    FLAME_THROWER_WALL_TRAP Concussive 7 [0 64] 1 220 [0 0] [0 0] SplashEnemy [15, 20, 25] false;
    HELLFIRE_MISSILE_PACK_FLOOR_TRAP Explosive 8 [0 160] 2 220 [0 0] [0 0] Single [0, 0, 0] true;
    NEUTRON_FLARE Explosive 14 [0 160] 1 94 [0 0] [0 0] SplashAir [5, 50, 100] true;
    HALO_ROCKETS Explosive 9 [0 192] 8 645 [0 0] [15 18] SplashAir [5, 50, 100] false;
    CORROSIVE_ACID Explosive 12 [0 192] 1 1008 [9 9] [2 11] Acid [0, 0, 0] true;
    SUBTERRANEAN_SPINES Normal 11 [0 192] 1 375 [0 0] [1 11] Line [20, 20, 20] false;
    WARP_BLADES_NORMAL Normal 13 [0 15] 1 306 [4 4] [0 0] Single [0, 0, 0] false;
    C10_CONCUSSION_RIFLE_SAMIR_DURAN Concussive 7 [0 192] 1 226 [2 0] [0 0] Single [0, 0, 0] true;
    C10_CONCUSSION_RIFLE_INFESTED_DURAN Concussive 7 [0 192] 1 226 [2 0] [0 0] Single [0, 0, 0] true;
    DUAL_PHOTON_BLASTERS_ARTANIS Normal 14 [0 128] 1 307 [0 0] [0 0] Single [0, 0, 0] true;
    ANTIMATTER_MISSILES_ARTANIS Explosive 14 [0 128] 2 225 [0 0] [25 17] Single [0, 0, 0] true;
    C10_CONCUSSION_RIFLE_ALEXEI_STUKOV Concussive 7 [0 192] 1 226 [2 0] [0 0] Single [0, 0, 0] true;
}
