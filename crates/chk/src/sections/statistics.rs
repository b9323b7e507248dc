//! A map's own unit statistics and research costs.

use std::borrow::Cow;

use super::{Entries, Which};
use crate::{Named, Scenario, Section, StringId, Tag, Tech, U16, U32, UnitType, Upgrade, Weapon};

layout! {
    /// Unit statistics and names, as parallel arrays.
    UnitSettings[4168] in UNIX {
        /// Non-zero where the game ignores the type's entries, its name included.
        use_default: [u8; 228],
        /// Hit points times 256.
        hit_points: [U32; 228],
        /// Shields.
        shields: [U16; 228],
        /// Armour.
        armor: [u8; 228],
        /// Build time in frames.
        build_frames: [U16; 228],
        /// Mineral cost.
        minerals: [U16; 228],
        /// Gas cost.
        gas: [U16; 228],
        /// String id of the name; 0 for the stock name.
        names: [U16; 228],
        /// Base damage, by weapon.
        damage: [U16; 130],
        /// Damage per upgrade level, by weapon.
        damage_bonus: [U16; 130],
    }

    /// Upgrade costs, as parallel arrays.
    UpgradeCosts[794] in UPGX {
        /// Non-zero where the game ignores the upgrade's entries.
        use_default: [u8; 61],
        /// Not read.
        padding: u8,
        /// Minerals for the first level.
        minerals: [U16; 61],
        /// Further minerals per level.
        minerals_step: [U16; 61],
        /// Gas for the first level.
        gas: [U16; 61],
        /// Further gas per level.
        gas_step: [U16; 61],
        /// Frames for the first level.
        frames: [U16; 61],
        /// Further frames per level.
        frames_step: [U16; 61],
    }

    /// Technology costs, as parallel arrays.
    TechCosts[396] in TECX {
        /// Non-zero where the game ignores the technology's entries.
        use_default: [u8; 44],
        /// Mineral cost.
        minerals: [U16; 44],
        /// Gas cost.
        gas: [U16; 44],
        /// Research time in frames.
        frames: [U16; 44],
        /// Energy for each use.
        energy: [U16; 44],
    }
}

/// One unit type's entries in [`UnitSettings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnitStats {
    /// Hit points times 256.
    pub hit_points_x256: u32,
    /// Shields.
    pub shields: u16,
    /// Armour.
    pub armor: u8,
    /// Build time in frames.
    pub build_frames: u16,
    /// Mineral cost.
    pub minerals: u16,
    /// Gas cost.
    pub gas: u16,
    /// String id of the name; 0 for the stock name.
    pub name: u16,
}

/// One weapon's entries in [`UnitSettings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WeaponDamage {
    /// Base damage.
    pub damage: u16,
    /// Further damage per upgrade level.
    pub bonus: u16,
}

/// One upgrade's entries in [`UpgradeCosts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UpgradeCost {
    /// Minerals for the first level.
    pub minerals: u16,
    /// Further minerals per level.
    pub minerals_step: u16,
    /// Gas for the first level.
    pub gas: u16,
    /// Further gas per level.
    pub gas_step: u16,
    /// Frames for the first level.
    pub frames: u16,
    /// Further frames per level.
    pub frames_step: u16,
}

/// One technology's entries in [`TechCosts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TechCost {
    /// Mineral cost.
    pub minerals: u16,
    /// Gas cost.
    pub gas: u16,
    /// Research time in frames.
    pub frames: u16,
    /// Energy for each use.
    pub energy: u16,
}

/// What the three tables share: a stock state, "use default", and a narrower form from before Brood War.
macro_rules! statistics {
    ($table:ident, $id:ident, $original:ident) => {
        impl $table {
            /// The table of a new map, in which nothing is customised.
            pub fn stock() -> Self {
                let mut table = Self::default();
                table.use_default.fill(1);
                table
            }

            /// Whether the map overrides the stock values.
            pub fn is_customised(&self, id: $id) -> bool {
                self.use_default.get(usize::from(id.0)) == Some(&0)
            }

            /// Goes back to the stock values.
            pub fn reset(&mut self, id: $id) {
                if let Some(use_default) = self.use_default.get_mut(usize::from(id.0)) {
                    *use_default = 1;
                }
            }

            /// The payload of the narrower section from before Brood War.
            pub fn to_original(&self) -> Vec<u8> {
                narrow(self, Tag::$original)
            }
        }
    };
}

/// Reading and writing a row of a cost table, whose fields are named alike in the table, the row and the facts.
macro_rules! costs {
    ($table:ident, $id:ident, $row:ident { $($field:ident),* }) => {
        impl $table {
            /// The costs in effect: the map's own, or else the stock ones.
            pub fn cost(&self, id: $id) -> $row {
                if self.is_customised(id) {
                    return $row { $($field: self.$field[usize::from(id.0)].get()),* };
                }
                id.facts().map(|facts| $row { $($field: facts.$field),* }).unwrap_or_default()
            }

            /// Overrides the stock costs. An id that the game lacks is ignored.
            pub fn set_cost(&mut self, id: $id, cost: $row) {
                let index = usize::from(id.0);
                if index < self.use_default.len() {
                    self.use_default[index] = 0;
                    $(self.$field[index].set(cost.$field);)*
                }
            }
        }
    };
}

statistics!(UnitSettings, UnitType, UNIS);
statistics!(UpgradeCosts, Upgrade, UPGS);
statistics!(TechCosts, Tech, TECS);
costs!(UpgradeCosts, Upgrade, UpgradeCost { minerals, minerals_step, gas, gas_step, frames, frames_step });
costs!(TechCosts, Tech, TechCost { minerals, gas, frames, energy });

