//! What each player has the means to do at one moment: where its units can go, and what they can kill.

use std::cell::{OnceCell, RefCell};

use star_edit_chk::{LocationId, Player, Point, Rect, UnitSet, UnitTraits, UnitType};
use star_edit_terrain::{Area, Ground, Walker};

use super::{Place, Refusal};
use crate::game::Game;
use crate::game::counters::Rows;
use crate::meter::work;
use crate::player_set::PlayerSet;
use crate::program::Loc;
use crate::world::Region;
use crate::world::unit::Unit;

/// How far a weapon is taken to reach, in pixels.
const WEAPON_RANGE: i32 = 224;
/// How near its goal an ordered unit is taken to stop.
const ARRIVAL: i32 = 96;
/// The price of a worker: with less, and nothing to mine with, a player builds nothing.
const SMALLEST_PRICE: u32 = 50;

/// What a player can bring against targets on the ground, or against those in the air.
#[derive(Debug, Default)]
struct Arms {
    anywhere: bool,
    areas: Vec<Area>,
    /// The boxes of armed things that stay where they are.
    posts: Vec<Rect>,
    units: usize,
}

#[derive(Debug)]
pub(crate) struct Assets {
    pub(crate) owned: UnitSet,
    /// What it can build and pay for.
    pub(crate) buildable: UnitSet,
    pub(crate) ferry: bool,
    /// Where its ground units and buildings stand.
    pub(crate) areas: Vec<Area>,
    flies: bool,
    arms: [Arms; 2],
}

/// The area under a location's centre, and the areas that touch the location.
type Footing = (OnceCell<Option<Area>>, OnceCell<Vec<Area>>);

type Arrival = ((UnitType, Option<Area>, bool, LocationId), Result<Point, Refusal>);

/// A view of a game that remembers its answers, so it lives only as long as the game stands still.
pub(crate) struct Abilities<'g> {
    pub(crate) game: &'g Game<'g>,
    assets: [OnceCell<Assets>; 12],
    arrivals: RefCell<Vec<Arrival>>,
    footings: Vec<Footing>,
    /// What the game's meter read when this view was made.
    work_before: u64,
}

fn note(areas: &mut Vec<Area>, area: Option<Area>) {
    areas.extend(area.filter(|area| !areas.contains(area)));
}

