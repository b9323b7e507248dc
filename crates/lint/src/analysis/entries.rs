//! Questions about a single condition or action.

use std::collections::BTreeSet;
use std::fmt;

use star_edit_chk::{LocationId, Named, Scenario, StringId, TriggerRecord, UnitTraits, UnitType};
use star_edit_triggers::table::{Kind, List, Row, Value};
use star_edit_triggers::{
    Action, AiScript, Condition, Entry, Group, Modifier, Resource, ScriptKind, Statement, TriggerFlags,
};

use super::Change;

const MOVE_LOCATION: u8 = List::Actions.id_of("move_location").unwrap();
const SET_NEXT_SCENARIO: u8 = List::Actions.id_of("set_next_scenario").unwrap();
const SET_DEATHS: u8 = List::Actions.id_of("set_deaths").unwrap();

/// The arguments of any kind of entry.
pub(crate) trait Arguments: Statement {
    fn name(self) -> &'static str {
        self.row().map_or("entry", Row::editor_name)
    }

    /// The values of one kind. Most entries have none, which their row tells at once.
    fn values(self, kind: Kind) -> impl Iterator<Item = Value> {
        let has_any = self.row().is_some_and(|row| row.args().iter().any(|arg| arg.kind() == kind));
        has_any
            .then(|| self.args())
            .into_iter()
            .flatten()
            .filter(move |(arg, _)| arg.kind() == kind)
            .map(|(_, value)| value)
    }

    /// The game reads only the low byte of a location.
    fn locations(self) -> impl Iterator<Item = LocationId> {
        self.values(Kind::Location).filter_map(|value| match value {
            Value::Location(location) => Some(LocationId(location.0 & 0xFF)),
            _ => None,
        })
    }

    fn text(self) -> Option<StringId> {
        self.values(Kind::Text).find_map(string)
    }

    fn sound(self) -> Option<StringId> {
        self.values(Kind::Sound).find_map(string)
    }
}

impl<T: Statement> Arguments for T {}

fn string(value: Value) -> Option<StringId> {
    match value {
        Value::Text(id) | Value::Sound(id) => (id != StringId::NONE).then_some(id),
        _ => None,
    }
}

pub(crate) fn is_ranking(condition: Condition) -> bool {
    matches!(
        condition,
        Condition::CommandTheMost { .. }
            | Condition::CommandTheMostAt { .. }
            | Condition::MostKills { .. }
            | Condition::HighestScore { .. }
            | Condition::MostResources { .. }
            | Condition::CommandTheLeast { .. }
            | Condition::CommandTheLeastAt { .. }
            | Condition::LeastKills { .. }
            | Condition::LowestScore { .. }
            | Condition::LeastResources { .. }
    )
}

/// Whether a condition is false whatever happens.
pub(crate) fn is_never(condition: Condition) -> bool {
    let is_unknown = |(_, value)| match value {
        Value::Comparison(comparison) => comparison.name().is_none(),
        Value::SwitchState(state) => state.name().is_none(),
        _ => false,
    };
    matches!(condition, Condition::Never | Condition::MissionBriefing)
        || (super::Test::of(condition).is_none() && condition.args().any(is_unknown))
}

fn actions_with_id(record: &TriggerRecord, id: u8) -> impl Iterator<Item = Action> {
    let is_on = record.flags.get() & TriggerFlags::DISABLED.bits() == 0;
    let actions =
        record.listed_actions().iter().filter(move |action| is_on && action.id == id && !action.is_disabled());
    actions.map(|action| Entry::<Action>::meaning_of(action).kind)
}

pub(crate) fn writes_memory(record: &TriggerRecord) -> bool {
    actions_with_id(record, SET_DEATHS).any(|action| match action {
        Action::SetDeaths { unit, .. } | Action::SetMaskedDeaths { unit, .. } => unit > UnitType::FACTORIES,
        _ => true,
    })
}

pub(crate) fn moved_locations(scenario: &Scenario<'_>) -> BTreeSet<LocationId> {
    let actions = scenario.triggers().iter().flat_map(|record| actions_with_id(record, MOVE_LOCATION));
    actions.filter_map(|action| action.locations().last()).collect()
}

pub(crate) fn next_scenarios(scenario: &Scenario<'_>) -> Vec<String> {
    let actions = scenario.triggers().iter().flat_map(|record| actions_with_id(record, SET_NEXT_SCENARIO));
    let ids: BTreeSet<StringId> = actions.filter_map(Arguments::text).collect();
    let names: BTreeSet<String> = ids.into_iter().map(|id| scenario.text(id).into_owned()).collect();
    names.into_iter().collect()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Creation {
    pub(crate) player: Group,
    pub(crate) unit: UnitType,
    pub(crate) amount: u8,
    pub(crate) location: LocationId,
}

/// Something that piles up when it is handed out again. It displays as what a trigger does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gift {
    Units(u8, UnitType),
    Resources(u32, Resource),
}

