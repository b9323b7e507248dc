//! Fitting a plan to the ground of one map: where its places lie and where everything stands.
//!
//! The stage works on a copy of the terrain and changes no map. What it decides is in [`Stage::placed`] and in the
//! answers that it gives to the emitter. Whatever does not stand as the author wrote it is reported at their line.

mod arrivals;
mod atlas;
mod bunkers;
mod cast;
mod furnishing;
mod groups;
mod homes;
mod kits;
mod party;
mod placing;
mod shapes;
mod towns;
mod transports;

use std::collections::BTreeMap;

use star_edit_chk::{Player, Point, Rect, Scenario, TILE, UnitType};
use star_edit_terrain::{Ground, Object, Terrain, Walker};

use self::arrivals::Site;
pub(crate) use self::arrivals::arrivals;
use self::atlas::Atlas;
pub use self::atlas::MAX_PLACE_CHAIN;
use self::bunkers::Garrison;
pub use self::bunkers::MAX_MANNED_BUNKERS;
use crate::diagnostic::{Fault, Problem, Severity};
use crate::plan::{Group, PLACE_TILES, PlaceId, Plan, Role, SideId};
use crate::source::Span;

/// The most units that a mission places: all that the classic game can hold.
pub const MAX_UNITS: usize = star_edit_chk::MAX_UNITS;

/// A unit to add to the map.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub object: Object,
    pub span: Span,
    /// Its index in the plan's groups.
    pub group: Option<usize>,
}

pub(crate) struct Stage<'p> {
    plan: &'p Plan,
    /// The base map with everything that has been placed.
    pub terrain: Terrain,
    pub placed: Vec<Placed>,
    pub homes: BTreeMap<SideId, Point>,
    /// The town hall of each of the plan's towns.
    pub halls: Vec<Point>,
    /// The Bunkers whose crews stand beside them.
    pub garrisons: Vec<Garrison>,
    /// The type of the transports that the player was given to cross water, if any.
    pub transports: Option<UnitType>,
    /// The characters that the first human hands to another, if that one is there.
    pub dealt: Vec<(Player, UnitType)>,
    /// The homes of the humans after the first.
    seats: BTreeMap<Player, Point>,
    points: BTreeMap<PlaceId, Point>,
    /// Where the buildings that scenes create will stand.
    sites: Vec<Site>,
    /// Ground on which nothing more is placed.
    reserved: Vec<Rect>,
    problems: Vec<Problem>,
}

impl<'p> Stage<'p> {
    /// Stages a mission, and returns its errors, warnings and notes. After an error the stage is still whole enough for
    /// further faults to be found, but no map may be made of it.
    pub(crate) fn new(plan: &'p Plan, scenario: &Scenario<'_>, span: Span) -> (Self, Vec<Problem>) {
        let mut stage = Self {
            plan,
            terrain: Terrain::new(scenario),
            placed: Vec::new(),
            homes: BTreeMap::new(),
            halls: Vec::new(),
            garrisons: Vec::new(),
            transports: None,
            dealt: Vec::new(),
            seats: BTreeMap::new(),
            points: BTreeMap::new(),
            sites: Vec::new(),
            reserved: Vec::new(),
            problems: Vec::new(),
        };
        let further_bases = stage.furnish(span);
        let is_laid_out = plan.names.places.land.is_some() || !further_bases.is_empty();
        let survey = Atlas::new(plan, scenario, stage.ground(), further_bases).survey(span);
        stage.points = survey.points;
        stage.homes = survey.homes;
        stage.remove_idle_furnishings();
        stage.populate(is_laid_out, span);

        // What was put at a place that could not be found stands anywhere, and its faults would only mislead.
        let mut problems = survey.problems;
        if problems.iter().all(|problem| problem.severity != Severity::Error) {
            problems.append(&mut stage.problems);
        }
        (stage, problems)
    }

