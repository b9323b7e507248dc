//! A game in which the first human's slot stays empty.
//!
//! The game then places none of that human's units, among which is everything that the party has only once.

use star_edit_chk::{Player, UnitTraits};
use star_edit_terrain::Object;

use super::Lowerer;
use super::flags::FlagKey;
use super::steps::armed;
use crate::logic::{Area, Effect};
use crate::stage::Placed;

/// Each takes a location, and all must fit one trigger.
const MAX_STAND_INS: usize = 24;

impl Lowerer<'_> {
    /// Creates those things for the first human who is there. It must come before any rule that counts units, since the
    /// game would go on using that count for the rest of the cycle.
    pub(super) fn stand_in_for_first_human(&mut self) {
        let span = self.input.title;
        let mut lots: Vec<(Object, u8, Area)> = Vec::new();
        for object in self.unique_objects() {
            let is_alike =
                |(other, ..): &&mut (Object, u8, Area)| other.unit == object.unit && other.unit.is(UnitTraits::MEN);
            if let Some((_, count, _)) = lots.iter_mut().find(is_alike) {
                *count = count.saturating_add(1);
            } else if lots.len() < MAX_STAND_INS {
                let label = format!("Start of {}", self.plan.names.cast.name_of(object.unit));
                lots.push((object, 1, self.square(&label, object.position, 2, span)));
            }
        }
        if lots.is_empty() {
            return;
        }
        for (human, mut leads) in self.leaders().into_iter().skip(1) {
            leads.push(self.is_clear(FlagKey::Started));
            let create = |&(object, count, at): &(Object, u8, Area)| Effect::Create {
                owner: human.into(),
                unit: object.unit,
                count,
                at,
            };
            self.program.rule("Stand in for Player 1", span, leads, lots.iter().map(create).flat_map(armed)).plumbing();
        }
    }

    /// What the author has placed for the first human and not for the second: characters first, and the markers of places.
    fn unique_objects(&self) -> Vec<Object> {
        let placed = &self.stage.placed;
        let is_copied = |own: &Placed| {
            let is_twin = |other: &Placed| (other.object.unit, other.group) == (own.object.unit, own.group);
            placed.iter().any(|other| other.object.owner == Player::PLAYER_2 && is_twin(other))
        };
        let own =
            placed.iter().filter(|it| it.object.owner == Player::PLAYER_1 && it.object.unit.is(UnitTraits::CREATABLE));
        let unique = own.filter(|it| (it.group.is_some() || it.object.unit.is_beacon()) && !is_copied(it));
        let mut objects: Vec<Object> = unique.map(|it| it.object).collect();
        objects.sort_by_key(|object| self.plan.names.cast.embodied_as(object.unit).is_none());
        objects
    }
}
