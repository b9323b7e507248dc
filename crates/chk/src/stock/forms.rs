//! The types that one unit passes through, its heroes, and what it brings forth.

use crate::{UnitType, UnitType as U};

/// The two stances of one vehicle.
const MODES: [[UnitType; 2]; 2] = [
    [U::TERRAN_SIEGE_TANK_TANK_MODE, U::TERRAN_SIEGE_TANK_SIEGE_MODE],
    [U::EDMUND_DUKE_SIEGE_TANK, U::EDMUND_DUKE_SIEGE_MODE],
];

/// The stages of one building. Each serves as all the stages before it.
const STAGES: [&[UnitType]; 2] =
    [&[U::ZERG_HATCHERY, U::ZERG_LAIR, U::ZERG_HIVE], &[U::ZERG_SPIRE, U::ZERG_GREATER_SPIRE]];

/// Each ordinary type with its heroes, the plainest first.
const HEROES: &[(UnitType, &[UnitType])] = &[
    (U::TERRAN_MARINE, &[U::JIM_RAYNOR_MARINE]),
    (U::TERRAN_GHOST, &[U::SAMIR_DURAN_GHOST, U::ALEXEI_STUKOV_GHOST, U::SARAH_KERRIGAN_GHOST]),
    (U::TERRAN_VULTURE, &[U::JIM_RAYNOR_VULTURE]),
    (U::TERRAN_GOLIATH, &[U::ALAN_SCHEZAR_GOLIATH]),
    (U::TERRAN_SIEGE_TANK_TANK_MODE, &[U::EDMUND_DUKE_SIEGE_TANK]),
    (U::TERRAN_SIEGE_TANK_SIEGE_MODE, &[U::EDMUND_DUKE_SIEGE_MODE]),
    (U::TERRAN_WRAITH, &[U::TOM_KAZANSKY_WRAITH]),
    (U::TERRAN_SCIENCE_VESSEL, &[U::MAGELLAN_SCIENCE_VESSEL]),
    (
        U::TERRAN_BATTLECRUISER,
        &[U::NORAD_II_BATTLECRUISER, U::HYPERION_BATTLECRUISER, U::ARCTURUS_MENGSK_BATTLECRUISER, U::GERARD_DUGALLE],
    ),
    (U::TERRAN_FIREBAT, &[U::GUI_MONTAG_FIREBAT]),
    (U::ZERG_ZERGLING, &[U::DEVOURING_ONE_ZERGLING]),
    (U::ZERG_HYDRALISK, &[U::HUNTER_KILLER_HYDRALISK]),
    (U::ZERG_ULTRALISK, &[U::TORRASQUE_ULTRALISK]),
    (U::ZERG_OVERLORD, &[U::YGGDRASILL_OVERLORD]),
    (U::ZERG_MUTALISK, &[U::KUKULZA_MUTALISK]),
    (U::ZERG_GUARDIAN, &[U::KUKULZA_GUARDIAN]),
    (U::ZERG_QUEEN, &[U::MATRIARCH_QUEEN]),
    (U::ZERG_DEFILER, &[U::UNCLEAN_ONE_DEFILER]),
    (U::INFESTED_TERRAN, &[U::INFESTED_DURAN, U::INFESTED_KERRIGAN]),
    (U::PROTOSS_CORSAIR, &[U::RASZAGAL]),
    (U::PROTOSS_DARK_TEMPLAR_UNIT, &[U::DARK_TEMPLAR_HERO, U::ZERATUL_DARK_TEMPLAR]),
    (U::PROTOSS_ZEALOT, &[U::FENIX_ZEALOT]),
    (U::PROTOSS_DRAGOON, &[U::FENIX_DRAGOON]),
    (U::PROTOSS_HIGH_TEMPLAR, &[U::TASSADAR_TEMPLAR, U::ALDARIS_TEMPLAR]),
    (U::PROTOSS_ARCHON, &[U::TASSADAR_ZERATUL_ARCHON]),
    (U::PROTOSS_SCOUT, &[U::MOJO_SCOUT, U::ARTANIS_SCOUT]),
    (U::PROTOSS_ARBITER, &[U::DANIMOTH_ARBITER]),
    (U::PROTOSS_CARRIER, &[U::GANTRITHOR_CARRIER]),
    (U::PROTOSS_REAVER, &[U::WARBRINGER_REAVER]),
];

