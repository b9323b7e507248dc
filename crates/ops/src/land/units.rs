//! Listing and choosing placed units, those placed as sprites among them.

use star_edit_chk::text::escape;
use star_edit_chk::{Named, Player, Rect, Scenario, UnitFields, UnitTraits, UnitType};
use star_edit_map::Map;
use star_edit_terrain::Object;
use star_edit_triggers::resolve;

use super::locations;
use crate::prelude::*;

/// A record in one of the two lists that hold units.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Record {
    Unit(usize),
    Sprite(usize),
}

impl Record {
    /// `None` for a sprite that is only a picture.
    pub(crate) fn object(self, scenario: &Scenario<'_>) -> Option<Object> {
        match self {
            Self::Unit(index) => scenario.units().get(index).map(Object::from),
            Self::Sprite(index) => Object::from_sprite(scenario.sprites().get(index)?),
        }
    }

    /// The unit as lists show it. Only what differs from an ordinary unit is spelled out.
    pub(crate) fn listed(self, map: &Map, object: &Object) -> Value {
        let mut entry = match self {
            Self::Unit(index) => json!({"index": index}),
            Self::Sprite(index) => json!({"sprite": index}),
        };
        entry["unit"] = object.unit.to_string().into();
        if let Some(name) = map.unit_name(object.unit) {
            entry["name"] = escape(&name).into();
        }
        entry["player"] = player_id(object.owner);
        (entry["x"], entry["y"]) = (object.position.x.into(), object.position.y.into());
        match self {
            Self::Sprite(index) if map.scenario().sprites()[index].is_disabled() => entry["disabled"] = true.into(),
            Self::Unit(index) if object.unit != UnitType::START_LOCATION => add_state(&mut entry, map, index),
            _ => {}
        }
        entry
    }
}

fn add_state(entry: &mut Value, map: &Map, index: usize) {
    let unit = &map.scenario().units()[index];
    let (kind, state) = (unit.kind(), &unit.properties);
    let holds_resources = star_edit_terrain::Role::of(kind).is_resource();
    for (key, field, value, is_notable) in [
        ("hit_points", UnitFields::HIT_POINTS, u32::from(state.hit_points), state.hit_points != 100),
        ("shields", UnitFields::SHIELDS, state.shields.into(), state.shields != 100 && kind.is(UnitTraits::SHIELDS)),
        ("energy", UnitFields::ENERGY, state.energy.into(), true),
        ("resources", UnitFields::RESOURCES, state.resources.get(), holds_resources),
        ("hangar", UnitFields::HANGAR, state.hangar.get().into(), state.hangar.get() != 0),
    ] {
        if is_notable && state.active_fields().contains(field) {
            entry[key] = value.into();
        }
    }
    for (name, _) in state.active_states().iter_names() {
        entry[name.to_lowercase()] = true.into();
    }
    if let Some(partner) = map.linked_unit(index) {
        entry["link"] = partner.into();
    }
}

/// Chooses the units that meet all that is given.
#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct Filter {
    player: Option<Name>,
    /// A type, or Men or Buildings.
    unit: Option<Name>,
    location: Option<Name>,
}

impl Filter {
    pub(crate) fn is_empty(&self) -> bool {
        self.player.is_none() && self.unit.is_none() && self.location.is_none()
    }

    pub(crate) fn names_a_unit(&self) -> bool {
        self.unit.is_some()
    }

    pub(crate) fn select(&self, scenario: &Scenario<'_>) -> Result<Vec<(Record, Object)>> {
        let owner: Option<Player> = self.player.as_deref().map(resolve::named).transpose().at("player")?;
        let kind = self.unit.as_deref().map(|name| resolve::unit(scenario, name)).transpose().at("unit")?;
        let id = self.location.as_ref().map(|name| locations::find(scenario, name)).transpose().at("location")?;
        let within: Option<Rect> = id.and_then(|id| scenario.location(id)).map(|location| location.bounds());
        let records =
            (0..scenario.units().len()).map(Record::Unit).chain((0..scenario.sprites().len()).map(Record::Sprite));
        let chosen = records.filter_map(|record| Some((record, record.object(scenario)?))).filter(|(_, object)| {
            owner.is_none_or(|owner| owner == object.owner)
                && kind.is_none_or(|kind| belongs_to(object.unit, kind))
                && within.is_none_or(|rect| rect.overlaps(object.bounds()))
        });
        Ok(chosen.collect())
    }
}

/// A start location is no unit, although it is stored as one.
fn belongs_to(unit: UnitType, kind: UnitType) -> bool {
    if kind == UnitType::ANY_UNIT { unit != UnitType::START_LOCATION } else { unit.counts_as(kind) }
}

/// `PLAYER_1`, or the bare number of an owner that the game does not have.
pub(crate) fn player_id(player: Player) -> Value {
    player.identifier().map_or_else(|| player.0.into(), Value::from)
}
