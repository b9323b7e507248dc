//! Writing a mission's triggers.
//!
//! The player runs all of them but the computers' own few. Game logic never waits: it keeps time by the game's clock or
//! by counting rounds of the trigger list. Only scenes wait, and a lock lets one play at a time.

mod captives;
mod conditions;
mod objectives;
mod owners;
mod scenes;
mod sides;
mod waves;

use std::collections::BTreeMap;

use star_edit_chk::{LocationId, Player, Point, StringId, TILE, TriggerRecord};
use star_edit_map::Editor;
use star_edit_triggers::{Action, Condition, SwitchAction, SwitchState, Trigger};

use self::conditions::Clock;
pub use self::objectives::MAX_OPTIONAL_GOALS;
pub(crate) use self::objectives::objective_list;
use crate::diagnostic::{Fault, Problem, brief};
use crate::plan::{PLACE_TILES, PlaceId, Plan, Scope};
use crate::source::Span;
use crate::stage::Stage;
use crate::voices::{Voices, game_text};

/// A trigger that ends the mission, as the author declared it.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    /// Among the triggers written here.
    pub trigger: usize,
    pub text: String,
    pub span: Span,
}

/// The triggers of a mission, each with the words that it came from.
#[derive(Default)]
pub(crate) struct Written {
    pub records: Vec<TriggerRecord>,
    pub spans: Vec<Span>,
    /// For a scene's trigger: its index, its first action that is a step, and the words of each step.
    pub steps: Vec<(usize, usize, Vec<Span>)>,
    pub exits: Vec<Exit>,
}

pub(crate) const STARTED: &str = "Mission started";
const WON: &str = "Mission won";
const LOST: &str = "Mission lost";
const FROZEN: &str = "Game frozen";
const HUMAN: Player = Player::PLAYER_1;

type Result<T> = std::result::Result<T, Fault>;

impl From<star_edit_map::Error> for Fault {
    fn from(error: star_edit_map::Error) -> Self {
        Self::new(error)
    }
}

struct Emitter<'a, 'm> {
    editor: &'a mut Editor<'m>,
    plan: &'a Plan,
    stage: &'a Stage<'a>,
    voices: &'a Voices,
    written: Written,
    /// What is being written, to blame for a failure and to record for each trigger.
    span: Span,
    locations: BTreeMap<String, LocationId>,
    clocks: BTreeMap<usize, Clock>,
    /// Names of what has been set up on first use.
    made: Vec<String>,
}

pub(crate) fn write(
    editor: &mut Editor<'_>,
    plan: &Plan,
    stage: &Stage<'_>,
    voices: &Voices,
    next: Option<&str>,
    span: Span,
) -> std::result::Result<Written, Problem> {
    let (written, locations, clocks, made) = Default::default();
    let mut emitter = Emitter { editor, plan, stage, voices, written, span, locations, clocks, made };
    match emitter.mission(next) {
        Ok(()) => Ok(emitter.written),
        Err(fault) => Err(fault.at(emitter.span)),
    }
}

impl Emitter<'_, '_> {
    /// Everything that counts units comes before everything that creates them, since counts are stale after a creation.
    fn mission(&mut self, next: Option<&str>) -> Result<()> {
        let title = self.span;
        for (id, _) in self.plan.names.places.iter().filter(|(_, place)| place.named) {
            self.location(id)?;
        }
        self.span = title;
        self.opening()?;
        self.sides()?;
        self.defeats()?;
        self.goals()?;
        self.phases()?;
        self.span = title;
        self.objective_lists()?;
        let cues = self.scene_cues()?;
        let attacks = self.wave_gates()?;
        self.waves(attacks)?;
        self.scenes(cues)?;
        self.victory(next)
    }

    fn push(&mut self, owner: Player, comment: &str, mut trigger: Trigger) -> Result<()> {
        trigger.owners = vec![owner.into()];
        trigger.actions.insert(0, Action::comment(self.text(&brief(&star_edit_chk::text::plain(comment)))?).into());
        let record = trigger.to_record().map_err(|error| {
            Fault::new(format!("this is too much for one trigger: {error}")).help("split it in two")
        })?;
        self.written.records.push(record);
        self.written.spans.push(self.span);
        Ok(())
    }

    /// Adds a trigger that runs once.
    fn once(&mut self, comment: &str, conditions: Vec<Condition>, actions: Vec<Action>) -> Result<()> {
        self.push(HUMAN, comment, trigger(conditions, actions))
    }

