//! The garrison: manning Bunkers, meeting attacks, and keeping wards out of harm's way.

use star_edit_battle::{Order, UnitId, distance};
use star_edit_chk::{TILE, UnitType};
use star_edit_playtest::Controls;

use super::{Army, Situation};
use crate::objectives::Errand;
use crate::view::{Piece, View, middle, nearest, strength, towards};

/// Workers turn on attackers who are this near, when the soldiers are too few.
const MILITIA: i32 = 7 * TILE;

pub(super) fn call_workers(controls: &mut Controls<'_, '_>, view: &View, threats: &[Piece], away: &[UnitId]) {
    let workers = view.own.iter().filter(|piece| piece.kind.is_worker() && !away.contains(&piece.id));
    for worker in workers.filter(|worker| !worker.has_target && !matches!(worker.order, Order::Repair(_))) {
        let foe = nearest(threats.iter().filter(|threat| !threat.is_flying && !threat.is_hidden), worker.position);
        if let Some(foe) = foe.filter(|foe| foe.distance(worker.position) <= MILITIA) {
            controls.order(worker.id, Order::AttackMove(foe.position));
        }
    }
}

impl Army {
    pub(super) fn defend(
        &mut self,
        controls: &mut Controls<'_, '_>,
        now: &Situation<'_>,
        garrison: &[Piece],
        assets: &[Piece],
        threats: &[Piece],
    ) {
        let Some(heart) = assets.first().or(middle(garrison)).map(|piece| piece.position) else { return };
        let threat = nearest(threats, heart).map(|threat| threat.position);
        if let Some(threat) = threat
            && let Some(asset) = nearest(assets.iter().filter(|asset| asset.is_finished), threat)
        {
            // The post drifts to the side from which attacks come.
            let facing = towards(asset.position, threat, 2 * TILE);
            let post = self.post.map_or(facing, |post| towards(post, facing, distance(post, facing).min(2 * TILE)));
            self.post = Some(post);
            self.needs.front = Some(post);
        }
        let post = *self.post.get_or_insert_with(|| {
            let enemy = nearest(&now.view.enemies, heart).filter(|_| !assets.is_empty());
            enemy.map_or(heart, |enemy| towards(heart, enemy.position, 5 * TILE))
        });
        if matches!(now.errand, Errand::Defend) {
            self.needs.front.get_or_insert(post);
        }
        let mut free: Vec<&Piece> =
            garrison.iter().filter(|piece| !piece.is_carried && !matches!(piece.order, Order::Enter(_))).collect();
        for bunker in now.view.finished(UnitType::TERRAN_BUNKER) {
            let inside = controls.battle().unit(bunker.id).map_or(4, |unit| unit.passengers().len());
            let coming = garrison.iter().filter(|piece| piece.order == Order::Enter(bunker.id)).count();
            for _ in inside + coming..star_edit_chk::BUNKER_CAPACITY.into() {
                let crew = free
                    .iter()
                    .enumerate()
                    .filter(|(_, piece)| piece.kind == UnitType::TERRAN_MARINE && !piece.has_target);
                let Some((index, _)) = crew.min_by_key(|(_, piece)| piece.distance(bunker.position)) else { break };
                controls.order(free.swap_remove(index).id, Order::Enter(bunker.id));
            }
        }
        // A garrison that is not clearly the stronger lets the attackers come to its Bunkers and workers.
        let may_sally = 2 * strength(free.iter().copied()) > 3 * strength(threats);
        let threat = threat.filter(|_| may_sally || threats.iter().any(|threat| threat.has_target));
        for piece in free {
            let is_ward = self.needs.wards.contains(&piece.id);
            let foe = nearest(now.view.enemies.iter().filter(|enemy| enemy.strength > 0), piece.position);
            let is_spared = is_ward && (piece.health < self.habits.retreats_below.max(50) || piece.strength == 0);
            let order = match (threat, foe) {
                (_, Some(foe)) if is_spared && foe.distance(piece.position) <= 8 * TILE => {
                    Order::Move(towards(heart, foe.position, -4 * TILE))
                }
                _ if is_ward && piece.distance(heart) > 6 * TILE && (is_spared || threat.is_none()) => {
                    Order::Move(heart)
                }
                _ if is_spared || (is_ward && (threat.is_none() || garrison.len() > 8)) => continue,
                (Some(threat), _) => {
                    Order::AttackMove(nearest(threats, piece.position).map_or(threat, |near| near.position))
                }
                // One that has been drawn far out, or was called back, does not stop to fight on its way home.
                (None, _) if piece.distance(post) > 24 * TILE && piece.has_target => Order::Move(post),
                (None, _) if piece.distance(post) > 4 * TILE + 3 * garrison.len() as i32 && piece.is_idle() => {
                    Order::AttackMove(post)
                }
                (None, _) if piece.distance(post) > 24 * TILE && piece.order != Order::Move(post) => {
                    Order::AttackMove(post)
                }
                (None, _) => continue,
            };
            controls.order(piece.id, order);
        }
    }
}
