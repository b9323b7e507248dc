//! The author's units and buildings: in groups, rings and walls.

use std::f64::consts::TAU;

use star_edit_chk::{Point, TILE, UnitTraits};
use star_edit_terrain::Object;

use super::{Stage, distance};
use crate::phrase::{Squad, forms};
use crate::plan::{Group, PLACE_TILES, Role, Shape, SideId};

/// Half the width of the opening in a wall.
const GATE: i32 = 2 * TILE;

impl Group {
    /// A building of the cast, which gets its spot before a town grows around it.
    pub(super) fn is_landmark(&self) -> bool {
        self.squads.iter().all(|squad| squad.member.is_some() && squad.unit.is(UnitTraits::BUILDING))
    }
}

impl Stage<'_> {
    pub(super) fn place_groups(&mut self, is_due: fn(&Group) -> bool) {
        let mut order: Vec<_> = self.plan.groups.iter().enumerate().filter(|(_, group)| is_due(group)).collect();
        let is_mobile = |group: &Group| group.squads.iter().all(|squad| squad.unit.is(UnitTraits::MEN));
        order.sort_by_key(|(_, group)| (group.if_missing, group.shape == Shape::Group, is_mobile(group)));
        for (index, group) in order {
            let first = self.placed.len();
            match group.shape {
                Shape::Group => self.gather(group),
                Shape::Ring => self.ring(group),
                Shape::Wall => self.wall(group),
            }
            self.placed[first..].iter_mut().for_each(|placed| placed.group = Some(index));
            group.squads.first().into_iter().for_each(|squad| self.power(first, squad.side));
        }
    }

    /// Troops with no place of their own stand in front of their base.
    fn center(&self, group: &Group, squad: Squad) -> Point {
        let has_town = self.plan.has_town(squad.side);
        match group.at {
            Some(place) => self.point(place),
            None if has_town && (squad.unit.is(UnitTraits::MEN) || group.shape == Shape::Wall) => {
                self.front(squad.side, if group.shape == Shape::Wall { 14 } else { 8 })
            }
            None => self.home(squad.side),
        }
    }

    fn gather(&mut self, group: &Group) {
        let sides = &self.plan.names.sides;
        let is_threat = |it: &Object| {
            it.unit.weapons().next().is_some()
                && sides.of_player(it.owner).is_some_and(|side| sides[side].role == Role::Enemy)
        };
        if group.if_peaceful && self.terrain.objects().iter().any(is_threat) {
            return;
        }
        for &squad in &group.squads {
            let count = squad.count.saturating_sub(if group.if_missing { self.present(squad) } else { 0 });
            if count > 0 {
                self.place(Squad { count, ..squad }, self.center(group, squad), group.span);
            }
        }
    }

    /// How many units that could be this squad the mission has already.
    fn present(&self, squad: Squad) -> u32 {
        let sides = &self.plan.names.sides;
        let counts = |side: SideId| match sides[squad.side].role {
            _ if squad.member.is_some() || side == squad.side => true,
            Role::Human => sides[side].role != Role::Enemy,
            role => sides[side].role == role,
        };
        let forms = forms(squad.unit);
        let placed = self
            .terrain
            .objects()
            .iter()
            .filter(|it| forms.contains(&it.unit) && sides.of_player(it.owner).is_some_and(counts));
        let listed =
            self.plan.groups.iter().filter(|group| !group.if_missing).flat_map(|group| group.squads.iter().copied());
        let arriving = self.arrivals().chain(listed).filter(|other| squad.member.is_some() && other.unit == squad.unit);
        (placed.count() + arriving.count()) as u32
    }

    fn ring(&mut self, group: &Group) {
        let units = singly(group);
        let tiles = group.at.and_then(|place| self.plan.names.places[place].size).unwrap_or(PLACE_TILES);
        let radius = f64::from((tiles / 2 + 2).max(units.len() as u32 / 2)) * f64::from(TILE);
        for (number, &unit) in units.iter().enumerate() {
            let (center, angle) = (self.center(group, unit), TAU * number as f64 / units.len() as f64);
            let at = moved(center, (angle.cos(), angle.sin()), radius);
            self.place(unit, self.ground().nearest_ground(at, Some(center)).unwrap_or(center), group.span);
        }
    }

    fn wall(&mut self, group: &Group) {
        let units = singly(group);
        let Some(gate) = units.first().map(|&unit| self.center(group, unit)) else { return };
        let way = self.ground().route(self.home(SideId::PLAYER), gate);
        let behind = way.map_or(gate, |way| way.point_after(way.length().saturating_sub(8 * TILE as u32)));
        let across = match f64::from(distance(behind, gate)) {
            0.0 => (1.0, 0.0),
            length => (f64::from(behind.y - gate.y) / length, f64::from(gate.x - behind.x) / length),
        };
        let mut reach = [GATE; 2];
        for (number, unit) in units.into_iter().enumerate() {
            let (wing, sign) = (number % 2, [1.0, -1.0][number % 2]);
            let size = unit.unit.footprint_at(gate).width();
            // Each piece slides outwards until it clears the one before.
            let spots = (0..8).map(|nudge| reach[wing] + size / 2 + nudge * TILE / 2);
            let mut spots = spots.map(|out| (out, unit.unit.snap_to_grid(moved(gate, across, sign * f64::from(out)))));
            match spots.find(|&(_, at)| self.terrain.fits(unit.unit, at).is_ok() && self.is_open_to(gate, at)) {
                Some((out, at)) => {
                    reach[wing] = out + size / 4;
                    self.add(unit.unit, unit.side, at, group.span);
                }
                // Cliffs end the wall; what is left of it stands where there is room.
                None => {
                    let beside =
                        self.ground().nearest_ground(moved(gate, across, sign * f64::from(GATE + size)), Some(gate));
                    self.place(unit, beside.unwrap_or(gate), group.span);
                }
            }
        }
    }

    /// Whether `at` is on the same stretch of ground as `gate`, and no town hall's spot.
    fn is_open_to(&self, gate: Point, at: Point) -> bool {
        let is_direct =
            self.ground().route(gate, at).is_some_and(|route| route.length() as i32 <= distance(gate, at) + 2 * TILE);
        is_direct && self.terrain.bases().iter().all(|base| distance(base.hall, at) > 4 * TILE)
    }
}

fn singly(group: &Group) -> Vec<Squad> {
    group.squads.iter().flat_map(|&squad| (0..squad.count).map(move |_| Squad { count: 1, ..squad })).collect()
}

fn moved(from: Point, (x, y): (f64, f64), length: f64) -> Point {
    Point::new(from.x + (x * length).round() as i32, from.y + (y * length).round() as i32)
}
