//! Where units can go.

use std::collections::BTreeMap;

use star_edit_chk::{LocationId, Player, Point, Rect, UnitType};
use star_edit_terrain::{Area, Ground, Walker};

use super::weapons::WEAPON_RANGE;
use super::{Abilities, Foothold, Place, Refusal};
use crate::meter::work;
use crate::program::Loc;
use crate::world::Region;
use crate::world::unit::Unit;

/// How near its goal an ordered unit is taken to stop, in pixels.
pub(crate) const ARRIVAL: i32 = 96;

/// All that decides where a unit can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Traveller {
    kind: UnitType,
    flying: bool,
    has_transport: bool,
    area: Option<Area>,
    room: Option<Area>,
}

impl Traveller {
    fn foothold(self) -> Foothold {
        let mut foothold = Foothold::default();
        foothold.add(self.area, self.room);
        foothold
    }
}

#[derive(Default)]
pub(super) struct RouteCache {
    /// Where a traveller would stand in a location.
    arrivals: BTreeMap<(Traveller, u32), Result<Point, Refusal>>,
    /// The area in which a unit stands that is put down in a location.
    landings: BTreeMap<Loc, Option<Area>>,
    /// The areas that touch a box.
    touching: BTreeMap<[i32; 4], Vec<Area>>,
}

impl<'g> Abilities<'g> {
    /// The ground of the smallest units, on which reach is judged when no one unit is meant.
    pub(super) fn open_ground(&self) -> Ground<'g> {
        self.game.world().terrain.ground(Walker::of(UnitType::ZERG_ZERGLING))
    }

    /// The foothold of one small unit that stands at a point.
    pub(crate) fn foothold_at(&self, point: Point) -> Foothold {
        self.game.charge(work::AREA_AT_POINT);
        let mut foothold = Foothold::default();
        foothold.add(self.open_ground().area_at(point), self.room_at(point));
        foothold
    }

    fn touches(&self, areas: &[Area], rect: Rect) -> bool {
        let mut cache = self.routes.borrow_mut();
        let touching = cache.touching.entry([rect.left, rect.top, rect.right, rect.bottom]).or_insert_with(|| {
            self.game.charge(work::AREAS_IN_BOX);
            self.open_ground().areas_touching(rect)
        });
        touching.iter().any(|area| areas.contains(area))
    }

    /// Whether a small unit can walk from a foothold into a box.
    pub(crate) fn can_walk(&self, from: &Foothold, goal: Rect) -> Result<(), Refusal> {
        if from.areas.is_empty() {
            return Err(Refusal::NoRoute);
        }
        self.game.charge(work::AREA_AT_POINT);
        let center_is_joined = self.open_ground().area_at(goal.center()).is_some_and(|area| from.areas.contains(&area));
        if !center_is_joined && !self.touches(&from.areas, goal) {
            return Err(Refusal::NoRoute);
        }
        if self.doors_bar(from, goal) { Err(Refusal::ClosedDoor) } else { Ok(()) }
    }

    /// Whether a small unit that is put down in a location can walk into a box, once any doors are open.
    pub(crate) fn leads_to(&self, from: Loc, goal: Rect) -> bool {
        let landing = *self.routes.borrow_mut().landings.entry(from).or_insert_with(|| {
            self.game.charge(work::AREAS_IN_BOX);
            let bounds = self.game.world().locations[from].bounds;
            let ground = self.open_ground();
            ground.area_at(bounds.center()).or_else(|| ground.areas_touching(bounds).first().copied())
        });
        landing.is_some_and(|area| self.touches(&[area], goal))
    }

    /// Whether the player can get some unit to within `range` of a box.
    pub(crate) fn can_approach(&self, player: Player, rect: Rect, range: i32) -> bool {
        let assets = self.assets(player);
        let walks = assets.obtainable.iter().any(UnitType::is_mobile);
        assets.flies || (walks && self.can_walk(&assets.foothold, rect.grown(range)).is_ok())
    }

    /// Whether a human, an Order or an AI script moves the unit about.
    pub(super) fn is_steered(&self, unit: &Unit) -> bool {
        self.game.roster().humans().contains(unit.owner)
            || unit.ordered_to.is_some()
            || self.game.ai_players().contains(unit.owner)
    }

    /// Whether anything would make the unit go to a box.
    fn is_willing(&self, unit: &Unit, goal: Rect) -> Result<(), Refusal> {
        let roster = self.game.roster();
        if roster.humans().contains(unit.owner) {
            return Ok(());
        }
        if roster.rescuable().contains(unit.owner) {
            return Err(Refusal::NotRescued);
        }
        let is_sent = unit.ordered_to.is_some_and(|target| goal.grown(ARRIVAL).contains(target));
        let is_lured_by = |human| {
            let is_enemy = roster.computers().contains(unit.owner) && roster.is_hostile(unit.owner, human);
            is_enemy && (self.is_steered(unit) || self.can_approach(human, goal, WEAPON_RANGE))
        };
        if is_sent || roster.humans().iter().any(is_lured_by) { Ok(()) } else { Err(Refusal::NotCommanded) }
    }

    /// Where the unit would stand on arriving.
    pub(crate) fn destination(&self, unit: &Unit, to: Place) -> Result<Point, Refusal> {
        let world = self.game.world();
        let lifts_off = unit.kind.can_lift_off() && self.game.roster().humans().contains(unit.owner);
        if !unit.completed || !(unit.kind.is_mobile() || lifts_off) {
            return Err(Refusal::Immobile);
        }
        self.is_willing(unit, self.game.bounds_of(to))?;
        self.game.charge(work::AREA_AT_POINT);
        let flying = unit.flying || lifts_off;
        let mut traveller = Traveller { kind: unit.kind, flying, has_transport: false, area: None, room: None };
        if !flying {
            traveller.has_transport = self.assets(unit.owner).has_transport;
            traveller.area = world.terrain.ground(Walker::of(unit.kind)).area_at(unit.position);
            traveller.room = self.room_at(unit.position);
        }
        let location = match to {
            Place::Point(point) => return self.arrival_at(traveller, point),
            Place::Location(location) => location,
        };
        if let Some(known) = self.routes.borrow().arrivals.get(&(traveller, location.0)) {
            return *known;
        }
        let found = self.arrival_in(traveller, Unit { flying, ..*unit }, &world.locations[location]);
        self.routes.borrow_mut().arrivals.insert((traveller, location.0), found);
        found
    }

    fn arrival_at(&self, traveller: Traveller, point: Point) -> Result<Point, Refusal> {
        let terrain = self.game.world().terrain;
        if !terrain.bounds().contains(point) {
            return Err(Refusal::OffTheMap);
        }
        if traveller.flying {
            return Ok(point);
        }
        let area = terrain.ground(Walker::of(traveller.kind)).area_at(point).ok_or(Refusal::CannotStand)?;
        if traveller.has_transport {
            Ok(point)
        } else if Some(area) != traveller.area {
            Err(Refusal::NoRoute)
        } else if self.is_behind_a_door(traveller, point) {
            Err(Refusal::ClosedDoor)
        } else {
            Ok(point)
        }
    }

    fn arrival_in(&self, traveller: Traveller, unit: Unit, region: &Region) -> Result<Point, Refusal> {
        if traveller.flying {
            return self.first_spot(unit, region, |_| true).ok_or(Refusal::LocationExcludesAir);
        }
        self.game.charge(work::AREAS_IN_BOX);
        let ground = self.game.world().terrain.ground(Walker::of(unit.kind));
        let touching = ground.areas_touching(region.bounds);
        let area = match traveller.area {
            _ if touching.is_empty() => return Err(Refusal::CannotStand),
            Some(own) if touching.contains(&own) => own,
            _ if traveller.has_transport => touching[0],
            _ => return Err(Refusal::NoRoute),
        };
        if !traveller.has_transport && self.doors_bar(&traveller.foothold(), region.bounds) {
            return Err(Refusal::ClosedDoor);
        }
        // A location may lie on both sides of a door, and the unit must not end up behind it.
        let can_stand = |spot| ground.area_at(spot) == Some(area) && !self.is_behind_a_door(traveller, spot);
        self.first_spot(unit, region, can_stand).ok_or(Refusal::LocationExcludesGround)
    }

    fn is_behind_a_door(&self, traveller: Traveller, spot: Point) -> bool {
        if traveller.has_transport || self.room_at(spot) == traveller.room {
            return false;
        }
        self.doors_bar_point(&traveller.foothold(), spot)
    }

    /// The spot nearest to a region's centre at which the region finds the unit, and that `accept` takes.
    fn first_spot(&self, unit: Unit, region: &Region, accept: impl Fn(Point) -> bool) -> Option<Point> {
        let world = self.game.world();
        let map = world.terrain.bounds();
        let will_do = |spot: Point| map.contains(spot) && world.standing(unit, spot).is_in(region) && accept(spot);
        if will_do(region.bounds.center()) {
            return Some(region.bounds.center());
        }
        self.game.charge(work::SPOT_SEARCH);
        sample_points(region.bounds.grown(8), map).into_iter().find(|&spot| will_do(spot))
    }

    /// The space that a player's ground units leave in a location.
    pub(crate) fn space_in(&self, location: LocationId, owner: Player) -> Space {
        let region = &self.game.world().locations[location];
        let mut space = Space { bounds: region.bounds, taken: 0 };
        for unit in self.usable_units(owner).filter(|unit| unit.is_in(region)) {
            space.taken += space.share_of(unit);
        }
        space
    }
}

