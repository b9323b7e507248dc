//! Records as JSON.

use serde_json::Value as Json;
use star_edit_chk::{TriggerList, TriggerRecord};

use super::keys::COUNTER;
use super::{NONE, Object, RAW, properties};
use crate::TriggerFlags;
use crate::field::Fields;
use crate::input::argument::is_ordinary;
use crate::print::{Printer, spellings};
use crate::record::{self, Tail};
use crate::table::{Arg, Kind, List, Value};

impl Printer<'_> {
    /// A record as JSON, which [`json::read`](crate::json::read) turns back into an equal one.
    pub fn json(&self, record: &TriggerRecord) -> Json {
        let tail = Tail::of(record);
        let mut flags = TriggerFlags::from_bits_retain(tail.flags);
        let mut object = Object::new();
        object.insert("players".into(), tail.groups().filter_map(star_edit_chk::Named::identifier).collect());
        if self.list == TriggerList::Triggers || !record::has_only_briefing_mark(record) {
            object.insert(
                "conditions".into(),
                self.entries_json(List::Conditions, record::stored(record, List::Conditions)),
            );
        }
        let mut actions: Vec<Fields> = record::stored(record, self.actions()).collect();
        let live = actions.iter().take_while(|action| !action.ends_list()).count();
        let first = actions[..live].iter().position(record::preserves).filter(|_| self.list == TriggerList::Triggers);
        let by_flag = flags.contains(TriggerFlags::PRESERVED);
        // Reading puts this one back.
        let is_plain = |action: &Fields| List::Actions.row_of(action).is_some_and(|row| row.is_exact(action));
        let is_implied = !by_flag && first.is_some_and(|first| first + 1 == actions.len() && is_plain(&actions[first]));
        actions.truncate(actions.len() - usize::from(is_implied));
        let listed = if actions.is_empty() && is_implied {
            Json::Array(Vec::new())
        } else {
            self.entries_json(self.actions(), actions)
        };
        object.insert("actions".into(), listed);
        if self.list == TriggerList::Triggers {
            object.insert("preserve".into(), (by_flag || first.is_some()).into());
        }
        if flags.contains(TriggerFlags::DISABLED) {
            flags.remove(TriggerFlags::DISABLED);
            object.insert("disabled".into(), true.into());
        }
        let odd_owners = tail.owners.iter().any(|&byte| byte > 1) || tail.groups().next().is_none();
        let raw = [
            ("flags", (!flags.is_empty()).then(|| flags.bits().into())),
            ("owners", odd_owners.then(|| tail.owners.as_slice().into())),
            ("next_action", (tail.next_action != 0).then(|| tail.next_action.into())),
        ];
        with_raw(object, raw.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }

    /// An empty list would be read as Always or refused, so it gets one empty slot.
    fn entries_json(&self, list: List, entries: impl IntoIterator<Item = Fields>) -> Json {
        let mut entries = entries.into_iter();
        let mut ended = false;
        let entry = |fields: Fields| {
            ended |= fields.ends_list();
            self.entry_json(list, &fields, ended)
        };
        std::iter::once(entries.next().unwrap_or_default()).chain(entries).map(entry).collect()
    }

    fn entry_json(&self, list: List, fields: &Fields, ended: bool) -> Json {
        let row = list.row_of(fields).filter(|_| !ended);
        let mut object = Object::new();
        let unknown = if *fields == Fields::default() { NONE } else { RAW };
        object.insert("type".into(), row.map_or(unknown, |row| row.key).into());
        // An argument that has no proper value goes into `raw` even if it is 0, to say that it is not merely missing.
        let mut improper = Vec::new();
        let covered = row.map_or_else(Fields::default, |row| {
            row.reencode(fields, |arg| {
                let number = arg.read(fields);
                let counter = self.counter(row, fields).filter(|_| arg.kind == Kind::Unit);
                match (counter, self.value_json(arg, number)) {
                    (Some(name), _) => drop(object.insert(COUNTER.into(), name.into())),
                    _ if arg.default == Some(number)
                        && matches!(arg.kind, Kind::Mask | Kind::Sound | Kind::AlwaysDisplay) => {}
                    (None, Some(value)) => drop(object.insert(arg.key.into(), value)),
                    (None, None) => improper.push(arg.field),
                }
                !improper.contains(&arg.field)
            })
        });
        if row.is_some() && fields.is_disabled() {
            object.insert("disabled".into(), true.into());
        }
        let rest = list
            .layout()
            .iter()
            .filter(|slot| covered[slot.field] != fields[slot.field] || improper.contains(&slot.field));
        with_raw(object, rest.map(|slot| (slot.name, fields[slot.field].into())))
    }

    /// `#3` reads best, but a location may have that as its name.
    fn slot_json(&self, slot: u32) -> Json {
        if self.has_slot_like_names() { slot.into() } else { format!("#{slot}").into() }
    }

    /// `None` for a number that reading would refuse.
    fn value_json(&self, arg: &Arg, number: u32) -> Option<Json> {
        if !is_ordinary(arg.kind, number) {
            return None;
        }
        Some(match arg.kind.value(number) {
            Value::Location(id) => {
                self.scenario.location(id)?;
                self.location(id).map_or_else(|| self.slot_json(number), Into::into)
            }
            Value::Switch(id) => self.switch(id).map_or_else(|| id.to_string(), Into::into).into(),
            Value::Text(id) | Value::Sound(id) => self.string(id)?.into(),
            Value::Script(script) => script.facts().map(|facts| facts.name).or(script.code())?.into(),
            Value::Address(_) | Value::Mask(_) => format!("0x{number:08X}").into(),
            Value::AlwaysDisplay(on) => on.into(),
            Value::Properties(slot) => properties::write(self.scenario, slot),
            _ if arg.kind.is_number() => number.into(),
            value => spellings(value)?.identifier.into(),
        })
    }
}

fn with_raw(mut object: Object, raw: impl Iterator<Item = (&'static str, Json)>) -> Json {
    let raw: Object = raw.map(|(key, value)| (key.into(), value)).collect();
    if !raw.is_empty() {
        object.insert(RAW.into(), raw.into());
    }
    object.into()
}
