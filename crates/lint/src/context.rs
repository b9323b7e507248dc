//! What rules may ask about the map. Everything costly is worked out on first use.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};

use star_edit_chk::{LocationId, Rect, Scenario, StringId, TriggerRecord, UnitTraits, UnitType};
use star_edit_map::{Map, Target};
use star_edit_terrain::{Area, Terrain, Walker};

use crate::analysis::{self, Briefing, Logic, Players, Simulated, Trigger};
use crate::rule::Stage;
use crate::{Linter, Sibling};

/// [`Linter::check_edit`] takes other triggers into account in maps of up to this many. In a larger one it judges each
/// trigger by itself, and reads comments that silence rules for the whole map only in this many first triggers.
pub const EDIT_LOOKAROUND: usize = 200;

/// The sizes of walker, and the boxes, that were asked about.
type KnownAreas = HashMap<(Walker, Rect), Option<Vec<Area>>>;

pub(crate) struct Context<'a> {
    pub(crate) scenario: &'a Scenario<'a>,
    pub(crate) players: Players,
    pub(crate) siblings: Option<&'a [Sibling]>,
    map: &'a Map,
    lent_terrain: Option<Box<dyn Fn() -> &'a Terrain + 'a>>,
    stage: Stage,
    logic: OnceCell<Logic<'a>>,
    briefings: OnceCell<Vec<Briefing>>,
    simulated: OnceCell<Simulated>,
    terrain: OnceCell<Terrain>,
    moved: OnceCell<BTreeSet<LocationId>>,
    has_briefing: OnceCell<bool>,
    areas: RefCell<KnownAreas>,
    lacking: RefCell<HashMap<Vec<u8>, bool>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(linter: &'a Linter<'_>, stage: Stage) -> Self {
        let scenario = linter.map.scenario();
        Self {
            scenario,
            players: Players::of(scenario),
            siblings: linter.siblings.as_deref(),
            map: linter.map,
            lent_terrain: linter.terrain.as_ref().map(|lend| Box::new(move || -> &'a Terrain { lend() }) as _),
            stage,
            logic: OnceCell::new(),
            briefings: OnceCell::new(),
            simulated: OnceCell::new(),
            terrain: OnceCell::new(),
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

    pub(crate) fn simulated(&self, logic: &Logic) -> &Simulated {
        self.simulated.get_or_init(|| Simulated::new(self, logic))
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

    pub(crate) fn terrain(&self) -> &Terrain {
        match &self.lent_terrain {
            Some(lend) => lend(),
            None => self.terrain.get_or_init(|| Terrain::new(self.scenario)),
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
            let is_listed = || self.scenario.listed_sounds().any(|id| self.head(id) == Some(path));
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
