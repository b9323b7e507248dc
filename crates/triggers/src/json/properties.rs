//! The properties of created units, as an object inside the action.

use serde_json::Value;
use star_edit_chk::{Scenario, UnitFields, UnitProperties, UnitStates};

use super::{Object, keys, scalar};
use crate::input::argument::Resolved;
use crate::input::draft::Want;

/// Each number's key, its bit and its largest value.
const NUMBERS: [(&str, UnitFields, u32); 5] = [
    ("hit_points", UnitFields::HIT_POINTS, 100),
    ("shields", UnitFields::SHIELDS, 100),
    ("energy", UnitFields::ENERGY, 100),
    ("resources", UnitFields::RESOURCES, u16::MAX as u32),
    ("hangar", UnitFields::HANGAR, u16::MAX as u32),
];

const STATES: [(&str, UnitStates); 5] = [
    ("cloaked", UnitStates::CLOAKED),
    ("burrowed", UnitStates::BURROWED),
    ("lifted", UnitStates::LIFTED),
    ("hallucinated", UnitStates::HALLUCINATED),
    ("invincible", UnitStates::INVINCIBLE),
];

/// Says where the properties are stored now. That slot is used again for as long as the other keys still describe it.
const SLOT: &str = "slot";

pub(crate) fn keys() -> impl Iterator<Item = &'static str> {
    NUMBERS.map(|(key, ..)| key).into_iter().chain(STATES.map(|(key, _)| key))
}

fn stored<'a>(scenario: &'a Scenario<'_>, slot: u32) -> Option<&'a UnitProperties> {
    scenario.unit_properties().get((slot as usize).checked_sub(1)?)
}

fn describe(properties: &UnitProperties) -> Object {
    let &UnitProperties { hit_points, shields, energy, resources, hangar, .. } = properties;
    let values = [hit_points.into(), shields.into(), energy.into(), resources.get(), hangar.get().into()];
    let numbers = NUMBERS.iter().zip(values).filter(|((_, bit, _), _)| properties.active_fields().contains(*bit));
    let states = STATES.iter().filter(|(_, bit)| properties.active_states().contains(*bit));
    let numbers = numbers.map(|((key, ..), value): (_, u32)| (key.to_string(), value.into()));
    numbers.chain(states.map(|(key, _)| (key.to_string(), true.into()))).collect()
}

pub(super) fn write(scenario: &Scenario<'_>, slot: u32) -> Value {
    let Some(properties) = stored(scenario, slot) else { return slot.into() };
    let mut object = describe(properties);
    object.insert(SLOT.into(), slot.into());
    object.into()
}

/// An error names the key at fault.
pub(super) fn read<'a>(scenario: &Scenario<'_>, object: &'a Object) -> Result<Resolved, (&'a str, String)> {
    let slot =
        scalar::given(object, SLOT).map(|slot| scalar::number(slot, 64)).transpose().map_err(|why| (SLOT, why))?;
    if let Some(slot) = slot.filter(|&slot| write(scenario, slot).as_object() == Some(object)) {
        return Ok(Resolved::Number(slot));
    }
    let mut properties = UnitProperties::default();
    let mut values = [0; NUMBERS.len()];
    for (key, value) in object.iter().filter(|(key, value)| *key != SLOT && !value.is_null()) {
        let at_key = |why| (key.as_str(), why);
        if let Some(index) = NUMBERS.iter().position(|(known, ..)| known == key) {
            values[index] = scalar::number(value, NUMBERS[index].2).map_err(at_key)?;
            properties.valid_fields |= NUMBERS[index].1.bits();
        } else if let Some((_, bit)) = STATES.iter().find(|(known, _)| known == key) {
            let bits = if scalar::boolean(value).map_err(at_key)? { bit.bits() } else { 0 };
            properties.valid_states |= bits;
            properties.states |= bits;
        } else {
            return Err(at_key(keys::unknown(key, keys())));
        }
    }
    let [hit_points, shields, energy, resources, hangar] = values;
    [properties.hit_points, properties.shields, properties.energy] = [hit_points, shields, energy].map(|n| n as u8);
    properties.resources.set(resources);
    properties.hangar.set(hangar as u16);
    Ok(Resolved::Wanted(Want::Properties(properties)))
}
