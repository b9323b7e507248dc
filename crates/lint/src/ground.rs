//! Whether the ground suits a unit or a location, asked one by one while an edit places them.

use star_edit_chk::{Elevations, LocationId, Point, Scenario};
use star_edit_terrain::{Misfit, Object, Role, Terrain, Walker};

use crate::Finding;
use crate::context::EDIT_LOOKAROUND;
use crate::rule::Hit;
use crate::rules::UNSUITABLE_GROUND;
use crate::silence::Silence;
use crate::wording::{at, location_name};

/// A location of more pixels than this is a region, whose middle does not matter.
const LARGEST_SPOT: i32 = 512;

/// Gathers findings of the rule `unsuitable-ground` during an edit.
///
/// It says more than a run over the whole map does, since whoever has just chosen a spot can still choose a better
/// one, while finished maps stack buildings and put locations on water on purpose.
#[derive(Debug)]
pub struct GroundCheck {
    findings: Vec<Finding>,
    most: usize,
    left_out: usize,
    is_silenced: bool,
}

impl GroundCheck {
    /// Starts a check that keeps `most` findings and only counts further ones, since advice takes a search.
    pub fn new(scenario: &Scenario<'_>, most: usize) -> Self {
        let records = scenario.triggers();
        let first_records = &records[..records.len().min(EDIT_LOOKAROUND)];
        let is_silenced = Silence::new(scenario, first_records, &[]).covers(UNSUITABLE_GROUND, None);
        Self { findings: Vec::new(), most, left_out: 0, is_silenced }
    }

    /// Judges a unit that is about to be added to `terrain`.
    pub fn unit(&mut self, terrain: &Terrain, object: &Object) {
        let Err(misfit) = terrain.fits(object.unit, object.position) else { return };
        let Some(message) = describe_misfit(terrain, object, misfit) else { return };
        self.add(message, || {
            let walker = if object.unit.walks() { Walker::of(object.unit) } else { Walker::default() };
            let spots = terrain.ground(walker).room_for(object.unit, 1, object.position);
            match spots.as_deref() {
                Some([spot, ..]) => format!("the nearest spot where it fits is {}", at(*spot)),
                _ => "choose other ground".to_owned(),
            }
        });
    }

    /// Judges whether ground units can use a location. One for flyers only is not judged.
    pub fn location(&mut self, scenario: &Scenario<'_>, terrain: &Terrain, id: LocationId) {
        const LEVELS: [Elevations; 3] = [Elevations::LOW_GROUND, Elevations::MEDIUM_GROUND, Elevations::HIGH_GROUND];
        let Some(location) = scenario.location(id) else { return };
        let bounds = location.bounds();
        let allows = |level: Elevations| location.elevations().contains(level);
        if bounds.is_inverted() || !LEVELS.into_iter().any(allows) {
            return;
        }
        let name = location_name(scenario, id);
        let ground = terrain.ground(Walker::default());
        let survey = terrain.survey(bounds);
        let areas = ground.areas_touching(bounds);
        let has_starts = !terrain.starts().is_empty();
        let is_reached = |area| !has_starts || !ground.starts_in(area).is_empty();
        let center = bounds.center();
        let under = terrain.tile_at(center).map_or("nothing", |tile| tile.name());
        let is_spot = bounds.width().max(bounds.height()) <= LARGEST_SPOT;

        let problem = if survey.unknown_tiles > 0 && survey.walkable < 0.5 {
            "lies on tiles that the terrain tables do not know, so it may be blocked".to_owned()
        } else if areas.is_empty() {
            format!(
                "has no ground that a unit can stand on ({under}): ground units can neither be created there nor enter it"
            )
        } else if !areas.iter().any(|&area| is_reached(area)) {
            "is on ground that no start location reaches on foot, such as an island or a plateau with no ramp"
                .to_owned()
        } else if !survey.levels.iter().any(|&level| allows(LEVELS[usize::from(level)])) {
            let advice = "allow that elevation: level 0 is low_ground, 1 medium_ground and 2 high_ground";
            let message = format!("location {name} excludes the level of its own ground, so it finds no ground unit");
            self.add(message, || advice.to_owned());
            return;
        } else if is_spot && !ground.area_at(center).is_some_and(is_reached) {
            format!(
                "has its middle off the ground that players reach ({under}); units are created at the middle and sent to it"
            )
        } else {
            return;
        };
        self.add(format!("location {name} {problem}"), || advice_for_location(terrain, center));
    }

    /// The findings that were kept, and how many more there were.
    pub fn finish(self) -> (Vec<Finding>, usize) {
        (self.findings, self.left_out)
    }

    fn add(&mut self, message: String, advice: impl FnOnce() -> String) {
        if self.is_silenced {
            return;
        }
        if self.findings.len() >= self.most {
            self.left_out += 1;
            return;
        }
        let finding = crate::run::finding((UNSUITABLE_GROUND, Hit::new(message)));
        self.findings.push(Finding { advice: Some(advice()), ..finding });
    }
}

/// What the game does with a placed unit that does not fit, unless nothing comes of it.
pub(crate) fn describe_misfit(terrain: &Terrain, object: &Object, misfit: Misfit) -> Option<String> {
    let outcome = match (Role::of(object.unit), misfit) {
        (Role::Walker, Misfit::Unwalkable) => "the game will delete it as the map loads",
        // A burrowed unit needs ground but no room, and a building in the air neither.
        _ if object.passable => return None,
        // No tile of an installation is buildable, and missions there start without a base.
        (Role::Start, Misfit::Unbuildable) if terrain.survey(terrain.bounds()).buildable == 0.0 => return None,
        (Role::Walker, Misfit::Occupied(_)) => "the game will move it aside",
        (Role::Walker, _) => "the game may delete it",
        (Role::Start, _) => "no town hall could be built there",
        _ => "the game will leave it there, though no player could have built it so",
    };
    Some(format!("the {} at {} does not fit, since {misfit}; {outcome}", object.unit, at(object.position)))
}

fn advice_for_location(terrain: &Terrain, center: Point) -> String {
    let ground = terrain.ground(Walker::default());
    let home = terrain.starts().into_iter().map(|(_, start)| start).find(|&start| ground.area_at(start).is_some());
    match ground.nearest_ground(center, home) {
        Some(point) => format!("for ground units, move it to the place \"near {}\"; for flyers it is fine", at(point)),
        None => "it will serve only for flyers and for the view".to_owned(),
    }
}
