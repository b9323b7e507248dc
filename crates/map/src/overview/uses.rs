//! Which triggers set and read each switch, counter and location.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use star_edit_chk::{LocationId, SwitchId, UnitType};
use star_edit_triggers::table::Value;
use star_edit_triggers::{Action, Condition, Modifier, Score, Statement, SwitchAction};

use super::Live;
use super::page::{Line, Section, name_of, ranges};
use crate::Map;

/// So many things that are used alike share one line.
const MOST_NAMES: usize = 8;

/// Something that triggers share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Switch(SwitchId),
    Countdown,
    CustomScore,
    Deaths(UnitType),
    Location(LocationId),
}

impl Subject {
    /// The switch or counter that a condition reads.
    pub(super) fn read_by(condition: Condition) -> Option<Self> {
        match condition {
            Condition::Switch { switch, .. } => Some(Self::Switch(switch)),
            Condition::CountdownTimer { .. } => Some(Self::Countdown),
            Condition::Score { score: Score::CUSTOM, .. } => Some(Self::CustomScore),
            Condition::Deaths { unit, .. } | Condition::MaskedDeaths { unit, .. } => Some(Self::Deaths(unit)),
            _ => None,
        }
    }

    /// What an action sets, and whether it only clears it.
    fn set_by(action: Action) -> Option<(Self, bool)> {
        let (subject, modifier, amount) = match action {
            Action::SetSwitch { switch, state } => return Some((Self::Switch(switch), state == SwitchAction::CLEAR)),
            Action::MoveLocation { moved, .. } => return Some((Self::Location(moved), false)),
            Action::SetCountdownTimer { modifier, seconds } => (Self::Countdown, modifier, seconds),
            Action::SetScore { score: Score::CUSTOM, modifier, amount, .. } => (Self::CustomScore, modifier, amount),
            Action::SetDeaths { unit, modifier, amount, .. }
            | Action::SetMaskedDeaths { unit, modifier, amount, .. } => (Self::Deaths(unit), modifier, amount),
            _ => return None,
        };
        Some((subject, modifier == Modifier::SET_TO && amount == 0))
    }

    fn name(self, map: &Map) -> String {
        let scenario = &map.scenario;
        match self {
            Self::Switch(switch) => {
                scenario.switch_name(switch).map_or_else(|| switch.to_string(), |name| name_of(&name))
            }
            Self::Countdown => "the countdown".to_owned(),
            Self::CustomScore => "the custom score".to_owned(),
            Self::Deaths(unit) => match map.counters().find(|&(counter, _)| counter == unit) {
                Some((_, name)) => format!("{} (deaths of {unit})", name_of(&name)),
                None => format!("deaths of {unit}"),
            },
            Self::Location(id) => {
                scenario.location_name(id).map_or_else(|| format!("#{}", id.0), |name| name_of(&name))
            }
        }
    }
}

/// The indices of the triggers that use one subject, each list in rising order.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Users {
    /// For a location, those that move it.
    setters: Vec<usize>,
    clearers: Vec<usize>,
    /// Those with a condition on it.
    readers: Vec<usize>,
    /// Those with an action at a location.
    actors: Vec<usize>,
}

impl Users {
    fn count(&self) -> usize {
        self.setters.len() + self.clearers.len() + self.readers.len() + self.actors.len()
    }

    fn describe(&self, subject: Subject) -> String {
        let roles = match subject {
            Subject::Location(_) => [("moved", &self.setters), ("tested", &self.readers), ("used", &self.actors)],
            _ => [("set", &self.setters), ("cleared", &self.clearers), ("read", &self.readers)],
        };
        let used = roles.into_iter().filter(|(_, triggers)| !triggers.is_empty());
        let mut parts: Vec<String> = used.map(|(role, triggers)| format!("{role} {}", ranges(triggers))).collect();
        if matches!(subject, Subject::Switch(_)) && self.setters.is_empty() {
            parts.insert(0, "never set".to_owned());
        }
        parts.join("; ")
    }
}

