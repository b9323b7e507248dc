//! Who sees whom.

use star_edit_chk::Player;

use super::Battle;
use crate::geometry::{dot, gap};
use crate::unit::{States, Unit, UnitId};

/// No unit sees farther than this.
const LONGEST_SIGHT: i32 = 352;
/// Sight is by whole tiles, which adds half a tile on average.
const TILE_SLACK: i32 = 16;
const KEPT_FRAMES: u32 = 12;
const REVEALED_FRAMES: u32 = 48;

impl Battle {
    /// Whether a player sees a unit well enough to aim at it.
    pub fn is_visible(&self, id: UnitId, player: Player) -> bool {
        let (Some(unit), Some(side)) = (self.unit(id), self.sides.get(player.index())) else { return false };
        if side.eyes & unit.side() != 0 {
            return true;
        }
        let around = unit.bounds.grown(LONGEST_SIGHT + TILE_SLACK);
        let anyone = |does: &dyn Fn(&Unit) -> bool| {
            self.fighters.find(around, side.eyes, |entry| does(&self.units[usize::from(entry.slot)])).is_some()
        };
        let is_revealed = unit.exposure.revealed_until > self.frame && unit.exposure.revealed_to & side.eyes != 0;
        (is_revealed || anyone(&|viewer| self.sees_spot_of(viewer, unit)))
            && (!unit.is_hidden() || anyone(&|viewer| detects(viewer, unit)))
    }

    fn sees_spot_of(&self, viewer: &Unit, unit: &Unit) -> bool {
        gap(dot(viewer.position), unit.bounds) <= viewer.profile.sight + TILE_SLACK
            && (viewer.is_flying() || self.field.level(viewer.position) >= self.field.level(unit.position))
    }

    /// Whether the unit in `slot` can aim at the one in `other`. An answer that took a search is kept for a few frames.
    pub(super) fn sees(&mut self, slot: usize, other: usize) -> bool {
        let viewer = &self.units[slot];
        let unit = &self.units[other];
        if !unit.is_hidden() && self.sees_spot_of(viewer, unit) {
            return true;
        }
        let side = viewer.side();
        let mut exposure = unit.exposure;
        if exposure.expires <= self.frame {
            exposure.known = 0;
            exposure.seen_by = 0;
            exposure.expires = self.frame + KEPT_FRAMES;
        }
        if exposure.known & side == 0 {
            exposure.known |= side;
            if self.is_visible(unit.id, viewer.owner) {
                exposure.seen_by |= side;
            }
            self.work += 4;
            self.units[other].exposure = exposure;
        }
        exposure.seen_by & side != 0
    }

    /// A hit shows the attacker's spot to its victim for a moment.
    pub(super) fn reveal(&mut self, attacker: usize, victim: usize) {
        let side = self.units[victim].side();
        let exposure = &mut self.units[attacker].exposure;
        if exposure.revealed_until <= self.frame {
            exposure.revealed_to = 0;
        }
        if exposure.revealed_to & side == 0 {
            exposure.revealed_to |= side;
            exposure.known &= !side;
        }
        exposure.revealed_until = self.frame + REVEALED_FRAMES;
    }
}

fn detects(viewer: &Unit, unit: &Unit) -> bool {
    viewer.profile.detection > 0
        && !viewer.states.intersects(States::UNFINISHED | States::DISABLED | States::HALLUCINATION)
        && gap(dot(viewer.position), unit.bounds) <= viewer.profile.detection
}
