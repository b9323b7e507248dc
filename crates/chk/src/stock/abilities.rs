//! What a unit of each type can do: move, carry, fight, hide and detect. The facts are those of Brood War's `units.dat`.

use crate::{Tech, UnitTraits, UnitType, UnitType as U, Upgrade};

/// What a Carrier or a Reaver keeps inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hangar {
    /// Interceptors or Scarabs.
    pub cargo: UnitType,
    /// How many it holds without the upgrade. A hero's is always full size.
    pub capacity: u8,
    /// The upgrade that enlarges it.
    pub upgrade: Upgrade,
    /// How many it holds with the upgrade.
    pub upgraded_capacity: u8,
}

impl UnitType {
    /// Whether a unit of the type goes where it is told. A sieged tank does, once it has packed up.
    #[inline]
    pub fn is_mobile(self) -> bool {
        self.is_type() && self.counts_as(U::MEN) && !self.is_ammunition()
    }

    /// Whether the type moves over the ground when told to.
    #[inline]
    pub fn walks(self) -> bool {
        self.is_mobile() && !self.is(UnitTraits::FLYER)
    }

    /// Whether the type is a building that can fly.
    pub fn can_lift_off(self) -> bool {
        matches!(
            self,
            U::TERRAN_COMMAND_CENTER
                | U::TERRAN_BARRACKS
                | U::TERRAN_FACTORY
                | U::TERRAN_STARPORT
                | U::TERRAN_SCIENCE_FACILITY
                | U::TERRAN_ENGINEERING_BAY
                | U::INFESTED_COMMAND_CENTER
        )
    }

    /// Whether the type carries other units through the air. An Overlord does so only with Ventral Sacs.
    #[inline]
    pub fn is_transport(self) -> bool {
        matches!(self, U::TERRAN_DROPSHIP | U::PROTOSS_SHUTTLE | U::ZERG_OVERLORD | U::YGGDRASILL_OVERLORD)
    }

    /// Whether the type takes ground units over a gap without carrying them.
    pub fn is_teleporter(self) -> bool {
        matches!(self, U::PROTOSS_ARBITER | U::DANIMOTH_ARBITER | U::ZERG_NYDUS_CANAL)
    }

    /// Whether the type fires from inside a Bunker.
    pub fn fires_from_bunker(self) -> bool {
        matches!(self.ordinary_form(), U::TERRAN_MARINE | U::TERRAN_FIREBAT | U::TERRAN_GHOST)
    }

    /// The type's hangar, if it has one.
    pub fn hangar(self) -> Option<Hangar> {
        let (cargo, upgrade, basic) = match self {
            U::PROTOSS_CARRIER | U::GANTRITHOR_CARRIER => (U::PROTOSS_INTERCEPTOR, Upgrade::CARRIER_CAPACITY, 4),
            U::PROTOSS_REAVER | U::WARBRINGER_REAVER => (U::PROTOSS_SCARAB, Upgrade::REAVER_CAPACITY, 5),
            _ => return None,
        };
        let upgraded_capacity = 2 * basic;
        let capacity = if self.is(UnitTraits::HERO) { upgraded_capacity } else { basic };
        Some(Hangar { cargo, capacity, upgrade, upgraded_capacity })
    }

    /// Whether the type has a weapon against a unit in the air, or on the ground: its own, its turret's, or that of
    /// what its hangar holds.
    #[inline]
    pub fn has_weapon_against(self, flying: bool) -> bool {
        let shooter = self.hangar().map_or(self, |hangar| hangar.cargo);
        let Some(facts) = shooter.facts() else { return false };
        if flying { facts.air_weapon.is_some() } else { facts.ground_weapon.is_some() }
    }

    /// Whether the type has any weapon. Carriers, Reavers and workers have; a Bunker and a pure spellcaster have not.
    #[inline]
    pub fn is_armed(self) -> bool {
        self.has_weapon_against(false) || self.has_weapon_against(true)
    }

    /// The spell with which the type can kill a unit in the air, or on the ground, where it has no weapon for that.
    #[inline]
    pub fn killing_spell(self, flying: bool) -> Option<Tech> {
        match self {
            U::PROTOSS_HIGH_TEMPLAR => Some(Tech::PSIONIC_STORM),
            U::TASSADAR_TEMPLAR | U::ALDARIS_TEMPLAR if flying => Some(Tech::PSIONIC_STORM),
            U::TERRAN_SCIENCE_VESSEL | U::MAGELLAN_SCIENCE_VESSEL => Some(Tech::IRRADIATE),
            U::ZERG_QUEEN | U::MATRIARCH_QUEEN if !flying => Some(Tech::SPAWN_BROODLING),
            _ => None,
        }
    }

