//! The flags and counters that several parts of a mission share. Each is declared on first use.

use star_edit_chk::UnitType;

use super::Lowerer;
use crate::logic::{Check, Counter, CounterKind, Effect, Flag, FlagKind};
use crate::phrase::Step;
use crate::plan::{PlaceId, Role, Scope, SideId};
use crate::source::Span;

/// The label by which a map that holds a compiled mission is known.
pub(crate) const STARTED: &str = "Mission started";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FlagKey {
    Started,
    /// A phase after the first has begun.
    Begun(usize),
    Won,
    Lost,
    /// One of several endings has been chosen.
    Decided,
    /// This one; `None` is the mission's own victory.
    Chosen(Option<usize>),
    Debriefed,
    /// A scene has become due in this cycle, or with the winning move.
    SceneDue,
    /// A bit of a random number.
    Coin(u32),
    Frozen,
    /// The lock of the scenes.
    Playing,
    ObjectivesChanged,
    GoalOpen(usize),
    GoalMet(usize),
    WaveCame(usize),
    /// The character of this revival is dead, and will come back.
    Fallen(usize),
    Turned(SideId, Role),
    /// Units that come later have come.
    Arrived(UnitType, SideId),
    /// These places were visited in this order.
    Visited(Vec<PlaceId>, Scope),
    /// A switch of the author's, in lower case.
    Own(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CounterKey {
    /// The purchases at a shop whose scene is still to play.
    Purchases(usize),
    /// The number of the track that is to play, or 0.
    Music,
}

impl Lowerer<'_> {
    pub(super) fn counter(&mut self, key: CounterKey) -> Counter {
        let label = match key {
            CounterKey::Purchases(shop) => format!("Shop {}: times due", shop + 1),
            CounterKey::Music => "Music: track that is chosen".to_owned(),
        };
        *self.counters.entry(key).or_insert_with(|| self.program.counter(CounterKind::Piece, label, self.input.title))
    }

    pub(super) fn flag(&mut self, key: FlagKey) -> Flag {
        if let Some(&known) = self.flags.get(&key) {
            return known;
        }
        let kind = match key {
            FlagKey::Visited(..) | FlagKey::WaveCame(_) | FlagKey::GoalOpen(_) | FlagKey::Chosen(_) => {
                FlagKind::Generated
            }
            _ => FlagKind::Shared,
        };
        let flag = self.program.flag(kind, self.label(&key), self.input.title);
        self.flags.insert(key, flag);
        flag
    }

    pub(super) fn label(&self, key: &FlagKey) -> String {
        let names = &self.plan.names;
        match key {
            FlagKey::Started => STARTED.to_owned(),
            FlagKey::Begun(phase) => format!("Phase {} begun", phase + 1),
            FlagKey::Won => "Mission won".to_owned(),
            FlagKey::Lost => "Mission lost".to_owned(),
            FlagKey::Decided => "Ending chosen".to_owned(),
            FlagKey::Chosen(Some(ending)) => format!("Ending {} chosen", ending + 1),
            FlagKey::Chosen(None) => "Plain ending chosen".to_owned(),
            FlagKey::SceneDue => "Scene due".to_owned(),
            FlagKey::Coin(bit) => format!("Coin {}", bit + 1),
            FlagKey::Debriefed => "Debrief over".to_owned(),
            FlagKey::Frozen => "Game frozen".to_owned(),
            FlagKey::Playing => "Scene playing".to_owned(),
            FlagKey::ObjectivesChanged => "Objectives changed".to_owned(),
            FlagKey::GoalOpen(goal) => format!("Goal {} open", goal + 1),
            FlagKey::GoalMet(goal) => format!("Goal {} met", goal + 1),
            FlagKey::WaveCame(wave) => format!("Wave {} came", wave + 1),
            FlagKey::Fallen(revival) => {
                format!("{} has fallen", names.cast.name_of(self.plan.revivals[*revival].who.unit))
            }
            FlagKey::Turned(side, Role::Ally) => format!("{} turned ally", names.sides[*side].title()),
            FlagKey::Turned(side, _) => format!("{} turned enemy", names.sides[*side].title()),
            FlagKey::Arrived(unit, side) => {
                format!("{} of {} arrived", names.cast.name_of(*unit), names.sides.player(*side))
            }
            FlagKey::Visited(places, scope) => {
                let titles: Vec<&str> = places.iter().map(|&place| names.places[place].name.as_str()).collect();
                let phase = scope.map_or(String::new(), |phase| format!(" in phase {}", phase + 1));
                format!("Visited {}{phase}", titles.join(", "))
            }
            FlagKey::Own(name) => name.clone(),
        }
    }

    /// The switch that the author calls `name`, in any letter case. It is labelled as the first step that sets it spells it.
    pub(super) fn own_switch(&mut self, name: &str, span: Span) -> Flag {
        let folded = name.to_lowercase();
        let written = self.plan.steps().find_map(|step| match &step.value {
            Step::Switch(written, _) if written.to_lowercase() == folded => Some((written.as_str(), step.span)),
            _ => None,
        });
        // One that no step sets belongs to a trigger, where names are exact.
        let Some((written, span)) = written else { return self.program.flag(FlagKind::Borrowed, name, span) };
        *self.flags.entry(FlagKey::Own(folded)).or_insert_with(|| self.program.flag(FlagKind::Written, written, span))
    }

    pub(super) fn is_set(&mut self, key: FlagKey) -> Check {
        Check::IsSet(self.flag(key))
    }

    pub(super) fn is_clear(&mut self, key: FlagKey) -> Check {
        Check::IsClear(self.flag(key))
    }

    pub(super) fn set(&mut self, key: FlagKey) -> Effect {
        Effect::Set(self.flag(key))
    }

    pub(super) fn clear(&mut self, key: FlagKey) -> Effect {
        Effect::Clear(self.flag(key))
    }

    /// The flag that is set when a phase begins. The one after the last phase is the win.
    pub(super) fn begun(&self, phase: usize) -> FlagKey {
        match phase {
            0 => FlagKey::Started,
            _ if phase >= self.plan.phases.len() => FlagKey::Won,
            _ => FlagKey::Begun(phase),
        }
    }

    /// The checks that hold for as long as a phase, or the mission, lasts.
    pub(super) fn during(&mut self, scope: Scope) -> Vec<Check> {
        let (first, end) = scope.map_or((0, self.plan.phases.len()), |phase| (phase, phase + 1));
        let mut checks = vec![self.is_set(self.begun(first)), self.is_clear(self.begun(end))];
        // An ending can win the mission in the middle of any phase.
        if !self.plan.endings.is_empty() {
            checks.push(self.is_clear(FlagKey::Won));
        }
        checks
    }
}
