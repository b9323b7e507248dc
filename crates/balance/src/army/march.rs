//! Moving a group across the map in one body, by land or by transport.

use star_edit_battle::{Order, UnitId, distance};
use star_edit_chk::{Point, Rect, TILE, UnitType, Upgrade};
use star_edit_playtest::Controls;
use star_edit_terrain::Walker;

use super::pads::detour;
use crate::skill::Habits;
use crate::view::{Piece, View, middle, nearest, towards};

/// Units farther than this from the middle of their group are stragglers, who get a new order only when they stop.
const BODY: i32 = 20 * TILE;
/// Guards turn back for those who cannot fight, once they are farther from them than this.
const ESCORT: i32 = 12 * TILE;
/// With no enemy this near, a unit that must arrive goes the last stretch by itself.
const SAFE: i32 = 8 * TILE;

/// A group and where it is going.
pub(super) struct March<'a> {
    pub(super) group: &'a [Piece],
    pub(super) goal: Point,
    /// Those who must arrive, and those who must survive.
    pub(super) escorted: &'a [UnitId],
    pub(super) wards: &'a [UnitId],
    pub(super) pads: &'a [Rect],
    pub(super) habits: Habits,
}

impl March<'_> {
    fn is_precious(&self, piece: &Piece) -> bool {
        self.wards.contains(&piece.id) || self.escorted.contains(&piece.id)
    }

    /// Where the nearest of those is who must live and cannot fight, if all of them are far from the guards.
    fn left_alone(&self, guards: Point) -> Option<Point> {
        let is_helpless = |piece: &&Piece| self.is_precious(piece) && piece.strength == 0 && !piece.is_flying;
        let nearest = nearest(self.group.iter().filter(is_helpless), guards)?;
        let has_arrived = nearest.distance(self.goal) <= SAFE;
        (nearest.distance(guards) > ESCORT && !has_arrived).then_some(nearest.position)
    }

    /// The guards and the helpless walk towards each other.
    fn fetch(&self, controls: &mut Controls<'_, '_>, guards: Point, helpless: Point) {
        for piece in self.group {
            let order = if piece.strength > 0 { Order::AttackMove(helpless) } else { Order::Move(guards) };
            controls.order(piece.id, order);
        }
    }

    /// Sends the group one stride on. The fast wait at the end of the stride until the middle of the group comes up.
    pub(super) fn advance(&self, controls: &mut Controls<'_, '_>, view: &View) {
        let on_foot = |pieces: Vec<Piece>| -> Vec<Piece> {
            if pieces.iter().all(|piece| piece.is_flying) {
                pieces
            } else {
                pieces.into_iter().filter(|piece| !piece.is_flying).collect()
            }
        };
        let guards: Vec<Piece> =
            self.group.iter().filter(|piece| piece.strength > 0 && !self.is_precious(piece)).copied().collect();
        let is_guarded = !guards.is_empty();
        let body = on_foot(if is_guarded { guards } else { self.group.to_vec() });
        let Some(&leader) = middle(&body) else { return };
        if is_guarded && let Some(helpless) = self.left_alone(leader.position) {
            return self.fetch(controls, leader.position, helpless);
        }
        let is_lagging = |piece: &Piece| {
            self.escorted.contains(&piece.id)
                && piece.distance(leader.position) > BODY
                && piece.distance(self.goal) > leader.distance(self.goal)
        };
        let stride = if self.group.iter().any(is_lagging) { 0 } else { 5 * TILE + 3 * self.habits.reaction as i32 };
        let Some(stage) = controls.point_ahead(leader.id, self.goal, stride) else { return };
        let pads: Vec<Rect> = self.pads.iter().copied().filter(|pad| !pad.grown(TILE).contains(self.goal)).collect();
        // A stride that would end on a pad goes on past it.
        let stage = match pads.iter().find(|pad| pad.grown(2 * TILE).contains(stage)) {
            Some(pad) => controls.point_ahead(leader.id, self.goal, stride + pad.width() + 6 * TILE).unwrap_or(stage),
            None => stage,
        };
        let is_there = distance(stage, self.goal) <= TILE;
        let is_fighting = self
            .group
            .iter()
            .any(|piece| piece.has_target && piece.strength > 0 && piece.distance(leader.position) <= BODY);
        for piece in self.group {
            let foe = nearest(view.enemies.iter().filter(|enemy| enemy.strength > 0), piece.position);
            let foe = foe.filter(|foe| foe.distance(piece.position) <= SAFE);
            let is_frail = piece.health < self.habits.retreats_below
                || !piece.kind.is(star_edit_chk::UnitTraits::HERO)
                || piece.strength == 0;
            let order = if piece.distance(leader.position) > BODY && piece.order != Order::Idle {
                continue;
            } else if let Some(foe) = foe.filter(|_| is_guarded && is_frail && self.is_precious(piece) && is_fighting) {
                Order::Move(towards(piece.position, foe.position, -4 * TILE))
            } else if is_there && self.escorted.contains(&piece.id) && (foe.is_none() || !is_fighting) {
                Order::Move(self.goal)
            } else if is_guarded
                && (self.is_precious(piece) || (piece.strength == 0 && piece.kind != UnitType::TERRAN_MEDIC))
            {
                // They keep behind the guards, and a hero who is well fights from there.
                let behind = if is_fighting && !is_frail { stage } else { towards(leader.position, stage, -TILE) };
                if is_frail { Order::Move(behind) } else { Order::AttackMove(behind) }
            } else if is_there && !self.escorted.is_empty() && piece.distance(self.goal) <= 3 * TILE && !is_fighting {
                // The guards leave the spot itself to those whom they have brought.
                Order::AttackMove(towards(self.goal, piece.position.offset(1, 0), 4 * TILE))
            } else if is_there && !self.escorted.is_empty() && piece.distance(self.goal) <= 7 * TILE && !is_fighting {
                continue;
            } else {
                Order::AttackMove(stage)
            };
            let round = |to| detour(controls.game().terrain_at_start(), &pads, piece.position, to).unwrap_or(to);
            let order = match order {
                Order::Move(to) => Order::Move(round(to)),
                Order::AttackMove(to) => Order::AttackMove(round(to)),
                other => other,
            };
            controls.order(piece.id, order);
        }
    }
}

