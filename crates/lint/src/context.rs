//! What rules may ask about the map. Everything costly is worked out on first use.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};

use star_edit_chk::{LocationId, Rect, Scenario, StringId, TriggerRecord, UnitTraits, UnitType};
use star_edit_map::{Map, Target};
use star_edit_playtest::{Obstacle, PlayerSet, Possibilities, Simulator, Start};
use star_edit_terrain::{Area, Terrain, Walker};
use star_edit_triggers::Condition;

use crate::analysis::{self, Briefing, Logic, Players, Support, Trigger};
use crate::rule::Stage;
use crate::{Linter, Sibling};

/// [`Linter::check_edit`] takes other triggers into account in maps of up to this many. In a larger one it judges each
/// trigger by itself, and reads comments that silence rules for the whole map only in this many first triggers.
pub const EDIT_LOOKAROUND: usize = 200;

/// The sizes of walker, and the boxes, that were asked about.
type KnownAreas = HashMap<(Walker, Rect), Option<Vec<Area>>>;

/// What a [`Context`] works out on first use and other parts of it borrow, so that it has to live outside.
#[derive(Default)]
pub(crate) struct Shared<'a> {
    terrain: OnceCell<Terrain>,
    simulator: OnceCell<Simulator<'a>>,
}

pub(crate) struct Context<'a> {
    pub(crate) scenario: &'a Scenario<'a>,
    pub(crate) players: Players,
    pub(crate) siblings: Option<&'a [Sibling]>,
    pub(crate) file_name: Option<&'a str>,
    pub(crate) map: &'a Map,
    lent_terrain: Option<Box<dyn Fn() -> &'a Terrain + 'a>>,
    stage: Stage,
    logic: OnceCell<Logic<'a>>,
    briefings: OnceCell<Vec<Briefing>>,
    opening: OnceCell<Vec<Start>>,
    support: OnceCell<Support>,
    shared: &'a Shared<'a>,
    proof: OnceCell<Option<Possibilities<'a>>>,
    moved: OnceCell<BTreeSet<LocationId>>,
    has_briefing: OnceCell<bool>,
    areas: RefCell<KnownAreas>,
    lacking: RefCell<HashMap<Vec<u8>, bool>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(linter: &'a Linter<'_>, stage: Stage, shared: &'a Shared<'a>) -> Self {
        let scenario = linter.map.scenario();
        Self {
            scenario,
            players: Players::of(scenario),
            siblings: linter.siblings.as_deref(),
            file_name: linter.file_name.as_deref(),
            map: linter.map,
            lent_terrain: linter.terrain.as_ref().map(|lend| Box::new(move || -> &'a Terrain { lend() }) as _),
            stage,
            logic: OnceCell::new(),
            briefings: OnceCell::new(),
            opening: OnceCell::new(),
            support: OnceCell::new(),
            shared,
            proof: OnceCell::new(),
            moved: OnceCell::new(),
            has_briefing: OnceCell::new(),
            areas: RefCell::default(),
            lacking: RefCell::default(),
        }
    }

    /// The records that this run may look through.
    pub(crate) fn nearby_records(&self) -> &'a [TriggerRecord] {
        let all = self.scenario.triggers();
        if self.stage == Stage::Edit { &all[..all.len().min(EDIT_LOOKAROUND)] } else { all }
    }

    fn sees_everything(&self) -> bool {
        self.nearby_records().len() == self.scenario.triggers().len()
    }

    /// What all triggers do together. It is absent only after an edit to a large map.
    pub(crate) fn logic(&self) -> Option<&Logic<'a>> {
        self.sees_everything().then(|| self.logic.get_or_init(|| Logic::new(self.scenario, &self.players)))
    }

    /// The trigger with this index, unless it is disabled.
    pub(crate) fn trigger(&self, index: usize) -> Option<Cow<'_, Trigger<'a>>> {
        match self.stage {
            Stage::Edit => Trigger::read(index, self.scenario.triggers().get(index)?, &self.players).map(Cow::Owned),
            _ => self.logic()?.trigger(index).map(Cow::Borrowed),
        }
    }

    pub(crate) fn briefings(&self) -> &[Briefing] {
        let read = |(index, record)| Briefing::read(index, record, &self.players);
        self.briefings.get_or_init(|| self.scenario.briefings().iter().enumerate().map(read).collect())
    }

    fn simulator(&self) -> &'a Simulator<'a> {
        self.shared.simulator.get_or_init(|| Simulator::with_terrain(self.scenario, self.terrain()))
    }

    /// What can never happen. It is absent after an edit to a large map, and in a map without a human.
    pub(crate) fn proof(&self) -> Option<&Possibilities<'a>> {
        if !self.sees_everything() {
            return None;
        }
        self.proof.get_or_init(|| self.simulator().possibilities()).as_ref()
    }

    /// Why the proof holds that a condition is never true for any of these runners.
    pub(crate) fn obstacle(&self, trigger: &Trigger, condition: Condition, runners: PlayerSet) -> Option<Obstacle> {
        let position = trigger.conditions.iter().position(|&own| own == condition)?;
        self.proof()?.obstacle(trigger.index, trigger.condition_slot(position)?, runners)
    }

    /// The triggers that start in the first cycles, with every human present and idle, in the order that they do.
    pub(crate) fn opening(&self) -> &[Start] {
        self.opening.get_or_init(|| analysis::play_opening(self.simulator(), self.players.humans))
    }

    pub(crate) fn support(&self) -> Option<&Support> {
        let logic = self.logic()?;
        Some(self.support.get_or_init(|| Support::new(self, logic)))
    }

    pub(crate) fn has_briefing(&self) -> bool {
        *self.has_briefing.get_or_init(|| self.briefings().iter().any(Briefing::plays))
    }

    /// The start of a string; see [`head`].
    pub(crate) fn head(&self, id: StringId) -> Option<&'a [u8]> {
        head(self.scenario, id)
    }

    pub(crate) fn writes_memory(&self) -> bool {
        self.map.is_eud() && (!self.sees_everything() || self.nearby_records().iter().any(analysis::writes_memory))
    }

    /// Whether a trigger moves the location, or may do so for all that this run can see.
    pub(crate) fn is_moved(&self, location: LocationId) -> bool {
        !self.sees_everything()
            || self.moved.get_or_init(|| analysis::moved_locations(self.scenario)).contains(&location)
    }

    /// The box of a location that stays where it is, and has its centre on the map.
    pub(crate) fn fixed_bounds(&self, location: LocationId) -> Option<Rect> {
        let bounds = self.scenario.location(location)?.bounds();
        (self.scenario.bounds().contains(bounds.center()) && !self.is_moved(location)).then_some(bounds)
    }

    pub(crate) fn terrain(&self) -> &'a Terrain {
        match &self.lent_terrain {
            Some(lend) => lend(),
            None => self.shared.terrain.get_or_init(|| Terrain::new(self.scenario)),
        }
    }

    /// The areas from which a unit can walk into a box, or `None` if some of the ground there is not known.
    pub(crate) fn areas(&self, unit: UnitType, bounds: Rect) -> Option<Vec<Area>> {
        let walker = walker(unit);
        let survey = || {
            let is_known = !bounds.is_inverted() && self.terrain().survey(bounds).unknown_tiles == 0;
            is_known.then(|| self.terrain().ground(walker).areas_touching(bounds))
        };
        self.areas.borrow_mut().entry((walker, bounds)).or_insert_with(survey).clone()
    }

    pub(crate) fn is_for_classic(&self) -> bool {
        self.map.target() == Target::Classic
    }

    /// Whether the archive is known not to hold this path. A bare scenario is taken to have come with the sounds that
    /// it lists.
    pub(crate) fn lacks_member(&self, path: &[u8]) -> bool {
        let look = || {
            // Archives do not mind letter case.
            let is_the_path = |id| self.head(id).is_some_and(|listed| listed.eq_ignore_ascii_case(path));
            let is_listed = || self.scenario.listed_sounds().any(is_the_path);
            let is_bare = std::ptr::eq(self.map.source(), self.scenario.source());
            !(self.map.has_sound(&self.scenario.decode(path)) || is_bare && is_listed())
        };
        *self.lacking.borrow_mut().entry(path.to_vec()).or_insert_with(look)
    }

    pub(crate) fn audio_bytes(&self) -> u64 {
        self.map.sounds().iter().map(|sound| sound.size as u64).sum()
    }
}

/// No more than the first kilobyte of a string, since any number of triggers can share one of any length.
pub(crate) fn head<'a>(scenario: &'a Scenario<'_>, id: StringId) -> Option<&'a [u8]> {
    let table = scenario.strings();
    let rest = table.as_bytes().get(table.offset(id)?..)?;
    let head = rest[..rest.len().min(1024)].split(|&byte| byte == 0).next()?;
    Some(match str::from_utf8(head) {
        Err(cut) if head.len() == 1024 && cut.error_len().is_none() => &head[..cut.valid_up_to()],
        _ => head,
    })
}

/// A class walks as its smallest members do, so that nothing is called out of reach too readily.
pub(crate) fn walker(unit: UnitType) -> Walker {
    Walker::of(if unit.is(UnitTraits::MEN) { unit } else { UnitType::ZERG_ZERGLING })
}
