//! A map's triggers and briefing as one TrigEdit text, which is more than a page of a tool can hold.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use star_edit_chk::dialect::and_list_within;
use star_edit_chk::{TriggerList, TriggerRecord};
use star_edit_map::Map;
use star_edit_triggers::trigedit::{self, Loss, MapEditor};

use crate::call::Call;
use crate::{Context, Error, ErrorKind, Reply, Result, Workspace};

/// A note about what an editor's text loses names this many triggers.
const LOSERS_NAMED: usize = 8;

/// The longest text that [`Workspace::export_triggers`] makes. Actions can share a string, so a small map can
/// spell out to far more.
pub const MAX_EXPORT_BYTES: usize = 256 << 20;

/// The most text in an overview. With the map's name and the other keys, a result stays within 8 KiB.
pub(crate) const OVERVIEW_BYTES: usize = 7700;

/// What [`Workspace::import_triggers`] does with what the map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Import {
    /// The text's triggers replace the map's, and so does its briefing. A list that the text has nothing for stays.
    Replace,
    /// Both go to the end of their lists.
    Append,
}

/// What [`Workspace::export_trigedit`] writes. The default is the triggers and then the briefing, losing nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Writes text that this editor compiles. An editor takes one list at a time, so the briefing is left out.
    pub editor: Option<MapEditor>,
    /// Writes the briefing alone.
    pub briefing: bool,
}

/// A map's triggers as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// The TrigEdit text.
    pub text: String,
}

/// What reading a text into a map did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// The text's triggers.
    pub triggers_read: usize,
    /// The text's briefing records.
    pub briefings_read: usize,
    /// The triggers that the map has now.
    pub trigger_count: usize,
    /// The briefing records that the map has now.
    pub briefing_count: usize,
}

impl Workspace {
    /// All triggers of a map, and then its briefing, as TrigEdit text.
    ///
    /// # Errors
    /// If there is no such file, it is not a map, or the text would pass [`MAX_EXPORT_BYTES`].
    pub fn export_triggers(&self, map: &str) -> Result<String> {
        Ok(self.export_trigedit(map, ExportOptions::default())?.result.text)
    }

    /// A map's triggers explained on one page: its endings, its families of similar triggers, and who sets and reads
    /// each switch, counter and location.
    ///
    /// # Errors
    /// If there is no such file, or it is not a map.
    pub fn trigger_overview(&self, map: &str) -> Result<String> {
        let map = self.map(map)?;
        Ok(map.trigger_overview(0..map.scenario().triggers().len(), OVERVIEW_BYTES))
    }

    /// As [`export_triggers`](Self::export_triggers), for one editor or list. The notes say what the text leaves out.
    ///
    /// # Errors
    /// The same.
    pub fn export_trigedit(&self, map: &str, options: ExportOptions) -> Result<Reply<Exported>> {
        let map = self.map(map)?;
        let lists: &[TriggerList] = match (options.briefing, options.editor) {
            (true, _) => &[TriggerList::Briefing],
            (false, Some(_)) => &[TriggerList::Triggers],
            (false, None) => &[TriggerList::Triggers, TriggerList::Briefing],
        };
        let mut reply = Reply::new(Exported { text: String::new() });
        for &list in lists {
            append_list(&mut reply.result.text, &map, list, options.editor)?;
            if let Some(editor) = options.editor {
                reply.add_notes(loss_notes(editor, list, map.scenario().trigger_list(list).iter().enumerate()));
            }
        }
        if !lists.contains(&TriggerList::Briefing) && !map.scenario().briefings().is_empty() {
            reply.note("The briefing is left out, since an editor compiles it apart. Export it with --briefing.");
        }
        Ok(reply)
    }

    /// [`import_trigedit`](Self::import_trigedit) with its result as JSON.
    ///
    /// # Errors
    /// The same.
    pub fn import_triggers(&self, map: &str, text: &str, how: Import) -> Result<Value> {
        Ok(json!(self.import_trigedit(map, text, how)?))
    }

    /// Reads TrigEdit text into a map's working copy, as one edit.
    ///
    /// # Errors
    /// Every mistake in the text, one on a line; or the reason why the map cannot be changed.
    pub fn import_trigedit(&self, map: &str, text: &str, how: Import) -> Result<Reply<Imported>> {
        self.check_may_change()?;
        Call::new(self, "sc_edit_triggers", &Context::new()).edit(map, None, |map| {
            let document = trigedit::read(map.scenario(), text).map_err(Error::invalid)?;
            let triggers_read = document.triggers.len();
            let briefings_read = document.briefing.len();
            if triggers_read + briefings_read == 0 {
                map.note("The text has no Trigger or Briefing block, so nothing was changed.");
            }
            for draft in [document.triggers, document.briefing].into_iter().filter(|draft| !draft.is_empty()) {
                let end = map.scenario().trigger_list(draft.list()).len();
                let start = if how == Import::Append { end } else { 0 };
                map.splice_draft(start..end, draft)?;
            }
            Ok(Imported {
                triggers_read,
                briefings_read,
                trigger_count: map.scenario().triggers().len(),
                briefing_count: map.scenario().briefings().len(),
            })
        })
    }
}

fn append_list(text: &mut String, map: &Map, list: TriggerList, editor: Option<MapEditor>) -> Result<()> {
    let mut printer = map.printer(list);
    if let Some(editor) = editor {
        printer = printer.for_editor(editor);
    }
    for (index, record) in map.scenario().trigger_list(list).iter().enumerate() {
        if index > 0 {
            text.push_str(trigedit::SEPARATOR);
        } else if !text.is_empty() {
            text.push('\n');
        }
        text.push_str(&printer.trigedit([record]));
        check_export_size(text)?;
    }
    Ok(())
}

/// One list as `sc_list_triggers` pages it, each record under a comment with its index.
pub(crate) fn numbered_text(map: &Map, list: TriggerList) -> Result<String> {
    let printer = map.printer(list);
    let mut text = String::new();
    for (index, record) in map.scenario().trigger_list(list).iter().enumerate() {
        if index > 0 {
            text.push('\n');
        }
        text.push_str(&numbered_block(&printer, index, record));
        check_export_size(&text)?;
    }
    Ok(text)
}

pub(crate) fn numbered_block(
    printer: &star_edit_triggers::Printer<'_>,
    index: usize,
    record: &TriggerRecord,
) -> String {
    format!("// index {index}\n{}", printer.trigedit([record]))
}

fn check_export_size(text: &str) -> Result<()> {
    if text.len() > MAX_EXPORT_BYTES {
        let message = format!("the text would pass {} MiB; list the triggers in pages", MAX_EXPORT_BYTES >> 20);
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    Ok(())
}

/// A sentence for each kind of thing that `editor` would not get from the text of these records.
pub(crate) fn loss_notes<'a>(
    editor: MapEditor,
    list: TriggerList,
    records: impl Iterator<Item = (usize, &'a TriggerRecord)>,
) -> Vec<String> {
    let mut losers: BTreeMap<Loss, Vec<usize>> = BTreeMap::new();
    for (index, record) in records {
        for loss in editor.losses(record, list) {
            losers.entry(loss).or_default().push(index);
        }
    }
    let noun = if list == TriggerList::Briefing { "briefing record" } else { "trigger" };
    let note = |(loss, indices)| format!("For {noun} {}: {loss}.", and_list_within(LOSERS_NAMED, indices));
    losers.into_iter().map(note).collect()
}
