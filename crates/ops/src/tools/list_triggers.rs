use std::cell::RefCell;
use std::collections::HashMap;

use star_edit_chk::text::{plain, unescape};
use star_edit_chk::{ActionRecord, Scenario, StringId, TriggerList, TriggerRecord};
use star_edit_map::Map;
use star_edit_triggers::resolve::{self, NameError};
use star_edit_triggers::table::{List, Row, Value as Argument};
use star_edit_triggers::trigedit::MapEditor;
use star_edit_triggers::{Action, BriefingAction, Group, Statement, Summary, Trigger};

use super::shown::{Indexed, summary};
use crate::prelude::*;
use crate::trigedit::{OVERVIEW_BYTES, loss_notes, numbered_block};

pub(super) fn tool() -> Tool {
    let description = "Lists triggers (a mission's rules), or the briefing, a page at a time. Start with overview: on one page, how the map is won \
                       and lost, and who sets and reads what. summary is short. json and \
                       trigedit (the map editors' text) lose nothing and can be sent back to sc_edit_triggers. s and \
                       seconds are game seconds.";
    Tool::new("sc_list_triggers", "List triggers", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    format: Option<Format>,
    /// Gives trigedit text that this map editor compiles
    editor: Option<Editor>,
    briefing: Option<bool>,
    /// Owned or run by
    player: Option<Name>,
    /// Has such a condition or action
    #[serde(rename = "type")]
    kind: Option<String>,
    location: Option<Name>,
    switch: Option<Name>,
    /// Or a counter
    unit: Option<Name>,
    /// Part of a text or sound path
    text: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Format {
    Summary,
    Json,
    Trigedit,
    Overview,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Editor {
    Chkdraft,
    ScmDraft,
}

impl From<Editor> for MapEditor {
    fn from(editor: Editor) -> Self {
        match editor {
            Editor::Chkdraft => Self::Chkdraft,
            Editor::ScmDraft => Self::ScmDraft,
        }
    }
}

#[derive(Serialize)]
struct Listing {
    map: String,
    trigger_count: usize,
    #[serde(flatten)]
    triggers: Triggers,
    #[serde(flatten)]
    position: Option<PagePosition>,
}

/// A page of triggers in one of the formats.
#[derive(Serialize)]
#[serde(untagged)]
enum Triggers {
    Summaries {
        triggers: Vec<Indexed<Summary>>,
    },
    Json {
        triggers: Vec<Indexed<Value>>,
    },
    /// TrigEdit text, or an overview.
    Text {
        text: String,
    },
}

pub(super) fn list_for(briefing: Option<bool>) -> TriggerList {
    if briefing == Some(true) { TriggerList::Briefing } else { TriggerList::Triggers }
}

fn run(call: &Call, request: Request) -> Result<Reply<Listing>> {
    let editor = request.editor.map(MapEditor::from);
    let format = match (request.format, editor) {
        (None | Some(Format::Trigedit), Some(_)) => Format::Trigedit,
        (format, _) => format.unwrap_or(Format::Summary),
    };
    let map = call.open(&request.map)?;
    let list = list_for(request.briefing);
    let records = map.scenario().trigger_list(list);
    let printer = map.printer(list);
    let filter = Filter::new(&map, list, &request)?;
    let matches =
        if list == TriggerList::Briefing { Filter::matches::<BriefingAction> } else { Filter::matches::<Action> };
    let found = records.iter().enumerate().filter(|(_, record)| matches(&filter, map.scenario(), record));

    let mut notes = Vec::new();
    let (triggers, position) = match format {
        Format::Summary => {
            let page = request.paging.page(found, |(index, record)| summary(&printer, index, record));
            (Triggers::Summaries { triggers: page.items }, Some(page.position))
        }
        Format::Json => {
            let page = request.paging.page(found, |(index, record)| Indexed { index, trigger: printer.json(record) });
            (Triggers::Json { triggers: page.items }, Some(page.position))
        }
        Format::Overview if list == TriggerList::Briefing => {
            let message = "an overview is of the triggers; a briefing is short enough for the format summary";
            return Err(Error::invalid(message).at("briefing"));
        }
        Format::Overview => {
            let text = map.trigger_overview(found.map(|(index, _)| index), OVERVIEW_BYTES);
            (Triggers::Text { text }, None)
        }
        Format::Trigedit => {
            let printer = match editor {
                Some(editor) => {
                    notes = loss_notes(editor, list, found.clone());
                    printer.for_editor(editor)
                }
                None => printer,
            };
            let page = request.paging.page(found, |(index, record)| numbered_block(&printer, index, record));
            (Triggers::Text { text: page.items.join("\n") }, Some(page.position))
        }
    };
    if editor.is_some() && !matches!(format, Format::Trigedit) {
        notes.push("editor applies only to the format trigedit.".to_owned());
    }
    let mut reply =
        Reply::new(Listing { map: map.name().to_owned(), trigger_count: records.len(), triggers, position });
    reply.add_notes(notes);
    Ok(reply)
}

/// What a trigger must have to be listed. Whatever is empty asks nothing.
#[derive(Default)]
struct Filter {
    /// Any of them.
    owners: Vec<Group>,
    /// Any of them, since a condition and an action may share a name.
    rows: Vec<&'static Row>,
    /// All of them.
    values: Vec<Argument>,
    text: Option<String>,
    /// Whether each string has that text. Thousands of actions can share one long string.
    searched: RefCell<HashMap<StringId, bool>>,
}

impl Filter {
    fn new(map: &Map, list: TriggerList, request: &Request) -> Result<Self> {
        let scenario = map.scenario();
        let text = request.text.as_deref().map(|text| plain(&unescape(text)).to_lowercase());
        let mut filter = Self { text, ..Self::default() };
        if let Some(name) = &request.player {
            let owner = resolve::owner(scenario, name).at("player")?;
            filter.owners.push(owner);
            if let Some(player) = owner.player().filter(|_| owner.runs_triggers()) {
                filter
                    .owners
                    .extend(scenario.force_of(player).map(Group::from).into_iter().chain([Group::ALL_PLAYERS]));
            }
        }
        if let Some(name) = &request.kind {
            let lists = [List::Conditions, List::actions_of(list)];
            filter.rows.extend(lists.iter().filter_map(|list| list.find(name).ok()));
            if filter.rows.is_empty() {
                let keys = lists.iter().flat_map(|list| list.rows()).map(|row| (row.key(), row.key()));
                return Err(NameError::unknown("type", name, keys)).at("type");
            }
        }
        if let Some(name) = &request.location {
            filter.values.push(Argument::Location(resolve::location(scenario, name).at("location")?));
        }
        if let Some(name) = &request.unit {
            filter.values.push(Argument::Unit(resolve::unit(scenario, name).at("unit")?));
        }
        if let Some(name) = &request.switch {
            filter.values.push(Argument::Switch(resolve::existing_switch(scenario, name).at("switch")?));
        }
        Ok(filter)
    }

    fn matches<A: Statement<Record = ActionRecord>>(&self, scenario: &Scenario, record: &TriggerRecord) -> bool {
        if !self.owners.is_empty() && self.owners.iter().all(|owner| record.owners[owner.0 as usize] == 0) {
            return false;
        }
        if self.rows.is_empty() && self.values.is_empty() && self.text.is_none() {
            return true;
        }
        let trigger = Trigger::<A>::meaning_of(record);
        let conditions = trigger.conditions.iter().map(|entry| entry.kind.row());
        let mut rows = conditions.chain(trigger.actions.iter().map(|entry| entry.kind.row())).flatten();
        let says = |part: &str| {
            trigger.values().any(|value| match value {
                Argument::Text(id) | Argument::Sound(id) => {
                    let search = || plain(&scenario.text(id)).to_lowercase().contains(part);
                    *self.searched.borrow_mut().entry(id).or_insert_with(search)
                }
                _ => false,
            })
        };
        (self.rows.is_empty() || rows.any(|row| self.rows.contains(&row)))
            && self.values.iter().all(|&wanted| trigger.values().any(|value| value == wanted))
            && self.text.as_deref().is_none_or(says)
    }
}
