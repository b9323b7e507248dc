//! Where the units appear that triggers create.

use star_edit_chk::{Point, Rect, TILE, UnitTraits, UnitType};
use star_edit_terrain::{Need, Object, Placement, Terrain, Walker};

use super::{DISPLACED, NO_LAND_ROUTE, Stage, in_tiles, tiles};
use crate::diagnostic::Fault;
use crate::phrase::{Squad, Step};
use crate::plan::{PlaceId, Plan, SideId, Wave};
use crate::source::Span;

/// How far in front of its home a side's waves appear.
const FRONT_TILES: u32 = 12;
/// Units may appear this far outside their place's square without a warning.
const LEEWAY: u32 = tiles(6);
/// The side of the ground that created units stand on, in pixels.
const ARRIVAL_GROUND: i32 = 3 * TILE;

const UNSUPPORTED: &str = "created-without-support";

/// The spots of the buildings of one type that one step creates.
pub(super) struct Site {
    step: Span,
    place: PlaceId,
    squad: Squad,
    spots: Vec<Point>,
}

/// The units that a plan's triggers create.
pub(crate) fn arrivals(plan: &Plan) -> impl Iterator<Item = Squad> {
    let spawned = spawns(plan).flat_map(|(squads, ..)| squads);
    let sold = plan.shops.iter().flat_map(|shop| &shop.goods);
    spawned.chain(sold).chain(plan.waves.iter().flat_map(|wave| wave.squads.iter().chain(&wave.growth))).copied()
}

fn spawns(plan: &Plan) -> impl Iterator<Item = (&[Squad], PlaceId, Span)> {
    plan.steps().filter_map(|step| match &step.value {
        Step::Spawn(squads, place) => Some((squads.as_slice(), *place, step.span)),
        _ => None,
    })
}