/// The player's transports that can carry anybody.
pub(super) fn transports(controls: &Controls<'_, '_>, view: &View) -> Vec<Piece> {
    let carries = |piece: &&Piece| {
        piece.kind.is_transport()
            && (piece.kind != UnitType::ZERG_OVERLORD
                || controls.battle().upgrade(piece.owner, Upgrade::VENTRAL_SACS) > 0)
    };
    view.own.iter().filter(|piece| piece.is_soldier).filter(carries).copied().collect()
}

/// Flies those who are `stranded` to the ground on which `goal` lies. The transports leave together.
pub(super) fn ferry(controls: &mut Controls<'_, '_>, view: &View, stranded: &[Piece], ships: &[Piece], goal: Point) {
    let mut waiting = stranded.to_vec();
    let mut is_boarding = false;
    let shore = middle(stranded).map(|piece| piece.position);
    for ship in ships {
        let Some(aboard) = controls.battle().unit(ship.id).map(|unit| unit.passengers().len()) else { continue };
        let Some(shore) = shore.filter(|&shore| aboard == 0 || (ship.is_idle() && ship.distance(shore) <= BODY)) else {
            continue;
        };
        if ship.distance(shore) > 4 * TILE && aboard == 0 {
            controls.order(ship.id, Order::Move(shore));
            continue;
        }
        waiting.sort_by_key(|piece| piece.distance(ship.position));
        let mut room = 8 - aboard as i32;
        for piece in waiting
            .extract_if(.., |piece| {
                let size = piece.kind.combat().map_or(8, |facts| i32::from(facts.cargo_size));
                let fits = size <= room
                    && piece.distance(ship.position) <= BODY
                    && controls.battle().has_room(ship.id, piece.kind);
                room -= if fits { size } else { 0 };
                fits
            })
            .collect::<Vec<_>>()
        {
            controls.order(piece.id, Order::Enter(ship.id));
            is_boarding = true;
        }
    }
    for piece in waiting.iter().filter(|piece| piece.is_idle()) {
        if let Some(shore) = shore.filter(|&shore| piece.distance(shore) > 8 * TILE) {
            controls.order(piece.id, Order::AttackMove(shore));
        }
    }
    for ship in ships {
        let is_laden = controls.battle().unit(ship.id).is_some_and(|unit| !unit.passengers().is_empty());
        if !is_laden || !(ship.is_idle() || ship.is_under_fire) {
            continue;
        }
        let ground = controls.game().terrain_at_start().ground(Walker::default());
        if ground.connected(ship.position, goal) {
            controls.unload(ship.id);
        } else if !is_boarding && let Some(beach) = beach(controls, view, ship.position, goal) {
            controls.order(ship.id, Order::Move(beach));
        }
    }
}

/// The least guarded of a few spots on the goal's ground, and of equals the nearest.
fn beach(controls: &Controls<'_, '_>, view: &View, from: Point, goal: Point) -> Option<Point> {
    let ground = controls.game().terrain_at_start().ground(Walker::of(UnitType::PROTOSS_DRAGOON));
    let around = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| from.offset(x * 24 * TILE, y * 24 * TILE));
    let spots = around.into_iter().filter_map(|near| ground.nearest_ground(near, Some(goal)));
    let inland = spots.map(|spot| {
        Some(towards(spot, goal, 2 * TILE)).filter(|&inland| ground.connected(inland, goal)).unwrap_or(spot)
    });
    inland.min_by_key(|&spot| (view.danger(spot, 10 * TILE), distance(spot, from)))
}