impl<'g> Abilities<'g> {
    pub(crate) fn new(game: &'g Game<'g>) -> Abilities<'g> {
        let footings = vec![Default::default(); 256];
        let work_before = game.work();
        game.charge(work::ABILITIES);
        Abilities { game, assets: Default::default(), arrivals: RefCell::default(), footings, work_before }
    }

    /// The work done since this view was made.
    pub(crate) fn work(&self) -> u64 {
        self.game.work() - self.work_before
    }

    pub(crate) fn spend(&self, work: u64) {
        self.game.charge(work);
    }

    /// The ground of the smallest units, on which reach is judged when no one unit is meant.
    pub(crate) fn open_ground(&self) -> Ground<'g> {
        self.game.world().terrain.ground(Walker::of(UnitType::ZERG_ZERGLING))
    }

    pub(crate) fn assets(&self, player: Player) -> &Assets {
        self.assets[player.index()].get_or_init(|| self.survey(player))
    }

    fn survey(&self, player: Player) -> Assets {
        let (game, ground) = (self.game, self.open_ground());
        let owned = game.world().types_of(player);
        let commands = game.roster().humans().contains(player) || game.ai_players().contains(player);
        let mines = owned.iter().any(UnitType::is_worker)
            && owned.iter().any(UnitType::is_town_hall)
            && game.units().any(|unit| unit.kind.is_mineral_field());
        let funded = mines || game.counters().get(Rows::ORE, player) >= SMALLEST_PRICE;
        let rulebook = game.world().rulebook;
        let buildable = owned.buildable(|recipe| {
            let is_free = recipe.is_mode_change() || rulebook.settings.stats(recipe.product).minerals == 0;
            commands && rulebook.allows(player, recipe) && (funded || is_free)
        });
        let obtainable = owned.union(buildable).with_earlier_forms();
        let carries = |kind| match kind {
            UnitType::ZERG_OVERLORD => game.world().rulebook.overlords_carry(player, obtainable),
            _ => kind.is_transport(),
        };
        let ferry = obtainable.iter().any(carries);
        let flies = obtainable.iter().any(|kind| kind.is(UnitTraits::FLYER) && kind.is_mobile());
        let mut assets = Assets { owned, buildable, ferry, flies, areas: Vec::new(), arms: Default::default() };
        self.spend(work::TECH_TREE + 3 * game.world().units.scan_cost());
        for unit in game.units().filter(|unit| unit.owner == player && unit.completed && !unit.hallucination) {
            self.spend(work::CANDIDATE);
            let area = (!unit.flying && unit.kind.counts_as(UnitType::ANY_UNIT))
                .then(|| ground.area_at(unit.position))
                .flatten();
            note(&mut assets.areas, area);
            for (arms, air) in assets.arms.iter_mut().zip([false, true]) {
                if unit.kind.can_hit(air) && !unit.disabled {
                    arms.units += 1;
                    match area.filter(|_| unit.kind.is_mobile()) {
                        _ if unit.kind.is_mobile() && (unit.flying || ferry) => arms.anywhere = true,
                        Some(area) => note(&mut arms.areas, Some(area)),
                        None => arms.posts.push(unit.bounds),
                    }
                }
            }
        }
        for (arms, air) in assets.arms.iter_mut().zip([false, true]) {
            for kind in buildable.iter().filter(|&kind| kind.can_hit(air)) {
                arms.anywhere |= ferry || kind.is(UnitTraits::FLYER);
                assets.areas.iter().for_each(|&area| note(&mut arms.areas, Some(area)));
            }
        }
        assets
    }

    /// Whether a small unit in one of `areas` can get into `rect`.
    pub(crate) fn borders(&self, areas: &[Area], rect: Rect) -> bool {
        let ground = self.open_ground();
        self.spend(work::AREA_AT_POINT);
        !areas.is_empty()
            && (ground.area_at(rect.center()).is_some_and(|area| areas.contains(&area)) || {
                self.spend(work::AREAS_IN_BOX);
                ground.areas_touching(rect).iter().any(|area| areas.contains(area))
            })
    }

    /// Whether a small unit put down in one location can walk into another.
    pub(crate) fn joins(&self, from: Loc, to: Loc) -> bool {
        let (ground, locations) = (self.open_ground(), &self.game.world().locations);
        let area = self.footings[usize::from(from)].0.get_or_init(|| {
            self.spend(work::AREAS_IN_BOX);
            let center = locations[from].bounds.center();
            ground.area_at(center).or_else(|| ground.areas_touching(locations[from].bounds).first().copied())
        });
        let touching = self.footings[usize::from(to)].1.get_or_init(|| {
            self.spend(work::AREAS_IN_BOX);
            ground.areas_touching(locations[to].bounds)
        });
        area.is_some_and(|area| touching.contains(&area))
    }

    /// Whether the player can get some unit to within `range` of a box.
    pub(crate) fn can_approach(&self, player: Player, rect: Rect, range: i32) -> bool {
        let assets = self.assets(player);
        let walks = || assets.owned.union(assets.buildable).iter().any(UnitType::is_mobile);
        assets.flies || (walks() && self.borders(&assets.areas, rect.grown(range)))
    }

    pub(crate) fn can_kill(&self, killer: Player, victim: &Unit) -> Result<(), Refusal> {
        let roster = self.game.roster();
        if victim.invincible {
            return Err(Refusal::Invincible);
        }
        let turns_on = roster.computers().contains(killer) && roster.is_hostile(killer, victim.owner);
        if !roster.humans().contains(killer) && !turns_on {
            return Err(Refusal::NotHostile);
        }
        let arms = &self.assets(killer).arms[usize::from(victim.flying)];
        if killer == victim.owner && arms.units <= usize::from(victim.kind.can_hit(victim.flying)) {
            return Err(Refusal::LastArmedUnit);
        }
        let in_range = victim.bounds.grown(WEAPON_RANGE);
        let walks_to = |post: &Rect| {
            let home = self.open_ground().area_at(victim.position);
            victim.flying || self.borders(home.as_slice(), post.grown(WEAPON_RANGE))
        };
        let roams = victim.kind.is_mobile() && self.is_steered(victim);
        if arms.anywhere
            || self.borders(&arms.areas, in_range)
            || arms.posts.iter().any(|post| post.overlaps(in_range))
            || (roams && (arms.posts.iter().any(walks_to) || (victim.flying && !arms.areas.is_empty())))
        {
            Ok(())
        } else if arms.units == 0 && arms.areas.is_empty() {
            Err(Refusal::NoWeapon)
        } else {
            Err(Refusal::OutOfRange)
        }
    }

    /// The first of `candidates` who can kill the unit: its enemies, then its owner and friends.
    pub(crate) fn killer(&self, candidates: PlayerSet, victim: &Unit) -> Result<Player, Refusal> {
        let enemies = candidates.filter(|player| self.game.roster().is_hostile(player, victim.owner));
        let first_human = enemies & PlayerSet::of(self.game.first_human());
        let mut refusal = None;
        for player in first_human.iter().chain((enemies - first_human).iter()).chain((candidates - enemies).iter()) {
            match self.can_kill(player, victim) {
                Ok(()) => return Ok(player),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        Err(refusal.unwrap_or(Refusal::NoKiller))
    }

    fn is_steered(&self, unit: &Unit) -> bool {
        self.game.roster().humans().contains(unit.owner)
            || unit.ordered_to.is_some()
            || self.game.ai_players().contains(unit.owner)
    }

    /// Where the unit would stand on arriving.
    pub(crate) fn destination(&self, unit: &Unit, to: Place) -> Result<Point, Refusal> {
        let (game, roster) = (self.game, self.game.roster());
        let lifts = unit.kind.can_lift_off() && roster.humans().contains(unit.owner);
        if !unit.completed || !(unit.kind.is_mobile() || lifts) {
            return Err(Refusal::Immobile);
        }
        let goal = match to {
            Place::Location(location) => game.world().locations[location].bounds,
            Place::Point(point) => Rect::new(point.x, point.y, point.x, point.y).grown(1),
        };
        if !roster.humans().contains(unit.owner) {
            if roster.rescuable().contains(unit.owner) {
                return Err(Refusal::NotRescued);
            }
            let is_enemy_of = |human| roster.computers().contains(unit.owner) && roster.is_hostile(unit.owner, human);
            let is_drawn =
                |human| is_enemy_of(human) && (self.is_steered(unit) || self.can_approach(human, goal, WEAPON_RANGE));
            let is_sent = unit.ordered_to.is_some_and(|target| goal.grown(ARRIVAL).contains(target));
            if !is_sent && !roster.humans().iter().any(is_drawn) {
                return Err(Refusal::NotCommanded);
            }
        }
        let ground = game.world().terrain.ground(Walker::of(unit.kind));
        let flying = unit.flying || lifts;
        let home = (!flying).then(|| ground.area_at(unit.position)).flatten();
        let ferry = !flying && self.assets(unit.owner).ferry;
        self.spend(work::AREA_AT_POINT);
        match to {
            Place::Point(point) if !game.world().terrain.bounds().contains(point) => Err(Refusal::OffTheMap),
            Place::Point(point) if flying => Ok(point),
            Place::Point(point) => match ground.area_at(point) {
                None => Err(Refusal::CannotStand),
                area if ferry || area == home => Ok(point),
                _ => Err(Refusal::NoRoute),
            },
            Place::Location(location) => {
                let key = (unit.kind, home, ferry, location);
                if let Some((_, known)) = self.arrivals.borrow().iter().find(|(known, _)| *known == key) {
                    return *known;
                }
                let found = self.spot_in(Unit { flying, ..*unit }, &game.world().locations[location], home, ferry);
                self.arrivals.borrow_mut().push((key, found));
                found
            }
        }
    }

    fn spot_in(&self, unit: Unit, region: &Region, home: Option<Area>, ferry: bool) -> Result<Point, Refusal> {
        let world = self.game.world();
        let (ground, map) = (world.terrain.ground(Walker::of(unit.kind)), world.terrain.bounds());
        let inside = |spot: &Point| map.contains(*spot) && world.standing(unit, *spot).is_in(region);
        let first_of = |accept: &dyn Fn(Point) -> bool| {
            let center = Some(region.bounds.center()).filter(|spot| inside(spot) && accept(*spot));
            center.or_else(|| {
                self.spend(work::SPOT_SEARCH);
                samples(region.bounds.grown(8), map).into_iter().find(|spot| inside(spot) && accept(*spot))
            })
        };
        if unit.flying {
            return first_of(&|_| true).ok_or(Refusal::LocationExcludesAir);
        }
        self.spend(work::AREAS_IN_BOX);
        let touching = ground.areas_touching(region.bounds);
        let on_foot = home.is_some_and(|home| touching.contains(&home));
        if !on_foot && (touching.is_empty() || !ferry) {
            return Err(if touching.is_empty() { Refusal::CannotStand } else { Refusal::NoRoute });
        }
        let area = if on_foot { home } else { touching.first().copied() };
        first_of(&|spot| ground.area_at(spot) == area).ok_or(Refusal::LocationExcludesGround)
    }
}

/// Points all over a box, nearest to its centre first.
fn samples(rect: Rect, map: Rect) -> Vec<Point> {
    let span = |low: i32, high: i32, edge: i32| {
        let (low, high) = (low.max(0), high.min(edge - 1));
        (low..=high).step_by((high.saturating_sub(low) / 24).max(8) as usize)
    };
    let columns = span(rect.left, rect.right, map.right);
    let rows = span(rect.top, rect.bottom, map.bottom);
    let mut points: Vec<Point> = rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y))).collect();
    points.sort_by_cached_key(|&point| point.distance(rect.center()));
    points
}
