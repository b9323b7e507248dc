use std::borrow::Cow;
use std::ops::Range;

use schemars::{Schema, SchemaGenerator, json_schema};
use star_edit_chk::TriggerList;
use star_edit_map::{Editor, Map, TriggerBatch, TriggerPart};
use star_edit_triggers::input::{Draft, Place};
use star_edit_triggers::{Summary, json, resolve, trigedit};

use super::list_triggers::list_for;
use crate::prelude::*;

/// The most edits in one call of `sc_edit_triggers`. One edit can hold any number of triggers.
pub const MAX_TRIGGER_EDITS: usize = 10_000;
/// The most triggers that the edits of one call may enable or disable, counting a trigger each time.
const MAX_SWITCHED: usize = 500_000;
/// Each `hyper` edit reads every trigger, and a map needs only one.
const MAX_HYPER_EDITS: usize = 16;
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
    edits: Vec<SentEdit>,
    briefing: Option<bool>,
    /// Refuse unless the map is still at this revision
    expected_revision: Option<u64>,
}

/// An edit as clients send it: one flat object, since many cannot follow a schema with alternatives.
#[derive(Deserialize, JsonSchema)]
struct SentEdit {
    op: Op,
    index: Option<usize>,
    /// Triggers affected from index on; default 1
    #[schemars(range(min = 1))]
    count: Option<usize>,
    /// move: the index that the first has afterwards
    to: Option<usize>,
    /// Each as sc_add_trigger's arguments without map, or as listed in json format
    #[schemars(extend("x-keep-empty" = true))]
    triggers: Option<OneOrMany<SentTrigger>>,
    /// TrigEdit text
    #[schemars(extend("x-keep-empty" = true))]
    text: Option<String>,
    /// enable, disable: only this condition
    condition: Option<usize>,
    /// enable, disable: only this action
    action: Option<usize>,
    /// hyper: the owner; default a computer without waits
    player: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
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

/// A trigger as JSON, which the triggers crate checks.
#[derive(Deserialize)]
#[serde(transparent)]
struct SentTrigger(serde_json::Map<String, Value>);

impl JsonSchema for SentTrigger {
    fn schema_name() -> Cow<'static, str> {
        "Trigger".into()
    }

    /// Some clients refuse an object without properties.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let players = json!({"type": "array", "items": {"type": "string"}});
        json_schema!({"type": "object", "properties": {"players": players}, "additionalProperties": true})
    }
}

/// An edit whose keys fit its `op`.
enum TriggerEdit {
    Insert { index: Option<usize>, source: Source },
    Replace { span: Span, source: Source },
    Move { span: Span, to: Option<usize> },
    Remove { span: Span },
    Switch { span: Span, parts: Vec<TriggerPart>, enabled: bool },
    Hyper { player: Option<Name> },
}

#[derive(Clone, Copy)]
struct Span {
    index: usize,
    count: usize,
}

enum Source {
    Json(Vec<SentTrigger>),
    TrigEdit(String),
}

impl TryFrom<SentEdit> for TriggerEdit {
    type Error = Error;

    fn try_from(mut sent: SentEdit) -> Result<Self> {
        sent.refuse_unused_keys()?;
        Ok(match sent.op {
            Op::Insert => Self::Insert { index: sent.index, source: sent.take_source()? },
            Op::Replace => Self::Replace { span: sent.span()?, source: sent.take_source()? },
            Op::Move => Self::Move { span: sent.span()?, to: sent.to },
            Op::Remove => Self::Remove { span: sent.span()? },
            Op::Enable | Op::Disable => {
                Self::Switch { span: sent.span()?, parts: sent.parts(), enabled: sent.op == Op::Enable }
            }
            Op::Hyper => Self::Hyper { player: sent.player },
        })
    }
}

impl SentEdit {
    fn has_triggers(&self) -> bool {
        self.triggers.as_ref().is_some_and(|triggers| !triggers.is_empty())
    }

    fn has_text(&self) -> bool {
        self.text.as_ref().is_some_and(|text| !text.is_empty())
    }

    /// An ignored key here would change other triggers than its sender meant.
    fn refuse_unused_keys(&self) -> Result<()> {
        let writes = matches!(self.op, Op::Insert | Op::Replace);
        let switches = matches!(self.op, Op::Enable | Op::Disable);
        for (key, is_unused) in [
            ("to", self.to.is_some() && self.op != Op::Move),
            ("triggers", self.has_triggers() && !writes),
            ("text", self.has_text() && !writes),
            ("condition", self.condition.is_some() && !switches),
            ("action", self.action.is_some() && !switches),
            ("player", self.player.is_some() && self.op != Op::Hyper),
            ("index", self.index.is_some() && self.op == Op::Hyper),
        ] {
            if is_unused {
                return Err(Error::invalid(format!("{} does not take this key; leave it out", json!(self.op))).at(key));
            }
        }
        Ok(())
    }

