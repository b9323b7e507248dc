//! The areas of a mission: its places, and the spots that rules need besides.

use star_edit_chk::{Point, TILE, UnitType};

use super::Lowerer;
use crate::logic::{Area, AreaKind};
use crate::plan::{PLACE_TILES, PlaceId, SideId};
use crate::source::Span;

/// How far in front of its home a side's waves appear.
const FRONT_TILES: u32 = 12;
/// The side of an area that holds all who are created at its centre.
const ARRIVAL_TILES: u32 = 10;

/// An area that several rules share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AreaKey {
    Place(PlaceId),
    Home,
    Near(UnitType),
    ArrivalsAt(PlaceId),
    ArrivalsOf(SideId),
    BuildingSite(UnitType, PlaceId),
}

impl Lowerer<'_> {
    /// The author's triggers may use these, even if no rule does.
    pub(super) fn declare_named_places(&mut self) {
        for (id, place) in self.plan.names.places.iter() {
            if place.named {
                self.place(id);
            }
        }
    }

    pub(super) fn place(&mut self, id: PlaceId) -> Area {
        let place = &self.plan.names.places[id];
        *self.areas.entry(AreaKey::Place(id)).or_insert_with(|| {
            let is_only_named = *place.description == place.name && place.size.is_none() && place.marker.is_none();
            let kind = if is_only_named { AreaKind::Borrowed } else { AreaKind::Place };
            let bounds = self.stage.square(self.stage.point(id), place.size.unwrap_or(PLACE_TILES));
            self.program.area(kind, &place.name, bounds, place.description.span)
        })
    }

    /// A new square area.
    pub(super) fn square(&mut self, label: &str, center: Point, tiles: u32, span: Span) -> Area {
        self.program.area(AreaKind::Generated, label, self.stage.square(center, tiles), span)
    }

    /// A square area that is made on first use.
    pub(super) fn shared_square(&mut self, key: AreaKey, label: &str, center: Point, tiles: u32, span: Span) -> Area {
        if let Some(&known) = self.areas.get(&key) {
            return known;
        }
        let area = self.square(label, center, tiles, span);
        self.areas.insert(key, area);
        area
    }

    /// Where units appear that are created at a place.
    pub(super) fn arrivals_at(&mut self, place: PlaceId, span: Span) -> Area {
        let key = AreaKey::ArrivalsAt(place);
        match self.areas.get(&key) {
            Some(&known) => known,
            None => self.arrivals(key, &self.plan.names.places[place].name, self.stage.point(place), span),
        }
    }

    /// Where a side's waves appear if they are given no place.
    pub(super) fn arrivals_of(&mut self, side: SideId, span: Span) -> Area {
        let key = AreaKey::ArrivalsOf(side);
        match self.areas.get(&key) {
            Some(&known) => known,
            None => self.arrivals(key, &self.plan.names.sides[side].title(), self.stage.front(side, FRONT_TILES), span),
        }
    }

    fn arrivals(&mut self, key: AreaKey, name: &str, near: Point, span: Span) -> Area {
        let ground = self.stage.ground();
        let clearing = [5, 3].into_iter().find_map(|tiles| ground.clearing(tiles * TILE, tiles * TILE, near));
        self.shared_square(key, &format!("Arrivals: {name}"), clearing.unwrap_or(near), ARRIVAL_TILES, span)
    }
}
