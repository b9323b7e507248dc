//! The areas of a mission: its places, and the spots that rules need besides.

use star_edit_chk::{Player, Point, Rect, TILE, UnitType};

use super::Lowerer;
use crate::logic::{Area, AreaKind};
use crate::phrase::Squad;
use crate::plan::{PLACE_TILES, PlaceId, SideId, Wave};
use crate::source::Span;
use crate::stage::Stage;

/// The side of an area that holds all who are created at its centre.
const ARRIVAL_TILES: u32 = 10;

/// An area that several rules share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AreaKey {
    Place(PlaceId),
    Home,
    /// The middle of a further human's base.
    HomeOf(Player),
    /// The whole of a human's base.
    BaseOf(Player),
    /// The building that a wave goes on to.
    Prey,
    Offstage,
    Near(UnitType),
    ArrivalsAt(PlaceId),
    ArrivalsOf(SideId),
    Ashore(PlaceId),
    BuildingSite(Point),
    /// A door or a trap.
    Fixture(Point),
    /// A stop in a pan.
    View(Point),
    Blast(PlaceId),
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
            let tiles = place.size.unwrap_or(PLACE_TILES);
            let side = tiles as i32 * TILE;
            let bounds = match &place.follows {
                // It waits in a corner until its unit is on the map.
                Some(follower) if !follower.has_start => {
                    let map = self.stage.terrain.bounds();
                    Rect::new(0, 0, side.min(map.right), side.min(map.bottom))
                }
                _ => self.stage.square(self.stage.point(id), tiles),
            };
            self.program.area(kind, &place.name, bounds, place.description.span)
        })
    }

    /// A corner where no unit stands.
    pub(super) fn offstage(&mut self, span: Span) -> Area {
        let corner = Rect::new(0, 0, 2, 2);
        let declare = || self.program.area(AreaKind::Generated, "Offstage", corner, span);
        *self.areas.entry(AreaKey::Offstage).or_insert_with(declare)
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
        if self.plan.names.places[place].follows.is_some() {
            return self.place(place);
        }
        let name = &self.plan.names.places[place].name;
        self.arrivals(AreaKey::ArrivalsAt(place), name, |stage| stage.arrival_point(place), span)
    }

    /// Where a squad of a wave appears if the wave is given no place.
    pub(super) fn arrivals_of(&mut self, wave: &Wave, squad: &Squad) -> Area {
        let names = &self.plan.names;
        if self.stage.comes_ashore(wave, squad) {
            let name = format!("ashore at {}", names.places[wave.to].name);
            return self.arrivals(AreaKey::Ashore(wave.to), &name, |stage| stage.landing(wave.to), wave.span);
        }
        let name = names.sides[squad.side].title();
        self.arrivals(AreaKey::ArrivalsOf(squad.side), &name, |stage| stage.wave_origin(squad.side), wave.span)
    }

    /// Finding the centre takes a search, so it is done only on first use.
    fn arrivals(&mut self, key: AreaKey, name: &str, center: impl FnOnce(&Stage<'_>) -> Point, span: Span) -> Area {
        match self.areas.get(&key) {
            Some(&known) => known,
            None => self.shared_square(key, &format!("Arrivals: {name}"), center(self.stage), ARRIVAL_TILES, span),
        }
    }
}