    /// Whether the type can kill a unit in the air, or on the ground, by weapon or by spell.
    #[inline]
    pub fn can_hit(self, flying: bool) -> bool {
        self.has_weapon_against(flying) || self.killing_spell(flying).is_some()
    }

    /// Whether the type dies in its own attack.
    pub fn is_suicidal(self) -> bool {
        matches!(self, U::VULTURE_SPIDER_MINE | U::ZERG_SCOURGE | U::INFESTED_TERRAN | U::PROTOSS_SCARAB)
    }

    /// Whether the type is a Protoss robot, on which Spawn Broodling does not work.
    pub fn is_robotic(self) -> bool {
        matches!(self.ordinary_form(), U::PROTOSS_PROBE | U::PROTOSS_SHUTTLE | U::PROTOSS_REAVER | U::PROTOSS_OBSERVER)
    }

    /// Whether a unit of the type can be gone without anybody killing it: it is used up, runs out, or is left behind.
    pub fn can_vanish(self) -> bool {
        let is_used_up = self.is_suicidal() || matches!(self, U::NUCLEAR_MISSILE | U::ZERG_LARVA);
        let runs_out = matches!(self, U::ZERG_BROODLING | U::DARK_SWARM | U::DISRUPTION_WEB | U::SCANNER_SWEEP);
        is_used_up || runs_out || self.is(UnitTraits::ADDON)
    }

    /// Whether the type has energy for spells.
    pub fn has_energy(self) -> bool {
        matches!(
            self.ordinary_form(),
            U::TERRAN_GHOST
                | U::TERRAN_WRAITH
                | U::TERRAN_SCIENCE_VESSEL
                | U::TERRAN_BATTLECRUISER
                | U::TERRAN_MEDIC
                | U::TERRAN_COMSAT_STATION
                | U::ZERG_QUEEN
                | U::ZERG_DEFILER
                | U::PROTOSS_CORSAIR
                | U::PROTOSS_DARK_ARCHON
                | U::PROTOSS_HIGH_TEMPLAR
                | U::PROTOSS_ARBITER
                | U::PROTOSS_SHIELD_BATTERY
        ) || matches!(self, U::INFESTED_KERRIGAN | U::INFESTED_DURAN)
    }

    /// The technology with which the type cloaks itself for energy.
    pub fn cloak_tech(self) -> Option<Tech> {
        if matches!(self, U::INFESTED_KERRIGAN | U::INFESTED_DURAN) {
            return Some(Tech::PERSONNEL_CLOAKING);
        }
        match self.ordinary_form() {
            U::TERRAN_WRAITH => Some(Tech::CLOAKING_FIELD),
            U::TERRAN_GHOST => Some(Tech::PERSONNEL_CLOAKING),
            _ => None,
        }
    }

    /// Whether the type is always cloaked: a Dark Templar or an Observer.
    #[inline]
    pub fn is_always_cloaked(self) -> bool {
        matches!(
            self,
            U::PROTOSS_DARK_TEMPLAR_UNIT | U::DARK_TEMPLAR_HERO | U::ZERATUL_DARK_TEMPLAR | U::PROTOSS_OBSERVER
        )
    }

    /// Whether the type can burrow. All but the Lurker and the heroes need the Burrowing technology.
    pub fn can_burrow(self) -> bool {
        matches!(
            self,
            U::ZERG_ZERGLING
                | U::ZERG_HYDRALISK
                | U::ZERG_DRONE
                | U::ZERG_DEFILER
                | U::ZERG_LURKER
                | U::INFESTED_TERRAN
                | U::UNCLEAN_ONE_DEFILER
                | U::HUNTER_KILLER_HYDRALISK
                | U::DEVOURING_ONE_ZERGLING
        )
    }

    /// Whether the type reveals cloaked and burrowed units around it. A Comsat Station does so only through its
    /// Scanner Sweep.
    #[inline]
    pub fn is_detector(self) -> bool {
        let is_flying_detector = matches!(
            self,
            U::TERRAN_SCIENCE_VESSEL
                | U::MAGELLAN_SCIENCE_VESSEL
                | U::ZERG_OVERLORD
                | U::YGGDRASILL_OVERLORD
                | U::PROTOSS_OBSERVER
                | U::SCANNER_SWEEP
        );
        let is_tower = matches!(self, U::TERRAN_MISSILE_TURRET | U::ZERG_SPORE_COLONY | U::PROTOSS_PHOTON_CANNON);
        let is_zerg_mind = matches!(
            self,
            U::ZERG_OVERMIND | U::ZERG_OVERMIND_WITH_SHELL | U::ZERG_CEREBRATE | U::ZERG_CEREBRATE_DAGGOTH
        );
        is_flying_detector || is_tower || is_zerg_mind || self.is_trap()
    }
}
