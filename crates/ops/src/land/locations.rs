//! Listing locations, working out their boxes, and finding who uses them.

use star_edit_chk::text::escape;
use star_edit_chk::{Elevations, LocationId, Point, Rect, Scenario};
use star_edit_triggers::resolve;

use super::{Position, around, box_of, enclosing, on_the_map, room_for, unit_type, walker_for};
use crate::prelude::*;
use crate::tools::shown::sides;

/// The width and height of a new location.
pub(crate) const DEFAULT_SIZE: i32 = 96;

/// By slot if it is sent as a number, and otherwise by name or `#slot`.
pub(crate) fn find(scenario: &Scenario<'_>, name: &Name) -> Result<LocationId> {
    let text = name.number().map_or_else(|| name.to_string(), |slot| format!("#{slot}"));
    resolve::location(scenario, &text)
        .map_err(|error| if error.is_ambiguous() { Error::invalid(error) } else { Error::not_found(error) })
}

/// The name in lists. Clients know the German word for an unnamed location, so it stays.
pub(crate) fn shown_name(scenario: &Scenario<'_>, id: LocationId) -> String {
    scenario.location_name(id).map_or_else(|| format!("(unbenannt #{})", id.0), |name| escape(&name).into_owned())
}

/// Those that the file had, in slot order, and then the new ones.
pub(crate) fn in_listed_order(scenario: &Scenario<'_>) -> Vec<LocationId> {
    let opened = Scenario::parse(scenario.source());
    let mut ids: Vec<LocationId> = scenario.locations().map(|(id, _)| id).collect();
    // Slots without a box are a protector's noise, and must not crowd the others off the first page.
    let is_noise = |id| scenario.location(id).is_some_and(|location| location.bounds() == Rect::default());
    ids.sort_by_key(|&id| (is_noise(id), opened.location(id).is_none()));
    ids
}

/// A location as lists show it.
#[derive(Serialize)]
pub(crate) struct ListedLocation {
    name: String,
    index: u32,
    #[serde(rename = "box")]
    bounds: [i32; 4],
    /// Left out if it finds units at every height.
    #[serde(skip_serializing_if = "Option::is_none")]
    elevations: Option<Vec<String>>,
}

pub(crate) fn listed(scenario: &Scenario<'_>, id: LocationId) -> ListedLocation {
    let location = scenario.location(id).copied().unwrap_or_default();
    let elevations = location.elevations();
    let names = || elevations.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    ListedLocation {
        name: shown_name(scenario, id),
        index: id.0,
        bounds: sides(location.bounds()),
        elevations: (!elevations.is_all()).then(names),
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Elevation {
    All,
    Ground,
    Air,
    LowGround,
    MediumGround,
    HighGround,
    LowAir,
    MediumAir,
    HighAir,
}

impl From<Elevation> for Elevations {
    fn from(elevation: Elevation) -> Self {
        let ground = Self::LOW_GROUND | Self::MEDIUM_GROUND | Self::HIGH_GROUND;
        match elevation {
            Elevation::All => Self::all(),
            Elevation::Ground => ground,
            Elevation::Air => !ground,
            Elevation::LowGround => Self::LOW_GROUND,
            Elevation::MediumGround => Self::MEDIUM_GROUND,
            Elevation::HighGround => Self::HIGH_GROUND,
            Elevation::LowAir => Self::LOW_AIR,
            Elevation::MediumAir => Self::MEDIUM_AIR,
            Elevation::HighAir => Self::HIGH_AIR,
        }
    }
}

/// Where a location is to be, and how large.
pub(crate) struct Extent<'a> {
    pub(crate) center: Position<'a>,
    /// At least 1, as is the height.
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// A unit type that must have room there, and how many of it.
    pub(crate) room_for: Option<&'a Name>,
    pub(crate) count: Option<usize>,
}

impl Extent<'_> {
    /// The box, cut to the map.
    pub(crate) fn bounds(&self, edit: &mut Edit<'_, '_>) -> Result<Rect> {
        let (terrain, scenario) = (edit.terrain(), edit.scenario());
        let unit = self.room_for.map(|name| unit_type(scenario, name).at("room_for")).transpose()?;
        let center = self.center.point(scenario, terrain.ground(walker_for(unit)))?;
        let sized = |center: Point| {
            let Rect { left, top, .. } = around(center, self.width / 2, self.height / 2);
            Rect::new(left, top, left.saturating_add(self.width), top.saturating_add(self.height))
        };
        let wanted = match (unit, self.count) {
            (None, None) => sized(center),
            (None, Some(_)) => return Err(Error::invalid("give room_for too, the unit that is counted").at("count")),
            (Some(unit), count) => {
                on_the_map(scenario, sized(center))?;
                let spots = room_for(terrain, unit, count.unwrap_or(1), center)?;
                // Units are created around the middle of a location, so that is put on a spot where one fits.
                let (middle, all) = (spots[0], enclosing(spots.iter().map(|&spot| unit.footprint_at(spot))));
                let (across, down) =
                    ((middle.x - all.left).max(all.right - middle.x), (middle.y - all.top).max(all.bottom - middle.y));
                let (wanted, map) = (enclosing([around(middle, across, down), sized(middle)]), scenario.bounds());
                let to_edge = |half: i32, at: i32, size: i32| half.min(at).min(size - at);
                around(
                    middle,
                    to_edge(wanted.width() / 2, middle.x, map.right),
                    to_edge(wanted.height() / 2, middle.y, map.bottom),
                )
            }
        };
        cut_to_map(edit, wanted)
    }
}

pub(crate) fn cut_to_map(edit: &mut Edit<'_, '_>, wanted: Rect) -> Result<Rect> {
    let bounds = on_the_map(edit.scenario(), wanted)?;
    if bounds != wanted {
        edit.note(format!(
            "The box {} reached over the edge of the map and was cut to {}.",
            box_of(wanted),
            box_of(bounds)
        ));
    }
    Ok(bounds)
}
