//! The map's things by name, for reports.

use std::fmt::Display;

use star_edit_chk::{ActionRecord, LocationId, Scenario, StringId, SwitchId, TriggerList, dialect, text};
use star_edit_triggers::{Entry, Printer, Statement};

use crate::game::ActionRef;

/// "a", "a and b", "a, b and c", or the first few and how many more.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    dialect::and_list_within(8, items)
}

/// "trigger 3" or "triggers 3 and 4".
pub(crate) fn triggers(numbers: &[usize]) -> String {
    format!("trigger{} {}", if numbers.len() == 1 { "" } else { "s" }, list(numbers))
}

pub(crate) fn location(scenario: &Scenario<'_>, location: LocationId) -> String {
    let name = scenario.location_name(location);
    name.map_or_else(|| format!("location {}", location.0), |name| format!("\"{}\"", text::escape(&name)))
}

pub(crate) fn switch(scenario: &Scenario<'_>, switch: SwitchId) -> String {
    scenario.switch_name(switch).map_or_else(|| switch.to_string(), |name| text::escape(&name).into_owned())
}

pub(crate) fn action_record<'a>(scenario: &'a Scenario<'_>, (trigger, slot): ActionRef) -> &'a ActionRecord {
    &scenario.triggers()[trigger].actions[slot]
}

/// The text of an action, with its control codes escaped.
pub(crate) fn action_text(scenario: &Scenario<'_>, action: ActionRef) -> String {
    text::escape(&scenario.text(StringId(action_record(scenario, action).text.get()))).into_owned()
}

/// A map's text may run to many thousands of letters.
pub(crate) fn abridged(line: &str) -> String {
    dialect::abridge(line, 300).into_owned()
}

/// The type of an action or briefing action, such as `create_unit`.
pub(crate) fn kind<T: Statement>(record: &T::Record) -> &'static str {
    Entry::<T>::meaning_of(record).kind.row().map_or("unknown", |row| row.key())
}

/// Conditions and actions as TrigEdit lines. It keeps the map's names, so one serves a whole report.
pub(crate) struct Lines<'a>(&'a Scenario<'a>, Printer<'a>);

impl<'a> Lines<'a> {
    pub(crate) fn new(scenario: &'a Scenario<'a>) -> Lines<'a> {
        Lines(scenario, Printer::new(scenario, TriggerList::Triggers))
    }

    pub(crate) fn action(&self, action: ActionRef) -> String {
        abridged(&self.1.action_line(action_record(self.0, action)))
    }

    pub(crate) fn condition(&self, trigger: usize, slot: u8) -> String {
        self.1.condition_line(&self.0.triggers()[trigger].conditions[usize::from(slot)])
    }
}
