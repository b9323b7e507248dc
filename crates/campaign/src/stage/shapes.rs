//! Rings around a place, and walls across the way to it.

use star_edit_chk::{Point, TILE};

use super::placing::Lot;
use super::{DISPLACED, Stage, in_tiles, tiles};
use crate::diagnostic::Fault;
use crate::plan::{Group, PLACE_TILES, SideId};

/// Half the width of the opening in a wall.
const GATE: i32 = 2 * TILE;
/// A wall stands at right angles to the last so much of the way to it.
const APPROACH: u32 = tiles(8);
/// A piece slides outwards by half a tile at most this many times.
const NUDGES: i32 = 8;
/// A piece of a ring or wall may stand this far from its spot without a warning.
const LEEWAY: u32 = tiles(10);

/// A direction, as a vector of this length.
const UNIT_LENGTH: i32 = 1024;

impl Stage<'_> {
    /// One lot for each unit of a group, near the group's centre.
    fn pieces(&self, group: &Group) -> Vec<Lot> {
        let mut pieces = Vec::new();
        for squad in &group.squads {
            let owner = self.plan.names.sides.player(squad.side);
            let piece =
                Lot { unit: squad.unit, count: 1, owner, near: self.center(group, squad, owner), span: group.span };
            pieces.extend(std::iter::repeat_n(piece, squad.count as usize));
        }
        pieces
    }

    pub(super) fn ring(&mut self, group: &Group) {
        let pieces = self.pieces(group);
        let count = pieces.len() as i32;
        let size = group.at.and_then(|place| self.plan.names.places[place].size).unwrap_or(PLACE_TILES);
        let radius = (size as i32 / 2 + 2).max(count / 2) * TILE;
        let mut farthest = 0;
        for (number, piece) in (0..).zip(pieces) {
            let degrees = 360 * number / count;
            let spot = moved(piece.near, (sine(degrees + 90), sine(degrees)), radius);
            let near = self.ground_towards(piece.near, spot);
            farthest = farthest.max(self.place_piece(Lot { near, ..piece }, spot));
        }
        self.check_shape(group, "ring", farthest.saturating_sub(radius as u32));
    }

    pub(super) fn wall(&mut self, group: &Group) {
        let pieces = self.pieces(group);
        let Some(gate) = pieces.first().map(|piece| piece.near) else { return };
        let across = self.across_the_way(gate);
        let wings = [across, (-across.0, -across.1)];
        let mut lengths = [GATE; 2];
        let mut farthest = 0;
        for (number, piece) in pieces.into_iter().enumerate() {
            let wing = number % 2;
            let size = piece.unit.footprint_at(gate).width();
            // Each piece slides outwards until it clears the one before.
            let distances = (0..NUDGES).map(|nudge| lengths[wing] + size / 2 + nudge * TILE / 2);
            let mut spots = distances.map(|out| (out, piece.unit.snap_to_grid(moved(gate, wings[wing], out))));
            match spots.find(|&(_, at)| self.takes_wall_piece(piece, at)) {
                Some((out, at)) => {
                    lengths[wing] = out + size / 4;
                    self.add(piece.unit, piece.owner, at, piece.span);
                }
                // Cliffs end the wall; what is left of it stands where there is room.
                None => {
                    let near = self.ground_towards(gate, moved(gate, wings[wing], GATE + size));
                    farthest = farthest.max(self.place_piece(Lot { near, ..piece }, near));
                }
            }
        }
        self.check_shape(group, "wall", farthest);
    }

    /// The direction at right angles to the way from the player's home to a point.
    fn across_the_way(&self, gate: Point) -> (i32, i32) {
        let way = self.ground().route(self.home(SideId::PLAYER), gate);
        let behind = way.map_or(gate, |way| way.point_after(way.length().saturating_sub(APPROACH)));
        match behind.distance(gate) as i32 {
            0 => (UNIT_LENGTH, 0),
            length => ((behind.y - gate.y) * UNIT_LENGTH / length, (gate.x - behind.x) * UNIT_LENGTH / length),
        }
    }

    /// Whether a piece fits at a spot that is on the same stretch of ground as its gate, and is no hall's or beacon's.
    fn takes_wall_piece(&self, piece: Lot, at: Point) -> bool {
        let gate = piece.near;
        let plot = piece.unit.footprint_at(at);
        // A refinery needs a geyser, and an add-on its building.
        !piece.unit.is_refinery()
            && piece.unit.add_on_parent().is_none()
            && self.terrain.fits(piece.unit, at).is_ok()
            && !self.are_on_different_levels(gate, at)
            && self.terrain.bases().iter().all(|base| base.hall.distance(at) > tiles(4))
            && self.terrain.objects().iter().all(|it| it.unit.walks() || !it.bounds().overlaps(plot))
            && self.ground().route(gate, at).is_some_and(|route| route.length() <= gate.distance(at) + tiles(2))
    }

    /// The farthest point on the line from `center` to `spot` that is on the centre's own stretch of ground.
    pub(super) fn ground_towards(&self, center: Point, spot: Point) -> Point {
        let steps = (center.distance(spot) / tiles(1)).max(1) as i32;
        let mut last = center;
        for step in 1..=steps {
            let at = center.offset((spot.x - center.x) * step / steps, (spot.y - center.y) * step / steps);
            if self.terrain.is_walkable(at) && self.ground().connected(center, at) {
                if self.are_on_different_levels(center, at) {
                    break;
                }
                last = at;
            }
        }
        last
    }

    /// Places one piece, and returns how far from `spot` it stands.
    fn place_piece(&mut self, piece: Lot, spot: Point) -> u32 {
        self.place(piece).next().map_or(0, |index| self.placed[index].object.position.distance(spot))
    }

    fn check_shape(&mut self, group: &Group, shape: &str, farthest: u32) {
        if farthest > LEEWAY {
            let fault = Fault::new(format!(
                "there is no room for all of this {shape}, so a part of it stands {} tiles away",
                in_tiles(farthest)
            ));
            self.warn(DISPLACED, fault.help("choose a place with more open ground, or use fewer pieces"), group.span);
        }
    }
}

fn moved(from: Point, (x, y): (i32, i32), length: i32) -> Point {
    from.offset(x * length / UNIT_LENGTH, y * length / UNIT_LENGTH)
}

/// The sine times [`UNIT_LENGTH`], by Bhaskara's approximation. The library's sine may differ between platforms.
fn sine(degrees: i32) -> i32 {
    let angle = degrees % 180;
    let product = angle * (180 - angle);
    let magnitude = UNIT_LENGTH * 4 * product / (40_500 - product);
    if degrees % 360 < 180 { magnitude } else { -magnitude }
}