fn narrow<S: Section>(table: &S, original: Tag) -> Vec<u8> {
    let (Some(wide), Some(narrow)) = (Entries::of(S::TAG), Entries::of(original)) else { return Vec::new() };
    let mut payload = vec![0; narrow.size()];
    wide.copy(Which::All, table.as_bytes(), narrow, &mut payload);
    payload
}

impl UnitSettings {
    /// The statistics in effect: the map's own, or else the stock ones.
    pub fn stats(&self, unit: UnitType) -> UnitStats {
        let index = usize::from(unit.0);
        if self.is_customised(unit) {
            return UnitStats {
                hit_points_x256: self.hit_points[index].get(),
                shields: self.shields[index].get(),
                armor: self.armor[index],
                build_frames: self.build_frames[index].get(),
                minerals: self.minerals[index].get(),
                gas: self.gas[index].get(),
                name: self.names[index].get(),
            };
        }
        let Some(facts) = unit.facts() else { return UnitStats::default() };
        let (shields, armor, build_frames) = (facts.shields, facts.armor, facts.build_frames);
        let (hit_points_x256, minerals, gas) = (facts.hit_points * 256, facts.minerals, facts.gas);
        UnitStats { hit_points_x256, shields, armor, build_frames, minerals, gas, name: 0 }
    }

    /// Overrides a type's statistics. That activates its weapons' entries too, so they are first filled with the
    /// damage in effect. A class or unknown type is ignored.
    pub fn set_stats(&mut self, unit: UnitType, stats: UnitStats) {
        if !unit.is_type() {
            return;
        }
        for weapon in unit.weapons() {
            self.set_weapon(weapon, self.weapon(weapon));
        }
        let index = usize::from(unit.0);
        self.use_default[index] = 0;
        self.hit_points[index].set(stats.hit_points_x256);
        self.shields[index].set(stats.shields);
        self.armor[index] = stats.armor;
        self.build_frames[index].set(stats.build_frames);
        self.minerals[index].set(stats.minerals);
        self.gas[index].set(stats.gas);
        self.names[index].set(stats.name);
    }

    /// The damage in effect: the map's own if a customised type carries the weapon, or else the stock one.
    pub fn weapon(&self, weapon: Weapon) -> WeaponDamage {
        let mut customised = UnitType::types().filter(|&unit| self.is_customised(unit));
        if customised.any(|unit| unit.weapons().any(|carried| carried == weapon)) {
            let index = usize::from(weapon.0);
            return WeaponDamage { damage: self.damage[index].get(), bonus: self.damage_bonus[index].get() };
        }
        weapon.facts().map(|facts| WeaponDamage { damage: facts.damage, bonus: facts.bonus }).unwrap_or_default()
    }

    /// Stores a weapon's damage, which takes effect while a type that carries it is customised.
    pub fn set_weapon(&mut self, weapon: Weapon, damage: WeaponDamage) {
        let index = usize::from(weapon.0);
        if index < Weapon::COUNT {
            self.damage[index].set(damage.damage);
            self.damage_bonus[index].set(damage.bonus);
        }
    }
}

impl Scenario<'_> {
    /// Before Brood War's versions the game applies the original section and then the wider one, entry by entry.
    fn statistics<S: Section + Copy>(&self, original: Tag, stock: impl FnOnce() -> S) -> S {
        let original = Entries::of(original).zip(self.section(original)).filter(|_| !self.version().is_expansion());
        let (Some((narrow, original)), Some(wide)) = (original, Entries::of(S::TAG)) else {
            return self.get().copied().unwrap_or_else(stock);
        };
        let mut table = stock();
        narrow.copy(Which::All, original, wide, table.as_mut_bytes());
        wide.copy(Which::Customised, self.section(S::TAG).unwrap_or_default(), wide, table.as_mut_bytes());
        table
    }

    /// The unit statistics in effect, from `UNIx` and `UNIS`.
    pub fn unit_settings(&self) -> UnitSettings {
        self.statistics(Tag::UNIS, || {
            // `UNIS` lacks Brood War's weapons, which a customised type would otherwise find at 0.
            let mut table = UnitSettings::stock();
            Weapon::all().iter().for_each(|&weapon| table.set_weapon(weapon, table.weapon(weapon)));
            table
        })
    }

    /// The upgrade costs in effect, from `UPGx` and `UPGS`.
    pub fn upgrade_costs(&self) -> UpgradeCosts {
        self.statistics(Tag::UPGS, UpgradeCosts::stock)
    }

    /// The technology costs in effect, from `TECx` and `TECS`.
    pub fn tech_costs(&self) -> TechCosts {
        self.statistics(Tag::TECS, TechCosts::stock)
    }

    /// The name that the map gives a unit type in the game.
    pub fn unit_name(&self, unit: UnitType) -> Option<Cow<'_, str>> {
        let index = unit.is_type().then_some(usize::from(unit.0))?;
        let name_in = |tag| {
            let section = self.section(tag).filter(|section| section.get(index) == Some(&0))?;
            let offset = std::mem::offset_of!(UnitSettings, names) + index * 2;
            Some(StringId(u16::from_le_bytes(*section.get(offset..)?.first_chunk()?).into()))
        };
        self.name(name_in(Tag::UNIX).or_else(|| name_in(Tag::UNIS).filter(|_| !self.version().is_expansion()))?)
    }
}
