//! Finding a mission's places on a map. The terrain crate reads the descriptions; the names in them are known here.

use std::collections::BTreeMap;

use star_edit_chk::{Point, Scenario, TILE, UnitTraits};
use star_edit_terrain::{Ground, Place, PlaceError};
use star_edit_triggers::resolve;

use super::distance;
use crate::diagnostic::{Fault, Problem, nearest};
use crate::phrase::before;
use crate::plan::{Group, Notes, PlaceId, Plan, Role, SideId, Size, place_key};
use crate::source::Span;

/// Two homes closer than this would be one battlefield from the first second.
const LEAST_SEPARATION: i32 = 20 * TILE;
/// Names stand for descriptions that use names; deeper than this they run in a circle.
const MAX_DEPTH: usize = 24;

const SHORT_FORMS: &[(&str, &str)] = &[
    ("halfway", "halfway from start to enemy"),
    ("halfway along the route", "halfway from start to enemy"),
    ("choke", "choke 1 from start to enemy"),
    ("natural", "base 2 of start"),
];

type Survey = (BTreeMap<PlaceId, Point>, BTreeMap<SideId, Point>);

pub(super) struct Atlas<'a> {
    plan: &'a Plan,
    scenario: &'a Scenario<'a>,
    ground: Ground<'a>,
    /// Failures are kept too, or a chain of faulty names would be tried again at every link.
    known: BTreeMap<String, Result<Point, Fault>>,
    depth: usize,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(plan: &'a Plan, scenario: &'a Scenario<'a>, ground: Ground<'a>) -> Self {
        Self { plan, scenario, ground, known: BTreeMap::new(), depth: 0 }
    }

    /// Every place and every side's home. Places that are a cast member's name are left out.
    pub(super) fn survey(mut self, span: Span) -> Result<Survey, Vec<Problem>> {
        let (names, mut notes) = (&self.plan.names, Notes::default());
        let mut homes = BTreeMap::new();
        for side in [SideId::PLAYER, SideId::ENEMY]
            .into_iter()
            .chain(names.sides.ids().filter(|&side| names.sides[side].active))
        {
            let name = if side == SideId::PLAYER { "start" } else { &names.sides[side].name };
            let span = names.places.named(name).map_or(span, |place| names.places[place].description.span);
            // Everything else is measured from the homes, so one that is missing is the only fault worth telling.
            homes.insert(side, self.home(side).map_err(|fault| vec![not_found(name, fault).at(span)])?);
        }
        let mut points = BTreeMap::new();
        for (id, place) in names.places.iter() {
            let found = self.find(&place.description);
            if found.is_ok() || names.cast.find(&place.description).is_none() {
                let found = found.map_err(|fault| not_found(&place.name, fault));
                points.extend(notes.keep(found, place.description.span).map(|point| (id, point)));
            }
        }
        notes.or((points, homes))
    }

    fn find(&mut self, description: &str) -> Result<Point, Fault> {
        if let Some(known) = self.known.get(description) {
            return known.clone();
        } else if self.depth == MAX_DEPTH {
            return Err(Fault::new(format!("`{description}` is described in terms of itself")));
        }
        self.depth += 1;
        let found = self.describe(description);
        self.depth -= 1;
        self.known.insert(description.to_owned(), found.clone());
        found
    }

    fn describe(&mut self, description: &str) -> Result<Point, Fault> {
        if let Some(point) = self.named(description)? {
            return Ok(point);
        }
        let place: Place = description.parse().map_err(Fault::new)?;
        let mut points = BTreeMap::new();
        for name in place.names() {
            points.extend(self.named(name)?.map(|point| (name, point)));
        }
        self.ground.locate(&place, &|name| points.get(name).copied()).map_err(|error| match error {
            PlaceError::UnknownName(name) => self.unknown(&name),
            other => Fault::new(other),
        })
    }

    /// What a name means in this mission, or `None` if it is left to the terrain.
    fn named(&mut self, name: &str) -> Result<Option<Point>, Fault> {
        let names = &self.plan.names;
        let key = place_key(name);
        // `Exit = "Exit"` gives a size or a marker to a location of the base map.
        if let Some(place) =
            names.places.named(name).map(|id| &names.places[id]).filter(|place| place_key(&place.description) != key)
        {
            return self.find(&place.description).map(Some);
        } else if let Some((_, location)) =
            self.scenario.locations().find(|&(id, _)| self.scenario.location_name(id).is_some_and(|own| own == name))
        {
            return Ok(Some(location.bounds().center()));
        } else if let Some((_, long)) = SHORT_FORMS.iter().find(|(short, _)| *short == key) {
            return self.find(long).map(Some);
        } else if let Some(share) = before(&key, "along the route") {
            return self.find(&format!("{share} from start to enemy")).map(Some);
        } else if ["start", "home", "base"].contains(&key.as_str()) {
            return self.home(SideId::PLAYER).map(Some);
        }
        let Some((side, rest)) = names.sides.leading(&key) else { return Ok(None) };
        let home = &names.sides[side].name;
        match (rest, before(rest, "base")) {
            ("" | "base" | "main" | "main base" | "start" | "home", _) => self.home(side).map(Some),
            ("natural" | "expansion", _) => self.find(&format!("base 2 of \"{home}\"")).map(Some),
            (_, Some(ordinal)) => self.find(&format!("base {ordinal} of \"{home}\"")).map(Some),
            _ => Ok(None),
        }
    }

    fn home(&mut self, side: SideId) -> Result<Point, Fault> {
        let names = &self.plan.names;
        let own = names.places.named(if side == SideId::PLAYER { "start" } else { &names.sides[side].name });
        let mut towns = self.plan.towns.iter().filter(|town| town.side == side);
        let town = towns.clone().all(|town| town.at.is_some()).then(|| towns.next()?.at).flatten();
        let is_theirs = |group: &&Group| side != SideId::NEUTRAL && group.squads.iter().any(|squad| squad.side == side);
        let mut groups = self.plan.groups.iter().filter(is_theirs);
        let is_first_enemy = || self.plan.towns.iter().all(|town| town.side != SideId::ENEMY);
        let description = match (own, side, names.sides[side].role) {
            (Some(place), ..) => &names.places[place].description,
            _ if let Some(start) = self.settled_start(side) => return Ok(start),
            (_, SideId::PLAYER, _) => return self.first_start(),
            (_, SideId::ENEMY, _) => return self.far_start(),
            _ if let Some(home) = town.and_then(|place| self.if_found(place)) => return Ok(home),
            (.., Role::Enemy) if is_first_enemy() => "enemy",
            _ if let Some(start) = self.free_start(side)? => return Ok(start),
            (.., Role::Enemy) => "base 3 of enemy",
            // A town on the natural expansion would stand in the player's only way out.
            (.., Role::Ally) if self.needs_town_site(side) && self.find("base 3 of start").is_ok() => "base 3 of start",
            (.., Role::Ally) => "base 2 of start",
            _ if let Some(home) = groups.find_map(|group| self.if_found(group.at?)) => return Ok(home),
            _ => "halfway",
        };
        self.find(description)
    }

    /// A place that cannot be found is reported at its own line, not as a side's home.
    fn if_found(&mut self, place: PlaceId) -> Option<Point> {
        self.find(&self.plan.names.places[place].description).ok()
    }

    fn needs_town_site(&self, side: SideId) -> bool {
        self.plan.towns.iter().any(|town| town.side == side && town.at.is_none() && town.size > Size::None)
    }

    /// The start locations that neither the player nor the enemy has go to further towns: the nearer ones to allies.
    fn free_start(&mut self, side: SideId) -> Result<Option<Point>, Fault> {
        let sides = &self.plan.names.sides;
        let mut claimants: Vec<_> =
            sides.playing().filter(|&other| other > SideId::ENEMY && self.needs_town_site(other)).collect();
        claimants.sort_by_key(|&other| sides[other].role != Role::Ally);
        let Some(rank) = claimants.iter().position(|&other| other == side) else { return Ok(None) };
        let taken = [self.home(SideId::PLAYER)?, self.home(SideId::ENEMY)?];
        let is_free = |hall: &Point| taken.iter().all(|&home| distance(home, *hall) >= LEAST_SEPARATION);
        let starts = self.ground.bases_from(taken[0]).into_iter().filter(|(base, _)| base.start.is_some());
        let free: Vec<Point> = starts.map(|(base, _)| base.hall).filter(is_free).collect();
        let spare = if sides[side].role == Role::Ally { 0 } else { free.len().saturating_sub(claimants.len()) };
        Ok(free.get(rank + spare).copied())
    }

    /// A side that has units on the base map already stays at its own start location.
    fn settled_start(&self, side: SideId) -> Option<Point> {
        let (terrain, player) = (self.ground.terrain(), self.plan.names.sides.player(side));
        let is_settled = terrain
            .objects()
            .iter()
            .any(|it| it.owner == player && (it.unit.is(UnitTraits::MEN) || it.unit.is(UnitTraits::BUILDING)));
        terrain.starts().into_iter().find(|&(owner, _)| is_settled && owner == player).map(|(_, start)| start)
    }

    /// A start location from which another can be reached, if there is one.
    fn first_start(&mut self) -> Result<Point, Fault> {
        let starts: Vec<Point> = self.ground.terrain().starts().into_iter().map(|(_, start)| start).collect();
        let has_neighbour =
            |&&start: &&Point| starts.iter().any(|&other| other != start && self.ground.connected(start, other));
        starts.iter().find(has_neighbour).or(starts.first()).copied().map_or_else(|| self.find("south-west"), Ok)
    }

    fn far_start(&mut self) -> Result<Point, Fault> {
        let start = self.home(SideId::PLAYER)?;
        let bases = self.ground.bases_from(start);
        let mut halls = bases.iter().rev().map(|(base, _)| base);
        let choices =
            [halls.clone().find(|base| base.start.is_some()).map(|base| base.hall), halls.next().map(|base| base.hall)];
        let is_far =
            |spot: &Point| distance(start, *spot) >= LEAST_SEPARATION.min(self.ground.terrain().bounds().right / 3);
        let found =
            choices.into_iter().flatten().find(is_far).or_else(|| self.ground.farthest_from(&[start]).filter(is_far));
        found.ok_or_else(|| {
            Fault::new("no ground far enough from the start can be reached on foot")
                .help("choose a land map, or say where the enemy lives, as in places = { enemy = \"P2\" }")
        })
    }

    fn unknown(&self, name: &str) -> Fault {
        let own = self.plan.names.places.iter().filter(|(_, place)| place.named).map(|(_, place)| place.name.clone());
        let built_in = ["start", "enemy", "halfway", "choke", "natural", "center"].map(String::from);
        let mut known: Vec<String> = own.chain(built_in).collect();
        known.extend(resolve::location(self.scenario, name).err().iter().flat_map(|error| error.nearest().to_vec()));
        let help = nearest(name, &known).map_or_else(
            || {
                format!(
                    "define it under `places`, or use one of {}, \"enemy's second base\", {}",
                    known.join(", "),
                    Place::FORMS
                )
            },
            |near| format!("did you mean `{near}`?"),
        );
        Fault::new(format!("nothing is called `{name}`")).help(help).about(name)
    }
}

fn not_found(name: &str, mut fault: Fault) -> Fault {
    fault.message = format!("the place `{name}` could not be found: {}", fault.message);
    fault
}
