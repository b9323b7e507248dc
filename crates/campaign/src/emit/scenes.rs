//! Scenes. A player has one wait timer, so a scene that waits holds a lock, and the others queue behind it.

use star_edit_chk::{LocationId, UnitTraits, UnitType};
use star_edit_triggers::{Action, Condition, MAX_ACTIONS, Modifier, Resource, State};

use super::objectives::{DEBRIEFED, met};
use super::owners::buildable;
use super::{Emitter, FROZEN, HUMAN, Result, WON};
use crate::phrase::{Deed, Leaning, Squad, Step, Test, Who, forms};
use crate::plan::PlaceId;
use crate::source::Spanned;

const PLAYING: &str = "Scene playing";
/// Actions of a trigger that go to its comment, the lock, freezing, and calling the next part.
const OVERHEAD: usize = 8;
/// As a count in an action.
const ALL: u8 = 0;

/// A scene whose start has been arranged for.
pub(super) struct Cue<'p> {
    name: String,
    conditions: Vec<Condition>,
    steps: &'p [Spanned<Step>],
    freeze: bool,
}

pub(super) fn announced(wave: usize) -> String {
    format!("Wave {} came", wave + 1)
}

impl<'a> Emitter<'a, '_> {
    /// A scene may have to queue, and its condition may pass meanwhile, so a switch remembers it.
    pub(super) fn scene_cues(&mut self) -> Result<Vec<Cue<'a>>> {
        let plan = self.plan;
        let mut switches = Vec::new();
        for (number, scene) in plan.scenes.iter().enumerate() {
            self.span = scene.when.span;
            let phase = scene.scope.unwrap_or(0);
            let name = match (scene.is_intro, scene.scope) {
                (true, None) => "Intro".to_owned(),
                (true, Some(_)) => format!("Intro of phase {}", phase + 1),
                (false, _) => format!("Scene {}", number + 1),
            };
            let switch = if scene.when.value == Test::Start { self.begun(phase) } else { format!("{name} cued") };
            if scene.when.value != Test::Start {
                let (ways, during) = (self.ways(&name, &scene.when, scene.scope)?, self.during(scene.scope)?);
                self.latch(&switch, ways, &during)?;
            }
            switches.push((name, switch, scene.steps.as_slice(), scene.freeze));
        }
        let rewards = plan
            .goals
            .iter()
            .enumerate()
            .map(|(n, goal)| (format!("Reward of goal {}", n + 1), met(n), goal.reward.as_slice(), false));
        let warnings = plan
            .waves
            .iter()
            .enumerate()
            .map(|(n, wave)| (format!("Warning of wave {}", n + 1), announced(n), wave.announce.as_slice(), false));
        let mut cues = Vec::new();
        for (name, switch, steps, freeze) in
            switches.into_iter().chain(rewards).chain(warnings).filter(|cue| !cue.2.is_empty())
        {
            cues.push(Cue { name, conditions: vec![self.is_set(&switch)?, self.is_clear(WON)?], steps, freeze });
        }
        Ok(cues)
    }

    pub(super) fn scenes(&mut self, cues: Vec<Cue<'_>>) -> Result<()> {
        for cue in cues {
            self.scene(cue, None)?;
        }
        let conditions = vec![self.is_set(WON)?];
        self.scene(
            Cue { name: "Debrief".to_owned(), conditions, steps: &self.plan.debrief, freeze: false },
            Some(DEBRIEFED),
        )
    }

    fn scene(&mut self, mut cue: Cue<'_>, done: Option<&str>) -> Result<()> {
        let mut all = Vec::new();
        for step in cue.steps {
            self.span = step.span;
            for action in self.step(step)? {
                // The game skips a camera move while it is paused, and is said to create no units then.
                let thaws = cue.freeze && matches!(action, Action::CenterView { .. } | Action::CreateUnit { .. });
                let actions = if thaws { vec![Action::UnpauseGame, action, Action::PauseGame] } else { vec![action] };
                all.extend(actions.into_iter().map(|action| (action, step.span)));
            }
        }
        let waits = all.iter().any(|(action, _)| {
            matches!(action, Action::Wait { .. } | Action::Transmission { .. } | Action::CenterView { .. })
        });
        let parts = all.chunks(MAX_ACTIONS - OVERHEAD);
        let count = parts.len();
        for (number, part) in parts.enumerate() {
            self.span = part[0].1;
            let (mut before, mut after) = (Vec::new(), Vec::new());
            if waits {
                cue.conditions.push(self.is_clear(PLAYING)?);
                before.push(self.set(PLAYING)?);
            }
            if cue.freeze {
                before.extend([self.set(FROZEN)?, Action::PauseGame]);
                after.extend([Action::UnpauseGame, self.clear(FROZEN)?]);
            }
            // The next part stands right below this one, so it takes the lock before any other scene can.
            let next = (number + 1 < count).then(|| format!("{}, part {}", cue.name, number + 2));
            after.extend(next.as_deref().or(done).map(|switch| self.set(switch)).transpose()?);
            after.extend(waits.then(|| self.clear(PLAYING)).transpose()?);
            let following = next.map(|switch| self.is_set(&switch)).transpose()?;
            let conditions = std::mem::replace(&mut cue.conditions, Vec::from_iter(following));
            self.written.steps.push((
                self.written.records.len(),
                1 + before.len(),
                part.iter().map(|(_, span)| *span).collect(),
            ));
            let actions = before.into_iter().chain(part.iter().map(|(action, _)| *action)).chain(after);
            self.once(&cue.name, conditions, actions.collect())?;
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<Vec<Action>> {
        Ok(match step {
            Step::Say(speech) => self.editor.say(&self.voices.line(speech), LocationId::ANYWHERE)?,
            Step::Wait(time) => vec![Action::wait(time.ms)],
            Step::Sound(file) => {
                let path = self.voices.get(file);
                vec![Action::play_wav(
                    self.editor.intern(path)?,
                    self.editor.sound_info(path).map_or(0, |info| info.duration_ms),
                )]
            }
            Step::Camera(place) => vec![Action::center_view(self.location(*place)?)],
            Step::Ping(place) => vec![Action::minimap_ping(self.location(*place)?)],
            Step::Reveal(place) => vec![Action::create_unit(HUMAN, UnitType::MAP_REVEALER, 1, self.location(*place)?)],
            Step::Spawn(squads, place) => {
                squads.iter().map(|&squad| self.spawn(squad, *place)).collect::<Result<_>>()?
            }
            Step::Do { deed, whos, at } => {
                whos.iter().map(|who| self.deed(*deed, who, *at)).collect::<Result<Vec<_>>>()?.concat()
            }
            Step::Grant(stock) => {
                let amounts = [(stock.minerals, Resource::ORE), (stock.gas, Resource::GAS)]
                    .into_iter()
                    .filter(|(amount, _)| *amount > 0);
                amounts.map(|(amount, kind)| Action::set_resources(HUMAN, Modifier::ADD, amount, kind)).collect()
            }
            Step::Turn(side, role) => self.turn(*side, *role)?,
            Step::Switch(name, true) => vec![self.set(name)?],
            Step::Switch(name, false) => vec![self.clear(name)?],
        })
    }

    fn arrivals_at(&mut self, place: PlaceId) -> Result<LocationId> {
        self.muster(&self.plan.names.places[place].name, |stage| stage.point(place))
    }

    fn spawn(&mut self, squad: Squad, place: PlaceId) -> Result<Action> {
        let mut at = self.arrivals_at(place)?;
        // The game never shifts a building to make it fit.
        if squad.unit.is(UnitTraits::BUILDING) {
            let name =
                format!("{} at {}", self.plan.names.cast.name_of(squad.unit), self.plan.names.places[place].name);
            let site =
                self.stage.ground().room_for(squad.unit, 1, self.stage.point(place)).filter(|_| squad.count == 1);
            let no_site = || {
                crate::diagnostic::Fault::new(format!("there is no room to create {} {}", squad.count, squad.unit))
                    .help("spawn one building at a place")
            };
            at = self.spot(&name, site.ok_or_else(no_site)?[0], 2)?;
        }
        Ok(Action::create_unit(self.plan.names.sides.player(squad.side), squad.unit, squad.count as u8, at))
    }

    fn deed(&mut self, deed: Deed, who: &Who, place: Option<PlaceId>) -> Result<Vec<Action>> {
        let leaning = if matches!(deed, Deed::Heal | Deed::Invincible(_) | Deed::Teleport(_)) {
            Leaning::Friendly
        } else {
            Leaning::Hostile
        };
        let owners = match deed {
            Deed::Give(receiver) => self.givers(who, receiver)?,
            _ => self.owners(who, leaning).or_else(|fault| buildable(who, fault))?,
        };
        // Where a scene spawns units, it means those, and they may stand beyond the place's own box.
        let is_spawn_site =
            |place| self.plan.steps().any(|step| matches!(step.value, Step::Spawn(_, at) if at == place));
        let at = match place {
            Some(place) if is_spawn_site(place) => self.arrivals_at(place)?,
            Some(place) => self.location(place)?,
            None => LocationId::ANYWHERE,
        };
        let count = who.count.map_or(ALL, |count| count.min(255) as u8);
        let mut actions = Vec::new();
        for (owner, unit) in
            owners.into_iter().flat_map(|owner| forms(who.unit).into_iter().map(move |unit| (owner, unit)))
        {
            actions.push(match deed {
                Deed::Order(order, to) => Action::order(owner, unit, at, self.location(to)?, order),
                Deed::Teleport(to) => Action::move_unit(owner, unit, count, at, self.arrivals_at(to)?),
                Deed::Give(side) => Action::give_units(owner, self.plan.names.sides.player(side), unit, count, at),
                Deed::Kill if (place, count) == (None, ALL) => Action::kill_unit(owner, unit),
                Deed::Kill => Action::kill_unit_at_location(owner, unit, count, at),
                Deed::Remove if (place, count) == (None, ALL) => Action::remove_unit(owner, unit),
                Deed::Remove => Action::remove_unit_at_location(owner, unit, count, at),
                Deed::Heal => Action::modify_unit_hit_points(owner, unit, 100, count, at),
                Deed::Invincible(is_on) => {
                    Action::set_invincibility(owner, unit, at, if is_on { State::ENABLE } else { State::DISABLE })
                }
            });
        }
        Ok(actions)
    }
}
