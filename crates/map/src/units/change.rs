//! What a placed unit can be given. The game reads a value only if the record marks it as applying, and those marks are
//! kept here.

use star_edit_chk::{PlacedUnit, Player, Point, UnitFields, UnitStates, UnitTraits, UnitType};

use super::{existing, placeable};
use crate::Error;

const FIELD_MINERALS: u32 = 1500;
const GEYSER_GAS: u32 = 5000;

/// Changes to a placed unit. Start from `UnitChange::default()`, which changes nothing, and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitChange {
    /// Another type. What the new type cannot have is dropped.
    pub unit: Option<UnitType>,
    /// Another owner.
    pub owner: Option<Player>,
    /// Another position.
    pub position: Option<Point>,
    /// Leaves a building exactly where it is put, and not on the nearest whole tiles.
    pub off_grid: bool,
    /// Hit points, from 1 to 100 percent.
    pub hit_points: Option<u8>,
    /// Shields in percent.
    pub shields: Option<u8>,
    /// Energy in percent.
    pub energy: Option<u8>,
    /// The minerals or gas in a resource.
    pub resources: Option<u16>,
    /// Interceptors or scarabs, up to 10.
    pub hangar: Option<u16>,
    /// States to turn on.
    pub set: UnitStates,
    /// States to turn off.
    pub clear: UnitStates,
}

fn possible_states(unit: UnitType) -> UnitStates {
    let mut states = UnitStates::empty();
    states.set(UnitStates::INVINCIBLE, unit != UnitType::START_LOCATION);
    states.set(UnitStates::HALLUCINATED, !unit.is_on_grid() || unit.can_lift_off());
    states.set(UnitStates::CLOAKED, unit.cloak_tech().is_some());
    states.set(UnitStates::BURROWED, unit.can_burrow());
    states.set(UnitStates::LIFTED, unit.can_lift_off());
    states
}

fn possible_fields(unit: UnitType) -> UnitFields {
    let mut fields = UnitFields::HIT_POINTS | UnitFields::ENERGY;
    fields.set(UnitFields::OWNER, !unit.is_resource());
    fields.set(UnitFields::SHIELDS, unit.is(UnitTraits::SHIELDS));
    fields.set(UnitFields::RESOURCES, unit.is_resource() || unit.is_refinery());
    fields.set(UnitFields::HANGAR, unit.hangar().is_some());
    if unit == UnitType::START_LOCATION { UnitFields::empty() } else { fields }
}

/// A record as editors write it, less its serial and position. Energy and hangar are left to the game.
pub(super) fn fresh(unit: UnitType, owner: Player) -> PlacedUnit {
    let mut record = PlacedUnit { unit_type: unit.0.into(), ..PlacedUnit::default() };
    let fields = possible_fields(unit) - UnitFields::ENERGY - UnitFields::HANGAR;
    let properties = &mut record.properties;
    properties.owner = owner.0;
    properties.valid_states.set(possible_states(unit).bits());
    properties.valid_fields.set(fields.bits());
    properties.hit_points = if fields.contains(UnitFields::HIT_POINTS) { 100 } else { 0 };
    properties.shields = if fields.contains(UnitFields::SHIELDS) { 100 } else { 0 };
    if fields.contains(UnitFields::RESOURCES) {
        properties.resources.set(if unit.is_mineral_field() { FIELD_MINERALS } else { GEYSER_GAS });
    }
    record
}

impl UnitChange {
    /// What `record` has that a unit of type `unit` can have too.
    fn carried_over(record: &PlacedUnit, unit: UnitType) -> UnitChange {
        let properties = &record.properties;
        let has = |field| (properties.active_fields() & possible_fields(unit)).contains(field);
        UnitChange {
            hit_points: has(UnitFields::HIT_POINTS).then_some(properties.hit_points.clamp(1, 100)),
            shields: has(UnitFields::SHIELDS).then_some(properties.shields.min(100)),
            energy: has(UnitFields::ENERGY).then_some(properties.energy.min(100)),
            resources: has(UnitFields::RESOURCES).then_some(properties.resources.get() as u16),
            hangar: has(UnitFields::HANGAR).then_some(properties.hangar.get().min(10)),
            set: properties.active_states() & possible_states(unit),
            ..UnitChange::default()
        }
    }

    /// Applies all but the position.
    pub(super) fn apply(&self, record: &mut PlacedUnit) -> Result<(), Error> {
        if let Some(unit) = self.unit.filter(|&unit| unit != record.kind()) {
            if record.kind() == UnitType::START_LOCATION {
                return Err(Error::NotForUnit(record.kind(), "cannot become a unit".to_owned()));
            }
            let (kept, properties) =
                (Self::carried_over(record, placeable(unit)?), fresh(unit, record.owner()).properties);
            *record = PlacedUnit { unit_type: unit.0.into(), properties, ..*record };
            kept.apply(record)?;
        }
        let (unit, properties) = (record.kind(), &mut record.properties);
        if let Some(owner) = self.owner {
            properties.owner = existing(owner)?.0;
        }
        let percent = |value: Option<u8>| value.map(u16::from);
        for (field, what, value, range) in [
            (UnitFields::HIT_POINTS, "hit points", percent(self.hit_points), 1..=100),
            (UnitFields::SHIELDS, "shields", percent(self.shields), 0..=100),
            (UnitFields::ENERGY, "energy", percent(self.energy), 0..=100),
            (UnitFields::RESOURCES, "resources", self.resources, 0..=u16::MAX),
            (UnitFields::HANGAR, "hangar", self.hangar, 0..=10),
        ] {
            let Some(value) = value else { continue };
            if !possible_fields(unit).contains(field) {
                return Err(Error::NotForUnit(unit, format!("has no {what}")));
            }
            if !range.contains(&value) {
                let scale = if *range.end() == 100 { " percent" } else { "" };
                return Err(Error::out_of_range(what, value, format!("{} to {}{scale}", range.start(), range.end())));
            }
            properties.valid_fields |= field.bits();
        }
        properties.hit_points = self.hit_points.unwrap_or(properties.hit_points);
        properties.shields = self.shields.unwrap_or(properties.shields);
        properties.energy = self.energy.unwrap_or(properties.energy);
        properties.resources = self.resources.map_or(properties.resources, |amount| u32::from(amount).into());
        properties.hangar = self.hangar.map_or(properties.hangar, Into::into);
        if let Some((state, _)) = (self.set - possible_states(unit)).iter_names().next() {
            return Err(Error::NotForUnit(unit, format!("cannot be {}", state.to_lowercase())));
        }
        properties.valid_states |= self.set.bits();
        properties.states.set(properties.states.get() & !self.clear.bits() | self.set.bits());
        Ok(())
    }
}
