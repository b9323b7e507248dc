//! Finding a mission's places on a map. The terrain crate reads the descriptions; the mission's names are known here.

use std::collections::BTreeMap;

use star_edit_chk::{Point, Scenario};
use star_edit_terrain::{Ground, Place, PlaceError, PlaceNames};
use star_edit_triggers::resolve;

use super::NO_LAND_ROUTE;
use crate::diagnostic::{Fault, Problem, Severity, nearest};
use crate::plan::{PlaceId, Plan, SideId, place_key};
use crate::source::Span;

/// The longest chain of places in which each is described by the next.
pub const MAX_PLACE_CHAIN: usize = 24;

/// Where the places and the sides' homes lie. Places that are a cast member's name are left out.
pub(super) struct Survey {
    pub points: BTreeMap<PlaceId, Point>,
    pub homes: BTreeMap<SideId, Point>,
    pub problems: Vec<Problem>,
}

/// Something whose point depends on other points.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Place(PlaceId),
    Home(SideId),
}

/// Why a point was not found.
pub(super) enum Missing {
    OnTerrain(PlaceError),
    InMission(Fault),
}

impl From<PlaceError> for Missing {
    fn from(error: PlaceError) -> Self {
        Self::OnTerrain(error)
    }
}

pub(super) struct Atlas<'a> {
    pub plan: &'a Plan,
    pub ground: Ground<'a>,
    scenario: &'a Scenario<'a>,
    further_bases: Vec<Point>,
    /// Failures are kept too, or a chain of faulty names would be tried again at every link.
    known: BTreeMap<Subject, Result<Point, Fault>>,
    /// What is being looked for, outermost first.
    chain: Vec<Subject>,
    /// The first place that was measured in a straight line for want of a ground route.
    measured_by_air: Option<PlaceId>,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        scenario: &'a Scenario<'a>,
        ground: Ground<'a>,
        further_bases: Vec<Point>,
    ) -> Self {
        Self { plan, ground, scenario, further_bases, known: BTreeMap::new(), chain: Vec::new(), measured_by_air: None }
    }

    pub(super) fn survey(mut self, mission: Span) -> Survey {
        let names = &self.plan.names;
        let mut survey = Survey { points: BTreeMap::new(), homes: BTreeMap::new(), problems: Vec::new() };
        let active = names.sides.ids().filter(|&side| names.sides[side].active);
        for side in [SideId::PLAYER, SideId::ENEMY].into_iter().chain(active) {
            match self.find(Subject::Home(side)) {
                Ok(home) => _ = survey.homes.insert(side, home),
                Err(fault) => {
                    // Everything else is measured from the homes, so one that is missing is the only fault worth telling.
                    let name = self.plan.names.sides.home_name(side);
                    let span = names.places.named(name).map_or(mission, |place| names.places[place].description.span);
                    survey.problems.push(not_found(name, fault).at(span));
                    return survey;
                }
            }
        }
        for (id, place) in names.places.iter() {
            match self.find(Subject::Place(id)) {
                Ok(point) => _ = survey.points.insert(id, point),
                Err(_) if names.cast.find(&place.description).is_some() => {}
                Err(fault) => survey.problems.push(not_found(&place.name, fault).at(place.description.span)),
            }
        }
        if let Some(place) = self.measured_by_air.map(|id| &names.places[id]) {
            let message = format!("no ground route leads there, so `{}` was measured in a straight line", place.name);
            let fault = Fault::new(message).help("look at the mission's picture to see which ground it fell on");
            survey.problems.push(fault.at(place.description.span).found_by(Severity::Note, NO_LAND_ROUTE));
        }
        survey
    }

    pub(super) fn find(&mut self, subject: Subject) -> Result<Point, Fault> {
        if let Some(known) = self.known.get(&subject) {
            return known.clone();
        }
        if self.chain.contains(&subject) {
            return Err(Fault::new(format!("`{}` is described in terms of itself", self.name_of(subject))));
        }
        // The places that `places` defines are the only links that an author can add.
        let is_link = |link: &&Subject| matches!(link, Subject::Place(id) if self.plan.names.places[*id].named);
        if self.chain.iter().filter(is_link).count() == MAX_PLACE_CHAIN {
            let fault = Fault::new(format!("it is described through a chain of more than {MAX_PLACE_CHAIN} places"));
            return Err(fault.help("describe one of them from `start` or `enemy` instead"));
        }
        self.chain.push(subject);
        let found = match subject {
            Subject::Place(id) => self.read(&self.plan.names.places[id].description),
            Subject::Home(side) => self.choose_home(side),
        };
        self.chain.pop();
        self.known.insert(subject, found.clone());
        found
    }

    fn name_of(&self, subject: Subject) -> &'a str {
        match subject {
            Subject::Place(id) => &self.plan.names.places[id].name,
            Subject::Home(side) => self.plan.names.sides.home_name(side),
        }
    }

    /// A name that the mission knows is never read as a description.
    fn read(&mut self, description: &str) -> Result<Point, Fault> {
        if let Some(point) = self.named(description)? {
            return Ok(point);
        }
        self.locate(&description.parse().map_err(Fault::new)?)
    }

    pub(super) fn locate(&mut self, place: &Place) -> Result<Point, Fault> {
        let ground = self.ground;
        ground.locate_with(place, self).map_err(|missing| match missing {
            Missing::InMission(fault) => fault,
            Missing::OnTerrain(PlaceError::UnknownName(name)) => self.unknown(&name),
            Missing::OnTerrain(error) => match &self.plan.names.places.land {
                Some(land) => Fault::new(error).help(format!("this land has {}", land.places.join(", "))),
                None => Fault::new(error).help("describe it another way, such as `halfway` or `30% along the route`"),
            },
        })
    }

    /// What a name means in this mission, or `None` if it is left to the terrain.
    fn named(&mut self, name: &str) -> Result<Option<Point>, Fault> {
        let names = &self.plan.names;
        let key = place_key(name);
        // `Exit = "Exit"` only gives a size or a marker to a location of the base map.
        let defined = names.places.named(name).filter(|&id| place_key(&names.places[id].description) != key);
        if let Some(id) = defined {
            return self.find(Subject::Place(id)).map(Some);
        }
        if let Some(center) = self.location(|own| own == name) {
            return Ok(Some(center));
        }
        let side = if key == "start" { Some(SideId::PLAYER) } else { names.sides.find(&key).ok() };
        match side {
            Some(side) => self.find(Subject::Home(side)).map(Some),
            None if names.places.land.is_some() => Ok(self.location(|own| place_key(own) == key)),
            None => Ok(None),
        }
    }

    /// The centre of the base map's first location whose name passes a test.
    fn location(&self, is_meant: impl Fn(&str) -> bool) -> Option<Point> {
        let mut locations = self.scenario.locations();
        let found = locations.find(|&(id, _)| self.scenario.location_name(id).is_some_and(|name| is_meant(&name)));
        found.map(|(_, location)| location.bounds().center())
    }

    fn unknown(&self, name: &str) -> Fault {
        let own = self.plan.names.places.iter().filter(|(_, place)| place.named).map(|(_, place)| place.name.clone());
        let built_in = ["start", "enemy", "halfway", "choke", "natural", "center"].map(String::from);
        let mut known: Vec<String> = own.chain(built_in).collect();
        match &self.plan.names.places.land {
            Some(land) => {
                known.extend(land.places.iter().filter(|place| !known.contains(place)).cloned().collect::<Vec<_>>())
            }
            None => {
                known.extend(resolve::location(self.scenario, name).err().iter().flat_map(|it| it.nearest().to_vec()))
            }
        }
        let help = match nearest(name, &known) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                let known = known.join(", ");
                format!("define it under `places`, or use one of {known}, \"enemy's second base\", {}", Place::FORMS)
            }
        };
        Fault::new(format!("nothing is called `{name}`")).help(help).about(name)
    }
}

impl PlaceNames for Atlas<'_> {
    type Error = Missing;

    fn point(&mut self, name: &str) -> Result<Option<Point>, Missing> {
        self.named(name).map_err(Missing::InMission)
    }

    fn further_bases(&self) -> &[Point] {
        &self.further_bases
    }

    fn measures_by_air(&mut self) -> bool {
        if let Some(&Subject::Place(id)) = self.chain.last() {
            self.measured_by_air.get_or_insert(id);
        }
        true
    }
}

fn not_found(name: &str, mut fault: Fault) -> Fault {
    fault.message = format!("the place `{name}` could not be found: {}", fault.message);
    fault
}