impl UnitType {
    /// The types that a player takes for one and the same unit, this one included: a tank in either mode, a Hatchery,
    /// Lair and Hive, or a Spire and Greater Spire. Triggers count each by itself.
    pub fn forms(self) -> Vec<UnitType> {
        let mut families = MODES.iter().map(|modes| modes.as_slice()).chain(STAGES);
        match families.find(|family| family.contains(&self)) {
            Some(family) => family.to_vec(),
            None => vec![self],
        }
    }

    /// Its [forms](Self::forms), and what one unit of it can morph into and still be there: a Sunken Colony for a Creep
    /// Colony, or a Lurker for a Hydralisk. A Drone that builds and two Templar that merge are used up instead.
    pub fn forms_and_morphs(self) -> Vec<UnitType> {
        let mut forms = self.forms();
        for product in self.morphs_into() {
            let is_one_for_one = product.recipe().is_some_and(|recipe| recipe.consumes == 1);
            if is_one_for_one && !self.is_worker() && !forms.contains(&product) {
                forms.push(product);
            }
        }
        forms
    }

    /// Those of its other [forms](Self::forms) that a unit of this type can still take.
    pub fn later_forms(self) -> &'static [UnitType] {
        for [mobile, sieged] in &MODES {
            if self == *mobile {
                return std::slice::from_ref(sieged);
            }
            if self == *sieged {
                return std::slice::from_ref(mobile);
            }
        }
        match self.stage() {
            Some((stages, index)) => &stages[index + 1..],
            None => &[],
        }
    }

    /// The stages that this building has passed through, and still serves as.
    pub fn earlier_forms(self) -> &'static [UnitType] {
        match self.stage() {
            Some((stages, index)) => &stages[..index],
            None => &[],
        }
    }

    fn stage(self) -> Option<(&'static [UnitType], usize)> {
        STAGES.into_iter().find_map(|stages| Some((stages, stages.iter().position(|&stage| stage == self)?)))
    }

    /// The type that a tank has after it has sieged, or packed up.
    pub fn other_mode(self) -> Option<UnitType> {
        let modes = MODES.into_iter().find(|modes| modes.contains(&self))?;
        modes.into_iter().find(|&mode| mode != self)
    }

    /// The heroes that are made after this ordinary type, the plainest first. Create Unit cannot make all of them: see
    /// [`UnitTraits::CREATABLE`](crate::UnitTraits::CREATABLE).
    pub fn hero_forms(self) -> &'static [UnitType] {
        HEROES.iter().find(|(ordinary, _)| *ordinary == self).map_or(&[], |(_, heroes)| heroes)
    }

    /// The ordinary type that a hero is made after. Any other type is its own ordinary form.
    #[must_use]
    pub fn ordinary_form(self) -> UnitType {
        HEROES.iter().find(|(_, heroes)| heroes.contains(&self)).map_or(self, |(ordinary, _)| *ordinary)
    }

    /// What a unit of this type brings forth for its owner outside the [tech tree](crate::Recipe): ammunition, spells
    /// that are units, larvae, and the eggs that it passes through.
    pub fn by_products(self) -> &'static [UnitType] {
        match self {
            U::TERRAN_VULTURE | U::JIM_RAYNOR_VULTURE => &[U::VULTURE_SPIDER_MINE],
            U::TERRAN_NUCLEAR_SILO => &[U::NUCLEAR_MISSILE],
            U::TERRAN_COMSAT_STATION => &[U::SCANNER_SWEEP],
            U::PROTOSS_CARRIER | U::GANTRITHOR_CARRIER => &[U::PROTOSS_INTERCEPTOR],
            U::PROTOSS_REAVER | U::WARBRINGER_REAVER => &[U::PROTOSS_SCARAB],
            U::PROTOSS_CORSAIR | U::RASZAGAL => &[U::DISRUPTION_WEB],
            U::ZERG_DEFILER | U::UNCLEAN_ONE_DEFILER => &[U::DARK_SWARM],
            U::ZERG_QUEEN | U::MATRIARCH_QUEEN => &[U::ZERG_BROODLING, U::INFESTED_COMMAND_CENTER],
            U::ZERG_HATCHERY | U::ZERG_LAIR | U::ZERG_HIVE => &[U::ZERG_LARVA],
            U::ZERG_LARVA => &[U::ZERG_EGG],
            U::ZERG_HYDRALISK => &[U::LURKER_EGG],
            U::ZERG_MUTALISK => &[U::MUTALISK_GUARDIAN_COCOON],
            _ => &[],
        }
    }
}