/// How full a location is. Each ground unit takes the share that it would have among as many of its type as can touch
/// the location at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    bounds: Rect,
    taken: u64,
}

impl Space {
    const WHOLE: u64 = 1 << 32;

    fn share_of(&self, unit: &Unit) -> u64 {
        // Workers can be stacked by sending them to mine.
        if unit.flying || unit.burrowed || unit.is_carried() || !unit.kind.walks() || unit.kind.is_worker() {
            return 0;
        }
        let in_a_row = |length: i32, size: i32| length.max(1).unsigned_abs().div_ceil(size.max(1).unsigned_abs()) + 1;
        let columns = in_a_row(self.bounds.width(), unit.bounds.width());
        let rows = in_a_row(self.bounds.height(), unit.bounds.height());
        Space::WHOLE / (u64::from(columns) * u64::from(rows))
    }

    /// Takes up space for one more unit.
    pub(crate) fn admit(&mut self, unit: &Unit) -> Result<(), Refusal> {
        let share = self.share_of(unit);
        if share > 0 && self.taken + share > Space::WHOLE {
            return Err(Refusal::LocationFull);
        }
        self.taken += share;
        Ok(())
    }
}

/// Points all over a box, nearest to its centre first.
pub(crate) fn sample_points(rect: Rect, map: Rect) -> Vec<Point> {
    const MOST_IN_A_ROW: i32 = 24;
    let span = |low: i32, high: i32, edge: i32| {
        let low = low.max(0);
        let high = high.min(edge - 1);
        (low..=high).step_by((high.saturating_sub(low) / MOST_IN_A_ROW).max(8) as usize)
    };
    let columns = span(rect.left, rect.right, map.right);
    let rows = span(rect.top, rect.bottom, map.bottom);
    let mut points: Vec<Point> = rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y))).collect();
    points.sort_by_cached_key(|&point| point.distance(rect.center()));
    points
}
