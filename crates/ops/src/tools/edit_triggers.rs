use std::ops::Range;

use star_edit_chk::{TriggerList, TriggerRecord};
use star_edit_map::{Editor, Map};
use star_edit_triggers::input::Draft;
use star_edit_triggers::{TriggerFlags, json, resolve, trigedit};

use super::list_triggers::list_for;
use crate::prelude::*;

/// The most edits in one call of `sc_edit_triggers`. One edit can hold any number of triggers.
pub const MAX_TRIGGER_EDITS: usize = 10_000;
const EDITS_REPORTED: usize = 50;
const EDITS_SUMMARISED: usize = 3;

pub(super) fn tool() -> Tool {
    let description = "Edits triggers, or the briefing, all or nothing. Edits apply in order, each to the result of the \
                       last; indices start at 0. insert (appends without index) and replace take triggers or text. \
                       hyper adds hyper triggers, so that all triggers run 12 times a second; add them last.";
    Tool::new("sc_edit_triggers", "Edit triggers", Effect::Removes, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    edits: Vec<Change>,
    briefing: Option<bool>,
    /// Refuse unless the map is still at this revision
    expected_revision: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
struct Change {
    op: Op,
    index: Option<usize>,
    /// Triggers affected from index on; default 1
    #[schemars(range(min = 1))]
    count: Option<usize>,
    /// move: the index that the first has afterwards
    to: Option<usize>,
    /// Each as sc_add_trigger's arguments without map, or as listed in json format
    triggers: Option<OneOrMany<serde_json::Map<String, Value>>>,
    /// TrigEdit text
    text: Option<String>,
    /// enable, disable: only this condition
    condition: Option<usize>,
    /// enable, disable: only this action
    action: Option<usize>,
    /// hyper: the owner; default a computer without waits
    player: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Op {
    Insert,
    Replace,
    Move,
    Remove,
    Enable,
    Disable,
    Hyper,
}

fn run(call: &Call, request: Request) -> Result<Reply<Value>> {
    if request.edits.len() > MAX_TRIGGER_EDITS {
        let message = format!("one call takes at most {MAX_TRIGGER_EDITS} edits; one insert can hold many triggers");
        return Err(Error::new(ErrorKind::LimitExceeded, message).at("edits"));
    }
    let list = list_for(request.briefing);
    call.edit(&request.map, request.expected_revision, |map| {
        let mut applied = Vec::new();
        for (position, change) in request.edits.into_iter().enumerate() {
            call.check_cancelled()?;
            let op = change.op;
            let range = change.apply(map, list).at(format_args!("edits[{position}]"))?;
            let mut report = json!({"op": op, "index": range.start, "count": range.len()});
            if matches!(op, Op::Insert | Op::Replace) && !range.is_empty() && position < EDITS_SUMMARISED {
                report["first"] = json!(map.printer(list).summary(&map.scenario().trigger_list(list)[range.start]));
            }
            applied.extend((position < EDITS_REPORTED).then_some(report));
        }
        let scenario = map.scenario();
        Ok(json!({
            "ok": true,
            "trigger_count": scenario.trigger_list(list).len(),
            "briefing_count": scenario.briefings().len(),
            "applied": applied,
        }))
    })
}

/// The range of `count` records from `index` on, all of which must exist.
pub(super) fn existing(map: &Map, list: TriggerList, index: usize, count: usize) -> Result<Range<usize>> {
    let total = map.scenario().trigger_list(list).len();
    let noun = if list == TriggerList::Briefing { "briefing record" } else { "trigger" };
    match total.checked_sub(index) {
        _ if total == 0 => Err(Error::not_found(format!("the map has no {noun}s")).at("index")),
        None | Some(0) => {
            Err(Error::not_found(format!("there is no {noun} {index}; use 0 to {}", total - 1)).at("index"))
        }
        Some(left) if left < count => {
            Err(Error::invalid(format!("from index {index} on there are only {left}")).at("count"))
        }
        Some(_) => Ok(index..index + count),
    }
}

/// To be called before an edit changes the indices of the triggers from `first` on.
pub(super) fn note_if_shifted(map: &mut Editor, list: TriggerList, first: usize) {
    if list == TriggerList::Triggers && first < map.scenario().triggers().len() && map.is_eud() {
        map.note("Warning: this changed the positions of triggers in an EUD map, which may refer to them by address.");
    }
}

impl Change {
    /// Returns the records that it made, moved, changed or removed.
    fn apply(mut self, map: &mut Editor, list: TriggerList) -> Result<Range<usize>> {
        self.refuse_unused_keys()?;
        let total = map.scenario().trigger_list(list).len();
        let range = match (self.op, self.index) {
            (Op::Hyper, _) => return self.add_hyper_triggers(map, list),
            (Op::Insert, Some(index)) if index > total => {
                return Err(Error::invalid(format!("use 0 to {total}, or leave it out to append")).at("index"));
            }
            (Op::Insert, index) => index.unwrap_or(total)..index.unwrap_or(total),
            (_, Some(index)) => existing(map, list, index, self.count.unwrap_or(1))?,
            (_, None) => {
                return Err(Error::invalid("this key is required; sc_list_triggers shows the indices").at("index"));
            }
        };
        match self.op {
            Op::Insert | Op::Replace => return self.write(map, list, range),
            Op::Move => return self.relocate(map, list, range),
            Op::Enable | Op::Disable => {
                let mut records = map.scenario().trigger_list(list)[range.clone()].to_vec();
                records.iter_mut().try_for_each(|record| self.switch(record, list))?;
                map.splice_triggers(list, range.clone(), &records)?;
            }
            Op::Remove | Op::Hyper => {
                note_if_shifted(map, list, range.end);
                map.splice_triggers(list, range.clone(), &[])?;
            }
        }
        Ok(range)
    }

    /// An ignored key here would change other triggers than its sender meant.
    fn refuse_unused_keys(&self) -> Result<()> {
        let (writes, switches) =
            (matches!(self.op, Op::Insert | Op::Replace), matches!(self.op, Op::Enable | Op::Disable));
        let unused = [
            ("to", self.to.is_some() && self.op != Op::Move),
            ("triggers", self.triggers.as_ref().is_some_and(|triggers| !triggers.is_empty()) && !writes),
            ("text", self.text.as_ref().is_some_and(|text| !text.is_empty()) && !writes),
            ("condition", self.condition.is_some() && !switches),
            ("action", self.action.is_some() && !switches),
            ("player", self.player.is_some() && self.op != Op::Hyper),
            ("index", self.index.is_some() && self.op == Op::Hyper),
        ];
        let refusal =
            |(key, _)| Err(Error::invalid(format!("{} does not take this key; leave it out", json!(self.op))).at(key));
        unused.into_iter().find(|&(_, is_unused)| is_unused).map_or(Ok(()), refusal)
    }

    fn write(&mut self, map: &mut Editor, list: TriggerList, range: Range<usize>) -> Result<Range<usize>> {
        let (key, draft) = match (self.triggers.take(), self.text.take()) {
            (Some(triggers), None) => {
                let triggers = triggers.0.into_iter().map(Value::Object).collect();
                let draft = json::read(map.scenario(), list, &triggers).map_err(|error| in_triggers(&error))?;
                ("triggers", draft)
            }
            (None, Some(text)) => ("text", self.read_text(map, list, &text).at("text")?),
            _ => return Err(Error::invalid("give either triggers or text")),
        };
        if draft.len() != range.len() {
            note_if_shifted(map, list, range.end);
        }
        map.splice_draft(range, draft)
            .map_err(|error| if key == "text" { Error::from(error).at(key) } else { in_triggers(&error) })
    }

    fn read_text(&self, map: &mut Editor, list: TriggerList, text: &str) -> Result<Draft> {
        let document = trigedit::read(map.scenario(), text).map_err(Error::invalid)?;
        match list {
            TriggerList::Briefing if document.triggers.is_empty() => return Ok(document.briefing),
            TriggerList::Briefing => return Err(Error::invalid("it has Trigger blocks; send those without briefing")),
            TriggerList::Triggers if document.briefing.is_empty() => {}
            TriggerList::Triggers if self.index.is_none() => {
                let end = map.scenario().briefings().len();
                map.splice_draft(end..end, document.briefing)?;
                map.note("The Briefing blocks of the text were appended to the briefing.");
            }
            TriggerList::Triggers => {
                return Err(Error::invalid("it has Briefing blocks; send those with briefing: true"));
            }
        }
        Ok(document.triggers)
    }

    fn relocate(&self, map: &mut Editor, list: TriggerList, range: Range<usize>) -> Result<Range<usize>> {
        let records = map.scenario().trigger_list(list);
        let last = records.len() - range.len();
        let to = self.to.filter(|&to| to <= last);
        let to = to.ok_or_else(|| {
            Error::invalid(format!("give the index that the first has afterwards, from 0 to {last}")).at("to")
        })?;
        if to != range.start {
            let moved = records[range.clone()].to_vec();
            note_if_shifted(map, list, range.start);
            map.splice_triggers(list, range.clone(), &[])?;
            map.splice_triggers(list, to..to, &moved)?;
        }
        Ok(to..to + range.len())
    }

    fn switch(&self, record: &mut TriggerRecord, list: TriggerList) -> Result<()> {
        let off = self.op == Op::Disable;
        let (conditions, actions) = (record.listed_conditions().len(), record.listed_actions().len());
        for (key, index, count) in [("condition", self.condition, conditions), ("action", self.action, actions)] {
            if index.is_some_and(|index| index >= count) {
                return Err(Error::not_found(format!("the trigger has {count} {key}s, counted from 0")).at(key));
            }
        }
        let whole = self.condition.is_none() && self.action.is_none();
        // A briefing ignores the flags of its records.
        let all_actions = (0..actions).filter(|_| whole && list == TriggerList::Briefing);
        // Enabling an empty slot would end the list there.
        if let Some(condition) = self.condition.map(|index| &mut record.conditions[index]).filter(|entry| entry.id != 0)
        {
            condition.set_disabled(off);
        }
        for action in self.action.into_iter().chain(all_actions) {
            if record.actions[action].id != 0 {
                record.actions[action].set_disabled(off);
            }
        }
        if whole && list == TriggerList::Triggers {
            let mut flags = TriggerFlags::from_bits_retain(record.flags.get());
            flags.set(TriggerFlags::DISABLED, off);
            record.flags.set(flags.bits());
        }
        Ok(())
    }

    fn add_hyper_triggers(&self, map: &mut Editor, list: TriggerList) -> Result<Range<usize>> {
        if list == TriggerList::Briefing {
            return Err(Error::invalid("a briefing has no hyper triggers; leave briefing out").at("op"));
        }
        let owner = self.player.as_deref().map(resolve::named).transpose().at("player")?;
        let start = map.scenario().triggers().len();
        map.add_hyper_triggers(owner)?;
        Ok(start..map.scenario().triggers().len())
    }
}

/// Each line of such an error starts with a path into the list of triggers.
fn in_triggers(error: &impl ToString) -> Error {
    let lines = error.to_string();
    let lines = lines.lines().map(|line| format!("{}{line}", if line.starts_with('[') { "triggers" } else { "" }));
    Error::invalid(lines.collect::<Vec<_>>().join("\n"))
}