    fn repeated(&mut self, comment: &str, conditions: Vec<Condition>, actions: Vec<Action>) -> Result<()> {
        self.push(HUMAN, comment, trigger(conditions, actions).preserved())
    }

    fn text(&mut self, text: &str) -> Result<StringId> {
        Ok(self.editor.intern(&game_text(text))?)
    }

    fn show(&mut self, text: &str) -> Result<Action> {
        Ok(Action::display_text(true, self.text(text)?))
    }

    fn is_set(&mut self, switch: &str) -> Result<Condition> {
        Ok(Condition::switch(self.editor.switch(switch)?, SwitchState::SET))
    }

    fn is_clear(&mut self, switch: &str) -> Result<Condition> {
        Ok(Condition::switch(self.editor.switch(switch)?, SwitchState::CLEARED))
    }

    fn set(&mut self, switch: &str) -> Result<Action> {
        Ok(Action::set_switch(self.editor.switch(switch)?, SwitchAction::SET))
    }

    fn clear(&mut self, switch: &str) -> Result<Action> {
        Ok(Action::set_switch(self.editor.switch(switch)?, SwitchAction::CLEAR))
    }

    /// The switch that is set when a phase begins. The one after the last phase is the win.
    fn begun(&self, phase: usize) -> String {
        match phase {
            0 => STARTED.to_owned(),
            _ if phase == self.plan.phases.len() => WON.to_owned(),
            _ => format!("Phase {} begun", phase + 1),
        }
    }

    /// The conditions that hold for as long as a phase, or the mission, lasts.
    fn during(&mut self, scope: Scope) -> Result<Vec<Condition>> {
        let (first, end) = scope.map_or((0, self.plan.phases.len()), |phase| (phase, phase + 1));
        Ok(vec![self.is_set(&self.begun(first))?, self.is_clear(&self.begun(end))?])
    }

    /// Whether `name` is met for the first time.
    fn is_new(&mut self, name: &str) -> bool {
        !self.made.iter().any(|made| made == name) && {
            self.made.push(name.to_owned());
            true
        }
    }

    fn location(&mut self, id: PlaceId) -> Result<LocationId> {
        let place = &self.plan.names.places[id];
        let is_untouched = *place.description == place.name && place.size.is_none() && place.marker.is_none();
        if let Some(own) = self.editor.locations_named(&place.name).next().filter(|_| is_untouched) {
            return Ok(own);
        }
        let span = std::mem::replace(&mut self.span, place.description.span);
        let location = self.spot(&place.name, self.stage.point(id), place.size.unwrap_or(PLACE_TILES))?;
        self.span = span;
        Ok(location)
    }

    /// The location of this name, made as a square on first use. A base map's location of that name is moved there.
    fn spot(&mut self, name: &str, center: Point, tiles: u32) -> Result<LocationId> {
        if let Some(&known) = self.locations.get(name) {
            return Ok(known);
        }
        let bounds = self.stage.square(center, tiles);
        let own = self.editor.locations_named(name).find(|&id| id != LocationId::ANYWHERE);
        let location = match own {
            Some(own) => self.editor.set_location_bounds(own, bounds).map(|()| own)?,
            None => self.editor.add_location(name, bounds)?,
        };
        self.locations.insert(name.to_owned(), location);
        Ok(location)
    }

    /// Where units appear: free ground near a point, in a location that holds all who are created at its centre.
    fn muster(&mut self, name: &str, near: impl FnOnce(&Stage<'_>) -> Point) -> Result<LocationId> {
        let name = format!("Arrivals: {name}");
        if let Some(&known) = self.locations.get(&name) {
            return Ok(known);
        }
        let near = near(self.stage);
        let clearing =
            [5, 3].into_iter().find_map(|tiles| self.stage.ground().clearing(tiles * TILE, tiles * TILE, near));
        self.spot(&name, clearing.unwrap_or(near), 10)
    }
}

fn trigger(conditions: Vec<Condition>, actions: Vec<Action>) -> Trigger {
    let mut trigger = Trigger::new([HUMAN]);
    for condition in conditions {
        if trigger.conditions.iter().all(|entry| entry.kind != condition) {
            trigger = trigger.when(condition);
        }
    }
    actions.into_iter().fold(trigger, Trigger::then)
}