    /// What is hardest to move comes first: halls, markers, the author's buildings, the towns' buildings, then units.
    fn populate(&mut self, is_laid_out: bool, span: Span) {
        let mut wanted = 0;
        for group in &self.plan.groups {
            let copies = |squad| self.owners_of(group, squad).len() as u32;
            wanted += group.squads.iter().map(|squad| squad.count * copies(squad)).sum::<u32>();
        }
        if wanted as usize > MAX_UNITS {
            self.refuse(Fault::new(format!("this mission places {wanted} units; the game holds {MAX_UNITS}")), span);
        }
        let towns = self.found_towns();
        self.pitch_camps();
        self.place_markers(is_laid_out);
        self.place_buildings(Group::has_priority);
        self.build_towns(&towns);
        self.place_buildings(|group| !group.has_priority() && !group.if_missing);
        self.adopt_halls();
        self.equip_buildings(|group| !group.if_missing || group.has_priority());
        self.staff_towns(&towns);
        self.place_troops(|group| !group.if_missing);

        // An archetype adds only what the mission does not have by now.
        let is_supplied = |group: &Group| group.if_missing && !group.has_priority();
        self.place_buildings(is_supplied);
        self.equip_buildings(is_supplied);
        self.place_troops(|group| group.if_missing);

        self.occupy_everyone(span);
        self.follow_cast();
        self.provide_transports(span);
        self.plan_arrivals();
        self.check_cast();
        self.check_groups();
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        self.terrain.ground(Walker::default())
    }

    pub(crate) fn point(&self, place: PlaceId) -> Point {
        self.points.get(&place).copied().unwrap_or(self.home(SideId::PLAYER))
    }

    pub(crate) fn home(&self, side: SideId) -> Point {
        self.homes.get(&side).copied().unwrap_or(self.terrain.bounds().center())
    }

    /// A point some tiles out from a side's home, on the way to its foe.
    pub(crate) fn front(&self, side: SideId, tiles: u32) -> Point {
        self.towards_foe(side, self.home(side), tiles)
    }

    fn towards_foe(&self, side: SideId, home: Point, tiles: u32) -> Point {
        let is_hostile = self.plan.names.sides[side].role == Role::Enemy;
        let foe = self.home(if is_hostile { SideId::PLAYER } else { SideId::ENEMY });
        // On an island, the front is the shore that faces the foe.
        let goal = self.ground().nearest_ground(foe, Some(home)).unwrap_or(home);
        let share = if self.ground().connected(home, foe) { 3 } else { 2 };
        match self.ground().route(home, goal) {
            Some(route) => route.point_after((tiles * TILE as u32).min(route.length() / share)),
            None => home,
        }
    }

    /// A square on the map.
    pub(crate) fn square(&self, center: Point, tiles: u32) -> Rect {
        let reach = tiles as i32 * TILE / 2;
        let map = self.terrain.bounds();
        // Both edges shrink together, so that the centre, where units are created, stays put.
        let across = reach.min(center.x).min(map.right - center.x).max(1);
        let down = reach.min(center.y).min(map.bottom - center.y).max(1);
        Rect::new((center.x - across).max(0), (center.y - down).max(0), center.x + across, center.y + down)
    }

    /// The square that a place covers.
    fn extent(&self, place: PlaceId) -> Rect {
        self.square(self.point(place), self.plan.names.places[place].size.unwrap_or(PLACE_TILES))
    }

    pub(crate) fn group_of(&self, placed: &Placed) -> Option<&'p Group> {
        placed.group.map(|index| &self.plan.groups[index])
    }

    /// The level of the ground at a point. A ramp has none.
    fn level_at(&self, point: Point) -> Option<u8> {
        self.terrain.tile_at(point).filter(|tile| !tile.is_ramp()).map(|tile| tile.level())
    }

    fn are_on_different_levels(&self, a: Point, b: Point) -> bool {
        self.level_at(a).zip(self.level_at(b)).is_some_and(|(a, b)| a != b)
    }

    fn refuse(&mut self, fault: Fault, span: Span) {
        self.problems.push(fault.at(span));
    }

    fn warn(&mut self, rule: &str, fault: Fault, span: Span) {
        self.problems.push(fault.at(span).found_by(Severity::Warning, rule));
    }

    fn note(&mut self, rule: &str, fault: Fault, span: Span) {
        self.problems.push(fault.at(span).found_by(Severity::Note, rule));
    }
}

/// The rule of a warning that something stands elsewhere than the author wrote.
const DISPLACED: &str = "displaced";
/// The rule of a note on what was done because no ground route joins two places.
const NO_LAND_ROUTE: &str = "no-land-route";

/// A number of tiles, in pixels.
const fn tiles(count: u32) -> u32 {
    count * TILE as u32
}

/// A distance in pixels, to the nearest tile.
fn in_tiles(pixels: u32) -> u32 {
    (pixels + tiles(1) / 2) / tiles(1)
}