impl Gift {
    pub(crate) fn of(action: Action) -> Option<Self> {
        match action {
            Action::SetResources { modifier: Modifier::ADD, amount: amount @ 1.., resource, .. } => {
                Some(Self::Resources(amount, resource))
            }
            // A building has room only once.
            _ => action
                .creation()
                .filter(|made| made.unit.is(UnitTraits::CREATABLE) && !made.unit.is(UnitTraits::BUILDING))
                .map(|made| Self::Units(made.amount.max(1), made.unit)),
        }
    }
}

impl fmt::Display for Gift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Units(count, unit) => write!(f, "creates {count} {unit}"),
            Self::Resources(amount, resource) => write!(f, "adds {amount} {}", resource.to_string().to_lowercase()),
        }
    }
}

/// What an action does.
pub(crate) trait Effects: Copy {
    fn action(self) -> Action;

    fn is_ending(self) -> bool {
        matches!(self.action(), Action::Victory | Action::Defeat | Action::Draw)
    }

    /// Whether it reaches only the eyes or ears of the player who runs it.
    fn is_perceived(self) -> bool {
        matches!(
            self.action(),
            Action::DisplayText { .. }
                | Action::Transmission { .. }
                | Action::PlayWav { .. }
                | Action::CenterView { .. }
                | Action::MinimapPing { .. }
                | Action::TalkingPortrait { .. }
                | Action::SetMissionObjectives { .. }
        )
    }

    /// Whether it changes the course of the game, as opposed to what a player sees or hears.
    fn changes_play(self) -> bool {
        self.is_ending()
            || self.changes().next().is_some()
            || self.search().is_some()
            || self.script().is_some()
            || matches!(self.action(), Action::SetAllianceStatus { .. } | Action::MoveLocation { .. })
    }

    /// How long it holds its trigger, if at all. The scroll of Center View counts as the shortest wait.
    fn delay_ms(self, is_human: bool) -> Option<u32> {
        match self.action() {
            Action::Wait { duration_ms } => Some(duration_ms),
            Action::Transmission { location, modifier, duration_ms, sound_ms, .. }
                if is_human && location != LocationId::NONE =>
            {
                Some(modifier.apply(sound_ms, duration_ms))
            }
            Action::CenterView { .. } if is_human => Some(0),
            _ => None,
        }
    }

    fn creation(self) -> Option<Creation> {
        match self.action() {
            Action::CreateUnit { player, unit, amount, location }
            | Action::CreateUnitWithProperties { player, unit, amount, location, .. } => {
                Some(Creation { player, unit, amount, location })
            }
            _ => None,
        }
    }

    /// Whose units it kills or removes, which, and where.
    fn removal(self) -> Option<(Group, UnitType, Option<LocationId>)> {
        match self.action() {
            Action::KillUnit { player, unit } | Action::RemoveUnit { player, unit } => Some((player, unit, None)),
            Action::KillUnitAtLocation { player, unit, location, .. }
            | Action::RemoveUnitAtLocation { player, unit, location, .. } => Some((player, unit, Some(location))),
            _ => None,
        }
    }

    /// The units that it needs to find in a location to have any effect.
    fn search(self) -> Option<(UnitType, LocationId)> {
        match self.action() {
            Action::KillUnitAtLocation { unit, location, .. }
            | Action::RemoveUnitAtLocation { unit, location, .. }
            | Action::MoveUnit { unit, location, .. }
            | Action::Order { unit, location, .. }
            | Action::GiveUnits { unit, location, .. }
            | Action::SetDoodadState { unit, location, .. }
            | Action::SetInvincibility { unit, location, .. }
            | Action::ModifyUnitHitPoints { unit, location, .. }
            | Action::ModifyUnitEnergy { unit, location, .. }
            | Action::ModifyUnitShieldPoints { unit, location, .. }
            | Action::ModifyUnitHangarCount { unit, location, .. } => Some((unit, location)),
            _ => None,
        }
    }

    /// Whether it makes the game count units afresh.
    fn refreshes_counts(self) -> bool {
        self.removal().is_some() || matches!(self.action(), Action::MoveUnit { .. } | Action::MoveLocation { .. })
    }

    fn script(self) -> Option<(AiScript, Option<LocationId>)> {
        match self.action() {
            Action::RunAiScript { ai_script } => Some((ai_script, None)),
            Action::RunAiScriptAtLocation { ai_script, location } => Some((ai_script, Some(location))),
            _ => None,
        }
    }

    /// The script and location of the town that it starts.
    fn town(self) -> Option<(AiScript, LocationId)> {
        let (script, location) = self.script()?;
        let is_town =
            matches!(script.facts()?.kind, ScriptKind::MeleeTown | ScriptKind::CampaignTown | ScriptKind::AreaTown);
        Some((script, location?)).filter(|_| is_town)
    }

    /// What it does to the numbers that conditions read.
    fn changes(self) -> impl Iterator<Item = Change> {
        Change::of(self.action()).into_iter().flatten()
    }
}

impl Effects for Action {
    fn action(self) -> Action {
        self
    }
}
