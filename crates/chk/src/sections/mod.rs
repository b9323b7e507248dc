//! The layout of each section, and the getters on [`Scenario`](crate::Scenario) that read it.

// zerocopy derives hidden marker types, without `Debug`, for each public field.
#![allow(missing_debug_implementations)]

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::Tag;

/// Declares a struct that is exactly its bytes in the file.
macro_rules! layout {
    ($($(#[$doc:meta])* $name:ident[$size:literal] $(in $tag:ident)? { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(zerocopy::FromBytes, zerocopy::IntoBytes, zerocopy::KnownLayout, zerocopy::Immutable, zerocopy::Unaligned)]
        #[repr(C)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        const _: () = assert!(size_of::<$name>() == $size);

        impl Default for $name {
            /// All bytes zero.
            fn default() -> Self {
                zerocopy::FromZeros::new_zeroed()
            }
        }

        $(impl crate::Section for $name {
            const TAG: crate::Tag = crate::Tag::$tag;
        })?
    )*};
}

mod availability;
mod chkdraft;
mod entries;
mod header;
mod locations;
mod names;
mod objects;
mod players;
mod statistics;
mod terrain;
mod triggers;

pub use availability::{TechAvailability, UnitAvailability, UpgradeLevels};
pub use chkdraft::{EditorOverrides, TriggerNote};
pub(crate) use entries::{Entries, Which};
pub use header::{CodePageRecord, Dimensions, TitleAndDescription};
pub use locations::{Elevations, Location};
pub use names::{SoundList, SwitchNames};
pub use objects::{Doodad, PlacedUnit, Sprite, UnitFields, UnitProperties, UnitStates};
pub use players::{CustomColors, ForceFlags, Forces};
pub use statistics::{TechCost, TechCosts, UnitSettings, UnitStats, UpgradeCost, UpgradeCosts, WeaponDamage};
pub use terrain::IsomCell;
pub use triggers::{ActionRecord, ConditionRecord, TriggerList, TriggerRecord};

/// A section of fixed size, for [`Scenario::get`](crate::Scenario::get) and [`Scenario::set`](crate::Scenario::set).
pub trait Section: FromBytes + IntoBytes + Immutable + KnownLayout + Sized {
    /// The section's name in the file.
    const TAG: Tag;
}
