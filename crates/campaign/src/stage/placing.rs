//! Adding units to the stage, with the Pylons and markers that go with them.

use std::ops::Range;

use star_edit_chk::{Player, Point, Rect, UnitType};
use star_edit_terrain::{Need, Object, Placement, Role as Footing, Walker};

use super::{DISPLACED, MAX_UNITS, Placed, Stage, in_tiles, tiles};
use crate::diagnostic::Fault;
use crate::plan::{PLACE_TILES, SideId};
use crate::source::Span;

/// An add-on attaches to a building that is no farther than this from its place.
const ADD_ON_REACH: u32 = tiles(16);

/// Units of one type and owner that are to stand near a point.
#[derive(Clone, Copy)]
pub(super) struct Lot {
    pub unit: UnitType,
    pub count: u32,
    pub owner: Player,
    pub near: Point,
    /// The words that asked for them.
    pub span: Span,
}

impl Stage<'_> {
    pub(super) fn add(&mut self, unit: UnitType, owner: Player, at: Point, span: Span) {
        if unit.is_refinery() {
            self.terrain.retain_objects(|object| object.unit != UnitType::VESPENE_GEYSER || object.position != at);
        }
        let object = Object::new(unit, owner, at);
        self.terrain.add_object(object);
        self.placed.push(Placed { object, span, group: None });
    }

    /// Places units as near to their point as there is room, and returns their indices in `placed`.
    pub(super) fn place(&mut self, lot: Lot) -> Range<usize> {
        if let Some(placed) = self.try_to_place(lot) {
            return placed;
        }
        let name = self.plan.names.cast.name_of(lot.unit);
        let fault = if lot.unit.is_refinery() {
            Fault::new(format!("there are not {} free geysers for the {name} to stand on", lot.count))
                .help("list a vespene geyser before it, or leave it out where a `base` has one already")
        } else {
            Fault::new(format!("this map has no room for {} {name} there", lot.count))
                .help("place fewer, or choose a place with more open ground")
        };
        self.refuse(fault, lot.span);
        self.placed.len()..self.placed.len()
    }

    /// The same, but gives `None` and reports nothing if there is no room.
    pub(super) fn try_to_place(&mut self, lot: Lot) -> Option<Range<usize>> {
        let first = self.placed.len();
        // A mission with too many units is refused as a whole, and finding room for them all would be slow.
        if first > 2 * MAX_UNITS || lot.count == 0 {
            return Some(first..first);
        }
        for at in self.room_for(lot)? {
            self.add(lot.unit, lot.owner, at, lot.span);
        }
        Some(first..self.placed.len())
    }

    pub(super) fn room_for(&self, lot: Lot) -> Option<Vec<Point>> {
        let walker = if Footing::of(lot.unit) == Footing::Walker { Walker::of(lot.unit) } else { Walker::default() };
        let ground = self.terrain.ground(walker);
        let anybodys = Placement::new(lot.unit, lot.count as usize, lot.near).squeezed().avoiding(&self.reserved);
        let request = anybodys.owned_by(lot.owner);
        if self.gets_add_on(lot)
            && let Some(spots) = ground.find_room(&request.with_add_on_room())
        {
            return Some(spots);
        }
        let spots = ground.find_room(&request)?;
        if lot.unit.add_on_parent().is_some() && spots[0].distance(lot.near) > ADD_ON_REACH {
            return ground.find_room(&anybodys);
        }
        Some(spots)
    }

    /// Whether the author has listed an add-on for such a building.
    pub(super) fn gets_add_on(&self, lot: Lot) -> bool {
        let side = self.plan.names.sides.of_player(lot.owner);
        let mut squads = self.plan.groups.iter().flat_map(|group| &group.squads);
        squads.any(|squad| squad.unit.add_on_parent() == Some(lot.unit) && Some(squad.side) == side)
    }

    /// Adds a Pylon for each of these placed buildings that none reaches. Neutral ones are scenery.
    pub(super) fn power(&mut self, buildings: impl IntoIterator<Item = usize>) {
        for index in buildings {
            let Placed { object, span, .. } = self.placed[index];
            if !object.unit.needs_power()
                || object.owner == Player::PLAYER_12
                || self.terrain.lacks(&object) != Some(Need::Power)
            {
                continue;
            }
            let request = Placement::pylon_for(object.position).squeezed().avoiding(&self.reserved);
            // A second Pylon would answer to the name of a cast member that is one.
            let may_add = self.plan.names.cast.embodied_as(UnitType::PROTOSS_PYLON).is_none();
            match self.ground().find_room(&request).filter(|_| may_add) {
                Some(spots) => self.add(UnitType::PROTOSS_PYLON, object.owner, spots[0], span),
                None => {
                    let name = self.plan.names.cast.name_of(object.unit);
                    let fault =
                        Fault::new(format!("no Pylon could be put within reach of this {name}, so it does nothing"));
                    self.warn("unpowered-building", fault.help("choose a place with more open ground"), span);
                }
            }
        }
    }

    /// Puts down the beacons and the like that mark places. A place moves with its marker.
    ///
    /// On ground that the build has laid out itself, the author could not know that two descriptions mean one spot, so
    /// there the later marker `may_step_aside`.
    pub(super) fn place_markers(&mut self, may_step_aside: bool) {
        let owner = self.plan.names.sides.player(SideId::PLAYER);
        let mut pads: Vec<(Rect, &str)> = Vec::new();
        for (id, place) in self.plan.names.places.iter() {
            let Some(unit) = place.marker else { continue };
            let span = place.description.span;
            let near = self.point(id);
            let lot = Lot { unit, count: 1, owner, near, span };
            let mut at = self.room_for(lot).map_or(near, |spots| spots[0]);
            let size = place.size.unwrap_or(PLACE_TILES);
            if may_step_aside
                && let Some((_, other)) = pads.iter().find(|(other, _)| other.overlaps(self.square(at, size)))
                && let Some(aside) = self.spot_clear_of(&pads, lot, size)
            {
                let fault = Fault::new(format!(
                    "on this map `{}` and `{other}` are the same spot, so the first was moved by {} tiles",
                    place.name,
                    in_tiles(aside.distance(near)),
                ));
                self.warn(DISPLACED, fault.help("describe one of them differently"), span);
                at = aside;
            }
            self.points.insert(id, at);
            self.add(unit, owner, at, span);

            let pad = self.extent(id);
            if let Some((_, other)) = pads.iter().find(|(other, _)| other.overlaps(pad)) {
                let fault =
                    Fault::new(format!("on this map, the marked places `{}` and `{other}` overlap", place.name));
                self.refuse(fault.help("describe one of them differently"), span);
            }
            pads.push((pad, &place.name));
        }
    }

    /// The nearest spot for a marker at which a place of `size` tiles touches none of the pads.
    fn spot_clear_of(&mut self, pads: &[(Rect, &str)], marker: Lot, size: u32) -> Option<Point> {
        let kept = self.reserved.len();
        self.reserved.extend(pads.iter().map(|(pad, _)| pad.grown(tiles(size / 2 + 2) as i32)));
        let spots = self.room_for(marker);
        self.reserved.truncate(kept);
        spots.map(|spots| spots[0])
    }
}
