#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod blank;
pub mod dialect;
mod geometry;
mod ids;
mod merge;
mod oddities;
mod scenario;
mod sections;
mod setters;
mod stock;
mod string_uses;
mod strings;
mod tag;
pub mod text;
mod walk;
mod write;

pub use blank::{BLANK_SIZES, BlankError};
pub use geometry::{Point, Rect, TILE};
pub use ids::{Color, Force, LocationId, Named, Player, Race, SlotType, StringId, SwitchId, Tileset, Version};
pub use oddities::Oddity;
pub use scenario::Scenario;
pub use sections::{
    ActionRecord, CodePageRecord, ConditionRecord, CustomColors, Dimensions, Doodad, EditorOverrides, Elevations,
    ForceFlags, Forces, IsomCell, Location, PlacedUnit, Section, SoundList, Sprite, SwitchNames, TechAvailability,
    TechCost, TechCosts, TitleAndDescription, TriggerList, TriggerNote, TriggerRecord, UnitAvailability, UnitFields,
    UnitProperties, UnitSettings, UnitStates, UnitStats, UpgradeCost, UpgradeCosts, UpgradeLevels, WeaponDamage,
};
pub use setters::OutOfRange;
pub use stock::{
    Attack, BUNKER_CAPACITY, BURN_RATE, BURNING_PERCENT, Body, CombatFacts, DamageType, Effect, Extents, Hangar,
    MAX_UNITS, Recipe, STANDARD_VCOD, Size, Tech, TechFacts, UnitFacts, UnitSet, UnitTraits, UnitType, Upgrade,
    UpgradeFacts, Weapon, WeaponFacts, creep_reaches, pylon_reaches,
};
pub use string_uses::{StringHolder, StringUse};
pub use strings::{StringFormat, StringTable, StringTableError};
pub use tag::Tag;
pub use walk::{Chunk, Chunks, MAX_REVISITED_BYTES, WalkEnd};
/// Gives records `as_bytes`.
pub use zerocopy::IntoBytes;
/// The little-endian integers of the record structs.
pub use zerocopy::little_endian::{I32, U16, U32};
