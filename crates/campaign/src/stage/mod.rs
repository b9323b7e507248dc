//! Fitting a plan to the ground of one map: where its places lie and where everything stands.

mod atlas;
mod groups;
mod towns;

use std::collections::BTreeMap;

use star_edit_chk::{Point, Rect, Scenario, TILE, UnitTraits, UnitType};
use star_edit_terrain::{Ground, Object, Terrain, Walker};

use self::atlas::Atlas;
use crate::diagnostic::{Fault, Problem};
use crate::phrase::{Squad, Step};
use crate::plan::{Group, Notes, PlaceId, Plan, Role, SideId};
use crate::source::Span;

/// The most units that a mission places: all that the classic game can hold.
pub const MAX_UNITS: usize = 1700;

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
    points: BTreeMap<PlaceId, Point>,
    notes: Notes,
}

impl<'p> Stage<'p> {
    pub(crate) fn new(plan: &'p Plan, scenario: &Scenario<'_>, span: Span) -> Result<Self, Vec<Problem>> {
        let wanted: u32 = plan.groups.iter().flat_map(|group| &group.squads).map(|squad| squad.count).sum();
        if wanted as usize > MAX_UNITS {
            return Err(vec![
                Fault::new(format!("this mission places {wanted} units; the game holds {MAX_UNITS}")).at(span),
            ]);
        }
        let (homes, points, notes) = Default::default();
        let mut stage =
            Self { plan, terrain: Terrain::new(scenario), placed: Vec::new(), homes, halls: Vec::new(), points, notes };
        stage.furnish(span);
        let atlas = Atlas::new(plan, scenario, stage.ground());
        (stage.points, stage.homes) = atlas.survey(span)?;
        stage.keep_furnishings_for_towns();

        stage.found_towns();
        stage.place_markers();
        stage.place_groups(Group::is_landmark);
        stage.build_towns();
        stage.place_groups(|group| !group.is_landmark());
        stage.follow_cast();
        stage.check_cast();
        std::mem::take(&mut stage.notes).or(stage)
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        self.terrain.ground(Walker::default())
    }

    pub(crate) fn point(&self, place: PlaceId) -> Point {
        self.points.get(&place).copied().unwrap_or(self.home(SideId::PLAYER))
    }

    pub(crate) fn home(&self, side: SideId) -> Point {
        self.homes.get(&side).copied().unwrap_or_default()
    }

    /// A point some tiles out from a side's home, on the way to its foe.
    pub(crate) fn front(&self, side: SideId, tiles: u32) -> Point {
        self.towards_foe(side, self.home(side), tiles)
    }

    fn towards_foe(&self, side: SideId, home: Point, tiles: u32) -> Point {
        let is_hostile = self.plan.names.sides[side].role == Role::Enemy;
        let foe = self.home(if is_hostile { SideId::PLAYER } else { SideId::ENEMY });
        self.ground()
            .route(home, foe)
            .map_or(home, |route| route.point_after((tiles * TILE as u32).min(route.length() / 3)))
    }

    /// A square on the map.
    pub(crate) fn square(&self, center: Point, tiles: u32) -> Rect {
        let (reach, map) = (tiles as i32 * TILE / 2, self.terrain.bounds());
        // Both edges shrink together, so that the centre, where units are created, stays put.
        let (x, y) = (
            reach.min(center.x).min(map.right - center.x).max(1),
            reach.min(center.y).min(map.bottom - center.y).max(1),
        );
        Rect::new((center.x - x).max(0), (center.y - y).max(0), center.x + x, center.y + y)
    }

    fn add(&mut self, unit: UnitType, side: SideId, at: Point, span: Span) -> &mut Placed {
        let object = Object::new(unit, self.plan.names.sides.player(side), at);
        self.terrain.add_object(object);
        self.placed.push_mut(Placed { object, span, group: None })
    }

