//! Opening doors and disarming traps. To the game, an open door and a harmless trap are both disabled.

use star_edit_chk::{Rect, TILE, UnitType};
use star_edit_terrain::Object;
use star_edit_triggers::Group;

use crate::diagnostic::Fault;
use crate::logic::{AreaKind, Effect, Selection};
use crate::lower::areas::AreaKey;
use crate::lower::{Lowerer, Result};
use crate::plan::{PLACE_TILES, PlaceId};
use crate::source::Span;

/// If no door is in a place, the nearest one this close to it is meant.
const DOOR_REACH: u32 = 8 * TILE as u32;

impl Lowerer<'_> {
    pub(in crate::lower) fn doors(&mut self, place: PlaceId, are_open: bool, span: Span) -> Result<Vec<Effect>> {
        let mut doors = self.objects_in(place, UnitType::is_door);
        let nearest = self.nearest_object(place, UnitType::is_door);
        if doors.is_empty() {
            doors.extend(nearest.filter(|(_, distance)| *distance <= DOOR_REACH).map(|(door, _)| door));
        }
        if doors.is_empty() {
            let help = match nearest {
                Some((door, _)) => format!("the nearest is at \"{}, {}\"", door.position.x, door.position.y),
                None => {
                    "only installations have doors: describe such `land` with a link like \"vault: closed door from \
                         hall to lab\". Elsewhere, bar the way with invincible buildings and `remove` them"
                        .to_owned()
                }
            };
            return Err(Fault::new(format!("there is no door at `{}`", self.plan.names.places[place].name)).help(help));
        }
        Ok(self.enable(&doors, !are_open, span))
    }

    pub(in crate::lower) fn traps(&mut self, place: PlaceId, are_armed: bool, span: Span) -> Result<Vec<Effect>> {
        let mut traps = self.objects_in(place, UnitType::is_trap);
        // Those that were asked for there are meant too, even if some had to stand outside.
        for placed in self.stage.placed.iter().filter(|placed| placed.object.unit.is_trap()) {
            let is_listed_there = self.stage.group_of(placed).is_some_and(|group| group.at == Some(place));
            if is_listed_there && !traps.contains(&placed.object) {
                traps.push(placed.object);
            }
        }
        if traps.is_empty() {
            let name = &self.plan.names.places[place].name;
            let help =
                format!("add \"2 enemy floor gun trap at {name}\" to `units`, or give the place a larger `size`");
            return Err(Fault::new(format!("there is no trap at `{name}`")).help(help));
        }
        Ok(self.enable(&traps, are_armed, span))
    }

    fn objects_in(&self, place: PlaceId, is_meant: fn(UnitType) -> bool) -> Vec<Object> {
        let size = self.plan.names.places[place].size.unwrap_or(PLACE_TILES);
        let square = self.stage.square(self.stage.point(place), size);
        let objects = self.stage.terrain.objects().iter();
        objects.filter(|object| is_meant(object.unit) && square.contains(object.position)).copied().collect()
    }

    /// With its distance.
    fn nearest_object(&self, place: PlaceId, is_meant: fn(UnitType) -> bool) -> Option<(Object, u32)> {
        let point = self.stage.point(place);
        let objects = self.stage.terrain.objects().iter().filter(|object| is_meant(object.unit));
        objects.map(|&object| (object, object.position.distance(point))).min_by_key(|&(_, distance)| distance)
    }

    /// An action changes only the first unit that it finds, so each gets an area that touches no other.
    fn enable(&mut self, objects: &[Object], is_enabled: bool, span: Span) -> Vec<Effect> {
        let mut effects = Vec::new();
        for object in objects {
            let at = object.position;
            let label = format!("{} at {}, {}", object.unit, at.x, at.y);
            let declare = || self.program.area(AreaKind::Generated, label, Rect::centered(at, 8, 8), span);
            let area = *self.areas.entry(AreaKey::Fixture(at)).or_insert_with(declare);
            effects.push(Effect::Enable(Selection::all(Group::ALL_PLAYERS, object.unit, area), is_enabled));
        }
        effects
    }
}