impl<'p> Stage<'p> {
    pub(crate) fn arrivals(&self) -> impl Iterator<Item = Squad> + use<'p> {
        arrivals(self.plan)
    }

    /// Each step and wave that creates something at a place which the author has named.
    fn arrivals_by_place(&self) -> Vec<(Vec<Squad>, PlaceId, Span)> {
        let mut all: Vec<_> = spawns(self.plan).map(|(squads, place, span)| (squads.to_vec(), place, span)).collect();
        for wave in &self.plan.waves {
            all.extend(wave.from.map(|from| ([wave.squads.as_slice(), &wave.growth].concat(), from, wave.span)));
        }
        all
    }

    /// Where units appear that are created at a place or moved to it: on free ground, unless only flyers come.
    pub(crate) fn arrival_point(&self, place: PlaceId) -> Point {
        let point = self.point(place);
        let arrivals = self.arrivals_by_place();
        let squads: Vec<&Squad> = arrivals.iter().filter(|(_, at, _)| *at == place).flat_map(|(it, ..)| it).collect();
        if !squads.is_empty() && squads.iter().all(|squad| squad.unit.is(UnitTraits::FLYER)) {
            return point;
        }
        self.ground().arrival_point(point).unwrap_or(point)
    }

    /// Where a side's waves appear that have no `from`.
    pub(crate) fn wave_origin(&self, side: SideId) -> Point {
        let front = self.front(side, FRONT_TILES);
        self.ground().arrival_point(front).unwrap_or(front)
    }

    /// Whether a squad of a wave with no `from` could not walk from its home to its target.
    pub(crate) fn comes_ashore(&self, wave: &Wave, squad: &Squad) -> bool {
        let target = self.point(wave.to);
        wave.from.is_none()
            && squad.unit.walks()
            && self.ground().area_at(target).is_some()
            && !self.ground().connected(self.home(squad.side), target)
    }

    /// Where those land who attack a place from across water: as far from it as its ground allows.
    pub(crate) fn landing(&self, target: PlaceId) -> Point {
        let target = self.point(target);
        let shore = self.ground().farthest_from(&[target, self.home(SideId::PLAYER)]);
        shore.and_then(|shore| self.ground().arrival_point(shore)).unwrap_or(target)
    }

    /// Where the buildings of a `spawn` step stand. The game never shifts a building to make it fit.
    pub(crate) fn sites(&self, step: Span, place: PlaceId, squad: Squad) -> &[Point] {
        let site = self.sites.iter().find(|site| site.step == step && site.place == place && site.squad == squad);
        site.map_or(&[], |site| &site.spots)
    }

    pub(super) fn plan_arrivals(&mut self) {
        let mut mustering = Vec::new();
        for (squads, place, span) in self.arrivals_by_place() {
            if let Some(walker) = squads.iter().find(|squad| squad.unit.walks()) {
                let at = self.arrival_point(place);
                self.check_arrival(walker.unit, place, at, span);
                mustering.push(Rect::centered(at, ARRIVAL_GROUND, ARRIVAL_GROUND));
            }
        }
        // Each building finds those of earlier steps standing.
        let mut later = self.terrain.clone();
        for (squads, place, span) in spawns(self.plan) {
            for &squad in squads.iter().filter(|squad| squad.unit.is(UnitTraits::BUILDING)) {
                self.plan_site(&mut later, &mustering, Site { step: span, place, squad, spots: Vec::new() });
            }
        }
        for wave in &self.plan.waves {
            if wave.squads.iter().any(|squad| self.comes_ashore(wave, squad)) {
                let target = &self.plan.names.places[wave.to].name;
                let fault = Fault::new(format!(
                    "this wave cannot walk to `{target}`, so it lands at the far end of that ground"
                ));
                self.note(NO_LAND_ROUTE, fault.help("`from` chooses where it appears"), wave.span);
            }
        }
    }

    fn plan_site(&mut self, later: &mut Terrain, mustering: &[Rect], mut site: Site) {
        let Squad { unit, side, count, .. } = site.squad;
        let owner = self.plan.names.sides.player(side);
        let name = self.plan.names.cast.name_of(unit);
        let place = &self.plan.names.places[site.place].name;
        let request = Placement::new(unit, count as usize, self.point(site.place)).owned_by(owner).avoiding(mustering);
        let Some(spots) = later.ground(Walker::default()).find_room(&request) else {
            let fault =
                Fault::new(format!("there is no ground near `{place}` on which {count} {name} could be created"));
            let help = "the game creates a building only where a player could build it; `units` can place it anywhere";
            return self.refuse(fault.help(help), site.step);
        };
        self.check_arrival(unit, site.place, spots[0], site.step);
        for &at in &spots {
            let building = Object::new(unit, owner, at);
            let placing = format!("there under `units`, or place the {name} itself from the start");
            match later.lacks(&building) {
                Some(Need::Power) => {
                    let fault = Fault::new(format!(
                        "this {name} may never appear, since no Pylon of its side powers `{place}`"
                    ));
                    self.warn(UNSUPPORTED, fault.help(format!("put a pylon {placing}")), site.step);
                }
                // Maps that are much played create Zerg buildings on bare ground, so this may well work.
                Some(Need::Creep) => {
                    let fault =
                        Fault::new(format!("this {name} may need creep in order to appear, and `{place}` has none"));
                    self.note(UNSUPPORTED, fault.help(format!("to be safe, put a hatchery {placing}")), site.step);
                }
                _ => {}
            }
            later.add_object(building);
        }
        site.spots = spots;
        self.sites.push(site);
    }

    fn check_arrival(&mut self, unit: UnitType, place: PlaceId, at: Point, span: Span) {
        let point = self.point(place);
        let is_on_ground = self.ground().area_at(point).is_some();
        let is_off_level = is_on_ground && self.are_on_different_levels(point, at);
        if !is_off_level && self.extent(place).grown(LEEWAY as i32).overlaps(unit.footprint_at(at)) {
            return;
        }
        let fault = Fault::new(format!(
            "the {} will appear {} tiles from `{}`{}, because {}",
            self.plan.names.cast.name_of(unit),
            in_tiles(at.distance(point)),
            self.plan.names.places[place].name,
            if is_off_level { ", on another level" } else { "" },
            if is_on_ground { "there is no room nearer" } else { "nothing can stand on the ground at that place" },
        ));
        self.warn(DISPLACED, fault.help("choose a place with more open ground"), span);
    }
}