    /// Places a squad as near to a point as there is room, and gives the index of its first unit.
    fn place(&mut self, squad: Squad, near: Point, span: Span) -> usize {
        let first = self.placed.len();
        let ground = self.terrain.ground(if squad.unit.is(UnitTraits::MEN) {
            Walker::of(squad.unit)
        } else {
            Walker::default()
        });
        // Where nobody could build, as in an installation, the game still leaves a placed building standing.
        let is_plain_building = star_edit_terrain::Role::of(squad.unit) == star_edit_terrain::Role::Building;
        let plot = squad.unit.footprint_at(near);
        let unbuilt = || {
            let site = ground.clearing(plot.width() + 2 * TILE, plot.height() + 2 * TILE, near)?;
            Some(vec![squad.unit.snap_to_grid(site)])
        };
        match ground.room_for(squad.unit, squad.count as usize, near).or_else(|| is_plain_building.then(unbuilt)?) {
            Some(spots) => {
                let count = squad.count - spots.len() as u32;
                spots.into_iter().for_each(|at| _ = self.add(squad.unit, squad.side, at, span));
                if count > 0 {
                    self.place(Squad { count, ..squad }, near, span);
                }
            }
            None => {
                let fault = Fault::new(format!(
                    "this map has no room for {} {} near {}, {}",
                    squad.count, squad.unit, near.x, near.y
                ));
                self.notes.add(fault.help("place fewer, or choose a place with more open ground"), span);
            }
        }
        first
    }

    fn place_markers(&mut self) {
        let mut taken: Vec<(Rect, &str)> = Vec::new();
        for (id, place) in self.plan.names.places.iter() {
            let Some(marker) = place.marker else { continue };
            let at = self.ground().clearing(3 * TILE, 2 * TILE, self.point(id)).unwrap_or(self.point(id));
            let pad = self.square(at, place.size.unwrap_or(crate::plan::PLACE_TILES));
            if let Some((_, other)) = taken.iter().find(|(other, _)| other.overlaps(pad)) {
                let fault =
                    Fault::new(format!("on this map, the marked places `{}` and `{other}` overlap", place.name));
                self.notes.add(fault.help("describe one of them differently"), place.description.span);
            }
            taken.push((pad, &place.name));
            self.points.insert(id, at);
            self.add(marker, SideId::PLAYER, at, place.description.span);
        }
    }

    /// A cast member's name, used as a place, is where that member starts.
    fn follow_cast(&mut self) {
        let cast = &self.plan.names.cast;
        for (id, place) in
            self.plan.names.places.iter().filter(|(id, _)| !self.points.contains_key(id)).collect::<Vec<_>>()
        {
            let body = cast.find(&place.description).and_then(|member| cast.members[member].body);
            match self.terrain.objects().iter().find(|object| Some(object.unit) == body) {
                Some(object) => _ = self.points.insert(id, object.position),
                None => self.notes.add(
                    Fault::new(format!("`{}` is not on the map at the start, so it is no place", *place.description)),
                    place.description.span,
                ),
            }
        }
    }

    /// The units that triggers create.
    pub(crate) fn arrivals(&self) -> impl Iterator<Item = Squad> {
        let spawned = self
            .plan
            .steps()
            .flat_map(|step| if let Step::Spawn(squads, _) = &step.value { squads.as_slice() } else { &[] });
        spawned.chain(self.plan.waves.iter().flat_map(|wave| wave.squads.iter().chain(&wave.growth))).copied()
    }

    fn check_cast(&mut self) {
        for member in &self.plan.names.cast.members {
            let Some(body) = member.body else { continue };
            let placed = self.terrain.objects().iter().filter(|object| object.unit == body).count();
            if placed > 1 || self.arrivals().any(|squad| squad.unit == body && squad.member.is_none()) {
                let span = self
                    .placed
                    .iter()
                    .rfind(|placed| placed.object.unit == body)
                    .map_or(member.name.span, |placed| placed.span);
                let fault = Fault::new(format!("{} is a {body}, and this mission has another one", *member.name));
                self.notes.add(fault.help("triggers tell characters apart by their unit: place each once, and give them a unit that nobody else has"), span);
            }
        }
    }

    pub(crate) fn group_of(&self, placed: &Placed) -> Option<&'p Group> {
        placed.group.map(|index| &self.plan.groups[index])
    }
}

fn distance(a: Point, b: Point) -> i32 {
    ((a.x - b.x).pow(2) + (a.y - b.y).pow(2)).isqrt()
}
