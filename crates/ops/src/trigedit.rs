//! A map's triggers and briefing as one TrigEdit text, which is more than a page of a tool can hold.

use serde_json::{Value, json};
use star_edit_chk::TriggerList;
use star_edit_triggers::trigedit;

use crate::call::Call;
use crate::{Context, Error, ErrorKind, Result, Workspace};

/// The longest text that [`Workspace::export_triggers`] makes. Actions can share a string, so a small map can
/// spell out to far more.
pub const MAX_EXPORT_BYTES: usize = 256 << 20;

/// What [`Workspace::import_triggers`] does with what the map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Import {
    /// The text's triggers replace the map's, and so does its briefing. A list that the text has nothing for stays.
    Replace,
    /// Both go to the end of their lists.
    Append,
}

impl Workspace {
    /// All triggers of a map, and then its briefing, as TrigEdit text.
    ///
    /// # Errors
    /// If there is no such file, it is not a map, or the text would pass [`MAX_EXPORT_BYTES`].
    pub fn export_triggers(&self, map: &str) -> Result<String> {
        let map = self.map(map)?;
        let mut text = String::new();
        for list in [TriggerList::Triggers, TriggerList::Briefing] {
            let (printer, records) = (map.printer(list), map.scenario().trigger_list(list));
            text.extend((!text.is_empty() && !records.is_empty()).then_some('\n'));
            for (index, record) in records.iter().enumerate() {
                text += if index == 0 { "" } else { trigedit::SEPARATOR };
                text += &printer.trigedit([record]);
                if text.len() > MAX_EXPORT_BYTES {
                    let message =
                        format!("the text would pass {} MiB; list the triggers in pages", MAX_EXPORT_BYTES >> 20);
                    return Err(Error::new(ErrorKind::LimitExceeded, message));
                }
            }
        }
        Ok(text)
    }

    /// Reads TrigEdit text into a map's working copy, as one edit. The result has `triggers_read`, `briefings_read`,
    /// `trigger_count`, `briefing_count`, and the `notes` and `warnings` of any edit.
    ///
    /// # Errors
    /// Every mistake in the text, one on a line; or the reason why the map cannot be changed.
    pub fn import_triggers(&self, map: &str, text: &str, how: Import) -> Result<Value> {
        if self.config.read_only {
            return Err(Error::new(ErrorKind::ReadOnly, "Star-Edit was started read-only, so it changes nothing"));
        }
        let reply = Call::new(self, "sc_edit_triggers", &Context::new()).edit(map, None, |map| {
            let document = trigedit::read(map.scenario(), text).map_err(Error::invalid)?;
            let mut result =
                json!({"triggers_read": document.triggers.len(), "briefings_read": document.briefing.len()});
            if document.triggers.is_empty() && document.briefing.is_empty() {
                map.note("The text has no Trigger or Briefing block, so nothing was changed.");
            }
            for draft in [document.triggers, document.briefing].into_iter().filter(|draft| !draft.is_empty()) {
                let end = map.scenario().trigger_list(draft.list()).len();
                map.splice_draft(if how == Import::Append { end } else { 0 }..end, draft)?;
            }
            result["trigger_count"] = map.scenario().triggers().len().into();
            result["briefing_count"] = map.scenario().briefings().len().into();
            Ok(result)
        })?;
        Ok(json!(reply))
    }
}
