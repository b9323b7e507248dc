//! Killing units, to be rid of them or for the count.

use star_edit_chk::{Player, UnitType};

use super::{BATCH, Proposal, Proposer, selection};
use crate::costs::event;
use crate::events::Event;
use crate::game::counters::Meaning;
use crate::player_set::PlayerSet;
use crate::program::Quantity;
use crate::world::unit::{Slot, Unit};
use crate::writers::{Subject, Victims};

/// About the most points that one kill scores.
const POINTS_PER_KILL: u32 = 500;
/// The pace at which an army closes in, in pixels a frame.
const MARCHING_SPEED: u32 = 4;

impl<'a> Proposer<'a> {
    /// One owner's part of the victims. At most counts eggs among Men.
    pub(super) fn victims_of(&self, owner: Player, victims: Victims) -> impl Iterator<Item = (Slot, &'a Unit)> {
        let owner = PlayerSet::of(owner);
        let with_eggs = matches!(victims.probe.unit, UnitType::MEN | UnitType::ANY_UNIT);
        let eggs = self.units(if with_eggs { owner } else { PlayerSet::EMPTY }, UnitType::ZERG_EGG);
        let everywhere = self.units(owner, victims.probe.unit).chain(eggs);
        everywhere.filter(move |(_, unit)| victims.probe.location.is_none_or(|location| self.is_inside(unit, location)))
    }

    /// The owners of the victims, the first human's enemies first.
    pub(super) fn owners_of(&self, victims: Victims) -> impl Iterator<Item = Player> + use<> {
        let enemies = victims.owners.filter(|owner| self.game.roster().is_hostile(self.game.first_human(), owner));
        enemies.iter().chain((victims.owners - enemies).iter())
    }

    fn kills_wanted(&self) -> usize {
        let is_a_score = match self.need.subject {
            Subject::Number(Quantity::Counter(rows)) => rows.meanings().any(|row| matches!(row, Meaning::Destroyed(_))),
            _ => false,
        };
        let wanted = if is_a_score { (self.need.gap() / POINTS_PER_KILL).clamp(1, BATCH) } else { self.need.gap() };
        wanted as usize
    }

    pub(super) fn kill(&self) -> Option<Proposal> {
        let victims = self.need.victims(self.game)?;
        self.owners_of(victims).find_map(|owner| self.kill_those_of(owner, victims))
    }

    fn kill_those_of(&self, owner: Player, victims: Victims) -> Option<Proposal> {
        let attack =
            |(_, victim): (Slot, &'a Unit)| Some((victim, self.abilities.attack_on(victim, victims.killers).ok()?));
        let (first, attack) = self.victims_of(owner, victims).find_map(attack)?;
        let killer = attack.killer;
        let mut units = selection(owner, victims.probe.unit, victims.probe.location, None);
        if !self.preferences.is_estimate {
            let within_reach = self.abilities.victims(units, Some(killer), false).ok()?.units.len();
            if self.kills_wanted() < within_reach {
                units.count = Some(self.kills_wanted());
            }
        }
        let cost = if self.game.roster().is_hostile(killer, owner) { event::KILL_ENEMY } else { event::KILL_FRIEND };
        let proposal = Proposal::new(Event::Kill { units, by: Some(killer) }, cost);
        Some(Proposal { labour: self.distance_from(killer, first.position) / MARCHING_SPEED, ..proposal })
    }
}
