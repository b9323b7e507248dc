//! Records as TrigEdit text.

use std::borrow::Cow;
use std::fmt::Write;

use star_edit_chk::{LocationId, StringId, TriggerList, TriggerRecord};

use super::string;
use crate::field::{self, Field, Fields};
use crate::print::{Printer, spellings};
use crate::record::{self, Tail};
use crate::resolve;
use crate::table::{Kind, List, Row, Value};

/// The ruled line that editors put between two triggers.
pub const SEPARATOR: &str = "\n//-----------------------------------------------------------------//\n\n";

/// The ids of Modify Unit Hit Points, Energy, Shield Points, Resource Amount and Hanger Count.
const MODIFY_UNITS: std::ops::RangeInclusive<u8> = 49..=53;

impl Printer<'_> {
    /// The records as TrigEdit text, which [`trigedit::read`](crate::trigedit::read) turns back into equal ones.
    pub fn trigedit<'r>(&self, records: impl IntoIterator<Item = &'r TriggerRecord>) -> String {
        let mut out = String::new();
        for (index, record) in records.into_iter().enumerate() {
            out += if index == 0 { "" } else { SEPARATOR };
            self.block(&mut out, record);
        }
        out
    }

    fn block(&self, out: &mut String, record: &TriggerRecord) {
        let record = &*self.editor.map_or(Cow::Borrowed(record), |editor| editor.adapted(record, self.list));
        let tail = Tail::of(record);
        let is_briefing = self.list == TriggerList::Briefing;
        *out += if is_briefing { "Briefing(" } else { "Trigger(" };
        for (index, group) in tail.groups().enumerate() {
            *out += if index == 0 { "" } else { ", " };
            // As an owner, "Allies" would be read as a force of that name.
            let is_hidden = !group.runs_triggers() && resolve::owner(self.scenario, &group.to_string()) != Ok(group);
            self.value(out, if is_hidden { Kind::Number } else { Kind::Group }, group.0);
            if let byte @ 2.. = tail.owners[group.0 as usize] {
                let _infallible = write!(out, ":{byte}");
            }
        }
        *out += "){\n";
        if !(is_briefing && (self.editor.is_some() || record::has_only_briefing_mark(record))) {
            *out += "Conditions:\n";
            self.entries(out, record, List::Conditions);
            *out += "\nActions:\n";
        }
        self.entries(out, record, self.actions());
        if tail.flags != 0 {
            let _infallible = write!(out, "\nFlags:\n{:032b};\n", tail.flags);
        }
        if tail.next_action != 0 {
            let _infallible = write!(out, "\nNext Action:\n{};\n", tail.next_action);
        }
        *out += "}\n";
    }

    fn entries(&self, out: &mut String, record: &TriggerRecord, list: List) {
        let mut ended = false;
        for fields in record::stored(record, list) {
            ended |= fields.ends_list();
            *out += if fields.is_disabled() { ";\t" } else { "\t" };
            let row = list.row_of(&fields).filter(|_| !ended);
            // An address that is spread over player and unit in an unusual way still fits the plain form.
            let forms = row.into_iter().chain(row.and_then(|row| list.first_with_id(row.id)));
            match forms.filter(|row| self.has_name_in_text(row)).find(|row| row.is_exact(&fields)) {
                Some(row) => self.call(out, row, &fields),
                None => self.custom(out, list, row, &fields),
            }
        }
    }

    /// Other editors have no name for masked deaths, and a Mission Briefing condition would make a briefing.
    fn has_name_in_text(&self, row: &Row) -> bool {
        let would_move = self.list == TriggerList::Triggers && row.is_briefing_mark();
        !would_move && row.arg(Kind::Mask).is_none_or(|mask| !mask.is_required())
    }

    pub(super) fn call(&self, out: &mut String, row: &Row, fields: &Fields) {
        let masked = fields[Field::Marker] == field::MASKED;
        *out += if masked { "Masked " } else { "" };
        *out += row.editor_name;
        *out += "(";
        for (index, arg) in row.args.iter().filter(|arg| masked || arg.kind != Kind::Mask).enumerate() {
            *out += if index == 0 { "" } else { ", " };
            // Chkdraft takes `All` for the other counts, but only 0 for how many units to modify.
            let needs_number = self.editor.is_some() && arg.kind == Kind::Count && MODIFY_UNITS.contains(&row.id);
            self.value(out, if needs_number { Kind::Number } else { arg.kind }, arg.read(fields));
        }
        *out += ");\n";
    }

    fn custom(&self, out: &mut String, list: List, row: Option<&Row>, fields: &Fields) {
        *out += "Custom(";
        for (index, slot) in list.layout().iter().enumerate() {
            *out += if index == 0 { "" } else { ", " };
            // A string's id would mean another text in another map, or after the table is tidied.
            let mut args = row.into_iter().flat_map(|row| row.args);
            let string = args.find(|arg| arg.field == slot.field && matches!(arg.kind, Kind::Text | Kind::Sound));
            self.value(out, string.map_or(Kind::Number, |arg| arg.kind), fields[slot.field]);
        }
        *out += ");";
        if let Some(row) = row {
            *out += " // ";
            *out += row.editor_name;
        }
        *out += "\n";
    }

    /// The editors know slot 64 as `Anywhere` whatever the map calls it, and no other location by that name.
    fn location_in_text(&self, id: LocationId) -> Option<&str> {
        const ANYWHERE: &str = "Anywhere";
        if self.editor.is_none() {
            return self.location(id);
        }
        if id != LocationId::ANYWHERE {
            return self.location(id).filter(|name| !name.eq_ignore_ascii_case(ANYWHERE));
        }
        Some(ANYWHERE).filter(|name| resolve::location(self.scenario, name) == Ok(id))
    }

    fn value(&self, out: &mut String, kind: Kind, number: u32) {
        let value = kind.value(number);
        let stock = spellings(value).map(|spellings| spellings.editor_name);
        let (quoted, bare) = match value {
            Value::Group(_) | Value::Unit(_) => {
                (stock.filter(|name| !name.starts_with(|first: char| first.is_ascii_digit())).map(Into::into), None)
            }
            Value::Location(LocationId::NONE) => (None, Some("No Location")),
            Value::Location(id) => (self.location_in_text(id).map(Into::into), None),
            Value::Switch(id) => {
                let by_position = || (number < 256).then(|| format!("Switch{}", number + 1));
                (self.switch(id).map(Into::into).or_else(by_position), None)
            }
            Value::Sound(StringId::NONE) => (None, None),
            Value::Text(id) | Value::Sound(id) => (self.string(id), None),
            Value::Script(script) => (script.code().map(|code| star_edit_chk::text::escape(code).into()), None),
            Value::Count(0) => (None, Some("All")),
            Value::AlwaysDisplay(on) => (None, Some(if on { "Always Display" } else { "Don't Always Display" })),
            _ => (None, stock),
        };
        let _infallible = match (quoted, bare) {
            (Some::<String>(text), _) => return string::write(out, &text, self.editor),
            (_, Some(words)) => out.write_str(words),
            _ if matches!(kind, Kind::Address | Kind::Mask) => write!(out, "0x{number:08X}"),
            _ => write!(out, "{number}"),
        };
    }
}
