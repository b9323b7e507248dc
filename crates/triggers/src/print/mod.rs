//! What summaries, JSON and TrigEdit text share: the names that a map gives to numbers.

mod summary;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use star_edit_chk::text::escape;
use star_edit_chk::{LocationId, Named, Scenario, StringId, SwitchId, TriggerList, UnitType};
pub use summary::Summary;

use crate::field::{Field, Fields};
use crate::resolve;
use crate::table::{List, Row, Value};
use crate::trigedit::MapEditor;
use crate::values::Spelled;

/// Writes the records of one scenario as summaries, JSON or TrigEdit text. Make one and use it for many records.
#[derive(Debug)]
pub struct Printer<'a> {
    pub(crate) scenario: &'a Scenario<'a>,
    pub(crate) list: TriggerList,
    pub(crate) editor: Option<MapEditor>,
    counters: BTreeMap<u32, String>,
    /// Only the names that lead back to their own slot.
    locations: OnceCell<HashMap<LocationId, String>>,
    switches: OnceCell<HashMap<SwitchId, String>>,
    slot_like_names: OnceCell<bool>,
}

/// The three ways to spell a stock value.
pub(crate) struct Spellings {
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(crate) identifier: &'static str,
    pub(crate) name: &'static str,
    pub(crate) editor_name: &'static str,
}

impl<'a> Printer<'a> {
    /// A printer for the scenario's triggers, or for its briefing.
    pub fn new(scenario: &'a Scenario<'a>, list: TriggerList) -> Self {
        Self {
            scenario,
            list,
            editor: None,
            counters: BTreeMap::new(),
            locations: OnceCell::new(),
            switches: OnceCell::new(),
            slot_like_names: OnceCell::new(),
        }
    }

    /// Spells TrigEdit text as this editor reads it. [`MapEditor::losses`] tells what such text cannot carry.
    #[must_use]
    pub fn for_editor(mut self, editor: MapEditor) -> Self {
        self.editor = Some(editor);
        self
    }

    /// Shows these death counters by name in JSON and summaries.
    #[must_use]
    pub fn with_counters(mut self, counters: impl IntoIterator<Item = (UnitType, String)>) -> Self {
        self.counters.extend(counters.into_iter().map(|(unit, name)| (unit.number(), name)));
        self
    }

    pub(crate) fn actions(&self) -> List {
        List::actions_of(self.list)
    }

    pub(crate) fn counter(&self, row: &Row, fields: &Fields) -> Option<Cow<'_, str>> {
        let name = self.counters.get(&fields[Field::Unit]);
        name.filter(|_| row.takes_counter()).map(|name| escape(name))
    }

    /// A location's name with `<04>` escapes, if no other location has it.
    pub(crate) fn location(&self, id: LocationId) -> Option<&str> {
        let names = self.locations.get_or_init(|| {
            unique(self.scenario.locations().filter_map(|(id, _)| Some((id, self.scenario.location_name(id)?))))
        });
        names.get(&id).map(String::as_str)
    }

    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(crate) fn has_slot_like_names(&self) -> bool {
        let mut names = self.scenario.locations().filter_map(|(id, _)| self.scenario.location_name(id));
        *self.slot_like_names.get_or_init(|| names.any(|name| name.starts_with('#')))
    }

    /// A switch's name with `<04>` escapes, if no other switch has it and it does not read as a position.
    pub(crate) fn switch(&self, id: SwitchId) -> Option<&str> {
        let names = self.switches.get_or_init(|| {
            let named = resolve::switch_names(self.scenario).into_iter();
            unique(named.filter(|(_, name)| resolve::switch_position(name).is_none()))
        });
        names.get(&id).map(String::as_str)
    }

    /// A string with `<04>` escapes, unless its id lies outside the table.
    pub(crate) fn string(&self, id: StringId) -> Option<String> {
        let exists = id == StringId::NONE || self.scenario.strings().get(id).is_some();
        exists.then(|| escape(&self.scenario.text(id)).into_owned())
    }
}

fn unique<'a, T: Eq + std::hash::Hash>(names: impl Iterator<Item = (T, Cow<'a, str>)>) -> HashMap<T, String> {
    let mut holders = HashMap::new();
    for (id, name) in names {
        holders.entry(name).and_modify(|holder| *holder = None).or_insert(Some(id));
    }
    holders.into_iter().filter_map(|(name, id)| Some((id?, escape(&name).into_owned()))).collect()
}

/// The names of a value that is the same in every map, if it is one and has any.
pub(crate) fn spellings(value: Value) -> Option<Spellings> {
    fn of<T: Spelled>(value: T) -> Option<Spellings> {
        Some(Spellings { identifier: value.identifier()?, name: value.name()?, editor_name: value.editor_name()? })
    }
    match value {
        Value::Group(value) => of(value),
        Value::Unit(value) => of(value),
        Value::Comparison(value) => of(value),
        Value::Modifier(value) => of(value),
        Value::Resource(value) => of(value),
        Value::Score(value) => of(value),
        Value::SwitchState(value) => of(value),
        Value::SwitchAction(value) => of(value),
        Value::State(value) => of(value),
        Value::Order(value) => of(value),
        Value::Alliance(value) => of(value),
        _ => None,
    }
}