    fn span(&self) -> Result<Span> {
        let index = self.index.ok_or("this key is required; sc_list_triggers shows the indices").at("index")?;
        Ok(Span { index, count: self.count.unwrap_or(1) })
    }

    /// An empty source counts only if it is the only one given.
    fn take_source(&mut self) -> Result<Source> {
        let has_triggers = self.has_triggers();
        let has_text = self.has_text();
        match (self.triggers.take(), self.text.take()) {
            (Some(triggers), None) => Ok(Source::Json(triggers.0)),
            (Some(triggers), Some(_)) if has_triggers && !has_text => Ok(Source::Json(triggers.0)),
            (None, Some(text)) => Ok(Source::TrigEdit(text)),
            (Some(_), Some(text)) if has_text && !has_triggers => Ok(Source::TrigEdit(text)),
            _ => Err(Error::invalid("give either triggers or text")),
        }
    }

    fn parts(&self) -> Vec<TriggerPart> {
        let mut parts = Vec::new();
        parts.extend(self.condition.map(TriggerPart::Condition));
        parts.extend(self.action.map(TriggerPart::Action));
        if parts.is_empty() {
            parts.push(TriggerPart::Whole);
        }
        parts
    }
}

#[derive(Serialize)]
struct Edited {
    ok: bool,
    trigger_count: usize,
    briefing_count: usize,
    applied: Vec<Applied>,
}

/// The records that one edit made, moved, changed or removed.
#[derive(Serialize)]
struct Applied {
    op: Op,
    index: usize,
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<Summary>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Edited>> {
    check_limits(&request.edits).at("edits")?;
    let list = list_for(request.briefing);
    call.edit(&request.map, request.expected_revision, |map| {
        let mut applied = Vec::new();
        map.edit_triggers(list, |batch| {
            for (position, sent) in request.edits.into_iter().enumerate() {
                call.check_cancelled()?;
                let op = sent.op;
                let range = TriggerEdit::try_from(sent).and_then(|edit| edit.apply(batch, list));
                let range = range.at(format_args!("edits[{position}]"))?;
                if position >= EDITS_REPORTED {
                    continue;
                }
                let is_summarised = matches!(op, Op::Insert | Op::Replace) && position < EDITS_SUMMARISED;
                let first = batch.record(range.start).filter(|_| is_summarised && !range.is_empty());
                let first = first.map(|record| batch.map().printer(list).summary(record));
                applied.push(Applied { op, index: range.start, count: range.len(), first });
            }
            Ok::<_, Error>(())
        })?;
        let scenario = map.scenario();
        let trigger_count = scenario.trigger_list(list).len();
        Ok(Edited { ok: true, trigger_count, briefing_count: scenario.briefings().len(), applied })
    })
}

fn check_limits(edits: &[SentEdit]) -> Result<()> {
    let switches = edits.iter().filter(|edit| matches!(edit.op, Op::Enable | Op::Disable));
    // A count beyond any list is refused later, in better words.
    let switched: usize = switches.map(|edit| edit.count.unwrap_or(1).min(star_edit_map::limits::MAX_TRIGGERS)).sum();
    let message = if edits.len() > MAX_TRIGGER_EDITS {
        format!("one call takes at most {MAX_TRIGGER_EDITS} edits; one insert can hold many triggers")
    } else if switched > MAX_SWITCHED {
        format!("one call enables or disables at most {MAX_SWITCHED} triggers; split the call")
    } else if edits.iter().filter(|edit| edit.op == Op::Hyper).count() > MAX_HYPER_EDITS {
        format!("one call takes at most {MAX_HYPER_EDITS} hyper edits, and a map needs only one")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::LimitExceeded, message))
}

/// The range of `count` records from `index` on, all of which must exist in a list of `total`.
pub(super) fn existing(total: usize, list: TriggerList, index: usize, count: usize) -> Result<Range<usize>> {
    let noun = if list == TriggerList::Briefing { "briefing record" } else { "trigger" };
    if total == 0 {
        Err(Error::not_found(format!("the map has no {noun}s")).at("index"))
    } else if index >= total {
        Err(Error::not_found(format!("there is no {noun} {index}; use 0 to {}", total - 1)).at("index"))
    } else if count > total - index {
        Err(Error::invalid(format!("from index {index} on there are only {}", total - index)).at("count"))
    } else {
        Ok(index..index + count)
    }
}

/// What to say before an edit changes the indices of triggers.
fn shift_note(map: &Map, list: TriggerList) -> Option<&'static str> {
    let note = "Warning: this changed the positions of triggers in an EUD map, which may refer to them by address.";
    (list == TriggerList::Triggers && map.is_eud()).then_some(note)
}

