//! What the unmodified game knows about its units, upgrades, technologies and weapons.

/// Declares the constant of each row, and how the id finds its names in the table.
macro_rules! table_ids {
    ($id:ident, $table:ident: $facts:ident, $($number:literal $constant:ident $name:literal)*) => {
        impl $id {
            $(#[doc = $name] pub const $constant: Self = Self($number);)*

            /// The stock facts, or `None` for a number that the game does not define.
            #[inline]
            pub fn facts(self) -> Option<&'static $facts> {
                $table.get(usize::from(self.0))
            }
        }

        impl crate::Named for $id {
            fn all() -> &'static [Self] {
                &[$(Self($number)),*]
            }
            fn number(self) -> u32 {
                self.0.into()
            }
            fn identifier(self) -> Option<&'static str> {
                self.facts().map(|facts| facts.identifier)
            }
            fn name(self) -> Option<&'static str> {
                self.facts().map(|facts| facts.name)
            }
            fn aliases(self) -> &'static [&'static str] {
                self.facts().map_or(&[], |facts| facts.aliases)
            }
        }

        crate::ids::display_by_name!($id);
    };
}

macro_rules! fact_rows {
    ($id:ident, $table:ident: $facts:ident $fields:tt $($number:literal $constant:ident $name:literal $aliases:tt $values:tt;)*) => {
        static $table: &[$facts] = &[$(fact_rows!(@row $facts $constant $name $aliases $fields $values)),*];
        table_ids!($id, $table: $facts, $($number $constant $name)*);
    };
    (@row $facts:ident $constant:ident $name:literal [$($alias:literal)*] [$($field:ident)*] [$($value:literal)*]) => {
        $facts { identifier: stringify!($constant), name: $name, aliases: &[$($alias),*], $($field: $value),* }
    };
}

macro_rules! unit_rows {
    ($($number:literal $constant:ident $name:literal $editor_name:literal [$($alias:literal)*] $race:ident
        [$($flag:ident)*] [$left:literal $up:literal $right:literal $down:literal] [$width:literal $height:literal]
        [$hit_points:literal $shields:literal $armor:literal] [$frames:literal $minerals:literal $gas:literal]
        [$used:literal $given:literal] [$build:literal $destroy:literal] [$ground:literal $air:literal] $turret:literal;
    )*) => {
        static UNITS: &[UnitFacts] = &[$(UnitFacts {
            identifier: stringify!($constant),
            name: $name,
            editor_name: $editor_name,
            aliases: &[$editor_name, $($alias),*],
            race: Race::$race,
            traits: UnitTraits::empty()$(.union(UnitTraits::$flag))*,
            extents: Extents { left: $left, up: $up, right: $right, down: $down },
            placement_width: $width,
            placement_height: $height,
            hit_points: $hit_points,
            shields: $shields,
            armor: $armor,
            build_frames: $frames,
            minerals: $minerals,
            gas: $gas,
            half_supply_used: $used,
            half_supply_given: $given,
            build_score: $build,
            destroy_score: $destroy,
            ground_weapon: if $ground < Weapon::COUNT { Some(Weapon($ground)) } else { None },
            air_weapon: if $air < Weapon::COUNT { Some(Weapon($air)) } else { None },
            turret: if $turret < UnitType::COUNT { Some(UnitType($turret)) } else { None },
        }),*];
        table_ids!(UnitType, UNITS: UnitFacts, $($number $constant $name)*);
    };
}

mod abilities;
mod buildings;
mod classes;
mod combat;
mod combat_table;
mod forms;
mod placement;
mod research;
mod research_table;
mod research_tree;
mod set;
mod tech_tree;
mod unit;
mod unit_table;
mod vcod;

pub use abilities::Hangar;
pub use buildings::{BUNKER_CAPACITY, BURN_RATE, BURNING_PERCENT, creep_reaches, pylon_reaches};
pub use classes::MAX_UNITS;
pub use combat::{Attack, Body, CombatFacts, DamageType, Effect, Size};
pub use research::{Tech, TechFacts, Upgrade, UpgradeFacts, Weapon, WeaponFacts};
pub use set::UnitSet;
pub use tech_tree::Recipe;
pub use unit::{Extents, UnitFacts, UnitTraits, UnitType};
pub use vcod::STANDARD_VCOD;
