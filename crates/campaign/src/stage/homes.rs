//! Choosing where each side lives, where the author has not said.

use star_edit_chk::{Point, UnitType};
use star_edit_terrain::Place;

use super::atlas::{Atlas, Subject};
use super::tiles;
use crate::diagnostic::Fault;
use crate::plan::{PlaceId, Role, SideId, Size};

/// A base this near to a side's home is that side's.
const OWN_GROUND: u32 = tiles(10);
/// The side of the open square that a town needs, in pixels.
const TOWN_SIDE: i32 = tiles(18) as i32;

impl Atlas<'_> {
    pub(super) fn choose_home(&mut self, side: SideId) -> Result<Point, Fault> {
        if let Some(place) = self.plan.names.places.named(self.plan.names.sides.home_name(side)) {
            return self.find(Subject::Place(place));
        }
        if let Some(start) = self.settled_start(side) {
            return Ok(start);
        }
        let generated = self.plan.names.places.land.as_ref().and_then(|_| self.start_location(side));
        if side == SideId::PLAYER {
            return generated
                .or(self.ground.first_start())
                .map_or_else(|| self.locate(&Place::named("south-west")), Ok);
        }
        let start = self.find(Subject::Home(SideId::PLAYER))?;
        // The author may have moved the player into the home that was made for this side.
        if let Some(home) = generated.filter(|&home| home.distance(start) > OWN_GROUND) {
            return Ok(home);
        }
        if side == SideId::ENEMY {
            return self.ground.opposite_start(start).ok_or_else(|| {
                Fault::new("the map has no ground that is far enough from the start")
                    .help("choose a larger map, or say where the enemy lives, as in places = { enemy = \"P2\" }")
            });
        }
        let enemy = self.find(Subject::Home(SideId::ENEMY))?;
        Ok(self.further_home(side, start, enemy))
    }

    /// The home of a side other than the player and the enemy. The author never named it, so it cannot fail.
    fn further_home(&mut self, side: SideId, start: Point, enemy: Point) -> Point {
        let role = self.plan.names.sides[side].role;
        if let Some(home) = self.place_of_towns(side).and_then(|place| self.if_found(place)) {
            return home;
        }
        if role == Role::Enemy && self.plan.towns.iter().all(|town| town.side != SideId::ENEMY) {
            return enemy;
        }
        // On generated land, every start location was made for some side.
        if self.plan.names.places.land.is_none()
            && let Some(home) = self.free_start(side, start, enemy)
        {
            return home;
        }
        let home = match role {
            Role::Enemy => self.free_base(enemy, &[3, 2], [start, enemy]),
            // A town on the natural expansion would stand in the player's only way out.
            Role::Ally if self.needs_town_site(side) => self.free_base(start, &[3, 2], [start, enemy]),
            Role::Ally => self.free_base(start, &[2], [start, enemy]),
            _ => {
                let halfway = Place::along(0.5, start.into(), enemy.into());
                self.place_of_units(side).or_else(|| self.locate(&halfway).ok()).unwrap_or(start)
            }
        };
        // Remote ground that is no base tends to be a cramped corner.
        let is_base = self.ground.terrain().bases().iter().any(|base| base.hall == home);
        if is_base || !self.needs_town_site(side) {
            return home;
        }
        let roomy = self.ground.clearing(TOWN_SIDE, TOWN_SIDE, home);
        roomy.filter(|&site| site.distance(home) < site.distance(start).min(site.distance(enemy))).unwrap_or(home)
    }

    /// The first of these bases, counted from `origin`, that is nobody's home; or else the most remote ground.
    fn free_base(&mut self, origin: Point, ranks: &[usize], homes: [Point; 2]) -> Point {
        for &rank in ranks {
            if let Ok(hall) = self.locate(&Place::base(rank, origin.into()))
                && homes.iter().all(|&home| home.distance(hall) > OWN_GROUND)
            {
                return hall;
            }
        }
        self.ground.farthest_from(&[origin, homes[0], homes[1]]).unwrap_or(origin)
    }

    /// Where a side's first town is, if the author has said where all its towns are.
    fn place_of_towns(&self, side: SideId) -> Option<PlaceId> {
        let towns = self.plan.towns.iter().filter(|town| town.side == side);
        let places: Option<Vec<PlaceId>> = towns.map(|town| town.at).collect();
        places?.first().copied()
    }

    /// Where the first of a side's units stand that have a place. Neutral things lie all over the map.
    fn place_of_units(&mut self, side: SideId) -> Option<Point> {
        if side == SideId::NEUTRAL {
            return None;
        }
        let mut groups = self.plan.groups.iter().filter(|group| group.squads.iter().any(|squad| squad.side == side));
        groups.find_map(|group| self.if_found(group.at?))
    }

    /// A place that cannot be found is reported at its own line, not as a side's home.
    fn if_found(&mut self, place: PlaceId) -> Option<Point> {
        self.find(Subject::Place(place)).ok()
    }

    fn needs_town_site(&self, side: SideId) -> bool {
        self.plan.towns.iter().any(|town| town.side == side && town.at.is_none() && town.size > Size::None)
    }

    /// The start locations that neither the player nor the enemy has go to further towns: the nearer ones to allies.
    fn free_start(&self, side: SideId, start: Point, enemy: Point) -> Option<Point> {
        let sides = &self.plan.names.sides;
        let mut claimants: Vec<SideId> =
            sides.playing().filter(|&other| other > SideId::ENEMY && self.needs_town_site(other)).collect();
        claimants.sort_by_key(|&other| sides[other].role != Role::Ally);
        let rank = claimants.iter().position(|&other| other == side)?;

        let mut free: Vec<Point> = if self.ground.connected(start, enemy) {
            let bases = self.ground.bases_from(start).into_iter().map(|(base, _)| base);
            bases.filter(|base| base.start.is_some()).map(|base| base.hall).collect()
        } else {
            let mut starts: Vec<Point> = self.ground.terrain().starts().into_iter().map(|(_, at)| at).collect();
            starts.sort_by_key(|&other| other.distance(start));
            starts
        };
        free.retain(|&hall| self.ground.are_apart(start, hall) && self.ground.are_apart(enemy, hall));
        let spare = if sides[side].role == Role::Ally { 0 } else { free.len().saturating_sub(claimants.len()) };
        free.get(rank + spare).copied()
    }

    /// A side that has units on the base map already stays at its own start location.
    fn settled_start(&self, side: SideId) -> Option<Point> {
        let terrain = self.ground.terrain();
        let player = self.plan.names.sides.start_owner(side);
        let is_settled = terrain.objects().iter().any(|it| it.owner == player && it.unit.counts_as(UnitType::ANY_UNIT));
        self.start_location(side).filter(|_| is_settled)
    }

    fn start_location(&self, side: SideId) -> Option<Point> {
        let player = self.plan.names.sides.start_owner(side);
        self.ground.terrain().starts().into_iter().find(|&(owner, _)| owner == player).map(|(_, start)| start)
    }
}
