//! Income. Workers stand by the resources, where a raid can kill them, and earn what mining earns in the game.

use star_edit_battle::{Order, UnitId};
use star_edit_chk::{Player, TILE};
use star_edit_playtest::Controls;

use super::workshop::{Funds, Workshop};
use crate::view::{Piece, View, nearest, towards};

/// A hall mines what lies this near.
pub(super) const MINING_REACH: i32 = 12 * TILE;
/// What the first, second and third worker at a field earn in 1,000 frames, and what each of three earns at a refinery.
const ORE_RATES: [u32; 3] = [45, 25, 25];
const GAS_RATE: u32 = 71;
pub(super) const GAS_WORKERS: usize = 3;
/// A trip brings this much.
const LOAD: u32 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Mining {
    /// Thousandths of a mineral and of a unit of gas that are on their way to a hall.
    ore_due: u32,
    gas_due: u32,
    trips: usize,
    frame: u32,
}

/// The resources that a player's halls reach, each with its hall.
pub(super) fn worked<'v>(view: &'v View, sources: &'v [Piece]) -> Vec<(&'v Piece, &'v Piece)> {
    let is_hall =
        |piece: &&Piece| piece.is_building && piece.kind.is_town_hall() && piece.is_finished && !piece.is_flying;
    let halls: Vec<&Piece> = view.own.iter().filter(is_hall).collect();
    let with_hall =
        sources.iter().filter_map(|source| Some((source, nearest(halls.iter().copied(), source.position)?)));
    with_hall.filter(|(source, hall)| hall.distance(source.position) <= MINING_REACH).collect()
}

/// What the fields that a player's halls reach still hold.
pub(super) fn minerals_left(controls: &Controls<'_, '_>, view: &View) -> u32 {
    let fields = worked(view, &view.resources).into_iter().filter(|(source, _)| source.kind.is_mineral_field());
    fields.filter_map(|(field, _)| controls.unit(field.id)).map(|field| u32::from(field.resources)).sum()
}

impl Mining {
    /// Credits what has been mined since the last call and returns it, and sends stray workers back.
    pub(super) fn work(
        &mut self,
        controls: &mut Controls<'_, '_>,
        view: &View,
        player: Player,
        workshop: &Workshop,
        away: &[UnitId],
        wants_gas: bool,
    ) -> Funds {
        let frames = (controls.battle().frame() - self.frame).min(240);
        self.frame = controls.battle().frame();
        let refineries: Vec<Piece> = view
            .own
            .iter()
            .filter(|piece| piece.is_building && piece.kind.is_refinery() && piece.is_finished)
            .copied()
            .collect();
        let refineries = worked(view, &refineries);
        let mut fields = worked(view, &view.resources);
        fields.retain(|(field, _)| field.kind.is_mineral_field());
        let posts: Vec<_> = fields.iter().chain(&refineries).collect();
        if posts.is_empty() {
            return Funds::default();
        }
        let mut miners: usize = 0;
        let is_free = |piece: &&Piece| piece.kind.is_worker() && !piece.is_carried && !away.contains(&piece.id);
        for worker in view.own.iter().filter(is_free).filter(|worker| !workshop.is_busy(worker.id) && worker.is_idle())
        {
            let (source, hall) = posts[worker.id.index() % posts.len()];
            if posts.iter().any(|(source, _)| worker.distance(source.position) <= 4 * TILE) {
                miners += 1;
            } else {
                controls.order(worker.id, Order::Move(towards(source.position, hall.position, 2 * TILE)));
            }
        }
        let spare = if fields.is_empty() { miners } else { miners / 2 };
        let on_gas = if wants_gas || fields.is_empty() { spare.min(GAS_WORKERS * refineries.len()) } else { 0 };
        self.gas_due += on_gas as u32 * GAS_RATE * frames;
        for index in 0..(miners - on_gas).min(ORE_RATES.len() * fields.len()) {
            let (field, hall) = fields[index % fields.len()];
            // Fields at the usual place are 6 tiles from the hall's centre, and each further tile costs a sixteenth.
            let further = (hall.distance(field.position) / TILE - 7).max(0).unsigned_abs();
            self.ore_due += ORE_RATES[index / fields.len()] * frames * (16 - further) / 16;
        }
        let mut income = Funds::default();
        for (due, sources, earned) in
            [(&mut self.ore_due, &fields, &mut income.ore), (&mut self.gas_due, &refineries, &mut income.gas)]
        {
            while *due >= LOAD * 1000 && !sources.is_empty() {
                *due -= LOAD * 1000;
                self.trips += 1;
                *earned += i64::from(controls.mine(player, sources[self.trips % sources.len()].0.id, LOAD as u16));
            }
        }
        income
    }
}