/// To be called before an edit changes the indices of triggers.
pub(super) fn note_shift(map: &mut Editor, list: TriggerList) {
    if let Some(note) = shift_note(map, list) {
        map.note(note);
    }
}

/// To be called before an edit changes the indices of the triggers from `first` on.
fn note_shift_from(batch: &mut TriggerBatch, list: TriggerList, first: usize) {
    if let Some(note) = shift_note(batch.map(), list).filter(|_| first < batch.count()) {
        batch.note(note);
    }
}

impl TriggerEdit {
    /// Returns the records that it made, moved, changed or removed.
    fn apply(self, batch: &mut TriggerBatch, list: TriggerList) -> Result<Range<usize>> {
        let total = batch.count();
        let range_of = |span: Span| existing(total, list, span.index, span.count);
        match self {
            Self::Insert { index, source } => {
                let start = index.unwrap_or(total);
                if start > total {
                    return Err(Error::invalid(format!("use 0 to {total}, or leave it out to append")).at("index"));
                }
                source.write(batch, list, start..start, index.is_none())
            }
            Self::Replace { span, source } => source.write(batch, list, range_of(span)?, false),
            Self::Move { span, to } => {
                let range = range_of(span)?;
                let last = total - range.len();
                let Some(to) = to.filter(|&to| to <= last) else {
                    return Err(format!("give the index that the first has afterwards, from 0 to {last}")).at("to");
                };
                if to != range.start {
                    note_shift_from(batch, list, range.start);
                }
                batch.relocate(range, to)?;
                Ok(to..to + span.count)
            }
            Self::Remove { span } => {
                let range = range_of(span)?;
                note_shift_from(batch, list, range.end);
                batch.remove(range.clone())?;
                Ok(range)
            }
            Self::Switch { span, parts, enabled } => {
                let range = range_of(span)?;
                for index in range.clone() {
                    for &part in &parts {
                        check_part(batch, index, part)?;
                        batch.set_enabled(index, part, enabled)?;
                    }
                }
                Ok(range)
            }
            Self::Hyper { .. } if list == TriggerList::Briefing => {
                Err(Error::invalid("a briefing has no hyper triggers; leave briefing out").at("op"))
            }
            Self::Hyper { player } => {
                let owner = player.as_deref().map(resolve::named).transpose().at("player")?;
                Ok(batch.add_hyper_triggers(owner)?)
            }
        }
    }
}

fn check_part(batch: &TriggerBatch, index: usize, part: TriggerPart) -> Result<()> {
    let (key, wanted, count) = match (part, batch.record(index)) {
        (TriggerPart::Condition(wanted), Some(record)) => ("condition", wanted, record.listed_conditions().len()),
        (TriggerPart::Action(wanted), Some(record)) => ("action", wanted, record.listed_actions().len()),
        _ => return Ok(()),
    };
    if wanted >= count {
        return Err(Error::not_found(format!("the trigger has {count} {key}s, counted from 0")).at(key));
    }
    Ok(())
}

impl Source {
    /// Puts its records in the place of `range`. An edit that `appends` may bring briefing blocks along.
    fn write(
        self,
        batch: &mut TriggerBatch,
        list: TriggerList,
        range: Range<usize>,
        appends: bool,
    ) -> Result<Range<usize>> {
        let is_json = matches!(self, Self::Json(_));
        let draft = match self {
            Self::Json(triggers) => {
                let triggers = triggers.into_iter().map(|trigger| Value::Object(trigger.0)).collect();
                let draft = json::read(batch.map().scenario(), list, &triggers);
                draft.map_err(|error| Error::invalid(error.within("triggers")))?
            }
            Self::TrigEdit(text) => read_text(batch, list, &text, appends).at("text")?,
        };
        if draft.len() != range.len() {
            note_shift_from(batch, list, range.end);
        }
        batch.splice_draft(range, draft).map_err(|error| match error {
            star_edit_map::Error::At { place: Place::Path(path), cause, .. } => {
                Error::from(*cause).at(path).at("triggers")
            }
            other if is_json => other.into(),
            other => Error::from(other).at("text"),
        })
    }
}

fn read_text(batch: &mut TriggerBatch, list: TriggerList, text: &str, appends: bool) -> Result<Draft> {
    let document = trigedit::read(batch.map().scenario(), text).map_err(Error::invalid)?;
    if list == TriggerList::Briefing {
        if !document.triggers.is_empty() {
            return Err(Error::invalid("it has Trigger blocks; send those without briefing"));
        }
        return Ok(document.briefing);
    }
    if !document.briefing.is_empty() {
        if !appends {
            return Err(Error::invalid("it has Briefing blocks; send those with briefing: true"));
        }
        let end = batch.map().scenario().briefings().len();
        batch.splice_draft(end..end, document.briefing)?;
        batch.note("The Briefing blocks of the text were appended to the briefing.");
    }
    Ok(document.triggers)
}
