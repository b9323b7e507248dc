//! Transports for a player who could otherwise never leave the island on which the mission starts.

use star_edit_chk::{Race, UnitType};

use super::placing::Lot;
use super::{NO_LAND_ROUTE, Stage};
use crate::diagnostic::Fault;
use crate::phrase::{Deed, Step, Test};
use crate::plan::{Role, SideId};
use crate::source::Span;

/// A transport takes about this many units of a mixed army.
const UNITS_FOR_EACH: u32 = 4;
const MOST_TRANSPORTS: u32 = 4;

impl Stage<'_> {
    pub(super) fn provide_transports(&mut self, span: Span) {
        let sides = &self.plan.names.sides;
        let home = self.home(SideId::PLAYER);
        let owner = sides.player(SideId::PLAYER);
        let unit = match sides.race(SideId::PLAYER) {
            Race::ZERG => UnitType::ZERG_OVERLORD,
            Race::PROTOSS => UnitType::PROTOSS_SHUTTLE,
            _ => UnitType::TERRAN_DROPSHIP,
        };
        let walkers = self.terrain.objects().iter().filter(|it| it.owner == owner && it.unit.walks()).count() as u32;
        let only_waits =
            self.plan.phases.iter().all(|phase| matches!(phase.test.value, Test::Timer(_) | Test::After(_)));
        if walkers == 0
            || only_waits
            || self.ground().connected(home, self.home(SideId::ENEMY))
            || self.has_a_way_across()
            || self.plan.names.cast.embodied_as(unit).is_some()
        {
            return;
        }
        let count = walkers.div_ceil(UNITS_FOR_EACH).min(MOST_TRANSPORTS);
        for owner in sides.players(SideId::PLAYER) {
            self.place(Lot { unit, count, owner, near: self.home_of(SideId::PLAYER, owner), span });
        }
        self.transports = Some(unit);
        let name = self.plan.names.cast.name_of(unit);
        let fault =
            Fault::new(format!("no ground route joins `start` and `enemy`, so the player was given {count} {name}"));
        self.note(NO_LAND_ROUTE, fault.help("to choose the way across, put a transport in `army`, or spawn one"), span);
    }

    /// Whether the author has provided one: a base to build it in, a transport, a teleporter, or a scene that teleports.
    fn has_a_way_across(&self) -> bool {
        let sides = &self.plan.names.sides;
        let placed = self.terrain.objects().iter().filter_map(|it| Some((sides.of_player(it.owner)?, it.unit)));
        let mut units = placed.chain(self.arrivals().map(|squad| (squad.side, squad.unit)));
        let carries = |unit: UnitType| unit.is_transport() || unit.is_teleporter();
        self.plan.has_town(SideId::PLAYER)
            || units.any(|(side, unit)| sides[side].role != Role::Enemy && carries(unit))
            || !self.plan.teleporters.is_empty()
            || self.plan.steps().any(|step| match &step.value {
                Step::Do { deed: Deed::Teleport(_), whos, .. } => whos.iter().any(|who| !self.plan.is_boss(who.unit)),
                _ => false,
            })
    }
}
