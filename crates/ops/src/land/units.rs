//! Listing and choosing placed units, those placed as sprites among them.

use std::collections::BTreeMap;

use star_edit_chk::text::escape;
use star_edit_chk::{Player, Rect, Scenario, UnitFields, UnitTraits, UnitType};
use star_edit_map::Map;
use star_edit_terrain::{Object, Role};
use star_edit_triggers::resolve;

use super::locations;
use crate::prelude::*;
use crate::tools::shown::{Identifier, is_false};

/// A record in one of the two lists that hold units.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) enum Record {
    #[serde(rename = "index")]
    Unit(usize),
    #[serde(rename = "sprite")]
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

    /// The unit as lists show it.
    pub(crate) fn listed(self, map: &Map, object: &Object) -> ListedUnit {
        let mut entry = ListedUnit {
            record: self,
            unit: object.unit.to_string(),
            name: map.unit_name(object.unit).map(|name| escape(&name).into_owned()),
            player: Identifier(object.owner),
            x: object.position.x,
            y: object.position.y,
            state: State::default(),
        };
        match self {
            Self::Sprite(index) => entry.state.disabled = map.scenario().sprites()[index].is_disabled(),
            Self::Unit(index) if object.unit != UnitType::START_LOCATION => entry.state = State::of(map, index),
            Self::Unit(_) => {}
        }
        entry
    }
}

#[derive(Serialize)]
pub(crate) struct ListedUnit {
    #[serde(flatten)]
    record: Record,
    unit: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    player: Identifier<Player>,
    x: i32,
    y: i32,
    #[serde(flatten)]
    state: State,
}

/// How a unit differs from an ordinary one of its type.
#[derive(Default, Serialize)]
struct State {
    #[serde(skip_serializing_if = "Option::is_none")]
    hit_points: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shields: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    energy: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resources: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hangar: Option<u16>,
    /// Each state that is on, such as `burrowed`, is a key with the value true.
    #[serde(flatten)]
    states: BTreeMap<String, bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<usize>,
    #[serde(skip_serializing_if = "is_false")]
    disabled: bool,
}

impl State {
    fn of(map: &Map, index: usize) -> Self {
        let unit = &map.scenario().units()[index];
        let properties = &unit.properties;
        let has = |field: UnitFields| properties.active_fields().contains(field);
        let has_shields = has(UnitFields::SHIELDS) && unit.kind().is(UnitTraits::SHIELDS);
        let holds_resources = has(UnitFields::RESOURCES) && Role::of(unit.kind()).is_resource();
        Self {
            hit_points: Some(properties.hit_points).filter(|&percent| has(UnitFields::HIT_POINTS) && percent != 100),
            shields: Some(properties.shields).filter(|&percent| has_shields && percent != 100),
            energy: has(UnitFields::ENERGY).then_some(properties.energy),
            resources: holds_resources.then_some(properties.resources.get()),
            hangar: Some(properties.hangar.get()).filter(|&count| has(UnitFields::HANGAR) && count != 0),
            states: properties.active_states().iter_names().map(|(name, _)| (name.to_lowercase(), true)).collect(),
            link: map.linked_unit(index),
            disabled: false,
        }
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