fn note(triggers: &mut Vec<usize>, index: usize) {
    if triggers.last() != Some(&index) {
        triggers.push(index);
    }
}

/// The locations that an entry names, apart from the whole map.
fn locations(entry: &impl Statement) -> impl Iterator<Item = Subject> {
    entry.args().filter_map(|(_, value)| match value {
        Value::Location(LocationId::NONE | LocationId::ANYWHERE) => None,
        Value::Location(id) => Some(Subject::Location(id)),
        _ => None,
    })
}

pub(super) struct Uses(BTreeMap<Subject, Users>);

impl Uses {
    pub(super) fn of(live: &[Live]) -> Self {
        let mut uses = BTreeMap::<Subject, Users>::new();
        for trigger in live {
            for condition in &trigger.conditions {
                for subject in locations(condition).chain(Subject::read_by(*condition)) {
                    note(&mut uses.entry(subject).or_default().readers, trigger.index);
                }
            }
            for action in &trigger.actions {
                let set = Subject::set_by(*action);
                if let Some((subject, clears)) = set {
                    let users = uses.entry(subject).or_default();
                    note(if clears { &mut users.clearers } else { &mut users.setters }, trigger.index);
                }
                for location in locations(action).filter(|&location| set != Some((location, false))) {
                    note(&mut uses.entry(location).or_default().actors, trigger.index);
                }
            }
        }
        Self(uses)
    }

    pub(super) fn setters(&self, subject: Subject) -> &[usize] {
        self.0.get(&subject).map_or(&[], |users| &users.setters)
    }

    pub(super) fn switches<'a>(&'a self, map: &'a Map) -> Section<'a> {
        let lines = self.lines(map, |subject, _| matches!(subject, Subject::Switch(_)));
        Section::new("Switches", "lines of switches", 3, lines)
    }

    /// Deaths that no trigger writes are real deaths, and no counter.
    pub(super) fn counters<'a>(&'a self, map: &'a Map) -> Section<'a> {
        let lines = self.lines(map, |subject, users| match subject {
            Subject::Countdown | Subject::CustomScore => true,
            Subject::Deaths(_) => !users.setters.is_empty() || !users.clearers.is_empty(),
            _ => false,
        });
        Section::new("Counters", "lines of counters", 2, lines)
    }

    pub(super) fn locations<'a>(&'a self, map: &'a Map) -> Section<'a> {
        let lines = self.lines(map, |subject, _| matches!(subject, Subject::Location(_)));
        Section::new("Locations (tested by a condition, used by an action)", "lines of locations", 3, lines)
    }

    /// The most used first. Subjects with the same users share a line.
    fn lines<'a>(
        &'a self,
        map: &'a Map,
        belongs: fn(Subject, &Users) -> bool,
    ) -> impl ExactSizeIterator<Item = Line> + 'a {
        let mut by_users = BTreeMap::<&Users, Vec<Subject>>::new();
        for (&subject, users) in self.0.iter().filter(|(subject, users)| belongs(**subject, users)) {
            by_users.entry(users).or_default().push(subject);
        }
        let mut groups: Vec<(&Users, Vec<Subject>)> = by_users.into_iter().collect();
        groups.sort_by_key(|(_, subjects)| subjects[0]);
        let mut ranked: Vec<_> = groups.into_iter().enumerate().collect();
        ranked.sort_by_key(|(_, (users, _))| Reverse(users.count()));
        ranked.into_iter().map(move |(position, (users, subjects))| {
            let mut names: Vec<String> = subjects.iter().take(MOST_NAMES).map(|subject| subject.name(map)).collect();
            if subjects.len() > MOST_NAMES {
                names.push(format!("{} more", subjects.len() - MOST_NAMES));
            }
            Line { position, text: format!("{}: {}", names.join(" | "), users.describe(subjects[0])) }
        })
    }
}
